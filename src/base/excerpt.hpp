// The piece of a line that a message shows.
#pragma once

#include <cstddef>
#include <string_view>

#include "wgslc/diagnostic.hpp"

namespace wgslc {

// Of the line of `text` that has the offset `begin`. The work is bounded, however long the line is.
Excerpt excerpt_of(std::string_view text, size_t begin, size_t length);

}  // namespace wgslc
