// Races and bad indices in workgroup memory.

// --- accept: a read after a write
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t] = t;
  if t > 0 {
    _ = tile[t - 1];
//! 9 `tile[t - 1]` warning[workgroup_race]: invocation 1 reads 'tile[0]' while invocation 0 may still be writing it
//!   -2:3 `tile[t]` note: the write is here
//!   -1:3 `if` note: put 'workgroupBarrier();' here
  }
}

// --- accept: a barrier orders them
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t] = t;
  workgroupBarrier();
  _ = tile[63 - t];
}

// --- accept: the end of one pass and the start of the next
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  for (var i = 0u; i < n; i++) {
    tile[t] = i;
//! 5 `tile[t]` warning[workgroup_race]: invocation 0 writes 'tile[0]' while invocation 63 may still be reading it
//!   +2:9 `tile[63 - t]` note: the read is here
//!   +3:3 `}` note: put 'workgroupBarrier();' here
    workgroupBarrier();
    _ = tile[63 - t];
  }
}

// --- accept: two buffers need one barrier a pass
var<workgroup> tiles: array<array<u32, 64>, 2>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  for (var i = 0u; i < n; i++) {
    tiles[i % 2][t] = i;
    workgroupBarrier();
    _ = tiles[i % 2][63 - t];
  }
}

// --- accept: no barrier helps within a statement
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if t < 63 { tile[t] += tile[t + 1]; }
//! 15 `tile[t]` warning[workgroup_race]: invocation 1 writes 'tile[1]' while invocation 0 may still be reading it
//!   26 `tile[t + 1]` note: the read is here
}

// --- accept: no barrier is suggested where it would not be uniform
var<workgroup> tile: array<u32, 64>;
var<private> always = true;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if always {
    tile[t] = t;
    _ = tile[63 - t];
//! 9 `tile[63 - t]` warning[workgroup_race]: invocation 0 reads 'tile[63]' while invocation 63 may still be writing it
//!   -1:5 `tile[t]` note: the write is here
  }
}

// --- accept: equal values
var<workgroup> flag: bool;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  flag = true;
//! 3 `flag` warning[workgroup_race]: invocation 1 writes 'flag' while invocation 0 may still be writing it
//!   3 `flag` note: the other write is here
}

// --- accept: components of one vector
var<workgroup> sums: array<vec4f, 16>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  sums[t / 4][t % 4] = 1;
//! 3 `sums[t / 4][t % 4]` warning[workgroup_race]: invocation 1 writes 'sums[0]' while invocation 0 may still be writing it
//!   3 `sums[t / 4][t % 4]` note: the other write is here
//!   note: a write to one component of a vector may touch the others too
}

// --- accept: members and columns are apart
struct Pair { a: u32, b: mat2x2f }
var<workgroup> pair: Pair;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if t == 0 { pair.a = 1; } else if t < 3 { pair.b[t - 1] = vec2(); }
}

// --- accept: a whole structure against a member
struct Pair { a: u32, b: u32 }
var<workgroup> pairs: array<Pair, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  pairs[t].b = 1;
  let first = pairs[0];
//! 15 `pairs[0]` warning[workgroup_race]: invocation 1 reads 'pairs[0].b' while invocation 0 may still be writing it
//!   -1:3 `pairs[t].b` note: the write is here
//!   3 `let` note: put 'workgroupBarrier();' here
}

// --- accept: the wrong barrier
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t] = t;
  storageBarrier();
  _ = tile[63 - t];
//! 7 `tile[63 - t]` warning[workgroup_race]: invocation 0 reads 'tile[63]' while invocation 63 may still be writing it
//!   -2:3 `tile[t]` note: the write is here
//!   -1:3 `storageBarrier` note: 'storageBarrier' does not order workgroup memory
//!   3 `_` note: put 'workgroupBarrier();' here
}

// --- accept: workgroupUniformLoad orders both sides
var<workgroup> total: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if t == 0 { total = 1; }
  let seen = workgroupUniformLoad(&total);
  if t == 1 { total = 2; }
}

// --- accept: in callees, through a pointer
var<workgroup> tile: array<u32, 64>;
fn put(p: ptr<workgroup, u32>) { *p = 1; }
fn first() -> u32 { return tile[0]; }
//! 28 `tile[0]` warning[workgroup_race]: invocation 1 reads 'tile[0]' while invocation 0 may still be writing it
//!   -1:34 `*p` note: the write is here
//!   +3:3 `_` note: put 'workgroupBarrier();' here
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  put(&tile[t]);
  _ = first();
}

