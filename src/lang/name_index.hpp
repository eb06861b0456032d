// Finds a value by a name within a scope, where the name may be written in another file than the one that entered it.
#pragma once

#include <string_view>

#include "base/budget.hpp"
#include "lang/names.hpp"

namespace wgslc {

// The lexer has the key of each word, so most names are never hashed again, or compared as text.
struct KeyedName {
  static KeyedName of(std::string_view text) { return {text, NameKey::of(text)}; }

  bool operator==(const KeyedName& other) const { return key == other.key && (!key.is_long() || text == other.text); }

  std::string_view text;
  NameKey key;
};

// A name that it does not have has the value zero. The texts must outlive it.
template <class Value, size_t kInline>
class NameIndex {
 public:
  // Names can be chosen to collide, which spends from the budget.
  explicit NameIndex(Budget& budget) : budget_(budget) {}

  // The reference lasts until the next call.
  Value& at(uint32_t scope, const KeyedName& name) {
    uint32_t& slot = slots_.find_or_add(name.key.hash() + scope, matching(scope, name));
    if (slot == 0) {
      entries_.emplace(name, scope);
      slot = entries_.size();
    }
    return entries_[slot - 1].value;
  }

  [[nodiscard]] Value find(uint32_t scope, const KeyedName& name) const {
    const uint32_t slot = slots_.find(name.key.hash() + scope, matching(scope, name));
    return slot == 0 ? Value{} : entries_[slot - 1].value;
  }

 private:
  struct Entry {
    KeyedName name;
    uint32_t scope = 0;
    Value value{};
  };

  [[nodiscard]] auto matching(uint32_t scope, const KeyedName& name) const {
    return [this, scope, &name](uint32_t slot) {
      const bool matches = entries_[slot - 1].scope == scope && entries_[slot - 1].name == name;
      if (!matches) budget_.spend(1);
      return matches;
    };
  }

  Budget& budget_;
  Vector<Entry, kInline> entries_;
  HashMap<uint32_t, 2 * kInline> slots_;  // One more than each index.
};

}  // namespace wgslc
