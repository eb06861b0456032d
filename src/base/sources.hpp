// The files of one module, laid end to end in one space of offsets, so that a place is a single 32-bit number. Its
// file is looked up only for a message or a debug line.
//
// Preprocessed text lies in that space too, but nobody is shown it. Its segments say where each piece is spelled, and
// which use of a macro brought it, and `written` follows them back.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/diagnostic.hpp"

namespace wgslc {

// Source text, in bytes. A length of zero stands for the word or sign at `offset`.
struct Span {
  uint32_t offset = UINT32_MAX;
  uint32_t length = 0;
};

constexpr Span kNowhere;

// Immutable, so that many modules and threads can share one.
class SourceFile {
 public:
  // The lexer loads many bytes at once, so the text is followed by this many zeros.
  static constexpr size_t kPadding = 80;

  SourceFile(std::string name, std::string_view text);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return {padded_.data(), padded_.size() - kPadding}; }

 private:
  std::string name_;
  std::string padded_;
};

using SharedFile = std::shared_ptr<const SourceFile>;

struct PlacedFile {
  SharedFile file;
  uint32_t start = 0;  // The offset of its first byte.
};

// One use of a macro. Zero stands for none.
enum class ExpansionId : uint32_t {};

// A piece of generated text, which lasts until the next. It is a copy of the text at `origin`.
struct Segment {
  uint32_t start = 0;  // From the start of the generated text.
  uint32_t origin = 0;
  ExpansionId expansion{};
};

class Sources {
 public:
  struct Entry {
    enum class Kind : uint8_t { file, option, generated };

    SharedFile file;
    uint32_t start = 0;
    Kind kind = Kind::file;
    std::vector<Segment> segments;  // Of generated text.

    // Only these are to be named, listed or embedded.
    [[nodiscard]] bool is_file() const { return kind == Kind::file; }
  };

  // A step in explaining where text came from.
  struct Step {
    Span span;
    std::string message;
  };

  // Returns the offset of the file's first byte. The first file starts at 0.
  uint32_t add(SharedFile file);

  // The definition of a macro or a WESL constant that comes from the options.
  PlacedFile add_option(std::string_view text);

  // The first segment starts at 0.
  PlacedFile add_generated(std::string_view text, std::vector<Segment> segments);

  // `call` is the macro's `name` with any arguments. `outer` is the use that brought that name.
  ExpansionId add_expansion(Span name, Span call, ExpansionId outer);

  // For `#line`: the line after the break at `line_end` is `line` of `file_name`. An empty name stays as it was.
  void renumber_lines(uint32_t line_end, uint32_t line, std::string_view file_name);

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] const Entry& entry_at(uint32_t offset) const;
  [[nodiscard]] uint32_t size() const { return size_; }

  // As far as the span's file goes.
  [[nodiscard]] std::string_view text(Span span) const;

  // The text in a file that a span stands for, or `kNowhere`. What a macro gave stands for the macro's call.
  [[nodiscard]] Span written(Span span) const;

  // The definitions that a message about this span has to show as well, from the innermost.
  [[nodiscard]] std::vector<Step> definitions_behind(Span span) const;

  // Of the file at a written offset, as `#line` has it.
  [[nodiscard]] const std::string& name_at(uint32_t offset) const;

  [[nodiscard]] bool is_renumbered(uint32_t offset) const { return renumbering_at(offset) != nullptr; }

  // Completes positions from their written offsets, and makes those count from the start of their files. One sweep
  // serves them all, so that many on one long line stay cheap.
  void locate(std::vector<Position*>& positions) const;

 private:
  struct Expansion {
    Span name;
    Span call;  // The outermost one, which is in a file.
    ExpansionId outer{};
  };

  struct Renumbering {
    uint32_t line = 0;
    std::shared_ptr<const std::string> file_name;  // Null for the file's own.
  };

  PlacedFile place(SharedFile file, Entry::Kind kind, std::vector<Segment> segments = {});
  [[nodiscard]] const Expansion& expansion(ExpansionId id) const { return expansions_[static_cast<size_t>(id) - 1]; }
  [[nodiscard]] Span written_part(const Entry& entry, Span span) const;
  [[nodiscard]] const Renumbering* renumbering_at(uint32_t offset) const;

  std::vector<Entry> entries_;
  std::vector<Expansion> expansions_;
  std::map<uint32_t, Renumbering> renumberings_;  // By the end of the directive's line.
  uint32_t size_ = 0;
};

}  // namespace wgslc
