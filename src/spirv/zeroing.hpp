// Workgroup memory starts at zero (§7.3).
#pragma once

#include "spirv/stage_interface.hpp"

namespace wgslc {

// Writes the start of a compute entry point: all invocations zero the variables together, then meet at one barrier.
void zero_workgroup_memory(const EmitContext& context, const EntryFunction& function, StageInterface& interface);

}  // namespace wgslc
