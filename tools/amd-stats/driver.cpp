// Creates a pipeline for one entry point, and reads its statistics. A vertex or fragment shader becomes a graphics
// pipeline library, which needs no other stage: linked with a stand-in, it would lose the code for its varyings.
#include "driver.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <vector>

#include <spirv/unified1/spirv.h>

namespace wgslc::amd {
namespace {

constexpr uint32_t kPushConstantBytes = 256;  // All that the driver offers.
constexpr size_t kColorTargets = 8;           // Likewise.
constexpr VkColorComponentFlags kAllChannels = 0xF;
constexpr VkGraphicsPipelineLibraryFlagsEXT kVertexParts =
    VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
constexpr VkGraphicsPipelineLibraryFlagsEXT kFragmentParts =
    VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
    VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;

void check(VkResult result, const std::string& step) {
  if (result != VK_SUCCESS) throw std::runtime_error(step + " gave VkResult " + std::to_string(result));
}

uint32_t count(const auto& list) { return static_cast<uint32_t>(list.size()); }

VkPhysicalDevice find_adapter(const std::string& family) {
  // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread, and the driver takes its settings in no other way.
  setenv("VK_LOADER_DRIVERS_SELECT", "radeon_icd*", 1);
  unsetenv("VK_DRIVER_FILES");
  unsetenv("VK_ICD_FILENAMES");
  setenv("RADV_FORCE_FAMILY", family.c_str(), 1);
  setenv("RADV_PERFTEST", "gpl", 1);  // Before Mesa 23.1, pipeline libraries are off by default.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  // NOLINTEND(concurrency-mt-unsafe)

  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice adapter = VK_NULL_HANDLE;
  uint32_t adapters = 1;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS ||
      vkEnumeratePhysicalDevices(instance, &adapters, &adapter) != VK_SUCCESS || adapters == 0) {
    throw std::runtime_error("Mesa's AMD driver was not found: apt-get install mesa-vulkan-drivers");
  }
  return adapter;
}

/// Dawn asks for maximal reconvergence, which AMD's GPUs always give, and on which Mesa before 24.1 crashes.
std::vector<uint32_t> without_reconvergence_mode(std::span<const uint32_t> spirv) {
  constexpr size_t kHeaderWords = 5;
  constexpr uint32_t kMaximallyReconverges = 6023;  // Debian's SPIR-V headers are older than it.
  std::vector<uint32_t> kept(spirv.begin(), spirv.begin() + kHeaderWords);
  for (auto rest = spirv.subspan(kHeaderWords); !rest.empty();) {
    const auto words = rest.first(rest[0] >> SpvWordCountShift);
    const bool drop = (words[0] & SpvOpCodeMask) == SpvOpExecutionMode && words.back() == kMaximallyReconverges;
    if (!drop) kept.insert(kept.end(), words.begin(), words.end());
    rest = rest.subspan(words.size());
  }
  return kept;
}

/// The objects of one pipeline, which go when it does.
class Pipeline {
 public:
  Pipeline(VkDevice device, std::span<const uint32_t> spirv, const EntryPoint& entry) : device_(device) {
    const VkShaderModuleCreateInfo code{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = spirv.size_bytes(), .pCode = spirv.data()};
    const VkPipelineShaderStageCreateInfo stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                .stage = entry.stage,
                                                .module = make(vkCreateShaderModule, vkDestroyShaderModule, code),
                                                .pName = entry.name.c_str()};
    VkPipelineLayout layout = make_layout(entry);
    const bool is_compute = entry.stage == VK_SHADER_STAGE_COMPUTE_BIT;
    check(is_compute ? create_compute(stage, layout) : create_graphics(stage, layout), "creating the pipeline");
  }

  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  ~Pipeline() {
    vkDestroyPipeline(device_, pipeline_, nullptr);
    std::for_each(destructors_.rbegin(), destructors_.rend(), [](const auto& destroy) { destroy(); });
  }

