// Calls, and the copies of functions that they ask for.
#pragma once

#include <optional>

#include "spirv/context.hpp"

namespace wgslc {

// A function, specialized for the shapes of its pointer and texture arguments.
struct FunctionCopy {
  FunctionId function{};
  Range shapes;
  bool guards_writes = false;  // As its caller does.
  Id id{};
};

class Calls {
 public:
  Calls(Budget& budget, Diagnostics& diagnostics) : budget_(budget), diagnostics_(diagnostics) {}

  Id emit(const EmitContext& context, const Inst& inst, const inst::Call& call);

  // The earliest copy that a call has asked for, and that this has not yet given.
  std::optional<FunctionCopy> take_next();

  // Begins the copy's SPIR-V function, and gives its parameters their results.
  void begin_function(const EmitContext& context, const FunctionCopy& copy);

 private:
  Id copy_for(const EmitContext& context, FunctionId function, std::span<const ShapeId> shapes, Span call);

  Budget& budget_;
  Diagnostics& diagnostics_;
  Vector<FunctionCopy, 16> copies_;
  uint32_t taken_ = 0;
  Vector<ShapeId, 16> shapes_;
  HashMap<uint32_t, 16> places_;  // One more than each index in `copies_`.
  HashMap<uint32_t, 8> counts_;   // Of each function's copies.
};

}  // namespace wgslc
