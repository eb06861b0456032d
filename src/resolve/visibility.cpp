#include "resolve/visibility.hpp"

namespace wgslc {
namespace {

void check_private(const Resolution& resolution, DeclarationId id, Diagnostics& diagnostics) {
  const Ast& ast = resolution.declarations[id].file->ast();
  const DeclarationNode& node = resolution.node(id);
  const auto reject = [&](std::string_view message) {
    diagnostics.error(Problem::visibility, resolution.span(id), std::string(message));
  };
  for (const AttributeId attribute : ast.list(ast[node.declarator].attributes)) {
    const Attribute kind = ast[attribute].kind;
    if (kind == Attribute::binding || is_stage(kind)) {
      reject("the host must see an entry point or a resource, so it cannot be 'private'");
    }
    if (kind == Attribute::id) reject("the host cannot set a 'private' override, so it cannot have an '@id'");
  }
  if (node.kind == DeclarationKind::override_ && ast[node.declarator].initializer == ExprId::none) {
    reject("the host cannot set a 'private' override, so it needs an initializer");
  }
}

}  // namespace

void check_visibility(const Resolution& resolution, Diagnostics& diagnostics) {
  // For a private structure, and each alias that leads to one: that structure.
  HashMap<DeclarationId> hidden_structures;
  for (const DeclarationId id : resolution.order) {
    const DeclarationNode& node = resolution.node(id);
    if (node.is_private) check_private(resolution, id, diagnostics);
    if (node.is_private && node.kind == DeclarationKind::structure) hidden_structures[index_of(id)] = id;
    if (node.kind != DeclarationKind::alias) continue;

    const ResolvedFile& file = *resolution.declarations[id].file;
    const DeclarationId target = file.meaning(file.ast()[file.ast()[node.declarator].type].token);
    const DeclarationId structure = hidden_structures.find(index_of(target));
    if (structure == DeclarationId::none) continue;
    if (node.is_private) {
      hidden_structures[index_of(id)] = structure;
      continue;
    }
    diagnostics.error(Problem::visibility, resolution.span(id),
                      format("'{}' would let other modules name the private structure '{}'; make it 'private' too",
                             resolution.declarations[id].name, resolution.declarations[structure].name));
    diagnostics.note(resolution.span(structure), "it is declared here");
  }
}

}  // namespace wgslc
