// Each function brings its argument near zero by an identity, and sums a power series there.
#include "eval/maths.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "eval/wide.hpp"

namespace wgslc::maths {
namespace {

constexpr Wide kHalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr Wide kLn2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kTiny = 0x1p-60;  // Below this, a function that is like `x` near zero rounds to `x`.
constexpr double kHuge = 0x1p60;   // Above this, adding 1 to a square changes nothing.

using Coefficients = std::array<Wide, 17>;

// 1 / first!, 1 / (first + step)!, and so on.
constexpr Coefficients inverse_factorials(int first, int step) {
  Coefficients terms;
  Wide term = 1;
  for (int n = 0, made = 0; made < static_cast<int>(terms.size()); term = term / ++n) {
    if (n == first + (made * step)) terms[made++] = term;
  }
  return terms;
}

constexpr Coefficients kForExp = inverse_factorials(1, 1);
constexpr Coefficients kForSin = inverse_factorials(1, 2);
constexpr Coefficients kForCos = inverse_factorials(0, 2);
constexpr Coefficients kInverseOdds = [] {
  Coefficients terms;
  for (size_t i = 0; i < terms.size(); ++i) terms[i] = Wide(1) / static_cast<double>((2 * i) + 1);
  return terms;
}();

// The later terms are so small that plain doubles serve.
Wide series(const Coefficients& terms, Wide x) {
  constexpr size_t kWideTerms = 6;
  double tail = 0;
  for (size_t i = terms.size(); i-- > kWideTerms;) tail = tail * x.high + terms[i].high;
  Wide total = tail;
  for (size_t i = kWideTerms; i-- > 0;) total = total * x + terms[i];
  return total;
}

// ---- Exponentials. ----

// (1 + rest) * 2^exponent
struct Power {
  Wide rest;
  int exponent = 0;

  [[nodiscard]] Wide wide() const { return (rest + 1).scaled(exponent); }
  [[nodiscard]] Wide less_one() const { return exponent == 0 ? rest : wide() - 1; }
};

constexpr double kPastRange = 1100;  // As an exponent, it overflows or gives zero.

Power power_of_e(Wide x) {
  if (std::abs(x.high) > kPastRange) x = std::copysign(kPastRange, x.high);
  const double exponent = std::floor((x.high / kLn2.high) + 0.5);
  const Wide rest = x - kLn2 * exponent;
  return {rest * series(kForExp, rest), static_cast<int>(exponent)};
}

// Half of e^x, for one that is too large for its inverse to count.
double half_of_power(double x) {
  Power power = power_of_e(x);
  --power.exponent;
  return power.wide().high;
}

constexpr double kOneSided = 40;

// ---- Logarithms. ----

// Of 1 + x, where that is within a factor of the square root of 2 from 1.
Wide log_near_one(Wide x) {
  const Wide ratio = x / (x + 2);
  return (ratio * series(kInverseOdds, ratio * ratio)).scaled(1);
}

// rest + exponent * ln(2)
struct Logarithm {
  Wide rest;
  double exponent = 0;

  [[nodiscard]] Wide wide() const { return rest + kLn2 * exponent; }
};

Logarithm logarithm(Wide x) {
  constexpr double kRootOfHalf = 0.7071;
  int exponent = 0;
  if (std::frexp(x.high, &exponent) < kRootOfHalf) --exponent;
  return {log_near_one(x.scaled(-exponent) - 1), static_cast<double>(exponent)};
}

Wide log_of_one_plus(Wide x) { return x.high < 0.25 ? log_near_one(x) : logarithm(x + 1).wide(); }

// ---- Angles. ----

// rest + quarters * pi / 2
struct Angle {
  Wide rest;
  uint32_t quarters = 0;

