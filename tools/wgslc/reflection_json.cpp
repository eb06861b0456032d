// Keys are the C++ field names. What is absent or empty in C++ is null, so every object of a kind has the same keys.
#include "reflection_json.hpp"

#include <array>
#include <cstdint>

#include "json.hpp"

namespace wgslc::command {
namespace {

// In the order of the enumerators.
constexpr std::array kStages = {"vertex", "fragment", "compute"};
constexpr std::array kAccesses = {"read", "write", "read_write"};
constexpr std::array kScalarTypes = {"bool", "i32", "u32", "f32", "f16", "u64"};
constexpr std::array kDimensions = {"1d", "2d", "3d", "cube"};
constexpr std::array kBindingKinds = {"uniform_buffer",     "storage_buffer",   "sampler",
                                      "comparison_sampler", "sampled_texture",  "depth_texture",
                                      "storage_texture",    "external_texture", "acceleration_structure"};

template <size_t kSize, typename Enum>
const char* name_in(const std::array<const char*, kSize>& names, Enum value) {
  return names.at(static_cast<size_t>(value));
}

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <typename T>
Json list(const std::vector<T>& items, Json (*describe)(const T&)) {
  Json array = Json::array();
  for (const T& item : items) array.push_back(describe(item));
  return array;
}

Json texture(const TextureInfo& info) {
  return {{"dimension", name_in(kDimensions, info.dimension)},
          {"arrayed", info.arrayed},
          {"multisampled", info.multisampled},
          {"sampled_type", name_in(kScalarTypes, info.sampled_type)},
          {"format", or_null(info.format)}};
}

Json binding(const BindingInfo& info) {
  return {{"name", info.name},
          {"type", info.type},
          {"set", info.set},
          {"binding", info.binding},
          {"kind", name_in(kBindingKinds, info.kind)},
          {"access", name_in(kAccesses, info.access)},
          {"min_size", info.min_size},
          {"descriptor_count", info.descriptor_count},
          {"texture", info.texture ? texture(*info.texture) : Json()}};
}

Json stage_value(const InterfaceInfo& info) {
  return {{"name", or_null(info.name)},           {"type", info.type},
          {"builtin", or_null(info.builtin)},     {"location", or_null(info.location)},
          {"blend_src", or_null(info.blend_src)}, {"interpolation", or_null(info.interpolation)},
          {"sampling", or_null(info.sampling)}};
}

Json workgroup_variable(const WorkgroupVariableInfo& info) {
  return {{"name", info.name}, {"type", info.type}, {"bytes", or_null(info.bytes)}};
}

Json typed_value(ScalarType type, double value) {
  if (type == ScalarType::boolean) return value != 0;
  if (type == ScalarType::i32 || type == ScalarType::u32) return static_cast<int64_t>(value);
  return value;
}

Json override_constant(const OverrideInfo& info) {
  return {{"name", info.name},
          {"type", name_in(kScalarTypes, info.type)},
          {"id", or_null(info.id)},
          {"spec_id", info.spec_id},
          {"has_default", info.has_default},
          {"value", info.value ? typed_value(info.type, *info.value) : Json()}};
}

Json entry_point(const EntryPointInfo& info) {
  return {{"name", info.name},
          {"stage", name_in(kStages, info.stage)},
          {"workgroup_size", info.workgroup_size},
          {"subgroup_size", info.subgroup_size},
          {"workgroup_bytes", info.workgroup_bytes},
          {"workgroup_variables", list(info.workgroup_variables, workgroup_variable)},
          {"bindings", list(info.bindings, binding)},
          {"inputs", list(info.inputs, stage_value)},
          {"outputs", list(info.outputs, stage_value)},
          {"push_constant_size", info.push_constant_size},
          {"overrides", list(info.overrides, override_constant)},
          {"vulkan_features", info.vulkan_features},
          {"vulkan_extensions", info.vulkan_extensions}};
}

Json member(const MemberInfo& info) {
  return {{"name", info.name}, {"type", info.type}, {"offset", info.offset}, {"size", info.size}};
}

Json structure(const StructInfo& info) {
  return {
      {"name", info.name}, {"size", info.size}, {"alignment", info.alignment}, {"members", list(info.members, member)}};
}

}  // namespace

std::string reflection_json(const Reflection& reflection) {
  return json_text(
      {{"entry_points", list(reflection.entry_points, entry_point)}, {"structs", list(reflection.structs, structure)}},
      2);
}

}  // namespace wgslc::command
