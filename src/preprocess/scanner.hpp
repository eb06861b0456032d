// Cuts a file into the preprocessor's tokens. They are coarser than WGSL's: only words, brackets and the operators of
// `#if` matter here, and tokens that were side by side are written side by side again.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"

namespace wgslc::preprocess {

struct Token {
  enum class Kind : uint8_t { word, number, sign, end };

  std::string_view text;
  uint32_t offset = 0;      // Where it is spelled.
  ExpansionId expansion{};  // The use of a macro that brought it here, if any.
  Kind kind = Kind::end;
  bool spaced = false;  // Blankspace or a comment comes before it.
  bool inert = false;   // It names a macro inside that macro's own expansion, so it stays a word for good.

  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
  [[nodiscard]] bool is_end() const { return kind == Kind::end; }
  [[nodiscard]] Span span() const { return {offset, static_cast<uint32_t>(text.size())}; }
};

using Tokens = std::vector<Token>;

// Rules out most words that name no macro, by their first byte and their length, without hashing them.
class NameFilter {
 public:
  void add(std::string_view name) {
    lengths_[row(name)] |= bit(name);
    empty_ = false;
  }
  [[nodiscard]] bool may_have(std::string_view name) const { return (lengths_[row(name)] & bit(name)) != 0; }
  [[nodiscard]] bool empty() const { return empty_; }

 private:
  static constexpr size_t kRows = 64;  // Enough to keep the ASCII letters apart.

  static size_t row(std::string_view name) { return static_cast<uint8_t>(name[0]) % kRows; }
  static uint32_t bit(std::string_view name) { return 1U << name.size() % 32; }

  std::array<uint32_t, kRows> lengths_{};
  bool empty_ = true;
};

// Whether the byte can be part of a word or a number.
bool is_word_byte(char byte);

// The file's encoding must have been checked.
class Scanner {
 public:
  Scanner(const PlacedFile& source, Diagnostics& diagnostics);

  // Passes over ordinary text, to a `#`, a word that may be in `names`, or the end.
  Token next_notable(const NameFilter& names);

  // In ordinary text, where a line break is blankspace.
  Token next();

  // In a directive, which ends before the first line break that follows no backslash.
  Token next_in_line();

  // In a directive: `"name"` or `<name>` with its delimiters, or a bare name. A comment may not begin inside the first
  // two, and they reach to the end of the line if they are not closed.
  Token next_file_name();

  // Whether only blankspace, or the end of a comment, comes before the token on its line.
  [[nodiscard]] bool begins_line(const Token& token) const;

  [[nodiscard]] uint32_t offset() const { return offset_of(at_); }
  [[nodiscard]] std::string_view text(uint32_t from, uint32_t to) const {
    return {begin_ + (from - start_), to - from};
  }

 private:
  [[nodiscard]] uint32_t offset_of(const char* at) const { return start_ + static_cast<uint32_t>(at - begin_); }
  Token take(Token::Kind kind, const char* end);
  Token take_token(const char* blank_start);
  const char* leap();
  const char* skip_comment(const char* at);
  void skip_blanks_in_line();

  Diagnostics* diagnostics_;
  const char* begin_;
  const char* end_;
  const char* at_;
  uint32_t start_;

  // The next `#` and `/*`, if they are past `at_`.
  const char* next_hash_;
  const char* next_comment_;
};

}  // namespace wgslc::preprocess
