//! The `wesl` crate behind a C interface. `wesl_shader.cpp` declares these functions.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};

use wesl::error::ResolveError;
use wesl::syntax::{ModulePath, PathOrigin};
use wesl::{CompileOptions, Resolver};

use crate::Receive;

#[repr(C)]
pub struct Module {
    path: *const c_char,
    source: *const c_char,
}

/// A shader's modules, in memory.
pub struct Project {
    root: ModulePath,
    modules: HashMap<ModulePath, &'static str>,
    options: CompileOptions,
}

impl Resolver for Project {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        let source = self.modules.get(&self.canonical_path(path));
        source.map(|&text| text.into()).ok_or_else(|| ResolveError::ModuleNotFound(path.clone(), "no file".into()))
    }

    /// The crate calls the package `b` that `a` imports `a/b`. Here all packages know one another.
    fn canonical_path(&self, path: &ModulePath) -> ModulePath {
        let mut path = path.clone();
        if let PathOrigin::Package(name) = &mut path.origin {
            name.drain(..name.rfind('/').map_or(0, |slash| slash + 1));
        }
        path
    }
}

/// `features` are those that are on. `bare` turns off the linker's own validation and its source map.
///
/// # Safety
/// Each array has its count of items, and each string ends with a NUL and outlives the project.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wesl_project(
    root: *const c_char,
    modules: *const Module,
    module_count: usize,
    features: *const *const c_char,
    feature_count: usize,
    bare: bool,
) -> Box<Project> {
    let text = |pointer| unsafe { CStr::from_ptr(pointer) }.to_str().unwrap();
    // The projects predate `public`.
    let mut options = CompileOptions { validate: !bare, sourcemap: !bare, visibility: false, ..Default::default() };
    for index in 0..feature_count {
        options.features.set(text(unsafe { *features.add(index) }), true);
    }
    let modules = unsafe { std::slice::from_raw_parts(modules, module_count) }
        .iter()
        .filter_map(|module| Some((text(module.path).parse().ok()?, text(module.source))))
        .collect();
    Box::new(Project { root: text(root).parse().unwrap(), modules, options })
}

/// Gives the linked WGSL, or else the error.
#[unsafe(no_mangle)]
pub extern "C" fn wesl_link(project: &Project, receive: Receive, context: *mut c_void) -> bool {
    let linked = wesl::compile(&project.root, &project.options, project);
    let text = linked.as_ref().map_or_else(ToString::to_string, ToString::to_string);
    receive(context, text.as_ptr(), text.len());
    linked.is_ok()
}

#[unsafe(no_mangle)]
pub extern "C" fn wesl_free(_project: Box<Project>) {}
