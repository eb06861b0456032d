// What people bring from other languages gets today's form.

// --- reject: GLSL declarations
#version 450
//! 1 `#` error[invalid_token]: '#version' begins a GLSL shader, and this must be WGSL
#include "common.glsl"
layout(set = 0, binding = 0) uniform Camera { mat4 view; } camera;
//! 1 `layout` error[syntax]: expected a declaration, found 'layout'; in WGSL, write '@group(0) @binding(0)' on a variable, or '@location(0)' on a parameter of 'fn main'
uniform sampler2D image;
//! 1 `uniform` error[syntax]: expected a declaration, found 'uniform'; in WGSL, write '@group(0) @binding(0) var<uniform> name: Type;'
in vec3 position;
//! 1 `in` error[syntax]: expected a declaration, found 'in'; in WGSL, write 'fn main(@location(0) name: Type)'
out vec4 color;
//! 1 `out` error[syntax]: expected a declaration, found 'out'; in WGSL, write 'fn main() -> @location(0) Type'
shared float tile[64];
//! 1 `shared` error[syntax]: expected a declaration, found 'shared'; in WGSL, write 'var<workgroup> name: Type;'
const float PI = 3.14;
//! 7 `float` error[syntax]: the type follows the name, as in 'PI: f32'
vec3 shade(vec3 normal) { return normal; }
//! 1 `vec3` error[syntax]: the type follows the name, as in 'fn shade(...) -> vec3'
void main() { gl_Position = vec4(position, 1.0); }
//! 1 `void` error[syntax]: expected a declaration, found 'void'; in WGSL, write 'fn name() { ... }'

// --- reject: HLSL declarations
cbuffer Camera : register(b0) { float4x4 view; };
//! 1 `cbuffer` error[syntax]: expected a declaration, found 'cbuffer'; in WGSL, write '@group(0) @binding(0) var<uniform> name: Type;'
Texture2D image : register(t0);
//! 1 `Texture2D` error[syntax]: the type follows the name, as in 'var image: texture_2d<f32>'
RWStructuredBuffer<float> output : register(u0);
//! 1 `RWStructuredBuffer` error[syntax]: expected a declaration, found 'RWStructuredBuffer'; in WGSL, write '@group(0) @binding(0) var<storage, read_write> name: Type;'
static const float scale = 1.0;
//! 1 `static` error[syntax]: expected a declaration, found 'static'; in WGSL, write 'const' or 'var<private>'
struct Vertex { float4 position : SV_Position; };
//! 17 `float4` error[syntax]: the type follows the name, as in 'position: vec4f'
fn area(float2 size) {}
//! 9 `float2` error[syntax]: the type follows the name, as in 'size: vec2f'
[numthreads(8, 8, 1)]
//! 1 `[` error[syntax]: attributes are written '@name(...)'; in WGSL, write '@workgroup_size'
void main(uint3 id : SV_DispatchThreadID) {}

// --- reject: older WGSL
[[block]] struct Camera { view: mat4x4<f32> }
//! 1 `[` error[syntax]: '[[block]]' is no longer part of WGSL; remove it
struct Light { color: vec3<f32>; power: f32; }
//! 32 `;` error[syntax]: a structure's members are separated by ',', not ';'
[[group(0), binding(0)]] var<uniform> camera: Camera;
//! 1 `[` error[syntax]: attributes are written '@name(...)', not '[[name(...)]]'
type Color = vec3<f32>;
//! 1 `type` error[syntax]: expected a declaration, found 'type'; in WGSL, write 'alias Name = Type;'
static_assert true;
//! 1 `static_assert` error[syntax]: expected a declaration, found 'static_assert'; in WGSL, write 'const_assert'
[[stage(vertex)]] fn a() {}
//! 1 `[` error[syntax]: attributes are written '@name(...)', not '[[name(...)]]'; in WGSL, write '@vertex', '@fragment' or '@compute'
@stage(fragment) fn b() {
//! 2 `stage` error[invalid_attribute]: unknown attribute '@stage'; in WGSL, write '@vertex', '@fragment' or '@compute'
}
fn c() {
  if (true) {} elseif (false) {}
//! 31 `{` error[syntax]: expected ';', found '{'; in WGSL, write 'else if'
  switch 1 { default { fallthrough; } }
//! 24 `fallthrough` error[syntax]: expected a statement, found 'fallthrough'; in WGSL, write 'case 1, 2: { ... }'
}

