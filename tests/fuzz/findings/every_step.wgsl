//3gsrv n=8
// expect: valid
override n: u32;
var<workgroup> w: array<u32, n>;
@group(0) @binding(0) var<storage, read_write> o: array<u32>;
@compute @workgroup_size(n) fn main(@builtin(local_invocation_index) i: u32) { o[i] = w[i]; }
