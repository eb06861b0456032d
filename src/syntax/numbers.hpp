// The spelling of numeric literals (§3.5.2).
#pragma once

#include <string_view>

#include "syntax/tokens.hpp"

namespace wgslc {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_hex_digit(char c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
constexpr bool has_hex_prefix(const char* number) { return number[0] == '0' && (number[1] | 0x20) == 'x'; }
constexpr bool is_exponent_mark(char c, bool hex) { return (c | 0x20) == (hex ? 'p' : 'e'); }

struct NumberSpelling {
  TokenKind kind = TokenKind::invalid;
  std::string_view fault;  // If it is invalid.
};

// `text` is part of a file: a number, with any letters and digits that touch it.
[[gnu::noinline]] inline NumberSpelling read_number(std::string_view text) {
  const char* const first = text.data();
  const bool hex = has_hex_prefix(first) && (is_hex_digit(first[2]) || (first[2] == '.' && is_hex_digit(first[3])));
  const auto digits = [hex](const char* at) {
    while (hex ? is_hex_digit(*at) : is_digit(*at)) ++at;
    return at;
  };

  const char* at = digits(hex ? first + 2 : first);
  const bool leading_zero = !hex && first[0] == '0' && at - first > 1;
  const bool point = *at == '.';
  if (point) at = digits(at + 1);

  const char* power = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
  const bool exponent = is_exponent_mark(*at, hex) && is_digit(*power);
  if (exponent) {
    for (at = power; is_digit(*at);) ++at;
  }

  const bool whole = !point && !exponent;
  // naga's suffixes for 64 bits. They are tokens everywhere, so that WESL's conditions can hide them.
  if (whole && *at == 'l' && (at[1] == 'i' || at[1] == 'u')) ++at;
  const bool float_suffix = (*at == 'f' || *at == 'h') && (!hex || exponent);
  if (float_suffix || (whole && (*at == 'i' || *at == 'u'))) ++at;

  if (whole && leading_zero) return {.fault = "a whole number must not begin with 0; WGSL has no octal"};
  if (at != first + text.size()) {
    return {.fault = whole ? "this is not a number; a whole number's suffix is one of 'i', 'u', 'f' and 'h'"
                           : "this is not a number; after a point or an exponent, the suffix is 'f' or 'h'"};
  }
  return {.kind = whole && !float_suffix ? TokenKind::int_literal : TokenKind::float_literal};
}

}  // namespace wgslc
