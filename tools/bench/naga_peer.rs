//! naga behind a C interface, set to do the work that wgslc does and no more. `measure.cpp` declares these functions.

use std::error::Error;
use std::ffi::{CStr, c_char, c_void};

use naga::back::{PipelineConstants, pipeline_constants::process_overrides, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{ModuleInfo, ValidationFlags, Validator};

mod wesl_peer;

pub struct Checked {
    module: naga::Module,
    info: ModuleInfo,
}

#[repr(C)]
pub struct Override {
    name: *const c_char,
    value: f64,
}

/// Lends the caller the SPIR-V, or else the error's text.
type Receive = extern "C" fn(context: *mut c_void, bytes: *const u8, size: usize);

fn report(error: &dyn Error, receive: Receive, context: *mut c_void) {
    let causes: Vec<String> = std::iter::successors(Some(error), |&e| e.source()).map(|e| e.to_string()).collect();
    let text = causes.join(": ");
    receive(context, text.as_ptr(), text.len());
}

fn check(source: &str) -> Result<Checked, Box<dyn Error>> {
    let module = naga::front::wgsl::parse_str(source)?;
    let info = Validator::new(ValidationFlags::all(), naga::valid::Capabilities::all()).validate(&module)?;
    Ok(Checked { module, info })
}

fn write(checked: &Checked, entry: &str, constants: &PipelineConstants) -> Result<Vec<u32>, Box<dyn Error>> {
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::CLAMP_FRAG_DEPTH,
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            image_load: BoundsCheckPolicy::Restrict,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::Polyfill,
        force_loop_bounding: true,
        emit_int_div_checks: true,
        ..Default::default()
    };
    let chosen = checked.module.entry_points.iter().find(|point| point.name == entry).map(|point| (point.stage, entry));
    let (module, info) = process_overrides(&checked.module, &checked.info, chosen, constants)?;
    let pipeline = chosen.map(|(shader_stage, name)| spv::PipelineOptions { shader_stage, entry_point: name.into() });
    Ok(spv::write_vec(&module, &info, &options, pipeline.as_ref())?)
}

/// # Safety
/// `source` points to `size` bytes of UTF-8. naga is not charged for checking that, although wgslc does check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn naga_check(
    source: *const u8,
    size: usize,
    receive: Receive,
    context: *mut c_void,
) -> Option<Box<Checked>> {
    let text = unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(source, size)) };
    check(text).map(Box::new).map_err(|error| report(&*error, receive, context)).ok()
}

/// An empty `entry` selects every entry point.
///
/// # Safety
/// `overrides` points to `count` items, and each string ends with a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn naga_write(
    checked: &Checked,
    entry: *const c_char,
    overrides: *const Override,
    count: usize,
    receive: Receive,
    context: *mut c_void,
) -> bool {
    let text = |pointer| unsafe { CStr::from_ptr(pointer) }.to_string_lossy();
    let constants =
        (0..count).map(|i| unsafe { &*overrides.add(i) }).map(|o| (text(o.name).into_owned(), o.value)).collect();
    write(checked, &text(entry), &constants)
        .map(|words| receive(context, words.as_ptr().cast(), size_of_val(&*words)))
        .map_err(|error| report(&*error, receive, context))
        .is_ok()
}

#[unsafe(no_mangle)]
pub extern "C" fn naga_free(_checked: Option<Box<Checked>>) {}
