#include "base/excerpt.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace wgslc {

Excerpt excerpt_of(std::string_view text, size_t begin, size_t length) {
  // How much of a long line is kept on each side of `begin`.
  constexpr size_t kBytesBefore = 100;
  constexpr size_t kBytesAfter = 120;
  constexpr std::string_view kEllipsis = "...";

  size_t first = utf8_prefix(text, begin - std::min(begin, kBytesBefore)).size();
  bool cut_before = first > 0;
  bool cut_after = false;
  size_t last = first;
  while (last < text.size() && !cut_after) {
    const CodePoint c = decode_utf8(text.substr(last));
    const bool ends_line = c.length != 0 && is_line_break(c.value);
    if (ends_line && last >= begin) break;
    cut_after = last >= begin + kBytesAfter;
    if (!cut_after) last += std::max(c.length, 1U);
    if (ends_line) {
      first = std::min(last, begin);
      cut_before = false;
    }
  }

  Excerpt excerpt;
  if (cut_before) excerpt.text = kEllipsis;
  excerpt.begin = static_cast<uint32_t>(excerpt.text.size() + begin - first);
  excerpt.end = excerpt.begin + static_cast<uint32_t>(std::min(length, last - begin));
  excerpt.text += text.substr(first, last - first);
  if (cut_after) excerpt.text += kEllipsis;
  return excerpt;
}

}  // namespace wgslc
