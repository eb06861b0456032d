// Generates a program's functions, statement by statement. Each is made as text, and as a closure that interprets it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generated/fragments.hpp"

namespace wgslc::test {

/// The functions are to be followed by this text.
inline constexpr const char* kRuntime = R"(
@group(0) @binding(1) var<storage, read_write> sink: array<u32, 8>;
var<private> hash: u32;
fn absorb(x: u32) { hash = (hash ^ x) * 16777619u + 1u; }
)";

inline constexpr uint32_t kHashAddress = kResultAddress + 1;
inline constexpr uint32_t kLoopPassesAddress = kResultAddress + 2;  ///< The interpreter's count.
inline constexpr uint32_t kFirstFreeAddress = kResultAddress + 3;

void absorb(Memory& memory, uint32_t value);

struct Functions {
  std::string source;
  std::vector<Function> turns;  ///< Each takes the parameter `lane`.
  uint32_t memory_size = 0;
};

/// Makes two turns, which use the globals, and helpers for them. Helpers reach memory only through pointers of
/// different address spaces, so nothing aliases. They keep their own variables from `first_address` on.
Functions generate_functions(Random& random, const std::vector<Place>& globals, uint32_t first_address);

}  // namespace wgslc::test
