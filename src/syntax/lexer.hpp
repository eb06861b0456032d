// Turns source text into tokens (§3).
#pragma once

#include "base/diagnostics.hpp"
#include "syntax/tokens.hpp"

namespace wgslc {

// Fills `tokens` from `tokens.source`, which is a `SourceFile`'s text. Returns whether they stand for all of it, as
// they do not after a comment with no end.
bool lex(Tokens& tokens, Diagnostics& diagnostics);

// For WESL.
void join_paths(Tokens& tokens, Diagnostics& diagnostics);

}  // namespace wgslc
