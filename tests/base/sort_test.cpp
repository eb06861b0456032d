#include "base/sort.hpp"

#include <algorithm>
#include <string>

#include <gtest/gtest.h>

namespace wgslc {
namespace {

TEST(SortBy, SortsEveryOrderAndKeepsThatOfEqualItems) {
  const auto in_any_case = [](char letter) { return letter | ' '; };
  std::string order = "ABCabd";
  do {
    std::string expected;
    for (const char key : {'a', 'b', 'c', 'd'}) {
      std::ranges::copy_if(order, std::back_inserter(expected),
                           [&](char letter) { return in_any_case(letter) == key; });
    }
    std::string sorted = order;
    sort_by(sorted, in_any_case);
    ASSERT_EQ(sorted, expected);
  } while (std::ranges::next_permutation(order).found);
}

}  // namespace
}  // namespace wgslc
