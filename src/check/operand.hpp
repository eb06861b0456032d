// What the checker knows about an expression.
#pragma once

#include "ir/instructions.hpp"
#include "lang/vocabulary.hpp"
#include "syntax/ast.hpp"

namespace wgslc {

// When an expression is evaluated (§8.1), in the order of time. A `let` of a constant has a constant Value, but its
// phase is `runtime`.
enum class Phase : uint8_t { constant, override_, runtime };

enum class Form : uint8_t {
  poisoned,  // Its declaration has an error, so its uses stay silent.
  bypassed,  // A `continue` skips its declaration.
  value,
  // From here on, `value` is a pointer.
  temporary,  // Part of a value that is indexed at run time. It can only be loaded.
  reference,
  component,           // A reference to a vector's component, which has no address.
  swizzled_component,  // Likewise, but reached through a swizzle, as in `v.xy.x`.
  swizzle,             // `letters` of the vector that `value` points to.
};

struct Operand {
  TypeId type{};  // The store type of a reference.
  Value value;
  ExprId source{};
  Form form = Form::poisoned;
  Phase phase = Phase::runtime;
  Region region;
  Letters letters;

  [[nodiscard]] bool is_swizzled() const { return form == Form::swizzled_component || form == Form::swizzle; }
  [[nodiscard]] bool is_inside_vector() const { return form == Form::component || is_swizzled(); }
  [[nodiscard]] bool is_reference() const { return form == Form::reference || is_inside_vector(); }
  [[nodiscard]] bool in_memory() const { return form == Form::temporary || is_reference(); }

  [[nodiscard]] bool is_constant() const { return phase == Phase::constant; }

  // Absent unless it is known before run time, as a rule on it needs.
  [[nodiscard]] Value early_value() const { return phase == Phase::runtime ? Value() : value; }
};
static_assert(sizeof(Operand) == 16, "it is passed and returned in registers");

template <class Operands>
Phase latest_phase(const Operands& operands) {
  Phase phase = Phase::constant;
  for (const Operand& operand : operands) phase = std::max(phase, operand.phase);
  return phase;
}

}  // namespace wgslc
