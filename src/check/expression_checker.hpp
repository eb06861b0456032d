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
  // Its locals are symbols too, after those of the module.
  FunctionState(Range declarators, const Filters& filters, ModuleState& module)
      : filters(filters), symbols_(module.symbols), first_(module.resolution.declarations.size() - declarators.begin) {
    symbols_.truncate(module.resolution.declarations.size());
    symbols_.resize(symbols_.size() + declarators.size());
  }

  [[nodiscard]] DeclarationId symbol_of(DeclaratorId id) const { return DeclarationId{first_ + index_of(id)}; }
  Operand& local(DeclaratorId id) { return symbols_[symbol_of(id)].operand; }

  Function function;
  Filters filters;
  bool result_known = true;  // Its return type has no error.
  ExprId assigned{};         // The left side of the current statement, if that is an assignment.

 private:
  Symbols& symbols_;
  uint32_t first_;  // Where declarator 0 would be. It may wrap.
};

class ExpressionChecker : public Context {
 public:
  ExpressionChecker(ModuleState& module, const ResolvedFile& file, DeclarationId declaration)
      : Context(module, file, declaration), type_checker_(module, file, declaration, *this) {}

  [[nodiscard]] const Context& context() const { return *this; }
  TypeChecker& type_checker() { return type_checker_; }

  // From here on, expressions may be evaluated at run time.
  void enter_body(FunctionState& function) { function_ = &function; }

