// Entry points and their inputs and outputs (§12, §13).

// --- reject: stages and sizes
enable subgroup_size_control;
@vertex @fragment fn a() {}
//! 10 `fragment` error[invalid_attribute]: a function can be the entry point of only one stage
@fragment @workgroup_size(1) fn b() {}
//! 12 `workgroup_size` error[invalid_attribute]: '@workgroup_size' applies only to compute entry points
@compute fn c() {}
//! 13 `c` error[invalid_attribute]: the compute entry point 'c' needs '@workgroup_size'
@compute @workgroup_size(0) fn d() {}
//! 26 `0` error[invalid_size]: a workgroup size must be greater than 0, but is 0
@compute @workgroup_size(1.0) fn e() {}
//! 26 `1.0` error[type_mismatch]: a workgroup size must be an integer, but is 'AbstractFloat'
@compute @workgroup_size(1i, 1u) fn f() {}
//! 30 `1u` error[type_mismatch]: the workgroup sizes must be all 'i32' or all 'u32'
@compute @workgroup_size(6) @subgroup_size(6) fn g() {}
//! 44 `6` error[invalid_size]: a subgroup size must be a power of two, but is 6
@compute @workgroup_size(1) fn h() -> i32 { return 1; }
//! 39 `i32` error[invalid_interface]: a compute entry point cannot return a value; write results to a storage buffer
@vertex fn i() {}
//! 12 `i` error[invalid_interface]: the vertex entry point 'i' must return '@builtin(position)'

// --- reject: attributes of members
enable clip_distances;
struct S {
  @builtin(positon) a: vec4f,
//! 12 `positon` error[invalid_attribute]: unknown built-in value 'positon'; did you mean 'position'?
  @builtin(position) b: vec3f,
//! 12 `position` error[invalid_interface]: 'position' must be 'vec4<f32>', not 'vec3<f32>'
  @builtin(clip_distances) c: array<f32, 9>,
//! 12 `clip_distances` error[invalid_interface]: 'clip_distances' must be an array of 1 to 8 'f32', not 'array<f32, 9>'
  @location(0) d: bool,
//! 4 `location` error[invalid_interface]: '@location' needs a numeric scalar or vector, not 'bool'; use 'u32'
  @location(1) e: mat2x2f,
//! 4 `location` error[invalid_interface]: '@location' needs a numeric scalar or vector, not 'mat2x2<f32>'; give each of its 2 columns, a 'vec2<f32>', a location of its own, and join them with 'mat2x2<f32>(...)'
  @interpolate(flat) f: f32,
//! 4 `interpolate` error[invalid_attribute]: '@interpolate' needs '@location' beside it
  @location(2) @interpolate(nearest) g: f32,
//! 29 `nearest` error[invalid_attribute]: unknown interpolation type 'nearest'; the choices are perspective, linear, flat
  @location(3) @interpolate(flat, center) h: f32,
//! 35 `center` error[invalid_attribute]: 'flat' interpolation goes with 'first' or 'either'
  @location(4) @interpolate(linear, first) i: f32,
//! 37 `first` error[invalid_attribute]: 'linear' interpolation goes with 'center', 'centroid' or 'sample'
  @location(5) @interpolate(linear, centre) j: f32,
//! 37 `centre` error[invalid_attribute]: unknown sampling 'centre'; did you mean 'center'?
  @location(6) @invariant k: f32,
//! 17 `invariant` error[invalid_attribute]: '@invariant' applies only to '@builtin(position)'
}
struct T { @location(0) a: f32, @location(0) b: f32 }
//! 46 `b` error[invalid_interface]: 'b' has the same location as 'a'

