// Random integer code with the shapes that the compiler's proofs reason about: repeated expressions, comparisons, early
// exits, counters, and branches on overrides.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "support/gpu.hpp"

namespace wgslc::test {

/// A place where the program has a value, named `v`, to be looked at.
struct Site {
  bool is_signed = false;
  std::string text_before;
};

/// Its entry point takes `group`, the workgroup's id, and calls `finish(group.x)` as it ends. The test defines that.
struct IntegerProgram {
  static constexpr uint32_t kInvocations = 48;

  std::vector<Site> sites;
  std::string text_after;
  Words input;  ///< For the buffer `input`, at binding 0.
  std::vector<OverrideValue> overrides;
  std::string source;  ///< With nothing at its sites.

  /// The program with `statement(site, index)` at each site.
  [[nodiscard]] std::string with(const std::function<std::string(const Site&, size_t)>& statement) const;
};

IntegerProgram generate_integer_program(uint32_t seed);

/// As WGSL spells these bits.
std::string integer_literal(uint32_t bits, bool is_signed);

}  // namespace wgslc::test
