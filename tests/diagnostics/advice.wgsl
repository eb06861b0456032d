// Advice works when it is followed: each `//>` line applies one piece, and the result must be accepted.

// --- reject: a variable that took its type from an integer
fn f(x: f32, n: u32) {
  var total = 0;
  total += 1.5;
//! 9 `+=` error[no_overload]: the operator '+' does not apply to 'i32' and 'AbstractFloat'
//!   12 `1.5` note: argument 2, 'AbstractFloat', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'AbstractFloat', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   -1:15 `0` note: this makes 'total' an 'i32'; to make it 'f32', write '0.0'
  var low = -1;
  low = low * x;
//! 13 `*` error[no_overload]: the operator '*' does not apply to 'i32' and 'f32'
//!   15 `x` note: argument 2, 'f32', does not fit operator *(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'f32', does not fit operator *(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   -1:13 `-1` note: this makes 'low' an 'i32'; to make it 'f32', write '-1.0'
  var last = 0;
  last = x;
//! 10 `x` error[type_mismatch]: the assigned value must be 'i32', but is 'f32'
//!   -1:14 `0` note: this makes 'last' an 'i32'; to make it 'f32', write '0.0'
  var count = 0;
  count += n;
//! 9 `+=` error[no_overload]: the operator '+' does not apply to 'i32' and 'u32'
//!   12 `n` note: argument 2, 'u32', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'u32', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   -1:15 `0` note: this makes 'count' an 'i32'; to make it 'u32', write '0u'
}
//> as quoted

// --- reject: the left side of a compound assignment is never the one to convert
fn f(x: f32) {
  var total: i32;
  total += x;
//! 9 `+=` error[no_overload]: the operator '+' does not apply to 'i32' and 'f32'
//!   12 `x` note: argument 2, 'f32', does not fit operator +(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'f32', does not fit operator +(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'i32(...)' around the 'f32'
}
//> write 'i32(...)' around the 'f32': `+= x` `+= i32(x)`

// --- reject: a loop's counter stays an integer
fn f() {
  var sum = 0.0;
  for (var i = 0; i < 4; i++) { sum += i * 0.5; }
//! 42 `*` error[no_overload]: the operator '*' does not apply to 'i32' and 'AbstractFloat'
//!   44 `0.5` note: argument 2, 'AbstractFloat', does not fit operator *(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'AbstractFloat', does not fit operator *(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'f32(...)' around the 'i32'
}
//> write 'f32(...)' around the 'i32': `i * 0.5` `f32(i) * 0.5`

// --- reject: two comparisons that read as a template list
fn f(a: f32, b: f32) -> vec2<bool> { return vec2(a < b, b > a); }
//! 61 `a` error[syntax]: expected ')', found 'a'; from 'a <' to the next '>' reads as a template list, so put parentheses around that comparison
//> put parentheses around that comparison: `a < b` `(a < b)`

// --- reject: the same, of a member
fn f(a: vec2f, b: f32) -> vec2<bool> { return vec2(a.x < b, b > 1); }
//! 56 `<` error[syntax]: expected ')', found '<'; from 'x <' to the next '>' reads as a template list, so put parentheses around that comparison
//> put parentheses around that comparison: `a.x < b` `(a.x < b)`

// --- reject: the same, with '>='
fn f(a: f32, b: f32) -> vec2<bool> { return vec2(a < b, b >= a); }
//! 60 `=` error[syntax]: expected ')', found '='; from 'a <' to the next '>' reads as a template list, so put parentheses around that comparison
//> put parentheses around that comparison: `a < b` `(a < b)`

// --- reject: the same, where it parses as a subtraction
fn f(a: f32, b: f32) -> vec2<bool> { return vec2(a < b, b > -a); }
//! 50 `a < b, b >` error[syntax]: 'a' takes no template arguments; from 'a <' to the next '>' reads as a template list, so put parentheses around that comparison
//> put parentheses around that comparison: `a < b` `(a < b)`

// --- reject: the same, where it parses as a call
fn f(a: f32, b: f32) -> vec2<bool> { return vec2(a < b, b > (a + 1)); }
//! 50 `a` error[misused_name]: expected a function or a type, but 'a' is a value; from 'a <' to the next '>' reads as a template list, so put parentheses around that comparison
//!   6 `a` note: 'a' is declared here
//> put parentheses around that comparison: `a < b` `(a < b)`

// --- reject: a bounds test before a barrier
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&data) { return; }
  data[id.x] = 1;
  storageBarrier();
//! 3 `storageBarrier` error[barrier_uniformity]: 'storageBarrier' must be called in uniform control flow
//!   -2:35 `return` note: some invocations may take this 'return', and leave the others to go on alone
//!   -2:3 `if` note: control flow depends on this condition
//!   -3:69 `id` note: the input 'id' may differ between invocations
//!   note: every invocation must reach the barrier together: in place of the 'return', guard the work with 'if', and leave the barrier outside it
}
//> in place of the 'return', guard the work: `>= arrayLength(&data) { return; }` `< arrayLength(&data) {` `= 1;` `= 1; }`

// --- reject: the same, in a function that is given the index
fn work(i: u32) {
  if i >= 10 { return; }
  workgroupBarrier();
//! 3 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'main' calls 'work'
//!   -1:16 `return` note: some invocations may take this 'return', and leave the others to go on alone
//!   -1:3 `if` note: control flow depends on this condition
//!   +2:81 `work` note: that depends on 'i', which is argument 1 of this call to 'work'
//!   +2:71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: in place of the 'return', guard the work with 'if', and leave the barrier outside it
}
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { work(i); }
//> in place of the 'return', guard the work: `i >= 10 { return; }` `i < 10 {}`

// --- reject: the same, in a loop
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  for (var step = 1u; step < 64; step *= 2) {
    if i < step { continue; }
    workgroupBarrier();
//! 5 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   -1:19 `continue` note: some invocations may take this 'continue', and leave the others to go on alone
//!   -1:5 `if` note: control flow depends on this condition
//!   -3:71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: in place of the 'continue', guard the work with 'if', and leave the barrier outside it
  }
}
//> in place of the 'continue', guard the work: `i < step { continue; }` `i >= step {}`

// --- reject: a barrier inside the branch, beside jumps that are not the cause
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { loop { break; } workgroupBarrier(); }
//! 31 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}
//> move it out of the branch: `workgroupBarrier(); }` `} workgroupBarrier();`

// --- reject: a condition in workgroup memory
var<workgroup> done: bool;
@compute @workgroup_size(64) fn main() {
  if done { workgroupBarrier(); }
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   6 `done` note: 'done' is writable workgroup memory, so this read may differ between invocations
//!   note: read the value with 'workgroupUniformLoad' to make it uniform
}
//> read the value with 'workgroupUniformLoad': `if done` `if workgroupUniformLoad(&done)`

