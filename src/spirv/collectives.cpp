// The builtins through which invocations work together: atomics, barriers, and subgroup and quad operations.
#include "spirv/builtins.hpp"

namespace wgslc {

// The pointer, the scope and relaxed ordering.
Ids Lowering::atomic_operands(PointerId target) {
  const Scalar scalar = context_.program.types[context_.memory[target].type].scalar;
  if (is_float(scalar)) module_.needs.add(Need::float_atomics);
  if (is_wide(scalar)) {
    module_.needs.add(Need::int64_atomics);
    module_.needs.add(context_.memory.root(target).storage == StorageClass::Workgroup ? Need::shared_atomics64
                                                                                      : Need::buffer_atomics64);
  }
  Ids operands;
  operands.append(std::array{context_.memory.address(target), context_.memory.scope(target), module_.relaxed()});
  return operands;
}

Id Lowering::load_atomically(PointerId source) {
  const Ids operands = atomic_operands(source);
  return body_.op_with_list(Op::OpAtomicLoad, module_.type(result_), operands);
}

Id Lowering::atomic_store() {
  const PointerId target = pointer();
  Ids operands = atomic_operands(target);
  operands.add(argument(1));
  if (context_.pipeline.options.mobile && context_.memory.root(target).storage == StorageClass::Workgroup) {
    // Samsung's Xclipse adds where it should store.
    body_.op_with_list(Op::OpAtomicExchange, module_.type(type(1)), operands);
    return Id::none;
  }
  context_.guard.write([&] { body_.code.op_with_list(Op::OpAtomicStore, operands); });
  return Id::none;
}

Id Lowering::atomic(Op for_signed, Op for_unsigned) {
  Op op = is_unsigned(scalar_of(result_)) && for_unsigned != Op{} ? for_unsigned : for_signed;
  Ids operands = atomic_operands(pointer());
  operands.add(argument(1));
  if (result_ == kF32 && op != Op::OpAtomicExchange) {
    if (op == Op::OpAtomicISub) operands.back() = body_.op(Op::OpFNegate, kF32, operands.back());
    op = Op::OpAtomicFAddEXT;
    module_.needs.add(Need::float_atomic_add);
  }
  return context_.guard.update(result_, Id::none,
                               [&] { return body_.op_with_list(op, module_.type(result_), operands); });
}

// A discarded invocation seems to succeed, so that a loop that retries still ends.
Id Lowering::compare_exchange() {
  const TypeId integer = type(1);
  const Id expected = argument(1);
  Ids operands = atomic_operands(pointer());
  operands.append(std::array{module_.relaxed(), argument(2), expected});
  const auto exchange = [&] {
    return body_.op_with_list(Op::OpAtomicCompareExchange, module_.type(integer), operands);
  };
  const Id old = context_.guard.update(integer, expected, exchange);
  return body_.construct(result_, std::array{old, body_.op(Op::OpIEqual, kBool, old, expected)});
}

Id Lowering::barrier(Semantics memory) {
  body_.barrier(memory);
  return Id::none;
}

Id Lowering::uniform_load() {
  const PointerId source = pointer();
  barrier(Semantics::WorkgroupMemory);
  const Id value = context_.memory[source].type == result_ ? context_.memory.load(source) : load_atomically(source);
  barrier(Semantics::WorkgroupMemory);
  return value;
}

Id Lowering::subgroup_op(Op op, Need need, std::span<const Id> operands) {
  module_.needs.add(Need::subgroups);
  module_.needs.add(need);
  if (row_of(scalar_of(result_)).bytes != sizeof(uint32_t)) module_.needs.add(Need::subgroup_types);
  const Id type = module_.type(result_);
  return body_.op_with_list(op, type, operands, module_.u32(index_of(spv::Scope::Subgroup)));
}

Id Lowering::group(Op op, Need need) {
  Ids operands;
  if (!arguments_.empty()) operands.add(argument(0));
  if (arguments_.size() > 1) operands.add(unsigned_value(context_, arguments_[1]));
  return subgroup_op(op, need, operands);
}

Id Lowering::scan(Scan scan, Op for_float, Op for_signed, Op for_unsigned) {
  return subgroup_op(choose(for_float, for_signed, for_unsigned), Need::arithmetic,
                     std::array{literal(scan), argument(0)});
}

Id Lowering::quad_swap(uint32_t direction) {
  return subgroup_op(Op::OpGroupNonUniformQuadSwap, Need::quad, std::array{argument(0), module_.u32(direction)});
}

}  // namespace wgslc
