// The expression of an `#if` or `#elif`.
#pragma once

#include "preprocess/macros.hpp"

namespace wgslc::preprocess {

// Reads the rest of the directive.
bool evaluate_condition(Scanner& line, Macros& macros, const Errors& errors);

}  // namespace wgslc::preprocess
