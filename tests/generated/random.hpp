// Seeded choices that are the same with every standard library.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>

namespace wgslc::test {

class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  uint32_t below(size_t limit) { return static_cast<uint32_t>(engine_() % limit); }
  bool one_in(size_t count) { return below(count) == 0; }
  auto pick(const auto& list) { return list.at(below(list.size())); }

  /// Small numbers and the ends of the integer ranges come far more often than by chance.
  uint32_t word() {
    switch (below(4)) {
      case 0: return pick(std::array<uint32_t, 8>{0, 1, 31, 32, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF});
      case 1: return below(12);
      case 2: return below(200) - 100;
      default: return static_cast<uint32_t>(engine_());
    }
  }

 private:
  std::mt19937 engine_;
};

}  // namespace wgslc::test
