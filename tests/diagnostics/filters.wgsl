// Diagnostic filters (§2.3).

// --- accept: the nearest filter sets the severity
diagnostic(warning, derivative_uniformity);
@fragment fn main(@location(0) x: f32) {
  if x > 0 { _ = dpdx(x); }
//! 18 `dpdx` warning[derivative_uniformity]: 'dpdx' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:32 `x` note: the input 'x' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
  @diagnostic(info, derivative_uniformity) if x > 0 { _ = dpdy(x); }
//! 59 `dpdy` info[derivative_uniformity]: 'dpdy' must be called in uniform control flow
//!   44 `if` note: control flow depends on this condition
//!   -2:32 `x` note: the input 'x' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
  if x > 0 @diagnostic(off, derivative_uniformity) { _ = fwidth(x); }
}

// --- reject: the filter at the builtin counts, not the one at its caller
fn slope(x: f32) -> f32 { return dpdx(x); }
//! 34 `dpdx` error[derivative_uniformity]: 'dpdx' must be called in uniform control flow, and may not be when 'main' calls 'slope'
//!   +2:57 `slope` note: it is reached through this call to 'slope'
//!   +2:42 `if` note: control flow depends on this condition
//!   +2:32 `x` note: the input 'x' may differ between invocations
//!   note: move the call before the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
@diagnostic(off, derivative_uniformity)
@fragment fn main(@location(0) x: f32) { if x > 0 { _ = slope(x); } }

// --- reject: no filter allows a barrier
enable subgroups;
diagnostic(off, derivative_uniformity);
diagnostic(off, subgroup_uniformity);
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { _ = subgroupElect(); workgroupBarrier(); }
//! 36 `workgroupBarrier` error[barrier_uniformity]: 'workgroupBarrier' must be called in uniform control flow
//!   3 `if` note: control flow depends on this condition
//!   -1:70 `i` note: the input 'i' may differ between invocations
//!   note: every invocation must reach the barrier together: move it out of the branch, or share the value through workgroup memory and read it with 'workgroupUniformLoad'
}

// --- accept: unknown rules, and a directive that repeats itself
diagnostic(off, derivative_uniformty);
//! 17 `derivative_uniformty` warning[diagnostic_filter]: unknown diagnostic rule 'derivative_uniformty'; did you mean 'derivative_uniformity'?
diagnostic(off, another.compilers_rule);
diagnostic(off, subgroup_uniformity);
diagnostic(off, subgroup_uniformity);

// --- reject: bad filters
diagnostic(warn, subgroup_uniformity);
//! 12 `warn` error[diagnostic_filter]: unknown severity 'warn'; the choices are error, warning, info, off
diagnostic(off, derivative_uniformity);
diagnostic(error, derivative_uniformity);
//! 19 `derivative_uniformity` error[diagnostic_filter]: this rule already has a filter here
//!   -1:12 `off` note: its severity is set to 'off'
@diagnostic(off, derivative_uniformity) @diagnostic(off, derivative_uniformity) fn f() {}
//! 58 `derivative_uniformity` error[diagnostic_filter]: this rule already has a filter here
//!   13 `off` note: its severity is set to 'off'
@diagnostic(off, derivative_uniformity) const a = 1;
//! 2 `diagnostic` error[invalid_attribute]: '@diagnostic' applies only to functions, blocks, and if, switch and loop statements