// --- reject: statements
fn f(a: i32, b: i32) {
  let larger = a > b ? a : b;
//! 22 `?` error[invalid_token]: WGSL has no '?:' operator; write 'select(if_false, if_true, condition)'
  if (a > b) return;
//! 14 `return` error[syntax]: expected '{', found 'return'; a body needs braces, even if it is one statement
  if a = b {}
//! 8 `=` error[syntax]: expected '{', found '='; to compare, write '=='
  if a > 0 and b > 0 {}
//! 12 `and` error[syntax]: expected '{', found 'and'; in WGSL, write '&&'
  for (int i = 0; i < 4; i++) {}
//! 8 `int` error[syntax]: the type follows the name, as in 'var i: i32'
  for (var i = 0, j = 0; i < 4; i++) {}
//! 17 `,` error[syntax]: expected ';', found ','; declare or assign one name at a time
  for i in range {}
//! 7 `i` error[syntax]: expected '(', found 'i'; write 'for (var i = 0; i < n; i++)'
  do { a++; } while (a < 3);
//! 3 `do` error[syntax]: expected a statement, found 'do'; in WGSL, write 'loop { ... continuing { break if !condition; } }'
  vec3<f32> v = vec3(1);
//! 3 `vec3` error[syntax]: the type follows the name, as in 'var v: vec3<f32>'
  Light light;
//! 3 `Light` error[syntax]: the type follows the name, as in 'var light: Light'
  let mut total = 0;
//! 7 `mut` error[syntax]: 'mut' is a reserved word, and cannot be a declaration's name; in WGSL, write 'var'
  var weights: f32[3];
//! 19 `[` error[syntax]: expected ';', found '['; an array's type is written 'array<f32, 4>'
}

// --- reject: expressions
fn f(a: i32) {
  _ = (float)a;
//! 14 `a` error[syntax]: expected ';', found 'a'; to convert a value, write 'f32(value)'
  _ = a as f32;
//! 9 `as` error[syntax]: expected ';', found 'as'; in WGSL, write 'f32(value)'
  _ = [1, 2, 3];
//! 7 `[` error[syntax]: expected an expression, found '['; make an array with 'array(1, 2)', and a structure with 'Name(1, 2)'
  _ = Light { power: 1 };
//! 13 `{` error[syntax]: expected ';', found '{'; make a structure with 'Light(first, second)'
  _ = list.size();
//! 16 `(` error[syntax]: expected ';', found '('; WGSL has no methods, so call a function
  _ = light->power;
//! 12 `->` error[syntax]: expected ';', found '->'; '.' works on a pointer too
  _ = mod(a, 2);
//! 7 `mod` error[syntax]: 'mod' is a reserved word, and cannot be a name; in WGSL, write 'a - b * floor(a / b)'
}

// --- reject: names
var<push_constant> settings: u32;
//! 5 `push_constant` error[undeclared_name]: 'push_constant' is not declared; in WGSL, write 'immediate'
@group(0) @binding(0) var<storage> list: array<f32>;
fn f(a: float, b: ivec2, c: half4x4, d: sampler2D) -> void {
//! 9 `float` error[undeclared_name]: 'float' is not declared; in WGSL, write 'f32'
//! 19 `ivec2` error[undeclared_name]: 'ivec2' is not declared; in WGSL, write 'vec2i'
//! 29 `half4x4` error[undeclared_name]: 'half4x4' is not declared; in WGSL, write 'mat4x4h'
//! 41 `sampler2D` error[undeclared_name]: 'sampler2D' is not declared; in WGSL, write 'texture_2d<f32>'
//! 55 `void` error[undeclared_name]: 'void' is not declared; in WGSL, write 'fn name() { ... }'
  _ = float3(1);
//! 7 `float3` error[undeclared_name]: 'float3' is not declared; in WGSL, write 'vec3f'
  _ = lerp(0, 1, 0.5);
//! 7 `lerp` error[undeclared_name]: 'lerp' is not declared; in WGSL, write 'mix'
  _ = dFdx(1.0);
//! 7 `dFdx` error[undeclared_name]: 'dFdx' is not declared; in WGSL, write 'dpdx'
  _ = gl_FragCoord;
//! 7 `gl_FragCoord` error[undeclared_name]: 'gl_FragCoord' is not declared; in WGSL, write '@builtin(position)'
  _ = atan(1.0, 2.0);
//! 7 `atan(1.0, 2.0)` error[no_overload]: no overload of 'atan' takes (AbstractFloat, AbstractFloat)
//!   note: too many arguments for atan(e: V) -> V where V is T or vecN<T>, and T is f32 or f16
//!   note: for two arguments, write 'atan2'
  _ = list.length;
//! 12 `length` error[unknown_member]: 'array<f32>' has no members, so no 'length'; use 'arrayLength(&...)'
}

// --- reject: a function's name from another language is no habit unless it is called
const textures = 1;
const a = texture;
//! 11 `texture` error[undeclared_name]: 'texture' is not declared; did you mean 'textures'?
