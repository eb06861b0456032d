struct Totals { wide: atomic<u64>, signed: atomic<i64>, real: atomic<f32>, list: array<vec2<u64>, 2> }
@group(0) @binding(0) var<storage, read_write> totals: Totals;
@group(0) @binding(1) var wide: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(2) var narrow: texture_storage_2d_array<r32uint, atomic>;
var<workgroup> least: atomic<u64>;
const top: u64 = 18446744073709551615lu;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
  let key: u64 = (u64(i) << 32u) | 1lu;
  var sum: i64 = abs(i64(key) / 3) + min(1li, i64(f32(i)));
  totals.list[i] = vec2<u64>(key, top) % max(key, 1lu);
  atomicMax(&totals.wide, key + 1lu);
  atomicSub(&totals.signed, sum);
  atomicAdd(&totals.real, 1.0);
  atomicMin(&least, select(key, 1lu, key < 64lu));
  textureAtomicMax(wide, vec2(i), key);
  textureAtomicAdd(narrow, vec2(i), 1, u32(textureLoad(wide, vec2(i)).x));
}
