// Runs the shaders in examples/ against results from the CPU, at sizes that do and do not fill the last workgroup.
#include <gtest/gtest.h>

#include "execute/workloads.hpp"

namespace wgslc::test {
namespace {

void expect_result(const Workload& workload, PipelineOptions options = {}) {
  for (const TargetEnv target : kTargets) {
    options.target = target;
    const Dispatch dispatch{.shader = compile(workload.source(), options), .workgroups = workload.workgroups};
    EXPECT_EQ(run({dispatch}, workload.resources).buffers.at("output"), workload.expected) << target_name(target);
  }
}

TEST(Examples, Reduce) {
  for (const uint32_t count : {1U, 512U, 10'000U}) expect_result(reduce_workload(count));
}

TEST(Examples, ThreeTap) {
  for (const uint32_t count : {1U, 256U, 1000U}) expect_result(three_tap_workload(count));
}

TEST(Examples, Rank) {
  for (const uint32_t count : {1U, 256U, 700U}) expect_result(rank_workload(count));
}

TEST(Examples, Matmul) {
  expect_result(matmul_workload(32, 48, 16, 16));
  for (const uint32_t tile : {1U, 5U, 8U}) {
    expect_result(matmul_workload(19, 37, 23, tile), {.overrides = {{"tile", static_cast<double>(tile)}}});
  }
}

TEST(Examples, MatmulTakesItsTileAtPipelineCreation) {
  for (const TargetEnv target : kTargets) {
    const Shader shader = compile(matmul_workload(1, 1, 1, 1).source(), {.target = target, .spec_constants = true});
    for (const uint32_t tile : {4U, 7U, 16U}) {
      const Workload workload = matmul_workload(19, 37, 23, tile);
      const Dispatch dispatch{.shader = shader, .workgroups = workload.workgroups, .specialization = {{"tile", tile}}};
      EXPECT_EQ(run({dispatch}, workload.resources).buffers.at("output"), workload.expected)
          << target_name(target) << ", tile " << tile;
    }
  }
}

TEST(Examples, Scan) {
  for (const uint32_t count : {1U, 4096U, 10'000U}) expect_result(scan_workload(count));
}

TEST(Examples, Histogram) {
  for (const uint32_t count : {1U, 8192U, 100'000U}) expect_result(histogram_workload(count));
}

}  // namespace
}  // namespace wgslc::test
