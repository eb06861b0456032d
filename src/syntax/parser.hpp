// A recursive-descent parser. Each function is named for its grammar rule.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "syntax/syntax.hpp"

namespace wgslc {

class Parser {
 public:
  explicit Parser(Syntax& syntax);

  // Fills the AST from its tokens. A syntax error breaks only its own declaration.
  void translation_unit();

 private:
  using K = TokenKind;

  // Appends nodes to a list.
  template <class Id>
  struct ListBuilder {
    Id first{};
    Id last{};

    template <class Table>
    void add(Table& table, Id id) {
      (last == Id::none ? first : table[last].next) = id;
      last = id;
    }
  };

  // Counts one level of recursion while it lives.
  class Nesting {
   public:
    explicit Nesting(uint32_t& depth) : depth_(++depth) {}
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    uint32_t& depth_;
  };

  // Ends the locals that are declared while it lives.
  class Scope {
   public:
    explicit Scope(Parser& parser);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Parser& parser_;
    uint32_t hidden_;
    DeclaratorId outer_start_;
  };

  struct alignas(uint64_t) NameState {
    DeclaratorId local{};
    // One more than the index of the latest declaration that did. While it is a local, no declaration can.
    uint32_t mentioned_by = 0;
  };

  struct Hidden {
    NameId name;
    NameState state;
  };

  // The attributes before a node. In WESL, one of them may be a condition on all of it.
  struct Leading {
    TokenId start{};
    AttributeId attributes{};
    uint32_t condition = 0;  // One more than its index.
  };

  // The `@if` or `@elif` that ended last, and where.
  struct Chain {
    std::optional<uint32_t> last;
    uint32_t end = 0;
  };

  using Path = Vector<NameId, 8>;

  [[nodiscard]] K peek(uint32_t ahead = 0) const { return next_[ahead].kind(); }
  [[nodiscard]] TokenId here() const { return TokenId{static_cast<uint32_t>(next_ - first_)}; }
  TokenId take() {
    const TokenId token = here();
    ++next_;
    return token;
  }
  [[nodiscard]] bool at_word(std::string_view word, uint32_t ahead = 0) const {
    return is_word(peek(ahead)) && tokens_.text(next_[ahead].name()) == word;
  }
  bool accept(K kind) {
    if (peek() != kind) return false;
    ++next_;
    return true;
  }
  void expect(K kind) {
    if (!accept(kind)) missing(kind);
  }
  void semicolon() {
    if (!accept(K::semicolon)) missing_semicolon();
  }

  // parse_errors.cpp
  void missing_semicolon();
  [[noreturn]] void fail(TokenId token, std::string message, Problem problem = Problem::syntax);
  [[noreturn]] void expected(std::string_view what, const std::string& advice = {});
  [[noreturn]] void missing(K kind);
  [[noreturn]] void not_a_name(std::string_view what);
  [[noreturn]] void not_an_expression();
  [[noreturn]] void not_a_declaration();
  [[noreturn]] void not_a_statement(TokenId start);
  [[noreturn]] void too_deep(std::string_view what, uint32_t limit);
  void reject_c_declaration();
  void skip_declaration(const Token* start);
  void skip_statement(const Token* start);

  // parse_declarations.cpp
  TokenId ident(std::string_view what) {
    if (peek() != K::identifier) not_a_name(what);
    return take();
  }
  TokenId declared_name(std::string_view what) {
    if (peek() == K::identifier && tokens_.names[next_->name()].path != 0) {
      fail(here(), format("expected {}, found a path", what));
    }
    return ident(what);
  }
  void global_item();
  void global_directive(TokenId start);
  void global_decl(DeclarationNode& node, AttributeId attributes);
  void struct_decl(DeclarationNode& node);
  void function_decl(DeclarationNode& node);
  DeclaratorId members_or_params(K closer, std::string_view what);
  void variable_or_value_decl(bool needs_initializer);
  Leading leading_attributes() {
    Leading leading{here()};
    if (peek() == K::at) attribute_list(leading);
    return leading;
  }
  void close(const Leading& leading) {
    if (leading.condition != 0) close_condition(leading.condition - 1);
  }
  AttributeId attributes() { return peek() == K::at ? unconditional_attributes() : AttributeId::none; }
  AttributeId unconditional_attributes();
  void attribute_list(Leading& leading);
  ExprId attribute_arguments(TokenId name, Attribute kind);
  ExprId context_name(bool dotted);
  void declare_local(DeclaratorId id);

