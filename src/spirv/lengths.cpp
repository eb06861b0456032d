// The lengths of runtime-sized arrays and the sizes of textures. NVIDIA's compiler does not move a query out of a
// conditional, and in a loop it then costs more than the clamp that it serves. So each function asks once, at its
// start. A callee is often conditional as a whole, so it takes an array's length from a private variable that the entry
// point sets.
#include "spirv/memory.hpp"

namespace wgslc {

template <class Compute>
Id Memory::once(PointerId pointer, Id Root::* kept, Compute compute) {
  if (root(pointer).descriptor.index != Id::none) return compute();  // The start of the function does not know which.
  if (root(pointer).*kept == Id::none) {
    const Id result = body_.at_start(compute);
    roots_[pointers_[pointer].root].*kept = result;
    measured_.add(pointers_[pointer].root);
  }
  return root(pointer).*kept;
}

Id Memory::measure(const Root& buffer) {
  const Id index = buffer.descriptor.index;
  const Id block = index == Id::none ? buffer.variable : access_chain(buffer, buffer.resource_type, std::array{index});
  return body_.op(Op::OpArrayLength, kU32, block, buffer.wrapped ? 0 : types_[buffer.type].count - 1);
}

bool Memory::shares_length(GlobalId id) const {
  const Global& global = program_.globals[id];
  return usage_.is_used_by_callee(id) && types_[global.type].has(kRuntimeSized) && pipeline_.options.bounds_checks &&
         !pipeline_.options.robust_buffers && !pipeline_.is_accessed_by_words(global) &&
         global.binding_array == TypeId::none;
}

void Memory::share_length(PointerId buffer) {
  Id& variable = roots_[pointers_[buffer].root].shared_length;
  if (variable == Id::none) variable = module_.own_private(kU32, Id::none);
  body_.code.op(Op::OpStore, variable, array_length(buffer));
}

Id Memory::array_length(PointerId pointer) {
  const Root& buffer = root(pointer);
  if (buffer.layout == Layout::raw) return pointers_[pointer].length;
  return once(pointer, &Root::length, [&] {
    const bool is_given = !in_entry_point_ && buffer.shared_length != Id::none;
    return is_given ? body_.op(Op::OpLoad, kU32, buffer.shared_length) : measure(buffer);
  });
}

// The bound buffer may be too short for even one element.
Id Memory::last_index(PointerId pointer) {
  const Id length = array_length(pointer);
  const auto less_one = [&] { return body_.saturating_subtract(length, 1); };
  return root(pointer).layout == Layout::raw ? less_one() : once(pointer, &Root::last_index, less_one);
}

Id Memory::texture_size(PointerId texture, Id level) {
  module_.needs.add(Need::image_query);
  const Type& type = types_[pointers_[texture].type];
  const auto query = [&] {
    const Id image = load(texture);
    if (!row_of(type.texture).has_levels()) return body_.op(Op::OpImageQuerySize, size_type_of(type), image);
    return body_.op(Op::OpImageQuerySizeLod, size_type_of(type), image, level == Id::none ? module_.u32(0) : level);
  };
  return level == Id::none ? once(texture, &Root::length, query) : query();
}

Id Memory::last_texel(PointerId texture, Id level) {
  const TypeId type = size_type_of(types_[pointers_[texture].type]);
  const Id size = texture_size(texture, level);
  const auto less_one = [&] { return body_.op(Op::OpISub, type, size, module_.filled(type, 1)); };
  return level == Id::none ? once(texture, &Root::last_index, less_one) : less_one();
}

}  // namespace wgslc
