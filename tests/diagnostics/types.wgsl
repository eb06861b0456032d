// Type expressions and structures (§6).

// --- reject: template lists
struct S { a: i32 }
alias A = vec3;
//! 11 `vec3` error[invalid_type]: 'vec3' is written as in 'vec3<f32>'
alias B = vec3<f32, f32>;
//! 11 `vec3<f32, f32>` error[invalid_type]: 'vec3' is written as in 'vec3<f32>'
alias C = f32<i32>;
//! 11 `f32<i32>` error[invalid_type]: 'f32' takes no template arguments
alias D = S<i32>;
//! 11 `S<i32>` error[invalid_type]: 'S' takes no template arguments
alias E = array;
//! 11 `array` error[invalid_type]: 'array' is written as in 'array<f32, 4>' or 'array<f32>'
alias F = atomic;
//! 11 `atomic` error[invalid_type]: 'atomic' is written as in 'atomic<u32>'
alias G = ptr<function>;
//! 11 `ptr<function>` error[invalid_type]: 'ptr' is written as in 'ptr<function, f32>'
alias H = texture_2d;
//! 11 `texture_2d` error[invalid_type]: 'texture_2d' is written as in 'texture_2d<f32>'
alias I = texture_storage_2d<r32uint>;
//! 11 `texture_storage_2d<r32uint>` error[invalid_type]: 'texture_storage_2d' is written as in 'texture_storage_2d<rgba8unorm, write>'
alias J = sampler<f32>;
//! 11 `sampler<f32>` error[invalid_type]: 'sampler' takes no template arguments

// --- reject: element types
alias A = vec2<vec2f>;
//! 16 `vec2f` error[invalid_type]: the components of 'vec2' must be scalars, not 'vec2<f32>'
alias B = mat2x2<i32>;
//! 18 `i32` error[invalid_type]: a matrix must be of 'f32' or 'f16', not 'i32'
alias C = atomic<f32>;
//! 11 `atomic<f32>` error[needs_native]: 'atomic<f32>' is a native extension, which WGSL does not have
alias D = texture_2d<bool>;
//! 22 `bool` error[invalid_type]: a texture must be of 'f32', 'i32' or 'u32', not 'bool'
alias E = array<sampler, 2>;
//! 11 `array<sampler, 2>` error[invalid_type]: an array cannot hold 'sampler'
alias F = array<array<f32>, 2>;
//! 11 `array<array<f32>, 2>` error[invalid_type]: an array cannot hold 'array<f32>'

// --- reject: element counts
override n = 4;
alias A = array<f32, 0>;
//! 22 `0` error[invalid_size]: an array's element count must be greater than 0, but is 0
alias B = array<f32, 1.5>;
//! 22 `1.5` error[type_mismatch]: an array's element count must be an integer, but is 'AbstractFloat'
alias C = array<array<f32, n>, 2>;
//! 11 `array<array<f32, n>, 2>` error[invalid_type]: only the outermost array can be sized by an override; use one flat array and compute the index
fn f(count: i32) { var a: array<f32, count>; }
//! 38 `count` error[not_constant]: an array's element count must be a const-expression or an override-expression
//!   38 `count` note: 'count' is known only at run time

// --- reject: enumerants
alias A = ptr<funtion, i32>;
//! 15 `funtion` error[address_space]: unknown address space 'funtion'; did you mean 'function'?
alias B = ptr<handle, sampler>;
//! 15 `handle` error[address_space]: unknown address space 'handle'; the choices are function, private, workgroup, uniform, storage, immediate
alias C = ptr<i32, function>;
//! 15 `i32` error[misused_name]: expected an address space, but 'i32' is a type
alias D = ptr<storage, i32, readwrite>;
//! 29 `readwrite` error[address_space]: unknown access mode 'readwrite'; did you mean 'read_write'?
alias E = ptr<storage, i32, write>;
//! 29 `write` error[address_space]: 'storage' must be 'read' or 'read_write'
alias F = ptr<function, i32, read_write>;
//! 30 `read_write` error[address_space]: only 'storage' takes an access mode; 'function' is always 'read_write', so remove it
alias G = texture_storage_2d<rgba8norm, write>;
//! 30 `rgba8norm` error[undeclared_name]: 'rgba8norm' is not declared; did you mean 'rgba8unorm'?
alias H = texture_storage_2d<write, r32uint>;
//! 30 `write` error[misused_name]: expected a texel format, but 'write' is an access mode
alias I = texture_storage_2d<r32uint, storage>;
//! 39 `storage` error[misused_name]: expected an access mode, but 'storage' is an address space

