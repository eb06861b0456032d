// The instructions that compute a value from values, in functions and in override code alike.
#include "eval/arithmetic.hpp"
#include "spirv/builtins.hpp"
#include "spirv/emitter.hpp"

namespace wgslc {

Id Emitter::operation(TypeId type, const inst::CallBuiltin& call) { return Lowering(*this, type, call).emit(); }

Id Emitter::operation(TypeId type, const inst::Convert& conversion) {
  return convert(value(conversion.value), program.type_of(conversion.value), type);
}

Id Emitter::operation(TypeId type, const inst::Bitcast& bitcast) {
  return body.reinterpret(type, value(bitcast.value));
}

Id Emitter::operation(TypeId type, const inst::Extract& extract) {
  return body.extract(type, value(extract.composite), extract.part);
}

Id Emitter::operation(TypeId type, const inst::Swizzle& swizzle) {
  const Id vector = value(swizzle.vector);
  std::array<Id, 4> components{};
  for (uint32_t i = 0; i < components.size(); ++i) components[i] = Id{swizzle.letters[i]};
  return body.op_with_list(Op::OpVectorShuffle, module.type(type), std::span(components).first(rows_of(type)), vector,
                           vector);
}

Id Emitter::operation(TypeId type, const inst::Construct& construct) {
  const std::span<const Value> operands = program.list(construct.parts);
  if (is_vector(type) && operands.size() == 1) return splat(operands[0], type);
  Ids parts;
  for (const Value operand : operands) parts.add(value(operand));
  if (!is_matrix(type) || parts.size() == columns_of(type)) return body.construct(type, parts);
  const uint32_t rows = rows_of(type);
  return body.construct_each(type, columns_of(type), [&](uint32_t i) {
    return body.construct(types_[type].element, parts.slice({i * rows, (i + 1) * rows}));
  });
}

Id Emitter::splat(Value operand, TypeId type) {
  const Id id = value(operand);
  if (!is_vector(type) || !is_scalar(program.type_of(operand))) return id;
  if (known(operand) != ConstantId::none) return module.splat(type, id);
  return body.construct_each(type, rows_of(type), [&](uint32_t) { return id; });
}

Id Emitter::unsigned_value(Value operand) {
  const TypeId type = program.type_of(operand);
  if (scalar_of(type) == Scalar::u32) return value(operand);
  if (const auto bits = type == kI32 ? pipeline.integer(pipeline.fixed(), operand) : std::nullopt) {
    return module.u32(*bits);
  }
  return body.reinterpret(with_scalar(type, Scalar::u32), value(operand));
}

Id Emitter::operation(TypeId type, const inst::Index& indexing) {
  const auto [composite, index] = indexing;
  const TypeId whole = program.type_of(composite);
  if (!is_vector(whole)) return memory.load(element(temporary(composite), index));
  const Id vector = value(composite);
  Id place = value(index);
  if (pipeline.options.bounds_checks && most(index) >= rows_of(whole)) {
    place = body.at_most(place, module.u32(rows_of(whole) - 1));
  }
  return body.op(Op::OpVectorExtractDynamic, type, vector, place);
}

Id Emitter::convert(Id operand, TypeId from, TypeId to) {
  if (from == to) return operand;
  if (is_matrix(to)) {
    const TypeId column = types_[from].element;
    return body.construct_each(to, columns_of(to), [&](uint32_t i) {
      return convert(body.extract(column, operand, i), column, types_[to].element);
    });
  }
  const Scalar source = scalar_of(from);
  const Scalar target = scalar_of(to);
  if (target == Scalar::boolean) {
    return body.op(is_float(source) ? Op::OpFUnordNotEqual : Op::OpINotEqual, to, operand, module.zero(from));
  }
  if (source == Scalar::boolean) {
    const Id one = module.number(to, 1);
    return body.op(Op::OpSelect, to, operand, one, module.zero(to));
  }
  if (is_float(target)) {
    return body.op(is_float(source)        ? Op::OpFConvert
                   : source == Scalar::i32 ? Op::OpConvertSToF
                                           : Op::OpConvertUToF,
                   to, operand);
  }
  if (!is_float(source)) return body.reinterpret(to, operand);

  const Interval range = convertible_range(source, target);
  // In a vector, Qualcomm's drivers let one component's NaN spoil the others.
  const Id clamped = body.by_component(from, operand, [&](Id component, TypeId type) {
    const Id low = module.number(type, range.low);
    return body.glsl(GLSLstd450NClamp, type, component, low, module.number(type, range.high));
  });
  return body.op(target == Scalar::i32 ? Op::OpConvertFToS : Op::OpConvertFToU, to, clamped);
}

}  // namespace wgslc
