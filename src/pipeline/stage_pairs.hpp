// Whether a fragment entry point can follow a vertex entry point in a render pipeline.
#pragma once

#include "pipeline/pipeline.hpp"

namespace wgslc {

// It must fit one of the module's, if that has any. Otherwise the errors are about the one that comes nearest.
void check_stage_pair(const Program& program, const Function& fragment, Budget& budget, Diagnostics& diagnostics);

}  // namespace wgslc
