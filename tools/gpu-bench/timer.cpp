// Times several SPIR-V modules of one kernel on the GPU, and compares what they compute. gpu_bench.py is its caller.
//
// Standard input is a JSON plan: the kernel's text, its resources, and the modules. Standard output is JSON too. The
// modules keep the text's bindings and entry point, so wgslc's reflection of the text serves them all.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <exception>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/gpu.hpp"

namespace wgslc::test {
namespace {

using Json = nlohmann::json;

/// Given words, or random ones: `kernels.py` explains the fields.
Words contents(const Json& fill, std::mt19937& random) {
  if (fill.is_array()) return fill.get<Words>();
  const auto base = fill.at("base").get<uint32_t>();
  const auto mask = fill.at("mask").get<uint32_t>();
  Words words(fill.at("words").get<size_t>());
  for (uint32_t& word : words) word = base | (static_cast<uint32_t>(random()) & mask);
  return words;
}

Resources resources_of(const Json& plan) {
  std::mt19937 random(plan.at("seed").get<uint32_t>());
  Resources resources;
  for (const auto& [name, fill] : plan.at("buffers").items()) resources.buffers[name] = contents(fill, random);
  for (const auto& [name, image] : plan.at("textures").items()) {
    resources.textures[name] = {.format = image.at("format"),
                                .width = image.at("width"),
                                .height = image.at("height"),
                                .data = contents(image.at("fill"), random)};
  }
  for (const Json& name : plan.at("samplers")) resources.samplers[name] = {.linear = true};
  return resources;
}

Words read_spirv(const std::string& path) {
  const std::string bytes = read_file(path);
  Words spirv(bytes.size() / sizeof(uint32_t));
  std::memcpy(spirv.data(), bytes.data(), spirv.size() * sizeof(uint32_t));
  return spirv;
}

std::vector<Pass> passes_of(const Json& plan) {
  constexpr size_t kIdBound = 3;  // Its place in a module's header.
  const Module module = Module::check(plan.at("source").get<std::string>(), {.native = true});
  Shader shader{.reflection = module.reflect({.entry_point = plan.at("entry")}).reflection};
  EntryPointInfo& entry = shader.reflection.entry_points.at(0);
  for (const Json& feature : plan.at("features")) entry.vulkan_features.push_back(feature);
  std::vector<Pass> passes;
  for (const Json& path : plan.at("modules")) {
    shader.spirv = read_spirv(path);
    // Two equal modules would meet in the driver's cache, and hide the time to create the second pipeline.
    shader.spirv.at(kIdBound) += static_cast<uint32_t>(passes.size());
    if (entry.stage == Stage::compute) {
      passes.emplace_back(Dispatch{.shader = shader, .workgroups = plan.at("workgroups")});
    } else {
      passes.emplace_back(Draw{.shader = shader, .colors = {"target"}});
    }
  }
  return passes;
}

/// Drivers may fuse and reorder floating-point operations differently in each module.
bool agree(uint32_t one, uint32_t other) {
  constexpr float kTolerance = 1e-3F;
  const auto a = std::bit_cast<float>(one);
  const auto b = std::bit_cast<float>(other);
  return one == other || (std::isnormal(a) && std::abs(a - b) <= kTolerance * std::abs(a));
}

size_t differing_words(const Resources& one, const Resources& other) {
  size_t count = 0;
  const auto compare = [&](const Words& a, const Words& b) {
    // A texture that has not been read back is zero past its data.
    for (size_t i = 0; i < a.size(); ++i) count += agree(a[i], i < b.size() ? b[i] : 0) ? 0 : 1;
  };
  for (const auto& [name, words] : one.buffers) compare(words, other.buffers.at(name));
  for (const auto& [name, texture] : one.textures) compare(texture.data, other.textures.at(name).data);
  return count;
}

Json measure(const Json& plan) {
  const Resources resources = resources_of(plan);
  const std::vector<Pass> passes = passes_of(plan);
  Json result{{"device", device_info().name}, {"modules", Json::array()}};
  for (PassTimes& times : time_passes(passes, resources, plan.at("rounds"))) {
    std::ranges::sort(times.runs);
    result["modules"].push_back({{"run", times.runs[times.runs.size() / 2]}, {"creation", times.creation}});
  }
  if (!plan.at("compare").get<bool>()) return result;
  const Resources expected = run({passes.front()}, resources);
  result["written_words"] = differing_words(expected, resources);
  for (size_t i = 1; i < passes.size(); ++i) {
    result["modules"][i]["differing_words"] = differing_words(expected, run({passes[i]}, resources));
  }
  return result;
}

}  // namespace
}  // namespace wgslc::test

int main() try {
  std::cout << wgslc::test::measure(nlohmann::json::parse(std::cin)) << '\n';
} catch (const std::exception& error) {
  std::cerr << "gpu-timer: " << error.what() << '\n';
  return 1;
}
