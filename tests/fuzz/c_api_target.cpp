// The target that compares the C API with the C++ one.
#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "fuzz/input.hpp"
#include "fuzz/properties.hpp"
#include "fuzz/targets.hpp"
#include "wgslc/wgslc.h"

namespace wgslc::fuzz {
namespace {

using OwnedModule = std::unique_ptr<wgslc_module, decltype(&wgslc_module_destroy)>;
using OwnedResult = std::unique_ptr<const wgslc_result, decltype(&wgslc_result_destroy)>;

// Comparing reads every string and array that a result points to, which lets the sanitizer see a stray pointer.
struct Same {
  template <class C, class Cpp>
  bool list(const C* items, size_t count, const std::vector<Cpp>& expected) const {
    return std::equal(items, items + count, expected.begin(), expected.end(), *this);
  }
  template <class T>
  bool optional(bool present, T value, std::optional<T> expected) const {
    return (present ? std::optional(value) : std::nullopt) == expected;
  }
  template <class C, class Cpp>
  bool named(const C& a, const Cpp& b) const {
    return a.name == b.name && a.type == b.type;
  }

  bool operator()(uint32_t a, uint32_t b) const { return a == b; }
  bool operator()(const char* a, const std::string& b) const { return a == b; }
  bool operator()(wgslc_position a, Position b) const {
    return a.offset == b.offset && a.line == b.line && a.column == b.column;
  }
  bool operator()(const wgslc_note& a, const Note& b) const {
    return a.message == b.message && (*this)(a.range.begin, b.range.begin) && (*this)(a.range.end, b.range.end);
  }
  bool operator()(const wgslc_diagnostic& a, const Diagnostic& b) const {
    return Severity(a.severity) == b.severity && (*this)(wgslc_note{a.message, a.range}, Note{b.message, b.range}) &&
           list(a.notes, a.note_count, b.notes);
  }
  bool operator()(const wgslc_binding_info& a, const BindingInfo& b) const {
    return named(a, b) && a.set == b.set && a.binding == b.binding && BindingKind(a.kind) == b.kind &&
           Access(a.access) == b.access && a.min_size == b.min_size &&
           (a.texture == nullptr ? !b.texture : b.texture && a.texture->format == b.texture->format);
  }
  bool operator()(const wgslc_interface_info& a, const InterfaceInfo& b) const {
    return named(a, b) && a.builtin == b.builtin && optional(a.has_location, a.location, b.location) &&
           optional(a.has_blend_src, a.blend_src, b.blend_src) && a.interpolation == b.interpolation &&
           a.sampling == b.sampling;
  }
  bool operator()(const wgslc_workgroup_variable_info& a, const WorkgroupVariableInfo& b) const {
    return named(a, b) && optional(a.has_bytes, a.bytes, b.bytes);
  }
  bool operator()(const wgslc_override_info& a, const OverrideInfo& b) const {
    return a.name == b.name && ScalarType(a.type) == b.type && optional(a.has_id, a.id, b.id) &&
           a.spec_id == b.spec_id && a.has_default == b.has_default && optional(a.has_value, a.value, b.value);
  }
  bool operator()(const wgslc_entry_point_info& a, const EntryPointInfo& b) const {
    return a.name == b.name && Stage(a.stage) == b.stage && std::ranges::equal(a.workgroup_size, b.workgroup_size) &&
           a.subgroup_size == b.subgroup_size && a.workgroup_bytes == b.workgroup_bytes &&
           a.push_constant_size == b.push_constant_size &&
           list(a.workgroup_variables, a.workgroup_variable_count, b.workgroup_variables) &&
           list(a.bindings, a.binding_count, b.bindings) && list(a.inputs, a.input_count, b.inputs) &&
           list(a.outputs, a.output_count, b.outputs) && list(a.overrides, a.override_count, b.overrides) &&
           list(a.vulkan_features, a.vulkan_feature_count, b.vulkan_features);
  }
  bool operator()(const wgslc_member_info& a, const MemberInfo& b) const {
    return named(a, b) && a.offset == b.offset && a.size == b.size;
  }
  bool operator()(const wgslc_struct_info& a, const StructInfo& b) const {
    return a.name == b.name && a.size == b.size && a.alignment == b.alignment &&
           list(a.members, a.member_count, b.members);
  }
};

void require_same(const wgslc_result& result, const Report& report, const std::vector<uint32_t>& spirv = {},
                  const Reflection& reflection = {}) {
  const Same same;
  require(Status(result.status) == report.status &&
              same.list(result.diagnostics, result.diagnostic_count, report.diagnostics),
          "both APIs give the same report");
  require(same.list(result.spirv, result.spirv_word_count, spirv), "both APIs give the same SPIR-V");
  require(same.list(result.entry_points, result.entry_point_count, reflection.entry_points) &&
              same.list(result.structs, result.struct_count, reflection.structs),
          "both APIs give the same reflection");
}

// The header's words that are not override values. `-feature` disables one, and any other names an entry point.
void read_names(std::string_view header, ModuleOptions& module_options, std::string& entry_point) {
  for (size_t at = header.find(' '); at != std::string_view::npos; at = header.find(' ', at + 1)) {
    const std::string word(header.substr(at + 1, header.find_first_of(" \n", at + 1) - at - 1));
    if (word.starts_with('-')) module_options.disabled_features.push_back(word.substr(1));
    if (word.find_first_of("-=") == std::string::npos) entry_point = word;
  }
}

}  // namespace

void fuzz_c_api(std::string_view input) {
  const std::string_view header = header_of(input);
  if (header.contains('\0')) return;  // A C string cannot hold it.
  ModuleOptions module_options;
  std::string entry_point;
  read_names(header, module_options, entry_point);
  const std::string_view source = input.substr(header.size());  // So that names need not be valid UTF-8.

  std::vector<const char*> features;
  for (const std::string& name : module_options.disabled_features) {
    features.push_back(name.empty() ? nullptr : name.c_str());
    require(wgslc_is_feature(features.back()) == is_feature(name), "both APIs know the same features");
  }
  const wgslc_module_options c_module_options{features.data(), features.size()};
  OwnedModule c_module(wgslc_module_create(source.data(), source.size(), &c_module_options), wgslc_module_destroy);
  const Module module = Module::check(source, module_options);
  check_report(source, module.report());
  require_same(*wgslc_module_report(c_module.get()), module.report());

  PipelineOptions options = options_of(input, module);
  if (!entry_point.empty()) options.entry_point = entry_point;
  std::vector<wgslc_override_value> values;
  for (const OverrideValue& given : options.overrides) {
    values.push_back({given.name.empty() ? nullptr : given.name.c_str(), given.value});
    require(wgslc_module_has_override(c_module.get(), values.back().name) == module.has_override(given.name),
            "both APIs know the same overrides");
  }
  std::vector<wgslc_binding_remap> remaps;
  remaps.reserve(options.binding_remaps.size());
  for (const auto& [group, binding, set, to] : options.binding_remaps) remaps.push_back({group, binding, set, to});
  constexpr uint32_t kDebugInfos[] = {WGSLC_DEBUG_INFO_NONE, WGSLC_DEBUG_INFO_NAMES, WGSLC_DEBUG_INFO_FULL,
                                      WGSLC_DEBUG_INFO_SOURCE};
  wgslc_pipeline_options c_options{.entry_point = options.entry_point.empty() ? nullptr : options.entry_point.c_str(),
                                   .overrides = values.data(),
                                   .override_count = values.size(),
                                   .max_workgroup_storage = options.max_workgroup_storage,
                                   .webgpu_limits = options.webgpu_limits,
                                   .target = static_cast<uint32_t>(options.target),
                                   .spec_constants = options.spec_constants,
                                   .flip_y = options.flip_y,
                                   .binding_remaps = remaps.data(),
                                   .binding_remap_count = remaps.size(),
                                   .debug_info = kDebugInfos[static_cast<size_t>(options.debug_info)],
                                   .source_name = options.source_name.c_str(),
                                   .no_bounds_checks = !options.bounds_checks,
                                   .no_loop_bounding = !options.bound_loops,
                                   .no_zero_workgroup = !options.zero_workgroup_memory,
                                   .mobile = options.mobile,
                                   .robust_buffers = options.robust_buffers,
                                   .robust_images = options.robust_images,
                                   .no_point_size = !options.point_size,
                                   .pair_stages = options.pair_stages};
  const auto run = [&](auto step) { return OwnedResult(step(c_module.get(), &c_options), wgslc_result_destroy); };
  const OwnedResult checked = run(wgslc_check_pipeline);
  const OwnedResult compiled = run(wgslc_compile);
  const OwnedResult reflected = run(wgslc_reflect);
  (input.size() % 2 == 0 ? c_options.target : c_options.debug_info) = 5 + static_cast<uint32_t>(input.size());
  require(run(wgslc_compile)->status == WGSLC_STATUS_ERROR, "a value outside its enumeration is an error");

  c_module.reset();  // Results outlive their module.
  const Outcome outcome = check_pipeline_steps(source, module, options);
  require_same(*checked, outcome.checked);
  require_same(*compiled, outcome.compiled, outcome.compiled.spirv);
  require_same(*reflected, outcome.reflected, {}, outcome.reflected.reflection);
}

}  // namespace wgslc::fuzz
