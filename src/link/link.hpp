// Writes a shader of many files as one file of plain WGSL.
#pragma once

#include <string>

#include "ir/program.hpp"
#include "resolve/resolution.hpp"

namespace wgslc {

// The shader has no errors.
std::string link(const Resolution& resolution, const Program& program, Diagnostics& diagnostics);

}  // namespace wgslc
