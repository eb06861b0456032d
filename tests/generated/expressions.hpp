// Generates a shader that evaluates the same expressions from constants, from overrides, at run time, and from a mix.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "support/gpu.hpp"

namespace wgslc::test {

struct ExpressionShader {
  /// One word of the buffer `output`.
  struct Result {
    std::string expression;
    Word expected;
  };

  std::string source;
  Words input;                                 ///< For the buffer `input`.
  std::vector<OverrideValue> overrides;        ///< The same values, for fixing the overrides.
  std::map<std::string, Word> specialization;  ///< And for leaving them open.
  std::vector<Result> results;
};

ExpressionShader generate_expressions(uint32_t seed);

}  // namespace wgslc::test
