// Pipeline-creation errors.

// --- reject: no entry point [compile]
//! error[missing_entry_point]: the shader has no entry point; mark a function '@compute', '@vertex' or '@fragment'
fn helper() {}

// --- reject: an unknown entry point [entry=mian]
//! error[missing_entry_point]: the shader has no entry point 'mian'; it has 'main', 'other'
@fragment fn main() {}
@fragment fn other() {}

// --- reject: a missing value [compile]
override gain: f32;
//! 10 `gain` error[missing_override]: the override 'gain' has no value
override unused: f32;
@fragment fn main() { _ = gain; }

// --- reject: bad values [override=gian=1 override=gain=1e39 override=7=1.5 override=index=-1 override=bias=inf]
//! error[invalid_override]: the shader has no override 'gian'; did you mean 'gain'?
override gain: f32;
//! 10 `gain` error[invalid_override]: 1e+39 cannot be the value of 'gain', of type 'f32': it is out of range
override bias: f32;
//! 10 `bias` error[invalid_override]: inf cannot be the value of 'bias', of type 'f32': it must be finite
@id(7) override count: i32;
//! 17 `count` error[invalid_override]: 1.5 cannot be the value of 'count', of type 'i32': it must be a whole number
override index: u32;
//! 10 `index` error[invalid_override]: -1 cannot be the value of 'index', of type 'u32': it is out of range
@fragment fn main() {}

// --- reject: expressions are evaluated with the values [override=n=0]
override n = 1;
var<workgroup> tile: array<f32, n>;
//! 33 `n` error[invalid_size]: an array's element count must be greater than 0, but is 0, with these override values
@compute @workgroup_size(n) fn main() {
//! 26 `n` error[invalid_size]: a workgroup size must be greater than 0, but is 0, with these override values
  _ = &tile;
  _ = 8 / n;
//! 9 `/` error[division_by_zero]: an integer is divided by zero, with these override values
  _ = vec2(1, 2)[n + 2];
//! 20 `+` error[index_out_of_range]: the index 2 is outside the range 0 to 1, with these override values
  _ = n != 0 && 8 / n == 1;
}

// --- reject: an override skips only the right side of an override-expression [override=n=0]
override n: u32;
@fragment fn main(@location(0) @interpolate(flat) x: u32) {
  _ = n != 0 && 8 / n == 1;
  _ = n != 0 && x / n == 1;
//! 19 `/` error[division_by_zero]: an integer is divided by zero, with these override values
}

// --- accept: a given value replaces a faulty initializer [compile override=ratio=2]
override zero = 0;
override ratio = 1 / zero;
@fragment fn main() { _ = ratio; }

// --- reject: the subgroup size divides the width
enable subgroup_size_control;
@compute @workgroup_size(12) @subgroup_size(8) fn main() {}
//! 51 `main` error[invalid_size]: the first workgroup size of 'main', 12, must be a multiple of its subgroup size, 8

// --- reject: remapped bindings collide [remap=1,0,0,0]
@group(0) @binding(0) var<uniform> a: f32;
@group(1) @binding(0) var<uniform> b: f32;
//! 36 `b` error[binding_conflict]: after remapping, 'a' and 'b' are both at set 0, binding 0, and 'main' uses both
@fragment fn main() { _ = a + b; }

// --- accept: a remap of nothing [remap=2,0,0,1 remap=2,0,0,2]
//! warning[invalid_option]: nothing is remapped from group 2, binding 0: the shader declares no resource there
@group(0) @binding(0) var<uniform> a: f32;
@fragment fn main() { _ = a; }

// --- accept: a remap of a resource that no entry point uses [remap=1,0,0,0]
@group(1) @binding(0) var<uniform> a: f32;
@fragment fn main() {}

// --- reject: a binding holds one texture and one sampler at most [remap=0,1,0,0 remap=0,2,0,0]
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var c: sampler_comparison;
//! 27 `c` error[binding_conflict]: after remapping, 's' and 'c' are both at set 0, binding 0, and 'main' uses both
@fragment fn main() { _ = t; _ = s; _ = c; }

