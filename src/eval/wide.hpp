// A number that is the sum of two doubles, and so has about 106 bits. Its arithmetic is Dekker's and Knuth's, which
// needs each operation to be rounded by itself. The values must stay below 2^996.
#pragma once

#include <cmath>

namespace wgslc {

struct Wide {
  constexpr Wide(double value = 0) : high(value) {}  // NOLINT(google-explicit-constructor)
  constexpr Wide(double high, double low) : high(high), low(low) {}

  static constexpr Wide sum(double a, double b) {
    const double total = a + b;
    const double from_b = total - a;
    return {total, (a - (total - from_b)) + (b - from_b)};
  }

  static constexpr Wide product(double a, double b) {
    const Wide x = in_halves(a);
    const Wide y = in_halves(b);
    const double total = a * b;
    return {total, (x.high * y.high - total) + x.high * y.low + x.low * y.high + x.low * y.low};
  }

  constexpr Wide operator-() const { return {-high, -low}; }

  friend constexpr Wide operator+(Wide a, Wide b) {
    const Wide highs = sum(a.high, b.high);
    return sum(highs.high, highs.low + (a.low + b.low));
  }

  friend constexpr Wide operator-(Wide a, Wide b) { return a + -b; }

  friend constexpr Wide operator*(Wide a, Wide b) {
    const Wide highs = product(a.high, b.high);
    return sum(highs.high, highs.low + (a.high * b.low + a.low * b.high));
  }

  friend constexpr Wide operator/(Wide a, Wide b) {
    const double first = a.high / b.high;
    return sum(first, (a - b * first).high / b.high);
  }

  [[nodiscard]] Wide scaled(int exponent) const { return {std::ldexp(high, exponent), std::ldexp(low, exponent)}; }

  [[nodiscard]] Wide square_root() const {
    const double first = std::sqrt(high);
    return first == 0 ? Wide() : sum(first, (*this - product(first, first)).high / (2 * first));
  }

  double high;  // The nearest double.
  double low = 0;

 private:
  // Of 26 bits each, so that their products are exact.
  static constexpr Wide in_halves(double value) {
    const double spread = value * (0x1p27 + 1);
    const double upper = spread - (spread - value);
    return {upper, value - upper};
  }
};

}  // namespace wgslc
