// Directives, and what each extension allows (§4). Each language extension's case is accepted unless it is disabled.

// --- reject: names of extensions
enable f61;
//! 8 `f61` error[unknown_extension]: unknown extension 'f61'; did you mean 'f16'?
enable buffer_view;
//! 8 `buffer_view` error[unknown_extension]: 'buffer_view' goes after 'requires', not 'enable'
requires f16;
//! 10 `f16` error[unknown_extension]: 'f16' goes after 'enable', not 'requires'
requires pointer_composite_acess;
//! 10 `pointer_composite_acess` error[unknown_extension]: unknown extension 'pointer_composite_acess'; did you mean 'pointer_composite_access'?
enable chromium_experimental_anything;
//! 8 `chromium_experimental_anything` error[unknown_extension]: unknown extension 'chromium_experimental_anything'; the choices are f16, clip_distances, dual_source_blending, subgroups, primitive_index, subgroup_size_control

// --- reject: a missing 'enable' is named
const a = 1h;
//! 11 `1h` error[missing_extension]: '1h' needs 'enable f16;' at the top of the file
alias B = vec2h;
//! 11 `vec2h` error[missing_extension]: 'vec2h' needs 'enable f16;' at the top of the file
struct C { @builtin(clip_distances) a: array<f32, 1> }
//! 21 `clip_distances` error[missing_extension]: 'clip_distances' needs 'enable clip_distances;' at the top of the file
struct D { @location(0) @blend_src(0) a: f32 }
//! 26 `blend_src` error[missing_extension]: 'blend_src' needs 'enable dual_source_blending;' at the top of the file
struct E { @builtin(primitive_index) a: u32 }
//! 21 `primitive_index` error[missing_extension]: 'primitive_index' needs 'enable primitive_index;' at the top of the file
struct F { @builtin(subgroup_id) a: u32 }
//! 21 `subgroup_id` error[missing_extension]: 'subgroup_id' needs 'enable subgroups;' at the top of the file
fn g() { _ = subgroupAdd(1); }
//! 14 `subgroupAdd` error[missing_extension]: 'subgroupAdd' needs 'enable subgroups;' at the top of the file
@compute @workgroup_size(4) @subgroup_size(4) fn h() {}
//! 30 `subgroup_size` error[missing_extension]: 'subgroup_size' needs 'enable subgroup_size_control;' at the top of the file

// --- accept: subgroup_size_control enables subgroups
enable subgroup_size_control;
@compute @workgroup_size(4) @subgroup_size(4) fn main() { _ = subgroupAdd(1); }

// --- reject: disabled directives [disable=f16 disable=clip_distances disable=dual_source_blending disable=primitive_index disable=buffer_view]
enable f16;
//! 8 `f16` error[missing_extension]: the feature 'f16' is disabled
enable clip_distances, dual_source_blending, primitive_index;
//! 8 `clip_distances` error[missing_extension]: the feature 'clip_distances' is disabled
//! 24 `dual_source_blending` error[missing_extension]: the feature 'dual_source_blending' is disabled
//! 46 `primitive_index` error[missing_extension]: the feature 'primitive_index' is disabled
requires buffer_view;
//! 10 `buffer_view` error[missing_extension]: the feature 'buffer_view' is disabled
const no_second_error = 1h;

// --- reject: disabled subgroups [disable=subgroups]
enable subgroups;
//! 8 `subgroups` error[missing_extension]: the feature 'subgroups' is disabled
enable subgroup_size_control;
//! 8 `subgroup_size_control` error[missing_extension]: the feature 'subgroups' is disabled

// --- reject: a disabled feature is not to be enabled [disable=subgroup_size_control]
@compute @workgroup_size(4) @subgroup_size(4) fn main() {}
//! 30 `subgroup_size` error[missing_extension]: 'subgroup_size' needs the feature 'subgroup_size_control', which is disabled

// --- reject: an unknown feature [disable=subgroup]
//! error[invalid_option]: unknown feature 'subgroup'; did you mean 'subgroups'?

// --- accept: readonly_and_readwrite_storage_textures
alias A = texture_storage_2d<r32uint, read_write>;
alias B = texture_storage_2d<r32uint, write>;
fn f() { textureBarrier(); }