// --- reject: sampling in a branch
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  if uv.x > 0 { return textureSample(t, s, uv); }
//! 24 `textureSample` error[derivative_uniformity]: 'textureSample' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:32 `uv` note: the input 'uv' may differ between invocations
//!   note: move the call before the branch, use 'textureSampleLevel', or allow it with 'diagnostic(off, derivative_uniformity);'
  return vec4f();
}
//> move the call before the branch: `textureSample(t, s, uv)` `c` `if uv` `let c = textureSample(t, s, uv); if uv`
//> use 'textureSampleLevel': `textureSample(t, s, uv)` `textureSampleLevel(t, s, uv, 0)`
//> allow it with 'diagnostic(off, derivative_uniformity);': `@group(0)` `diagnostic(off, derivative_uniformity); @group(0)`

// --- reject: a subgroup operation in a branch
enable subgroups;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  if i > 0 { _ = subgroupAdd(i); }
//! 18 `subgroupAdd` error[subgroup_uniformity]: 'subgroupAdd' must be called in subgroup-uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:71 `i` note: the input 'i' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, subgroup_uniformity);'
}
//> move the call before the branch: `if i > 0 { _ = subgroupAdd(i); }` `let sum = subgroupAdd(i); if i > 0 { _ = sum; }`
//> allow it with 'diagnostic(off, subgroup_uniformity);': `@compute` `diagnostic(off, subgroup_uniformity); @compute`

// --- reject: a shuffle by a varying distance
enable subgroups;
@compute @workgroup_size(64) fn main(@builtin(subgroup_invocation_id) i: u32) { _ = subgroupShuffleXor(1, i); }
//! 85 `subgroupShuffleXor` error[subgroup_uniformity]: argument 2 of 'subgroupShuffleXor' must be subgroup-uniform
//!   71 `i` note: the input 'i' may differ between invocations
//!   note: use 'subgroupShuffle', which lets each invocation choose its source
//> use 'subgroupShuffle': `subgroupShuffleXor(1, i)` `subgroupShuffle(1, i ^ i)`

// --- reject: a flag beside a varying member, in a variable
struct Job { sync: bool, index: u32 }
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  var job: Job;
  job.sync = true;
  job.index = i;
  if job.sync { workgroupBarrier(); }
//! 17 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:13 `=` note: the value is assigned here
//!   note: if one member of a 'Job' varies, the whole structure does; keep uniform values, such as flags, apart from it
//!   -4:71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}
//> keep uniform values, such as flags, apart from it: `job.sync =` `let sync =` `job.sync` `sync`

// --- reject: the same, in a value
struct Job { sync: bool, index: u32 }
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  let job = Job(true, i);
  if job.sync { workgroupBarrier(); }
//! 17 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:16 `(` note: if one member of a 'Job' varies, the whole structure does; keep uniform values, such as flags, apart from it
//!   -2:71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}
//> keep uniform values, such as flags, apart from it: `if job.sync` `let sync = true; if sync`

// --- reject: the same, in a result and a parameter
struct Job { sync: bool, index: u32 }
fn plan(i: u32) -> Job { return Job(true, i); }
fn run(job: Job) { if job.sync { workgroupBarrier(); } }
//! 34 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'main' calls 'run'
//!   20 `if` note: control flow depends on this condition
//!   +1:81 `run` note: that depends on 'job', which is argument 1 of this call to 'run'
//!   note: if one member of a 'Job' varies, the whole structure does; keep uniform values, such as flags, apart from it
//!   +1:85 `plan` note: the value comes from this call to 'plan'
//!   +1:71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { run(plan(i)); }
//> keep uniform values, such as flags, apart from it: `Job) { if job.sync` `Job, sync: bool) { if sync` `run(plan(i))` `run(plan(i), true)`

// --- reject: the same, in an entry point's input
struct Ids { @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u }
@compute @workgroup_size(64) fn main(ids: Ids) { if ids.group.x == 0 { workgroupBarrier(); } }
//! 72 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   50 `if` note: control flow depends on this condition
//!   38 `ids` note: the input 'ids' may differ between invocations; a structure counts as a whole, so give uniform built-in values parameters of their own
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
//> give uniform built-in values parameters of their own: `@builtin(workgroup_id) group: vec3u,` `` `Ids) { if ids.` `Ids, @builtin(workgroup_id) group: vec3u) { if `

// --- reject: a bool in a uniform structure
struct Light { colour: vec3f, on: bool }
struct Scene { count: u32, lights: array<Light, 4> }
@group(0) @binding(0) var<uniform> scene: Scene;
//! 43 `Scene` error[address_space]: 'uniform' space cannot hold 'Scene' with its member 'lights[i].on': 'bool' has no layout that the host can share; use 'u32'
//!   -2:31 `on` note: 'on' is declared here, as 'bool'
//> use 'u32': `on: bool` `on: u32`

// --- reject: other members that an address space cannot hold
struct Counts { total: atomic<u32> }
struct List { length: u32, items: array<u32> }
@group(0) @binding(0) var<storage> counts: Counts;
//! 44 `Counts` error[address_space]: 'storage' space cannot hold 'Counts' with its member 'total': atomics belong in 'var<workgroup>' or 'var<storage, read_write>'
//!   -2:17 `total` note: 'total' is declared here, as 'atomic<u32>'
@group(0) @binding(1) var<uniform> list: List;
//! 42 `List` error[address_space]: 'uniform' space cannot hold 'List' with its member 'items': only 'storage' can hold a runtime-sized type
//!   -2:28 `items` note: 'items' is declared here, as 'array<u32>'
//> 'var<storage, read_write>': `<storage>` `<storage, read_write>` `<uniform>` `<storage>`

// --- reject: assigning to a 'let' or a 'const'
fn f() {
  let v = vec2f();
  v.x = 1;
//! 3 `v.x` error[invalid_assignment]: 'v' is a 'let', which cannot change; declare it with 'var'
//!   -1:7 `v` note: 'v' is declared here
  const c = 1;
  c++;
//! 3 `c` error[invalid_assignment]: 'c' is a 'const', which cannot change; declare it with 'var'
//!   -1:9 `c` note: 'c' is declared here
}
//> declare it with 'var': `let v` `var v` `const c` `var c`

// --- reject: assigning to a parameter, or to a value at module scope
const limit = 1;
override gain = 1.0;
fn g(n: u32) {
  n -= 1;
//! 3 `n` error[invalid_assignment]: 'n' is a parameter, which cannot change; copy it to a 'var', and use that
//!   -1:6 `n` note: 'n' is declared here
  limit = 2;
//! 3 `limit` error[invalid_assignment]: 'limit' is a 'const', which cannot change; copy it to a 'var', and use that
//!   -4:7 `limit` note: 'limit' is declared here
  gain = 2;
//! 3 `gain` error[invalid_assignment]: 'gain' is an 'override', which cannot change; copy it to a 'var', and use that
//!   -4:10 `gain` note: 'gain' is declared here
}
//> copy it to a 'var', and use that: `n -= 1` `var a = n; a -= 1` `limit = 2` `var b = limit; b = 2` `gain = 2` `var c = gain; c = 2`

