// One pass over the text, in blocks of 64 bytes. Two masks tell a block's word characters and blanks, and so where each
// of its tokens begins and each word ends, with no test of one byte waiting for that of the byte before. Words and lone
// signs are taken on the spot. Anything else goes to a function that returns where it ends. Template lists are found on
// the way (§3.9). The `noinline` functions would take registers from the main loop.
#include "syntax/lexer.hpp"

#include <array>
#include <bit>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/scanning.hpp"
#include "base/unicode.hpp"
#include "syntax/interner.hpp"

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

  uint64_t words = 0;
  uint64_t blanks = 0;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_hex_digit(char c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
constexpr bool is_ascii(char c) { return static_cast<uint8_t>(c) < 0x80; }

// What a byte says about the token that it begins.
struct Lead {
  enum class Kind : uint8_t { other, word, sign };

  Kind kind = Kind::other;
  TokenKind sign{};   // The token that it is alone.
  uint8_t joins = 0;  // The classes of byte that may make it longer.
  uint8_t classes = 0;
};

constexpr auto kLeads = [] {
  constexpr uint8_t kOperator = 1;
  constexpr uint8_t kDigit = 2;
  constexpr uint8_t kColon = 4;
  std::array<Lead, 256> leads{};
  for (uint32_t i = 0; i < index_of(TokenKind::template_start) - index_of(TokenKind::plus); ++i) {
    const auto sign = static_cast<TokenKind>(index_of(TokenKind::plus) + i);
    if (kSigns[i].size() == 1) leads[static_cast<uint8_t>(kSigns[i][0])] = {Lead::Kind::sign, sign};
  }
  for (const char c : std::string_view("+-*/%&|^<>=!")) {
    leads[static_cast<uint8_t>(c)].joins = leads[static_cast<uint8_t>(c)].classes = kOperator;
  }
  for (size_t c = 'a'; c <= 'z'; ++c) leads[c] = leads[c - 'a' + 'A'] = {Lead::Kind::word};
  for (size_t c = '0'; c <= '9'; ++c) leads[c] = {.classes = kDigit};
  leads['.'].joins = kDigit;
  leads[':'].joins = leads[':'].classes = kColon;
  leads['<'].kind = Lead::Kind::other;
  leads['_'] = {Lead::Kind::word};
  return leads;
}();

const Lead& lead_of(char c) { return kLeads[static_cast<uint8_t>(c)]; }

class Lexer {
 public:
  Lexer(Tokens& tokens, Diagnostics& diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {
    tokens_.list.reserve(tokens_.source.size() / 3);
  }

  bool run() {
    for (const char* at = start_; at != nullptr;) at = block(at);
    return is_whole_;
  }

 private:
  using K = TokenKind;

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

  // Takes the tokens that begin in one block. Returns where the next block begins, or null at the end of the text.
  const char* block(const char* const text) {
    const Block block(text);
    Token* token = tokens_.list.make_room(kBlock);
    for (uint64_t starts = block.starts(); starts != 0;) {
      const auto place = static_cast<uint32_t>(std::countr_zero(starts));
      starts &= starts - 1;
      const char* const at = text + place;
      const Lead& lead = lead_of(*at);
      if (lead.kind == Lead::Kind::word) {
        const auto length = static_cast<uint32_t>(std::countr_one(block.words >> place));
        if (place + length < kBlock && is_ascii(at[length])) [[likely]] {
          const NameId name = interner_.intern({at, length});
          if (const K kind = tokens_.names[name].kind; is_word(kind)) [[likely]] {
            *token++ = {kind, offset(at), index_of(name)};
            continue;
          }
        }
      } else if (lead.kind == Lead::Kind::sign && ((lead.joins & lead_of(at[1]).classes) | pending_.size()) == 0) {
        *token++ = {lead.sign, offset(at), 1};  // Most signs are alone, outside any template list.
        continue;
      }
      tokens_.list.end_at(token);
      const char* const end = other_token(at);
      if (end == nullptr || end - text >= kBlock) return end;
      token = tokens_.list.end();
      const uint64_t next = uint64_t{1} << (end - text);
      starts = (starts & ~(next - 1)) | (next & block.words);  // A number may end inside a run of word characters.
    }
    tokens_.list.end_at(token);
    return text + kBlock;
  }

  [[gnu::noinline]] const char* other_token(const char* at) {
    if (is_digit(*at)) return number(at);
    return lead_of(*at).kind == Lead::Kind::word ? word(at) : sign(at);
  }

  const char* word(const char* first) {
    const char* at = skip_while(first, [](Bytes b) { return are_word_bytes(b).mask(); });
    for (CodePoint c; !is_ascii(*at) && is_xid_continue((c = code_point(at)).value);) {
      at = skip_while(at + c.length, [](Bytes b) { return are_word_bytes(b).mask(); });
    }
    const std::string_view text(first, at);
    const NameId id = interner_.intern(text);
    const K kind = tokens_.names[id].kind;
    if (kind == K::underscore) return add(kind, first);
    if (kind == K::invalid)
      return invalid(first, text.size(), format("'{}' begins with two underscores, which no name may", text));
    tokens_.list.add({kind, offset(first), index_of(id)});
    return at;
  }

  // §3.5.2
  const char* number(const char* first) {
    const bool hex = first[0] == '0' && (first[1] | 0x20) == 'x' &&
                     (is_hex_digit(first[2]) || (first[2] == '.' && is_hex_digit(first[3])));
    const auto digits = [hex](const char* at) {
      while (hex ? is_hex_digit(*at) : is_digit(*at)) ++at;
      return at;
    };
    const char* at = digits(hex ? first + 2 : first);
    const bool leading_zero = !hex && first[0] == '0' && at - first > 1;
    const bool point = *at == '.';
    if (point) at = digits(at + 1);
    const char* power = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
    const bool exponent = (*at | 0x20) == (hex ? 'p' : 'e') && is_digit(*power);
    if (exponent) {
      for (at = power; is_digit(*at);) ++at;
    }
    const bool whole = !point && !exponent;
    // naga's suffixes for 64 bits. They are tokens everywhere, so that WESL's conditions can hide them.
    if (whole && *at == 'l' && (at[1] == 'i' || at[1] == 'u')) ++at;
    const bool float_suffix = (*at == 'f' || *at == 'h') && (!hex || exponent);
    if (float_suffix || (whole && (*at == 'i' || *at == 'u'))) ++at;
    const auto length = static_cast<size_t>(at - first);
    if (whole && leading_zero) return invalid(first, length, "a whole number must not begin with 0; WGSL has no octal");
    return add(whole && !float_suffix ? K::int_literal : K::float_literal, first, length);
  }

  const char* sign(const char* at) {
    switch (*at) {
      case '(': ++depth_; return add(K::left_paren, at);
      case '[': ++depth_; return add(K::left_bracket, at);
      case ')': return close_nesting(K::right_paren, at);
      case ']': return close_nesting(K::right_bracket, at);
      case '{': return end_expression(K::left_brace, at);
      case ';': return end_expression(K::semicolon, at);
      case ':': return at[1] == ':' ? add(K::colon_colon, at, 2) : end_expression(K::colon, at);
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
      case '<': return less(at);
      case '>': return greater(at);
      case '/':
        if (at[1] == '/') return end_of_line(at);
        return at[1] == '*' ? block_comment(at) : operation(K::slash, at);
      case '\0': add(K::end, at, 0); return nullptr;
      default: return lead_of(*at).kind == Lead::Kind::sign ? add(lead_of(*at).sign, at) : unusual(at);
    }
  }

  // An operator, or its compound assignment.
  const char* operation(K kind, const char* at, size_t length = 1) {
    if (at[length] != '=') return add(kind, at, length);
    return end_expression(assignment_of(kind), at, length + 1);
  }

  // The next six functions are template list discovery (§3.9).
  const char* less(const char* at) {
    if (at[1] == '<') return operation(K::shift_left, at, 2);
    if (at[1] == '=') return add(K::less_equal, at, 2);
    const K before = tokens_.list.empty() ? K::end : tokens_.list.back().kind();
    if (!is_word(before) || before == K::kw_true || before == K::kw_false) return add(K::less, at);
    // Most lists are one word, as in `vec4<f32>`, and need not wait.
    const char* const after_word = at + 1 + std::countr_one(are_word_bytes(Bytes(at + 1)).mask());
    if (lead_of(at[1]).kind == Lead::Kind::word && *after_word == '>')
      return add(K::template_end, word(add(K::template_start, at)));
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

  const char* block_comment(const char* first) {
    const BlockComment comment = scan_block_comment(first);
    if (!comment.is_closed) {
      invalid(first, 2, "this comment has no closing '*/'");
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
      diagnostics_.stop(Problem::invalid_directive, {offset(at), 1},
                        "this is naga_oil's syntax, which is not supported; WESL's 'import' and '@if' take its place");
    }
    diagnostics_.stop(Problem::needs_preprocessor, {offset(at), 1},
                      "'#' begins a directive for a preprocessor, but this file is read as plain WGSL");
  }

  [[nodiscard]] bool follows_print() const {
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
