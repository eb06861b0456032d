// WESL's rules on `private` that concern a declaration itself, and not the way to it.
#pragma once

#include "resolve/resolution.hpp"

namespace wgslc {

void check_visibility(const Resolution& resolution, Diagnostics& diagnostics);

}  // namespace wgslc
