// Turns source text into tokens (§3).
#pragma once

#include "base/diagnostics.hpp"
#include "syntax/tokens.hpp"

namespace wgslc {

// The lexer reads whole words, so the source must be followed by this many zero bytes.
constexpr size_t kSourcePadding = 16;

// Fills `tokens` from `tokens.source`.
void lex(Tokens& tokens, Diagnostics& diagnostics);

}  // namespace wgslc
