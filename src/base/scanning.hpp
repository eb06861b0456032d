// Passes over stretches of a `SourceFile`'s text, sixteen bytes at a time. The zeros that follow the text stop them.
#pragma once

#include <bit>

#include "base/byte_masks.hpp"

namespace wgslc {

// `passing` gives the mask of the bytes to skip.
template <class Test>
const char* skip_while(const char* at, Test passing) {
  for (;; at += 16) {
    const auto count = static_cast<uint32_t>(std::countr_one(passing(Bytes(at))));
    if (count < 16) return at + count;
  }
}

// What the lexer and the preprocessor both say.
inline constexpr const char* kUnclosedComment = "this comment has no closing '*/'";
inline constexpr const char* kIsNagaOil =
    "is naga_oil's syntax, which is not supported; WESL's 'import' and '@if' take its place";

struct BlockComment {
  const char* end = nullptr;  // After its `*/`, or else at the end of the text.
  bool is_closed = false;
};

// From its `/*`. Such comments nest (§3.3).
inline BlockComment scan_block_comment(const char* opening) {
  const char* at = opening + 2;
  for (uint32_t open = 1; open > 0;) {
    at = skip_while(at, [](Bytes b) { return ~(b.equal('*') | b.equal('/') | b.equal(0)).mask(); });
    if (*at == '\0') return {.end = at, .is_closed = false};
    const bool opens = at[0] == '/' && at[1] == '*';
    const bool closes = at[0] == '*' && at[1] == '/';
    if (opens) ++open;
    if (closes) --open;
    at += opens || closes ? 2 : 1;
  }
  return {.end = at, .is_closed = true};
}

}  // namespace wgslc
