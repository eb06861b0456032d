// The SPIR-V capabilities and Vulkan features that a module needs.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "spirv/words.hpp"

namespace wgslc {

// The capability or `Max`, and the Vulkan feature or "".
// clang-format off
#define WGSLC_NEEDS(X) \
  X(shader,            Shader,                             "") \
  X(float16,           Float16,                            "shaderFloat16") \
  X(storage16,         StorageBuffer16BitAccess,           "storageBuffer16BitAccess") \
  X(uniform16,         UniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess") \
  X(push_constant16,   StoragePushConstant16,              "storagePushConstant16") \
  X(sample_rate,       SampleRateShading,                  "sampleRateShading") \
  X(clip_distance,     ClipDistance,                       "shaderClipDistance") \
  X(primitive_id,      Geometry,                           "geometryShader") \
  X(dual_source,       Max,                                "dualSrcBlend") \
  X(fragment_stores,   Max,                                "fragmentStoresAndAtomics") \
  X(demote,            DemoteToHelperInvocation,           "shaderDemoteToHelperInvocation") \
  X(local_size_id,     Max,                                "maintenance4") \
  X(derivative_control, DerivativeControl,                  "") \
  X(image_query,       ImageQuery,                         "") \
  X(gather_offset,     Max,                                "shaderImageGatherExtended") \
  X(sampled_1d,        Sampled1D,                          "") \
  X(storage_1d,        Image1D,                            "") \
  X(cube_array,        SampledCubeArray,                   "imageCubeArray") \
  X(extended_formats,  StorageImageExtendedFormats,        "shaderStorageImageExtendedFormats") \
  X(formatless_read,   StorageImageReadWithoutFormat,      "shaderStorageImageReadWithoutFormat") \
  X(formatless_write,  StorageImageWriteWithoutFormat,     "shaderStorageImageWriteWithoutFormat") \
  X(subgroups,         GroupNonUniform,                    "VK_SUBGROUP_FEATURE_BASIC_BIT") \
  X(vote,              GroupNonUniformVote,                "VK_SUBGROUP_FEATURE_VOTE_BIT") \
  X(arithmetic,        GroupNonUniformArithmetic,          "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT") \
  X(ballot,            GroupNonUniformBallot,              "VK_SUBGROUP_FEATURE_BALLOT_BIT") \
  X(shuffle,           GroupNonUniformShuffle,             "VK_SUBGROUP_FEATURE_SHUFFLE_BIT") \
  X(relative_shuffle,  GroupNonUniformShuffleRelative,     "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT") \
  X(quad,              GroupNonUniformQuad,                "VK_SUBGROUP_FEATURE_QUAD_BIT") \
  X(subgroup_float16,  Max,                                "shaderSubgroupExtendedTypes") \
  X(subgroup_size,     Max,                                "subgroupSizeControl") \
  X(robust_buffers,    Max,                                "robustBufferAccess2") \
  X(full_subgroups,    Max,                                "computeFullSubgroups")
// clang-format on

#define WGSLC_ROW(name, capability, feature) name,
enum class Need : uint8_t { WGSLC_NEEDS(WGSLC_ROW) };
#undef WGSLC_ROW

class Needs {
 public:
  void add(Need need) { bits_ |= bit(need); }

  template <class Visit>
  void for_each_capability(Visit visit) const {
    for_each([&](const Row& row) {
      if (row.capability != Capability::Max) visit(row.capability);
    });
  }

  [[nodiscard]] std::vector<std::string> vulkan_features() const {
    std::vector<std::string> features;
    for_each([&](const Row& row) {
      if (!row.feature.empty()) features.emplace_back(row.feature);
    });
    return features;
  }

 private:
  struct Row {
    Capability capability;
    std::string_view feature;
  };

#define WGSLC_ROW(name, capability, feature) {Capability::capability, feature},
  static constexpr Row kRows[] = {WGSLC_NEEDS(WGSLC_ROW)};
#undef WGSLC_ROW

  template <class Visit>
  void for_each(Visit visit) const {
    for (uint64_t left = bits_; left != 0; left &= left - 1) visit(kRows[std::countr_zero(left)]);
  }

  static constexpr uint64_t bit(Need need) { return uint64_t{1} << index_of(need); }
  static_assert(std::size(kRows) <= 64);

  uint64_t bits_ = bit(Need::shader);
};

}  // namespace wgslc
