// The semantic pass. It visits each declaration once, in dependency order, and appends checked code as it goes.
//
// An error throws Abandon, which ends only its own statement or declaration. What that would have declared stays
// poisoned, and a use of it abandons its statement in silence.
#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "base/diagnostics.hpp"
#include "check/aliasing.hpp"
#include "check/operand.hpp"
#include "check/overloads.hpp"
#include "check/stage_limits.hpp"
#include "eval/evaluator.hpp"
#include "ir/walker.hpp"
#include "syntax/ast.hpp"

namespace wgslc {

class Checker {
 public:
  Checker(const Ast& ast, Extensions disabled, Program& program, Diagnostics& diagnostics);

  void run();

 private:
  // A module-scope declaration, as its uses see it.
  struct Symbol {
    enum class Kind : uint8_t { poisoned, value, type, function };

    Kind kind = Kind::poisoned;
    FunctionId function{};
    Operand operand{};  // Of a value or variable. A type has only `operand.type`.
  };

  // The attributes in one place, by kind.
  struct Attributes {
    std::array<AttributeId, std::size(kAttributes)> ids{};

    AttributeId operator[](Attribute kind) const { return ids[index_of(kind)]; }
    [[nodiscard]] bool has(Attribute kind) const { return (*this)[kind] != AttributeId::none; }
  };

  using Filters = std::array<FilterSeverity, std::size(kDiagnosticRuleNames)>;

  // Applies the diagnostic attributes of a statement or function while it lives.
  class FilterScope {
   public:
    FilterScope(Checker& checker, AttributeId first, bool only_filters = true)
        : checker_(checker), outer_(checker.filters_) {
      if (first != AttributeId::none) checker.apply_filters(first, only_filters);
    }
    FilterScope(const FilterScope&) = delete;
    FilterScope& operator=(const FilterScope&) = delete;
    ~FilterScope() { checker_.filters_ = outer_; }

   private:
    Checker& checker_;
    Filters outer_;
  };

  // Where `break`, `continue` and `return` may go from the current statement.
  struct Jumps {
    bool in_loop = false;
    bool in_switch = false;      // Inside the innermost loop, if there is one.
    bool at_continuing = false;  // The innermost loop is in its continuing statement.
    bool in_continuing = false;  // Any loop is.
    TokenId* first_continue = nullptr;
  };

  // The ends of the code's tables. Unreachable code is checked, then cut off at such a mark.
  struct CodeMark {
    uint32_t code = UINT32_MAX;
    uint32_t calls = 0;
    uint32_t local_names = 0;
  };

  struct Sequence {
    Behavior behavior = kNext;
    CodeMark unreachable;
    StmtId tail{};  // A continuing or break-if statement, which is left to the caller.
  };

  struct Continuing {
    Behavior behavior = kNext;
    Value break_if;
    uint32_t offset = 0;  // Of the break-if statement.
  };

  // A type, or a generator that is to be completed from a constructor's arguments.
  struct Constructor {
    TypeId type{};
    Predeclared generator;
  };

  // errors.cpp. In a message's arguments, a TypeId is spelled out, and a token or word gives its text.
  template <class Place, class... Arguments>
  [[gnu::cold, gnu::noinline]] void error(Problem problem, Place place, std::string_view pattern,
                                          const Arguments&... arguments) {
    diagnostics_.error(problem, span(place), format(pattern, describe(arguments)...));
    (name_alias(arguments), ...);
    sound_ = false;
  }

  template <class Place, class... Arguments>
  [[noreturn, gnu::cold, gnu::noinline]] void fail(Problem problem, Place place, std::string_view pattern,
                                                   const Arguments&... arguments) {
    error(problem, place, pattern, arguments...);
    throw Abandon{};
  }

  // Runs one step that may be abandoned, and says whether it came through.
  template <class Step>
  bool attempt(Step step) {
    try {
      step();
      return true;
    } catch (const Abandon&) {
      recover();
      return false;
    }
  }

