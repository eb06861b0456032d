// WESL, and joined files. A `const_assert` shows which declaration a name leads to.

// --- accept: every form of import and path [package lib=lib]
// file: main.wesl
import package::a::one;
import package::{a::{two as second}, sub::{b, common::three,},};
import {super::a as other, lib};
import package::a as filter;
import package :: a :: /* apart */ two;
const_assert one + second + b::four + three + other::one + filter::one + two + lib::five + lib::more::six == 25;
const_assert package::seven + super::sub::b::up == 8;
// file: a.wesl
const one = 1;
const two = 2;
// file: sub/b.wesl
const four = super::common::three + 1;
const up = super::super::a::one;
// file: sub/common.wgsl
const three = 3;
// file: package.wesl
const seven = 7;
// file: lib/package.wesl
const five = 5;
// file: lib/more.wesl
const six = package::five + 1;

// --- accept: a .wesl file comes before a .wgsl file, and a module's file can be replaced [package package::b=night.wesl]
// file: main.wesl
const_assert package::a::c == 1 && package::b::c == 3;
// file: a.wesl
const c = 1;
// file: a.wgsl
const c = 2;
// file: b.wesl
const c = 4;
// file: night.wesl
const c = 3;

// --- accept: modules and declarations have separate names, and an import hides a package [package lib=lib package shade=lib]
// file: main.wesl
import package::{a, b as shade};
fn lib() {}
fn f(package_b: u32) { let b = 1; const_assert a + a::c + lib::c + shade::c == 1111; }
// file: package.wesl
const a = 1;
// file: a.wesl
const c = 10;
// file: b.wesl
const c = 1000;
// file: lib/package.wesl
const c = 100;

// --- accept: modules may import each other, and the root
// file: main.wesl
import package::a::b;
const c = 1;
const_assert b == 2;
// file: a.wesl
import package::main::c;
const b = c + 1;

// --- reject: declarations may not depend on each other
// file: main.wesl
const a = package::other::b;
// file: other.wesl
const b = package::main::a;
//! 11 `package::main::a` error[dependency_cycle]: 'a' depends on itself: a -> b -> a

// --- accept: only what the root reaches has to be valid
// file: main.wesl
import absent::thing;
import package::{nowhere::other, a::good, unused::c};
@if(OFF) const bad = package::missing::c;
const_assert good;
// file: a.wesl
const good = true;
const twice = 1;
const twice = 2;
fn bad() -> i32 { return missing + 1.5; }
@compute private fn hidden() {}
// file: unused.wesl
const_assert false;
this is never read

// --- reject: what it reaches is reported in its own file
// file: main.wesl
fn f() { package::a::bad(); _ = package::a::twice; }
// file: a.wesl
const_assert 1 > 2;
//! 14 `1 > 2` error[const_assert]: the assertion '1 > 2' is false
const twice = 1;
const twice = 2;
//! 7 `twice` error[redeclared_name]: 'twice' is already declared in this scope
//!   -1:7 `twice` note: the first declaration is here
fn bad() { let x: bool = 1; }
//! 26 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'

