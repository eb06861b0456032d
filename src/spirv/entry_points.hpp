// Entry points: their execution modes, the start of their code, and their lists of variables.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

// An entry point's SPIR-V function.
struct EntryFunction {
  const Pipeline::Entry& entry;
  Id id{};
  std::array<Size, 3> workgroup_size{};
};

class EntryPoints {
 public:
  EntryPoints(const Pipeline& pipeline, SpirvModule& module, OpenValues& open_values, Diagnostics& diagnostics)
      : pipeline_(pipeline), module_(module), open_values_(open_values), diagnostics_(diagnostics) {}

  // For each entry point in order, before and after its code.
  EntryFunction begin(const Pipeline::Entry& entry);
  void end(const EntryFunction& function, std::span<const Id> stage_variables);

  // After all functions.
  void declare(const Memory& memory);

 private:
  struct Written {
    Id function;
    Range stage_variables;
  };

  std::array<Size, 3> workgroup_size(const Pipeline::Entry& entry, Id function);
  void check_sole_compute_entry(Span place) const;

  const Pipeline& pipeline_;
  SpirvModule& module_;
  OpenValues& open_values_;
  Diagnostics& diagnostics_;
  Vector<Written, 4> written_;
  Ids stage_variables_;
};

}  // namespace wgslc
