// Directives, declarations and attributes, and the scopes of local names.
#include <utility>

#include "lang/habits.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

Parser::Parser(Ast& ast, Diagnostics& diagnostics)
    : ast_(ast), diagnostics_(diagnostics), next_(ast.tokens.list.begin()), names_(ast.tokens.names.size(), {}) {
  const uint32_t tokens = ast_.tokens.list.size();
  ast_.expressions.reserve(tokens / 2 + tokens / 8);
  ast_.statements.reserve(tokens / 10);
  ast_.bindings.reserve(tokens / 16);
  // Id 0 is `none`.
  ast_.expressions.add({});
  ast_.statements.add({});
  ast_.attributes.add({});
  ast_.bindings.add({});
}

Parser::Scope::Scope(Parser& parser)
    : parser_(parser), hidden_(parser.hidden_.size()), outer_start_(parser.scope_start_) {
  parser.scope_start_ = parser.ast_.bindings.next_id();
}

Parser::Scope::~Scope() {
  while (parser_.hidden_.size() > hidden_) {
    const Hidden hidden = parser_.hidden_.pop();
    parser_.names_[hidden.name].local = hidden.local;
  }
  parser_.scope_start_ = outer_start_;
}

void Parser::declare_local(BindingId id) {
  Binding& binding = ast_.bindings[id];
  const NameId name = ast_.tokens[binding.name].name();
  BindingId& local = names_[name].local;
  if (local >= scope_start_) binding.redeclares = local;
  hidden_.add({name, std::exchange(local, id)});
}

// translation_unit: global_directive* (global_decl | global_assert | ';')*
void Parser::translation_unit() {
  for (bool past_directives = false; peek() != K::end;) {
    const Token* const start = next_;
    try {
      if (peek() != K::kw_enable && peek() != K::kw_requires && peek() != K::kw_diagnostic) {
        past_directives = true;
        if (!accept(K::semicolon)) global_decl();
      } else if (past_directives) {
        fail(here(), format("'{}' must come before all declarations", spelling(peek())));
      } else {
        global_directive();
      }
    } catch (const Abandon&) {
      skip_declaration(start);
    }
  }
}

// global_directive: ('enable' | 'requires') name (',' name)* ','? ';' | 'diagnostic' diagnostic_control ';'
void Parser::global_directive() {
  const bool diagnostic = peek() == K::kw_diagnostic;
  const TokenId keyword = take();
  ListBuilder<ExprId> words;
  if (diagnostic) {
    words.first = attribute_arguments(keyword, Attribute::diagnostic);
  } else {
    do {
      words.add(ast_.expressions, word(false));
    } while (accept(K::comma) && peek() != K::semicolon);
  }
  semicolon();
  ast_.directives.add({keyword, words.first});
}

// global_decl: global_variable_decl ';' | global_value_decl ';' | type_alias_decl ';' | struct_decl | function_decl
void Parser::global_decl() {
  DeclarationNode node;
  node.mentions.begin = ast_.mentions.size();
  const AttributeId leading = attributes();
  const K kind = peek();
  node.keyword = here();
  node.binding = ast_.bindings.next_id();
  switch (kind) {
    case K::kw_fn: function_decl(node); break;
    case K::kw_struct: struct_decl(node); break;
    case K::kw_var:
    case K::kw_override:
    case K::kw_const: variable_or_value_decl(kind == K::kw_const); break;
    case K::kw_alias: {
      take();
      Binding& binding = ast_.bindings.emplace(ident("an alias's name"));
      expect(K::equal);
      binding.type = template_elaborated_ident("a type");
      break;
    }
    case K::kw_const_assert:
      ast_.bindings.emplace(take());
      ast_.bindings.back().initializer = expression();
      break;
    default: not_a_declaration();
  }
  if (kind != K::kw_fn && kind != K::kw_struct) semicolon();
  ast_.bindings[node.binding].attributes = leading;
  node.mentions.end = ast_.mentions.size();
  ast_.declarations.add(node);
}

// struct_decl: 'struct' ident '{' struct_member (',' struct_member)* ','? '}'
void Parser::struct_decl(DeclarationNode& node) {
  take();
  ast_.bindings.emplace(ident("a structure's name"));
  expect(K::left_brace);
  if (peek() == K::right_brace) fail(here(), "a structure needs at least one member");
  node.children.begin = ast_.bindings.size();
  do {
    member_or_param("a member's name");
  } while (accept(K::comma) && peek() != K::right_brace);
  node.children.end = ast_.bindings.size();
  if (peek() == K::semicolon) fail(here(), "a structure's members are separated by ',', not ';'");
  if (!accept(K::right_brace)) expected("',' or '}'");
}

