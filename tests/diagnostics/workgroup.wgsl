// The rules of workgroup memory.

// --- reject: declarations
override n = 4;
var<workgroup> a: u32 = 0;
//! 25 `0` error[invalid_declaration]: a workgroup variable cannot have an initializer; it starts at zero, so give it a type, assign it in the entry point, and then call 'workgroupBarrier()'
var<workgroup> b;
//! 16 `b` error[invalid_declaration]: 'b' needs a type, as in 'var<workgroup> b: u32;'
var<workgroup> c: array<f32>;
//! 19 `array<f32>` error[address_space]: 'workgroup' space cannot hold 'array<f32>': give it a size, which may be an override
var<workgroup> d: array<array<f32, n>, 4>;
//! 19 `array<array<f32, n>, 4>` error[invalid_type]: only the outermost array can be sized by an override; use one flat array and compute the index
var<workgroup, read_write> e: u32;
//! 16 `read_write` error[address_space]: only 'storage' takes an access mode; 'workgroup' is always 'read_write', so remove it
fn f() { var<workgroup> g: u32; }
//! 14 `workgroup` error[address_space]: 'var<workgroup>' must be declared at module scope; move it out of the function

// --- reject: only compute shaders reach it
var<workgroup> tile: f32;
fn peek() -> f32 { return tile; }
//! 27 `tile` error[wrong_stage]: the workgroup variable 'tile' is only for compute shaders, but the fragment entry point 'main' uses it; use 'var<private>' or a buffer there
//!   +1:27 `peek` note: 'main' reaches it through this call
@fragment fn main() { _ = peek(); }

// --- accept: exactly the limit, counting only what the entry point uses [compile]
var<workgroup> tile: array<f32, 4092>;
var<workgroup> flag: bool;
var<workgroup> unused: array<f32, 4096>;
@compute @workgroup_size(1) fn main() { _ = &tile; _ = flag; }

// --- reject: each variable is rounded up to 16 bytes
var<workgroup> tile: array<f32, 4093>;
var<workgroup> flag: bool;
@compute @workgroup_size(1) fn main() { _ = &tile; _ = flag; }
//! 32 `main` error[workgroup_storage]: 'main' uses 16400 bytes of workgroup memory, over the limit of 16384: 'tile' takes 16384, 'flag' takes 16
//!   note: each variable is rounded up to 16 bytes; shrink them, or raise the limit if the device allows more

// --- accept: a higher limit [max_workgroup_storage=32768]
var<workgroup> tile: array<f32, 8192>;
@compute @workgroup_size(1) fn main() { _ = &tile; }

// --- reject: the limit holds after overrides have values [override=width=65]
override width = 8;
var<workgroup> tile: array<f32, width * width>;
@compute @workgroup_size(1) fn main() { _ = &tile; }
//! 32 `main` error[workgroup_storage]: 'main' uses 16912 bytes of workgroup memory, over the limit of 16384: 'tile' takes 16912
//!   note: each variable is rounded up to 16 bytes; shrink them, or raise the limit if the device allows more

// --- accept: a size that cannot be checked yet
override width: u32;
override height: u32;
override area = width * height;
var<workgroup> tile: array<f32, area>;
//! 16 `tile` warning[missing_override]: the size of the workgroup variable 'tile' is not checked against the limit; to check it, give a value to 'width', 'height'
@compute @workgroup_size(1) fn main() { _ = &tile; }

// --- reject: what is known is already too much
override n: u32;
var<workgroup> known: array<f32, 5000>;
var<workgroup> open: array<f32, n>;
//! 16 `open` warning[missing_override]: the size of the workgroup variable 'open' is not checked against the limit; to check it, give a value to 'n'
@compute @workgroup_size(1) fn main() { _ = &known; _ = &open; }
//! 32 `main` error[workgroup_storage]: 'main' uses at least 20000 bytes of workgroup memory, over the limit of 16384: 'known' takes 20000
//!   note: each variable is rounded up to 16 bytes; shrink them, or raise the limit if the device allows more

// --- reject: a long list of shares is cut short [max_workgroup_storage=16]
var<workgroup> v0: u32; var<workgroup> v1: u32; var<workgroup> v2: u32; var<workgroup> v3: u32;
var<workgroup> v4: u32; var<workgroup> v5: u32; var<workgroup> v6: u32; var<workgroup> v7: u32;
var<workgroup> v8: u32; var<workgroup> v9: u32; var<workgroup> v10: u32; var<workgroup> v11: u32;
var<workgroup> v12: u32; var<workgroup> v13: u32; var<workgroup> v14: u32; var<workgroup> v15: u32;
var<workgroup> v16: u32; var<workgroup> v17: u32; var<workgroup> v18: u32; var<workgroup> v19: u32;
var<workgroup> v20: u32; var<workgroup> v21: u32; var<workgroup> v22: u32; var<workgroup> v23: u32;
var<workgroup> v24: u32; var<workgroup> v25: u32; var<workgroup> v26: u32; var<workgroup> v27: u32;
var<workgroup> v28: u32; var<workgroup> v29: u32; var<workgroup> v30: u32; var<workgroup> v31: u32;
var<workgroup> v32: u32; var<workgroup> v33: u32;
@compute @workgroup_size(1) fn main() {
//! 32 `main` error[workgroup_storage]: 'main' uses 544 bytes of workgroup memory, over the limit of 16: 'v0' takes 16, 'v1' takes 16, 'v10' takes 16, 'v11' takes 16, 'v12' takes 16, 'v13' takes 16, 'v14' takes 16, 'v15' takes 16, 'v16' takes 16, 'v17' takes 16, 'v18' takes 16, 'v19' takes 16, 'v2' takes 16, 'v20' takes 16, 'v21' takes 16, 'v22' takes 16, 'v23' takes 16, 'v24' takes 16, 'v25' takes 16, 'v26' takes 16, 'v27' takes 16, 'v28' takes 16, 'v29' takes 16, 'v3' takes 16, 'v30' takes 16, 'v31' takes 16, 'v32' takes 16, 'v33' takes 16, 'v4' takes 16, 'v5' takes 16, 'v6' takes 16, 'v7' takes 16, and 2 smaller ones
//!   note: each variable is rounded up to 16 bytes; shrink them, or raise the limit if the device allows more
  _ = v0 + v1 + v2 + v3 + v4 + v5 + v6 + v7 + v8 + v9 + v10 + v11 + v12 + v13 + v14 + v15 + v16;
  _ = v17 + v18 + v19 + v20 + v21 + v22 + v23 + v24 + v25 + v26 + v27 + v28 + v29 + v30 + v31 + v32 + v33;
}

// --- reject: a stage limit is traced through every call
var<workgroup> tile: f32;
fn inner() -> f32 { return tile; }
//! 28 `tile` error[wrong_stage]: the workgroup variable 'tile' is only for compute shaders, but the fragment entry point 'main' uses it; use 'var<private>' or a buffer there
//!   +1:28 `inner` note: 'outer' reaches it through this call
//!   +2:27 `outer` note: 'main' reaches it through this call
fn outer() -> f32 { return inner(); }
@fragment fn main() { _ = outer(); }
