// Values, variables and structures (§6.2.10, §7).
#pragma once

#include "check/attribute_checker.hpp"

namespace wgslc {

class DeclarationChecker : Context {
 public:
  explicit DeclarationChecker(ExpressionChecker& expressions)
      : Context(expressions.context()), expressions_(expressions) {}

  Operand initializer(const Declarator& declarator, bool is_const);
  void const_assertion(ExprId condition);

  // At module scope. These two say in `declaration` what they have added to the program.
  Operand override_declaration(const Declarator& declarator, Declaration& declaration);
  Operand global_variable(const Declarator& declarator, TokenId keyword, Declaration& declaration);
  TypeId structure(const DeclarationNode& node);

  // In a function.
  Operand local_variable(const Declarator& declarator);
  Operand let_declaration(const Declarator& declarator, TokenId keyword);

 private:
  Operand override_initializer(const Declarator& declarator);
  Operand private_override(const Declarator& declarator);
  void bind_resource(Global& global, const Declarator& declarator);
  void struct_member(const Declarator& declarator, Member& member);

  ExpressionChecker& expressions_;
  TypeChecker& type_checker_ = expressions_.type_checker();
  AttributeChecker attributes_{expressions_};
};

}  // namespace wgslc
