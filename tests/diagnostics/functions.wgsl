// User-defined functions, alias analysis and the limits of each stage (§11).

// --- reject: signatures
fn a(list: array<f32>) {}
//! 12 `array<f32>` error[invalid_type]: a parameter cannot be 'array<f32>'; pass a pointer to it
fn b() -> ptr<function, i32> {}
//! 11 `ptr<function, i32>` error[invalid_type]: a function cannot return 'ptr<function, i32>'
@must_use fn c() {}
//! 2 `must_use` error[invalid_attribute]: '@must_use' needs a function that returns a value
fn d(@location(0) x: f32) {}
//! 7 `location` error[invalid_attribute]: '@location' applies only to structure members and an entry point's parameters and return type
@id(0) fn e() {}
//! 2 `id` error[invalid_attribute]: '@id' applies only to overrides

// --- reject: calls
@fragment fn main() {}
fn takes(count: u32) {}
fn f() {
  main();
//! 3 `main` error[invalid_call]: the entry point 'main' cannot be called; move the shared code to a function of its own
  takes();
//! 3 `takes()` error[invalid_call]: 'takes' takes 1 argument, not 0
//!   -3:4 `takes` note: 'takes' is declared here
  takes(1i);
//! 9 `1i` error[type_mismatch]: the argument for 'count' of 'takes' must be 'u32', but is 'i32'; convert it with 'u32(...)'
}

// --- reject: two pointers into one variable
fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }
fn f() {
  var pair = array(1, 2);
  copy(&pair[0], &pair[1]);
//! 18 `&pair[1]` error[aliasing]: this pointer and an earlier argument point into the same variable, and 'copy' writes through 'to'
//!   8 `&pair[0]` note: the other pointer is here; pass a copy in place of one of them
}

// --- reject: a pointer to a variable that the callee also names
var<private> total: i32;
fn count() { total++; }
fn writes(p: ptr<private, i32>) { *p = total; }
fn reads(p: ptr<private, i32>) -> i32 { count(); return *p; }
fn f() {
  writes(&total);
//! 10 `&total` error[aliasing]: this pointer aliases 'total': 'writes' writes through the pointer, and also reads the variable by name
  reads(&total);
//! 9 `&total` error[aliasing]: this pointer aliases 'total': 'reads' reads through the pointer, and also writes the variable by name
}

// --- accept: aliases that are only read
var<private> total: i32;
fn sum(a: ptr<private, i32>, b: ptr<private, i32>) -> i32 { return *a + *b + total; }
fn f() { sum(&total, &total); }

// --- reject: what a stage may not do
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<storage, read_write> output: f32;
@group(0) @binding(3) var depth: texture_depth_2d;
@group(0) @binding(4) var compare: sampler_comparison;
fn shade() -> vec4f { return textureSample(image, linear, vec2f()); }
//! 30 `textureSample` error[wrong_stage]: 'textureSample' is only for fragment shaders, but the vertex entry point 'main' uses it; use 'textureSampleLevel'
//!   +1:30 `shade` note: 'outer' reaches it through this call
//!   +6:10 `outer` note: 'main' reaches it through this call
fn outer() -> vec4f { return shade(); }
@vertex fn main() -> @builtin(position) vec4f {
  output = textureSampleCompare(depth, compare, vec2f(), 0);
//! 3 `output` error[wrong_stage]: the writable resource 'output' is only for fragment and compute shaders, but the vertex entry point 'main' uses it; declare it with 'read' access
//! 12 `textureSampleCompare` error[wrong_stage]: 'textureSampleCompare' is only for fragment shaders, but the vertex entry point 'main' uses it; use 'textureSampleCompareLevel'
  workgroupBarrier();
//! 3 `workgroupBarrier` error[wrong_stage]: 'workgroupBarrier' is only for compute shaders, but the vertex entry point 'main' uses it
  discard;
//! 3 `discard` error[wrong_stage]: 'discard' is only for fragment shaders, but the vertex entry point 'main' uses it
  return outer();
}
