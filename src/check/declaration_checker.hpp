// Values, variables and structures (§6.2.10, §7).
#pragma once

#include "check/attribute_checker.hpp"

namespace wgslc {

class DeclarationChecker : Context {
 public:
  explicit DeclarationChecker(ExpressionChecker& expressions) : Context(expressions), expressions_(expressions) {}

  Operand initializer(const Binding& binding, bool is_const);
  void const_assertion(ExprId condition);

  // At module scope. These two say in `declaration` what they have added to the program.
  Operand override_declaration(const Binding& binding, Declaration& declaration);
  Operand global_variable(const Binding& binding, TokenId keyword, Declaration& declaration);
  TypeId structure(const DeclarationNode& node);

  // In a function.
  Operand local_variable(const Binding& binding);
  Operand let_declaration(const Binding& binding, TokenId keyword);

 private:
  void bind_resource(Global& global, const Binding& binding);
  Member struct_member(const Binding& binding);

  ExpressionChecker& expressions_;
  TypeChecker& type_checker_ = expressions_.type_checker();
  AttributeChecker attributes_{expressions_};
};

}  // namespace wgslc
