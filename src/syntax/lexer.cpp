// One pass over the text, in blocks of 64 bytes. Two masks tell a block's word characters and blanks, and so where each
// of its tokens begins and ends. Whether a token is a word or a sign is a toss-up for the processor, so the main loop
// takes both alike, from a table, and the words get their names later, a few hundred at a time. Anything else goes to a
// function that returns where it ends. Template lists are found on the way (§3.9). The `noinline` functions would take
// registers from the main loop.
#include "syntax/lexer.hpp"

#include <array>
#include <bit>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/scanning.hpp"
#include "base/unicode.hpp"
#include "syntax/interner.hpp"
#include "syntax/numbers.hpp"

namespace wgslc {
namespace {

constexpr uint32_t kBlock = 64;
static_assert(SourceFile::kPadding >= kBlock + kShortName);

Bytes are_word_bytes(Bytes b) { return b.with_bits(0x20).between('a', 'z') | b.between('0', '9') | b.equal('_'); }
Bytes are_blank(Bytes b) { return b.equal(' ') | b.between('\t', '\r'); }

struct Block {
  explicit Block(const char* text) {
    for (uint32_t at = 0; at < kBlock; at += 16) {
      const Bytes bytes(text + at);
      words |= uint64_t{are_word_bytes(bytes).mask()} << at;
      blanks |= uint64_t{are_blank(bytes).mask()} << at;
    }
  }

  // Of words and numbers, and each other character that is not blank.
  [[nodiscard]] uint64_t starts() const { return ~blanks & ~(words & words << 1); }
  [[nodiscard]] uint64_t ends() const { return ~(words & words >> 1); }

