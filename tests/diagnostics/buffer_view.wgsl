// Buffer types and their views (§6, §17.14).

// --- accept: buffers in each address space [compile override=size=32]
requires buffer_view;
override size: u32;
struct List { count: vec4u, items: array<vec2f> }
@group(0) @binding(0) var<storage, read_write> open: buffer;
@group(0) @binding(1) var<uniform> fixed: buffer<64>;
var<workgroup> scratch: buffer<size>;
fn first(p: ptr<uniform, buffer<16>>) -> u32 { return *bufferView<u32>(p, 12); }
fn bytes(p: ptr<workgroup, buffer>) -> u32 { return bufferLength(p); }
fn count(p: ptr<workgroup, array<u32>>) -> u32 { return arrayLength(p); }
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
  *bufferView<u32>(&open, i) = first(&fixed) + bytes(&scratch) + count(bufferView<array<u32>>(&scratch, 0));
  bufferArrayView<List>(&open, 16, 32).items[1] = bufferView<mat4x4f>(&fixed, 0)[0].xy;
}

// --- accept: sizes are in halves with f16
enable f16;
var<workgroup> a: buffer<6>;

// --- reject: buffer types
override size = 16;
alias A = buffer<0>;
//! 18 `0` error[invalid_size]: a buffer's size must be greater than 0, but is 0
alias B = buffer<6>;
//! 18 `6` error[invalid_size]: a buffer's size must be a multiple of 4, but is 6
alias C = buffer<4.0>;
//! 18 `4.0` error[type_mismatch]: a buffer's size must be an integer, but is 'AbstractFloat'
alias D = buffer<4, 4>;
//! 11 `buffer<4, 4>` error[invalid_type]: 'buffer' is written as in 'buffer<64>' or 'buffer'
alias E = array<buffer<4>, 2>;
//! 11 `array<buffer<4>, 2>` error[invalid_type]: an array cannot hold 'buffer<4>'
struct F { a: buffer<4> }
//! 15 `buffer<4>` error[invalid_type]: a structure cannot hold 'buffer<4>'
var<private> g: buffer<4>;
//! 17 `buffer<4>` error[address_space]: 'private' space cannot hold 'buffer<4>': buffers belong in 'storage', 'uniform' or 'workgroup'
var<workgroup> h: buffer;
//! 19 `buffer` error[address_space]: 'workgroup' space cannot hold 'buffer': give it a size, which may be an override
@group(0) @binding(0) var<uniform> i: buffer;
//! 39 `buffer` error[address_space]: 'uniform' space cannot hold 'buffer': only 'storage' can hold a runtime-sized type
@group(0) @binding(1) var<storage> j: buffer<size>;
//! 39 `buffer<size>` error[address_space]: 'storage' space cannot hold 'buffer<size>': only workgroup memory can be sized by an override

// --- reject: a buffer is not a value
@group(0) @binding(0) var<storage> input: buffer;
var<workgroup> scratch: buffer<16>;
fn f() {
  _ = scratch;
//! 7 `scratch` error[invalid_reference]: 'buffer<16>' cannot be read as a value; view it with 'bufferView'
  _ = scratch[0];
//! 7 `scratch` error[type_mismatch]: 'buffer<16>' cannot be indexed
  _ = buffer<16>();
//! 7 `buffer<16>()` error[invalid_constructor]: 'buffer<16>' has no constructor
  _ = bufferLength(1);
//! 7 `bufferLength(1)` error[no_overload]: no overload of 'bufferLength' takes (AbstractInt)
//!   20 `1` note: argument 1, 'AbstractInt', does not fit bufferLength(p: ptr<AS, buffer, AM>) -> u32
  *bufferView<u32>(&input, 0) = 1;
//! 3 `*bufferView<u32>(&input, 0)` error[invalid_assignment]: '*bufferView<u32>(&input, 0)' is in read-only 'storage' memory; declare the buffer as 'var<storage, read_write>'
}

// --- reject: viewed types
var<workgroup> scratch: buffer<64>;
fn f() {
  _ = bufferView(&scratch, 0);
//! 7 `bufferView` error[invalid_type]: 'bufferView' is written as in 'bufferView<u32>(...)'
  _ = bufferView<bool>(&scratch, 0);
//! 18 `bool` error[invalid_type]: a view must be of a host-shareable type with no atomics, not 'bool'
  _ = bufferView<atomic<u32>>(&scratch, 0);
//! 18 `atomic<u32>` error[invalid_type]: a view must be of a host-shareable type with no atomics, not 'atomic<u32>'
  _ = bufferView<buffer<4>>(&scratch, 0);
//! 18 `buffer<4>` error[invalid_type]: a view must be of a host-shareable type with no atomics, not 'buffer<4>'
  _ = bufferArrayView<u32>(&scratch, 0, 4);
//! 23 `u32` error[invalid_type]: 'bufferArrayView' needs a runtime-sized type, not 'u32'; use 'bufferView'
}

