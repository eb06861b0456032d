// wgslc: a WGSL to SPIR-V compiler.
//
//   const wgslc::Module module = wgslc::Module::check(source);
//   const wgslc::Compiled compiled = module.compile({.entry_point = "main", .overrides = {{"tile", 16}}});
//   if (compiled.ok()) use(compiled.spirv); else show(compiled.diagnostics);
//
// The library has no global state. It never prints, exits, aborts or throws.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/diagnostic.hpp"
#include "wgslc/export.h"
#include "wgslc/options.hpp"
#include "wgslc/reflection.hpp"
#include "wgslc/render.hpp"

namespace wgslc {

/// As `major.minor.patch`, followed by a NUL.
WGSLC_API std::string_view version() noexcept;

/// Whether `name` can go in `ModuleOptions::disabled_features`.
WGSLC_API bool is_feature(std::string_view name) noexcept;

/// Each code that a diagnostic can have, for the indices from 0 until it gives null.
WGSLC_API const CodeInfo* code_info(size_t index) noexcept;

struct Checked : Report {
  std::vector<RaceCheck> race_checks;  ///< For each selected compute entry point, if races were looked for.
};

struct Compiled : Report {
  std::vector<uint32_t> spirv;  ///< Empty unless `ok()`.
};

struct Reflected : Report {
  Reflection reflection;  ///< Empty unless `ok()`.
};

/// A checked shader module. It is immutable and cheap to copy, and any number of threads may use it at once.
///
/// The pipeline steps report pipeline-creation errors, and do not repeat the module's own warnings. On a module
/// that has errors, they fail with the module's report.
class WGSLC_API Module {
 public:
  /// Checks UTF-8 text for shader-creation errors. The module keeps its own copy of the text.
  [[nodiscard]] static Module check(std::string_view source, const ModuleOptions& options = {}) noexcept;

  [[nodiscard]] const Report& report() const noexcept;
  [[nodiscard]] bool ok() const noexcept { return report().ok(); }

  /// The names of the files that a `Project` read for it, even if it has errors: the root, and then each other once.
  [[nodiscard]] const std::vector<std::string>& files() const noexcept;

  /// Whether an override has this name, or this `@id` in decimal. A module with errors knows the names that were
  /// parsed.
  [[nodiscard]] bool has_override(std::string_view name) const noexcept;

  /// The checked code as text, for people who work on the compiler: its form may change in any version. Empty if the
  /// module has errors, or memory ran out.
  [[nodiscard]] std::string dump_ir() const noexcept;

  /// Checks the selected entry points without writing SPIR-V. Where an override has no value, it checks all that
  /// does not depend on it, and warns if that leaves the size of a workgroup variable unchecked. It also warns
  /// of races and bad indices in workgroup memory.
  [[nodiscard]] Checked check_pipeline(const PipelineOptions& options = {}) const noexcept;

  /// Writes one SPIR-V module with the selected entry points.
  [[nodiscard]] Compiled compile(const PipelineOptions& options = {}) const noexcept;

  /// Describes what `compile` writes for the same options. An override may lack a value.
  [[nodiscard]] Reflected reflect(const PipelineOptions& options = {}) const noexcept;

 private:
  friend class Project;
  struct Input;
  struct State;
  Module() = default;
  static Module from(const Input& input) noexcept;

  std::shared_ptr<const State> state_;  // Null after a failed allocation.
  Report out_of_memory_{ReportStatus::out_of_memory, {}};
  std::vector<std::string> no_files_;
};

}  // namespace wgslc
