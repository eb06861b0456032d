// The range of an integer at one place in a function. Nothing is computed in advance: a question follows the value's
// operands back to constants, built-in inputs and loop counters, and narrows each by the comparisons that are known
// to hold at that place. Each question has a fixed effort to spend, so the cost is linear in the function.
#pragma once

#include <optional>

#include "ir/structure.hpp"
#include "pipeline/bounds.hpp"
#include "pipeline/local_writes.hpp"
#include "pipeline/pipeline.hpp"

namespace wgslc {

// `left relation right`, on integers. On vectors it holds in every component.
struct Comparison {
  Value left;
  Builtin relation{};
  Value right;

  // The same, with its sides exchanged.
  [[nodiscard]] Comparison mirrored() const;
};
using Comparisons = Vector<Comparison, 16>;

// In `loop`, the loads of `variable` that come before its `step` are in `range`.
struct Counter {
  InstId loop{};
  InstId variable{};
  InstId step{};
  Bounds range;
};

class Ranges {
 public:
  Ranges(const Pipeline& pipeline, LocalWrites& writes) : pipeline_(pipeline), writes_(writes) {}

  // ---- The place. `Proofs` keeps it up to date. ----

  void begin_function(const Function& function);
  void enter_loop(InstId loop) { loops_.add({loop, counters_.size()}); }
  void leave_loop() { counters_.truncate(loops_.pop().first_counter); }
  void add_counter(const Counter& counter) { counters_.add(counter); }
  void assume(Value condition, bool truth) { decompose(condition, truth, facts_); }
  [[nodiscard]] uint32_t assumptions() const { return facts_.size(); }
  void keep_assumptions(uint32_t count) { facts_.truncate(count); }

  // ---- Questions, about values that can be used at the place. ----

  // Of one component. A scalar is the same in all.
  Bounds range_of(Value value, uint32_t component = 0);

  // Of a tracked scalar variable, just before `place`.
  Bounds range_of_variable(InstId variable, InstId place);

  // Whether an index has been compared with the `arrayLength` of the array that a pointer points to.
  bool is_below_length(Value index, Value array);

  // Adds the comparisons that hold if `condition` is `truth`. Returns whether the converse holds too.
  bool decompose(Value condition, bool truth, Comparisons& comparisons);

  // The value that a load is sure to read, or else `value` itself.
  Value forwarded(Value value);

 private:
  struct OpenLoop {
    InstId begin{};
    uint32_t first_counter = 0;
  };

  // What a question has left to spend.
  struct Effort {
    uint32_t steps = 0;
    uint32_t facts = 0;  // A fact is explained only by those before it, so no argument goes in a circle.
  };

  [[nodiscard]] Effort full_effort() const;
  bool take_step(Effort& effort);
  bool decompose(Value condition, bool truth, Comparisons& comparisons, uint32_t& steps);
  Bounds range_of(Value value, uint32_t component, Effort& effort);
  Bounds range_of_result(InstId id, uint32_t component, Effort& effort);
  Bounds range_of_builtin(const inst::CallBuiltin& call, uint32_t component, Effort& effort);
  Bounds range_of_variable(InstId variable, InstId place, uint32_t component, Effort& effort);
  [[nodiscard]] Bounds range_of_input(BuiltinValue input, uint32_t component) const;
  template <class Visit>
  void for_each_fact_on(Value value, Effort& effort, Visit visit);
  bool are_same(Value one, Value other, Effort& effort);
  std::optional<Value> definition(InstId variable, InstId place);
  bool is_unchanged(InstId variable, InstId earlier, InstId later);

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  LocalWrites& writes_;
  const Function* function_ = nullptr;
  uint32_t total_steps_ = 0;
  Comparisons facts_;
  Vector<OpenLoop, 8> loops_;
  Vector<Counter, 8> counters_;
};

}  // namespace wgslc
