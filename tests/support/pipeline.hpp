// Builds a pass's pipeline and descriptor sets from reflection.
#pragma once

#include <functional>

#include "support/resources.hpp"

namespace wgslc::test {

/// Records one run of a pass.
using Recorder = std::function<void(VkCommandBuffer)>;

Recorder prepare(const Dispatch& dispatch, Objects& objects, DeviceResources& resources);
Recorder prepare(const Draw& draw, Objects& objects, DeviceResources& resources);

}  // namespace wgslc::test
