// The values of numeric literals (§3.5.2).
#pragma once

#include <string_view>

#include "eval/arithmetic.hpp"

namespace wgslc {

// `text` is a whole token of the right kind.
Number parse_int_literal(std::string_view text, Fault& fault);
Number parse_float_literal(std::string_view text, Fault& fault);

}  // namespace wgslc
