// The packing builtins (§17.9, §17.10), as constants and at run time, against the specification's formulas.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

struct Norm {
  std::string name;
  uint32_t components;
  double low;
  double scale;

  [[nodiscard]] uint32_t bits() const { return 32 / components; }
};

std::vector<Norm> norms() {
  return {{"4x8snorm", 4, -1, 127}, {"4x8unorm", 4, 0, 255}, {"2x16snorm", 2, -1, 32767}, {"2x16unorm", 2, 0, 65535}};
}

/// The call with a constant argument, and with one that is known only at run time.
void add_both(std::vector<Value>& values, const std::string& function, const std::string& argument,
              const std::string& hidden_zero, const std::vector<Word>& expected) {
  values.push_back({function + "(" + argument + ")", expected});
  values.push_back({function + "(" + argument + " + " + hidden_zero + ")", expected});
}

TEST(Packing, NormsRoundHalvesUp) {
  const std::vector inputs{-7.0, -1.0, -0.75, -0.5, -0.25, -0.015625, 0.0, 0.015625, 0.25, 0.5, 0.75, 1.0, 7.0};
  std::vector<Value> values;
  for (const Norm& norm : norms()) {
    for (size_t first = 0; first < inputs.size(); ++first) {
      std::string vector = "vec" + std::to_string(norm.components) + "f(";
      uint32_t packed = 0;
      for (uint32_t i = 0; i < norm.components; ++i) {
        const double input = inputs[(first + i) % inputs.size()];
        const auto field = static_cast<int32_t>(std::floor(0.5 + (norm.scale * std::clamp(input, norm.low, 1.0))));
        packed |= (static_cast<uint32_t>(field) & ((1U << norm.bits()) - 1)) << (norm.bits() * i);
        vector += std::to_string(input) + ",";
      }
      add_both(values, "pack" + norm.name, vector + ")", "hide_f(0)", {packed});
    }
  }
  expect_values("", values);
}

TEST(Packing, NormsUnpack) {
  std::vector<Value> values;
  for (const Norm& norm : norms()) {
    for (const uint32_t packed : {0x00000000U, 0xffffffffU, 0x7fff8000U, 0x807f8101U, 0x12c456e8U}) {
      std::vector<Word> expected;
      for (uint32_t i = 0; i < norm.components; ++i) {
        const double range = 1U << norm.bits();
        double field = std::fmod(packed >> (norm.bits() * i), range);
        if (field > norm.scale) field -= range;
        expected.emplace_back(std::max(field / norm.scale, -1.0));
      }
      add_both(values, "unpack" + norm.name, std::to_string(packed), "hide_u(0)", expected);
    }
  }
  expect_values("", values, {.tolerance = 3e-7F});
}

TEST(Packing, HalvesAndIntegers) {
  std::vector<Value> values;
  add_both(values, "pack2x16float", "vec2f(1, -65504)", "hide_f(0)", {0xfbff3c00U});
  add_both(values, "unpack2x16float", "0xfbff3c00", "hide_u(0)", {1.0, -65504.0});
  add_both(values, "pack4xI8", "vec4i(-1, 128, -129, 0x102)", "hide_i(0)", {0x027f80ffU});
  add_both(values, "pack4xI8Clamp", "vec4i(-1, 128, -129, 2)", "hide_i(0)", {0x02807fffU});
  add_both(values, "pack4xU8", "vec4u(255, 256, 0x80000001, 2)", "hide_u(0)", {0x020100ffU});
  add_both(values, "pack4xU8Clamp", "vec4u(254, 256, 0x80000001, 2)", "hide_u(0)", {0x02fffffeU});
  add_both(values, "unpack4xI8", "0x027f80ff", "hide_u(0)", {-1, -128, 127, 2});
  add_both(values, "unpack4xU8", "0x027f80ff", "hide_u(0)", {255, 128, 127, 2});
  expect_values("", values);
}

}  // namespace
}  // namespace wgslc::test
