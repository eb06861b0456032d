#include "base/sources.hpp"

#include <algorithm>
#include <utility>

#include "base/unicode.hpp"

namespace wgslc {
namespace {

void advance(std::string_view text, Position& at, uint32_t offset) {
  while (at.offset < offset) {
    const char byte = text[at.offset];
    const CodePoint c = byte >= ' ' && byte <= '~' ? CodePoint{' ', 1} : decode_utf8(text.substr(at.offset));
    at.offset += std::max(c.length, 1U);
    ++at.column;
    if (is_line_break(c.value) && !(byte == '\r' && text.substr(at.offset).starts_with('\n'))) {
      ++at.line;
      at.column = 1;
    }
  }
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string_view text) : name_(std::move(name)) {
  padded_.reserve(text.size() + kPadding);
  padded_.append(text).append(kPadding, '\0');
}

uint32_t Sources::add(SharedFile file) {
  const uint32_t start = size_;
  size_ += static_cast<uint32_t>(file->text().size()) + 1;  // The end of a file is a place too.
  entries_.push_back({std::move(file), start});
  return start;
}

const Sources::Entry& Sources::entry_at(uint32_t offset) const {
  return *(std::ranges::upper_bound(entries_, offset, {}, &Entry::start) - 1);
}

std::string_view Sources::text(Span span) const {
  const Entry& entry = entry_at(span.offset);
  return entry.file->text().substr(span.offset - entry.start, span.length);
}

void Sources::locate(std::vector<Position*>& positions) const {
  std::ranges::sort(positions, {}, [](const Position* position) { return position->offset; });
  const Entry* current = nullptr;
  Position at;
  for (Position* position : positions) {
    const Entry& entry = entry_at(position->offset);
    if (std::exchange(current, &entry) != &entry) at = {.offset = 0, .line = 1, .column = 1};
    advance(entry.file->text(), at, position->offset - entry.start);
    *position = at;
  }
}

}  // namespace wgslc
