#include "preprocess/output.hpp"

#include <utility>

namespace wgslc::preprocess {
namespace {

bool is_operator(char byte) { return std::string_view("+-*/&|<>").find(byte) != std::string_view::npos; }

// Whether two tokens from different places would read as one, as `-` and `-1` do, or would open a comment. A following
// `=` is left to join, so that `a OP= b` works.
bool would_join(char last, char next) {
  return (is_word_byte(last) && is_word_byte(next)) || (is_operator(last) && is_operator(next));
}

}  // namespace

void Output::append(std::string_view text, uint32_t origin, ExpansionId expansion) {
  if (text.empty()) return;
  const bool continues = !segments_.empty() && segments_.back().expansion == expansion &&
                         segments_.back().origin + (size() - segments_.back().start) == origin;
  if (!continues) {
    if (!text_.empty() && would_join(text_.back(), text.front())) text_ += ' ';
    segments_.push_back({.start = static_cast<uint32_t>(size()), .origin = origin, .expansion = expansion});
  }
  text_ += text;
}

void Output::append(const Token& token) {
  if (token.spaced && !text_.empty() && text_.back() != ' ') text_ += ' ';
  append(token.text, token.offset, token.expansion);
}

PlacedFile Output::finish(Sources& sources, uint32_t end) {
  segments_.push_back({.start = static_cast<uint32_t>(size()), .origin = end});
  return sources.add_generated(text_, std::move(segments_));
}

void Errors::stop(Problem problem, const Token& token, std::string message) const {
  // As generated text, a token from a macro is traced to both its places like any other.
  Output alone;
  alone.append(token);
  const uint32_t start = alone.finish(sources, token.offset).start;
  diagnostics.stop(problem, {start, token.span().length}, std::move(message));
}

void Errors::expected(std::string_view what, const Token& found) const {
  const std::string text = found.is_end() ? "the end of the line" : printable(format("'{}'", found.text));
  stop(Problem::invalid_directive, found, format("expected {}, found {}", what, text));
}

}  // namespace wgslc::preprocess
