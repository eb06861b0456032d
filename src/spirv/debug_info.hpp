// The source text, lines and local names, for debuggers.
#pragma once

#include <map>
#include <vector>

#include "spirv/context.hpp"

namespace wgslc {

constexpr size_t kLongestDebugText = 65'000;  // In bytes. SPIR-V's limit on a string is 65,535 characters.

class SourceLines {
 public:
  struct Place {
    Id file{};  // Its name.
    Position position;
    bool is_renumbered = false;  // By `#line`.
  };

  // Embeds every file that was read in the module.
  SourceLines(const Pipeline& pipeline, SpirvModule& module);

  Id name_id(const std::string& file_name);

  // Of an instruction, or under `DebugInfo::source` of anything declared. Its line is 0 if it is in no file.
  [[nodiscard]] const Place& place(uint32_t offset) const { return places_[indices_.find(offset)]; }

  // Before the SPIR-V of an instruction.
  void mark(const Inst& inst, Body& body);

 private:
  void add_place(uint32_t offset);
  void add_declared_places();

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  SpirvModule& module_;
  std::map<std::string_view, Id> names_;
  std::vector<Place> places_{Place()};
  HashMap<uint32_t> indices_;  // By offset.

  // The latest OpLine.
  Id line_file_{};
  uint32_t line_ = 0;
  Id line_block_{};
};

// After a function's code.
void name_locals(const EmitContext& context, const Function& function, const LiveCode& live);

}  // namespace wgslc
