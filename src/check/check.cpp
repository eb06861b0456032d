#include "check/check.hpp"

#include <memory>

#include "base/limits.hpp"
#include "check/checker.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"
#include "uniformity/uniformity.hpp"

namespace wgslc {
namespace {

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
  ast->tokens.source = program.source;
  lex(ast->tokens, diagnostics);
  Parser(*ast, diagnostics).translation_unit();
  if (diagnostics.has_errors()) {
    list_overrides(*ast, program);
  } else {
    Checker(*ast, disabled, program, diagnostics).run();
  }
}

}  // namespace

void check_module(std::string_view source, Extensions disabled, Program& program, Diagnostics& diagnostics) {
  if (source.size() > limits::kSourceBytes) {
    diagnostics.stop(kNowhere, format("the source is longer than the limit of {} bytes", limits::kSourceBytes));
  }
  program.storage.reserve(source.size() + kSourcePadding);
  program.storage.append(source).append(kSourcePadding, '\0');
  program.source = {program.storage.data(), source.size()};
  check_syntax_and_semantics(disabled, program, diagnostics);
  check_uniformity(program, diagnostics);
}

}  // namespace wgslc
