#include "check/literals.hpp"

#include <cfloat>
#include <charconv>

#include "base/floats.hpp"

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

// From the first digit that is not zero to the last, with the point if it lies between them.
size_t significant_digits(std::string_view hexadecimal) {
  const std::string_view digits = hexadecimal.substr(0, hexadecimal.find_first_of("pP"));
  const size_t first = digits.find_first_not_of("0.");
  return first == std::string_view::npos ? 0 : digits.find_last_not_of("0.") + 1 - first;
}

}  // namespace

Number parse_int_literal(std::string_view text, Fault& fault) {
  // Most are one digit, which fits any type.
  if (text.size() == 1 || (text.size() == 2 && text[1] > '9'))
    return {Lane::of_integer(text[0] - '0'), scalar_of_suffix(text), fault};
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
  if (number.scalar() == Scalar::f32) value = parse_decimal(text.substr(0, text.size() - 1)).value_or(0);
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
  double value = hex ? parse_hexadecimal(digits) : parse_decimal(digits).value_or(0);
  if (value > DBL_MAX) {
    fault.raise("{} does not fit in '{}'", text, name_of(scalar));
    value = 0;
  }
  if (scalar == Scalar::abstract_float) return {Lane::of_real(value), scalar, fault};
  const Lane lane = convert_lane(Lane::of_real(value), Scalar::abstract_float, scalar, fault);
  if (hex) {
    // A double holds this many hexadecimal digits exactly. More have more bits than any 'f32'.
    constexpr size_t kMostExactDigits = 12;
    const size_t count = significant_digits(digits);
    if (count > 0 && (value == 0 || lane.real() != value || count > kMostExactDigits)) {
      fault.raise("{} has no exact value in '{}'", text, name_of(scalar));
    }
  }
  return {lane, scalar, fault};
}

}  // namespace wgslc
