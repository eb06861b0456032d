// Expressions (§8.18).
#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

namespace {

// WGSL has no full order of precedence. Each group of operators says which others may stand beside it without
// parentheses.
using Groups = uint16_t;
constexpr Groups kProduct = 1 << 0;
constexpr Groups kSum = 1 << 1;
constexpr Groups kShift = 1 << 2;
constexpr Groups kComparison = 1 << 3;
constexpr Groups kAnd = 1 << 4;
constexpr Groups kOr = 1 << 5;
constexpr Groups kBitAnd = 1 << 6;
constexpr Groups kBitOr = 1 << 7;
constexpr Groups kBitXor = 1 << 8;
constexpr Groups kAllGroups = UINT16_MAX;

struct Operator {
  Groups group = 0;
  Groups in_right = 0;    // Those that its right side may hold.
  Groups may_follow = 0;  // Those whose left side it may be.
  Builtin builtin{};
};

constexpr auto kOperators = [] {
  using enum TokenKind;
  std::array<Operator, index_of(template_end) + 1> operators{};
  const auto add = [&](std::initializer_list<TokenKind> signs, Operator group) {
    for (const TokenKind sign : signs) {
      // `a--b` has two minus signs. The first row with a sign is the one with two operands.
      group.builtin = *find_name<Builtin>(kBuiltins, spelling(sign == minus_minus ? minus : sign));
      operators[index_of(sign)] = group;
    }
  };

  constexpr Groups kArithmetic = kProduct | kSum | kShift;
  constexpr Groups kLogical = kComparison | kAnd | kOr;
  add({star, slash, percent}, {.group = kProduct, .may_follow = kProduct | kSum | kLogical});
  add({plus, minus, minus_minus}, {.group = kSum, .in_right = kProduct, .may_follow = kSum | kLogical});
  add({shift_left, shift_right}, {.group = kShift, .may_follow = kLogical});
  add({less, less_equal, greater, greater_equal, equal_equal, bang_equal},
      {.group = kComparison, .in_right = kArithmetic, .may_follow = kAnd | kOr});
  add({ampersand_ampersand}, {.group = kAnd, .in_right = kArithmetic | kComparison, .may_follow = kAnd});
  add({bar_bar}, {.group = kOr, .in_right = kArithmetic | kComparison, .may_follow = kOr});
  add({ampersand}, {.group = kBitAnd, .may_follow = kBitAnd});
  add({bar}, {.group = kBitOr, .may_follow = kBitOr});
  add({caret}, {.group = kBitXor, .may_follow = kBitXor});
  return operators;
}();

bool is_in(Groups groups, TokenKind kind) { return (kOperators[index_of(kind)].group & groups) != 0; }

}  // namespace

Builtin Parser::binary_operator(K kind) { return kOperators[index_of(kind)].builtin; }

// `a--b` and `--a` are two minus signs: this takes the first and leaves the second.
TokenId Parser::take_operator() {
  if (peek() != K::minus_minus) return take();
  *next_ = {K::minus, next_->offset(), 2};
  return here();
}

// expression: unary_expression (binary_operator unary_expression)*
ExprId Parser::expression() {
  const Nesting nesting(expression_depth_);
  if (expression_depth_ > limits::kExpressionDepth) too_deep("expressions", limits::kExpressionDepth);
  ExprId left = unary_expression();
  if (!is_in(kAllGroups, peek())) return left;
  left = binary_expression(left, kAllGroups);
  if (is_in(kAllGroups, peek())) needs_parentheses(left);
  return left;
}

// At an operator of the `allowed` groups. It goes on for as long as the next is too.
ExprId Parser::binary_expression(ExprId left, uint32_t allowed) {
  do {
    const Operator& op = kOperators[index_of(peek())];
    const TokenId token = take_operator();
    ExprId right = unary_expression();
    if (is_in(op.in_right, peek())) right = binary_expression(right, op.in_right);
    left = add(ExprKind::binary, token, left, right, op.builtin);
    allowed &= op.may_follow;
  } while (is_in(allowed, peek()));
  return left;
}

void Parser::needs_parentheses(ExprId left) {
  const Expr& whole = ast_[left];
  const bool is_about_right = !is_in(kBitAnd | kBitOr | kBitXor, tokens_[whole.token].kind()) &&
                              !is_in(kAnd | kOr, peek()) && ast_[whole.right].kind == ExprKind::binary;
  fail(here(), format("'{}' after '{}' needs parentheses to say which comes first", spelling(peek()),
                      row_of(is_about_right ? ast_[whole.right].op : whole.op).name));
}

// Whether a name is a local, and whether it is new to this declaration, are toss-ups for the processor. So neither is
// a branch.
WGSLC_ALWAYS_INLINE inline ExprId Parser::name_with_templates() {
  const NameId name_id = next_->name();
  NameState& name = names_[name_id];
  const TokenId token = take();
  const DeclaratorId local = name.local;
  const uint32_t mark = ast_.declarations.size() + 1;
  ast_.mentions.add_if(name.mentioned_by < mark, {name_id, token});
  name.mentioned_by = std::max(name.mentioned_by, mark);

  const ExprId arguments = accept(K::template_start) ? expression_list(K::template_end) : ExprId::none;
  const ExprId id = ast_.expressions.next_id();
  Expr& e = ast_.expressions.emplace(local != DeclaratorId::none ? ExprKind::local : ExprKind::name, Builtin{}, token,
                                     arguments);
  e.local = local;
  e.name = name_id;
  e.start = id;
  return id;
}

// unary_expression: primary_expression ('[' expression ']' | '.' member_ident)* | prefixed_expression
ExprId Parser::unary_expression() {
  ExprId left{};
  if (peek() == K::identifier) {
    left = name_with_templates();
    if (peek() == K::left_paren) {
      const TokenId parenthesis = take();
      left = add(ExprKind::call, parenthesis, left,
                 accept(K::right_paren) ? ExprId::none : expression_list(K::right_paren));
    }
  } else if (is_number(peek())) {
    left = add(ExprKind::literal, take());
  } else if (accept(K::left_paren)) {
    left = expression();
    expect(K::right_paren);
  } else if (peek() == K::kw_true || peek() == K::kw_false || peek() == K::string_literal) {
    const ExprKind kind = peek() == K::string_literal ? ExprKind::string : ExprKind::literal;
    left = add(kind, take());
  } else {
    return prefixed_expression();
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
