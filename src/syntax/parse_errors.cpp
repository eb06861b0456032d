// Syntax errors, and finding the place to go on from.
//
// A message looks at the tokens around the error for a habit from another language, or a likely slip. Then `fail`
// throws, and the enclosing block or the file skips to what looks like its next statement or declaration, by counting
// braces. So one run finds several errors, and the declarations that have none are still checked.
#include <algorithm>
#include <span>
#include <utility>

#include "lang/habits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {
namespace {

// How far a message may search, so that many errors in a huge file stay cheap.
constexpr int kFarthestToken = 20'000;

constexpr bool may_follow_statement(TokenKind kind) {
  using enum TokenKind;
  return is_word(kind) || kind == left_brace || kind == right_brace || kind == left_paren || kind == star ||
         kind == underscore || kind == at || kind == plus_plus || kind == minus_minus;
}

// The tokens around an error, by their distance from it. Outside the file they are all `end`.
class Neighbours {
 public:
  using K = TokenKind;

  Neighbours(const Tokens& tokens, TokenId at) : tokens_(tokens), at_(index_of(at)) {}

  [[nodiscard]] K kind(int distance) const { return tokens_[id(distance)].kind(); }
  [[nodiscard]] std::string_view text(int distance) const { return tokens_.text(id(distance)); }
  [[nodiscard]] TokenId id(int distance) const { return TokenId{std::min(at_ + distance, tokens_.list.size() - 1)}; }

  // What most likely went wrong, whatever the parser expected.
  [[nodiscard]] std::string advice() const {
    if (const std::optional<int> name = compared_name()) return comparison_advice(text(*name));
    if (kind(0) == K::less && (kind(-1) == K::kw_var || names_type(-1))) return "; this '<' has no matching '>'";
    if (kind(-1) == K::right_paren && kind(-3) == K::left_paren && names_type(-2)) {
      return format("; to convert a value, write '{}(value)'", type_name(-2));
    }
    if (kind(0) == K::left_bracket && kind(-1) == K::identifier) return "; an array's type is written 'array<f32, 4>'";
    if (kind(0) == K::left_paren && kind(-2) == K::period) return "; WGSL has no methods, so call a function";
    const bool after_value = kind(-1) == K::identifier && kind(-2) != K::colon;
    if (kind(0) == K::arrow && after_value) return "; '.' works on a pointer too";
    if (kind(0) == K::kw_fn) return "; functions do not nest, so a '}' may be missing above";
    return is_word(kind(0)) ? habit_advice(Habit::statement, text(0)) : "";
  }

  [[nodiscard]] std::string advice_for_brace() const {
    const bool of_function = kind(callee() - 1) == K::kw_fn;
    if (of_function && kind(0) == K::semicolon) return "; functions may come in any order, and need no prototypes";
    if (of_function) return kind(0) == K::colon || names_type(0) ? "; a return type follows '->'" : "";
    if (kind(0) == K::equal) return "; to compare, write '=='";
    return is_word(kind(0)) ? "; a body needs braces, even if it is one statement" : "";
  }

  [[nodiscard]] std::string advice_for_semicolon() const {
    if (kind(0) == K::comma) return "; declare or assign one name at a time";
    if (kind(0) != K::left_brace) return "";
    if (kind(-1) == K::identifier) return format("; make a structure with '{}(first, second)'", text(-1));
    return habit_advice(Habit::statement, text(callee()));  // As in `elseif (condition) {`.
  }

  // For `float x = 1.0;` or `vec3<f32> f()`, where the name is at `distance`.
  [[nodiscard]] std::string type_first(int distance, std::string_view keyword) const {
    const uint32_t start = tokens_[id(0)].offset();
    const std::string type =
        distance == 1 ? type_name(0) : printable(tokens_.source.substr(start, end_of(distance - 1) - start));
    const bool function = kind(distance + 1) == K::left_paren;
    return format("the type follows the name, as in '{}{}{}{}'", function ? "fn " : keyword, text(distance),
                  function ? "(...) -> " : ": ", type);
  }

