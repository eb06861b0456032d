// The C++ API with Vulkan: checks a matrix multiply once, builds its layout from reflection, and then compiles, runs
// and times it at several tile sizes.
//
//   tune_tiles matmul.wgsl
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "device.hpp"

namespace example {
namespace {

constexpr uint32_t kSide = 128;  // Of each square matrix.
constexpr size_t kElements = size_t{kSide} * kSide;

using Buffers = std::map<std::string, Buffer>;  // By the names of the shader's variables.

/// Dispatches a square of workgroups, and returns the milliseconds that it takes once it is warm.
double run(Device& device, const Layout& layout, const std::vector<uint32_t>& spirv,
           const wgslc::EntryPointInfo& entry) {
  const VkPipeline pipeline =
      device.new_pipeline(vkCreateComputePipelines, {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                     .stage = device.new_stage(spirv, entry),
                                                     .layout = layout.handle});
  const VkCommandBuffer dispatch = device.record([&](VkCommandBuffer commands) {
    use_pipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline, layout);
    vkCmdDispatch(commands, kSide / entry.workgroup_size[0], kSide / entry.workgroup_size[1], 1);
  });
  device.run(dispatch);
  const auto start = std::chrono::steady_clock::now();
  device.run(dispatch);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Fills the inputs with small whole numbers, so that every sum is exact, and returns their product.
std::vector<float> fill_inputs(const Buffers& buffers) {
  std::ranges::fill(buffers.at("shape").as<uint32_t>(), kSide);
  const std::span a = buffers.at("a").as<float>();
  const std::span b = buffers.at("b").as<float>();
  for (size_t i = 0; i < kElements; ++i) {
    a[i] = static_cast<float>(i % 7);
    b[i] = static_cast<float>(i % 5);
  }
  std::vector<float> product(kElements);
  for (size_t i = 0; i < kElements; ++i) {
    for (size_t k = 0; k < kSide; ++k) product[i] += a[(i / kSide * kSide) + k] * b[(k * kSide) + (i % kSide)];
  }
  return product;
}

void tune(const std::string& source) {
  const wgslc::Module module = wgslc::Module::check(source);
  const wgslc::Reflected described = module.reflect({.entry_point = "main"});
  require(described);
  Device device(VK_QUEUE_COMPUTE_BIT);
  const Layout layout = device.new_layout(described.reflection);
  Buffers buffers;
  for (const wgslc::BindingInfo& binding : described.reflection.entry_points.front().bindings) {
    buffers[binding.name] = device.new_buffer(kElements * sizeof(float));
    device.bind(layout, binding, {.buffer = buffers[binding.name].handle});
  }
  const std::vector<float> expected = fill_inputs(buffers);
  const std::span output = buffers.at("output").as<float>();

  for (const uint32_t tile : {2, 4, 8, 16, 64}) {
    const wgslc::PipelineOptions options{.entry_point = "main", .overrides = {{"tile", static_cast<double>(tile)}}};
    const wgslc::Compiled compiled = module.compile(options);
    if (compiled.status == wgslc::Status::error) {
      std::printf("tile %2u: %s\n", tile, compiled.diagnostics.front().message.c_str());
      continue;
    }
    const wgslc::Reflected reflected = module.reflect(options);
    require(compiled);
    require(reflected);
    const wgslc::EntryPointInfo& entry = reflected.reflection.entry_points.front();

    std::ranges::fill(output, 0);
    const double milliseconds = run(device, layout, compiled.spirv, entry);
    if (!std::ranges::equal(output, expected)) throw std::runtime_error("the product is wrong");
    std::printf("tile %2u: correct, %4u workgroup bytes, %.3f ms\n", tile, static_cast<unsigned>(entry.workgroup_bytes),
                milliseconds);
  }
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) try {
  std::ifstream file(argc == 2 ? argv[1] : "");
  if (!file) throw std::runtime_error("usage: tune_tiles matmul.wgsl");
  example::tune({std::istreambuf_iterator<char>(file), {}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
