// Memory that SPIR-V sees as an array of words: u32 in storage and workgroup memory, and rows of vec4<u32> in a uniform
// buffer. It serves buffer views (§17.14), and uniform types whose layout Vulkan 1.1 cannot describe.
#include "spirv/memory.hpp"

namespace wgslc {
namespace {

constexpr TypeId kRow = numeric_type(Scalar::u32, 4);
constexpr TypeId kHalves = numeric_type(Scalar::f16, 2);

}  // namespace

Size Memory::words_in(Size bytes) {
  if (bytes.open == Id::none) return {bytes.known / 4 + (bytes.known % 4 != 0 ? 1 : 0)};
  body_.specializing = true;
  const Id padded = body_.op(Op::OpIAdd, kU32, bytes.open, module_.u32(3));
  const Id words = body_.op(Op::OpShiftRightLogical, kU32, padded, module_.u32(2));
  body_.specializing = false;
  return {0, words};
}

Id Memory::raw_type(const Global& global, Size bytes) {
  const Size words = words_in(bytes);
  if (global.space == AddressSpace::uniform) return module_.array_type(module_.type(kRow), {(words.known + 3) / 4}, 16);
  return module_.array_type(module_.type(kU32), words, global.space == AddressSpace::storage ? 4 : 0);
}

PointerId Memory::word(GlobalId buffer, Id index) {
  return pointers_.add({.type = kU32,
                        .root = RootId{index_of(buffer)},
                        .inside = true,
                        .offset = {0, body_.op(Op::OpIMul, kU32, index, module_.u32(4))}});
}

Id Memory::sum(Offset offset) {
  if (offset.variable == Id::none) return module_.u32(offset.constant);
  return offset.constant == 0 ? offset.variable
                              : body_.op(Op::OpIAdd, kU32, offset.variable, module_.u32(offset.constant));
}

// `(offset >> shift) & mask`
Id Memory::offset_bits(Offset offset, uint32_t shift, uint32_t mask) {
  if (offset.variable == Id::none) return module_.u32(offset.constant >> shift & mask);
  const Id total = sum(offset);
  const Id shifted = body_.op(Op::OpShiftRightLogical, kU32, total, module_.u32(shift));
  return mask == UINT32_MAX ? shifted : body_.op(Op::OpBitwiseAnd, kU32, shifted, module_.u32(mask));
}

Id Memory::buffer_length(PointerId buffer) {
  if (pointers_[buffer].length != Id::none) return pointers_[buffer].length;
  return variable_bytes(root(buffer));
}

Id Memory::variable_bytes(const Root& base) {
  if (!types_[base.type].has(kRuntimeSized)) return module_.id_of(base.count);
  const Id words = body_.op(Op::OpArrayLength, kU32, base.variable, 0);
  return body_.op(Op::OpIMul, kU32, words, module_.u32(4));
}

PointerId Memory::shrink_buffer(PointerId buffer, TypeId type) {
  const Id length = types_[type].has(kRuntimeSized) ? buffer_length(buffer) : module_.u32(types_[type].count);
  return pointers_.add({.type = type, .root = pointers_[buffer].root, .length = length});
}

// A view may lie outside its buffer. `raw_address` keeps each access inside, so this need only count the elements.
PointerId Memory::view(PointerId buffer, TypeId type, Offset offset, Id size) {
  Pointer result{.type = type, .root = pointers_[buffer].root, .offset = offset};
  if (types_[type].has(kRuntimeSized)) {
    const auto less = [&](Id total, Id part) { return body_.op(Op::OpISub, kU32, total, body_.at_most(part, total)); };
    const Types::Tail tail = types_.runtime_tail(type);
    const Id capacity = buffer_length(buffer);
    Id bytes = less(capacity, sum(offset));
    if (size != Id::none) bytes = body_.at_most(bytes, size);
    if (tail.offset != 0) bytes = less(bytes, module_.u32(tail.offset));
    const Id count = body_.op(Op::OpUDiv, kU32, bytes, module_.u32(tail.stride));
    result.length = body_.glsl(GLSLstd450UMax, kU32, count, module_.u32(1));
  }
  return pointers_.add(result);
}

// Of the word that holds a scalar, or of the row that is a vector.
Id Memory::raw_address(PointerId pointer, bool whole_row) {
  const Root& base = root(pointer);
  Offset offset = pointers_[pointer].offset;
  const bool inside = pointers_[pointer].inside || (offset.variable == Id::none && offset.constant < base.count.known);
  if (types_[base.type].kind == TypeKind::buffer && pipeline_.options.bounds_checks && !inside) {
    const Id total = sum(offset);
    const Id bytes = base.count.known != 0 ? Id::none : variable_bytes(base);
    offset = {0, body_.at_most(total, bytes == Id::none ? module_.u32(base.count.known - 1)
                                                        : body_.op(Op::OpISub, kU32, bytes, module_.u32(1)))};
  }
  const bool in_rows = base.storage == StorageClass::Uniform;
  Ids indices(base.wrapped ? 1 : 0, module_.u32(0));
  indices.add(offset_bits(offset, in_rows ? 4 : 2));
  if (in_rows && !whole_row) indices.add(offset_bits(offset, 2, 3));
  return body_.op_with_list(Op::OpAccessChain,
                            module_.pointer_type(base.storage, module_.type(whole_row ? kRow : kU32)), indices,
                            base.variable);
}

// A scalar, or a vector that fills a uniform buffer's row.
Id Memory::load_raw(PointerId pointer) {
  const TypeId type = pointers_[pointer].type;
  const TypeId words = with_scalar(type, Scalar::u32);
  const Id bits = body_.op(Op::OpLoad, words, raw_address(pointer, is_vector(type)));
  if (scalar_of(type) != Scalar::f16) return type == words ? bits : body_.op(Op::OpBitcast, type, bits);
  const Id halves = body_.op(Op::OpBitcast, kHalves, bits);
  return body_.op(Op::OpVectorExtractDynamic, type, halves, offset_bits(pointers_[pointer].offset, 1, 1));
}

void Memory::store_raw_scalar(PointerId pointer, Id value) {
  const TypeId type = pointers_[pointer].type;
  const Id address = raw_address(pointer);
  if (scalar_of(type) != Scalar::f16) {
    body_.code.op(Op::OpStore, address, type == kU32 ? value : body_.op(Op::OpBitcast, kU32, value));
    return;
  }
  // Another invocation may own the word's other half, so this one changes through atomics.
  const Id half = offset_bits(pointers_[pointer].offset, 1, 1);
  const Id placed = body_.op(Op::OpVectorInsertDynamic, kHalves, module_.zero(kHalves), value, half);
  const Id bits = body_.op(Op::OpBitcast, kU32, placed);
  const Id shift = body_.op(Op::OpIMul, kU32, half, module_.u32(16));
  const Id other_half = body_.op(Op::OpShiftRightLogical, kU32, module_.u32(0xffff0000), shift);
  const Id within = scope(pointer);
  body_.op(Op::OpAtomicAnd, kU32, address, within, module_.u32(0), other_half);
  body_.op(Op::OpAtomicOr, kU32, address, within, module_.u32(0), bits);
}

}  // namespace wgslc
