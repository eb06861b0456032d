#include "base/limits.hpp"
#include "check/body_checker.hpp"
#include "check/function_checker.hpp"

namespace wgslc {

bool FunctionChecker::run() {
  using enum Attribute;
  const uint32_t failures = module_.failures;
  function_.name = declared_name();
  function_.span = span(header_.name);
  const Attributes found = attributes_.find(
      header_.attributes,
      {vertex, fragment, compute, workgroup_size, subgroup_size, early_depth_test, must_use, diagnostic});
  if (found.has(diagnostic)) attributes_.apply_filters(header_.attributes, state_.filters);
  const bool is_entry = found.has(vertex) || found.has(fragment) || found.has(compute);
  expressions_.attempt([&] { interface_.entry_point(found, function_); });
  function_.must_use = found.has(must_use);
  if (function_.must_use && header_.type == ExprId::none) {
    error(Problem::invalid_attribute, found[must_use], "'@must_use' needs a function that returns a value");
  }

  function_.code.begin = program_.code.size();
  const bool has_parameters = parameters(is_entry);
  state_.result_known = expressions_.attempt([&] { result(); });
  const auto result_attributes = [&] {
    function_.result_io = signature_io(node_.return_attributes, function_.result, is_entry);
  };
  const bool callable = has_parameters && state_.result_known && expressions_.attempt(result_attributes);
  if (callable && function_.is_entry_point()) {
    interface_.check_interface(function_, program_.entry_points.back().stage, header_.type);
  }

  BodyChecker(expressions_, state_).run(node_.body);
  function_.sound = module_.failures == failures;
  module_.stage_limits.end_function();
  module_.aliasing.end_function();
  const FunctionId added = program_.functions.add(function_);
  if (function_.is_entry_point()) module_.stage_limits.check(added, program_.entry_points.back().stage);
  return callable;
}

void FunctionChecker::result() {
  if (header_.type == ExprId::none) return;
  const TypeId result = type_checker_.type(header_.type);
  if (!types_[result].is_constructible()) {
    fail(Problem::invalid_type, header_.type, "a function cannot return '{}'", result);
  }
  function_.result = result;
}

Io FunctionChecker::signature_io(AttributeId first, TypeId type, bool entry_point) {
  using enum Attribute;
  if (first == AttributeId::none) return {};
  return interface_.io_attributes(
      entry_point ? attributes_.find(first, {builtin, location, interpolate, invariant}) : attributes_.find(first, {}),
      type);
}

bool FunctionChecker::parameters(bool entry_point) {
  bool whole = ast_.count(node_.children) <= limits::kParameters;
  if (!whole) {
    error(Problem::limit, function_.span, "'{}' has more parameters than the limit of {}", function_.name,
          limits::kParameters);
  }
  function_.parameters = {program_.parameters.size(), program_.parameters.size()};
  for (const DeclaratorId id : ast_.list(node_.children)) {
    const Declarator& declarator = ast_[id];
    if (declarator.redeclares()) redeclared(declarator.name, ast_[declarator.hides].name);
    Parameter declared{{.name = text(declarator.name), .span = span(declarator.name)}};
    const InstId inst =
        program_.code.add(inst::Parameter{function_.parameters.size()}, TypeId::none, offset(declarator.name));
    if (!expressions_.attempt([&] { parameter(id, inst, entry_point, declared); })) whole = false;
    program_.parameters.add(declared);
    ++function_.parameters.end;
  }
  return whole;
}

void FunctionChecker::parameter(DeclaratorId id, InstId inst, bool entry_point, Parameter& parameter) {
  const Declarator& declarator = ast_[id];
  parameter.type = type_checker_.type(declarator.type);
  program_.code[inst].type = parameter.type;
  const Type& type = types_[parameter.type];
  if (type.kind == TypeKind::pointer) {
    const bool is_own = type.space == AddressSpace::function || type.space == AddressSpace::private_;
    if (!is_own) require(Extension::unrestricted_pointer_parameters, declarator.type);
  } else if (!type.is_constructible() && !type.is_handle()) {
    const bool has_pointers = type.kind != TypeKind::opaque && type.kind != TypeKind::binding_array;
    fail(Problem::invalid_type, declarator.type, "a parameter cannot be '{}'{}", parameter.type,
         has_pointers ? "; pass a pointer to it" : "");
  }
  state_.local(id) = {parameter.type, inst, {}, Form::value};
  parameter.io = signature_io(declarator.attributes, parameter.type, entry_point);
}

}  // namespace wgslc
