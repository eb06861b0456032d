#include "pipeline/reflect_types.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort.hpp"

namespace wgslc {
namespace {

constexpr size_t kMostValues = 4096;  // Of one constant.

TypeClass class_of(TypeKind kind) {
  switch (kind) {
    case TypeKind::scalar: return TypeClass::scalar;
    case TypeKind::vector: return TypeClass::vector;
    case TypeKind::matrix: return TypeClass::matrix;
    case TypeKind::atomic: return TypeClass::atomic;
    case TypeKind::array: return TypeClass::array;
    case TypeKind::structure: return TypeClass::structure;
    case TypeKind::buffer: return TypeClass::buffer;
    case TypeKind::binding_array: return TypeClass::binding_array;
    default: return TypeClass::opaque;
  }
}

}  // namespace

ScalarType public_scalar(Scalar scalar) {
  switch (scalar) {
    case Scalar::none: return ScalarType::none;
    case Scalar::boolean: return ScalarType::boolean;
    case Scalar::abstract_int: return ScalarType::abstract_int;
    case Scalar::i32: return ScalarType::i32;
    case Scalar::u32: return ScalarType::u32;
    case Scalar::i64: return ScalarType::i64;
    case Scalar::u64: return ScalarType::u64;
    case Scalar::abstract_float: return ScalarType::abstract_float;
    case Scalar::f32: return ScalarType::f32;
    case Scalar::f16: return ScalarType::f16;
  }
  unreachable();
}

TypeReflector::TypeReflector(const Pipeline& pipeline, Budget& budget, Reflection& reflection)
    : pipeline_(pipeline), budget_(budget), reflection_(reflection) {
  for (uint32_t index = kNumericTypeIds; index < types_.size(); ++index) {
    const TypeId id{index};
    if (types_[id].kind == TypeKind::structure && types_.structure_of(id).result == BuiltinStruct::none)
      add_structure(id);
  }
  for (const Global& global : program_.globals) {
    if (is_host_shared(global.space)) mark_shared(global.type);
  }
  for (const Inst& inst : program_.code) {
    if (inst.is<inst::View>()) mark_shared(inst.type);
  }

  std::vector<NamedConstant> constants(program_.named_constants.begin(), program_.named_constants.end());
  sort_by(constants, &NamedConstant::declaration);
  for (const NamedConstant& named : constants) reflection_.constants.push_back(constant(named));
}

std::string TypeReflector::text(std::string_view text) {
  constexpr uint64_t kStepsPerAllocation = 16;
  constexpr uint64_t kBytesPerStep = 4;
  budget_.spend(kStepsPerAllocation + text.size() / kBytesPerStep);
  return std::string(text);
}

uint32_t TypeReflector::id_of(TypeId type_id) {
  if (const uint32_t known = ids_.find(index_of(type_id)); known != 0) return known - 1;
  constexpr uint64_t kStepsPerLevel = 8;  // Each copies the text of those inside it.
  const Type& type = types_[type_id];
  budget_.spend(type.depth * kStepsPerLevel);
  TypeInfo info{.name = text(types_.spell(type_id, SIZE_MAX)), .kind = class_of(type.kind)};

  if (info.kind != TypeClass::opaque && info.kind != TypeClass::binding_array) {
    info.size = type.size;
    info.alignment = type.align;
  }
  if (const TypeId numeric = type.kind == TypeKind::atomic ? type.element : type_id; is_numeric(numeric)) {
    info.scalar = public_scalar(type.scalar);
    info.rows = rows_of(numeric);
    info.columns = columns_of(numeric);
  }
  if (type.element != TypeId::none && type.kind != TypeKind::atomic) {
    info.element = id_of(type.element);
    info.count = type.open_count ? pipeline_.integer(pipeline_.defaults(), type.open_count).value_or(0) : type.count;
    if (type.kind != TypeKind::binding_array) info.stride = types_.stride(type.element);
  }
  if (const uint32_t place = structures_.find(index_of(type_id)); place != 0) info.structure = place - 1;

  reflection_.types.push_back(std::move(info));
  return (ids_[index_of(type_id)] = static_cast<uint32_t>(reflection_.types.size())) - 1;
}

void TypeReflector::add_structure(TypeId id) {
  StructInfo info{.name = text(types_.structure_of(id).name), .size = types_[id].size, .alignment = types_[id].align};
  for (const Member& member : types_.members(id)) {
    info.members.push_back(
        typed(MemberInfo{.name = text(member.name), .offset = member.offset, .size = member.size}, member.type));
  }
  reflection_.structs.push_back(std::move(info));
  structures_[index_of(id)] = static_cast<uint32_t>(reflection_.structs.size());
}

void TypeReflector::mark_shared(TypeId id) {
  while (types_[id].kind == TypeKind::array) id = types_[id].element;
  const uint32_t place = structures_.find(index_of(id));  // Only the shader's own structures have one.
  if (place == 0 || std::exchange(reflection_.structs[place - 1].host_shared, true)) return;
  for (const Member& member : types_.members(id)) mark_shared(member.type);
}

ConstantInfo TypeReflector::constant(const NamedConstant& named) {
  const TypeId type = program_.constants.type(named.value);
  ConstantInfo info = typed(ConstantInfo{.name = text(named.name), .scalar = public_scalar(types_[type].scalar)}, type);
  const bool is_whole = info.scalar != ScalarType::none && add_values(named.value, type, info.values);
  budget_.spend(info.values.size());
  if (!is_whole) info.values = {};
  return info;
}

// Of a scalar, vector or matrix, or an array of them. Returns whether they all fit, and doubles hold them exactly.
bool TypeReflector::add_values(ConstantId id, TypeId type, std::vector<double>& values) {
  const Constants& constants = program_.constants;
  if (!is_numeric(type)) {
    for (uint32_t i = 0; i < types_[type].count; ++i) {
      budget_.spend(1);
      if (!add_values(constants.is_zero_form(id) ? id : constants.stored_part(id, i), types_[type].element, values)) {
        return false;
      }
    }
    return true;
  }
  for (uint32_t i = 0; i < lanes_of(type); ++i) {
    constexpr double kFirstInexactInteger = 0x1p53;
    values.push_back(constants.is_zero_form(id) ? 0 : constants.lanes(id)[i].as_double(scalar_of(type)));
    if (is_integer(scalar_of(type)) && std::abs(values.back()) >= kFirstInexactInteger) return false;
  }
  return values.size() <= kMostValues;
}

}  // namespace wgslc
