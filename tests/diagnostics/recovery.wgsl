// One run reports each independent error, in source order, and nothing that follows from another.

// --- reject: errors come in source order, not in the order of dependency
fn first() { second(); let a: i32 = 1.5; }
//! 37 `1.5` error[type_mismatch]: the initializer must be 'i32', but is 'AbstractFloat'; convert it with 'i32(...)'
fn second() { let b: bool = third; }
//! 29 `third` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
const third = 1;
const fourth: u32 = -1;
//! 21 `-1` error[not_representable]: -1 does not fit in 'u32'; for the same bits, write '4294967295u'

// --- reject: a bad declaration is silent at its uses
struct Broken { a: flaot }
//! 20 `flaot` error[undeclared_name]: 'flaot' is not declared
const bad = 1 / 0;
//! 13 `1 / 0` error[division_by_zero]: an integer is divided by zero
var<private> holder: Broken;
alias Other = array<Broken, bad>;
fn takes(b: Broken) -> i32 { return b.a; }
fn f() {
  let a = missing;
//! 11 `missing` error[undeclared_name]: 'missing' is not declared
  let b = a + bad;
  holder.a = b;
  _ = takes(holder);
  var c: Other;
  let independent: bool = 1;
//! 27 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
}

// --- reject: a bad body does not spoil calls, and a bad signature does not hide the body
fn bad_body() -> i32 { return true; }
//! 31 `true` error[type_mismatch]: the returned value must be 'i32', but is 'bool'; convert it with 'i32(...)'
fn bad_signature(a: missing) -> absent { let b: u32 = 1i; return a; }
//! 21 `missing` error[undeclared_name]: 'missing' is not declared
//! 33 `absent` error[undeclared_name]: 'absent' is not declared
//! 55 `1i` error[type_mismatch]: the initializer must be 'u32', but is 'i32'; convert it with 'u32(...)'
fn f() {
  _ = bad_body() + 1;
  _ = bad_body() + 1u;
//! 18 `+` error[no_overload]: the operator '+' does not apply to 'i32' and 'u32'
//!   20 `1u` note: argument 2, 'u32', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'u32', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'i32(...)' around the 'u32'
}

// --- reject: the blocks of a bad statement are still checked
fn f() {
  if 1 { _ = a; } else if 2 { _ = b; } else { _ = c; }
//! 6 `1` error[type_mismatch]: a condition must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
//! 14 `a` error[undeclared_name]: 'a' is not declared
//! 27 `2` error[type_mismatch]: a condition must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
//! 35 `b` error[undeclared_name]: 'b' is not declared
//! 51 `c` error[undeclared_name]: 'c' is not declared
  switch 1.0 { default { _ = d; } }
//! 10 `1.0` error[type_mismatch]: a switch statement needs integers, not 'AbstractFloat'
//! 30 `d` error[undeclared_name]: 'd' is not declared
  for (var i = e; i < 1; i++) { _ = g; }
//! 16 `e` error[undeclared_name]: 'e' is not declared
//! 37 `g` error[undeclared_name]: 'g' is not declared
  return;
  _ = unreachable_code;
//! 7 `unreachable_code` error[undeclared_name]: 'unreachable_code' is not declared
}

// --- reject: every member is checked
struct S { a: missing, @align(3) b: i32, c: sampler }
//! 15 `missing` error[undeclared_name]: 'missing' is not declared
//! 25 `align` error[invalid_attribute]: '@align' must be a power of two, but is 3
//! 45 `sampler` error[invalid_type]: a structure cannot hold 'sampler'

// --- reject: a type error in one function does not hide a uniformity error in another
fn f() { let a: bool = 1; }
//! 24 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { workgroupBarrier(); }
//! 15 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}