  // Runs one step that may be abandoned, and says whether it came through. If this is inlined, g++ 12 drops the first
  // value of a structure that the step assigns from a call, although the call may throw.
  template <class Step>
  [[gnu::noinline]] bool attempt(const Step& step) {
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
  Operand value(ExprId id);
  WGSLC_ALWAYS_INLINE Operand load(const Operand& operand) {
    return operand.in_memory() ? load_from_memory(operand) : operand;
  }
  Operand integer(ExprId id, Phase latest, std::string_view what);
  Operand call(ExprId id, bool as_statement);
  std::span<Operand> push_arguments(ExprId first);
  Operand runtime_builtin(inst::CallBuiltin call, TypeId type, std::span<const Operand> arguments, ExprId id,
                          TokenId token);
  Operand builtin_call(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token);
  Operand binary_call(Builtin builtin, std::span<Operand, 2> operands, ExprId id, TokenId token);

  Operand convert(const Operand& operand, TypeId type, std::string_view what) {
    return operand.type == type ? operand : convert_automatically(operand, type, what);
  }
  Operand concretize(const Operand& operand) {
    if (!is_numeric(operand.type)) return convert(operand, types_.concretize(operand.type), "");
    const Scalar scalar = scalar_of(operand.type);
    return is_abstract(scalar) ? converted(operand, with_scalar(operand.type, wgslc::concretize(scalar))) : operand;
  }
  Operand constant(TypeId type, int64_t value, ExprId source) {
    return constant(constants_.add_scalar(type, Lane::of_integer(value)), source);
  }
  [[nodiscard]] int64_t integer_of(const Operand& constant) const {
    return constants_.scalar(constant.value.constant()).integer();
  }

  // Of a value that a branch may depend on.
  void record_test(Value test) {
    if (!test.is_instruction() && function_ != nullptr) function_->function.has_early_tests = true;
  }
  [[nodiscard]] TypeId pointee_of(Value pointer) const;
  void record_use(Value pointer, Uses uses);
  // Of a load or a store that comes next.
  void record_access(const Operand& reference, Uses uses) {
    const InstId id = program_.code.next_id();
    program_.effects.add_if(reference.region.space() == AddressSpace::storage, id);
    if (reference.region.access() == Access::read) return;
    record_use(reference.value, uses);
    if (reference.region.space() == AddressSpace::workgroup) record_workgroup_access(id, reference.source);
  }
  void record_workgroup_access(InstId id, ExprId source);
  template <class Operands>
  WGSLC_ALWAYS_INLINE ValueList add_list(const Operands& operands) {
    const uint32_t begin = program_.lists.size();
    Value* value = program_.lists.extend(operands.size());
    for (const Operand& operand : operands) *value++ = operand.value;
    return {{begin, begin + static_cast<uint32_t>(operands.size())}};
  }
  [[noreturn]] void too_late(const Operand& operand, Phase latest, std::string_view what);

  // Adds an operation to the function's code, adds it to the override code, or evaluates it now.
  template <class Operation>
  WGSLC_ALWAYS_INLINE Operand apply(const Operation& operation, TypeId type, Phase phase, ExprId source,
                                    uint32_t place = 0) {
    if (phase != Phase::runtime) return apply_early(operation, type, phase, source, place);
    return {type, emit(operation, type, place), source, Form::value, Phase::runtime};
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
  template <class Operation>
  [[gnu::noinline]] Operand apply_early(Operation operation, TypeId type, Phase phase, ExprId source, uint32_t place) {
    if (phase == Phase::override_) {
      return {type, program_.override_code.add(operation, type, place), source, Form::value, phase};
    }
    const ConstantId result = evaluator_.evaluate(type, operation);
    check_fault(source);
    if constexpr (std::is_same_v<Operation, inst::CallBuiltin>) program_.lists.truncate(operation.arguments.begin);
    if constexpr (std::is_same_v<Operation, inst::Construct>) program_.lists.truncate(operation.parts.begin);
    return constant(result, source);
  }

  template <class Fields>
  WGSLC_ALWAYS_INLINE InstId emit(const Fields& fields, TypeId type = TypeId::none, uint32_t place = 0) {
    return program_.code.add(fields, type, place);
  }

  // expressions.cpp
  void recover();
  void check_fault(ExprId place) {
    if (evaluator_.fault) report_fault(place);
  }
  void report_fault(ExprId place);
  Operand primary(ExprId id);
  [[nodiscard]] const Expr& node(ExprId id) const { return nodes_[index_of(id)]; }
  Operand walk(ExprId id);
  Operand unary(ExprId id);  // Or a string, which is an error.
  Operand load_from_memory(Operand reference);
  [[noreturn]] void not_loadable(const Operand& reference);
  Operand literal(ExprId id);
  ConstantId new_literal(ExprId id);
  Operand named_value(ExprId id);
  Operand unusual_name(ExprId id);
  Operand predeclared_value(ExprId id);
  Operand address_of(ExprId id);
  Operand dereference(const Operand& pointer);
  Operand binary(ExprId id, const Operand& left);
  Operand short_circuit(ExprId id, const Operand& left);
  Operand converted(Operand abstract, TypeId type);
  Operand convert_automatically(const Operand& operand, TypeId type, std::string_view what);
  [[nodiscard]] Operand constant(ConstantId id, ExprId source) const {
    return {constants_.type(id), id, source, Form::value, Phase::constant};
  }

  // access.cpp
  Operand composite_base(const Operand& operand);
  Operand member(ExprId id, const Operand& left);
  uint32_t undeclared_member(TypeId structure, TokenId token);
  Operand swizzle(ExprId id, const Operand& base);
  Operand index(ExprId id, const Operand& left);
  Operand descriptor(ExprId id, const Operand& array);
  static Operand inside(const Operand& base, TypeId type, Value pointer, ExprId source);
  Operand part(const Operand& base, uint32_t index, TypeId type, ExprId source);

  // calls.cpp
  Operand function_call(ExprId id, FunctionId callee, std::span<Operand> arguments);
  void pass_pointers(const Function& callee, FunctionId id, std::span<const Operand> arguments);

  // builtin_calls.cpp
  Choice resolve_builtin(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token);
  template <size_t kCount>
  Operand call_of(Builtin builtin, std::span<Operand, kCount> arguments, ExprId id, TokenId token);
  Operand matched_call(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token);
  template <class Operands>
  Operand apply_builtin(inst::CallBuiltin call, TypeId type, Phase phase, Operands arguments, ExprId source,
                        TokenId token);
  void apply_builtin_rule(inst::CallBuiltin call, TypeId type, std::span<const Operand> arguments, ExprId source,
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
  TypeChecker type_checker_;
  const Expr* const nodes_ = ast_.expressions.begin();  // Those of `ast_`, one load nearer.
  FunctionState* function_ = nullptr;                   // Null outside a function's body.

  // The current expression.
  Vector<Operand, 32> arguments_;
  InstId short_circuit_{};                 // The outermost one whose right side is in progress.
  uint32_t unevaluated_ = 0;               // How many constant `&&` and `||` skip it.
  std::array<ExprId, 3> last_of_phase_{};  // The latest name or call in each Phase, to blame in a message.
};

}  // namespace wgslc
