#include "spirv/loop_guards.hpp"

#include "spirv/accesses.hpp"
#include "spirv/operations.hpp"

namespace wgslc {
namespace {

constexpr TypeId kCounter = numeric_type(Scalar::u32, 2);  // The low half, then the high one.

// The loop writes these instructions again, and replaces their results.
void emit_early(const Context& context, std::span<const InstId> code) {
  for (const InstId id : code) {
    const Inst& inst = context.program.code[id];
    inst.visit([&]<class Fields>(const Fields& fields) {
      if constexpr (HasRole<Fields, Role::operation>) {
        context.operands.set(id, emit_operation(context, inst.type, fields));
      } else if constexpr (std::is_same_v<Fields, inst::Member> || std::is_same_v<Fields, inst::Element>) {
        context.operands.set(id, emit_pointer(context, inst.type, fields));
      } else if constexpr (std::is_same_v<Fields, inst::Load>) {
        context.operands.set(id, emit_access(context, inst.type, fields));
      }
    });
  }
}

// The comparison that is true where `relation` is false.
Op failure_of(Builtin relation, bool is_signed) {
  if (relation == Builtin::less) return is_signed ? Op::OpSGreaterThanEqual : Op::OpUGreaterThanEqual;
  if (relation == Builtin::less_equal) return is_signed ? Op::OpSGreaterThan : Op::OpUGreaterThan;
  if (relation == Builtin::greater) return is_signed ? Op::OpSLessThanEqual : Op::OpULessThanEqual;
  if (relation == Builtin::greater_equal) return is_signed ? Op::OpSLessThan : Op::OpULessThan;
  assert(relation == Builtin::not_equal);
  return Op::OpIEqual;
}

}  // namespace

// The value that is surest to fail the comparison is an end of the type's range, or for `!=` the bound. The loop ends
// if the nearest that it comes to that goal fails: the goal, with the low bits that stepping never changes.
Id emit_loop_test(const Context& context, const LoopGuard& guard) {
  emit_early(context, guard.code);
  const auto [stepped, relation, limit] = guard.stays_while;
  const TypeId type = context.program.type_of(stepped);
  const Id bound = context.operands.value(limit);
  const bool rises = relation == Builtin::less || relation == Builtin::less_equal;
  const auto extreme = static_cast<uint32_t>(rises ? whole_range(type).high : whole_range(type).low);
  const Id goal = relation == Builtin::not_equal ? bound : context.module.scalar(type, extreme);

  Body& body = context.body;
  const Id step = context.operands.value(guard.step);
  const Id step_less_one = body.op(Op::OpISub, type, step, context.module.scalar(type, 1));
  const Id fixed_bits = body.op(Op::OpBitwiseAnd, type, step_less_one, body.op(Op::OpNot, type, step));
  const Id distance = body.op(Op::OpBitwiseXor, type, goal, context.operands.value(stepped));
  const Id nearest = body.op(Op::OpBitwiseXor, type, goal, body.op(Op::OpBitwiseAnd, type, distance, fixed_bits));
  return body.op(failure_of(relation, type == kI32), kBool, nearest, bound);
}

Id begin_loop_counter(const Context& context) {
  const Id counter = context.body.variable(kCounter);
  context.body.code.op(Op::OpStore, counter, context.module.zero(kCounter));
  return counter;
}

void count_loop_pass(const Context& context, Id counter, Id merge) {
  Body& body = context.body;
  SpirvModule& module = context.module;
  const Id passes = body.op(Op::OpLoad, kCounter, counter);
  const Id low = body.extract(kU32, passes, 0);
  const Id high = body.extract(kU32, passes, 1);
  const Id with_carry = module.unique(Op::OpTypeStruct, Id::none, std::array{module.type(kU32), module.type(kU32)});
  const Id sum = body.typed_op(Op::OpIAddCarry, with_carry, low, module.u32(1));
  const Id next_low = body.extract(kU32, sum, 0);
  const Id next_high = body.op(Op::OpIAdd, kU32, high, body.extract(kU32, sum, 1));
  body.code.op(Op::OpStore, counter, body.construct(kCounter, std::array{next_low, next_high}));
  body.exit_unless(body.op(Op::OpINotEqual, kBool, high, module.u32(UINT32_MAX)), merge);
}

}  // namespace wgslc
