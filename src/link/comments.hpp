// The comments between two tokens, which the lexer skips and `link` keeps.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "syntax/tokens.hpp"

namespace wgslc {

struct Comment {
  std::string_view blank;  // What comes before it.
  std::string_view text;   // Without the line break that ends a line comment.
};

// The text before a token.
class Gap {
 public:
  Gap(const Tokens& tokens, uint32_t token);

  // Those that begin on the line of the token before. At the start of a file, those above its last empty line.
  [[nodiscard]] std::span<const Comment> trailing() const { return std::span(comments_).first(trailing_); }

  // The others, which are about the token.
  [[nodiscard]] std::span<const Comment> leading() const { return std::span(comments_).subspan(trailing_); }

  // After the last comment.
  [[nodiscard]] std::string_view blank() const { return blank_; }

 private:
  std::vector<Comment> comments_;
  size_t trailing_ = 0;
  std::string_view blank_;
};

std::string_view text_before(const Tokens& tokens, uint32_t token);

inline bool ends_line(std::string_view blank) { return blank.find('\n') != std::string_view::npos; }
inline bool has_empty_line(std::string_view blank) { return blank.find('\n') != blank.rfind('\n'); }

}  // namespace wgslc
