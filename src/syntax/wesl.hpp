// What WESL adds to a file's syntax. It lies beside the AST, which holds the nodes under every condition, so that one
// parse serves all variants.
#pragma once

#include <optional>

#include "syntax/ast.hpp"

namespace wgslc {

// `@if`, `@elif` or `@else`. An outer one comes before those inside its node.
struct Condition {
  ExprId test{};                     // None for `@else`. Its leaves are context names and literals.
  std::optional<uint32_t> previous;  // In its chain.
  Range tokens;                      // Of the whole node.
};

// One leaf of an import statement's tree.
struct Import {
  Range path;       // In `Tokens::segments`. For a wildcard, that of the module.
  NameId bound{};   // None for a wildcard.
  TokenId token{};  // The leaf.
  bool is_public = false;
};

enum class ImportRule : uint8_t { unsupported_wildcard, cross_package_wildcard, wildcard_shadow, builtin_shadow };
inline constexpr std::string_view kImportRuleNames[] = {"unsupported_wildcard", "cross_package_wildcard",
                                                        "wildcard_shadow", "builtin_shadow"};

// A diagnostic filter for one of those rules.
struct ImportFilter {
  ImportRule rule{};
  FilterSeverity severity{};
  TokenId start{};
  Range tokens;  // What it covers.
};

struct WeslSyntax {
  Vector<Condition, 32> conditions;
  Vector<Import, 32> imports;
  Vector<ImportFilter, 1> filters;
  Vector<Range, 32> own_tokens;  // Those in declarations that plain WGSL would not have.
  bool wildcardable = false;
};

}  // namespace wgslc
