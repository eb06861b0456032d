#include "pipeline/reflect.hpp"

#include <algorithm>
#include <tuple>

namespace wgslc {
namespace {

ScalarType public_scalar(Scalar scalar) {
  switch (scalar) {
    case Scalar::boolean: return ScalarType::boolean;
    case Scalar::i32: return ScalarType::i32;
    case Scalar::u32: return ScalarType::u32;
    case Scalar::f16: return ScalarType::f16;
    case Scalar::f32: return ScalarType::f32;
    case Scalar::u64: return ScalarType::u64;
    case Scalar::none:
    case Scalar::i64:
    case Scalar::abstract_int:
    case Scalar::abstract_float: break;  // No texture or override has these.
  }
  unreachable();
}

class Reflector {
 public:
  Reflector(const Pipeline& pipeline, Diagnostics& diagnostics)
      : pipeline_(pipeline), budget_(diagnostics, "reflection") {}

  Reflection run() {
    Reflection result;
    for (const Pipeline::Entry& entry : pipeline_.entries()) result.entry_points.push_back(entry_point(entry));
    for (uint32_t id = kNumericTypeIds; id < types_.size(); ++id) {
      const bool declared = types_[TypeId{id}].kind == TypeKind::structure &&
                            types_.structure_of(TypeId{id}).result == BuiltinStruct::none;
      if (declared) result.structs.push_back(structure(TypeId{id}));
    }
    return result;
  }

 private:
  // Many entry points may each repeat the same long list, so the text counts against a budget.
  std::string text(std::string_view text) {
    constexpr uint64_t kStepsPerAllocation = 16;
    constexpr uint64_t kBytesPerStep = 4;
    budget_.spend(kStepsPerAllocation + text.size() / kBytesPerStep);
    return std::string(text);
  }
  std::string type_text(TypeId type) {
    constexpr uint64_t kStepsPerLevel = 8;  // Each copies the text of those inside it.
    budget_.spend(types_[type].depth * kStepsPerLevel);
    return text(types_.spell(type, SIZE_MAX));
  }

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
      }
      if (global.space != AddressSpace::workgroup) continue;
      info.workgroup_variables.push_back(
          {text(global.name), type_text(global.type), pipeline_.workgroup_bytes(global)});
      info.workgroup_bytes += info.workgroup_variables.back().bytes.value_or(0);
    }
    // A sampler may share its texture's binding.
    std::ranges::sort(info.bindings, {}, [](const BindingInfo& b) { return std::tuple(b.set, b.binding, b.kind); });
    program_.for_each_input(function, [&](const StageValue& value) {
      info.inputs.push_back(interface(value, point.stage == Stage::fragment));
    });
    program_.for_each_output(function, [&](const StageValue& value) {
      info.outputs.push_back(interface(value, point.stage == Stage::vertex));
    });
    Vector<const Override*, 16> overrides;
    for (const OverrideId id : pipeline_.overrides(entry)) overrides.add(&program_.overrides[id]);
    std::ranges::sort(overrides, {}, [](const Override* item) { return item->span.offset; });
    for (const Override* item : overrides) info.overrides.push_back(override_info(*item));
    return info;
  }

  BindingInfo binding(const Global& global) {
    const Type& type = types_[global.type];
    const BindingSlot slot = pipeline_.slot(global);
    BindingInfo info{text(global.name), type_text(global.type),         slot.set,
                     slot.binding,      binding_kind(program_, global), global.access};
    if (global.binding_array != TypeId::none) {
      info.type = type_text(global.binding_array);
      info.descriptor_count = types_[global.binding_array].count;
    }
    if (!type.is_handle()) info.min_size = std::max(types_.min_size(global.type), type.size);
    if (pipeline_.is_accessed_by_words(global)) {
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
    InterfaceInfo info{text(value.name), type_text(value.type)};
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

  StructInfo structure(TypeId id) {
    StructInfo info{text(types_.structure_of(id).name), types_[id].size, types_[id].align};
    for (const Member& member : types_.members(id)) {
      info.members.push_back({text(member.name), type_text(member.type), member.offset, member.size});
    }
    return info;
  }

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  const Types& types_ = program_.types;
  Budget budget_;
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
