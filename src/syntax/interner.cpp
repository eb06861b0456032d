// Whether a word is new, and whether it is predeclared, are toss-ups for the processor, which it learns the answer to
// only after a hash and several loads. So each step is a loop of its own, with no such branch in it.
//
// The text is followed by padding, so whole integers can be loaded from any word. A short word then takes no loop and
// no comparison of text.
#include "syntax/interner.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/byte_masks.hpp"
#include "base/compiler.hpp"
#include "syntax/numbers.hpp"

namespace wgslc {
namespace {

// By length, the bits that belong to a word.
constexpr auto kKept = [] {
  std::array<NameKey, kShortName + 1> kept{};
  for (size_t length = 1; length <= kShortName; ++length) {
    kept[length] = kept[length - 1];
    (length <= 8 ? kept[length].first_half : kept[length].second_half) |= uint64_t{0xff} << (length - 1) % 8 * 8;
  }
  return kept;
}();

TokenKind kind_of_word(Predeclared predeclared) {
  const TokenKind other = either(predeclared.meaning == Meaning::reserved, TokenKind::reserved, TokenKind::identifier);
  return either(predeclared.meaning == Meaning::keyword, static_cast<TokenKind>(predeclared.index), other);
}

}  // namespace

Interner::Interner(Tokens& tokens, Diagnostics& diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {
  tokens_.names.reserve(std::min<size_t>(tokens.source.size() / 24, 2048));
  tokens_.names.add({});
  // A real shader has a new word in every 40 bytes or so, and fewer as it goes on.
  set_slots(std::bit_ceil(std::clamp<size_t>(tokens.source.size() / 4, 256, 4096)));
}

void Interner::name(std::span<const TokenId> unnamed) {
  const uint32_t first_new = tokens_.names.size();
  while (first_new + unnamed.size() >= slots_.size() || first_new * 2 > slots_.size())
    set_slots(size_t{slots_.size()} * 4);
  find_or_add(unnamed);
  classify(first_new);
  give_kinds(unnamed);
}

// Each word is written down as if it were new, and the count of names goes up if it is.
void Interner::find_or_add(std::span<const TokenId> unnamed) {
  const char* const source = tokens_.source.data();
  Token* const tokens = tokens_.list.begin();
  NameId* const slots = slots_.begin();
  const uint32_t shift = shift_;
  uint32_t count = tokens_.names.size();
  Name* const names = tokens_.names.make_room(unnamed.size()) - count;

  for (const TokenId token_id : unnamed) {
    Token& token = tokens[index_of(token_id)];
    const uint32_t length = token.length();
    const NameKey& kept = kKept[std::min<uint32_t>(length, kShortName)];
    const char* const text = source + token.offset();
    const NameKey key{load_eight(text) & kept.first_half, load_eight(text + 8) & kept.second_half};

    NameId& slot = slots[key.hash() >> shift];
    const bool is_new = slot == NameId::none;
    NameId id = either(is_new, NameId{count}, slot);
    names[count].key = key;
    names[count].offset = token.offset();
    names[count].length = length;
    if (length <= kShortName && names[index_of(id)].key == key) [[likely]] {
      slot = id;
      count += static_cast<uint32_t>(is_new);
    } else {
      tokens_.names.end_at(names + count);
      id = find_or_add_slowly(token);
      count = tokens_.names.size();
    }
    token.set_name(id);
  }
  tokens_.names.end_at(names + count);
}

// A long word, or one whose slot is taken.
[[gnu::noinline]] NameId Interner::find_or_add_slowly(Token token) {
  const std::string_view text(tokens_.source.data() + token.offset(), token.length());
  const NameKey key = NameKey::of(text.size(), [&](size_t start) {
    const size_t rest = text.size() - std::min(start, text.size());
    return load_eight(text.data() + start) & kKept[std::min<size_t>(rest, 8)].first_half;
  });

  size_t at = key.hash() >> shift_;
  for (; slots_[at] != NameId::none; at = next_slot(at)) {
    const NameId id = slots_[at];
    if (tokens_.names[id].key == key && (!key.is_long() || tokens_.text(id) == text)) return id;
  }
  slots_[at] = tokens_.names.next_id();
  tokens_.names.emplace(key, token.offset(), token.length());
  return slots_[at];
}

void Interner::classify(uint32_t first_new) {
  Vector<Name*, 64> unusual;
  for (Name& name : tokens_.names.from(first_new)) {
    name.predeclared = find_predeclared(name.key).meaning;
    name.kind = kind_of_word(name.predeclared);
    name.path = 0;
    const char first = tokens_.source[name.offset];
    unusual.add_if(
        static_cast<int>(first <= '9') + static_cast<int>(first == '_') + static_cast<int>(name.key.is_long()) != 0,
        &name);
  }

  for (Name* name : unusual) {
    const std::string_view text = tokens_.source.substr(name->offset, name->length);
    if (is_digit(text[0]) || text[0] == '.') {
      name->kind = read_number(text).kind;
    } else if (text == "_") {
      name->kind = TokenKind::underscore;
    } else if (text.starts_with("__")) {
      name->kind = TokenKind::invalid;
    } else if (name->predeclared.meaning != Meaning::none) {
      name->predeclared = find_predeclared(text);  // Its hash alone might agree by chance.
      name->kind = kind_of_word(name->predeclared);
    }
  }
}

void Interner::give_kinds(std::span<const TokenId> named) {
  Token* const tokens = tokens_.list.begin();
  const Name* const names = tokens_.names.begin();
  for (const TokenId id : named) {
    Token& token = tokens[index_of(id)];
    const TokenKind kind = names[index_of(token.name())].kind;
    token.set_kind(kind);
    if (!has_name(kind)) [[unlikely]] {
      token = without_name(token);
    }
  }
}

// `_`, or an error.
[[gnu::noinline]] Token Interner::without_name(Token token) {
  const std::string_view text = tokens_.text(token.name());
  const Span span{token.offset(), static_cast<uint32_t>(text.size())};
  if (token.kind() == TokenKind::invalid) {
    diagnostics_.error(Problem::invalid_token, span,
                       text[0] == '_' ? format("'{}' begins with two underscores, which no name may", text)
                                      : std::string(read_number(text).fault));
  }
  return {token.kind(), span.offset, span.length};
}

size_t Interner::next_slot(size_t at) {
  budget_.spend(1);  // Names can be chosen to collide.
  return (at + 1) & (slots_.size() - 1);
}

void Interner::set_slots(size_t count) {
  slots_.clear();
  slots_.resize(count);
  shift_ = static_cast<uint32_t>(std::countl_zero(uint64_t{count - 1}));
  for (uint32_t id = 1; id < tokens_.names.size(); ++id) {
    size_t at = tokens_.names[NameId{id}].key.hash() >> shift_;
    while (slots_[at] != NameId::none) at = next_slot(at);
    slots_[at] = NameId{id};
  }
}

}  // namespace wgslc
