// User-defined functions and calls to them (§11).
#include <utility>

#include "base/limits.hpp"
#include "check/checker.hpp"

namespace wgslc {

// Returns whether the function can be called. A bad body does not prevent that, and a bad signature does not prevent
// checking the body.
bool Checker::function(const DeclarationNode& node, DeclarationId declaration) {
  using enum Attribute;
  const Binding& header = ast_[node.binding];
  function_ = {.name = text(header.name), .span = span(header.name)};

  sound_ = true;

  const Attributes found = attributes(
      header.attributes, {vertex, fragment, compute, Attribute::workgroup_size, subgroup_size, must_use, diagnostic});
  const FilterScope filters(*this, found.has(diagnostic) ? header.attributes : AttributeId::none, false);
  const bool is_entry = found.has(vertex) || found.has(fragment) || found.has(compute);
  attempt([&] { entry_point(found, node, declaration); });
  function_.must_use = found.has(must_use);
  if (function_.must_use && header.type == ExprId::none) {
    error(Problem::invalid_attribute, found[must_use], "'@must_use' needs a function that returns a value");
  }

  function_.code.begin = program_.code.size();
  bool callable = parameters(node, is_entry);
  result_known_ = header.type == ExprId::none || attempt([&] {
                    const TypeId result = type(header.type);
                    if (!types_[result].is_constructible())
                      fail(Problem::invalid_type, header.type, "a function cannot return '{}'", result);
                    function_.result = result;
                  });
  callable = callable && result_known_ &&
             attempt([&] { function_.result_io = signature_io(node.return_attributes, function_.result, is_entry); });
  if (callable && function_.is_entry_point()) {
    check_interface(function_, program_.entry_points.back().stage, header.type);
  }

  function_body(node);
  function_.sound = sound_;
  stage_limits_.end_function();
  aliasing_.end_function();
  const FunctionId added = program_.functions.add(function_);
  if (function_.is_entry_point()) stage_limits_.check(added, program_.entry_points.back().stage);
  return callable;
}

Io Checker::signature_io(AttributeId first, TypeId type, bool entry_point) {
  using enum Attribute;
  if (first == AttributeId::none) return {};
  return io_attributes(
      entry_point ? attributes(first, {builtin, location, interpolate, invariant}) : attributes(first, {}), type);
}

bool Checker::parameters(const DeclarationNode& node, bool entry_point) {
  bool whole = node.children.size() <= limits::kParameters;
  if (!whole) {
    error(Problem::limit, function_.span, "'{}' has more parameters than the limit of {}", function_.name,
          limits::kParameters);
  }
  function_.parameters.begin = program_.parameters.size();
  for (uint32_t i = 0; i < node.children.size(); ++i) {
    const BindingId id{node.children.begin + i};
    const Binding& binding = ast_[id];
    if (binding.redeclares != BindingId::none) redeclared(binding.name, ast_[binding.redeclares].name);
    Parameter parameter{{.name = text(binding.name), .span = span(binding.name)}};
    const InstId inst = emit(inst::Parameter{i}, TypeId::none, offset(binding.name));
    whole = attempt([&] {
              parameter.type = program_.code[inst].type = type(binding.type);
              const Type& type = types_[parameter.type];
              if (type.kind == TypeKind::pointer) {
                if (type.space > AddressSpace::private_) {
                  require(Extension::unrestricted_pointer_parameters, binding.type);
                }
              } else if (!type.is_constructible() && !type.is_handle()) {
                fail(Problem::invalid_type, binding.type, "a parameter cannot be '{}'; pass a pointer to it",
                     parameter.type);
              }
              locals_[id] = {parameter.type, inst, {}, Form::value};
              parameter.io = signature_io(binding.attributes, parameter.type, entry_point);
            }) &&
            whole;
    program_.parameters.add(parameter);
  }
  function_.parameters.end = program_.parameters.size();
  return whole;
}

void Checker::function_body(const DeclarationNode& node) {
  function_.calls.begin = program_.calls.size();
  function_.local_names.begin = program_.local_names.size();
  in_function_ = true;
  const Behavior behavior = block(node.body);
  in_function_ = false;
  if ((behavior & kNext) != 0) {
    if (function_.result != TypeId::none) {
      error(Problem::control_flow, function_.span, "'{}' can reach its end without returning a value", function_.name);
    }
    emit(inst::Return{});
  }
  function_.code.end = program_.code.size();
  function_.calls.end = program_.calls.size();
  function_.local_names.end = program_.local_names.size();
}

Operand Checker::function_call(ExprId id, FunctionId callee_id, std::span<Operand> arguments) {
  const Function& callee = program_.functions[callee_id];
  const TokenId token = ast_[ast_[id].left].token;
  if (!in_function_) fail(Problem::invalid_call, id, "'{}' can be called only inside a function", token);
  if (callee.is_entry_point()) {
    fail(Problem::invalid_call, token,
         "the entry point '{}' cannot be called; move the shared code to a function of its own", token);
  }
  const std::span<const Parameter> parameters = program_.parameters_of(callee);
  if (arguments.size() != parameters.size()) {
    error(Problem::invalid_call, id, "'{}' takes {}, not {}", token, counted(parameters.size(), "argument"),
          arguments.size());
    diagnostics_.note(callee.span, format("'{}' is declared here", callee.name));
    throw Abandon{};
  }
  bool has_pointers = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (types_.shrinks(arguments[i].type, parameters[i].type)) {
      require(Extension::unrestricted_pointer_parameters, arguments[i].source);
      arguments[i].type = parameters[i].type;
      arguments[i].value = emit(inst::Shrink{arguments[i].value}, types_[parameters[i].type].element);
    } else if (!types_.converts(arguments[i].type, parameters[i].type)) {
      wrong_type(arguments[i], parameters[i].type,
                 format("the argument for '{}' of '{}'", parameters[i].name, callee.name));
    }
    arguments[i] = convert(arguments[i], parameters[i].type, "");
    has_pointers = has_pointers || types_[parameters[i].type].kind == TypeKind::pointer;
  }
  if (has_pointers) pass_pointers(callee, callee_id, arguments);
  aliasing_.call(callee_id);
  stage_limits_.call(callee_id, token);
  function_.discards = function_.discards || callee.discards;
  last_of_phase_[index_of(Phase::runtime)] = id;
  const InstId call = emit(inst::Call{callee_id, add_list(arguments)}, callee.result, offset(token));
  program_.calls.add(call);
  return {callee.result, call, id, Form::value};
}

