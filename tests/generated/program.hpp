// Generates a program with loops, switches, pointers and workgroup memory, and works out what it computes.
#pragma once

#include <cstdint>
#include <string>

#include "support/gpu.hpp"

namespace wgslc::test {

struct Program {
  std::string source;  ///< To be run as one workgroup.
  Resources resources;
  Words expected;  ///< In the buffer `rows`.
};

Program generate_program(uint32_t seed);

}  // namespace wgslc::test
