// Inputs for the shaders in examples/, with the results that the CPU computes from them.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "support/gpu.hpp"

namespace wgslc::test {

struct Workload {
  std::string example;  ///< The file's name, without `.wgsl`.
  std::array<uint32_t, 3> workgroups{};
  Resources resources;
  Words expected;  ///< In the buffer `output`. Floats are chosen to make every step exact.

  [[nodiscard]] std::string source() const;
};

Workload reduce_workload(uint32_t count);
Workload three_tap_workload(uint32_t count);
Workload rank_workload(uint32_t count);
Workload matmul_workload(uint32_t rows, uint32_t inner, uint32_t columns, uint32_t tile);
Workload scan_workload(uint32_t count);
Workload histogram_workload(uint32_t count);

}  // namespace wgslc::test
