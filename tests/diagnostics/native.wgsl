// The native extensions: what is said without them, and their rules.

// --- reject: without the option, a file has one error for them all
enable wgpu_binding_array;
//! 8 `wgpu_binding_array` error[needs_native]: 'wgpu_binding_array' is a native extension, which WGSL does not have
enable wgpu_ray_query;
@group(0) @binding(0) var t: binding_array<texture_2d<f32>, 4>;
const a = 1lu;

// --- reject: a 64-bit type without the option
var<private> a: vec2<u64>;
//! 22 `u64` error[needs_native]: 'u64' is a native extension, which WGSL does not have

// --- reject: a 64-bit literal without the option
const a = 1li;
//! 11 `1li` error[needs_native]: '1li' is a native extension, which WGSL does not have

// --- reject: an array of bindings without the option
@group(0) @binding(0) var t: binding_array<sampler>;
//! 30 `binding_array` error[needs_native]: 'binding_array' is a native extension, which WGSL does not have

// --- reject: a float atomic without the option
@group(0) @binding(0) var<storage, read_write> a: atomic<f32>;
//! 51 `atomic<f32>` error[needs_native]: 'atomic<f32>' is a native extension, which WGSL does not have

// --- reject: an atomic texture without the option
@group(0) @binding(0) var t: texture_storage_2d<r32uint, atomic>;
//! 58 `atomic` error[needs_native]: 'atomic' is a native extension, which WGSL does not have

// --- reject: a built-in value without the option
@fragment fn f(@builtin(view_index) view: u32) {}
//! 25 `view_index` error[needs_native]: 'view_index' is a native extension, which WGSL does not have

// --- reject: an attribute without the option
@early_depth_test(force) @fragment fn f() {}
//! 2 `early_depth_test` error[needs_native]: 'early_depth_test' is a native extension, which WGSL does not have

// --- reject: printing without the option
fn f() { debugPrintf("%d", 1); }
//! 10 `debugPrintf` error[needs_native]: 'debugPrintf' is a native extension, which WGSL does not have

// --- reject: a constant without the option
const a = RAY_FLAG_NONE;
//! 11 `RAY_FLAG_NONE` error[needs_native]: 'RAY_FLAG_NONE' is a native extension, which WGSL does not have

// --- accept: WGSL may declare their names for itself
alias u64 = vec2u;
struct RayDesc { a: u64 }
const RAY_FLAG_NONE = 1;
const row_major = true;
fn debugPrintf(a: i32) {}
fn f() { debugPrintf(RAY_FLAG_NONE); }

// --- reject: some need a directive as well [native]
@group(0) @binding(0) var t: binding_array<sampler>;
//! 30 `binding_array` error[missing_extension]: 'binding_array' needs 'enable wgpu_binding_array;' at the top of the file
@group(0) @binding(1) var scene: acceleration_structure;
//! 34 `acceleration_structure` error[missing_extension]: 'acceleration_structure' needs 'enable wgpu_ray_query;' at the top of the file
alias M = subgroup_matrix_left<f32, 8, 8>;
//! 11 `subgroup_matrix_left` error[missing_extension]: 'subgroup_matrix_left' needs 'enable chromium_experimental_subgroup_matrix;' at the top of the file
struct In { @builtin(draw_index) draw: u32 }
//! 22 `draw_index` error[missing_extension]: 'draw_index' needs 'enable draw_index;' at the top of the file
fn f() { debugPrintf("a"); }
//! 10 `debugPrintf` error[missing_extension]: 'debugPrintf' needs 'enable wgpu_debug_printf;' at the top of the file

// --- reject: one of them can be disabled [native disable=wgpu_ray_query]
enable wgpu_ray_query;
//! 8 `wgpu_ray_query` error[missing_extension]: the feature 'wgpu_ray_query' is disabled

