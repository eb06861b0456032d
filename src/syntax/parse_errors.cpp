// Syntax errors, and finding the place to go on from.
#include "lang/habits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

void Parser::fail(TokenId token, std::string message) {
  // The lexer has spoken for an invalid token, and one mistake is enough for any other.
  const bool after_invalid = peek() == K::end && index_of(here()) > 0 && next_[-1].kind() == K::invalid;
  if (peek() != K::invalid && !after_invalid && last_error_ != next_) {
    diagnostics_.error(ast_.tokens.span(token), std::move(message));
  }
  last_error_ = next_;
  throw Abandon{};
}

void Parser::expected(std::string_view what) {
  if (peek() == K::left_bracket && peek(1) == K::left_bracket) {
    fail(here(), "attributes are written '@name(...)', not '[[name(...)]]'; '[[block]]' is no longer needed");
  }
  if (peek() == K::end) fail(here(), format("expected {}, found the end of the file", what));
  const std::string_view found = ast_.tokens.text(here());
  fail(here(), format("expected {}, found '{}'{}", what, found, peek() == K::reserved ? habit_advice(found) : ""));
}

void Parser::missing(K kind) {
  if (peek() == K::plus_plus || peek() == K::minus_minus) {
    fail(here(), format("'{}' is a statement in WGSL, and cannot be part of an expression", spelling(peek())));
  }
  expected(format("'{}'", spelling(kind)));
}

// Where a line ends before the next statement, the semicolon is taken as read.
void Parser::missing_semicolon() {
  const TokenId last{index_of(here()) - 1};
  const uint32_t start = ast_.tokens[last].offset();
  const bool line_ends = ast_.tokens.source.substr(start, next_->offset() - start).find('\n') != std::string_view::npos;
  const bool next_begins =
      peek() == K::right_brace || peek() == K::end || (line_ends && (is_word(peek()) || peek() == K::at));
  if (!next_begins) missing(K::semicolon);
  diagnostics_.error(ast_.tokens.span(last), format("expected ';' after '{}'", ast_.tokens.text(last)));
}

void Parser::not_a_name(std::string_view what) {
  if (!is_word(peek())) expected(what);
  const std::string_view text = ast_.tokens.text(here());
  fail(here(),
       format("'{}' is a {}, and cannot be {}", text, peek() == K::reserved ? "reserved word" : "keyword", what));
}

// As in `float x = 1.0;` or `void main()`.
void Parser::reject_c_declaration() {
  if (peek() != K::identifier || peek(1) != K::identifier) return;
  const std::string_view type = ast_.tokens.text(here());
  const std::string_view name = ast_.tokens.text(TokenId{index_of(here()) + 1});
  const std::string advice = habit_advice(type);
  if (advice.empty() && !is_type(ast_.tokens.names[next_->name()].predeclared.meaning)) return;
  const std::string_view form = peek(2) == K::left_paren ? "fn {}(...) -> Type" : "var {}: Type";
  fail(here(), format("the type follows the name, as in '{}'{}", format(form, name), advice));
}

void Parser::not_a_declaration() {
  if (peek() == K::kw_let) fail(here(), "'let' is for function scope; at module scope, write 'const'");
  if (!is_word(peek())) expected("a declaration");
  const std::string_view text = ast_.tokens.text(here());
  std::string advice = habit_advice(text);
  if (advice.find(' ', std::size("; in WGSL, write ")) == std::string::npos) reject_c_declaration();
  if (advice.empty()) {
    Suggestion suggestion(text);
    for (const std::string_view keyword : kKeywordNames) suggestion.consider(keyword);
    advice = suggestion.text();
  }
  fail(here(), format("expected a declaration, found '{}'{}", text, advice));
}

void Parser::not_a_statement(TokenId start) {
  if (index_of(start) + 1 == index_of(here())) {
    const std::string_view text = ast_.tokens.text(start);
    --next_;
    reject_c_declaration();
    ++next_;
    Suggestion suggestion(text);
    for (const std::string_view keyword : kKeywordNames) suggestion.consider(keyword);
    std::string advice = habit_advice(text);
    if (advice.empty() && peek() == K::identifier) advice = suggestion.text();
    if (!advice.empty()) fail(start, format("'{}' does not begin a statement{}", text, advice));
  }
  expected("'=', '(' or another assignment");
}

void Parser::too_deep(std::string_view what, uint32_t limit) {
  diagnostics_.stop(ast_.tokens.span(here()), format("{} are nested deeper than the limit of {}", what, limit));
}

// Moves to the next thing that can only begin a module-scope declaration.
void Parser::skip_declaration(const Token* start) {
  int braces = 0;
  for (const Token* token = start; token != next_; ++token) {
    braces += (token->kind() == K::left_brace ? 1 : 0) - (token->kind() == K::right_brace ? 1 : 0);
  }
  for (; peek() != K::end; ++next_) {
    if (next_ != start && (peek() == K::kw_fn || peek() == K::kw_struct || peek() == K::kw_alias)) return;
    braces += (peek() == K::left_brace ? 1 : 0) - (peek() == K::right_brace ? 1 : 0);
    if (braces <= 0 && (peek() == K::right_brace || peek() == K::semicolon)) break;
  }
  while (peek() == K::right_brace || peek() == K::semicolon) ++next_;
}

// Moves past the statement that begins at `start`, or to the end of the block that holds it.
void Parser::skip_statement(const Token* start) {
  int braces = 0;
  int parentheses = 0;
  bool in_header = start->kind() == K::kw_for;
  const Token* const error = next_;
  for (next_ -= next_ - start; peek() != K::end && (next_ == start || peek() != K::kw_fn); ++next_) {
    parentheses += (peek() == K::left_paren ? 1 : 0) - (peek() == K::right_paren ? 1 : 0);
    braces += (peek() == K::left_brace ? 1 : 0) - (peek() == K::right_brace ? 1 : 0);
    in_header = in_header && peek() != K::left_brace;
    if (braces < 0) return;
    if (braces > 0 || next_ < error) continue;
    const bool ends = peek() == K::right_brace || (peek() == K::semicolon && !(in_header && parentheses > 0));
    const bool goes_on = peek(1) == K::kw_else || (peek(1) == K::kw_while && start->kind() == K::reserved);
    if (ends && !goes_on) {
      ++next_;
      return;
    }
  }
}

}  // namespace wgslc
