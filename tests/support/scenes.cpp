// Builds the acceleration structures that ray queries search.
#include "support/scenes.hpp"

#include <cstring>
#include <span>

namespace wgslc::test {
namespace {

class SceneBuilder {
 public:
  explicit SceneBuilder(Objects& objects) : objects_(objects) {}

  VkAccelerationStructureKHR build(const Scene& scene) {
    std::vector<VkAccelerationStructureInstanceKHR> instances;
    for (const Instance& instance : scene) {
      const VkAccelerationStructureDeviceAddressInfoKHR shape{
          .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
          .accelerationStructure = build_shape(instance)};
      instances.push_back({.transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, instance.z}}},
                           .instanceCustomIndex = instance.custom_data & 0xFFFFFFU,
                           .mask = 1,
                           .accelerationStructureReference = address_of_(objects_.device(), &shape)});
    }
    VkAccelerationStructureGeometryKHR geometry{.geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR};
    geometry.geometry.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                   .data = {upload(std::as_bytes(std::span(instances)))}};
    return build(VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, geometry, static_cast<uint32_t>(instances.size()));
  }

 private:
  struct Buffer {
    VkBuffer handle;
    VkDeviceAddress address;
    void* mapped;
  };

  template <typename Function>
  Function load(const char* name) {
    return reinterpret_cast<Function>(vkGetDeviceProcAddr(objects_.device(), name));
  }

  Buffer make_buffer(VkDeviceSize bytes) {
    VkBuffer handle =
        objects_.make(vkCreateBuffer, vkDestroyBuffer,
                      {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                       .size = bytes,
                       .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR});
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(objects_.device(), handle, &requirements);
    const VkMemoryAllocateFlagsInfo addressed{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                              .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkDeviceMemory memory = objects_.allocate(
        requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, &addressed);
    check(vkBindBufferMemory(objects_.device(), handle, memory, 0));
    void* mapped = nullptr;
    check(vkMapMemory(objects_.device(), memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = handle};
    return {handle, vkGetBufferDeviceAddress(objects_.device(), &info), mapped};
  }

  VkDeviceAddress upload(std::span<const std::byte> bytes) {
    const Buffer buffer = make_buffer(bytes.size());
    std::memcpy(buffer.mapped, bytes.data(), bytes.size());
    return buffer.address;
  }

  VkAccelerationStructureKHR build_shape(const Instance& instance) {
    constexpr std::array<float, 9> kTriangle{0, 0, 0, 1, 0, 0, 0, 1, 0};
    constexpr std::array<float, 6> kBox{0, 0, 0, 1, 1, 1};
    VkAccelerationStructureGeometryKHR geometry{};
    if (instance.shape == Shape::box) {
      geometry.geometryType = VK_GEOMETRY_TYPE_AABBS_KHR;
      geometry.geometry.aabbs = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                                 .data = {upload(std::as_bytes(std::span(kBox)))},
                                 .stride = sizeof(kBox)};
    } else {
      geometry.geometry.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                     .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                     .vertexData = {upload(std::as_bytes(std::span(kTriangle)))},
                                     .vertexStride = 3 * sizeof(float),
                                     .maxVertex = 2,
                                     .indexType = VK_INDEX_TYPE_NONE_KHR};
    }
    if (instance.shape == Shape::opaque_triangle) geometry.flags = VK_GEOMETRY_OPAQUE_BIT_KHR;
    return build(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, geometry, 1);
  }

  VkAccelerationStructureKHR build(VkAccelerationStructureTypeKHR type, VkAccelerationStructureGeometryKHR geometry,
                                   uint32_t count) {
    constexpr VkDeviceSize kScratchAlignment = 256;  // The most that a device may ask for.
    geometry.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
    VkAccelerationStructureBuildGeometryInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = type,
        .geometryCount = 1,
        .pGeometries = &geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes{.sType =
                                                       VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    measure_(objects_.device(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);
    info.dstAccelerationStructure = objects_.make(create_, destroy_,
                                                  {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                   .buffer = make_buffer(sizes.accelerationStructureSize).handle,
                                                   .size = sizes.accelerationStructureSize,
                                                   .type = type});
    const VkDeviceAddress scratch = make_buffer(sizes.buildScratchSize + kScratchAlignment).address;
    info.scratchData.deviceAddress = (scratch + kScratchAlignment - 1) & ~(kScratchAlignment - 1);
    const VkAccelerationStructureBuildRangeInfoKHR range{.primitiveCount = count};
    const VkAccelerationStructureBuildRangeInfoKHR* const ranges = &range;
    objects_.submit([&](VkCommandBuffer commands) {
      record_build_(commands, 1, &info, &ranges);
      full_barrier(commands);
    });
    return info.dstAccelerationStructure;
  }

  Objects& objects_;
#define FUNCTION(member, name) PFN_##name member = load<PFN_##name>(#name)
  FUNCTION(measure_, vkGetAccelerationStructureBuildSizesKHR);
  FUNCTION(create_, vkCreateAccelerationStructureKHR);
  FUNCTION(destroy_, vkDestroyAccelerationStructureKHR);
  FUNCTION(record_build_, vkCmdBuildAccelerationStructuresKHR);
  FUNCTION(address_of_, vkGetAccelerationStructureDeviceAddressKHR);
#undef FUNCTION
};

}  // namespace

VkAccelerationStructureKHR build_scene(const Scene& scene, Objects& objects) {
  return SceneBuilder(objects).build(scene);
}

}  // namespace wgslc::test
