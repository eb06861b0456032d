// What can be proved about a function's integers and loops once overrides have values, so that guards can be left out.
#pragma once

#include <optional>

#include "base/hash_map.hpp"
#include "pipeline/pipeline.hpp"

namespace wgslc {

class Proofs {
 public:
  explicit Proofs(const Pipeline& pipeline) : pipeline_(pipeline) {}

  void begin_function(const Function& function) { function_ = &function; }

  // Says whether the loop must end. Call it for each loop in order, before asking about the values inside.
  bool begin_loop(InstId loop);

  // The most that a scalar integer can be, with its bits read as a u32.
  [[nodiscard]] uint32_t most(Value value, uint32_t effort = 5) const;

 private:
  // Leaves the loop unless `condition` equals `stays_if`.
  struct Exit {
    Value condition;
    bool stays_if;
    InstId place;
  };

  // The loop goes on while `variable relation bound`.
  struct Test {
    InstId variable;
    InstId load;
    Builtin relation;
    Value bound;
  };

  // Once in each iteration, `variable = variable op amount`.
  struct Step {
    InstId store;
    Builtin op;
    uint32_t amount;
  };

  struct Interval {
    int64_t low;
    int64_t high;
  };

  // A counter's loads between `from` and `to` give at most `most`.
  struct Counter {
    InstId from{};
    InstId to{};
    uint32_t most = 0;
  };

  // What gives `value`, if it is such an instruction.
  template <class Fields>
  [[nodiscard]] const Fields* defined_by(Value value) const {
    return value.is_instruction() ? code_[value.instruction()].if_is<Fields>() : nullptr;
  }

  void scan_loop(InstId loop);
  [[nodiscard]] bool runs_every_iteration(InstId place) const;
  [[nodiscard]] InstId loaded_variable(Value value) const;
  [[nodiscard]] std::optional<Test> find_test(const Exit& exit) const;
  [[nodiscard]] std::optional<Step> find_step(InstId variable) const;
  [[nodiscard]] std::optional<Value> initial_value(InstId variable) const;
  [[nodiscard]] Interval interval(Value value) const;
  [[nodiscard]] bool must_fail(const Test& test, const Step& step) const;
  void record_counter(const Exit& exit, const Test& test, const Step& step);
  [[nodiscard]] uint32_t most_of_builtin(TypeId type, const inst::CallBuiltin& call, uint32_t effort) const;
  [[nodiscard]] uint32_t most_of_input(Value value, BuiltinValue builtin, Range dimensions) const;
  [[nodiscard]] std::optional<uint32_t> known(Value value) const { return pipeline_.integer(pipeline_.fixed(), value); }

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  const decltype(Program::code)& code_ = program_.code;
  const Function* function_ = nullptr;
  uint64_t work_ = 0;

  // The latest loop.
  InstId loop_{};
  InstId first_continue_{};
  InstId continuing_{};
  Vector<Exit, 8> exits_;
  struct Write {
    Value pointer;
    InstId place;
    bool nested;
  };
  Vector<Write, 32> writes_;

  HashMap<uint32_t, 16> counter_places_;  // One more than the index in `counters_`, by variable.
  Vector<Counter, 8> counters_;
};

}  // namespace wgslc