// --- reject: a storage texture cannot share a binding with a sampler [remap=0,1,0,0]
@group(0) @binding(0) var t: texture_storage_2d<r32uint, read>;
@group(0) @binding(1) var s: sampler;
//! 27 `s` error[binding_conflict]: after remapping, 't' and 's' are both at set 0, binding 0, and 'main' uses both
@fragment fn main() { _ = t; _ = s; }

// --- reject: clip distances take the last locations [webgpu_limits]
enable clip_distances;
struct Five { @location(14) a: f32, @builtin(position) p: vec4f, @builtin(clip_distances) c: array<f32, 5> }
//! 29 `a` error[device_limit]: 'a' needs a maxInterStageShaderVariables of 17, but WebGPU's default is 16
struct Four { @location(14) a: f32, @builtin(position) p: vec4f, @builtin(clip_distances) c: array<f32, 4> }
@vertex fn five() -> Five { return Five(); }
@vertex fn four() -> Four { return Four(); }

// --- reject: a workgroup size that SPIR-V cannot leave open [compile spec_constants]
override scale = 2.0;
@compute @workgroup_size(u32(scale)) fn main() {}
//! 41 `main` error[missing_override]: a workgroup size must be a constant in SPIR-V, which can leave only scalar integer arithmetic open; give a value to 'scale'

// --- reject: an array size that SPIR-V cannot leave open [compile spec_constants]
override scale = 2.0;
var<workgroup> tile: array<f32, u32(scale)>;
//! 16 `tile` error[missing_override]: the size of a workgroup variable must be a constant in SPIR-V, which can leave only scalar integer arithmetic open; give a value to 'scale'
@compute @workgroup_size(1) fn main() { tile[0] = 1; }

// --- reject: an open workgroup size with two compute entry points [compile spec_constants]
override width = 8;
@compute @workgroup_size(width) fn first() {}
//! 36 `first` error[open_workgroup_size]: before Vulkan 1.3, an open workgroup size governs every compute entry point in the module; choose one, or target Vulkan 1.3
@compute @workgroup_size(1) fn second() {}

// --- accept: WebGPU's limits are not checked unless asked for
@compute @workgroup_size(1024) fn main() {}

// --- reject: WebGPU's limits on workgroups [webgpu_limits]
@compute @workgroup_size(257) fn x() {}
//! 34 `x` error[device_limit]: 'x' needs a maxComputeWorkgroupSizeX of 257, but WebGPU's default is 256
@compute @workgroup_size(1, 257) fn y() {}
//! 37 `y` error[device_limit]: 'y' needs a maxComputeWorkgroupSizeY of 257, but WebGPU's default is 256
@compute @workgroup_size(1, 1, 65) fn z() {}
//! 39 `z` error[device_limit]: 'z' needs a maxComputeWorkgroupSizeZ of 65, but WebGPU's default is 64
@compute @workgroup_size(32, 9) fn product() {}
//! 36 `product` error[device_limit]: 'product' needs a maxComputeInvocationsPerWorkgroup of 288, but WebGPU's default is 256
@compute @workgroup_size(2, 2, 64) fn fits() {}

// --- reject: WebGPU's limits on each resource [webgpu_limits]
struct Large { a: mat4x4f, b: f32 }
var<immediate> a: Large;
//! 16 `a` error[device_limit]: 'a' needs a maxImmediateSize of 80, but WebGPU's default is 64
@group(4) @binding(0) var b: sampler;
//! 27 `b` error[device_limit]: 'b' needs a maxBindGroups of 5, but WebGPU's default is 4
@group(0) @binding(1000) var c: sampler;
//! 30 `c` error[device_limit]: 'c' needs a maxBindingsPerBindGroup of 1001, but WebGPU's default is 1000
@group(0) @binding(0) var<uniform> d: array<vec4f, 4097>;
//! 36 `d` error[device_limit]: 'd' needs a maxUniformBufferBindingSize of 65552, but WebGPU's default is 65536
@group(0) @binding(1) var<storage> e: array<vec4f, 8388609>;
//! 36 `e` error[device_limit]: 'e' needs a maxStorageBufferBindingSize of 134217744, but WebGPU's default is 134217728
@fragment fn main() { _ = a; _ = b; _ = c; _ = &d; _ = &e; }

