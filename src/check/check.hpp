// The first step: from source text to a checked program.
#pragma once

#include <string_view>

#include "base/diagnostics.hpp"
#include "ir/program.hpp"

namespace wgslc {

// Reports every shader-creation error. `program` is whole only if there are none.
void check_module(std::string_view source, Extensions disabled, Program& program, Diagnostics& diagnostics);

}  // namespace wgslc
