// Writes one function's structured control flow: a selection for each `if`, `switch`, `&&` and `||`, and a loop for
// each loop.
#pragma once

#include "ir/walker.hpp"
#include "spirv/context.hpp"

namespace wgslc {

class StageInterface;

// How a function returns.
struct FunctionExit {
  StageInterface* interface = nullptr;  // Of an entry point, which stores its result there.
  bool single = false;                  // All invocations must leave through one block: see `Reconvergence`.
};

class ControlFlow {
 public:
  ControlFlow(const EmitContext& context, Discards& discards, LiveCode& live, const Function& function,
              FunctionExit exit)
      : context_(context), discards_(discards), live_(live), function_(function), exit_(exit) {}

  // Calls `visit(id, inst, fields)` for each instruction that can run. That hands those of control flow back to `emit`.
  template <class Visit>
  void walk(Visit visit) {
    if (exit_.single) begin_single_exit();
    for (const Range range : live_.find(function_)) walker_.walk(range, visit);
    if (exit_.single) end_single_exit();
    if (body_.in_block()) return_zero();  // Control never comes here, so the code that did is left out.
  }

  void emit(InstId id, const inst::If& statement);
  void emit(InstId id, const inst::Else& arm);
  void emit(InstId id, const inst::ElseIf& arm);
  void emit(InstId id, const inst::EndIf& end);
  void emit(InstId id, const inst::ShortCircuit& begin);
  void emit(InstId id, const inst::EndShortCircuit& end);
  void emit(InstId id, const inst::Switch& statement);
  void emit(InstId id, const inst::Case& arm);
  void emit(InstId id, const inst::EndSwitch& end);
  void emit(InstId id, const inst::Loop& statement);
  void emit(InstId id, const inst::Continuing& continuing);
  void emit(InstId id, const inst::EndLoop& end);
  void emit(InstId id, const inst::BreakUnless& test);
  void emit(InstId id, const inst::Break& jump);
  void emit(InstId id, const inst::Continue& jump);
  void emit(InstId id, const inst::Return& jump);
  void emit(InstId id, const inst::Discard& discard);

 private:
  // The blocks of a construct that has begun and not yet ended.
  struct Blocks {
    Id merge{};
    Id header{};
    Id continuing{};
    Id skip{};                  // The merge block of a selection around a loop.
    uint32_t false_target = 0;  // In the code: the word of an if's branch that `else` redirects.
    uint32_t chained = 0;       // How many of `outer_arms_` are this statement's.
    bool reached = false;       // Something branches to `merge`.
    bool returns = false;       // A return breaks to `merge`, on its way to the single exit.
  };

  struct SingleExit {
    Id merge{};
    Id result{};    // A variable, unless the function has no result.
    Id returned{};  // A flag, made when a return first needs it.
  };

  void begin_arm(Id condition);
  void merge_arms();
  void end_branches(Behavior statement);
  void close_dead_block();
  Id compact_selector(Id selector, TypeId type, Ids& targets);

  // returns.cpp
  void return_value(Id result);
  void return_zero();
  void begin_single_exit();
  void end_single_exit();
  void break_towards_exit(uint32_t levels);
  void go_on_returning();

  const EmitContext& context_;
  const Program& program_ = context_.program;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
  Operands& operands_ = context_.operands;
  Discards& discards_;
  LiveCode& live_;
  const Function& function_;
  const FunctionExit exit_;
  SingleExit single_exit_;
  Walker<Blocks> walker_{program_};
  Vector<Blocks, 8> outer_arms_;  // Each `else if` is a selection inside the one before.
};

}  // namespace wgslc
