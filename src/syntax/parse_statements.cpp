// Statements (§9).
#include "base/limits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

// compound_statement: attribute* '{' statement* '}'
// `may_end_with` is 'continuing' in a loop's body, and 'break' in a continuing statement's.
StmtId Parser::compound_statement(AttributeId attributes, K may_end_with) {
  const Scope scope(*this);
  return block_in_current_scope(attributes, may_end_with);
}

StmtId Parser::block_in_current_scope(AttributeId attributes, K may_end_with) {
  const Nesting nesting(statement_depth_);
  if (statement_depth_ > limits::kStatementDepth) too_deep("blocks", limits::kStatementDepth);
  const TokenId brace = here();
  expect(K::left_brace);
  ListBuilder<StmtId> list;
  while (!accept(K::right_brace)) {
    if (peek() == K::end || (peek() == K::kw_fn && peek(1) == K::identifier)) expected("'}'");
    const Token* const start = next_;
    try {
      if (peek() != K::semicolon) {
        list.add(ast_.statements, statement(may_end_with));
      } else if (const TokenId empty = take(); may_end_with != K::end) {
        // Not even an empty statement may follow the one that must be last, so the checker is given a node to find.
        list.add(ast_.statements, add(StmtKind::block, empty));
      }
    } catch (const Abandon&) {
      skip_statement(start);
    }
  }
  Stmt block{.kind = StmtKind::block, .token = brace, .attributes = attributes, .body = list.first};
  block.closing_brace = TokenId{index_of(here()) - 1};
  return add(block);
}

StmtId Parser::statement(K block_may_end_with) {
  Stmt result{.token = here()};
  switch (peek()) {
    case K::at: return attributed_statement(block_may_end_with);
    case K::left_brace:
    case K::kw_if:
    case K::kw_switch:
    case K::kw_loop:
    case K::kw_for:
    case K::kw_while: return statement_with_block(AttributeId::none);
    case K::kw_continuing:
      if (block_may_end_with != peek()) fail(here(), "'continuing' belongs at the end of the body of a 'loop'");
      take();
      result.kind = StmtKind::continuing;
      result.body = compound_statement(attributes(), K::kw_break);
      return add(result);
    case K::kw_break:
      take();
      result.kind = StmtKind::break_;
      if (!accept(K::kw_if)) break;
      if (block_may_end_with != K::kw_break) {
        fail(result.token, "'break if' belongs at the end of a 'continuing' block");
      }
      result.kind = StmtKind::break_if;
      result.value = expression();
      semicolon();
      return add(result);
    case K::kw_return:
      take();
      result.kind = StmtKind::return_;
      if (peek() != K::semicolon && peek() != K::right_brace) result.value = expression();
      break;
    case K::kw_const_assert:
      take();
      result.kind = StmtKind::const_assert;
      result.value = expression();
      break;
    case K::kw_continue:
      take();
      result.kind = StmtKind::continue_;
      break;
    case K::kw_discard:
      take();
      result.kind = StmtKind::discard;
      break;
    default: {
      const StmtId simple = simple_statement(true);
      semicolon();
      return simple;
    }
  }
  semicolon();
  return add(result);
}

StmtId Parser::attributed_statement(K block_may_end_with) {
  const Leading leading = leading_attributes();
  StmtId id{};
  if (leading.attributes != AttributeId::none) {
    id = statement_with_block(leading.attributes);
  } else {
    id = leading.condition != 0 && peek() == K::left_brace ? conditional_block(block_may_end_with)
                                                           : statement(block_may_end_with);
  }
  close(leading);
  return id;
}

StmtId Parser::statement_with_block(AttributeId attributes) {
  Stmt result{.token = here(), .attributes = attributes};
  switch (peek()) {
    case K::left_brace: return compound_statement(attributes);
    case K::kw_if: return if_statement(attributes);
    case K::kw_switch: return switch_statement(attributes);
    case K::kw_for: return for_statement(attributes);
    case K::kw_loop:  // loop_statement: attribute* 'loop' attribute* '{' statement* continuing_statement? '}'
      take();
      result.kind = StmtKind::loop;
      result.body = compound_statement(this->attributes(), K::kw_continuing);
      return add(result);
    case K::kw_while:  // while_statement: attribute* 'while' expression compound_statement
      take();
      result.kind = StmtKind::for_;
      result.value = expression();
      result.body = compound_statement(this->attributes());
      return add(result);
    case K::kw_fn: expected("'}'");
    default:
      fail(ast_[attributes].token,
           "in a function, attributes go only before blocks, and if, switch and loop statements");
  }
}

// for_init: variable_or_value_statement | variable_updating_statement | func_call_statement
StmtId Parser::simple_statement(bool may_declare) {
  const K kind = peek();
  if (!may_declare || (kind != K::kw_let && kind != K::kw_var && kind != K::kw_const)) {
    return updating_or_call_statement();
  }
  const StmtId id = add(StmtKind::declaration, here());
  const DeclaratorId declarator = ast_.statements[id].declarator = ast_.declarators.next_id();
  variable_or_value_decl(kind != K::kw_var);
  declare_local(declarator);
  return id;
}

