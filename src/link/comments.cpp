#include "link/comments.hpp"

#include "base/scanning.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

// `text` is part of a file. It begins with a comment, and has all of it.
size_t comment_length(std::string_view text) {
  if (text[1] == '*') return scan_block_comment(text.data()).end - text.data();
  size_t at = 2;
  while (at < text.size() && !is_line_break(decode_utf8(text.substr(at)).value)) ++at;
  return at;
}

}  // namespace

std::string_view text_before(const Tokens& tokens, uint32_t token) {
  const Span before = token == 0 ? Span{0, 0} : tokens.span(TokenId{token - 1});
  const uint32_t begin = before.offset + before.length;
  return tokens.source.substr(begin, tokens[TokenId{token}].offset() - begin);
}

Gap::Gap(const Tokens& tokens, uint32_t token) {
  std::string_view rest = text_before(tokens, token);
  for (size_t start = rest.find('/'); start != std::string_view::npos; start = rest.find('/')) {
    const size_t length = comment_length(rest.substr(start));
    comments_.push_back({rest.substr(0, start), rest.substr(start, length)});
    rest.remove_prefix(start + length);
  }
  blank_ = rest;
  if (token == 0) {
    for (size_t i = 1; i <= comments_.size(); ++i) {
      if (has_empty_line(i < comments_.size() ? comments_[i].blank : blank_)) trailing_ = i;
    }
  } else {
    while (trailing_ < comments_.size() && !ends_line(comments_[trailing_].blank)) ++trailing_;
  }
}

}  // namespace wgslc
