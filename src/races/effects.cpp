#include "races/effects.hpp"

#include <utility>

#include "ir/walker.hpp"

namespace wgslc::races {

const Effects& EffectsCache::of(Range code) {
  const auto [entry, is_new] = known_.try_emplace(pair_key(code.begin, code.end));
  if (is_new) entry->second = find(code);
  return entry->second;
}

Effects EffectsCache::find(Range code) {
  Effects effects;
  HashMap<bool> seen_roots;
  HashMap<bool> seen_functions;
  const auto assign = [&](Value pointer) {
    const Value root = root_of(program_, pointer);
    const uint32_t at = index_of(root.instruction());
    // A callee's code comes before `code`, and its pointer parameters stand for arguments that are listed already.
    const bool is_local = root.is_instruction() && !program_.code[root.instruction()].is<inst::Parameter>();
    const bool outlives = !is_local || at < code.begin;
    if (outlives && slice_.needs_value(root) && !std::exchange(seen_roots[root.bits()], true)) {
      effects.assigned.push_back(root);
    }
  };

  std::vector<Range> pending{code};
  for (size_t next = 0; next < pending.size(); ++next) {
    const Range range = pending[next];
    const auto assign_if_visible = [&](Value pointer) {
      if (next == 0 || root_of(program_, pointer).is_global()) assign(pointer);
    };
    effort_.spend(int64_t{range.size()} * Effort::kInstruction);
    for (uint32_t at = range.begin; at < range.end; ++at) {
      const InstId id{at};
      const Inst& inst = program_.code[id];
      if (!slice_.runs(id)) continue;
      effects.has_barrier = effects.has_barrier || orders_workgroup_memory(inst);
      if (accesses_workgroup_memory(program_, inst)) effects.accesses.push_back(id);
      if (const std::optional<MemoryUse> use = memory_use(program_, inst); use && use->writes()) {
        assign_if_visible(use->pointer);
      } else if (const auto* call = inst.if_is<inst::Call>()) {
        for_each_exposed_pointer(program_, inst, assign_if_visible);
        if (!std::exchange(seen_functions[index_of(call->callee)], true)) {
          pending.push_back(program_.functions[call->callee].code);
        }
      }
    }
  }
  return effects;
}

}  // namespace wgslc::races
