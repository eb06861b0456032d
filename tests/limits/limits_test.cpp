// Every shape has its outcome on a small stack.
#include <algorithm>
#include <ostream>
#include <string>

#include <gtest/gtest.h>

#include "fuzz/properties.hpp"
#include "limits/shape.hpp"
#include "support/compile.hpp"
#include "support/files_in_text.hpp"

namespace wgslc::test {

void PrintTo(const Shape& shape, std::ostream* out) { *out << shape.name; }

namespace {

struct Results {
  Report module;
  fuzz::Outcome pipeline;
};

Results run_all_steps(const std::string& source, const PipelineOptions& options) {
  Results results;
  const FilesInText files(source);
  on_small_stack([&] {
    const Module module = files.link().module;
    results = {module.report(), {module.check_pipeline(options), module.compile(options), {}}};
    if (results.pipeline.compiled.ok()) results.pipeline.reflected = module.reflect(options);
  });
  fuzz::check_report(source, files.in_whole_text(results.module));
  fuzz::check_report(source, files.in_whole_text(results.pipeline.checked));
  if (results.module.ok()) fuzz::check_report(source, files.in_whole_text(results.pipeline.compiled));
  return results;
}

Results expect_accepted(const Shape& shape, size_t count) {
  Results results = run_all_steps(shape.source(count), shape.options);
  const auto& [checked, compiled, reflected] = results.pipeline;
  EXPECT_TRUE(compiled.ok()) << describe(compiled).substr(0, 500);
  EXPECT_TRUE(checked.ok());
  EXPECT_TRUE(reflected.ok()) << describe(reflected).substr(0, 500);
  return results;
}

void expect_message(const Report& report, const std::string& part) {
  const std::string messages = describe(report);
  EXPECT_NE(messages.find(part), std::string::npos) << messages.substr(0, 500);
}

// The validator's time grows with the square of the blocks, or worse, so it gets a shorter copy of a large shape.
bool is_quick_to_validate(const Words& spirv) { return spirv.size() < 4000; }

class ShapeTest : public testing::TestWithParam<Shape> {};

TEST_P(ShapeTest, HasItsOutcome) {
  const Shape& shape = GetParam();
  if (shape.accepted != 0) {
    const Results results = expect_accepted(shape, shape.accepted);
    if (shape.refused == 0 && !shape.message.empty()) expect_message(results.module, shape.message);
    Words spirv = results.pipeline.compiled.spirv;
    for (size_t count = std::min<size_t>(shape.accepted, 80); !is_quick_to_validate(spirv) && count > 1;) {
      spirv = expect_accepted(shape, count /= 2).pipeline.compiled.spirv;
    }
    validate(spirv, shape.options.target);
  }
  if (shape.refused != 0) {
    const auto [checked, compiled, reflected] = run_all_steps(shape.source(shape.refused), shape.options).pipeline;
    // Some limits belong to work that compiling does not do.
    const Report* refusal = &compiled;
    if (refusal->ok()) refusal = &checked;
    if (refusal->ok()) refusal = &reflected;
    EXPECT_FALSE(refusal->ok());
    expect_message(*refusal, shape.message);
  }
}

INSTANTIATE_TEST_SUITE_P(Limits, ShapeTest, testing::ValuesIn(all_shapes({.depth = 8, .width = 100})),
                         [](const auto& test) {
                           std::string name = test.param.name;
                           std::ranges::replace(name, ' ', '_');
                           return name;
                         });

}  // namespace
}  // namespace wgslc::test
