// A histogram of the low 11 bits of each number, as one pass of a radix sort needs.
//
// Atomics on workgroup memory are much cheaper than on a buffer, so each workgroup counts its 8192 numbers there and
// adds its counts to `output` once. Clear `output`, and dispatch ceil(n / 8192) workgroups.

const size = 256u;
const numbers_per_invocation = 32u;
const bins = 2048u;

@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<atomic<u32>, bins>;

// WGSL zeroes workgroup memory before the entry point runs, so the counts need no clearing.
var<workgroup> counts: array<atomic<u32>, bins>;

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  for (var i = 0u; i < numbers_per_invocation; i++) {
    let index = (group.x * numbers_per_invocation + i) * size + lane;
    if index < arrayLength(&input) {
      atomicAdd(&counts[input[index] % bins], 1);
    }
  }
  workgroupBarrier();

  for (var bin = lane; bin < bins; bin += size) {
    let count = atomicLoad(&counts[bin]);
    if count != 0 {
      atomicAdd(&output[bin], count);
    }
  }
}