  template <class T>
  static Argument describe(const T& argument) {
    return Argument(argument);
  }
  [[nodiscard]] std::string describe(TypeId type) const { return types_.spell(type); }
  [[nodiscard]] std::string_view describe(TokenId token) const { return text(token); }
  [[nodiscard]] std::string_view describe(ExprId id) const { return source_text(span(id)); }
  [[nodiscard]] std::string_view source_text(Span span) const;
  static Span span(Span span) { return span; }
  [[nodiscard]] Span span(ExprId id) const { return ast_.span(id); }
  [[nodiscard]] Span span(TokenId id) const { return ast_.tokens.span(id); }
  [[nodiscard]] Span span(AttributeId id) const { return span(ast_[id].token); }
  [[nodiscard]] std::string_view text(TokenId id) const { return ast_.tokens.text(id); }
  [[nodiscard]] uint32_t offset(TokenId id) const { return ast_.tokens[id].offset(); }
  [[nodiscard]] NameId name(TokenId id) const { return ast_.tokens[id].name(); }
  [[nodiscard]] TokenKind kind(TokenId id) const { return ast_.tokens[id].kind(); }

  template <class T>
  void name_alias(const T& /*not_a_type*/) {}
  void name_alias(TypeId type);
  void recover();
  template <class Place>
  void require(Extension extension, Place place) {
    if (!program_.extensions.has(extension)) missing_extension(extension, span(place));
  }
  [[noreturn]] void missing_extension(Extension extension, Span place);
  [[noreturn]] void misused_name(ExprId id, std::string_view wanted);
  [[noreturn]] void unknown_name(TokenId token);
  [[noreturn]] void too_late(const Operand& operand, Phase latest, std::string_view what);
  [[noreturn]] void wrong_type(const Operand& operand, TypeId wanted, std::string_view what);
  void redeclared(TokenId again, TokenId first);
  void check_fault(ExprId place) {
    if (evaluator_.fault) report_fault(place);
  }
  void report_fault(ExprId place);

  // module.cpp
  void directives();
  void extension_directive(const Directive& directive);
  void declare_names();
  void check_in_dependency_order();
  void report_cycle(std::span<const uint32_t> cycle, TokenId mention);
  void declaration(uint32_t index);
  void record_mentions(uint32_t index);
  void number_overrides();
  [[nodiscard]] const Symbol* find_symbol(const Expr& name) const;
  [[nodiscard]] Predeclared find_predeclared(const Expr& name) const;

  // declarations.cpp
  Operand initializer(const Binding& binding, bool is_const);
  Operand override_declaration(const Binding& binding, Declaration& declaration);
  Operand global_variable(const Binding& binding, TokenId keyword, Declaration& declaration);
  void bind_resource(Global& global, const Binding& binding);
  Operand local_variable(const Binding& binding);
  Operand let_declaration(const Binding& binding, TokenId keyword);
  void const_assertion(ExprId condition);
  TypeId structure(const DeclarationNode& node);
  Member struct_member(const Binding& binding, bool last);

  // type_expressions.cpp
  TypeId type(ExprId id);
  Constructor type_or_generator(ExprId id);
  TypeId generated_type(ExprId id, Predeclared generator);
  void count_template_arguments(ExprId id, uint32_t least, uint32_t most, std::string_view form);
  TypeId texture_type(ExprId id, TextureType texture);
  TypeId array_type(ExprId place, TypeId element, Count count);
  TypeId pointer_type(ExprId id);
  Count element_count(ExprId id, SizeRule rule);
  uint8_t enumerant(ExprId id, Meaning meaning);
  AddressSpace address_space(ExprId id);
  Access access_mode(ExprId id, AddressSpace space);
  void check_store_type(TypeId id, AddressSpace space, Access access, bool may_be_view, ExprId place);

