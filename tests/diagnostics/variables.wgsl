// Variable and value declarations (§7).

// --- reject: initializers
override o = 1;
var<private> p = 1;
fn g() -> i32 { return 1; }
var<private> a;
//! 14 `a` error[invalid_declaration]: 'a' needs a type or an initializer
const b: i32 = 1.5;
//! 16 `1.5` error[type_mismatch]: the initializer must be 'i32', but is 'AbstractFloat'; convert it with 'i32(...)'
const c = o + 1;
//! 11 `o + 1` error[not_constant]: the initializer of a 'const' must be a const-expression
//!   11 `o` note: 'o' is known only when a pipeline is created
var<private> d = p;
//! 18 `p` error[not_constant]: the variable 'p' can be used only inside a function; this is needed before the shader runs, so use a 'const', or an 'override' that the host sets
const e = g();
//! 11 `g()` error[invalid_call]: 'g' can be called only inside a function
const h = dpdx(1.0);
//! 11 `dpdx(1.0)` error[invalid_call]: 'dpdx' can be called only inside a function
fn f(x: i32) {
  let y = 1;
  const z = y * 2;
//! 13 `y * 2` error[not_constant]: the initializer of a 'const' must be a const-expression
//!   13 `y` note: 'y' is known only at run time
  const skipped = false && x == 1;
//! 19 `false && x == 1` error[not_constant]: the initializer of a 'const' must be a const-expression
//!   28 `x` note: 'x' is known only at run time
}

// --- reject: overrides
override a: vec2f;
//! 10 `a` error[invalid_type]: an override must be a scalar, but 'a' is 'vec2<f32>'
@id(-1) override b = 1;
//! 5 `-1` error[invalid_attribute]: '@id' must be at least 0, but is -1
@id(65536) override c = 1;
//! 5 `65536` error[invalid_attribute]: '@id' must be at most 65535, but is 65536
@id(7) override d = 1;
@id(7) override e = 1;
//! 2 `id` error[invalid_attribute]: '@id(7)' is already the id of 'd'
@id(0) const f = 1;
//! 2 `id` error[invalid_attribute]: '@id' applies only to overrides

// --- reject: address spaces of declarations
var a: i32;
//! 1 `var` error[address_space]: a module-scope variable of type 'i32' needs an address space, as in 'var<private>'
var<function> b: i32;
//! 5 `function` error[address_space]: a module-scope variable cannot be in 'function' space; use 'private'
@group(0) @binding(0) var<uniform> c: i32 = 1;
//! 45 `1` error[invalid_declaration]: a variable in 'uniform' space cannot have an initializer; its value comes from the host
@group(0) @binding(1) var<storage> d;
//! 36 `d` error[invalid_declaration]: 'd' needs a type, as in 'var<storage> d: u32;'
@group(0) @binding(2) var<uniform, read> e: i32;
//! 36 `read` error[address_space]: only 'storage' takes an access mode; 'uniform' is always 'read', so remove it
@group(0) @binding(3) var<storage, read, read> g: i32;
//! 42 `read` error[address_space]: nothing may follow the access mode
fn f() { var<private> h: i32; }
//! 14 `private` error[address_space]: 'var<private>' must be declared at module scope; move it out of the function

// --- reject: what each address space holds
override n = 4;
var<private> a: sampler;
//! 17 `sampler` error[address_space]: 'private' space cannot hold 'sampler': declare textures and samplers at module scope, with no address space
var<private> b: array<f32, n>;
//! 17 `array<f32, n>` error[address_space]: 'private' space cannot hold 'array<f32, n>': only workgroup memory can be sized by an override
var<private> c: atomic<u32>;
//! 17 `atomic<u32>` error[address_space]: 'private' space cannot hold 'atomic<u32>': atomics belong in 'var<workgroup>' or 'var<storage, read_write>'
@group(0) @binding(0) var<storage> d: atomic<u32>;
//! 39 `atomic<u32>` error[address_space]: 'storage' space cannot hold 'atomic<u32>': atomics belong in 'var<workgroup>' or 'var<storage, read_write>'
@group(0) @binding(1) var<uniform> e: array<f32>;
//! 39 `array<f32>` error[address_space]: 'uniform' space cannot hold 'array<f32>': only 'storage' can hold a runtime-sized type
@group(0) @binding(2) var<uniform> g: bool;
//! 39 `bool` error[address_space]: 'uniform' space cannot hold 'bool': 'bool' has no layout that the host can share; use 'u32'
var<immediate> h: array<f32, 2>;
//! 19 `array<f32, 2>` error[address_space]: 'immediate' space cannot hold 'array<f32, 2>': immediate data cannot contain arrays
fn f() {
  var i = 1;
  var j = &i;
//! 11 `&i` error[address_space]: 'function' space cannot hold 'ptr<function, i32>': name a pointer with 'let'
}

// --- reject: bindings
var<uniform> a: f32;
//! 14 `a` error[invalid_attribute]: the resource 'a' needs both '@group' and '@binding'
@group(0) var b: sampler;
//! 15 `b` error[invalid_attribute]: the resource 'b' needs both '@group' and '@binding'
@group(-1) @binding(0) var c: sampler;
//! 8 `-1` error[invalid_attribute]: '@group' must be at least 0, but is -1
@group(0) @binding(0) var<private> d: f32;
//! 2 `group` error[invalid_attribute]: '@group' applies only to buffer, texture and sampler variables
//! 12 `binding` error[invalid_attribute]: '@binding' applies only to buffer, texture and sampler variables

// --- reject: one entry point uses two variables in one slot
@group(0) @binding(0) var<uniform> a: f32;
@group(0) @binding(0) var<uniform> b: f32;
//! 36 `b` error[binding_conflict]: 'a' and 'b' are both at '@group(0) @binding(0)', and 'main' uses both
//!   -1:36 `a` note: 'a' is declared here
var<immediate> c: f32;
var<immediate> d: f32;
//! 16 `d` error[binding_conflict]: an entry point can use one immediate variable, but 'main' uses 'c' and 'd'
//!   -1:16 `c` note: 'c' is declared here
@fragment fn main() { _ = a + b + c + d; }

// --- accept: two entry points may share a slot [compile]
@group(0) @binding(0) var<uniform> a: f32;
@group(0) @binding(0) var<uniform> b: f32;
var<immediate> c: f32;
var<immediate> d: f32;
@fragment fn first() { _ = a + c; }
@fragment fn second() { _ = b + d; }
