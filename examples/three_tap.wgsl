// A three-tap filter through a shared cache: output[i] = (input[i - 1] + 2 * input[i] + input[i + 1]) / 4.
//
// Three invocations need each sample, so a workgroup reads its samples from the buffer once and shares them.
// Dispatch ceil(n / 128) workgroups. The first and last samples repeat beyond the ends.

const size = 128u;

@group(0) @binding(0) var<storage> input: array<f32>;
@group(0) @binding(1) var<storage, read_write> output: array<f32>;

// The workgroup's own samples, with one more on each side.
var<workgroup> cache: array<f32, size + 2>;

fn sample_at(index: i32) -> f32 {
  return input[clamp(index, 0, i32(arrayLength(&input)) - 1)];
}

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) id: vec3u) {
  let index = i32(id.x);
  cache[lane + 1] = sample_at(index);
  if lane == 0 {
    cache[0] = sample_at(index - 1);
  }
  if lane == size - 1 {
    cache[size + 1] = sample_at(index + 1);
  }

  // Without this, an invocation could read a neighbour's slot before the neighbour has filled it.
  workgroupBarrier();

  if id.x < arrayLength(&output) {
    output[id.x] = 0.25 * cache[lane] + 0.5 * cache[lane + 1] + 0.25 * cache[lane + 2];
  }
}
