// Many threads share one module, and make modules of their own. CI also runs this under the thread sanitizer.
#include <gtest/gtest.h>

#include <cstdint>
#include <latch>
#include <thread>
#include <vector>

#include "shaders.hpp"
#include "wgslc/project.hpp"
#include "wgslc/wgslc.h"
#include "wgslc/wgslc.hpp"

namespace wgslc::test {
namespace {

constexpr int kThreads = 16;
constexpr int kTiles = 24;

PipelineOptions with_tile(int tile) { return {.overrides = {{"tile", static_cast<double>(tile)}}}; }

/// Each from a module of its own, so that the shared one is untouched until the threads start.
std::vector<uint32_t> expected_words(int tile) { return Module::check(kRichShader).compile(with_tile(tile)).spirv; }

/// Every thread visits every tile, each from a different start. `compile` gives the SPIR-V.
template <typename Compile>
void race(Compile compile) {
  std::vector<std::vector<uint32_t>> expected;
  for (int tile = 1; tile <= kTiles; ++tile) ASSERT_FALSE(expected.emplace_back(expected_words(tile)).empty());
  std::latch start(kThreads);
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, thread] {
      start.arrive_and_wait();
      for (int step = 0; step < kTiles; ++step) {
        const int index = (thread + step) % kTiles;
        EXPECT_EQ(compile(index + 1), expected[index]);
      }
    });
  }
}

TEST(Threads, ShareOneModule) {
  const Module module = Module::check(kRichShader);
  race([&](int tile) {
    EXPECT_TRUE(module.check_pipeline(with_tile(tile)).ok());
    EXPECT_EQ(module.reflect(with_tile(tile)).reflection.entry_points.at(0).workgroup_size[0], uint32_t(tile));
    EXPECT_EQ(module.compile(with_tile(5000 + tile)).status, Status::error);
    return Module(module).compile(with_tile(tile)).spirv;
  });
}

TEST(Threads, CheckModulesOfTheirOwn) {
  race([](int tile) {
    EXPECT_FALSE(Module::check(kFaultyShader).ok());
    return expected_words(tile);
  });
}

TEST(Threads, ShareOneProject) {
  const Project project(
      {{"a.wesl", std::string(kRichShader) + "const_assert package::b::ONE == 1;"}, {"b.wesl", "const ONE = 1;"}});
  race([&](int tile) {
    if (tile % 4 == 0) project.forget("b.wesl");
    EXPECT_TRUE(project.link("a.wesl").module.ok());
    return project.check("a.wesl").compile(with_tile(tile)).spirv;
  });
}

TEST(Threads, ShareOneCModule) {
  wgslc_module* const module = wgslc_module_create(kRichShader.data(), kRichShader.size(), nullptr);
  race([&](int tile) {
    const wgslc_override_value value{"tile", static_cast<double>(tile)};
    const wgslc_pipeline_options options{.overrides = &value, .override_count = 1};
    const wgslc_result* const result = wgslc_compile(module, &options);
    std::vector<uint32_t> words(result->spirv, result->spirv + result->spirv_word_count);
    wgslc_result_destroy(result);
    return words;
  });
  wgslc_module_destroy(module);
}

}  // namespace
}  // namespace wgslc::test
