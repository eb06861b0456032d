// Access, pointers, constructors and calls of builtins (§8, §17).

// --- reject: members, swizzles and indices
@group(0) @binding(0) var<storage> list: array<f32>;
fn f(x: f32, v: vec2f) {
  _ = x.xxx;
//! 9 `xxx` error[unknown_member]: 'f32' has no members, so no 'xxx'
  _ = v.z;
//! 9 `z` error[unknown_member]: 'vec2<f32>' has no component 'z'
  _ = v.st;
//! 9 `st` error[unknown_member]: 'st' is not a swizzle; use up to four letters, all from 'xyzw' or all from 'rgba'
  _ = v.xg;
//! 9 `xg` error[unknown_member]: 'xg' is not a swizzle; use up to four letters, all from 'xyzw' or all from 'rgba'
  _ = v.xxxxx;
//! 9 `xxxxx` error[unknown_member]: 'xxxxx' is not a swizzle; use up to four letters, all from 'xyzw' or all from 'rgba'
  _ = x[0];
//! 7 `x` error[type_mismatch]: 'f32' cannot be indexed
  _ = v[x];
//! 9 `x` error[type_mismatch]: an index must be an integer, but is 'f32'
  _ = v[2];
//! 9 `2` error[index_out_of_range]: the index 2 is outside the range 0 to 1
  _ = list[-1];
//! 12 `-1` error[index_out_of_range]: the index -1 is negative
  _ = frexp(x).sig;
//! 16 `sig` error[unknown_member]: '__frexp_result<f32>' has no member 'sig'; the choices are fract, exp
}

// --- reject: pointers and loads
@group(0) @binding(0) var<storage> list: array<f32>;
@group(0) @binding(1) var image: texture_2d<f32>;
var<workgroup> counter: atomic<u32>;
fn f(x: f32) {
  var v = vec2f();
  _ = *x;
//! 7 `*x` error[type_mismatch]: '*' needs a pointer, not 'f32'
  _ = &x;
//! 8 `x` error[invalid_reference]: 'x' is a parameter, which has no address; copy it to a 'var', and use that
//!   -3:6 `x` note: 'x' is declared here
  _ = &v.x;
//! 7 `&v.x` error[invalid_reference]: a vector's components have no address; take the address of the vector
  _ = &image;
//! 7 `&image` error[invalid_reference]: a texture or sampler has no address; pass it as it is
  _ = arrayLength(list);
//! 19 `list` error[invalid_reference]: 'array<f32>' cannot be read as a value; read its parts, or take its address with '&'
  _ = counter + 1;
//! 7 `counter` error[invalid_reference]: 'atomic<u32>' cannot be read as a value; use 'atomicLoad(&...)', or pass its address to another atomic function
}

// --- reject: a mismatch names its repair
fn by_value(value: f32) {}
fn by_pointer(pointer: ptr<function, f32>) {}
fn f(i: u32, v: vec2f) {
  var x = 1.0;
  x = i;
//! 7 `i` error[type_mismatch]: the assigned value must be 'f32', but is 'u32'; convert it with 'f32(...)'
  by_value(&x);
//! 12 `&x` error[type_mismatch]: the argument for 'value' of 'by_value' must be 'f32', but is 'ptr<function, f32>'; dereference it with '*'
  by_pointer(x);
//! 14 `x` error[type_mismatch]: the argument for 'pointer' of 'by_pointer' must be 'ptr<function, f32>', but is 'f32'; take its address with '&'
  let color: vec3f = 1.0;
//! 22 `1.0` error[type_mismatch]: the initializer must be 'vec3<f32>', but is 'AbstractFloat'; repeat it in a vector with 'vec3<f32>(...)'
  if i {}
//! 6 `i` error[type_mismatch]: a condition must be 'bool', but is 'u32'; compare it, as in 'x != 0'
  if v < v {}
//! 6 `v < v` error[type_mismatch]: a condition must be 'bool', but is 'vec2<bool>'; reduce it with 'all(...)' or 'any(...)'
}