// --- reject: the address of a 'let'
fn f() {
  let v = 1;
  let p = &v;
//! 12 `v` error[invalid_reference]: 'v' is a 'let', which has no address; declare it with 'var'
//!   -1:7 `v` note: 'v' is declared here
}
//> declare it with 'var': `let v` `var v`

// --- reject: the condition of 'select' comes first
fn f(a: f32, b: f32) -> f32 { return select(a > b, a, b); }
//! 38 `select(a > b, a, b)` error[no_overload]: no overload of 'select' takes (bool, f32, f32)
//!   52 `a` note: argument 2, 'f32', does not fit select(f: V, t: V, cond: bool) -> V where V is T or vecN<T>, and T is bool, i32, u32, f32 or f16
//!   note: the condition goes last, and the value for when it is false goes first; write 'select(b, a, a > b)'
//> as quoted

// --- reject: a workgroup array and a workgroup size from a uniform
@group(0) @binding(0) var<uniform> n: u32;
var<workgroup> tile: array<f32, n>;
//! 33 `n` error[not_constant]: the variable 'n' can be used only inside a function; this is needed before the shader runs, so use a 'const', or an 'override' that the host sets
@compute @workgroup_size(n) fn main() { _ = tile[0]; }
//! 26 `n` error[not_constant]: the variable 'n' can be used only inside a function; this is needed before the shader runs, so use a 'const', or an 'override' that the host sets
//> use a 'const': `@group(0) @binding(0) var<uniform> n: u32` `const n = 64u`
//> or an 'override' that the host sets: `@group(0) @binding(0) var<uniform> n: u32` `override n = 64u`

// --- reject: no override can size a member
@group(0) @binding(0) var<uniform> n: u32;
struct Tile { values: array<f32, n> }
//! 34 `n` error[not_constant]: the variable 'n' can be used only inside a function; this is needed before the shader runs, so use a 'const'
//> use a 'const': `@group(0) @binding(0) var<uniform> n: u32` `const n = 64u`

// --- reject: sampling integers
@group(0) @binding(0) var t: texture_2d<u32>;
@group(0) @binding(1) var s: sampler;
fn f(uv: vec2f) -> vec4u { return textureSample(t, s, uv); }
//! 35 `textureSample(t, s, uv)` error[no_overload]: no overload of 'textureSample' takes (texture_2d<u32>, sampler, vec2<f32>)
//!   49 `t` note: argument 1, 'texture_2d<u32>', does not fit textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, offset?: vec2<i32>) -> vec4<f32>
//!   note: argument 1, 'texture_2d<u32>', does not fit textureSample(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, offset?: vec3<i32>) -> vec4<f32>
//!   note: argument 1, 'texture_2d<u32>', does not fit textureSample(t: texture_cube<f32>, s: sampler, coords: vec3<f32>) -> vec4<f32>
//!   note: argument 1, 'texture_2d<u32>', does not fit textureSample(t: texture_1d<f32>, s: sampler, coords: f32) -> vec4<f32>
//!   note: a 'texture_2d<u32>' cannot be sampled; read it with 'textureLoad', which takes no sampler and counts in texels
//> read it with 'textureLoad': `textureSample(t, s, uv)` `textureLoad(t, vec2u(uv * vec2f(textureDimensions(t))), 0)`

// --- reject: sampling an external texture
@group(0) @binding(0) var t: texture_external;
@group(0) @binding(1) var s: sampler;
fn f(uv: vec2f) -> vec4f { return textureSample(t, s, uv); }
//! 35 `textureSample(t, s, uv)` error[no_overload]: no overload of 'textureSample' takes (texture_external, sampler, vec2<f32>)
//!   49 `t` note: argument 1, 'texture_external', does not fit textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, offset?: vec2<i32>) -> vec4<f32>
//!   note: argument 1, 'texture_external', does not fit textureSample(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, offset?: vec3<i32>) -> vec4<f32>
//!   note: argument 1, 'texture_external', does not fit textureSample(t: texture_cube<f32>, s: sampler, coords: vec3<f32>) -> vec4<f32>
//!   note: argument 1, 'texture_external', does not fit textureSample(t: texture_1d<f32>, s: sampler, coords: f32) -> vec4<f32>
//!   note: sample an external texture with 'textureSampleBaseClampToEdge'
//> with 'textureSampleBaseClampToEdge': `textureSample` `textureSampleBaseClampToEdge`

// --- reject: a matrix times a short vector
fn f(m: mat4x4f, p: vec3f) -> vec4f { return m * p; }
//! 48 `*` error[no_overload]: the operator '*' does not apply to 'mat4x4<f32>' and 'vec3<f32>'
//!   50 `p` note: argument 2, 'vec3<f32>', does not fit operator *(e1: matCxR<T>, e2: vecC<T>) -> vecR<T> where T is f32 or f16
//!   note: argument 2, 'vec3<f32>', does not fit operator *(e1: matKxR<T>, e2: matCxK<T>) -> matCxR<T> where T is f32 or f16
//!   note: argument 2, 'vec3<f32>', does not fit operator *(e1: matCxR<T>, e2: T) -> matCxR<T> where T is f32 or f16
//!   note: the vector needs one more component; write 'vec4(p, 1)' for a position, or 'vec4(p, 0)' for a direction
//> write 'vec4(p, 1)' for a position: `m * p` `m * vec4(p, 1)`
//> 'vec4(p, 0)' for a direction: `m * p` `m * vec4(p, 0)`

// --- reject: a matrix as a vertex input
@vertex fn main(@location(0) m: mat2x4f) -> @builtin(position) vec4f { return m * vec2f(); }
//! 18 `location` error[invalid_interface]: '@location' needs a numeric scalar or vector, not 'mat2x4<f32>'; give each of its 2 columns, a 'vec4<f32>', a location of its own, and join them with 'mat2x4<f32>(...)'
//> a location of its own, and join them with 'mat2x4<f32>(...)': `m: mat2x4f` `a: vec4<f32>, @location(1) b: vec4<f32>` `m *` `mat2x4<f32>(a, b) *`

// --- reject: a bool as a vertex input
@vertex fn main(@location(0) on: bool) -> @builtin(position) vec4f { return vec4f(); }
//! 18 `location` error[invalid_interface]: '@location' needs a numeric scalar or vector, not 'bool'; use 'u32'
//> use 'u32': `bool` `u32`

