// Runs the slice of one entry point for all the invocations of a workgroup, in lockstep under a mask.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "races/access_log.hpp"
#include "races/effects.hpp"
#include "races/operations.hpp"

namespace wgslc::races {

// Where `@subgroup_size` does not say.
constexpr uint32_t kUsualSubgroupSize = 32;

struct Workgroup {
  std::array<uint32_t, 3> size{};
  uint32_t subgroup_size = 0;

  [[nodiscard]] uint32_t invocations() const { return size[0] * size[1] * size[2]; }
};

// What stays the same for all of a pipeline's entry points.
struct Subject {
  const Pipeline& pipeline;
  Slice slice{pipeline.program};
  Shapes shapes{pipeline};
};

class Interpreter {
 public:
  Interpreter(const Subject& subject, const Pipeline::Entry& entry, Workgroup workgroup, Effort& effort);

  // As if a `workgroupBarrier` stood before each of `barriers`. It stops after about `allowance` of the effort.
  Outcome run(const Trial& trial, std::span<const InstId> barriers, int64_t allowance);

  // All those to workgroup memory, in the entry point and its callees.
  std::span<const InstId> accesses() { return effects_.of(pipeline_.function(entry_).code).accesses; }

 private:
  // An instruction's result, or a module-scope variable. WGSL has no recursion, so one for each will do.
  struct Slot {
    Variable variable;  // A value is held as its leaves.
    Pointer pointer;
  };

  // The invocations that wait where each kind of jump leads, with the origins of the branches around such jumps.
  struct Jumps {
    Mask broken = kNobody;
    Mask continued = kNobody;
    Mask returned = kNobody;
  };

  // The state outside a construct or a call.
  struct Outside {
    Mask active;
    Origins enclosing = 0;
  };

  // interpreter.cpp: values.
  Slot& slot(Value value) { return slots_[slice_.slot(value)]; }
  const Pointer& pointer(Value value) { return slot(value).pointer; }
  Leaf leaf(Value value);
  Word word(Value value) { return leaf(value)[0]; }
  std::span<const Leaf> leaves(Value value);
  void flatten(ConstantId constant, TypeId type, std::vector<Leaf>& out);
  void define(InstId id, std::span<const Leaf> value);
  void define(InstId id, const Leaf& value) { define(id, std::span(&value, 1)); }
  void declare(Value variable, TypeId type, Value initializer);
  Leaf built_in_input(BuiltinValue builtin);
  Leaf call_builtin(const Inst& inst, const inst::CallBuiltin& call);
  Mask elect();
  void take_hint(Word parameter, Word constant);
  [[nodiscard]] bool needs_value(InstId id) const { return slice_.needs_value(id); }

  void execute(InstId id, const Inst& inst, const inst::CallBuiltin& call);
  void execute(InstId id, const Inst& inst, const inst::Construct& construct);
  void execute(InstId id, const Inst& inst, const inst::Convert& conversion);
  void execute(InstId id, const Inst& inst, const inst::Bitcast& bitcast);
  void execute(InstId id, const Inst& inst, const inst::Swizzle& swizzle);
  void execute(InstId id, const Inst& inst, const inst::Extract& extract);
  void execute(InstId id, const Inst& inst, const inst::Index& index);

  // accesses.cpp: pointers and memory.
  void execute(InstId id, const Inst& inst, const inst::Variable& variable);
  void execute(InstId id, const Inst& inst, const inst::Temporary& temporary);
  void execute(InstId id, const Inst& inst, const inst::Member& member);
  void execute(InstId id, const Inst& inst, const inst::Element& element);
  void execute(InstId id, const Inst& inst, const inst::View& view);
  void execute(InstId id, const Inst& inst, const inst::Shrink& shrink);
  void execute(InstId id, const Inst& inst, const inst::Descriptor& descriptor);
  void execute(InstId id, const Inst& inst, const inst::Load& load);
  void execute(InstId id, const Inst& inst, const inst::Store& store);
  void execute(InstId id, const Inst& inst, const inst::StoreSwizzle& store);
  const Pointer& access(InstId id, MemoryUse use);
  void load(InstId id, const Pointer& source);
  void transfer_matrix(InstId id, const inst::CallBuiltin& call, MemoryUse use);
  void update_atomic(InstId id, const inst::CallBuiltin& call, const Pointer& atomic);
  void settle_overruns(InstId select, Mask condition);

  // control_flow.cpp
  InstId run(Range code);
  void execute(InstId id, const Inst& inst, const inst::Call& call);
  void execute(InstId id, const Inst& inst, const inst::If& first);
  void execute(InstId id, const Inst& inst, const inst::ShortCircuit& begin);
  void execute(InstId id, const Inst& inst, const inst::Switch& selection);
  void execute(InstId id, const Inst& inst, const inst::Loop& loop);
  void execute(InstId id, const Inst& inst, const inst::BreakUnless& test);
  void execute(InstId id, const Inst& inst, const inst::Break& jump);
  void execute(InstId id, const Inst& inst, const inst::Continue& jump);
  void execute(InstId id, const Inst& inst, const inst::Return& jump);
  void run_function(const Function& function, InstId call);
  void run_pass(InstId id, const inst::Loop& loop);
  void jump(Mask& target, Mask condition);
  void try_barrier(InstId before);
  Outside enter();
  void leave(Outside outside, Mask arrived, Range code, Behavior behavior);
  void blur(Range code, Origins origins);
  void give_up() { active_ = kUnknownWord; }
  [[nodiscard]] bool is_running() const { return active_.is_known() && !active_.is_zero(); }

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  const Slice& slice_;
  const Shapes& shapes_;
  const Pipeline::Entry& entry_;
  Workgroup workgroup_;
  Effort& effort_;
  Words words_{workgroup_.invocations(), effort_};
  Operations operations_{program_, words_, effort_};
  Memory memory_{program_, shapes_, words_, effort_};
  AccessLog log_{shapes_, words_, effort_};
  EffectsCache effects_{program_, slice_, effort_};
  std::vector<Slot> slots_;
  std::vector<Leaf> constant_;     // The latest from `leaves`.
  std::vector<Access> unsettled_;  // Reads out of range that a `select` may yet discard.

  Trial trial_{};
  std::span<const InstId> barriers_;
  int64_t reserve_ = 0;  // The effort that this trial must leave.

  // The mask's origins are those of the branches within the innermost construct. If it is unknown, so is whether
  // control gets here, and code is skipped up to where that is known again.
  Mask active_;
  Origins enclosing_ = 0;  // Those of the branches further out.
  Jumps jumps_;
  InstId call_{};  // The innermost, whose slot takes the result.
  uint32_t depth_ = 0;
};

}  // namespace wgslc::races
