// A pointer is a root and a chain of steps. Only a load or a store turns the chain into an OpAccessChain. A composite
// in a buffer has another SPIR-V type than its value, so it is loaded and stored part by part.
#include "spirv/memory.hpp"

#include <algorithm>
#include <utility>

namespace wgslc {
namespace {

// A longer array is converted between layouts in a loop, so that the code does not grow with its length.
constexpr uint32_t kLongestUnrolledArray = 4;

// What an address space is in SPIR-V.
struct SpaceRow {
  StorageClass storage;
  bool in_block = false;            // The host sees its bytes.
  Need half_access = Need::shader;  // For an f16 in that block.
};

SpaceRow row_for(AddressSpace space) {
  switch (space) {
    case AddressSpace::function: return {StorageClass::Function};
    case AddressSpace::private_: return {StorageClass::Private};
    case AddressSpace::workgroup: return {StorageClass::Workgroup};
    case AddressSpace::uniform: return {StorageClass::Uniform, true, Need::uniform16};
    case AddressSpace::storage: return {StorageClass::StorageBuffer, true, Need::storage16};
    case AddressSpace::immediate: return {StorageClass::PushConstant, true, Need::push_constant16};
    case AddressSpace::handle: return {StorageClass::UniformConstant};
  }
  unreachable();
}

}  // namespace

Memory::Memory(const Pipeline& pipeline, const Usage& usage, SpirvModule& module, Body& body)
    : pipeline_(pipeline),
      usage_(usage),
      module_(module),
      body_(body),
      roots_(program_.globals.size(), {}),
      pointers_(program_.globals.size() + 1, {}),
      shapes_(1, {}) {}

void Memory::declare_global(GlobalId id, Size count, Id initializer) {
  const Global& global = program_.globals[id];
  const Type& type = types_[global.type];
  const SpaceRow space = row_for(global.space);
  Root root{.type = global.type, .storage = space.storage, .count = count};
  root.wrapped = space.in_block && !(type.kind == TypeKind::structure && type.has(kRuntimeSized));
  Id pointee{};
  if (pipeline_.is_accessed_by_words(global)) {
    root.layout = Layout::raw;
    pointee = raw_type(global, type.kind == TypeKind::buffer ? count : Size{type.size});
  } else if (space.in_block) {
    root.layout = Layout::laid_out;
    root.is_tight = global.space == AddressSpace::uniform && type.has(kTight);
    if (global.space == AddressSpace::uniform && type.kind == TypeKind::structure) {
      pointee = module_.uniform_block(global.type);
      root.wrapped = false;
    } else {
      pointee = root.is_tight ? module_.uniform_type(global.type) : module_.laid_out_type(global.type);
    }
    if (type.has(kHasF16)) module_.needs.add(space.half_access);
  } else {
    pointee = type.open_count ? module_.array_type(module_.type(type.element), count, 0) : module_.type(global.type);
  }
  const bool has_own_layout = root.layout == Layout::laid_out && !root.is_tight;
  if (root.wrapped) pointee = module_.block_type(pointee, has_own_layout ? global.type : kU32, root.storage);
  if (module_.has_vulkan_memory_model()) {
    const bool is_shared = program_.is_writable_resource(id) && usage_.is_shared(id);
    root.is_non_private = global.space == AddressSpace::workgroup || (is_shared && space.in_block);
    root.has_non_private_texels = is_shared && !space.in_block;
  }
  if (global.binding_array != TypeId::none) {
    const uint32_t descriptors = types_[global.binding_array].count;
    if (descriptors == 0) module_.needs.add(Need::unsized_bindings);
    root.resource_type = pointee;
    pointee = module_.array_type(pointee, {descriptors}, 0);
  }
  root.variable = module_.variable(root.storage, pointee, initializer);
  module_.name(root.variable, global.name);
  if (global.is_resource()) decorate_resource(id, root.variable);
  roots_[RootId{index_of(id)}] = root;
  pointers_[Memory::global(id)] = {.type = global.type, .root = RootId{index_of(id)}};
}

void Memory::decorate_resource(GlobalId id, Id variable) {
  const Global& global = program_.globals[id];
  const BindingSlot slot = pipeline_.slot(global);
  module_.decorate(variable, Decoration::DescriptorSet, slot.set);
  module_.decorate(variable, Decoration::Binding, slot.binding);
  const Type& type = types_[global.type];
  const bool storage_texture = type.kind == TypeKind::texture && row_of(type.texture).kind == TextureClass::storage;
  if (!storage_texture && global.space != AddressSpace::storage) return;
  if (storage_texture && type.access == Access::write) {
    module_.decorate(variable, Decoration::NonReadable);
  } else if (!usage_.is_written(id)) {
    module_.decorate(variable, Decoration::NonWritable);
  }
  // Without the Vulkan memory model, only Coherent makes one invocation's writes visible to another.
  if (usage_.is_shared(id) && !module_.has_vulkan_memory_model()) module_.decorate(variable, Decoration::Coherent);
}

void Memory::begin_function(bool is_entry_point) {
  in_entry_point_ = is_entry_point;
  while (!measured_.empty()) {
    Root& buffer = roots_[measured_.pop()];
    buffer.length = buffer.last_index = Id::none;
  }
  roots_.truncate(program_.globals.size());
  pointers_.truncate(program_.globals.size() + 1);
}

PointerId Memory::local(Id variable, TypeId type, StorageClass storage) {
  return pointers_.add({.type = type, .root = roots_.add({variable, type, storage})});
}

PointerId Memory::temporary(Id value, TypeId type) {
  const Id variable = body_.variable(type);
  body_.code.op(Op::OpStore, variable, value);
  return local(variable, type);
}

// One private variable serves every function, so that the table is not copied at each use.
PointerId Memory::constant_table(Id constant, TypeId type) {
  Id& variable = tables_[index_of(constant)];
  if (variable == Id::none) variable = module_.own_private(type, constant);
  return local(variable, type, StorageClass::Private);
}

PointerId Memory::child(PointerId base, TypeId type, Id index) {
  const PointerId id = pointers_.next_id();
  Pointer& pointer = *pointers_.extend(1);
  const Pointer& parent = pointers_[base];
  pointer = {.type = type,
             .root = parent.root,
             .parent = base,
             .index = index,
             .last_indexed = types_[parent.type].kind == TypeKind::structure ? parent.last_indexed : id,
             .inside = parent.inside,
             .offset = parent.offset,
             .length = parent.length};
  return id;
}

PointerId Memory::part(PointerId base, uint32_t index) {
  const TypeId whole = pointers_[base].type;
  const bool raw = root(base).layout == Layout::raw;
  const PointerId result = child(base, types_.part(whole, index), raw ? Id::none : module_.u32(index));
  pointers_[result].member = index;
  if (raw) pointers_[result].offset.constant += types_.offset(whole, index);
  return root(base).is_tight ? enter_rows(result) : result;
}

PointerId Memory::element(PointerId base, Id index, bool is_signed) {
  if (is_in_columns(base)) base = temporary(load(base), pointers_[base].type);  // Members cannot be indexed.
  const PointerId result = child(base, types_[pointers_[base].type].element, index);
  Pointer& pointer = pointers_[result];
  pointer.signed_index = is_signed;
  if (root(base).layout == Layout::raw) {
    const Id bytes = body_.op(Op::OpIMul, kU32, index, module_.u32(types_.stride(pointer.type)));
    pointer.offset.variable =
        pointer.offset.variable == Id::none ? bytes : body_.op(Op::OpIAdd, kU32, pointer.offset.variable, bytes);
  }
  return result;
}

Size Memory::count_of(PointerId base) const {
  const Type& type = types_[pointers_[base].type];
  return type.open_count ? root(base).count : Size{type.count};
}

// A negative index is a large one as a u32, so one comparison serves both ends.
PointerId Memory::clamped_element(PointerId base, Id index) {
  const Size count = count_of(base);
  Id last{};
  if (count.known != 0) {
    last = module_.u32(count.known - 1);
  } else {
    last = count.is_open() ? body_.saturating_subtract(count.open, 1) : last_index(base);
  }
  return element(base, body_.at_most(index, last));
}

Id Memory::scope(PointerId pointer) {
  return root(pointer).storage == StorageClass::Workgroup ? module_.u32(index_of(spv::Scope::Workgroup))
                                                          : module_.device_scope();
}

Id Memory::access_chain(const Root& base, Id pointee, std::span<const Id> indices) {
  return mark_if_varying(
      base, body_.op_with_list(Op::OpAccessChain, module_.pointer_type(base.storage, pointee), indices, base.variable));
}

Id Memory::element_address(PointerId array, Id index) {
  return root(array).layout == Layout::raw ? raw_address(root(array), kU32, std::array{index})
                                           : address(element(array, index));
}

Id Memory::address(PointerId id) {
  const Root& base = root(id);
  const bool is_whole = pointers_[id].parent == PointerId::none && !base.wrapped && base.descriptor.index == Id::none;
  return is_whole ? base.variable : address_inside(base, id);
}

[[gnu::noinline]] Id Memory::address_inside(const Root& base, PointerId id, Id pointee) {
  const TypeId type = pointers_[id].type;
  Ids indices;
  if (base.is_tight) {
    add_tight_steps(id, indices);
  } else {
    for (; pointers_[id].parent != PointerId::none; id = pointers_[id].parent) indices.add(pointers_[id].index);
  }
  if (base.wrapped) indices.add(module_.u32(0));
  if (base.descriptor.index != Id::none) indices.add(base.descriptor.index);
  std::ranges::reverse(indices);
  // Only numeric and atomic types are accessed whole in a buffer, and theirs need no layout.
  return access_chain(base, pointee != Id::none ? pointee : module_.type(type), indices);
}

Id Memory::load(PointerId pointer) {
  const TypeId type = pointers_[pointer].type;
  const Layout layout = root(pointer).layout;
  if (layout == Layout::plain) return mark_if_varying(root(pointer), load_from(root(pointer), type, address(pointer)));
  if (layout == Layout::laid_out && is_numeric(type) && !is_in_columns(pointer)) return load_laid_out(pointer);
  if (layout == Layout::raw && (is_scalar(type) || fills_row(pointer))) return load_raw(pointer);
  module_.check_size(body_.code.size());
  if (types_[type].kind == TypeKind::array && types_[type].count > kLongestUnrolledArray) return load_array(pointer);
  return body_.construct_each(type, types_[type].count, [&](uint32_t i) { return load(part(pointer, i)); });
}

// A scalar, vector or matrix.
Id Memory::load_laid_out(PointerId id) {
  const Pointer pointer = pointers_[id];
  const bool avoids_components = pipeline_.options.mobile && root(id).storage == StorageClass::Uniform;
  if (avoids_components && pointer.parent != PointerId::none && is_vector(pointers_[pointer.parent].type)) {
    // Qualcomm's drivers misread through a pointer to a component.
    return body_.op(Op::OpVectorExtractDynamic, pointer.type, load_laid_out(pointer.parent), pointer.index);
  }
  return load_from(root(id), pointer.type, address(id));
}

Id Memory::load_array(PointerId pointer) {
  const TypeId type = pointers_[pointer].type;
  const PointerId copy = local(body_.variable(type), type);
  const Id start = module_.u32(0);
  const Id end = module_.u32(types_[type].count);
  body_.counted_loop(start, end, module_.u32(1), [&](Id i) {
    const Id value = load(element(pointer, i));
    store(element(copy, i), value);
  });
  return load(copy);
}

void Memory::store(PointerId pointer, Id value) {
  const TypeId type = pointers_[pointer].type;
  const Layout layout = root(pointer).layout;
  // Three rows leave padding. NVIDIA's driver 580 also stores wrong values for a whole vec3<f16>.
  const bool in_one_piece =
      is_numeric(type) && (rows_of(type) != 3 || (is_vector(type) && scalar_of(type) != Scalar::f16));
  if (layout == Layout::plain || (layout == Layout::laid_out && in_one_piece)) {
    store_to(root(pointer), address(pointer), value);
  } else if (is_scalar(type)) {
    store_raw_scalar(pointer, value);
  } else {
    store_parts(pointer, value);
  }
}

// Part by part, which converts the layout and leaves the padding alone.
void Memory::store_parts(PointerId pointer, Id value) {
  const TypeId type = pointers_[pointer].type;
  const uint32_t count = types_[type].count;
  module_.check_size(body_.code.size());
  if (types_[type].kind == TypeKind::array && count > kLongestUnrolledArray) {
    const PointerId copy = temporary(value, type);
    const Id start = module_.u32(0);
    const Id end = module_.u32(count);
    body_.counted_loop(start, end, module_.u32(1), [&](Id i) {
      const Id item = load(element(copy, i));
      store(element(pointer, i), item);
    });
    return;
  }
  for (uint32_t i = 0; i < count; ++i) {
    const PointerId target = part(pointer, i);
    store(target, body_.extract(types_.part(type, i), value, i));
  }
}

}  // namespace wgslc
