// Builds the acceleration structures that ray queries search.
#pragma once

#include "support/device.hpp"
#include "support/gpu.hpp"

namespace wgslc::test {

VkAccelerationStructureKHR build_scene(const Scene& scene, Objects& objects);

}  // namespace wgslc::test
