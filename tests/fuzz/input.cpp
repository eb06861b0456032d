// Reads the options from an input's first line.
#include "fuzz/input.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <string>

namespace wgslc::fuzz {

std::string_view header_of(std::string_view input) {
  return input.starts_with("//") ? input.substr(0, input.find('\n') + 1) : "";
}

PipelineOptions options_of(std::string_view input, const Module& module) {
  std::istringstream words{std::string(header_of(input))};
  std::string letters;
  words >> letters;
  const auto has = [&](char letter) { return letters.contains(letter); };

  PipelineOptions options{.webgpu_limits = has('w'),
                          .spec_constants = has('s'),
                          .flip_y = has('y'),
                          .source_name = letters,
                          .bounds_checks = !has('b'),
                          .bound_loops = !has('l'),
                          .zero_workgroup_memory = !has('z'),
                          .mobile = has('a'),
                          .robust_buffers = has('o'),
                          .robust_images = has('o'),
                          .point_size = !has('p'),
                          .pair_stages = has('p')};
  if (has('0')) options.target = TargetEnv::vulkan1_0;
  if (has('2')) options.target = TargetEnv::vulkan1_2;
  if (has('3')) options.target = TargetEnv::vulkan1_3;
  if (has('n')) options.debug_info = DebugInfo::none;
  if (has('g')) options.debug_info = DebugInfo::full;
  if (has('d')) options.debug_info = DebugInfo::source;
  if (has('r')) options.binding_remaps = {{0, 0, 3, 7}, {0, 1, 0, 0}, {1, 0, 0, 2}};
  if (has('m')) options.max_workgroup_storage = UINT32_MAX;
  for (std::string word; words >> word;) {
    const size_t equals = word.find('=');
    if (equals == std::string::npos) continue;
    options.overrides.push_back({word.substr(0, equals), std::strtod(word.c_str() + equals + 1, nullptr)});
  }
  if (has('e') && module.ok()) {
    const Reflected all = module.reflect(options);
    if (!all.reflection.entry_points.empty()) options.entry_point = all.reflection.entry_points.back().name;
  }
  if (has('v') && module.ok()) add_missing_overrides(module, options);
  return options;
}

void add_missing_overrides(const Module& module, PipelineOptions& options) {
  const Reflected reflected = module.reflect(options);
  for (const EntryPointInfo& entry : reflected.reflection.entry_points) {
    for (const OverrideInfo& item : entry.overrides) {
      const bool added = std::ranges::count(options.overrides, item.name, &OverrideValue::name) != 0;
      if (!item.has_default && !item.value && !added) options.overrides.push_back({item.name, 1});
    }
  }
}

}  // namespace wgslc::fuzz
