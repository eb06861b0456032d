#include "spirv/operands.hpp"

namespace wgslc {

Operands::Operands(const Pipeline& pipeline, SpirvModule& module, Body& body, Memory& memory, OpenValues& open_values,
                   Budget& budget)
    : pipeline_(pipeline), module_(module), body_(body), memory_(memory), open_values_(open_values), budget_(budget) {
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

PointerId Operands::element(PointerId base, Value index) {
  const Id id = value(index);
  return memory_.clamped_element(base, id, program_.type_of(index) == kI32, most(index));
}

uint32_t Operands::most(Value value) {
  if (value.is_instruction()) budget_.spend(kStepsPerProof);
  return proofs_.most(value);
}

}  // namespace wgslc
