// One pass over the text, eight bytes at a time where it can be. Each distinct word gets an id, by a hash that comes
// from the same loads. Template lists are found on the way (§3.9). The `noinline` functions are rare, and would take
// registers from the main loop.
#include "syntax/lexer.hpp"

#include <array>
#include <bit>
#include <cstdio>
#include <cstring>

#include "base/budget.hpp"
#include "base/encoding.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

// Eight bytes of text. A comparison gives 0xff in each byte where it holds.
using Bytes = uint8_t __attribute__((vector_size(8)));

Bytes load_bytes(const char* text) {
  Bytes bytes;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

// How many bytes at the start of a comparison's result hold.
template <class Comparison>
uint32_t leading_matches(Comparison matches) {
  return static_cast<uint32_t>(std::countr_one(std::bit_cast<uint64_t>(matches))) / 8;
}

template <class Test>
const char* skip_while(const char* at, Test test) {
  for (;;) {
    const uint32_t count = leading_matches(test(load_bytes(at)));
    at += count;
    if (count < 8) return at;
  }
}

auto are_word_bytes(Bytes b) { return (((b | 0x20) - 'a') < 26) | ((b - '0') < 10) | (b == '_'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_hex_digit(char c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
constexpr bool is_ascii(char c) { return static_cast<uint8_t>(c) < 0x80; }

// What a byte says about the token that it begins.
struct Lead {
  enum class Kind : uint8_t { other, space, word, digit, sign };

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
  for (size_t c = '0'; c <= '9'; ++c) leads[c] = {.kind = Lead::Kind::digit, .classes = kDigit};
  for (size_t c = '\t'; c <= '\r'; ++c) leads[c] = {Lead::Kind::space};
  leads['.'].joins = kDigit;
  leads[':'].joins = leads[':'].classes = kColon;
  leads['<'].kind = Lead::Kind::other;
  leads['_'] = {Lead::Kind::word};
  leads[' '] = {Lead::Kind::space};
  return leads;
}();

const Lead& lead_of(char c) { return kLeads[static_cast<uint8_t>(c)]; }

class Lexer {
 public:
  Lexer(Tokens& tokens, Diagnostics& diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {
    tokens_.list.reserve(tokens_.source.size() / 3);
    tokens_.names.add({});
    slots_.resize(std::bit_ceil(std::clamp<size_t>(tokens_.source.size() / 8, 256, 16384)));
  }

  bool run() {
    for (const char* at = start_; at != nullptr;) {
      at += *at == ' ' ? 1 : 0;
      const Lead& lead = lead_of(*at);
      if (lead.kind == Lead::Kind::word) {
        at = word(at);
      } else if (lead.kind == Lead::Kind::sign && ((lead.joins & lead_of(at[1]).classes) | pending_.size()) == 0) {
        at = add(lead.sign, at);  // Most signs are alone, outside any template list, and need no decision.
      } else if (lead.kind == Lead::Kind::space) {
        at = skip_while(at + 1, [](Bytes b) { return (b == ' ') | ((b - '\t') < 5); });
      } else {
        at = lead.kind == Lead::Kind::digit ? number(at) : sign(at);
      }
    }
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

  const char* word(const char* first) {
    const char* at = first;
    uint64_t hash = 0;
    for (uint32_t count = 8; count == 8; at += count) {
      const Bytes bytes = load_bytes(at);
      count = leading_matches(are_word_bytes(bytes));
      if (count != 0) hash = mix_hash(hash, std::bit_cast<uint64_t>(bytes) & (~uint64_t{0} >> (64 - 8 * count)));
    }
    if (!is_ascii(*at)) [[unlikely]] {
      return unicode_word(first);
    }
    return add_word({first, at}, hash);
  }

  [[gnu::noinline]] const char* unicode_word(const char* first) {
    const char* at = first;
    for (CodePoint c; is_xid_continue((c = code_point(at)).value);) at += c.length;
    return add_word({first, at}, hash_name({first, at}));
  }

  [[gnu::always_inline]] const char* add_word(std::string_view text, uint64_t hash) {
    const NameId id = intern(text, hash);
    const K kind = tokens_.names[id].kind;
    if (!is_word(kind)) [[unlikely]] {
      return kind == K::underscore ? add(kind, text.data()) : double_underscore(text);
    }
    tokens_.list.add({kind, offset(text.data()), index_of(id)});
    return text.data() + text.size();
  }

  [[gnu::noinline]] const char* double_underscore(std::string_view text) {
    return invalid(text.data(), text.size(), format("'{}' begins with two underscores, which no name may", text));
  }

  [[gnu::always_inline]] NameId intern(std::string_view text, uint64_t hash) {
    for (uint32_t at = slot_hash(hash);; ++at) {
      NameId& slot = slots_[at & (slots_.size() - 1)];
      if (slot == NameId::none) return add_name(slot, text, hash);
      const Name& name = tokens_.names[slot];
      // The hash of up to eight bytes is one-to-one.
      if (name.hash == hash && name.length == text.size() && (text.size() <= 8 || tokens_.text(slot) == text)) {
        return slot;
      }
      budget_.spend(1);  // Names can be chosen to collide.
    }
  }

  [[gnu::noinline]] NameId add_name(NameId& slot, std::string_view text, uint64_t hash) {
    const NameId id = slot = tokens_.names.next_id();
    Name& name = tokens_.names.emplace(hash, offset(text.data()), static_cast<uint32_t>(text.size()));
    name.predeclared = find_predeclared(text, hash);
    if (name.predeclared.meaning == Meaning::keyword) name.kind = static_cast<K>(name.predeclared.index);
    if (name.predeclared.meaning == Meaning::reserved) name.kind = K::reserved;
    if (text[0] == '_' && (text.size() == 1 || text[1] == '_')) {
      name.kind = text.size() == 1 ? K::underscore : K::invalid;
    }
    if (tokens_.names.size() * 2 > slots_.size()) grow_slots();
    return id;
  }

  [[gnu::noinline]] void grow_slots() {
    const uint32_t size = slots_.size() * 4;
    slots_.clear();
    slots_.resize(size);
    for (uint32_t id = 1; id < tokens_.names.size(); ++id) {
      uint32_t at = slot_hash(tokens_.names[NameId{id}].hash);
      for (; slots_[at & (size - 1)] != NameId::none; ++at) budget_.spend(1);
      slots_[at & (size - 1)] = NameId{id};
    }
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
    if (is_word(before) && before != K::kw_true && before != K::kw_false) {
      pending_.add({tokens_.list.next_id(), depth_});
    }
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
      at = skip_while(at, [](Bytes b) { return (b - ' ') < (0x80 - ' '); });
      if (*at == '\n' || *at == '\0') return at;
      const CodePoint c = code_point(at);
      if (is_line_break(c.value)) return at;
      at += c.length;
    }
  }

  const char* block_comment(const char* first) {
    const char* at = first + 2;
    for (uint32_t open = 1; open > 0;) {
      at = skip_while(at, [](Bytes b) { return (b != '*') & (b != '/') & (b != 0); });
      if (*at == '\0') {
        invalid(first, 2, "this comment has no closing '*/'");
        is_whole_ = false;
        break;
      }
      const bool opens = at[0] == '/' && at[1] == '*';
      const bool closes = at[0] == '*' && at[1] == '/';
      open = open + (opens ? 1 : 0) - (closes ? 1 : 0);
      at += opens || closes ? 2 : 1;
    }
    return at;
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
    if (is_xid_start(c.value)) return unicode_word(at);
    if (*at == '?') return invalid(at, 1, "WGSL has no '?:' operator; write 'select(if_false, if_true, condition)'");
    if (*at == '"') {
      if (follows_print()) return format_string(at);
      const char* const end = skip_while(at + 1, [](Bytes b) { return (b != '"') & (b >= ' '); });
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
  Budget budget_{diagnostics_, "telling names apart"};
  const char* start_ = tokens_.source.data();
  Vector<NameId, 512> slots_;  // An open-addressed hash table of the names.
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
