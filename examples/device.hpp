// The Vulkan that the example programs share. `new_layout` and `bind` are the parts that use reflection.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>
#include <wgslc/wgslc.hpp>

namespace example {

inline void require(VkResult result) {
  if (result != VK_SUCCESS) throw std::runtime_error("Vulkan failed with result " + std::to_string(result));
}

inline void require(const wgslc::Report& report) {
  if (!report.ok()) throw std::runtime_error(wgslc::render(report));
}

inline VkShaderStageFlagBits stage_bit(wgslc::Stage stage) {
  if (stage == wgslc::Stage::compute) return VK_SHADER_STAGE_COMPUTE_BIT;
  return stage == wgslc::Stage::vertex ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
}

inline VkDescriptorType descriptor_type(const wgslc::BindingInfo& binding) {
  switch (binding.kind) {
    case wgslc::BindingKind::uniform_buffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case wgslc::BindingKind::storage_buffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case wgslc::BindingKind::sampled_texture: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case wgslc::BindingKind::sampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    default: throw std::runtime_error("this program has no resource of the kind of '" + binding.name + "'");
  }
}

struct Buffer {
  VkBuffer handle{};
  void* memory = nullptr;
  size_t size = 0;

  template <typename T>
  [[nodiscard]] std::span<T> as() const {
    return {static_cast<T*>(memory), size / sizeof(T)};
  }
};

struct Image {
  static constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;
  static constexpr VkImageSubresourceRange kWhole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

  VkImage handle{};
  VkImageView view{};
};

/// One of these, for a shader's variable.
struct Resource {
  VkBuffer buffer{};
  VkImageView image{};
  VkSampler sampler{};
};

struct Layout {
  VkPipelineLayout handle{};
  std::vector<VkDescriptorSet> sets;
};

/// The first Vulkan device, and the owner of all that is made on it.
class Device {
 public:
  explicit Device(VkQueueFlags work) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instance_info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                             .pApplicationInfo = &application};
    VkInstance instance{};
    require(vkCreateInstance(&instance_info, nullptr, &instance));
    undo_.emplace_back([instance] { vkDestroyInstance(instance, nullptr); });
    uint32_t count = 1;
    vkEnumeratePhysicalDevices(instance, &count, &physical_);
    if (physical_ == VK_NULL_HANDLE) throw std::runtime_error("there is no Vulkan device");

