// What each operand of checked code has become: an id or a pointer. Constants and module-scope variables are declared
// on first use, which leaves out those that no written code needs.
#pragma once

#include "pipeline/proofs.hpp"
#include "spirv/memory.hpp"
#include "spirv/open_values.hpp"

namespace wgslc {

// What writing SPIR-V spends of its `Budget`: about in proportion to the time that each takes.
constexpr uint64_t kStepsPerInstruction = 2;  // Or for an argument, or a step in the path of a pointer parameter.
constexpr uint64_t kStepsPerProof = 16;

class Operands {
 public:
  Operands(const Pipeline& pipeline, const Usage& usage, SpirvModule& module, Body& body, Memory& memory,
           OpenValues& open_values, Budget& budget);

  // Each copy of a function overwrites the results of the one before.
  void begin_function(const Function& function);
  void set(InstId id, Id result) { results_[id] = index_of(result); }
  void set(InstId id, PointerId result) { results_[id] = index_of(result); }

  Id value(Value value) { return value.is_instruction() ? Id{results_[value.instruction()]} : early_value(value); }
  PointerId pointer(Value value) {
    return value.is_global() ? global(value.global()) : PointerId{results_[value.instruction()]};
  }
  PointerId global(GlobalId id) {
    if (memory_.variable_of(id) == Id::none) declare_global(id);
    return Memory::global(id);
  }

  // A composite's copy in memory, where it can be indexed. That of an instruction's result is made at once, by
  // `make_temporary`, so that it dominates every use.
  PointerId temporary(Value composite);
  void make_temporary(InstId id, TypeId type) { temporaries_[index_of(id)] = memory_.temporary(value(id), type); }

  // With the index brought into range. `array` is the operand that `base` is, if any.
  PointerId element(PointerId base, Value index, Value array = {});

  // None unless the SPIR-V can rely on the value.
  [[nodiscard]] ConstantId known(Value value) const { return pipeline_.fixed()[value]; }

  // The questions for `Proofs`, which are about the instruction of the latest `move_to`.
  void move_to(InstId id) { proofs_.move_to(id); }
  Bounds range_of(Value value);
  uint32_t most(Value value) { return static_cast<uint32_t>(wrapped(range_of(value), kU32).high); }  // As a u32.
  const LoopGuard& loop_guard() { return proofs_.loop_guard(); }

 private:
  Id early_value(Value value);
  void declare_global(GlobalId id);
  bool needs_clamp(PointerId base, Value index, Value array);

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  SpirvModule& module_;
  Body& body_;
  Memory& memory_;
  OpenValues& open_values_;
  Budget& budget_;
  Proofs proofs_;
  Vector<uint32_t, 512, InstId> results_;  // Ids and PointerIds.
  HashMap<PointerId, 8> temporaries_;      // By the instruction whose value they hold.
};

}  // namespace wgslc
