// Gives overrides their values, and evaluates the override-expressions that a pipeline reaches (§7.2.2, §8.1.2).
#pragma once

#include <span>
#include <string>

#include "base/budget.hpp"
#include "eval/evaluator.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

// By name, or by `@id` in decimal.
bool names_override(std::string_view name, const Override& item);

// For each override, the value that the options give it, or none.
using GivenValues = Vector<ConstantId, 16, OverrideId>;
void convert_given_values(const Program& program, std::span<const OverrideValue> values, Constants& constants,
                          GivenValues& given, Diagnostics& diagnostics);

class OverrideValues {
 public:
  // What becomes of an override that is given no value.
  enum class Otherwise : uint8_t {
    use_default,  // Unknown if it has no initializer. Only in this mode are errors reported.
    leave_open,   // Unknown.
    guess,        // Its initializer's value, or else 1.
  };

  // `declarations` are in dependency order.
  void evaluate(const Program& program, std::span<const DeclarationId> declarations, const GivenValues& given,
                Otherwise otherwise, Constants& constants, Diagnostics& diagnostics);

  // None unless it is a constant, or an override-expression whose value is known.
  [[nodiscard]] ConstantId operator[](Value value) const {
    if (value.is_override()) return values_[value.override_expression()];
    return value.is_constant() ? value.constant() : ConstantId::none;
  }

  // The overrides whose values would make an unknown value known, as "'a', 'b'".
  std::string unknown_overrides(const Program& program, Value value, Budget& budget) const;

 private:
  OverrideResults values_;
  bool leaves_open_ = false;
};

}  // namespace wgslc
