// Expressions (§8.18). The binary rules take the unary expression that they begin with, already parsed.
#include "base/compiler.hpp"
#include "base/limits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

Builtin Parser::binary_operator(K kind) {
  switch (kind) {
    case K::plus: return Builtin::add;
    case K::minus:
    case K::minus_minus: return Builtin::subtract;
    case K::star: return Builtin::multiply;
    case K::slash: return Builtin::divide;
    case K::percent: return Builtin::remainder;
    case K::ampersand: return Builtin::bit_and;
    case K::bar: return Builtin::bit_or;
    case K::caret: return Builtin::bit_xor;
    case K::shift_left: return Builtin::shift_left;
    case K::shift_right: return Builtin::shift_right;
    case K::less: return Builtin::less;
    case K::less_equal: return Builtin::less_equal;
    case K::greater: return Builtin::greater;
    case K::greater_equal: return Builtin::greater_equal;
    case K::equal_equal: return Builtin::equal;
    case K::bang_equal: return Builtin::not_equal;
    case K::ampersand_ampersand: return Builtin::logical_and;
    case K::bar_bar: return Builtin::logical_or;
    default: unreachable();
  }
}

// Takes an operator, and then its right side with `right()`.
template <class Right>
ExprId Parser::binary(ExprId left, Right right) {
  const Builtin op = binary_operator(peek());
  const TokenId token = take_operator();
  return add(ExprKind::binary, token, left, right(), op);
}

// `a--b` and `--a` are two minus signs: this takes the first and leaves the second.
TokenId Parser::take_operator() {
  if (peek() != K::minus_minus) return take();
  *next_ = {K::minus, next_->offset(), 2};
  return here();
}

ExprId Parser::expression() {
  const Nesting nesting(expression_depth_);
  if (expression_depth_ > limits::kExpressionDepth) too_deep("expressions", limits::kExpressionDepth);
  const ExprId left = unary_expression();
  return is_binary_operator(peek()) ? binary_expression(left) : left;
}

// expression: relational_expression (('&&' relational_expression)* | ('||' relational_expression)*)
//           | unary_expression (('&' unary_expression)+ | ('|' unary_expression)+ | ('^' unary_expression)+)
ExprId Parser::binary_expression(ExprId left) {
  const bool bitwise = is_bitwise(peek());
  if (!bitwise) left = relational_expression(left);
  const K sign = peek();
  if (bitwise || sign == K::ampersand_ampersand || sign == K::bar_bar) {
    while (peek() == sign) {
      left = binary(left, [&] { return bitwise ? unary_expression() : relational_expression(unary_expression()); });
    }
  }
  if (is_binary_operator(peek())) {
    ExprId nearest = left;
    const bool joins_comparison = peek() != K::ampersand_ampersand && peek() != K::bar_bar;
    if (!bitwise && joins_comparison && ast_[ast_[left].right].kind == ExprKind::binary) nearest = ast_[left].right;
    fail(here(), format("'{}' after '{}' needs parentheses to say which comes first", spelling(peek()),
                        row_of(ast_[nearest].op).name));
  }
  return left;
}

// relational_expression: shift_expression (('<' | '>' | '<=' | '>=' | '==' | '!=') shift_expression)?
ExprId Parser::relational_expression(ExprId left) {
  left = shift_expression(left);
  if (!is_comparison(peek())) return left;
  return binary(left, [&] { return shift_expression(unary_expression()); });
}

// shift_expression: unary_expression ('<<' | '>>') unary_expression
//                 | multiplicative_expression (('+' | '-') multiplicative_expression)*
ExprId Parser::shift_expression(ExprId left) {
  if (peek() == K::shift_left || peek() == K::shift_right) {
    return binary(left, [&] { return unary_expression(); });
  }
  left = multiplicative_expression(left);
  while (peek() == K::plus || peek() == K::minus || peek() == K::minus_minus) {
    left = binary(left, [&] { return multiplicative_expression(unary_expression()); });
  }
  return left;
}

// multiplicative_expression: unary_expression (('*' | '/' | '%') unary_expression)*
ExprId Parser::multiplicative_expression(ExprId left) {
  while (is_multiplicative(peek())) {
    left = binary(left, [&] { return unary_expression(); });
  }
  return left;
}

// unary_expression: primary_expression ('[' expression ']' | '.' member_ident)* | prefixed_expression
ExprId Parser::unary_expression() {
  ExprId left{};
  switch (peek()) {
    case K::identifier:
      left = template_elaborated_ident("an expression");
      if (peek() == K::left_paren) {
        const TokenId parenthesis = take();
        left = add(ExprKind::call, parenthesis, left,
                   accept(K::right_paren) ? ExprId::none : expression_list(K::right_paren));
      }
      break;
    case K::int_literal:
    case K::float_literal:
    case K::string_literal:
    case K::kw_true:
    case K::kw_false: left = add(ExprKind::literal, take()); break;
    case K::left_paren:
      take();
      left = expression();
      expect(K::right_paren);
      break;
    default: return prefixed_expression();
  }
  for (;;) {
    if (accept(K::period)) {
      left = add(ExprKind::member, declared_name("a member's name"), left);
    } else if (peek() == K::left_bracket) {
      const TokenId bracket = take();
      left = add(ExprKind::index, bracket, left, expression());
      expect(K::right_bracket);
    } else {
      return left;
    }
  }
}

// ('-' | '!' | '~' | '*' | '&') unary_expression
ExprId Parser::prefixed_expression() {
  const Nesting nesting(expression_depth_);
  if (expression_depth_ > limits::kExpressionDepth) too_deep("expressions", limits::kExpressionDepth);
  ExprKind kind = ExprKind::unary;
  Builtin op{};
  switch (peek()) {
    case K::minus:
    case K::minus_minus: op = Builtin::negate; break;
    case K::bang: op = Builtin::logical_not; break;
    case K::tilde: op = Builtin::complement; break;
    case K::star: kind = ExprKind::indirection; break;
    case K::ampersand: kind = ExprKind::address_of; break;
    case K::plus: fail(here(), "WGSL has no unary '+'");
    case K::reserved: not_a_name("a name");
    default: not_an_expression();
  }
  const TokenId token = take_operator();
  return add(kind, token, unary_expression(), {}, op);
}

// template_elaborated_ident: ident template_list?
ExprId Parser::template_elaborated_ident(std::string_view what) {
  const TokenId token = ident(what);
  NameState& name = names_[tokens_[token].name()];
  if (name.local == DeclaratorId::none && name.mentioned_by != ast_.declarations.size() + 1) {
    name.mentioned_by = ast_.declarations.size() + 1;
    ast_.mentions.add(token);
  }
  const ExprId arguments = accept(K::template_start) ? expression_list(K::template_end) : ExprId::none;
  if (name.local == DeclaratorId::none) return add(ExprKind::name, token, arguments);
  const ExprId id = add(ExprKind::local, token, arguments);
  ast_.expressions[id].local = name.local;
  return id;
}

// expression (',' expression)* ','? closer
ExprId Parser::expression_list(K closer) {
  ListBuilder<ExprId> list;
  do {
    list.add(ast_.expressions, expression());
  } while (accept(K::comma) && peek() != closer);
  if (!accept(closer)) missing(closer);
  return list.first;
}

}  // namespace wgslc
