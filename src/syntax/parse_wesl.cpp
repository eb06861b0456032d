// WESL's additions to the grammar: conditions, imports, visibility and module attributes.
#include <algorithm>

#include "base/limits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

// A `{}` in `what` stands for the token.
void Parser::require_wesl(TokenId token, std::string_view what) {
  if (syntax_.dialect == Dialect::wesl) return;
  diagnostics_.stop(
      Problem::needs_wesl, tokens_.span(token),
      format("{} is WESL, but this file is read as plain WGSL", replace_all(what, "{}", tokens_.text(token))));
}

bool Parser::at_condition() const {
  return peek() == K::at && (peek(1) == K::kw_if || peek(1) == K::kw_else || at_word("elif", 1));
}

// '@' ('if' | 'elif') '(' condition ','? ')' | '@' 'else'
void Parser::condition_attribute(Leading& leading) {
  const TokenId at = take();
  const K kind = peek();
  const TokenId name = take();
  require_wesl(name, "'@{}'");
  if (leading.condition != 0) fail(name, "this already has a condition; join two with '&&'");

  Condition condition{.tokens = {index_of(leading.start), index_of(leading.start)}};
  if (kind != K::kw_if) {
    uint32_t after_sibling = index_of(leading.start);
    while (after_sibling > last_chain_.end && tokens_[TokenId{after_sibling - 1}].kind() == K::semicolon) {
      --after_sibling;
    }
    if (!last_chain_.last || after_sibling != last_chain_.end) {
      fail(name, format("'@{}' must come right after something with '@if' or '@elif'", tokens_.text(name)));
    }
    condition.previous = last_chain_.last;
  }
  if (kind != K::kw_else) {
    expect(K::left_paren);
    condition.test = condition_expression();
    accept(K::comma);
    expect(K::right_paren);
  }
  wesl_.conditions.add(condition);
  leading.condition = wesl_.conditions.size();
  mark_as_wesl(at);
}

void Parser::close_condition(uint32_t index) {
  Condition& condition = wesl_.conditions[index];
  condition.tokens.end = index_of(here());
  last_chain_ = condition.test == ExprId::none ? Chain{} : Chain{index, condition.tokens.end};
}

// condition: condition_operand (('&&' condition_operand)* | ('||' condition_operand)*)
ExprId Parser::condition_expression() {
  const auto at_sign = [&] { return peek() == K::ampersand_ampersand || peek() == K::bar_bar; };
  ExprId left = condition_operand();
  for (const K sign = peek(); at_sign();) {
    if (peek() != sign) fail(here(), "'&&' beside '||' needs parentheses to say which comes first");
    const TokenId token = take();
    left = add(ExprKind::binary, token, left, condition_operand(), binary_operator(sign));
  }
  return left;
}

// condition_operand: '!' condition_operand | '(' condition ')' | 'true' | 'false' | ident
ExprId Parser::condition_operand() {
  const Nesting nesting(expression_depth_);
  if (expression_depth_ > limits::kExpressionDepth) too_deep("expressions", limits::kExpressionDepth);
  const TokenId token = here();
  if (accept(K::bang)) return add(ExprKind::unary, token, condition_operand(), {}, Builtin::logical_not);
  if (accept(K::kw_true) || accept(K::kw_false)) return add(ExprKind::literal, token);
  if (!accept(K::left_paren)) return add(ExprKind::context_name, declared_name("a feature's name"));
  const ExprId inner = condition_expression();
  expect(K::right_paren);
  return inner;
}

// Takes a diagnostic filter that is about imports, and so is nothing to the checker. `start` is its first token.
bool Parser::import_filter(TokenId start, ExprId names, Range covered) {
  if (syntax_.dialect != Dialect::wesl) return false;
  const auto rule = find_name<ImportRule>(kImportRuleNames, tokens_.text(ast_[ast_[names].next].token));
  const auto severity = find_name<FilterSeverity>(kSeverityNames, tokens_.text(ast_[names].token));
  const bool is_dotted = ast_[ast_[names].next].right != ExprId::none;
  if (!rule || !severity || is_dotted) return false;
  wesl_.filters.add({*rule, *severity, start, covered});
  mark_as_wesl(start);
  return true;
}

// What may follow attributes at module scope, other than a directive or a declaration. Returns whether it took one.
bool Parser::wesl_item(const Leading& leading) {
  const bool is_public = at_word("public") && at_word("import", 1);
  const bool imports = is_public || at_word("import");
  const bool is_block = leading.condition != 0 && peek() == K::left_brace;
  if (!imports && !is_block) return false;
  if (imports) require_wesl(here(), "'import'");
  if (leading.attributes != AttributeId::none) fail(ast_[leading.attributes].token, "this attribute cannot stand here");
  if (is_block) {
    declaration_block();
    return true;
  }
  next_ += is_public ? 2 : 1;
  // Without one of its imports, a file's other names would make no sense.
  const bool was_usable = std::exchange(syntax_.is_usable, false);
  Path prefix;
  import_tree(prefix, is_public);
  semicolon();
  syntax_.is_usable = was_usable;
  return true;
}

