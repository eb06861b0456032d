// A file's text is followed by zeros and holds none itself, so no loop here needs to test for the end.
#include "preprocess/scanner.hpp"

#include "base/scanning.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace wgslc::preprocess {
namespace {

enum class Lead : uint8_t { other, letter, digit, not_ascii, slash, hash, quote, end };

constexpr std::array<Lead, 256> kLeads = [] {
  std::array<Lead, 256> leads{};
  for (size_t c = 'a'; c <= 'z'; ++c) leads[c] = leads[c - 'a' + 'A'] = Lead::letter;
  for (size_t c = '0'; c <= '9'; ++c) leads[c] = Lead::digit;
  for (size_t c = 0x80; c < leads.size(); ++c) leads[c] = Lead::not_ascii;
  leads['_'] = Lead::letter;
  leads['/'] = Lead::slash;
  leads['#'] = Lead::hash;
  leads['"'] = Lead::quote;
  leads['\0'] = Lead::end;
  return leads;
}();

Lead lead_of(char byte) { return kLeads[static_cast<uint8_t>(byte)]; }

CodePoint code_point_at(const char* at) {
  constexpr size_t kLongest = 4;
  return lead_of(*at) == Lead::not_ascii ? decode_utf8({at, kLongest}) : CodePoint{static_cast<char32_t>(*at), 1};
}

bool ends_line(const char* at) { return *at == '\0' || is_line_break(code_point_at(at).value); }

const char* skip_line(const char* at) {
  while ((*at >= ' ' && *at <= '~') || !ends_line(at)) ++at;
  return at;
}

// Whatever is neither ASCII nor blankspace counts as a letter. The lexer has the last word on it.
const char* skip_word(const char* at) {
  for (;;) {
    while (lead_of(*at) == Lead::letter || lead_of(*at) == Lead::digit) ++at;
    if (lead_of(*at) != Lead::not_ascii) return at;
    const CodePoint c = code_point_at(at);
    if (is_blankspace(c.value)) return at;
    at += c.length;
  }
}

// Takes in the letters of `1.e3` and `0x1.fp2`, which are no words.
const char* skip_number(const char* at) {
  at = skip_word(at);
  return *at == '.' ? skip_word(at + 1) : at;
}

// A string that ends on its line, as the format of `debugPrintf` does, counts as one sign.
const char* skip_sign(const char* at) {
  if (*at == '"') {
    const char* const end = end_of_string(at);
    if (*end == '"') return end + 1;
  }
  const bool doubled = at[1] == at[0] && std::string_view("&|<>").find(at[0]) != std::string_view::npos;
  const bool compares = at[1] == '=' && std::string_view("<>=!").find(at[0]) != std::string_view::npos;
  return at + (doubled || compares ? 2 : 1);
}

bool begins_comment(const char* at) { return at[0] == '/' && (at[1] == '/' || at[1] == '*'); }

// The start of the next line if `at` is a backslash that ends its own, or else null.
const char* continued_line(const char* at) {
  if (*at != '\\') return nullptr;
  ++at;
  while (*at == ' ' || *at == '\t') ++at;
  if (*at == '\0') return at;
  if (at[0] == '\r' && at[1] == '\n') return at + 2;
  return ends_line(at) ? at + code_point_at(at).length : nullptr;
}

}  // namespace

bool is_word_byte(char byte) {
  const Lead lead = lead_of(byte);
  return lead == Lead::letter || lead == Lead::digit || lead == Lead::not_ascii;
}

Scanner::Scanner(const PlacedFile& source, Diagnostics& diagnostics)
    : diagnostics_(&diagnostics),
      begin_(source.file->text().data()),
      end_(begin_ + source.file->text().size()),
      at_(begin_),
      start_(source.start),
      next_hash_(begin_),
      next_comment_(begin_) {}

Token Scanner::next_notable(const NameFilter& names) {
  const char* leap_from = names.empty() ? at_ : end_;
  for (const char* at = at_;;) {
    if (at >= leap_from) {
      at_ = at;
      leap_from = leap();
      at = at_;
    }
    while (lead_of(*at) == Lead::other) ++at;
    at_ = at;
    switch (lead_of(*at)) {
      case Lead::letter:
      case Lead::not_ascii:
        at = skip_word(at);
        if (at == at_) {
          at += code_point_at(at).length;  // Blankspace.
        } else if (names.may_have({at_, at})) {
          return take(Token::Kind::word, at);
        }
        break;
      case Lead::digit: at = skip_number(at); break;
      case Lead::slash: at = begins_comment(at) ? skip_comment(at) : at + 1; break;
      case Lead::quote: at = skip_sign(at); break;
      case Lead::hash: return take(Token::Kind::sign, at + 1);
      case Lead::end: return take(Token::Kind::end, at);
      case Lead::other: break;
    }
  }
}

