// The built-in inputs and outputs of entry points (§13.3.1.1).
#pragma once

#include "lang/vocabulary.hpp"

namespace wgslc {

// How widely all invocations agree on a value.
enum class UniformIn : uint8_t { nothing, subgroup, workgroup };

constexpr bool covers(UniformIn agreed, UniformIn needed) { return agreed == needed || agreed == UniformIn::workgroup; }

// Name, type, stages that take it, stages that give it, extension, uniformity in a compute shader, SPIR-V's BuiltIn.
// The linear indices have no BuiltIn of their own: theirs is the id that they are computed from.
// clang-format off
#define WGSLC_BUILTIN_VALUES(X) \
  X(position,                kVec4f,       kFragment,            kVertex,   none,            nothing,   Position) \
  X(vertex_index,            kU32,         kVertex,              0,         none,            nothing,   VertexIndex) \
  X(instance_index,          kU32,         kVertex,              0,         none,            nothing,   InstanceIndex) \
  X(clip_distances,          TypeId::none, 0,                    kVertex,   clip_distances,  nothing,   ClipDistance) \
  X(front_facing,            kBool,        kFragment,            0,         none,            nothing,   FrontFacing) \
  X(frag_depth,              kF32,         0,                    kFragment, none,            nothing,   FragDepth) \
  X(primitive_index,         kU32,         kFragment,            0,         primitive_index, nothing,   PrimitiveId) \
  X(sample_index,            kU32,         kFragment,            0,         none,            nothing,   SampleId) \
  X(sample_mask,             kU32,         kFragment,            kFragment, none,            nothing,   SampleMask) \
  X(local_invocation_id,     kVec3u,       kCompute,             0,         none,            nothing,   LocalInvocationId) \
  X(local_invocation_index,  kU32,         kCompute,             0,         none,            nothing,   LocalInvocationIndex) \
  X(global_invocation_id,    kVec3u,       kCompute,             0,         none,            nothing,   GlobalInvocationId) \
  X(global_invocation_index, kU32,         kCompute,             0,         linear_indexing, nothing,   GlobalInvocationId) \
  X(workgroup_id,            kVec3u,       kCompute,             0,         none,            workgroup, WorkgroupId) \
  X(workgroup_index,         kU32,         kCompute,             0,         linear_indexing, nothing,   WorkgroupId) \
  X(num_workgroups,          kVec3u,       kCompute,             0,         none,            workgroup, NumWorkgroups) \
  X(subgroup_invocation_id,  kU32,         kCompute | kFragment, 0,         subgroups,       nothing,   SubgroupLocalInvocationId) \
  X(subgroup_size,           kU32,         kCompute | kFragment, 0,         subgroups,       workgroup, SubgroupSize) \
  X(subgroup_id,             kU32,         kCompute,             0,         subgroup_id,     subgroup,  SubgroupId) \
  X(num_subgroups,           kU32,         kCompute,             0,         subgroup_id,     workgroup, NumSubgroups) \
  X(view_index,              kU32,         kVertex | kFragment,  0,         native,          nothing,   ViewIndex) \
  X(draw_index,              kU32,         kVertex,              0,         draw_index,      nothing,   DrawIndex)
// clang-format on

#define WGSLC_ROW(name, ...) name,
enum class BuiltinValue : uint8_t { WGSLC_BUILTIN_VALUES(WGSLC_ROW) none };
#undef WGSLC_ROW

struct BuiltinValueRow {
  std::string_view name;
  TypeId type;  // None for `clip_distances`, which is an array of up to 8 f32.
  Stages input_of;
  Stages output_of;
  Extension extension;
  UniformIn uniform_in;
};

#define WGSLC_ROW(name, type, input_of, output_of, extension, uniform_in, spirv) \
  {#name, type, input_of, output_of, Extension::extension, UniformIn::uniform_in},
inline constexpr BuiltinValueRow kBuiltinValues[] = {WGSLC_BUILTIN_VALUES(WGSLC_ROW)};
#undef WGSLC_ROW

constexpr const BuiltinValueRow& row_of(BuiltinValue value) { return kBuiltinValues[index_of(value)]; }

}  // namespace wgslc
