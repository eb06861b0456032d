#include "ir/types.hpp"

#include <array>
#include <tuple>

#include "base/limits.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

constexpr size_t kLongestInMessage = 256;  // More than `format` shows.

constexpr Type describe_numeric(TypeId id) {
  const Scalar scalar = scalar_of(id);
  if (scalar == Scalar::none || index_of(scalar) >= std::size(kScalars)) return {.flags = kOpaque};
  const uint32_t rows = rows_of(id);
  const uint32_t columns = columns_of(id);
  const uint32_t bytes = row_of(scalar).bytes;
  Type type{.kind = TypeKind::scalar, .scalar = scalar, .size = bytes * rows, .align = bytes * (rows == 3 ? 4 : rows)};
  if (is_abstract(scalar)) type.flags |= kAbstract;
  if (scalar == Scalar::boolean) type.flags |= kHasBool;
  if (scalar == Scalar::f16) type.flags |= kHasF16;
  if (columns > 1) {
    type.kind = TypeKind::matrix;
    type.element = numeric_type(scalar, rows);
    type.count = columns;
    type.size = columns * type.align;
    type.depth = 2;
    type.flags |= kHasMatrix;
    if (rows == 3) type.flags |= kHasThreeRowMatrix;
    if (type.align < 16) type.flags |= kTightMatrix;
  } else if (rows > 1) {
    type.kind = TypeKind::vector;
    type.element = numeric_type(scalar);
    type.count = rows;
    type.depth = 1;
  }
  return type;
}

// The fields that make two types the same.
std::tuple<uint64_t, uint64_t, uint64_t> identity(const Type& t) {
  const std::array<uint8_t, 8> small{static_cast<uint8_t>(t.kind),    static_cast<uint8_t>(t.scalar),
                                     static_cast<uint8_t>(t.space),   static_cast<uint8_t>(t.access),
                                     static_cast<uint8_t>(t.texture), static_cast<uint8_t>(t.format)};
  return {std::bit_cast<uint64_t>(small), pair_key(t.element, t.count), t.open_count.bits()};
}

TypeFlags sizing(Count count) {
  if (count.open) return kOverrideSized;
  return count.known == 0 ? kRuntimeSized : 0;
}

std::string spell_numeric(TypeId id) {
  const std::string_view scalar = name_of(scalar_of(id));
  if (is_matrix(id)) return format("mat{}x{}<{}>", columns_of(id), rows_of(id), scalar);
  return is_vector(id) ? format("vec{}<{}>", rows_of(id), scalar) : std::string(scalar);
}

}  // namespace

constinit const std::array<Type, kNumericTypeIds> kNumericTypes = [] {
  std::array<Type, kNumericTypeIds> types{};
  for (uint32_t id = 0; id < kNumericTypeIds; ++id) types[id] = describe_numeric(TypeId{id});
  return types;
}();

TypeId Types::intern(const Type& type) {
  const auto key = identity(type);
  const uint64_t hash = mix_hash(mix_hash(mix_hash(0, std::get<0>(key)), std::get<1>(key)), std::get<2>(key));
  TypeId& id = interned_.find_or_add(hash, [&](TypeId other) { return identity(types_[other]) == key; });
  if (id == TypeId::none) id = types_.add(type);
  return id;
}

uint32_t Types::add_count_text(const Count& count) {
  return count.open ? static_cast<uint32_t>(count_texts_.add(count.text)) : 0;
}

TypeId Types::array(TypeId element, Count count) {
  const Type& part = types_[element];
  const TypeFlags layout = stride(element) % 16 == 0 ? 0 : kTightAggregate;
  return intern({.kind = TypeKind::array,
                 .scalar = part.scalar,
                 .flags = static_cast<TypeFlags>(part.flags | kHasArray | layout | sizing(count)),
                 .element = element,
                 .count = count.known,
                 .open_count = count.open,
                 .size = std::max(count.known, 1U) * stride(element),
                 .align = part.align,
                 .depth = static_cast<uint16_t>(part.depth + 1),
                 .detail = add_count_text(count)});
}

TypeId Types::buffer(Count bytes) {
  const auto flags = static_cast<TypeFlags>(kOpaque | sizing(bytes));
  return intern({.kind = TypeKind::buffer,
                 .flags = flags,
                 .count = bytes.known,
                 .open_count = bytes.open,
                 .size = bytes.known,
                 .detail = add_count_text(bytes)});
}

TypeId Types::atomic(Scalar scalar) {
  return intern({.kind = TypeKind::atomic,
                 .scalar = scalar,
                 .flags = static_cast<TypeFlags>(kHasAtomic | (is_float(scalar) ? kHasFloatAtomic : 0)),
                 .element = numeric_type(scalar),
                 .size = row_of(scalar).bytes,
                 .align = row_of(scalar).bytes});
}

