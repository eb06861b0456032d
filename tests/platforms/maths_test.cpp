// The elementary functions against the standard library's in `long double`, which has eleven more bits on x86-64.
#include "eval/maths.hpp"

#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <random>
#include <vector>

namespace wgslc {
namespace {

/// Of every size and both signs, and many of the sizes that shaders have.
std::vector<double> arguments(uint32_t seed) {
  std::mt19937_64 random(seed);
  std::vector<double> values{
      0,     1,     -1,   0.5,  2,        1 - 0x1p-53,           1 + 0x1p-52, DBL_MAX, -DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
      709.7, 710.4, -745, M_PI, M_PI / 2, 0x1.6ac5b262ca1ffp+849 /* The nearest to a multiple of pi / 2. */};
  for (int i = 0; i < 20'000; ++i) {
    const double fraction = std::ldexp(static_cast<double>(static_cast<int64_t>(random())), -63);
    const int spread = i % 4 == 0 ? 1023 : 9;
    values.push_back(std::ldexp(fraction, static_cast<int>(random() % (2 * spread)) - spread));
    if (i % 8 == 0) values.push_back(1 + std::ldexp(fraction, -static_cast<int>(random() % 50)));
  }
  return values;
}

testing::AssertionResult is_nearest(double found, long double exact) {
  const auto rounded = static_cast<double>(exact);
  if (found == rounded || (std::isnan(found) && std::isnan(rounded))) return testing::AssertionSuccess();
  // A subnormal result is rounded twice.
  const long double allowed = LDBL_MANT_DIG > DBL_MANT_DIG && std::abs(rounded) > DBL_MIN ? 0.505L : 2;
  if (std::abs(found - exact) <= allowed * std::abs(std::nextafter(found, rounded) - found))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(found) << " is not " << testing::PrintToString(rounded);
}

TEST(Maths, OneArgument) {
  struct Function {
    const char* name;
    double (*ours)(double);
    long double (*exact)(long double);
  };
  const Function functions[] = {
      {"exp", maths::exp, std::exp},      {"exp2", maths::exp2, std::exp2},    {"log", maths::log, std::log},
      {"log2", maths::log2, std::log2},   {"sin", maths::sin, std::sin},       {"cos", maths::cos, std::cos},
      {"tan", maths::tan, std::tan},      {"asin", maths::asin, std::asin},    {"acos", maths::acos, std::acos},
      {"atan", maths::atan, std::atan},   {"sinh", maths::sinh, std::sinh},    {"cosh", maths::cosh, std::cosh},
      {"tanh", maths::tanh, std::tanh},   {"asinh", maths::asinh, std::asinh}, {"acosh", maths::acosh, std::acosh},
      {"atanh", maths::atanh, std::atanh}};
  for (const auto& [name, ours, exact] : functions) {
    for (const double x : arguments(1))
      ASSERT_TRUE(is_nearest(ours(x), exact(x))) << name << " of " << std::hexfloat << x;
  }
}

TEST(Maths, TwoArguments) {
  const std::vector<double> first = arguments(2);
  const std::vector<double> second = arguments(3);
  for (size_t i = 0; i < first.size(); ++i) {
    for (const long double b : {second[i], second[i % 17]}) {
      const long double a = first[i];
      ASSERT_TRUE(is_nearest(maths::atan2(a, b), std::atan2(a, b))) << a << ", " << b;
      if (a <= 0) continue;
      ASSERT_TRUE(is_nearest(maths::pow(a, b), std::pow(a, b))) << a << ", " << b;
    }
  }
}

TEST(Maths, WholeResultsAreExact) {
  for (int exponent = -1074; exponent < 1024; ++exponent) {
    ASSERT_EQ(maths::exp2(exponent), std::ldexp(1, exponent));
    ASSERT_EQ(maths::log2(std::ldexp(1, exponent)), exponent);
  }
  EXPECT_EQ(maths::pow(10, 22), 1e22);
  EXPECT_EQ(maths::pow(81, 0.25), 3);
}

}  // namespace
}  // namespace wgslc
