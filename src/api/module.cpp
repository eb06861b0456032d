// The C++ interface. This is where every exception ends.
#include <algorithm>
#include <new>

#include "front/front.hpp"
#include "ir/dump.hpp"
#include "pipeline/reflect.hpp"
#include "races/races.hpp"
#include "spirv/emit.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc {

struct Module::State {
  State() {}  // NOLINT(modernize-use-equals-default): value-initialization would clear the program's inline arrays.

  Program program;
  Report report;
};

namespace {

// Runs `step(pipeline, diagnostics, result)` if the module and the pipeline have no errors.
template <class Result, class Step>
Result with_pipeline(const Report& module_report, const Program* program, const PipelineOptions& options,
                     Pipeline::Purpose purpose, Step step) noexcept {
  Result result;
  Report& report = result;
  try {
    if (!module_report.ok()) {
      report = module_report;
      return result;
    }
    Diagnostics diagnostics;
    try {
      const Pipeline pipeline(*program, options, purpose, diagnostics);
      if (!diagnostics.has_errors()) step(pipeline, diagnostics, result);
    } catch (const Stop&) {
      result = {};
    }
    report = diagnostics.finish(program->sources);
  } catch (const std::bad_alloc&) {
    result = {};
    report.status = Status::out_of_memory;
  }
  return result;
}

}  // namespace

std::string_view version() noexcept { return WGSLC_VERSION; }

bool is_feature(std::string_view name) noexcept { return find_name<Extension>(kExtensionNames, name).has_value(); }

std::span<const CodeInfo> codes() noexcept { return kProblems; }

Module Module::check(std::string_view source, const ModuleOptions& options) noexcept {
  Module module;
  try {
    auto state = std::make_shared<State>();
    Diagnostics diagnostics;
    try {
      // One byte past the limit is enough to refuse it.
      const auto root = std::make_shared<SourceFile>("", source.substr(0, limits::kSourceBytes + 1));
      check_module({root, options}, state->program, diagnostics);
    } catch (const Stop&) {  // NOLINT(bugprone-empty-catch): the diagnostics say why.
    }
    state->report = diagnostics.finish(state->program.sources);
    module.state_ = std::move(state);
  } catch (const std::bad_alloc&) {
    module.state_ = nullptr;
  }
  return module;
}

const Report& Module::report() const noexcept { return state_ ? state_->report : out_of_memory_; }

bool Module::has_override(std::string_view name) const noexcept {
  return state_ && std::ranges::any_of(state_->program.overrides,
                                       [&](const Override& item) { return names_override(name, item); });
}

std::string Module::dump_ir() const noexcept {
  try {
    return ok() ? dump(state_->program) : "";
  } catch (const std::bad_alloc&) {
    return {};
  }
}

Checked Module::check_pipeline(const PipelineOptions& options) const noexcept {
  const auto step = [](const Pipeline& pipeline, Diagnostics& diagnostics, Checked& result) {
    if (pipeline.options.find_races) result.race_checks = check_races(pipeline, diagnostics);
  };
  return with_pipeline<Checked>(report(), state_ ? &state_->program : nullptr, options, Pipeline::Purpose::check, step);
}

Compiled Module::compile(const PipelineOptions& options) const noexcept {
  const auto step = [](const Pipeline& pipeline, Diagnostics& diagnostics, Compiled& result) {
    result.spirv = emit_spirv(pipeline, diagnostics);
  };
  return with_pipeline<Compiled>(report(), state_ ? &state_->program : nullptr, options, Pipeline::Purpose::compile,
                                 step);
}

Reflected Module::reflect(const PipelineOptions& options) const noexcept {
  const auto step = [](const Pipeline& pipeline, Diagnostics& diagnostics, Reflected& result) {
    result.reflection = wgslc::reflect(pipeline, diagnostics);
    Budget budget(diagnostics, "finding the features that each entry point needs");
    for (size_t i = 0; i < pipeline.entries().size(); ++i) {
      result.reflection.entry_points[i].vulkan_features =
          vulkan_features(pipeline, pipeline.entries()[i], budget, diagnostics);
    }
  };
  return with_pipeline<Reflected>(report(), state_ ? &state_->program : nullptr, options, Pipeline::Purpose::reflect,
                                  step);
}

}  // namespace wgslc
