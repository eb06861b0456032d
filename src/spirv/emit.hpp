// The second step's output: SPIR-V for a pipeline's entry points.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"

namespace wgslc {

std::vector<uint32_t> emit_spirv(const Pipeline& pipeline, Diagnostics& diagnostics);

// What that SPIR-V needs of the device. Vulkan checks a module as a whole, whichever entry point a pipeline uses.
struct DeviceNeeds {
  std::vector<std::string> features;
  std::vector<std::string> extensions;
  bool subgroups = false;
  bool subgroup_matrices = false;
};
DeviceNeeds device_needs(const Pipeline& pipeline, Diagnostics& diagnostics);

}  // namespace wgslc
