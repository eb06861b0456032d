// Builds a pass's pipeline and descriptor sets from reflection.
#include "support/pipeline.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace wgslc::test {
namespace {

uint32_t count(const auto& list) { return static_cast<uint32_t>(list.size()); }

const EntryPointInfo& find_entry_point(const Shader& shader, Stage stage, std::string_view name = {}) {
  for (const EntryPointInfo& entry : shader.reflection.entry_points) {
    if (entry.stage == stage && (name.empty() || entry.name == name)) return entry;
  }
  throw std::runtime_error("the module lacks an entry point that the pass needs");
}

const Shader& vertex_shader(const Draw& draw) {
  for (const EntryPointInfo& entry : draw.shader.reflection.entry_points) {
    if (entry.stage == Stage::vertex) return draw.shader;
  }
  static const Shader kCovering = compile(R"(
    struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
    @vertex fn cover(@builtin(vertex_index) i: u32) -> Corner {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Corner(vec4f(xy, 0.5, 1), xy * vec2(0.5, -0.5) + 0.5);
    })");
  return kCovering;
}

VkShaderStageFlagBits stage_bit(Stage stage) {
  if (stage == Stage::compute) return VK_SHADER_STAGE_COMPUTE_BIT;
  return stage == Stage::vertex ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
}

VkDescriptorType descriptor_type(BindingKind kind) {
  switch (kind) {
    case BindingKind::uniform_buffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case BindingKind::storage_buffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case BindingKind::sampler:
    case BindingKind::comparison_sampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case BindingKind::storage_texture: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case BindingKind::acceleration_structure: return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    default: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  }
}

/// What one binding number holds: a resource, or a texture and a sampler.
using Slot = std::map<std::string, const BindingInfo*>;

VkDescriptorType descriptor_type(const Slot& slot) {
  const VkDescriptorType first = descriptor_type(slot.begin()->second->kind);
  return first == descriptor_type(slot.rbegin()->second->kind) ? first : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

/// A pipeline's layout, with the descriptor sets and push constants that go into it.
class Arguments {
 public:
  Arguments(const std::vector<const EntryPointInfo*>& entries, Words immediates, Objects& objects,
            DeviceResources& resources)
      : immediates_(std::move(immediates)) {
    std::vector<Set> sets;
    for (const EntryPointInfo* entry : entries) {
      for (const BindingInfo& binding : entry->bindings) {
        sets.resize(std::max<size_t>(sets.size(), binding.set + 1));
        sets[binding.set][binding.binding][binding.name] = &binding;
      }
      stages_ |= stage_bit(entry->stage);
      push_size_ = std::max(push_size_, entry->push_constant_size);
    }
    if (push_size_ > immediates_.size() * sizeof(uint32_t)) throw std::runtime_error("too few immediates were given");

    std::vector<VkDescriptorSetLayout> layouts;
    layouts.reserve(sets.size());
    for (const Set& set : sets) layouts.push_back(add_set(set, objects, resources));
    const VkPushConstantRange range{.stageFlags = stages_, .size = push_size_};
    layout_ = objects.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                           {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                            .setLayoutCount = count(layouts),
                            .pSetLayouts = layouts.data(),
                            .pushConstantRangeCount = push_size_ == 0 ? 0U : 1U,
                            .pPushConstantRanges = &range});
  }

  [[nodiscard]] VkPipelineLayout layout() const { return layout_; }

  void bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) const {
    vkCmdBindPipeline(commands, point, pipeline);
    if (!sets_.empty()) vkCmdBindDescriptorSets(commands, point, layout_, 0, count(sets_), sets_.data(), 0, nullptr);
    if (push_size_ != 0) vkCmdPushConstants(commands, layout_, stages_, 0, push_size_, immediates_.data());
  }

 private:
  using Set = std::map<uint32_t, Slot>;