// variable_updating_statement: (lhs_expression | '_') '=' expression
//                            | lhs_expression (compound_assignment_operator expression | '++' | '--')
// Any unary expression that is not an lhs_expression is not a reference either, which the checker explains better.
StmtId Parser::updating_or_call_statement() {
  const TokenId start = here();
  const K first = peek();
  ExprId target{};
  if (first == K::identifier || first == K::left_paren || first == K::star || first == K::ampersand) {
    target = unary_expression();
  } else if (first == K::plus_plus || first == K::minus_minus) {
    fail(start, format("WGSL has no prefix '{}'; write it after the variable", spelling(first)));
  } else if (first == K::kw_override || first == K::kw_struct || first == K::kw_alias) {
    fail(start, format("'{}' declarations belong at module scope", spelling(first)));
  } else if (!accept(K::underscore)) {
    expected("a statement");
  } else if (peek() != K::equal) {
    missing(K::equal);
  }

  const K sign = peek();
  const TokenId token = here();
  if (accept(K::equal)) return add(StmtKind::assignment, token, expression(), target);
  if (is_compound_assignment(sign)) {
    take();
    const Builtin op = binary_operator(operator_of(sign));
    return add(StmtKind::compound, token, expression(), target, op);
  }
  if (accept(K::plus_plus)) return add(StmtKind::compound, token, {}, target, Builtin::add);
  if (accept(K::minus_minus)) return add(StmtKind::compound, token, {}, target, Builtin::subtract);
  if (first != K::identifier || ast_[target].kind != ExprKind::call) not_a_statement(start);
  return add(StmtKind::call, start, target);
}

// if_statement: attribute* if_clause else_if_clause* else_clause?
StmtId Parser::if_statement(AttributeId attributes) {
  const TokenId keyword = here();
  ListBuilder<StmtId> arms;
  for (bool more = true; more;) {
    Stmt arm{.kind = StmtKind::arm, .token = here()};
    if (accept(K::kw_if)) arm.value = expression();
    arm.body = compound_statement(this->attributes());
    arms.add(ast_.statements, add(arm));
    more = arm.value != ExprId::none && accept(K::kw_else);
  }
  return add(Stmt{.kind = StmtKind::if_, .token = keyword, .attributes = attributes, .body = arms.first});
}

// switch_statement: attribute* 'switch' expression attribute* '{' switch_clause+ '}'
StmtId Parser::switch_statement(AttributeId attributes) {
  Stmt result{.kind = StmtKind::switch_, .token = take(), .attributes = attributes, .value = expression()};
  Stmt body{.kind = StmtKind::block, .attributes = this->attributes()};
  body.token = here();
  expect(K::left_brace);
  ListBuilder<StmtId> clauses;
  while (!accept(K::right_brace)) clauses.add(ast_.statements, switch_clause());
  body.body = clauses.first;
  result.body = add(body);
  return add(result);
}

// switch_clause: ('case' case_selector (',' case_selector)* ','? | 'default') ':'? compound_statement
StmtId Parser::switch_clause() {
  const Leading leading = at_condition() ? leading_attributes() : Leading{};
  if (leading.attributes != AttributeId::none) fail(ast_[leading.attributes].token, "this attribute cannot stand here");
  Stmt clause{.kind = StmtKind::case_, .token = here()};
  const bool many = accept(K::kw_case);
  if (!many && peek() != K::kw_default) expected("'case', 'default' or '}'");
  ListBuilder<ExprId> selectors;
  do {
    const bool is_default = peek() == K::kw_default;
    selectors.add(ast_.expressions, is_default ? add(ExprKind::context_name, take()) : expression());
  } while (many && accept(K::comma) && peek() != K::colon && peek() != K::left_brace && peek() != K::at);
  accept(K::colon);
  clause.value = selectors.first;
  clause.body = compound_statement(attributes());
  close(leading);
  return add(clause);
}

// for_statement: attribute* 'for' '(' for_init? ';' expression? ';' for_update? ')' compound_statement
StmtId Parser::for_statement(AttributeId attributes) {
  Stmt result{.kind = StmtKind::for_, .token = take(), .attributes = attributes};
  const Scope scope(*this);
  expect(K::left_paren);
  result.initializer = peek() == K::semicolon ? StmtId::none : simple_statement(true);
  expect(K::semicolon);
  if (peek() != K::semicolon) result.value = expression();
  expect(K::semicolon);
  if (peek() != K::right_paren) result.update = simple_statement(false);
  expect(K::right_paren);
  result.body = compound_statement(this->attributes());
  return add(result);
}

}  // namespace wgslc