// --- reject: a syntax error does not hide the errors of other declarations
fn before() { let a: bool = 1; }
//! 29 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
fn broken() { let b = (1 + ; let hidden: bool = 1; }
//! 28 `;` error[syntax]: expected an expression, found ';'
struct Broken { a f32 }
//! 19 `f32` error[syntax]: expected ':', found 'f32'
const after: u32 = 1.5;
//! 20 `1.5` error[type_mismatch]: the initializer must be 'u32', but is 'AbstractFloat'; convert it with 'u32(...)'
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { workgroupBarrier(); }
//! 15 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}

// --- reject: what a broken declaration meant to declare is silent at its uses
fn broken(a: f32 -> f32 { return a; }
//! 18 `->` error[syntax]: expected ',' or ')', found '->'
struct Broken { a f32 }
//! 19 `f32` error[syntax]: expected ':', found 'f32'
const size = ;
//! 14 `;` error[syntax]: expected an expression, found ';'
var<private> count: = 1;
//! 21 `=` error[syntax]: expected a type, found '='
alias Real = ;
//! 14 `;` error[syntax]: expected a type, found ';'
float other(float x) { return x; }
//! 1 `float` error[syntax]: the type follows the name, as in 'fn other(...) -> f32'
fn f() {
  _ = broken(1, 2, 3);
  var b: Broken;
  var c: array<Real, size>;
  count = other(true);
  _ = missing;
//! 7 `missing` error[undeclared_name]: 'missing' is not declared
}

// --- reject: a broken declaration hides a builtin only if it declares that name
fn min(a: f32 { return max(a, 0); }
//! 15 `{` error[syntax]: expected ',' or ')', found '{'
fn f() {
  _ = min(1);
  _ = max(1);
//! 7 `max(1)` error[no_overload]: no overload of 'max' takes (AbstractInt)
//!   note: too few arguments for max(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
}

// --- reject: a missing semicolon breaks nothing
const a = 1
//! 11 `1` error[syntax]: expected ';' after '1'
fn f() {
  let b = a
//! 11 `a` error[syntax]: expected ';' after 'a'
  let c: bool = b;
//! 17 `b` error[type_mismatch]: the initializer must be 'bool', but is 'i32'; compare it, as in 'x != 0'
}

// --- reject: a brace that is missing or extra costs one function
fn first() { if true { }
fn second() { let a: bool = 1; }
//! 1 `fn` error[syntax]: expected '}', found 'fn'; functions do not nest, so a '}' may be missing above
//! 29 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
fn third() { } let b = 1; }
//! 16 `let` error[syntax]: this is outside any function; look above for an extra '}' or a missing '{'
fn fourth() { let c: bool = 1; }
//! 29 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'

// --- reject: an invalid token costs one declaration
const a = 1 $ 2;
//! 13 `$` error[invalid_token]: '$' is not part of WGSL
const b: bool = 1;
//! 17 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
const c = a;

// --- reject: after a broken directive, nothing is checked
enable f16 subgroups;
//! 12 `subgroups` error[syntax]: expected ';', found 'subgroups'
const a: f16 = 1;
const b: bool = 1;

// --- reject: after a comment that never ends, nothing is checked
fn f() { later(); }
/* fn later() {}
//! 1 `/*` error[invalid_token]: this comment has no closing '*/'

// --- reject: an error in a callee does not hide its callers' uniformity errors
fn sync() { let a: bool = 1; workgroupBarrier(); }
//! 27 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
//! 30 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'main' calls 'sync'
//!   +3:15 `sync` note: it is reached through this call to 'sync'
//!   +3:3 `if` note: control flow depends on this condition
//!   +2:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
fn sync_if(needed: bool) { _ = missing; if needed { workgroupBarrier(); } }
//! 32 `missing` error[undeclared_name]: 'missing' is not declared
//! 53 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'main' calls 'sync_if'
//!   41 `if` note: control flow depends on this condition
//!   +3:3 `sync_if` note: that depends on 'needed', which is argument 1 of this call to 'sync_if'
//!   +1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { sync(); }
  sync_if(i == 0);
}

// --- reject: nor does using a declaration that has an error, or an error of the function's own
fn bad_signature(a: missing) {}
//! 21 `missing` error[undeclared_name]: 'missing' is not declared
fn bad_syntax() { let = 1; }
//! 23 `=` error[syntax]: expected a declaration's name, found '='
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  bad_signature(1);
  bad_syntax();
  if i == 0 && (i == 1 || workgroupUniformLoad(&absent)) {}
//! 49 `absent` error[undeclared_name]: 'absent' is not declared
  if i == 0 { workgroupBarrier(); }
//! 15 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -4:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}

// --- reject: a statement with an error may have been the one that made a variable uniform
fn reset(p: ptr<function, u32>, i: u32) { *p = i; *p = zero; }
//! 56 `zero` error[undeclared_name]: 'zero' is not declared
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  var a = i;
  a = 1.5f;
//! 7 `1.5f` error[type_mismatch]: the assigned value must be 'u32', but is 'f32'; convert it with 'u32(...)'
  if a == 0 { workgroupBarrier(); }
}
@compute @workgroup_size(8) fn other(@builtin(local_invocation_index) i: u32) {
  var a = i;
  reset(&a, i);
  if a == 0 { workgroupBarrier(); }
}

// --- reject: each call that misuses one callee is an error of its own
fn sync() { workgroupBarrier(); }
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be at call 1 from 'main' to 'deeper'
//!   +1:39 `sync` note: it is reached through this call to 'sync'
//!   +1:27 `if` note: control flow depends on this condition
//!   +6:3 `deeper` note: that depends on 'needed', which is argument 1 of this call to 'deeper'
//!   +2:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be at call 1 from 'main' to 'sync'
//!   +3:15 `sync` note: it is reached through this call to 'sync'
//!   +3:3 `if` note: control flow depends on this condition
//!   +2:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be at call 2 from 'main' to 'deeper'
//!   +1:39 `sync` note: it is reached through this call to 'sync'
//!   +1:27 `if` note: control flow depends on this condition
//!   +7:3 `deeper` note: that depends on 'needed', which is argument 1 of this call to 'deeper'
//!   +2:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be at call 3 from 'main' to 'sync'
//!   +5:15 `sync` note: it is reached through this call to 'sync'
//!   +5:3 `if` note: control flow depends on this condition
//!   +2:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
fn deeper(needed: bool) { if needed { sync(); } }
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { sync(); }
  sync();
  if i == 1 { sync(); }
  deeper(i == 2);
  deeper(i == 3);
}

// --- reject: a selector with an error counts as uniform
@group(0) @binding(0) var<uniform> limits: vec2f;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  switch u32(i == 0 && limits.y) {
//! 21 `&&` error[no_overload]: the operator '&&' does not apply to 'bool' and 'f32'
//!   24 `limits.y` note: argument 2, 'f32', does not fit operator &&(e1: bool, e2: bool) -> bool
    case 0 { workgroupBarrier(); }
    default {}
  }
}
