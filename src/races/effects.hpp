// What a stretch of the slice may do, with its callees. The interpreter asks this of code that it did not run, or that
// other inputs would have run differently.
#pragma once

#include <unordered_map>
#include <vector>

#include "races/effort.hpp"
#include "races/slice.hpp"

namespace wgslc::races {

struct Effects {
  std::vector<Value> assigned;   // The variables and pointer parameters that outlive it, if their contents are needed.
  std::vector<InstId> accesses;  // To workgroup memory.
  bool has_barrier = false;
};

class EffectsCache {
 public:
  EffectsCache(const Program& program, const Slice& slice, Effort& effort)
      : program_(program), slice_(slice), effort_(effort) {}

  const Effects& of(Range code);

 private:
  Effects find(Range code);

  const Program& program_;
  const Slice& slice_;
  Effort& effort_;
  std::unordered_map<uint64_t, Effects> known_;
};

}  // namespace wgslc::races
