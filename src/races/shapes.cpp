#include "races/shapes.hpp"

#include <algorithm>

namespace wgslc::races {

// A type's parts have smaller ids than it has, and a leaf takes at least two of its at most 2^32 bytes.
Shapes::Shapes(const Pipeline& pipeline) : pipeline_(pipeline), shapes_(types_.size()) {
  for (uint32_t id = 0; id < types_.size(); ++id) {
    const TypeId type{id};
    if (!has_parts(type)) continue;
    uint64_t total = 0;
    if (types_[type].kind == TypeKind::structure) {
      for (const Member& member : types_.members(type)) {
        shapes_[id].members.push_back(static_cast<uint32_t>(total));
        total += leaves(member.type);
      }
    } else {
      total = uint64_t{std::max(count(type), 1U)} * leaves(types_[type].element);
    }
    shapes_[id].leaves = static_cast<uint32_t>(std::min<uint64_t>(total, UINT32_MAX));
  }
}

uint32_t Shapes::count(TypeId type) const {
  const Type& whole = types_[type];
  return whole.open_count ? pipeline_.integer(pipeline_.defaults(), whole.open_count).value_or(0) : whole.count;
}

bool Shapes::has_parts(TypeId type) const {
  const TypeKind kind = types_[type].kind;
  return kind == TypeKind::matrix || kind == TypeKind::array || kind == TypeKind::structure;
}

uint32_t Shapes::first_leaf(TypeId type, uint32_t part) const {
  if (types_[type].kind == TypeKind::structure) return shapes_[index_of(type)].members[part];
  return part * leaves(types_[type].element);
}

uint32_t Shapes::part_at(TypeId type, uint32_t leaf) const {
  if (types_[type].kind != TypeKind::structure) return leaf / leaves(types_[type].element);
  const std::vector<uint32_t>& members = shapes_[index_of(type)].members;
  return static_cast<uint32_t>(std::ranges::upper_bound(members, leaf) - members.begin() - 1);
}

TypeId Shapes::type_of_leaf(TypeId type, uint32_t leaf) const {
  while (has_parts(type)) {
    const uint32_t part = part_at(type, leaf);
    leaf -= first_leaf(type, part);
    type = types_.part(type, part);
  }
  return types_[type].kind == TypeKind::atomic ? numeric_type(types_[type].scalar) : type;
}

std::string Shapes::spell(GlobalId variable, uint32_t leaf, TypeId depth) const {
  const Global& global = pipeline_.program.globals[variable];
  std::string text = format("{}", global.name);
  for (TypeId type = global.type; type != depth && has_parts(type);) {
    const uint32_t part = part_at(type, leaf);
    text += types_[type].kind == TypeKind::structure ? format(".{}", types_.members(type)[part].name)
                                                     : format("[{}]", part);
    leaf -= first_leaf(type, part);
    type = types_.part(type, part);
  }
  return text;
}

}  // namespace wgslc::races