  // A keyword that the word may be a misspelling of. A capital suggests a type instead.
  [[nodiscard]] std::string suggest_keyword() const {
    Suggestion suggestion(text(0));
    for (const std::string_view keyword : kKeywordNames) suggestion.consider(keyword);
    return text(0)[0] >= 'a' ? suggestion.text() : "";
  }

  // The distance to a '}' that closes nothing, before the next function or structure, or 0.
  [[nodiscard]] int stray_brace() const {
    for (int distance = 0, depth = 0; distance < kFarthestToken; ++distance) {
      if (kind(distance) == K::kw_fn || kind(distance) == K::kw_struct || kind(distance) == K::end) break;
      depth += brace_change(kind(distance));
      if (depth < 0) return distance;
    }
    return 0;
  }

  // A closing bracket does not count, since it belongs to what came before.
  [[nodiscard]] bool next_begins_line() const {
    return kind(1) != K::right_paren && kind(1) != K::right_brace && kind(1) != K::end && line_ends_after(0);
  }

  [[nodiscard]] bool line_ends_after(int distance) const {
    const size_t end = end_of(distance);
    return tokens_.source.substr(end, tokens_[id(distance + 1)].offset() - end).find('\n') != std::string_view::npos;
  }

  [[nodiscard]] bool names_type(int distance) const {
    return kind(distance) == K::identifier &&
           (is_type(tokens_.names[tokens_[id(distance)].name()].predeclared.meaning) ||
            !todays_form(Habit::type, text(distance)).empty());
  }

  static int brace_change(K kind) { return (kind == K::left_brace ? 1 : 0) - (kind == K::right_brace ? 1 : 0); }

 private:
  [[nodiscard]] size_t end_of(int distance) const { return tokens_[id(distance)].offset() + text(distance).size(); }

  // The distance to the name before a template list that begins here or has just ended, if it can have none.
  [[nodiscard]] std::optional<int> compared_name() const {
    if (kind(0) == K::template_start && kind(-2) == K::period) return -1;
    if (kind(-1) != K::template_end) return std::nullopt;
    const int name = before_brackets(K::template_start, K::template_end);
    constexpr int kBeforeOneToken = -4;  // `Buffer<T>` is a type in other languages, and `a < b > c` is valid in none.
    const bool takes_list = kind(name) != K::identifier || names_type(name) || text(name) == "bitcast";
    return takes_list || name == kBeforeOneToken ? std::nullopt : std::optional(name);
  }

  // The distance to the word before the parentheses that have just closed.
  [[nodiscard]] int callee() const { return before_brackets(K::left_paren, K::right_paren); }

  [[nodiscard]] int before_brackets(K left, K right) const {
    int distance = -1;
    for (int depth = 0; distance > -kFarthestToken; --distance) {
      depth += (kind(distance) == right ? 1 : 0) - (kind(distance) == left ? 1 : 0);
      if (depth == 0) break;
    }
    return distance - 1;
  }

  [[nodiscard]] std::string type_name(int distance) const {
    const std::string today = todays_form(Habit::type, text(distance));
    return today.empty() ? std::string(text(distance)) : today;
  }

  const Tokens& tokens_;
  uint32_t at_;
};

}  // namespace

void Parser::fail(TokenId token, std::string message, Problem problem) {
  if (peek() == K::colon_colon || (is_word(peek()) && peek(1) == K::colon_colon)) {
    require_wesl(here(), "a path with '::'");
  }
  ++failures_;
  // The lexer has spoken for an invalid token, and one mistake is enough for any other.
  const bool after_invalid = peek() == K::end && index_of(here()) > 0 && next_[-1].kind() == K::invalid;
  if (peek() != K::invalid && !after_invalid && last_error_ != next_) {
    diagnostics_.error(problem, tokens_.span(token), std::move(message));
  }
  last_error_ = next_;
  throw Abandon{};
}

