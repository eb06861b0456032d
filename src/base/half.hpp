// IEEE-754 binary16, held in a double, and the tests for special values.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace wgslc {

constexpr double kHalfMax = 65504;

// These read the bits. The linker may replace std::isfinite and std::isnan with the copies of a host that is built with
// -ffast-math, which assume the answer.
constexpr uint64_t kInfinityBits = uint64_t{0x7ff} << 52;
constexpr uint64_t magnitude_bits(double value) { return std::bit_cast<uint64_t>(value) << 1 >> 1; }
constexpr bool is_finite(double value) { return magnitude_bits(value) < kInfinityBits; }
constexpr bool is_nan(double value) { return magnitude_bits(value) > kInfinityBits; }

constexpr int kExponentBias = 1023;  // Of a double.

// Much faster than `ldexp`, for an exponent that a normal double has.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + kExponentBias) << 52);
}

// The spacing of binary16 values around `value`, as a power of two.
constexpr int half_ulp_exponent(double value) {
  constexpr int kLeastExponent = -14;
  constexpr int kFractionBits = 10;
  return std::max(static_cast<int>(magnitude_bits(value) >> 52) - kExponentBias, kLeastExponent) - kFractionBits;
}

// Rounds a finite value to the nearest, with ties to even. The caller checks the range.
inline double round_to_half(double value) {
  const int exponent = half_ulp_exponent(value);
  return std::nearbyint(value * power_of_two(-exponent)) * power_of_two(exponent);
}

// `value` is exactly a finite binary16.
inline uint32_t half_to_bits(double value) {
  const int exponent = half_ulp_exponent(value);
  const auto significand = static_cast<uint32_t>(std::abs(value) * power_of_two(-exponent));
  // A normal value's leading bit carries into the exponent field.
  return (std::signbit(value) ? 0x8000U : 0U) + (static_cast<uint32_t>(exponent + 24) << 10) + significand;
}

inline double half_from_bits(uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const uint32_t fraction = bits & 1023;
  double magnitude = exponent == 0 ? fraction * power_of_two(-24) : (fraction + 1024) * power_of_two(exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

}  // namespace wgslc
