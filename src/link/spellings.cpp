#include "link/spellings.hpp"

#include <utility>

#include "resolve/unique_names.hpp"

namespace wgslc {
namespace {

bool is_named_by_host(const Resolution& resolution, DeclarationId id) {
  const Ast& ast = resolution.declarations[id].file->ast();
  const DeclarationNode& node = resolution.node(id);
  for (const AttributeId attribute : ast.list(ast[node.declarator].attributes)) {
    if (is_stage(ast[attribute].kind)) return true;
  }
  return node.kind == DeclarationKind::override_ && !node.is_private;
}

}  // namespace

Spellings::Spellings(const Resolution& resolution, Diagnostics& diagnostics) : resolution_(resolution) {
  std::unordered_set<std::string_view> builtins_in_use;
  for (const DeclarationId id : resolution.order) {
    const ResolvedFile& file = *resolution.declarations[id].file;
    for (const auto [name_id, mention] : file.ast().mentions.slice(resolution.node(id).mentions)) {
      if (file.meaning(mention) == DeclarationId::none) builtins_in_use.insert(file.tokens().text(mention));
    }
  }
  for (const Declared& declared : resolution.declarations) declarations_.push_back(declared.name);
  for (const DeclarationId id : resolution.order) {
    std::string_view& name = declarations_[index_of(id)];
    if (name.empty()) continue;
    // WGSL has no way to keep an override from the host, other than a name that it does not know.
    if (resolution.node(id).kind == DeclarationKind::override_ && resolution.node(id).is_private) {
      name = fresh("private_" + std::string(name));
    }
    // An import may bind a word that WGSL reserves.
    const bool is_reserved = find_predeclared(name).meaning == Meaning::reserved;
    if (!is_reserved && !builtins_in_use.contains(name)) continue;
    if (is_named_by_host(resolution, id)) {
      diagnostics.error(
          Problem::redeclared_name, resolution.span(id),
          format(is_reserved ? "plain WGSL reserves the word '{}'; import this under another name"
                             : "in one file, this would hide WGSL's own '{}', which another module uses; rename it",
                 name));
    }
    name = fresh(name);
  }
}

std::string_view Spellings::fresh(std::string_view name) {
  if (taken_.empty()) {
    taken_.insert(declarations_.begin(), declarations_.end());
    for (const auto& file : resolution_.files) {
      for (uint32_t id = 1; id < file->tokens().names.size(); ++id) taken_.insert(file->tokens().text(NameId{id}));
    }
  }
  return take_free_name(name, taken_, made_names_);
}

std::unordered_map<TokenId, std::string_view> Spellings::in(DeclarationId id) {
  const ResolvedFile& file = *resolution_.declarations[id].file;
  const Ast& ast = file.ast();
  const DeclarationNode& node = resolution_.node(id);
  std::unordered_map<TokenId, std::string_view> spellings;
  if (node.has_name()) spellings[resolution_.name_token(id)] = declarations_[index_of(id)];

  // For each name that is new in this text, what a local of that name becomes.
  std::unordered_map<std::string_view, std::string_view> brought_in;
  HashMap<bool> seen;
  for (const Expr& e : ast.expressions.slice(node.expressions)) {
    if (e.kind != ExprKind::name || file.hides(e.token) || !is_declaration(file.meaning(e.token))) continue;
    const std::string_view name = declarations_[index_of(file.meaning(e.token))];
    if (name == file.tokens().text(e.token)) continue;
    spellings[e.token] = name;
    // A name may be far longer than its uses, so it is hashed once.
    if (!std::exchange(seen[index_of(file.meaning(e.token))], true)) brought_in[name];
  }
  if (brought_in.empty() || node.kind != DeclarationKind::function) return spellings;

  const auto rename_local = [&](TokenId token) {
    const auto clash = brought_in.find(file.tokens().text(token));
    if (clash == brought_in.end()) return;
    if (clash->second.empty()) clash->second = fresh(clash->first);
    spellings[token] = clash->second;
  };
  for (const Declarator& local : ast.declarators.slice(node.declarators).subspan(1)) rename_local(local.name);
  for (const Expr& e : ast.expressions.slice(node.expressions)) {
    if (e.kind == ExprKind::local) rename_local(e.token);
  }
  return spellings;
}

}  // namespace wgslc
