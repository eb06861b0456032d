// Checks that a file is text at all, before it is read.
#pragma once

#include <string_view>

#include "base/diagnostics.hpp"

namespace wgslc {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// Stops unless `source`, which lies at `start` in the sources, is UTF-8 with no byte-order mark and no NUL (§3.1).
void check_encoding(std::string_view source, uint32_t start, Diagnostics& diagnostics);

}  // namespace wgslc