  // parse_statements.cpp
  WGSLC_ALWAYS_INLINE StmtId add(const Stmt& statement) { return ast_.statements.add(statement); }
  StmtId add(StmtKind kind, TokenId token, ExprId value = {}, ExprId target = {}, Builtin op = {}) {
    const StmtId id = ast_.statements.next_id();
    ast_.statements.emplace(kind, op, token, AttributeId::none, value).target = target;
    return id;
  }
  StmtId compound_statement(AttributeId attributes, K may_end_with = K::end);
  StmtId block_in_current_scope(AttributeId attributes, K may_end_with);
  StmtId statement(K block_may_end_with);
  StmtId attributed_statement(K block_may_end_with);
  StmtId statement_with_block(AttributeId attributes);
  StmtId simple_statement(bool may_declare);
  StmtId updating_or_call_statement();
  StmtId if_statement(AttributeId attributes);
  StmtId switch_statement(AttributeId attributes);
  StmtId switch_clause();
  StmtId for_statement(AttributeId attributes);

  // parse_expressions.cpp
  WGSLC_ALWAYS_INLINE ExprId add(ExprKind kind, TokenId token, ExprId left = {}, ExprId right = {}, Builtin op = {}) {
    const ExprId id = ast_.expressions.next_id();
    Expr& e = ast_.expressions.emplace(kind, op, token, left);
    e.right = right;
    e.name = first_[index_of(token)].name();
    e.start = id;
    if (is_chained(kind)) {
      e.start = ast_[left].start;
      ast_.expressions[left].next = id;
    }
    return id;
  }
  ExprId expression();
  ExprId binary_expression(ExprId left, uint32_t allowed);
  [[noreturn]] void needs_parentheses(ExprId left);
  ExprId unary_expression();
  ExprId prefixed_expression();
  TokenId take_operator();
  ExprId template_elaborated_ident(std::string_view what);
  ExprId name_with_templates();
  ExprId expression_list(K closer);
  static Builtin binary_operator(K kind);

  // parse_wesl.cpp
  void require_wesl(TokenId token, std::string_view what);
  void mark_as_wesl(TokenId start) { wesl_.own_tokens.add({index_of(start), index_of(here())}); }
  [[nodiscard]] bool at_condition() const;
  void condition_attribute(Leading& leading);
  void close_condition(uint32_t index);
  ExprId condition_expression();
  ExprId condition_operand();
  bool import_filter(TokenId start, ExprId names, Range covered);
  bool wesl_item(const Leading& leading);
  void declaration_block();
  [[nodiscard]] bool in_declaration_block() const { return statement_depth_ > 0; }  // Between two of its items.
  void import_tree(Path& path, bool is_public);
  void import_segments(Path& path);
  void add_import(const Path& path, Import import);
  [[nodiscard]] bool is_path_keyword(NameId name) const;
  void module_attribute();
  bool visibility_is_private();
  StmtId conditional_block(K may_end_with);

  Syntax& syntax_;
  Tokens& tokens_ = syntax_.tokens;
  Ast& ast_ = syntax_.ast;
  WeslSyntax& wesl_ = syntax_.wesl;
  Diagnostics& diagnostics_ = syntax_.errors;
  Token* const first_ = tokens_.list.begin();
  Token* next_ = first_;
  Vector<NameState, 192, NameId> names_;
  Vector<Hidden, 64> hidden_;   // What each local in scope hides.
  DeclaratorId scope_start_{};  // The innermost scope's locals are the declarators from here on.
  uint32_t statement_depth_ = 0;
  uint32_t expression_depth_ = 0;
  const Token* last_error_ = nullptr;
  uint32_t failures_ = 0;
  bool past_directives_ = false;
  Chain last_chain_;
};

}  // namespace wgslc
