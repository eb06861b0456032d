// A tree reduction: each workgroup adds up 256 numbers in eight steps.
//
// Dispatch ceil(n / 256) workgroups. `output` gets one sum from each, and can be the input of another pass.

const size = 256u;

@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

// All the invocations of a workgroup share this array. It starts at zero.
var<workgroup> sums: array<u32, size>;

@compute @workgroup_size(size)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(global_invocation_id) id: vec3u,
  @builtin(workgroup_id) group: vec3u,
) {
  // An invocation past the end of the input cannot return early: every invocation must reach every barrier.
  if id.x < arrayLength(&input) {
    sums[lane] = input[id.x];
  }

  // Each step folds the upper half of what is left onto the lower half.
  for (var half = size / 2; half > 0; half >>= 1) {
    // Wait until the previous step's writes are done and visible.
    workgroupBarrier();
    if lane < half {
      sums[lane] += sums[lane + half];
    }
  }

  if lane == 0 {
    output[group.x] = sums[0];
  }
}
