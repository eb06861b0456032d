// The part of NonSemantic.Shader.DebugInfo.100 that is about one copy of a function: its scopes, locals and lines.
#pragma once

#include <vector>

#include "spirv/debug_types.hpp"

namespace wgslc {

class DebugScopes {
 public:
  // In the first block of the SPIR-V function `id`.
  DebugScopes(const EmitContext& context, DebugTypes& types, const LiveCode& live, const Function& function, Id id);

  // Once the parameters have their values.
  void declare_parameters();

  // Before the SPIR-V of an instruction.
  void mark(InstId id);

 private:
  void declare_scopes();
  void declare_local(const LocalName& local, Id scope, uint32_t parameter_number);
  void enter(Id scope);
  void write(DebugOp op, std::initializer_list<Id> operands);

  const EmitContext& context_;
  const Program& program_ = context_.program;
  SpirvModule& module_ = context_.module;
  DebugTypes& types_;
  const LiveCode& live_;
  const Function& function_;
  Id function_scope_{};
  Id empty_expression_{};
  std::vector<Id> scopes_of_code_;
  std::vector<Id> scopes_of_locals_;
  uint32_t next_local_ = function_.local_names.begin;

  // What is in effect. Both last until the end of the block.
  Id block_{};
  Id scope_{};
  DebugTypes::Location location_;
};

}  // namespace wgslc
