// Bounds an analysis whose cost can grow faster than the source.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/diagnostics.hpp"
#include "base/limits.hpp"

namespace wgslc {

class Budget {
 public:
  Budget(Diagnostics& diagnostics, std::string_view analysis) : diagnostics_(diagnostics), analysis_(analysis) {}

  void spend(uint64_t steps) {
    spent_ += steps;
    if (spent_ > limits::kAnalysisSteps) [[unlikely]] {
      diagnostics_.stop(
          Problem::limit, kNowhere,
          format("the shader is too complex: {} exceeds the limit of {} steps", analysis_, limits::kAnalysisSteps));
    }
  }

 private:
  Diagnostics& diagnostics_;
  std::string_view analysis_;
  uint64_t spent_ = 0;
};

}  // namespace wgslc
