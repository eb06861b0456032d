// Characters, names and literals (§3).

// --- reject: characters that WGSL lacks
const a = $1;
//! 11 `$` error[invalid_token]: '$' is not part of WGSL
const b = 1 § 2;
//! 13 `§` error[invalid_token]: the character U+00A7 is not allowed here
const c = "text";
//! 11 `"text"` error[invalid_token]: WGSL has no strings
const d = “1”;
//! 11 `“` error[invalid_token]: the character U+201C is not allowed here
//! 13 `”` error[invalid_token]: the character U+201D is not allowed here

// --- reject: a comment that does not end
const a = 1; /* outer /* inner */
//! 14 `/*` error[invalid_token]: this comment has no closing '*/'
const b = 2;

// --- reject: names that are not allowed
const __a = 1;
//! 7 `__a` error[invalid_token]: '__a' begins with two underscores, which no name may
const if = 2;
//! 7 `if` error[syntax]: 'if' is a keyword, and cannot be a declaration's name
struct S { self: i32 }
//! 12 `self` error[syntax]: 'self' is a reserved word, and cannot be a member's name

// --- reject: a reserved word is reported once, not at each use
fn f() -> i32 {
  var target = 1;
//! 7 `target` error[syntax]: 'target' is a reserved word, and cannot be a declaration's name
  target += 1;
  return target;
}

// --- reject: malformed numbers
const a = 017;
//! 11 `017` error[invalid_token]: a whole number must not begin with 0; WGSL has no octal
const b = 1.0F;
//! 11 `1.0F` error[invalid_token]: this is not a number; after a point or an exponent, the suffix is 'f' or 'h'
const c = 1u32;
//! 11 `1u32` error[invalid_token]: this is not a number; a whole number's suffix is one of 'i', 'u', 'f' and 'h'

// --- reject: literals that do not fit
enable f16;
const a = 9223372036854775808;
//! 11 `9223372036854775808` error[not_representable]: 9223372036854775808 does not fit in 'AbstractInt'
const b = 2147483648i;
//! 11 `2147483648i` error[not_representable]: 2147483648 does not fit in 'i32'; write '2147483648u' for a 'u32', or '-2147483648' for an 'i32' with the same bits
const c = 4294967296u;
//! 11 `4294967296u` error[not_representable]: 4294967296 does not fit in 'u32'
const d = 1e309;
//! 11 `1e309` error[not_representable]: 1e309 does not fit in 'AbstractFloat'
const e = 1e39f;
//! 11 `1e39f` error[not_representable]: 1e+39 does not fit in 'f32'; the highest 'f32' is written '3.4028234e38'
const f = 65536h;
//! 11 `65536h` error[not_representable]: 65536 does not fit in 'f16'; the highest 'f16' is written '65504.0'
const g = 0x1.0000001p0f;
//! 11 `0x1.0000001p0f` error[not_representable]: 0x1.0000001p0f has no exact value in 'f32'

// --- reject: columns count code points
const größe = 1; const 𐐀 = größe + grösse;
//! 36 `grösse` error[undeclared_name]: 'grösse' is not declared; did you mean 'größe'?

// --- accept: corners of the token rules
const Δ = 1--1;
const b = 0x1.8p1 + 1.e2 + 00.5 + 0f;
const c: array<vec2<i32>,(4>>1)>=array(vec2(1), vec2(2));
const d = (1 < 2) || (2 > 1); /* /* nested */ */
