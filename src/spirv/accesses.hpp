// The instructions that make pointers, and that load and store through them.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::Variable& variable);
PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::Temporary& temporary);
PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::Member& member);
PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::Element& element);
PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::View& view);
PointerId emit_pointer(const EmitContext& context, TypeId type, const inst::Shrink& shrink);
PointerId emit_pointer(const EmitContext& context, TypeId type,
                       const inst::Descriptor& descriptor);  // binding_arrays.cpp

// A store gives no id.
Id emit_access(const EmitContext& context, TypeId type, const inst::Load& load);
Id emit_access(const EmitContext& context, TypeId type, const inst::Store& store);
Id emit_access(const EmitContext& context, TypeId type, const inst::StoreSwizzle& store);

}  // namespace wgslc
