// What to do about a mistake, where the answer takes some looking around. None of this runs for a valid shader.
//
// Advice must give an accepted shader when it is followed, so each piece first makes sure that it applies.
// tests/diagnostics/advice.wgsl follows them all.
#pragma once

#include <optional>
#include <string>

#include "check/context.hpp"

namespace wgslc {

// A function that returns a string gives the end of a message, from its "; ", or nothing.
class Adviser : public Context {
 public:
  explicit Adviser(const Context& context) : Context(context) {}

  [[nodiscard]] std::string for_conversion(const Operand& operand, TypeId wanted) const;
  [[nodiscard]] std::string for_location(TypeId type) const;
  [[nodiscard]] std::string for_variable_outside_function(TokenId use) const;
  [[nodiscard]] std::string_view space_for(TypeId type, const Declarator& variable) const;

  // For a variable that got its type from a literal such as the `0` in `var total = 0;`, and needs to hold `wanted`.
  struct Retyping {
    Span literal;
    std::string message;
  };
  [[nodiscard]] std::optional<Retyping> retyping(ExprId variable, TypeId wanted) const;

  // If `place` is a named value or a part of one, fails, and says what kind of value and how to get a variable.
  void reject_named_value(Problem problem, ExprId place, TypeId type, std::string_view fault);

  // The first member, at any depth, whose own type brings `flag` into `type`.
  struct Culprit {
    const Member* member = nullptr;
    std::string path;  // As "lights[i].on".
  };
  Culprit member_with(TypeId type, TypeFlags flag);

 private:
  // Where a name's declaration is.
  struct Origin {
    const ResolvedFile* file = nullptr;
    const Declarator* declarator = nullptr;
  };

  [[nodiscard]] ExprId base_of(ExprId access) const;
  [[nodiscard]] Origin origin_of(ExprId name) const;
  [[nodiscard]] std::string for_address(const Operand& operand, const Type& pointer) const;
};

}  // namespace wgslc
