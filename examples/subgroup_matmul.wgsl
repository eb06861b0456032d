// A tiled matrix multiply on tensor cores, output = a * b, with all three matrices stored by rows. It needs `--native`.
//
// A workgroup computes one square block of the output, and each of its four subgroups a quarter of that, which stays in
// registers as 4 by 4 subgroup matrices. `rows` and `columns` must be multiples of `block`, and `inner` of `side`.
// Dispatch columns / block by rows / block workgroups.
enable f16;
enable subgroup_size_control;
enable chromium_experimental_subgroup_matrix;

// Each device has sizes of its own. These are NVIDIA's, and lavapipe's are 8 and 8.
const side = 16u;
const lanes = 32u;

alias Left = subgroup_matrix_left<f16, side, side>;
alias Right = subgroup_matrix_right<f16, side, side>;
alias Sum = subgroup_matrix_result<f32, side, side>;

const repeats = 4u;
const quarter = repeats * side;
const block = 2 * quarter;
const invocations = 4 * lanes;

// `a` is rows by inner, and `b` is inner by columns.
struct Shape {
  rows: u32,
  inner: u32,
  columns: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<vec4h>;
@group(0) @binding(2) var<storage> b: array<vec4h>;
@group(0) @binding(3) var<storage, read_write> output: array<f32>;

// In vectors. Two more after each row put the next one in other banks of workgroup memory.
const a_width = side / 4;
const b_width = block / 4;
const a_stride = a_width + 2;
const b_stride = b_width + 2;
var<workgroup> a_tile: array<vec4h, block * a_stride>;
var<workgroup> b_tile: array<vec4h, side * b_stride>;

@compute @workgroup_size(invocations) @subgroup_size(lanes)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) local: u32,
  @builtin(subgroup_id) subgroup: u32,
) {
  let corner = group.xy * block;
  let own = vec2(subgroup % 2, subgroup / 2 % 2) * quarter;

  var sums: array<array<Sum, repeats>, repeats>;
  for (var start = 0u; start < shape.inner; start += side) {
    // The two tiles have the same number of vectors.
    for (var first = 0u; first < block * a_width; first += invocations) {
      let i = first + local;
      let in_a = vec2(i % a_width, i / a_width);
      let in_b = vec2(i % b_width, i / b_width);
      a_tile[in_a.y * a_stride + in_a.x] = a[((corner.y + in_a.y) * shape.inner + start) / 4 + in_a.x];
      b_tile[in_b.y * b_stride + in_b.x] = b[((start + in_b.y) * shape.columns + corner.x) / 4 + in_b.x];
    }
    workgroupBarrier();

    var rights: array<Right, repeats>;
    for (var x = 0u; x < repeats; x++) {
      rights[x] = subgroupMatrixLoad<Right, row_major>(&b_tile, (own.x + x * side) / 4, b_stride);
    }
    for (var y = 0u; y < repeats; y++) {
      let left = subgroupMatrixLoad<Left, row_major>(&a_tile, (own.y + y * side) * a_stride, a_stride);
      for (var x = 0u; x < repeats; x++) {
        sums[y][x] = subgroupMatrixMultiplyAccumulate(left, rights[x], sums[y][x]);
      }
    }
    workgroupBarrier();
  }

  for (var y = 0u; y < repeats; y++) {
    for (var x = 0u; x < repeats; x++) {
      let at = corner + own + vec2(x, y) * side;
      subgroupMatrixStore<row_major>(&output, at.y * shape.columns + at.x, sums[y][x], shape.columns);
    }
  }
}