// --- reject: without it [disable=readonly_and_readwrite_storage_textures]
alias A = texture_storage_2d<r32uint, read_write>;
//! 39 `read_write` error[missing_extension]: 'read_write' needs the feature 'readonly_and_readwrite_storage_textures', which is disabled
alias B = texture_storage_2d<r32uint, write>;
fn f() { textureBarrier(); }
//! 10 `textureBarrier` error[missing_extension]: 'textureBarrier' needs the feature 'readonly_and_readwrite_storage_textures', which is disabled

// --- accept: packed_4x8_integer_dot_product
const a = dot4U8Packed(1, 2);
const b = unpack4xI8(1);

// --- reject: without it [disable=packed_4x8_integer_dot_product]
const a = dot4U8Packed(1, 2);
//! 11 `dot4U8Packed` error[missing_extension]: 'dot4U8Packed' needs the feature 'packed_4x8_integer_dot_product', which is disabled
const b = unpack4xI8(1);
//! 11 `unpack4xI8` error[missing_extension]: 'unpack4xI8' needs the feature 'packed_4x8_integer_dot_product', which is disabled

// --- accept: unrestricted_pointer_parameters
fn a(p: ptr<workgroup, i32>) {}
fn b(p: ptr<function, i32>) {}
fn f() {
  var whole = 1;
  var pair = array(1, 2);
  b(&whole);
  b(&pair[0]);
}

// --- reject: without it [disable=unrestricted_pointer_parameters]
fn a(p: ptr<workgroup, i32>) {}
//! 9 `ptr<workgroup, i32>` error[missing_extension]: 'ptr<workgroup, i32>' needs the feature 'unrestricted_pointer_parameters', which is disabled
fn b(p: ptr<function, i32>) {}
fn f() {
  var whole = 1;
  var pair = array(1, 2);
  b(&whole);
  b(&pair[0]);
//! 5 `&pair[0]` error[missing_extension]: '&pair[0]' needs the feature 'unrestricted_pointer_parameters', which is disabled
}

// --- accept: pointer_composite_access
fn f(p: ptr<function, vec2f>) {
  _ = (*p).x;
  _ = p.x;
  _ = p[0];
}

// --- reject: without it [disable=pointer_composite_access]
fn f(p: ptr<function, vec2f>) {
  _ = (*p).x;
  _ = p.x;
//! 7 `p` error[missing_extension]: reaching into the pointer 'p' without '*' needs the feature 'pointer_composite_access', which is disabled
  _ = p[0];
//! 7 `p` error[missing_extension]: reaching into the pointer 'p' without '*' needs the feature 'pointer_composite_access', which is disabled
}

// --- accept: uniform_buffer_standard_layout
struct Inner { a: f32 }
struct Tight { inner: Inner, b: f32 }
struct Padded { inner: Inner, @align(16) b: f32 }
@group(0) @binding(0) var<uniform> a: array<f32, 4>;
@group(0) @binding(1) var<uniform> b: Tight;
@group(0) @binding(2) var<uniform> c: Padded;
@group(0) @binding(3) var<uniform> d: buffer<64>;
fn f() { _ = bufferView<Inner>(&d, 4); }

// --- reject: without it [disable=uniform_buffer_standard_layout]
struct Inner { a: f32 }
struct Tight { inner: Inner, b: f32 }
struct Padded { inner: Inner, @align(16) b: f32 }
@group(0) @binding(0) var<uniform> a: array<f32, 4>;
//! 39 `array<f32, 4>` error[address_space]: 'uniform' space cannot hold 'array<f32, 4>': with 'uniform_buffer_standard_layout' disabled, array elements and nested structures must be 16 bytes apart
@group(0) @binding(1) var<uniform> b: Tight;
//! 39 `Tight` error[address_space]: 'uniform' space cannot hold 'Tight': with 'uniform_buffer_standard_layout' disabled, array elements and nested structures must be 16 bytes apart
@group(0) @binding(2) var<uniform> c: Padded;
@group(0) @binding(3) var<uniform> d: buffer<64>;
fn f() { _ = bufferView<Inner>(&d, 4); }
//! 14 `bufferView<Inner>(&d, 4)` error[invalid_argument]: the offset 4 is not a multiple of 16, the alignment of 'Inner'

// --- accept: subgroup_id
enable subgroups;
struct S { @builtin(subgroup_id) a: u32, @builtin(num_subgroups) b: u32 }

