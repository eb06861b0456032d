// The lexer's output: tokens, and the names that they use.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/diagnostics.hpp"
#include "base/vector.hpp"
#include "lang/name_index.hpp"

namespace wgslc {

// From `plus` to `shift_right` the operators are in the order of their compound assignments.
// clang-format off
#define WGSLC_SIGNS(X) \
  X(plus, "+") X(minus, "-") X(star, "*") X(slash, "/") X(percent, "%") X(ampersand, "&") X(bar, "|") X(caret, "^") \
  X(shift_left, "<<") X(shift_right, ">>") \
  X(plus_equal, "+=") X(minus_equal, "-=") X(star_equal, "*=") X(slash_equal, "/=") X(percent_equal, "%=") \
  X(ampersand_equal, "&=") X(bar_equal, "|=") X(caret_equal, "^=") X(shift_left_equal, "<<=") \
  X(shift_right_equal, ">>=") \
  X(less, "<") X(less_equal, "<=") X(greater, ">") X(greater_equal, ">=") X(equal_equal, "==") X(bang_equal, "!=") \
  X(ampersand_ampersand, "&&") X(bar_bar, "||") X(plus_plus, "++") X(minus_minus, "--") X(bang, "!") X(tilde, "~") \
  X(equal, "=") X(arrow, "->") X(at, "@") X(colon, ":") X(colon_colon, "::") X(comma, ",") X(period, ".") \
  X(semicolon, ";") X(underscore, "_") X(left_paren, "(") X(right_paren, ")") X(left_bracket, "[") \
  X(right_bracket, "]") X(left_brace, "{") X(right_brace, "}") X(template_start, "<") X(template_end, ">")

enum class TokenKind : uint8_t {
#define WGSLC_ROW(keyword) kw_##keyword,
  WGSLC_KEYWORDS(WGSLC_ROW)
#undef WGSLC_ROW
  reserved, identifier, int_literal, float_literal,
  string_literal,  // Only as the format of `debugPrintf`.
  invalid,  // The lexer has reported it.
  end,
#define WGSLC_ROW(name, spelling) name,
  WGSLC_SIGNS(WGSLC_ROW)
#undef WGSLC_ROW
};
// clang-format on

// These predicates rely on the order of the lists above, and nothing else does.
constexpr bool is_between(TokenKind kind, TokenKind first, TokenKind last) { return kind >= first && kind <= last; }
constexpr bool is_word(TokenKind kind) { return kind <= TokenKind::identifier; }
constexpr bool is_number(TokenKind kind) { return is_between(kind, TokenKind::int_literal, TokenKind::float_literal); }
constexpr bool has_name(TokenKind kind) { return kind <= TokenKind::float_literal; }
constexpr bool is_sign(TokenKind kind) { return kind >= TokenKind::plus; }

constexpr bool is_compound_assignment(TokenKind kind) {
  return is_between(kind, TokenKind::plus_equal, TokenKind::shift_right_equal);
}

// From `+` to `+=`, and back.
constexpr uint32_t kToAssignment = index_of(TokenKind::plus_equal) - index_of(TokenKind::plus);
constexpr TokenKind assignment_of(TokenKind sign) { return static_cast<TokenKind>(index_of(sign) + kToAssignment); }
constexpr TokenKind operator_of(TokenKind assignment) {
  return static_cast<TokenKind>(index_of(assignment) - kToAssignment);
}

#define WGSLC_ROW(name, spelling) spelling,
inline constexpr std::string_view kSigns[] = {WGSLC_SIGNS(WGSLC_ROW)};
#undef WGSLC_ROW

// Of a sign or keyword.
constexpr std::string_view spelling(TokenKind kind) {
  return is_sign(kind) ? kSigns[index_of(kind) - index_of(TokenKind::plus)] : kKeywordNames[index_of(kind)];
}

enum class TokenId : uint32_t {};
enum class NameId : uint32_t { none };

class Token {
 public:
  Token(TokenKind kind, uint32_t offset, uint32_t payload) : bits_(index_of(kind) | payload << 8), offset_(offset) {}

  // For a word, in this order.
  void set_name(NameId name) { bits_ = index_of(name) << 8; }
  void set_kind(TokenKind kind) { bits_ |= index_of(kind); }

  [[nodiscard]] TokenKind kind() const { return static_cast<TokenKind>(bits_); }
  [[nodiscard]] uint32_t offset() const { return offset_; }
  [[nodiscard]] NameId name() const { return NameId{bits_ >> 8}; }  // Of a word or a number.
  [[nodiscard]] uint32_t length() const { return bits_ >> 8; }      // Of any other token.

 private:
  uint32_t bits_;
  uint32_t offset_;
};
static_assert(sizeof(Token) == 8);

// A distinct word or number of the source, or a WESL path.
struct Name {
  NameKey key;
  uint32_t offset = 0;
  uint32_t length = 0;
  Predeclared predeclared;
  TokenKind kind : 8 = TokenKind::identifier;
  uint32_t path : 24 = 0;  // One more than its index in `Tokens::paths`, if it is one.
};

struct Tokens {
  std::string_view source;
  Vector<Token, 1536, TokenId> list;  // Its last token is `end`.
  Vector<Name, 512, NameId> names;
  Vector<TokenId, 16> separators;  // Each `::`, until paths are joined.
  Vector<Range, 16> paths;         // In `segments`.
  Vector<NameId, 64> segments;

  const Token& operator[](TokenId id) const { return list[id]; }

  [[nodiscard]] Span span(TokenId id) const {
    const Token token = list[id];
    return {token.offset(), has_name(token.kind()) ? names[token.name()].length : token.length()};
  }
  [[nodiscard]] std::string_view text(TokenId id) const { return {source.data() + list[id].offset(), span(id).length}; }
  [[nodiscard]] std::string_view text(NameId id) const { return {source.data() + names[id].offset, names[id].length}; }
  [[nodiscard]] KeyedName keyed(NameId id) const { return {text(id), names[id].key}; }
  [[nodiscard]] KeyedName keyed(TokenId id) const { return keyed(list[id].name()); }

  // A word is its own only segment.
  [[nodiscard]] std::span<const NameId> segments_of(const NameId& id) const {
    return names[id].path == 0 ? std::span(&id, 1) : segments.slice(paths[names[id].path - 1]);
  }
};

}  // namespace wgslc
