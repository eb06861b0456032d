// A swizzle of a reference can be assigned, unless it repeats a component. It has no address.

// --- accept: assignable swizzles [compile]
requires swizzle_assignment;
var<workgroup> tile: array<vec4i, 2>;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
  var v = vec4i();
  let p = &v;
  v.xy = vec2(1, 2);
  v.abgr = v;
  v.zx += vec2(1);
  v.yz *= 2;
  v.xyz.zy = vec2(3);
  v.xxy.yz = vec2(4);
  v.wz.x = 5;
  v.wz[i] = 6;
  p.xy = (*p).yx;
  tile[i].yw = v.xx;
}

// --- reject: other swizzles
@group(0) @binding(0) var<storage> input: vec4i;
fn f(value: vec4i) {
  var v = vec4i();
  let p = &v;
  v.xx = vec2(1);
//! 3 `v.xx` error[invalid_assignment]: a swizzle that repeats a component cannot be assigned
  (*p).xyz.yy = vec2(1);
//! 3 `(*p).xyz.yy` error[invalid_assignment]: a swizzle that repeats a component cannot be assigned
  v.xy = vec3(1);
//! 10 `vec3(1)` error[type_mismatch]: the assigned value must be 'vec2<i32>', but is 'vec3<AbstractInt>'
  v.xy.z = 1;
//! 8 `z` error[unknown_member]: 'vec2<i32>' has no component 'z'
  v.xy[2] = 1;
//! 8 `2` error[index_out_of_range]: the index 2 is outside the range 0 to 1
  v.xy.x++;
//! 3 `v.xy.x` error[invalid_assignment]: '++' cannot go through a swizzle; name the vector's own component
  v.xy++;
//! 3 `v.xy` error[type_mismatch]: '++' needs an 'i32' or 'u32' variable, not 'vec2<i32>'
  _ = &v.xy;
//! 7 `&v.xy` error[invalid_reference]: a vector's components have no address; take the address of the vector
  value.xy = vec2(1);
//! 3 `value.xy` error[invalid_assignment]: 'value' is a parameter, which cannot change; copy it to a 'var', and use that
//!   -11:6 `value` note: 'value' is declared here
  input.xy = vec2(1);
//! 3 `input.xy` error[invalid_assignment]: 'input.xy' is in read-only 'storage' memory; declare the buffer as 'var<storage, read_write>'
}

// --- reject: only a swizzle of every component replaces a varying value
@compute @workgroup_size(8) fn main(@builtin(local_invocation_id) id: vec3u) {
  var whole = id;
  var part = id;
  whole.zyx = vec3(0);
  part.xy = vec2(0);
  if whole.x == 0 { workgroupBarrier(); }
  if part.x == 0 { storageBarrier(); }
//! 20 `storageBarrier` error[barrier_uniformity]: 'storageBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -2:11 `=` note: the value is assigned here
//!   -4:7 `part` note: the value is assigned here
//!   -6:67 `id` note: the input 'id' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}
