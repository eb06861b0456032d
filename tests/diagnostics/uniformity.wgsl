// A uniformity error walks from the call to the branch to the value that varies (§15.2).

// --- reject: a barrier after an early return
@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= 100 { return; }
  workgroupBarrier();
//! 3 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   -1:20 `return` note: some invocations may take this 'return', and leave the others to go on alone
//!   -1:3 `if` note: control flow depends on this condition
//!   -2:68 `id` note: the input 'id' may differ between invocations
//!   note: every invocation must reach the barrier together: in place of the 'return', guard the work with 'if', and leave the barrier outside it
}

// --- reject: a loop whose bound is read from workgroup memory
var<workgroup> count: u32;
@compute @workgroup_size(8) fn main() {
  var limit = 0u;
  limit = count;
  for (var i = 0u; i < limit; i++) { workgroupBarrier(); }
//! 38 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `for` note: control flow depends on this condition
//!   -1:9 `=` note: the value is assigned here
//!   -1:11 `count` note: 'count' is writable workgroup memory, so this read may differ between invocations
//!   note: read the value with 'workgroupUniformLoad' to make it uniform
}

// --- accept: the remedy
var<workgroup> count: u32;
@compute @workgroup_size(8) fn main() {
  let limit = workgroupUniformLoad(&count);
  for (var i = 0u; i < limit; i++) { workgroupBarrier(); }
}

// --- reject: the branch is inside a callee
fn sync() { workgroupBarrier(); }
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'main' calls 'step'
//!   +2:15 `sync` note: it is reached through this call to 'sync'
//!   +2:3 `if` note: control flow depends on this condition
//!   +4:23 `sync_if` note: that depends on 'needed', which is argument 1 of this call to 'sync_if'
//!   +5:80 `step` note: that depends on 'count', which is argument 1 of this call to 'step'
//!   +5:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
fn sync_if(needed: bool) {
  if needed { sync(); }
}
fn step(count: u32) { sync_if(count > 0); }
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) { step(i); }

// --- reject: two callers of one helper are two errors
var<private> flag: bool;
fn sync() { workgroupBarrier(); }
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'first' calls 'sync'
//!   +1:24 `sync` note: it is reached through this call to 'sync'
//!   +1:14 `if` note: control flow depends on this condition
//!   +1:17 `flag` note: 'flag' is writable private memory, so this read may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
//! 13 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'second' calls 'sync'
//!   +2:28 `sync` note: it is reached through this call to 'sync'
//!   +2:15 `while` note: control flow depends on this condition
//!   +2:21 `flag` note: 'flag' is writable private memory, so this read may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
fn first() { if flag { sync(); } }
fn second() { while flag { sync(); } }

// --- reject: the value comes out of a callee
@group(0) @binding(0) var<storage, read_write> data: u32;
var<workgroup> counter: atomic<u32>;
fn fetch() -> u32 { return data; }
fn fill(p: ptr<function, u32>) { *p = atomicLoad(&counter); }
fn f() {
  var value = 0u;
  fill(&value);
  if fetch() == 0 { workgroupBarrier(); }
//! 21 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   6 `fetch` note: the value comes from this call to 'fetch'
//!   -5:28 `data` note: 'data' is writable storage memory, so this read may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
  switch value { default { storageBarrier(); } }
//! 28 `storageBarrier` error[barrier_uniformity]: 'storageBarrier' must be called in uniform control flow
//!   3 `switch` note: control flow depends on this condition
//!   -2:3 `fill` note: the value comes from this call to 'fill'
//!   -5:39 `atomicLoad` note: the result of 'atomicLoad' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}

// --- reject: pointer parameters
fn local(p: ptr<function, u32>) { if *p == 0 { workgroupBarrier(); } }
//! 48 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow, and may not be when 'main' calls 'local'
//!   35 `if` note: control flow depends on this condition
//!   +4:3 `local` note: that depends on '*p', which argument 1 points to in this call to 'local'
//!   +3:7 `copy` note: the value is assigned here
//!   +2:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
fn global(p: ptr<workgroup, u32>) { if *p == 0 { workgroupBarrier(); } }
//! 50 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   37 `if` note: control flow depends on this condition
//!   40 `*` note: 'p' points to writable workgroup memory, so this read may differ between invocations
//!   note: read the value with 'workgroupUniformLoad' to make it uniform
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  var copy = i;
  local(&copy);
}

// --- reject: passing a pointer in a varying branch counts as assigning through it (§15.2.7)
fn ignore(p: ptr<function, u32>) {}
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  var a = 0u;
  if i == 0 { ignore(&a); }
  if a == 0 { workgroupBarrier(); }
//! 15 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:15 `ignore` note: this call is given a pointer to the value, which counts as assigning it
//!   -1:3 `if` note: control flow depends on this condition
//!   -3:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}

