// The parser's output. Nodes live in flat arrays, and a list of nodes is linked by `next`. The parser resolves local
// names, so the checker needs no scopes. Offsets count from the start of the file.
#pragma once

#include <cstdint>

#include "base/vector.hpp"
#include "lang/builtins.hpp"
#include "syntax/tokens.hpp"

namespace wgslc {

enum class ExprId : uint32_t { none };
enum class StmtId : uint32_t { none };
enum class AttributeId : uint32_t { none };
enum class DeclaratorId : uint32_t { none };

// Types are expressions too. Parentheses leave no node.
enum class ExprKind : uint8_t {
  literal,
  string,
  context_name,  // A context-dependent name (§3.8). right: the one after a period, in a diagnostic rule.
  name,          // A module-scope or predeclared name. left: template arguments.
  local,         // left: template arguments, which are an error. local: what it names.
  call,          // token: the parenthesis. left: a name or local. right: arguments.
  unary,         // op, left.
  address_of,    // left.
  indirection,   // left.
  binary,        // op, left, right.
  index,         // token: the bracket. left, right.
  member,        // token: the member's name. left.
};

// These form chains down `left`, which may be of any length. `next` leads back up one.
constexpr bool is_chained(ExprKind kind) {
  return kind == ExprKind::binary || kind == ExprKind::index || kind == ExprKind::member;
}

struct Expr {
  ExprKind kind = ExprKind::literal;
  Builtin op{};
  TokenId token{};
  ExprId left{};
  union {
    ExprId right{};
    DeclaratorId local;
  };
  NameId name{};  // Of its token, if that is a word or a number.
  ExprId next{};
  ExprId start{};  // Of its chain, or else itself.
};
static_assert(sizeof(Expr) == 28);

enum class StmtKind : uint8_t {
  block,         // body: statements. closing_brace.
  group,         // body: statements. In WESL, a block under a condition. It is gone once names are resolved.
  declaration,   // token: let, var or const. declarator.
  assignment,    // token: the sign. target, which is none for `_`. value.
  compound,      // token: the sign. op, target. value, which is none for `++` and `--`.
  call,          // value.
  if_,           // body: arms.
  arm,           // value: the condition, which is none for `else`. body: a block.
  switch_,       // value. body: a block of cases.
  case_,         // value: selectors, with `default` as a context name. body: a block.
  loop,          // body: a block, which may end with a continuing statement.
  continuing,    // body: a block, which may end with a break-if statement.
  for_,          // A while statement too. initializer, value: the condition, update, body: a block.
  break_if,      // value.
  return_,       // value.
  const_assert,  // value.
  break_,
  continue_,
  discard,
};

struct Stmt {
  StmtKind kind = StmtKind::block;
  Builtin op{};
  TokenId token{};
  AttributeId attributes{};
  ExprId value{};
  union {
    ExprId target{};
    DeclaratorId declarator;
    StmtId initializer;
    TokenId closing_brace;
  };
  StmtId update{};
  StmtId body{};
  StmtId next{};
};
static_assert(sizeof(Stmt) == 32);

struct AttributeNode {
  Attribute kind{};  // It may be unknown, which matters only if the declaration is checked.
  TokenId token{};   // Its name.
  ExprId arguments{};
  AttributeId next{};
};

// What declares a name: a declaration, a parameter or a member.
struct Declarator {
  TokenId name{};
  AttributeId attributes{};
  ExprId template_arguments{};  // Of `var`.
  ExprId type{};                // A function's return type.
  ExprId initializer{};
  DeclaratorId next{};  // Of a member or parameter.

  // Of a local or parameter.
  DeclaratorId hides{};  // The local of the same name that was in scope before.
  DeclaratorId first_in_scope{};
  TokenId scope_start{};  // The tokens that can use it.
  TokenId scope_end{};
  bool is_variable = false;

  [[nodiscard]] bool redeclares() const { return hides != DeclaratorId::none && hides >= first_in_scope; }
};

enum class DeclarationKind : uint8_t { const_, override_, variable, alias, structure, function, const_assert, broken };

constexpr DeclarationKind declaration_kind(TokenKind keyword) {
  switch (keyword) {
    case TokenKind::kw_const: return DeclarationKind::const_;
    case TokenKind::kw_override: return DeclarationKind::override_;
    case TokenKind::kw_var: return DeclarationKind::variable;
    case TokenKind::kw_alias: return DeclarationKind::alias;
    case TokenKind::kw_struct: return DeclarationKind::structure;
    case TokenKind::kw_fn: return DeclarationKind::function;
    case TokenKind::kw_const_assert: return DeclarationKind::const_assert;
    default: return DeclarationKind::broken;
  }
}

// A module-scope declaration or assertion. One with a syntax error is `broken`, and has only its tokens.
struct DeclarationNode {
  DeclarationKind kind = DeclarationKind::broken;
  bool is_private = false;      // In WESL.
  bool has_conditions = false;  // Inside it, in WESL.
  TokenId keyword{};
  DeclaratorId declarator{};  // An assertion has only an initializer.
  DeclaratorId children{};    // The members or parameters.
  AttributeId return_attributes{};
  StmtId body{};

  // Its part of each table.
  Range tokens;
  Range expressions;
  Range statements;
  Range declarators;
  Range mentions;

  [[nodiscard]] bool has_name() const {
    return kind != DeclarationKind::const_assert && kind != DeclarationKind::broken;
  }
};

struct Mention {
  NameId name{};
  TokenId token{};
};

struct Directive {
  TokenId keyword{};
  ExprId names{};
};

// Its inline arrays hold a shader of some 5 KB, which then needs one allocation for all its syntax.
struct Ast {
  explicit Ast(const Tokens& tokens) : tokens(tokens) {}

  const Tokens& tokens;
  Vector<Expr, 768, ExprId> expressions;
  Vector<Stmt, 128, StmtId> statements;
  Vector<AttributeNode, 48, AttributeId> attributes;
  Vector<Declarator, 96, DeclaratorId> declarators;
  Vector<DeclarationNode, 32> declarations;
  Vector<Directive, 4> directives;
  Vector<Mention, 192> mentions;  // For each declaration, a use of each name that is not a local.

  const Expr& operator[](ExprId id) const { return expressions[id]; }
  const Stmt& operator[](StmtId id) const { return statements[id]; }
  const AttributeNode& operator[](AttributeId id) const { return attributes[id]; }
  const Declarator& operator[](DeclaratorId id) const { return declarators[id]; }

  // The nodes from `first` on, for a range-based `for`.
  template <class Id>
  struct List {
    const Ast* ast;
    Id id;

    [[nodiscard]] List begin() const { return *this; }
    [[nodiscard]] Id end() const { return Id::none; }
    bool operator==(Id other) const { return id == other; }
    Id operator*() const { return id; }
    void operator++() { id = (*ast)[id].next; }
  };

  template <class Id>
  [[nodiscard]] List<Id> list(Id first) const {
    return {this, first};
  }

  template <class Id>
  [[nodiscard]] uint32_t count(Id first) const {
    uint32_t total = 0;
    for (; first != Id::none; first = (*this)[first].next) ++total;
    return total;
  }

  // The whole text of an expression, for a message.
  [[nodiscard]] Span span(ExprId id) const;
};

}  // namespace wgslc
