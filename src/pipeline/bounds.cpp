#include "pipeline/bounds.hpp"

#include <bit>

namespace wgslc {
namespace {

// For an operation that is monotonic in each argument.
template <class Operation>
Bounds from_corners(Bounds a, Bounds b, Operation operation) {
  const auto [low, high] = std::minmax(
      {operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low), operation(a.high, b.high)});
  return {low, high};
}

Bounds minimum(Bounds a, Bounds b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }
Bounds maximum(Bounds a, Bounds b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }

Bounds product(Bounds a, Bounds b) {
  if (a.high > INT32_MAX && b.high > INT32_MAX) return kUnbounded;  // Only such a product can pass 2^63.
  return from_corners(a, b, [](int64_t x, int64_t y) { return x * y; });
}

// Dividing by 0 is like dividing by 1, for the quotient and for the remainder.
Bounds quotient(Bounds a, Bounds b) {
  if (b.low < 0) return kUnbounded;
  return from_corners(a, maximum(b, {1, 1}), [](int64_t x, int64_t y) { return x / y; });
}

Bounds remainder_of(Bounds a, Bounds b) {
  const int64_t largest = std::max({-b.low, b.high, int64_t{1}}) - 1;
  return {std::clamp(a.low, -largest, int64_t{0}), std::clamp(a.high, int64_t{0}, largest)};
}

// A count is taken modulo 32.
Bounds shift_count(Bounds count) {
  return count.low / 32 == count.high / 32 ? Bounds{count.low % 32, count.high % 32} : Bounds{0, 31};
}

Bounds common_bits(Bounds a, Bounds b) {
  if (a.low < 0 && b.low < 0) return kUnbounded;
  return {0, std::min(a.low < 0 ? b.high : a.high, b.low < 0 ? a.high : b.high)};
}

Bounds any_bits(Bounds a, Bounds b) {
  if (a.low < 0 || b.low < 0) return kUnbounded;
  return {0, (int64_t{1} << std::bit_width(static_cast<uint64_t>(a.high | b.high))) - 1};
}

}  // namespace

Bounds narrowed(Bounds range, Builtin relation, Bounds other) {
  if (relation == Builtin::less) return intersection(range, {range.low, other.high - 1});
  if (relation == Builtin::less_equal) return intersection(range, {range.low, other.high});
  if (relation == Builtin::greater) return intersection(range, {other.low + 1, range.high});
  if (relation == Builtin::greater_equal) return intersection(range, {other.low, range.high});
  if (relation == Builtin::equal) return intersection(range, other);
  // To differ from a value says something only where that is an end of the range.
  if (other.is_exact() && other.low == range.low) return narrowed(range, Builtin::greater, other);
  if (other.is_exact() && other.high == range.high) return narrowed(range, Builtin::less, other);
  return range;
}

uint32_t ranged_arguments(Builtin builtin) {
  switch (builtin) {
    case Builtin::negate:
    case Builtin::abs:
    case Builtin::countOneBits:
    case Builtin::countLeadingZeros:
    case Builtin::countTrailingZeros: return 1;
    case Builtin::add:
    case Builtin::subtract:
    case Builtin::multiply:
    case Builtin::divide:
    case Builtin::remainder:
    case Builtin::shift_left:
    case Builtin::shift_right:
    case Builtin::bit_and:
    case Builtin::bit_or:
    case Builtin::bit_xor:
    case Builtin::min:
    case Builtin::max:
    case Builtin::select: return 2;
    case Builtin::clamp: return 3;
    default: return 0;
  }
}

Bounds unwrapped_result(Builtin builtin, std::span<const Bounds> arguments) {
  const Bounds a = arguments.front();
  const Bounds b = arguments.back();
  switch (builtin) {
    case Builtin::negate: return {-a.high, -a.low};
    case Builtin::abs: return {std::max({a.low, -a.high, int64_t{0}}), std::max(-a.low, a.high)};
    case Builtin::countOneBits:
    case Builtin::countLeadingZeros:
    case Builtin::countTrailingZeros: return {0, 32};
    case Builtin::add: return {a.low + b.low, a.high + b.high};
    case Builtin::subtract: return {a.low - b.high, a.high - b.low};
    case Builtin::multiply: return product(a, b);
    case Builtin::divide: return quotient(a, b);
    case Builtin::remainder: return remainder_of(a, b);
    case Builtin::shift_left:
      return from_corners(a, shift_count(b), [](int64_t x, int64_t count) { return x * (int64_t{1} << count); });
    case Builtin::shift_right: return from_corners(a, shift_count(b), [](int64_t x, int64_t n) { return x >> n; });
    case Builtin::bit_and: return common_bits(a, b);
    case Builtin::bit_or:
    case Builtin::bit_xor: return any_bits(a, b);
    case Builtin::min: return minimum(a, b);
    case Builtin::max: return maximum(a, b);
    case Builtin::select: return {std::min(a.low, b.low), std::max(a.high, b.high)};
    case Builtin::clamp: return minimum(maximum(a, arguments[1]), b);
    default: return kUnbounded;
  }
}

}  // namespace wgslc
