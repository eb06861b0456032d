#include "eval/arithmetic.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace wgslc {
namespace {

double largest_finite(Scalar scalar) {
  if (scalar == Scalar::f16) return kHalfMax;
  return scalar == Scalar::f32 ? FLT_MAX : DBL_MAX;
}

double round_to(Scalar scalar, double value) {
  if (scalar == Scalar::f32) return static_cast<float>(value);
  return scalar == Scalar::f16 && is_finite(value) ? round_to_half(value) : value;
}

bool in_finite_range(Scalar scalar, double value) { return std::abs(value) <= largest_finite(scalar); }

int64_t wrap_to(Scalar scalar, int64_t value) {
  if (scalar == Scalar::i32) return static_cast<int32_t>(value);
  return scalar == Scalar::u32 ? static_cast<uint32_t>(value) : value;
}

// The end of a message about a float past the range of its type. The usual 3.40282347e38 is a little too large.
std::string advise_extreme(Scalar scalar, double value) {
  const bool is_half = scalar == Scalar::f16;
  return format("; the {} '{}' is written '{}{}'", value < 0 ? "lowest" : "highest", is_half ? "f16" : "f32",
                value < 0 ? "-" : "", is_half ? "65504.0" : "3.4028234e38");
}

// Likewise for an abstract value that does not convert.
std::string advise_spelling(Lane lane, Scalar from, Scalar to) {
  if (!is_abstract(from)) return "";
  if (is_float(to)) return advise_extreme(to, lane.as_double(from));
  const int64_t value = lane.integer();
  if (is_wide(to) || value < INT32_MIN || value > UINT32_MAX) return "";
  if (to == Scalar::u32) return format("; for the same bits, write '{}u'", wrap_to(to, value));
  return format("; write '{}u' for a 'u32', or '{}' for an 'i32' with the same bits", value, wrap_to(to, value));
}

}  // namespace

Interval convertible_range(Scalar from, Scalar to) {
  // An f32 cannot hold the largest integers: these are the nearest below them.
  if (from == Scalar::f16) return {is_unsigned(to) ? 0 : -kHalfMax, kHalfMax};
  const bool narrow = from == Scalar::f32;
  if (to == Scalar::u64) return {0, 0x1p64 - (narrow ? 0x1p40 : 0x1p11)};
  if (to == Scalar::i64) return {-0x1p63, 0x1p63 - (narrow ? 0x1p39 : 0x1p10)};
  if (to == Scalar::u32) return {0, narrow ? 4294967040.0 : 4294967295.0};
  return {-2147483648.0, narrow ? 2147483520.0 : 2147483647.0};
}

namespace {

// Out of line, so that the usual cases below need no frame.
[[gnu::noinline]] Lane convert_any_lane(Lane lane, Scalar from, Scalar to, Fault& fault) {
  const double value = lane.as_double(from);
  if (to == Scalar::boolean) return Lane::of_integer(value != 0 ? 1 : 0);
  if (is_wide(from) && to == Scalar::f32) {
    // Not through a double, which would round twice.
    return Lane::of_real(from == Scalar::u64 ? static_cast<float>(lane.natural()) : static_cast<float>(lane.integer()));
  }
  if (is_float(to)) {
    if (in_finite_range(to, value)) return Lane::of_real(round_to(to, value));
  } else if (is_float(from)) {
    const Interval range = convertible_range(from, to);
    return Lane::of_whole(std::clamp(value, range.low, range.high));
  } else if (from != Scalar::abstract_int ||
             (wrap_to(to, lane.integer()) == lane.integer() && !(is_unsigned(to) && value < 0))) {
    return Lane::of_integer(wrap_to(to, lane.integer()));
  }
  fault.raise("{} does not fit in '{}'{}", Spelled{lane, from}, name_of(to), advise_spelling(lane, from, to));
  return Lane::of_integer(0);
}

}  // namespace

// Nearly every literal comes here, and is well inside its type.
Lane convert_lane(Lane lane, Scalar from, Scalar to, Fault& fault) {
  if (from == Scalar::abstract_float && to == Scalar::f32 && std::abs(lane.real()) <= FLT_MAX)
    return Lane::of_real(static_cast<float>(lane.real()));
  if (from == Scalar::abstract_int && is_integer(to) && lane.natural() <= INT32_MAX) return lane;
  return convert_any_lane(lane, from, to, fault);
}