// --- reject: a hash constant
fn f() { let k = 2654435769; }
//! 18 `2654435769` error[not_representable]: 2654435769 does not fit in 'i32'; write '2654435769u' for a 'u32', or '-1640531527' for an 'i32' with the same bits
//> write '2654435769u' for a 'u32': `2654435769` `2654435769u`
//> or '-1640531527' for an 'i32': `2654435769` `-1640531527`

// --- reject: the ends of the ranges, as other languages write them
enable f16;
fn f() {
  let all_ones: u32 = -1;
//! 23 `-1` error[not_representable]: -1 does not fit in 'u32'; for the same bits, write '4294967295u'
  let high = 3.40282347e38;
//! 14 `3.40282347e38` error[not_representable]: 3.40282347e+38 does not fit in 'f32'; the highest 'f32' is written '3.4028234e38'
  let suffixed = 3.40282347e38f;
//! 18 `3.40282347e38f` error[not_representable]: 3.40282347e+38 does not fit in 'f32'; the highest 'f32' is written '3.4028234e38'
  let low: f32 = -3.40282347e38;
//! 18 `-3.40282347e38` error[not_representable]: -3.40282347e+38 does not fit in 'f32'; the lowest 'f32' is written '-3.4028234e38'
  let half: f16 = 1e5;
//! 19 `1e5` error[not_representable]: 1e+05 does not fit in 'f16'; the highest 'f16' is written '65504.0'
  let minus_infinity = -1.0 / 0.0;
//! 24 `-1.0 / 0.0` error[division_by_zero]: -1 is divided by zero, and a constant must be finite; the lowest 'f32' is written '-3.4028234e38'
  let infinity = 1f / 0f;
//! 18 `1f / 0f` error[division_by_zero]: 1 is divided by zero, and a constant must be finite; the highest 'f32' is written '3.4028234e38'
  let bits = bitcast<f32>(0x7f800000u);
//! 14 `bitcast<f32>(0x7f800000u)` error[not_representable]: these bits are an infinity as an 'f32', and a constant must be finite; the highest 'f32' is written '3.4028234e38'
}
//> as quoted

// --- reject: misspelt names, each beside a nearer one that would not serve
const radius = 1.0;
fn radios() {}
struct Light { colour: vec3f }
const Lights = 1;
fn f(light: Ligth) -> f32 {
//! 13 `Ligth` error[undeclared_name]: 'Ligth' is not declared; did you mean 'Light'?
  { let valuer = 1.0; }
  let values = 2.0;
  let early = valuex;
//! 15 `valuex` error[undeclared_name]: 'valuex' is not declared; did you mean 'values'?
  let valuey = 3.0;
  var on = ture;
//! 12 `ture` error[undeclared_name]: 'ture' is not declared; did you mean 'true'?
  _ = normalise(vec2f(1));
//! 7 `normalise` error[undeclared_name]: 'normalise' is not declared; did you mean 'normalize'?
  return radiis;
//! 10 `radiis` error[undeclared_name]: 'radiis' is not declared; did you mean 'radius'?
}
//> as quoted

// --- reject: a local that has ended, or is still to come, is never suggested
fn f() {
  { let inner = 1; }
  for (var index = 0; index < 1; index++) {}
  _ = iner;
//! 7 `iner` error[undeclared_name]: 'iner' is not declared
  _ = indx;
//! 7 `indx` error[undeclared_name]: 'indx' is not declared
  _ = latr;
//! 7 `latr` error[undeclared_name]: 'latr' is not declared
  let later = latex;
//! 15 `latex` error[undeclared_name]: 'latex' is not declared
}
fn g(parameter: u32) {}
fn h() { _ = paramter; }
//! 14 `paramter` error[undeclared_name]: 'paramter' is not declared

// --- reject: other misspellings
enable f17;
//! 8 `f17` error[unknown_extension]: unknown extension 'f17'; did you mean 'f16'?
diagnostic(offf, derivative_uniformity);
//! 12 `offf` error[diagnostic_filter]: unknown severity 'offf'; did you mean 'off'?
struct S { colour: f32 }
@group(0) @binding(0) var<storag> a: f32;
//! 27 `storag` error[address_space]: unknown address space 'storag'; did you mean 'storage'?
@group(0) @binding(1) var<storage, readwrite> b: f32;
//! 36 `readwrite` error[address_space]: unknown access mode 'readwrite'; did you mean 'read_write'?
@group(0) @binding(2) var c: texture_storage_2d<rgba8norm, write>;
//! 49 `rgba8norm` error[undeclared_name]: 'rgba8norm' is not declared; did you mean 'rgba8unorm'?
@fragment fn main(@builtin(postion) p: vec4f, @locaton(0) x: f32, @location(1) @interpolate(lineal) y: f32) {}
//! 28 `postion` error[invalid_attribute]: unknown built-in value 'postion'; did you mean 'position'?
//! 48 `locaton` error[invalid_attribute]: unknown attribute '@locaton'; did you mean 'location'?
//! 93 `lineal` error[invalid_attribute]: unknown interpolation type 'lineal'; did you mean 'linear'?
fn f(s: S) -> f32 { return s.color; }
//! 30 `color` error[unknown_member]: 'S' has no member 'color'; did you mean 'colour'?
//> did you mean: `f17` `f16` `offf` `off` `storag>` `storage>` `readwrite` `read_write` `rgba8norm` `rgba8unorm` `postion` `position` `locaton` `location` `lineal` `linear` `s.color` `s.colour`

// --- reject: the types of other languages
enable f16;
fn f(a: float, b: half, c: double, d: int, e: uint, g: usize, h: mat4, i: float3, j: ivec2, k: bvec4, l: half4x4) {}
//! 9 `float` error[undeclared_name]: 'float' is not declared; in WGSL, write 'f32'
//! 19 `half` error[undeclared_name]: 'half' is not declared; in WGSL, write 'f16'
//! 28 `double` error[undeclared_name]: 'double' is not declared; in WGSL, write 'f32'
//! 39 `int` error[undeclared_name]: 'int' is not declared; in WGSL, write 'i32'
//! 47 `uint` error[undeclared_name]: 'uint' is not declared; in WGSL, write 'u32'
//! 56 `usize` error[undeclared_name]: 'usize' is not declared; in WGSL, write 'u32'
//! 66 `mat4` error[undeclared_name]: 'mat4' is not declared; in WGSL, write 'mat4x4f'
//! 75 `float3` error[undeclared_name]: 'float3' is not declared; in WGSL, write 'vec3f'
//! 86 `ivec2` error[undeclared_name]: 'ivec2' is not declared; in WGSL, write 'vec2i'
//! 96 `bvec4` error[undeclared_name]: 'bvec4' is not declared; in WGSL, write 'vec4<bool>'
//! 106 `half4x4` error[undeclared_name]: 'half4x4' is not declared; in WGSL, write 'mat4x4h'
fn g(a: sampler2D, b: Texture3D, c: samplerCube, d: image2D, e: SamplerState, f: SamplerComparisonState) {}
//! 9 `sampler2D` error[undeclared_name]: 'sampler2D' is not declared; in WGSL, write 'texture_2d<f32>'
//! 23 `Texture3D` error[undeclared_name]: 'Texture3D' is not declared; in WGSL, write 'texture_3d<f32>'
//! 37 `samplerCube` error[undeclared_name]: 'samplerCube' is not declared; in WGSL, write 'texture_cube<f32>'
//! 53 `image2D` error[undeclared_name]: 'image2D' is not declared; in WGSL, write 'texture_storage_2d<rgba8unorm, write>'
//! 65 `SamplerState` error[undeclared_name]: 'SamplerState' is not declared; in WGSL, write 'sampler'
//! 82 `SamplerComparisonState` error[undeclared_name]: 'SamplerComparisonState' is not declared; in WGSL, write 'sampler_comparison'
//> as quoted

