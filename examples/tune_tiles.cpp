// The C++ API with Vulkan: checks a matrix multiply once, builds its layout from reflection, and then compiles, runs
// and times it at several tile sizes.
//
//   tune_tiles matmul.wgsl
#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>
#include <wgslc/wgslc.hpp>

namespace {

constexpr uint32_t kSide = 128;  // Of each square matrix.
constexpr size_t kElements = size_t{kSide} * kSide;
constexpr size_t kBufferBytes = kElements * sizeof(float);

void require(VkResult result) {
  if (result != VK_SUCCESS) throw std::runtime_error("Vulkan failed with result " + std::to_string(result));
}

void require(const wgslc::Report& report) {
  if (report.ok()) return;
  std::string text = "the shader did not compile";
  for (const wgslc::Diagnostic& diagnostic : report.diagnostics) {
    text += "\nline " + std::to_string(diagnostic.range.begin.line) + ": " + diagnostic.message;
  }
  throw std::runtime_error(text);
}

/// The first Vulkan device, set up for one entry point whose resources are buffers in set 0.
class Gpu {
 public:
  explicit Gpu(const wgslc::EntryPointInfo& entry) : entry_name_(entry.name) {
    open_device();
    create_layout(entry);
    for (const wgslc::BindingInfo& binding : entry.bindings) bind_new_buffer(binding);
  }
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
  }

  /// The memory behind the shader's variable of this name.
  template <typename T>
  std::span<T> buffer(const std::string& name) {
    return {static_cast<T*>(mapped_.at(name)), kBufferBytes / sizeof(T)};
  }

  /// Dispatches a square of workgroups, and returns the milliseconds that it takes once it is warm.
  double run(const std::vector<uint32_t>& spirv, uint32_t groups) {
    const VkCommandBuffer commands = record(create_pipeline(spirv), groups);
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    std::chrono::duration<double, std::milli> elapsed{};
    for (int pass = 0; pass < 2; ++pass) {
      const auto start = std::chrono::steady_clock::now();
      require(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
      require(vkQueueWaitIdle(queue_));
      elapsed = std::chrono::steady_clock::now() - start;
    }
    return elapsed.count();
  }

 private:
  /// Creates an object that lasts as long as the device.
  template <typename Info, typename Handle, typename Destroy>
  Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*), Destroy destroy,
                const Info& info) {
    Handle handle{};
    require(make(device_, &info, nullptr, &handle));
    undo_.emplace_back([=, this] { destroy(device_, handle, nullptr); });
    return handle;
  }

  static VkDescriptorType descriptor_type(const wgslc::BindingInfo& binding) {
    if (binding.kind == wgslc::BindingKind::uniform_buffer) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (binding.kind == wgslc::BindingKind::storage_buffer) return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    throw std::runtime_error(binding.name + " is not a buffer");
  }

  void open_device() {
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
    uint32_t family = 0;
    while ((families.at(family).queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) ++family;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device_info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue_info};
    require(vkCreateDevice(physical_, &device_info, nullptr, &device_));
    undo_.emplace_back([this] { vkDestroyDevice(device_, nullptr); });
    vkGetDeviceQueue(device_, family, 0, &queue_);
    command_pool_ = create(vkCreateCommandPool, vkDestroyCommandPool,
                           {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family});
  }

  void create_layout(const wgslc::EntryPointInfo& entry) {
    std::vector<VkDescriptorSetLayoutBinding> slots;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const wgslc::BindingInfo& binding : entry.bindings) {
      slots.push_back({binding.binding, descriptor_type(binding), 1, VK_SHADER_STAGE_COMPUTE_BIT});
      sizes.push_back({descriptor_type(binding), 1});
    }
    const auto count = static_cast<uint32_t>(slots.size());
    const VkDescriptorSetLayout set_layout = create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                                    {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                     .bindingCount = count,
                                                     .pBindings = slots.data()});
    layout_ = create(
        vkCreatePipelineLayout, vkDestroyPipelineLayout,
        {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout});
    const VkDescriptorPool pool = create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = count,
                                          .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = pool,
                                               .descriptorSetCount = 1,
                                               .pSetLayouts = &set_layout};
    require(vkAllocateDescriptorSets(device_, &set_info, &set_));
  }

  [[nodiscard]] uint32_t host_memory_type(uint32_t allowed_types) const {
    constexpr VkMemoryPropertyFlags kWanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed_types >> type & 1) != 0 && (memory.memoryTypes[type].propertyFlags & kWanted) == kWanted)
        return type;
    }
    throw std::runtime_error("the device has no memory that the host can see");
  }

  void bind_new_buffer(const wgslc::BindingInfo& binding) {
    const VkBuffer buffer = create(vkCreateBuffer, vkDestroyBuffer,
                                   {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = kBufferBytes,
                                    .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer, &needs);
    const VkDeviceMemory memory = create(vkAllocateMemory, vkFreeMemory,
                                         {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                          .allocationSize = needs.size,
                                          .memoryTypeIndex = host_memory_type(needs.memoryTypeBits)});
    require(vkBindBufferMemory(device_, buffer, memory, 0));
    require(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped_[binding.name]));

    const bool is_uniform = binding.kind == wgslc::BindingKind::uniform_buffer;
    const VkDescriptorBufferInfo range{buffer, 0, is_uniform ? binding.min_size : kBufferBytes};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .dstBinding = binding.binding,
                                     .descriptorCount = 1,
                                     .descriptorType = descriptor_type(binding),
                                     .pBufferInfo = &range};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }

  VkPipeline create_pipeline(const std::vector<uint32_t>& spirv) {
    const VkShaderModule shader = create(vkCreateShaderModule, vkDestroyShaderModule,
                                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                          .codeSize = spirv.size() * sizeof(uint32_t),
                                          .pCode = spirv.data()});
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                     .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                     .module = shader,
                                                     .pName = entry_name_.c_str()},
                                           .layout = layout_};
    VkPipeline pipeline{};
    require(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    undo_.emplace_back([this, pipeline] { vkDestroyPipeline(device_, pipeline, nullptr); });
    return pipeline;
  }

  VkCommandBuffer record(VkPipeline pipeline, uint32_t groups) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = command_pool_, .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands{};
    require(vkAllocateCommandBuffers(device_, &info, &commands));
    require(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
    vkCmdDispatch(commands, groups, groups, 1);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    require(vkEndCommandBuffer(commands));
    return commands;
  }

  std::string entry_name_;
  std::vector<std::function<void()>> undo_;  // Destroys what was created, last first.
  std::map<std::string, void*> mapped_;
  VkPhysicalDevice physical_{};
  VkDevice device_{};
  VkQueue queue_{};
  VkCommandPool command_pool_{};
  VkPipelineLayout layout_{};
  VkDescriptorSet set_{};
};

