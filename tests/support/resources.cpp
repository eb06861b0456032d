// The device's copies of a run's buffers and textures.
#include "support/resources.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "support/scenes.hpp"

namespace wgslc::test {
namespace {

/// On each side of a buffer. It is a multiple of any offset alignment that Vulkan allows.
constexpr size_t kGuardWords = 256;

/// With the bytes in a texel.
std::pair<VkFormat, uint32_t> vulkan_format(const std::string& name) {
  static const std::map<std::string, std::pair<VkFormat, uint32_t>> kFormats{
      {"r8unorm", {VK_FORMAT_R8_UNORM, 1}},
      {"r8snorm", {VK_FORMAT_R8_SNORM, 1}},
      {"r8uint", {VK_FORMAT_R8_UINT, 1}},
      {"r8sint", {VK_FORMAT_R8_SINT, 1}},
      {"r16unorm", {VK_FORMAT_R16_UNORM, 2}},
      {"r16snorm", {VK_FORMAT_R16_SNORM, 2}},
      {"r16uint", {VK_FORMAT_R16_UINT, 2}},
      {"r16sint", {VK_FORMAT_R16_SINT, 2}},
      {"r16float", {VK_FORMAT_R16_SFLOAT, 2}},
      {"r32uint", {VK_FORMAT_R32_UINT, 4}},
      {"r32sint", {VK_FORMAT_R32_SINT, 4}},
      {"r32float", {VK_FORMAT_R32_SFLOAT, 4}},
      {"r64uint", {VK_FORMAT_R64_UINT, 8}},
      {"rg8unorm", {VK_FORMAT_R8G8_UNORM, 2}},
      {"rg8snorm", {VK_FORMAT_R8G8_SNORM, 2}},
      {"rg8uint", {VK_FORMAT_R8G8_UINT, 2}},
      {"rg8sint", {VK_FORMAT_R8G8_SINT, 2}},
      {"rg16unorm", {VK_FORMAT_R16G16_UNORM, 4}},
      {"rg16snorm", {VK_FORMAT_R16G16_SNORM, 4}},
      {"rg16uint", {VK_FORMAT_R16G16_UINT, 4}},
      {"rg16sint", {VK_FORMAT_R16G16_SINT, 4}},
      {"rg16float", {VK_FORMAT_R16G16_SFLOAT, 4}},
      {"rg32uint", {VK_FORMAT_R32G32_UINT, 8}},
      {"rg32sint", {VK_FORMAT_R32G32_SINT, 8}},
      {"rg32float", {VK_FORMAT_R32G32_SFLOAT, 8}},
      {"rgba8unorm", {VK_FORMAT_R8G8B8A8_UNORM, 4}},
      {"rgba8snorm", {VK_FORMAT_R8G8B8A8_SNORM, 4}},
      {"rgba8uint", {VK_FORMAT_R8G8B8A8_UINT, 4}},
      {"rgba8sint", {VK_FORMAT_R8G8B8A8_SINT, 4}},
      {"rgba16unorm", {VK_FORMAT_R16G16B16A16_UNORM, 8}},
      {"rgba16snorm", {VK_FORMAT_R16G16B16A16_SNORM, 8}},
      {"rgba16uint", {VK_FORMAT_R16G16B16A16_UINT, 8}},
      {"rgba16sint", {VK_FORMAT_R16G16B16A16_SINT, 8}},
      {"rgba16float", {VK_FORMAT_R16G16B16A16_SFLOAT, 8}},
      {"rgba32uint", {VK_FORMAT_R32G32B32A32_UINT, 16}},
      {"rgba32sint", {VK_FORMAT_R32G32B32A32_SINT, 16}},
      {"rgba32float", {VK_FORMAT_R32G32B32A32_SFLOAT, 16}},
      {"bgra8unorm", {VK_FORMAT_B8G8R8A8_UNORM, 4}},
      {"rgb10a2unorm", {VK_FORMAT_A2B10G10R10_UNORM_PACK32, 4}},
      {"rgb10a2uint", {VK_FORMAT_A2B10G10R10_UINT_PACK32, 4}},
      {"rg11b10ufloat", {VK_FORMAT_B10G11R11_UFLOAT_PACK32, 4}},
      {"depth32float", {VK_FORMAT_D32_SFLOAT, 4}},
  };
  return kFormats.at(name);
}

/// Every use that the format allows.
VkImageUsageFlags usage_of(const Texture& texture, VkFormat format) {
  VkFormatProperties properties;
  vkGetPhysicalDeviceFormatProperties(adapter().handle, format, &properties);
  const auto allows = [&](VkFormatFeatureFlags feature) { return (properties.optimalTilingFeatures & feature) != 0; };
  VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (format != VK_FORMAT_R64_UINT) usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
  if (format == VK_FORMAT_D32_SFLOAT) return usage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  if (texture.samples == 1 && allows(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  if (texture.dimension == TextureDimension::d2 && allows(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT)) {
    usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  }
  return usage;
}

VkImageType image_type(TextureDimension dimension) {
  if (dimension == TextureDimension::d1) return VK_IMAGE_TYPE_1D;
  return dimension == TextureDimension::d3 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

VkImageViewType view_type(const TextureInfo& texture) {
  switch (texture.dimension) {
    case TextureDimension::d1: return VK_IMAGE_VIEW_TYPE_1D;
    case TextureDimension::d2: return texture.arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    case TextureDimension::d3: return VK_IMAGE_VIEW_TYPE_3D;
    default: return texture.arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
  }
}

template <typename Resource>
const Resource& find(const std::map<std::string, Resource>& resources, const std::string& name) {
  if (!resources.contains(name)) throw std::runtime_error("the test gives no resource for '" + name + "'");
  return resources.at(name);
}

}  // namespace

DeviceResources::DeviceResources(Objects& objects, Resources& host) : objects_(objects), host_(host) {
  for (const auto& [name, contents] : host.buffers) buffers_[name] = make_buffer(contents);
  for (const auto& [name, texture] : host.textures) images_[name] = make_image(texture);
}

DeviceResources::Staging DeviceResources::make_staging(size_t word_count) {
  VkBuffer handle = objects_.make(vkCreateBuffer, vkDestroyBuffer,
                                  {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                   .size = word_count * sizeof(uint32_t),
                                   .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(objects_.device(), handle, &requirements);
  VkDeviceMemory memory =
      objects_.allocate(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                                          VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
  check(vkBindBufferMemory(objects_.device(), handle, memory, 0));
  void* mapped = nullptr;
  check(vkMapMemory(objects_.device(), memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  return {.handle = handle, .words = {static_cast<uint32_t*>(mapped), word_count}};
}

DeviceResources::Buffer DeviceResources::make_buffer(const Words& contents) {
  const Staging staging = make_staging(contents.size() + (2 * kGuardWords));
  std::ranges::fill(staging.words, kGuardWord);
  std::ranges::copy(contents, staging.words.subspan(kGuardWords).begin());

  VkBuffer handle = objects_.make(vkCreateBuffer, vkDestroyBuffer,
                                  {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                   .size = staging.words.size_bytes(),
                                   .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                            VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT});
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(objects_.device(), handle, &requirements);
  check(vkBindBufferMemory(objects_.device(), handle,
                           objects_.allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
  return {.handle = handle, .staging = staging};
}

DeviceResources::Image DeviceResources::make_image(const Texture& texture) {
  const auto [format, texel_bytes] = vulkan_format(texture.format);
  const VkImageAspectFlags aspect =
      format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  const VkImageCreateFlags cube = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  Image image{.format = format, .range = {aspect, 0, texture.levels, 0, texture.layers}};
  image.handle = objects_.make(vkCreateImage, vkDestroyImage,
                               {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .flags = texture.dimension == TextureDimension::cube ? cube : 0,
                                .imageType = image_type(texture.dimension),
                                .format = format,
                                .extent = {texture.width, texture.height, texture.depth},
                                .mipLevels = texture.levels,
                                .arrayLayers = texture.layers,
                                .samples = static_cast<VkSampleCountFlagBits>(texture.samples),
                                .usage = usage_of(texture, format)});
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(objects_.device(), image.handle, &requirements);
  check(vkBindImageMemory(objects_.device(), image.handle,
                          objects_.allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
  if (texture.samples > 1) return image;

  VkDeviceSize bytes = 0;
  for (uint32_t level = 0; level < texture.levels; ++level) {
    const auto shrink = [level](uint32_t size) { return std::max(size >> level, 1U); };
    const VkExtent3D extent{shrink(texture.width), shrink(texture.height), shrink(texture.depth)};
    image.levels.push_back(
        {.bufferOffset = bytes, .imageSubresource = {aspect, level, 0, texture.layers}, .imageExtent = extent});
    bytes += VkDeviceSize{texel_bytes} * extent.width * extent.height * extent.depth * texture.layers;
  }
  Words data = texture.data;
  data.resize((bytes + 3) / 4);
  image.staging = make_staging(data.size());
  std::ranges::copy(data, image.staging.words.begin());
  return image;
}

void DeviceResources::upload(VkCommandBuffer commands) const {
  for (const auto& [name, buffer] : buffers_) {
    const VkBufferCopy all{.size = buffer.staging.words.size_bytes()};
    vkCmdCopyBuffer(commands, buffer.staging.handle, buffer.handle, 1, &all);
  }
  for (const auto& [name, image] : images_) {
    const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .image = image.handle,
                                          .subresourceRange = image.range};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &to_general);
    if (!image.levels.empty()) {
      vkCmdCopyBufferToImage(commands, image.staging.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL,
                             static_cast<uint32_t>(image.levels.size()), image.levels.data());
    } else if (image.range.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) {
      const VkClearColorValue zero{};
      vkCmdClearColorImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, &zero, 1, &image.range);
    }
  }
  full_barrier(commands);
}

void DeviceResources::download(VkCommandBuffer commands) const {
  for (const auto& [name, buffer] : buffers_) {
    const VkBufferCopy all{.size = buffer.staging.words.size_bytes()};
    vkCmdCopyBuffer(commands, buffer.handle, buffer.staging.handle, 1, &all);
  }
  for (const auto& [name, image] : images_) {
    if (image.levels.empty()) continue;
    vkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, image.staging.handle,
                           static_cast<uint32_t>(image.levels.size()), image.levels.data());
  }
  full_barrier(commands);
}

void DeviceResources::read_back() {
  const auto intact = [](std::span<uint32_t> guard) {
    return std::ranges::all_of(guard, [](uint32_t word) { return word == kGuardWord; });
  };
  for (auto& [name, contents] : host_.buffers) {
    const std::span<uint32_t> all = buffers_.at(name).staging.words;
    if (!intact(all.first(kGuardWords)) || !intact(all.last(kGuardWords))) {
      throw std::runtime_error("a shader wrote outside the buffer '" + name + "'");
    }
    std::ranges::copy(all.subspan(kGuardWords, contents.size()), contents.begin());
  }
  for (auto& [name, texture] : host_.textures) {
    const std::span<uint32_t> all = images_.at(name).staging.words;
    texture.data.assign(all.begin(), all.end());
  }
}

VkDescriptorBufferInfo DeviceResources::buffer(const std::string& name, uint32_t min_size) const {
  if (find(host_.buffers, name).size() * sizeof(uint32_t) < min_size && !host_.allow_short_buffers) {
    throw std::runtime_error("'" + name + "' is under its minimum size");
  }
  return {.buffer = find(buffers_, name).handle,
          .offset = kGuardWords * sizeof(uint32_t),
          .range = host_.buffers.at(name).size() * sizeof(uint32_t)};
}

void DeviceResources::add_image_or_sampler(const BindingInfo& binding, VkDescriptorImageInfo& descriptor) {
  if (binding.texture) {
    descriptor.imageView = make_view(binding.name, view_type(*binding.texture));
    descriptor.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  } else {
    descriptor.sampler = make_sampler(binding);
  }
}

VkAccelerationStructureKHR DeviceResources::scene(const std::string& name) {
  return build_scene(find(host_.scenes, name), objects_);
}

std::vector<std::string> DeviceResources::names_in(const BindingInfo& binding) const {
  if (!binding.type.starts_with("binding_array<")) return {binding.name};
  std::vector<std::string> names;
  for (;;) {
    const std::string name = binding.name + "[" + std::to_string(names.size()) + "]";
    const bool is_given = host_.buffers.contains(name) || host_.textures.contains(name) ||
                          host_.samplers.contains(name) || host_.scenes.contains(name);
    if (binding.descriptor_count == 0 ? !is_given : names.size() == binding.descriptor_count) return names;
    names.push_back(name);
  }
}

DeviceResources::Target DeviceResources::target(const std::string& name) {
  const Texture& texture = find(host_.textures, name);
  return {.view = make_view(name, texture.layers == 1 ? VK_IMAGE_VIEW_TYPE_2D : VK_IMAGE_VIEW_TYPE_2D_ARRAY),
          .format = images_.at(name).format,
          .extent = {texture.width, texture.height},
          .samples = static_cast<VkSampleCountFlagBits>(texture.samples)};
}

VkImageView DeviceResources::make_view(const std::string& name, VkImageViewType type) {
  const Image& image = find(images_, name);
  return objects_.make(vkCreateImageView, vkDestroyImageView,
                       {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                        .image = image.handle,
                        .viewType = type,
                        .format = image.format,
                        .subresourceRange = image.range});
}

VkSampler DeviceResources::make_sampler(const BindingInfo& binding) {
  const Sampler& sampler = find(host_.samplers, binding.name);
  const VkFilter filter = sampler.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  const VkSamplerAddressMode address =
      sampler.repeat ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  return objects_.make(vkCreateSampler, vkDestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = filter,
                        .minFilter = filter,
                        .addressModeU = address,
                        .addressModeV = address,
                        .addressModeW = address,
                        .compareEnable = binding.kind == BindingKind::comparison_sampler ? VK_TRUE : VK_FALSE,
                        .compareOp = VK_COMPARE_OP_LESS,
                        .maxLod = VK_LOD_CLAMP_NONE});
}

}  // namespace wgslc::test
