// The device's copies of a run's buffers and textures.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "support/device.hpp"
#include "support/gpu.hpp"

namespace wgslc::test {

/// Images stay in the general layout.
class DeviceResources {
 public:
  /// A render target.
  struct Target {
    VkImageView view;
    VkFormat format;
    VkExtent2D extent;
    VkSampleCountFlagBits samples;
  };

  DeviceResources(Objects& objects, Resources& host);

  void upload(VkCommandBuffer commands) const;
  void download(VkCommandBuffer commands) const;
  /// Updates the host's resources, once `download` has run.
  void read_back();

  [[nodiscard]] VkDescriptorBufferInfo buffer(const std::string& name, uint32_t min_size = 0) const;
  void add_image_or_sampler(const BindingInfo& binding, VkDescriptorImageInfo& descriptor);
  VkAccelerationStructureKHR scene(const std::string& name);

  /// The names of the resources in a binding: its own, or one for each element of an array.
  [[nodiscard]] std::vector<std::string> names_in(const BindingInfo& binding) const;
  Target target(const std::string& name);

 private:
  /// Memory that both sides can reach.
  struct Staging {
    VkBuffer handle = VK_NULL_HANDLE;
    std::span<uint32_t> words;
  };
  struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    Staging staging;
  };
  struct Image {
    VkImage handle = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageSubresourceRange range{};
    Staging staging;
    std::vector<VkBufferImageCopy> levels;  // Empty if multisampled.
  };

  Staging make_staging(size_t word_count);
  Buffer make_buffer(const Words& contents);
  Image make_image(const Texture& texture);
  VkImageView make_view(const std::string& name, VkImageViewType type);
  VkSampler make_sampler(const BindingInfo& binding);

  Objects& objects_;
  Resources& host_;
  std::map<std::string, Buffer> buffers_;
  std::map<std::string, Image> images_;
};

}  // namespace wgslc::test