  // attributes.cpp
  Attributes attributes(AttributeId first, std::initializer_list<Attribute> allowed);
  uint32_t attribute_number(AttributeId id, int64_t least);
  template <class Enum, class Table>
  Enum word(ExprId id, const Table& table, std::string_view what) {
    if (const auto found = find_name<Enum>(table, text(ast_[id].token))) return *found;
    fail(Problem::undeclared_name, id, "unknown {} '{}'{}", what, id, suggest_name(table, text(ast_[id].token)));
  }
  void apply_filters(AttributeId first, bool only_filters);
  void apply_filter(ExprId words, HashMap<ExprId, 8>& seen, bool may_repeat);

  // interfaces.cpp
  Io io_attributes(const Attributes& found, TypeId type);
  void builtin_attribute(AttributeId id, TypeId type, Io& io);
  void interpolate_attribute(AttributeId id, Io& io);
  void check_locations(std::span<const Member> members);
  void entry_point(const Attributes& found, const DeclarationNode& node, DeclarationId declaration);
  void workgroup_size(AttributeId id, EntryPoint& entry);
  void check_interface(const Function& function, Stage stage, ExprId result);
  std::string io_problem(TypeId type, const Io& io, Stage stage, bool output, HashMap<bool>& seen) const;
  void check_resources();

  // functions.cpp
  bool function(const DeclarationNode& node, DeclarationId declaration);
  bool parameters(const DeclarationNode& node, bool entry_point);
  Io signature_io(AttributeId first, TypeId type, bool entry_point);
  void function_body(const DeclarationNode& node);
  Operand function_call(ExprId id, FunctionId callee, std::span<Operand> arguments);
  void pass_pointers(const Function& callee, FunctionId id, std::span<const Operand> arguments);
  void record_use(Value pointer, Uses uses);

  // statements.cpp
  Behavior block(StmtId id);
  Sequence statements(StmtId first);
  Behavior statement(StmtId id);
  void simple_statement(const Stmt& statement);
  void local_declaration(const Stmt& statement);
  void assignment(const Stmt& statement);
  void compound_assignment(const Stmt& statement);
  Operand assignable(ExprId id);
  void store(const Operand& target, const Operand& value, TokenId sign);
  void return_statement(const Stmt& statement);
  Behavior jump_statement(const Stmt& statement);
  [[nodiscard]] CodeMark mark() const {
    return {program_.code.size(), program_.calls.size(), program_.local_names.size()};
  }
  void cut(const CodeMark& mark);

  // control_flow.cpp
  Value condition(ExprId id);
  Behavior if_statement(const Stmt& statement);
  Behavior switch_statement(const Stmt& statement);
  Value switch_selectors(const Stmt& statement, ValueList& selectors);
  Behavior loop_statement(const Stmt& statement);
  Continuing continuing(const Stmt& loop, StmtId id, TokenId first_continue);

  // expressions.cpp
  Operand expression(ExprId id);
  Operand primary(ExprId id);
  Operand value(ExprId id) { return load(expression(id)); }
  Operand load(const Operand& operand) { return operand.in_memory() ? load_from_memory(operand) : operand; }
  Operand load_from_memory(const Operand& reference);
  Operand literal(ExprId id);
  Operand named_value(ExprId id);
  void use_global(const Operand& variable, TokenId token);
  Operand address_of(ExprId id);
  Operand dereference(const Operand& pointer);
  Operand binary(ExprId id, const Operand& left);
  Operand short_circuit(ExprId id, const Operand& left);
  Operand convert(const Operand& operand, TypeId type, std::string_view what) {
    return operand.type == type ? operand : convert_automatically(operand, type, what);
  }
  Operand convert_automatically(const Operand& operand, TypeId type, std::string_view what);
  Operand concretize(const Operand& operand) { return convert(operand, types_.concretize(operand.type), ""); }
  Operand integer(ExprId id, Phase latest, std::string_view what);
  [[nodiscard]] int64_t integer_of(const Operand& constant) const {
    return constants_.scalar(constant.value.constant()).integer();
  }
  Operand constant(ConstantId id, ExprId source) const {
    return {constants_.type(id), id, source, Form::value, Phase::constant};
  }
  Operand constant(TypeId type, int64_t value, ExprId source) {
    return constant(constants_.add_scalar(type, Lane::of_integer(value)), source);
  }
  ValueList add_list(std::span<const Operand> operands);
  Operand apply_builtin(inst::CallBuiltin call, TypeId type, std::span<const Operand> arguments, ExprId source,
                        TokenId token);

