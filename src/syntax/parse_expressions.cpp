// Expressions (§8.18). The binary rules take the unary expression that they begin with, already parsed.
#include <array>

#include "base/limits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

Builtin Parser::binary_operator(K kind) {
  static constexpr auto kOperators = [] {
    std::array<Builtin, index_of(K::minus_minus) + 1> operators{};
    for (uint32_t sign = 0; sign < operators.size(); ++sign) {
      if (!is_binary_operator(static_cast<K>(sign))) continue;
      // The first row with a sign is the one with two operands.
      const std::string_view name = static_cast<K>(sign) == K::minus_minus ? "-" : spelling(static_cast<K>(sign));
      operators[sign] = *find_name<Builtin>(kBuiltins, name);
    }
    return operators;
  }();
  return kOperators[index_of(kind)];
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

// Whether a name is a local, and whether it is new to this declaration, are toss-ups for the processor. So neither is
// a branch: the mention is always written, and kept if it counts.
inline ExprId Parser::name_with_templates() {
  NameState& name = names_[next_->name()];
  const TokenId token = take();
  const DeclaratorId local = name.local;
  const bool is_local = local != DeclaratorId::none;
  const uint32_t mark = ast_.declarations.size() + 1;
  TokenId* const mention = ast_.mentions.make_room(1);
  *mention = token;
  ast_.mentions.end_at(mention + (static_cast<int>(!is_local) & static_cast<int>(name.mentioned_by != mark)));
  name.mentioned_by = is_local ? name.mentioned_by : mark;
  const ExprId arguments = accept(K::template_start) ? expression_list(K::template_end) : ExprId::none;
  const ExprId id = ast_.expressions.next_id();
  ast_.expressions.emplace(is_local ? ExprKind::local : ExprKind::name, Builtin{}, token, arguments).local = local;
  return id;
}

// unary_expression: primary_expression ('[' expression ']' | '.' member_ident)* | prefixed_expression
ExprId Parser::unary_expression() {
  ExprId left{};
  switch (peek()) {
    case K::identifier:
      left = name_with_templates();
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
  if (peek() != K::identifier) not_a_name(what);
  return name_with_templates();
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