  VkDescriptorSetLayout add_set(const Set& set, Objects& objects, DeviceResources& resources) {
    std::vector<VkDescriptorSetLayoutBinding> slots;
    std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};  // A pool cannot be empty.
    for (const auto& [number, slot] : set) {
      const uint32_t descriptors = count(resources.names_in(*slot.begin()->second));
      slots.push_back({number, descriptor_type(slot), descriptors, stages_, nullptr});
      sizes.push_back({descriptor_type(slot), descriptors});
    }
    VkDescriptorSetLayout layout = objects.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = count(slots),
                                                 .pBindings = slots.data()});
    const VkDescriptorSetAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = objects.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                       {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = 1,
                                        .poolSizeCount = count(sizes),
                                        .pPoolSizes = sizes.data()}),
        .descriptorSetCount = 1,
        .pSetLayouts = &layout};
    check(vkAllocateDescriptorSets(objects.device(), &allocation, &sets_.emplace_back()));
    for (const VkDescriptorSetLayoutBinding& place : slots) {
      for (uint32_t element = 0; element < place.descriptorCount; ++element)
        write_descriptor(place.binding, element, set.at(place.binding), objects.device(), resources);
    }
    return layout;
  }

  void write_descriptor(uint32_t number, uint32_t element, const Slot& slot, VkDevice device,
                        DeviceResources& resources) {
    VkDescriptorBufferInfo buffer{};
    VkDescriptorImageInfo image{};
    VkAccelerationStructureKHR scene = VK_NULL_HANDLE;
    for (const auto& [name, whole] : slot) {
      BindingInfo binding = *whole;
      binding.name = resources.names_in(*whole).at(element);
      if (binding.kind == BindingKind::uniform_buffer || binding.kind == BindingKind::storage_buffer) {
        buffer = resources.buffer(binding.name, binding.min_size);
      } else if (binding.kind == BindingKind::acceleration_structure) {
        scene = resources.scene(binding.name);
      } else {
        resources.add_image_or_sampler(binding, image);
      }
    }
    const VkWriteDescriptorSetAccelerationStructureKHR scenes{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        .accelerationStructureCount = 1,
        .pAccelerationStructures = &scene};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .pNext = scene == VK_NULL_HANDLE ? nullptr : &scenes,
                                     .dstSet = sets_.back(),
                                     .dstBinding = number,
                                     .dstArrayElement = element,
                                     .descriptorCount = 1,
                                     .descriptorType = descriptor_type(slot),
                                     .pImageInfo = &image,
                                     .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
  }

  Words immediates_;
  VkShaderStageFlags stages_ = 0;
  uint32_t push_size_ = 0;
  std::vector<VkDescriptorSet> sets_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
};

VkPipelineShaderStageCreateInfo make_stage(const Shader& shader, const EntryPointInfo& entry, Objects& objects) {
  // The tests see the words as they were emitted, so that those which look for an instruction still hold.
  const Words spirv = std::getenv("WGSLC_OPTIMIZE") == nullptr ? shader.spirv : optimize(shader.spirv);
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = stage_bit(entry.stage),
          .module = objects.make(vkCreateShaderModule, vkDestroyShaderModule,
                                 {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                  .codeSize = spirv.size() * sizeof(uint32_t),
                                  .pCode = spirv.data()}),
          .pName = entry.name.c_str()};
}

std::vector<VkVertexInputAttributeDescription> vertex_attributes(const EntryPointInfo& vertex) {
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const InterfaceInfo& input : vertex.inputs) {
    if (!input.location) continue;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
    if (occurrences(input.type, "u32") != 0) format = VK_FORMAT_R32G32B32A32_UINT;
    if (occurrences(input.type, "i32") != 0) format = VK_FORMAT_R32G32B32A32_SINT;
    attributes.push_back({.location = *input.location, .format = format, .offset = 16 * count(attributes)});
  }
  return attributes;
}

/// The textures that a draw renders to.
struct Targets {
  Targets(const Draw& draw, DeviceResources& resources) {
    for (const std::string& name : draw.colors) {
      const DeviceResources::Target color = resources.target(name);
      colors.push_back(attachment(color.view));
      color_formats.push_back(color.format);
      area.extent = color.extent;
      samples = color.samples;
    }
    if (draw.depth.empty()) return;
    const DeviceResources::Target target = resources.target(draw.depth);
    depth = attachment(target.view);
    depth_format = target.format;
    if (samples == VK_SAMPLE_COUNT_1_BIT) return;
    depth.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    depth.clearValue.depthStencil.depth = 1;
  }

  static VkRenderingAttachmentInfo attachment(VkImageView view) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view,
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  }

  std::vector<VkRenderingAttachmentInfo> colors;
  std::vector<VkFormat> color_formats;
  VkRenderingAttachmentInfo depth = attachment(VK_NULL_HANDLE);
  VkFormat depth_format = VK_FORMAT_UNDEFINED;
  VkRect2D area{};
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