// --- reject: without it [disable=subgroup_id]
enable subgroups;
struct S { @builtin(subgroup_id) a: u32, @builtin(num_subgroups) b: u32 }
//! 21 `subgroup_id` error[missing_extension]: 'subgroup_id' needs the feature 'subgroup_id', which is disabled
//! 51 `num_subgroups` error[missing_extension]: 'num_subgroups' needs the feature 'subgroup_id', which is disabled

// --- accept: subgroup_uniformity
enable subgroups;
@compute @workgroup_size(64) fn main(@builtin(subgroup_id) id: u32) {
  if id == 0 { _ = subgroupAdd(1); }
}

// --- reject: without it [disable=subgroup_uniformity]
enable subgroups;
@compute @workgroup_size(64) fn main(@builtin(subgroup_id) id: u32) {
  if id == 0 { _ = subgroupAdd(1); }
//! 20 `subgroupAdd` error[subgroup_uniformity]: 'subgroupAdd' must be called in subgroup-uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:60 `id` note: the input 'id' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, subgroup_uniformity);'
}

// --- accept: texture_and_sampler_let
@group(0) @binding(0) var linear: sampler;
fn f() { let copy = linear; }

// --- reject: without it [disable=texture_and_sampler_let]
@group(0) @binding(0) var linear: sampler;
fn f() { let copy = linear; }
//! 10 `let` error[missing_extension]: a 'let' of a texture or sampler needs the feature 'texture_and_sampler_let', which is disabled

// --- accept: texture_formats_tier1
alias A = texture_storage_2d<r8unorm, write>;

// --- reject: without it [disable=texture_formats_tier1]
alias A = texture_storage_2d<r8unorm, write>;
//! 30 `r8unorm` error[missing_extension]: 'r8unorm' needs the feature 'texture_formats_tier1', which is disabled

// --- accept: linear_indexing
struct S { @builtin(global_invocation_index) a: u32, @builtin(workgroup_index) b: u32 }

// --- reject: without it [disable=linear_indexing]
struct S { @builtin(global_invocation_index) a: u32, @builtin(workgroup_index) b: u32 }
//! 21 `global_invocation_index` error[missing_extension]: 'global_invocation_index' needs the feature 'linear_indexing', which is disabled
//! 63 `workgroup_index` error[missing_extension]: 'workgroup_index' needs the feature 'linear_indexing', which is disabled

// --- accept: an immediate variable shares no group and binding, not even the largest
var<immediate> pushed: f32;
@group(0xffffffffu) @binding(0xffffffffu) var<uniform> last: f32;
@group(0) @binding(0) var<uniform> first: f32;
@fragment fn main() -> @location(0) f32 { return first + pushed + last; }

// --- accept: immediate_address_space
var<immediate> a: u32;

// --- reject: without it [disable=immediate_address_space]
var<immediate> a: u32;
//! 5 `immediate` error[missing_extension]: 'immediate' needs the feature 'immediate_address_space', which is disabled

// --- accept: fragment_depth
struct A { @builtin(frag_depth) depth: f32 }
struct B { @builtin(frag_depth, less) depth: f32 }

// --- reject: without it [disable=fragment_depth]
struct A { @builtin(frag_depth) depth: f32 }
struct B { @builtin(frag_depth, less) depth: f32 }
//! 33 `less` error[missing_extension]: 'less' needs the feature 'fragment_depth', which is disabled

// --- accept: buffer_view
var<workgroup> a: buffer<16>;
alias B = ptr<workgroup, array<u32>>;

// --- reject: without it [disable=buffer_view]
var<workgroup> a: buffer<16>;
//! 19 `buffer` error[missing_extension]: 'buffer' needs the feature 'buffer_view', which is disabled
alias B = ptr<workgroup, array<u32>>;
//! 26 `array<u32>` error[address_space]: 'workgroup' space cannot hold 'array<u32>': give it a size, which may be an override

// --- accept: swizzle_assignment
fn f() {
  var v = vec3f();
  v.x = v.yz.x;
  v.xy = vec2f();
}

// --- reject: without it [disable=swizzle_assignment]
fn f() {
  var v = vec3f();
  v.x = v.yz.x;
  v.xy = vec2f();
//! 3 `v.xy` error[missing_extension]: assigning to 'v.xy' needs the feature 'swizzle_assignment', which is disabled
}
