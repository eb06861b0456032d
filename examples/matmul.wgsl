// A tiled matrix multiply, output = a * b, with all three matrices stored by rows.
//
// One override sizes both the workgroup and its memory, so the pipeline chooses the tile: try `--override tile=8`.
// Dispatch ceil(columns / tile) by ceil(rows / tile) workgroups.

override tile = 16u;

// `a` is rows by inner, and `b` is inner by columns.
struct Shape {
  rows: u32,
  inner: u32,
  columns: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> output: array<f32>;

// An override can size only a variable's outermost array, so the square tiles are flat.
var<workgroup> a_tile: array<f32, tile * tile>;
var<workgroup> b_tile: array<f32, tile * tile>;

@compute @workgroup_size(tile, tile)
fn main(@builtin(local_invocation_id) local: vec3u, @builtin(global_invocation_id) id: vec3u) {
  let row = id.y;
  let column = id.x;
  let slot = local.y * tile + local.x;

  var sum = 0.0;
  for (var start = 0u; start < shape.inner; start += tile) {
    // Each invocation loads one element of each tile. Zeros fill what hangs over a matrix's edge.
    var from_a = 0.0;
    if row < shape.rows && start + local.x < shape.inner {
      from_a = a[row * shape.inner + start + local.x];
    }
    var from_b = 0.0;
    if start + local.y < shape.inner && column < shape.columns {
      from_b = b[(start + local.y) * shape.columns + column];
    }
    a_tile[slot] = from_a;
    b_tile[slot] = from_b;
    workgroupBarrier();

    // Each element that was loaded once is now used `tile` times.
    for (var i = 0u; i < tile; i++) {
      sum += a_tile[local.y * tile + i] * b_tile[i * tile + local.x];
    }
    workgroupBarrier();
  }

  if row < shape.rows && column < shape.columns {
    output[row * shape.columns + column] = sum;
  }
}
