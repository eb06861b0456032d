// Workgroup memory starts at zero (§7.3).
#pragma once

#include <array>

#include "spirv/emitter.hpp"

namespace wgslc {

// Writes the start of a compute entry point: all invocations zero the variables together, then meet at one barrier.
void zero_workgroup_memory(Emitter& emitter, const Pipeline::Entry& entry, const std::array<Size, 3>& workgroup_size,
                           StageInterface& interface);

}  // namespace wgslc
