// Subgroup matrices are SPIR-V's cooperative matrices. A load that would leave its array gives zeros, and such a store
// does nothing. Their arguments are uniform in the subgroup, so the branch around them is too.
#include "spirv/subgroup_matrices.hpp"

#include <array>

namespace wgslc {

uint32_t MatrixCall::constant(MatrixArgument which) const {
  return context_.pipeline.integer(context_.pipeline.fixed(), (*this)[which]).value_or(0);
}

// A value for 8-bit components is clamped to their range.
Id MatrixCall::component(Value scalar) {
  const SubgroupMatrix result = types_.matrix_of(result_);
  const Id value = operands_.value(scalar);
  if (!result.of_bytes) return value;
  const Id type = module_.component_type(result);
  if (is_unsigned(result.scalar)) {
    return body_.typed_op(Op::OpUConvert, type, body_.at_most(value, module_.u32(UINT8_MAX)));
  }
  const Id low = module_.filled(kI32, INT8_MIN);
  const Id clamped = body_.glsl(GLSLstd450SClamp, kI32, value, low, module_.filled(kI32, INT8_MAX));
  return body_.typed_op(Op::OpSConvert, type, clamped);
}

Id MatrixCall::filled_with(Value scalar) { return body_.construct(result_, std::array{component(scalar)}); }

Id MatrixCall::with_scalar(Op for_float, Op for_integer) {
  const Op op = is_float(types_[result_].scalar) ? for_float : for_integer;
  const Id left = operands_.value(arguments_[0]);
  return body_.op(op, result_, left, filled_with(arguments_[1]));
}

Id MatrixCall::scale() {
  const Id left = operands_.value(arguments_[0]);
  return body_.op(Op::OpMatrixTimesScalar, result_, left, component(arguments_[1]));
}

Id MatrixCall::multiply() {
  // SPIR-V's Cooperative Matrix Operands: which of the four have signed components.
  constexpr uint32_t kSignedFactors = 0x1 | 0x2;
  constexpr uint32_t kSignedSums = 0x4 | 0x8;
  const uint32_t signs = (is_signed_integer(matrix(arguments_[0]).scalar) ? kSignedFactors : 0) |
                         (is_signed_integer(types_[result_].scalar) ? kSignedSums : 0);
  Ids operands;
  for (const Value argument : arguments_) operands.add(operands_.value(argument));
  if (operands.size() == 2) operands.add(module_.zero(result_));
  if (signs != 0) operands.add(literal(signs));
  return body_.op_with_list(kOpCooperativeMatrixMulAdd, module_.type(result_), operands);
}

// `offset + stride * (lines - 1) + length <= capacity`, with no sum that could wrap.
Id MatrixCall::fits(const Place& place, Id capacity, uint32_t length) {
  const auto at_most = [&](Id a, Id b) { return body_.op(Op::OpULessThanEqual, kBool, a, b); };
  const uint32_t steps = constant(MatrixArgument::lines) - 1;
  const Id to_last_line = body_.op(Op::OpIMul, kU32, place.stride, module_.u32(steps));
  const Id extent = body_.op(Op::OpIAdd, kU32, to_last_line, module_.u32(length));
  Id holds = at_most(place.stride, module_.u32((UINT32_MAX - length) / std::max(steps, 1U)));
  holds = body_.op(Op::OpLogicalAnd, kBool, holds, at_most(extent, capacity));
  return body_.op(Op::OpLogicalAnd, kBool, holds, at_most(place.offset, body_.op(Op::OpISub, kU32, capacity, extent)));
}

MatrixCall::Place MatrixCall::locate() {
  using enum MatrixArgument;
  Place place{.array = operands_.pointer((*this)[array]),
              .offset = operands_.value((*this)[offset]),
              .stride = operands_.value((*this)[stride])};
  const Type& type = types_[memory_[place.array].type];
  const bool is_guarded = context_.pipeline.options.bounds_checks;

  if (memory_.root(place.array).layout == Layout::raw) {
    // A view: the array is all the words of its buffer.
    const uint32_t element_bytes = types_.stride(type.element);
    place.offset = memory_.word_index(memory_.element(place.array, place.offset));
    const Id stride_bytes = body_.op(Op::OpIMul, kU32, place.stride, module_.u32(element_bytes));
    place.stride = body_.op(Op::OpUDiv, kU32, stride_bytes, module_.u32(sizeof(uint32_t)));
    const uint32_t words = memory_.words_in({constant(length) * element_bytes}).known;
    if (is_guarded) place.fits = fits(place, memory_.word_count(place.array), words);
    return place;
  }

  const Size count = memory_.count_of(place.array);
  const uint64_t most_end = operands_.most((*this)[offset]) +
                            uint64_t{operands_.most((*this)[stride])} * (constant(lines) - 1) + constant(length);
  if (!is_guarded || most_end <= count.known) return place;
  place.fits =
      fits(place, type.has(kRuntimeSized) ? memory_.array_length(place.array) : module_.id_of(count), constant(length));
  return place;
}

Ids MatrixCall::layout_operands(const Place& place) {
  Ids operands;
  operands.append(std::array{module_.u32(constant(MatrixArgument::majorness)), place.stride});
  if (memory_.root(place.array).is_non_private) operands.add(kNonPrivate);
  return operands;
}

Id MatrixCall::load() {
  const Place place = locate();
  const auto read = [&] {
    const Id first = memory_.element_address(place.array, place.offset);
    const Ids layout = layout_operands(place);
    return body_.op_with_list(kOpCooperativeMatrixLoad, module_.type(result_), layout, first);
  };
  if (place.fits == Id::none) return read();
  const PointerId result = memory_.temporary(module_.zero(result_), result_);
  body_.if_then(place.fits, [&] { memory_.store(result, read()); });
  return memory_.load(result);
}

Id MatrixCall::store() {
  const Place place = locate();
  const Id value = operands_.value((*this)[MatrixArgument::value]);
  const auto write = [&] {
    const Id first = memory_.element_address(place.array, place.offset);
    body_.code.op_with_list(kOpCooperativeMatrixStore, layout_operands(place), first, value);
  };
  if (place.fits == Id::none) {
    write();
  } else {
    body_.if_then(place.fits, write);
  }
  return Id::none;
}

}  // namespace wgslc
