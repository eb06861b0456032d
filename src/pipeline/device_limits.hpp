// What an entry point may ask of the device.
#pragma once

#include "pipeline/pipeline.hpp"

namespace wgslc {

void check_workgroup_storage(const Pipeline& pipeline, const Pipeline::Entry& entry, bool warn_of_unknowns,
                             Budget& budget, Diagnostics& diagnostics);
void check_workgroup_size(const Pipeline& pipeline, const Pipeline::Entry& entry, Diagnostics& diagnostics);

// The defaults of WebGPU's other limits, so far as one shader can break them.
void check_webgpu_limits(const Pipeline& pipeline, const Pipeline::Entry& entry, Diagnostics& diagnostics);

}  // namespace wgslc
