// Overrides that are left open as specialization constants.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

class Specialization {
 public:
  // Declares the specialization constants, and computes from them all that SPIR-V can at module scope.
  Specialization(const EmitContext& context, OpenValues& open_values);

  // At the start of each entry point.
  void call_set_up_function();

  // After every other function, when it is known which values they read.
  void write_set_up_function();

 private:
  void declare(OverrideInstId id, const Inst& inst);
  Id spec_constant(const Override& item, bool marks_absence);
  [[nodiscard]] bool can_be_constant(const Inst& inst) const;
  Id compute(const EmitContext& context, const Inst& inst, const OpenValue& open);

  EmitContext context_;
  const Pipeline& pipeline_ = context_.pipeline;
  const Program& program_ = context_.program;
  SpirvModule& module_ = context_.module;
  Operands& operands_ = context_.operands;
  OpenValues& open_values_;
  Id set_up_function_{};  // None if there is nothing for it to do.
};

}  // namespace wgslc