// --- accept: what has only one meaning is a warning [native]
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
var<workgroup> count: atomic<u32>;
const largest: f32 = 3.40282347e38;
//! 22 `3.40282347e38` warning[not_portable]: this is past the largest 'f32' and is rounded down to it; write '3.4028234e38'
@fragment fn f(@location(0) uv: vec2f) {
  if uv.x > 0 { _ = textureSample(t, s, uv); }
//! 21 `textureSample` warning[derivative_uniformity]: 'textureSample' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:29 `uv` note: the input 'uv' may differ between invocations
//!   note: move the call before the branch, use 'textureSampleLevel', or allow it with 'diagnostic(off, derivative_uniformity);'
  _ = bitcast<f32>(0x7fc00000u);
//! 7 `bitcast<f32>(0x7fc00000u)` warning[not_portable]: a constant must be finite in WGSL, so this is computed at run time; give the bits a name with 'let' first
}
@compute @workgroup_size(64) fn g(@builtin(local_invocation_index) i: u32) {
  if i == 0 { count = subgroupAdd(1u); }
//! 15 `count` warning[not_portable]: in WGSL an atomic cannot be assigned; write 'atomicStore(&..., ...)'
//! 23 `subgroupAdd` warning[subgroup_uniformity]: 'subgroupAdd' must be called in subgroup-uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:68 `i` note: the input 'i' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, subgroup_uniformity);'
//! 23 `subgroupAdd` warning[not_portable]: in WGSL, 'subgroupAdd' needs 'enable subgroups;' at the top of the file
}

