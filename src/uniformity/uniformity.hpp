// The uniformity analysis (§15.2).
#pragma once

#include "base/diagnostics.hpp"
#include "ir/program.hpp"

namespace wgslc {

// Reports each collective operation that may be reached, or given an argument, in a way that is not uniform.
void check_uniformity(const Program& program, Diagnostics& diagnostics);

// Whether a program that has no errors would still have none with a barrier before the first instruction of a
// statement.
bool allows_barrier_before(const Program& program, InstId id);

}  // namespace wgslc
