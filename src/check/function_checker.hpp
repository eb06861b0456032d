// One user-defined function (§11).
#pragma once

#include "check/interface_checker.hpp"

namespace wgslc {

class FunctionChecker : Context {
 public:
  explicit FunctionChecker(ExpressionChecker& expressions)
      : Context(expressions.context()), expressions_(expressions) {}

  // Adds the function to the program, and returns whether it can be called. A bad body does not prevent that, and a bad
  // signature does not prevent checking the body.
  bool run();

 private:
  bool parameters(bool entry_point);
  void parameter(DeclaratorId id, InstId inst, bool entry_point, Parameter& parameter);
  void result();
  Io signature_io(AttributeId first, TypeId type, bool entry_point);

  ExpressionChecker& expressions_;
  TypeChecker& type_checker_ = expressions_.type_checker();
  AttributeChecker attributes_{expressions_};
  InterfaceChecker interface_{expressions_};
  const DeclarationNode& node_ = module_.resolution.node(declaration_);
  const Declarator& header_ = ast_[node_.declarator];
  FunctionState state_{node_.declarators, module_.filters[file_.module], module_};
  Function& function_ = state_.function;
};

}  // namespace wgslc
