// The lengths of runtime-sized arrays. NVIDIA's compiler does not move `OpArrayLength` out of a conditional, and in a
// loop it then costs more than the clamp that it serves. So each function takes a length once, at its start. A callee
// is often conditional as a whole, so it takes the length from a private variable that the entry point sets.
#include "spirv/memory.hpp"

namespace wgslc {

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
  Root& buffer = roots_[pointers_[pointer].root];
  if (buffer.layout == Layout::raw) return pointers_[pointer].length;
  if (buffer.descriptor.index != Id::none) return measure(buffer);  // The start of the function does not know which.
  if (buffer.length != Id::none) return buffer.length;
  measured_.add(pointers_[pointer].root);
  buffer.length = body_.at_start([&] {
    const bool is_given = !in_entry_point_ && buffer.shared_length != Id::none;
    return is_given ? body_.op(Op::OpLoad, kU32, buffer.shared_length) : measure(buffer);
  });
  return buffer.length;
}

// The bound buffer may be too short for even one element.
Id Memory::last_index(PointerId pointer) {
  const Id length = array_length(pointer);
  Root& buffer = roots_[pointers_[pointer].root];
  if (buffer.layout == Layout::raw || buffer.descriptor.index != Id::none) return body_.saturating_subtract(length, 1);
  if (buffer.last_index == Id::none) {
    buffer.last_index = body_.at_start([&] { return body_.saturating_subtract(length, 1); });
  }
  return buffer.last_index;
}

}  // namespace wgslc
