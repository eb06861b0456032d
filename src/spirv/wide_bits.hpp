// The functions on the bits of 64-bit integers. Vulkan has their instructions only for 32 bits, so these combine the
// results for the two halves.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

class WideBits {
 public:
  WideBits(const EmitContext& context, TypeId type, Id value) : context_(context), type_(type), value_(value) {}

  Id one_bits();
  Id reversed();
  Id leading_zeros();
  Id trailing_zeros();
  Id first_leading_bit();
  Id first_trailing_bit() { return widen(lowest_one()); }

 private:
  Id shift(Op op, Id value, uint32_t count);
  Id low(Id value) { return body_.convert(value, type_, halves_); }
  Id high(Id value) { return low(shift(Op::OpShiftRightLogical, value, 32)); }
  Id widen(Id signed_half) { return body_.op(Op::OpSConvert, type_, signed_half); }
  Id search(GLSLstd450 find, GLSLstd450 choose, Id value);
  Id lowest_one() { return search(GLSLstd450FindILsb, GLSLstd450UMin, value_); }
  Id highest_one(Id value) { return search(GLSLstd450FindUMsb, GLSLstd450SMax, value); }

  const EmitContext& context_;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
  TypeId type_;
  TypeId halves_ = with_scalar(type_, Scalar::u32);
  Id value_;
};

}  // namespace wgslc
