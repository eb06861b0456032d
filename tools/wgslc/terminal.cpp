// Renders diagnostics with a source excerpt and a caret. The work for each is bounded, however long its line is.
#include "terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "files.hpp"

namespace wgslc::command {
namespace {

// How much of a long line is shown on each side of the caret, in bytes.
constexpr size_t kBytesBefore = 100;
constexpr size_t kBytesAfter = 120;
constexpr std::string_view kEllipsis = "...";
constexpr std::string_view kTab = "    ";

struct Range {
  char32_t first;
  char32_t last;
};

// WGSL 3.2, "Blankspace and Line Breaks".
constexpr auto kLineBreaks = std::to_array<Range>({{0x0A, 0x0D}, {0x85, 0x85}, {0x2028, 0x2029}});
// Controls, separators, the marks that set the direction of text, and the byte-order mark.
constexpr auto kUnprintable = std::to_array<Range>({{0x00, 0x1F},
                                                    {0x7F, 0x9F},
                                                    {0x61C, 0x61C},
                                                    {0x200E, 0x200F},
                                                    {0x2028, 0x202E},
                                                    {0x2066, 0x2069},
                                                    {0xFEFF, 0xFEFF}});
// The main blocks that take no column or two. wcwidth() would depend on the locales that are installed.
constexpr auto kZeroWidth =
    std::to_array<Range>({{0x300, 0x36F}, {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}});
constexpr auto kDoubleWidth = std::to_array<Range>({{0x1100, 0x115F},
                                                    {0x2E80, 0xA4CF},
                                                    {0xAC00, 0xD7A3},
                                                    {0xF900, 0xFAFF},
                                                    {0xFF01, 0xFF60},
                                                    {0x1F300, 0x1FAFF},
                                                    {0x20000, 0x3FFFD}});

struct Character {
  char32_t code = 0;  ///< The byte itself, if it is not valid UTF-8.
  size_t size = 1;
  bool valid = true;

  [[nodiscard]] bool is_in(std::span<const Range> ranges) const {
    return valid && std::ranges::any_of(ranges, [&](Range range) { return range.first <= code && code <= range.last; });
  }
};

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

Character first_character(std::string_view text) {
  constexpr std::array<char32_t, 5> kSmallestOfSize = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size == 0) return {lead};
  const Character stray{.code = lead, .valid = false};
  if (size == 1 || size > 4 || size > text.size()) return stray;
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (!is_continuation(byte)) return stray;
    code = (code << 6) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < kSmallestOfSize[size] || code > 0x10FFFF || is_surrogate ? stray : Character{code, size};
}

/// Appends the printable form of `text`, and returns how many columns that takes.
size_t append_printable(std::string& out, std::string_view text) {
  size_t columns = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.code == '\t') {
      out += kTab;
      columns += kTab.size();
    } else if (!character.valid || character.is_in(kUnprintable)) {
      std::array<char, 16> name{};
      columns += static_cast<size_t>(std::snprintf(name.data(), name.size(), character.valid ? "<U+%04X>" : "<%02X>",
                                                   static_cast<unsigned>(character.code)));
      out += name.data();
    } else {
      out += text.substr(0, character.size);
      if (!character.is_in(kZeroWidth)) columns += character.is_in(kDoubleWidth) ? 2 : 1;
    }
    text.remove_prefix(character.size);
  }
  return columns;
}

/// The part of a line around one offset.
struct Excerpt {
  size_t begin = 0;
  size_t end = 0;
  bool cut_before = false;
  bool cut_after = false;
};

Excerpt excerpt_around(std::string_view source, size_t offset) {
  size_t at = offset - std::min(offset, kBytesBefore);
  for (int step = 0; step < 3 && at > 0 && at < source.size() && is_continuation(source[at]); ++step) --at;
  Excerpt excerpt{.begin = at, .cut_before = at > 0};
  while (at < source.size()) {
    const Character character = first_character(source.substr(at));
    if (character.is_in(kLineBreaks)) {
      if (at >= offset) break;
      excerpt = {.begin = std::min(at + character.size, offset)};
    } else if (at >= offset + kBytesAfter) {
      excerpt.cut_after = true;
      break;
    }
    at += character.size;
  }
  excerpt.end = at;
  return excerpt;
}

bool use_colour() {
  static const bool answer = [] {
    const auto variable = [](const char* name) {
      const char* const value = std::getenv(name);
      return std::string_view(value == nullptr ? "" : value);
    };
    return isatty(STDERR_FILENO) == 1 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  }();
  return answer;
}

// Parameters of the terminal's Select Graphic Rendition sequence.
constexpr std::string_view kBold = "1";
constexpr std::string_view kNoteStyle = "1;36";
constexpr std::string_view kCaretStyle = "1;32";
constexpr std::array<std::string_view, 3> kSeverityStyles = {"1;31", "1;35", "1;34"};

std::string styled(std::string_view style, const std::string& text) {
  return use_colour() ? "\x1B[" + std::string(style) + "m" + text + "\x1B[0m" : text;
}

std::string heading(const std::string& place, std::string_view label, std::string_view style,
                    std::string_view message) {
  return styled(kBold, place + ":") + " " + styled(style, std::string(label) + ":") + " " + printable(message) + "\n";
}

std::string source_with_caret(std::string_view source, const SourceRange& range) {
  const size_t begin = std::min<size_t>(range.begin.offset, source.size());
  const Excerpt excerpt = excerpt_around(source, begin);
  const size_t end = std::clamp<size_t>(range.end.offset, begin, excerpt.end);

  const std::string number = std::to_string(range.begin.line);
  const size_t gutter = std::max<size_t>(number.size(), 5);
  std::string out = std::string(gutter - number.size(), ' ') + number + " | ";
  size_t indent = excerpt.cut_before ? append_printable(out, kEllipsis) : 0;
  indent += append_printable(out, source.substr(excerpt.begin, begin - excerpt.begin));
  const size_t width = append_printable(out, source.substr(begin, end - begin));
  append_printable(out, source.substr(end, excerpt.end - end));
  if (excerpt.cut_after) out += kEllipsis;

  const std::string caret = "^" + std::string(std::max<size_t>(width, 1) - 1, '~');
  return out + "\n" + std::string(gutter, ' ') + " | " + std::string(indent, ' ') + styled(kCaretStyle, caret) + "\n";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  append_printable(out, text);
  return out;
}

std::string printable_lines(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    out += printable(line) + "\n";
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return out;
}

std::string terminal_report(const FileReport& report) {
  std::string out;
  const auto append = [&](std::string_view label, std::string_view style, std::string_view message, SourceRange range) {
    std::string place = report.path == "-" ? "<stdin>" : printable(report.path);
    if (range.begin.line != 0)
      place += ":" + std::to_string(range.begin.line) + ":" + std::to_string(range.begin.column);
    out += heading(place, label, style, message);
    if (range.begin.line != 0) out += source_with_caret(report.source, range);
  };
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const std::string_view style = kSeverityStyles[static_cast<size_t>(diagnostic.severity)];
    append(name_of(diagnostic.severity), style, diagnostic.message, diagnostic.range);
    for (const Note& note : diagnostic.notes) append("note", kNoteStyle, note.message, note.range);
  }
  return out;
}

void print_failure(std::string_view message) { print_error(heading("wgslc", "error", kSeverityStyles[0], message)); }

}  // namespace wgslc::command
