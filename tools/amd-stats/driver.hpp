// Mesa's Vulkan driver for AMD (RADV), which compiles pipelines for a GPU that is not there.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "interface.hpp"

namespace wgslc::amd {

/// The driver's figures under its own names, such as `Instructions` and `VGPRs`.
using Statistics = std::map<std::string, uint64_t>;

/// Opens the driver for one of Mesa's GPU families, such as `navi21`. It stays open for the life of the process.
VkDevice open_driver(const std::string& family);

/// Compiles one stage on its own. Throws if the driver refuses it.
Statistics compile(VkDevice device, std::span<const uint32_t> spirv, const EntryPoint& entry);

}  // namespace wgslc::amd