// function_decl: attribute* 'fn' ident '(' param_list? ')' ('->' attribute* type_specifier)? compound_statement
void Parser::function_decl(DeclarationNode& node) {
  take();
  ast_.bindings.emplace(ident("a function's name"));
  expect(K::left_paren);
  node.children.begin = ast_.bindings.size();
  while (peek() != K::right_paren) {
    member_or_param("a parameter's name");
    if (!accept(K::comma)) break;
  }
  node.children.end = ast_.bindings.size();
  if (!accept(K::right_paren)) expected("',' or ')'");
  if (accept(K::arrow)) {
    node.return_attributes = attributes();
    const ExprId type = template_elaborated_ident("a type");
    ast_.bindings[node.binding].type = type;
  }
  const AttributeId body_attributes = attributes();

  // The parameters are in scope in the body only, and share the scope of its own declarations.
  const Scope scope(*this);
  scope_start_ = BindingId{node.children.begin};
  for (uint32_t id = node.children.begin; id < node.children.end; ++id) declare_local(BindingId{id});
  node.body = block_in_current_scope(body_attributes, K::end);
}

// struct_member, param: attribute* ident ':' type_specifier
void Parser::member_or_param(std::string_view what) {
  Binding& binding = ast_.bindings.emplace();
  binding.attributes = attributes();
  if (peek() == K::identifier && peek(1) != K::colon) reject_c_declaration();
  binding.name = ident(what);
  expect(K::colon);
  binding.type = template_elaborated_ident("a type");
}

// ('var' template_list? | 'let' | 'const' | 'override') ident (':' type_specifier)? ('=' expression)?
void Parser::variable_or_value_decl(bool needs_initializer) {
  Binding& binding = ast_.bindings.emplace();
  const bool variable = peek() == K::kw_var;
  const TokenId keyword = take();
  if (variable && accept(K::template_start)) binding.template_arguments = expression_list(K::template_end);
  if (peek() == K::identifier && peek(1) == K::identifier) reject_c_declaration();
  binding.name = ident("a declaration's name");
  if (accept(K::colon)) binding.type = template_elaborated_ident("a type");
  if (accept(K::equal)) {
    binding.initializer = expression();
  } else if (needs_initializer) {
    if (peek() != K::semicolon) missing(K::equal);
    fail(binding.name, format("a '{}' declaration needs an initializer", ast_.tokens.text(keyword)));
  }
}

// attribute: '@' name argument_expression_list?
AttributeId Parser::attribute_list() {
  ListBuilder<AttributeId> list;
  while (accept(K::at)) {
    if (!is_word(peek())) expected("an attribute's name");
    const std::string_view name = ast_.tokens.text(here());
    const auto kind = find_name<Attribute>(kAttributes, name);
    if (name == "const") fail(here(), "'@const' is only for builtin functions");
    if (!kind) {
      const std::string advice = habit_advice(Habit::attribute, name);
      fail(here(),
           format("unknown attribute '@{}'{}", name, advice.empty() ? suggest_name(kAttributes, name) : advice));
    }
    const TokenId token = take();
    const ExprId arguments = attribute_arguments(token, *kind);
    const AttributeId id = ast_.attributes.next_id();
    ast_.attributes.emplace(*kind, token, arguments);
    list.add(ast_.attributes, id);
  }
  return list.first;
}

ExprId Parser::attribute_arguments(TokenId name, Attribute kind) {
  const AttributeRow& row = row_of(kind);
  if (row.most_arguments == 0) {
    if (peek() == K::left_paren) fail(here(), format("'@{}' takes no arguments", row.name));
    return ExprId::none;
  }
  expect(K::left_paren);
  ListBuilder<ExprId> arguments;
  uint32_t count = 0;
  while (peek() != K::right_paren) {
    arguments.add(ast_.expressions, row.takes_words ? word(kind == Attribute::diagnostic && count == 1) : expression());
    ++count;
    if (!accept(K::comma)) break;
  }
  if (!accept(K::right_paren)) expected("',' or ')'");
  if (count < row.least_arguments || count > row.most_arguments) {
    const std::string least = row.least_arguments == row.most_arguments ? "" : format("{} to ", row.least_arguments);
    fail(name, format("'{}' takes {}{}, not {}", row.name, least, counted(row.most_arguments, "argument"), count));
  }
  return arguments.first;
}

// A context-dependent name (§3.8). diagnostic_rule_name: name ('.' name)?
ExprId Parser::word(bool dotted) {
  const TokenId token = ident("a name");
  return add(ExprKind::word, token, {}, dotted && accept(K::period) ? word(false) : ExprId::none);
}

}  // namespace wgslc
