// Times the shaders in examples/ on the GPU: as wgslc emits them, without each piece of its safety code, and as naga
// emits them. Every variant's result is checked first, but for the one that needs the zeroing that it lacks.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "support/workloads.hpp"

namespace wgslc::test {
namespace {

struct Variant {
  const char* heading;
  PipelineOptions options;
  bool from_naga = false;
};

/// The others are measured against the first. The last repeats it, to show the noise.
std::vector<Variant> variants() {
  return {{.heading = "wgslc"},
          {.heading = "naga", .from_naga = true},
          {.heading = "no bounds", .options = {.bounds_checks = false}},
          {.heading = "no loop bound", .options = {.bound_loops = false}},
          {.heading = "no zeroing", .options = {.zero_workgroup_memory = false}},
          {.heading = "none of them",
           .options = {.bounds_checks = false, .bound_loops = false, .zero_workgroup_memory = false}},
          {.heading = "wgslc again"}};
}

Words read_spirv(const std::string& path) {
  const std::string bytes = read_file(path);
  Words spirv(bytes.size() / sizeof(uint32_t));
  std::memcpy(spirv.data(), bytes.data(), spirv.size() * sizeof(uint32_t));
  validate(spirv, TargetEnv::vulkan1_1);
  return spirv;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// In seconds, for each variant.
std::vector<double> measure(const Workload& workload, const std::string& naga_folder, uint32_t rounds) {
  std::vector<Pass> passes;
  for (const Variant& variant : variants()) {
    Dispatch dispatch{.shader = compile(workload.source(), variant.options), .workgroups = workload.workgroups};
    // naga keeps the bindings and the entry point's name, so the same reflection serves.
    if (variant.from_naga) dispatch.shader.spirv = read_spirv(naga_folder + "/" + workload.example + ".naga.spv");
    if (variant.options.zero_workgroup_memory &&
        run({dispatch}, workload.resources).buffers.at("output") != workload.expected) {
      throw std::runtime_error(workload.example + " gives a wrong result as '" + variant.heading + "'");
    }
    passes.emplace_back(std::move(dispatch));
  }
  std::vector<double> medians;
  for (const auto& times : time_passes(passes, workload.resources, rounds)) medians.push_back(median(times));
  return medians;
}

void report(const std::string& naga_folder, uint32_t scale, uint32_t rounds) {
  const std::vector<Variant> columns = variants();
  std::printf("%s, medians of %u interleaved runs, as a share of wgslc's time\n\n%-10s", device_info().name.c_str(),
              rounds, "shader");
  for (const Variant& column : columns) std::printf("%15s", column.heading);
  std::printf("\n");

  // One dimension of a dispatch has at most 65,535 workgroups.
  const uint32_t count = scale * 1000 * 1024;
  const uint32_t side = 256 * scale;
  const std::array workloads{reduce_workload(count),       three_tap_workload(count),
                             rank_workload(scale * 16384), matmul_workload(side, side, side, 16),
                             scan_workload(4 * count),     histogram_workload(4 * count)};
  std::vector<double> products(columns.size(), 1);
  for (const Workload& workload : workloads) {
    const std::vector<double> seconds = measure(workload, naga_folder, rounds);
    std::printf("%-10s%12.1f us", workload.example.c_str(), seconds[0] * 1e6);
    for (size_t i = 1; i < seconds.size(); ++i) {
      std::printf("%15.3f", seconds[i] / seconds[0]);
      products[i] *= seconds[i] / seconds[0];
    }
    std::printf("\n");
  }
  std::printf("%-25s", "geomean");
  for (size_t i = 1; i < products.size(); ++i) std::printf("%15.3f", std::pow(products[i], 1.0 / workloads.size()));
  std::printf("\n");
}

}  // namespace
}  // namespace wgslc::test

int main(int argc, char** argv) {
  CLI::App app(
      "Times the code that wgslc and naga emit for the examples, on the first discrete GPU or else any device.");
  std::string naga_folder;
  uint32_t scale = 8;
  uint32_t rounds = 101;
  app.add_option("folder", naga_folder, "Written by: tools/dev bench --mode dump --out FOLDER examples")
      ->required()
      ->check(CLI::ExistingDirectory);
  app.add_option("--scale", scale, "The size of the inputs")->check(CLI::Range(1, 8))->capture_default_str();
  app.add_option("--rounds", rounds, "Runs of each variant")->check(CLI::Range(1, 1000))->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  try {
    wgslc::test::report(naga_folder, scale, rounds);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gpu-bench: %s\n", error.what());
    return 1;
  }
}
