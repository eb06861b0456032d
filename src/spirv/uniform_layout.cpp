// Vulkan wants the arrays, structures and columns in a uniform buffer on a grid of 16 bytes, and WGSL may have them
// closer. Such a matrix is declared as a member for each column: in place, in the structure that holds it, or else in a
// structure of its own. Such an array or structure becomes raw rows, together with the members that share those rows.
// Every other member keeps its type and its name.
#include "spirv/memory.hpp"

namespace wgslc {
namespace {

uint64_t end_of(const Types& types, const Member& member) { return uint64_t{member.offset} + types[member.type].size; }

// The first member, and those after it that each begin in the row where the one before ends.
std::span<const Member> sharing_rows(const Types& types, std::span<const Member> members) {
  size_t count = 1;
  while (count < members.size() && members[count].offset < round_up(kRowBytes, end_of(types, members[count - 1]))) {
    ++count;
  }
  return members.first(count);
}

// The first of them that Vulkan cannot place, or null.
const Member* find_off_grid(const Types& types, std::span<const Member> group) {
  const auto found = std::ranges::find_if(group, [&](const Member& member) {
    return !is_numeric(member.type) &&
           (group.size() > 1 || member.offset % kRowBytes != 0 || types.has_tight_stride(member.type));
  });
  return found == group.end() ? nullptr : &*found;
}

}  // namespace

Id SpirvModule::uniform_type(TypeId id) {
  const Type& t = types_[id];
  if (!t.has(kTight)) return laid_out_type(id);
  if (const Id known = uniform_types_.find(index_of(id)); known != Id::none) return known;

  Id made{};
  if (t.kind == TypeKind::array) {
    made = array_type(uniform_type(t.element), {t.count}, types_.stride(t.element));
  } else if (t.kind == TypeKind::matrix) {
    made = uniform_struct(id, std::array{Member{.name = "matrix", .type = id}});
  } else {
    made = uniform_struct(id, types_.members(id));
  }
  return uniform_types_[index_of(id)] = made;
}

// HLSL can place only the members of a block itself, so a structure is not wrapped in one.
Id SpirvModule::uniform_block(TypeId structure) {
  Id& block = uniform_blocks_[index_of(structure)];
  if (block == Id::none) {
    block = uniform_struct(structure, types_.members(structure));
    decorate(block, Decoration::Block);
  }
  return block;
}

// A structure may be declared twice, as a block and as a part of one, so each size of rows has only one type.
Id SpirvModule::rows_type(uint32_t bytes) {
  const auto rows = static_cast<uint32_t>(round_up(kRowBytes, bytes) / kRowBytes);
  Id& id = rows_types_[rows];
  if (id == Id::none) id = array_type(type(kRow), {rows}, kRowBytes);
  return id;
}

Id SpirvModule::uniform_struct(TypeId id, std::span<const Member> members) {
  const Id result = new_id();
  const bool is_tight = types_[id].has(kTight);
  Ids parts;
  if (is_tight) first_places_[index_of(id)] = member_places_.size() + 1;
  const uint32_t first_place = member_places_.size();
  if (is_tight) member_places_.extend(members.size());

  for (uint32_t i = 0; i < members.size();) {
    const std::span<const Member> group = sharing_rows(types_, members.subspan(i));
    const Member* const off_grid = is_tight ? find_off_grid(types_, group) : nullptr;
    Range rows;
    if (off_grid != nullptr) {
      rows = {group.front().offset / kRowBytes * kRowBytes, static_cast<uint32_t>(end_of(types_, group.back()))};
    }
    for (const Member& member : group) {
      if (is_tight) member_places_[first_place + i] = {.index = parts.size(), .rows = rows};
      if (off_grid == nullptr) add_uniform_member(result, member, parts);
      ++i;
    }
    if (off_grid != nullptr) {
      name_member(result, parts.size(), format("{}_rows", off_grid->name));
      lay_out_member(result, parts.size(), kRow, rows.begin);
      parts.add(rows_type(rows.size()));
    }
  }
  globals.op_with_list(Op::OpTypeStruct, parts, result);
  if (!is_matrix(id)) name(result, types_.structure_of(id).name);
  return result;
}

void SpirvModule::add_uniform_member(Id structure, const Member& member, Ids& parts) {
  const Type& t = types_[member.type];
  if (!is_matrix(member.type) || !t.has(kTightMatrix)) {
    name_member(structure, parts.size(), member.name);
    lay_out_member(structure, parts.size(), t.has(kTightMatrix) ? TypeId::none : member.type, member.offset);
    parts.add(uniform_type(member.type));
    return;
  }
  for (uint32_t column = 0; column < t.count; ++column) {
    name_member(structure, parts.size(), format("{}_column{}", member.name, column));
    lay_out_member(structure, parts.size(), t.element, member.offset + types_.offset(member.type, column));
    parts.add(type(t.element));
  }
}

bool Memory::is_in_columns(PointerId id) const {
  return root(id).is_tight && is_matrix(pointers_[id].type) && types_[pointers_[id].type].has(kTightMatrix);
}

// A member that lies in raw rows has those as its root. Any other stays as it is.
PointerId Memory::enter_rows(PointerId member) {
  const Pointer step = pointers_[member];
  const TypeId whole = pointers_[step.parent].type;
  if (types_[whole].kind != TypeKind::structure || !types_[whole].has(kTight)) return member;
  const Range bytes = module_.place_of(whole, step.member).rows;
  if (bytes.empty()) return member;

  const Root rows{.variable = address_inside(root(member), member, module_.rows_type(bytes.size())),
                  .type = kU32,
                  .storage = StorageClass::Uniform,
                  .layout = Layout::raw,
                  .count = {bytes.size()},
                  .descriptor = {.indexing = root(member).descriptor.indexing},
                  .holder = member};
  return pointers_.add(
      {.type = step.type, .root = roots_.add(rows), .offset = {types_.offset(whole, step.member) - bytes.begin}});
}

// From the innermost step outwards. A column and the member that holds its matrix are one step.
void Memory::add_tight_steps(PointerId id, Ids& indices) {
  uint32_t column = 0;
  for (; pointers_[id].parent != PointerId::none; id = pointers_[id].parent) {
    const Pointer& step = pointers_[id];
    const Pointer& whole = pointers_[step.parent];
    const auto is_structure = [&](TypeId type) { return types_[type].kind == TypeKind::structure; };
    if (is_in_columns(step.parent) && whole.parent != PointerId::none && is_structure(pointers_[whole.parent].type)) {
      column = step.member;
    } else if (is_structure(whole.type) && types_[whole.type].has(kTight)) {
      indices.add(module_.u32(module_.place_of(whole.type, step.member).index + std::exchange(column, 0)));
    } else {
      indices.add(step.index);
    }
  }
}

}  // namespace wgslc