TypeId Types::pointer(AddressSpace space, TypeId pointee, Access access) {
  return intern({.kind = TypeKind::pointer, .flags = kOpaque, .space = space, .access = access, .element = pointee});
}

TypeId Types::opaque(OpaqueType which) {
  return intern({.kind = TypeKind::opaque, .flags = kOpaque, .count = index_of(which)});
}

TypeId Types::binding_array(TypeId element, uint32_t count) {
  return intern({.kind = TypeKind::binding_array, .flags = kOpaque, .element = element, .count = count});
}

TypeId Types::subgroup_matrix(const SubgroupMatrix& matrix) {
  // It has no parts, so `count` is free to tell its shape from others.
  constexpr uint32_t kExtents = limits::kMatrixExtent + 1;
  const uint32_t form = index_of(matrix.use) * 2 + (matrix.of_bytes ? 1 : 0);
  const uint32_t before = size();
  const TypeId id = intern({.kind = TypeKind::subgroup_matrix,
                            .scalar = matrix.scalar,
                            .flags = kHasSubgroupMatrix,
                            .count = (form * kExtents + matrix.columns) * kExtents + matrix.rows,
                            .size = matrix.columns * matrix.rows * matrix.component_bytes(),
                            .detail = matrices_.size()});
  if (size() != before) matrices_.add(matrix);
  return id;
}

TypeId Types::atomic_texture(TextureType texture, TexelFormat format) {
  Type type = types_[this->texture(texture, row_of(format).channel, format, Access::read_write)];
  type.count = 1;
  return intern(type);
}

TypeId Types::texture(TextureType texture, Scalar scalar, TexelFormat format, Access access) {
  return intern({.kind = TypeKind::texture,
                 .scalar = scalar,
                 .flags = kOpaque,
                 .access = access,
                 .texture = texture,
                 .format = format});
}

TypeId Types::structure(uint32_t number, std::string_view name, std::span<Member> members, BuiltinStruct result) {
  Type type{.kind = TypeKind::structure, .count = static_cast<uint32_t>(members.size()), .detail = number};
  if (type.count > limits::kStructMembers / 4) type.flags |= kHasManyMembers;
  uint64_t end = 0;
  uint64_t grid_end = 0;  // Where the 16-byte grid would let the next member begin.
  for (Member& member : members) {
    const Type& part = types_[member.type];
    const uint64_t offset = round_up(member.align, end);
    const bool aggregate = part.kind == TypeKind::array || part.kind == TypeKind::structure;
    if (offset < grid_end || (aggregate && offset % 16 != 0)) type.flags |= kTightAggregate;
    member.offset = static_cast<uint32_t>(offset);
    end = offset + member.size;
    grid_end = aggregate ? round_up(16, offset + part.size) : 0;
    type.flags |= part.flags;
    type.align = std::max(type.align, member.align);
    type.depth = std::max(type.depth, static_cast<uint16_t>(part.depth + 1));
  }
  if (round_up(type.align, end) > limits::kTypeBytes) return TypeId::none;
  type.size = static_cast<uint32_t>(round_up(type.align, end));
  structures_[number] = {name, {members_.size(), members_.size() + type.count}, result};
  members_.append(members);
  return types_.add(type);
}

TypeId Types::result_struct(BuiltinStruct result, TypeId of) {
  if (const TypeId known = result_structs_.find(pair_key(result, of)); known != TypeId::none) return known;
  const auto member = [&](std::string_view name, TypeId type) {
    return Member{.name = name, .type = type, .size = types_[type].size, .align = types_[type].align};
  };
  std::array members{member("fract", of), member("whole", of)};
  if (result == BuiltinStruct::exchange) members = {member("old_value", of), member("exchanged", kBool)};
  if (result == BuiltinStruct::frexp) {
    members[1] = member("exp", with_scalar(of, types_[of].has(kAbstract) ? Scalar::abstract_int : Scalar::i32));
  }
  return result_structs_[pair_key(result, of)] = structure(reserve_structure(), "", members, result);
}

TypeId Types::ray_struct(BuiltinStruct which) {
  const uint64_t key = pair_key(which, TypeId::none);
  if (const TypeId known = result_structs_.find(key); known != TypeId::none) return known;
  const bool is_desc = which == BuiltinStruct::ray_desc;
  Vector<Member, std::size(kRayIntersection)> members;
  for (const auto& [name, type] : is_desc ? std::span<const BuiltinMember>(kRayDesc) : kRayIntersection) {
    members.add({.name = name, .type = type, .size = types_[type].size, .align = types_[type].align});
  }
  return result_structs_[key] = structure(reserve_structure(), is_desc ? "RayDesc" : "RayIntersection", members, which);
}

