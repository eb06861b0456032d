// What the code that writes one function's instructions works with. Nothing in it is rebound while it lives.
#pragma once

#include "spirv/discard.hpp"
#include "spirv/operands.hpp"

namespace wgslc {

struct EmitContext {
  const Pipeline& pipeline;
  const Program& program;
  SpirvModule& module;
  Body& body;
  Memory& memory;
  Operands& operands;
  WriteGuard guard;
};

}  // namespace wgslc
