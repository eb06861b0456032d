// UTF-8, and the classes of code points that WGSL's text is made of.
#pragma once

#include <cstdint>
#include <string_view>

namespace wgslc {

struct CodePoint {
  char32_t value = 0;
  uint32_t length = 0;  // In bytes; zero if the text does not begin with valid UTF-8.
};

CodePoint decode_utf8(std::string_view text);

constexpr bool is_utf8_continuation(char byte) { return (static_cast<uint8_t>(byte) & 0xc0) == 0x80; }

// The longest prefix of at most `bytes` bytes that does not split a code point.
std::string_view utf8_prefix(std::string_view text, size_t bytes);

constexpr bool is_line_break(char32_t c) { return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029; }
constexpr bool is_printable(char32_t c) { return c >= ' ' && (c < 0x7f || c > 0x9f) && !is_line_break(c); }
constexpr bool is_blankspace(char32_t c) {
  return c == ' ' || c == '\t' || is_line_break(c) || c == 0x200e || c == 0x200f;
}

// The XID_Start and XID_Continue properties of Unicode 14.
bool is_xid_start(char32_t c);
bool is_xid_continue(char32_t c);

}  // namespace wgslc
