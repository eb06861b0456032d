#include "base/floats.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdint>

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

}  // namespace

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
