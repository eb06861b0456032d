// Checks what the layers after the checker take for granted. Builds with assertions run it on every valid program.
#pragma once

#include <string>

#include "ir/program.hpp"

namespace wgslc {

// The first broken invariant, as "%12: an operand is abstract", or empty if there is none.
std::string verify(const Program& program);

}  // namespace wgslc
