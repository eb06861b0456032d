// The C++ interface. This is where every exception ends.
#include <algorithm>
#include <new>
#include <set>

#include "api/module_input.hpp"
#include "base/host_state.hpp"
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
  std::vector<std::string> files;
};

namespace {

SharedFile find_root(FileCache& files, std::string_view name, Diagnostics& diagnostics) {
  const FoundFile found = files.find(std::string(name));
  if (found.file) return found.file;
  diagnostics.stop(
      Problem::missing_file, kNowhere,
      format("cannot read '{}': {}", printable(name), found.unreadable.empty() ? "No such file" : found.unreadable));
}

std::vector<std::string> names_of_files(const Sources& sources) {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const Sources::Entry& entry : sources.entries()) {
    if (entry.is_file() && seen.insert(entry.file->name()).second) names.push_back(entry.file->name());
  }
  return names;
}

// Runs `step(pipeline, diagnostics, result)` if the module and the pipeline have no errors.
template <class Result, class Step>
Result with_pipeline(const Report& module_report, const Program* program, const PipelineOptions& options,
                     Pipeline::Purpose purpose, Step step) noexcept {
  const HostStateGuard guard;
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

bool is_feature(std::string_view name) noexcept { return find_name<Extension>(kExtensions, name).has_value(); }

const CodeInfo* code_info(size_t index) noexcept { return index < std::size(kProblems) ? &kProblems[index] : nullptr; }

Module Module::check(std::string_view source, const ModuleOptions& options) noexcept {
  return from({.text = source, .options = options});
}

Module Module::from(const Input& input) noexcept {
  const HostStateGuard guard;
  Module module;
  try {
    auto state = std::make_shared<State>();
    Diagnostics diagnostics;
    try {
      const SharedFile root =
          input.files == nullptr ? make_file("", input.text) : find_root(*input.files, input.root, diagnostics);
      check_module({root, input.options, input.files}, state->program, diagnostics, input.linked);
    } catch (const Stop&) {  // NOLINT(bugprone-empty-catch): the diagnostics say why.
    }
    state->report = diagnostics.finish(state->program.sources);
    if (input.files != nullptr) state->files = names_of_files(state->program.sources);
    module.state_ = std::move(state);
  } catch (const std::bad_alloc&) {
    module.state_ = nullptr;
  }
  return module;
}

const Report& Module::report() const noexcept { return state_ ? state_->report : out_of_memory_; }

const std::vector<std::string>& Module::files() const noexcept { return state_ ? state_->files : no_files_; }

bool Module::has_override(std::string_view name) const noexcept {
  return state_ && std::ranges::any_of(state_->program.overrides,
                                       [&](const Override& item) { return names_override(name, item); });
}

std::string Module::dump_ir() const noexcept {
  const HostStateGuard guard;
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
    const DeviceNeeds needs = device_needs(pipeline, diagnostics);
    for (EntryPointInfo& entry : result.reflection.entry_points) {
      entry.vulkan_features = needs.features;
      entry.vulkan_extensions = needs.extensions;
      entry.require_full_subgroups =
          entry.stage == Stage::compute && (entry.subgroup_size != 0 || needs.subgroup_matrices);
      // From SPIR-V 1.6 on, the size may vary without being asked to.
      entry.allow_varying_subgroup_size = needs.subgroups && entry.stage != Stage::vertex && entry.subgroup_size == 0 &&
                                          minor_version(pipeline.options.target) < 3;
    }
  };
  return with_pipeline<Reflected>(report(), state_ ? &state_->program : nullptr, options, Pipeline::Purpose::reflect,
                                  step);
}

}  // namespace wgslc
