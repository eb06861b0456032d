// The source text, lines and local names, for debuggers.
#pragma once

#include <vector>

#include "spirv/context.hpp"

namespace wgslc {

class SourceLines {
 public:
  // Embeds every source file in the module.
  SourceLines(const Pipeline& pipeline, SpirvModule& module);

  // Before the SPIR-V of an instruction.
  void mark(InstId id, Body& body);

 private:
  const Program& program_;
  Ids source_files_;                 // In step with the sources.
  std::vector<Position> positions_;  // Of each instruction.

  // The latest OpLine.
  Id line_file_{};
  uint32_t line_ = 0;
  Id line_block_{};
};

// After a function's code.
void name_locals(const Context& context, const Function& function);

}  // namespace wgslc
