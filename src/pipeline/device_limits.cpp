#include "pipeline/device_limits.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/sort.hpp"
#include "pipeline/reflect.hpp"

namespace wgslc {
namespace {

std::string list_shares(const Pipeline& pipeline, const Pipeline::Entry& entry) {
  constexpr size_t kShown = 32;
  std::vector<std::pair<uint64_t, std::string_view>> shares;
  for (const GlobalId id : pipeline.globals(entry)) {
    const Global& global = pipeline.program.globals[id];
    if (global.space != AddressSpace::workgroup) continue;
    if (const auto bytes = pipeline.workgroup_bytes(global)) shares.emplace_back(*bytes, global.name);
  }
  sort_by(shares, [](const auto& share) { return std::pair(UINT64_MAX - share.first, share.second); });
  std::string text;
  for (const auto& [bytes, name] : std::span(shares).first(std::min(shares.size(), kShown))) {
    add_to_list(text, format("'{}' takes {}", name, bytes));
  }
  return shares.size() > kShown ? text + format(", and {} smaller ones", shares.size() - kShown) : text;
}

class WebGpuLimits {
 public:
  WebGpuLimits(const Pipeline& pipeline, const Pipeline::Entry& entry, Diagnostics& diagnostics)
      : pipeline_(pipeline), entry_(entry), diagnostics_(diagnostics) {}

  void workgroup_size() {
    constexpr std::string_view kLimits[] = {"maxComputeWorkgroupSizeX", "maxComputeWorkgroupSizeY",
                                            "maxComputeWorkgroupSizeZ"};
    uint64_t invocations = 1;
    for (size_t i = 0; i < 3; ++i) {
      const uint32_t size = pipeline_.integer(pipeline_.defaults(), entry_.point->workgroup_size[i]).value_or(1);
      if (!limit(function_, size, kLimits[i], i < 2 ? 256 : 64)) return;
      invocations *= size;
    }
    limit(function_, invocations, "maxComputeInvocationsPerWorkgroup", 256);
  }

  void resources() {
    using enum BindingKind;
    HashMap<uint64_t, 16> counts;  // By kind.
    for (const GlobalId id : pipeline_.globals(entry_)) {
      const Global& global = program_.globals[id];
      const uint32_t size = program_.types.min_size(global.type);
      if (global.space == AddressSpace::immediate) limit(global, size, "maxImmediateSize", 64);
      if (!global.is_resource()) continue;
      counts[index_of(binding_kind(program_, global))] += std::max(program_.types[global.binding_array].count, 1U);
      limit(global, uint64_t{global.group} + 1, "maxBindGroups", 4);
      limit(global, uint64_t{global.binding} + 1, "maxBindingsPerBindGroup", 1000);
      if (global.space == AddressSpace::uniform) limit(global, size, "maxUniformBufferBindingSize", 65536);
      if (global.space == AddressSpace::storage) limit(global, size, "maxStorageBufferBindingSize", 134217728);
    }
    // An external texture takes four sampled textures, a sampler and a uniform buffer.
    const auto count = [&](BindingKind kind) { return counts.find(index_of(kind)); };
    const uint64_t external = count(external_texture);
    limit(function_, count(sampled_texture) + count(depth_texture) + 4 * external, "maxSampledTexturesPerShaderStage",
          16);
    limit(function_, count(sampler) + count(comparison_sampler) + external, "maxSamplersPerShaderStage", 16);
    limit(function_, count(uniform_buffer) + external, "maxUniformBuffersPerShaderStage", 12);
    limit(function_, count(storage_buffer), "maxStorageBuffersPerShaderStage", 8);
    limit(function_, count(storage_texture), "maxStorageTexturesPerShaderStage", 4);
  }

  void interface() {
    const bool vertex = entry_.point->stage == Stage::vertex;
    // Clip distances take the last locations, four to each.
    uint64_t clip_slots = 0;
    program_.for_each_output(function_, [&](const StageValue& value) {
      if (value.io.builtin == BuiltinValue::clip_distances) clip_slots = (program_.types[value.type].count + 3) / 4;
    });
    uint64_t between_stages = clip_slots;
    const auto inter_stage = [&](const StageValue& value) {
      location(value, "maxInterStageShaderVariables", 16, clip_slots);
      const BuiltinValue builtin = value.io.builtin;
      if (builtin != BuiltinValue::position && builtin != BuiltinValue::clip_distances) ++between_stages;
    };
    if (vertex) {
      program_.for_each_input(function_, [&](const StageValue& value) { location(value, "maxVertexAttributes", 16); });
      program_.for_each_output(function_, inter_stage);
    } else {
      program_.for_each_input(function_, inter_stage);
      program_.for_each_output(function_, [&](const StageValue& value) { location(value, "maxColorAttachments", 8); });
    }
    limit(function_, between_stages, "maxInterStageShaderVariables", 16);
  }

