// Sorting for where speed matters little. All uses share one copy of the algorithm, which is kilobytes of code for each
// type, and the order of equal items is the same with every standard library.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace wgslc {

std::vector<uint32_t> sorted_indices(size_t count, const std::function<bool(uint32_t, uint32_t)>& is_before);

// Inline, the exchange of two structures full of strings would be most of their callers' code.
template <class T>
[[gnu::cold, gnu::noinline]] void swap_items(T& a, T& b) {
  std::swap(a, b);
}

// It is stable.
template <class List, class Key = std::identity>
void sort_by(List& list, Key key = {}) {
  if (list.size() < 2) return;
  const auto items = list.begin();
  std::vector<uint32_t> from = sorted_indices(
      list.size(), [&](uint32_t a, uint32_t b) { return std::invoke(key, items[a]) < std::invoke(key, items[b]); });
  // Each cycle of the permutation carries its first item along to its last place.
  for (uint32_t start = 0; start < from.size(); ++start) {
    uint32_t at = start;
    while (from[at] != start) {
      swap_items(items[at], items[from[at]]);
      at = std::exchange(from[at], at);
    }
    from[at] = at;
  }
}

}  // namespace wgslc
