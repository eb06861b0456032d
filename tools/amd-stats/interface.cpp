// Asks SPIRV-Cross for a module's entry points, and for the descriptors that each one uses.
#include "interface.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <utility>

#include <spirv_cross_c.h>

namespace wgslc::amd {
namespace {

constexpr std::array<std::pair<spvc_resource_type, VkDescriptorType>, 6> kDescriptorTypes{{
    {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
    {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
    {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
    {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
    {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, VK_DESCRIPTOR_TYPE_SAMPLER},
}};

VkShaderStageFlagBits stage_of(SpvExecutionModel model) {
  if (model == SpvExecutionModelVertex) return VK_SHADER_STAGE_VERTEX_BIT;
  if (model == SpvExecutionModelFragment) return VK_SHADER_STAGE_FRAGMENT_BIT;
  if (model == SpvExecutionModelGLCompute) return VK_SHADER_STAGE_COMPUTE_BIT;
  throw std::runtime_error("an entry point is not a vertex, fragment or compute shader");
}

class Reader {
 public:
  explicit Reader(std::span<const uint32_t> spirv) {
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS) throw std::bad_alloc();
    context_.reset(context);
    spvc_parsed_ir parsed = nullptr;
    check(spvc_context_parse_spirv(context, spirv.data(), spirv.size(), &parsed));
    check(spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &module_));
  }

  std::vector<EntryPoint> entry_points() {
    const spvc_entry_point* first = nullptr;
    size_t count = 0;
    check(spvc_compiler_get_entry_points(module_, &first, &count));
    std::vector<EntryPoint> entries;
    for (const spvc_entry_point& entry : std::span(first, count)) {
      entries.push_back({.name = entry.name, .stage = stage_of(entry.execution_model), .sets = sets_of(entry)});
    }
    return entries;
  }

 private:
  void check(spvc_result result) const {
    if (result != SPVC_SUCCESS) throw std::runtime_error(spvc_context_get_last_error_string(context_.get()));
  }

  std::vector<DescriptorSet> sets_of(const spvc_entry_point& entry) {
    check(spvc_compiler_set_entry_point(module_, entry.name, entry.execution_model));
    spvc_set active = nullptr;
    check(spvc_compiler_get_active_interface_variables(module_, &active));
    spvc_resources resources = nullptr;
    check(spvc_compiler_create_shader_resources_for_active_variables(module_, &resources, active));

    std::vector<DescriptorSet> sets;
    for (const auto& [kind, type] : kDescriptorTypes) {
      const spvc_reflected_resource* first = nullptr;
      size_t count = 0;
      check(spvc_resources_get_resource_list_for_type(resources, kind, &first, &count));
      for (const spvc_reflected_resource& resource : std::span(first, count)) {
        const size_t set = spvc_compiler_get_decoration(module_, resource.id, SpvDecorationDescriptorSet);
        const uint32_t binding = spvc_compiler_get_decoration(module_, resource.id, SpvDecorationBinding);
        sets.resize(std::max(sets.size(), set + 1));
        const auto [slot, is_new] = sets[set].emplace(binding, type);
        // Only a texture and a sampler may share a binding.
        if (!is_new && slot->second != type) slot->second = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
      }
    }
    return sets;
  }

  std::unique_ptr<spvc_context_s, decltype(&spvc_context_destroy)> context_{nullptr, spvc_context_destroy};
  spvc_compiler module_ = nullptr;
};

}  // namespace

std::vector<EntryPoint> read_entry_points(std::span<const uint32_t> spirv) { return Reader(spirv).entry_points(); }

}  // namespace wgslc::amd
