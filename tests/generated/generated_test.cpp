// Runs generated shaders against the results that their generators worked out.
//
// WGSLC_SEEDS=5000 runs more seeds, and WGSLC_FIRST_SEED starts from another.
#include <bit>
#include <cstdlib>
#include <exception>
#include <string>

#include <gtest/gtest.h>

#include "generated/expressions.hpp"
#include "generated/program.hpp"

namespace wgslc::test {
namespace {

uint32_t setting(const char* name, uint32_t otherwise) {
  const char* const text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return text == nullptr ? otherwise : static_cast<uint32_t>(std::stoul(text));
}

/// Stops at the first seed that fails, and shows its shader.
void for_each_seed(const auto& generate, const auto& check) {
  const uint32_t first = setting("WGSLC_FIRST_SEED", 0);
  const uint32_t count = setting("WGSLC_SEEDS", 12);
  for (uint32_t seed = first; seed - first < count; ++seed) {
    const auto generated = generate(seed);
    try {
      check(generated, kTargets.at(seed % kTargets.size()));
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ":\n" << generated.source;
  }
}

void expect_results(const ExpressionShader& generated, const Dispatch& dispatch) {
  const Resources resources{.buffers = {{"input", generated.input}, {"output", Words(generated.results.size())}}};
  const Words output = run({dispatch}, resources).buffers.at("output");
  for (size_t i = 0; i < output.size(); ++i) {
    const auto& [expression, expected] = generated.results[i];
    if (expected.is_float) {  // A zero may have either sign.
      EXPECT_EQ(std::bit_cast<float>(output[i]), std::bit_cast<float>(expected.bits)) << expression;
    } else {
      EXPECT_EQ(output[i], expected.bits) << expression;
    }
  }
}

TEST(Generated, ExpressionsHaveOneValueAtEveryStage) {
  for_each_seed(generate_expressions, [](const ExpressionShader& generated, TargetEnv target) {
    const Module module = Module::check(generated.source);
    expect_results(generated, {.shader = compile(module, {.overrides = generated.overrides, .target = target})});
    SCOPED_TRACE("with specialization constants");
    expect_results(generated, {.shader = compile(module, {.target = target, .spec_constants = true}),
                               .specialization = generated.specialization});
  });
}

TEST(Generated, ProgramsGiveTheInterpretedResult) {
  for_each_seed(generate_program, [](const Program& program, TargetEnv target) {
    const Dispatch dispatch{.shader = compile(program.source, {.target = target})};
    EXPECT_EQ(run({dispatch}, program.resources).buffers.at("rows"), program.expected);
  });
}

}  // namespace
}  // namespace wgslc::test
