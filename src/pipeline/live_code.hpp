// The parts of a function that can run, once its branches on constants and overrides are decided.
//
// What is left is well formed for a `Walker`. An if statement whose every test is decided leaves only the code of the
// arm that runs. Otherwise its `If` and `EndIf` stay, with the tests that are undecided. A decided switch keeps one
// `Case`. `&&` and `||` keep both their instructions, and lose a right side that is skipped.
#pragma once

#include <optional>
#include <span>

#include "ir/structure.hpp"
#include "pipeline/pipeline.hpp"

namespace wgslc {

class LiveCode {
 public:
  explicit LiveCode(const Pipeline& pipeline) : pipeline_(pipeline) {}

  // In order. They last until the next call, and `contains` is about them.
  std::span<const Range> find(const Function& function);

  // False for the result of an instruction that is left out.
  [[nodiscard]] bool contains(Value value) const;

  // Of a scalar condition, if the pipeline decides it.
  [[nodiscard]] std::optional<bool> truth(Value condition, uint32_t depth = kDeepestCondition) const;

 private:
  static constexpr uint32_t kDeepestCondition = 6;  // Each level can double the work.

  [[nodiscard]] bool is_decided(const Inst& inst) const;
  [[nodiscard]] InstId chosen_case(InstId statement) const;
  Behavior block();
  Behavior statement();
  Behavior if_statement();
  Behavior switch_statement();
  Behavior loop_statement();
  void keep() { next_ = after(next_); }
  void drop_until(InstId end);

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  Vector<Range, 8> ranges_;  // The last runs to the end of the function.
  InstId next_{};
};

}  // namespace wgslc
