// The parser took every condition to be true, so each local name leads to the latest declaration of it, and each
// declaration to the one that it hides. Dropping nodes is then only a matter of following links past hidden ones.
#include "resolve/conditions.hpp"

#include <algorithm>

namespace wgslc {
namespace {

class Features {
 public:
  Features(const Ast& ast, std::span<const Define> defines) : ast_(ast), defines_(defines) {}

  [[nodiscard]] bool holds(ExprId id) const {
    // A chain of one operator may be of any length. Any operand can settle it, so they are taken from the right.
    for (; ast_[id].kind == ExprKind::binary; id = ast_[id].left) {
      const bool settles = ast_[id].op == Builtin::logical_or;
      if (holds(ast_[id].right) == settles) return settles;
    }
    const Expr& e = ast_[id];
    if (e.kind == ExprKind::unary) return !holds(e.left);
    if (e.kind == ExprKind::literal) return ast_.tokens[e.token].kind() == TokenKind::kw_true;
    const Define* feature = find_define(defines_, ast_.tokens.text(e.token));
    return feature != nullptr && feature->value != "false";
  }

 private:
  const Ast& ast_;
  std::span<const Define> defines_;
};

class Pruner {
 public:
  Pruner(const ResolvedFile& file, Ast& ast) : file_(file), ast_(ast) {}

  void prune(DeclarationNode& node) {
    skip_hidden(node.children, &Binding::next);
    for (Binding& binding : ast_.bindings.slice(node.bindings)) {
      if (!file_.hides(binding.name)) skip_hidden(binding.next, &Binding::next);
      skip_hidden(binding.hides, &Binding::hides);
    }
    // A statement comes after those inside it, so an inner list is done before it is spliced into an outer one.
    for (Stmt& statement : ast_.statements.slice(node.statements)) {
      if (!is_hidden(statement)) prune_list(statement.body);
    }
    node.mentions.begin = ast_.mentions.size();
    for (Expr& e : ast_.expressions.slice(node.expressions)) {
      if (!file_.hides(e.token)) resolve_again(e);
    }
    node.mentions.end = ast_.mentions.size();
  }

 private:
  void skip_hidden(BindingId& id, BindingId Binding::* link) const {
    while (id != BindingId::none && file_.hides(ast_[id].name)) id = ast_[id].*link;
  }

  // The braces of a group are always hidden, and so is all of it where its condition is false.
  [[nodiscard]] bool is_hidden(const Stmt& statement) const {
    return statement.kind != StmtKind::group && file_.hides(statement.token);
  }

  void prune_list(StmtId& first) {
    for (StmtId* link = &first; *link != StmtId::none;) {
      Stmt& statement = ast_.statements[*link];
      if (statement.kind == StmtKind::group) {
        *link = statement.body;
        while (*link != StmtId::none) link = &ast_.statements[*link].next;
        *link = statement.next;
      } else if (is_hidden(statement)) {
        *link = statement.next;
      } else {
        link = &statement.next;
      }
    }
  }

  void resolve_again(Expr& e) {
    if (e.kind == ExprKind::local) {
      skip_hidden(e.local, &Binding::hides);
      if (e.local == BindingId::none) e.kind = ExprKind::name;
    }
    if (e.kind == ExprKind::name) ast_.mentions.add(e.token);
  }

  const ResolvedFile& file_;
  Ast& ast_;
};

}  // namespace

const Define* find_define(std::span<const Define> defines, std::string_view name) {
  for (size_t i = defines.size(); i-- > 0;) {
    if (defines[i].name == name) return &defines[i];
  }
  return nullptr;
}

void hide_tokens(ResolvedFile& file, std::span<const Define> defines) {
  const WeslSyntax& wesl = file.syntax->wesl;
  if (wesl.own_tokens.empty()) return;
  file.hidden.resize(file.tokens().list.size());
  const auto hide = [&](Range range) {
    std::fill(file.hidden.begin() + range.begin, file.hidden.begin() + range.end, true);
  };

  const Features features(file.ast(), defines);
  std::vector<bool> settled;  // For each condition, whether it or an earlier one of its chain holds.
  for (const Condition& condition : wesl.conditions) {
    const bool too_late = file.hidden[condition.tokens.begin] || (condition.previous && settled[*condition.previous]);
    const bool holds = !too_late && (condition.test == ExprId::none || features.holds(condition.test));
    settled.push_back(too_late || holds);
    if (!holds && !file.hidden[condition.tokens.begin]) hide(condition.tokens);
  }
  for (const Range range : wesl.own_tokens) hide(range);
}

void drop_hidden_nodes(ResolvedFile& file, uint32_t declaration) {
  if (!file.configured) file.configured = std::make_unique<Ast>(file.syntax->ast);
  Pruner(file, *file.configured).prune(file.configured->declarations[declaration]);
}

}  // namespace wgslc