// --- reject: WebGPU's limits on locations [webgpu_limits]
struct Output { @builtin(position) position: vec4f, @location(16) color: f32 }
//! 67 `color` error[device_limit]: 'color' needs a maxInterStageShaderVariables of 17, but WebGPU's default is 16
@vertex fn vertex(@location(16) input: f32) -> Output { return Output(); }
//! 33 `input` error[device_limit]: 'input' needs a maxVertexAttributes of 17, but WebGPU's default is 16
@fragment fn fragment() -> @location(8) f32 { return 1; }
//! 14 `fragment` error[device_limit]: 'fragment' needs a maxColorAttachments of 9, but WebGPU's default is 8

// --- reject: WebGPU's limits on the numbers of resources [webgpu_limits]
@group(0) @binding(0) var ex0: texture_external;
@group(0) @binding(1) var ex1: texture_external;
@group(0) @binding(2) var ex2: texture_external;
@group(0) @binding(3) var ex3: texture_external;
@group(0) @binding(4) var ex4: texture_external;
@group(0) @binding(5) var ex5: texture_external;
@group(0) @binding(6) var ex6: texture_external;
@group(0) @binding(7) var ex7: texture_external;
@group(0) @binding(8) var ex8: texture_external;
@group(0) @binding(9) var ex9: texture_external;
@group(0) @binding(10) var ex10: texture_external;
@group(0) @binding(11) var ex11: texture_external;
@group(0) @binding(12) var ex12: texture_external;
@group(0) @binding(13) var sa0: sampler;
@group(0) @binding(14) var sa1: sampler;
@group(0) @binding(15) var sa2: sampler;
@group(0) @binding(16) var sa3: sampler;
@group(0) @binding(17) var im0: texture_storage_2d<r32uint, write>;
@group(0) @binding(18) var im1: texture_storage_2d<r32uint, write>;
@group(0) @binding(19) var im2: texture_storage_2d<r32uint, write>;
@group(0) @binding(20) var im3: texture_storage_2d<r32uint, write>;
@group(0) @binding(21) var im4: texture_storage_2d<r32uint, write>;
@group(0) @binding(22) var<storage> st0: u32;
@group(0) @binding(23) var<storage> st1: u32;
@group(0) @binding(24) var<storage> st2: u32;
@group(0) @binding(25) var<storage> st3: u32;
@group(0) @binding(26) var<storage> st4: u32;
@group(0) @binding(27) var<storage> st5: u32;
@group(0) @binding(28) var<storage> st6: u32;
@group(0) @binding(29) var<storage> st7: u32;
@group(0) @binding(30) var<storage> st8: u32;
@fragment fn main() {
//! 14 `main` error[device_limit]: 'main' needs a maxSampledTexturesPerShaderStage of 52, but WebGPU's default is 16
//! 14 `main` error[device_limit]: 'main' needs a maxSamplersPerShaderStage of 17, but WebGPU's default is 16
//! 14 `main` error[device_limit]: 'main' needs a maxStorageBuffersPerShaderStage of 9, but WebGPU's default is 8
//! 14 `main` error[device_limit]: 'main' needs a maxStorageTexturesPerShaderStage of 5, but WebGPU's default is 4
//! 14 `main` error[device_limit]: 'main' needs a maxUniformBuffersPerShaderStage of 13, but WebGPU's default is 12
  _ = ex0; _ = ex1; _ = ex2; _ = ex3; _ = ex4; _ = ex5; _ = ex6; _ = ex7; _ = ex8; _ = ex9; _ = ex10; _ = ex11; _ = ex12;
  _ = sa0; _ = sa1; _ = sa2; _ = sa3;
  _ = im0; _ = im1; _ = im2; _ = im3; _ = im4;
  _ = st0; _ = st1; _ = st2; _ = st3; _ = st4; _ = st5; _ = st6; _ = st7; _ = st8;
}
