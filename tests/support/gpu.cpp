// Runs and times passes: uploads the resources, records each pass, and reads the resources back.
#include "support/gpu.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "support/pipeline.hpp"

namespace wgslc::test {
namespace {

/// One entry point's list must be enough to load the module, whatever else is in it.
FeatureSet features_of(const Shader& shader) {
  const EntryPointInfo& entry = shader.reflection.entry_points.at(0);
  FeatureSet names(entry.vulkan_features.begin(), entry.vulkan_features.end());
  names.insert(entry.vulkan_extensions.begin(), entry.vulkan_extensions.end());
  return names;
}

FeatureSet features_of(const std::vector<Pass>& passes) {
  FeatureSet features;
  for (const Pass& pass : passes) {
    features.merge(std::visit([](const auto& each) { return features_of(each.shader); }, pass));
    const Draw* draw = std::get_if<Draw>(&pass);
    if (draw != nullptr && !draw->indirect.empty()) features.insert("multiDrawIndirect");
  }
  return features;
}

/// Everything on the device that a list of passes needs.
struct Job {
  Job(const std::vector<Pass>& passes, Resources& host) : objects(features_of(passes)), resources(objects, host) {
    for (const Pass& pass : passes) {
      const auto start = std::chrono::steady_clock::now();
      recorders.push_back(std::visit([&](const auto& each) { return prepare(each, objects, resources); }, pass));
      times.push_back({.creation = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()});
    }
  }

  Objects objects;
  DeviceResources resources;
  std::vector<Recorder> recorders;
  std::vector<PassTimes> times;
};

}  // namespace

Words words(const std::vector<Word>& values) {
  Words result(values.size());
  std::ranges::transform(values, result.begin(), &Word::bits);
  return result;
}

Resources run(const std::vector<Pass>& passes, Resources resources) {
  Job job(passes, resources);
  job.objects.submit([&](VkCommandBuffer commands) {
    job.resources.upload(commands);
    for (const Recorder& record : job.recorders) {
      record(commands);
      full_barrier(commands);
    }
    job.resources.download(commands);
  });
  job.resources.read_back();
  return resources;
}

std::vector<PassTimes> time_passes(const std::vector<Pass>& passes, Resources resources, uint32_t rounds) {
  Job job(passes, resources);
  const uint32_t runs = rounds * static_cast<uint32_t>(passes.size());
  VkQueryPool clock = job.objects.make(vkCreateQueryPool, vkDestroyQueryPool,
                                       {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = 2 * runs});
  job.objects.submit([&](VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, clock, 0, 2 * runs);
    job.resources.upload(commands);
    for (uint32_t i = 0; i < runs; ++i) {
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock, 2 * i);
      job.recorders[i % passes.size()](commands);
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock, (2 * i) + 1);
      full_barrier(commands);
    }
  });

  std::vector<uint64_t> ticks(size_t{2} * runs);
  check(vkGetQueryPoolResults(job.objects.device(), clock, 0, 2 * runs, ticks.size() * sizeof(uint64_t), ticks.data(),
                              sizeof(uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
  const double tick_seconds = 1e-9 * adapter().properties.limits.timestampPeriod;
  for (size_t i = 0; i < runs; ++i) {
    job.times[i % passes.size()].runs.push_back(static_cast<double>(ticks[(2 * i) + 1] - ticks[2 * i]) * tick_seconds);
  }
  return job.times;
}

DeviceInfo device_info() {
  return {.name = adapter().properties.deviceName, .min_subgroup_size = adapter().min_subgroup_size};
}

bool device_supports(const Shader& shader) { return std::ranges::includes(adapter().features, features_of(shader)); }

bool device_has(const std::string& feature) { return adapter().features.contains(feature); }

bool has_validation_layer() {
  uint32_t count = 0;
  check(vkEnumerateDeviceLayerProperties(adapter().handle, &count, nullptr));
  std::vector<VkLayerProperties> layers(count);
  check(vkEnumerateDeviceLayerProperties(adapter().handle, &count, layers.data()));
  return std::ranges::any_of(layers, [](const VkLayerProperties& layer) {
    return std::string(layer.layerName) == "VK_LAYER_KHRONOS_validation";
  });
}

std::string take_printed_text() { return std::exchange(layer_notes(), {}); }

}  // namespace wgslc::test