// --- reject: the rest stays an error [native]
var<workgroup> count: atomic<u32>;
const too_large: f32 = 3.4028236e38;
//! 24 `3.4028236e38` error[not_representable]: 3.4028236e+38 does not fit in 'f32'; the highest 'f32' is written '3.4028234e38'
const infinity = bitcast<f32>(0x7f800000u);
//! 18 `bitcast<f32>(0x7f800000u)` error[not_representable]: these bits are an infinity as an 'f32', and a constant must be finite; the highest 'f32' is written '3.4028234e38'
@compute @workgroup_size(64) fn f(@builtin(local_invocation_index) i: u32) {
  if i == 0 { workgroupBarrier(); }
//! 15 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:68 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}
fn g() { count += 1; }
//! 10 `count` error[invalid_reference]: 'atomic<u32>' cannot be read as a value; use 'atomicLoad(&...)', or pass its address to another atomic function
@diagnostic(error, derivative_uniformity) @fragment fn h(@location(0) x: f32) {
  if x > 0 { _ = dpdx(x); }
//! 18 `dpdx` error[derivative_uniformity]: 'dpdx' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:71 `x` note: the input 'x' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
}

// --- reject: 64-bit constants [native]
const a = 18446744073709551616lu;
//! 11 `18446744073709551616lu` error[not_representable]: 18446744073709551616lu does not fit in 'u64'
const b = 9223372036854775808li;
//! 11 `9223372036854775808li` error[not_representable]: 9223372036854775808li does not fit in 'i64'
const c: u64 = -1;
//! 16 `-1` error[not_representable]: -1 does not fit in 'u64'
const d = 1lu << 64;
//! 11 `1lu << 64` error[invalid_argument]: a shift count must be less than 64, but is 64
const e = 0x8000000000000000lu << 1;
//! 11 `0x8000000000000000lu << 1` error[not_representable]: 9223372036854775808 << 1 does not fit in 'u64'
const f = 1li / 0;
//! 11 `1li / 0` error[division_by_zero]: an integer is divided by zero
const g: u32 = 1lu;
//! 16 `1lu` error[type_mismatch]: the initializer must be 'u32', but is 'u64'; convert it with 'u32(...)'
const h = 1lu + 1li;
//! 15 `+` error[no_overload]: the operator '+' does not apply to 'u64' and 'i64'
//!   17 `1li` note: argument 2, 'i64', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, i64, u64, f32 or f16
//!   note: argument 2, 'i64', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, i64, u64, f32 or f16
const i = extractBits(1lu, 0, 1);
//! 11 `extractBits(1lu, 0, 1)` error[no_overload]: no overload of 'extractBits' takes (u64, AbstractInt, AbstractInt)
//!   23 `1lu` note: argument 1, 'u64', does not fit extractBits(e: V, offset: u32, count: u32) -> V where V is T or vecN<T>, and T is i32 or u32
//!   note: WGSL does not make this conversion by itself; write 'i32(...)' around the 'u64'
const_assert 0xfffffffffffffffflu > 1 && 0xfffffffffffffffflu / 2 == 0x7fffffffffffffff;

// --- reject: where 64 bits do not go [native]
override a: u64;
//! 10 `a` error[invalid_type]: an override cannot be 'u64'; make the value from two of 'u32'
alias B = array<u32, 4lu>;
//! 22 `4lu` error[type_mismatch]: an array's element count must be 'u32', but is 'u64'; convert it with 'u32(...)'
struct C { @location(0) c: i64 }
//! 13 `location` error[invalid_attribute]: '@location' cannot hold 'i64'; pass its halves as 'u32'
@compute @workgroup_size(1lu) fn d() {}
//! 26 `1lu` error[type_mismatch]: a workgroup size must be 'u32', but is 'u64'; convert it with 'u32(...)'
fn e(i: u64, v: vec4f) {
  _ = v[i];
//! 9 `i` error[type_mismatch]: an index must be 'u32', but is 'u64'; convert it with 'u32(...)'
  switch i { default {} }
//! 10 `i` error[type_mismatch]: a selector must be 'u32', but is 'u64'; convert it with 'u32(...)'
}

// --- reject: 64-bit variables count in workgroup memory [native max_workgroup_storage=1024]
var<workgroup> tile: array<vec3<u64>, 33>;
@compute @workgroup_size(1) fn main() { _ = tile[0]; }
//! 32 `main` error[workgroup_storage]: 'main' uses 1056 bytes of workgroup memory, over the limit of 1024: 'tile' takes 1056
//!   note: each variable is rounded up to 16 bytes; shrink them, or raise the limit if the device allows more

// --- reject: atomics [native]
var<workgroup> a: atomic<f32>;
//! 19 `atomic<f32>` error[address_space]: 'workgroup' space cannot hold 'atomic<f32>': an 'atomic<f32>' belongs in 'var<storage, read_write>'
alias B = atomic<bool>;
//! 18 `bool` error[invalid_type]: an atomic must be of an integer type or 'f32', not 'bool'
@group(0) @binding(0) var c: texture_storage_2d<rgba8unorm, atomic>;
//! 49 `rgba8unorm` error[invalid_type]: an atomic texture must be of 'r32uint', 'r32sint' or 'r64uint', not 'rgba8unorm'
@group(0) @binding(1) var<storage, read_write> sum: atomic<f32>;
@group(0) @binding(2) var plain: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(3) var wide: texture_storage_2d<r64uint, atomic>;
fn f() {
  atomicMax(&sum, 1);
//! 3 `atomicMax(&sum, 1)` error[no_overload]: no overload of 'atomicMax' takes (ptr<storage, atomic<f32>, read_write>, AbstractInt)
//!   13 `&sum` note: argument 1, 'ptr<storage, atomic<f32>, read_write>', does not fit atomicMax(atomic_ptr: ptr<AS, atomic<T>, read_write>, v: T) -> T where T is i32, u32, i64 or u64
  textureAtomicAdd(plain, vec2(0), 1);
//! 3 `textureAtomicAdd(plain, vec2(0), 1)` error[no_overload]: no overload of 'textureAtomicAdd' takes (texture_storage_2d<r32uint, read_write>, vec2<AbstractInt>, AbstractInt)
//!   20 `plain` note: argument 1, 'texture_storage_2d<r32uint, read_write>', does not fit textureAtomicAdd(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T) where T is i32 or u32
//!   note: argument 1, 'texture_storage_2d<r32uint, read_write>', does not fit textureAtomicAdd(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T) where T is i32 or u32
//!   note: argument 1, 'texture_storage_2d<r32uint, read_write>', does not fit textureAtomicAdd(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T) where T is i32 or u32
//!   note: argument 1, 'texture_storage_2d<r32uint, read_write>', does not fit textureAtomicAdd(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T) where T is i32 or u32
  textureAtomicAdd(wide, vec2(0), 1);
//! 3 `textureAtomicAdd(wide, vec2(0), 1)` error[no_overload]: no overload of 'textureAtomicAdd' takes (texture_storage_2d<r64uint, atomic>, vec2<AbstractInt>, AbstractInt)
//!   20 `wide` note: argument 1, 'texture_storage_2d<r64uint, atomic>', does not fit textureAtomicAdd(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T) where T is i32 or u32
//!   note: argument 1, 'texture_storage_2d<r64uint, atomic>', does not fit textureAtomicAdd(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T) where T is i32 or u32
//!   note: argument 1, 'texture_storage_2d<r64uint, atomic>', does not fit textureAtomicAdd(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T) where T is i32 or u32
//!   note: argument 1, 'texture_storage_2d<r64uint, atomic>', does not fit textureAtomicAdd(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T) where T is i32 or u32
}

// --- reject: arrays of bindings [native]
enable wgpu_binding_array;
struct S { a: u32 }
override count = 4;
@group(0) @binding(0) var<storage> a: binding_array<u32>;
//! 53 `u32` error[invalid_type]: an array of bindings cannot hold 'u32'; put it in a structure
@group(0) @binding(1) var b: binding_array<texture_external>;
//! 44 `texture_external` error[invalid_type]: an array of bindings cannot hold 'texture_external'
@group(0) @binding(2) var c: binding_array<sampler, count>;
//! 53 `count` error[not_constant]: the count of an array of bindings must be a const-expression, or be left out
@group(0) @binding(3) var d: binding_array<S>;
//! 23 `var` error[address_space]: a module-scope variable of type 'S' needs an address space, as in 'var<uniform>'
var<workgroup> e: binding_array<S, 2>;
//! 1 `var` error[address_space]: an array of bindings must be of textures, samplers, or 'storage' or 'uniform' buffers
@group(0) @binding(4) var t: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(5) var<storage> buffers: binding_array<S>;
fn f(all: binding_array<sampler>) {}
//! 11 `binding_array<sampler>` error[invalid_type]: a parameter cannot be 'binding_array<sampler>'
fn g() {
  _ = t[4];
//! 9 `4` error[index_out_of_range]: the index 4 is outside the range 0 to 3
  _ = buffers[-1];
//! 15 `-1` error[index_out_of_range]: the index -1 is negative
  let whole = t;
//! 15 `t` error[invalid_reference]: 'binding_array<texture_2d<f32>, 4>' cannot be read as a value; index it
  let address = &buffers;
//! 17 `&buffers` error[invalid_reference]: an array of bindings has no address; index it first
  buffers[0].a = 1;
//! 3 `buffers[0].a` error[invalid_assignment]: 'buffers[0].a' is in read-only 'storage' memory; declare the buffer as 'var<storage, read_write>'
}

// --- reject: each element counts against a limit [native webgpu_limits]
enable wgpu_binding_array;
@group(0) @binding(0) var t: binding_array<texture_2d<f32>, 17>;
@compute @workgroup_size(1) fn main() { _ = t[0]; }
//! 32 `main` error[device_limit]: 'main' needs a maxSampledTexturesPerShaderStage of 17, but WebGPU's default is 16

// --- reject: ray queries [native]
enable wgpu_ray_query;
var<private> a: ray_query;
//! 17 `ray_query` error[address_space]: 'private' space cannot hold 'ray_query': a ray query is a variable of the one function that uses it
alias B = array<ray_query, 2>;
//! 11 `array<ray_query, 2>` error[invalid_type]: an array cannot hold 'ray_query'
fn c(query: ptr<function, ray_query>) {}
//! 27 `ray_query` error[address_space]: 'function' space cannot hold 'ray_query': a ray query is a variable of the one function that uses it
fn d() {
  var query: ray_query;
  let copy = query;
//! 14 `query` error[invalid_reference]: 'ray_query' cannot be read as a value; pass its address to a ray query function
  _ = ray_query();
//! 7 `ray_query()` error[invalid_constructor]: 'ray_query' has no constructor
  rayQueryInitialize(&query, 1, RayDesc());
//! 3 `rayQueryInitialize(&query, 1, RayDesc())` error[no_overload]: no overload of 'rayQueryInitialize' takes (ptr<function, ray_query>, AbstractInt, RayDesc)
//!   30 `1` note: argument 2, 'AbstractInt', does not fit rayQueryInitialize(rq: ptr<function, ray_query>, scene: acceleration_structure, ray: RayDesc)
  _ = rayQueryGetCommittedIntersection(&query).distance;
//! 48 `distance` error[unknown_member]: 'RayIntersection' has no member 'distance'; the choices are kind, t, instance_custom_data, instance_index, sbt_record_offset, geometry_index, primitive_index, barycentrics, front_face, object_to_world, world_to_object
}

// --- reject: the types of subgroup matrices [native]
enable chromium_experimental_subgroup_matrix;
alias M = subgroup_matrix_left<f32, 8, 8>;
alias A = subgroup_matrix_left<bool, 8, 8>;
//! 32 `bool` error[invalid_type]: a subgroup matrix must be of 'f32', 'f16', 'i32', 'u32', 'i8' or 'u8', not 'bool'
alias B = subgroup_matrix_left<f32, 0, 8>;
//! 37 `0` error[invalid_size]: a subgroup matrix must have 1 to 1024 columns and rows, not 0
alias C = subgroup_matrix_left<f32, 8>;
//! 11 `subgroup_matrix_left<f32, 8>` error[invalid_type]: 'subgroup_matrix_left' is written as in 'subgroup_matrix_left<f16, 8, 8>'
alias D = vec2<u8>;
//! 16 `u8` error[misused_name]: expected a type, but 'u8' is only for the components of a subgroup matrix
var<workgroup> e: array<M, 2>;
//! 19 `array<M, 2>` error[address_space]: 'workgroup' space cannot hold 'array<subgroup_matrix_left<f32, 8, 8>, 2>': subgroup matrices belong in a function's variables
const f = M();
//! 11 `M()` error[invalid_constructor]: 'subgroup_matrix_left<f32, 8, 8>' can be made only inside a function
//!   -6:7 `M` note: 'subgroup_matrix_left<f32, 8, 8>' is the type named 'M' here
fn g(m: M) {
  _ = M(1, 2);
//! 7 `M(1, 2)` error[invalid_constructor]: 'subgroup_matrix_left<f32, 8, 8>' takes 1 argument or none, not 2
//!   -8:7 `M` note: 'subgroup_matrix_left<f32, 8, 8>' is the type named 'M' here
  _ = m[0];
//! 7 `m` error[type_mismatch]: 'subgroup_matrix_left<f32, 8, 8>' cannot be indexed
//!   -9:7 `M` note: 'subgroup_matrix_left<f32, 8, 8>' is the type named 'M' here
  _ = m + m;
//! 9 `+` error[no_overload]: the operator '+' does not apply to 'subgroup_matrix_left<f32, 8, 8>' and 'subgroup_matrix_left<f32, 8, 8>'
//!   7 `m` note: argument 1, 'subgroup_matrix_left<f32, 8, 8>', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, i64, u64, f32 or f16
//!   note: argument 1, 'subgroup_matrix_left<f32, 8, 8>', does not fit operator +(e1: vecN<T>, e2: T) -> vecN<T> where T is i32, u32, i64, u64, f32 or f16
//!   note: argument 1, 'subgroup_matrix_left<f32, 8, 8>', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, i64, u64, f32 or f16
//!   note: argument 1, 'subgroup_matrix_left<f32, 8, 8>', does not fit operator +(e1: matCxR<T>, e2: matCxR<T>) -> matCxR<T> where T is f32 or f16
//!   -10:7 `M` note: 'subgroup_matrix_left<f32, 8, 8>' is the type named 'M' here
}

// --- reject: loads and stores of subgroup matrices [native]
enable chromium_experimental_subgroup_matrix;
alias M = subgroup_matrix_result<f32, 8, 4>;
@group(0) @binding(0) var<storage> input: array<f32, 64>;
@group(0) @binding(1) var<storage> words: array<u32>;
@group(0) @binding(2) var<storage> triples: array<vec3f>;
fn f(flag: bool) {
  var local: array<f32, 64>;
  _ = subgroupMatrixLoad<M, row_major>(&input, 32, 8);
  _ = subgroupMatrixLoad<M, row_major>(&input, 33, 8);
//! 7 `subgroupMatrixLoad<M, row_major>(&input, 33, 8)` error[index_out_of_range]: 'subgroupMatrixLoad' reaches element 64 of an array of 64
  _ = subgroupMatrixLoad<M, row_major>(&input, 0, 7);
//! 7 `subgroupMatrixLoad<M, row_major>(&input, 0, 7)` error[invalid_argument]: the stride of 'subgroupMatrixLoad' must be at least 8, but is 7
  _ = subgroupMatrixLoad<M, col_major>(&input, 0, 4);
  _ = subgroupMatrixLoad<M, read>(&input, 0, 8);
//! 29 `read` error[misused_name]: expected 'row_major' or 'col_major', but 'read' is an access mode
  _ = subgroupMatrixLoad<M, row_major>(&local, 0, 8);
//! 40 `&local` error[type_mismatch]: expected a pointer to an array in 'storage' or 'workgroup', not 'ptr<function, array<f32, 64>>'
  _ = subgroupMatrixLoad<M, row_major>(&triples, 0, 8);
//! 40 `&triples` error[type_mismatch]: the array's elements must be numbers, or vectors of 2 or 4, at least as large as 'f32', not 'vec3<f32>'
  _ = subgroupMatrixLoad<M>(&words, 0, false, 8);
//! 29 `&words` error[type_mismatch]: for 'subgroup_matrix_result<f32, 8, 4>' the array's elements must be 'f32', not 'u32'
//!   -13:7 `M` note: 'subgroup_matrix_result<f32, 8, 4>' is the type named 'M' here
  _ = subgroupMatrixLoad<M>(&input, 0, flag, 8);
//! 40 `flag` error[not_constant]: the argument for 'col_major' must be a const-expression
//!   40 `flag` note: 'flag' is known only at run time
  _ = subgroupMatrixLoad<M>(&input, 0, 8);
//! 7 `subgroupMatrixLoad<M>(&input, 0, 8)` error[invalid_call]: 'subgroupMatrixLoad<M>' takes 4 arguments, not 3
  subgroupMatrixStore<row_major>(&input, 0, M(), 8);
//! 34 `&input` error[invalid_assignment]: this array is read-only; declare it as 'var<storage, read_write>'
}

// --- reject: an override can put a matrix outside its array [native override=count,63]
enable chromium_experimental_subgroup_matrix;
override count = 64;
var<workgroup> tile: array<f32, count>;
@compute @workgroup_size(32) fn main() {
  _ = subgroupMatrixLoad<subgroup_matrix_left<f32, 8, 8>, row_major>(&tile, 0, 8);
//! 7 `subgroupMatrixLoad` error[index_out_of_range]: 'subgroupMatrixLoad' reaches element 63 of an array of 63, with these override values
}

// --- reject: products of subgroup matrices [native]
enable chromium_experimental_subgroup_matrix;
fn f(left: subgroup_matrix_left<f32, 16, 8>, right: subgroup_matrix_right<f32, 4, 16>) {
  let product: subgroup_matrix_result<f32, 4, 8> = subgroupMatrixMultiply<f32>(left, right);
  _ = subgroupMatrixMultiply<f32>(right, left);
//! 35 `right` error[type_mismatch]: this argument must be a 'subgroup_matrix_left', but is 'subgroup_matrix_right<f32, 4, 16>'
  _ = subgroupMatrixMultiply<f32>(left, subgroup_matrix_right<f32, 4, 8>());
//! 7 `subgroupMatrixMultiply<f32>(left, subgroup_matrix_right<f32, 4, 8>())` error[type_mismatch]: 'subgroup_matrix_left<f32, 16, 8>' cannot multiply 'subgroup_matrix_right<f32, 4, 8>': they need one component type, and a column on the left for each row on the right
  _ = subgroupMatrixMultiply<u32>(left, right);
//! 7 `subgroupMatrixMultiply<u32>(left, right)` error[type_mismatch]: a product of 'f32' cannot be of 'u32'
  _ = subgroupMatrixMultiplyAccumulate(left, right, subgroup_matrix_result<f32, 8, 4>());
//! 53 `subgroup_matrix_result<f32, 8, 4>()` error[type_mismatch]: the matrix to add must be 'subgroup_matrix_result<f32, 4, 8>', but is 'subgroup_matrix_result<f32, 8, 4>'
}

// --- reject: a whole subgroup of a compute shader uses a matrix together [native]
enable chromium_experimental_subgroup_matrix;
alias M = subgroup_matrix_left<f32, 8, 8>;
@group(0) @binding(0) var<storage> input: array<f32>;
@compute @workgroup_size(64) fn f(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) subgroup: u32) {
  _ = subgroupMatrixLoad<M, row_major>(&input, subgroup * 64, 8);
  _ = subgroupMatrixLoad<M, row_major>(&input, i, 8);
//! 7 `subgroupMatrixLoad` error[subgroup_uniformity]: each argument of 'subgroupMatrixLoad' must be subgroup-uniform
//!   -2:68 `i` note: the input 'i' may differ between invocations
//!   note: compute it from 'subgroup_id' and uniform values, or allow it with 'diagnostic(off, subgroup_matrix_uniformity);'
  @diagnostic(off, chromium.subgroup_matrix_uniformity) { _ = M(f32(i)); }
}
@fragment fn g() { _ = M(1); }
//! 24 `M` error[wrong_stage]: 'M' is only for compute shaders, but the fragment entry point 'g' uses it

