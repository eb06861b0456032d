// Directives, declarations and attributes, and the scopes of local names.
#include <utility>

#include "syntax/parser.hpp"

namespace wgslc {

Parser::Parser(Syntax& syntax) : syntax_(syntax), names_(tokens_.names.size(), {}) {
  // Real shaders have about this many nodes for their tokens.
  const uint32_t tokens = tokens_.list.size();
  ast_.expressions.reserve(tokens / 2);
  ast_.statements.reserve(tokens / 12);
  ast_.declarators.reserve(tokens / 16);
  ast_.mentions.reserve(tokens / 8);
  // Id 0 is `none`.
  ast_.expressions.add({});
  ast_.statements.add({});
  ast_.attributes.add({});
  ast_.declarators.add({});
}

Parser::Scope::Scope(Parser& parser)
    : parser_(parser), hidden_(parser.hidden_.size()), outer_start_(parser.scope_start_) {
  parser.scope_start_ = parser.ast_.declarators.next_id();
}

Parser::Scope::~Scope() {
  const TokenId end = parser_.here();
  while (parser_.hidden_.size() > hidden_) {
    const Hidden& hidden = parser_.hidden_.back();
    NameState& state = parser_.names_[hidden.name];
    parser_.ast_.declarators[state.local].scope_end = end;
    state = hidden.state;
    parser_.hidden_.pop();
  }
  parser_.scope_start_ = outer_start_;
}

void Parser::declare_local(DeclaratorId id) {
  Declarator& declarator = ast_.declarators[id];
  const NameId name = tokens_[declarator.name].name();
  declarator.hides = names_[name].local;
  declarator.first_in_scope = scope_start_;
  declarator.scope_start = here();
  hidden_.emplace(name, names_[name]);
  names_[name] = {.local = id, .mentioned_by = UINT32_MAX};
}

// translation_unit: global_directive* (global_decl | global_assert | ';')*
void Parser::translation_unit() {
  while (peek() != K::end) global_item();
}

void Parser::global_item() {
  const Token* const start = next_;
  const uint32_t failures = failures_;
  const size_t filters = wesl_.filters.size();
  DeclarationNode node{.tokens = {index_of(here())},
                       .expressions = {ast_.expressions.size()},
                       .statements = {ast_.statements.size()},
                       .declarators = {ast_.declarators.size()},
                       .mentions = {ast_.mentions.size()}};
  try {
    if (accept(K::semicolon)) {
      past_directives_ = true;
      return;
    }
    if (peek() == K::at && peek(1) == K::bang) return module_attribute();
    const Leading leading = leading_attributes();
    const bool is_directive = peek() == K::kw_enable || peek() == K::kw_requires || peek() == K::kw_diagnostic;
    if (is_directive && leading.attributes == AttributeId::none) {
      global_directive(here());
    } else if (declaration_kind(peek()) != DeclarationKind::broken || !wesl_item(leading)) {
      global_decl(node, leading.attributes);
    }
    close(leading);
    for (size_t i = filters; i < wesl_.filters.size(); ++i) {
      if (wesl_.filters[i].tokens.empty()) wesl_.filters[i].tokens = {node.tokens.begin, index_of(here())};
    }
    if (node.kind == DeclarationKind::broken) return;  // It was no declaration.
  } catch (const Abandon&) {
    skip_declaration(start);
    node.kind = DeclarationKind::broken;
  }
  if (failures_ != failures) node.kind = DeclarationKind::broken;
  node.tokens.end = index_of(here());
  node.expressions.end = ast_.expressions.size();
  node.statements.end = ast_.statements.size();
  node.declarators.end = ast_.declarators.size();
  node.mentions.end = ast_.mentions.size();
  ast_.declarations.add(node);
}

// global_directive: ('enable' | 'requires') name (',' name)* ','? ';' | 'diagnostic' diagnostic_control ';'
void Parser::global_directive(TokenId start) {
  // Without one of its directives, a file would have errors that only follow from that.
  const bool was_usable = std::exchange(syntax_.is_usable, false);
  if (past_directives_) fail(here(), format("'{}' must come before all declarations", spelling(peek())));
  const bool diagnostic = peek() == K::kw_diagnostic;
  const TokenId keyword = take();
  ListBuilder<ExprId> names;
  if (diagnostic) {
    names.first = attribute_arguments(keyword, Attribute::diagnostic);
  } else {
    do {
      names.add(ast_.expressions, context_name(false));
    } while (accept(K::comma) && peek() != K::semicolon);
  }
  semicolon();
  syntax_.is_usable = was_usable;
  if (diagnostic && import_filter(start, names.first, {0, tokens_.list.size()})) return;
  ast_.directives.add({keyword, names.first});
}

// global_decl: global_variable_decl ';' | global_value_decl ';' | type_alias_decl ';' | struct_decl | function_decl
void Parser::global_decl(DeclarationNode& node, AttributeId attributes) {
  past_directives_ = true;
  const size_t conditions = wesl_.conditions.size();
  if (peek() == K::identifier || peek() == K::reserved) node.is_private = visibility_is_private();
  node.kind = declaration_kind(peek());
  node.keyword = here();
  node.declarator = ast_.declarators.next_id();
  switch (node.kind) {
    case DeclarationKind::function: function_decl(node); break;
    case DeclarationKind::structure: struct_decl(node); break;
    case DeclarationKind::variable:
    case DeclarationKind::override_:
    case DeclarationKind::const_: variable_or_value_decl(node.kind == DeclarationKind::const_); break;
    case DeclarationKind::alias: {
      take();
      Declarator& declarator = ast_.declarators.emplace(declared_name("an alias's name"));
      expect(K::equal);
      declarator.type = template_elaborated_ident("a type");
      break;
    }
    case DeclarationKind::const_assert:
      ast_.declarators.emplace(take());
      ast_.declarators.back().initializer = expression();
      break;
    case DeclarationKind::broken: not_a_declaration();
  }
  if (node.kind != DeclarationKind::function && node.kind != DeclarationKind::structure) semicolon();
  ast_.declarators[node.declarator].attributes = attributes;
  node.has_conditions = wesl_.conditions.size() != conditions;
}

// struct_decl: 'struct' ident '{' struct_member (',' struct_member)* ','? '}'
void Parser::struct_decl(DeclarationNode& node) {
  take();
  ast_.declarators.emplace(declared_name("a structure's name"));
  expect(K::left_brace);
  if (peek() == K::right_brace) fail(here(), "a structure needs at least one member");
  node.children = members_or_params(K::right_brace, "a member's name");
  if (peek() == K::semicolon) fail(here(), "a structure's members are separated by ',', not ';'");
  if (!accept(K::right_brace)) expected("',' or '}'");
}

// function_decl: attribute* 'fn' ident '(' param_list? ')' ('->' attribute* type_specifier)? compound_statement
void Parser::function_decl(DeclarationNode& node) {
  take();
  ast_.declarators.emplace(declared_name("a function's name"));
  expect(K::left_paren);
  node.children = members_or_params(K::right_paren, "a parameter's name");
  if (!accept(K::right_paren)) expected("',' or ')'");
  if (accept(K::arrow)) {
    node.return_attributes = attributes();
    const ExprId type = template_elaborated_ident("a type");
    ast_.declarators[node.declarator].type = type;
  }
  const AttributeId body_attributes = attributes();

  // The parameters are in scope in the body only, and share the scope of its own declarations.
  const Scope scope(*this);
  if (node.children != DeclaratorId::none) scope_start_ = node.children;
  for (const DeclaratorId id : ast_.list(node.children)) declare_local(id);
  node.body = block_in_current_scope(body_attributes, K::end);
}

// struct_member, param: attribute* ident ':' type_specifier
DeclaratorId Parser::members_or_params(K closer, std::string_view what) {
  ListBuilder<DeclaratorId> list;
  for (bool more = true; more && peek() != closer;) {
    const Leading leading = leading_attributes();
    if (peek() == K::identifier && peek(1) != K::colon) reject_c_declaration();
    const DeclaratorId id = ast_.declarators.next_id();
    Declarator& declarator = ast_.declarators.emplace(declared_name(what), leading.attributes);
    expect(K::colon);
    declarator.type = template_elaborated_ident("a type");
    list.add(ast_.declarators, id);
    more = accept(K::comma);
    close(leading);
  }
  return list.first;
}

// ('var' template_list? | 'let' | 'const' | 'override') ident (':' type_specifier)? ('=' expression)?
void Parser::variable_or_value_decl(bool needs_initializer) {
  Declarator& declarator = ast_.declarators.emplace();
  declarator.is_variable = peek() == K::kw_var;
  const TokenId keyword = take();
  if (declarator.is_variable && accept(K::template_start))
    declarator.template_arguments = expression_list(K::template_end);
  if (peek() == K::identifier && peek(1) == K::identifier) reject_c_declaration();
  declarator.name = declared_name("a declaration's name");
  if (accept(K::colon)) declarator.type = template_elaborated_ident("a type");
  if (accept(K::equal)) {
    declarator.initializer = expression();
  } else if (needs_initializer) {
    if (peek() != K::semicolon) missing(K::equal);
    fail(declarator.name, format("a '{}' declaration needs an initializer", tokens_.text(keyword)));
  }
}

// attribute: '@' name argument_expression_list?
void Parser::attribute_list(Leading& leading) {
  ListBuilder<AttributeId> list;
  while (peek() == K::at) {
    if (at_condition()) {
      condition_attribute(leading);
      continue;
    }
    const TokenId at = take();
    if (!is_word(peek())) expected("an attribute's name");
    const Attribute kind = tokens_.names[next_->name()].predeclared.attribute;
    const TokenId token = take();
    const ExprId arguments = attribute_arguments(token, kind);
    if (kind == Attribute::diagnostic && import_filter(at, arguments, {})) continue;
    const AttributeId id = ast_.attributes.next_id();
    ast_.attributes.emplace(kind, token, arguments);
    list.add(ast_.attributes, id);
  }
  leading.attributes = list.first;
}

AttributeId Parser::unconditional_attributes() {
  const Leading leading = leading_attributes();
  if (leading.condition != 0) {
    fail(leading.start, "a condition cannot stand here; put it before the whole statement or declaration");
  }
  return leading.attributes;
}

ExprId Parser::attribute_arguments(TokenId name, Attribute kind) {
  if (kind == Attribute::unknown) {
    return accept(K::left_paren) && !accept(K::right_paren) ? expression_list(K::right_paren) : ExprId::none;
  }
  const AttributeRow& row = row_of(kind);
  if (row.most_arguments == 0) {
    if (peek() == K::left_paren) fail(here(), format("'@{}' takes no arguments", row.name), Problem::invalid_attribute);
    return ExprId::none;
  }
  expect(K::left_paren);
  ListBuilder<ExprId> arguments;
  uint32_t count = 0;
  while (peek() != K::right_paren) {
    arguments.add(ast_.expressions,
                  row.takes_context_names ? context_name(kind == Attribute::diagnostic && count == 1) : expression());
    ++count;
    if (!accept(K::comma)) break;
  }
  if (!accept(K::right_paren)) expected("',' or ')'");
  if (count < row.least_arguments || count > row.most_arguments) {
    const std::string least = row.least_arguments == row.most_arguments ? "" : format("{} to ", row.least_arguments);
    fail(name, format("'{}' takes {}{}, not {}", row.name, least, counted(row.most_arguments, "argument"), count),
         Problem::invalid_attribute);
  }
  return arguments.first;
}

// A context-dependent name (§3.8). diagnostic_rule_name: name ('.' name)?
ExprId Parser::context_name(bool dotted) {
  const TokenId token = declared_name("a name");
  return add(ExprKind::context_name, token, {}, dotted && accept(K::period) ? context_name(false) : ExprId::none);
}

}  // namespace wgslc
