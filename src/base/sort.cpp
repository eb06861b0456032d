#include "base/sort.hpp"

#include <algorithm>
#include <numeric>

namespace wgslc {

std::vector<uint32_t> sorted_indices(size_t count, const std::function<bool(uint32_t, uint32_t)>& is_before) {
  std::vector<uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::sort(indices, [&](uint32_t a, uint32_t b) { return a < b ? !is_before(b, a) : is_before(a, b); });
  return indices;
}

}  // namespace wgslc
