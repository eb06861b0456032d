// Writes a shader of many files as one file of plain WGSL.
#pragma once

#include <string>

#include "resolve/resolution.hpp"

namespace wgslc {

// `resolution` has no errors.
std::string link(const Resolution& resolution, Diagnostics& diagnostics);

}  // namespace wgslc
