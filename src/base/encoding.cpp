#include "base/encoding.hpp"

#include <algorithm>

#include "base/scanning.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

// The next byte that is a NUL or is not ASCII. One follows the text.
const char* skip_plain_ascii(const char* at) {
  const auto plain = [&](uint32_t offset) { return Bytes(at + offset).between(1, INT8_MAX); };
  while ((plain(0) & plain(16) & plain(32) & plain(48)).mask() == UINT16_MAX) at += 64;
  return skip_while(at, [](Bytes b) { return b.between(1, INT8_MAX).mask(); });
}

bool looks_like_utf16(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return true;
  return text.size() >= 4 && ((text[0] == 0 && text[2] == 0) || (text[1] == 0 && text[3] == 0));
}

}  // namespace

void check_encoding(std::string_view source, uint32_t start, Diagnostics& diagnostics) {
  if (looks_like_utf16(source))
    diagnostics.stop(Problem::encoding, {start, 1}, "the text is UTF-16 or UTF-32; save the file as UTF-8");
  if (source.starts_with(kByteOrderMark)) {
    diagnostics.stop(Problem::encoding, {start, 3},
                     "WGSL text must not begin with a byte-order mark; remove it when you load the file");
  }
  for (uint32_t at = 0;;) {
    at = static_cast<uint32_t>(skip_plain_ascii(source.data() + at) - source.data());
    if (at == source.size()) return;
    const CodePoint c = decode_utf8(source.substr(at));
    if (c.length == 0)
      diagnostics.stop(Problem::encoding, {start + at, 1}, "the text is not valid UTF-8; save the file as UTF-8");
    if (c.value == 0)
      diagnostics.stop(Problem::encoding, {start + at, 1}, "WGSL text must not contain a NUL character");
    at += c.length;
  }
}

}  // namespace wgslc
