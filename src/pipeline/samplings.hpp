// Finds which textures each function samples with which samplers, itself or in its callees.
#pragma once

#include <span>

#include "base/budget.hpp"
#include "ir/program.hpp"

namespace wgslc {

class Samplings {
 public:
  // Each is a module-scope variable, or a parameter of the function.
  struct Pair {
    Value texture;
    Value sampler;
  };

  Samplings(const Program& program, Budget& budget);

  [[nodiscard]] std::span<const Pair> of(FunctionId function) const { return pairs_.slice(ranges_[function]); }

 private:
  void add_calls(const Function& function);

  const Program& program_;
  Budget& budget_;
  Vector<Pair, 16> pairs_;
  Vector<Range, 16, FunctionId> ranges_;
};

}  // namespace wgslc
