// Vulkan leaves a ray query undefined if its ray is faulty or its calls come out of order. So each query has a variable
// beside it that says how far it has come, and a call that is not due does nothing, or gives false or zeros.
#include "spirv/ray_queries.hpp"

#include <array>

namespace wgslc {
namespace {

// The bits of that state. It is 0 until the query has a valid ray.
constexpr uint32_t kMayProceed = 1;
constexpr uint32_t kHasProceeded = 2;
constexpr uint32_t kAtCandidate = kMayProceed | kHasProceeded;

// A ray may have at most one flag of each set.
std::array<spv::RayFlagsMask, 3> exclusive_flags() {
  using enum spv::RayFlagsMask;
  return std::array{SkipTrianglesKHR | SkipAABBsKHR,
                    SkipTrianglesKHR | CullBackFacingTrianglesKHR | CullFrontFacingTrianglesKHR,
                    OpaqueKHR | NoOpaqueKHR | CullOpaqueKHR | CullNoOpaqueKHR};
}

// Which intersections have a member. A candidate box has no distance.
enum class Present : uint8_t { any, located, triangle };
struct IntersectionMember {
  Op op;
  Present present;
};
#define WGSLC_ROW(name, type, present, spirv) {Op::OpRayQueryGetIntersection##spirv, Present::present},
constexpr IntersectionMember kIntersectionMembers[] = {WGSLC_INTERSECTION_MEMBERS(WGSLC_ROW)};
#undef WGSLC_ROW

}  // namespace

PointerId declare_ray_query(const EmitContext& context, TypeId type) {
  Body& body = context.body;
  Root root{.variable = body.variable(type), .type = type};
  if (context.pipeline.options.bounds_checks) {
    root.ray_state = body.variable(kU32);
    root.ray_end = body.variable(kF32);
    body.code.op(Op::OpStore, root.ray_state, context.module.u32(0));
  }
  return context.memory.local(root);
}

template <class Condition, class Step>
void RayQueryCall::guard(Condition condition, Step step) {
  if (!is_guarded_) return step();
  body_.if_then(condition(), step);
}

Id RayQueryCall::state_has(uint32_t bits) {
  const Id current = state();
  return equals(body_.op(Op::OpBitwiseAnd, kU32, current, module_.u32(bits)), bits);
}

void RayQueryCall::set_state(Id state) {
  if (is_guarded_) body_.code.op(Op::OpStore, root_.ray_state, state);
}

// It tests bits, since a driver may assume that every float is finite.
Id RayQueryCall::is_valid_ray(std::span<const Id> fields) {
  constexpr uint32_t kInfinity = 0x7f80'0000;
  constexpr TypeId kFlags = numeric_type(Scalar::boolean, 3);
  const auto field = [&](RayField which) { return fields[index_of(which)]; };
  const auto is_number = [&](RayField which) {
    const Id bits = body_.reinterpret(kU32, field(which));
    const Id magnitude = body_.op(Op::OpBitwiseAnd, kU32, bits, module_.u32(INT32_MAX));
    return body_.op(Op::OpULessThanEqual, kBool, magnitude, module_.u32(kInfinity));
  };

  Id valid = is_number(RayField::tmin);
  valid = both(valid, is_number(RayField::tmax));
  valid = both(valid, body_.op(Op::OpFOrdLessThanEqual, kBool, module_.zero(kF32), field(RayField::tmin)));
  valid = both(valid, body_.op(Op::OpFOrdLessThanEqual, kBool, field(RayField::tmin), field(RayField::tmax)));
  const Id infinities = module_.filled(kVec3u, kInfinity);
  for (const RayField vector : {RayField::origin, RayField::dir}) {
    const Id exponents = body_.op(Op::OpBitwiseAnd, kVec3u, body_.reinterpret(kVec3u, field(vector)), infinities);
    valid = both(valid, body_.op(Op::OpAll, kBool, body_.op(Op::OpINotEqual, kFlags, exponents, infinities)));
  }
  for (const spv::RayFlagsMask set : exclusive_flags()) {
    const Id chosen = body_.op(Op::OpBitwiseAnd, kU32, field(RayField::flags), module_.u32(index_of(set)));
    const Id count = body_.op(Op::OpBitCount, kU32, chosen);
    valid = both(valid, body_.op(Op::OpULessThanEqual, kBool, count, module_.u32(1)));
  }
  return valid;
}

Id RayQueryCall::initialize() {
  const Id scene = context_.memory.load(context_.operands.pointer(arguments_[1]));
  const Id ray = context_.operands.value(arguments_[2]);
  Ids fields;
  for (const BuiltinMember& member : kRayDesc) fields.add(body_.extract(member.type, ray, fields.size()));
  const auto field = [&](RayField which) { return fields[index_of(which)]; };

  if (is_guarded_) {
    set_state(module_.u32(0));
    body_.code.op(Op::OpStore, root_.ray_end, field(RayField::tmax));
  }
  guard([&] { return is_valid_ray(fields); },
        [&] {
          using enum RayField;
          body_.code.op(Op::OpRayQueryInitializeKHR, query_, scene, field(flags), field(cull_mask), field(origin),
                        field(tmin), field(dir), field(tmax));
          set_state(module_.u32(kMayProceed));
        });
  return Id::none;
}

Id RayQueryCall::proceed() {
  if (!is_guarded_) return body_.op(Op::OpRayQueryProceedKHR, kBool, query_);
  body_.if_then(state_has(kMayProceed), [&] {
    const Id found = body_.op(Op::OpRayQueryProceedKHR, kBool, query_);
    const Id at_candidate = module_.u32(kAtCandidate);
    set_state(body_.op(Op::OpSelect, kU32, found, at_candidate, module_.u32(kHasProceeded)));
  });
  return state_has(kAtCandidate);
}

// A committed intersection has the numbers of `IntersectionKind`.
Id RayQueryCall::kind(Which which) {
  const Id type = get(Op::OpRayQueryGetIntersectionTypeKHR, kU32, which);
  if (which == Which::RayQueryCommittedIntersectionKHR) return type;
  const Id is_triangle =
      equals(type, index_of(spv::RayQueryCandidateIntersectionType::RayQueryCandidateIntersectionTriangleKHR));
  const Id triangle = module_.u32(index_of(IntersectionKind::triangle));
  return body_.op(Op::OpSelect, kU32, is_triangle, triangle, module_.u32(index_of(IntersectionKind::aabb)));
}

template <class Step>
void RayQueryCall::if_candidate_is(IntersectionKind wanted, Step step) {
  const auto is_wanted = [&] { return equals(kind(Which::RayQueryCandidateIntersectionKHR), index_of(wanted)); };
  guard([&] { return state_has(kAtCandidate); }, [&] { guard(is_wanted, step); });
}

// The ray ends at its committed intersection, if it has one.
Id RayQueryCall::is_within_ray(Id t) {
  constexpr Which kCommitted = Which::RayQueryCommittedIntersectionKHR;
  const auto shorten = [&] {
    body_.code.op(Op::OpStore, root_.ray_end, get(Op::OpRayQueryGetIntersectionTKHR, kF32, kCommitted));
  };
  body_.if_then(equals(kind(kCommitted), index_of(IntersectionKind::none)), shorten, false);
  const Id after_start =
      body_.op(Op::OpFOrdLessThanEqual, kBool, body_.op(Op::OpRayQueryGetRayTMinKHR, kF32, query_), t);
  return both(after_start, body_.op(Op::OpFOrdLessThanEqual, kBool, t, body_.op(Op::OpLoad, kF32, root_.ray_end)));
}

Id RayQueryCall::generate() {
  const Id t = context_.operands.value(arguments_[1]);
  if_candidate_is(IntersectionKind::aabb, [&] {
    guard([&] { return is_within_ray(t); }, [&] { body_.code.op(Op::OpRayQueryGenerateIntersectionKHR, query_, t); });
  });
  return Id::none;
}

Id RayQueryCall::confirm() {
  if_candidate_is(IntersectionKind::triangle, [&] { body_.code.op(Op::OpRayQueryConfirmIntersectionKHR, query_); });
  return Id::none;
}

Id RayQueryCall::terminate() {
  guard([&] { return state_has(kAtCandidate); }, [&] { body_.code.op(Op::OpRayQueryTerminateKHR, query_); });
  if (is_guarded_) {
    const Id current = state();
    set_state(body_.op(Op::OpBitwiseAnd, kU32, current, module_.u32(kHasProceeded)));
  }
  return Id::none;
}

// The members that this kind of intersection lacks stay zero.
Id RayQueryCall::intersection(Which which) {
  Memory& memory = context_.memory;
  const bool is_candidate = which == Which::RayQueryCandidateIntersectionKHR;
  const PointerId result = memory.temporary(module_.zero(result_), result_);
  const auto read_members = [&](Present present) {
    for (uint32_t place = 1; place < std::size(kRayIntersection); ++place) {
      const IntersectionMember& member = kIntersectionMembers[place - 1];
      if (member.present != present) continue;
      const Id value = get(member.op, kRayIntersection[place].type, which);
      memory.store(memory.part(result, place), value);
    }
  };
  const auto read = [&] {
    const Id found = kind(which);
    memory.store(memory.part(result, 0), found);
    const auto read_common = [&] {
      read_members(Present::any);
      if (!is_candidate) read_members(Present::located);
    };
    body_.if_then(equals(found, index_of(IntersectionKind::none)), read_common, false);
    body_.if_then(equals(found, index_of(IntersectionKind::triangle)), [&] {
      read_members(Present::triangle);
      if (is_candidate) read_members(Present::located);
    });
  };
  guard([&] { return state_has(is_candidate ? kAtCandidate : kHasProceeded); }, read);
  return memory.load(result);
}

}  // namespace wgslc
