// Generates a program's functions. Each is made as text, and as a closure that interprets it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generated/statements.hpp"

namespace wgslc::test {

struct Functions {
  std::string source;           ///< To be followed by `kRuntime`.
  std::vector<Function> turns;  ///< Each takes the parameter `lane`.
  uint32_t memory_size = 0;
};

/// Makes two turns, which use the globals, and helpers for them. Helpers reach memory only through pointers of
/// different address spaces, so nothing aliases. They keep their own variables from `first_address` on.
Functions generate_functions(Random& random, const std::vector<Place>& globals, uint32_t first_address);

}  // namespace wgslc::test
