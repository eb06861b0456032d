// The C API, as a thin layer over the C++ one. That never throws, so only this layer's own allocations can.
#include <array>
#include <memory>
#include <span>
#include <variant>

#include "api/c_api_views.hpp"
#include "base/problems.hpp"
#include "base/unicode.hpp"
#include "wgslc/wgslc.h"
#include "wgslc/wgslc.hpp"

namespace wgslc::c_api {

/// Each result that the API gives out is one of these.
struct Result : wgslc_result {
  const Report* report = nullptr;  ///< What it is a view of. Null if memory ran out.
};

}  // namespace wgslc::c_api

struct wgslc_module {  // NOLINT(readability-identifier-naming): the C API names it.
  wgslc::Module module;
  wgslc::c_api::Views views;
  wgslc::c_api::Result report;
};

namespace wgslc::c_api {
namespace {

/// Needs no memory, so that a step always has a result to give.
constexpr Result kOutOfMemoryResult{{.status = WGSLC_STATUS_OUT_OF_MEMORY}};

struct OwnedResult : Result {
  std::variant<Report, Checked, Compiled, Reflected> outcome;
  Views views;
};

const char* or_empty(const char* text) { return text == nullptr ? "" : text; }

template <typename T>
std::span<const T> or_empty(const T* items, size_t count) {
  return {items, items == nullptr ? 0 : count};
}

// Indexed by the C API's values, which put the default first.
constexpr std::array kTargets = {TargetEnv::vulkan1_1, TargetEnv::vulkan1_2, TargetEnv::vulkan1_3};
constexpr std::array kDebugInfos = {DebugInfo::names, DebugInfo::none, DebugInfo::full};

PipelineOptions convert_options(const wgslc_pipeline_options& given) {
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
                          .find_races = !given.no_race_check};
  if (given.max_workgroup_storage != 0) options.max_workgroup_storage = given.max_workgroup_storage;
  for (const wgslc_override_value& value : or_empty(given.overrides, given.override_count)) {
    options.overrides.push_back({or_empty(value.name), value.value});
  }
  for (const wgslc_binding_remap& remap : or_empty(given.binding_remaps, given.binding_remap_count)) {
    options.binding_remaps.push_back({remap.group, remap.binding, remap.new_set, remap.new_binding});
  }
  return options;
}

template <typename Outcome>
const wgslc_result* own(Outcome outcome) {
  auto owned = std::make_unique<OwnedResult>();
  const Outcome& kept = owned->outcome.emplace<Outcome>(std::move(outcome));
  static_cast<Result&>(*owned) = {owned->views.view(kept), &kept};
  return owned.release();
}

const wgslc_result* bad_option(const char* message) {
  return own(Report{Status::error, {{.message = message, .code = std::string(row_of(Problem::invalid_option).code)}}});
}

template <typename Step>
const wgslc_result* run_step(const wgslc_module* module, const wgslc_pipeline_options* options, Step step) try {
  if (module == nullptr) return &kOutOfMemoryResult;
  const wgslc_pipeline_options given = options == nullptr ? wgslc_pipeline_options{} : *options;
  if (given.target >= kTargets.size()) return bad_option("the target is not a WGSLC_TARGET_ value");
  if (given.debug_info >= kDebugInfos.size()) return bad_option("debug_info is not a WGSLC_DEBUG_INFO_ value");
  return own((module->module.*step)(convert_options(given)));
} catch (...) {
  return &kOutOfMemoryResult;
}

}  // namespace
}  // namespace wgslc::c_api

const char* wgslc_version(void) { return wgslc::version().data(); }

bool wgslc_is_feature(const char* name) { return wgslc::is_feature(wgslc::c_api::or_empty(name)); }

bool wgslc_get_code(size_t index, wgslc_code_info* info) {
  if (index >= wgslc::codes().size() || info == nullptr) return false;
  const auto& [code, description, help] = wgslc::codes()[index];
  *info = {code.data(), description.data(),
           help.data()};  // NOLINT(bugprone-suspicious-stringview-data-usage): each has a NUL.
  return true;
}

wgslc_module* wgslc_module_create(const char* source, size_t size, const wgslc_module_options* options) try {
  using wgslc::c_api::or_empty;
  wgslc::ModuleOptions converted;
  if (options != nullptr) {
    for (const char* name : or_empty(options->disabled_features, options->disabled_feature_count)) {
      converted.disabled_features.emplace_back(or_empty(name));
    }
  }
  const std::string_view text = source == nullptr ? "" : std::string_view(source, size);
  std::unique_ptr<wgslc_module> module(new wgslc_module{wgslc::Module::check(text, converted)});
  module->report = {module->views.view(module->module.report()), &module->module.report()};
  return module.release();
} catch (...) {
  return nullptr;
}

void wgslc_module_destroy(wgslc_module* module) { delete module; }

const wgslc_result* wgslc_module_report(const wgslc_module* module) {
  return module == nullptr ? &wgslc::c_api::kOutOfMemoryResult : &module->report;
}

bool wgslc_module_has_override(const wgslc_module* module, const char* name) {
  return module != nullptr && module->module.has_override(wgslc::c_api::or_empty(name));
}

const wgslc_result* wgslc_check_pipeline(const wgslc_module* module, const wgslc_pipeline_options* options) {
  return wgslc::c_api::run_step(module, options, &wgslc::Module::check_pipeline);
}

const wgslc_result* wgslc_compile(const wgslc_module* module, const wgslc_pipeline_options* options) {
  return wgslc::c_api::run_step(module, options, &wgslc::Module::compile);
}

const wgslc_result* wgslc_reflect(const wgslc_module* module, const wgslc_pipeline_options* options) {
  return wgslc::c_api::run_step(module, options, &wgslc::Module::reflect);
}

size_t wgslc_render(const wgslc_result* result, const wgslc_render_options* options, char* buffer, size_t size) {
  wgslc::RenderOptions converted;
  if (options != nullptr) {
    if (*wgslc::c_api::or_empty(options->name) != '\0') converted.name = options->name;
    converted.colour = options->colour;
  }
  const wgslc::Report out_of_memory{.status = wgslc::Status::out_of_memory};
  const wgslc::Report* const report = static_cast<const wgslc::c_api::Result*>(result)->report;
  const std::string text = wgslc::render(report == nullptr ? out_of_memory : *report, converted);
  if (buffer != nullptr && size != 0) buffer[text.copy(buffer, wgslc::utf8_prefix(text, size - 1).size())] = '\0';
  return text.size();
}

void wgslc_result_destroy(const wgslc_result* result) {
  if (result != &wgslc::c_api::kOutOfMemoryResult) delete static_cast<const wgslc::c_api::OwnedResult*>(result);
}
