// The values of numeric literals (§3.5.2).
#pragma once

#include <string_view>

#include "eval/arithmetic.hpp"

namespace wgslc {

// `text` is a whole token of the right kind.
Number parse_int_literal(std::string_view text, Fault& fault);
Number parse_float_literal(std::string_view text, Fault& fault);

// If a float literal is past the largest f32 but rounds to it, makes `number` that, with no fault.
bool rounds_to_largest_f32(std::string_view text, Number& number, Fault& fault);

}  // namespace wgslc
