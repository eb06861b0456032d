// The parser took every condition to be true, so each local name leads to the latest declaration of it, and each
// declaration to the one that it hides. Dropping nodes is then only a matter of following links past hidden ones.
#include "resolve/conditions.hpp"

#include <algorithm>

namespace wgslc {
namespace {

class Features {
 public:
  Features(const Ast& ast, const Defines& defines) : ast_(ast), defines_(defines) {}

  [[nodiscard]] bool holds(ExprId id) const {
    // A chain of one operator may be of any length. Any operand can settle it, so they are taken from the right.
    for (; ast_[id].kind == ExprKind::binary; id = ast_[id].left) {
      const bool settles = ast_[id].op == Builtin::logical_or;
      if (holds(ast_[id].right) == settles) return settles;
    }
    const Expr& e = ast_[id];
    if (e.kind == ExprKind::unary) return !holds(e.left);
    if (e.kind == ExprKind::literal) return ast_.tokens[e.token].kind() == TokenKind::kw_true;
    const Define* feature = defines_.find(ast_.tokens.keyed(e.name));
    return feature != nullptr && feature->value != "false";
  }

 private:
  const Ast& ast_;
  const Defines& defines_;
};

class Pruner {
 public:
  Pruner(const ResolvedFile& file, Ast& ast) : file_(file), ast_(ast) {}

  void prune(DeclarationNode& node) {
    skip_hidden(node.children, &Declarator::next);
    for (Declarator& declarator : ast_.declarators.slice(node.declarators)) {
      if (!file_.hides(declarator.name)) skip_hidden(declarator.next, &Declarator::next);
      skip_hidden(declarator.hides, &Declarator::hides);
    }
    for (Stmt& statement : ast_.statements.slice(node.statements)) {
      if (statement.kind != StmtKind::group && !file_.hides(statement.token)) prune_list(&statement.body);
    }
    node.mentions.begin = ast_.mentions.size();
    for (Expr& e : ast_.expressions.slice(node.expressions)) {
      if (!file_.hides(e.token)) resolve_again(e);
    }
    node.mentions.end = ast_.mentions.size();
  }

 private:
  void skip_hidden(DeclaratorId& id, DeclaratorId Declarator::* link) const {
    while (id != DeclaratorId::none && file_.hides(ast_[id].name)) id = ast_[id].*link;
  }

  // Drops the hidden statements of a list, and puts each group's own in its place. Returns the link that ends it.
  StmtId* prune_list(StmtId* link) {
    while (*link != StmtId::none) {
      Stmt& statement = ast_.statements[*link];
      if (statement.kind == StmtKind::group) {
        *link = statement.body;
        link = prune_list(link);
        *link = statement.next;
      } else if (file_.hides(statement.token)) {
        *link = statement.next;
      } else {
        link = &statement.next;
      }
    }
    return link;
  }

  void resolve_again(Expr& e) {
    if (e.kind == ExprKind::local) {
      skip_hidden(e.local, &Declarator::hides);
      if (e.local == DeclaratorId::none) e.kind = ExprKind::name;
    }
    if (e.kind == ExprKind::name) ast_.mentions.add({e.name, e.token});
  }

  const ResolvedFile& file_;
  Ast& ast_;
};

}  // namespace

void hide_tokens(ResolvedFile& file, const Defines& defines) {
  const WeslSyntax& wesl = file.syntax->wesl;
  if (wesl.own_tokens.empty()) return;
  file.fates.resize(file.tokens().list.size(), TokenFate::kept);
  for (const Range range : wesl.own_tokens) std::ranges::fill(file.fates.slice(range), TokenFate::own);

  const Features features(file.ast(), defines);
  Vector<bool, 64> settled;  // For each condition, whether it or an earlier one of its chain holds.
  for (const Condition& condition : wesl.conditions) {
    const bool is_inside_false = file.excludes(TokenId{condition.tokens.begin});
    const bool too_late = is_inside_false || (condition.previous && settled[*condition.previous]);
    const bool holds = !too_late && (condition.test == ExprId::none || features.holds(condition.test));
    settled.add(too_late || holds);
    if (!holds && !is_inside_false) std::ranges::fill(file.fates.slice(condition.tokens), TokenFate::excluded);
  }
}

void drop_hidden_nodes(ResolvedFile& file, uint32_t declaration) {
  if (!file.configured) file.configured = std::make_unique<Ast>(file.syntax->ast);
  Pruner(file, *file.configured).prune(file.configured->declarations[declaration]);
}

}  // namespace wgslc