// §11.4.1.2
void Checker::pass_pointers(const Function& callee, FunctionId id, std::span<const Operand> arguments) {
  const std::span<const Parameter> parameters = program_.parameters_of(callee);
  HashMap<uint32_t, 16> users;  // By root: one more than the latest parameter that uses it.
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    if (types_[parameters[i].type].kind != TypeKind::pointer) continue;
    const Value root = root_of(program_, arguments[i].value);
    if (root != arguments[i].value) require(Extension::unrestricted_pointer_parameters, arguments[i].source);
    const Uses uses = parameters[i].uses;
    if (uses == 0) continue;
    const uint32_t other = std::exchange(users[root.bits()], i + 1);
    if (other != 0 && ((uses | parameters[other - 1].uses) & kWrites) != 0) {
      error(Problem::aliasing, arguments[i].source,
            "this pointer and an earlier argument point into the same variable, and '{}' writes through '{}'",
            callee.name, parameters[(uses & kWrites) != 0 ? i : other - 1].name);
      diagnostics_.note(span(arguments[other - 1].source),
                        "the other pointer is here; pass a copy in place of one of them");
      throw Abandon{};
    }
    record_use(root, uses);
    if (root.is_global()) aliasing_.pass(root.global(), uses, id, arguments[i].source);
  }
}

void Checker::record_use(Value pointer, Uses uses) {
  const Value root = root_of(program_, pointer);
  if (root.is_global()) {
    aliasing_.use(root.global(), uses);
  } else if (const auto* parameter = program_.code[root.instruction()].if_is<inst::Parameter>()) {
    program_.parameters[function_.parameters.begin + parameter->place].uses |= uses;
  }
}

}  // namespace wgslc