// --- accept: the race checker follows a matrix through workgroup memory [native]
enable chromium_experimental_subgroup_matrix;
alias M = subgroup_matrix_result<f32, 8, 8>;
@group(0) @binding(0) var<storage, read_write> output: array<f32>;
var<workgroup> tile: array<f32, 128>;
@compute @workgroup_size(64) fn unordered(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) subgroup: u32) {
  tile[i] = f32(i);
  subgroupMatrixStore<row_major>(&output, subgroup * 64, subgroupMatrixLoad<M, row_major>(&tile, 0, 8), 8);
//! 58 `subgroupMatrixLoad<M, row_major>(&tile, 0, 8)` warning[workgroup_race]: invocation 32 reads 'tile[0]' while invocation 0 may still be writing it
//!   -1:3 `tile[i]` note: the write is here
//!   3 `subgroupMatrixStore` note: put 'workgroupBarrier();' here
//!   note: this assumes subgroups of 32 consecutive invocations
}
@compute @workgroup_size(64) fn ordered(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) subgroup: u32) {
  subgroupMatrixStore<row_major>(&tile, subgroup * 64, M(1), 8);
  workgroupBarrier();
  output[i] = tile[i];
}

// --- accept: and finds races on 64-bit values [native]
@group(0) @binding(0) var<storage, read_write> output: array<u64>;
var<workgroup> tile: array<u64, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  tile[i] = u64(i) << 32;
  output[i] = tile[63 - i];