  [[nodiscard]] Wide sine() const {
    const Wide square = -(rest * rest);
    const Wide value = quarters % 2 == 0 ? rest * series(kForSin, square) : series(kForCos, square);
    return quarters % 4 < 2 ? value : -value;
  }
  [[nodiscard]] Wide cosine() const { return Angle{rest, quarters + 1}.sine(); }
};

// The 32 bits of 2 / pi that end `last` places after the point.
uint32_t bits_of_two_over_pi(int last) {
  static constexpr uint32_t kWords[] = {
      0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561,
      0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484,
      0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f,
      0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b,
      0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab, 0xf0cfbc20, 0x9af4361d};
  if (last <= 0) return 0;
  const int word = (last - 1) / 32;
  const uint64_t both = (word == 0 ? 0 : uint64_t{kWords[word - 1]} << 32) | kWords[word];
  return static_cast<uint32_t>(both >> ((32 * (word + 1)) - last));
}

// Payne and Hanek's way: of x * 2 / pi, it computes only the bits from the twos down, and enough of those that a
// hundred are left however near x is to a multiple of pi / 2.
Angle reduce(double x) {
  if (std::abs(x) <= kHalfPi.high / 2) return {x};
  constexpr int kLimbs = 7;
  constexpr int kFractionBits = (32 * kLimbs) - 2;
  constexpr int kDigits = std::numeric_limits<double>::digits;
  int exponent = 0;
  const auto digits = static_cast<uint64_t>(std::ldexp(std::frexp(std::abs(x), &exponent), kDigits));

  std::array<uint32_t, kLimbs> product{};  // The lowest first.
  for (const int half : {0, 1}) {
    uint64_t carry = 0;
    for (int i = 0; i + half < kLimbs; ++i) {
      const uint64_t factor = bits_of_two_over_pi(exponent - kDigits + kFractionBits - (32 * i));
      carry += factor * static_cast<uint32_t>(digits >> (32 * half)) + product[i + half];
      product[i + half] = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
  }

  constexpr uint32_t kQuarter = 1U << 30;
  const uint32_t quarters = (product.back() + (kQuarter / 2)) / kQuarter;
  Wide fraction = std::ldexp(static_cast<int32_t>(product.back() - (quarters * kQuarter)), -30);
  for (int i = kLimbs - 1; i-- > 0;) fraction = fraction + std::ldexp(product[i], (32 * i) - kFractionBits);
  return x < 0 ? Angle{-fraction * kHalfPi, 4 - quarters} : Angle{fraction * kHalfPi, quarters};
}

// Of a point with no negative coordinate, other than the origin.
Wide angle_of(Wide y, Wide x) {
  if (y.high > x.high) return kHalfPi - angle_of(x, y);  // NOLINT(readability-suspicious-call-argument)
  if (y.high / x.high < kTiny) return y.high / x.high;
  int exponent = 0;
  std::frexp(x.high, &exponent);
  Wide tangent = y.scaled(-exponent) / x.scaled(-exponent);
  constexpr int kHalvings = 2;
  for (int i = 0; i < kHalvings; ++i) tangent = tangent / ((tangent * tangent + 1).square_root() + 1);
  return (tangent * series(kInverseOdds, -(tangent * tangent))).scaled(kHalvings);
}

Wide other_side(double x) { return (Wide::sum(1, -x) * Wide::sum(1, x)).square_root(); }

// An odd function, from what it gives for a positive argument that is not tiny.
template <class OfPositive>
double odd(double x, OfPositive of_positive) {
  return std::abs(x) < kTiny ? x : std::copysign(Wide(of_positive(std::abs(x))).high, x);
}

}  // namespace

double exp(double x) { return power_of_e(x).wide().high; }
double exp2(double x) { return power_of_e(kLn2 * std::clamp(x, -kPastRange, kPastRange)).wide().high; }
double log(double x) { return x > 0 ? logarithm(x).wide().high : (x == 0 ? -HUGE_VAL : kNan); }

double log2(double x) {
  if (x <= 0) return log(x);
  const Logarithm parts = logarithm(x);
  return (parts.rest / kLn2 + parts.exponent).high;
}

double pow(double base, double exponent) {
  if (base == 0) return 0;
  // Even the logarithm that is nearest to zero takes such an exponent past the range.
  return power_of_e(logarithm(base).wide() * std::clamp(exponent, -0x1p100, 0x1p100)).wide().high;
}

double sin(double x) { return std::abs(x) < kTiny ? x : reduce(x).sine().high; }
double cos(double x) { return reduce(x).cosine().high; }

double tan(double x) {
  const Angle angle = reduce(x);
  return std::abs(x) < kTiny ? x : (angle.sine() / angle.cosine()).high;
}

double atan2(double y, double x) {
  const Wide angle = y == 0 ? Wide() : angle_of(std::abs(y), std::abs(x));
  return std::copysign((std::signbit(x) ? kHalfPi.scaled(1) - angle : angle).high, y);
}

double atan(double x) { return atan2(x, 1); }

double asin(double x) {
  return std::abs(x) > 1 ? kNan : odd(x, [](double size) { return angle_of(size, other_side(size)); });
}

double acos(double x) {
  if (std::abs(x) > 1) return kNan;
  const Wide angle = angle_of(other_side(x), std::abs(x));
  return (x < 0 ? kHalfPi.scaled(1) - angle : angle).high;
}

double sinh(double x) {
  return odd(x, [](double size) {
    if (size > kOneSided) return half_of_power(size);
    const Wide rise = power_of_e(size).less_one();
    return (rise + rise / (rise + 1)).high / 2;
  });
}

double cosh(double x) {
  if (std::abs(x) > kOneSided) return half_of_power(std::abs(x));
  const Wide power = power_of_e(x).wide();
  return (power + Wide(1) / power).high / 2;
}

double tanh(double x) {
  return odd(x, [](double size) {
    const Wide rise = power_of_e(2 * std::min(size, kOneSided)).less_one();
    return rise / (rise + 2);
  });
}

double asinh(double x) {
  return odd(x, [](double size) {
    if (size > kHuge) return logarithm(size).wide() + kLn2;
    const Wide square = Wide::product(size, size);
    return log_of_one_plus(square / ((square + 1).square_root() + 1) + size);
  });
}

double acosh(double x) {
  if (x < 1) return kNan;
  if (x > kHuge) return asinh(x);
  const Wide above = Wide::sum(x, -1);
  return log_of_one_plus(above + (above * (above + 2)).square_root()).high;
}

double atanh(double x) {
  if (std::abs(x) >= 1) return std::abs(x) == 1 ? std::copysign(HUGE_VAL, x) : kNan;
  return odd(x, [](double size) { return log_of_one_plus(Wide(2 * size) / Wide::sum(1, -size)).scaled(-1); });
}

}  // namespace wgslc::maths
