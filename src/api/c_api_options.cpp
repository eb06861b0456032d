#include "api/c_api_options.hpp"

#include <array>

namespace wgslc::c_api {
namespace {

// Indexed by the C API's values, which put the default first.
constexpr std::array kTargets = {TargetEnv::vulkan1_1, TargetEnv::vulkan1_2, TargetEnv::vulkan1_3, TargetEnv::vulkan1_0,
                                 TargetEnv::vulkan1_4};
constexpr std::array kDebugInfos = {DebugInfo::names, DebugInfo::none, DebugInfo::full, DebugInfo::source};

std::vector<std::string> convert_texts(const char* const* texts, size_t count) {
  std::vector<std::string> converted;
  for (const char* text : or_empty(texts, count)) converted.emplace_back(or_empty(text));
  return converted;
}

}  // namespace

ModuleOptions convert(const wgslc_module_options& given) {
  ModuleOptions options{.disabled_features = convert_texts(given.disabled_features, given.disabled_feature_count),
                        .with = convert_texts(given.with, given.with_count),
                        .wesl = given.wesl,
                        .preprocess = given.preprocess,
                        .include_folders = convert_texts(given.include_folders, given.include_folder_count),
                        .native = given.native,
                        .auto_bind = given.auto_bind};
  for (const wgslc_package& package : or_empty(given.packages, given.package_count)) {
    options.packages.push_back({or_empty(package.name), or_empty(package.path)});
  }
  for (const wgslc_define& define : or_empty(given.defines, given.define_count)) {
    options.defines.push_back({.name = or_empty(define.name)});
    if (define.value != nullptr) options.defines.back().value = define.value;
  }
  return options;
}

PipelineOptions convert(const wgslc_pipeline_options& given) {
  if (given.target >= kTargets.size()) throw BadOption{"the target is not a WGSLC_TARGET_ value"};
  if (given.debug_info >= kDebugInfos.size()) throw BadOption{"debug_info is not a WGSLC_DEBUG_INFO_ value"};
  PipelineOptions options{.entry_point = or_empty(given.entry_point),
                          .webgpu_limits = given.webgpu_limits,
                          .target = kTargets[given.target],
                          .spec_constants = given.spec_constants,
                          .flip_y = given.flip_y,
                          .debug_info = kDebugInfos[given.debug_info],
                          .source_name = or_empty(given.source_name),
                          .bounds_checks = !given.no_bounds_checks,
                          .bound_loops = !given.no_loop_bounding,
                          .zero_workgroup_memory = !given.no_zero_workgroup,
                          .find_races = !given.no_race_check,
                          .mobile = given.mobile,
                          .robust_buffers = given.robust_buffers,
                          .robust_images = given.robust_images,
                          .point_size = !given.no_point_size,
                          .pair_stages = given.pair_stages};
  if (given.max_workgroup_storage != 0) options.max_workgroup_storage = given.max_workgroup_storage;
  for (const wgslc_override_value& value : or_empty(given.overrides, given.override_count)) {
    options.overrides.push_back({or_empty(value.name), value.value});
  }
  for (const wgslc_binding_remap& remap : or_empty(given.binding_remaps, given.binding_remap_count)) {
    options.binding_remaps.push_back({remap.group, remap.binding, remap.new_set, remap.new_binding});
  }
  return options;
}

VariantOptions convert(const wgslc_variant_options& given) {
  VariantOptions options{
      .module = convert(given.module), .pipeline = convert(given.pipeline), .module_only = given.module_only};
  for (const wgslc_variation& variation : or_empty(given.variations, given.variation_count)) {
    options.variations.push_back({or_empty(variation.name), convert_texts(variation.values, variation.value_count)});
  }
  return options;
}

}  // namespace wgslc::c_api
