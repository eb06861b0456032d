#include "spirv/loop_guards.hpp"

#include "spirv/accesses.hpp"
#include "spirv/operations.hpp"

namespace wgslc {
namespace {

constexpr TypeId kCounter = numeric_type(Scalar::u32, 2);  // The low half, then the high one.

// The loop writes these instructions again, and replaces their results.
void emit_early(const EmitContext& context, std::span<const InstId> code) {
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

// Whether the last value of a lap, the nearest to the type's `end`, still passes the test. It has the start's bits
// below the step's only one.
Id passes_at_end_of_lap(const EmitContext& context, const LoopGuard& guard, Id end, Id room) {
  Body& body = context.body;
  const Id step = context.operands.value(guard.step);
  const Id step_less_one = body.op(Op::OpISub, kU32, step, context.module.u32(1));
  const Id low_bits = body.op(Op::OpBitwiseAnd, kU32, step_less_one, body.op(Op::OpNot, kU32, step));
  const Id differences = body.op(Op::OpBitwiseXor, kU32, end, context.operands.value(guard.stays_while.left));
  const Id short_of_end = body.op(Op::OpBitwiseAnd, kU32, differences, low_bits);
  return body.op(guard.is_strict() ? Op::OpUGreaterThan : Op::OpUGreaterThanEqual, kBool, short_of_end, room);
}

// Whether the step is zero, or can take a value that passes the test beyond the type's end.
Id can_overstep(const EmitContext& context, const LoopGuard& guard, Id room) {
  Body& body = context.body;
  const Id step = context.operands.value(guard.step);
  // The distance towards the bound, less one: `~step` is `-step - 1`.
  const Id distance = guard.subtracts == guard.must_rise() ? body.op(Op::OpNot, kU32, step)
                                                           : body.op(Op::OpISub, kU32, step, context.module.u32(1));
  return body.op(guard.is_strict() ? Op::OpUGreaterThan : Op::OpUGreaterThanEqual, kBool, distance, room);
}

}  // namespace

Id emit_wrap_test(const EmitContext& context, const LoopGuard& guard) {
  emit_early(context, guard.code);
  const Bounds all = whole_range(context.program.type_of(guard.stays_while.left));
  const Id end = context.module.u32(static_cast<uint32_t>(guard.must_rise() ? all.high : all.low));
  const Id bound = context.operands.value(guard.stays_while.right);
  // From the bound to that end, as a u32.
  const Id room = context.body.op(Op::OpISub, kU32, guard.must_rise() ? end : bound, guard.must_rise() ? bound : end);
  return guard.kind == LoopGuard::Kind::skip_if_it_wraps ? passes_at_end_of_lap(context, guard, end, room)
                                                         : can_overstep(context, guard, room);
}

Id begin_loop_counter(const EmitContext& context) {
  const Id counter = context.body.variable(kCounter);
  context.body.code.op(Op::OpStore, counter, context.module.zero(kCounter));
  return counter;
}

void count_loop_pass(const EmitContext& context, Id counter, Id merge) {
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
