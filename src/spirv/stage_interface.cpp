// Structures are flattened: each input and output is a variable of its own. Inputs are loaded once, at the start, and
// outputs are stored at each return.
#include "spirv/stage_interface.hpp"

#include <utility>

#include "base/unicode.hpp"

namespace wgslc {
namespace {

// f16 crosses the interface as f32, which needs no device feature.
TypeId interface_type(TypeId type) {
  return is_numeric(type) && scalar_of(type) == Scalar::f16 ? with_scalar(type, Scalar::f32) : type;
}

// The same on every host, unlike std::hash, since a collision changes the output.
uint64_t hash_of_name(std::string_view name) {
  uint64_t hash = 0;
  for (const char c : name) hash = mix_hash(hash, static_cast<uint8_t>(c));
  return hash;
}

}  // namespace

StageInterface::StageInterface(const EmitContext& context, const EntryFunction& function)
    : context_(context),
      function_(context.pipeline.function(function.entry)),
      stage_(function.entry.point->stage),
      function_id_(function.id),
      workgroup_size_(function.workgroup_size) {
  program_.for_each_input(function_, [&](const StageValue& input) {
    per_sample_ =
        per_sample_ || input.io.builtin == BuiltinValue::sample_index || input.io.sampling == Sampling::sample;
  });
  program_.for_each_output(function_, [&](const StageValue& output) {
    outputs_.add(declare(StorageClass::Output, output.name, output.type, output.io));
  });
  if (stage_ != Stage::vertex || !context.pipeline.options.point_size) return;
  // Vulkan leaves the size of a point undefined unless the shader writes it.
  const Id point_size = module_.variable(StorageClass::Output, module_.type(kF32));
  module_.decorate(point_size, Decoration::BuiltIn, spv::BuiltIn::PointSize);
  variables_.add(point_size);
  body_.code.op(Op::OpStore, point_size, module_.filled(kF32, 1));
}

Id StageInterface::declare(StorageClass storage, std::string_view name, TypeId type, const Io& io) {
  const bool input = storage == StorageClass::Input;
  Id type_id = module_.type(interface_type(type));
  if (io.builtin == BuiltinValue::sample_mask) type_id = module_.array_type(type_id, {1}, 0);
  const Id variable = module_.variable(storage, type_id);
  variables_.add(variable);
  name_uniquely(variable, name);
  if (io.has_location) {
    module_.decorate(variable, Decoration::Location, io.location);
    if (input == (stage_ == Stage::fragment)) decorate_interpolation(variable, io);
  } else {
    decorate_builtin(variable, io.builtin, input);
  }
  if (io.has_blend_src) {
    module_.decorate(variable, Decoration::Index, io.blend_src);
    module_.needs.add(Need::dual_source);
  }
  if (io.invariant && !input) module_.decorate(variable, Decoration::Invariant);
  if (io.builtin == BuiltinValue::frag_depth) {
    const auto mode = [&](spv::ExecutionMode which) {
      module_.execution_modes.op(Op::OpExecutionMode, function_id_, which);
    };
    mode(spv::ExecutionMode::DepthReplacing);
    if (io.depth_mode != DepthMode::any) {
      mode(io.depth_mode == DepthMode::less ? spv::ExecutionMode::DepthLess : spv::ExecutionMode::DepthGreater);
    }
  }
  return variable;
}

// Adreno's drivers confuse two that have one name. No WGSL name has a dot.
void StageInterface::name_uniquely(Id variable, std::string_view name) {
  if (name.empty()) return;
  const std::string_view stem = utf8_prefix(name, kLongestDebugName / 2);
  if (std::exchange(names_[hash_of_name(stem)], true)) {
    module_.name(variable, format("{}.{}", stem, index_of(variable)));
  } else {
    module_.name(variable, stem);
  }
}

void StageInterface::decorate_builtin(Id variable, BuiltinValue builtin, bool input) {
#define WGSLC_ROW(name, type, input_of, output_of, extension, uniform_in, spirv) spv::BuiltIn::spirv,
  static constexpr spv::BuiltIn kBuiltIns[] = {WGSLC_BUILTIN_VALUES(WGSLC_ROW)};
#undef WGSLC_ROW
  const bool frag_coord = input && builtin == BuiltinValue::position;
  module_.decorate(variable, Decoration::BuiltIn, frag_coord ? spv::BuiltIn::FragCoord : kBuiltIns[index_of(builtin)]);
  const bool integer = row_of(builtin).type == kU32 && builtin != BuiltinValue::sample_mask;
  if (input && integer && stage_ == Stage::fragment) module_.decorate(variable, Decoration::Flat);
  if (builtin == BuiltinValue::clip_distances) module_.needs.add(Need::clip_distance);
  if (builtin == BuiltinValue::primitive_index) module_.needs.add(Need::primitive_id);
  if (builtin == BuiltinValue::view_index) module_.needs.add(Need::multiview);
  if (builtin == BuiltinValue::draw_index) module_.needs.add(Need::draw_parameters);
  if (builtin == BuiltinValue::sample_index) module_.needs.add(Need::sample_rate);
  const Extension extension = row_of(builtin).extension;
  if (extension == Extension::subgroups || extension == Extension::subgroup_id) module_.needs.add(Need::subgroups);
}

void StageInterface::decorate_interpolation(Id variable, const Io& io) {
  if (io.interpolation == Interpolation::flat) module_.decorate(variable, Decoration::Flat);
  if (io.interpolation == Interpolation::linear) module_.decorate(variable, Decoration::NoPerspective);
  if (io.sampling == Sampling::centroid) module_.decorate(variable, Decoration::Centroid);
  if (io.sampling == Sampling::sample) {
    module_.decorate(variable, Decoration::Sample);
    module_.needs.add(Need::sample_rate);
  }
}

Id StageInterface::load_parameter(const Parameter& parameter) {
  Ids parts;
  program_.for_each_io(parameter, [&](const StageValue& input) {
    parts.add(input.io.has_location ? load_input(input.name, input.type, input.io) : load_builtin(input.io.builtin));
  });
  return is_numeric(parameter.type) ? parts[0] : body_.construct(parameter.type, parts);
}

Id StageInterface::load_input(std::string_view name, TypeId type, const Io& io) {
  Id variable = declare(StorageClass::Input, name, type, io);
  if (io.builtin == BuiltinValue::sample_mask) variable = first_element(variable, StorageClass::Input);
  return body_.convert(body_.op(Op::OpLoad, interface_type(type), variable), interface_type(type), type);
}

Id StageInterface::first_element(Id array, StorageClass storage) {
  const Id pointer = module_.pointer_type(storage, module_.type(kU32));
  return body_.typed_op(Op::OpAccessChain, pointer, array, module_.u32(0));
}

Id StageInterface::load_builtin(BuiltinValue builtin) {
  Id& value = builtins_[index_of(builtin)];
  if (value != Id::none) return value;
  if (builtin == BuiltinValue::global_invocation_index) {
    value = linear_index(load_builtin(BuiltinValue::global_invocation_id), true);
  } else if (builtin == BuiltinValue::workgroup_index) {
    value = linear_index(load_builtin(BuiltinValue::workgroup_id), false);
  } else {
    value = load_input({}, row_of(builtin).type, {.builtin = builtin});
    if (builtin == BuiltinValue::position && per_sample_) value = pixel_centre(value);
  }
  return value;
}

// x + width * (y + height * z), in the grid of workgroups or of invocations.
Id StageInterface::linear_index(Id position, bool of_invocations) {
  const Id groups = load_builtin(BuiltinValue::num_workgroups);
  Id index = body_.extract(kU32, position, 2);
  for (const uint32_t axis : {1U, 0U}) {
    Id extent = body_.extract(kU32, groups, axis);
    if (of_invocations) extent = body_.op(Op::OpIMul, kU32, extent, module_.id_of(workgroup_size_[axis]));
    const Id scaled = body_.op(Op::OpIMul, kU32, index, extent);
    index = body_.op(Op::OpIAdd, kU32, scaled, body_.extract(kU32, position, axis));
  }
  return index;
}

// Under sample shading, FragCoord may be the sample's position.
Id StageInterface::pixel_centre(Id position) {
  const Id corner = body_.glsl(GLSLstd450Floor, kVec4f, position);
  const Id centre = body_.op(Op::OpFAdd, kVec4f, corner, module_.filled(kVec4f, 0.5));
  return body_.op(Op::OpVectorShuffle, kVec4f, centre, position, 0, 1, 6, 7);  // centre.xy, position.zw
}

void StageInterface::store_outputs(Id result) {
  module_.check_size(body_.code.size());
  uint32_t index = 0;
  program_.for_each_output(function_, [&](const StageValue& output) {
    const Io& io = output.io;
    const Id given = output.name.empty() ? result : body_.extract(output.type, result, index);
    const Id value = adjust_output(given, output.type, io);
    const Id variable = outputs_[index++];
    body_.code.op(Op::OpStore,
                  io.builtin == BuiltinValue::sample_mask ? first_element(variable, StorageClass::Output) : variable,
                  value);
  });
}

Id StageInterface::adjust_output(Id value, TypeId type, const Io& io) {
  if (io.builtin == BuiltinValue::frag_depth) {
    const Id zero = module_.zero(kF32);
    return body_.glsl(GLSLstd450NClamp, kF32, value, zero, module_.filled(kF32, 1));
  }
  if (io.builtin == BuiltinValue::position && context_.pipeline.options.flip_y) {
    const Id y = body_.op(Op::OpFNegate, kF32, body_.extract(kF32, value, 1));
    return body_.op(Op::OpCompositeInsert, kVec4f, y, value, 1);
  }
  return body_.convert(value, type, interface_type(type));
}

}  // namespace wgslc
