// 0=1
// expect: no override '?0'
@compute @workgroup_size(1) fn main() {}
