// One call of a ray query function.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

// Declares a `ray_query` variable, with the state that its guards need.
PointerId declare_ray_query(const EmitContext& context, TypeId type);

class RayQueryCall {
 public:
  RayQueryCall(const EmitContext& context, TypeId result, std::span<const Value> arguments)
      : context_(context), result_(result), arguments_(arguments) {}

  Id initialize();
  Id proceed();
  Id generate();
  Id confirm();
  Id terminate();
  Id committed() { return intersection(Which::RayQueryCommittedIntersectionKHR); }
  Id candidate() { return intersection(Which::RayQueryCandidateIntersectionKHR); }

 private:
  using Which = spv::RayQueryIntersection;

  // Runs `step` if `condition()` holds, or always if there are no guards.
  template <class Condition, class Step>
  void guard(Condition condition, Step step);

  Id both(Id a, Id b) { return body_.op(Op::OpLogicalAnd, kBool, a, b); }
  Id equals(Id value, uint32_t constant) { return body_.op(Op::OpIEqual, kBool, value, module_.u32(constant)); }
  Id state() { return body_.op(Op::OpLoad, kU32, root_.ray_state); }
  Id state_has(uint32_t bits);
  void set_state(Id state);
  Id is_valid_ray(std::span<const Id> fields);
  Id get(Op op, TypeId type, Which which) { return body_.op(op, type, query_, module_.u32(index_of(which))); }
  Id kind(Which which);
  template <class Step>
  void if_candidate_is(IntersectionKind wanted, Step step);
  Id is_within_ray(Id t);
  Id intersection(Which which);

  const EmitContext& context_;
  TypeId result_;
  std::span<const Value> arguments_;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
  const Root root_ = context_.memory.root(context_.operands.pointer(arguments_[0]));
  const Id query_ = root_.variable;
  const bool is_guarded_ = root_.ray_state != Id::none;
};

}  // namespace wgslc