// Where no word matters, whole lines can be passed at the speed of `memchr`. This moves to the start of the first line
// that has a `#` or a `/*`, which may yet be inside a line comment, and returns the place just after that mark.
const char* Scanner::leap() {
  const std::string_view rest(at_, end_);
  if (next_hash_ <= at_) next_hash_ = at_ + std::min(rest.find('#'), rest.size());
  if (next_comment_ <= at_) next_comment_ = at_ + std::min(rest.find("/*"), rest.size());
  const char* mark = std::min(next_hash_, next_comment_);
  const size_t line_break = std::string_view(at_, mark).rfind('\n');
  if (line_break != std::string_view::npos) at_ += line_break;
  return mark + 1;
}

const char* Scanner::skip_comment(const char* at) {
  if (at[1] == '/') return skip_line(at);
  const BlockComment comment = scan_block_comment(at);
  if (!comment.is_closed) diagnostics_->stop(Problem::invalid_token, {offset_of(at), 2}, kUnclosedComment);
  return comment.end;
}

Token Scanner::next() {
  const char* blank_start = at_;
  for (;;) {
    const CodePoint c = code_point_at(at_);
    if (is_blankspace(c.value)) {
      at_ += c.length;
    } else if (begins_comment(at_)) {
      at_ = skip_comment(at_);
    } else {
      return take_token(blank_start);
    }
  }
}

void Scanner::skip_blanks_in_line() {
  for (bool in_line_comment = false; !ends_line(at_);) {
    const CodePoint c = code_point_at(at_);
    if (const char* next_line = continued_line(at_)) {
      at_ = next_line;
      in_line_comment = false;
    } else if (in_line_comment || is_blankspace(c.value)) {
      at_ += c.length;
    } else if (!begins_comment(at_)) {
      return;
    } else if (at_[1] == '/') {
      in_line_comment = true;
    } else {
      at_ = skip_comment(at_);
    }
  }
}

Token Scanner::next_in_line() {
  const char* blank_start = at_;
  skip_blanks_in_line();
  return ends_line(at_) ? take(Token::Kind::end, at_) : take_token(blank_start);
}

Token Scanner::next_file_name() {
  skip_blanks_in_line();
  if (ends_line(at_)) return take(Token::Kind::end, at_);
  const char* end = at_ + 1;
  if (*at_ == '"' || *at_ == '<') {
    const char closing = *at_ == '<' ? '>' : '"';
    while (!ends_line(end) && *end != closing) ++end;
    if (*end == closing) ++end;
  } else {
    while (!ends_line(end) && *end != ' ' && *end != '\t' && !begins_comment(end)) ++end;
  }
  return take(Token::Kind::word, end);
}

bool Scanner::begins_line(const Token& token) const {
  const char* at = token.text.data();
  while (at != begin_) {
    const char* after = at--;
    while (is_utf8_continuation(*at)) --at;
    if (ends_line(at)) return true;
    if (!is_blankspace(code_point_at(at).value)) return std::string_view(begin_, after).ends_with("*/");
  }
  return true;
}

Token Scanner::take_token(const char* blank_start) {
  const bool spaced = at_ != blank_start;
  Token token;
  if (*at_ == '\0') {
    token = take(Token::Kind::end, at_);
  } else if (lead_of(*at_) == Lead::digit) {
    token = take(Token::Kind::number, skip_number(at_));
  } else if (is_word_byte(*at_)) {
    token = take(Token::Kind::word, skip_word(at_));
  } else {
    token = take(Token::Kind::sign, skip_sign(at_));
  }
  token.spaced = spaced;
  return token;
}

Token Scanner::take(Token::Kind kind, const char* end) {
  const Token token{.text = {at_, end}, .offset = offset(), .kind = kind};
  at_ = end;
  return token;
}

}  // namespace wgslc::preprocess
