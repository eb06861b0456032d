#include "spirv/operations.hpp"

#include "spirv/builtins.hpp"

namespace wgslc {

Id emit_operation(const EmitContext& context, TypeId type, const inst::CallBuiltin& call) {
  return Lowering(context, type, call).emit();
}

Id emit_operation(const EmitContext& context, TypeId type, const inst::Construct& construct) {
  const std::span<const Value> operands = context.program.list(construct.parts);
  if (is_vector(type) && operands.size() == 1) return splat(context, operands[0], type);
  Body& body = context.body;
  Ids parts;
  for (const Value operand : operands) parts.add(context.operands.value(operand));
  if (!is_matrix(type) || parts.size() == columns_of(type)) return body.construct(type, parts);
  const uint32_t rows = rows_of(type);
  return body.construct_each(type, columns_of(type), [&](uint32_t i) {
    return body.construct(context.program.types[type].element, parts.slice({i * rows, (i + 1) * rows}));
  });
}

Id emit_operation(const EmitContext& context, TypeId type, const inst::Convert& conversion) {
  return context.body.convert(context.operands.value(conversion.value), context.program.type_of(conversion.value),
                              type);
}

Id emit_operation(const EmitContext& context, TypeId type, const inst::Bitcast& bitcast) {
  return context.body.reinterpret(type, context.operands.value(bitcast.value));
}

Id emit_operation(const EmitContext& context, TypeId type, const inst::Swizzle& swizzle) {
  const Id vector = context.operands.value(swizzle.vector);
  std::array<Id, 4> components{};
  for (uint32_t i = 0; i < components.size(); ++i) components[i] = literal(swizzle.letters[i]);
  return context.body.op_with_list(Op::OpVectorShuffle, context.module.type(type),
                                   std::span(components).first(rows_of(type)), vector, vector);
}

Id emit_operation(const EmitContext& context, TypeId type, const inst::Extract& extract) {
  return context.body.extract(type, context.operands.value(extract.composite), extract.part);
}

Id emit_operation(const EmitContext& context, TypeId type, const inst::Index& index) {
  Operands& operands = context.operands;
  const TypeId whole = context.program.type_of(index.composite);
  if (!is_vector(whole)) return context.memory.load(operands.element(operands.temporary(index.composite), index.index));
  const Id vector = operands.value(index.composite);
  Id place = operands.value(index.index);
  if (context.pipeline.options.bounds_checks && operands.most(index.index) >= rows_of(whole)) {
    place = context.body.at_most(place, context.module.u32(rows_of(whole) - 1));
  }
  return context.body.op(Op::OpVectorExtractDynamic, type, vector, place);
}

Id splat(const EmitContext& context, Value operand, TypeId type) {
  const Id id = context.operands.value(operand);
  if (!is_vector(type) || !is_scalar(context.program.type_of(operand))) return id;
  if (context.operands.known(operand) != ConstantId::none) return context.module.splat(type, id);
  return context.body.construct_each(type, rows_of(type), [&](uint32_t) { return id; });
}

Id unsigned_value(const EmitContext& context, Value operand) {
  const TypeId type = context.program.type_of(operand);
  if (scalar_of(type) == Scalar::u32) return context.operands.value(operand);
  if (type == kI32) {
    const std::optional<uint32_t> bits = context.pipeline.integer(context.pipeline.fixed(), operand);
    if (bits) return context.module.u32(*bits);
  }
  return context.body.reinterpret(with_scalar(type, Scalar::u32), context.operands.value(operand));
}

}  // namespace wgslc
