// Chooses the Vulkan device, opens it with a given set of features, and owns the objects made on it.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include <vulkan/vulkan.h>

namespace wgslc::test {

/// Names as in `EntryPointInfo::vulkan_features` and `vulkan_extensions`.
using FeatureSet = std::set<std::string>;

/// Throws if a call failed, or if a validation layer has reported an error.
void check(VkResult result);

/// What the layers have said that is no error.
std::string& layer_notes();

/// The first discrete GPU that the loader lists, or else its first device.
struct Adapter {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceMemoryProperties memory{};
  uint32_t queue_family = 0;
  uint32_t min_subgroup_size = 0;
  FeatureSet features;
};

const Adapter& adapter();

/// The objects of one run, destroyed in reverse order, on a device with no shader features but the given ones.
class Objects {
 public:
  explicit Objects(const FeatureSet& features);
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects();

  [[nodiscard]] VkDevice device() const { return device_; }

  template <typename Handle>
  Handle own(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    destructors_.emplace_back([=, device = device_] { destroy(device, handle, nullptr); });
    return handle;
  }

  template <typename Info, typename Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const std::type_identity_t<Info>& info) {
    Handle handle = VK_NULL_HANDLE;
    check(create(device_, &info, nullptr, &handle));
    return own(handle, destroy);
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags,
                          const void* next = nullptr);

  /// Records commands, runs them and waits.
  void submit(const std::function<void(VkCommandBuffer)>& record);

 private:
  VkDevice device_;
  std::vector<std::function<void()>> destructors_;
};

/// Makes all that earlier commands wrote visible to all later ones, and to the host.
void full_barrier(VkCommandBuffer commands);

}  // namespace wgslc::test
