// Chooses the Vulkan device, opens it with a given set of features, and owns the objects made on it.
#include "support/device.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

namespace wgslc::test {
namespace {

constexpr const char* kNoDriver =
    "no Vulkan 1.3 driver was found. Install your GPU's, or lavapipe, which needs no GPU: "
    "apt-get install mesa-vulkan-drivers";

/// VK_KHR_cooperative_matrix is newer than the oldest Vulkan headers that the tests build with.
struct MatrixFeatures {
  VkStructureType type = static_cast<VkStructureType>(1000506000);
  void* next = nullptr;
  VkBool32 cooperative_matrix = VK_FALSE;
  VkBool32 robust_buffer_access = VK_FALSE;
};

/// Vulkan's feature structures, chained.
struct Features {
  /// A structure may be chained only with its extension.
  explicit Features(const FeatureSet& extensions) {
    const auto chain = [&](const char* extension, void* structure, void*& next) {
      if (extensions.contains(extension)) next = std::exchange(v13.pNext, structure);
    };
    chain("VK_EXT_robustness2", &robustness, robustness.pNext);
    chain("VK_EXT_shader_atomic_float", &floats, floats.pNext);
    chain("VK_EXT_shader_image_atomic_int64", &images, images.pNext);
    chain("VK_KHR_acceleration_structure", &scenes, scenes.pNext);
    chain("VK_KHR_ray_query", &rays, rays.pNext);
    chain("VK_KHR_cooperative_matrix", &matrices, matrices.next);
  }
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;
  ~Features() = default;

  /// The members that reflection can name, and those that the GPU benchmark needs for other compilers' modules.
  std::map<std::string, VkBool32*> members() {
#define MEMBER(structure, name) \
  {                             \
    #name, &(structure).name    \
  }
    return {MEMBER(core.features, dualSrcBlend),
            MEMBER(core.features, fragmentStoresAndAtomics),
            MEMBER(core.features, geometryShader),
            MEMBER(core.features, imageCubeArray),
            MEMBER(core.features, sampleRateShading),
            MEMBER(core.features, shaderClipDistance),
            MEMBER(core.features, shaderImageGatherExtended),
            MEMBER(core.features, shaderInt16),
            MEMBER(core.features, shaderStorageImageExtendedFormats),
            MEMBER(core.features, shaderStorageImageReadWithoutFormat),
            MEMBER(core.features, shaderStorageImageWriteWithoutFormat),
            MEMBER(v11, storageBuffer16BitAccess),
            MEMBER(v11, storagePushConstant16),
            MEMBER(v11, uniformAndStorageBuffer16BitAccess),
            MEMBER(v12, shaderFloat16),
            MEMBER(v12, shaderSubgroupExtendedTypes),
            MEMBER(v12, vulkanMemoryModel),
            MEMBER(v12, vulkanMemoryModelDeviceScope),
            MEMBER(v13, computeFullSubgroups),
            MEMBER(v13, maintenance4),
            MEMBER(v13, robustImageAccess),
            MEMBER(v13, shaderDemoteToHelperInvocation),
            MEMBER(v13, shaderZeroInitializeWorkgroupMemory),
            MEMBER(v13, subgroupSizeControl),
            MEMBER(robustness, robustBufferAccess2),
            // For the native extensions.
            MEMBER(core.features, multiDrawIndirect),
            MEMBER(core.features, shaderInt64),
            MEMBER(core.features, shaderSampledImageArrayDynamicIndexing),
            MEMBER(core.features, shaderStorageBufferArrayDynamicIndexing),
            MEMBER(core.features, shaderStorageImageArrayDynamicIndexing),
            MEMBER(core.features, shaderUniformBufferArrayDynamicIndexing),
            MEMBER(v11, multiview),
            MEMBER(v11, shaderDrawParameters),
            MEMBER(v12, runtimeDescriptorArray),
            MEMBER(v12, shaderBufferInt64Atomics),
            MEMBER(v12, shaderInt8),
            MEMBER(v12, shaderSharedInt64Atomics),
            MEMBER(v12, shaderSampledImageArrayNonUniformIndexing),
            MEMBER(v12, shaderStorageBufferArrayNonUniformIndexing),
            MEMBER(v12, shaderStorageImageArrayNonUniformIndexing),
            MEMBER(v12, shaderUniformBufferArrayNonUniformIndexing),
            MEMBER(floats, shaderBufferFloat32Atomics),
            MEMBER(floats, shaderBufferFloat32AtomicAdd),
            MEMBER(images, shaderImageInt64Atomics),
            MEMBER(scenes, accelerationStructure),
            MEMBER(rays, rayQuery),
            {"cooperativeMatrix", &matrices.cooperative_matrix}};
#undef MEMBER
  }