VkPipeline make_render_pipeline(const Draw& draw, const Targets& targets, VkPipelineLayout layout, Objects& objects) {
  const EntryPointInfo& vertex = find_entry_point(vertex_shader(draw), Stage::vertex);
  const std::array stages{make_stage(vertex_shader(draw), vertex, objects),
                          make_stage(draw.shader, find_entry_point(draw.shader, Stage::fragment), objects)};
  const auto attributes = vertex_attributes(vertex);
  const VkVertexInputBindingDescription stream{.stride = 16 * count(attributes)};
  const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                   .vertexBindingDescriptionCount = attributes.empty() ? 0U : 1U,
                                                   .pVertexBindingDescriptions = &stream,
                                                   .vertexAttributeDescriptionCount = count(attributes),
                                                   .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = draw.points ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};

  const auto width = static_cast<float>(targets.area.extent.width);
  const auto height = static_cast<float>(targets.area.extent.height);
  const VkViewport viewport{0, draw.y_up ? height : 0, width, draw.y_up ? -height : height, 0, 1};
  const VkPipelineViewportStateCreateInfo view{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                               .viewportCount = 1,
                                               .pViewports = &viewport,
                                               .scissorCount = 1,
                                               .pScissors = &targets.area};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = targets.samples};
  const VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                    .depthTestEnable = VK_TRUE,
                                                    .depthWriteEnable = VK_TRUE,
                                                    .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};

  VkPipelineColorBlendAttachmentState blend{.colorWriteMask = 0xF};
  if (draw.dual_source_blend) {
    blend.blendEnable = VK_TRUE;
    blend.srcColorBlendFactor = blend.srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE;
    blend.dstColorBlendFactor = blend.dstAlphaBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR;
  }
  const std::vector blends(targets.colors.size(), blend);
  const VkPipelineColorBlendStateCreateInfo output{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                   .attachmentCount = count(blends),
                                                   .pAttachments = blends.data()};
  const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                              .viewMask = draw.view_mask,
                                              .colorAttachmentCount = count(targets.color_formats),
                                              .pColorAttachmentFormats = targets.color_formats.data(),
                                              .depthAttachmentFormat = targets.depth_format};

  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &formats,
                                          .stageCount = count(stages),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &view,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &output,
                                          .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateGraphicsPipelines(objects.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return objects.own(pipeline, vkDestroyPipeline);
}

}  // namespace

Recorder prepare(const Dispatch& dispatch, Objects& objects, DeviceResources& resources) {
  const EntryPointInfo& entry = find_entry_point(dispatch.shader, Stage::compute, dispatch.entry_point);
  const Arguments arguments({&entry}, dispatch.immediates, objects, resources);

  std::vector<VkSpecializationMapEntry> constants;
  Words values;
  for (const auto& [name, value] : dispatch.specialization) {
    const auto found = std::ranges::find(entry.overrides, name, &OverrideInfo::name);
    if (found == entry.overrides.end()) throw std::runtime_error("reflection lists no override '" + name + "'");
    constants.push_back({found->spec_id, 4 * count(values), found->type == ScalarType::f16 ? 2U : 4U});
    values.push_back(value.bits);
  }
  const VkSpecializationInfo specialization{count(constants), constants.data(), 4 * values.size(), values.data()};
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroup{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = entry.subgroup_size};

  VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                   .stage = make_stage(dispatch.shader, entry, objects),
                                   .layout = arguments.layout()};
  info.stage.pSpecializationInfo = &specialization;
  if (entry.subgroup_size != 0) {
    info.stage.pNext = &subgroup;
    info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  }
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(objects.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  objects.own(pipeline, vkDestroyPipeline);

  return [=, size = dispatch.workgroups](VkCommandBuffer commands) {
    arguments.bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands, size[0], size[1], size[2]);
  };
}

Recorder prepare(const Draw& draw, Objects& objects, DeviceResources& resources) {
  const Arguments arguments(
      {&find_entry_point(vertex_shader(draw), Stage::vertex), &find_entry_point(draw.shader, Stage::fragment)},
      draw.immediates, objects, resources);
  const Targets targets(draw, resources);
  VkPipeline pipeline = make_render_pipeline(draw, targets, arguments.layout(), objects);

  return [=, &draw, &resources](VkCommandBuffer commands) {
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = targets.area,
                                    .layerCount = 1,
                                    .viewMask = draw.view_mask,
                                    .colorAttachmentCount = count(targets.colors),
                                    .pColorAttachments = targets.colors.data(),
                                    .pDepthAttachment = &targets.depth};
    vkCmdBeginRendering(commands, &rendering);
    arguments.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (!draw.vertex_buffer.empty()) {
      const VkDescriptorBufferInfo stream = resources.buffer(draw.vertex_buffer);
      vkCmdBindVertexBuffers(commands, 0, 1, &stream.buffer, &stream.offset);
    }
    if (draw.indirect.empty()) {
      vkCmdDraw(commands, draw.vertices, draw.instances, draw.first_vertex, draw.first_instance);
    } else {
      constexpr uint32_t kStride = sizeof(VkDrawIndirectCommand);
      const VkDescriptorBufferInfo draws = resources.buffer(draw.indirect);
      vkCmdDrawIndirect(commands, draws.buffer, draws.offset, static_cast<uint32_t>(draws.range / kStride), kStride);
    }
    vkCmdEndRendering(commands);
  };
}

}  // namespace wgslc::test