  template <class Fields>
  InstId emit(const Fields& fields, TypeId type = TypeId::none, uint32_t place = 0) {
    return program_.code.add(fields, type, place);
  }

  // Evaluates an operation now, adds it to the override code, or adds it to the function's code.
  template <class Operation>
  Operand apply(const Operation& operation, TypeId type, Phase phase, ExprId source, uint32_t place = 0) {
    if (phase == Phase::runtime) return {type, emit(operation, type, place), source, Form::value, phase};
    if (phase == Phase::override_)
      return {type, program_.override_code.add(operation, type, place), source, Form::value, phase};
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

  // access.cpp
  [[nodiscard]] TypeId pointee_of(Value pointer) const;
  Operand composite_base(const Operand& operand);
  Operand member(ExprId id, const Operand& left);
  Operand swizzle(ExprId id, const Operand& base);
  Operand index(ExprId id, const Operand& left);
  static Operand inside(const Operand& base, TypeId type, Value pointer, ExprId source);
  Operand part(const Operand& base, uint32_t index, ExprId source);

  // calls.cpp
  Operand call(ExprId id, bool as_statement);
  std::span<Operand> push_arguments(ExprId first);
  Operand builtin_call(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token);
  Resolution resolve_builtin(Builtin builtin, std::span<Operand> arguments, ExprId id, TokenId token);
  Operand runtime_builtin(inst::CallBuiltin call, TypeId type, std::span<const Operand> arguments, ExprId id,
                          TokenId token);
  Operand bitcast(ExprId id, TypeId to, std::span<Operand> arguments);
  Operand buffer_view(Builtin builtin, ExprId id, TypeId viewed, std::span<Operand> arguments);

  // constructors.cpp
  Operand construct(ExprId id, Constructor constructor, std::span<Operand> arguments);
  Operand construct_from(ExprId id, TypeId type, std::span<const Operand> parts);
  TypeId infer_numeric(ExprId id, TypeId shape, std::span<const Operand> arguments);
  TypeId infer_array(ExprId id, std::span<const Operand> arguments);
  Operand construct_numeric(ExprId id, TypeId type, std::span<Operand> arguments);

  const Ast& ast_;
  Extensions disabled_;
  Program& program_;
  Diagnostics& diagnostics_;
  Types& types_ = program_.types;
  Constants& constants_ = program_.constants;
  Evaluator evaluator_{program_, constants_};

  Vector<uint32_t, 128, NameId> declared_;  // One more than the index of the module-scope declaration of each name.
  Vector<Symbol, 32> symbols_;              // In step with the declarations.
  Vector<Operand, 64, BindingId> locals_;
  HashMap<uint32_t, 64> member_indices_;  // One more than the index, by structure and name.
  HashMap<TokenId, 8> override_ids_;
  StageLimits stage_limits_{program_, ast_.tokens, diagnostics_};
  GlobalAliasing aliasing_;
  Budget interface_budget_{diagnostics_, "checking the inputs and outputs of entry points"};
  uint32_t abandoned_ = 0;
  uint64_t suggestion_work_ = 0;
  uint32_t current_declaration_ = 0;

  // The current function.
  bool in_function_ = false;
  bool sound_ = true;
  bool result_known_ = true;
  Function function_;

  Filters filters_{};
  Jumps jumps_;

  // The current expression.
  Vector<ExprId, 32> chain_;  // The left spines of open chains, which are walked without recursion.
  Vector<Operand, 32> arguments_;
  uint32_t unevaluated_ = 0;               // How many constant `&&` and `||` skip it.
  std::array<ExprId, 3> last_of_phase_{};  // The latest name or call in each Phase, to blame in a message.
};

}  // namespace wgslc
