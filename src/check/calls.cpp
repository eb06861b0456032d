// Call expressions, and calls of the shader's own functions (§8.10, §11.2).
#include <utility>

#include "check/expression_checker.hpp"
#include "check/native_checker.hpp"

namespace wgslc {

// The caller pops them. They stay in place until more are pushed.
std::span<Operand> ExpressionChecker::push_arguments(ExprId first) {
  const uint32_t base = arguments_.size();
  for (const ExprId id : ast_.list(first)) arguments_.add(value(id));
  return arguments_.from(base);
}

Operand ExpressionChecker::call(ExprId id, bool as_statement) {
  const ExprId callee_id = node(id).left;
  const Expr& callee = node(callee_id);
  const Predeclared predeclared = find_predeclared(callee);
  const Symbol* symbol = find_symbol(callee);
  const uint32_t base = arguments_.size();
  Operand result;
  bool must_use = true;
  if (predeclared.meaning == Meaning::function) {
    const Builtin builtin{predeclared.index};
    require(row_of(builtin).extension, callee.token);
    must_use = row_of(builtin).must_use;
    result = predeclared_call(builtin, id);
  } else if (symbol != nullptr && symbol->kind == Symbol::Kind::function) {
    type_checker_.count_template_arguments(callee_id, 0, 0, "");
    must_use = program_.functions[symbol->function].must_use;
    result = function_call(id, symbol->function, push_arguments(node(id).right));
  } else {
    if (!is_type(predeclared.meaning) && (symbol == nullptr || symbol->kind != Symbol::Kind::type)) {
      misused_name(callee_id, Wanted::callee);
    }
    const Constructor constructor = type_checker_.type_or_generator(callee_id);
    result = construct(id, constructor, push_arguments(node(id).right));
  }
  arguments_.truncate(base);
  if (as_statement && must_use) {
    fail(Problem::invalid_call, id, "the result of '{}' must be used; to drop it, write '_ = ' before the call",
         callee.token);
  }
  if (!as_statement && result.type == TypeId::none) {
    fail(Problem::invalid_call, id, "'{}' returns no value", callee.token);
  }
  return result;
}

Operand ExpressionChecker::predeclared_call(Builtin builtin, ExprId id) {
  if (row_of(builtin).collective == Collective::subgroup_matrix) return SubgroupMatrixChecker(*this).call(builtin, id);
  const Expr& callee = node(node(id).left);
  const bool takes_type =
      builtin == Builtin::bitcast || builtin == Builtin::bufferView || builtin == Builtin::bufferArrayView;
  type_checker_.count_template_arguments(node(id).left, takes_type ? 1 : 0, takes_type ? 1 : 0, "<u32>(...)");
  if (builtin == Builtin::debugPrintf) return PrintChecker(*this).call(id);
  if (!takes_type) return builtin_call(builtin, push_arguments(node(id).right), id, callee.token);
  const TypeId given = type_checker_.type(callee.left);
  const std::span<Operand> arguments = push_arguments(node(id).right);
  return builtin == Builtin::bitcast ? bitcast(id, given, arguments) : buffer_view(builtin, id, given, arguments);
}

Operand ExpressionChecker::function_call(ExprId id, FunctionId callee_id, std::span<Operand> arguments) {
  const Function& callee = program_.functions[callee_id];
  const TokenId token = node(node(id).left).token;
  if (function_ == nullptr) fail(Problem::invalid_call, id, "'{}' can be called only inside a function", token);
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
  module_.aliasing.call(callee_id);
  module_.stage_limits.call(callee_id, span(token));
  if (callee.discards) function_->function.discards = true;
  last_of_phase_[index_of(Phase::runtime)] = id;
  const InstId call = emit(inst::Call{callee_id, add_list(arguments)}, callee.result, offset(token));
  program_.calls.add(call);
  program_.effects.add(call);
  return {callee.result, call, id, Form::value};
}

// §11.4.1.2
void ExpressionChecker::pass_pointers(const Function& callee, FunctionId id, std::span<const Operand> arguments) {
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
    if (root.is_global()) module_.aliasing.pass(root.global(), uses, id, span(arguments[i].source));
  }
}

void ExpressionChecker::record_use(Value pointer, Uses uses) {
  const Value root = root_of(program_, pointer);
  if (root.is_global()) {
    module_.aliasing.use(root.global(), uses);
  } else if (const auto* parameter = program_.code[root.instruction()].if_is<inst::Parameter>()) {
    program_.parameters[function_->function.parameters.begin + parameter->place].uses |= uses;
  }
}

[[gnu::noinline]] void ExpressionChecker::record_workgroup_access(InstId id, ExprId source) {
  const auto severity = [&](DiagnosticRule rule) { return function_->filters[index_of(rule)]; };
  program_.workgroup_accesses.add(
      {id, span(source), severity(DiagnosticRule::workgroup_race), severity(DiagnosticRule::workgroup_index)});
}

}  // namespace wgslc