  VkPhysicalDeviceRobustness2FeaturesEXT robustness{.sType =
                                                        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT floats{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT};
  VkPhysicalDeviceShaderImageAtomicInt64FeaturesEXT images{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT};
  VkPhysicalDeviceAccelerationStructureFeaturesKHR scenes{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
  VkPhysicalDeviceRayQueryFeaturesKHR rays{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
  MatrixFeatures matrices;
  VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
  VkPhysicalDeviceVulkan11Features v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
  VkPhysicalDeviceFeatures2 core{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
};

FeatureSet supported_extensions(VkPhysicalDevice handle) {
  uint32_t count = 0;
  check(vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, nullptr));
  std::vector<VkExtensionProperties> extensions(count);
  check(vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, extensions.data()));
  FeatureSet names;
  for (const VkExtensionProperties& extension : extensions) names.insert(extension.extensionName);
  return names;
}

FeatureSet supported_features(VkPhysicalDevice handle, VkSubgroupFeatureFlags subgroup_operations) {
  FeatureSet names = supported_extensions(handle);
  Features features(names);
  vkGetPhysicalDeviceFeatures2(handle, &features.core);
  for (const auto& [name, supported] : features.members()) {
    if (*supported == VK_TRUE) names.insert(name);
  }
  // In the order of VkSubgroupFeatureFlagBits.
  for (const std::string name :
       {"BASIC", "VOTE", "ARITHMETIC", "BALLOT", "SHUFFLE", "SHUFFLE_RELATIVE", "CLUSTERED", "QUAD"}) {
    if ((subgroup_operations & 1U) != 0) names.insert("VK_SUBGROUP_FEATURE_" + name + "_BIT");
    subgroup_operations >>= 1U;
  }
  return names;
}

std::string& layer_errors() {
  static std::string errors;
  return errors;
}

VKAPI_ATTR VkBool32 VKAPI_CALL on_layer_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                                const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
  (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT ? layer_errors() : layer_notes())
      .append(data->pMessage)
      .append("\n");
  return VK_FALSE;
}

/// It listens to whatever layers VK_INSTANCE_LAYERS names.
VkInstance create_instance() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension};
  VkInstance instance = VK_NULL_HANDLE;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) throw std::runtime_error(kNoDriver);

  const VkDebugUtilsMessengerCreateInfoEXT listener{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = on_layer_message};
  const auto listen = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  static VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
  check(listen(instance, &listener, nullptr, &messenger));
  return instance;
}

VkPhysicalDevice choose_device() {
  static VkInstance instance = create_instance();
  uint32_t count = 0;
  if (vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS || count == 0) {
    throw std::runtime_error(kNoDriver);
  }
  std::vector<VkPhysicalDevice> devices(count);
  check(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
  const auto discrete = std::ranges::find_if(devices, [](VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  });
  return discrete == devices.end() ? devices.front() : *discrete;
}

uint32_t universal_queue_family(VkPhysicalDevice handle) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
  constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  for (uint32_t i = 0; i < count; ++i) {
    if ((families[i].queueFlags & kNeeded) == kNeeded) return i;
  }
  throw std::runtime_error("the Vulkan device has no queue for both graphics and compute");
}

Adapter find_adapter() {
  Adapter found{.handle = choose_device()};
  VkPhysicalDeviceVulkan13Properties v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceVulkan11Properties v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                                         .pNext = &v13};
  VkPhysicalDeviceProperties2 core{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &v11};
  vkGetPhysicalDeviceProperties2(found.handle, &core);
  if (core.properties.apiVersion < VK_API_VERSION_1_3) throw std::runtime_error(kNoDriver);
  found.properties = core.properties;
  vkGetPhysicalDeviceMemoryProperties(found.handle, &found.memory);
  found.queue_family = universal_queue_family(found.handle);
  found.min_subgroup_size = v13.minSubgroupSize;
  found.features = supported_features(found.handle, v11.subgroupSupportedOperations);
  return found;
}

