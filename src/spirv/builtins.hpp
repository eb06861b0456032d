// The `spirv` column of the builtin table: emits one call of a builtin or operator.
#pragma once

#include <algorithm>

#include "spirv/operations.hpp"
#include "spirv/ray_queries.hpp"
#include "spirv/subgroup_matrices.hpp"
#include "spirv/textures.hpp"
#include "spirv/wide_bits.hpp"

namespace wgslc {

class Lowering {
 public:
  Lowering(const EmitContext& context, TypeId result, const inst::CallBuiltin& call)
      : context_(context), call_(call), result_(result) {}

  Id emit();

 private:
  using Semantics = spv::MemorySemanticsMask;
  using Scan = spv::GroupOperation;

  [[nodiscard]] TypeId type(size_t argument) const { return context_.program.type_of(arguments_[argument]); }
  [[nodiscard]] TypeId bools() const { return with_scalar(result_, Scalar::boolean); }
  Id argument(size_t index) { return context_.operands.value(arguments_[index]); }
  Id widened(size_t index) {
    return is_vector(result_) ? splat(context_, arguments_[index], result_) : argument(index);
  }
  PointerId pointer() { return context_.operands.pointer(arguments_[0]); }
  Ids all_arguments();

  // Chooses by the first argument's scalar type. A choice that is left out repeats the one before.
  template <class T>
  [[nodiscard]] T choose(T for_float, T for_signed, T for_unsigned) const {
    const Scalar scalar = scalar_of(type(0));
    if (is_float(scalar) || for_signed == T{}) return for_float;
    return is_signed_integer(scalar) || for_unsigned == T{} ? for_signed : for_unsigned;
  }

  // Whether the argument is known, and every component of it passes the test.
  template <class Test>
  [[nodiscard]] bool known_to(size_t argument, Test test) const {
    const ConstantId id = context_.operands.known(arguments_[argument]);
    return id != ConstantId::none && std::ranges::all_of(context_.pipeline.constants().lanes(id), test, &Lane::integer);
  }

  static Id none() { return Id::none; }

  // builtins.cpp
  Id op(Op for_float, Op for_signed = {}, Op for_unsigned = {});
  Id glsl(GLSLstd450 for_float, GLSLstd450 for_signed = {});
  Id logical(Op for_bool, Op for_integer, Op for_float = {});
  Id arithmetic(Op for_float, Op for_integer);
  Id multiply();
  Id divide(bool remainder);
  Id safe_divisor(Id dividend);
  Id shift(Op for_signed, Op for_unsigned);
  Id reduce(Op op);
  Id select();
  Id extreme(bool greatest, Id a, Id b);
  Id min();
  Id max();
  Id clamp();
  Id abs();
  Id clamp_to_unit(Id value);
  Id saturate() { return clamp_to_unit(argument(0)); }
  Id quantize();
  Id smoothstep();
  Id mix();
  Id length() { return glsl(is_scalar(type(0)) ? GLSLstd450FAbs : GLSLstd450Length); }
  Id combine_components(Op op, Id vector, TypeId type);
  Id dot();
  Id leading_zeros();
  Id trailing_zeros();
  Id first_leading_bit() { return glsl(choose(GLSLstd450Bad, GLSLstd450FindSMsb, GLSLstd450FindUMsb)); }
  Id bit_field(Op for_signed, Op for_unsigned);
  Id field_shifts(uint32_t count, bool descending);
  Id pack_fields(Id integers, TypeId type);
  Id bytes_of(Id word, Scalar scalar);
  Id pack_bytes(bool clamps);
  Id unpack_bytes() { return bytes_of(argument(0), scalar_of(result_)); }
  Id pack_norms(Scalar integer);
  Id unpack_byte_norms(Scalar integer);
  Id packed_dot();
  Id derivative(Op op);
  Id array_length() { return context_.memory.array_length(pointer()); }
  Id buffer_length() { return context_.memory.buffer_length(pointer()); }
  [[nodiscard]] bool gives_wide() const { return is_wide(scalar_of(result_)); }
  WideBits wide() { return {context_, result_, argument(0)}; }
  RayQueryCall ray_query() { return {context_, result_, arguments_}; }
  MatrixCall matrix() { return {context_, result_, arguments_}; }
  Id print();
  TextureCall texture() { return {context_, result_, call_}; }

  // collectives.cpp
  Ids atomic_operands(PointerId target);
  Id atomic_load() { return load_atomically(pointer()); }
  Id load_atomically(PointerId source);
  Id atomic_store();
  Id atomic(Op for_signed, Op for_unsigned = {});
  Id compare_exchange();
  Id barrier(Semantics memory);
  Id uniform_load();
  Id subgroup_op(Op op, Need need, std::span<const Id> operands);
  Id group(Op op, Need need);
  Id scan(Scan scan, Op for_float, Op for_signed = {}, Op for_unsigned = {});
  Id quad_swap(uint32_t direction);

  const EmitContext& context_;
  const inst::CallBuiltin& call_;
  std::span<const Value> arguments_ = context_.program.list(call_.arguments);
  TypeId result_;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
};

}  // namespace wgslc
