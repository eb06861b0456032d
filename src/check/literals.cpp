#include "check/literals.hpp"

#include <algorithm>
#include <charconv>

namespace wgslc {
namespace {

bool remove_hex_prefix(std::string_view& text) {
  const bool hex = text.size() > 2 && (text[1] == 'x' || text[1] == 'X');
  if (hex) text.remove_prefix(2);
  return hex;
}

Scalar scalar_of_suffix(std::string_view integer) {
  if (integer.back() == 'u') return integer.ends_with("lu") ? Scalar::u64 : Scalar::u32;
  if (integer.back() == 'i') return integer.ends_with("li") ? Scalar::i64 : Scalar::i32;
  return Scalar::abstract_int;
}

// The parts of a float literal, for the rare cases where the nearest double does not tell enough.
struct FloatParts {
  FloatParts(std::string_view text, bool hex) : digits(text.substr(0, text.find_first_of(hex ? "pP" : "eE"))) {
    for (const char c : text.substr(digits.size())) {
      if (c >= '0' && c <= '9') exponent = std::min<int64_t>(exponent * 10 + (c - '0'), INT32_MAX);
    }
    if (text.find('-') != std::string_view::npos) exponent = -exponent;
    first = digits.find_first_not_of("0.");
    const auto places = static_cast<int64_t>(std::min(digits.find('.'), digits.size()) - first);
    const int exponent_per_place = hex ? 4 : 1;  // A hexadecimal literal's exponent counts bits.
    is_large = !is_zero() && exponent + places * exponent_per_place > 0;
  }

  [[nodiscard]] bool is_zero() const { return first == std::string_view::npos; }
  [[nodiscard]] size_t significant_digits() const { return digits.find_last_not_of("0.") + 1 - first; }

  std::string_view digits;
  int64_t exponent = 0;
  size_t first = 0;  // The first digit that is not zero.
  bool is_large = false;
};

}  // namespace

Number parse_int_literal(std::string_view text, Fault& fault) {
  const Scalar scalar = scalar_of_suffix(text);
  std::string_view digits = text;
  const int base = remove_hex_prefix(digits) ? 16 : 10;
  uint64_t value = 0;
  const bool parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ec == std::errc();
  if (!parsed || (value > INT64_MAX && scalar != Scalar::u64)) {
    fault.raise("{} does not fit in '{}'", text, name_of(scalar));
  }
  const Lane lane = Lane::of_integer(static_cast<int64_t>(value));
  return {is_wide(scalar) ? lane : convert_lane(lane, Scalar::abstract_int, scalar, fault), scalar, fault};
}

bool rounds_to_largest_f32(std::string_view text, Number& number, Fault& fault) {
  constexpr double kHalfwayToInfinity = 0x1.ffffffp127;
  double value = 0;
  if (number.scalar() == Scalar::abstract_float) value = number.real();
  // With a suffix, it has already overflowed.
  if (number.scalar() == Scalar::f32) std::from_chars(text.data(), text.data() + text.size(), value);
  if (value <= FLT_MAX || value >= kHalfwayToInfinity) return false;
  fault.take();
  number = {Lane::of_real(FLT_MAX), number.scalar(), fault};
  return true;
}

Number parse_float_literal(std::string_view text, Fault& fault) {
  std::string_view digits = text;
  const bool hex = remove_hex_prefix(digits);
  Scalar scalar = Scalar::abstract_float;
  if ((text.back() == 'f' || text.back() == 'h') && (!hex || text.find_first_of("pP") != std::string_view::npos)) {
    scalar = text.back() == 'f' ? Scalar::f32 : Scalar::f16;
    digits.remove_suffix(1);
  }
  double value = 0;
  const auto form = hex ? std::chars_format::hex : std::chars_format::general;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value, form).ec != std::errc()) {
    if (FloatParts(digits, hex).is_large) fault.raise("{} does not fit in '{}'", text, name_of(scalar));
  }
  const Lane lane = convert_lane(Lane::of_real(value), Scalar::abstract_float, scalar, fault);
  if (hex && scalar != Scalar::abstract_float) {
    // A double holds this many hexadecimal digits exactly. More have more bits than any 'f32'.
    constexpr size_t kMostExactDigits = 12;
    const FloatParts parts(digits, hex);
    if (!parts.is_zero() && (value == 0 || lane.real() != value || parts.significant_digits() > kMostExactDigits)) {
      fault.raise("{} has no exact value in '{}'", text, name_of(scalar));
    }
  }
  return {lane, scalar, fault};
}

}  // namespace wgslc
