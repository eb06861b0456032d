// What a pipeline must know about a SPIR-V module, read from the module itself, so that any compiler's output will do.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <vulkan/vulkan.h>

namespace wgslc::amd {

/// Descriptor types by binding.
using DescriptorSet = std::map<uint32_t, VkDescriptorType>;

struct EntryPoint {
  std::string name;
  VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
  std::vector<DescriptorSet> sets;
};

/// Throws if the words are not a module of vertex, fragment and compute shaders.
std::vector<EntryPoint> read_entry_points(std::span<const uint32_t> spirv);

}  // namespace wgslc::amd
