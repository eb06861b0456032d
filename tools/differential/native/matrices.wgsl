enable f16;
enable chromium_experimental_subgroup_matrix;
@group(0) @binding(0) var<storage> input: array<f16>;
@group(0) @binding(1) var<storage, read_write> output: array<f32, 256>;
var<workgroup> tile: array<f16, 128>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32) {
  let left = subgroupMatrixLoad<subgroup_matrix_left<f16, 8, 8>, row_major>(&input, group.x, 8);
  let right = subgroupMatrixLoad<subgroup_matrix_right<f16, 8, 8>, col_major>(&tile, 0, 16);
  var sums: array<subgroup_matrix_result<f32, 8, 8>, 2>;
  sums[0] = subgroupMatrixMultiply<f32>(left, right);
  sums[1] = subgroupMatrixMultiplyAccumulate(left, right, subgroup_matrix_result<f32, 8, 8>(1.0));
  subgroupMatrixStore<row_major>(&output, 64, subgroupMatrixScalarAdd(sums[0], 2.0), 8);
}
