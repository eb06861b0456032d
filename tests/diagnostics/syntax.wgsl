// Syntax errors. Each mistake gets one message, and the parser goes on to the next.

// --- reject: declarations
x = 1;
//! 1 `x` error[syntax]: expected a declaration, found 'x'
strcut S { a: i32 }
//! 1 `strcut` error[syntax]: expected a declaration, found 'strcut'; did you mean 'struct'?
let a = 1;
//! 1 `let` error[syntax]: 'let' is for function scope; at module scope, write 'const'
const b;
//! 7 `b` error[syntax]: a 'const' declaration needs an initializer
const c 1;
//! 9 `1` error[syntax]: expected '=', found '1'
var<private> d: vec3<f32;
//! 21 `<` error[syntax]: expected ';', found '<'; this '<' has no matching '>'
alias = i32;
//! 7 `=` error[syntax]: expected an alias's name, found '='
struct { a: i32 }
//! 8 `{` error[syntax]: expected a structure's name, found '{'
struct Empty {}
//! 15 `}` error[syntax]: a structure needs at least one member
struct T { a: f32 b: f32 }
//! 19 `b` error[syntax]: expected ',' or '}', found 'b'
struct U { a: , b: i32 }
//! 15 `,` error[syntax]: expected a type, found ','
struct V { a }
//! 14 `}` error[syntax]: expected ':', found '}'
(1);
//! 1 `(` error[syntax]: expected a declaration, found '('