// --- reject: a structure of inputs varies as a whole, and so does workgroup_index (§15.2.8)
struct Ids { @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u }
@compute @workgroup_size(8) fn a(ids: Ids) { if ids.group.x == 0 { workgroupBarrier(); } }
//! 68 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   46 `if` note: control flow depends on this condition
//!   34 `ids` note: the input 'ids' may differ between invocations; a structure counts as a whole, so give uniform built-in values parameters of their own
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
@compute @workgroup_size(8) fn b(@builtin(workgroup_index) i: u32) { if i == 0 { workgroupBarrier(); } }
//! 82 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   70 `if` note: control flow depends on this condition
//!   60 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'

// --- reject: derivatives
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var depth: texture_depth_2d;
@group(0) @binding(3) var compare: sampler_comparison;
@fragment fn main(@location(0) uv: vec2f) {
  if uv.x > 0 { _ = textureSample(image, linear, uv); }
//! 21 `textureSample` error[derivative_uniformity]: 'textureSample' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:32 `uv` note: the input 'uv' may differ between invocations
//!   note: move the call before the branch, use 'textureSampleLevel', or allow it with 'diagnostic(off, derivative_uniformity);'
  if uv.x > 0 { _ = textureSampleCompare(depth, compare, uv, 0); }
//! 21 `textureSampleCompare` error[derivative_uniformity]: 'textureSampleCompare' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -2:32 `uv` note: the input 'uv' may differ between invocations
//!   note: move the call before the branch, use 'textureSampleCompareLevel', or allow it with 'diagnostic(off, derivative_uniformity);'
  _ = uv.x > 0 && dpdx(uv.y) > 0;
//! 19 `dpdx` error[derivative_uniformity]: 'dpdx' must be called in uniform control flow
//!   16 `&` note: control flow depends on this condition
//!   -3:32 `uv` note: the input 'uv' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
}

// --- reject: arguments
enable subgroups;
var<workgroup> tile: array<u32, 8>;
fn shift(distance: u32) -> u32 { return subgroupShuffleUp(1u, distance); }
//! 41 `subgroupShuffleUp` error[subgroup_uniformity]: argument 2 of 'subgroupShuffleUp' must be subgroup-uniform, and may not be when 'main' calls 'shift'
//!   +4:7 `shift` note: that depends on 'distance', which is argument 1 of this call to 'shift'
//!   +1:70 `i` note: the input 'i' may differ between invocations
//!   note: use 'subgroupShuffle', which lets each invocation choose its source
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  _ = workgroupUniformLoad(&tile[i]);
//! 7 `workgroupUniformLoad` error[barrier_uniformity]: argument 1 of 'workgroupUniformLoad' must be uniform
//!   -1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must load the same element, so choose it with a uniform index
  _ = subgroupShuffleXor(1, i);
//! 7 `subgroupShuffleXor` error[subgroup_uniformity]: argument 2 of 'subgroupShuffleXor' must be subgroup-uniform
//!   -2:70 `i` note: the input 'i' may differ between invocations
//!   note: use 'subgroupShuffle', which lets each invocation choose its source
  _ = shift(i);
}

// --- reject: a reduction is uniform in its subgroup only, and only if its argument is (§15.2.7)
enable subgroups;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  if subgroupAdd(1) == 4 { _ = subgroupElect(); }
  if subgroupAdd(1) == 4 { workgroupBarrier(); }
//! 28 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   6 `subgroupAdd` note: the result of 'subgroupAdd' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
  if subgroupAdd(i) == 4 { _ = subgroupElect(); }
//! 32 `subgroupElect` error[subgroup_uniformity]: 'subgroupElect' must be called in subgroup-uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -3:71 `i` note: the input 'i' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, subgroup_uniformity);'
}

// --- accept: control flow joins again, values are replaced, and unreachable code does not count
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
  var a = i;
  if a == 0 { a = 1; }
  loop { if i == 0 { break; } }
  a = group.x;
  if a == 0 { workgroupBarrier(); }
  return;
  if i == 0 { workgroupBarrier(); }
}

// --- reject: a call in a varying branch is not blamed for its arguments too
var<workgroup> tile: array<u32, 8>;
fn load(i: u32) -> u32 { return workgroupUniformLoad(&tile[i]); }
//! 33 `workgroupUniformLoad` error[barrier_uniformity]: 'workgroupUniformLoad' must be called in uniform control flow, and may not be when 'main' calls 'load'
//!   +3:19 `load` note: it is reached through this call to 'load'
//!   +3:3 `if` note: control flow depends on this condition
//!   +1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { _ = workgroupUniformLoad(&tile[0]); }
//! 19 `workgroupUniformLoad` error[barrier_uniformity]: 'workgroupUniformLoad' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
  if i == 0 { _ = load(0); }
}
