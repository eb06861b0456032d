// Decides what keeps a loop from running for ever. It looks for an exit, taken on every pass, that compares a variable
// with a bound, where the variable is stepped once on every pass. The loop must end if the steps cannot wrap.
//
// Failing that, one test before the loop can say whether they will, if neither the bound nor the step changes. A loop
// that wraps can still end, on a later lap or by another exit, so it then runs with a counter. That also keeps its
// result right: NVIDIA's driver 580 unrolls a loop with one exit as if its variable never wrapped. But a step that is
// a power of two visits the same values on each lap. With no other exit, such a loop wraps only if it never ends,
// which is a dynamic error, and then it is skipped.
#pragma once

#include "pipeline/ranges.hpp"
#include "pipeline/usage.hpp"

namespace wgslc {

struct LoopGuard {
  enum class Kind : uint8_t {
    none,
    skip_if_it_wraps,
    count_if_it_wraps,
    count,
  };
  Kind kind = Kind::count;

  // The rest is for a test of whether it wraps.
  Comparison stays_while;  // Its left side is what is stepped, and its relation is an ordering.
  Value step;
  bool subtracts = false;
  std::span<const InstId> code;  // Of the loop, in order, to run before it for the values that the test needs.

  [[nodiscard]] bool is_strict() const {
    return stays_while.relation == Builtin::less || stays_while.relation == Builtin::greater;
  }
  [[nodiscard]] bool must_rise() const {
    return stays_while.relation == Builtin::less || stays_while.relation == Builtin::less_equal;
  }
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
  std::optional<LoopGuard> test_before_loop(const Comparison& test, const Induction& induction);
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
  Vector<InstId, 16> early_code_;
};

}  // namespace wgslc
