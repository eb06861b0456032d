// Replays the files in findings/ through every target, and checks that the properties and the mutator do their jobs.
// A file says `// expect: valid`, or `// expect: ` and part of a message.
#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "fuzz/input.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/properties.hpp"
#include "fuzz/targets.hpp"
#include "support/compile.hpp"

namespace wgslc::fuzz {
namespace {

const std::filesystem::path kFindings = WGSLC_FINDINGS_DIR;

std::vector<std::string> finding_names() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(kFindings)) names.push_back(file.path().stem());
  std::ranges::sort(names);
  return names;
}

class Finding : public testing::TestWithParam<std::string> {};

TEST_P(Finding, HasItsOutcome) {
  const std::string input = test::read_file(kFindings / (GetParam() + ".wgsl"));
  fuzz_source(input);
  fuzz_overrides(input);
  fuzz_c_api(input);

  constexpr std::string_view kMarker = "// expect: ";
  ASSERT_NE(input.find(kMarker), std::string::npos);
  const size_t start = input.find(kMarker) + kMarker.size();
  const std::string expected = input.substr(start, input.find('\n', start) - start);
  const Module module = Module::check(input);
  const Compiled compiled = module.compile(options_of(input, module));
  const std::string messages = test::describe(compiled);
  EXPECT_EQ(compiled.ok(), expected == "valid") << messages;
  EXPECT_TRUE(compiled.ok() || messages.contains(expected)) << messages;
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Finding, testing::ValuesIn(finding_names()),
                         [](const auto& test) { return test.param; });

TEST(Preprocess, InputsKeepTheProperties) {
  for (const auto& file : std::filesystem::directory_iterator(kFindings / "../preprocess")) {
    EXPECT_NO_THROW(fuzz_preprocess(test::read_file(file.path()))) << file.path();
  }
}

TEST(Wesl, InputsKeepTheProperties) {
  for (const auto& file : std::filesystem::directory_iterator(kFindings / "../wesl")) {
    const std::string input = test::read_file(file.path());
    EXPECT_TRUE(fuzz_wesl(input)) << file.path();
    // And with each word left out, and the text from it to the end of its statement repeated.
    for (size_t at = 0, end = 0; (end = input.find_first_of(" \n", at)) != std::string::npos; at = end + 1) {
      const size_t later = std::min(input.find_first_of(";}", end), input.size() - 1);
      for (const std::string& mutant :
           {input.substr(0, at) + input.substr(end), input.substr(0, later + 1) + input.substr(at)}) {
        EXPECT_NO_THROW(fuzz_wesl(mutant)) << mutant;
      }
    }
  }
}

TEST(Properties, NoticeFaultyReports) {
  const std::string source = "// é\r\nconst a = b;";
  const Report good = Module::check(source).report();
  check_report(source, good);
  const auto expect_noticed = [&](void (*spoil)(Diagnostic&)) {
    Report report = good;
    spoil(report.diagnostics.at(0));
    EXPECT_THROW(check_report(source, report), std::runtime_error);
  };
  expect_noticed([](Diagnostic& d) { ++d.range.begin.column; });
  expect_noticed([](Diagnostic& d) { d.range.end.offset = 99; });
  expect_noticed([](Diagnostic& d) { d.message += "\xc3"; });
  expect_noticed([](Diagnostic& d) { d.message += "\n"; });
  expect_noticed([](Diagnostic& d) { d.severity = Severity::warning; });
}

TEST(Mutator, KeepsManyShadersValid) {
  const std::string shader = test::read_file(kFindings / "../../../examples/matmul.wgsl");
  constexpr uint32_t kMutants = 300;
  uint32_t valid = 0;
  for (uint32_t seed = 1; seed <= kMutants; ++seed) {
    const std::string mutant = mutate_shader(shader, "", seed * 2654435761U);
    fuzz_source(mutate_header("", shader, seed) + mutant);
    valid += mutant != shader && Module::check(mutant).ok() ? 1 : 0;
  }
  EXPECT_GT(valid, kMutants / 8);
}

}  // namespace
}  // namespace wgslc::fuzz
