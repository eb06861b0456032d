// The constant kernels of component-wise builtins. Each follows the formula that the builtin's accuracy is inherited
// from (§15.7.4), so that an overflow on the way is an error too. Only the first fault is reported, and C++ leaves the
// order of operands open, so no operator here has two operands that could fail.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "eval/arithmetic.hpp"
#include "eval/maths.hpp"

namespace wgslc {

// One lane of each argument.
struct Lanes {
  static constexpr int64_t kLongestShift = 63;  // Of an abstract integer, in C++. WGSL allows any count.

  Number a, b, c, d;

  Number add() const { return a + b; }
  Number subtract() const { return a - b; }
  Number multiply() const { return a * b; }
  Number divide() const { return a / b; }
  Number remainder() const { return a % b; }
  Number negate() const { return -a; }
  Number logical_not() const { return a.wrapped(a.integer() ^ 1); }
  Number complement() const { return a.wrapped(~a.integer()); }
  Number bit_and() const { return a.wrapped(a.integer() & b.integer()); }
  Number bit_or() const { return a.wrapped(a.integer() | b.integer()); }
  Number bit_xor() const { return a.wrapped(a.integer() ^ b.integer()); }
  Number shift_right() const { return shifted_right(a, std::min<int64_t>(b.integer(), kLongestShift)); }
  static Number shifted_right(Number value, int64_t count) {
    const bool is_logical = is_unsigned(value.scalar());
    return value.wrapped(is_logical ? static_cast<int64_t>(value.lane().natural() >> count) : value.integer() >> count);
  }

  Number shift_left() const {
    const int64_t count = std::min<int64_t>(b.integer(), kLongestShift);
    const Number result = a.wrapped(a.integer() << count);
    if (shifted_right(result, count).integer() != a.integer() || (b.integer() > count && a.integer() != 0)) {
      a.fault().raise("{} << {} does not fit in '{}'", a.text(), b.text(), name_of(a.scalar()));
    }
    return result;
  }

  Number abs() const {
    if (is_float(a.scalar())) return a.rounded(std::abs(a.real()));
    return a < a.whole(0) ? -a : a;
  }

  Number sign() const { return a.whole((a > a.whole(0) ? 1 : 0) - (a < a.whole(0) ? 1 : 0)); }
  Number min() const { return std::min(a, b); }
  Number max() const { return std::max(a, b); }
  Number clamp() const { return std::min(std::max(a, b), c); }
  Number saturate() const { return std::clamp(a, a.whole(0), a.whole(1)); }
  Number step() const { return a.whole(a <= b ? 1 : 0); }
  Number degrees() const { return a.rounded(a.real() * (180 / std::numbers::pi)); }
  Number radians() const { return a.rounded(a.real() * (std::numbers::pi / 180)); }
  Number fract() const { return a - a.rounded(std::floor(a.real())); }
  Number inverse_sqrt() const { return a.rounded(1 / std::sqrt(a.real())); }
  Number atan2() const { return a.rounded(maths::atan2(a.real(), b.real())); }
  Number fma() const { return a * b + c; }

  Number mix() const {
    const Number from_a = a * (a.whole(1) - c);
    return from_a + b * c;
  }

  Number ldexp() const {
    constexpr int64_t kAlwaysUnderflows = -4096;  // It keeps the exponent within an int.
    return a.rounded(std::ldexp(a.real(), static_cast<int>(std::max<int64_t>(b.integer(), kAlwaysUnderflows))));
  }

  Number pow() const {
    const bool in_domain = a.real() > 0 || (a.real() == 0 && b.real() > 0);
    return a.rounded(in_domain ? maths::pow(a.real(), b.real()) : NAN);
  }

  Number smoothstep() const {
    const Number along = c - a;
    const Number t = Lanes{along / (b - a)}.saturate();
    return t * t * (a.whole(3) - a.whole(2) * t);
  }

  Number quantize() const { return a.rounded(convert_lane(a.lane(), Scalar::f32, Scalar::f16, a.fault()).real()); }

  // The bits of the first argument's type, and its value in them.
  int width() const { return static_cast<int>(bits_of(a.scalar())); }
  uint64_t bits() const { return is_wide(a.scalar()) ? a.lane().natural() : a.bits(); }

  Number leading_zeros() const { return a.wrapped(width() - static_cast<int>(std::bit_width(bits()))); }
  Number trailing_zeros() const { return a.wrapped(std::min(std::countr_zero(bits()), width())); }
  Number one_bits() const { return a.wrapped(std::popcount(bits())); }
  Number first_leading_bit() const {
    const uint64_t differing = a < a.whole(0) ? ~a.lane().natural() : bits();  // From the sign.
    return a.wrapped(static_cast<int>(std::bit_width(differing)) - 1);
  }
  Number first_trailing_bit() const { return a.wrapped(bits() == 0 ? -1 : std::countr_zero(bits())); }
  Number reverse_bits() const {
    uint64_t reversed = 0;
    for (int bit = 0; bit < width(); ++bit) reversed |= (bits() >> bit & 1) << (width() - 1 - bit);
    return a.wrapped(static_cast<int64_t>(reversed));
  }

  // The rule `bit_range` has made sure that the field lies within 32 bits.
  Number extract_bits() const {
    if (c.integer() == 0) return a.whole(0);
    const Number at_top = a.wrapped(a.integer() << (32 - b.integer() - c.integer()));
    return a.wrapped(at_top.integer() >> (32 - c.integer()));
  }

  Number insert_bits() const {
    const int64_t mask = ((int64_t{1} << d.integer()) - 1) << c.integer();
    return a.wrapped((a.integer() & ~mask) | (b.integer() << c.integer() & mask));
  }
};

}  // namespace wgslc
