// Tells why a function's uniformity requirements fail.
#pragma once

#include "uniformity/graph.hpp"

namespace wgslc {

// Reports each requirement that depends on a varying node, with the shortest chain from the call to that value.
void explain_failures(const Program& program, const Function& function, const FunctionGraph& built,
                      const Summaries& summaries, Diagnostics& diagnostics);

}  // namespace wgslc
