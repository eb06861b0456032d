#include "pipeline/reflect.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "pipeline/reflect_types.hpp"
#include "pipeline/samplings.hpp"

namespace wgslc {
namespace {

// Of a vertex attribute. Vulkan numbers the formats of 32-bit channels in threes, and those of 16-bit ones in sevens.
void set_vertex_format(TypeId type, InterfaceInfo& info) {
  constexpr uint32_t kR16Sfloat = 76;
  constexpr uint32_t kR32Uint = 98;
  const Scalar scalar = scalar_of(type);
  const uint32_t channels = rows_of(type);
  const uint32_t kind = (is_unsigned(scalar) ? 0 : 1) + (is_float(scalar) ? 1 : 0);
  info.vk_format = scalar == Scalar::f16 ? kR16Sfloat + (7 * (channels - 1)) : kR32Uint + (3 * (channels - 1)) + kind;

  info.vk_format_name = "VK_FORMAT_";
  for (const char channel : std::string_view("RGBA", channels)) {
    info.vk_format_name += channel + std::to_string(bits_of(scalar));
  }
  info.vk_format_name += std::array{"_UINT", "_SINT", "_SFLOAT"}[kind];
}

// A sampler may share its texture's binding.
void sort_bindings(std::vector<BindingInfo>& bindings) {
  sort_by(bindings, [](const BindingInfo& b) { return std::tie(b.set, b.binding, b.kind, b.name); });
}

class Reflector {
 public:
  Reflector(const Pipeline& pipeline, Diagnostics& diagnostics)
      : pipeline_(pipeline), budget_(diagnostics, "reflection") {}

  Reflection run() {
    std::vector<bool> is_used(program_.globals.size());
    for (const Pipeline::Entry& entry : pipeline_.entries()) {
      result_.entry_points.push_back(entry_point(entry));
      for (const GlobalId id : pipeline_.globals(entry)) is_used[index_of(id)] = true;
    }
    for (uint32_t id = 0; id < is_used.size(); ++id) {
      const Global& global = program_.globals[GlobalId{id}];
      if (global.is_resource() && !is_used[id]) result_.unused_bindings.push_back(binding(global));
    }
    sort_bindings(result_.unused_bindings);
    return std::move(result_);
  }

 private:
  std::string text(std::string_view text) { return describer_.text(text); }

  [[nodiscard]] uint32_t size(Value value) const { return pipeline_.integer(pipeline_.defaults(), value).value_or(0); }

  EntryPointInfo entry_point(const Pipeline::Entry& entry) {
    const EntryPoint& point = *entry.point;
    const Function& function = program_.functions[point.function];
    EntryPointInfo info{.name = text(function.name), .stage = point.stage, .subgroup_size = size(point.subgroup_size)};
    std::ranges::transform(point.workgroup_size, info.workgroup_size.begin(), [&](Value value) { return size(value); });
    for (const GlobalId id : pipeline_.globals(entry)) {
      const Global& global = program_.globals[id];
      if (global.is_resource()) info.bindings.push_back(binding(global));
      if (global.space == AddressSpace::immediate) {
        info.push_constant_size = static_cast<uint32_t>(round_up(4, types_[global.type].size));
        info.push_constant = describer_.typed(PushConstantInfo{text(global.name)}, global.type);
      }
      if (global.space != AddressSpace::workgroup) continue;
      info.workgroup_variables.push_back(describer_.typed(
          WorkgroupVariableInfo{.name = text(global.name), .bytes = pipeline_.workgroup_bytes(global)}, global.type));
      info.workgroup_bytes += info.workgroup_variables.back().bytes.value_or(0);
    }
    sort_bindings(info.bindings);
    for (const auto& [texture, sampler] : samplings_.of(point.function)) {
      info.samplings.push_back(
          {text(program_.globals[texture.global()].name), text(program_.globals[sampler.global()].name)});
    }

    program_.for_each_input(function, [&](const StageValue& value) {
      info.inputs.push_back(interface(value, point.stage == Stage::fragment));
      if (point.stage == Stage::vertex && value.io.has_location) set_vertex_format(value.type, info.inputs.back());
    });
    program_.for_each_output(function, [&](const StageValue& value) {
      info.outputs.push_back(interface(value, point.stage == Stage::vertex));
      info.depth_clamp = info.depth_clamp || value.io.builtin == BuiltinValue::frag_depth;
    });
    Vector<const Override*, 16> overrides;
    for (const OverrideId id : pipeline_.overrides(entry)) overrides.add(&program_.overrides[id]);
    sort_by(overrides, [](const Override* item) { return item->span.offset; });
    for (const Override* item : overrides) info.overrides.push_back(override_info(*item));
    return info;
  }

