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

// A declaration, as its uses see it. A local has only its operand.
struct Symbol {
  enum class Kind : uint8_t { poisoned, value, type, function };

  Kind kind = Kind::poisoned;
  FunctionId function{};
  Operand operand{};           // Of a value or variable. A type has only `operand.type`.
  Stages stages = kAllStages;  // That may use it.
  // For static access, the declaration that a mention of this one stands for, if it leads to any.
  DeclarationId leads_to{};
};
using Symbols = Vector<Symbol, 96, DeclarationId>;

// The severity of each diagnostic rule.
using Filters = std::array<FilterSeverity, index_of(DiagnosticRule::subgroup_matrix_uniformity) + 1>;
constexpr Filters kDefaultFilters{FilterSeverity::error, FilterSeverity::error, FilterSeverity::warning,
                                  FilterSeverity::warning, FilterSeverity::error};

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
  bool auto_bind = false;
  Program& program;
  Diagnostics& diagnostics;

  Evaluator evaluator{program, program.constants};
  Symbols symbols{resolution.declarations.size(), {}};
  Vector<ConstantId, 256> literals{resolution.name_count, {}};  // By name, once they have been read.
  Vector<Filters, 1, ModuleId> filters;                         // As each module's directives set them.
  Budget names_budget{diagnostics, "telling names apart"};
  NameIndex<uint32_t, 64> members{names_budget};  // By structure: one more than the place of each.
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