// --- reject: function headers
fn (a: i32) {}
//! 4 `(` error[syntax]: expected a function's name, found '('
fn a( {}
//! 7 `{` error[syntax]: expected a parameter's name, found '{'
fn b(x: i32 y: i32) {}
//! 13 `y` error[syntax]: expected ',' or ')', found 'y'
fn c(x, y) {}
//! 7 `,` error[syntax]: expected ':', found ','
fn d(): f32 {}
//! 7 `:` error[syntax]: expected '{', found ':'; a return type follows '->'
fn e() f32 {}
//! 8 `f32` error[syntax]: expected '{', found 'f32'; a return type follows '->'
fn f();
//! 7 `;` error[syntax]: expected '{', found ';'; functions may come in any order, and need no prototypes

// --- reject: directives come first
const a = 1;
enable f16;
//! 1 `enable` error[syntax]: 'enable' must come before all declarations
requires buffer_view;
//! 1 `requires` error[syntax]: 'requires' must come before all declarations
diagnostic(off, derivative_uniformity);
//! 1 `diagnostic` error[syntax]: 'diagnostic' must come before all declarations

// --- reject: attributes
@locaton(0) var<private> a: i32;
//! 2 `locaton` error[invalid_attribute]: unknown attribute '@locaton'; did you mean 'location'?
@1 var<private> b: i32;
//! 2 `1` error[syntax]: expected an attribute's name, found '1'
@const fn c() {}
//! 2 `const` error[invalid_attribute]: '@const' is only for builtin functions
@compute() fn d() {}
//! 9 `(` error[invalid_attribute]: '@compute' takes no arguments
@workgroup_size(1, 1, 1, 1) fn e() {}
//! 2 `workgroup_size` error[invalid_attribute]: 'workgroup_size' takes 1 to 3 arguments, not 4
@id() override f = 1;
//! 2 `id` error[invalid_attribute]: 'id' takes 1 argument, not 0
@id(1 2) override g = 1;
//! 7 `2` error[syntax]: expected ',' or ')', found '2'
@builtin(1) var<private> h: i32;
//! 10 `1` error[syntax]: expected a name, found '1'

// --- reject: statements
fn f() {
  let a;
//! 7 `a` error[syntax]: a 'let' declaration needs an initializer
  let b = ;
//! 11 `;` error[syntax]: expected an expression, found ';'
  1 = 2;
//! 3 `1` error[syntax]: expected a statement, found '1'
  a + b;
//! 5 `+` error[syntax]: expected an assignment or a call, found '+'
  a == b;
//! 5 `==` error[syntax]: a comparison is not a statement; to assign, write '='
  _ += 1;
//! 5 `+=` error[syntax]: expected '=', found '+='
  ++a;
//! 3 `++` error[syntax]: WGSL has no prefix '++'; write it after the variable
  lett c = 1;
//! 3 `lett` error[syntax]: 'lett' does not begin a statement; did you mean 'let'?
  retrun a;
//! 3 `retrun` error[syntax]: 'retrun' does not begin a statement; did you mean 'return'?
  override d = 1;
//! 3 `override` error[syntax]: 'override' declarations belong at module scope
  struct S { a: i32 }
//! 3 `struct` error[syntax]: 'struct' declarations belong at module scope
  @diagnostic(off, derivative_uniformity) let e = 1;
//! 4 `diagnostic` error[syntax]: in a function, attributes go only before blocks, and if, switch and loop statements
  switch a { 1 {} }
//! 14 `1` error[syntax]: expected 'case', 'default' or '}', found '1'
}

// --- reject: expressions
fn f() {
  _ = (1 + 2;
//! 13 `;` error[syntax]: expected ')', found ';'
  _ = max(1 2);
//! 13 `2` error[syntax]: expected ')', found '2'
  _ = a[1;
//! 10 `;` error[syntax]: expected ']', found ';'
  _ = a.1;
//! 8 `.1` error[syntax]: expected ';', found '.1'
  _ = +1;
//! 7 `+` error[syntax]: WGSL has no unary '+'
  _ = a++;
//! 8 `++` error[syntax]: '++' is a statement in WGSL, and cannot be part of an expression
  _ = a & b | c;
//! 13 `|` error[syntax]: '|' after '&' needs parentheses to say which comes first
  _ = a && b || c;
//! 14 `||` error[syntax]: '||' after '&&' needs parentheses to say which comes first
  _ = a << 1 + 2;
//! 14 `+` error[syntax]: '+' after '<<' needs parentheses to say which comes first
  _ = a < b == c;
//! 13 `==` error[syntax]: '==' after '<' needs parentheses to say which comes first
  _ = a & 1 == 0;
//! 13 `==` error[syntax]: '==' after '&' needs parentheses to say which comes first
}

// --- accept: empty statements before 'continuing' and 'break if'
fn f() { loop { ; ; continuing { ; break if true; } }; }

// --- reject: an empty statement after them
fn f() { loop { break; continuing {}; } }
//! 24 `continuing` error[syntax]: 'continuing' must be the last statement in the loop
fn g() { loop { continuing { break if true;; } } }
//! 30 `break` error[syntax]: 'break if' must be the last statement in the 'continuing' block

// --- reject: the places of 'continuing' and 'break if'
fn f() {
  while true { continuing {} }
//! 16 `continuing` error[syntax]: 'continuing' belongs at the end of the body of a 'loop'
  loop { break if true; }
//! 10 `break` error[syntax]: 'break if' belongs at the end of a 'continuing' block
  loop { continuing { break if true; } let a = 1; }
  loop { continuing { break if true; let a = 1; } }
}

// --- reject: a missing semicolon does not hide the next line's mistake
const a = 1
//! 11 `1` error[syntax]: expected ';' after '1'
const b = ;
//! 11 `;` error[syntax]: expected an expression, found ';'
fn f() {
  let c = 1
//! 11 `1` error[syntax]: expected ';' after '1'
  let d = ;
//! 11 `;` error[syntax]: expected an expression, found ';'
  return
//! 3 `return` error[syntax]: expected ';' after 'return'
}

// --- reject: an error in a header skips that statement alone
fn f() {
  for (var i = 0 i < 4; i++) { let a = 1; }
//! 18 `i` error[syntax]: expected ';', found 'i'
  if a b { let c = 1; } else if d {} else {}
//! 8 `b` error[syntax]: expected '{', found 'b'; a body needs braces, even if it is one statement
  _ = max(1; 2);
//! 12 `;` error[syntax]: expected ')', found ';'
  let e = ;
//! 11 `;` error[syntax]: expected an expression, found ';'
}

// --- reject: a missing closing brace
fn f() {
  if true {
    return;
}
@compute @workgroup_size(1)
fn g() { let a = ; }
//! 1 `fn` error[syntax]: expected '}', found 'fn'; functions do not nest, so a '}' may be missing above
//! 18 `;` error[syntax]: expected an expression, found ';'

// --- reject: an extra closing brace
fn f() {
  if true {}
  }
  let a = 1;
//! 3 `let` error[syntax]: this is outside any function; look above for an extra '}' or a missing '{'
  _ = a;
  return;
}
fn g() {}}
//! 10 `}` error[syntax]: this '}' closes nothing
fn h() { let a = ; }
//! 18 `;` error[syntax]: expected an expression, found ';'

// --- reject: a missing opening brace is not blamed again at the end of the function
fn f() {
  if true
    discard;
//! 5 `discard` error[syntax]: expected '{', found 'discard'; a body needs braces, even if it is one statement
  }
  let a = 1;
  return;
}

// --- reject: a function inside another
fn f() {
  fn g() {}
//! 3 `fn` error[syntax]: expected '}', found 'fn'; functions do not nest, so a '}' may be missing above
  let a = 1;
}

// --- reject: the file ends early
fn f() { let a = max(1,
//! +1:1 `` error[syntax]: expected an expression, found the end of the file
