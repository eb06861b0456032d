// The instructions that compute a value from values, in functions and in override code alike.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

Id emit_operation(const EmitContext& context, TypeId type, const inst::CallBuiltin& call);
Id emit_operation(const EmitContext& context, TypeId type, const inst::Construct& construct);
Id emit_operation(const EmitContext& context, TypeId type, const inst::Convert& conversion);
Id emit_operation(const EmitContext& context, TypeId type, const inst::Bitcast& bitcast);
Id emit_operation(const EmitContext& context, TypeId type, const inst::Swizzle& swizzle);
Id emit_operation(const EmitContext& context, TypeId type, const inst::Extract& extract);
Id emit_operation(const EmitContext& context, TypeId type, const inst::Index& index);

// A scalar as a vector, or a value that already has the type.
Id splat(const EmitContext& context, Value operand, TypeId type);

// A scalar or vector of integers, as unsigned ones.
Id unsigned_value(const EmitContext& context, Value operand);

}  // namespace wgslc
