// One call of a texture builtin (§17.7).
#pragma once

#include <array>

#include "spirv/operations.hpp"

namespace wgslc {

class TextureCall {
 public:
  TextureCall(const EmitContext& context, TypeId result, const inst::CallBuiltin& call);

  Id dimensions();
  Id layers();
  Id levels() { return query(Op::OpImageQueryLevels); }
  Id samples() { return query(Op::OpImageQuerySamples); }
  Id load();
  Id store();
  Id atomic(Op for_signed, Op for_unsigned = {});
  Id sample() { return sample_at(sampling_coordinates(), false); }
  Id sample_base_level() { return sample_at(sampling_coordinates(), true); }
  Id sample_clamped_to_edge();
  Id gather();

 private:
  using Role = Pattern::Role;
  using Mask = spv::ImageOperandsMask;

  [[nodiscard]] Value operator[](Role role) const { return arguments_[index_of(role)]; }
  [[nodiscard]] TypeId size_type() const { return size_type_of(texture_); }
  [[nodiscard]] TypeId texel_type() const { return numeric_type(texture_.scalar, 4); }

  Id query(Op op);
  Id image() { return context_.memory.load(pointer_); }
  Id size_at(Id level) { return context_.memory.texture_size(pointer_, level); }
  Id below(Role role, Op count);
  Id texel_coordinates();
  bool guards_coordinates();
  [[nodiscard]] const Root& root(Role role) const {
    return context_.memory.root(context_.operands.pointer((*this)[role]));
  }
  template <class Write>
  void write_if_inside(Id coordinates, bool is_guarded, Write write);
  Id as_float(Role role);
  Id sampling_coordinates();
  Id sampled_image();
  Id sample_at(Id coordinates, bool base_level);
  void add_operand(Mask kind, Id operand);
  Id image_op(Op op, TypeId type, std::span<const Id> first);

  const EmitContext& context_;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
  TypeId result_;
  std::array<Value, index_of(Role::other)> arguments_;
  TypeId type_;
  const Type& texture_ = context_.program.types[type_];
  const TextureRow& row_ = row_of(texture_.texture);
  PointerId pointer_;
  Mask mask_{};  // The optional image operands so far, in the order of their bits.
  Ids optional_;
};

}  // namespace wgslc
