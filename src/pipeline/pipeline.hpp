// The second step's input: a program with its entry points chosen and its overrides evaluated. Making one reports the
// pipeline-creation errors.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "base/budget.hpp"
#include "ir/program.hpp"
#include "pipeline/override_values.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

struct BindingSlot {
  uint32_t set = 0;
  uint32_t binding = 0;
};

class Pipeline {
 public:
  // Only compiling needs every override to have a value.
  enum class Purpose : uint8_t { check, compile, reflect };

  struct Entry {
    const EntryPoint* point = nullptr;
    Range globals;
    Range overrides;
  };

  Pipeline(const Program& program, const PipelineOptions& options, Purpose purpose, Diagnostics& diagnostics);

  const Program& program;
  const PipelineOptions& options;
  const Purpose purpose;

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  // What an entry point statically uses.
  [[nodiscard]] std::span<const GlobalId> globals(const Entry& entry) const { return globals_.slice(entry.globals); }
  [[nodiscard]] std::span<const OverrideId> overrides(const Entry& entry) const {
    return overrides_.slice(entry.overrides);
  }

  [[nodiscard]] bool uses_writable_resource(const Entry& entry) const {
    return std::ranges::any_of(globals(entry), [&](GlobalId id) { return program.is_writable_resource(id); });
  }

  // The declarations with override code that any entry point uses, in dependency order.
  [[nodiscard]] std::span<const DeclarationId> override_users() const { return override_users_; }

  [[nodiscard]] const Constants& constants() const { return own_constants_ ? *own_constants_ : program.constants; }

  // With every override that has no given value at its default. Checks and reflection use these.
  [[nodiscard]] const OverrideValues& defaults() const { return defaults_; }

  // The values that the SPIR-V can rely on.
  [[nodiscard]] const OverrideValues& fixed() const { return has_other_values_ ? other_values_ : defaults_; }

  [[nodiscard]] bool has_open_initializer(GlobalId id) const {
    const Value initializer = program.globals[id].initializer;
    return initializer && fixed()[initializer] == ConstantId::none;
  }

  // An integer's bits.
  [[nodiscard]] std::optional<uint32_t> integer(const OverrideValues& values, Value value) const {
    const ConstantId id = values[value];
    if (id == ConstantId::none) return std::nullopt;
    return static_cast<uint32_t>(constants().scalar(id).integer());
  }

  // At the defaults, rounded up to 16.
  [[nodiscard]] std::optional<uint64_t> workgroup_bytes(const Global& global) const;

  // Whether the SPIR-V declares a variable as an array of 32-bit words, and finds its parts by their byte offsets.
  [[nodiscard]] bool is_accessed_by_words(const Global& global) const;

  [[nodiscard]] BindingSlot slot(const Global& global) const;
  [[nodiscard]] const Function& function(const Entry& entry) const { return program.functions[entry.point->function]; }
  [[nodiscard]] std::string_view name(const Entry& entry) const { return function(entry).name; }

 private:
  void select_entry_points();
  void evaluate_overrides();
  void check_missing_values();
  void index_remaps();
  void check_remapped_bindings(const Entry& entry);

  Diagnostics& diagnostics_;
  Vector<Entry, 4> entries_;
  Vector<GlobalId, 32> globals_;
  Vector<OverrideId, 16> overrides_;
  Vector<DeclarationId, 16> override_users_;
  HashMap<const BindingRemap*, 8> remaps_;  // By the group and binding that each moves.
  std::optional<Constants> own_constants_;  // The program's, and those of this pipeline's overrides.
  OverrideValues defaults_;
  OverrideValues other_values_;
  bool has_other_values_ = false;
};

}  // namespace wgslc
