// A random loop that steps a variable to a bound, with how often it runs for each of many inputs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/gpu.hpp"

namespace wgslc::test {

/// Invocation `i` takes its start, bound and step from `input[i]`, and writes its count of passes to `output[i]`.
struct SteppedLoop {
  struct Run {
    std::array<uint32_t, 4> input{};
    std::optional<uint32_t> passes;  ///< None if it never ends.
    bool wraps = false;              ///< Adding the step took a value that passed the test beyond its type.
  };

  std::string source;
  std::vector<Run> runs;
};

SteppedLoop generate_stepped_loop(uint32_t seed);

}  // namespace wgslc::test
