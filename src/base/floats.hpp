// Text to `double`, the same on every platform and in every locale. Not all standard libraries have `from_chars` for
// it.
#pragma once

#include <optional>
#include <string_view>

namespace wgslc {

// Both give the nearest value, which is infinite for a number that is too large and zero for one that is too small.

// Gives nothing unless the whole text is a number.
std::optional<double> parse_decimal(std::string_view text);

// The text is well formed, and has no `0x`: as in `1.8p-3` or `a.b`.
double parse_hexadecimal(std::string_view text);

}  // namespace wgslc