// --- reject: offsets and sizes
struct List { count: vec4u, items: array<vec2f> }
var<workgroup> scratch: buffer<64>;
fn f(i: u32) {
  _ = bufferView<u32>(&scratch, -4);
//! 7 `bufferView<u32>(&scratch, -4)` error[invalid_argument]: the offset -4 is negative
  _ = bufferView<vec4f>(&scratch, 8);
//! 7 `bufferView<vec4f>(&scratch, 8)` error[invalid_argument]: the offset 8 is not a multiple of 16, the alignment of 'vec4<f32>'
  _ = bufferView<u32>(&scratch, 64);
//! 7 `bufferView<u32>(&scratch, 64)` error[invalid_argument]: a view of 4 bytes at offset 64 does not fit in a buffer of 64 bytes
  _ = bufferView<array<u32, 17>>(&scratch, i);
//! 7 `bufferView<array<u32, 17>>(&scratch, i)` error[invalid_argument]: a view of 68 bytes at offset 0 does not fit in a buffer of 64 bytes
  _ = bufferArrayView<List>(&scratch, 0, 16);
//! 7 `bufferArrayView<List>(&scratch, 0, 16)` error[invalid_argument]: the size 16 is less than the 24 bytes that 'List' needs
  _ = bufferArrayView<List>(&scratch, 0, 28);
//! 7 `bufferArrayView<List>(&scratch, 0, 28)` error[invalid_argument]: the size 28 does not hold a whole number of elements, which are 8 bytes apart from byte 16
  _ = bufferArrayView<array<u32>>(&scratch, i, 68);
//! 7 `bufferArrayView<array<u32>>(&scratch, i, 68)` error[invalid_argument]: a view of 68 bytes at offset 0 does not fit in a buffer of 64 bytes
}

// --- reject: a pointer converts only as an argument, and never grows (§6.1.2)
var<workgroup> scratch: buffer<64>;
fn larger(p: ptr<workgroup, buffer<128>>) {}
fn from_open(p: ptr<workgroup, buffer>) { larger(p); }
//! 50 `p` error[type_mismatch]: the argument for 'p' of 'larger' must be 'ptr<workgroup, buffer<128>>', but is 'ptr<workgroup, buffer>'
fn f() {
  larger(&scratch);
//! 10 `&scratch` error[type_mismatch]: the argument for 'p' of 'larger' must be 'ptr<workgroup, buffer<128>>', but is 'ptr<workgroup, buffer<64>>'
  let smaller: ptr<workgroup, buffer<16>> = &scratch;
//! 45 `&scratch` error[type_mismatch]: the initializer must be 'ptr<workgroup, buffer<16>>', but is 'ptr<workgroup, buffer<64>>'
}

// --- accept: a view of a runtime-sized parameter is checked at run time
var<workgroup> scratch: buffer<16>;
fn view(p: ptr<workgroup, buffer>) { _ = bufferView<mat4x4f>(p, 0); }
fn f() { view(&scratch); }

// --- reject: views of one buffer alias (§11.4.1)
var<workgroup> scratch: buffer<16>;
fn copy(to: ptr<workgroup, u32>, source: ptr<workgroup, u32>) { *to = *source; }
fn f() { copy(bufferView<u32>(&scratch, 0), bufferView<u32>(&scratch, 4)); }
//! 45 `bufferView<u32>(&scratch, 4)` error[aliasing]: this pointer and an earlier argument point into the same variable, and 'copy' writes through 'to'
//!   15 `bufferView<u32>(&scratch, 0)` note: the other pointer is here; pass a copy in place of one of them

// --- reject: a view of writable memory varies, and its length does not
var<workgroup> scratch: buffer<16>;
fn f() {
  if bufferLength(&scratch) == 16 { workgroupBarrier(); }
  if *bufferView<u32>(&scratch, 0) == 0 { storageBarrier(); }
//! 43 `storageBarrier` error[barrier_uniformity]: 'storageBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   6 `*` note: 'scratch' is writable workgroup memory, so this read may differ between invocations
//!   note: read the value with 'workgroupUniformLoad' to make it uniform
}

// --- reject: overrides are checked with the pipeline [override=size=18 override=start=32]
override size: u32;
override start: u32;
var<workgroup> a: buffer<size>;
//! 26 `size` error[invalid_size]: a buffer's size must be a multiple of 4, but is 18, with these override values
var<workgroup> b: buffer<32>;
@compute @workgroup_size(1) fn main() {
  _ = &a;
  _ = bufferView<u32>(&b, start);
//! 22 `(` error[invalid_argument]: a view of 4 bytes at offset 32 does not fit in a buffer of 32 bytes, with these override values
}
