// Subgroup and quad operations, at whatever subgroup size the device has.
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

/// Each condition must hold in all the invocations of a workgroup, given its `lane` in a subgroup of `n`.
void expect_everywhere(const std::vector<std::string>& conditions, const std::string& attribute = "") {
  constexpr uint32_t kInvocations = 128;  // A multiple of every subgroup size.
  std::string source = "enable f16, subgroups" + std::string(attribute.empty() ? "" : ", subgroup_size_control") + R"(;
    @group(0) @binding(0) var<storage, read_write> held: array<atomic<u32>>;
    @compute @workgroup_size(128) )" +
                       attribute + R"(
    fn main(@builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) n: u32,
            @builtin(subgroup_id) id: u32, @builtin(num_subgroups) count: u32) {
      let minus = -i32(lane);
      let real = f32(lane);)";
  for (size_t i = 0; i < conditions.size(); ++i) {
    source += "\natomicAdd(&held[" + std::to_string(i) + "], u32(all(" + conditions[i] + ")));";
  }
  for (const TargetEnv target : kTargets) {
    const Dispatch dispatch{.shader = compile(source + "}", {.target = target})};
    const Words held = run({dispatch}, {.buffers = {{"held", Words(conditions.size())}}}).buffers.at("held");
    for (size_t i = 0; i < conditions.size(); ++i) {
      EXPECT_EQ(held[i], kInvocations) << conditions[i] << " at " << target_name(target);
    }
    if (testing::Test::HasFailure()) return;
  }
}

TEST(Subgroups, BuiltInInputs) {
  expect_everywhere({"lane < n", "n >= 4 && countOneBits(n) == 1", "count * n == 128", "id < count",
                     "subgroupMax(id) == subgroupMin(id)", "subgroupElect() == (lane == 0)"});
}

TEST(Subgroups, Reductions) {
  expect_everywhere({
      "subgroupAdd(lane) == n * (n - 1) / 2",
      "subgroupAdd(vec2(minus, 1)) == vec2(-i32(n * (n - 1) / 2), i32(n))",
      "subgroupAdd(real) == f32(n * (n - 1) / 2)",
      "subgroupMul(select(1, -3, lane < 3)) == -27",
      "subgroupMul(select(vec2f(1), vec2(2, 0.5), lane < 2)) == vec2(4, 0.25)",
      "subgroupMin(minus) == 1 - i32(n)",
      "subgroupMax(minus) == 0",
      "subgroupMin(u32(minus)) == 0",
      "subgroupMax(u32(minus)) == 0xffffffff",
      "subgroupMin(vec2(real, -real)) == vec2(0, 1 - f32(n))",
      "subgroupMax(real) == f32(n - 1)",
      "subgroupAnd(lane | 0x100) == 0x100",
      "subgroupOr(vec2(i32(lane), 0)) == vec2(i32(n) - 1, 0)",
      "subgroupXor(select(0u, lane + 4, lane < 3)) == 7",
  });
}

TEST(Subgroups, Scans) {
  expect_everywhere({
      "subgroupInclusiveAdd(lane) == lane * (lane + 1) / 2",
      "subgroupExclusiveAdd(minus) == -i32(lane * (lane - 1) / 2)",
      "subgroupExclusiveAdd(vec2(real - real + 1, 0.5)) == vec2(real, real / 2)",
      "subgroupInclusiveMul(select(1u, 2u, lane < 3)) == 2u << min(lane, 2)",
      "subgroupExclusiveMul(select(1f, 2f, lane < 3)) == f32(1u << min(lane, 3))",
  });
}

TEST(Subgroups, VotesAndBallots) {
  expect_everywhere({
      "subgroupAll(lane < n)",
      "!subgroupAll(lane != 2)",
      "subgroupAny(lane == 2)",
      "!subgroupAny(lane == n)",
      "subgroupBallot(lane == 0 || lane == 3) == vec4(9, 0, 0, 0)",
      "dot(countOneBits(subgroupBallot(true)), vec4(1)) == n",
  });
}

TEST(Subgroups, BroadcastsAndShuffles) {
  expect_everywhere({
      "subgroupBroadcast(minus, 3) == -3",
      "subgroupBroadcast(vec2(real, 1), 2u) == vec2(2, 1)",
      "subgroupBroadcastFirst(lane + 5) == 5",
      "subgroupShuffle(real, n - 1 - lane) == f32(n - 1 - lane)",
      "subgroupShuffle(vec2(lane, 7), i32(lane / 2)) == vec2(lane / 2, 7)",
      "subgroupShuffleXor(lane, 3) == (lane ^ 3)",
      "(subgroupShuffleUp(lane, 2) == lane - 2) | (lane < 2)",
      "(subgroupShuffleDown(minus, 1) == minus - 1) | (lane == n - 1)",
  });
}

TEST(Subgroups, Halves) {
  expect_everywhere(
      {"subgroupMax(f16(lane)) == f16(n - 1)", "subgroupShuffleXor(vec2(f16(lane), 2), 1).x == f16(lane ^ 1)"});
}

TEST(Subgroups, ASizeIsRequiredThroughReflection) {
  const std::string size = std::to_string(device_info().min_subgroup_size);
  expect_everywhere({"n == " + size}, "@subgroup_size(" + size + ")");
  const Shader shader = compile(R"(
    enable subgroups, subgroup_size_control;
    override size: u32;
    @compute @workgroup_size(64) @subgroup_size(size) fn main() {})",
                                {.overrides = {{"size", 16}}});
  EXPECT_EQ(shader.reflection.entry_points.at(0).subgroup_size, 16U);
}

TEST(Quads, InCompute) {
  expect_everywhere({
      "quadBroadcast(lane, 2) == (lane & ~3u) + 2",
      "quadBroadcast(vec2(real, 1), 1u) == vec2(f32(lane & ~3u) + 1, 1)",
      "quadSwapX(lane) == (lane ^ 1)",
      "quadSwapY(minus) == -i32(lane ^ 2)",
      "quadSwapDiagonal(real) == f32(lane ^ 3)",
  });
}

TEST(Quads, InFragments) {
  expect_values("enable subgroups;",
                {
                    {"quadSwapX(pixel)", {1.0, 0.0}},
                    {"quadSwapY(pixel)", {0.0, 1.0}},
                    {"quadSwapDiagonal(pixel)", {1.0, 1.0}},
                    {"quadBroadcast(pixel, 2)", {0.0, 1.0}},
                },
                {.in_fragment = true});
}

TEST(Subgroups, BuiltInInputsInFragments) {
  const Draw draw{.shader = compile(R"(
    enable subgroups;
    @fragment fn shade(@builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) n: u32) -> @location(0) u32 {
      return u32(quadSwapX(lane) == (lane ^ 1)) + u32(lane < n);
    })"),
                  .colors = {"color"}};
  const Texture color{.format = "r32uint", .width = 2, .height = 2};
  EXPECT_EQ(run({draw}, {.textures = {{"color", color}}}).textures.at("color").data, Words(4, 2));
}

}  // namespace
}  // namespace wgslc::test