Lane lane_from_word(uint32_t word, Scalar scalar, Fault& fault) {
  if (!is_float(scalar)) return Lane::of_integer(wrap_to(scalar, word));
  const double value = scalar == Scalar::f16 ? half_from_bits(word) : std::bit_cast<float>(word);
  if (is_finite(value)) return Lane::of_real(value);
  fault.raise("these bits are {} as an '{}', and a constant must be finite{}", is_nan(value) ? "a NaN" : "an infinity",
              name_of(scalar), is_nan(value) ? "" : advise_extreme(scalar, value));
  return Lane::of_integer(0);
}

Number Number::rounded(double value) const {
  const double result = round_to(scalar_, value);
  if (in_finite_range(scalar_, result)) return {Lane::of_real(result), scalar_, *fault_};
  fault_->raise(is_nan(value) ? "the result for {} is undefined, and an '{}' constant cannot be a NaN"
                              : "the result for {} does not fit in '{}'",
                text(), name_of(scalar_));
  return *this;
}

Number Number::wrapped(int64_t value) const { return {Lane::of_integer(wrap_to(scalar_, value)), scalar_, *fault_}; }

Number Number::overflow(std::string_view sign, Number other) const {
  fault_->raise("{} {} {} does not fit in '{}'", text(), sign, other.text(), name_of(scalar_));
  return *this;
}

Number Number::real_result(double value, std::string_view sign, Number other) const {
  const double result = round_to(scalar_, value);
  // Just past the largest f16 the spec allows either outcome. Browsers report the overflow, so this does too.
  const bool fits = in_finite_range(scalar_, scalar_ == Scalar::f16 ? static_cast<float>(value) : result);
  return fits ? Number(Lane::of_real(result), scalar_, *fault_) : overflow(sign, other);
}

// Concrete integers wrap.
Number Number::integer_result(int64_t value, bool overflowed, std::string_view sign, Number other) const {
  return overflowed && scalar_ == Scalar::abstract_int ? overflow(sign, other) : wrapped(value);
}

Number Number::operator+(Number other) const {
  if (is_float(scalar_)) return real_result(real() + other.real(), "+", other);
  const auto sum = static_cast<int64_t>(static_cast<uint64_t>(integer()) + static_cast<uint64_t>(other.integer()));
  const bool overflowed = (sum < integer()) != (other.integer() < 0);
  return integer_result(sum, overflowed, "+", other);
}

Number Number::operator-(Number other) const {
  if (is_float(scalar_)) return real_result(real() - other.real(), "-", other);
  const auto difference =
      static_cast<int64_t>(static_cast<uint64_t>(integer()) - static_cast<uint64_t>(other.integer()));
  const bool overflowed = (difference > integer()) != (other.integer() < 0);
  return integer_result(difference, overflowed, "-", other);
}

Number Number::operator*(Number other) const {
  if (is_float(scalar_)) return real_result(real() * other.real(), "*", other);
  const int64_t a = integer();
  const int64_t b = other.integer();
  const auto product = static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
  const bool overflowed = a == -1 ? b == INT64_MIN : a != 0 && product / a != b;  // Dividing by -1 could trap.
  return integer_result(product, overflowed, "*", other);
}

bool Number::quotient_overflows(Number other) const {
  if (scalar_ == Scalar::u64) return other.integer() == 0;
  return other.integer() == 0 ||
         (other.integer() == -1 && integer() == (scalar_ == Scalar::i32 ? INT32_MIN : INT64_MIN));
}

Number Number::operator/(Number other) const {
  if (other.lane_.as_double(scalar_) == 0) {
    const bool is_infinite = is_float(scalar_) && real() != 0;
    fault_->raise(Problem::division_by_zero, "{} is divided by zero{}", text(),
                  is_infinite ? ", and a constant must be finite" + advise_extreme(scalar_, real()) : "");
  }
  if (is_float(scalar_)) return real_result(real() / other.real(), "/", other);
  if (quotient_overflows(other)) return overflow("/", other);
  if (scalar_ == Scalar::u64) return wrapped(static_cast<int64_t>(lane_.natural() / other.lane_.natural()));
  return wrapped(integer() / other.integer());
}

Number Number::operator%(Number other) const {
  if (other.lane_.as_double(scalar_) == 0) fault_->raise(Problem::division_by_zero, "{} is divided by zero", text());
  const Number quotient = *this / other;
  return *this - other * (is_float(scalar_) ? rounded(std::trunc(quotient.real())) : quotient);
}

// The most negative integer is its own negation.
Number Number::operator-() const {
  return is_float(scalar_) ? rounded(-real()) : wrapped(static_cast<int64_t>(0 - static_cast<uint64_t>(integer())));
}

}  // namespace wgslc