  uint64_t words = 0;
  uint64_t blanks = 0;
};

constexpr bool is_ascii(char c) { return static_cast<uint8_t>(c) < 0x80; }

const char* skip_word_bytes(const char* at) {
  return skip_while(at, [](Bytes b) { return are_word_bytes(b).mask(); });
}

// What can follow a token, a bit for each. The first two are not bytes.
using Follower = uint8_t;
constexpr Follower kAnything = 1 << 0;
constexpr Follower kRestOfList = 1 << 1;  // Of what may be a template list.
constexpr Follower kEqual = 1 << 2;
constexpr Follower kPlusOrMinus = 1 << 3;
constexpr Follower kOtherSign = 1 << 4;  // That can be the second of a pair.
constexpr Follower kDigit = 1 << 5;
constexpr Follower kPoint = 1 << 6;
constexpr Follower kUnicode = 1 << 7;

// What a byte says about the token that it begins.
struct Lead {
  TokenKind kind = TokenKind::invalid;  // Until it is named, any word is an identifier, and any number an integer.
  bool needs_name = false;
  Follower stops_at = kAnything;  // What keeps the main loop from taking it.
  Follower follows_as = kAnything;
};

constexpr auto kLeads = [] {
  std::array<Lead, 256> leads;
  leads.fill({});  // Left to their default values, the items that follow an assigned one become zeros in g++ 16.2.
  const auto mark = [&](std::string_view bytes, Follower Lead::* field, Follower bits) {
    for (const char c : bytes) leads[static_cast<uint8_t>(c)].*field |= bits;
  };

  for (uint32_t i = 0; i < index_of(TokenKind::template_start) - index_of(TokenKind::plus); ++i) {
    const auto sign = static_cast<TokenKind>(index_of(TokenKind::plus) + i);
    if (kSigns[i].size() == 1) leads[static_cast<uint8_t>(kSigns[i][0])] = {.kind = sign, .stops_at = 0};
  }
  constexpr Lead kWord{.kind = TokenKind::identifier, .needs_name = true, .stops_at = kUnicode};
  for (size_t c = 'a'; c <= 'z'; ++c) leads[c] = leads[c - 'a' + 'A'] = kWord;
  leads['_'] = kWord;
  for (size_t c = '0'; c <= '9'; ++c)
    leads[c] = {TokenKind::int_literal, true, kPoint | kPlusOrMinus, kAnything | kDigit};
  for (size_t c = 0x80; c < leads.size(); ++c) leads[c].follows_as |= kUnicode;

  mark("=", &Lead::follows_as, kEqual);
  mark("+-", &Lead::follows_as, kPlusOrMinus);
  mark(">&|/*:", &Lead::follows_as, kOtherSign);
  mark(".", &Lead::follows_as, kPoint);
  mark("<", &Lead::stops_at, kAnything);
  mark("()[]{;:=>", &Lead::stops_at, kRestOfList);
  mark("+-*/%&|^>=!", &Lead::stops_at, kEqual);
  mark("+-", &Lead::stops_at, kPlusOrMinus);
  mark("->&|/:", &Lead::stops_at, kOtherSign);
  mark(".", &Lead::stops_at, kDigit);
  return leads;
}();

const Lead& lead_of(char c) { return kLeads[static_cast<uint8_t>(c)]; }

class Lexer {
 public:
  Lexer(Tokens& tokens, Diagnostics& diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {
    tokens_.list.reserve(tokens_.source.size() / 3);
  }

  bool run() {
    for (const char* at = start_; at != nullptr; at = block(at)) {
      if (unnamed_.size() >= kBatch) name_words();
    }
    name_words();
    return is_whole_;
  }

 private:
  using K = TokenKind;

  static constexpr uint32_t kBatch = 256;

  // A `<` that may turn out to start a template list.
  struct Candidate {
    TokenId token;
    uint32_t depth;
  };

  [[nodiscard]] uint32_t offset(const char* at) const { return static_cast<uint32_t>(at - start_); }
  [[nodiscard]] CodePoint code_point(const char* at) const { return decode_utf8(tokens_.source.substr(offset(at))); }

  const char* add(K kind, const char* at, size_t length = 1) {
    tokens_.list.add({kind, offset(at), static_cast<uint32_t>(length)});
    return at + length;
  }

  const char* invalid(const char* at, size_t length, std::string message) {
    diagnostics_.error(Problem::invalid_token, {offset(at), static_cast<uint32_t>(length)}, std::move(message));
    return add(K::invalid, at, length);
  }

  const char* add_unnamed(K kind, const char* first, const char* end) {
    unnamed_.add(tokens_.list.next_id());
    return add(kind, first, end - first);
  }

  // Takes the tokens that begin in one block. Returns where the next block begins, or null at the end of the text.
  const char* block(const char* const text) {
    const Block block(text);
    // A word that reaches the end of the block is left to the next.
    const auto left_over = static_cast<uint32_t>(std::countl_one(block.words));
    if (left_over == kBlock) return other_token(text);
    const char* const block_end = text + (kBlock - left_over);

    for (uint64_t starts = block.starts() & UINT64_MAX >> left_over;;) {
      starts = take_simple_tokens(text, starts, block.ends());
      if (starts == 0) return block_end;
      const char* const at = text + std::countr_zero(starts);
      if (std::string_view(at, 2) == "//") return end_of_line(at);
      const char* const end = other_token(at);
      if (end == nullptr || end >= block_end) return end;
      starts &= UINT64_MAX << (end - text);
    }
  }

  // Returns the starts from the first token that needs more than the table.
  uint64_t take_simple_tokens(const char* const text, uint64_t starts, const uint64_t ends) {
    const uint32_t text_offset = offset(text);
    const Follower context = pending_.empty() ? 0 : kRestOfList;
    size_t count = tokens_.list.size();
    Token* const tokens = tokens_.list.make_room(kBlock) - count;
    TokenId* unnamed = unnamed_.make_room(kBlock);

    for (; starts != 0; starts &= starts - 1) {
      const size_t place = static_cast<unsigned>(std::countr_zero(starts));
      const size_t last = static_cast<unsigned>(std::countr_zero(ends >> place));
      const Lead& lead = lead_of(text[place]);
      const Follower follower = lead_of(text[place + last + 1]).follows_as | context;
      if ((lead.stops_at & follower) != 0) [[unlikely]] {
        break;
      }
      tokens[count] = {lead.kind, text_offset + static_cast<uint32_t>(place), static_cast<uint32_t>(last + 1)};
      *unnamed = static_cast<TokenId>(count++);
      unnamed += static_cast<int>(lead.needs_name);
    }
    tokens_.list.end_at(tokens + count);
    unnamed_.end_at(unnamed);
    return starts;
  }

  [[gnu::noinline]] void name_words() {
    interner_.name(unnamed_);
    unnamed_.clear();
  }

  const char* other_token(const char* at) {
    if (*at == '<') return less(at);
    if (is_digit(*at)) return number(at);
    return lead_of(*at).needs_name ? word(at) : sign(at);
  }

  [[gnu::noinline]] const char* word(const char* first) {
    const char* at = skip_word_bytes(first);
    for (CodePoint c; !is_ascii(*at) && is_xid_continue((c = code_point(at)).value);)
      at = skip_word_bytes(at + c.length);
    return add_unnamed(K::identifier, first, at);
  }

  // No rule of the grammar has a word after a number, so all the letters that touch one are taken as part of it.
  [[gnu::noinline]] const char* number(const char* first) {
    const char* at = skip_word_bytes(first);
    if (*at == '.') at = skip_word_bytes(at + 1);
    if (is_exponent_mark(at[-1], has_hex_prefix(first)) && (*at == '+' || *at == '-') && is_digit(at[1])) {
      at = skip_word_bytes(at + 1);
    }
    return add_unnamed(K::int_literal, first, at);
  }

  [[gnu::noinline]] const char* sign(const char* at) {
    switch (*at) {
      case '(': ++depth_; return add(K::left_paren, at);
      case '[': ++depth_; return add(K::left_bracket, at);
      case ')': return close_nesting(K::right_paren, at);
      case ']': return close_nesting(K::right_bracket, at);
      case '{': return end_expression(K::left_brace, at);
      case ';': return end_expression(K::semicolon, at);
      case ':': return at[1] == ':' ? path_separator(at) : end_expression(K::colon, at);
      case '.': return is_digit(at[1]) ? number(at) : add(K::period, at);
      case '=': return at[1] == '=' ? add(K::equal_equal, at, 2) : end_expression(K::equal, at);
      case '!': return at[1] == '=' ? add(K::bang_equal, at, 2) : add(K::bang, at);
      case '+': return at[1] == '+' ? add(K::plus_plus, at, 2) : operation(K::plus, at);
      case '-':
        if (at[1] == '>') return add(K::arrow, at, 2);
        return at[1] == '-' ? add(K::minus_minus, at, 2) : operation(K::minus, at);
      case '*': return operation(K::star, at);
      case '%': return operation(K::percent, at);
      case '^': return operation(K::caret, at);
      case '&': return at[1] == '&' ? short_circuit(K::ampersand_ampersand, at) : operation(K::ampersand, at);
      case '|': return at[1] == '|' ? short_circuit(K::bar_bar, at) : operation(K::bar, at);
      case '>': return greater(at);
      case '/': return at[1] == '*' ? block_comment(at) : operation(K::slash, at);
      case '\0': add(K::end, at, 0); return nullptr;
      default: return is_sign(lead_of(*at).kind) ? add(lead_of(*at).kind, at) : unusual(at);
    }
  }

  const char* path_separator(const char* at) {
    tokens_.separators.add(tokens_.list.next_id());
    return add(K::colon_colon, at, 2);
  }

  // An operator, or its compound assignment.
  const char* operation(K kind, const char* at, size_t length = 1) {
    if (at[length] != '=') return add(kind, at, length);
    return end_expression(assignment_of(kind), at, length + 1);
  }

  // The next seven functions are template list discovery (§3.9).
  bool follows_word() {
    if (tokens_.list.empty()) return false;
    const Token& before = tokens_.list.back();
    const std::string_view text(start_ + before.offset(), kShortName);
    if (!text.starts_with("true") && !text.starts_with("false")) return is_word(before.kind());
    name_words();
    return before.kind() == K::identifier;
  }

  [[gnu::noinline]] const char* less(const char* at) {
    if (at[1] == '<') return operation(K::shift_left, at, 2);
    if (at[1] == '=') return add(K::less_equal, at, 2);
    if (!follows_word()) return add(K::less, at);

    // Most lists are one word, as in `vec4<f32>`, and need not wait.
    const char* const after_word = at + 1 + std::countr_one(are_word_bytes(Bytes(at + 1)).mask());
    if (*after_word == '>' && is_word(lead_of(at[1]).kind))
      return add(K::template_end, add_unnamed(K::identifier, add(K::template_start, at), after_word));
    pending_.add({tokens_.list.next_id(), depth_});
    return add(K::less, at);
  }

  const char* greater(const char* at) {
    if (!pending_.empty() && pending_.back().depth == depth_) {
      Token& opening = tokens_.list[pending_.pop().token];
      opening = {K::template_start, opening.offset(), 1};
      return add(K::template_end, at);
    }
    if (at[1] == '>') return operation(K::shift_right, at, 2);
    return at[1] == '=' ? add(K::greater_equal, at, 2) : add(K::greater, at);
  }

  void drop_candidates() {
    while (!pending_.empty() && pending_.back().depth >= depth_) pending_.pop();
  }

  const char* close_nesting(K kind, const char* at) {
    drop_candidates();
    depth_ -= depth_ > 0 ? 1 : 0;
    return add(kind, at);
  }

  const char* short_circuit(K kind, const char* at) {
    drop_candidates();
    return add(kind, at, 2);
  }

  const char* end_expression(K kind, const char* at, size_t length = 1) {
    pending_.clear();
    depth_ = 0;
    return add(kind, at, length);
  }

  const char* end_of_line(const char* at) const {
    for (;;) {
      at = skip_while(at, [](Bytes b) { return b.between(' ', '~').mask(); });
      if (*at == '\n' || *at == '\0') return at;
      const CodePoint c = code_point(at);
      if (is_line_break(c.value)) return at;
      at += c.length;
    }
  }

  [[gnu::noinline]] const char* block_comment(const char* first) {
    const BlockComment comment = scan_block_comment(first);
    if (!comment.is_closed) {
      invalid(first, 2, kUnclosedComment);
      is_whole_ = false;
    }
    return comment.end;
  }

  [[nodiscard]] bool begins_line(const char* at) const {
    while (at != start_ && (at[-1] == ' ' || at[-1] == '\t')) --at;
    return at == start_ || at[-1] == '\n' || at[-1] == '\r';
  }

  // One message speaks for all of a file's directives, and for whatever they would have made right.
  const char* directive(const char* at) {
    const std::string_view line(at, end_of_line(at));
    if (is_whole_ && line.starts_with("#version")) {
      diagnostics_.error(Problem::invalid_token, {offset(at), 1},
                         "'#version' begins a GLSL shader, and this must be WGSL");
      is_whole_ = false;
    }
    if (!is_whole_) return at + line.size();  // The parser has advice for the rest of that.
    const bool imports_path = line.starts_with("#import") && line.find("::") != std::string_view::npos;
    if (imports_path || line.starts_with("#define_import_path")) {
      diagnostics_.stop(Problem::invalid_directive, {offset(at), 1}, format("this {}", kIsNagaOil));
    }
    diagnostics_.stop(Problem::needs_preprocessor, {offset(at), 1},
                      "'#' begins a directive for a preprocessor, but this file is read as plain WGSL");
  }

  bool follows_print() {
    name_words();
    const uint32_t count = tokens_.list.size();
    return count >= 2 && tokens_[TokenId{count - 1}].kind() == K::left_paren &&
           tokens_.text(TokenId{count - 2}) == "debugPrintf";
  }

  const char* format_string(const char* first) {
    const char* const at = end_of_string(first);
    if (*at != '"') return invalid(first, at - first, "this string does not end on its line");
    return add(K::string_literal, first, at + 1 - first);
  }

  [[gnu::noinline]] const char* unusual(const char* at) {
    const CodePoint c = code_point(at);
    if (is_blankspace(c.value)) return at + c.length;
    if (is_xid_start(c.value)) return word(at);
    if (*at == '?') return invalid(at, 1, "WGSL has no '?:' operator; write 'select(if_false, if_true, condition)'");
    if (*at == '"') {
      if (follows_print()) return format_string(at);
      const char* const end =
          skip_while(at + 1, [](Bytes b) { return ~(b.equal('"') | b.between(0, ' ' - 1)).mask(); });
      return invalid(at, *end == '"' ? end + 1 - at : 1, "WGSL has no strings");
    }
    if (*at == '#' && begins_line(at)) return directive(at);
    if (c.value > ' ' && c.value <= '~') {
      return invalid(at, 1, format("'{}' is not part of WGSL", std::string_view(at, 1)));
    }
    std::array<char, 16> code{};
    static_cast<void>(std::snprintf(code.data(), code.size(), "U+%04X", static_cast<unsigned>(c.value)));
    return invalid(at, c.length, format("the character {} is not allowed here", code.data()));
  }

  Tokens& tokens_;
  Diagnostics& diagnostics_;
  Interner interner_{tokens_, diagnostics_};
  const char* start_ = tokens_.source.data();
  Vector<TokenId, kBatch + (2 * kBlock)> unnamed_;  // These hold their lengths in place of names.
  Vector<Candidate, 16> pending_;
  uint32_t depth_ = 0;  // Of parentheses and brackets. It counts only while `pending_` has candidates.
  bool is_whole_ = true;
};

}  // namespace

bool lex(Tokens& tokens, Diagnostics& diagnostics) {
  check_encoding(tokens.source, 0, diagnostics);
  return Lexer(tokens, diagnostics).run();
}

}  // namespace wgslc
