#include "spirv/accesses.hpp"

#include "spirv/operations.hpp"
#include "spirv/ray_queries.hpp"

namespace wgslc {
namespace {

// Of the memory that a fragment shader can store to, only a storage buffer outlives the invocation.
WriteGuard guard_for(const EmitContext& context, PointerId target) {
  return context.memory.root(target).storage == StorageClass::StorageBuffer ? context.guard : WriteGuard();
}

}  // namespace

// An OpVariable's own initializer would not run again in a loop.
PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::Variable& variable) {
  if (context.program.types[type].is(OpaqueType::ray_query)) return declare_ray_query(context, type);
  const Id initial = variable.initializer ? context.operands.value(variable.initializer) : context.module.zero(type);
  return context.memory.temporary(initial, type);
}

PointerId emit_pointer(const EmitContext& context, TypeId /*type*/, const inst::Temporary& temporary) {
  return context.operands.temporary(temporary.value);
}

PointerId emit_pointer(const EmitContext& context, TypeId /*type*/, const inst::Member& member) {
  return context.memory.part(context.operands.pointer(member.base), member.part);
}

PointerId emit_pointer(const EmitContext& context, TypeId /*type*/, const inst::Element& element) {
  return context.operands.element(context.operands.pointer(element.base), element.index, element.base);
}

PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::View& view) {
  const PointerId buffer = context.operands.pointer(view.buffer);
  const uint32_t aligned = ~(view.alignment - 1);
  const std::optional<uint32_t> constant = context.pipeline.integer(context.pipeline.fixed(), view.offset);
  Offset offset{constant.value_or(0) & aligned};
  if (!constant) {
    const Id given = context.operands.value(view.offset);
    offset.variable = context.body.op(Op::OpBitwiseAnd, kU32, given, context.module.u32(aligned));
  }
  return context.memory.view(buffer, type, offset, view.size ? unsigned_value(context, view.size) : Id::none);
}

PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::Shrink& shrink) {
  return context.memory.shrink_buffer(context.operands.pointer(shrink.buffer), type);
}

Id emit_access(const EmitContext& context, TypeId /*type*/, const inst::Load& load) {
  return context.memory.load(context.operands.pointer(load.pointer));
}

Id emit_access(const EmitContext& context, TypeId /*type*/, const inst::Store& store) {
  const PointerId target = context.operands.pointer(store.pointer);
  const Id stored = context.operands.value(store.value);
  guard_for(context, target).write([&] { context.memory.store(target, stored); });
  return Id::none;
}

Id emit_access(const EmitContext& context, TypeId type, const inst::StoreSwizzle& store) {
  const PointerId target = context.operands.pointer(store.pointer);
  const Id stored = context.operands.value(store.value);
  guard_for(context, target).write([&] {
    for (uint32_t i = 0; i < rows_of(context.program.type_of(store.value)); ++i) {
      const PointerId component = context.memory.part(target, store.letters[i]);
      context.memory.store(component, context.body.extract(context.program.types[type].element, stored, i));
    }
  });
  return Id::none;
}

}  // namespace wgslc
