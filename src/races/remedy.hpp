// Finds where a barrier is missing, by trying one there.
#pragma once

#include <optional>
#include <vector>

#include "races/interpreter.hpp"

namespace wgslc::races {

// For a barrier.
struct Place {
  InstId before{};
  uint32_t offset = 0;
};

class Remedies {
 public:
  Remedies(const Program& program, Interpreter& interpreter, Effort& effort)
      : program_(program), interpreter_(interpreter), effort_(effort) {}

  // Whether the race is still there with the barriers found so far. If it is not, it is the same mistake again.
  bool remains(const Finding& race, const Trial& trial);

  // Where a barrier is uniform and ends the race, if anywhere. Later trials have that barrier.
  std::optional<Place> find(const Finding& race, const Trial& trial);

 private:
  std::vector<Place> candidates(const Finding& race);
  bool is_uniform(Place place);
  Outcome run(const Trial& trial);

  const Program& program_;
  Interpreter& interpreter_;
  Effort& effort_;
  std::vector<InstId> barriers_;
  const Trial* latest_trial_ = nullptr;
  Outcome latest_;  // Of `latest_trial_`, with all of `barriers_`.
};

}  // namespace wgslc::races