/// Closes them at the end. A process that left them open has crashed as it exited, on NVIDIA's driver.
struct OpenDevices {
  OpenDevices() = default;
  OpenDevices(const OpenDevices&) = delete;
  OpenDevices& operator=(const OpenDevices&) = delete;
  ~OpenDevices() {
    for (const auto& [features, device] : by_features) vkDestroyDevice(device, nullptr);
  }

  std::map<FeatureSet, VkDevice> by_features;
};

/// Opening a device is slow, so each stays open for the life of the thread.
VkDevice open_device(FeatureSet names) {
  for (const std::string& name : names) {
    if (!adapter().features.contains(name)) throw std::runtime_error("the Vulkan device lacks " + name);
  }
  std::erase_if(names,
                [](const std::string& name) { return name.starts_with("VK_SUBGROUP_"); });  // They need no enabling.
  if (names.contains("robustBufferAccess2")) names.insert("VK_EXT_robustness2");
  if (names.contains("accelerationStructure")) names.insert("VK_KHR_deferred_host_operations");

  thread_local OpenDevices devices;  // It ends before the drivers' own static objects do.
  VkDevice& device = devices.by_features[names];
  if (device != VK_NULL_HANDLE) return device;

  Features features(names);
  std::vector<const char*> extensions;
  for (const std::string& name : names) {
    if (name.starts_with("VK_")) {
      extensions.push_back(name.c_str());
    } else {
      *features.members().at(name) = VK_TRUE;
    }
  }
  features.v13.dynamicRendering = VK_TRUE;
  features.core.features.robustBufferAccess = features.robustness.robustBufferAccess2;
  features.v12.bufferDeviceAddress = features.scenes.accelerationStructure;  // To build them.
  features.v12.descriptorIndexing = names.contains("VK_EXT_descriptor_indexing") ? VK_TRUE : VK_FALSE;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = adapter().queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features.core,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  check(vkCreateDevice(adapter().handle, &info, nullptr, &device));
  return device;
}

}  // namespace

void check(VkResult result) {
  if (!layer_errors().empty()) throw std::runtime_error(std::exchange(layer_errors(), {}));
  if (result != VK_SUCCESS) throw std::runtime_error("a Vulkan call gave VkResult " + std::to_string(result));
}

std::string& layer_notes() {
  static std::string notes;
  return notes;
}

const Adapter& adapter() {
  static const Adapter kAdapter = find_adapter();
  return kAdapter;
}

Objects::Objects(const FeatureSet& features) : device_(open_device(features)) {}

Objects::~Objects() {
  while (!destructors_.empty()) {
    destructors_.back()();
    destructors_.pop_back();
  }
}

VkDeviceMemory Objects::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags,
                                 const void* next) {
  const VkPhysicalDeviceMemoryProperties& memory = adapter().memory;
  for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
    if ((requirements.memoryTypeBits >> i & 1U) == 0 || (memory.memoryTypes[i].propertyFlags & flags) != flags)
      continue;
    return make(vkAllocateMemory, vkFreeMemory,
                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                 .pNext = next,
                 .allocationSize = requirements.size,
                 .memoryTypeIndex = i});
  }
  throw std::runtime_error("the Vulkan device has no suitable memory type");
}

void Objects::submit(const std::function<void(VkCommandBuffer)>& record) {
  const uint32_t family = adapter().queue_family;
  const VkCommandBufferAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = make(vkCreateCommandPool, vkDestroyCommandPool,
                          {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family}),
      .commandBufferCount = 1};
  VkCommandBuffer commands = VK_NULL_HANDLE;
  check(vkAllocateCommandBuffers(device_, &allocation, &commands));
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  check(vkEndCommandBuffer(commands));

  VkQueue queue = VK_NULL_HANDLE;
  vkGetDeviceQueue(device_, family, 0, &queue);
  const VkSubmitInfo submission{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  const VkResult submitted = vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE);
  check(vkQueueWaitIdle(queue));
  check(submitted);
}

void full_barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
}

}  // namespace wgslc::test

// The leak sanitizer calls this. Devices stay open, and lavapipe and the validation layer leak of their own accord.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:libvulkan_lvp\nleak:libVkLayer\nleak:libLLVM\n"; }
