// Entry points, their inputs and outputs, and their resources (§13).
#pragma once

#include <optional>

#include "check/attribute_checker.hpp"

namespace wgslc {

class InterfaceChecker : Context {
 public:
  explicit InterfaceChecker(ExpressionChecker& expressions)
      : Context(expressions.context()), expressions_(expressions) {}

  // The rules that hold whatever the stage.
  Io io_attributes(const Attributes& found, TypeId type);
  void check_locations(std::span<const Member> members);

  // If the attributes make `function` an entry point, adds that to the program.
  void entry_point(const Attributes& found, Function& function);
  void check_interface(const Function& function, Stage stage, ExprId result);

 private:
  void builtin_attribute(AttributeId id, TypeId type, Io& io);
  void interpolate_attribute(AttributeId id, Io& io);
  EarlyDepthTest early_depth_test(AttributeId id, bool is_fragment);
  void workgroup_size(AttributeId id, EntryPoint& entry);
  void number_vertex_inputs(const Function& function);
  [[nodiscard]] std::string io_problem(const StageValue& value, Stage stage, bool output, HashMap<bool>& seen) const;

  ExpressionChecker& expressions_;
  AttributeChecker attributes_{expressions_};
};

// No entry point uses two resources with one binding, or two immediate variables.
void check_resources(const Program& program, Diagnostics& diagnostics);

}  // namespace wgslc