void Parser::expected(std::string_view what, const std::string& advice) {
  const Neighbours near(tokens_, here());
  if (peek() == K::left_bracket && peek(1) == K::left_bracket) {
    if (near.text(2) == "block") fail(here(), "'[[block]]' is no longer part of WGSL; remove it");
    fail(here(),
         "attributes are written '@name(...)', not '[[name(...)]]'" + habit_advice(Habit::attribute, near.text(2)));
  }
  if (peek() == K::end) fail(here(), format("expected {}, found the end of the file", what));
  fail(here(), format("expected {}, found '{}'{}", what, near.text(0), advice.empty() ? near.advice() : advice));
}

void Parser::not_an_expression() {
  const bool begins_list = peek() == K::left_bracket || peek() == K::left_brace;
  const bool is_assigned = Neighbours(tokens_, here()).kind(-1) == K::equal;
  expected("an expression",
           begins_list && is_assigned ? "; make an array with 'array(1, 2)', and a structure with 'Name(1, 2)'" : "");
}

void Parser::missing(K kind) {
  if (peek() == K::plus_plus || peek() == K::minus_minus) {
    fail(here(), format("'{}' is a statement in WGSL, and cannot be part of an expression", spelling(peek())));
  }
  const Neighbours near(tokens_, here());
  std::string advice = near.advice();
  if (advice.empty() && kind == K::left_brace) advice = near.advice_for_brace();
  if (advice.empty() && kind == K::semicolon) advice = near.advice_for_semicolon();
  if (kind == K::left_paren && near.kind(-1) == K::kw_for) advice = "; write 'for (var i = 0; i < n; i++)'";
  expected(format("'{}'", spelling(kind)), advice);
}

// Where a line ends before the next statement, the semicolon is taken as read.
void Parser::missing_semicolon() {
  const TokenId last{index_of(here()) - 1};
  const bool line_ends = Neighbours(tokens_, last).line_ends_after(0);
  const bool next_begins =
      peek() == K::right_brace || peek() == K::end || (line_ends && (is_word(peek()) || peek() == K::at));
  if (!next_begins) missing(K::semicolon);
  diagnostics_.error(Problem::syntax, tokens_.span(last), format("expected ';' after '{}'", tokens_.text(last)));
}

void Parser::not_a_name(std::string_view what) {
  if (!is_word(peek())) expected(what);
  const Neighbours near(tokens_, here());
  const bool reserved = peek() == K::reserved;
  std::string advice;
  if (peek(1) == K::left_paren) advice = habit_advice(Habit::function, near.text(0));
  if (peek(1) == K::identifier) advice = habit_advice(Habit::statement, near.text(0));
  // The later uses of the name are not mistakes of their own.
  for (int distance = 1; reserved && distance < kFarthestToken && near.kind(distance) != K::end; ++distance) {
    Token& use = next_[distance];
    if (use.kind() == K::reserved && use.name() == next_->name() && advice.empty()) {
      use = {K::identifier, use.offset(), index_of(use.name())};
    }
  }
  fail(here(),
       format("'{}' is a {}, and cannot be {}{}", near.text(0), reserved ? "reserved word" : "keyword", what, advice));
}

// In a parameter or a member, or after a declaration's keyword.
void Parser::reject_c_declaration() {
  const Neighbours near(tokens_, here());
  if (near.kind(1) == K::identifier && near.names_type(0)) fail(here(), near.type_first(1, ""));
}

void Parser::not_a_declaration() {
  const Neighbours near(tokens_, here());
  if (!in_declaration_block() && (peek() == K::right_brace || near.stray_brace() != 0)) {
    // An error in the function above has most likely upset its braces.
    const Token* const earlier = std::exchange(last_error_, nullptr);
    const auto begins_function = [](const Token& token) { return token.kind() == K::kw_fn; };
    if (earlier != nullptr && earlier < next_ && std::none_of(earlier + 1, &std::as_const(*next_), begins_function)) {
      throw Abandon{};
    }
    fail(here(), peek() == K::right_brace
                     ? "this '}' closes nothing"
                     : "this is outside any function; look above for an extra '}' or a missing '{'");
  }
  if (peek() == K::kw_let) fail(here(), "'let' is for function scope; at module scope, write 'const'");
  if (peek() == K::left_bracket && peek(1) == K::identifier) {
    fail(here(), format("attributes are written '@name(...)'{}", habit_advice(Habit::attribute, near.text(1))));
  }
  if (!is_word(peek())) expected("a declaration");
  std::string advice = habit_advice(Habit::declaration, near.text(0));
  if (advice.empty()) advice = near.suggest_keyword();
  if (advice.empty() && peek() == K::identifier && peek(1) == K::identifier) fail(here(), near.type_first(1, "var "));
  fail(here(), format("expected a declaration, found '{}'{}", near.text(0), advice));
}

