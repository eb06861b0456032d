// One run reports each independent error, in source order, and nothing that follows from another.

// --- reject: errors come in source order, not in the order of dependency
fn first() { second(); let a: i32 = 1.5; }
//! 37 `1.5` error: the initializer must be 'i32', but is 'AbstractFloat'; convert it with 'i32(...)'
fn second() { let b: bool = third; }
//! 29 `third` error: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
const third = 1;
const fourth: u32 = -1;
//! 21 `-1` error: -1 does not fit in 'u32'

// --- reject: a bad declaration is silent at its uses
struct Broken { a: flaot }
//! 20 `flaot` error: 'flaot' is not declared
const bad = 1 / 0;
//! 13 `1 / 0` error: an integer is divided by zero
var<private> holder: Broken;
alias Other = array<Broken, bad>;
fn takes(b: Broken) -> i32 { return b.a; }
fn f() {
  let a = missing;
//! 11 `missing` error: 'missing' is not declared
  let b = a + bad;
  holder.a = b;
  _ = takes(holder);
  var c: Other;
  let independent: bool = 1;
//! 27 `1` error: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
}

// --- reject: a bad body does not spoil calls, and a bad signature does not hide the body
fn bad_body() -> i32 { return true; }
//! 31 `true` error: the returned value must be 'i32', but is 'bool'; convert it with 'i32(...)'
fn bad_signature(a: missing) -> absent { let b: u32 = 1i; return a; }
//! 21 `missing` error: 'missing' is not declared
//! 33 `absent` error: 'absent' is not declared
//! 55 `1i` error: the initializer must be 'u32', but is 'i32'; convert it with 'u32(...)'
fn f() {
  _ = bad_body() + 1;
  _ = bad_body() + 1u;
//! 18 `+` error: the operator '+' does not apply to 'i32' and 'u32'
//!   20 `1u` note: argument 2, 'u32', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'u32', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'i32(...)' around the 'u32'
}

// --- reject: the blocks of a bad statement are still checked
fn f() {
  if 1 { _ = a; } else if 2 { _ = b; } else { _ = c; }
//! 6 `1` error: a condition must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
//! 14 `a` error: 'a' is not declared
//! 27 `2` error: a condition must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
//! 35 `b` error: 'b' is not declared
//! 51 `c` error: 'c' is not declared
  switch 1.0 { default { _ = d; } }
//! 10 `1.0` error: a switch statement needs integers, not 'AbstractFloat'
//! 30 `d` error: 'd' is not declared
  for (var i = e; i < 1; i++) { _ = g; }
//! 16 `e` error: 'e' is not declared
//! 37 `g` error: 'g' is not declared
  return;
  _ = unreachable_code;
//! 7 `unreachable_code` error: 'unreachable_code' is not declared
}

// --- reject: every member is checked
struct S { a: missing, @align(3) b: i32, c: sampler }
//! 15 `missing` error: 'missing' is not declared
//! 25 `align` error: '@align' must be a power of two, but is 3
//! 45 `sampler` error: a structure cannot hold 'sampler'

// --- reject: a type error in one function does not hide a uniformity error in another
fn f() { let a: bool = 1; }
//! 24 `1` error: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { workgroupBarrier(); }
//! 15 `workgroupBarrier` error: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}
