// Memory that SPIR-V sees as an array of words: u32 in storage and workgroup memory, and rows of vec4<u32> in a uniform
// buffer. It serves buffer views (§17.14), and uniform arrays and structures whose layout Vulkan 1.1 cannot describe.
#include "spirv/memory.hpp"

namespace wgslc {
namespace {

constexpr TypeId kWordPair = numeric_type(Scalar::u32, 2);
constexpr TypeId kHalves = numeric_type(Scalar::f16, 2);

// From a byte offset to the index of a half, a word or a row.
constexpr uint32_t kHalfShift = 1;
constexpr uint32_t kWordShift = 2;
constexpr uint32_t kRowShift = 4;
constexpr uint32_t kWordBytes = 1U << kWordShift;
static_assert(kRowBytes == 1U << kRowShift);
constexpr uint32_t kRowWords = kRowBytes / kWordBytes;

}  // namespace

Size Memory::words_in(Size bytes) {
  if (bytes.open == Id::none) return {static_cast<uint32_t>(round_up(kWordBytes, bytes.known) / kWordBytes)};
  Body constants = Body::for_constants(module_);
  const Id padded = constants.op(Op::OpIAdd, kU32, bytes.open, module_.u32(kWordBytes - 1));
  return {.open = constants.op(Op::OpShiftRightLogical, kU32, padded, module_.u32(kWordShift))};
}

Id Memory::raw_type(const Global& global, Size bytes) {
  if (global.space == AddressSpace::uniform) return module_.rows_type(bytes.known);
  const Size words = words_in(bytes);
  const uint32_t stride = global.space == AddressSpace::storage ? kWordBytes : 0;  // Workgroup types have no layout.
  return module_.array_type(module_.type(kU32), words, stride);
}

PointerId Memory::word_of(GlobalId buffer, Id index) {
  return pointers_.add({.type = kU32,
                        .root = RootId{index_of(buffer)},
                        .inside = true,
                        .offset = {0, body_.op(Op::OpIMul, kU32, index, module_.u32(kWordBytes))}});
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

Id Memory::word_index(PointerId pointer) { return offset_bits(pointers_[pointer].offset, kWordShift); }

Id Memory::word_count(PointerId pointer) {
  return offset_bits({.variable = variable_bytes(root(pointer))}, kWordShift);
}

Id Memory::buffer_length(PointerId buffer) {
  if (pointers_[buffer].length != Id::none) return pointers_[buffer].length;
  return variable_bytes(root(buffer));
}

Id Memory::variable_bytes(const Root& base) {
  if (!types_[base.type].has(kRuntimeSized)) return module_.id_of(base.count);
  const Id words = body_.op(Op::OpArrayLength, kU32, base.variable, 0);
  return body_.op(Op::OpIMul, kU32, words, module_.u32(kWordBytes));
}

PointerId Memory::shrink_buffer(PointerId buffer, TypeId type) {
  const Id length = types_[type].has(kRuntimeSized) ? buffer_length(buffer) : module_.u32(types_[type].count);
  return pointers_.add({.type = type, .root = pointers_[buffer].root, .length = length});
}

// A view may lie outside its buffer. `offset_inside` keeps each access inside, so this need only count the elements.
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

bool Memory::fills_row(PointerId pointer) const {
  const TypeId type = pointers_[pointer].type;
  return is_vector(type) && types_[type].size == kRowBytes && root(pointer).storage == StorageClass::Uniform;
}

// Of a whole scalar or vector. Only a view can be larger than its variable.
bool Memory::fits_in_variable(PointerId pointer) const {
  const Root& base = root(pointer);
  const bool has_known_size = types_[base.type].kind == TypeKind::buffer && base.count.known != 0;
  return !has_known_size || types_[pointers_[pointer].type].size <= base.count.known;
}

// The pointer's offset, lowered if need be until the last byte of its scalar or row is inside the variable. Each user
// rounds that down to the access's alignment, which keeps it inside.
Offset Memory::offset_inside(PointerId pointer) {
  const Root& base = root(pointer);
  const Offset offset = pointers_[pointer].offset;
  const bool is_view = types_[base.type].kind == TypeKind::buffer;
  if (!is_view || !pipeline_.options.bounds_checks || pointers_[pointer].inside) return offset;
  const uint32_t width = types_[pointers_[pointer].type].size;
  const uint32_t known = base.count.known;
  if (known != 0 && offset.variable == Id::none) return {std::min(offset.constant, known - width)};
  const Id total = sum(offset);
  const Id last = known != 0 ? module_.u32(known - width) : body_.saturating_subtract(variable_bytes(base), width);
  return {0, body_.at_most(total, last)};
}

// `indices` choose a row, or a word with or without its row.
Id Memory::raw_address(const Root& base, TypeId type, std::span<const Id> indices) {
  Ids all;
  if (base.descriptor.index != Id::none) all.add(base.descriptor.index);
  if (base.wrapped) all.add(module_.u32(0));
  all.append(indices);
  return access_chain(base, module_.type(type), all);
}

Id Memory::word_address(const Root& base, Offset offset) {
  if (base.storage != StorageClass::Uniform)
    return raw_address(base, kU32, std::array{offset_bits(offset, kWordShift)});
  return raw_address(base, kU32,
                     std::array{offset_bits(offset, kRowShift), offset_bits(offset, kWordShift, kRowWords - 1)});
}

Id Memory::load_word(const Root& base, Offset offset) {
  if (!pipeline_.options.mobile || base.storage != StorageClass::Uniform || offset.variable == Id::none) {
    return load_from(base, kU32, word_address(base, offset));
  }
  // Qualcomm's drivers misread a component that is chosen at run time, so choose it from the loaded row. The last row
  // may be short: in place of a word past the variable, read one that is never chosen.
  const uint32_t words = words_in({std::max(base.count.known, types_[base.type].size)}).known;
  const Id row = offset_bits(offset, kRowShift);
  const Id loaded = body_.construct_each(kRow, kRowWords, [&](uint32_t i) {
    if (i >= words) return module_.u32(0);
    const bool in_every_row = words % kRowWords == 0 || i < words % kRowWords;
    const Id safe_row = in_every_row ? row : body_.at_most(row, module_.u32(words / kRowWords - 1));
    return body_.op(Op::OpLoad, kU32, raw_address(base, kU32, std::array{safe_row, module_.u32(i)}));
  });
  return body_.op(Op::OpVectorExtractDynamic, kU32, loaded, offset_bits(offset, kWordShift, kRowWords - 1));
}

// A scalar, or a vector that fills a uniform buffer's row.
Id Memory::load_raw(PointerId pointer) {
  const TypeId type = pointers_[pointer].type;
  if (!fits_in_variable(pointer)) return module_.zero(type);
  const Root& base = root(pointer);
  const Offset offset = offset_inside(pointer);
  if (is_scalar(type) && is_wide(scalar_of(type))) {
    const std::array halves{load_word(base, offset), load_word(base, {offset.constant + kWordBytes, offset.variable})};
    return body_.reinterpret(type, body_.construct(kWordPair, halves));
  }
  const Id bits = is_vector(type)
                      ? body_.op(Op::OpLoad, kRow, raw_address(base, kRow, std::array{offset_bits(offset, kRowShift)}))
                      : load_word(base, offset);
  if (scalar_of(type) == Scalar::u32) return bits;
  if (scalar_of(type) != Scalar::f16) return body_.op(Op::OpBitcast, type, bits);
  const Id halves = body_.op(Op::OpBitcast, kHalves, bits);
  return body_.op(Op::OpVectorExtractDynamic, type, halves, offset_bits(offset, kHalfShift, 1));
}

void Memory::store_raw_scalar(PointerId pointer, Id value) {
  if (!fits_in_variable(pointer)) return;
  const TypeId type = pointers_[pointer].type;
  const Offset offset = offset_inside(pointer);
  const Id address = word_address(root(pointer), offset);
  if (is_wide(scalar_of(type))) {
    const Id halves = body_.reinterpret(kWordPair, value);
    store_to(root(pointer), address, body_.extract(kU32, halves, 0));
    const Id high = word_address(root(pointer), {offset.constant + kWordBytes, offset.variable});
    return store_to(root(pointer), high, body_.extract(kU32, halves, 1));
  }
  if (scalar_of(type) != Scalar::f16) {
    store_to(root(pointer), address, type == kU32 ? value : body_.op(Op::OpBitcast, kU32, value));
    return;
  }
  // Another invocation may own the word's other half, so this one changes through atomics.
  const Id half = offset_bits(offset, kHalfShift, 1);
  const Id placed = body_.op(Op::OpVectorInsertDynamic, kHalves, module_.zero(kHalves), value, half);
  const Id bits = body_.op(Op::OpBitcast, kU32, placed);
  const Id shift = body_.op(Op::OpIMul, kU32, half, module_.u32(16));
  const Id other_half = body_.op(Op::OpShiftRightLogical, kU32, module_.u32(0xffff0000), shift);
  const Id within = scope(pointer);
  const Id relaxed = module_.relaxed();
  body_.op(Op::OpAtomicAnd, kU32, address, within, relaxed, other_half);
  body_.op(Op::OpAtomicOr, kU32, address, within, relaxed, bits);
}

}  // namespace wgslc
