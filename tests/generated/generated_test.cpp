// Runs generated shaders against the results that their generators worked out.
#include <string>

#include <gtest/gtest.h>

#include "generated/expressions.hpp"
#include "generated/program.hpp"
#include "generated/seeds.hpp"

namespace wgslc::test {
namespace {

std::string wrong_results(const ExpressionShader& generated, const Dispatch& dispatch) {
  const Resources resources{.buffers = {{"input", generated.input}, {"output", Words(generated.results.size())}}};
  const Words output = run({dispatch}, resources).buffers.at("output");
  std::string faults;
  for (size_t i = 0; i < output.size(); ++i) {
    const auto& [expression, expected] = generated.results[i];
    if (output[i] == expected.bits) continue;
    if (expected.is_float && (output[i] | expected.bits) << 1U == 0) continue;  // A zero may have either sign.
    faults += "output[" + std::to_string(i) + "] is " + std::to_string(output[i]) + ", not " +
              std::to_string(expected.bits) + (dispatch.specialization.empty() ? "" : ", with the overrides open") +
              ": " + expression + "\n";
  }
  return faults;
}

TEST(Generated, ExpressionsHaveOneValueAtEveryStage) {
  for_each_seed(generate_expressions, [](const ExpressionShader& generated, TargetEnv target) {
    const Module module = Module::check(generated.source);
    return wrong_results(generated, {.shader = compile(module, {.overrides = generated.overrides, .target = target})}) +
           wrong_results(generated, {.shader = compile(module, {.target = target, .spec_constants = true}),
                                     .specialization = generated.specialization});
  });
}

TEST(Generated, ProgramsGiveTheInterpretedResult) {
  for_each_seed(generate_program, [](const Program& program, TargetEnv target) -> std::string {
    const Dispatch dispatch{.shader = compile(program.source, {.target = target})};
    const Words rows = run({dispatch}, program.resources).buffers.at("rows");
    if (rows == program.expected) return {};
    return "rows is " + testing::PrintToString(rows) + ", not " + testing::PrintToString(program.expected);
  });
}

// Without a driver, many more programs fit in the same time.
TEST(Generated, ProgramsAreValid) {
  const auto compiles = [](const Program& program, TargetEnv target) {
    const bool guarded = program.source.size() % 2 == 0;  // A loop's guard is one more way out of it.
    const Shader shader = compile(program.source, {.target = target, .bound_loops = guarded});
    if (setting("WGSLC_OPTIMIZE", 0) != 0) optimize(shader.spirv);
    return std::string();
  };
  for_each_seed(generate_program, compiles, 100);
}

}  // namespace
}  // namespace wgslc::test