// --- reject: the functions of other languages
fn f(x: f32, n: u32) {
  _ = lerp(x, x, x);
//! 7 `lerp` error[undeclared_name]: 'lerp' is not declared; in WGSL, write 'mix'
  _ = frac(x);
//! 7 `frac` error[undeclared_name]: 'frac' is not declared; in WGSL, write 'fract'
  _ = rsqrt(x);
//! 7 `rsqrt` error[undeclared_name]: 'rsqrt' is not declared; in WGSL, write 'inverseSqrt'
  _ = mad(x, x, x);
//! 7 `mad` error[undeclared_name]: 'mad' is not declared; in WGSL, write 'fma'
  _ = bitCount(n);
//! 7 `bitCount` error[undeclared_name]: 'bitCount' is not declared; in WGSL, write 'countOneBits'
  _ = findMSB(n);
//! 7 `findMSB` error[undeclared_name]: 'findMSB' is not declared; in WGSL, write 'firstLeadingBit'
  _ = bitfieldExtract(n, 0, 1);
//! 7 `bitfieldExtract` error[undeclared_name]: 'bitfieldExtract' is not declared; in WGSL, write 'extractBits'
  _ = dFdx(x);
//! 7 `dFdx` error[undeclared_name]: 'dFdx' is not declared; in WGSL, write 'dpdx'
  _ = asuint(x);
//! 7 `asuint` error[undeclared_name]: 'asuint' is not declared; in WGSL, write 'bitcast<u32>'
  _ = uintBitsToFloat(n);
//! 7 `uintBitsToFloat` error[undeclared_name]: 'uintBitsToFloat' is not declared; in WGSL, write 'bitcast<f32>'
  barrier();
//! 3 `barrier` error[undeclared_name]: 'barrier' is not declared; in WGSL, write 'workgroupBarrier'
}
//> as quoted

// --- reject: conversions
fn takes(p: ptr<function, f32>) {}
fn f(x: f32, n: u32, v: vec2f, p: ptr<function, f32>) {
  let a: i32 = x;
//! 16 `x` error[type_mismatch]: the initializer must be 'i32', but is 'f32'; convert it with 'i32(...)'
  let b: vec2u = v;
//! 18 `v` error[type_mismatch]: the initializer must be 'vec2<u32>', but is 'vec2<f32>'; convert it with 'vec2<u32>(...)'
  let c: bool = n;
//! 17 `n` error[type_mismatch]: the initializer must be 'bool', but is 'u32'; compare it, as in 'x != 0'
  let d: vec3f = x;
//! 18 `x` error[type_mismatch]: the initializer must be 'vec3<f32>', but is 'f32'; repeat it in a vector with 'vec3<f32>(...)'
  if v > vec2f() {}
//! 6 `v > vec2f()` error[type_mismatch]: a condition must be 'bool', but is 'vec2<bool>'; reduce it with 'all(...)' or 'any(...)'
  let e: f32 = p;
//! 16 `p` error[type_mismatch]: the initializer must be 'f32', but is 'ptr<function, f32>'; dereference it with '*'
  var own = 1.0;
  takes(own);
//! 9 `own` error[type_mismatch]: the argument for 'p' of 'takes' must be 'ptr<function, f32>', but is 'f32'; take its address with '&'
}
//> convert it with 'i32(...)': `i32 = x` `i32 = i32(x)` `vec2u = v` `vec2u = vec2<u32>(v)` `= n` `= n != 0` `vec3f = x` `vec3f = vec3<f32>(x)` `v > vec2f()` `all(v > vec2f())` `= p` `= *p` `(own)` `(&own)`

// --- reject: '&' is not offered where it would fail
var<private> shared_value: f32;
fn takes(p: ptr<function, f32>) {}
fn f() {
  var v = vec2f();
  let copy = v.x;
  takes(copy);
//! 9 `copy` error[type_mismatch]: the argument for 'p' of 'takes' must be 'ptr<function, f32>', but is 'f32'; copy it to a 'var' in this function, and take the address of that with '&'
  takes(v.y);
//! 9 `v.y` error[type_mismatch]: the argument for 'p' of 'takes' must be 'ptr<function, f32>', but is 'f32'; copy it to a 'var' in this function, and take the address of that with '&'
  takes(shared_value);
//! 9 `shared_value` error[type_mismatch]: the argument for 'p' of 'takes' must be 'ptr<function, f32>', but is 'f32'; copy it to a 'var' in this function, and take the address of that with '&'
}
//> copy it to a 'var' in this function: `takes(copy)` `var a = copy; takes(&a)` `takes(v.y)` `var b = v.y; takes(&b)` `takes(shared_value)` `var c = shared_value; takes(&c)`

// --- reject: repairs to a builtin's arguments
fn f(x: f32, i: i32, n: u32, v: vec3f) {
  _ = x * i;
//! 9 `*` error[no_overload]: the operator '*' does not apply to 'f32' and 'i32'
//!   11 `i` note: argument 2, 'i32', does not fit operator *(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: argument 2, 'i32', does not fit operator *(e1: T, e2: vecN<T>) -> vecN<T> where T is i32, u32, f32 or f16
//!   note: argument 2, 'i32', does not fit operator *(e1: T, e2: matCxR<T>) -> matCxR<T> where T is f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'f32(...)' around the 'i32'
  _ = i < n;
//! 9 `<` error[no_overload]: the operator '<' does not apply to 'i32' and 'u32'
//!   11 `n` note: argument 2, 'u32', does not fit operator <(e1: V, e2: V) -> V<bool> where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: WGSL does not make this conversion by itself; write 'i32(...)' around the 'u32'
  _ = max(v, 0.0);
//! 7 `max(v, 0.0)` error[no_overload]: no overload of 'max' takes (vec3<f32>, AbstractFloat)
//!   14 `0.0` note: argument 2, 'AbstractFloat', does not fit max(e1: V, e2: V) -> V where V is T or vecN<T>, and T is i32, u32, f32 or f16
//!   note: a scalar does not stand for a vector here; write 'vec3(...)' around it
  _ = atan(x, x);
//! 7 `atan(x, x)` error[no_overload]: no overload of 'atan' takes (f32, f32)
//!   note: too many arguments for atan(e: V) -> V where V is T or vecN<T>, and T is f32 or f16
//!   note: for two arguments, write 'atan2'
}
//> write 'f32(...)' around the 'i32': `x * i` `x * f32(i)` `i < n` `i < i32(n)` `v, 0.0` `v, vec3(0.0)` `atan` `atan2`

