// Writes the instructions and blocks of one SPIR-V function at a time.
#pragma once

#include "base/limits.hpp"
#include "spirv/module.hpp"

namespace wgslc {

class Body {
 public:
  explicit Body(SpirvModule& module) : Body(module, false) {}

  // Its `op` writes OpSpecConstantOp at module scope. The caller keeps to the operations that this allows.
  static Body for_constants(SpirvModule& module) { return {module, true}; }
  [[nodiscard]] bool writes_constants() const { return writes_constants_; }

  // Returns the parameters.
  Ids begin_function(Id id, TypeId result, std::span<const Id> parameter_types);
  void end_function();

  template <class... Operands>
  Id op(Op opcode, TypeId type, Operands... operands) {
    return typed_op(opcode, module_.type(type), operands...);
  }

  template <class... Operands>
  WGSLC_ALWAYS_INLINE Id typed_op(Op opcode, Id type, Operands... operands) {
    const Id id = module_.new_id();
    code.op(opcode, type, id, operands...);
    if (writes_constants_) [[unlikely]] {
      move_to_constants();
    }
    return id;
  }

  // `operands`, then `rest`.
  template <class... Operands>
  Id op_with_list(Op opcode, Id type, std::span<const Id> rest, Operands... operands) {
    const Id id = module_.new_id();
    code.op_with_list(opcode, rest, type, id, operands...);
    return id;
  }

  template <class... Operands>
  Id glsl(GLSLstd450 function, TypeId type, Operands... operands) {
    return op(Op::OpExtInst, type, module_.glsl(), function, operands...);
  }

  Id construct(TypeId type, std::span<const Id> parts) {
    return op_with_list(Op::OpCompositeConstruct, module_.type(type), parts);
  }
  Id extract(TypeId type, Id composite, uint32_t index) { return op(Op::OpCompositeExtract, type, composite, index); }
  Id at_most(Id value, Id most, TypeId type = kU32) { return glsl(GLSLstd450UMin, type, value, most); }

  // Of u32 values. It stops at zero.
  Id saturating_subtract(Id value, uint32_t amount) {
    const Id constant = module_.u32(amount);
    return op(Op::OpISub, kU32, glsl(GLSLstd450UMax, kU32, value, constant), constant);
  }

  // A vector of `each(component, its type)`, or that alone for a scalar.
  template <class Each>
  Id by_component(TypeId type, Id value, Each each) {
    if (is_scalar(type)) return each(value, type);
    const TypeId scalar = numeric_type(scalar_of(type));
    return construct_each(type, rows_of(type), [&](uint32_t i) { return each(extract(scalar, value, i), scalar); });
  }

  // A composite of `count` parts, each from `part(index)`.
  template <class Part>
  Id construct_each(TypeId type, uint32_t count, Part part) {
    Ids parts;
    for (uint32_t i = 0; i < count; ++i) parts.add(part(i));
    return construct(type, parts);
  }

  // A specialization constant can only go from i32 to u32, or back.
  Id reinterpret(TypeId type, Id value) {
    return writes_constants_ ? op(Op::OpIAdd, type, value, module_.zero(type)) : op(Op::OpBitcast, type, value);
  }

  // Of a scalar, vector or matrix, as a value constructor does (§17.1.2).
  Id convert(Id operand, TypeId from, TypeId to);

  void barrier(spv::MemorySemanticsMask memory);
  Id variable(TypeId type, Id initializer = Id::none);

  // Moves the straight-line code that `compute` writes to the start of the function, so that its result can be used
  // anywhere.
  template <class Compute>
  Id at_start(Compute compute) {
    const uint32_t mark = code.size();
    const Id result = compute();
    prologue_.append(code.from(mark));
    code.truncate(mark);
    return result;
  }

  // Blocks.
  [[nodiscard]] Id block() const { return block_; }
  [[nodiscard]] bool in_block() const { return block_ != Id::none; }
  void label(Id id) {
    code.op(Op::OpLabel, id);
    block_ = id;
  }

  template <class... Operands>
  void terminate(Op opcode, Operands... operands) {
    code.op(opcode, operands...);
    block_ = Id::none;
  }

  void branch(Id target) { terminate(Op::OpBranch, target); }

  // Begins a selection whose first block runs if `condition` equals `when`. Returns the merge block, for `leave`.
  Id begin_selection(Id condition, bool when = true);

  // `targets` holds each literal, then its label.
  void begin_switch(Id selector, Id merge, Id default_label, std::span<const Id> targets);

  // Begins a loop's body, and returns its header.
  Id begin_loop(Id merge, Id continuing);

  // Leaves for `merge` unless `condition` equals `when`.
  void exit_unless(Id condition, Id merge, bool when = true);

  // Around every structured statement, to keep SPIR-V's limit on nesting.
  void enter() { module_.check_limit(++depth_, limits::kControlFlowDepth, "levels of control flow"); }
  void leave(Id merge) {
    --depth_;
    if (in_block()) branch(merge);
    label(merge);
  }

  template <class Then>
  void if_then(Id condition, Then then, bool when = true) {
    const Id merge = begin_selection(condition, when);
    then();
    leave(merge);
  }

  // `for (var i = start; i < end; i += step) { each(i); }`, where the sum cannot wrap.
  template <class Each>
  void counted_loop(Id start, Id end, Id step, Each each) {
    const Id counter = variable(kU32);
    const Id merge = module_.new_id();
    const Id continuing = module_.new_id();
    code.op(Op::OpStore, counter, start);
    const Id header = begin_loop(merge, continuing);
    const Id index = op(Op::OpLoad, kU32, counter);
    exit_unless(op(Op::OpULessThan, kBool, index, end), merge);
    each(index);
    branch(continuing);
    label(continuing);
    code.op(Op::OpStore, counter, op(Op::OpIAdd, kU32, index, step));
    branch(header);
    leave(merge);
  }

  Words<1024> code;

 private:
  Body(SpirvModule& module, bool writes_constants) : module_(module), writes_constants_(writes_constants) {}

  void move_to_constants();

  SpirvModule& module_;
  const bool writes_constants_;
  Words<128> variables_;
  Words<64> prologue_;
  uint32_t variable_count_ = 0;
  uint32_t depth_ = 0;
  Id block_{};
};

}  // namespace wgslc
