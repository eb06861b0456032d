// A map from 64-bit keys to ids.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/vector.hpp"

namespace wgslc {

constexpr uint64_t kHashFactor = 0x9e3779b97f4a7c15;

constexpr uint64_t mix_hash(uint64_t hash, uint64_t word) {
  const uint64_t product = (hash ^ word) * kHashFactor;
  return product ^ (product >> 32);
}

template <class High, class Low>
constexpr uint64_t pair_key(High high, Low low) {
  return uint64_t{index_of(high)} << 32 | index_of(low);
}

// Open addressing, with no removal. A value of zero means that the key is absent.
template <class Value, size_t kInline = 32>
class HashMap {
  static_assert(std::has_single_bit(kInline));

 public:
  [[nodiscard]] Value find(uint64_t key) const { return slots_.empty() ? Value{} : slots_[probe(key)].value; }

  // The reference lasts until the next call.
  Value& operator[](uint64_t key) {
    if (used_ * 2 >= slots_.size()) [[unlikely]] {
      grow();
    }
    Slot& slot = slots_[probe(key)];
    if (slot.value == Value{}) {
      slot.key = key;
      ++used_;
    }
    return slot.value;
  }

  // For keys too long for 64 bits: finds the entry under `hash` whose value `matches`, or else an absent one.
  template <class Matches>
  Value& find_or_add(uint64_t hash, Matches matches) {
    for (;; ++hash) {
      Value& value = (*this)[hash];
      if (value == Value{} || matches(value)) return value;
    }
  }

  template <class Matches>
  [[nodiscard]] Value find(uint64_t hash, Matches matches) const {
    for (;; ++hash) {
      const Value value = find(hash);
      if (value == Value{} || matches(value)) return value;
    }
  }

 private:
  struct Slot {
    uint64_t key = 0;
    Value value{};
  };

  [[nodiscard]] size_t probe(uint64_t key) const {
    const uint64_t hash = key * kHashFactor;
    size_t at = hash >> shift_;
    while (slots_[at].key != key && slots_[at].value != Value{}) {
      // Keys that meet in one slot go on to different ones, even if they were chosen to meet.
      at = (at + (mix_hash(hash >> 29, hash) | 1)) & (slots_.size() - 1);
    }
    return at;
  }

  // Out of line, so that a look-up stays small enough to inline.
  [[gnu::noinline]] void grow() {
    const Vector<Slot, kInline> old(slots_);
    if (!old.empty()) shift_ -= 2;
    const size_t count = (UINT64_MAX >> shift_) + 1;
    slots_.clear();
    std::memset(static_cast<void*>(slots_.extend(count)), 0, count * sizeof(Slot));
    for (const Slot& slot : old) {
      if (slot.value != Value{}) slots_[probe(slot.key)] = slot;
    }
  }

  Vector<Slot, kInline> slots_;
  size_t used_ = 0;
  uint32_t shift_ = std::countl_zero(uint64_t{kInline - 1});  // A hash's top bits choose its slot.
};

}  // namespace wgslc