// --- reject: a variable at module scope with no address space
var a: f32;
//! 1 `var` error[address_space]: a module-scope variable of type 'f32' needs an address space, as in 'var<private>'
var b: atomic<u32>;
//! 1 `var` error[address_space]: a module-scope variable of type 'atomic<u32>' needs an address space, as in 'var<workgroup>'
@group(0) @binding(0) var c: vec4f;
//! 23 `var` error[address_space]: a module-scope variable of type 'vec4<f32>' needs an address space, as in 'var<uniform>'
@group(0) @binding(1) var d: array<f32>;
//! 23 `var` error[address_space]: a module-scope variable of type 'array<f32>' needs an address space, as in 'var<storage>'
@group(0) @binding(2) var e: atomic<u32>;
//! 23 `var` error[address_space]: a module-scope variable of type 'atomic<u32>' needs an address space, as in 'var<storage, read_write>'
//> as in 'var<private>': `var a` `var<private> a` `var b` `var<workgroup> b` `var c` `var<uniform> c` `var d` `var<storage> d` `var e` `var<storage, read_write> e`

// --- reject: declarations
var<function> a: f32;
//! 5 `function` error[address_space]: a module-scope variable cannot be in 'function' space; use 'private'
@group(0) @binding(0) var<uniform, read> b: f32;
//! 36 `read` error[address_space]: only 'storage' takes an access mode; 'uniform' is always 'read', so remove it
var<workgroup> c;
//! 16 `c` error[invalid_declaration]: 'c' needs a type, as in 'var<workgroup> c: u32;'
var<workgroup> d: array<f32>;
//! 19 `array<f32>` error[address_space]: 'workgroup' space cannot hold 'array<f32>': give it a size, which may be an override
fn f(list: array<f32>) { var<private> e: f32; }
//! 12 `array<f32>` error[invalid_type]: a parameter cannot be 'array<f32>'; pass a pointer to it
//! 30 `private` error[address_space]: 'var<private>' must be declared at module scope; move it out of the function
//> use 'private': `<function>` `<private>` `, read>` `>` ` c;` ` c: u32;` `d: array<f32>` `d: array<f32, 4>` `list: array<f32>` `list: ptr<storage, array<f32>>` `{ var<private> e: f32; }` `{} var<private> e: f32;`

// --- reject: overrides as sizes
override n = 4;
struct S { a: array<f32, n> }
//! 15 `array<f32, n>` error[invalid_type]: only the outermost array of a workgroup variable can be sized by an override; use a 'const' here
var<workgroup> grid: array<array<f32, n>, 4>;
//! 22 `array<array<f32, n>, 4>` error[invalid_type]: only the outermost array can be sized by an override; use one flat array and compute the index
//> use a 'const' here: `a: array<f32, n>` `a: array<f32, 4>` `array<array<f32, n>, 4>` `array<f32, n * 4>`

// --- reject: memory
@group(0) @binding(0) var<storage> data: array<f32>;
var<workgroup> count: atomic<u32>;
fn f(p: ptr<function, f32>) {
  data[0] = 1;
//! 3 `data[0]` error[invalid_assignment]: 'data[0]' is in read-only 'storage' memory; declare the buffer as 'var<storage, read_write>'
  _ = data.length;
//! 12 `length` error[unknown_member]: 'array<f32>' has no members, so no 'length'; use 'arrayLength(&...)'
  let a = count;
//! 11 `count` error[invalid_reference]: 'atomic<u32>' cannot be read as a value; use 'atomicLoad(&...)', or pass its address to another atomic function
  count = 1;
//! 3 `count` error[invalid_assignment]: 'atomic<u32>' cannot be assigned as a whole; use 'atomicStore' or another atomic function
  p = 1;
//! 3 `p` error[invalid_assignment]: a pointer cannot be assigned; write '*p' to assign what it points to
}
//> declare the buffer as 'var<storage, read_write>': `<storage>` `<storage, read_write>` `data.length` `arrayLength(&data)` `= count` `= atomicLoad(&count)` `count = 1` `atomicStore(&count, 1)` `p = 1` `*p = 1`

// --- reject: calls and results
fn one() { return 1.5; }
//! 19 `1.5` error[type_mismatch]: 'one' has no return type; add '-> f32' to return this
fn two() -> f32 { return 2; }
fn f() {
  sin(1.0);
//! 3 `sin(1.0)` error[invalid_call]: the result of 'sin' must be used; to drop it, write '_ = ' before the call
  _ = two;
//! 7 `two` error[misused_name]: expected a value, but 'two' is a function; add '(...)' to call it
//!   -3:4 `two` note: 'two' is declared here
  _ = mat2x2();
//! 7 `mat2x2()` error[invalid_constructor]: a zero matrix needs its component type, as in 'mat2x2f()'
  _ = array();
//! 7 `array()` error[invalid_constructor]: a zero array needs its type, as in 'array<f32, 4>()'
}
//> add '-> f32' to return this: `one()` `one() -> f32` `sin` `_ = sin` `= two` `= two()` `mat2x2()` `mat2x2f()` `array()` `array<f32, 4>()`

// --- reject: extensions
requires subgroups;
//! 10 `subgroups` error[unknown_extension]: 'subgroups' goes after 'enable', not 'requires'
var<private> h: f16;
//! 17 `f16` error[missing_extension]: 'f16' needs 'enable f16;' at the top of the file
//> needs 'enable f16;': `requires subgroups;` `enable subgroups; enable f16;`

