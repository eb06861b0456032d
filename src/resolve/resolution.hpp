// The third step's result: the files of a shader, what each module-scope name means in each, and the declarations
// that count, in an order in which they can be checked.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ir/value.hpp"
#include "syntax/syntax.hpp"

namespace wgslc {

struct ParsedFile {
  std::shared_ptr<const Syntax> syntax;
  uint32_t start = 0;  // Of its text, in the module's sources.
  SharedFile written;  // As it was before any preprocessing. Null for one that is made from the options.
};

// Files that share one scope: the root with those that are joined to it, or one imported file.
enum class ModuleId : uint32_t { root };

// What becomes of a token of a WESL file.
enum class TokenFate : uint8_t {
  kept,
  own,       // It is WESL's own, which plain WGSL would not have.
  excluded,  // It is under a false condition.
};

struct ResolvedFile : ParsedFile {
  ModuleId module{};
  DeclarationId first{};    // Its declarations have consecutive ids.
  uint32_t first_name = 0;  // With all the files' names end to end.
  bool is_reached = false;

  // None for a name that is predeclared or unknown. Only those that counting declarations mention are filled in.
  Vector<DeclarationId, 256, NameId> names;

  Vector<TokenFate, 1, TokenId> fates;  // Empty if all are kept. The others are hidden.
  std::unique_ptr<Ast> configured;      // A copy without the hidden nodes, if any are inside a declaration that counts.

  [[nodiscard]] const Tokens& tokens() const { return syntax->tokens; }
  [[nodiscard]] const Ast& ast() const { return configured ? *configured : syntax->ast; }
  [[nodiscard]] bool excludes(TokenId token) const { return !fates.empty() && fates[token] == TokenFate::excluded; }
  [[nodiscard]] bool hides(TokenId token) const { return !fates.empty() && fates[token] != TokenFate::kept; }
  [[nodiscard]] DeclarationId meaning(TokenId token) const { return names[tokens()[token].name()]; }
  [[nodiscard]] DeclarationId meaning(const Expr& e) const { return names[e.name]; }
  [[nodiscard]] Span span(TokenId token) const { return place(tokens().span(token)); }
  [[nodiscard]] Span place(Span in_file) const { return {start + in_file.offset, in_file.length}; }
};

struct Declared {
  ResolvedFile* file = nullptr;
  std::string_view name;  // As reflection and the SPIR-V give it: no other declaration that counts has the same.
};

struct Resolution {
  std::vector<std::unique_ptr<ResolvedFile>> files;  // The root is first.
  std::vector<std::string> module_paths;             // By ModuleId, as "package::lights". Empty for plain WGSL.
  Vector<Declared, 32, DeclarationId> declarations{index_of(DeclarationId::first), {}};
  Vector<DeclarationId, 32> order;  // Each comes after those that it uses, unless there is a cycle.
  uint32_t name_count = 0;
  bool is_usable = true;  // Every file's syntax is.

  [[nodiscard]] const DeclarationNode& node(DeclarationId id) const {
    const ResolvedFile& file = *declarations[id].file;
    return file.ast().declarations[index_of(id) - index_of(file.first)];
  }

  // The name that a declaration is written with.
  [[nodiscard]] TokenId name_token(DeclarationId id) const {
    return declarations[id].file->ast()[node(id).declarator].name;
  }
  [[nodiscard]] Span span(DeclarationId id) const { return declarations[id].file->span(name_token(id)); }

  ResolvedFile& add_file(ParsedFile parsed, ModuleId module);
};

}  // namespace wgslc