// --- reject: a syntax error counts anywhere in a file that is read, and silences only its own names
// file: main.wesl
fn f() { package::a::broken(); let x: bool = package::a::good; }
//! 46 `package::a::good` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'
// file: a.wesl
@if(OFF) fn hidden( {}
//! 21 `{` error[syntax]: expected a parameter's name, found '{'
fn broken() { let = 1; }
//! 19 `=` error[syntax]: expected a declaration's name, found '='
const good = 1;

// --- reject: paths that lead nowhere [package noise=noise]
// file: main.wesl
import package::a::lihgt;
//! 8 `package::a::lihgt` error[unresolved_import]: the module 'package::a' has no 'lihgt'; did you mean 'light'?
import noise;
//! 8 `noise` error[unresolved_import]: 'noise' is imported as a package, so '::' and an item must follow it
const a = lihgt;
const b = package::absent::c;
//! 11 `package::absent::c` error[missing_module]: cannot find the module 'package::absent'; there is no 'absent.wesl' or 'absent.wgsl'
const c = noies::c;
//! 11 `noies::c` error[unknown_package]: 'noies' is neither a package nor an imported module; did you mean 'noise'?
const d = super::super::c;
//! 11 `super::super::c` error[unresolved_import]: 'super' leads out of the package here, since this module is 'package::main'
const e = noise;
const f = package::a::super::c;
//! 11 `package::a::super::c` error[unresolved_import]: 'super' can only begin a path
const g = package::a::
//! 11 `package::a::   Kind` error[misused_name]: expected a value, but 'package::a::?  Kind' is a type
//!   +4:7 `Kind` note: 'package::a::?  Kind' is declared here
  Kind;
// file: a.wesl
const light = 1;
alias Kind = f32;

// --- reject: a name is bound once
// file: main.wesl
import package::a::{c, c, d, e as d};
//! 30 `e` error[redeclared_name]: 'd' is already declared in this scope
//!   27 `d` note: the first declaration is here
const c = 1;
//! 7 `c` error[redeclared_name]: 'c' is already declared in this scope
//!   -1:21 `c` note: the first declaration is here
// file: a.wesl
const c = 1;

// --- reject: the grammar of imports
// file: main.wesl
import *;
//! 8 `*` error[syntax]: expected a name to import, found '*'
import a::{};
//! 12 `}` error[syntax]: expected a name to import, found '}'
import a::b as c::d;
//! 16 `c::d` error[syntax]: expected an import's name, found a path
import a::b as super;
//! 16 `super` error[syntax]: 'super' is a reserved word, and cannot be an import's name
import a::super::b;
//! 8 `a::super::b` error[syntax]: 'super' cannot stand here in a path
import package;
//! 8 `package` error[syntax]: 'package' must be followed by '::'
import a::{b, {c}};
//! 15 `{` error[syntax]: expected a name to import, found '{'
public import a::*;
//! 18 `*` error[syntax]: a 'public import' must name its items, not '*'
@must_use import a::b;
//! 2 `must_use` error[syntax]: this attribute cannot stand here
@!exportable;
//! 3 `exportable` error[syntax]: expected 'wildcardable', found 'exportable'

// --- reject: a path names only a declaration
// file: main.wesl
const a::b = 1;
//! 7 `a::b` error[syntax]: expected a declaration's name, found a path
fn f(v: vec2f) { _ = v.a::x; }
//! 24 `a::x` error[syntax]: expected a member's name, found a path
@if(a::b) const c = 1;
//! 5 `a::b` error[syntax]: expected a feature's name, found a path
@diagnostic(off, a::b) fn g() {}
//! 18 `a::b` error[syntax]: expected a name, found a path

// --- accept: public and unmarked items cross packages, and re-exports lead to one declaration [package lib=lib]
// file: main.wesl
import lib::{Shape, make, renamed};
const private = 1;
const_assert lib::inner::unmarked == renamed;
fn f() { let s: lib::inner::Shape = Shape(); _ = make().x; }
// file: lib/package.wesl
import package::inner::Shape;
public import package::inner::{Shape, make, unmarked as renamed};
// file: lib/inner.wesl
public struct Shape { x: f32 }
private struct Secret { x: f32 }
public fn make() -> Secret { return Secret(package::inner::own); }
private const own = 1;
const unmarked = 2;

// --- reject: private items and plain imports stay in their module
// file: main.wesl
const a = package::a::secret;
//! 11 `package::a::secret` error[visibility]: 'secret' is private to 'package::a'
//!   +4:15 `secret` note: it is declared here
const b = package::a::c;
//! 11 `package::a::c` error[visibility]: 'c' is only imported by 'package::a'
//!   +2:8 `package::b::c` note: write 'public import' here to pass it on
// file: a.wesl
import package::b::c;
private const secret = 1;
// file: b.wesl
const c = 1;
//> write 'public import' here: `import package::b` `public import package::b` `private const` `const`

// --- reject: nothing can widen 'private'
// file: main.wesl
public import package::main::secret as shown;
//! 15 `package::main::secret` error[visibility]: a 'public import' cannot pass on what is 'private'
//!   +1:15 `secret` note: it is declared here
private const secret = 1;
private struct Secret { x: f32 }
private alias Inner = Secret;
public alias Outer = Inner;
//! 14 `Outer` error[visibility]: 'Outer' would let other modules name the private structure 'Secret'; make it 'private' too
//!   -2:16 `Secret` note: it is declared here
alias Many = array<Secret, 2>;
//> make it 'private' too: `public import` `import` `public alias` `private alias`

// --- reject: what the host must see cannot be private
// file: main.wesl
@group(0) @binding(0) private var<uniform> u: f32;
//! 44 `u` error[visibility]: the host must see an entry point or a resource, so it cannot be 'private'
@fragment private fn main() {}
//! 22 `main` error[visibility]: the host must see an entry point or a resource, so it cannot be 'private'
private override needed: f32;
//! 18 `needed` error[visibility]: the host cannot set a 'private' override, so it needs an initializer
@id(1) private override numbered = 1;
//! 25 `numbered` error[visibility]: the host cannot set a 'private' override, so it cannot have an '@id'
const early = numbered;
//! 15 `numbered` error[not_constant]: the initializer of a 'const' must be a const-expression
//!   15 `numbered` note: 'numbered' is known only when a pipeline is created
const silent = needed;

// --- reject: the host cannot set a private override [override scale=2]
//! error[invalid_override]: the shader has no override 'scale'
// file: main.wesl
private override scale = 1.0;
@fragment fn main() { _ = scale; }

// --- reject: a cycle of re-exports
// file: main.wesl
const c = package::a::c;
// file: a.wesl
public import package::b::c;
//! 15 `package::b::c` error[dependency_cycle]: 'c' is re-exported in a cycle, or more often than the limit of 64 times
// file: b.wesl
public import package::a::c;

// --- reject: an entry point of another module needs 'public import' [entry other]
//! error[missing_entry_point]: the shader has no entry point 'other'; it has 'main'
// file: main.wesl
import package::a::other;
@fragment fn main() { _ = package::a::u; }
// file: a.wesl
@group(0) @binding(0) var<uniform> u: f32;
@fragment fn other() {}

// --- reject: bindings and ids are shared by all modules
// file: main.wesl
@group(0) @binding(0) var<uniform> u: f32;
@id(0) override o = 1.0;
@fragment fn main() { _ = u + o + package::a::u + package::a::o; }
// file: a.wesl
@group(0) @binding(0) var<uniform> u: f32;
//! 36 `u` error[binding_conflict]: 'u' and 'package_a_u' are both at '@group(0) @binding(0)', and 'main' uses both
//!   -4:36 `u` note: 'u' is declared here
@id(0) override o = 1.0;
//! 2 `id` error[invalid_attribute]: '@id(0)' is already the id of 'o'

// --- accept: a wildcard comes after named imports, and before builtins
// file: main.wesl
import package::a::*;
import package::b::{clash, *};
const_assert clash == 2 && max == 3 && same == 4;
// file: a.wesl
const dormant = 1;
private const clash = 1;
const max = 3;
const same = 4;
// file: b.wesl
public import package::a::same;
const dormant = 2;
const clash = 2;

// --- reject: what a wildcard does not give, and what two do
// file: main.wesl
import package::{a::*, b::*};
const x = clash;
//! 11 `clash` error[unresolved_import]: two wildcard imports give 'clash'; import the one that you mean by name
//!   +5:7 `clash` note: one is declared here
//!   +8:7 `clash` note: and the other here
const y = secret;
//! 11 `secret` error[undeclared_name]: 'secret' is not declared
const z = imported;
//! 11 `imported` error[undeclared_name]: 'imported' is not declared
// file: a.wesl
import package::b::other as imported;
const clash = 1;
private const secret = 1;
// file: b.wesl
const clash = 2;

// --- reject: a wildcard of a missing module is the only error
// file: main.wesl
import package::absent::*;
//! 25 `*` error[missing_module]: cannot find the module 'package::absent'; there is no 'absent.wesl' or 'absent.wgsl'
const x = anything;

// --- accept: hiding a wildcard's name, or a builtin from a wildcard
// file: main.wesl
import package::a::*;
import package::b::d;
//! 8 `package::b::d` warning[wildcard_import]: this 'd' hides the one in 'package::a::*'
//!   note: to allow it, write '@diagnostic(off, wildcard_shadow)' before it
@if(OFF) diagnostic(off, wildcard_shadow);
const c = 1;
//! 7 `c` warning[wildcard_import]: this 'c' hides the one in 'package::a::*'
//!   note: to allow it, write '@diagnostic(off, wildcard_shadow)' before it
@diagnostic(off, wildcard_shadow) const e = 1;
// file: a.wesl
@!wildcardable;
const c = 2;
const d = 2;
const e = 2;
fn clamp() {}
//! 4 `clamp` warning[wildcard_import]: 'clamp' hides WGSL's own from every module that imports all of this one
//!   note: to allow it, write '@diagnostic(off, builtin_shadow)' before it
@diagnostic(off, builtin_shadow) fn mix() {}
private fn min() {}
//> '@diagnostic(off, wildcard_shadow)' before it: `import package::b` `@diagnostic(off, wildcard_shadow) import package::b` `const c` `@diagnostic(off, wildcard_shadow) const c` `fn clamp` `@diagnostic(off, builtin_shadow) fn clamp`

// --- reject: wildcards across packages [package lib=lib package base=base]
// file: main.wesl
import lib::{prelude::*, inner::*};
//! 33 `*` error[wildcard_import]: 'lib::inner' is in another package, and is not marked '@!wildcardable;'
//!   note: to allow it, write '@diagnostic(off, unsupported_wildcard)' before it
const x = c;
// file: lib/prelude.wesl
import base::*;
//! 14 `*` error[wildcard_import]: a library imports all of a module in another package
//!   note: to allow it, write '@diagnostic(off, cross_package_wildcard)' before it
@!wildcardable;
const c = d;
// file: lib/inner.wesl
// file: base/package.wesl
@!wildcardable;
const d = 1;
//> '@diagnostic(off, unsupported_wildcard)': `import lib` `@diagnostic(off, unsupported_wildcard) import lib` `import base` `@diagnostic(off, cross_package_wildcard) import base`
//> '@diagnostic(off, cross_package_wildcard)': `const x` `diagnostic(off, unsupported_wildcard); const x` `const c` `diagnostic(off, cross_package_wildcard); const c`

// --- accept: features [feature ON define NO=false define COUNT=0]
// file: main.wesl
@if(NO) const a = 1; @elif(ABSENT) const a = 2; @elif(ON && !NO,) const a = 3; @elif(ON) const a = 4; @else const a = 5;
@if((NO || COUNT) && true) const b = constants::COUNT;
const ON = false;
@compute @if(ON) @workgroup_size(1) fn main() {}
const_assert a == 3 && b == 0 && !constants::NO;

// --- accept: conditions on every kind of node [feature ON compile]
// file: main.wesl
@if(ON) enable f16;
@if(OFF) requires nothing;
@if(ON) {
  @if(OFF) { const size = 1; } @else { const size = 2; }
  alias Half = f16;
}
struct S { @if(OFF) a: missing, @else a: Half, @if(OFF) b: missing }
const x = 1;
fn f(@if(OFF) x: missing, @if(ON) y: u32) {
  const_assert x == 1;
  @if(ON) { const x = 2; } @else { const x = 3; }
  const_assert x == size;
  switch y { @if(OFF) case 1: { missing(); } @if(ON) case 1: {} default: {} }
  var i = 0;
  @if(ON) (i)++;
  loop {
    @if(ON) continuing { @if(OFF) break if missing; @if(!OFF) { break if i > 0; } }
    @if(OFF) missing();
  }
}
@compute @workgroup_size(1) fn main() { f(1); }

// --- reject: what is left once conditions are applied must be valid [feature ON]
// file: main.wesl
@if(OFF) const hidden = 1;
struct Empty { @if(OFF) a: f32 }
//! 8 `Empty` error[invalid_type]: every member of 'Empty' is under a condition that is false
fn f() {
  _ = hidden;
//! 7 `hidden` error[undeclared_name]: 'hidden' is not declared; its declaration is under a condition that is false
  @if(OFF) let local = 1;
  _ = local;
//! 7 `local` error[undeclared_name]: 'local' is not declared; the local of that name is under a condition that is false
  let twice = 1;
  @if(ON) { let twice = 2; }
//! 17 `twice` error[redeclared_name]: 'twice' is already declared in this scope
//!   -1:7 `twice` note: the first declaration is here
  switch 1 { @if(OFF) default {} }
//! 3 `switch` error[invalid_switch]: a switch statement needs a 'default' clause
  loop { break; @if(ON) continuing {} @else _ = 1; _ = 2; }
//! 25 `continuing` error[syntax]: 'continuing' must be the last statement in the loop
}

// --- reject: the grammar of conditions
// file: main.wesl
@else const a = 1;
//! 2 `else` error[syntax]: '@else' must come right after something with '@if' or '@elif'
@if(A) const b = 1; const c = 1; @elif(B) const d = 1;
//! 35 `elif` error[syntax]: '@elif' must come right after something with '@if' or '@elif'
@if(A) const e = 1; @else const e = 2; @else const e = 3;
//! 41 `else` error[syntax]: '@else' must come right after something with '@if' or '@elif'
@if(A) @if(B) const f = 1;
//! 9 `if` error[syntax]: this already has a condition; join two with '&&'
@if(A && B || C) const g = 1;
//! 12 `||` error[syntax]: '&&' beside '||' needs parentheses to say which comes first
@if(A == 1) const h = 1;
//! 7 `==` error[syntax]: expected ')', found '=='
fn i() -> @if(A) f32 {}
//! 11 `@` error[syntax]: a condition cannot stand here; put it before the whole statement or declaration
fn j() { if true @if(A) {} }
//! 18 `@` error[syntax]: a condition cannot stand here; put it before the whole statement or declaration
fn k() { @if(A) {} } @else fn l() {}
//! 23 `else` error[syntax]: '@else' must come right after something with '@if' or '@elif'
@if(A) { const m = ; }
//! 20 `;` error[syntax]: expected an expression, found ';'
@if(A) { fn o( {} junk; struct P { x } const q = 1; }
//! 16 `{` error[syntax]: expected a parameter's name, found '{'
//! 38 `}` error[syntax]: expected ':', found '}'
const n: bool = 1;
//! 17 `1` error[type_mismatch]: the initializer must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'

// --- reject: constants [feature BARE define BAD=1+]
//! error[syntax]: expected an expression, found ';'
//!   note: in the definition that is given as 'const BAD = 1+;'
// file: main.wesl
import constants::ABSENT;
//! 8 `constants::ABSENT` error[missing_constant]: 'constants::ABSENT' is given no value
const a = ABSENT;
const b = constants::BARE;
//! 11 `constants::BARE` error[missing_constant]: 'constants::BARE' is given no value
const c = constants::BAD;

// --- reject: 'enable' covers the whole shader, and 'diagnostic' only its module
// file: main.wesl
diagnostic(off, derivative_uniformity);
@fragment fn main(@location(0) x: f32) {
  var h: f16;
  if x > 0 { _ = dpdx(x); }
  package::strict::f(x);
}
// file: strict.wesl
enable f16;
fn f(x: f32) { if x > 0 { _ = dpdy(x); } }
//! 31 `dpdy` error[derivative_uniformity]: 'dpdy' must be called in uniform control flow, and may not be when 'main' calls 'f'
//!   16 `if` note: control flow depends on this condition
//!   -4:3 `package` note: that depends on 'x', which is argument 1 of this call to 'f'
//!   -7:32 `x` note: the input 'x' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, derivative_uniformity);'

// --- accept: joined files share one scope and their directives [with a.wgsl with b.wgsl with a.wgsl compile]
// file: main.wgsl
@fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(f32(from_a)); } }
const from_root = 1h;
// file: a.wgsl
enable f16;
const from_a = from_b;
// file: b.wgsl
diagnostic(off, derivative_uniformity);
const from_b = from_root;

