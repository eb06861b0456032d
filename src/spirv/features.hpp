// The SPIR-V capabilities and Vulkan features that a module needs.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <vector>

#include "spirv/emit.hpp"
#include "spirv/words.hpp"

namespace wgslc {

// SPV_KHR_cooperative_matrix is newer than the oldest SPIRV-Headers that wgslc builds with.
constexpr Capability kCapabilityCooperativeMatrix{6022};
constexpr Op kOpTypeCooperativeMatrix{4456};
constexpr Op kOpCooperativeMatrixLoad{4457};
constexpr Op kOpCooperativeMatrixStore{4458};
constexpr Op kOpCooperativeMatrixMulAdd{4459};

// The SPIR-V extension or "", the Vulkan one, and the minor version of Vulkan that has both built in, or 0.
// clang-format off
#define WGSLC_DEVICE_EXTENSIONS(X) \
  X(none,                   "",                                "",                                 1) \
  X(float16_int8,           "",                                "VK_KHR_shader_float16_int8",       2) \
  X(storage16,              "SPV_KHR_16bit_storage",           "VK_KHR_16bit_storage",             1) \
  X(multiview,              "SPV_KHR_multiview",               "VK_KHR_multiview",                 1) \
  X(draw_parameters,        "SPV_KHR_shader_draw_parameters",  "VK_KHR_shader_draw_parameters",    1) \
  X(subgroup_types,         "",                         "VK_KHR_shader_subgroup_extended_types",   2) \
  X(subgroup_size,          "",                                "VK_EXT_subgroup_size_control",     3) \
  X(robustness2,            "",                                "VK_EXT_robustness2",               0) \
  X(image_robustness,       "",                                "VK_EXT_image_robustness",          3) \
  X(atomic_int64,           "",                                "VK_KHR_shader_atomic_int64",       2) \
  X(image_int64,            "SPV_EXT_shader_image_int64",      "VK_EXT_shader_image_atomic_int64", 0) \
  X(atomic_float,           "",                                "VK_EXT_shader_atomic_float",       0) \
  X(atomic_float_add,       "SPV_EXT_shader_atomic_float_add", "",                                 0) \
  X(descriptor_indexing,    "SPV_EXT_descriptor_indexing",     "VK_EXT_descriptor_indexing",       2) \
  X(ray_query,              "SPV_KHR_ray_query",               "VK_KHR_ray_query",                 0) \
  X(acceleration_structure, "",                                "VK_KHR_acceleration_structure",    0) \
  X(non_semantic_info,      "SPV_KHR_non_semantic_info",       "VK_KHR_shader_non_semantic_info",  3) \
  X(vulkan_memory_model,    "SPV_KHR_vulkan_memory_model",     "VK_KHR_vulkan_memory_model",       2) \
  X(cooperative_matrix,     "SPV_KHR_cooperative_matrix",      "VK_KHR_cooperative_matrix",        0)

// The capability or `Max`, the Vulkan feature or "", and the extension.
#define WGSLC_NEEDS(X) \
  X(shader,              Shader,                              "", none) \
  X(float16,             Float16,                             "shaderFloat16", float16_int8) \
  X(storage16,           StorageBuffer16BitAccess,            "storageBuffer16BitAccess", storage16) \
  X(uniform16,           UniformAndStorageBuffer16BitAccess,  "uniformAndStorageBuffer16BitAccess", storage16) \
  X(push_constant16,     StoragePushConstant16,               "storagePushConstant16", storage16) \
  X(sample_rate,         SampleRateShading,                   "sampleRateShading", none) \
  X(clip_distance,       ClipDistance,                        "shaderClipDistance", none) \
  X(primitive_id,        Geometry,                            "geometryShader", none) \
  X(dual_source,         Max,                                 "dualSrcBlend", none) \
  X(fragment_stores,     Max,                                 "fragmentStoresAndAtomics", none) \
  X(demote,              DemoteToHelperInvocation,            "shaderDemoteToHelperInvocation", none) \
  X(local_size_id,       Max,                                 "maintenance4", none) \
  X(derivative_control,  DerivativeControl,                   "", none) \
  X(image_query,         ImageQuery,                          "", none) \
  X(gather_offset,       Max,                                 "shaderImageGatherExtended", none) \
  X(sampled_1d,          Sampled1D,                           "", none) \
  X(storage_1d,          Image1D,                             "", none) \
  X(cube_array,          SampledCubeArray,                    "imageCubeArray", none) \
  X(extended_formats,    StorageImageExtendedFormats,         "shaderStorageImageExtendedFormats", none) \
  X(formatless_read,     StorageImageReadWithoutFormat,       "shaderStorageImageReadWithoutFormat", none) \
  X(formatless_write,    StorageImageWriteWithoutFormat,      "shaderStorageImageWriteWithoutFormat", none) \
  X(subgroups,           GroupNonUniform,                     "VK_SUBGROUP_FEATURE_BASIC_BIT", none) \
  X(vote,                GroupNonUniformVote,                 "VK_SUBGROUP_FEATURE_VOTE_BIT", none) \
  X(arithmetic,          GroupNonUniformArithmetic,           "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT", none) \
  X(ballot,              GroupNonUniformBallot,               "VK_SUBGROUP_FEATURE_BALLOT_BIT", none) \
  X(shuffle,             GroupNonUniformShuffle,              "VK_SUBGROUP_FEATURE_SHUFFLE_BIT", none) \
  X(relative_shuffle,    GroupNonUniformShuffleRelative,      "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT", none) \
  X(quad,                GroupNonUniformQuad,                 "VK_SUBGROUP_FEATURE_QUAD_BIT", none) \
  X(subgroup_types,      Max,                                 "shaderSubgroupExtendedTypes", subgroup_types) \
  X(subgroup_size,       Max,                                 "subgroupSizeControl", subgroup_size) \
  X(robust_buffers,      Max,                                 "robustBufferAccess2", robustness2) \
  X(robust_images,       Max,                                 "robustImageAccess", image_robustness) \
  X(full_subgroups,      Max,                                 "computeFullSubgroups", subgroup_size) \
  X(int64,               Int64,                               "shaderInt64", none) \
  X(int64_atomics,       Int64Atomics,                        "", none) \
  X(buffer_atomics64,    Max,                                 "shaderBufferInt64Atomics", atomic_int64) \
  X(shared_atomics64,    Max,                                 "shaderSharedInt64Atomics", atomic_int64) \
  X(int64_images,        Int64ImageEXT,                       "shaderImageInt64Atomics", image_int64) \
  X(float_atomics,       Max,                                 "shaderBufferFloat32Atomics", atomic_float) \
  X(float_atomic_add,    AtomicFloat32AddEXT,                 "shaderBufferFloat32AtomicAdd", atomic_float_add) \
  X(multiview,           MultiView,                           "multiview", multiview) \
  X(draw_parameters,     DrawParameters,                      "shaderDrawParameters", draw_parameters) \
  X(unsized_bindings,    RuntimeDescriptorArray,              "runtimeDescriptorArray", descriptor_indexing) \
  X(non_uniform,         ShaderNonUniform,                    "", descriptor_indexing) \
  X(indexed_uniform_buffers, UniformBufferArrayDynamicIndexing,   "shaderUniformBufferArrayDynamicIndexing", none) \
  X(indexed_storage_buffers, StorageBufferArrayDynamicIndexing,   "shaderStorageBufferArrayDynamicIndexing", none) \
  X(indexed_sampled_images, SampledImageArrayDynamicIndexing,    "shaderSampledImageArrayDynamicIndexing", none) \
  X(indexed_storage_images, StorageImageArrayDynamicIndexing,    "shaderStorageImageArrayDynamicIndexing", none) \
  X(varying_uniform_buffers, UniformBufferArrayNonUniformIndexing, "shaderUniformBufferArrayNonUniformIndexing", none) \
  X(varying_storage_buffers, StorageBufferArrayNonUniformIndexing, "shaderStorageBufferArrayNonUniformIndexing", none) \
  X(varying_sampled_images, SampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing", none) \
  X(varying_storage_images, StorageImageArrayNonUniformIndexing, "shaderStorageImageArrayNonUniformIndexing", none) \
  X(ray_query,           RayQueryKHR,                         "rayQuery", ray_query) \
  X(ray_culling,         RayTraversalPrimitiveCullingKHR,     "accelerationStructure", acceleration_structure) \
  X(non_semantic,        Max,                                 "", non_semantic_info) \
  X(memory_model,        VulkanMemoryModel,                   "vulkanMemoryModel", vulkan_memory_model) \
  X(cooperative_matrix,  Max,                                 "cooperativeMatrix", cooperative_matrix) \
  X(int8,                Int8,                                "shaderInt8", float16_int8)
// clang-format on

#define WGSLC_ROW(name, ...) name,
enum class DeviceExtension : uint8_t { WGSLC_DEVICE_EXTENSIONS(WGSLC_ROW) };
enum class Need : uint8_t { WGSLC_NEEDS(WGSLC_ROW) };
#undef WGSLC_ROW

class Needs {
 public:
  void add(Need need) { bits_ |= bit(need); }
  [[nodiscard]] bool has(Need need) const { return (bits_ & bit(need)) != 0; }

  [[nodiscard]] bool has_subgroups() const {
    using enum Need;
    return std::ranges::any_of(
        std::array{subgroups, vote, arithmetic, ballot, shuffle, relative_shuffle, quad, full_subgroups},
        [&](Need need) { return has(need); });
  }

  template <class Visit>
  void for_each_capability(Visit visit) const {
    for_each([&](const Row& row) {
      if (row.capability != Capability::Max) visit(row.capability);
    });
    if (has(Need::cooperative_matrix)) visit(kCapabilityCooperativeMatrix);
  }

  template <class Visit>
  void for_each_spirv_extension(TargetEnv target, Visit visit) const {
    for_each_extension(target, [&](const ExtensionNames& names) {
      if (!names.spirv.empty()) visit(names.spirv);
    });
  }

  [[nodiscard]] DeviceNeeds of_device(TargetEnv target) const {
    DeviceNeeds needs{.subgroups = has_subgroups(), .subgroup_matrices = has(Need::cooperative_matrix)};
    for_each([&](const Row& row) {
      if (!row.feature.empty()) needs.features.emplace_back(row.feature);
    });
    for_each_extension(target, [&](const ExtensionNames& names) {
      if (!names.vulkan.empty()) needs.extensions.emplace_back(names.vulkan);
    });
    return needs;
  }

 private:
  struct Row {
    Capability capability;
    std::string_view feature;
    DeviceExtension extension;
  };

#define WGSLC_ROW(name, capability, feature, extension) {Capability::capability, feature, DeviceExtension::extension},
  static constexpr Row kRows[] = {WGSLC_NEEDS(WGSLC_ROW)};
#undef WGSLC_ROW

  template <class Visit>
  void for_each(Visit visit) const {
    for (uint64_t left = bits_; left != 0; left &= left - 1) visit(kRows[std::countr_zero(left)]);
  }

  struct ExtensionNames {
    std::string_view spirv;
    std::string_view vulkan;
    uint32_t built_in_since;
  };
#define WGSLC_ROW(name, spirv, vulkan, built_in_since) {spirv, vulkan, built_in_since},
  static constexpr ExtensionNames kExtensionNames[] = {WGSLC_DEVICE_EXTENSIONS(WGSLC_ROW)};
#undef WGSLC_ROW

  // Each once, unless the target has it built in.
  template <class Visit>
  void for_each_extension(TargetEnv target, Visit visit) const {
    uint32_t needed = 0;
    for_each([&](const Row& row) { needed |= 1U << index_of(row.extension); });
    for (; needed != 0; needed &= needed - 1) {
      const ExtensionNames& names = kExtensionNames[std::countr_zero(needed)];
      if (names.built_in_since == 0 || minor_version(target) < names.built_in_since) visit(names);
    }
  }

  static constexpr uint64_t bit(Need need) { return uint64_t{1} << index_of(need); }
  static_assert(std::size(kRows) <= 64);

  uint64_t bits_ = bit(Need::shader);
};

}  // namespace wgslc