  [[nodiscard]] Statistics statistics() const {
    const auto query = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
        vkGetDeviceProcAddr(device_, "vkGetPipelineExecutableStatisticsKHR"));
    const VkPipelineExecutableInfoKHR executable{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                                 .pipeline = pipeline_};
    uint32_t size = 0;
    check(query(device_, &executable, &size, nullptr), "counting the statistics");
    std::vector<VkPipelineExecutableStatisticKHR> figures(
        size, {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
    check(query(device_, &executable, &size, figures.data()), "reading the statistics");
    Statistics statistics;
    for (const VkPipelineExecutableStatisticKHR& figure : figures) statistics[figure.name] = figure.value.u64;
    statistics.erase("Hash");
    statistics.erase("Driver pipeline hash");
    return statistics;
  }

 private:
  template <typename Info, typename Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle = VK_NULL_HANDLE;
    check(create(device_, &info, nullptr, &handle), "creating the pipeline's parts");
    destructors_.emplace_back([=, device = device_] { destroy(device, handle, nullptr); });
    return handle;
  }

  VkPipelineLayout make_layout(const EntryPoint& entry) {
    const VkShaderStageFlags stages = entry.stage;
    std::vector<VkDescriptorSetLayout> sets;
    for (const DescriptorSet& set : entry.sets) {
      std::vector<VkDescriptorSetLayoutBinding> slots;
      for (const auto& [binding, type] : set) {
        slots.push_back({.binding = binding, .descriptorType = type, .descriptorCount = 1, .stageFlags = stages});
      }
      const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = count(slots),
                                                 .pBindings = slots.data()};
      sets.push_back(make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, info));
    }
    const VkPushConstantRange range{.stageFlags = stages, .size = kPushConstantBytes};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = count(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &range};
    return make(vkCreatePipelineLayout, vkDestroyPipelineLayout, info);
  }

  VkResult create_compute(const VkPipelineShaderStageCreateInfo& stage, VkPipelineLayout layout) {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
                                           .stage = stage,
                                           .layout = layout};
    return vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_);
  }

  VkResult create_graphics(const VkPipelineShaderStageCreateInfo& stage, VkPipelineLayout layout) {
    std::array<VkFormat, kColorTargets> formats{};
    formats.fill(VK_FORMAT_R32G32B32A32_SFLOAT);
    VkPipelineRenderingCreateInfo targets{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                          .colorAttachmentCount = count(formats),
                                          .pColorAttachmentFormats = formats.data()};
    std::array<VkPipelineColorBlendAttachmentState, kColorTargets> blends{};
    blends.fill({.colorWriteMask = kAllChannels});
    const VkPipelineColorBlendStateCreateInfo output{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                     .attachmentCount = count(blends),
                                                     .pAttachments = blends.data()};
    const VkGraphicsPipelineLibraryCreateInfoEXT library{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
        .pNext = &targets,
        .flags = stage.stage == VK_SHADER_STAGE_VERTEX_BIT ? kVertexParts : kFragmentParts};
    const VkPipelineViewportStateCreateInfo view{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    constexpr std::array kDynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = count(kDynamicStates),
                                                   .pDynamicStates = kDynamicStates.data()};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &library,
        .flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR | VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
        .stageCount = 1,
        .pStages = &stage,
        .pViewportState = &view,
        .pRasterizationState = &raster,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &output,
        .pDynamicState = &dynamic,
        .layout = layout};
    return vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_);
  }

  VkDevice device_;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  std::vector<std::function<void()>> destructors_;
};

}  // namespace

VkDevice open_driver(const std::string& family) {
  VkPhysicalDevice adapter = find_adapter(family);
  VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT};
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, .pNext = &libraries};
  VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                       .pNext = &statistics};
  VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
  VkPhysicalDeviceVulkan11Features v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
  vkGetPhysicalDeviceFeatures2(adapter, &features);
  // With robustness on, the counts would include the driver's own checks.
  features.features.robustBufferAccess = VK_FALSE;
  v13.robustImageAccess = VK_FALSE;

  constexpr std::array kExtensions{VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
                                   VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
                                   VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = count(kExtensions),
                                .ppEnabledExtensionNames = kExtensions.data()};
  VkDevice device = VK_NULL_HANDLE;
  check(vkCreateDevice(adapter, &info, nullptr, &device), "opening the driver");
  return device;
}

Statistics compile(VkDevice device, std::span<const uint32_t> spirv, const EntryPoint& entry) {
  return Pipeline(device, without_reconvergence_mode(spirv), entry).statistics();
}

}  // namespace wgslc::amd
