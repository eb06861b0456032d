// Gives each distinct word of a file its id, through an open-addressed hash table.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "base/budget.hpp"
#include "base/byte_masks.hpp"
#include "syntax/tokens.hpp"

namespace wgslc {

class Interner {
 public:
  Interner(Tokens& tokens, Diagnostics& diagnostics) : tokens_(tokens), budget_(diagnostics, "telling names apart") {
    // A real shader has a new word in every 30 bytes or so, and fewer as it goes on.
    set_slots(std::bit_ceil(std::clamp<size_t>(tokens.source.size() / 8, 256, 16384)));
    tokens_.names.add({});
  }

  // The text is part of the source, so that whole integers can be loaded from it. A short word takes no loop and no
  // comparison of text: its hash and its second half say all.
  NameId intern(std::string_view text) {
    if (text.size() > kShortName) [[unlikely]] {
      return intern_long(text);
    }
    const uint64_t second_half = load_eight(text.data() + 8) & kKept[text.size()].second_half;
    const uint64_t hash = hash_halves(load_eight(text.data()) & kKept[text.size()].first_half, second_half);
    return find_or_add(text, hash, second_half, [](NameId) { return true; });
  }

 private:
  struct Halves {
    uint64_t first_half;
    uint64_t second_half;
  };

  // By length, the bits that belong to a word.
  static constexpr auto kKept = [] {
    std::array<Halves, kShortName + 1> kept{};
    for (size_t length = 1; length <= kShortName; ++length) {
      kept[length] = kept[length - 1];
      (length <= 8 ? kept[length].first_half : kept[length].second_half) |= uint64_t{0xff} << (length - 1) % 8 * 8;
    }
    return kept;
  }();

  template <class HasText>
  NameId find_or_add(std::string_view text, uint64_t hash, uint64_t second_half, HasText has_text) {
    for (size_t at = hash >> shift_;; at = next_slot(at)) {
      const NameId id = slots_[at];
      const Name& name = tokens_.names[id];
      if (name.hash == hash && name.second_half == second_half && has_text(id)) [[likely]] {
        return id;
      }
      if (id == NameId::none) return add(slots_[at], text, hash, second_half);
    }
  }

  size_t next_slot(size_t at) {
    budget_.spend(1);  // Names can be chosen to collide.
    return (at + 1) & (slots_.size() - 1);
  }

  // These are out of line to leave the lexer's loop its registers.
  [[gnu::noinline]] NameId intern_long(std::string_view text) {
    constexpr uint64_t kNoText = UINT64_MAX;
    uint64_t hash = hash_halves(load_eight(text.data()), load_eight(text.data() + 8));
    for (size_t at = kShortName; at < text.size(); at += 8) {
      hash = mix_hash(hash, load_eight(text.data() + at) & kKept[std::min<size_t>(text.size() - at, 8)].first_half);
    }
    return find_or_add(text, hash, kNoText, [&](NameId id) { return id != NameId::none && tokens_.text(id) == text; });
  }

  [[gnu::noinline]] NameId add(NameId& slot, std::string_view text, uint64_t hash, uint64_t second_half) {
    const NameId id = tokens_.names.next_id();
    slot = id;
    const auto offset = static_cast<uint32_t>(text.data() - tokens_.source.data());
    const Predeclared predeclared = find_predeclared(text, hash);
    tokens_.names.emplace(hash, second_half, offset, static_cast<uint32_t>(text.size()), kind_of(text, predeclared),
                          predeclared);
    if (tokens_.names.size() * 2 > slots_.size()) grow();
    return id;
  }

  static TokenKind kind_of(std::string_view text, Predeclared predeclared) {
    if (text[0] == '_' && (text.size() == 1 || text[1] == '_')) [[unlikely]] {
      return text.size() == 1 ? TokenKind::underscore : TokenKind::invalid;
    }
    const TokenKind other = predeclared.meaning == Meaning::reserved ? TokenKind::reserved : TokenKind::identifier;
    return predeclared.meaning == Meaning::keyword ? static_cast<TokenKind>(predeclared.index) : other;
  }

  void set_slots(size_t count) {
    slots_.clear();
    slots_.resize(count);
    shift_ = static_cast<uint32_t>(std::countl_zero(uint64_t{count - 1}));
  }

  [[gnu::noinline]] void grow() {
    set_slots(size_t{slots_.size()} * 4);
    for (uint32_t id = 1; id < tokens_.names.size(); ++id) {
      size_t at = tokens_.names[NameId{id}].hash >> shift_;
      while (slots_[at] != NameId::none) at = next_slot(at);
      slots_[at] = NameId{id};
    }
  }

  Tokens& tokens_;
  Budget budget_;
  Vector<NameId, 2048> slots_;
  uint32_t shift_ = 0;  // A hash's top bits choose its slot.
};

}  // namespace wgslc
