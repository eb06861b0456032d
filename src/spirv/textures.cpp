// The arguments are sorted by their roles in the overload, so that one function serves all of a builtin's forms. Each
// adds the optional image operands that it finds, in the order that SPIR-V wants them.
#include "spirv/textures.hpp"

namespace wgslc {
namespace {

std::array<Value, index_of(Pattern::Role::other)> by_role(const inst::CallBuiltin& call,
                                                          std::span<const Value> arguments) {
  std::array<Value, index_of(Pattern::Role::other)> roles;
  const Overload& overload = overloads_of(call.builtin)[call.overload];
  for (size_t i = 0; i < arguments.size(); ++i) roles[index_of(overload.parameters[i].role)] = arguments[i];
  return roles;
}

}  // namespace

TextureCall::TextureCall(const EmitContext& context, TypeId result, const inst::CallBuiltin& call)
    : context_(context),
      result_(result),
      arguments_(by_role(call, context.program.list(call.arguments))),
      type_(context.program.type_of((*this)[Role::t])),
      pointer_(context.operands.pointer((*this)[Role::t])) {}

Id TextureCall::query(Op op) {
  module_.needs.add(Need::image_query);
  return body_.op(op, kU32, image());
}

// A level or sample index, kept below the count that the query gives. None for the first.
Id TextureCall::below(Role role, Op count) {
  const Value index = (*this)[role];
  if (!index || context_.operands.most(index) == 0) return Id::none;
  const Id id = context_.operands.value(index);
  if (!context_.pipeline.options.bounds_checks) return id;
  const Id total = query(count);
  return body_.at_most(id, body_.op(Op::OpISub, kU32, total, module_.u32(1)));
}

Id TextureCall::dimensions() {
  const Id size = size_at(below(Role::level, Op::OpImageQueryLevels));
  return row_.arrayed ? body_.op(Op::OpVectorShuffle, result_, size, size, 0, 1) : size;
}

Id TextureCall::layers() { return body_.extract(kU32, size_at(Id::none), row_.extents()); }

// Unsigned, with the layer last.
Id TextureCall::texel_coordinates() {
  const Id coordinates = unsigned_value(context_, (*this)[Role::coords]);
  return row_.arrayed ? body_.construct(size_type(),
                                        std::array{coordinates, unsigned_value(context_, (*this)[Role::array_index])})
                      : coordinates;
}

void TextureCall::add_operand(Mask kind, Id operand) {
  mask_ = mask_ | kind;
  optional_.add(operand);
}

Id TextureCall::image_op(Op op, TypeId type, std::span<const Id> first) {
  if ((*this)[Role::offset]) add_operand(Mask::ConstOffset, context_.operands.value((*this)[Role::offset]));
  Ids operands;
  operands.append(first);
  if (mask_ != Mask{}) operands.add(literal(mask_));
  operands.append(optional_);
  const Id texel = body_.op_with_list(op, module_.type(type), operands);
  return type == result_ ? texel : body_.extract(result_, texel, 0);  // A depth comes in a vector.
}

bool TextureCall::guards_coordinates() {
  const PipelineOptions& options = context_.pipeline.options;
  if (options.bounds_checks && options.robust_images) module_.needs.add(Need::robust_images);
  return options.bounds_checks && !options.robust_images;
}

Id TextureCall::load() {
  Id coordinates = texel_coordinates();
  const auto or_first = [&](Id index) { return index == Id::none ? module_.u32(0) : index; };
  const Id level = below(Role::level, Op::OpImageQueryLevels);
  if (guards_coordinates()) {
    coordinates = body_.at_most(coordinates, context_.memory.last_texel(pointer_, level), size_type());
  }
  if (root(Role::t).has_non_private_texels) mask_ = Mask::NonPrivateTexel;
  if (row_.has_levels()) add_operand(Mask::Lod, or_first(level));
  if (row_.multisampled) add_operand(Mask::Sample, or_first(below(Role::sample_index, Op::OpImageQuerySamples)));
  return image_op(row_.kind == TextureClass::storage ? Op::OpImageRead : Op::OpImageFetch, texel_type(),
                  std::array{image(), coordinates});
}

// A write out of range does nothing.
template <class Write>
void TextureCall::write_if_inside(Id coordinates, bool is_guarded, Write write) {
  context_.guard.write([&] {
    if (is_guarded) {
      const Id inside =
          body_.op(Op::OpULessThan, with_scalar(size_type(), Scalar::boolean), coordinates, size_at(Id::none));
      body_.if_then(is_scalar(size_type()) ? inside : body_.op(Op::OpAll, kBool, inside), write);
    } else {
      write();
    }
  });
}

Id TextureCall::store() {
  const Id coordinates = texel_coordinates();
  Ids operands(1, context_.operands.value((*this)[Role::value]));
  if (root(Role::t).has_non_private_texels) operands.add(literal(Mask::NonPrivateTexel));
  write_if_inside(coordinates, guards_coordinates(),
                  [&] { body_.code.op_with_list(Op::OpImageWrite, operands, image(), coordinates); });
  return Id::none;
}

Id TextureCall::atomic(Op for_signed, Op for_unsigned) {
  const Op op = is_unsigned(texture_.scalar) && for_unsigned != Op{} ? for_unsigned : for_signed;
  if (is_wide(texture_.scalar)) module_.needs.add(Need::int64_atomics);
  const TypeId channel = numeric_type(texture_.scalar);
  const Id coordinates = texel_coordinates();
  const Id value = context_.operands.value((*this)[Role::value]);
  write_if_inside(coordinates, context_.pipeline.options.bounds_checks, [&] {
    const Id variable = context_.memory.address(pointer_);
    const Id pointer = module_.pointer_type(StorageClass::Image, module_.type(channel));
    const Id texel = body_.typed_op(Op::OpImageTexelPointer, pointer, variable, coordinates, module_.u32(0));
    context_.memory.mark_if_varying(root(Role::t), texel);
    const Id scope = module_.device_scope();
    body_.op(op, channel, texel, scope, module_.relaxed(), value);
  });
  return Id::none;
}

Id TextureCall::as_float(Role role) {
  return body_.convert(context_.operands.value((*this)[role]), context_.program.type_of((*this)[role]), kF32);
}

// Sampling clamps the layer by itself.
Id TextureCall::sampling_coordinates() {
  const Id coordinates = context_.operands.value((*this)[Role::coords]);
  if (!row_.arrayed) return coordinates;
  const TypeId type = numeric_type(Scalar::f32, rows_of(context_.program.type_of((*this)[Role::coords])) + 1);
  return body_.construct(type, std::array{coordinates, as_float(Role::array_index)});
}

Id TextureCall::sampled_image() {
  const Id sampler = context_.memory.load(context_.operands.pointer((*this)[Role::s]));
  const Id type = module_.unique(Op::OpTypeSampledImage, Id::none, std::array{module_.type(type_)});
  const bool image_varies = root(Role::t).descriptor.indexing == Indexing::varying;
  const Id combined = body_.typed_op(Op::OpSampledImage, type, image(), sampler);
  return context_.memory.mark_if_varying(root(image_varies ? Role::t : Role::s), combined);
}

Id TextureCall::sample_at(Id coordinates, bool base_level) {
  if (const Value bias = (*this)[Role::bias]) {
    // The range that WGSL gives a bias (§17.7.9).
    const std::array operands{context_.operands.value(bias), module_.filled(kF32, -16), module_.filled(kF32, 15.99)};
    add_operand(Mask::Bias, body_.glsl(GLSLstd450FClamp, kF32, operands[0], operands[1], operands[2]));
  }
  if (base_level || (*this)[Role::level]) {
    add_operand(Mask::Lod, base_level ? module_.zero(kF32) : as_float(Role::level));
  }
  if ((*this)[Role::ddx]) {
    add_operand(Mask::Grad, context_.operands.value((*this)[Role::ddx]));
    add_operand(Mask::Grad, context_.operands.value((*this)[Role::ddy]));
  }
  const bool is_explicit = mask_ == Mask::Lod || mask_ == Mask::Grad;
  if (const Value depth = (*this)[Role::depth_ref]) {
    return image_op(is_explicit ? Op::OpImageSampleDrefExplicitLod : Op::OpImageSampleDrefImplicitLod, kF32,
                    std::array{sampled_image(), coordinates, context_.operands.value(depth)});
  }
  return image_op(is_explicit ? Op::OpImageSampleExplicitLod : Op::OpImageSampleImplicitLod, texel_type(),
                  std::array{sampled_image(), coordinates});
}

Id TextureCall::sample_clamped_to_edge() {
  constexpr TypeId kPoint = numeric_type(Scalar::f32, 2);
  const Id size = body_.convert(size_at(Id::none), size_type(), kPoint);
  const Id half_texel = body_.op(Op::OpFDiv, kPoint, module_.filled(kPoint, 0.5), size);
  const Id far_edge = body_.op(Op::OpFSub, kPoint, module_.filled(kPoint, 1), half_texel);
  return sample_at(body_.glsl(GLSLstd450FClamp, kPoint, sampling_coordinates(), half_texel, far_edge), true);
}

Id TextureCall::gather() {
  if ((*this)[Role::offset]) module_.needs.add(Need::gather_offset);
  const Id coordinates = sampling_coordinates();
  const Value depth = (*this)[Role::depth_ref];
  const Value last = depth ? depth : (*this)[Role::component];
  return image_op(depth ? Op::OpImageDrefGather : Op::OpImageGather, result_,
                  std::array{sampled_image(), coordinates, last ? context_.operands.value(last) : module_.u32(0)});
}

}  // namespace wgslc