// --- accept: a barrier that belongs in the callee
var<workgroup> tile: array<u32, 64>;
fn swap(t: u32) {
  let other = tile[63 - t];
  tile[t] = other;
//! 3 `tile[t]` warning[workgroup_race]: invocation 0 writes 'tile[0]' while invocation 63 may still be reading it
//!   -1:15 `tile[63 - t]` note: the read is here
//!   3 `tile` note: put 'workgroupBarrier();' here
}
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  swap(t);
}

// --- accept: one mistake gives one warning, and two give two
var<workgroup> a: array<u32, 64>;
var<workgroup> b: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  a[t] = 1;
  b[t] = 2;
  _ = a[0] + b[1] + a[2];
//! 7 `a[0]` warning[workgroup_race]: invocation 1 reads 'a[0]' while invocation 0 may still be writing it
//!   -2:3 `a[t]` note: the write is here
//!   3 `_` note: put 'workgroupBarrier();' here
  workgroupBarrier();
  _ = b[3];
  b[t] = 3;
//! 3 `b[t]` warning[workgroup_race]: invocation 3 writes 'b[3]' while invocation 63 may still be reading it
//!   -1:7 `b[3]` note: the read is here
//!   3 `b` note: put 'workgroupBarrier();' here
}

// --- accept: clearing an atomic that another sets
var<workgroup> bits: array<atomic<u32>, 2>;
@group(0) @binding(1) var<storage> data: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if t < 2 { atomicStore(&bits[t], 0); }
  atomicOr(&bits[data[t] % 2], 1);
//! 3 `atomicOr(&bits[data[t] % 2], 1)` warning[workgroup_race]: invocation 0 updates 'bits[1]' while invocation 1 may still be storing to it
//!   -1:14 `atomicStore(&bits[t], 0)` note: the store is here
//!   3 `atomicOr` note: put 'workgroupBarrier();' here
}

// --- accept: atomics that do not conflict
var<workgroup> a: atomic<u32>;
var<workgroup> b: atomic<u32>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  atomicStore(&a, atomicLoad(&a));
  atomicAdd(&b, atomicLoad(&b));
}

// --- accept: a flag goes one way at a time
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if n == 1 { tile[t] = 1; }
  if n != 1 { _ = tile[0]; }
}

// --- accept: a mode that the kernel tests for
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if n == 77 { tile[0] = t; }
//! 16 `tile[0]` warning[workgroup_race]: invocation 1 writes 'tile[0]' while invocation 0 may still be writing it
//!   16 `tile[0]` note: the other write is here
}

// --- accept: an offset that all share
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[(n + t) % 64] = 1;
  _ = tile[(n + t + 1) % 64];
//! 7 `tile[(n + t + 1) % 64]` warning[workgroup_race]: invocation 0 reads 'tile[1]' while invocation 1 may still be writing it
//!   -1:3 `tile[(n + t) % 64]` note: the write is here
//!   3 `_` note: put 'workgroupBarrier();' here
}

// --- accept: one side rests on data
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(1) var<storage> data: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t] = data[t];
  workgroupBarrier();
  for (var s = 32u; s > 0; s /= 2) {
    if t < s && tile[t + s] > tile[t] { tile[t] = tile[t + s]; }
//! 17 `tile[t + s]` warning[workgroup_race]: invocation 0 reads 'tile[16]' while invocation 16 may still be writing it
//!   41 `tile[t]` note: the write is here
//!   +1:3 `}` note: put 'workgroupBarrier();' here
  }
}

// --- accept: both sides rest on data
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(1) var<storage> data: array<u32>;
var<workgroup> winner: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if data[t] == 2 { winner = t; }
  tile[data[t] % 64] = t;
}

// --- accept: a branch that the data never takes still decides
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(1) var<storage> data: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  var slot = 0u;
  if data[t] * 3 == 999999 { slot = t; }
  tile[slot] = t;
}

// --- accept: some inputs keep them apart
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t * n % 64] = 1;
}

// --- accept: parts of an array that the host keeps apart
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if t < n { tile[t] = 1; }
  if t < 32 { tile[32 + t] = 2; }
}

// --- accept: the only barrier is in a loop that the host may never skip
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t] = 1;
  for (var i = 0u; i < n; i++) { workgroupBarrier(); }
  _ = tile[0];
}

// --- accept: a buffer holds what was written to it
var<workgroup> tile: array<u32, 64>;
@group(0) @binding(0) var<storage, read_write> done: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  done = 0;
  if done != 0 { tile[0] = t; }
}

// --- accept: a witness that assumes a subgroup size
enable subgroups;
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if subgroupElect() { tile[0] = t; }
//! 24 `tile[0]` warning[workgroup_race]: invocation 32 writes 'tile[0]' while invocation 0 may still be writing it
//!   24 `tile[0]` note: the other write is here
//!   note: this assumes subgroups of 32 consecutive invocations
}

// --- accept: a given subgroup size
enable subgroups, subgroup_size_control;
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) @subgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  if subgroupElect() { tile[0] = t; }
}

