// Checked code as text, for people who work on the compiler.
#pragma once

#include <string>

#include "ir/program.hpp"

namespace wgslc {

// The variables, the override code and the functions. A line names the instruction's structure in `inst`, and its
// fields. `%3` is the result of an instruction, and `$3` that of one in the override code.
std::string dump(const Program& program);

}  // namespace wgslc
