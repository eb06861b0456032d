// Runs a test on the shaders that a generator makes from a run of seeds.
//
// WGSLC_SEEDS=5000 runs more seeds, and WGSLC_FIRST_SEED starts from another. A long run also finds faults of
// the driver's, so try a failing seed on a second driver.
#pragma once

#include <cstdlib>
#include <exception>
#include <string>

#include <gtest/gtest.h>

#include "support/compile.hpp"

namespace wgslc::test {

inline uint32_t setting(const char* name, uint32_t otherwise) {
  const char* const text = std::getenv(name);
  return text == nullptr ? otherwise : static_cast<uint32_t>(std::stoul(text));
}

/// `find_faults` describes what went wrong with one generated shader, if anything did.
void for_each_seed(const auto& generate, const auto& find_faults, uint32_t seeds = 12) {
  const uint32_t first = setting("WGSLC_FIRST_SEED", 0);
  const uint32_t count = setting("WGSLC_SEEDS", seeds);
  for (uint32_t seed = first; seed - first < count; ++seed) {
    const auto generated = generate(seed);
    std::string faults;
    try {
      faults = find_faults(generated, kTargets.at(seed % kTargets.size()));
    } catch (const std::exception& error) {
      faults = error.what();
    }
    EXPECT_TRUE(faults.empty()) << "seed " << seed << ":\n" << faults << "\n" << generated.source;
  }
}

}  // namespace wgslc::test