// --- reject: stages
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var<storage, read_write> scale: f32;
var<workgroup> scratch: f32;
@vertex fn main() -> @builtin(position) vec4f { return textureSample(t, s, vec2f()) * scale * scratch; }
//! 56 `textureSample` error[wrong_stage]: 'textureSample' is only for fragment shaders, but the vertex entry point 'main' uses it; use 'textureSampleLevel'
//! 87 `scale` error[wrong_stage]: the writable resource 'scale' is only for fragment and compute shaders, but the vertex entry point 'main' uses it; declare it with 'read' access
//! 95 `scratch` error[wrong_stage]: the workgroup variable 'scratch' is only for compute shaders, but the vertex entry point 'main' uses it; use 'var<private>' or a buffer there
//> use 'textureSampleLevel': `textureSample(t, s, vec2f())` `textureSampleLevel(t, s, vec2f(), 0)` `read_write` `read` `<workgroup>` `<private>`

// --- reject: an integer between stages
@fragment fn main(@location(0) id: u32) {}
//! 32 `id` error[invalid_interface]: an integer fragment input needs '@interpolate(flat)'
//> needs '@interpolate(flat)': `id:` `@interpolate(flat) id:`

// --- reject: loops
fn f() {
  loop {}
//! 3 `loop` error[control_flow]: this loop never ends; it needs a 'break', a 'break if' or a 'return'
}
fn g() {
  loop { continuing { break; } }
//! 23 `break` error[control_flow]: 'break' cannot leave a 'continuing' block; end the block with 'break if'
}
//> end the block with 'break if': `loop {}` `loop { break; }` `{ break; } }` `{ break if true; } }`

// --- reject: aliasing
fn swap(a: ptr<function, f32>, b: ptr<function, f32>) { *a = *b; }
fn f() { var x = 1.0; swap(&x, &x); }
//! 32 `&x` error[aliasing]: this pointer and an earlier argument point into the same variable, and 'swap' writes through 'a'
//!   28 `&x` note: the other pointer is here; pass a copy in place of one of them
//> pass a copy in place of one of them: `swap(&x, &x)` `var y = x; swap(&x, &y)`

// --- reject: the declarations of other languages
let scale = 1.0;
//! 1 `let` error[syntax]: 'let' is for function scope; at module scope, write 'const'
float twice(x: f32) { return x; }
//! 1 `float` error[syntax]: the type follows the name, as in 'fn twice(...) -> f32'
fn half(x: f32): f32 { return x; }
//! 16 `:` error[syntax]: expected '{', found ':'; a return type follows '->'
typedef Real = f32;
//! 1 `typedef` error[syntax]: expected a declaration, found 'typedef'; in WGSL, write 'alias Name = Type;'
struct S { a: f32; b: f32 }
//! 18 `;` error[syntax]: a structure's members are separated by ',', not ';'
//> at module scope, write 'const': `let scale` `const scale` `float twice(x: f32)` `fn twice(x: f32) -> f32` `): f32` `) -> f32` `typedef` `alias` `f32; b` `f32, b`

// --- reject: the statements of other languages
struct Pair { a: f32, b: f32 }
fn f(x: f32, p: ptr<function, Pair>) {
  float y = 1.0;
//! 3 `float` error[syntax]: the type follows the name, as in 'var y: f32'
  let a = (int) x;
//! 17 `x` error[syntax]: expected ';', found 'x'; to convert a value, write 'i32(value)'
  let b = p->a;
//! 12 `->` error[syntax]: expected ';', found '->'; '.' works on a pointer too
  let c = [1, 2];
//! 11 `[` error[syntax]: expected an expression, found '['; make an array with 'array(1, 2)', and a structure with 'Name(1, 2)'
  let d = Pair { 1, 2 };
//! 16 `{` error[syntax]: expected ';', found '{'; make a structure with 'Pair(first, second)'
  let e = x > 0 ? 1 : 2;
//! 17 `?` error[invalid_token]: WGSL has no '?:' operator; write 'select(if_false, if_true, condition)'
  let g = x.abs();
//! 16 `(` error[syntax]: expected ';', found '('; WGSL has no methods, so call a function
  if x = 1 {}
//! 8 `=` error[syntax]: expected '{', found '='; to compare, write '=='
  if (x > 0) return;
//! 14 `return` error[syntax]: expected '{', found 'return'; a body needs braces, even if it is one statement
  var i = 0;
  ++i;
//! 3 `++` error[syntax]: WGSL has no prefix '++'; write it after the variable
}
//> the type follows the name, as in 'var y: f32': `float y` `var y: f32` `(int) x` `i32(x)` `p->a` `p.a` `[1, 2]` `array(1, 2)` `Pair { 1, 2 }` `Pair(1, 2)` `x > 0 ? 1 : 2` `select(2, 1, x > 0)` `x.abs()` `abs(x)` `x = 1` `x == 1` `return;` `{ return; }` `++i` `i++`

// --- reject: more statements of other languages
fn prototype(x: f32);
//! 21 `;` error[syntax]: expected '{', found ';'; functions may come in any order, and need no prototypes
fn f(x: f32, b: bool) {
  var i = 0, j = 1;
//! 12 `,` error[syntax]: expected ';', found ','; declare or assign one name at a time
  do { i++; } while (i < 3);
//! 3 `do` error[syntax]: expected a statement, found 'do'; in WGSL, write 'loop { ... continuing { break if !condition; } }'
  if b {} elseif (x > 0) {}
//! 26 `{` error[syntax]: expected ';', found '{'; in WGSL, write 'else if'
  let c = b and b;
//! 13 `and` error[syntax]: expected ';', found 'and'; in WGSL, write '&&'
  let d = i as f32;
//! 13 `as` error[syntax]: expected ';', found 'as'; in WGSL, write 'f32(value)'
  let e = 1.0F;
//! 11 `1.0F` error[invalid_token]: this is not a number; after a point or an exponent, the suffix is 'f' or 'h'
  let g = 017;
//! 11 `017` error[invalid_token]: a whole number must not begin with 0; WGSL has no octal
  var h: f32[4];
//! 13 `[` error[syntax]: expected ';', found '['; an array's type is written 'array<f32, 4>'
  for i in 0..4 {}
//! 7 `i` error[syntax]: expected '(', found 'i'; write 'for (var i = 0; i < n; i++)'
  i == 1;
//! 5 `==` error[syntax]: a comparison is not a statement; to assign, write '='
  switch i { case 1: { fallthrough; } case 2: {} default: {} }
//! 24 `fallthrough` error[syntax]: expected a statement, found 'fallthrough'; in WGSL, write 'case 1, 2: { ... }'
}
//> declare or assign one name at a time: `fn prototype(x: f32);` `` `0, j` `0; var j` `do { i++; } while (i < 3);` `loop { i++; continuing { break if !(i < 3); } }` `elseif` `else if` ` and ` ` && ` `i as f32` `f32(i)` `1.0F` `1.0f` `017` `17` `f32[4]` `array<f32, 4>` `i in 0..4` `(var i = 0; i < 4; i++)` `i == 1` `i = 1` `1: { fallthrough; } case 2` `1, 2`

