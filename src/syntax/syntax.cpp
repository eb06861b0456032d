#include "syntax/syntax.hpp"

#include <utility>

#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace wgslc {

Syntax::Syntax(SharedFile file, Dialect dialect) : file(std::move(file)), dialect(dialect) {
  tokens.source = this->file->text();
  try {
    is_usable = lex(tokens, errors);
    if (dialect == Dialect::wesl) join_paths(tokens, errors);
    Parser(*this).translation_unit();
  } catch (const Stop&) {
    is_usable = false;
  }
}

}  // namespace wgslc