  BindingInfo binding(const Global& global) {
    const Type& type = types_[global.type];
    const BindingSlot slot = pipeline_.slot(global);
    const bool is_array = global.binding_array != TypeId::none;
    BindingInfo info = describer_.typed(BindingInfo{.name = text(global.name),
                                                    .set = slot.set,
                                                    .binding = slot.binding,
                                                    .kind = binding_kind(program_, global),
                                                    .access = global.access},
                                        is_array ? global.binding_array : global.type);
    if (is_array) info.descriptor_count = types_[global.binding_array].count;
    if (!type.is_handle()) info.min_size = std::max(types_.min_size(global.type), type.size);
    const bool has_rows = global.space == AddressSpace::uniform && type.has(kTightAggregate);
    if (has_rows || pipeline_.is_accessed_by_words(global)) {
      info.min_size = static_cast<uint32_t>(std::min(round_up(4, info.min_size), limits::kTypeBytes));
    }
    if (type.kind != TypeKind::texture) return info;
    const TextureRow& row = row_of(type.texture);
    info.access = type.access;
    info.texture = {row.dimension, row.arrayed, row.multisampled, public_scalar(type.scalar),
                    row.kind == TextureClass::storage ? text(row_of(type.format).name) : ""};
    return info;
  }

  InterfaceInfo interface(const StageValue& value, bool between_stages) {
    const Io& io = value.io;
    InterfaceInfo info = describer_.typed(InterfaceInfo{text(value.name)}, value.type);
    if (!io.has_location) {
      info.builtin = row_of(io.builtin).name;
      return info;
    }
    info.location = io.location;
    if (io.has_blend_src) info.blend_src = io.blend_src;
    if (between_stages) {
      info.interpolation = kInterpolationNames[index_of(io.interpolation)];
      info.sampling = kSamplingNames[index_of(io.sampling)];
    }
    return info;
  }

  OverrideInfo override_info(const Override& item) {
    const Scalar scalar = scalar_of(item.type);
    OverrideInfo info{.name = text(item.name),
                      .type = public_scalar(scalar),
                      .spec_id = item.id,
                      .has_default = static_cast<bool>(item.initializer)};
    if (item.has_id) info.id = item.id;
    if (const ConstantId value = pipeline_.defaults()[item.value]; value != ConstantId::none) {
      info.value = pipeline_.constants().scalar(value).as_double(scalar);
    }
    return info;
  }

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  const Types& types_ = program_.types;
  Budget budget_;
  Reflection result_;
  TypeReflector describer_{pipeline_, budget_, result_};
  Samplings samplings_{program_, budget_};
};

}  // namespace

BindingKind binding_kind(const Program& program, const Global& resource) {
  using enum BindingKind;
  const Type& type = program.types[resource.type];
  if (resource.space != AddressSpace::handle) {
    return resource.space == AddressSpace::uniform ? uniform_buffer : storage_buffer;
  }
  if (type.is_sampler()) return type.is(OpaqueType::sampler) ? sampler : comparison_sampler;
  if (type.is(OpaqueType::acceleration_structure)) return acceleration_structure;
  switch (row_of(type.texture).kind) {
    case TextureClass::sampled: return sampled_texture;
    case TextureClass::depth: return depth_texture;
    case TextureClass::storage: return storage_texture;
    case TextureClass::external: return external_texture;
  }
  unreachable();
}

Reflection reflect(const Pipeline& pipeline, Diagnostics& diagnostics) {
  return Reflector(pipeline, diagnostics).run();
}

}  // namespace wgslc
