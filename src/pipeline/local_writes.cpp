#include "pipeline/local_writes.hpp"

#include <algorithm>

#include "base/hash_map.hpp"
#include "pipeline/bounds.hpp"

namespace wgslc {
namespace {

uint64_t order_of(const LocalWrites::Write& write) { return pair_key(write.variable, write.place); }

}  // namespace

bool LocalWrites::is_tracked(Value pointer) const {
  if (!pointer.is_instruction()) return false;
  const Inst& inst = program_.code[pointer.instruction()];
  return inst.is<inst::Variable>() && (has_range(inst.type) || inst.type == kBool);
}

void LocalWrites::scan() {
  struct Block {
    uint32_t first_open = 0;  // In `open`.
  };
  Walker<Block> walker(program_);
  Vector<uint32_t, 32> open;  // The writes whose blocks have not ended.
  walker.walk(unscanned_, [&]<class Fields>(InstId id, const Inst& inst, const Fields&) {
    if constexpr (HasRole<Fields, Role::begins>) {
      walker.innermost().first_open = open.size();
    } else if constexpr (HasRole<Fields, Role::divides, Role::ends>) {
      while (open.size() > walker.innermost().first_open) writes_[open.pop()].block_end = id;
    } else if constexpr (HasRole<Fields, Role::memory, Role::function>) {
      for_each_exposed_pointer(program_, inst, [&](Value pointer) {
        const Value root = root_of(program_, pointer);
        if (!is_tracked(root)) return;
        open.add(writes_.size());
        writes_.add({root.instruction(), id, InstId{unscanned_.end}});
      });
    }
  });
  std::ranges::sort(writes_, {}, order_of);
  unscanned_ = {};
}

std::span<const LocalWrites::Write> LocalWrites::between(InstId variable, InstId after, InstId before) {
  if (!unscanned_.empty()) scan();
  const Write* first = std::ranges::upper_bound(writes_, pair_key(variable, after), {}, order_of);
  const Write* end = writes_.end();
  return {first, std::ranges::lower_bound(first, end, pair_key(variable, before), {}, order_of)};
}

Value LocalWrites::stored_value(const Write& write) const {
  const auto* store = program_.code[write.place].if_is<inst::Store>();
  return store != nullptr && store->pointer == Value(write.variable) ? store->value : Value();
}

}  // namespace wgslc
