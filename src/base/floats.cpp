#include "base/floats.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <utility>

#include <fast_float/fast_float.h>

namespace wgslc {
namespace {

int64_t parse_exponent(std::string_view text) {
  int64_t size = 0;
  for (const char c : text) {
    if (c >= '0' && c <= '9') size = std::min<int64_t>(size * 10 + (c - '0'), INT32_MAX);
  }
  return text.find('-') == std::string_view::npos ? size : -size;
}

// Rounds `bits * 2^exponent` once, to the nearest and on a tie to the even. `bits` is below 2^63.
double scaled(uint64_t bits, int64_t exponent) {
  constexpr int kSmallestExponent = DBL_MIN_EXP - DBL_MANT_DIG;
  const int64_t dropped =
      std::max<int64_t>(static_cast<int>(std::bit_width(bits)) - DBL_MANT_DIG, kSmallestExponent - exponent);
  if (dropped >= 64) return 0;
  if (dropped > 0) {
    const uint64_t half = uint64_t{1} << (dropped - 1);
    const uint64_t is_odd = (bits >> dropped) & 1;
    bits = (bits + half - 1 + is_odd) >> dropped;
    exponent += dropped;
  }
  return std::ldexp(static_cast<double>(bits), static_cast<int>(std::min<int64_t>(exponent, DBL_MAX_EXP)));
}

// As in "1.5e+03".
std::string scientific(double magnitude, int decimals) {
  std::array<char, 48> text{};
  static_cast<void>(std::snprintf(text.data(), text.size(), "%.*e", decimals, magnitude));
  const std::string_view printed = text.data();
  if (decimals == 0) return std::string(printed);
  return printed[0] + ("." + std::string(printed.substr(printed.rfind('e') - decimals)));  // The point is the locale's.
}

std::string shortest(double number, bool is_float) {
  if (std::isnan(number)) return "nan";
  if (std::signbit(number)) return "-" + shortest(-number, is_float);
  if (std::isinf(number)) return "inf";
  std::string with_exponent;
  for (int decimals = 0; decimals < DBL_DECIMAL_DIG; ++decimals) {
    with_exponent = scientific(number, decimals);
    const double read = parse_decimal(with_exponent).value_or(0);
    if ((is_float ? static_cast<float>(read) : read) == number) break;
  }
  if (number >= 0x1p64) return with_exponent;

  const size_t mark = with_exponent.find('e');
  const auto before_point = static_cast<int>(parse_exponent(with_exponent.substr(mark))) + 1;
  std::string plain = with_exponent.substr(0, mark);
  std::erase(plain, '.');
  if (before_point <= 0) {
    plain = "0." + std::string(-before_point, '0') + plain;
  } else if (std::cmp_less(before_point, plain.size())) {
    plain.insert(before_point, ".");
  } else {
    plain = std::to_string(static_cast<uint64_t>(number));
  }
  return plain.size() <= with_exponent.size() ? plain : with_exponent;
}

}  // namespace

std::string shortest_decimal(float number) { return shortest(number, true); }
std::string shortest_decimal(double number) { return shortest(number, false); }

std::optional<double> parse_decimal(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [last, error] = fast_float::from_chars(text.data(), end, value);
  if (error == std::errc::invalid_argument || last != end) return std::nullopt;
  return value;
}

// fast_float reads no hexadecimal, and `strtod` depends on the locale.
double parse_hexadecimal(std::string_view text) {
  constexpr uint64_t kFull = uint64_t{1} << 58;  // More bits than a double has, and room for one more digit.
  const std::string_view digits = text.substr(0, text.find_first_of("pP"));
  int64_t exponent = parse_exponent(text.substr(digits.size()));
  uint64_t bits = 0;
  bool is_fraction = false;
  for (const char& c : digits) {
    if (c == '.') {
      is_fraction = true;
      continue;
    }
    uint64_t digit = 0;
    std::from_chars(&c, &c + 1, digit, 16);
    if (is_fraction) exponent -= 4;
    if (bits < kFull) {
      bits = bits * 16 + digit;
    } else {
      exponent += 4;
      if (digit != 0) bits |= 1;  // Further digits can only break a tie.
    }
  }
  return scaled(bits, exponent);
}

}  // namespace wgslc
