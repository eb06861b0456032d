// The types that have no parts and no layout, apart from textures, and the names that go with them.
#pragma once

#include <cstdint>
#include <string_view>

#include "lang/vocabulary.hpp"

namespace wgslc {

// Those that take no template arguments.
enum class OpaqueType : uint8_t { sampler, sampler_comparison, acceleration_structure, ray_query };
struct OpaqueRow {
  std::string_view name;
  bool is_resource;  // The host binds it. Any other is a function's variable.
  Extension extension;
};
inline constexpr OpaqueRow kOpaqueTypes[] = {
    {"sampler", true, Extension::none},
    {"sampler_comparison", true, Extension::none},
    {"acceleration_structure", true, Extension::wgpu_ray_query},
    {"ray_query", false, Extension::wgpu_ray_query},
};
constexpr const OpaqueRow& row_of(OpaqueType type) { return kOpaqueTypes[index_of(type)]; }

// The structures that builtins take and return.
enum class BuiltinStruct : uint8_t { none, frexp, modf, exchange, ray_desc, ray_intersection };

struct BuiltinMember {
  std::string_view name;
  TypeId type;
};

enum class RayField : uint8_t { flags, cull_mask, tmin, tmax, origin, dir };
inline constexpr BuiltinMember kRayDesc[] = {
    {"flags", kU32},
    {"cull_mask", kU32},
    {"tmin", kF32},
    {"tmax", kF32},
    {"origin", numeric_type(Scalar::f32, 3)},
    {"dir", numeric_type(Scalar::f32, 3)},
};

// After `kind`: name, type, which intersections have it, and the end of SPIR-V's `OpRayQueryGetIntersection...`.
// clang-format off
#define WGSLC_INTERSECTION_MEMBERS(X) \
  X(t,                    kF32,                            located,  TKHR) \
  X(instance_custom_data, kU32,                            any,      InstanceCustomIndexKHR) \
  X(instance_index,       kU32,                            any,      InstanceIdKHR) \
  X(sbt_record_offset,    kU32,                            any,      InstanceShaderBindingTableRecordOffsetKHR) \
  X(geometry_index,       kU32,                            any,      GeometryIndexKHR) \
  X(primitive_index,      kU32,                            any,      PrimitiveIndexKHR) \
  X(barycentrics,         numeric_type(Scalar::f32, 2),    triangle, BarycentricsKHR) \
  X(front_face,           kBool,                           triangle, FrontFaceKHR) \
  X(object_to_world,      numeric_type(Scalar::f32, 3, 4), any,      ObjectToWorldKHR) \
  X(world_to_object,      numeric_type(Scalar::f32, 3, 4), any,      WorldToObjectKHR)
// clang-format on
#define WGSLC_ROW(name, type, ...) {#name, type},
inline constexpr BuiltinMember kRayIntersection[] = {{"kind", kU32}, WGSLC_INTERSECTION_MEMBERS(WGSLC_ROW)};
#undef WGSLC_ROW

// The values of `RayIntersection::kind`.
enum class IntersectionKind : uint8_t { none, triangle, generated, aabb };

// The predeclared u32 constants. The flags have SPIR-V's values.
struct RayConstant {
  std::string_view name;
  uint32_t value;
};
inline constexpr RayConstant kRayConstants[] = {
    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NO_OPAQUE", 0x2},
    {"RAY_FLAG_TERMINATE_ON_FIRST_HIT", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NO_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_AABBS", 0x200},
    {"RAY_QUERY_INTERSECTION_NONE", index_of(IntersectionKind::none)},
    {"RAY_QUERY_INTERSECTION_TRIANGLE", index_of(IntersectionKind::triangle)},
    {"RAY_QUERY_INTERSECTION_GENERATED", index_of(IntersectionKind::generated)},
    {"RAY_QUERY_INTERSECTION_AABB", index_of(IntersectionKind::aabb)},
};

// A subgroup matrix's place in `left * right + result`. SPIR-V numbers them alike.
enum class MatrixUse : uint8_t { left, right, result };
inline constexpr std::string_view kMatrixUseNames[] = {"subgroup_matrix_left", "subgroup_matrix_right",
                                                       "subgroup_matrix_result"};

// How a subgroup matrix lies in memory. SPIR-V numbers them alike.
enum class Majorness : uint8_t { row_major, col_major };
inline constexpr std::string_view kMajornessNames[] = {"row_major", "col_major"};

struct SubgroupMatrix {
  MatrixUse use{};
  Scalar scalar{};        // As the shader gives a value for its components.
  bool of_bytes = false;  // They are `i8` or `u8`, with the sign of `scalar`.
  uint32_t columns = 0;
  uint32_t rows = 0;

  [[nodiscard]] uint32_t component_bytes() const { return of_bytes ? 1 : row_of(scalar).bytes; }
  [[nodiscard]] std::string_view component_name() const {
    if (!of_bytes) return name_of(scalar);
    return is_unsigned(scalar) ? "u8" : "i8";
  }
};

// The checker gives every load and store of a subgroup matrix these arguments, however the shader wrote it. Memory
// holds the matrix as `lines` of `length` elements of the array, which are `stride` apart from `offset` on.
enum class MatrixArgument : uint8_t {
  array,
  offset,
  stride,
  majorness,  // A constant, as are the next two.
  lines,
  length,
  capacity,  // The array's count, or 0 if it is runtime-sized.
  value,     // Only of a store.
};

}  // namespace wgslc
