// Arithmetic in one of WGSL's scalar types, with every step rounded and checked (§6.2.1, §15.7).
#pragma once

#include <compare>
#include <string>
#include <utility>

#include "base/problems.hpp"
#include "base/text.hpp"
#include "ir/constants.hpp"

namespace wgslc {

// An argument of a fault that is spelled only if the message is wanted.
struct Spelled {
  Lane lane;
  Scalar scalar{};

  explicit operator Argument() const { return spell_lane(lane, scalar); }
};

// The first thing that went wrong in an evaluation. The values computed after it are meaningless, but harmless.
class Fault {
 public:
  // It has no message, which would take far longer than the arithmetic.
  static Fault silent() {
    Fault fault;
    fault.is_silent_ = true;
    return fault;
  }

  template <class... Arguments>
  void raise(Problem problem, std::string_view pattern, const Arguments&... arguments) {
    if (std::exchange(is_raised_, true)) return;
    problem_ = problem;
    if (!is_silent_) message_ = format(pattern, arguments...);
  }

  template <class... Arguments>
  void raise(std::string_view pattern, const Arguments&... arguments) {
    raise(Problem::not_representable, pattern, arguments...);
  }

  explicit operator bool() const { return is_raised_; }
  [[nodiscard]] Problem problem() const { return problem_; }

  // Clears it, and returns its message.
  std::string take() {
    is_raised_ = false;
    return std::exchange(message_, {});
  }

 private:
  bool is_raised_ = false;
  bool is_silent_ = false;
  Problem problem_{};
  std::string message_;
};

// A float is clamped to the values that both types can hold before it is converted to an integer.
struct Interval {
  double low;
  double high;
};
Interval convertible_range(Scalar from, Scalar to);

// The integer that stands for 1.0 when a u32 packs `count` normalized values (§17.9).
constexpr double norm_scale(uint32_t count, bool is_signed) { return (1U << (32 / count - (is_signed ? 1 : 0))) - 1; }

// §15.7.6 for floats, and §17.1.2 for the rest.
Lane convert_lane(Lane lane, Scalar from, Scalar to, Fault& fault);

// The scalar that memory holds as `word`.
Lane lane_from_word(uint32_t word, Scalar scalar, Fault& fault);

// A value that knows its type, so that formulas read as the spec writes them.
class Number {
 public:
  Number() = default;
  Number(Lane lane, Scalar scalar, Fault& fault) : lane_(lane), scalar_(scalar), fault_(&fault) {}

  [[nodiscard]] Lane lane() const { return lane_; }
  [[nodiscard]] Scalar scalar() const { return scalar_; }
  [[nodiscard]] int64_t integer() const { return lane_.integer(); }
  [[nodiscard]] double real() const { return lane_.real(); }
  [[nodiscard]] uint32_t bits() const { return static_cast<uint32_t>(integer()); }
  [[nodiscard]] Spelled text() const { return {lane_, scalar_}; }
  [[nodiscard]] Fault& fault() const { return *fault_; }

  // Other values of the same type.
  [[nodiscard]] Number rounded(double value) const;  // Raises a fault unless the result is finite.
  [[nodiscard]] Number wrapped(int64_t value) const;
  [[nodiscard]] Number whole(int value) const { return is_float(scalar_) ? rounded(value) : wrapped(value); }

  Number operator+(Number other) const;
  Number operator-(Number other) const;
  Number operator*(Number other) const;
  Number operator/(Number other) const;
  Number operator%(Number other) const;
  Number operator-() const;

  std::partial_ordering operator<=>(Number other) const {
    if (scalar_ == Scalar::u64) return lane_.natural() <=> other.lane_.natural();
    return is_float(scalar_) ? real() <=> other.real() : std::partial_ordering(integer() <=> other.integer());
  }

 private:
  [[nodiscard]] Number real_result(double value, std::string_view sign, Number other) const;
  [[nodiscard]] Number integer_result(int64_t value, bool overflowed, std::string_view sign, Number other) const;
  [[nodiscard]] Number overflow(std::string_view sign, Number other) const;
  [[nodiscard]] bool quotient_overflows(Number other) const;

  Lane lane_;
  Scalar scalar_;
  Fault* fault_;
};

}  // namespace wgslc
