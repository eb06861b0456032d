// Statements and their behaviors (§9).

// --- reject: assignments
@group(0) @binding(0) var<storage> input: f32;
@group(0) @binding(1) var<uniform> settings: f32;
var<workgroup> counter: atomic<u32>;
var<workgroup> counters: array<atomic<u32>, 2>;
fn f(parameter: f32) {
  var x = 1.0;
  let pointer = &x;
  parameter = 1;
//! 3 `parameter` error[invalid_assignment]: 'parameter' is a parameter, which cannot change; copy it to a 'var', and use that
//!   -3:6 `parameter` note: 'parameter' is declared here
  pointer = 1;
//! 3 `pointer` error[invalid_assignment]: a pointer cannot be assigned; write '*pointer' to assign what it points to
  abs(x) = 1;
//! 3 `abs(x)` error[invalid_assignment]: only a variable, or a part of one, can be assigned
  input = 1;
//! 3 `input` error[invalid_assignment]: 'input' is in read-only 'storage' memory; declare the buffer as 'var<storage, read_write>'
  settings = 1;
//! 3 `settings` error[invalid_assignment]: 'settings' is in read-only 'uniform' memory
  counter = 1;
//! 3 `counter` error[invalid_assignment]: 'atomic<u32>' cannot be assigned as a whole; use 'atomicStore' or another atomic function
  counters = 1;
//! 3 `counters` error[invalid_assignment]: 'array<atomic<u32>, 2>' cannot be assigned as a whole
  x++;
//! 3 `x` error[type_mismatch]: '++' needs an 'i32' or 'u32' variable, not 'f32'
  x += 1i;
//! 5 `+=` error[no_overload]: the operator '+' does not apply to 'f32' and 'i32'
//!   8 `1i` note: argument 2, 'i32', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'i32', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'f32(...)' around the 'i32'
  x *= vec2f();
//! 8 `vec2f()` error[type_mismatch]: the assigned value must be 'f32', but is 'vec2<f32>'
}

// --- reject: returns
fn a() -> i32 { return; }
//! 17 `return` error[type_mismatch]: 'return' needs a value of type 'i32'
fn b() { return 1.5; }
//! 17 `1.5` error[type_mismatch]: 'b' has no return type; add '-> f32' to return this
fn c() -> i32 { return 1.5; }
//! 24 `1.5` error[type_mismatch]: the returned value must be 'i32', but is 'AbstractFloat'; convert it with 'i32(...)'
fn d(x: bool) -> i32 { if x { return 1; } }
//! 4 `d` error[control_flow]: 'd' can reach its end without returning a value

// --- reject: jumps
fn f() {
  break;
//! 3 `break` error[control_flow]: 'break' must be inside a loop or a switch statement
  continue;
//! 3 `continue` error[control_flow]: 'continue' must be inside a loop
  loop { continuing { break; } }
//! 23 `break` error[control_flow]: 'break' cannot leave a 'continuing' block; end the block with 'break if'
  loop { break; continuing { continue; } }
//! 30 `continue` error[control_flow]: 'continue' cannot be inside a 'continuing' block
  loop { break; continuing { return; } }
//! 30 `return` error[control_flow]: 'return' cannot be inside a 'continuing' block
}

// --- reject: a loop that cannot end
fn f() { loop {} }
//! 10 `loop` error[control_flow]: this loop never ends; it needs a 'break', a 'break if' or a 'return'
fn g() { for (;;) { switch 1 { default { break; } } } }
//! 10 `for` error[control_flow]: this loop never ends; it needs a 'break', a 'break if' or a 'return'

// --- reject: a continue that skips a declaration
fn f(x: bool) {
  loop {
    if x { continue; }
    let step = 1;
    continuing { break if step == 1; }
//! 27 `step` error[control_flow]: a 'continue' skips the declaration of 'step', so the 'continuing' block cannot use it
  }
}

// --- reject: switch statements
fn f(i: i32) {
  switch 1.5 { default {} }
//! 10 `1.5` error[type_mismatch]: a switch statement needs integers, not 'AbstractFloat'
  switch i { case 1u, default {} }
//! 19 `1u` error[type_mismatch]: a case selector must be 'i32', but is 'u32'; convert it with 'i32(...)'
  switch i { case i, default {} }
//! 19 `i` error[not_constant]: a case selector must be a const-expression
//!   19 `i` note: 'i' is known only at run time
  switch i { case 1 {} }
//! 3 `switch` error[invalid_switch]: a switch statement needs a 'default' clause
  switch i { default {} case 1, default {} }
//! 33 `default` error[invalid_switch]: this switch statement already has a 'default'
  switch i { case 1, 2 - 1, default {} }
//! 22 `2 - 1` error[invalid_switch]: the value 1 already has a case
}

// --- reject: attributes of statements
fn f() { @must_use {} }
//! 11 `must_use` error[invalid_attribute]: '@must_use' applies only to functions

// --- reject: nothing may follow 'continuing' or 'break if'
fn f() {
  loop { break; continuing {} _ = 1; }
//! 17 `continuing` error[syntax]: 'continuing' must be the last statement in the loop
  loop { continuing { break if true; _ = 1; } }
//! 23 `break` error[syntax]: 'break if' must be the last statement in the 'continuing' block
}
