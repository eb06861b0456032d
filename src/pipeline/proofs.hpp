// What can be proved about a function's integers and loops once overrides have values, so that guards can be left out.
// It follows its client through the function, but only as far as the latest question, and tells `Ranges` which
// conditions hold there.
#pragma once

#include "ir/walker.hpp"
#include "pipeline/termination.hpp"

namespace wgslc {

class Proofs {
 public:
  Proofs(const Pipeline& pipeline, const Usage& usage) : pipeline_(pipeline), usage_(usage) {}

  void begin_function(const Function& function);

  // The instruction that the next questions are about. It may only go forward.
  void move_to(InstId place) { place_ = place; }

  // Of all the components of an integer scalar or vector.
  Bounds range_of(Value value);

  // Whether an index is known to be inside the runtime-sized array that a pointer points to.
  bool is_below_length(Value index, Value array);

  // At a `Loop`.
  const LoopGuard& loop_guard();

 private:
  struct Scope {
    uint32_t outside = 0;  // The count of assumptions before the construct.
    uint32_t before = 0;   // And before the current arm's own.
    Value condition;       // Of the current arm of an if statement, or absent in its `else`.
  };

  void catch_up();
  void pass(const Inst& inst, InstId id);
  void begin_arm(Value condition);
  void end_if(const inst::EndIf& end);

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  const Usage& usage_;
  LocalWrites writes_{program_};
  Ranges ranges_{pipeline_, writes_};
  Termination termination_{pipeline_, usage_, writes_, ranges_};
  Walker<Scope> walker_{program_};
  uint32_t next_ = 0;  // The first instruction that the walker has not passed.
  InstId place_{};
  LoopGuard latest_guard_;
};

}  // namespace wgslc
