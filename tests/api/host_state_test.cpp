// The host's floating-point state changes no result, and is left as it was.
#include <gtest/gtest.h>

#include <cerrno>
#include <cfenv>
#include <string>
#include <vector>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "wgslc/wgslc.hpp"

namespace wgslc::test {
namespace {

// Constants and overrides that round, underflow, overflow, or make the C library set errno.
constexpr const char* kValid = R"(
  enable f16;
  const_assert round(2.25) == 2 && round(-2.25) == -2 && 0x1p-140f > 0 && 0x1p-140f * 2 == 0x1p-139f && 0h == 0;
  const_assert 1f + 0x1p-30f == 1 && 1f - 0x1p-30f == 1 && 2049h == 2048h && exp(-1000.0) == 0;
  override given: f32;
  override derived = given / 3 + 0x1p-140f;
  @fragment fn main() -> @location(0) vec4f { return vec4(0.1, sqrt(2f), derived, f32(0.3h)); })";
constexpr const char* kFaulty = "const a = 1.0 / 0.0; const b = sqrt(-1.0); const c = 1e38f * 10.1; const d = 1e999;";

struct Results {
  std::vector<uint32_t> spirv;
  std::vector<double> overrides;
  std::vector<std::string> messages;

  bool operator==(const Results&) const = default;
};

Results all_steps() {
  const PipelineOptions options{.overrides = {{"given", 0.1}}};
  const Module module = Module::check(kValid);
  Results results{.spirv = module.compile(options).spirv};
  const Checked refused = module.check_pipeline({.overrides = {{"given", 1e300}}});
  for (const EntryPointInfo& entry : module.reflect(options).reflection.entry_points) {
    for (const OverrideInfo& item : entry.overrides) results.overrides.push_back(item.value.value_or(0));
  }
  for (const auto& diagnostics : {Module::check(kFaulty).report().diagnostics, refused.diagnostics}) {
    for (const Diagnostic& diagnostic : diagnostics) results.messages.push_back(diagnostic.message);
  }
  return results;
}

class HostState : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_FALSE(expected_.spirv.empty());
    ASSERT_EQ(expected_.messages.size(), 5U);
  }
  void TearDown() override { std::fesetenv(FE_DFL_ENV); }
  void expect_the_usual_results() const { EXPECT_TRUE(all_steps() == expected_); }

 private:
  Results expected_ = all_steps();
};

TEST_F(HostState, RoundingMode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    expect_the_usual_results();
    EXPECT_EQ(std::fegetround(), mode);
  }
}

TEST_F(HostState, FlagsAndErrno) {
  for (const int flags : {0, FE_UNDERFLOW}) {
    std::feclearexcept(FE_ALL_EXCEPT);
    std::feraiseexcept(flags);
    errno = EINTR;
    expect_the_usual_results();
    EXPECT_EQ(errno, EINTR);
    EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), flags);
  }
}

#ifdef __SSE__
TEST_F(HostState, FlushToZeroAndTraps) {
  constexpr unsigned kDenormalsAreZero = 0x40;
  constexpr unsigned kTrapUnlessInexact = _MM_MASK_INEXACT;
  for (const unsigned state : {_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | kDenormalsAreZero, kTrapUnlessInexact}) {
    _mm_setcsr(state);
    const Results results = all_steps();
    EXPECT_EQ(_mm_getcsr(), state);
    std::fesetenv(FE_DFL_ENV);
    EXPECT_TRUE(results == all_steps());
  }
}
#endif

}  // namespace
}  // namespace wgslc::test
