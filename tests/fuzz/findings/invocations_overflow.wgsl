// expect: the limit of
@compute @workgroup_size(65536, 65536) fn main() {}
