// The uniformity analysis (§15.2).
#pragma once

#include "base/diagnostics.hpp"
#include "ir/program.hpp"

namespace wgslc {

// Reports each collective operation that may be reached, or given an argument, in a way that is not uniform.
void check_uniformity(const Program& program, Diagnostics& diagnostics);

}  // namespace wgslc
