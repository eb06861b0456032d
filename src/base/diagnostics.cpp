#include "base/diagnostics.hpp"

#include <algorithm>
#include <tuple>

#include "base/limits.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

SourceRange unresolved_range(Span span) { return {{.offset = span.offset}, {.offset = span.offset + span.length}}; }

uint32_t end_of_word(std::string_view source, uint32_t start) {
  constexpr uint32_t kLongestWord = 256;
  uint32_t end = start;
  for (CodePoint c; end - start < kLongestWord && is_xid_continue((c = decode_utf8(source.substr(end))).value);) {
    end += c.length;
  }
  return end > start ? end : start + decode_utf8(source.substr(start)).length;
}

}  // namespace

void find_lines_and_columns(std::string_view source, std::vector<Position*>& positions) {
  std::ranges::sort(positions, {}, [](const Position* position) { return position->offset; });
  Position at{.offset = 0, .line = 1, .column = 1};
  for (Position* position : positions) {
    while (at.offset < position->offset) {
      const char byte = source[at.offset];
      const CodePoint c = byte >= ' ' && byte <= '~' ? CodePoint{' ', 1} : decode_utf8(source.substr(at.offset));
      at.offset += std::max(c.length, 1U);
      ++at.column;
      if (is_line_break(c.value) && !(byte == '\r' && source.substr(at.offset).starts_with('\n'))) {
        ++at.line;
        at.column = 1;
      }
    }
    *position = at;
  }
}

void Diagnostics::add(Severity severity, Span span, std::string message) {
  const uint32_t count = severity == Severity::error ? ++errors_ : ++warnings_;
  dropped_latest_ = count > limits::kMessages;
  if (!dropped_latest_) {
    list_.push_back({severity, std::move(message), unresolved_range(span), {}});
  } else if (severity == Severity::error) {
    stop(kNowhere, format("stopped at the limit of {} errors", limits::kMessages));
  } else if (count == limits::kMessages + 1) {
    list_.push_back({severity,
                     format("warnings past the limit of {} are left out", limits::kMessages),
                     unresolved_range(kNowhere),
                     {}});
  }
}

void Diagnostics::note(Span span, std::string message) {
  if (dropped_latest_) return;
  std::vector<Note>& notes = list_.back().notes;
  const bool repeats =
      !notes.empty() && notes.back().range.begin.offset == span.offset && notes.back().message == message;
  if (!repeats) notes.push_back({std::move(message), unresolved_range(span)});
}

void Diagnostics::stop(Span span, std::string message) {
  ++errors_;
  list_.push_back({Severity::error, std::move(message), unresolved_range(span), {}});
  throw Stop{};
}

Report Diagnostics::finish(std::string_view source) {
  if (list_.empty()) return {};
  std::ranges::sort(list_, {},
                    [](const Diagnostic& d) { return std::tie(d.range.begin.offset, d.message, d.severity); });
  const auto repeats = std::ranges::unique(list_, [](const Diagnostic& a, const Diagnostic& b) {
    return a.range.begin.offset == b.range.begin.offset && a.message == b.message;
  });
  list_.erase(repeats.begin(), repeats.end());

  std::vector<Position*> positions;
  const auto resolve = [&](SourceRange& range) {
    if (range.begin.offset == kNowhere.offset) {
      range = {};
      return;
    }
    if (range.end.offset == range.begin.offset) range.end.offset = end_of_word(source, range.begin.offset);
    positions.insert(positions.end(), {&range.begin, &range.end});
  };
  for (Diagnostic& diagnostic : list_) {
    resolve(diagnostic.range);
    for (Note& note : diagnostic.notes) resolve(note.range);
  }
  find_lines_and_columns(source, positions);
  return {has_errors() ? Status::error : Status::ok, std::move(list_)};
}

}  // namespace wgslc
