#include "base/unicode.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace wgslc {
namespace {

#include "base/unicode_tables.inc"

// `boundaries` lists in order the code points at which a property turns on and off.
bool has_property(std::span<const char32_t> boundaries, char32_t c) {
  return (std::ranges::upper_bound(boundaries, c) - boundaries.begin()) % 2 == 1;
}

}  // namespace

CodePoint decode_utf8(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<uint8_t>(text[0]);
  const auto length = static_cast<uint32_t>(std::countl_one(lead));
  if (length == 0) return {lead, 1};
  if (length == 1 || length > 4 || length > text.size()) return {};
  char32_t value = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_utf8_continuation(byte)) return {};
    value = value << 6 | (static_cast<uint8_t>(byte) & 0x3fU);
  }
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = value >= 0xd800 && value <= 0xdfff;
  if (value < kSmallest[length] || value > 0x10ffff || surrogate) return {};
  return {value, length};
}

std::string_view utf8_prefix(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && is_utf8_continuation(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

bool is_xid_start(char32_t c) { return has_property(kXidStart, c); }
bool is_xid_continue(char32_t c) { return has_property(kXidContinue, c); }

}  // namespace wgslc
