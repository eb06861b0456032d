// The arithmetic that is written out because not every compiler or standard library has it.
#include <cfloat>
#include <charconv>
#include <cmath>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "base/floats.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc {
namespace {

TEST(Floats, DecimalsReachBothEndsOfTheRange) {
  EXPECT_EQ(parse_decimal("1.7976931348623158e308"), DBL_MAX);
  EXPECT_EQ(parse_decimal("1.7976931348623159e308"), HUGE_VAL);
  EXPECT_EQ(parse_decimal("1e99999999999999999999"), HUGE_VAL);
  EXPECT_EQ(parse_decimal("2.5e-324"), DBL_TRUE_MIN);
  EXPECT_EQ(parse_decimal("2.4e-324"), 0);
  EXPECT_EQ(parse_decimal("0e99999999999999999999"), 0);
  EXPECT_EQ(parse_decimal("-.5"), -0.5);
  for (const char* text : {"", "-", "1f", "0x1", " 1", "1,5"}) EXPECT_EQ(parse_decimal(text), std::nullopt) << text;
}

TEST(Floats, AreWrittenAsToCharsWritesThem) {
  const auto expect_same = [](auto number) {
    std::string text(32, ' ');
    text.resize(std::to_chars(text.data(), &text.back(), number).ptr - text.data());
    EXPECT_EQ(shortest_decimal(number), text);
  };
  for (const double number : {0.0, -0.0, 100.0, 1e5, 0.001, 1e-4, -12.5, 0x1p63, DBL_MAX, DBL_TRUE_MIN, HUGE_VAL})
    expect_same(number);
  for (const float number : {0.1F, 16777216.0F, FLT_MAX, FLT_TRUE_MIN}) expect_same(number);
  for (int step = -400; step < 230; ++step) {
    expect_same(std::pow(1.2, step));
    expect_same(static_cast<float>(std::pow(1.2, step)));
  }
}

TEST(Floats, HexadecimalsAreRoundedOnce) {
  EXPECT_EQ(parse_hexadecimal("A.b"), 0xA.Bp0);
  EXPECT_EQ(parse_hexadecimal("1.00000000000008"), 1);
  EXPECT_EQ(parse_hexadecimal("1.00000000000018"), 0x1.0000000000002p0);
  EXPECT_EQ(parse_hexadecimal("1.00000000000008000000000000001"), 0x1.0000000000001p0);
  EXPECT_EQ(parse_hexadecimal("1p-1075"), 0);
  EXPECT_EQ(parse_hexadecimal("1.00000000000000000001p-1075"), DBL_TRUE_MIN);
  EXPECT_EQ(parse_hexadecimal("1.fffffffffffff7fp+1023"), DBL_MAX);
  EXPECT_EQ(parse_hexadecimal("1.fffffffffffff8P1023"), HUGE_VAL);
  EXPECT_EQ(parse_hexadecimal("1p99999999999999999999"), HUGE_VAL);
  EXPECT_EQ(parse_hexadecimal("1p-99999999999999999999"), 0);
  EXPECT_EQ(parse_hexadecimal("0p99999999999999999999"), 0);
  EXPECT_EQ(parse_hexadecimal("." + std::string(1000, '0') + "1p4004"), 1);
}

#ifdef __cpp_lib_to_chars
TEST(Floats, HexadecimalsAgreeWithTheStandardLibrary) {
  constexpr std::string_view kDigits = "00008fff137a";  // Runs of 0 and f make ties and carries.
  std::mt19937 random(1);
  for (int round = 0; round < 200'000; ++round) {
    std::string text(1 + random() % 24, '0');
    for (char& digit : text) digit = kDigits[random() % kDigits.size()];
    text.insert(random() % (text.size() + 1), ".");
    const int exponent = static_cast<int>(random() % 2400) - 1200;
    text += "p" + std::to_string(exponent);
    double expected = exponent > 0 ? HUGE_VAL : 0;  // It is left so if the value is out of range.
    std::from_chars(text.data(), text.data() + text.size(), expected, std::chars_format::hex);
    ASSERT_EQ(parse_hexadecimal(text), expected) << text;
  }
}
#endif

TEST(Integers, OverflowIsFoundExactly) {
  const auto fits = [](const std::string& expression) {
    return Module::check("const most = 9223372036854775807; const least = -most - 1; const a = " + expression + ";")
        .ok();
  };
  for (const char* expression :
       {"most + 0", "most + least", "least - 0", "-1 - most", "-1 - least", "most * -1", "-1 * most", "0 * least",
        "least * 1", "4294967296 * -2147483648", "3037000499 * 3037000499"}) {
    EXPECT_TRUE(fits(expression)) << expression;
  }
  for (const char* expression :
       {"most + 1", "least + -1", "least + least", "least - 1", "0 - least", "least * -1", "-1 * least",
        "least * least", "4294967296 * 2147483648", "4294967296 * 4294967296", "3037000500 * 3037000500"}) {
    EXPECT_FALSE(fits(expression)) << expression;
  }
}

}  // namespace
}  // namespace wgslc