// --- reject: more declarations of other languages
uniform float scale;
//! 1 `uniform` error[syntax]: expected a declaration, found 'uniform'; in WGSL, write '@group(0) @binding(0) var<uniform> name: Type;'
shared float scratch;
//! 1 `shared` error[syntax]: expected a declaration, found 'shared'; in WGSL, write 'var<workgroup> name: Type;'
class Pair { a: f32 }
//! 1 `class` error[syntax]: expected a declaration, found 'class'; in WGSL, write 'struct'
static_assert true;
//! 1 `static_assert` error[syntax]: expected a declaration, found 'static_assert'; in WGSL, write 'const_assert'
void helper() {}
//! 1 `void` error[syntax]: expected a declaration, found 'void'; in WGSL, write 'fn name() { ... }'
[[group(0), binding(1)]] var s: sampler;
//! 1 `[` error[syntax]: attributes are written '@name(...)', not '[[name(...)]]'
//> in WGSL, write '@group(0) @binding(0) var<uniform> name: Type;': `uniform float scale` `@group(0) @binding(0) var<uniform> scale: f32` `shared float scratch` `var<workgroup> scratch: f32` `class` `struct` `static_assert` `const_assert` `void` `fn` `[[group(0), binding(1)]]` `@group(0) @binding(1)`

// --- reject: operators that other languages have as functions, and built-in values as variables
@fragment fn main() {
  let a = vec2f(1);
  _ = mul(a, a);
//! 7 `mul` error[undeclared_name]: 'mul' is not declared; in WGSL, write 'a * b'
  _ = lessThan(a, a);
//! 7 `lessThan` error[undeclared_name]: 'lessThan' is not declared; in WGSL, write 'a < b'
  _ = gl_FragCoord;
//! 7 `gl_FragCoord` error[undeclared_name]: 'gl_FragCoord' is not declared; in WGSL, write '@builtin(position)'
}
fn f(a: vec2f) { _ = mod(a, a); }
//! 22 `mod` error[syntax]: 'mod' is a reserved word, and cannot be a name; in WGSL, write 'a - b * floor(a / b)'
//> in WGSL, write 'a - b * floor(a / b)': `mul(a, a)` `a * a` `mod(a, a)` `a - a * floor(a / a)` `lessThan(a, a)` `a < a` `main()` `main(@builtin(position) p: vec4f)` `gl_FragCoord` `p`

// --- reject: addresses
@group(0) @binding(0) var s: sampler;
fn takes(s: sampler) {}
fn f() {
  var v = vec4i();
  let p = &v.x;
//! 11 `&v.x` error[invalid_reference]: a vector's components have no address; take the address of the vector
  takes(&s);
//! 9 `&s` error[invalid_reference]: a texture or sampler has no address; pass it as it is
  var q = &v;
//! 11 `&v` error[address_space]: 'function' space cannot hold 'ptr<function, vec4<i32>>': name a pointer with 'let'
  v.zw.x++;
//! 3 `v.zw.x` error[invalid_assignment]: '++' cannot go through a swizzle; name the vector's own component
}
//> take the address of the vector: `&v.x` `&v` `&s` `s` `var q` `let q` `v.zw.x` `v.z`

// --- reject: buffers
@group(0) @binding(0) var<storage> bytes: buffer;
@group(0) @binding(1) var<storage> list: array<f32>;
fn f() {
  let a = bytes;
//! 11 `bytes` error[invalid_reference]: 'buffer' cannot be read as a value; view it with 'bufferView'
  let b = bufferArrayView<u32>(&bytes, 0, 4);
//! 27 `u32` error[invalid_type]: 'bufferArrayView' needs a runtime-sized type, not 'u32'; use 'bufferView'
  let c = list;
//! 11 `list` error[invalid_reference]: 'array<f32>' cannot be read as a value; read its parts, or take its address with '&'
}
//> view it with 'bufferView': `= bytes` `= *bufferView<u32>(&bytes, 0)` `bufferArrayView<u32>(&bytes, 0, 4)` `bufferView<u32>(&bytes, 0)` `= list` `= &list`

// --- reject: entry points
var<workgroup> total = 1u;
//! 24 `1u` error[invalid_declaration]: a workgroup variable cannot have an initializer; it starts at zero, so give it a type, assign it in the entry point, and then call 'workgroupBarrier()'
@compute @workgroup_size(1) fn first(@location(0) x: f32) -> f32 { return x; }
//! 51 `x` error[invalid_interface]: a compute shader has no '@location' inputs; read the data from a buffer
//! 62 `f32` error[invalid_interface]: a compute entry point cannot return a value; write results to a storage buffer
@compute @workgroup_size(1) fn second() { third(); }
//! 43 `third` error[invalid_call]: the entry point 'third' cannot be called; move the shared code to a function of its own
@compute @workgroup_size(1) fn third() {}
//> write results to a storage buffer: `total = 1u;` `total: u32; @group(0) @binding(0) var<storage, read_write> x: f32;` `@location(0) x: f32) -> f32 { return x; }` `) { total = 1; workgroupBarrier(); x = x; }` `{ third(); }` `{ work(); } fn work() {}`

// --- reject: comparing depths in a branch
@group(0) @binding(0) var t: texture_depth_2d;
@group(0) @binding(1) var s: sampler_comparison;
@fragment fn main(@location(0) uv: vec2f) { if uv.x > 0 { _ = textureSampleCompare(t, s, uv, 0); } }
//! 63 `textureSampleCompare` error[derivative_uniformity]: 'textureSampleCompare' must be called in uniform control flow
//!   45 `if` note: control flow depends on this condition
//!   32 `uv` note: the input 'uv' may differ between invocations
//!   note: move the call before the branch, use 'textureSampleCompareLevel', or allow it with 'diagnostic(off, derivative_uniformity);'
//> use 'textureSampleCompareLevel': `textureSampleCompare` `textureSampleCompareLevel`

// --- reject: loading a varying element
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { _ = workgroupUniformLoad(&tile[i]); }
//! 85 `workgroupUniformLoad` error[barrier_uniformity]: argument 1 of 'workgroupUniformLoad' must be uniform
//!   71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must load the same element, so choose it with a uniform index
//> choose it with a uniform index: `tile[i]` `tile[0]`

// --- reject: a varying condition that all can share
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { workgroupBarrier(); }
//! 15 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:71 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}
//> share the value through workgroup memory: `@compute` `var<workgroup> go: bool; @compute` `if i == 0` `if i == 0 { go = true; } if workgroupUniformLoad(&go)`

// --- reject: no entry point [compile]
//! error[missing_entry_point]: the shader has no entry point; mark a function '@compute', '@vertex' or '@fragment'
fn main() {}
//> mark a function '@compute', '@vertex' or '@fragment': `fn` `@fragment fn`
