// Finds where a barrier is missing, by trying one there.
#pragma once

#include <vector>

#include "races/interpreter.hpp"

namespace wgslc::races {

class Remedies {
 public:
  Remedies(const Program& program, Interpreter& interpreter, Effort& effort)
      : program_(program), interpreter_(interpreter), effort_(effort) {}

  // Whether the race is still there with the barriers found so far. If it is not, it is the same mistake again.
  bool remains(const Finding& race, const Trial& trial);

  // A statement before which a barrier is uniform and ends the race, or null. Later trials have that barrier.
  const Statement* find(const Finding& race, const Trial& trial);

 private:
  [[nodiscard]] std::vector<const Statement*> candidates(const Finding& race) const;
  Outcome run(const Trial& trial);

  const Program& program_;
  Interpreter& interpreter_;
  Effort& effort_;
  std::vector<InstId> barriers_;
  const Trial* latest_trial_ = nullptr;
  Outcome latest_;  // Of `latest_trial_`, with all of `barriers_`.
};

}  // namespace wgslc::races
