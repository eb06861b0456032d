// What the checker keeps from one declaration to the next.
#pragma once

#include <array>

#include "base/budget.hpp"
#include "check/aliasing.hpp"
#include "check/operand.hpp"
#include "check/stage_limits.hpp"
#include "eval/evaluator.hpp"
#include "resolve/resolution.hpp"

namespace wgslc {

// A module-scope declaration, as its uses see it.
struct Symbol {
  enum class Kind : uint8_t { poisoned, value, type, function };

  Kind kind = Kind::poisoned;
  FunctionId function{};
  Operand operand{};  // Of a value or variable. A type has only `operand.type`.
};

// The severity of each diagnostic rule.
using Filters = std::array<FilterSeverity, index_of(DiagnosticRule::subgroup_matrix_uniformity) + 1>;
constexpr Filters kDefaultFilters{FilterSeverity::error, FilterSeverity::error, FilterSeverity::warning,
                                  FilterSeverity::warning, FilterSeverity::error};

// Finds a structure's member by its name, which may be written in another file.
class MemberIndex {
 public:
  // Returns the place of the member that had this name before, if there is one.
  std::optional<uint32_t> add(uint32_t structure, std::string_view name, uint64_t hash, uint32_t place) {
    uint32_t& slot = slots_.find_or_add(mix_hash(hash, structure), Matches{entries_, structure, name});
    if (slot != 0) return entries_[slot - 1].place;
    entries_.add({structure, place, name});
    slot = entries_.size();
    return std::nullopt;
  }

  [[nodiscard]] std::optional<uint32_t> find(uint32_t structure, std::string_view name, uint64_t hash) const {
    const uint32_t slot = slots_.find(mix_hash(hash, structure), Matches{entries_, structure, name});
    return slot == 0 ? std::nullopt : std::optional(entries_[slot - 1].place);
  }

 private:
  struct Entry {
    uint32_t structure;
    uint32_t place;
    std::string_view name;
  };

  struct Matches {
    std::span<const Entry> entries;
    uint32_t structure;
    std::string_view name;

    bool operator()(uint32_t slot) const {
      return entries[slot - 1].structure == structure && entries[slot - 1].name == name;
    }
  };

  Vector<Entry, 48> entries_;
  HashMap<uint32_t, 64> slots_;  // One more than each index.
};

struct ModuleState {
  ModuleState(const Resolution& resolution, Extensions disabled, Program& program, Diagnostics& diagnostics)
      : resolution(resolution), disabled(disabled), program(program), diagnostics(diagnostics) {}

  // Counts the items that some advice must look through. Past the limit, messages go without such advice.
  bool affords_advice(uint64_t items) {
    constexpr uint64_t kMostItems = 200'000;
    advice_work += items;
    return advice_work < kMostItems;
  }

  const Resolution& resolution;
  Extensions disabled;
  Program& program;
  Diagnostics& diagnostics;

  Evaluator evaluator{program, program.constants};
  Vector<Symbol, 32, DeclarationId> symbols{resolution.declarations.size(), {}};
  Vector<Filters, 1, ModuleId> filters;  // As each module's directives set them.
  MemberIndex members;
  HashMap<DeclarationId, 8> override_ids;
  StageLimits stage_limits{program, diagnostics};
  GlobalAliasing aliasing;
  HashMap<bool, 8> told_of_native;  // By the start of each file that has had that error.

  // Against inputs that would multiply the work.
  Budget interface_budget{diagnostics, "checking the inputs and outputs of entry points"};
  uint64_t advice_work = 0;
  uint32_t abandoned = 0;

  uint32_t failures = 0;  // Errors, and statements that were abandoned in silence.
};

}  // namespace wgslc
