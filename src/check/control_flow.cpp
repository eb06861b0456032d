// If, switch and loop statements, and their behaviors (§9.4, §9.7). A behavior is the set of ways in which control can
// leave a statement. Each function here returns it, made from those of the blocks inside, and records it in the
// instruction that ends the statement, for the layers that read checked code.
#include <utility>

#include "base/limits.hpp"
#include "check/body_checker.hpp"

namespace wgslc {

// An error in a condition does not end the statement, so that its blocks are checked too.
[[gnu::noinline]] Value BodyChecker::condition(ExprId id) {
  Value result;
  expressions_.attempt([&] { result = expressions_.convert(expressions_.value(id), kBool, "a condition").value; });
  expressions_.record_test(result);
  return result;
}

Behavior BodyChecker::if_statement(const Stmt& statement) {
  const FilterScope filters(*this, statement.attributes);
  auto& code = program_.code;
  Behavior whole = 0;
  Behavior last = 0;
  InstId first{};
  InstId test{};  // The `If` or `ElseIf` of the latest arm, unless that is a plain `else`.
  const auto end_arm = [&](InstId end) {
    if (test == first) {
      code[test].as<inst::If>().arm_end = end;
    } else if (test != InstId::none) {
      code[test].as<inst::ElseIf>().arm_end = end;
    }
  };
  for (const StmtId id : ast_.list(statement.body)) {
    const Stmt& arm = ast_[id];
    if (id == statement.body) {
      first = emit_at(arm.token, inst::If{condition(arm.value)});
      test = first;
    } else {
      end_arm(emit(inst::Else{last}));
      test = arm.value == ExprId::none ? InstId::none : emit_at(arm.token, inst::ElseIf{condition(arm.value)});
    }
    last = block(arm.body);
    whole |= last;
  }
  if (test != InstId::none) whole |= kNext;
  const InstId end = emit(inst::EndIf{whole, last});
  end_arm(end);
  code[first].as<inst::If>().end = end;
  return whole;
}

Behavior BodyChecker::switch_statement(const Stmt& statement) {
  const FilterScope filters(*this, statement.attributes);
  ValueList all;
  Value selector;
  const bool valid = expressions_.attempt([&] { selector = switch_selectors(statement, all); });
  expressions_.record_test(selector);
  const InstId begin = emit_at(statement.token, inst::Switch{selector});

  const Stmt& body = ast_[statement.body];
  const FilterScope body_filters(*this, body.attributes);
  const bool outer = std::exchange(jumps_.in_switch, true);
  Behavior whole = 0;
  uint32_t next = all.begin;
  for (const StmtId id : ast_.list(body.body)) {
    const Range selectors{next, next + (valid ? ast_.count(ast_[id].value) : 0)};
    next = selectors.end;
    const InstId marker = emit(inst::Case{{selectors}});
    const Behavior behavior = block(ast_[id].body);
    if ((behavior & kNext) != 0) emit(inst::Break{});
    program_.code[marker].as<inst::Case>().arm_end = program_.code.next_id();
    whole |= behavior;
  }
  jumps_.in_switch = outer;
  if ((whole & kBreak) != 0 || whole == 0) whole = (whole & ~kBreak) | kNext;
  const InstId end = emit(inst::EndSwitch{whole});
  program_.code[begin].as<inst::Switch>().end = end;
  return whole;
}

// Lists every case's selectors, in the type that they share with the result.
[[gnu::noinline]] Value BodyChecker::switch_selectors(const Stmt& statement, ValueList& selectors) {
  Scalar scalar = Scalar::abstract_int;
  Vector<Operand, 16> operands;  // The selector, then those of the cases.
  const auto push = [&](ExprId id, Phase latest) {
    const Operand operand = expressions_.value(id);
    if (!is_scalar(operand.type) || !is_integer(scalar_of(operand.type))) {
      fail(Problem::type_mismatch, id, "a switch statement needs integers, not '{}'", operand.type);
    }
    if (is_wide(scalar_of(operand.type))) wrong_type(operand, kU32, "a selector");
    if (operand.phase > latest) expressions_.too_late(operand, latest, "a case selector");
    if (common_scalar(scalar, scalar_of(operand.type)) == Scalar::none) {
      wrong_type(operand, numeric_type(scalar), "a case selector");
    }
    scalar = common_scalar(scalar, scalar_of(operand.type));
    operands.add(operand);
  };
  push(statement.value, Phase::runtime);
  bool has_default = false;
  for (const StmtId clause : ast_.list(ast_[statement.body].body)) {
    for (const ExprId id : ast_.list(ast_[clause].value)) {
      if (ast_[id].kind != ExprKind::context_name) {
        push(id, Phase::constant);
        continue;
      }
      if (std::exchange(has_default, true)) {
        error(Problem::invalid_switch, id, "this switch statement already has a 'default'");
      }
      operands.add({});
    }
  }
  if (!has_default) error(Problem::invalid_switch, statement.token, "a switch statement needs a 'default' clause");
  if (operands.size() - 1 > limits::kCaseSelectors) {
    fail(Problem::limit, statement.token, "this switch statement has more case selectors than the limit of {}",
         limits::kCaseSelectors);
  }

  const TypeId type = numeric_type(wgslc::concretize(scalar));
  HashMap<bool> seen;
  for (Operand& operand : operands.from(1)) {
    if (operand.value) operand = expressions_.convert(operand, type, "");
    if (operand.value && std::exchange(seen[expressions_.integer_of(operand)], true)) {
      error(Problem::invalid_switch, operand.source, "the value {} already has a case",
            expressions_.integer_of(operand));
    }
  }
  selectors = expressions_.add_list(operands.from(1));
  return expressions_.convert(operands[0], type, "").value;
}

Behavior BodyChecker::loop_statement(const Stmt& statement) {
  const FilterScope filters(*this, statement.attributes);
  const ScopeStart header_start = scope_start();
  if (statement.kind == StmtKind::for_ && statement.initializer != StmtId::none) this->statement(statement.initializer);
  const InstId loop = emit_at(statement.token, inst::Loop{});
  const bool has_test = statement.value != ExprId::none;
  if (has_test) emit_at(statement.token, inst::BreakUnless{condition(statement.value)});

  TokenId first_continue{};
  const Jumps outer = std::exchange(
      jumps_, {.in_loop = true, .in_continuing = jumps_.in_continuing, .first_continue = &first_continue});
  const Filters header_filters = state_.filters;
  const FilterScope body_filters(*this, ast_[statement.body].attributes);
  const ScopeStart body_start = scope_start();
  Sequence body = statements(ast_[statement.body].body);
  if (has_test) body.behavior |= kBreak;
  if (statement.kind == StmtKind::for_) state_.filters = header_filters;

  // A continuing statement that is never reached may still use the locals of the body's unreachable end.
  const bool repeats = (body.behavior & (kNext | kContinue)) != 0;
  InstId marker{};
  const auto end_body = [&] {
    cut(body.unreachable);
    const TokenId end = body.tail != StmtId::none ? ast_[body.tail].token : ast_[statement.body].closing_brace;
    marker = emit_at(end, inst::Continuing{body.behavior});
  };
  if (repeats) end_body();
  jumps_.at_continuing = true;
  jumps_.in_continuing = true;
  if (statement.update != StmtId::none) this->statement(statement.update);
  const Continuing tail = continuing(statement, body.tail, first_continue);
  jumps_ = outer;
  if (!repeats) end_body();

  const Behavior exits = body.behavior | (repeats ? tail.behavior : 0);
  Behavior whole = (exits & kReturn) | ((exits & kBreak) != 0 ? kNext : 0);
  if (whole == 0) {
    error(Problem::control_flow, statement.token,
          "this loop never ends; it needs a 'break', a 'break if' or a 'return'");
    whole = kReturn;
  }
  const InstId end = emit(inst::EndLoop{repeats ? tail.break_if : Value(), whole}, TypeId::none, tail.offset);
  program_.code[loop].as<inst::Loop>() = {marker, end};
  record_scope(body_start, statement.kind == StmtKind::for_ ? marker : end, ast_[statement.body].token);
  record_scope(header_start, program_.code.next_id(), statement.token);
  return whole;
}

BodyChecker::Continuing BodyChecker::continuing(const Stmt& loop, StmtId id, TokenId first_continue) {
  if (id == StmtId::none) return {};
  for (const StmtId earlier : ast_.list(ast_[loop.body].body)) {
    const Stmt& statement = ast_[earlier];
    const bool skipped =
        first_continue != TokenId{} && statement.kind == StmtKind::declaration && statement.token > first_continue;
    if (skipped && state_.local(statement.declarator).form != Form::poisoned) {
      state_.local(statement.declarator).form = Form::bypassed;
    }
  }
  const Stmt& body = ast_[ast_[id].body];
  const FilterScope filters(*this, body.attributes);
  const Sequence sequence = statements(body.body);
  if (sequence.tail == StmtId::none) return {sequence.behavior};
  const Stmt& break_if = ast_[sequence.tail];
  return {static_cast<Behavior>(sequence.behavior | kBreak), condition(break_if.value), offset(break_if.token)};
}

}  // namespace wgslc
