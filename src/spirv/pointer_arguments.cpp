// Pointers as arguments. Without variable pointers, SPIR-V can pass only a whole variable. So a call splits each
// pointer into its shape, for which the callee is specialized, and the values that the shape leaves out. The callee
// joins the two again.
#include "spirv/memory.hpp"

namespace wgslc {

ShapeId Memory::shape_of(PointerId id) {
  using Kind = PointerShape::Kind;
  Pointer& pointer = pointers_[id];
  if (pointer.shape != ShapeId::none) return pointer.shape;
  PointerShape shape{.type = pointer.type};
  if (root(id).layout == Layout::raw) {
    shape.kind = Kind::raw;
    if (root(id).holder == PointerId::none) {
      shape.root = pointer.root;
    } else {
      shape.parent = shape_of(root(id).holder);
    }
  } else if (pointer.parent != PointerId::none) {
    shape.kind = pointer.last_indexed == id ? Kind::indexed : Kind::member;
    shape.parent = shape_of(pointer.parent);
    if (shape.kind == Kind::member) shape.member = pointer.member;
  } else if (root(id).storage != StorageClass::Function) {
    shape.kind = Kind::global;
    shape.root = pointer.root;
  }
  if (const DescriptorChoice& choice = root(id).descriptor; choice.index != Id::none && shape.parent == ShapeId::none) {
    shape.root = choice.array;
    shape.indexing = choice.indexing == Indexing::varying ? Indexing::varying : Indexing::dynamic;
  }
  const uint64_t hash = mix_hash(mix_hash(0, pair_key(shape.type, shape.root)), pair_key(shape.parent, shape.member));
  ShapeId& found = shape_ids_.find_or_add(hash, [&](ShapeId other) { return shapes_[other] == shape; });
  if (found == ShapeId::none) found = shapes_.add(shape);
  pointer.shape = found;
  return found;
}

// From the root outwards. It skips the members, so its time follows its output.
void Memory::add_indices(PointerId id, Ids& arguments) {
  const PointerId last = pointers_[id].last_indexed;
  if (last == PointerId::none) return;
  const Pointer& step = pointers_[last];
  add_indices(step.parent, arguments);
  arguments.add(step.signed_index ? body_.reinterpret(kU32, step.index) : step.index);
}

ShapeId Memory::split_pointer(PointerId id, Ids& arguments) {
  const Pointer& pointer = pointers_[id];
  if (root(id).descriptor.index != Id::none) arguments.add(root(id).descriptor.index);
  if (root(id).layout == Layout::raw) {
    if (root(id).holder != PointerId::none) split_pointer(root(id).holder, arguments);
    arguments.add(sum(pointer.offset));
    const Id length = types_[pointer.type].kind == TypeKind::buffer ? buffer_length(id) : pointer.length;
    arguments.add(length != Id::none ? length : module_.u32(0));
  } else {
    if (root(id).storage == StorageClass::Function) arguments.add(root(id).variable);
    add_indices(id, arguments);
  }
  return shape_of(id);
}

void Memory::add_parameter_types(ShapeId id, Ids& types) {
  const PointerShape& shape = shapes_[id];
  if (shape.parent != ShapeId::none) add_parameter_types(shape.parent, types);
  if (shape.indexing != Indexing::constant) types.add(module_.type(kU32));
  switch (shape.kind) {
    case PointerShape::Kind::local:
      types.add(module_.pointer_type(StorageClass::Function, module_.type(shape.type)));
      break;
    case PointerShape::Kind::raw: types.append(std::array{module_.type(kU32), module_.type(kU32)}); break;
    case PointerShape::Kind::indexed: types.add(module_.type(kU32)); break;
    case PointerShape::Kind::global:
    case PointerShape::Kind::member: break;
  }
}

RootId Memory::joined_root(const PointerShape& shape, std::span<const Id>& parameters) {
  if (shape.indexing == Indexing::constant) return shape.root;
  return roots_.add(descriptor(shape.root, take_first(parameters), shape.indexing));
}

PointerId Memory::join_pointer(ShapeId id, std::span<const Id>& parameters) {
  const PointerShape& shape = shapes_[id];
  const PointerId parent = shape.parent == ShapeId::none ? PointerId::none : join_pointer(shape.parent, parameters);
  switch (shape.kind) {
    case PointerShape::Kind::local: return local(take_first(parameters), shape.type);
    case PointerShape::Kind::global: return pointers_.add({.type = shape.type, .root = joined_root(shape, parameters)});
    case PointerShape::Kind::member: return part(parent, shape.member);
    case PointerShape::Kind::indexed: return element(parent, take_first(parameters));
    case PointerShape::Kind::raw: {
      const RootId joined = parent != PointerId::none ? pointers_[parent].root : joined_root(shape, parameters);
      const Offset offset{.variable = take_first(parameters)};
      return pointers_.add({.type = shape.type, .root = joined, .offset = offset, .length = take_first(parameters)});
    }
  }
  unreachable();
}

}  // namespace wgslc
