// Calls of builtins and operators (§17).
#include "check/expression_checker.hpp"
#include "check/overload_errors.hpp"

namespace wgslc {

// Chooses the overload, and converts the arguments to its parameters.
Choice ExpressionChecker::resolve_builtin(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token) {
  Choice choice;
  if (!resolve_overload(types_, builtin, arguments, choice)) {
    const ExprId assigned = function_ != nullptr ? function_->assigned : ExprId::none;
    explain_no_overload(*this, {builtin, arguments, is_operator(builtin) ? span(token) : span(id), assigned});
  }
  for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = convert(arguments[i], choice.parameters[i], "");
  return choice;
}

// With a count that is known, as an operator's is, it has no loops.
template <class Operands>
WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::apply_builtin(inst::CallBuiltin call, TypeId type, Phase phase,
                                                                    Operands arguments, ExprId source, TokenId token) {
  if (kHasRule[index_of(call.builtin)] && phase != Phase::constant)
    apply_builtin_rule(call, type, arguments, source, token);
  if (type == kBool && !arguments.empty() && arguments[0].type == kBool) {
    for (const Operand& argument : arguments) record_test(argument.value);
  }
  call.arguments = add_list(arguments);
  return apply(call, type, phase, source, offset(token));
}

template <size_t kCount>
WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::call_of(Builtin builtin, std::span<Operand, kCount> arguments,
                                                              ExprId id, TokenId token) {
  const Phase phase = latest_phase(arguments);
  const QuickChoice choice = find_shortcut(builtin, arguments, phase);
  if (choice.scalar == Scalar::none || !row_of(builtin).constant) return matched_call(builtin, arguments, id, token);
  for (Operand& argument : arguments) {
    if (scalar_of(argument.type) != choice.scalar)
      argument = converted(argument, with_scalar(argument.type, choice.scalar));
  }
  return apply_builtin({builtin, choice.overload}, choice.result, phase, arguments, id, token);
}

[[gnu::noinline]] Operand ExpressionChecker::builtin_call(Builtin builtin, std::span<Operand> arguments, ExprId id,
                                                          TokenId token) {
  return call_of(builtin, arguments, id, token);
}

[[gnu::noinline]] Operand ExpressionChecker::binary_call(Builtin builtin, std::span<Operand, 2> operands, ExprId id,
                                                         TokenId token) {
  return call_of(builtin, operands, id, token);
}

[[gnu::noinline]] Operand ExpressionChecker::matched_call(Builtin builtin, std::span<Operand> arguments, ExprId id,
                                                          TokenId token) {
  const Choice choice = resolve_builtin(builtin, arguments, id, token);
  const inst::CallBuiltin call{builtin, choice.overload};
  if (!row_of(builtin).constant) return runtime_builtin(call, choice.result, arguments, id, token);
  return apply_builtin(call, choice.result, latest_phase(arguments), arguments, id, token);
}

[[gnu::noinline]] void ExpressionChecker::apply_builtin_rule(inst::CallBuiltin call, TypeId type,
                                                             std::span<const Operand> arguments, ExprId source,
                                                             TokenId token) {
  auto& lists = program_.lists;
  const uint32_t begin = lists.size();
  for (const Operand& argument : arguments) lists.add(argument.early_value());
  const inst::CheckCall check{call.builtin, call.overload, {{begin, lists.size()}}};
  if (!apply_rule(check, type, source, offset(token))) lists.truncate(begin);
}

Operand ExpressionChecker::runtime_builtin(inst::CallBuiltin call, TypeId type, std::span<const Operand> arguments,
                                           ExprId id, TokenId token) {
  const BuiltinRow& row = row_of(call.builtin);
  if (function_ == nullptr) fail(Problem::invalid_call, id, "'{}' can be called only inside a function", token);
  module_.stage_limits.use(StageLimits::Kind::operation, row.stages, span(token));
  if (row.collective == Collective::derivative) {
    call.severity = function_->filters[index_of(DiagnosticRule::derivative_uniformity)];
  }
  if (is_subgroup_operation(row.collective)) {
    call.severity = function_->filters[index_of(DiagnosticRule::subgroup_uniformity)];
  }
  if (row.collective == Collective::subgroup_matrix) {
    call.severity = function_->filters[index_of(DiagnosticRule::subgroup_matrix_uniformity)];
  }
  // The atomic functions, matrix loads and stores, and `workgroupUniformLoad` go through their pointer. The others only
  // measure it.
  const bool has_pointer = !arguments.empty() && types_[arguments[0].type].kind == TypeKind::pointer;
  const bool accesses = has_pointer && row.collective != Collective::none;
  if (accesses) record_use(arguments[0].value, row.writes ? kWrites : kReads);
  last_of_phase_[index_of(Phase::runtime)] = id;
  // The call is emitted even where `&&` or `||` skips it, so its rule always applies.
  const Operand result =
      even_if_skipped([&] { return apply_builtin(call, type, Phase::runtime, arguments, id, token); });
  program_.effects.add(result.value.instruction());
  if (accesses && types_[arguments[0].type].space == AddressSpace::workgroup) {
    record_workgroup_access(result.value.instruction(), id);
  }
  if (needs_uniform_control_flow(row.collective)) program_.calls.add(result.value.instruction());
  return result;
}

// §17.2.1
[[gnu::noinline]] Operand ExpressionChecker::bitcast(ExprId id, TypeId to, std::span<Operand> arguments) {
  if (arguments.size() != 1) fail(Problem::invalid_call, id, "'bitcast' takes 1 argument, not {}", arguments.size());
  const auto has_bits = [](TypeId type) {
    return (is_scalar(type) || is_vector(type)) && scalar_of(type) != Scalar::boolean;
  };
  const TypeId from = arguments[0].type;
  if (!has_bits(from) || !has_bits(to)) {
    fail(Problem::type_mismatch, id, "'bitcast' works on numeric scalars and vectors, not '{}'",
         has_bits(to) ? from : to);
  }
  const bool stays_unsigned = scalar_of(to) == Scalar::u32 && from == with_scalar(to, Scalar::abstract_int);
  Operand operand = stays_unsigned ? convert(arguments[0], to, "") : concretize(arguments[0]);
  if (types_[operand.type].size != types_[to].size && types_[from].has(kAbstract)) {
    // An abstract value becomes f16 where nothing else has the right size.
    const TypeId halves = with_scalar(from, Scalar::f16);
    if (program_.extensions.has(Extension::f16) && types_[halves].size == types_[to].size) {
      operand = convert(arguments[0], halves, "");
    }
  }
  if (types_[operand.type].size != types_[to].size) {
    fail(Problem::type_mismatch, id, "'bitcast' needs types of one size, but '{}' has {} bytes and '{}' has {}",
         operand.type, types_[operand.type].size, to, types_[to].size);
  }
  operand.source = id;
  if (operand.type == to) return operand;
  const inst::Bitcast cast{operand.value};
  if (is_native() && function_ != nullptr && operand.is_constant() && !evaluator_.has_value(to, cast)) {
    warn_unportable(
        id,
        "a constant must be finite in WGSL, so this is computed at run time; give the bits a name with 'let' first");
    last_of_phase_[index_of(Phase::runtime)] = id;
    operand.phase = Phase::runtime;
  }
  return apply(cast, to, operand.phase, id, offset(ast_[id].token));
}

// §17.14
[[gnu::noinline]] Operand ExpressionChecker::buffer_view(Builtin builtin, ExprId id, TypeId viewed,
                                                         std::span<Operand> arguments) {
  const Expr& callee = ast_[ast_[id].left];
  resolve_builtin(builtin, arguments, id, callee.token);
  const Type pointer = types_[arguments[0].type];
  const Type buffer = types_[pointer.element];
  const Type type = types_[viewed];
  if (!type.is_host_shareable() || type.has(kHasAtomic | kOpaque)) {
    fail(Problem::invalid_type, callee.left, "a view must be of a host-shareable type with no atomics, not '{}'",
         viewed);
  }
  if (builtin == Builtin::bufferArrayView && !type.has(kRuntimeSized)) {
    fail(Problem::invalid_type, callee.left, "'bufferArrayView' needs a runtime-sized type, not '{}'; use 'bufferView'",
         viewed);
  }
  type_checker_.check_store_type(viewed, pointer.space, pointer.access, true, callee.left);
  constexpr uint32_t kUniformGrid = 16;  // §14.4.5
  const bool on_grid = pointer.space == AddressSpace::uniform && !is_numeric(viewed) &&
                       !program_.extensions.has(Extension::uniform_buffer_standard_layout);
  const uint32_t alignment = std::max(type.align, on_grid ? kUniformGrid : 1U);

  const Value capacity = buffer.count != 0 ? constant(kU32, buffer.count, id).value : buffer.open_count;
  const Operand size = arguments.size() > 2 ? arguments[2] : Operand{};
  apply_rule(inst::CheckView{arguments[1].early_value(), size.early_value(), capacity, alignment}, viewed, id);
  const InstId view = emit(inst::View{arguments[0].value, arguments[1].value, size.value, alignment}, viewed);
  return {types_.pointer(pointer.space, viewed, pointer.access), view, id, Form::value};
}

}  // namespace wgslc