// --- reject: all of a joined file is checked [with a.wgsl]
// file: main.wgsl
diagnostic(off, derivative_uniformity);
const c = 1;
// file: a.wgsl
diagnostic(error, derivative_uniformity);
//! 19 `derivative_uniformity` error[diagnostic_filter]: this rule already has a filter here
//!   -3:12 `off` note: its severity is set to 'off'
const c = 2;
//! 7 `c` error[redeclared_name]: 'c' is already declared in this scope
//!   -3:7 `c` note: the first declaration is here
fn unused() -> bool { return 1; }
//! 30 `1` error[type_mismatch]: the returned value must be 'bool', but is 'AbstractInt'; compare it, as in 'x != 0'

// --- reject: a joined file that is missing [with absent.wgsl]
//! error[missing_file]: cannot find the file 'absent.wgsl'
// file: main.wgsl

// --- reject: an import in plain WGSL is reported once
import a::b;
//! 1 `import` error[needs_wesl]: 'import' is WESL, but this file is read as plain WGSL
@if(A) const c = 1;

// --- reject: a condition in plain WGSL
fn f() { @if(A) return; }
//! 11 `if` error[needs_wesl]: '@if' is WESL, but this file is read as plain WGSL

// --- reject: a path in plain WGSL
const c = package::a::c;
//! 11 `package` error[needs_wesl]: a path with '::' is WESL, but this file is read as plain WGSL

// --- reject: visibility in plain WGSL
public fn f() {}
//! 1 `public` error[needs_wesl]: 'public' before a declaration is WESL, but this file is read as plain WGSL

// --- reject: a name that the host needs cannot be changed to link it [link]
// file: main.wesl
public import package::a::paint as filter;
override min = 1.0;
//! 10 `min` error[redeclared_name]: in one file, this would hide WGSL's own 'min', which another module uses; rename it
fn f() { package::a::g(); }
// file: a.wesl
fn g() { _ = min(1, 2); }
@fragment fn paint() {}
//! 14 `paint` error[redeclared_name]: plain WGSL reserves the word 'filter'; import this under another name
