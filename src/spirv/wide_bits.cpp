#include "spirv/wide_bits.hpp"

namespace wgslc {

Id WideBits::shift(Op op, Id value, uint32_t count) {
  return body_.op(op, type_, value, module_.filled(halves_, count));
}

// The place of a bit, or -1. Setting bit 5 of the high half's place adds 32 to it, and leaves -1 as it is.
Id WideBits::search(GLSLstd450 find, GLSLstd450 choose, Id value) {
  const Id in_low = body_.glsl(find, halves_, low(value));
  const Id in_high = body_.glsl(find, halves_, high(value));
  return body_.glsl(choose, halves_, in_low, body_.op(Op::OpBitwiseOr, halves_, in_high, module_.filled(halves_, 32)));
}

Id WideBits::one_bits() {
  const Id in_low = body_.op(Op::OpBitCount, halves_, low(value_));
  return widen(body_.op(Op::OpIAdd, halves_, in_low, body_.op(Op::OpBitCount, halves_, high(value_))));
}

Id WideBits::reversed() {
  const auto reverse = [&](Id half) {
    return body_.convert(body_.op(Op::OpBitReverse, halves_, half), halves_, type_);
  };
  const Id upper = shift(Op::OpShiftLeftLogical, reverse(low(value_)), 32);
  return body_.op(Op::OpBitwiseOr, type_, upper, reverse(high(value_)));
}

Id WideBits::leading_zeros() {
  const Id highest = highest_one(value_);
  return widen(body_.op(Op::OpISub, halves_, module_.filled(halves_, 63), highest));
}

Id WideBits::trailing_zeros() {
  const Id lowest = lowest_one();
  return widen(body_.at_most(lowest, module_.filled(halves_, 64), halves_));
}

// Of a signed number, the first that differs from its sign.
Id WideBits::first_leading_bit() {
  if (is_unsigned(scalar_of(type_))) return widen(highest_one(value_));
  return widen(highest_one(body_.op(Op::OpBitwiseXor, type_, value_, shift(Op::OpShiftRightArithmetic, value_, 63))));
}

}  // namespace wgslc
