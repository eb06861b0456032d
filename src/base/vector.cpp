#include "base/vector.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <memory>

namespace wgslc {
namespace {

// On inputs of megabytes, faulting in small pages one by one takes as long as compiling.
void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  constexpr size_t kPage = 2 << 20;
  constexpr size_t kFewestPages = 4;  // The last one in use may be nearly empty.
  if (bytes >= kFewestPages * kPage && std::align(kPage, kPage, data, bytes) != nullptr) {
    madvise(data, bytes - (bytes % kPage), MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

void VectorStorage::reallocate(size_t capacity, size_t item_bytes, size_t inline_capacity) {
  if (capacity > SIZE_MAX / item_bytes) throw std::bad_alloc();
  void* const grown = ::operator new(capacity * item_bytes);
  prefer_huge_pages(grown, capacity * item_bytes);
  std::memcpy(grown, items_, size_ * item_bytes);
  release(inline_capacity);
  items_ = grown;
  capacity_ = capacity;
}

void VectorStorage::grow(size_t added, size_t item_bytes, size_t inline_capacity) {
  reallocate(std::max(size_ + added, capacity_ * 2), item_bytes, inline_capacity);
}

}  // namespace wgslc
