// Checks that the source is text at all, before it is lexed.
#pragma once

#include <string_view>

#include "base/diagnostics.hpp"

namespace wgslc {

// Stops unless `source` is UTF-8 with no byte-order mark and no NUL (§3.1).
void check_encoding(std::string_view source, Diagnostics& diagnostics);

}  // namespace wgslc