// --- reject: constructors
struct Light { color: vec3f, power: f32 }
fn f(i: u32, v: vec3f) {
  _ = atomic<u32>();
//! 7 `atomic<u32>()` error[invalid_constructor]: 'atomic<u32>' has no constructor
  _ = Light(v);
//! 7 `Light(v)` error[invalid_constructor]: 'Light' takes 2 arguments or none, not 1
  _ = Light(v, i);
//! 16 `i` error[type_mismatch]: the member 'power' must be 'f32', but is 'u32'; convert it with 'f32(...)'
  _ = array();
//! 7 `array()` error[invalid_constructor]: a zero array needs its type, as in 'array<f32, 4>()'
  _ = array(1i, 2u);
//! 17 `2u` error[type_mismatch]: an element must be 'i32', but is 'u32'; convert it with 'i32(...)'
  _ = array<f32, 2>(1, true);
//! 24 `true` error[type_mismatch]: an element must be 'f32', but is 'bool'; convert it with 'f32(...)'
  _ = mat2x2();
//! 7 `mat2x2()` error[invalid_constructor]: a zero matrix needs its component type, as in 'mat2x2f()'
  _ = f32(1, 2);
//! 7 `f32(1, 2)` error[invalid_constructor]: 'f32' takes 1 argument or none, not 2
  _ = f32(v);
//! 11 `v` error[invalid_constructor]: 'f32' cannot be made from 'vec3<f32>'
  _ = vec2(Light());
//! 12 `Light()` error[invalid_constructor]: 'vec2' cannot be made from 'Light'
  _ = vec2(1i, 2u);
//! 16 `2u` error[type_mismatch]: this argument must be 'i32', but is 'u32'; convert it with 'i32(...)'
  _ = vec2f(i, i);
//! 13 `i` error[type_mismatch]: this argument must be 'f32', but is 'u32'; convert it with 'f32(...)'
  _ = vec4f(mat2x2f());
//! 13 `mat2x2f()` error[invalid_constructor]: 'vec4<f32>' cannot be made from 'mat2x2<f32>'
  _ = vec4(v);
//! 7 `vec4(v)` error[invalid_constructor]: 'vec4<f32>' needs 4 components, but is given 3
  _ = mat3x3f(mat4x4f());
//! 15 `mat4x4f()` error[invalid_constructor]: 'mat3x3<f32>' is made from 9 scalars or 3 columns of 'vec3<f32>', not from 'mat4x4<f32>'
}

// --- reject: operators
fn f(i: u32, x: f32, v: vec3f) {
  _ = i * x;
//! 9 `*` error[no_overload]: the operator '*' does not apply to 'u32' and 'f32'
//!   11 `x` note: argument 2, 'f32', does not fit operator *(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'f32', does not fit operator *(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'f32(...)' around the 'u32'
  _ = i << 1i;
//! 9 `<<` error[no_overload]: the operator '<<' does not apply to 'u32' and 'i32'
//!   12 `1i` note: argument 2, 'i32', does not fit operator <<(e1: V, e2: V<u32>) -> V where V is T or vecN<T>, and T is i32 or u32
//!   note: WGSL does not make this conversion by itself; write 'u32(...)' around the 'i32'
  _ = v == 1.0;
//! 9 `==` error[no_overload]: the operator '==' does not apply to 'vec3<f32>' and 'AbstractFloat'
//!   12 `1.0` note: argument 2, 'AbstractFloat', does not fit operator ==(e1: V, e2: V) -> V<bool> where V is T or vecN<T>, and T is bool, i32, u32, f32 or f16
//!   note: a scalar does not stand for a vector here; write 'vec3(...)' around it
  _ = !i;
//! 7 `!` error[no_overload]: the operator '!' does not apply to 'u32'
//!   8 `i` note: argument 1, 'u32', does not fit operator !(e: V<bool>) -> V<bool> where V<S> is S or vecN<S>
  _ = (v < v) && true;
//! 15 `&&` error[no_overload]: the operator '&&' does not apply to 'vec3<bool>' and 'bool'
//!   8 `v < v` note: argument 1, 'vec3<bool>', does not fit operator &&(e1: bool, e2: bool) -> bool
  _ = mat4x4f() * v;
//! 17 `*` error[no_overload]: the operator '*' does not apply to 'mat4x4<f32>' and 'vec3<f32>'
//!   19 `v` note: argument 2, 'vec3<f32>', does not fit operator *(e1: matCxR<T>, e2: vecC<T>) -> vecR<T> where T is f32 or f16
//!   note: argument 2, 'vec3<f32>', does not fit operator *(e1: matKxR<T>, e2: matCxK<T>) -> matCxR<T> where T is f32 or f16
//!   note: argument 2, 'vec3<f32>', does not fit operator *(e1: matCxR<T>, e2: T) -> matCxR<T> where T is f32 or f16
//!   note: the vector needs one more component; write 'vec4(v, 1)' for a position, or 'vec4(v, 0)' for a direction
}