// --- reject: inputs and outputs
struct Inner { @location(0) a: f32 }
struct Outer { inner: Inner }
//! 16 `inner` error[invalid_interface]: an entry point's structures cannot be nested
//!   +1:16 `nested` note: the structure is an input of 'a' here
@fragment fn a(nested: Outer) {}
@fragment fn b(bare: f32) -> f32 { return 1; }
//! 16 `bare` error[invalid_interface]: an entry point's input needs either '@builtin' or '@location'
//! 30 `f32` error[invalid_interface]: an entry point's output needs either '@builtin' or '@location'
struct Bare { a: f32 }
//! 15 `a` error[invalid_interface]: an entry point's output needs either '@builtin' or '@location'
//!   +1:50 `Bare` note: the structure is the output of 'c' here
@fragment fn c(@builtin(vertex_index) i: u32) -> Bare { return Bare(); }
//! 39 `i` error[invalid_interface]: 'vertex_index' is not an input of fragment shaders
@fragment fn d(@builtin(position) p: vec4f, @builtin(position) q: vec4f) {}
//! 64 `q` error[invalid_interface]: '@builtin(position)' is already an input
@fragment fn e(inner: Inner, @location(0) again: f32) {}
//! 43 `again` error[invalid_interface]: '@location(0)' is already an input
@fragment fn f(@location(0) index: u32) {}
//! 29 `index` error[invalid_interface]: an integer fragment input needs '@interpolate(flat)'
@compute @workgroup_size(1) fn g(@location(0) x: f32) {}
//! 47 `x` error[invalid_interface]: a compute shader has no '@location' inputs; read the data from a buffer

// --- accept: only integers between stages must be flat (§13.3.1.4)
@vertex fn a(@location(0) index: u32) -> @builtin(position) vec4f { return vec4f(); }
@fragment fn b() -> @location(0) @interpolate(linear) u32 { return 1; }

// --- reject: dual-source blending
enable dual_source_blending;
struct A { @blend_src(0) a: f32 }
//! 13 `blend_src` error[invalid_attribute]: '@blend_src' needs '@location' beside it
struct B { @location(0) @blend_src(2) a: f32 }
//! 26 `blend_src` error[invalid_attribute]: '@blend_src' must be 0 or 1, but is 2
struct C { @location(0) @blend_src(0) a: f32 }
//! 39 `a` error[invalid_interface]: '@blend_src(0)' needs a member with '@blend_src(1)' too
struct D { @location(0) @blend_src(0) a: f32, @location(1) @blend_src(1) b: f32 }
//! 74 `b` error[invalid_interface]: with '@blend_src', the only locations are two members of one type at '@location(0)'
struct Pair { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }
//! 42 `a` error[invalid_interface]: '@blend_src' is only for fragment outputs
//!   +1:19 `input` note: the structure is an input of 'main' here
//! 77 `b` error[invalid_interface]: '@blend_src' is only for fragment outputs
//!   +1:19 `input` note: the structure is an input of 'main' here
@fragment fn main(input: Pair) {}

// --- accept: fragment_depth [compile]
requires fragment_depth;
struct Output { @builtin(frag_depth, greater,) depth: f32 }
@fragment fn nearer() -> @builtin(frag_depth, less) f32 { return 0; }
@fragment fn farther() -> Output { return Output(1); }

// --- reject: fragment_depth
@fragment fn a() -> @builtin(frag_depth, any) f32 { return 0; }
//! 42 `any` error[invalid_attribute]: unknown depth mode 'any'; the choices are less, greater
@fragment fn b() -> @builtin(sample_mask, less) u32 { return 0; }
//! 43 `less` error[invalid_attribute]: only 'frag_depth' takes a second argument
@fragment fn c(@builtin(frag_depth, less) depth: f32) {}
//! 43 `depth` error[invalid_interface]: 'frag_depth' is not an input of fragment shaders

// --- accept: primitive_index [compile]
enable primitive_index;
@fragment fn main(@builtin(primitive_index) i: u32) -> @location(0) u32 { return i; }

// --- reject: primitive_index is a u32 input of fragment shaders, and varies
enable primitive_index;
@fragment fn a(@builtin(primitive_index) i: i32) {}
//! 25 `primitive_index` error[invalid_interface]: 'primitive_index' must be 'u32', not 'i32'
@fragment fn b() -> @builtin(primitive_index) u32 { return 0; }
//! 47 `u32` error[invalid_interface]: 'primitive_index' is not an output of fragment shaders
@compute @workgroup_size(1) fn c(@builtin(primitive_index) i: u32) {}
//! 60 `i` error[invalid_interface]: 'primitive_index' is not an input of compute shaders
@fragment fn d(@builtin(primitive_index) i: u32) { if i == 0 { _ = dpdx(1.0); } }
//! 68 `dpdx` error[derivative_uniformity]: 'dpdx' must be called in uniform control flow
//!   52 `if` note: control flow depends on this condition
//!   42 `i` note: the input 'i' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
