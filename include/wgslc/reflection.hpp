// What a Vulkan program needs to know about a shader to create its pipeline. Types are spelled as in WGSL.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wgslc {

enum class Stage : uint8_t { vertex, fragment, compute };
enum class Access : uint8_t { read, write, read_write };
enum class ScalarType : uint8_t { boolean, i32, u32, f32, f16, u64 };
enum class TextureDimension : uint8_t { d1, d2, d3, cube };

enum class BindingKind : uint8_t {
  uniform_buffer,
  storage_buffer,
  sampler,
  comparison_sampler,
  sampled_texture,
  depth_texture,
  storage_texture,
  external_texture,
  acceleration_structure,
};

struct TextureInfo {
  TextureDimension dimension = TextureDimension::d2;
  bool arrayed = false;
  bool multisampled = false;
  ScalarType sampled_type = ScalarType::f32;
  std::string format;  ///< The texel format of a storage texture, else empty.
};

struct BindingInfo {
  std::string name;
  std::string type;
  uint32_t set = 0;  ///< After remapping, as is `binding`.
  uint32_t binding = 0;
  BindingKind kind = BindingKind::uniform_buffer;
  Access access = Access::read;
  uint32_t min_size = 0;  ///< Of a buffer, in bytes. A runtime-sized array counts one element.
  std::optional<TextureInfo> texture;
  /// The count of a `binding_array`, whose elements the other fields describe, or 0 if the host chooses it.
  uint32_t descriptor_count = 1;
};

/// A stage input or output: a built-in value, or a user-defined one with a location.
struct InterfaceInfo {
  std::string name;  ///< Empty for a return value that is not a structure.
  std::string type;
  std::string builtin;
  std::optional<uint32_t> location;
  std::optional<uint32_t> blend_src;
  std::string interpolation;  ///< Of a user-defined value passed from vertex to fragment, else empty.
  std::string sampling;       ///< Likewise.
};

struct WorkgroupVariableInfo {
  std::string name;
  std::string type;
  std::optional<uint64_t> bytes;  ///< Rounded up to 16. Absent if it depends on an override that has no value.
};

struct OverrideInfo {
  std::string name;
  ScalarType type = ScalarType::u32;
  std::optional<uint32_t> id;  ///< Its `@id`.
  uint32_t spec_id = 0;        ///< Its SpecId under `spec_constants`: the `@id`, or else a free one.
  bool has_default = false;    ///< Whether it has an initializer.
  /// The value given in the options, or else the initializer's if that can be computed.
  std::optional<double> value;
};

struct EntryPointInfo {
  std::string name;
  Stage stage = Stage::compute;
  /// Zeros for other stages than compute, and for a dimension that depends on an override that has no value.
  std::array<uint32_t, 3> workgroup_size{};
  uint32_t subgroup_size = 0;    ///< To be required at pipeline creation, or 0.
  uint64_t workgroup_bytes = 0;  ///< The sum over `workgroup_variables`.
  std::vector<WorkgroupVariableInfo> workgroup_variables;
  std::vector<BindingInfo> bindings;  ///< Those that it statically uses, ordered by set and binding.
  std::vector<InterfaceInfo> inputs;
  std::vector<InterfaceInfo> outputs;
  uint32_t push_constant_size = 0;
  std::vector<OverrideInfo> overrides;  ///< Those that it statically uses.
  /// Members of Vulkan's feature structures, such as `shaderFloat16`, and `VK_SUBGROUP_FEATURE_*_BIT` names. Vulkan
  /// checks the whole module, so the list covers all the selected entry points, and each has the same one.
  std::vector<std::string> vulkan_features;
  std::vector<std::string> vulkan_extensions;  ///< Likewise, the device extensions that are not part of the target.
};

struct MemberInfo {
  std::string name;
  std::string type;
  uint32_t offset = 0;
  uint32_t size = 0;  ///< A runtime-sized array counts one element, here and in the structure's size.
};

struct StructInfo {
  std::string name;
  uint32_t size = 0;
  uint32_t alignment = 0;
  std::vector<MemberInfo> members;
};

/// How far the search for races and bad indices in workgroup memory got in a compute entry point.
struct RaceCheck {
  std::string entry_point;
  bool followed_every_access = false;  ///< False if some index or guard rests on inputs, or the search gave up.
};

struct Reflection {
  std::vector<EntryPointInfo> entry_points;
  std::vector<StructInfo> structs;
};

}  // namespace wgslc
