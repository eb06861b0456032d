// Building the text of messages.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace wgslc {

// One argument of `format`. A long view is cut short, since it may be source text of any length. A string is taken to
// be part of a message, and is kept whole.
class Argument {
 public:
  Argument(std::string_view text);
  Argument(const char* text) : text_(text) {}
  Argument(std::string text) : text_(std::move(text)) {}
  Argument(float number);
  Argument(double number);
  template <std::integral Integer>
  Argument(Integer number) : text_(std::to_string(number)) {}

  [[nodiscard]] std::string_view text() const { return text_; }

 private:
  std::string text_;
};

std::string substitute(std::string_view pattern, std::initializer_list<Argument> arguments);

struct Format {
  template <class... Arguments>
  [[gnu::cold, gnu::noinline]] std::string operator()(std::string_view pattern, const Arguments&... arguments) const {
    return substitute(pattern, {Argument(arguments)...});
  }
};

// Replaces each `{}` in a pattern with the next argument. As an object it hides `std::format`, which a call of a
// function would also find through a string among its arguments.
inline constexpr Format format;  // NOLINT(readability-identifier-naming)

// From an opening `"`, in text that ends with a NUL: the one that closes it, or else the control character that comes
// first. A backslash keeps the next character from closing it.
inline const char* end_of_string(const char* opening) {
  const auto is_text = [](char c) { return static_cast<uint8_t>(c) >= ' ' || c == '\t'; };
  const char* at = opening + 1;
  while (*at != '"' && is_text(*at)) at += *at == '\\' && is_text(at[1]) ? 2 : 1;
  return at;
}

// For text from outside the source: replaces control characters and invalid UTF-8 with '?'.
std::string printable(std::string_view text);

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement);

// Puts ", " before all but the first.
void add_to_list(std::string& list, std::string_view item);

// As "1 argument" or "2 arguments".
std::string counted(uint64_t count, std::string_view noun);

// Finds the candidate that a misspelt word most likely meant.
class Suggestion {
 public:
  explicit Suggestion(std::string_view word);

  void consider(std::string_view candidate);

  // As "; did you mean 'x'?", or empty if no candidate is close.
  [[nodiscard]] std::string text() const;

 private:
  std::string_view word_;
  std::string_view best_;
  size_t distance_;  // The edit distance to beat.
};

}  // namespace wgslc