// --- accept: sizes from overrides [override=size=8]
override size = 1u;
var<workgroup> tile: array<u32, size>;
@compute @workgroup_size(size) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t] = 1;
  _ = tile[0];
//! 7 `tile[0]` warning[workgroup_race]: invocation 1 reads 'tile[0]' while invocation 0 may still be writing it
//!   -1:3 `tile[t]` note: the write is here
//!   3 `_` note: put 'workgroupBarrier();' here
}

// --- accept: entry points that share a mistake
var<workgroup> last: u32;
fn mark(t: u32) { last = t; }
//! 19 `last` warning[workgroup_race]: invocation 1 writes 'last' while invocation 0 may still be writing it
//!   19 `last` note: the other write is here
//!   +2:32 `pair` note: the entry point is 'pair'
@compute @workgroup_size(1) fn alone() { mark(0); }
@compute @workgroup_size(2) fn pair() { mark(0); }
@compute @workgroup_size(4) fn four() { mark(0); }

// --- accept: an index past the end
var<workgroup> tile: array<u32, 63>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[t] = 1;
//! 3 `tile[t]` warning[workgroup_index]: invocation 63 writes 'tile[63]', but 'tile' has only 63 elements
  workgroupBarrier();
  _ = tile[t];
}

// --- accept: a negative index, in an inner array
var<workgroup> tile: array<array<u32, 8>, 8>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  _ = tile[t / 8][i32(t % 8) - 1];
//! 7 `tile[t / 8][i32(t % 8) - 1]` warning[workgroup_index]: invocation 0 reads 'tile[0][-1]', but 'tile[0]' has only 8 elements
}

// --- accept: a bounds test lets a whole workgroup through
var<workgroup> tile: array<u32, 32>;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) t: u32, @builtin(global_invocation_id) id: vec3u) {
  if id.x < n { _ = tile[t]; }
//! 21 `tile[t]` warning[workgroup_index]: invocation 32 reads 'tile[32]', but 'tile' has only 32 elements
}

// --- accept: indices that are the inputs' fault
var<workgroup> tile: array<u32, 32>;
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> data: array<u32>;
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) t: u32, @builtin(global_invocation_id) id: vec3u) {
  if t < n { _ = tile[t]; }
  if id.x < n { _ = tile[id.x]; }
  for (var i = 0u; i < n; i++) { _ = tile[i]; }
  _ = tile[data[t]] + tile[n];
}

// --- accept: the unused arm of a select
var<workgroup> tile: array<u32, 64>;
fn before(t: u32) -> u32 { return tile[t - 1]; }
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  let next = tile[t + 1];
  _ = select(0, tile[t - 1] + 1, t > 0) + select(next, 0, t == 63) + select(0, before(t), t > 0);
}

// --- accept: the used arm of a select
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  _ = select(0, tile[t + 1], t > 0);
//! 17 `tile[t + 1]` warning[workgroup_index]: invocation 63 reads 'tile[64]', but 'tile' has only 64 elements
}

// --- accept: a directive turns a rule off
diagnostic(off, wgslc.workgroup_race);
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[0] = t;
  _ = tile[t + 1];
//! 7 `tile[t + 1]` warning[workgroup_index]: invocation 63 reads 'tile[64]', but 'tile' has only 64 elements
}

// --- reject: an attribute makes it an error
var<workgroup> tile: array<u32, 64>;
@diagnostic(error, wgslc.workgroup_race)
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[0] = t;
//! 3 `tile[0]` error[workgroup_race]: invocation 1 writes 'tile[0]' while invocation 0 may still be writing it
//!   3 `tile[0]` note: the other write is here
}

// --- accept: the innermost filter holds, at either place
diagnostic(info, wgslc.workgroup_index);
var<workgroup> tile: array<u32, 64>;
var<workgroup> flag: u32;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  @diagnostic(off, wgslc.workgroup_race) if t == 0 { flag = 1; }
  _ = flag;
  @diagnostic(off, wgslc.workgroup_index) { _ = tile[t + 1]; }
  _ = tile[t + 2];
//! 7 `tile[t + 2]` info[workgroup_index]: invocation 62 reads 'tile[64]', but 'tile' has only 64 elements
}

// --- accept: a misspelt rule of ours, and a rule of another's
diagnostic(off, wgslc.workgroup_races);
//! 17 `wgslc` warning[diagnostic_filter]: unknown diagnostic rule 'wgslc.workgroup_races'; did you mean 'wgslc.workgroup_race'?
diagnostic(off, other.workgroup_race);
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {
  tile[0] = t;
//! 3 `tile[0]` warning[workgroup_race]: invocation 1 writes 'tile[0]' while invocation 0 may still be writing it
//!   3 `tile[0]` note: the other write is here
}
