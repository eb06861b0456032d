// Names, literals and operators (§8), and recovery from an error in an expression.
//
// An expression is typed bottom-up in one visit. An abstract value stays a constant until its user says what it must
// become. Chains such as `a + b + c` and `a.b[i].c` lean left and may be of any length, so `walk` begins at their start
// and applies the steps in a loop.
#include "base/limits.hpp"
#include "check/advice.hpp"
#include "check/expression_checker.hpp"
#include "check/literals.hpp"
#include "lang/habits.hpp"

namespace wgslc {

// The code so far stays, for the uniformity analysis, but for a construct that now will never end.
void ExpressionChecker::recover() {
  ++module_.failures;
  if (const InstId unfinished = std::exchange(short_circuit_, InstId::none); unfinished != InstId::none) {
    program_.code.truncate(index_of(unfinished));
    while (!program_.calls.empty() && program_.calls.back() > unfinished) program_.calls.pop();
    while (!program_.effects.empty() && program_.effects.back() > unfinished) program_.effects.pop();
  }
  arguments_.clear();
  unevaluated_ = 0;
  evaluator_.fault.take();
  if (++module_.abandoned > limits::kAbandonedStatements) {
    diagnostics_.stop(
        Problem::limit, kNowhere,
        format("stopped at the limit of {} statements that depend on errors", limits::kAbandonedStatements));
  }
}

void ExpressionChecker::report_fault(ExprId place) {
  const std::string message = evaluator_.fault.take();
  if (unevaluated_ == 0) fail(evaluator_.fault.problem(), place, "{}", message);
}

void ExpressionChecker::too_late(const Operand& operand, Phase latest, std::string_view what) {
  error(Problem::not_constant, operand.source, "{} must be {}", what,
        latest == Phase::constant ? "a const-expression" : "a const-expression or an override-expression");
  const ExprId culprit = last_of_phase_[index_of(operand.phase)];
  const std::string_view when = operand.phase == Phase::runtime ? "at run time" : "when a pipeline is created";
  if (culprit != ExprId::none) {
    diagnostics_.note(span(culprit), format("'{}' is known only {}", describe(culprit), when));
  }
  throw Abandon{};
}

// Whether a name is a local is a toss-up for the processor, so it only chooses the symbol.
WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::named_value(ExprId id) {
  const Expr& e = node(id);
  if (function_ == nullptr || e.left != ExprId::none) return unusual_name(id);
  const Symbol& symbol =
      module_.symbols[either(e.kind == ExprKind::local, function_->symbol_of(e.local), file_.meaning(e))];
  if (symbol.operand.form < Form::value || symbol.stages != kAllStages) return unusual_name(id);
  last_of_phase_[index_of(symbol.operand.phase)] = id;
  Operand result = symbol.operand;
  result.source = id;
  return result;
}

WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::literal(ExprId id) {
  const ConstantId known = module_.literals[file_.first_name + index_of(node(id).name)];
  return constant(known != ConstantId::none ? known : new_literal(id), id);
}

WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::primary(ExprId id) {
  const ExprKind kind = node(id).kind;
  if (kind == ExprKind::name || kind == ExprKind::local) return named_value(id);
  if (kind == ExprKind::literal) return literal(id);
  if (kind == ExprKind::call) return call(id, false);
  return unary(id);
}

WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::binary(ExprId id, const Operand& left) {
  const Expr& e = node(id);
  if (e.op == Builtin::logical_and || e.op == Builtin::logical_or) return short_circuit(id, load(left));
  std::array operands{load(left), value(e.right)};
  return binary_call(e.op, operands, id, e.token);
}

WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::walk(ExprId id) {
  ExprId at = node(id).start;
  Operand result = primary(at);
  while (at != id) {
    at = node(at).next;
    const ExprKind step = node(at).kind;
    if (step == ExprKind::binary) {
      result = binary(at, result);
    } else if (step == ExprKind::member) {
      result = member(at, result);
    } else {
      result = index(at, result);
    }
  }
  return result;
}

[[gnu::noinline]] Operand ExpressionChecker::expression(ExprId id) { return walk(id); }
[[gnu::noinline]] Operand ExpressionChecker::value(ExprId id) { return load(walk(id)); }

[[gnu::noinline]] Operand ExpressionChecker::unary(ExprId id) {
  const Expr& e = node(id);
  if (e.kind == ExprKind::string)
    fail(Problem::invalid_token, e.token, "only the builtin 'debugPrintf' takes a string");
  if (e.kind == ExprKind::address_of) return address_of(id);
  Operand operand = value(e.left);
  if (e.kind == ExprKind::unary) return builtin_call(e.op, {&operand, 1}, id, e.token);
  if (types_[operand.type].kind != TypeKind::pointer) {
    fail(Problem::type_mismatch, id, "'*' needs a pointer, not '{}'", operand.type);
  }
  operand.source = id;
  return dereference(operand);
}

[[gnu::noinline]] ConstantId ExpressionChecker::new_literal(ExprId id) {
  const TokenId token = node(id).token;
  ConstantId& known = module_.literals[file_.first_name + index_of(name(token))];
  if (is_word(kind(token)))
    return known = constant(kBool, kind(token) == TokenKind::kw_true ? 1 : 0, id).value.constant();

  Number number = kind(token) == TokenKind::int_literal ? parse_int_literal(text(token), evaluator_.fault)
                                                        : parse_float_literal(text(token), evaluator_.fault);
  require(row_of(number.scalar()).extension, token);
  const bool is_rounded = is_native() && rounds_to_largest_f32(text(token), number, evaluator_.fault);
  if (is_rounded) {
    warn_unportable(token, "this is past the largest 'f32' and is rounded down to it; write '3.4028234e38'");
  }
  if (evaluator_.fault) {
    unevaluated_ = 0;  // A literal must be valid even where it is skipped.
    report_fault(id);
  }
  const ConstantId result = constants_.add_scalar(numeric_type(number.scalar()), number.lane());
  if (!is_rounded) known = result;  // Each of those gets its warning.
  return result;
}

// One that is outside a function, is only for some stages, or is not a value at all.
[[gnu::noinline]] Operand ExpressionChecker::unusual_name(ExprId id) {
  const Expr& e = node(id);
  Operand named;
  if (e.kind == ExprKind::local) {
    named = function_->local(e.local);
    if (named.form == Form::poisoned) throw Abandon{};
    if (named.form == Form::bypassed) {
      fail(Problem::control_flow, id,
           "a 'continue' skips the declaration of '{}', so the 'continuing' block cannot use it", e.token);
    }
  } else {
    const Symbol* symbol = find_symbol(e);
    if (symbol == nullptr) return predeclared_value(id);
    if (symbol->kind != Symbol::Kind::value) misused_name(id, Wanted::value);
    named = symbol->operand;
    if (named.in_memory() && function_ == nullptr) {
      fail(Problem::not_constant, e.token, "the variable '{}' can be used only inside a function{}", e.token,
           Adviser(*this).for_variable_outside_function(e.token));
    }
    using Kind = StageLimits::Kind;
    module_.stage_limits.use(symbol->stages == kCompute ? Kind::workgroup_variable : Kind::writable_resource,
                             symbol->stages, span(e.token));
  }
  if (e.left != ExprId::none) {
    fail(Problem::syntax, id, "'{}' takes no template arguments{}", e.token, comparison_advice(text(e.token)));
  }
  last_of_phase_[index_of(named.phase)] = id;
  named.source = id;
  return named;
}

Operand ExpressionChecker::predeclared_value(ExprId id) {
  const Predeclared predeclared = find_predeclared(node(id));
  if (predeclared.meaning != Meaning::ray_constant) misused_name(id, Wanted::value);
  require(predeclared.extension, id);
  type_checker_.count_template_arguments(id, 0, 0, "");
  return constant(kU32, kRayConstants[predeclared.index].value, id);
}

// The load rule (§6.5.8).
[[gnu::noinline]] Operand ExpressionChecker::load_from_memory(Operand reference) {
  if (!is_numeric(reference.type) && !types_[reference.type].is_constructible()) {
    if (reference.region.space() != AddressSpace::handle || !types_[reference.type].is_handle())
      not_loadable(reference);
    return {reference.type, reference.value, reference.source, Form::value};
  }

  record_access(reference, kReads);
  const uint32_t place = offset(node(reference.source).token);
  if (reference.form != Form::swizzle) {
    return {reference.type, emit(inst::Load{reference.value}, reference.type, place), reference.source, Form::value};
  }
  const InstId whole = emit(inst::Load{reference.value}, pointee_of(reference.value), place);
  return {reference.type, emit(inst::Swizzle{whole, reference.letters}, reference.type, place), reference.source,
          Form::value};
}

[[gnu::noinline]] void ExpressionChecker::not_loadable(const Operand& reference) {
  const Type& type = types_[reference.type];
  std::string_view advice =
      type.kind == TypeKind::buffer ? "view it with 'bufferView'" : "read its parts, or take its address with '&'";
  if (type.kind == TypeKind::binding_array) advice = "index it";
  if (type.is(OpaqueType::ray_query)) advice = "pass its address to a ray query function";
  if (type.kind == TypeKind::atomic) advice = "use 'atomicLoad(&...)', or pass its address to another atomic function";
  fail(Problem::invalid_reference, reference.source, "'{}' cannot be read as a value; {}", reference.type, advice);
}

Operand ExpressionChecker::address_of(ExprId id) {
  const Operand target = expression(node(id).left);
  if (target.is_inside_vector()) {
    fail(Problem::invalid_reference, id, "a vector's components have no address; take the address of the vector");
  }
  if (target.form != Form::reference) {
    Adviser(*this).reject_named_value(Problem::invalid_reference, target.source, target.type, "has no address");
    fail(Problem::invalid_reference, id, "'&' needs a variable, or a part of one; '{}' is a value", target.source);
  }
  if (types_[target.type].kind == TypeKind::binding_array) {
    fail(Problem::invalid_reference, id, "an array of bindings has no address; index it first");
  }
  if (target.region.space() == AddressSpace::handle) {
    fail(Problem::invalid_reference, id, "a texture or sampler has no address; pass it as it is");
  }
  return {types_.pointer(target.region.space(), target.type, target.region.access()), target.value, id, Form::value};
}

Operand ExpressionChecker::dereference(const Operand& pointer) {
  const Type& type = types_[pointer.type];
  return {type.element, pointer.value, pointer.source, Form::reference, Phase::runtime, {type.space, type.access}};
}

// The right side is always checked. A constant on the left may skip its evaluation, and an override may
// if the whole is an override-expression (§8.1).
[[gnu::noinline]] Operand ExpressionChecker::short_circuit(ExprId id, const Operand& left) {
  const Expr& e = node(id);
  auto& override_code = program_.override_code;
  const bool skips =
      left.is_constant() && left.type == kBool && (integer_of(left) != 0) == (e.op == Builtin::logical_or);
  const bool guarded = skips || left.phase == Phase::override_;
  const uint32_t guard = override_code.size();
  if (guarded) override_code.add(inst::Guard{e.op, left.value});
  const InstId start = emit(inst::ShortCircuit{e.op, left.value}, TypeId::none, offset(e.token));

  const InstId outer = short_circuit_;
  if (outer == InstId::none) short_circuit_ = start;
  unevaluated_ += skips ? 1 : 0;
  std::array operands{left, value(e.right)};
  unevaluated_ -= skips ? 1 : 0;
  for (const Operand& operand : operands) record_test(operand.value);

  if (guarded && (skips || operands[1].phase != Phase::runtime)) {
    override_code[OverrideInstId{guard}].as<inst::Guard>().end = override_code.next_id();
  }
  if (guarded && override_code.size() == guard + 1) override_code.truncate(guard);
  if (program_.code.size() == index_of(start) + 1) {
    program_.code.truncate(index_of(start));  // The right side has no code to skip.
    short_circuit_ = outer;
    return binary_call(e.op, operands, id, e.token);
  }
  resolve_builtin(e.op, operands, id, e.token);
  short_circuit_ = outer;
  const InstId end = emit(inst::EndShortCircuit{e.op, left.value, operands[1].value}, kBool);
  program_.code[start].as<inst::ShortCircuit>().end = end;
  return {kBool, end, id, Form::value};
}

Operand ExpressionChecker::convert_automatically(const Operand& operand, TypeId type, std::string_view what) {
  const bool are_scalars = is_scalar(operand.type) && is_scalar(type);
  const bool feasible =
      are_scalars ? converts(scalar_of(operand.type), scalar_of(type)) : types_.converts(operand.type, type);
  if (!feasible) wrong_type(operand, type, what);
  return converted(operand, type);
}

// The conversion is feasible.
[[gnu::noinline]] Operand ExpressionChecker::converted(Operand abstract, TypeId type) {
  // All the uses of a literal or a `const` share one constant, and most want the same type.
  ConstantId result = constants_.latest_conversion(abstract.value.constant());
  if (constants_.type(result) != type) {
    result = evaluator_.convert(abstract.value.constant(), type);
    if (!evaluator_.fault) constants_.latest_conversion(abstract.value.constant()) = result;
    check_fault(abstract.source);
  }
  return {type, result, abstract.source, Form::value, Phase::constant};
}

Operand ExpressionChecker::integer(ExprId id, Phase latest, std::string_view what) {
  const Operand operand = value(id);
  if (!is_scalar(operand.type) || !is_integer(scalar_of(operand.type))) {
    fail(Problem::type_mismatch, id, "{} must be an integer, but is '{}'", what, operand.type);
  }
  if (is_wide(scalar_of(operand.type))) wrong_type(operand, kU32, what);
  if (operand.phase > latest) too_late(operand, latest, what);
  return concretize(operand);
}

}  // namespace wgslc