// --- reject: a failed call lists the nearest overloads
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
fn f(x: f32, v: vec3f) {
  _ = clamp(v, 0, 1);
//! 7 `clamp(v, 0, 1)` error[no_overload]: no overload of 'clamp' takes (vec3<f32>, AbstractInt, AbstractInt)
//!   16 `0` note: argument 2, 'AbstractInt', does not fit clamp(e: V, low: V, high: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: a scalar does not stand for a vector here; write 'vec3(...)' around it
  _ = select(true, x, x);
//! 7 `select(true, x, x)` error[no_overload]: no overload of 'select' takes (bool, f32, f32)
//!   20 `x` note: argument 2, 'f32', does not fit select(f: V, t: V, cond: bool) -> V where V is T or vecN<T>, and T is bool, i32, u32, f32 or f16
//!   note: the condition goes last, and the value for when it is false goes first; write 'select(x, x, true)'
  _ = abs(x, x);
//! 7 `abs(x, x)` error[no_overload]: no overload of 'abs' takes (f32, f32)
//!   note: too many arguments for abs(e: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
  _ = textureLoad(image, vec2(0));
//! 7 `textureLoad(image, vec2(0))` error[no_overload]: no overload of 'textureLoad' takes (texture_2d<f32>, vec2<AbstractInt>)
//!   note: too few arguments for textureLoad(t: texture_2d<T>, coords: vec2<i32|u32>, level: i32|u32) -> vec4<T> where T is i32, u32 or f32
  _ = textureLoad(image, v.xy, 0);
//! 7 `textureLoad(image, v.xy, 0)` error[no_overload]: no overload of 'textureLoad' takes (texture_2d<f32>, vec2<f32>, AbstractInt)
//!   26 `v.xy` note: argument 2, 'vec2<f32>', does not fit textureLoad(t: texture_2d<T>, coords: vec2<i32|u32>, level: i32|u32) -> vec4<T> where T is i32, u32 or f32
//!   note: WGSL does not make this conversion by itself; write 'vec2<i32>(...)' around the 'vec2<f32>'
  _ = textureSample(image, linear, v);
//! 7 `textureSample(image, linear, v)` error[no_overload]: no overload of 'textureSample' takes (texture_2d<f32>, sampler, vec3<f32>)
//!   36 `v` note: argument 3, 'vec3<f32>', does not fit textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, offset?: vec2<i32>) -> vec4<f32>
  _ = textureSample(linear, image, v.xy);
//! 7 `textureSample(linear, image, v.xy)` error[no_overload]: no overload of 'textureSample' takes (sampler, texture_2d<f32>, vec2<f32>)
//!   21 `linear` note: argument 1, 'sampler', does not fit textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, offset?: vec2<i32>) -> vec4<f32>
//!   note: argument 1, 'sampler', does not fit textureSample(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, offset?: vec3<i32>) -> vec4<f32>
//!   note: argument 1, 'sampler', does not fit textureSample(t: texture_cube<f32>, s: sampler, coords: vec3<f32>) -> vec4<f32>
//!   note: argument 1, 'sampler', does not fit textureSample(t: texture_1d<f32>, s: sampler, coords: f32) -> vec4<f32>
}

// --- reject: bitcast
fn f(v: vec2f) {
  _ = bitcast(1);
//! 7 `bitcast` error[invalid_type]: 'bitcast' is written as in 'bitcast<u32>(...)'
  _ = bitcast<u32>(1, 2);
//! 7 `bitcast<u32>(1, 2)` error[invalid_call]: 'bitcast' takes 1 argument, not 2
  _ = bitcast<u32>(true);
//! 7 `bitcast<u32>(true)` error[type_mismatch]: 'bitcast' works on numeric scalars and vectors, not 'bool'
  _ = bitcast<u32>(v);
//! 7 `bitcast<u32>(v)` error[type_mismatch]: 'bitcast' needs types of one size, but 'vec2<f32>' has 8 bytes and 'u32' has 4
  _ = abs<i32>(1);
//! 7 `abs<i32>` error[invalid_type]: 'abs' takes no template arguments
}

// --- reject: results
@must_use fn needed() -> i32 { return 1; }
fn nothing() {}
fn f() {
  needed();
//! 3 `needed()` error[invalid_call]: the result of 'needed' must be used; to drop it, write '_ = ' before the call
  abs(1);
//! 3 `abs(1)` error[invalid_call]: the result of 'abs' must be used; to drop it, write '_ = ' before the call
  _ = nothing();
//! 7 `nothing()` error[invalid_call]: 'nothing' returns no value
}
