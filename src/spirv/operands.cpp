#include "spirv/operands.hpp"

namespace wgslc {

Operands::Operands(const Pipeline& pipeline, const Usage& usage, SpirvModule& module, Body& body, Memory& memory,
                   OpenValues& open_values, Budget& budget)
    : pipeline_(pipeline),
      module_(module),
      body_(body),
      memory_(memory),
      open_values_(open_values),
      budget_(budget),
      proofs_(pipeline, usage) {
  results_.extend(program_.code.size());
}

void Operands::begin_function(const Function& function) {
  // Code that emits nothing still takes time in each copy of its function.
  budget_.spend(kStepsPerInstruction * function.code.size());
  proofs_.begin_function(function);
}

// A constant or an override-expression.
Id Operands::early_value(Value value) {
  const ConstantId constant = known(value);
  return constant != ConstantId::none ? module_.constant(constant)
                                      : open_values_.read(value.override_expression(), body_);
}

void Operands::declare_global(GlobalId id) {
  const Global& global = program_.globals[id];
  const Type& type = program_.types[global.type];
  const Size count = type.open_count
                         ? open_values_.size(type.open_count, "the size of a workgroup variable", global.span)
                         : Size{type.count};
  Id initializer{};
  if (global.space == AddressSpace::private_) {
    // An initializer that is left open is stored by the set-up function.
    const ConstantId constant = known(global.initializer);
    initializer = constant != ConstantId::none ? module_.constant(constant) : module_.zero(global.type);
  }
  memory_.declare_global(id, count, initializer);
}

PointerId Operands::temporary(Value composite) {
  if (composite.is_instruction()) return temporaries_.find(index_of(composite.instruction()));
  const TypeId type = program_.type_of(composite);
  const Id id = value(composite);
  return known(composite) != ConstantId::none ? memory_.constant_table(id, type) : memory_.temporary(id, type);
}

PointerId Operands::element(PointerId base, Value index, Value array) {
  const Id id = value(index);
  return needs_clamp(base, index, array) ? memory_.clamped_element(base, id)
                                         : memory_.element(base, id, program_.type_of(index) == kI32);
}

bool Operands::needs_clamp(PointerId base, Value index, Value array) {
  if (!pipeline_.options.bounds_checks) return false;
  const Size count = memory_.count_of(base);
  if (count.known != 0 || count.is_open()) return most(index) >= std::max(count.known, 1U);
  // A view's array can end before its buffer does, and the hardware knows only the buffer.
  if (pipeline_.options.robust_buffers && memory_.root(base).layout == Layout::laid_out) {
    module_.needs.add(Need::robust_buffers);
    return false;
  }
  if (!index.is_instruction()) return most(index) != 0;
  budget_.spend(kStepsPerProof);
  return !proofs_.is_below_length(index, array);
}

Bounds Operands::range_of(Value value) {
  if (value.is_instruction()) budget_.spend(kStepsPerProof);
  return proofs_.range_of(value);
}

}  // namespace wgslc
