// The names that a file declares at module scope.
#pragma once

#include "resolve/resolution.hpp"

namespace wgslc {

// Calls `visit(token, id)` for each. Text with a syntax error may have meant to declare any name in it, so those come
// as `DeclarationId::poisoned`. A predeclared one does only if it stands where a declaration has its name.
template <class Visit>
void for_each_declared_name(const ResolvedFile& file, Visit visit) {
  const Tokens& tokens = file.tokens();
  for (uint32_t i = 0; i < file.ast().declarations.size(); ++i) {
    const DeclarationNode& node = file.ast().declarations[i];
    if (node.has_name() && !file.hides(node.keyword)) {
      visit(file.ast()[node.declarator].name, DeclarationId{index_of(file.first) + i});
    }
    for (uint32_t at = node.tokens.begin; node.kind == DeclarationKind::broken && at < node.tokens.end; ++at) {
      const Token token = tokens[TokenId{at}];
      if (token.kind() != TokenKind::identifier) continue;
      const bool is_predeclared = tokens.names[token.name()].predeclared.meaning != Meaning::none;
      const bool is_named = at > 0 && declaration_kind(tokens[TokenId{at - 1}].kind()) != DeclarationKind::broken;
      if (!is_predeclared || is_named) visit(TokenId{at}, DeclarationId::poisoned);
    }
  }
}

inline void report_redeclaration(Diagnostics& diagnostics, std::string_view name, Span again, Span first) {
  diagnostics.error(Problem::redeclared_name, again, format("'{}' is already declared in this scope", name));
  diagnostics.note(first, "the first declaration is here");
}

}  // namespace wgslc
