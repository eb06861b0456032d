// Turns source text into tokens (§3).
#pragma once

#include "base/diagnostics.hpp"
#include "syntax/tokens.hpp"

namespace wgslc {

// Fills `tokens` from `tokens.source`, which is a `SourceFile`'s text.
void lex(Tokens& tokens, Diagnostics& diagnostics);

}  // namespace wgslc
