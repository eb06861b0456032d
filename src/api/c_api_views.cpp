// Copies each C++ result's fields into its C twin.
#include "api/c_api_views.hpp"

#include <memory>
#include <span>

namespace wgslc::c_api {

// Each pair of enumerations lists the same things in the same order, so a cast converts them.
static_assert(WGSLC_STATUS_OUT_OF_MEMORY == static_cast<int>(Status::out_of_memory));
static_assert(WGSLC_SEVERITY_INFO == static_cast<int>(Severity::info));
static_assert(WGSLC_STAGE_COMPUTE == static_cast<int>(Stage::compute));
static_assert(WGSLC_ACCESS_READ_WRITE == static_cast<int>(Access::read_write));
static_assert(WGSLC_SCALAR_U64 == static_cast<int>(ScalarType::u64));
static_assert(WGSLC_TEXTURE_CUBE == static_cast<int>(TextureDimension::cube));
static_assert(WGSLC_BINDING_ACCELERATION_STRUCTURE == static_cast<int>(BindingKind::acceleration_structure));

template <typename Range>
auto Views::view_each(const Range& items) {
  using View = decltype(view(items.front()));
  View* const array = items.empty() ? nullptr : std::pmr::polymorphic_allocator<View>(&arrays_).allocate(items.size());
  for (size_t index = 0; index < items.size(); ++index) std::construct_at(array + index, view(items[index]));
  return array;
}

wgslc_source_range Views::view(const SourceRange& range) {
  return {{range.begin.offset, range.begin.line, range.begin.column},
          {range.end.offset, range.end.line, range.end.column},
          view(range.file)};
}

wgslc_note Views::view(const Note& note) { return {.message = view(note.message), .range = view(note.range)}; }

wgslc_diagnostic Views::view(const Diagnostic& diagnostic) {
  return {.severity = static_cast<wgslc_severity>(diagnostic.severity),
          .message = view(diagnostic.message),
          .range = view(diagnostic.range),
          .notes = view_each(diagnostic.notes),
          .note_count = diagnostic.notes.size(),
          .code = view(diagnostic.code)};
}

wgslc_texture_info Views::view(const TextureInfo& info) {
  return {.dimension = static_cast<wgslc_texture_dimension>(info.dimension),
          .arrayed = info.arrayed,
          .multisampled = info.multisampled,
          .sampled_type = static_cast<wgslc_scalar_type>(info.sampled_type),
          .format = view(info.format)};
}

wgslc_binding_info Views::view(const BindingInfo& info) {
  return {.name = view(info.name),
          .type = view(info.type),
          .set = info.set,
          .binding = info.binding,
          .kind = static_cast<wgslc_binding_kind>(info.kind),
          .access = static_cast<wgslc_access>(info.access),
          .min_size = info.min_size,
          .texture = info.texture ? view_each(std::span(&*info.texture, 1)) : nullptr,
          .descriptor_count = info.descriptor_count};
}

wgslc_interface_info Views::view(const InterfaceInfo& info) {
  return {.name = view(info.name),
          .type = view(info.type),
          .builtin = view(info.builtin),
          .has_location = info.location.has_value(),
          .location = info.location.value_or(0),
          .has_blend_src = info.blend_src.has_value(),
          .blend_src = info.blend_src.value_or(0),
          .interpolation = view(info.interpolation),
          .sampling = view(info.sampling)};
}

wgslc_workgroup_variable_info Views::view(const WorkgroupVariableInfo& info) {
  return {.name = view(info.name),
          .type = view(info.type),
          .has_bytes = info.bytes.has_value(),
          .bytes = info.bytes.value_or(0)};
}

wgslc_override_info Views::view(const OverrideInfo& info) {
  return {.name = view(info.name),
          .type = static_cast<wgslc_scalar_type>(info.type),
          .has_id = info.id.has_value(),
          .id = info.id.value_or(0),
          .spec_id = info.spec_id,
          .has_default = info.has_default,
          .has_value = info.value.has_value(),
          .value = info.value.value_or(0)};
}

wgslc_entry_point_info Views::view(const EntryPointInfo& info) {
  return {.name = view(info.name),
          .stage = static_cast<wgslc_stage>(info.stage),
          .workgroup_size = {info.workgroup_size[0], info.workgroup_size[1], info.workgroup_size[2]},
          .subgroup_size = info.subgroup_size,
          .workgroup_bytes = info.workgroup_bytes,
          .workgroup_variables = view_each(info.workgroup_variables),
          .workgroup_variable_count = info.workgroup_variables.size(),
          .bindings = view_each(info.bindings),
          .binding_count = info.bindings.size(),
          .inputs = view_each(info.inputs),
          .input_count = info.inputs.size(),
          .outputs = view_each(info.outputs),
          .output_count = info.outputs.size(),
          .push_constant_size = info.push_constant_size,
          .overrides = view_each(info.overrides),
          .override_count = info.overrides.size(),
          .vulkan_features = view_each(info.vulkan_features),
          .vulkan_feature_count = info.vulkan_features.size(),
          .vulkan_extensions = view_each(info.vulkan_extensions),
          .vulkan_extension_count = info.vulkan_extensions.size()};
}

wgslc_member_info Views::view(const MemberInfo& info) {
  return {.name = view(info.name), .type = view(info.type), .offset = info.offset, .size = info.size};
}

wgslc_struct_info Views::view(const StructInfo& info) {
  return {.name = view(info.name),
          .size = info.size,
          .alignment = info.alignment,
          .members = view_each(info.members),
          .member_count = info.members.size()};
}

wgslc_result Views::view(const Report& report) {
  return {.status = static_cast<wgslc_status>(report.status),
          .diagnostics = view_each(report.diagnostics),
          .diagnostic_count = report.diagnostics.size(),
          .wgsl = ""};
}

wgslc_race_check Views::view(const RaceCheck& check) { return {view(check.entry_point), check.followed_every_access}; }

wgslc_result Views::view(const Checked& checked) {
  wgslc_result result = view(static_cast<const Report&>(checked));
  result.race_checks = view_each(checked.race_checks);
  result.race_check_count = checked.race_checks.size();
  return result;
}

wgslc_result Views::view(const Linked& linked) {
  wgslc_result result = view(linked.module.report());
  result.files = view_each(linked.module.files());
  result.file_count = linked.module.files().size();
  result.wgsl = view(linked.wgsl);
  result.wgsl_size = linked.wgsl.size();
  return result;
}

wgslc_result Views::view(const Varied& varied) {
  wgslc_result result = view(static_cast<const Report&>(varied));
  result.files = view_each(varied.files);
  result.file_count = varied.files.size();
  return result;
}

wgslc_result Views::view(const Compiled& compiled) {
  wgslc_result result = view(static_cast<const Report&>(compiled));
  result.spirv = compiled.spirv.data();
  result.spirv_word_count = compiled.spirv.size();
  return result;
}

wgslc_result Views::view(const Reflected& reflected) {
  wgslc_result result = view(static_cast<const Report&>(reflected));
  result.entry_points = view_each(reflected.reflection.entry_points);
  result.entry_point_count = reflected.reflection.entry_points.size();
  result.structs = view_each(reflected.reflection.structs);
  result.struct_count = reflected.reflection.structs.size();
  return result;
}

}  // namespace wgslc::c_api
