#pragma once

#include <cstddef>

namespace wgslc {

// Asks the system to back a large array with huge pages. On inputs of megabytes, faulting in small pages one by one
// takes as long as compiling.
void prefer_huge_pages(void* data, size_t bytes);

}  // namespace wgslc
