// The builtin functions and operators, as the checker and the uniformity analysis see them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "lang/signature.hpp"
#include "lang/vocabulary.hpp"

namespace wgslc {

enum class Builtin : uint8_t {
#define BUILTIN(id, ...) id,
#include "lang/builtins.def"
};

// How a builtin takes part in the uniformity analysis (§15.2.7).
enum class Collective : uint8_t {
  none,
  varying,           // Its result varies, wherever it is called.
  barrier,           // Needs uniform control flow and arguments.
  derivative,        // Needs uniform control flow. Its result varies.
  subgroup_varying,  // Needs control flow that is uniform in the subgroup. Its result varies.
  subgroup_shuffle,  // Likewise, and its second argument must be uniform in the subgroup.
  subgroup_uniform,  // Like `subgroup_varying`, but its result is uniform in the subgroup.
  subgroup_matrix,   // Likewise, and so must its arguments be.
};

constexpr bool needs_uniform_control_flow(Collective c) { return c != Collective::none && c != Collective::varying; }
constexpr bool is_subgroup_operation(Collective c) {
  return c == Collective::subgroup_varying || c == Collective::subgroup_shuffle || c == Collective::subgroup_uniform ||
         c == Collective::subgroup_matrix;
}

struct BuiltinTraits {
  bool constant = false;
  bool must_use = true;
  bool writes = false;  // Through its pointer argument.
  Stages stages = kAllStages;
  Collective collective = Collective::none;
  Extension extension = Extension::none;
};

// The values of the table's `traits` column.
namespace traits {
constexpr BuiltinTraits kConst{.constant = true};
constexpr BuiltinTraits kPacked{.constant = true, .extension = Extension::packed_4x8_integer_dot_product};
constexpr BuiltinTraits kRuntime;
constexpr BuiltinTraits kStatement{.must_use = false};
constexpr BuiltinTraits kBuffer{.extension = Extension::buffer_view};
constexpr BuiltinTraits kDerivative{.stages = kFragment, .collective = Collective::derivative};
constexpr BuiltinTraits kAtomicLoad{
    .must_use = false, .stages = kFragment | kCompute, .collective = Collective::varying};
constexpr BuiltinTraits kAtomic{
    .must_use = false, .writes = true, .stages = kFragment | kCompute, .collective = Collective::varying};
constexpr BuiltinTraits kUniformLoad{.stages = kCompute, .collective = Collective::barrier};
constexpr BuiltinTraits barrier(Extension extension = Extension::none) {
  return {.must_use = false, .stages = kCompute, .collective = Collective::barrier, .extension = extension};
}
constexpr BuiltinTraits subgroup(Collective collective) {
  return {.stages = kFragment | kCompute, .collective = collective, .extension = Extension::subgroups};
}
constexpr BuiltinTraits kBarrier = barrier();
constexpr BuiltinTraits kTextureBarrier = barrier(Extension::readonly_and_readwrite_storage_textures);
constexpr BuiltinTraits kSubgroupVarying = subgroup(Collective::subgroup_varying);
constexpr BuiltinTraits kSubgroupShuffle = subgroup(Collective::subgroup_shuffle);
constexpr BuiltinTraits kSubgroupUniform = subgroup(Collective::subgroup_uniform);
constexpr BuiltinTraits kTextureAtomic{.must_use = false, .extension = Extension::native};
constexpr BuiltinTraits kPrint{.must_use = false, .extension = Extension::wgpu_debug_printf};
constexpr BuiltinTraits kRayQuery{
    .must_use = false, .collective = Collective::varying, .extension = Extension::wgpu_ray_query};
constexpr BuiltinTraits subgroup_matrix(bool stores) {
  return {.must_use = !stores,
          .writes = stores,
          .stages = kCompute,
          .collective = Collective::subgroup_matrix,
          .extension = Extension::chromium_experimental_subgroup_matrix};
}
constexpr BuiltinTraits kMatrix = subgroup_matrix(false);
constexpr BuiltinTraits kMatrixStore = subgroup_matrix(true);
}  // namespace traits

struct BuiltinRow : BuiltinTraits {
  std::string_view name;

  [[nodiscard]] constexpr bool is_operator() const { return name[0] < 'a' || name[0] > 'z'; }
};

inline constexpr BuiltinRow kBuiltins[] = {
#define BUILTIN(id, name, signatures, kind, ...) {traits::kind, name},
#include "lang/builtins.def"
};

constexpr const BuiltinRow& row_of(Builtin builtin) { return kBuiltins[index_of(builtin)]; }

constexpr bool is_operator(Builtin builtin) { return row_of(builtin).is_operator(); }

constexpr bool is_comparison(Builtin builtin) {
  using enum Builtin;
  return builtin == equal || builtin == not_equal || builtin == less || builtin == less_equal || builtin == greater ||
         builtin == greater_equal;
}

constexpr bool needs_uniform_arguments(Builtin builtin) {
  const Collective collective = row_of(builtin).collective;
  return collective == Collective::subgroup_shuffle || collective == Collective::subgroup_matrix ||
         builtin == Builtin::workgroupUniformLoad;
}

std::span<const Overload> overloads_of(Builtin builtin);

}  // namespace wgslc
