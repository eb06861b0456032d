// Builds a function's uniformity graph in one scan of its checked code.
#pragma once

#include <optional>

#include "uniformity/graph.hpp"

namespace wgslc {

// Whether a builtin needs uniformity in the given scope: the subgroup, or the workgroup or draw.
bool needs_uniformity(const Program& program, const inst::CallBuiltin& call, UniformIn scope);

// As if a barrier stood before the instruction `probe`, if the function has it.
void build_graph(const Program& program, const Function& function, UniformIn scope, std::optional<InstId> probe,
                 const Summaries& summaries, Budget& budget, FunctionGraph& out);

}  // namespace wgslc
