// The made-up inputs that a workgroup is run on. Each trial is one possible dispatch, so what happens in it can happen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/compiler.hpp"
#include "base/hash_map.hpp"

namespace wgslc::races {

// How the numbers in a buffer follow one another.
enum class Filling : uint8_t {
  same,      // All are the trial's `size`.
  counting,  // 0, 1, 2 and so on, which is a permutation.
  rising,    // Multiples of the trial's `size`, as offsets and the ends of ranges are.
  tiny,      // Scattered below 4, for modes and flags.
  mixed,     // Scattered over the usual sizes.
  half,      // Half are the trial's `size`, and the rest are mixed.
  noise,     // Scattered below 256.
};

struct Trial {
  uint32_t size = 0;   // Also that of every texture and runtime-sized array.
  Filling settings{};  // Of a variable whose size is fixed.
  Filling contents{};  // Of one that has a runtime-sized array.
  uint32_t group = 0;  // The workgroup's id in x.

  bool operator==(const Trial&) const = default;

  // The number at a place in a variable.
  [[nodiscard]] uint32_t input(bool is_runtime_sized, uint32_t variable, uint32_t leaf, uint32_t component) const {
    constexpr uint32_t kSizes[] = {1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 1024};
    const auto scattered =
        static_cast<uint32_t>(mix_hash(mix_hash(size + 1, variable << 16), pair_key(leaf, component)) >> 16);
    switch (is_runtime_sized ? contents : settings) {
      case Filling::same: return size;
      case Filling::counting: return leaf + component;
      case Filling::rising: return (leaf + component) * size;
      case Filling::tiny: return scattered % 4;
      case Filling::half:
        if (scattered / 256 % 2 == 0) return size;
        [[fallthrough]];
      case Filling::mixed: return kSizes[scattered % std::size(kSizes)];
      case Filling::noise: return scattered % 256;
    }
    unreachable();
  }
};

// Large sizes pass bounds tests and repeat loops. Small ones keep to whatever limits the host observes, and choose
// among modes. The odd ones clear a kernel that needs a factor to be prime to the workgroup's size.
inline constexpr Trial kTrials[] = {
    {1024, Filling::same, Filling::noise},       {2, Filling::same, Filling::counting},
    {64, Filling::same, Filling::noise},         {1, Filling::same, Filling::same},
    {1, Filling::same, Filling::counting},       {3, Filling::same, Filling::tiny},
    {0, Filling::same, Filling::same},           {8, Filling::same, Filling::counting, 1},
    {256, Filling::same, Filling::counting},     {4096, Filling::mixed, Filling::tiny},
    {257, Filling::mixed, Filling::counting, 1}, {5, Filling::tiny, Filling::noise},
    {32, Filling::mixed, Filling::mixed},        {5000, Filling::same, Filling::mixed},
    {128, Filling::half, Filling::tiny},         {16, Filling::same, Filling::noise},
    {8192, Filling::half, Filling::noise},       {100, Filling::rising, Filling::noise},
    {40, Filling::rising, Filling::rising},      {300, Filling::same, Filling::rising},
    {1, Filling::half, Filling::noise},          {2, Filling::half, Filling::noise},
    {0, Filling::half, Filling::noise},          {512, Filling::half, Filling::noise},
};

// For a kernel that tests a parameter for this value, as in `if params.width != 80 { return; }`.
inline void add_trials_for(uint32_t hint, std::vector<Trial>& trials) {
  constexpr size_t kMostTrials = 2 * std::size(kTrials);
  for (const Filling filling : {Filling::same, Filling::half}) {
    const Trial trial{hint, filling, filling};
    if (trials.size() < kMostTrials && std::ranges::find(trials, trial) == trials.end()) trials.push_back(trial);
  }
}

}  // namespace wgslc::races
