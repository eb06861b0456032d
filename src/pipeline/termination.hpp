// Decides what keeps a loop from running for ever. It looks for an exit, taken on every pass, that compares a variable
// with a bound, where the variable is stepped once on every pass. The loop must end if the steps lead to the bound
// without wrapping, or if they visit enough values that one of them fails the comparison whatever the bound is.
//
// Failing that, suppose that it is the only exit, and that neither the bound nor the step changes. Adding the step
// again and again visits exactly the values that share the start's bits below the step's lowest set bit. So one test
// before the loop says whether it ends. If it does not, that is a dynamic error, and the loop can be skipped.
#pragma once

#include "pipeline/ranges.hpp"
#include "pipeline/usage.hpp"

namespace wgslc {

struct LoopGuard {
  enum class Kind : uint8_t { none, test, counter };
  Kind kind = Kind::counter;

  // The rest is for `test`.
  Comparison stays_while;        // Its left side is what is stepped.
  Value step;                    // Added or subtracted.
  std::span<const InstId> code;  // Of the loop, in order, to run before it for those three values.
};

class Termination {
 public:
  Termination(const Pipeline& pipeline, const Usage& usage, LocalWrites& writes, Ranges& ranges)
      : pipeline_(pipeline), usage_(usage), writes_(writes), ranges_(ranges) {}

  // `ranges` must have just entered the loop, and is told of its counters. The result lasts until the next call.
  LoopGuard analyze(InstId loop);

 private:
  // Once on each pass, `variable = variable operation amount`.
  struct Step {
    InstId store{};
    Builtin operation{};
    Value amount;

    [[nodiscard]] bool is_additive() const { return operation == Builtin::add || operation == Builtin::subtract; }
  };

  // A value that follows a stepped variable: a load of it, perhaps converted or offset.
  struct Induction {
    InstId variable{};
    InstId load{};
    Step step;
  };

  void find_exits();
  void add_exit(Value condition, bool stays_if, InstId place);
  [[nodiscard]] bool runs_on_every_pass(InstId place) const;
  [[nodiscard]] InstId loaded_variable(Value value) const;
  std::optional<Step> step_of(InstId variable);
  std::optional<Induction> induction_of(Value value);
  Bounds range_at_test(const Comparison& test, const Induction& induction, Bounds bound, Bounds amount);
  bool must_fail(const Comparison& test, const Induction& induction);
  bool is_invariant(Value value, uint32_t& steps, InstId except = InstId::none);
  bool is_invariant_memory(Value pointer);

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  const Usage& usage_;
  LocalWrites& writes_;
  Ranges& ranges_;

  // Of the latest loop.
  InstId begin_{};
  inst::Loop loop_;
  InstId first_continue_{};  // The end of the first statement that can continue.
  Comparisons tests_;        // Each holds on every pass that is followed by another.
  bool has_other_exits_ = false;
  Vector<InstId, 16> invariant_code_;
};

}  // namespace wgslc
