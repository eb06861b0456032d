// Arrays of bindings. One resource of such an array is a root of its own: the array's variable, and the index that
// begins each access chain. Vulkan takes that index to be the same in all invocations, unless each pointer, image and
// sampler that comes from it is marked NonUniform.
#include "spirv/accesses.hpp"
#include "spirv/operations.hpp"

namespace wgslc {
namespace {

// Only what is computed from constants, overrides, uniform buffers and immediate data is sure not to vary. The search
// looks at no more than `effort` instructions.
bool may_vary(const Program& program, Value value, uint32_t& effort) {
  if (value.is_global()) {
    const AddressSpace space = program.globals[value.global()].space;
    return space != AddressSpace::uniform && space != AddressSpace::immediate;
  }
  if (!value.is_instruction()) return false;
  if (effort == 0) return true;
  --effort;

  const Inst& inst = program.code[value.instruction()];
  const auto* call = inst.if_is<inst::CallBuiltin>();
  const bool follows_operands = inst.is<inst::Load>() || inst.is<inst::Member>() || inst.is<inst::Element>() ||
                                inst.is<inst::Descriptor>() || role_of(inst.opcode()) == Role::operation;
  bool varies = !follows_operands || (call != nullptr && !row_of(call->builtin).constant);
  program.for_each_operand(inst, [&](Value operand) { varies = varies || may_vary(program, operand, effort); });
  return varies;
}

// What indexing an array of some kind of resource needs.
struct IndexingNeeds {
  Need dynamic = Need::shader;
  Need varying = Need::shader;
};

IndexingNeeds indexing_needs(const Type& type, StorageClass storage) {
  if (storage == StorageClass::Uniform) return {Need::indexed_uniform_buffers, Need::varying_uniform_buffers};
  if (storage == StorageClass::StorageBuffer) return {Need::indexed_storage_buffers, Need::varying_storage_buffers};
  if (type.is_storage_texture()) return {Need::indexed_storage_images, Need::varying_storage_images};
  if (type.is(OpaqueType::acceleration_structure)) return {};
  return {Need::indexed_sampled_images, Need::varying_sampled_images};
}

}  // namespace

PointerId emit_pointer(const EmitContext& context, TypeId /*type*/, const inst::Descriptor& descriptor) {
  constexpr uint32_t kEffort = 32;
  const Pointer array = context.memory[context.operands.pointer(descriptor.array)];
  const Global& global = context.program.globals[descriptor.array.global()];
  const uint32_t count = context.program.types[global.binding_array].count;

  Id index = unsigned_value(context, descriptor.index);
  if (context.pipeline.options.bounds_checks && count != 0 && context.operands.most(descriptor.index) >= count) {
    index = context.body.at_most(index, context.module.u32(count - 1));
  }
  Indexing indexing = Indexing::constant;
  if (context.operands.known(descriptor.index) == ConstantId::none) {
    uint32_t effort = kEffort;
    indexing = may_vary(context.program, descriptor.index, effort) ? Indexing::varying : Indexing::dynamic;
  }
  return context.memory.local(context.memory.descriptor(array.root, index, indexing));
}

Root Memory::descriptor(RootId array, Id index, Indexing indexing) {
  Root chosen = roots_[array];
  chosen.descriptor = {.array = array, .index = index, .indexing = indexing};
  const IndexingNeeds needs = indexing_needs(types_[chosen.type], chosen.storage);
  if (indexing != Indexing::constant) module_.needs.add(needs.dynamic);
  if (indexing == Indexing::varying) {
    module_.needs.add(needs.varying);
    module_.needs.add(Need::non_uniform);
  }
  return chosen;
}

}  // namespace wgslc
