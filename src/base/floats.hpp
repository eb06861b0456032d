// Floats to and from text, the same on every platform and in every locale. Not all standard libraries have `from_chars`
// and `to_chars` for them, and the tables of the second would be a seventh of the WebAssembly library.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wgslc {

// Both give the nearest value, which is infinite for a number that is too large and zero for one that is too small.

// Gives nothing unless the whole text is a number.
std::optional<double> parse_decimal(std::string_view text);

// The text is well formed, and has no `0x`: as in `1.8p-3` or `a.b`.
double parse_hexadecimal(std::string_view text);

// The fewest digits that read back as the number, with an exponent only if that is shorter.
std::string shortest_decimal(float number);
std::string shortest_decimal(double number);

}  // namespace wgslc
