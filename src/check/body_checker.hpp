// The statements of one function (§9).
#pragma once

#include "check/declaration_checker.hpp"

namespace wgslc {

class BodyChecker : Context {
 public:
  BodyChecker(ExpressionChecker& expressions, FunctionState& state)
      : Context(expressions.context()), expressions_(expressions), state_(state) {}

  void run(StmtId body);

 private:
  // Applies the diagnostic attributes of a statement while it lives.
  class FilterScope {
   public:
    FilterScope(BodyChecker& checker, AttributeId first) : filters_(checker.state_.filters), outer_(filters_) {
      if (first != AttributeId::none) checker.statement_attributes(first);
    }
    FilterScope(const FilterScope&) = delete;
    FilterScope& operator=(const FilterScope&) = delete;
    ~FilterScope() { filters_ = outer_; }

   private:
    Filters& filters_;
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
    uint32_t effects = 0;
    uint32_t local_names = 0;
    uint32_t scopes = 0;
    uint32_t workgroup_accesses = 0;
    uint32_t statements = 0;
  };

  struct ScopeStart {
    uint32_t code = 0;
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

  template <class Fields>
  InstId emit(const Fields& fields, TypeId type = TypeId::none, uint32_t place = 0) {
    return program_.code.add(fields, type, place);
  }

  template <class Fields>
  InstId emit_at(TokenId token, const Fields& fields) {
    return emit(fields, TypeId::none, offset(token));
  }

  // statements.cpp
  void statement_attributes(AttributeId first);
  Behavior block(StmtId id);
  Sequence statements(StmtId first);
  Behavior statement(StmtId id);
  template <void (BodyChecker::*kCheck)(const Stmt&)>
  void simple_statement(const Stmt& statement);
  void local_declaration(const Stmt& statement);
  void call_statement(const Stmt& statement) { expressions_.call(statement.value, true); }
  void const_assertion(const Stmt& statement) { declarations_.const_assertion(statement.value); }
  void assignment(const Stmt& statement);
  void assign_atomic(const Stmt& statement, const Operand& target);
  void compound_assignment(const Stmt& statement);
  Operand assignable(ExprId id);
  void advise_retyping(const Operand& target, const Operand& value);
  void store(const Operand& target, const Operand& value, TokenId sign);
  void return_statement(const Stmt& statement);
  void discard_statement(const Stmt& statement);
  Behavior jump_statement(const Stmt& statement);
  [[nodiscard]] CodeMark mark() const {
    return {program_.code.size(),        program_.calls.size(),  program_.effects.size(),
            program_.local_names.size(), program_.scopes.size(), program_.workgroup_accesses.size(),
            program_.statements.size()};
  }
  void cut(const CodeMark& mark);
  [[nodiscard]] ScopeStart scope_start() const { return {program_.code.size(), program_.local_names.size()}; }
  void record_scope(ScopeStart start, InstId end, TokenId token) {
    const Range locals{start.local_names, program_.local_names.size()};
    program_.scopes.add_if(!locals.empty(), {{start.code, index_of(end)}, locals, offset(token)});
  }
  void record_statement(TokenId token, uint32_t start);

  // control_flow.cpp
  Value condition(ExprId id);
  Behavior if_statement(const Stmt& statement);
  Behavior switch_statement(const Stmt& statement);
  Value switch_selectors(const Stmt& statement, ValueList& selectors);
  Behavior loop_statement(const Stmt& statement);
  Continuing continuing(const Stmt& loop, StmtId id, TokenId first_continue);

  ExpressionChecker& expressions_;
  DeclarationChecker declarations_{expressions_};
  FunctionState& state_;
  Function& function_ = state_.function;
  Jumps jumps_;
};

}  // namespace wgslc
