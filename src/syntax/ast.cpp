#include "syntax/ast.hpp"

#include <algorithm>

#include "base/compiler.hpp"

namespace wgslc {
namespace {

// A message shows only the start of a huge expression, so there is no use in measuring all of it.
constexpr uint32_t kLongestSpan = 2000;

int nesting_change(TokenKind kind) {
  using K = TokenKind;
  if (kind == K::left_paren || kind == K::left_bracket || kind == K::template_start) return 1;
  return kind == K::right_paren || kind == K::right_bracket || kind == K::template_end ? -1 : 0;
}

uint32_t first_token(const Ast& ast, ExprId id) {
  for (uint32_t steps = 0; steps < kLongestSpan; ++steps) {
    if (!is_chained(ast[id].kind) && ast[id].kind != ExprKind::call) break;
    id = ast[id].left;
  }
  return index_of(ast[id].token);
}

// The last token that is not a closing bracket, or the bracket that opens the last list.
uint32_t last_token(const Ast& ast, ExprId id) {
  const Expr& e = ast[id];
  switch (e.kind) {
    case ExprKind::name:
    case ExprKind::local: return index_of(e.token) + (e.left == ExprId::none ? 0 : 1);
    case ExprKind::unary:
    case ExprKind::address_of:
    case ExprKind::indirection: return last_token(ast, e.left);
    case ExprKind::binary: return last_token(ast, e.right);
    case ExprKind::literal:
    case ExprKind::string:
    case ExprKind::context_name:
    case ExprKind::call:
    case ExprKind::index:
    case ExprKind::member: return index_of(e.token);
  }
  unreachable();
}

}  // namespace

// Parentheses and closing brackets have no nodes, so the span is widened until its brackets match.
Span Ast::span(ExprId id) const {
  const auto change = [&](uint32_t token) { return nesting_change(tokens[TokenId{token}].kind()); };
  uint32_t first = first_token(*this, id);
  const uint32_t last = last_token(*this, id);
  int depth = 0;
  int least = 0;
  uint32_t end = first;
  for (; (end <= last || depth > least) && end - first < kLongestSpan; ++end) {
    depth += change(end);
    least = std::min(least, depth);
  }
  while (least < 0 && first > 0) least += change(--first);
  const uint32_t offset = tokens[TokenId{first}].offset();
  const Span tail = tokens.span(TokenId{end - 1});
  return {offset, tail.offset + tail.length - offset};
}

}  // namespace wgslc
