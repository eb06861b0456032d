// An inclusive prefix sum within each block of 2048 numbers: output[i] is the sum from its block's start to i.
//
// Each invocation sums a run of eight numbers by itself, and the workgroup then scans the runs' totals together.
// Dispatch ceil(n / 2048) workgroups.

const size = 256u;
const run = 8u;

@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<workgroup> block: array<u32, size * run>;
var<workgroup> totals: array<u32, size>;

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  let start = group.x * size * run;

  // Neighbouring invocations read neighbouring numbers, which is what a GPU's memory is fast at. Slots past the end
  // of the input keep the zero that workgroup memory starts with.
  for (var i = 0u; i < run; i++) {
    let slot = i * size + lane;
    if start + slot < arrayLength(&input) {
      block[slot] = input[start + slot];
    }
  }
  workgroupBarrier();

  var total = 0u;
  for (var i = 0u; i < run; i++) {
    total += block[lane * run + i];
    block[lane * run + i] = total;
  }

  // After the step at distance d, `total` covers the 2 * d runs that end with this one.
  for (var distance = 1u; distance < size; distance <<= 1) {
    totals[lane] = total;
    workgroupBarrier();
    if lane >= distance {
      total += totals[lane - distance];
    }
    workgroupBarrier();
  }
  totals[lane] = total;
  workgroupBarrier();

  // Each number gains the sum of all the runs before its own.
  for (var i = 0u; i < run; i++) {
    let slot = i * size + lane;
    var sum = block[slot];
    if slot >= run {
      sum += totals[slot / run - 1];
    }
    if start + slot < arrayLength(&output) {
      output[start + slot] = sum;
    }
  }
}
