// Renders diagnostics with a source line and a caret.
#include "wgslc/render.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <new>
#include <span>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

// Short enough for a string to hold it without allocating.
constexpr const char* kOutOfMemory = "no memory\n";

struct Block {
  char32_t first;
  char32_t last;
};

// The marks that set the direction of text, and the byte-order mark.
constexpr auto kInvisible =
    std::to_array<Block>({{0x61C, 0x61C}, {0x200E, 0x200F}, {0x202A, 0x202E}, {0x2066, 0x2069}, {0xFEFF, 0xFEFF}});
// The main blocks that take no column or two. wcwidth() would depend on the host's locale.
constexpr auto kZeroWidth =
    std::to_array<Block>({{0x300, 0x36F}, {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}});
constexpr auto kDoubleWidth = std::to_array<Block>({{0x1100, 0x115F},
                                                    {0x2E80, 0xA4CF},
                                                    {0xAC00, 0xD7A3},
                                                    {0xF900, 0xFAFF},
                                                    {0xFF01, 0xFF60},
                                                    {0x1F300, 0x1FAFF},
                                                    {0x20000, 0x3FFFD}});

bool is_in(std::span<const Block> blocks, char32_t c) {
  return std::ranges::any_of(blocks, [&](Block block) { return block.first <= c && c <= block.last; });
}

// Appends `text` as `spell_out` gives it, and returns how many columns that takes.
size_t append_spelled_out(std::string& out, std::string_view text) {
  constexpr std::string_view kTab = "    ";
  size_t columns = 0;
  while (!text.empty()) {
    const CodePoint c = decode_utf8(text);
    const bool is_stray = c.length == 0;
    if (text.front() == '\t') {
      out += kTab;
      columns += kTab.size();
    } else if (is_stray || !is_printable(c.value) || is_in(kInvisible, c.value)) {
      std::array<char, sizeof "<U+10FFFF>"> name{};
      const unsigned number = is_stray ? static_cast<uint8_t>(text.front()) : c.value;
      columns += static_cast<size_t>(std::snprintf(name.data(), name.size(), is_stray ? "<%02X>" : "<U+%04X>", number));
      out += name.data();
    } else {
      out += text.substr(0, c.length);
      if (!is_in(kZeroWidth, c.value)) columns += is_in(kDoubleWidth, c.value) ? 2 : 1;
    }
    text.remove_prefix(std::max(c.length, 1U));
  }
  return columns;
}

// A style is the parameters of a terminal's Select Graphic Rendition sequence.
constexpr std::string_view kPlaceStyle = "1";
constexpr std::string_view kCaretStyle = "1;32";

struct Label {
  std::string_view text;
  std::string_view style;
};

constexpr Label kNoteLabel = {"note:", "1;36"};
constexpr std::array<Label, 3> kSeverityLabels = {{{"error:", "1;31"}, {"warning:", "1;35"}, {"info:", "1;34"}}};

class Renderer {
 public:
  explicit Renderer(const RenderOptions& options) : options_(options) {}

  void add(const Diagnostic& diagnostic) {
    const std::string_view file = diagnostic.range.file.empty() ? options_.name : diagnostic.range.file;
    add_message(kSeverityLabels[static_cast<size_t>(diagnostic.severity)], diagnostic.message, diagnostic.range, file);
    for (const Note& note : diagnostic.notes) {
      const std::string_view unnamed = note.range.begin.line == 0 ? file : options_.name;
      add_message(kNoteLabel, note.message, note.range, note.range.file.empty() ? unnamed : note.range.file);
    }
  }

  std::string take() { return std::move(out_); }

 private:
  void add_styled(std::string_view style, std::string_view text) {
    if (options_.colour) out_ += format("\x1B[{}m", style);
    append_spelled_out(out_, text);
    if (options_.colour) out_ += "\x1B[0m";
  }

  void add_message(const Label& label, std::string_view message, const SourceRange& range, std::string_view file) {
    const Position& at = range.begin;
    add_styled(kPlaceStyle, std::string(file) + (at.line == 0 ? ":" : format(":{}:{}:", at.line, at.column)));
    out_ += ' ';
    add_styled(label.style, label.text);
    out_ += ' ';
    append_spelled_out(out_, message);
    out_ += '\n';
    if (at.line != 0) add_excerpt(range.excerpt, at.line);
  }

  void add_excerpt(const Excerpt& excerpt, uint32_t line) {
    constexpr size_t kNarrowestGutter = 5;
    const std::string number = std::to_string(line);
    const size_t gutter = std::max(number.size(), kNarrowestGutter);
    out_.append(gutter - number.size(), ' ').append(number).append(" | ");

    // The host may have made the excerpt itself.
    const std::string_view text = excerpt.text;
    const size_t begin = std::min<size_t>(excerpt.begin, text.size());
    const size_t end = std::clamp<size_t>(excerpt.end, begin, text.size());
    const size_t indent = append_spelled_out(out_, text.substr(0, begin));
    const size_t width = append_spelled_out(out_, text.substr(begin, end - begin));
    append_spelled_out(out_, text.substr(end));

    out_.append("\n").append(gutter, ' ').append(" | ").append(indent, ' ');
    add_styled(kCaretStyle, "^" + std::string(std::max<size_t>(width, 1) - 1, '~'));
    out_ += '\n';
  }

  const RenderOptions& options_;
  std::string out_;
};

}  // namespace

[[gnu::cold]] std::string render(const Report& report, const RenderOptions& options) noexcept try {
  if (report.status == Status::out_of_memory) return kOutOfMemory;
  Renderer renderer(options);
  for (const Diagnostic& diagnostic : report.diagnostics) renderer.add(diagnostic);
  return renderer.take();
} catch (const std::bad_alloc&) {
  return kOutOfMemory;
}

std::string spell_out(std::string_view text) noexcept try {
  std::string out;
  append_spelled_out(out, text);
  return out;
} catch (const std::bad_alloc&) {
  return kOutOfMemory;
}

}  // namespace wgslc
