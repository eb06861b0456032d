#include "front/front.hpp"

#include <memory>

#include "base/limits.hpp"
#include "check/checker.hpp"
#include "ir/verify.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"
#include "uniformity/uniformity.hpp"

namespace wgslc {
namespace {

Extensions find_disabled(const ModuleOptions& options, Diagnostics& diagnostics) {
  Extensions disabled;
  for (const std::string& name : options.disabled_features) {
    const auto extension = find_name<Extension>(kExtensionNames, name);
    if (!extension) {
      diagnostics.stop(Problem::invalid_option, kNowhere,
                       format("unknown feature '{}'{}", printable(name), suggest_name(kExtensionNames, name)));
    }
    disabled.add(*extension);
  }
  return disabled;
}

// A module that does not parse can still say which overrides it declares.
void list_overrides(const Ast& ast, Program& program) {
  for (const Token* token = ast.tokens.list.begin(); token->kind() != TokenKind::end; ++token) {
    if (token->kind() == TokenKind::kw_override && token[1].kind() == TokenKind::identifier) {
      program.overrides.add({.name = ast.tokens.text(token[1].name())});
    }
  }
}

void check_syntax_and_semantics(Extensions disabled, Program& program, Diagnostics& diagnostics) {
  const auto ast = std::make_unique_for_overwrite<Ast>();
  ast->tokens.source = program.sources.entries()[0].file->text();
  lex(ast->tokens, diagnostics);
  Parser(*ast, diagnostics).translation_unit();
  if (diagnostics.has_errors()) {
    list_overrides(*ast, program);
  } else {
    Checker(*ast, disabled, program, diagnostics).run();
  }
}

}  // namespace

void check_module(const FrontInput& input, Program& program, Diagnostics& diagnostics, std::string* linked) {
  const Extensions disabled = find_disabled(input.options, diagnostics);
  if (input.root->text().size() > limits::kSourceBytes) {
    diagnostics.stop(Problem::limit, kNowhere,
                     format("the source is longer than the limit of {} bytes", limits::kSourceBytes));
  }
  program.sources.add(input.root);
  check_syntax_and_semantics(disabled, program, diagnostics);
  check_uniformity(program, diagnostics);
  assert(diagnostics.has_errors() || verify(program).empty());
  if (linked != nullptr && !diagnostics.has_errors()) *linked = input.root->text();
}

}  // namespace wgslc
