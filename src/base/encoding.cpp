#include "base/encoding.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace wgslc {
namespace {

// Has no early exit, so that it vectorizes.
bool is_plain_ascii(std::string_view text) {
  uint8_t high_bits = 0;
  for (const char c : text) high_bits |= static_cast<uint8_t>(c | (c - 1));
  return high_bits < 0x80;
}

bool looks_like_utf16(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return true;
  return text.size() >= 4 && ((text[0] == 0 && text[2] == 0) || (text[1] == 0 && text[3] == 0));
}

}  // namespace

void check_encoding(std::string_view source, uint32_t start, Diagnostics& diagnostics) {
  if (is_plain_ascii(source)) return;
  if (looks_like_utf16(source))
    diagnostics.stop(Problem::encoding, {start, 1}, "the text is UTF-16 or UTF-32; save the file as UTF-8");
  if (source.starts_with(kByteOrderMark)) {
    diagnostics.stop(Problem::encoding, {start, 3},
                     "WGSL text must not begin with a byte-order mark; remove it when you load the file");
  }
  constexpr uint32_t kBlock = 64;
  for (uint32_t at = 0, block_end = 0; at < source.size();) {
    if (at >= block_end) {
      block_end = at + kBlock;
      if (is_plain_ascii(source.substr(at, kBlock))) {
        at = block_end;
        continue;
      }
    }
    const CodePoint c = decode_utf8(source.substr(at));
    if (c.length == 0)
      diagnostics.stop(Problem::encoding, {start + at, 1}, "the text is not valid UTF-8; save the file as UTF-8");
    if (c.value == 0)
      diagnostics.stop(Problem::encoding, {start + at, 1}, "WGSL text must not contain a NUL character");
    at += c.length;
  }
}

}  // namespace wgslc
