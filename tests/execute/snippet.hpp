// Runs a piece of WGSL in one invocation, at every target, and compares the values that it reports.
//
// The piece can call `put_u`, `put_i` and `put_f` to report a value, and `hide_u`, `hide_i` and `hide_f` to make one
// that neither the compiler nor the driver can know. Group 1 belongs to these functions.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/gpu.hpp"

namespace wgslc::test {

struct Given {
  Resources resources;
  Words immediates;
  PipelineOptions options;
  std::map<std::string, Word> specialization;
  std::vector<Pass> before;  ///< Passes that prepare the resources.
  /// Run in the top left fragment of a quad, where `pixel` is (0, 0) and grows by 1 to the right and downwards.
  bool in_fragment = false;
  float tolerance = 0;
  std::map<std::string, Words> buffers_after;  ///< What these buffers must hold at the end.
  bool native = false;
};

/// `source` declares `fn test()`.
void expect_puts(const std::string& source, const std::vector<Word>& expected, const Given& given = {});

/// An expression whose components are 32-bit numbers, and their values.
struct Value {
  std::string expression;
  std::vector<Word> expected;
};

void expect_values(const std::string& declarations, const std::vector<Value>& values, const Given& given = {});

/// The module that `expect_puts` compiles.
Shader compile_snippet(const std::string& source, const PipelineOptions& options = {});

/// Compares floats by value, within the tolerance, and other words by their bits.
void expect_words(const Words& actual, const std::vector<Word>& expected, float tolerance = 0);

/// Floats that count up from `first`.
Words float_sequence(uint32_t count, float first = 0);

/// Integers that count up from `first`.
Words sequence(uint32_t count, uint32_t first = 0);

}  // namespace wgslc::test
