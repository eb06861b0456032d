// A tiled rank count: output[i] is the place that input[i] takes in a stable sort.
//
// Every key is compared with every other, so a workgroup brings them into workgroup memory one tile at a time.
// Dispatch ceil(n / 128) workgroups.

const size = 128u;

@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<workgroup> tile: array<u32, size>;

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) id: vec3u) {
  // The length of a read-only buffer is the same for all invocations, so a loop over it may hold barriers.
  let count = arrayLength(&input);
  let key = input[min(id.x, count - 1)];

  var rank = 0u;
  for (var start = 0u; start < count; start += size) {
    tile[lane] = input[min(start + lane, count - 1)];
    workgroupBarrier();  // The tile is full.

    let filled = min(size, count - start);
    for (var i = 0u; i < filled; i++) {
      let other = tile[i];
      if other < key || (other == key && start + i < id.x) {
        rank++;
      }
    }
    workgroupBarrier();  // Nobody still reads the tile, so the next pass may overwrite it.
  }

  if id.x < count {
    output[id.x] = rank;
  }
}
