// Makes each WESL path, such as `package::lights::Sun`, one identifier with a name of its own. From then on a path is
// like any other name: one more entry in its file's table.
#include <cstring>

#include "base/limits.hpp"
#include "syntax/lexer.hpp"

namespace wgslc {
namespace {

bool is_segment(const Token& token) {
  return token.kind() == TokenKind::identifier || token.kind() == TokenKind::reserved;
}

}  // namespace

void join_paths(Tokens& tokens, Diagnostics& diagnostics) {
  const auto goes_on = [](const Token* token) {
    return token[1].kind() == TokenKind::colon_colon && is_segment(token[2]);
  };
  Token* kept = tokens.list.begin();
  const Token* rest = kept;
  const auto keep_until = [&](const Token* end) {
    std::memmove(kept, rest, static_cast<size_t>(end - rest) * sizeof(Token));
    kept += end - rest;
  };

  for (const TokenId separator : tokens.separators) {
    if (&tokens[separator] <= rest) continue;
    const Token* token = &tokens[separator] - 1;
    if (!is_segment(*token) || !goes_on(token)) continue;
    keep_until(token);

    const uint32_t offset = token->offset();
    Range path{tokens.segments.size()};
    for (; goes_on(token); token += 2) tokens.segments.add(token->name());
    tokens.segments.add(token->name());
    path.end = tokens.segments.size();
    const uint32_t length = token->offset() + tokens.names[token->name()].length - offset;
    if (path.size() > limits::kPathSegments) {
      diagnostics.stop(Problem::limit, {offset, length},
                       format("this path has more segments than the limit of {}", limits::kPathSegments));
    }
    tokens.paths.add(path);
    const NameId name = tokens.names.add({.offset = offset, .length = length, .path = tokens.paths.size()});
    *kept++ = {TokenKind::identifier, offset, index_of(name)};
    rest = token + 1;
  }
  keep_until(tokens.list.end());
  tokens.list.truncate(kept - tokens.list.begin());
}

}  // namespace wgslc
