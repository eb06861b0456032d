// The source text, lines and local names, for debuggers.
#pragma once

#include <vector>

#include "spirv/context.hpp"

namespace wgslc {

class SourceLines {
 public:
  // Embeds every file that was read in the module.
  SourceLines(const Pipeline& pipeline, SpirvModule& module);

  // Before the SPIR-V of an instruction.
  void mark(InstId id, Body& body);

 private:
  struct Place {
    Id file{};
    Position position;
  };

  std::vector<Place> places_;  // Of each instruction.

  // The latest OpLine.
  Id line_file_{};
  uint32_t line_ = 0;
  Id line_block_{};
};

// After a function's code.
void name_locals(const Context& context, const Function& function, const LiveCode& live);

}  // namespace wgslc
