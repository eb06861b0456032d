#include "check/aliasing.hpp"

#include <vector>

#include "base/budget.hpp"

namespace wgslc {

// Keeping the full read and write sets of every function would take quadratic memory. Only the variables that are
// passed by pointer matter, so each sweep over the call graph tracks some of them in bit masks.
void GlobalAliasing::check(const Program& program, Diagnostics& diagnostics) const {
  if (arguments_.empty()) return;
  constexpr uint32_t kPerSweep = 64;  // The bits of a mask.
  constexpr uint32_t kUntracked = UINT32_MAX;
  std::vector<uint32_t> slots(program.globals.size(), kUntracked);
  uint32_t tracked = 0;
  for (const PointerArgument& argument : arguments_) {
    if (slots[index_of(argument.global)] == kUntracked) slots[index_of(argument.global)] = tracked++;
  }

  struct Masks {
    uint64_t used = 0;
    uint64_t written = 0;
  };
  std::vector<Masks> masks(function_ends_.size());
  Budget budget(diagnostics, "the alias analysis");
  for (uint32_t first = 0; first < tracked; first += kPerSweep) {
    const auto bit = [&](uint32_t global) -> uint64_t {
      const bool in_this_sweep = slots[global] >= first && slots[global] - first < kPerSweep;
      return in_this_sweep ? uint64_t{1} << (slots[global] - first) : 0;
    };
    constexpr uint32_t kItemsPerStep = 8;  // A step of the other analyses takes that much longer.
    budget.spend((events_.size() + masks.size() + arguments_.size()) / kItemsPerStep);
    for (uint32_t function = 0, at = 0; function < masks.size(); ++function) {
      Masks sum;
      for (; at < function_ends_[function]; ++at) {
        const auto [subject, uses] = events_[at];
        if (uses == 0) {  // A call, of a function that came before.
          sum.used |= masks[subject].used;
          sum.written |= masks[subject].written;
          continue;
        }
        sum.used |= bit(subject);
        if ((uses & kWrites) != 0) sum.written |= bit(subject);
      }
      masks[function] = sum;
    }
    for (const PointerArgument& argument : arguments_) {
      const Masks& callee = masks[index_of(argument.callee)];
      const bool writes = (argument.uses & kWrites) != 0;
      const bool names_it = (callee.used & bit(index_of(argument.global))) != 0;
      const bool writes_by_name = (callee.written & bit(index_of(argument.global))) != 0;
      if (!names_it || (!writes && !writes_by_name)) continue;
      diagnostics.error(
          Problem::aliasing, argument.source,
          format("this pointer aliases '{}': '{}' {} through the pointer, and also {} the variable by name",
                 program.globals[argument.global].name, program.functions[argument.callee].name,
                 writes ? "writes" : "reads", writes_by_name ? "writes" : "reads"));
    }
  }
}

}  // namespace wgslc