 private:
  template <class Declared>
  bool limit(const Declared& subject, uint64_t needed, std::string_view name, uint64_t allowed) {
    if (needed <= allowed) return true;
    diagnostics_.error(
        Problem::device_limit, subject.span,
        format("'{}' needs a {} of {}, but WebGPU's default is {}", subject.name, name, needed, allowed));
    return false;
  }

  void location(StageValue value, std::string_view name, uint64_t allowed, uint64_t reserved = 0) {
    if (value.name.empty()) value.name = function_.name;
    if (value.io.has_location) limit(value, uint64_t{value.io.location} + 1 + reserved, name, allowed);
  }

  const Pipeline& pipeline_;
  const Pipeline::Entry& entry_;
  Diagnostics& diagnostics_;
  const Program& program_ = pipeline_.program;
  const Function& function_ = program_.functions[entry_.point->function];
};

}  // namespace

void check_workgroup_storage(const Pipeline& pipeline, const Pipeline::Entry& entry, bool warn_of_unknowns,
                             Budget& budget, Diagnostics& diagnostics) {
  const Program& program = pipeline.program;
  uint64_t total = 0;
  bool whole = true;
  for (const GlobalId id : pipeline.globals(entry)) {
    const Global& global = program.globals[id];
    if (global.space != AddressSpace::workgroup) continue;
    const std::optional<uint64_t> bytes = pipeline.workgroup_bytes(global);
    total += std::min(bytes.value_or(0), UINT64_MAX - total);
    whole = whole && bytes;
    if (bytes || !warn_of_unknowns) continue;
    diagnostics.add(
        Severity::warning, Problem::missing_override, global.span,
        format(
            "the size of the workgroup variable '{}' is not checked against the limit; to check it, give a value to {}",
            global.name,
            pipeline.defaults().unknown_overrides(program, program.types[global.type].open_count, budget)));
  }
  const uint32_t limit = pipeline.options.max_workgroup_storage;
  if (total <= limit) return;
  budget.spend(pipeline.globals(entry).size());
  diagnostics.error(Problem::workgroup_storage, pipeline.function(entry).span,
                    format("'{}' uses {}{} bytes of workgroup memory, over the limit of {}: ", pipeline.name(entry),
                           whole ? "" : "at least ", total, limit) +
                        list_shares(pipeline, entry));
  diagnostics.note(
      kNowhere, "each variable is rounded up to 16 bytes; shrink them, or raise the limit if the device allows more");
}

void check_workgroup_size(const Pipeline& pipeline, const Pipeline::Entry& entry, Diagnostics& diagnostics) {
  double invocations = 1;
  for (const Value size : entry.point->workgroup_size)
    invocations *= pipeline.integer(pipeline.defaults(), size).value_or(1);
  if (invocations > limits::kInvocations) {
    diagnostics.error(Problem::invalid_size, pipeline.function(entry).span,
                      format("'{}' has {} invocations in a workgroup, over the limit of {}", pipeline.name(entry),
                             invocations, limits::kInvocations));
  }
  const uint32_t subgroup = pipeline.integer(pipeline.defaults(), entry.point->subgroup_size).value_or(0);
  const uint32_t width = pipeline.integer(pipeline.defaults(), entry.point->workgroup_size[0]).value_or(0);
  if (subgroup == 0 || width % subgroup == 0) return;
  diagnostics.error(Problem::invalid_size, pipeline.function(entry).span,
                    format("the first workgroup size of '{}', {}, must be a multiple of its subgroup size, {}",
                           pipeline.name(entry), width, subgroup));
}

[[gnu::cold]] void check_webgpu_limits(const Pipeline& pipeline, const Pipeline::Entry& entry,
                                       Diagnostics& diagnostics) {
  WebGpuLimits limits(pipeline, entry, diagnostics);
  limits.resources();
  if (entry.point->stage == Stage::compute) {
    limits.workgroup_size();
  } else {
    limits.interface();
  }
}

}  // namespace wgslc
