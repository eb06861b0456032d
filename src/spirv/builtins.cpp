// Operators and numeric functions. Where SPIR-V leaves a case undefined that WGSL defines, a guard closes the gap.
#include "spirv/builtins.hpp"

#include <spirv/unified1/NonSemanticDebugPrintf.h>

#include "eval/arithmetic.hpp"

namespace wgslc {

Id Lowering::emit() {
  switch (call_.builtin) {
#define BUILTIN(id, name, signatures, traits, fold, rule, spirv) \
  case Builtin::id: return spirv;
#include "lang/builtins.def"
  }
  return none();
}

Ids Lowering::all_arguments() {
  Ids ids;
  for (const Value value : arguments_) ids.add(context_.operands.value(value));
  return ids;
}

Id Lowering::op(Op for_float, Op for_signed, Op for_unsigned) {
  const Op chosen = choose(for_float, for_signed, for_unsigned);
  const Id first = argument(0);
  return arguments_.size() == 1 ? body_.op(chosen, result_, first) : body_.op(chosen, result_, first, argument(1));
}

Id Lowering::glsl(GLSLstd450 for_float, GLSLstd450 for_signed) {
  const Ids operands = all_arguments();
  const Id type = module_.type(result_);
  return body_.op_with_list(Op::OpExtInst, type, operands, module_.glsl(), choose(for_float, for_signed, {}));
}

Id Lowering::logical(Op for_bool, Op for_integer, Op for_float) {
  return scalar_of(type(0)) == Scalar::boolean ? op(for_bool) : op(for_float, for_integer);
}

Id Lowering::arithmetic(Op for_float, Op for_integer) {
  const Id a = widened(0);
  const Id b = widened(1);
  if (!is_matrix(result_)) return body_.op(is_float(scalar_of(result_)) ? for_float : for_integer, result_, a, b);
  const TypeId column = context_.program.types[result_].element;
  return body_.construct_each(result_, columns_of(result_), [&](uint32_t i) {
    const Id left = body_.extract(column, a, i);
    return body_.op(for_float, column, left, body_.extract(column, b, i));
  });
}

Id Lowering::multiply() {
  const TypeId a = type(0);
  const TypeId b = type(1);
  if (!is_float(scalar_of(result_)) || (a == b && !is_matrix(a))) return arithmetic(Op::OpFMul, Op::OpIMul);
  if (is_scalar(a) || is_scalar(b)) {
    const Id composite = argument(is_scalar(a) ? 1 : 0);
    return body_.op(is_matrix(result_) ? Op::OpMatrixTimesScalar : Op::OpVectorTimesScalar, result_, composite,
                    argument(is_scalar(a) ? 0 : 1));
  }
  if (is_vector(a)) return op(Op::OpVectorTimesMatrix);
  return op(is_vector(b) ? Op::OpMatrixTimesVector : Op::OpMatrixTimesMatrix);
}

Id Lowering::divide(bool remainder) {
  if (is_float(scalar_of(result_))) return arithmetic(remainder ? Op::OpFRem : Op::OpFDiv, {});
  const Id a = widened(0);
  const Id b = safe_divisor(a);
  if (is_unsigned(scalar_of(result_))) return body_.op(remainder ? Op::OpUMod : Op::OpUDiv, result_, a, b);
  // Vulkan leaves OpSRem undefined for negative operands.
  const Id quotient = body_.op(Op::OpSDiv, result_, a, b);
  return remainder ? body_.op(Op::OpISub, result_, a, body_.op(Op::OpIMul, result_, quotient, b)) : quotient;
}

// Dividing by 1 gives what WGSL asks of `x / 0`, `x % 0`, `MIN / -1` and `MIN % -1`.
Id Lowering::safe_divisor(Id dividend) {
  const Id divisor = widened(1);
  if (known_to(1, [](int64_t value) { return value != 0 && value != -1; })) return divisor;
  if (context_.operands.range_of(arguments_[1]).low > 0) return divisor;
  const auto equals = [&](Id value, int64_t constant) {
    return body_.op(Op::OpIEqual, bools(), value, module_.filled(result_, static_cast<double>(constant)));
  };
  Id undefined = equals(divisor, 0);
  if (is_signed_integer(scalar_of(result_))) {
    const Id is_lowest = equals(dividend, is_wide(scalar_of(result_)) ? INT64_MIN : INT32_MIN);
    const Id overflows = body_.op(Op::OpLogicalAnd, bools(), is_lowest, equals(divisor, -1));
    undefined = body_.op(Op::OpLogicalOr, bools(), undefined, overflows);
  }
  return body_.op(Op::OpSelect, result_, undefined, module_.filled(result_, 1), divisor);
}

// The count is taken modulo the bits of the value.
Id Lowering::shift(Op for_signed, Op for_unsigned) {
  const Id value = argument(0);
  Id count = argument(1);
  const uint32_t bits = bits_of(scalar_of(result_));
  if (context_.operands.most(arguments_[1]) >= bits) {
    count = body_.op(Op::OpBitwiseAnd, type(1), count, module_.filled(type(1), bits - 1));
  }
  return body_.op(choose({}, for_signed, for_unsigned), result_, value, count);
}

Id Lowering::reduce(Op op) { return is_scalar(type(0)) ? argument(0) : this->op(op); }

Id Lowering::select() {
  const Id if_false = argument(0);
  const Id if_true = argument(1);
  return body_.op(Op::OpSelect, result_, splat(context_, arguments_[2], bools()), if_true, if_false);
}

Id Lowering::extreme(bool greatest, Id a, Id b) {
  if (body_.writes_constants()) {
    const Id less = body_.op(choose({}, Op::OpSLessThan, Op::OpULessThan), kBool, a, b);
    return body_.op(Op::OpSelect, result_, less, greatest ? b : a, greatest ? a : b);
  }
  return body_.glsl(greatest ? choose(GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax)
                             : choose(GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin),
                    result_, a, b);
}

Id Lowering::min() {
  const Id first = argument(0);
  return extreme(false, first, argument(1));
}

Id Lowering::max() {
  const Id first = argument(0);
  return extreme(true, first, argument(1));
}

// GLSL's own clamp is undefined when the bounds are out of order.
Id Lowering::clamp() {
  const Id raised = max();
  return extreme(false, raised, argument(2));
}

Id Lowering::abs() {
  if (is_unsigned(scalar_of(result_))) return argument(0);
  if (!body_.writes_constants()) return glsl(GLSLstd450FAbs, GLSLstd450SAbs);
  const Id value = argument(0);
  return extreme(true, value, op(Op::OpSNegate));
}

Id Lowering::clamp_to_unit(Id value) {
  const Id zero = module_.filled(result_, 0);
  const Id one = module_.filled(result_, 1);
  if (scalar_of(result_) != Scalar::f16) return body_.glsl(GLSLstd450FClamp, result_, value, zero, one);
  // Mesa's Intel driver gets that wrong for f16.
  return body_.glsl(GLSLstd450FMax, result_, body_.glsl(GLSLstd450FMin, result_, value, one), zero);
}

// Several drivers get the instruction wrong for a vector.
Id Lowering::quantize() {
  return body_.by_component(result_, argument(0),
                            [&](Id component, TypeId type) { return body_.op(Op::OpQuantizeToF16, type, component); });
}

// GLSL's is undefined when the edges are reversed.
Id Lowering::smoothstep() {
  const Ids x = all_arguments();
  const Id along = body_.op(Op::OpFSub, result_, x[2], x[0]);
  const Id t = clamp_to_unit(body_.op(Op::OpFDiv, result_, along, body_.op(Op::OpFSub, result_, x[1], x[0])));
  const Id twice = body_.op(Op::OpFAdd, result_, t, t);
  const Id rest = body_.op(Op::OpFSub, result_, module_.filled(result_, 3), twice);
  return body_.op(Op::OpFMul, result_, body_.op(Op::OpFMul, result_, t, t), rest);
}

Id Lowering::mix() {
  const Id from = argument(0);
  const Id to = argument(1);
  return body_.glsl(GLSLstd450FMix, result_, from, to, widened(2));
}

Id Lowering::combine_components(Op op, Id vector, TypeId type) {
  const TypeId component = numeric_type(scalar_of(type));
  Id total = body_.extract(component, vector, 0);
  for (uint32_t i = 1; i < rows_of(type); ++i) {
    total = body_.op(op, result_, total, body_.extract(component, vector, i));
  }
  return total;
}

Id Lowering::dot() {
  if (is_float(scalar_of(result_))) return op(Op::OpDot);
  const Id first = argument(0);
  return combine_components(Op::OpIAdd, body_.op(Op::OpIMul, type(0), first, argument(1)), type(0));
}

// Both searches give -1 for zero.
Id Lowering::leading_zeros() {
  const Id highest = glsl(GLSLstd450FindUMsb);
  return body_.op(Op::OpISub, result_, module_.filled(result_, 31), highest);
}

Id Lowering::trailing_zeros() {
  const Id lowest = glsl(GLSLstd450FindILsb);
  return body_.at_most(lowest, module_.filled(result_, 32), result_);
}

// The offset and the count are the last two arguments. WGSL clamps the field to 32 bits.
Id Lowering::bit_field(Op for_signed, Op for_unsigned) {
  Ids operands = all_arguments();
  const size_t offset = arguments_.size() - 2;
  const size_t count = offset + 1;
  if (uint64_t{context_.operands.most(arguments_[offset])} + context_.operands.most(arguments_[count]) > 32) {
    operands[offset] = body_.at_most(operands[offset], module_.u32(32));
    operands[count] = body_.at_most(operands[count], body_.op(Op::OpISub, kU32, module_.u32(32), operands[offset]));
  }
  return body_.op_with_list(choose({}, for_signed, for_unsigned), module_.type(result_), operands);
}

// Where each of `count` equal fields begins in a u32.
Id Lowering::field_shifts(uint32_t count, bool descending) {
  Ids shifts;
  for (uint32_t i = 0; i < count; ++i) shifts.add(module_.u32(32 / count * i));
  if (descending) std::ranges::reverse(shifts);
  return module_.unique(Op::OpConstantComposite, module_.type(numeric_type(Scalar::u32, count)), shifts);
}

// The low bits of each component, side by side.
Id Lowering::pack_fields(Id integers, TypeId type) {
  const uint32_t count = rows_of(type);
  const Id fields = body_.op(Op::OpBitwiseAnd, type, integers, module_.filled(type, (1U << 32 / count) - 1));
  const Id placed = body_.op(Op::OpShiftLeftLogical, type, fields, field_shifts(count, false));
  return combine_components(Op::OpBitwiseOr, placed, type);
}

// Moves each byte to the top of a component, then back down with the type's sign.
Id Lowering::bytes_of(Id word, Scalar scalar) {
  constexpr TypeId kWords = numeric_type(Scalar::u32, 4);
  const Id copies = body_.construct(kWords, std::array{word, word, word, word});
  const Id raised = body_.op(Op::OpShiftLeftLogical, kWords, copies, field_shifts(4, true));
  return body_.op(scalar == Scalar::i32 ? Op::OpShiftRightArithmetic : Op::OpShiftRightLogical, numeric_type(scalar, 4),
                  raised, module_.filled(kWords, 24));
}

Id Lowering::pack_bytes(bool clamps) {
  const TypeId vector = type(0);
  const bool is_signed = scalar_of(vector) == Scalar::i32;
  Id value = argument(0);
  if (clamps) {
    const Id low = module_.filled(vector, is_signed ? -128 : 0);
    value = body_.glsl(is_signed ? GLSLstd450SClamp : GLSLstd450UClamp, vector, value, low,
                       module_.filled(vector, is_signed ? 127 : 255));
  }
  return pack_fields(value, vector);
}

// WGSL rounds a half up. GLSL's instructions may round it either way.
Id Lowering::pack_norms(Scalar integer) {
  const TypeId floats = type(0);
  const TypeId integers = with_scalar(floats, integer);
  const bool is_signed = integer == Scalar::i32;
  const Id value = argument(0);
  const Id low = module_.filled(floats, is_signed ? -1 : 0);
  const Id clamped = body_.glsl(GLSLstd450FClamp, floats, value, low, module_.filled(floats, 1));
  const Id scaled =
      body_.op(Op::OpFMul, floats, clamped, module_.filled(floats, norm_scale(rows_of(floats), is_signed)));
  const Id raised = body_.op(Op::OpFAdd, floats, scaled, module_.filled(floats, 0.5));
  // The conversion rounds towards zero.
  const Id rounded = is_signed ? body_.op(Op::OpConvertFToS, integers, body_.glsl(GLSLstd450Floor, floats, raised))
                               : body_.op(Op::OpConvertFToU, integers, raised);
  return pack_fields(rounded, integers);
}

Id Lowering::unpack_byte_norms(Scalar integer) {
  const bool is_signed = integer == Scalar::i32;
  if (!context_.pipeline.options.mobile) return glsl(is_signed ? GLSLstd450UnpackSnorm4x8 : GLSLstd450UnpackUnorm4x8);
  // Mali's drivers get those instructions wrong.
  const Id floats =
      body_.op(is_signed ? Op::OpConvertSToF : Op::OpConvertUToF, result_, bytes_of(argument(0), integer));
  const Id scaled = body_.op(Op::OpFDiv, result_, floats, module_.filled(result_, norm_scale(4, is_signed)));
  return is_signed ? body_.glsl(GLSLstd450FMax, result_, scaled, module_.filled(result_, -1)) : scaled;
}

Id Lowering::packed_dot() {
  const TypeId vector = numeric_type(scalar_of(result_), 4);
  const Id first = bytes_of(argument(0), scalar_of(result_));
  return combine_components(Op::OpIAdd, body_.op(Op::OpIMul, vector, first, bytes_of(argument(1), scalar_of(result_))),
                            vector);
}

// The validation layer, which does the printing, takes every float as an f32.
Id Lowering::print() {
  const uint32_t format = context_.pipeline.integer(context_.pipeline.fixed(), arguments_[0]).value_or(0);
  Ids operands(1, module_.string(format));
  for (size_t i = 1; i < arguments_.size(); ++i) {
    operands.add(body_.convert(argument(i), type(i), is_float(scalar_of(type(i))) ? kF32 : type(i)));
  }
  const Id nothing = module_.type(TypeId::none);
  context_.guard.write([&] {
    body_.op_with_list(Op::OpExtInst, nothing, operands, module_.debug_printf(), NonSemanticDebugPrintfDebugPrintf);
  });
  return Id::none;
}

Id Lowering::derivative(Op op) {
  const bool is_left_to_driver = op == Op::OpDPdx || op == Op::OpDPdy || op == Op::OpFwidth;
  if (!is_left_to_driver) module_.needs.add(Need::derivative_control);
  return this->op(op);
}

}  // namespace wgslc