Types::Tail Types::runtime_tail(TypeId id) const {
  if (types_[id].kind == TypeKind::array) return {0, stride(types_[id].element)};
  const Member& last = members(id).back();
  return {last.offset, stride(types_[last.type].element)};
}

uint32_t Types::min_size(TypeId id) const {
  if (types_[id].kind == TypeKind::buffer) return std::max(types_[id].size, 4U);
  if (!types_[id].has(kRuntimeSized)) return types_[id].size;
  const Tail tail = runtime_tail(id);
  return tail.offset + tail.stride;
}

bool Types::converts(TypeId from, TypeId to) const {
  if (from == to) return true;
  const Type& a = types_[from];
  const Type& b = types_[to];
  if (!a.has(kAbstract) || a.kind != b.kind) return false;
  if (a.kind == TypeKind::array) return a.count == b.count && converts(a.element, b.element);
  if (a.kind == TypeKind::structure) {
    return structure_of(from).result == structure_of(to).result && converts(part(from, 0), part(to, 0));
  }
  return with_scalar(from, b.scalar) == to && wgslc::converts(a.scalar, b.scalar);
}

bool Types::shrinks(TypeId from, TypeId to) const {
  const Type& a = types_[from];
  const Type& b = types_[to];
  if (from == to || a.kind != TypeKind::pointer || b.kind != TypeKind::pointer) return false;
  const Type& large = types_[a.element];
  const Type& small = types_[b.element];
  return a.space == b.space && a.access == b.access && large.kind == TypeKind::buffer &&
         small.kind == TypeKind::buffer &&
         (small.has(kRuntimeSized) || (small.count != 0 && small.count < large.count));
}

TypeId Types::concretize_abstract(TypeId id) {
  const Type type = types_[id];
  if (type.kind == TypeKind::array) {
    TypeId concrete = concrete_arrays_.find(index_of(id));
    if (concrete == TypeId::none) concrete = array(concretize(type.element), {type.count});
    return concrete_arrays_[index_of(id)] = concrete;
  }
  if (type.kind == TypeKind::structure) return result_struct(structure_of(id).result, concretize(part(id, 0)));
  return with_scalar(id, wgslc::concretize(type.scalar));
}

std::string Types::spell(TypeId id) const { return format("{}", std::string_view(spell(id, kLongestInMessage))); }

std::string Types::spell(TypeId id, size_t longest_name) const {
  const Type& type = types_[id];
  const auto count = [&] {
    return type.open_count ? std::string(utf8_prefix(count_texts_[type.detail], longest_name))
                           : std::to_string(type.count);
  };
  const auto element = [&] { return spell(type.element, longest_name); };
  switch (type.kind) {
    case TypeKind::array: return "array<" + element() + (type.has(kRuntimeSized) ? "" : ", " + count()) + ">";
    case TypeKind::buffer: return type.has(kRuntimeSized) ? "buffer" : "buffer<" + count() + ">";
    case TypeKind::atomic: return "atomic<" + element() + ">";
    case TypeKind::opaque: return std::string(row_of(type.opaque()).name);
    case TypeKind::binding_array: return "binding_array<" + element() + (type.count == 0 ? "" : ", " + count()) + ">";
    case TypeKind::subgroup_matrix: {
      const SubgroupMatrix matrix = matrix_of(id);
      return format("{}<{}, {}, {}>", kMatrixUseNames[index_of(matrix.use)], matrix.component_name(), matrix.columns,
                    matrix.rows);
    }
    case TypeKind::pointer: {
      const std::string access = type.space == AddressSpace::storage ? format(", {}", name_of(type.access)) : "";
      return format("ptr<{}, {}{}>", name_of(type.space), element(), access);
    }
    case TypeKind::texture: {
      const TextureRow& row = row_of(type.texture);
      if (row.kind == TextureClass::sampled) return format("{}<{}>", row.name, spell(numeric_type(type.scalar)));
      if (row.kind != TextureClass::storage) return std::string(row.name);
      return format("{}<{}, {}>", row.name, row_of(type.format).name,
                    type.is_atomic_texture() ? "atomic" : name_of(type.access));
    }
    case TypeKind::structure: {
      constexpr std::string_view kResults[] = {"", "frexp", "modf", "atomic_compare_exchange"};
      const Structure& structure = structure_of(id);
      if (!structure.name.empty()) return std::string(utf8_prefix(structure.name, longest_name));
      return format("__{}_result<{}>", kResults[index_of(structure.result)], spell(part(id, 0)));
    }
    case TypeKind::none:
    case TypeKind::scalar:
    case TypeKind::vector:
    case TypeKind::matrix: break;
  }
  return spell_numeric(id);
}

}  // namespace wgslc
