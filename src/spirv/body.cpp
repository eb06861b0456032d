#include "spirv/body.hpp"

#include "eval/arithmetic.hpp"

namespace wgslc {

Ids Body::begin_function(Id id, TypeId result, std::span<const Id> parameter_types) {
  Ids signature(1, module_.type(result));
  signature.append(parameter_types);
  module_.functions.op(Op::OpFunction, signature[0], id, spv::FunctionControlMask::MaskNone,
                       module_.unique(Op::OpTypeFunction, Id::none, signature));
  block_ = module_.new_id();
  Ids parameters;
  for (const Id type : parameter_types) {
    parameters.add(module_.new_id());
    module_.functions.op(Op::OpFunctionParameter, type, parameters.back());
  }
  module_.functions.op(Op::OpLabel, block_);
  return parameters;
}

// Variables must come first in a function, so they are kept apart until its end.
void Body::end_function() {
  module_.check_limit(variable_count_, limits::kLocalVariables, "variables in one function");
  module_.check_size(code.size());
  code.op(Op::OpFunctionEnd);
  module_.functions.append(variables_);
  module_.functions.append(prologue_);
  module_.functions.append(code);
  variables_.clear();
  prologue_.clear();
  code.clear();
  variable_count_ = 0;
}

// Makes the one instruction in `code` an OpSpecConstantOp.
[[gnu::noinline]] void Body::move_to_constants() {
  constexpr size_t kHead = 3;  // The opcode, the type and the result.
  Ids operands;
  for (const uint32_t word : code.from(kHead)) operands.add(Id{word});
  module_.globals.op_with_list(Op::OpSpecConstantOp, operands, code[1], code[2], code[0] & spv::OpCodeMask);
  code.clear();
}

Id Body::convert(Id operand, TypeId from, TypeId to) {
  if (from == to) return operand;
  if (is_matrix(to)) {
    const TypeId column = numeric_type(scalar_of(from), rows_of(from));
    return construct_each(to, columns_of(to), [&](uint32_t i) {
      return convert(extract(column, operand, i), column, with_scalar(column, scalar_of(to)));
    });
  }
  const Scalar source = scalar_of(from);
  const Scalar target = scalar_of(to);
  if (target == Scalar::boolean) {
    return op(is_float(source) ? Op::OpFUnordNotEqual : Op::OpINotEqual, to, operand, module_.zero(from));
  }
  if (source == Scalar::boolean) {
    const Id one = module_.filled(to, 1);
    return op(Op::OpSelect, to, operand, one, module_.zero(to));
  }
  if (is_float(target) && is_float(source)) return op(Op::OpFConvert, to, operand);
  if (is_float(target)) return op(is_signed_integer(source) ? Op::OpConvertSToF : Op::OpConvertUToF, to, operand);
  if (!is_float(source) && bits_of(source) == bits_of(target)) return reinterpret(to, operand);
  if (is_signed_integer(source)) return op(Op::OpSConvert, to, operand);
  if (is_unsigned(source)) {
    // This instruction's result must be unsigned.
    const TypeId resized = with_scalar(to, is_wide(target) ? Scalar::u64 : Scalar::u32);
    return convert(op(Op::OpUConvert, resized, operand), resized, to);
  }

  const Interval range = convertible_range(source, target);
  // In a vector, Qualcomm's drivers let one component's NaN spoil the others.
  const Id clamped = by_component(from, operand, [&](Id component, TypeId type) {
    const Id low = module_.filled(type, range.low);
    return glsl(GLSLstd450NClamp, type, component, low, module_.filled(type, range.high));
  });
  return op(is_signed_integer(target) ? Op::OpConvertFToS : Op::OpConvertFToU, to, clamped);
}

void Body::barrier(spv::MemorySemanticsMask memory) {
  const Id workgroup = module_.u32(index_of(spv::Scope::Workgroup));
  if (module_.has_vulkan_memory_model())
    memory = memory | spv::MemorySemanticsMask::MakeAvailable | spv::MemorySemanticsMask::MakeVisible;
  const Id semantics = module_.u32(index_of(memory | spv::MemorySemanticsMask::AcquireRelease));
  code.op(Op::OpControlBarrier, workgroup, workgroup, semantics);
}

Id Body::variable(TypeId type, Id initializer) {
  const Id pointer = module_.pointer_type(StorageClass::Function, module_.type(type));
  const Id id = module_.new_id();
  variables_.op_with_list(Op::OpVariable, std::span(&initializer, initializer == Id::none ? 0 : 1), pointer, id,
                          StorageClass::Function);
  ++variable_count_;
  return id;
}

Id Body::begin_selection(Id condition, bool when) {
  enter();
  const Id merge = module_.new_id();
  code.op(Op::OpSelectionMerge, merge, spv::SelectionControlMask::MaskNone);
  exit_unless(condition, merge, when);
  return merge;
}

void Body::begin_switch(Id selector, Id merge, Id default_label, std::span<const Id> targets) {
  enter();
  code.op(Op::OpSelectionMerge, merge, spv::SelectionControlMask::MaskNone);
  code.op_with_list(Op::OpSwitch, targets, selector, default_label);
  block_ = Id::none;
}

Id Body::begin_loop(Id merge, Id continuing) {
  enter();
  const Id header = module_.new_id();
  const Id first = module_.new_id();
  branch(header);
  label(header);
  code.op(Op::OpLoopMerge, merge, continuing, spv::LoopControlMask::MaskNone);
  branch(first);
  label(first);
  return header;
}

void Body::exit_unless(Id condition, Id merge, bool when) {
  const Id next = module_.new_id();
  terminate(Op::OpBranchConditional, condition, when ? next : merge, when ? merge : next);
  label(next);
}

}  // namespace wgslc