// --- reject: members
override n = 4;
struct Open { a: array<f32> }
struct A { a: texture_2d<f32> }
//! 15 `texture_2d<f32>` error[invalid_type]: a structure cannot hold 'texture_2d<f32>'
struct B { a: array<f32, n> }
//! 15 `array<f32, n>` error[invalid_type]: only the outermost array of a workgroup variable can be sized by an override; use a 'const' here
struct C { a: array<f32>, b: i32 }
//! 15 `array<f32>` error[invalid_type]: a runtime-sized array must be the last member of the outermost structure
struct D { a: Open }
//! 15 `Open` error[invalid_type]: a runtime-sized array must be the last member of the outermost structure

// --- reject: layout attributes
struct S {
  @align(0) a: i32,
//! 10 `0` error[invalid_attribute]: '@align' must be at least 1, but is 0
  @align(12) b: i32,
//! 4 `align` error[invalid_attribute]: '@align' must be a power of two, but is 12
  @align(4) c: vec4f,
//! 4 `align` error[invalid_attribute]: '@align' must be at least 16, the alignment of 'vec4<f32>', but is 4
  @size(8) d: vec3f,
//! 4 `size` error[invalid_attribute]: '@size' must be at least 12, the size of 'vec3<f32>', but is 8
  @size(1.0) e: i32,
//! 9 `1.0` error[type_mismatch]: an attribute's argument must be an integer, but is 'AbstractFloat'
  @size(4) @size(4) f: i32,
//! 13 `size` error[invalid_attribute]: '@size' is given twice
  @group(0) g: i32,
//! 4 `group` error[invalid_attribute]: '@group' applies only to buffer, texture and sampler variables
  @size(16) h: array<f32>,
//! 4 `size` error[invalid_attribute]: a runtime-sized array cannot have '@size'
}

// --- reject: arrays sized by overrides are the same only through the same name
override n = 4;
var<workgroup> named: array<i32, n>;
var<workgroup> computed: array<i32, i32(n)>;
fn take(p: ptr<workgroup, array<i32, n>>) {}
fn f() {
  take(&named);
  take(&computed);
//! 8 `&computed` error[type_mismatch]: the argument for 'p' of 'take' must be 'ptr<workgroup, array<i32, n>>', but is 'ptr<workgroup, array<i32, i32(n)>>'
}

// --- reject: a message gives the user's alias for a type
alias Colour = vec4f;
alias Unused = u32;
fn shade(c: Colour) -> Colour { return c; }
fn f() {
  _ = shade(1u);
//! 13 `1u` error[type_mismatch]: the argument for 'c' of 'shade' must be 'vec4<f32>', but is 'u32'
//!   -4:7 `Colour` note: 'vec4<f32>' is the type named 'Colour' here
  _ = shade(vec4f()) + vec3f();
//! 22 `+` error[no_overload]: the operator '+' does not apply to 'vec4<f32>' and 'vec3<f32>'
//!   24 `vec3f()` note: argument 2, 'vec3<f32>', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'vec3<f32>', does not fit operator +(e1: vecN<T>, e2: T) -> vecN<T> where T is i32, u32, f32 or f16
//!   -5:7 `Colour` note: 'vec4<f32>' is the type named 'Colour' here
}
