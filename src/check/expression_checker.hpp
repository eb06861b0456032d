// The expressions of one declaration (§8). Each operation goes to the phase that can evaluate it.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "check/overloads.hpp"
#include "check/type_checker.hpp"
#include "ir/walker.hpp"

namespace wgslc {

// What a function's statements and expressions share.
struct FunctionState {
  FunctionState(Range declarators, const Filters& filters)
      : filters(filters), first_(declarators.begin), locals_(declarators.size(), {}) {}

  Operand& local(DeclaratorId id) { return locals_[index_of(id) - first_]; }

  Function function;
  Filters filters;
  bool result_known = true;  // Its return type has no error.
  ExprId assigned{};         // The left side of the current statement, if that is an assignment.

 private:
  uint32_t first_;
  Vector<Operand, 64> locals_;
};

class ExpressionChecker : public Context {
 public:
  explicit ExpressionChecker(const Context& context) : Context(context) {}

  [[nodiscard]] const Context& context() const { return *this; }
  TypeChecker& type_checker() { return type_checker_; }

  // From here on, expressions may be evaluated at run time.
  void enter_body(FunctionState& function) { function_ = &function; }

  // Runs one step that may be abandoned, and says whether it came through. If this is inlined, g++ 12 drops the first
  // value of a structure that the step assigns from a call, although the call may throw.
  template <class Step>
  [[gnu::noinline]] bool attempt(Step step) {
    try {
      step();
      return true;
    } catch (const Abandon&) {
      recover();
      return false;
    }
  }

  // Runs `step` as if no constant `&&` or `||` skipped it, so that its errors count.
  template <class Step>
  auto even_if_skipped(Step step) {
    const uint32_t skipping = std::exchange(unevaluated_, 0);
    const auto result = step();
    unevaluated_ = skipping;
    return result;
  }

  // `expression` may give a reference, and `value` loads it.
  Operand expression(ExprId id);
  Operand value(ExprId id) { return load(expression(id)); }
  Operand load(const Operand& operand) { return operand.in_memory() ? load_from_memory(operand) : operand; }
  Operand integer(ExprId id, Phase latest, std::string_view what);
  Operand call(ExprId id, bool as_statement);
  std::span<Operand> push_arguments(ExprId first);
  Operand runtime_builtin(inst::CallBuiltin call, TypeId type, std::span<const Operand> arguments, ExprId id,
                          TokenId token);
  Operand builtin_call(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token);

  Operand convert(const Operand& operand, TypeId type, std::string_view what) {
    return operand.type == type ? operand : convert_automatically(operand, type, what);
  }
  Operand concretize(const Operand& operand) { return convert(operand, types_.concretize(operand.type), ""); }
  Operand constant(TypeId type, int64_t value, ExprId source) {
    return constant(constants_.add_scalar(type, Lane::of_integer(value)), source);
  }
  [[nodiscard]] int64_t integer_of(const Operand& constant) const {
    return constants_.scalar(constant.value.constant()).integer();
  }

  [[nodiscard]] TypeId pointee_of(Value pointer) const;
  void record_use(Value pointer, Uses uses);
  void record_access(InstId id, AddressSpace space, ExprId source);
  ValueList add_list(std::span<const Operand> operands);
  [[noreturn]] void too_late(const Operand& operand, Phase latest, std::string_view what);

  // Evaluates an operation now, adds it to the override code, or adds it to the function's code.
  template <class Operation>
  Operand apply(const Operation& operation, TypeId type, Phase phase, ExprId source, uint32_t place = 0) {
    if (phase == Phase::runtime) return {type, emit(operation, type, place), source, Form::value, phase};
    if (phase == Phase::override_) {
      return {type, program_.override_code.add(operation, type, place), source, Form::value, phase};
    }
    const ConstantId result = evaluator_.evaluate(type, operation);
    check_fault(source);
    return constant(result, source);
  }

  // Checks what is known now, and again with the overrides' values if any operand has one. Returns whether it will.
  template <class Check>
  bool apply_rule(const Check& check, TypeId type, ExprId source, uint32_t place = 0) {
    evaluator_.check(type, check);
    check_fault(source);
    bool has_override = false;
    program_.for_each_operand(check, [&](Value operand) { has_override = has_override || operand.is_override(); });
    if (has_override) program_.override_code.add(check, type, place != 0 ? place : offset(ast_[source].token));
    return has_override;
  }

 private:
  template <class Fields>
  InstId emit(const Fields& fields, TypeId type = TypeId::none, uint32_t place = 0) {
    return program_.code.add(fields, type, place);
  }

  // expressions.cpp
  void recover();
  void check_fault(ExprId place) {
    if (evaluator_.fault) report_fault(place);
  }
  void report_fault(ExprId place);
  Operand primary(ExprId id);
  Operand load_from_memory(const Operand& reference);
  Operand literal(ExprId id);
  Operand named_value(ExprId id);
  Operand predeclared_value(ExprId id);
  void use_global(const Operand& variable, TokenId token);
  Operand address_of(ExprId id);
  Operand dereference(const Operand& pointer);
  Operand binary(ExprId id, const Operand& left);
  Operand short_circuit(ExprId id, const Operand& left);
  Operand convert_automatically(const Operand& operand, TypeId type, std::string_view what);
  [[nodiscard]] Operand constant(ConstantId id, ExprId source) const {
    return {constants_.type(id), id, source, Form::value, Phase::constant};
  }

  // access.cpp
  Operand composite_base(const Operand& operand);
  Operand member(ExprId id, const Operand& left);
  Operand swizzle(ExprId id, const Operand& base);
  Operand index(ExprId id, const Operand& left);
  Operand descriptor(ExprId id, const Operand& array);
  static Operand inside(const Operand& base, TypeId type, Value pointer, ExprId source);
  Operand part(const Operand& base, uint32_t index, ExprId source);

  // calls.cpp
  Operand function_call(ExprId id, FunctionId callee, std::span<Operand> arguments);
  void pass_pointers(const Function& callee, FunctionId id, std::span<const Operand> arguments);

  // builtin_calls.cpp
  Choice resolve_builtin(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token);
  Operand apply_builtin(inst::CallBuiltin call, TypeId type, std::span<const Operand> arguments, ExprId source,
                        TokenId token);
  Operand predeclared_call(Builtin builtin, ExprId id);
  Operand bitcast(ExprId id, TypeId to, std::span<Operand> arguments);
  Operand buffer_view(Builtin builtin, ExprId id, TypeId viewed, std::span<Operand> arguments);

  // constructors.cpp
  Operand construct(ExprId id, Constructor constructor, std::span<Operand> arguments);
  Operand construct_from(ExprId id, TypeId type, std::span<const Operand> parts);
  TypeId infer_numeric(ExprId id, TypeId shape, std::span<const Operand> arguments);
  TypeId infer_array(ExprId id, std::span<const Operand> arguments);
  Operand construct_numeric(ExprId id, TypeId type, std::span<Operand> arguments);

  Constants& constants_ = program_.constants;
  Evaluator& evaluator_ = module_.evaluator;
  TypeChecker type_checker_{*this, *this};
  FunctionState* function_ = nullptr;  // Null outside a function's body.

  // The current expression.
  Vector<ExprId, 32> chain_;  // The left spines of the chains in progress, which are walked without recursion.
  Vector<Operand, 32> arguments_;
  InstId short_circuit_{};                 // The outermost one whose right side is in progress.
  uint32_t unevaluated_ = 0;               // How many constant `&&` and `||` skip it.
  std::array<ExprId, 3> last_of_phase_{};  // The latest name or call in each Phase, to blame in a message.
};

}  // namespace wgslc