    std::array<VkQueueFamilyProperties, 16> families{};
    count = families.size();
    vkGetPhysicalDeviceQueueFamilyProperties(physical_, &count, families.data());
    while ((families.at(family_).queueFlags & work) != work) ++family_;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = family_,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device_info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue_info};
    require(vkCreateDevice(physical_, &device_info, nullptr, &device_));
    undo_.emplace_back([this] { vkDestroyDevice(device_, nullptr); });
    vkGetDeviceQueue(device_, family_, 0, &queue_);
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() { destroy_all_but(0); }

  [[nodiscard]] size_t object_count() const { return undo_.size(); }

  void destroy_all_but(size_t oldest) {
    for (; undo_.size() > oldest; undo_.pop_back()) undo_.back()();
  }

  template <typename Info, typename Handle, typename Destroy>
  Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*), Destroy destroy,
                const Info& info) {
    Handle handle{};
    require(make(device_, &info, nullptr, &handle));
    undo_.emplace_back([=, this] { destroy(device_, handle, nullptr); });
    return handle;
  }

  template <typename Info>
  VkPipeline new_pipeline(VkResult (*make)(VkDevice, VkPipelineCache, uint32_t, const Info*,
                                           const VkAllocationCallbacks*, VkPipeline*),
                          const Info& info) {
    VkPipeline pipeline{};
    require(make(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    undo_.emplace_back([=, this] { vkDestroyPipeline(device_, pipeline, nullptr); });
    return pipeline;
  }

  /// It refers to the entry point's name.
  VkPipelineShaderStageCreateInfo new_stage(const std::vector<uint32_t>& spirv, const wgslc::EntryPointInfo& entry) {
    const VkShaderModule shader = create(vkCreateShaderModule, vkDestroyShaderModule,
                                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                          .codeSize = spirv.size() * sizeof(uint32_t),
                                          .pCode = spirv.data()});
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage_bit(entry.stage),
            .module = shader,
            .pName = entry.name.c_str()};
  }

  Buffer new_buffer(size_t size) {
    constexpr VkBufferUsageFlags kUses = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                         VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    Buffer buffer{.size = size};
    buffer.handle = create(vkCreateBuffer, vkDestroyBuffer,
                           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = kUses});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer.handle, &needs);
    const VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    require(vkBindBufferMemory(device_, buffer.handle, memory, 0));
    require(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &buffer.memory));
    return buffer;
  }

  Image new_image(uint32_t side, VkImageUsageFlags uses) {
    Image image;
    image.handle = create(vkCreateImage, vkDestroyImage,
                          {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = VK_IMAGE_TYPE_2D,
                           .format = Image::kFormat,
                           .extent = {side, side, 1},
                           .mipLevels = 1,
                           .arrayLayers = 1,
                           .samples = VK_SAMPLE_COUNT_1_BIT,
                           .usage = uses});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, image.handle, &needs);
    require(vkBindImageMemory(device_, image.handle, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
    image.view = create(vkCreateImageView, vkDestroyImageView,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                         .image = image.handle,
                         .viewType = VK_IMAGE_VIEW_TYPE_2D,
                         .format = Image::kFormat,
                         .subresourceRange = Image::kWhole});
    return image;
  }

  /// For the entry points together, with a descriptor set for each group.
  Layout new_layout(const wgslc::Reflection& reflection) {
    std::vector<std::map<uint32_t, VkDescriptorSetLayoutBinding>> sets;
    for (const wgslc::EntryPointInfo& entry : reflection.entry_points) {
      for (const wgslc::BindingInfo& binding : entry.bindings) {
        if (binding.set >= sets.size()) sets.resize(binding.set + 1);
        VkDescriptorSetLayoutBinding& slot = sets[binding.set][binding.binding];
        slot = {binding.binding, descriptor_type(binding), binding.descriptor_count,
                slot.stageFlags | stage_bit(entry.stage)};
      }
    }
    Layout layout;
    std::vector<VkDescriptorSetLayout> set_layouts;
    for (const auto& by_number : sets) {
      std::vector<VkDescriptorSetLayoutBinding> slots;
      slots.reserve(by_number.size());
      for (const auto& [number, slot] : by_number) slots.push_back(slot);
      set_layouts.push_back(create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                   {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                    .bindingCount = static_cast<uint32_t>(slots.size()),
                                    .pBindings = slots.data()}));
      layout.sets.push_back(new_set(set_layouts.back(), slots));
    }
    layout.handle = create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                           {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                            .setLayoutCount = static_cast<uint32_t>(set_layouts.size()),
                            .pSetLayouts = set_layouts.data()});
    return layout;
  }

  void bind(const Layout& layout, const wgslc::BindingInfo& binding, const Resource& resource) {
    const bool is_uniform = binding.kind == wgslc::BindingKind::uniform_buffer;
    const VkDescriptorBufferInfo buffer{resource.buffer, 0, is_uniform ? binding.min_size : VK_WHOLE_SIZE};
    const VkDescriptorImageInfo image{resource.sampler, resource.image, VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = layout.sets[binding.set],
                                     .dstBinding = binding.binding,
                                     .descriptorCount = 1,
                                     .descriptorType = descriptor_type(binding),
                                     .pImageInfo = &image,
                                     .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }

  /// The host can read all that the commands write.
  VkCommandBuffer record(const std::function<void(VkCommandBuffer)>& add_commands) {
    const VkCommandPool pool =
        create(vkCreateCommandPool, vkDestroyCommandPool,
               {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family_});
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands{};
    require(vkAllocateCommandBuffers(device_, &info, &commands));
    require(vkBeginCommandBuffer(commands, &begin));
    add_commands(commands);
    const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    require(vkEndCommandBuffer(commands));
    return commands;
  }

  void run(VkCommandBuffer commands) {
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    require(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
    require(vkQueueWaitIdle(queue_));
  }

 private:
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((needs.memoryTypeBits >> type & 1) == 0 || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
        continue;
      return create(
          vkAllocateMemory, vkFreeMemory,
          {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type});
    }
    throw std::runtime_error("the device has no memory of the kind that is needed");
  }

  VkDescriptorSet new_set(VkDescriptorSetLayout layout, const std::vector<VkDescriptorSetLayoutBinding>& slots) {
    std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};  // A pool may not be empty.
    for (const VkDescriptorSetLayoutBinding& slot : slots) sizes.push_back({slot.descriptorType, slot.descriptorCount});
    const VkDescriptorPool pool = create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                          .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool,
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set{};
    require(vkAllocateDescriptorSets(device_, &info, &set));
    return set;
  }

  std::vector<std::function<void()>> undo_;  // Destroys what was created, last first.
  VkPhysicalDevice physical_{};
  VkDevice device_{};
  uint32_t family_ = 0;
  VkQueue queue_{};
};

inline void use_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline,
                         const Layout& layout) {
  vkCmdBindPipeline(commands, point, pipeline);
  if (layout.sets.empty()) return;
  vkCmdBindDescriptorSets(commands, point, layout.handle, 0, static_cast<uint32_t>(layout.sets.size()),
                          layout.sets.data(), 0, nullptr);
}

}  // namespace example
