// IEEE-754 binary16, held in a double.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wgslc {

constexpr double kHalfMax = 65504;

// The spacing of binary16 values around `value`, as a power of two.
inline int half_ulp_exponent(double value) { return std::max(std::ilogb(value), -14) - 10; }

// Rounds a finite value to the nearest, with ties to even. The caller checks the range.
inline double round_to_half(double value) {
  const int exponent = half_ulp_exponent(value);
  return std::ldexp(std::nearbyint(std::ldexp(value, -exponent)), exponent);
}

// `value` is exactly a finite binary16.
inline uint32_t half_to_bits(double value) {
  const int exponent = half_ulp_exponent(value);
  const auto significand = static_cast<uint32_t>(std::ldexp(std::abs(value), -exponent));
  // A normal value's leading bit carries into the exponent field.
  return (std::signbit(value) ? 0x8000U : 0U) + (static_cast<uint32_t>(exponent + 24) << 10) + significand;
}

inline double half_from_bits(uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const uint32_t fraction = bits & 1023;
  double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

}  // namespace wgslc