//! 15 `tile[63 - i]` warning[workgroup_race]: invocation 0 reads 'tile[63]' while invocation 63 may still be writing it
//!   -1:3 `tile[i]` note: the write is here
//!   3 `output` note: put 'workgroupBarrier();' here
}

// --- reject: formats [native]
enable wgpu_debug_printf;
fn f(wide: u64) {
  debugPrintf("100%% of %5.2f, %lu and \"%x\"", 1, wide, 2);
  debugPrintf(1);
//! 3 `debugPrintf(1)` error[invalid_call]: the first argument of 'debugPrintf' must be a string in double quotes
  debugPrintf("%s", 1);
//! 15 `"%s"` error[invalid_argument]: '%s' begins no conversion; use '%d', '%u', '%x', '%f', '%ld' or '%lu', or '%%' for the sign itself
  debugPrintf("%d");
//! 3 `debugPrintf("%d")` error[invalid_call]: the conversion '%d' has no argument
  debugPrintf("", 1);
//! 19 `1` error[invalid_call]: the format has no conversion left for this argument
  debugPrintf("%u", wide);
//! 21 `wide` error[type_mismatch]: the argument for '%u' must be 'u32', but is 'u64'; convert it with 'u32(...)'
  debugPrintf("%f", vec2f());
//! 21 `vec2f()` error[type_mismatch]: the argument for '%f' must be 'f32', but is 'vec2<f32>'
}

// --- reject: a format ends on its line [native]
enable wgpu_debug_printf;
fn f() { debugPrintf("%d, 1); }
//! 22 `"%d, 1); }` error[invalid_token]: this string does not end on its line

// --- reject: early depth tests [native]
@early_depth_test(force) @compute @workgroup_size(1) fn a() {}
//! 2 `early_depth_test` error[invalid_attribute]: '@early_depth_test' applies only to fragment entry points
@early_depth_test(less) @fragment fn b() {}
//! 19 `less` error[invalid_attribute]: unknown early depth test 'less'; the choices are force, greater_equal, less_equal, unchanged
@early_depth_test(force) @fragment fn c() -> @builtin(frag_depth) f32 { return 0; }
//! 67 `f32` error[invalid_interface]: with '@early_depth_test(force)', the depth is tested before the shader can give one
@early_depth_test(unchanged) @fragment fn d() -> @builtin(frag_depth, less) f32 { return 0; }
//! 77 `f32` error[invalid_interface]: '@early_depth_test' already gives a depth mode
