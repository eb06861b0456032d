// The part of NonSemantic.Shader.DebugInfo.100 that is about the whole module: sources, types and variables.
#pragma once

#include <initializer_list>
#include <map>
#include <string>

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "spirv/debug_info.hpp"

namespace wgslc {

using DebugOp = NonSemanticShaderDebugInfo100Instructions;

class DebugTypes {
 public:
  // As operands. Every number in this set is the id of a constant.
  struct Location {
    Id source{};
    Id line{};
    Id column{};
  };

  DebugTypes(const Program& program, SpirvModule& module, SourceLines& lines);

  [[nodiscard]] Id unit() const { return unit_; }

  // Adds an instruction at module scope.
  Id declare(DebugOp op, std::initializer_list<Id> operands, std::span<const Id> rest = {});
  Id string(std::string_view text);
  Location locate(uint32_t offset);
  Id type(TypeId id);  // Of a pointer, that of its pointee.
  void declare_variables(const Memory& memory);

 private:
  Id add_source(const SourceFile& file);
  Id make_type(TypeId id);
  Id composite(TypeId id);
  Id bits(uint64_t bytes) { return module_.u32(static_cast<uint32_t>(std::min<uint64_t>(bytes * 8, UINT32_MAX))); }

  const Program& program_;
  const Types& types_ = program_.types;
  SpirvModule& module_;
  SourceLines& lines_;
  std::map<std::string, Id, std::less<>> strings_;
  HashMap<Id, 8> sources_;  // By the id of the name, and whether lines are renumbered.
  HashMap<Id> types_by_id_;
  Id root_source_{};
  Id unit_{};
};

}  // namespace wgslc