// The tokens from `start` up to here are an expression.
void Parser::not_a_statement(TokenId start) {
  const Neighbours near(tokens_, start);
  const auto length = static_cast<int>(index_of(here()) - index_of(start));
  if (length == 1) {
    std::string advice = habit_advice(Habit::statement, near.text(0));
    if (advice.empty() && peek() != K::semicolon && !near.names_type(0)) advice = near.suggest_keyword();
    if (!advice.empty()) fail(start, format("'{}' does not begin a statement{}", near.text(0), advice));
  }
  const bool may_be_type = length == 1 || near.kind(length - 1) == K::template_end;
  if (may_be_type && peek() == K::identifier && (peek(1) == K::equal || peek(1) == K::semicolon)) {
    fail(start, near.type_first(length, "var "));
  }
  if (peek() == K::equal_equal) fail(here(), "a comparison is not a statement; to assign, write '='");
  expected("an assignment or a call");
}

void Parser::too_deep(std::string_view what, uint32_t limit) {
  diagnostics_.stop(Problem::limit, tokens_.span(here()),
                    format("{} are nested deeper than the limit of {}", what, limit));
}

// Moves to the next thing that looks like the start of a module-scope declaration.
void Parser::skip_declaration(const Token* start) {
  int braces = 0;
  for (const Token* token = start; token != next_; ++token) braces += Neighbours::brace_change(token->kind());
  // Statements that have fallen out of their function end at the brace that was meant to close it.
  if (braces == 0 && !in_declaration_block()) next_ += Neighbours(tokens_, here()).stray_brace();
  for (; peek() != K::end; ++next_) {
    const bool has_keyword = peek() == K::kw_fn || peek() == K::kw_struct || peek() == K::kw_alias;
    if (next_ != start && has_keyword && peek(1) == K::identifier && next_[-1].kind() != K::at) return;
    braces += Neighbours::brace_change(peek());
    if (braces < 0 && in_declaration_block()) return;
    if (braces > 0 || (peek() != K::right_brace && peek() != K::semicolon)) continue;
    // GLSL names a block after its closing brace.
    const bool is_name = peek(1) == K::identifier && peek(2) == K::semicolon;
    if ((is_word(peek(1)) && !is_name) || peek(1) == K::at || Neighbours(tokens_, here()).next_begins_line()) {
      ++next_;
      return;
    }
  }
}

// Moves past the statement that begins at `start`, or to the end of the block that holds it.
void Parser::skip_statement(const Token* start) {
  // Blocks recover by themselves, so the only brace that can still be open is a switch statement's.
  const std::span<const Token> read(start, next_);
  const std::span<const Token> header(read.begin(), std::ranges::find(read, K::left_brace, &Token::kind));
  const auto has = [&](K keyword) { return std::ranges::count(header, keyword, &Token::kind) != 0; };
  int braces = has(K::kw_switch) && header.size() < read.size() ? 1 : 0;
  bool in_header = has(K::kw_for);
  for (; peek() != K::end && (next_ == start || peek() != K::kw_fn || peek(1) != K::identifier); ++next_) {
    braces += Neighbours::brace_change(peek());
    in_header = in_header && peek() != K::left_brace;
    if (braces < 0) return;
    if (braces > 0) continue;
    const bool ends = peek() == K::right_brace || (peek() == K::semicolon && !in_header);
    const bool goes_on = peek(1) == K::kw_else || (peek(1) == K::kw_while && start->kind() == K::reserved);
    if (ends && !goes_on && (may_follow_statement(peek(1)) || Neighbours(tokens_, here()).next_begins_line())) {
      ++next_;
      return;
    }
  }
}

}  // namespace wgslc
