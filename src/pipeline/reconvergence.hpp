// Finds the functions whose callers rely on all invocations coming back together.
#pragma once

#include "pipeline/pipeline.hpp"

namespace wgslc {

class Reconvergence {
 public:
  explicit Reconvergence(const Pipeline& pipeline);

  // Whether a function has a nested return, and a barrier, derivative or subgroup operation may follow a call of it.
  [[nodiscard]] bool needs_single_exit(FunctionId id) const;

 private:
  struct Facts {
    InstId last_collective{};  // Its last such operation, or call that leads to one.
    bool reached = false;      // From the pipeline's entry points.
    bool followed = false;     // One may run after it returns.
  };

  [[nodiscard]] InstId last_collective(const Function& function) const;
  [[nodiscard]] InstId end_of_loops_around(const Function& function, InstId place) const;

  const Program& program_;
  Vector<Facts, 16, FunctionId> facts_;
};

}  // namespace wgslc
