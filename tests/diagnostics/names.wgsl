// Declarations, scopes and the uses of names (§5).

// --- reject: misspellings
struct Light { color: vec3f, power: f32 }
const radius = 1.0;
fn f(normal: vec3f, light: Light) {
  let intensity = 1.0;
  _ = intensty;
//! 7 `intensty` error[undeclared_name]: 'intensty' is not declared; did you mean 'intensity'?
  _ = nromal;
//! 7 `nromal` error[undeclared_name]: 'nromal' is not declared; did you mean 'normal'?
  _ = Radius;
//! 7 `Radius` error[undeclared_name]: 'Radius' is not declared; did you mean 'radius'?
  _ = normalise(normal);
//! 7 `normalise` error[undeclared_name]: 'normalise' is not declared; did you mean 'normalize'?
  _ = light.colour;
//! 13 `colour` error[unknown_member]: 'Light' has no member 'colour'; did you mean 'color'?
  _ = light.position;
//! 13 `position` error[unknown_member]: 'Light' has no member 'position'; the choices are color, power
  _ = nothing_like_it;
//! 7 `nothing_like_it` error[undeclared_name]: 'nothing_like_it' is not declared
  var other: Ligth;
//! 14 `Ligth` error[undeclared_name]: 'Ligth' is not declared; did you mean 'Light'?
}

// --- reject: a local that has gone out of scope
fn f() {
  for (var i = 0; i < 4; i++) {}
  _ = i;
//! 7 `i` error[undeclared_name]: 'i' is not declared; the local of that name is not in scope here
}

// --- reject: redeclarations
const a = 1;
fn a() {}
//! 4 `a` error[redeclared_name]: 'a' is already declared in this scope
//!   -1:7 `a` note: the first declaration is here
struct S { b: i32, b: i32 }
//! 20 `b` error[redeclared_name]: 'b' is already declared in this scope
//!   12 `b` note: the first declaration is here
fn f(c: i32, c: i32, d: i32) {
//! 14 `c` error[redeclared_name]: 'c' is already declared in this scope
//!   6 `c` note: the first declaration is here
  let d = 1;
//! 7 `d` error[redeclared_name]: 'd' is already declared in this scope
//!   -1:22 `d` note: the first declaration is here
  { let d = 2; }
}

// --- reject: cycles
const a = b;
const b = a;
//! 11 `a` error[dependency_cycle]: 'a' depends on itself: a -> b -> a
struct S { inner: array<S, 2> }
//! 25 `S` error[dependency_cycle]: 'S' depends on itself: S -> S
fn f() { g(); }
fn g() { f(); }
//! 10 `f` error[dependency_cycle]: 'f' is recursive, which WGSL does not allow: f -> g -> f

// --- reject: a name of the wrong kind
struct S { a: i32 }
const c = 1;
var<private> v: i32;
fn g() -> i32 { return 1; }
fn f(p: i32) {
  var local = 1;
  _ = S;
//! 7 `S` error[misused_name]: expected a value, but 'S' is a type
//!   -6:8 `S` note: 'S' is declared here
  _ = g;
//! 7 `g` error[misused_name]: expected a value, but 'g' is a function; add '(...)' to call it
//!   -4:4 `g` note: 'g' is declared here
  _ = abs;
//! 7 `abs` error[misused_name]: expected a value, but 'abs' is a builtin function; add '(...)' to call it
  _ = f32;
//! 7 `f32` error[misused_name]: expected a value, but 'f32' is a type
  _ = read;
//! 7 `read` error[misused_name]: expected a value, but 'read' is an access mode
  _ = private;
//! 7 `private` error[misused_name]: expected a value, but 'private' is an address space
  _ = r32uint;
//! 7 `r32uint` error[misused_name]: expected a value, but 'r32uint' is a texel format
  var w: c;
//! 10 `c` error[misused_name]: expected a type, but 'c' is a value
//!   -12:7 `c` note: 'c' is declared here
  var x: v;
//! 10 `v` error[misused_name]: expected a type, but 'v' is a variable
//!   -12:14 `v` note: 'v' is declared here
  var y: local;
//! 10 `local` error[misused_name]: expected a type, but 'local' is a variable
//!   -10:7 `local` note: 'local' is declared here
  var z: array<1 + 2>;
//! 16 `1 + 2` error[misused_name]: expected a type, found an expression
  _ = p(1);
//! 7 `p` error[misused_name]: expected a function or a type, but 'p' is a value
//!   -13:6 `p` note: 'p' is declared here
}

// --- reject: a declaration hides a builtin
fn f() {
  let length = 1.0;
  _ = length(vec2f());
//! 7 `length` error[misused_name]: expected a function or a type, but 'length' is a value
//!   -1:7 `length` note: 'length' is declared here
}

// --- reject: a long cycle is cut short
alias A = B; alias B = C; alias C = D; alias D = E; alias E = F; alias F = G;
alias G = H; alias H = I; alias I = J; alias J = K; alias K = A;
//! 63 `A` error[dependency_cycle]: 'A' depends on itself: A -> B -> C -> D -> E -> F -> G -> H -> I -> J -> ... -> A
