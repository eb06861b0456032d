//s
// expect: valid
override n: u32;
var<private> unused = n;
@compute @workgroup_size(1) fn main() {}
