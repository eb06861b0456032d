// Errors in evaluating const-expressions, and in operands that are known early (§8.1, §15.7).

// --- reject: overflow
enable f16;
const a = 9223372036854775807 + 1;
//! 11 `9223372036854775807 + 1` error[not_representable]: 9223372036854775807 + 1 does not fit in 'AbstractInt'
const b = 3e38f * 2;
//! 11 `3e38f * 2` error[not_representable]: 3e+38 * 2 does not fit in 'f32'
const c = 65504h + 2h;
//! 11 `65504h + 2h` error[not_representable]: 65504 + 2 does not fit in 'f16'
const d = 1i << 31;
//! 11 `1i << 31` error[not_representable]: 1 << 31 does not fit in 'i32'
const e = (-2147483647i - 1) / -1;
//! 11 `(-2147483647i - 1) / -1` error[not_representable]: -2147483648 / -1 does not fit in 'i32'
const f: u32 = -1;
//! 16 `-1` error[not_representable]: -1 does not fit in 'u32'; for the same bits, write '4294967295u'
const g = f16(70000);
//! 11 `f16(70000)` error[not_representable]: 70000 does not fit in 'f16'; the highest 'f16' is written '65504.0'
const h = exp(1000.0);
//! 11 `exp(1000.0)` error[not_representable]: the result for 1000 does not fit in 'AbstractFloat'

// --- reject: results that are not numbers
const a = 1.0 / 0.0;
//! 11 `1.0 / 0.0` error[division_by_zero]: 1 is divided by zero, and a constant must be finite; the highest 'f32' is written '3.4028234e38'
const b = sqrt(-1.0);
//! 11 `sqrt(-1.0)` error[not_representable]: the result for -1 is undefined, and an 'AbstractFloat' constant cannot be a NaN
const c = bitcast<f32>(0x7f800000u);
//! 11 `bitcast<f32>(0x7f800000u)` error[not_representable]: these bits are an infinity as an 'f32', and a constant must be finite; the highest 'f32' is written '3.4028234e38'
const d = bitcast<f32>(0x7fc00000u);
//! 11 `bitcast<f32>(0x7fc00000u)` error[not_representable]: these bits are a NaN as an 'f32', and a constant must be finite

// --- reject: one known operand is enough
fn f(i: i32, x: f32) {
  _ = i / 0;
//! 7 `i / 0` error[division_by_zero]: an integer is divided by zero
  _ = i >> 32;
//! 7 `i >> 32` error[invalid_argument]: a shift count must be less than 32, but is 32
  _ = clamp(x, 1, 0);
//! 7 `clamp(x, 1, 0)` error[invalid_argument]: the low bound of 'clamp', 1, is above its high bound, 0
  _ = smoothstep(1, 1, x);
//! 7 `smoothstep(1, 1, x)` error[invalid_argument]: the edges of 'smoothstep' must differ, but both are 1
  _ = ldexp(x, 129);
//! 7 `ldexp(x, 129)` error[invalid_argument]: the exponent of 'ldexp' must be at most 128 for 'f32', but is 129
  _ = extractBits(i, 30, 4);
//! 7 `extractBits(i, 30, 4)` error[invalid_argument]: 4 bits from bit 30 do not fit in 32 bits
}

// --- reject: arguments that must be constants in a range
enable subgroups;
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
fn f(i: i32) {
  _ = textureSample(image, linear, vec2f(), vec2(i));
//! 7 `textureSample(image, linear, vec2f(), vec2(i))` error[invalid_argument]: the offset of 'textureSample' must be a const-expression
  _ = textureSample(image, linear, vec2f(), vec2(8));
//! 7 `textureSample(image, linear, vec2f(), vec2(8))` error[invalid_argument]: the offset of 'textureSample' must be from -8 to 7, but is 8
  _ = textureGather(4, image, linear, vec2f());
//! 7 `textureGather(4, image, linear, vec2f())` error[invalid_argument]: the component of 'textureGather' must be from 0 to 3, but is 4
  _ = subgroupBroadcast(1, i);
//! 7 `subgroupBroadcast(1, i)` error[invalid_argument]: the id of 'subgroupBroadcast' must be a const-expression
  _ = quadBroadcast(1, 4);
//! 7 `quadBroadcast(1, 4)` error[invalid_argument]: the id of 'quadBroadcast' must be from 0 to 3, but is 4
  _ = subgroupShuffle(1, 128);
//! 7 `subgroupShuffle(1, 128)` error[invalid_argument]: the second argument of 'subgroupShuffle' must be from 0 to 127, but is 128
}

// --- reject: assertions
override o = true;
const_assert 1 + 1 == 3;
//! 14 `1 + 1 == 3` error[const_assert]: the assertion '1 + 1 == 3' is false
const_assert 1;
//! 14 `1` error[type_mismatch]: the assertion must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
const_assert o;
//! 14 `o` error[not_constant]: the assertion must be a const-expression
//!   14 `o` note: 'o' is known only when a pipeline is created

// --- accept: a skipped operand is not evaluated
const a = false && 1 / 0 == 0;
const b = true || sqrt(-1.0) > 0;

// --- reject: a skipped operand is still typed
const a = false && 1;
//! 17 `&&` error[no_overload]: the operator '&&' does not apply to 'bool' and 'AbstractInt'
//!   20 `1` note: argument 2, 'AbstractInt', does not fit operator &&(e1: bool, e2: bool) -> bool
const b = true || array<i32, 1 - 1>()[0] == 0;
//! 30 `1 - 1` error[invalid_size]: an array's element count must be greater than 0, but is 0

// --- accept: a phony assignment leaves its value abstract (§9.2.2)
fn f() {
  _ = 4294967296;
  _ = 1e39;
}

// --- reject: ldexp with a concrete exponent is concrete, and bitcast<u32> converts an abstract integer (§17)
const a = ldexp(1e100, 0i);
//! 17 `1e100` error[not_representable]: 1e+100 does not fit in 'f32'; the highest 'f32' is written '3.4028234e38'
const b = bitcast<u32>(-1);
//! 24 `-1` error[not_representable]: -1 does not fit in 'u32'; for the same bits, write '4294967295u'

// --- reject: a skipped call still needs its constant arguments
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
fn f(offset: vec2i) { _ = false && textureSample(image, linear, vec2f(), offset).x > 0; }
//! 36 `textureSample(image, linear, vec2f(), offset)` error[invalid_argument]: the offset of 'textureSample' must be a const-expression
