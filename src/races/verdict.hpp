// Decides which of the trials' findings are the kernel's fault.
#pragma once

#include <span>
#include <vector>

#include "races/outcome.hpp"

namespace wgslc::races {

struct Conviction {
  const Finding* finding = nullptr;
  const Trial* trial = nullptr;  // The first that shows it.
};

// One for each pair of sites, in the order of the trials and then of time. Those on atomics, which do less harm, come
// last.
std::vector<Conviction> convict(std::span<const Outcome> outcomes);

// Whether the trials knew where each of the accesses led, and other inputs would not lead them elsewhere.
bool are_all_followed(std::span<const InstId> accesses, std::span<const Outcome> outcomes);

}  // namespace wgslc::races
