// Arithmetic on the ranges of 32-bit integers. A range is in its type's own terms, so that of an i32 can be negative.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "lang/builtins.hpp"

namespace wgslc {

// Both ends belong to it.
struct Bounds {
  int64_t low = 0;
  int64_t high = 0;

  [[nodiscard]] constexpr bool is_exact() const { return low == high; }
  [[nodiscard]] constexpr bool contains(int64_t value) const { return low <= value && value <= high; }
  [[nodiscard]] constexpr bool contains(Bounds other) const { return low <= other.low && other.high <= high; }
};

// Wider than any type that has ranges.
constexpr Bounds kUnbounded{INT64_MIN, INT64_MAX};

// An i32, a u32, or a vector of either.
constexpr bool has_range(TypeId type) {
  return is_numeric(type) && (scalar_of(type) == Scalar::i32 || scalar_of(type) == Scalar::u32);
}

constexpr Bounds whole_range(TypeId type) {
  if (!has_range(type)) return kUnbounded;
  return scalar_of(type) == Scalar::i32 ? Bounds{INT32_MIN, INT32_MAX} : Bounds{0, UINT32_MAX};
}

// What is known of a value of `type` that would be in `range`, if it did not wrap.
constexpr Bounds wrapped(Bounds range, TypeId type) {
  return whole_range(type).contains(range) ? range : whole_range(type);
}

// The common part. There is none only in code that never runs, where any answer will do.
constexpr Bounds intersection(Bounds one, Bounds other) {
  const Bounds both{std::max(one.low, other.low), std::min(one.high, other.high)};
  return both.low <= both.high ? both : one;
}

// The values in `range` that can be in `relation` to a value in `other`.
Bounds narrowed(Bounds range, Builtin relation, Bounds other);

// Whether `unwrapped_result` knows a builtin, and so how many of its arguments it needs. Otherwise 0.
uint32_t ranged_arguments(Builtin builtin);

// The results of a builtin, before they wrap. Pass it through `wrapped`.
Bounds unwrapped_result(Builtin builtin, std::span<const Bounds> arguments);

}  // namespace wgslc
