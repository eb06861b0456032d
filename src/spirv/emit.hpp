// The second step's output: SPIR-V for a pipeline's entry points.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"

namespace wgslc {

std::vector<uint32_t> emit_spirv(const Pipeline& pipeline, Diagnostics& diagnostics);

// What a module with only this entry point needs of the device.
std::vector<std::string> vulkan_features(const Pipeline& pipeline, const Pipeline::Entry& entry, Budget& budget,
                                         Diagnostics& diagnostics);

}  // namespace wgslc
