#include "base/pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <memory>

namespace wgslc {

void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  constexpr size_t kPage = 2 << 20;
  constexpr size_t kFewestPages = 4;  // The last one in use may be nearly empty.
  if (bytes >= kFewestPages * kPage && std::align(kPage, kPage, data, bytes) != nullptr) {
    madvise(data, bytes - (bytes % kPage), MADV_HUGEPAGE);
  }
#endif
}

}  // namespace wgslc
