// Vulkan wants the columns of a matrix in a uniform buffer 16 bytes apart, and WGSL may have them closer. Such a matrix
// is declared as a member for each column: in place, in the structure that holds it, or else in a structure of its own.
// Every other member keeps its type and its name.
#include "spirv/memory.hpp"

namespace wgslc {

Id SpirvModule::type_with_columns(TypeId id) {
  const Type& t = types_[id];
  if (!t.has(kTightMatrix)) return laid_out_type(id);
  if (const Id known = types_with_columns_.find(index_of(id)); known != Id::none) return known;

  Id made{};
  if (t.kind == TypeKind::array) {
    made = array_type(type_with_columns(t.element), {t.count}, types_.stride(t.element));
  } else if (t.kind == TypeKind::matrix) {
    made = struct_with_columns(id, std::array{Member{.name = "matrix", .type = id}});
  } else {
    made = struct_with_columns(id, types_.members(id));
  }
  return types_with_columns_[index_of(id)] = made;
}

// HLSL can place only the members of a block itself, so a structure is not wrapped in one.
Id SpirvModule::uniform_block(TypeId structure) {
  Id& block = uniform_blocks_[index_of(structure)];
  if (block == Id::none) {
    block = struct_with_columns(structure, types_.members(structure));
    decorate(block, Decoration::Block);
  }
  return block;
}

Id SpirvModule::struct_with_columns(TypeId id, std::span<const Member> members) {
  const Id result = new_id();
  Ids parts;
  for (uint32_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    const Type& t = types_[member.type];
    if (types_[id].has(kTightMatrix)) first_columns_[pair_key(id, i)] = parts.size() + 1;
    if (!is_matrix(member.type) || !t.has(kTightMatrix)) {
      name_member(result, parts.size(), member.name);
      lay_out_member(result, parts.size(), t.has(kTightMatrix) ? TypeId::none : member.type, member.offset);
      parts.add(type_with_columns(member.type));
      continue;
    }
    for (uint32_t column = 0; column < t.count; ++column) {
      name_member(result, parts.size(), format("{}_column{}", member.name, column));
      lay_out_member(result, parts.size(), t.element, member.offset + types_.offset(member.type, column));
      parts.add(type(t.element));
    }
  }
  globals.op_with_list(Op::OpTypeStruct, parts, result);
  if (!is_matrix(id)) name(result, types_.structure_of(id).name);
  return result;
}

bool Memory::is_in_columns(PointerId id) const {
  return root(id).has_columns && is_matrix(pointers_[id].type) && types_[pointers_[id].type].has(kTightMatrix);
}

// From the innermost step outwards. A column and the member that holds its matrix are one step.
void Memory::add_steps_with_columns(PointerId id, Ids& indices) {
  uint32_t column = 0;
  for (; pointers_[id].parent != PointerId::none; id = pointers_[id].parent) {
    const Pointer& step = pointers_[id];
    const Pointer& whole = pointers_[step.parent];
    const auto is_structure = [&](TypeId type) { return types_[type].kind == TypeKind::structure; };
    if (is_in_columns(step.parent) && whole.parent != PointerId::none && is_structure(pointers_[whole.parent].type)) {
      column = step.member;
    } else if (is_structure(whole.type) && types_[whole.type].has(kTightMatrix)) {
      indices.add(module_.u32(module_.first_column(whole.type, step.member) + std::exchange(column, 0)));
    } else {
      indices.add(step.index);
    }
  }
}

}  // namespace wgslc