/// Fills the inputs with small whole numbers, so that every sum is exact, and returns their product.
std::vector<float> fill_inputs(Gpu& gpu) {
  std::ranges::fill(gpu.buffer<uint32_t>("shape"), kSide);
  const std::span a = gpu.buffer<float>("a");
  const std::span b = gpu.buffer<float>("b");
  for (size_t i = 0; i < kElements; ++i) {
    a[i] = static_cast<float>(i % 7);
    b[i] = static_cast<float>(i % 5);
  }
  std::vector<float> product(kElements);
  for (size_t i = 0; i < kElements; ++i) {
    for (size_t k = 0; k < kSide; ++k) product[i] += a[(i / kSide * kSide) + k] * b[(k * kSide) + (i % kSide)];
  }
  return product;
}

void tune(const std::string& source) {
  const wgslc::Module module = wgslc::Module::check(source);
  const wgslc::Reflected layout = module.reflect({.entry_point = "main"});
  require(layout);
  Gpu gpu(layout.reflection.entry_points.front());
  const std::vector<float> expected = fill_inputs(gpu);
  const std::span output = gpu.buffer<float>("output");

  for (const uint32_t tile : {2, 4, 8, 16, 64}) {
    const wgslc::PipelineOptions options{.entry_point = "main", .overrides = {{"tile", static_cast<double>(tile)}}};
    const wgslc::Compiled compiled = module.compile(options);
    if (compiled.status == wgslc::Status::error) {
      std::printf("tile %2u: %s\n", tile, compiled.diagnostics.front().message.c_str());
      continue;
    }
    const wgslc::Reflected reflected = module.reflect(options);
    require(compiled);
    require(reflected);
    const wgslc::EntryPointInfo& entry = reflected.reflection.entry_points.front();

    std::ranges::fill(output, 0);
    const double milliseconds = gpu.run(compiled.spirv, kSide / entry.workgroup_size[0]);
    if (!std::ranges::equal(output, expected)) throw std::runtime_error("the product is wrong");
    std::printf("tile %2u: correct, %4u workgroup bytes, %.3f ms\n", tile, static_cast<unsigned>(entry.workgroup_bytes),
                milliseconds);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::ifstream file(argc == 2 ? argv[1] : "");
  if (!file) throw std::runtime_error("usage: tune_tiles matmul.wgsl");
  tune({std::istreambuf_iterator<char>(file), {}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