// '{' global_item* '}'
void Parser::declaration_block() {
  const Nesting nesting(statement_depth_);
  if (statement_depth_ > limits::kStatementDepth) too_deep("blocks", limits::kStatementDepth);
  take();
  while (peek() != K::right_brace && peek() != K::end) global_item();
  expect(K::right_brace);
}

// import_tree: path ('as' ident)? | (path '::')? ('*' | '{' import_tree (',' import_tree)* ','? '}')
void Parser::import_tree(Path& path, bool is_public) {
  const uint32_t outer = path.size();
  const TokenId leaf = here();
  const bool has_path = peek() == K::identifier || peek() == K::reserved;
  if (has_path) import_segments(path);
  if (has_path && !accept(K::colon_colon)) {
    NameId bound = path.back();
    if (at_word("as")) {
      take();
      // Like a segment, it may be a word that WGSL only reserves.
      const bool is_reserved = peek() == K::reserved && !is_path_keyword(next_->name());
      bound = tokens_[is_reserved ? take() : declared_name("an import's name")].name();
    }
    if (is_path_keyword(path.back())) fail(leaf, format("'{}' must be followed by '::'", tokens_.text(path.back())));
    add_import(path, {.bound = bound, .token = leaf, .is_public = is_public});
  } else if (peek() == K::star && !path.empty()) {
    if (is_public) fail(here(), "a 'public import' must name its items, not '*'");
    add_import(path, {.token = take()});
  } else if (peek() == K::left_brace && (has_path || next_[-1].kind() == K::reserved)) {
    take();
    do {
      import_tree(path, is_public);
    } while (accept(K::comma) && peek() != K::right_brace);
    if (!accept(K::right_brace)) expected("',' or '}'");
  } else {
    expected("a name to import");
  }
  path.truncate(outer);
}

bool Parser::is_path_keyword(NameId name) const {
  constexpr std::string_view kKeywords[] = {"as", "import", "package", "public", "self", "super"};
  return find_name<uint32_t>(kKeywords, tokens_.text(name)).has_value();
}

// `package` may begin a path, and `super` may begin it or follow another.
void Parser::import_segments(Path& path) {
  const NameId whole = next_->name();
  for (const NameId segment : tokens_.segments_of(whole)) {
    const std::string_view text = tokens_.text(segment);
    const bool climbs = text == "super" && (path.empty() || tokens_.text(path.back()) == "super");
    if (is_path_keyword(segment) && !climbs && !(text == "package" && path.empty())) {
      fail(here(), format("'{}' cannot stand here in a path", text));
    }
    path.add(segment);
  }
  if (path.size() > limits::kPathSegments) too_deep("imports", limits::kPathSegments);
  take();
}

void Parser::add_import(const Path& path, Import import) {
  // Each leaf has a copy of the path to it, so a few bytes can add many segments.
  if (tokens_.segments.size() + path.size() > limits::kSegmentsInFile) {
    diagnostics_.stop(
        Problem::limit, tokens_.span(import.token),
        format("the paths in this file have more segments in all than the limit of {}", limits::kSegmentsInFile));
  }
  import.path = {tokens_.segments.size(), tokens_.segments.size() + path.size()};
  tokens_.segments.append(path);
  wesl_.imports.add(import);
}

// '@' '!' 'wildcardable' ';'
void Parser::module_attribute() {
  require_wesl(here(), "'@!'");
  next_ += 2;
  if (!at_word("wildcardable")) expected("'wildcardable'");
  take();
  semicolon();
  wesl_.wildcardable = true;
}

// ('public' | 'private')?
bool Parser::visibility_is_private() {
  const bool is_private = at_word("private");
  const bool declares = peek(1) == K::kw_fn || peek(1) == K::kw_struct || peek(1) == K::kw_alias ||
                        peek(1) == K::kw_var || peek(1) == K::kw_const || peek(1) == K::kw_override;
  if (!declares || (!is_private && !at_word("public"))) return false;
  require_wesl(here(), "'{}' before a declaration");
  mark_as_wesl(take());
  return is_private;
}

// A block under a condition only groups its statements: what they declare is seen after it.
StmtId Parser::conditional_block(K may_end_with) {
  const uint32_t brace = index_of(here());
  const StmtId id = block_in_current_scope(AttributeId::none, may_end_with);
  ast_.statements[id].kind = StmtKind::group;
  wesl_.own_tokens.add({brace, brace + 1});
  mark_as_wesl(TokenId{index_of(here()) - 1});
  return id;
}

}  // namespace wgslc
