#include "spirv/module.hpp"

#include <algorithm>
#include <climits>

#include "base/limits.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

std::string_view debug_name(std::string_view name) { return utf8_prefix(name, kLongestDebugName); }

// The header's word: a byte each for the major and minor numbers. A value that is no target gives the newest.
uint32_t version_for(TargetEnv target) {
  constexpr std::array kVersions{0x01'00'00U, 0x01'03'00U, 0x01'05'00U, 0x01'06'00U};
  return kVersions[std::min<size_t>(minor_version(target), kVersions.size() - 1)];
}

spv::Dim dim_of(TextureDimension dimension) {
  switch (dimension) {
    case TextureDimension::d1: return spv::Dim::Dim1D;
    case TextureDimension::d2: return spv::Dim::Dim2D;
    case TextureDimension::d3: return spv::Dim::Dim3D;
    case TextureDimension::cube: return spv::Dim::Cube;
  }
  unreachable();
}

}  // namespace

SpirvModule::SpirvModule(const Pipeline& pipeline, Diagnostics& diagnostics)
    : pipeline_(pipeline),
      diagnostics_(diagnostics),
      plain_types_(types_.size(), Id::none),
      constant_ids_(constants_.size(), Id::none) {
  if (has_vulkan_memory_model()) needs.add(Need::memory_model);
}

Id SpirvModule::glsl() {
  if (glsl_ == Id::none) glsl_ = new_id();
  return glsl_;
}

Id SpirvModule::non_semantic_set(Id& set) {
  needs.add(Need::non_semantic);
  if (set == Id::none) set = new_id();
  return set;
}

Id SpirvModule::string(uint32_t index) {
  strings_.resize(pipeline_.program.strings.size());
  if (strings_[index] == Id::none) {
    strings_[index] = new_id();
    source.op_with_text(Op::OpString, pipeline_.program.strings[index], {}, strings_[index]);
  }
  return strings_[index];
}

void SpirvModule::name(Id id, std::string_view name) {
  if (pipeline_.options.debug_info != DebugInfo::none && !name.empty()) {
    names.op_with_text(Op::OpName, debug_name(name), {}, id);
  }
}

void SpirvModule::name_member(Id structure, uint32_t index, std::string_view name) {
  if (pipeline_.options.debug_info != DebugInfo::none) {
    names.op_with_text(Op::OpMemberName, debug_name(name), {}, structure, index);
  }
}

// In SPIR-V 1.0 a storage buffer is a uniform one whose type is a BufferBlock.
StorageClass SpirvModule::on_target(StorageClass storage) const {
  const bool is_old = pipeline_.options.target == TargetEnv::vulkan1_0;
  return is_old && storage == StorageClass::StorageBuffer ? StorageClass::Uniform : storage;
}

void SpirvModule::decorate_block(Id structure, StorageClass storage) {
  decorate(structure, on_target(storage) == storage ? Decoration::Block : Decoration::BufferBlock);
}

Id SpirvModule::variable(StorageClass storage, Id pointee, Id initializer) {
  check_limit(++variables_, limits::kGlobalVariables, "module-scope variables");
  const Id type = pointer_type(storage, pointee);
  const Id id = new_id();
  globals.op_with_list(Op::OpVariable, std::span(&initializer, initializer == Id::none ? 0 : 1), type, id,
                       on_target(storage));
  return id;
}

Id SpirvModule::own_private(TypeId type, Id initializer) {
  common_variables.add(variable(StorageClass::Private, this->type(type), initializer));
  return common_variables.back();
}

// The table holds only places in `globals`, and compares a candidate with the words that are written there.
Id SpirvModule::unique(Op op, Id type, std::span<const Id> operands) {
  const uint32_t result = type == Id::none ? 1 : 2;  // The place of the result's id.
  uint64_t hash = pair_key(op, type);
  for (const Id operand : operands) hash = mix_hash(hash, index_of(operand));
  uint32_t& place = unique_.find_or_add(hash, [&](uint32_t found) {
    const uint32_t* words = &globals[found - 1];
    return words[0] == ((result + 1 + operands.size()) << spv::WordCountShift | index_of(op)) &&
           (type == Id::none || Id{words[1]} == type) &&
           std::equal(operands.begin(), operands.end(), words + result + 1,
                      [](Id a, uint32_t b) { return a == Id{b}; });
  });
  if (place == 0) {
    place = globals.size() + 1;
    if (type == Id::none) {
      globals.op_with_list(op, operands, new_id());
    } else {
      globals.op_with_list(op, operands, type, new_id());
    }
  }
  return Id{globals[place - 1 + result]};
}

Id SpirvModule::pointer_type(StorageClass storage, Id pointee) {
  Id& id = pointer_types_[pair_key(storage, pointee)];
  if (id == Id::none) {
    id = new_id();
    globals.op(Op::OpTypePointer, id, on_target(storage), pointee);
  }
  return id;
}

Id SpirvModule::laid_out_type(TypeId id) {
  if (types_[id].kind != TypeKind::array && types_[id].kind != TypeKind::structure) return type(id);
  if (const Id known = laid_out_types_.find(index_of(id)); known != Id::none) return known;
  const Id made = make_type(id, true);
  laid_out_types_[index_of(id)] = made;
  return made;
}

Id SpirvModule::make_type(TypeId id, bool laid_out) {
  const Type& t = types_[id];
  const auto declare = [&](Op op, auto... operands) {
    const Id result = new_id();
    globals.op(op, result, operands...);
    return result;
  };
  switch (t.kind) {
    case TypeKind::scalar:
      if (t.scalar == Scalar::boolean) return declare(Op::OpTypeBool);
      if (t.scalar == Scalar::f16) needs.add(Need::float16);
      if (is_float(t.scalar)) return declare(Op::OpTypeFloat, t.size * CHAR_BIT);
      if (is_wide(t.scalar)) needs.add(Need::int64);
      return declare(Op::OpTypeInt, t.size * CHAR_BIT, is_signed_integer(t.scalar));
    case TypeKind::vector: return declare(Op::OpTypeVector, type(t.element), t.count);
    case TypeKind::matrix: return declare(Op::OpTypeMatrix, type(t.element), t.count);
    case TypeKind::atomic: return type(t.element);
    case TypeKind::array:
      return laid_out ? array_type(laid_out_type(t.element), {t.count}, types_.stride(t.element))
                      : array_type(type(t.element), {t.count}, 0);
    case TypeKind::structure: return struct_type(id, laid_out);
    case TypeKind::opaque: return opaque_type(t.opaque());
    case TypeKind::subgroup_matrix: return matrix_type(types_.matrix_of(id));
    case TypeKind::texture: return image_type(t);
    case TypeKind::none: return declare(Op::OpTypeVoid);
    case TypeKind::binding_array:
    case TypeKind::buffer:
    case TypeKind::pointer: break;  // `Memory` gives these their types.
  }
  unreachable();
}

// With no count it is runtime-sized, and with no stride it has no layout.
Id SpirvModule::array_type(Id element, Size count, uint32_t stride) {
  const Id length = count.known == 0 && count.open == Id::none ? Id::none : id_of(count);
  const Id id = new_id();
  if (length == Id::none) {
    globals.op(Op::OpTypeRuntimeArray, id, element);
  } else {
    globals.op(Op::OpTypeArray, id, element, length);
  }
  if (stride != 0) decorate(id, Decoration::ArrayStride, stride);
  return id;
}

Id SpirvModule::struct_type(TypeId id, bool laid_out) {
  const std::span<const Member> members = types_.members(id);
  Ids parts;
  for (const Member& member : members) parts.add(laid_out ? laid_out_type(member.type) : type(member.type));
  const Id result = new_id();
  globals.op_with_list(Op::OpTypeStruct, parts, result);
  name(result, types_.structure_of(id).name);
  for (uint32_t i = 0; i < members.size(); ++i) {
    name_member(result, i, members[i].name);
    if (laid_out) lay_out_member(result, i, members[i].type, members[i].offset);
  }
  if (types_[id].has(kRuntimeSized)) decorate_block(result, StorageClass::StorageBuffer);
  return result;
}

void SpirvModule::lay_out_member(Id structure, uint32_t index, TypeId type, uint32_t offset) {
  decorations.op(Op::OpMemberDecorate, structure, index, Decoration::Offset, offset);
  while (types_[type].kind == TypeKind::array) type = types_[type].element;
  if (!is_matrix(type)) return;
  decorations.op(Op::OpMemberDecorate, structure, index, Decoration::ColMajor);
  decorations.op(Op::OpMemberDecorate, structure, index, Decoration::MatrixStride, types_[type].align);
}

Id SpirvModule::block_type(Id inner, TypeId described, StorageClass storage) {
  const Id id = new_id();
  globals.op(Op::OpTypeStruct, id, inner);
  decorate_block(id, storage);
  lay_out_member(id, 0, described, 0);
  return id;
}

Id SpirvModule::opaque_type(OpaqueType which) {
  if (row_of(which).extension == Extension::wgpu_ray_query) {
    needs.add(Need::ray_query);
    needs.add(Need::ray_culling);  // A ray's flags are known only at run time.
  }
  switch (which) {
    case OpaqueType::sampler:
    case OpaqueType::sampler_comparison: return unique(Op::OpTypeSampler, Id::none, {});
    case OpaqueType::acceleration_structure: return unique(Op::OpTypeAccelerationStructureKHR, Id::none, {});
    case OpaqueType::ray_query: return unique(Op::OpTypeRayQueryKHR, Id::none, {});
  }
  unreachable();
}

Id SpirvModule::component_type(const SubgroupMatrix& matrix) {
  if (!matrix.of_bytes) return type(numeric_type(matrix.scalar));
  needs.add(Need::int8);
  return unique(Op::OpTypeInt, Id::none, std::array{literal(CHAR_BIT), literal(is_signed_integer(matrix.scalar))});
}

Id SpirvModule::matrix_type(const SubgroupMatrix& matrix) {
  needs.add(Need::cooperative_matrix);
  needs.add(Need::full_subgroups);
  const std::array operands{component_type(matrix), u32(index_of(spv::Scope::Subgroup)), u32(matrix.rows),
                            u32(matrix.columns), u32(index_of(matrix.use))};
  return unique(kOpTypeCooperativeMatrix, Id::none, operands);
}

Id SpirvModule::image_type(const Type& t) {
#define WGSLC_ROW(name, channel, spirv, tier) spv::ImageFormat::spirv,
  static constexpr spv::ImageFormat kFormats[] = {WGSLC_TEXEL_FORMATS(WGSLC_ROW)};
#undef WGSLC_ROW
  const TextureRow& row = row_of(t.texture);
  const bool storage = row.kind == TextureClass::storage;
  if (row.dimension == TextureDimension::d1) needs.add(storage ? Need::storage_1d : Need::sampled_1d);
  if (row.dimension == TextureDimension::cube && row.arrayed) needs.add(Need::cube_array);
  if (is_wide(t.scalar)) needs.add(Need::int64_images);
  if (storage && is_extended(t.format)) needs.add(Need::extended_formats);
  if (storage && t.format == TexelFormat::bgra8unorm) {
    if (t.access != Access::write) needs.add(Need::formatless_read);
    if (t.access != Access::read) needs.add(Need::formatless_write);
  }
  // Vulkan ignores the mark, and several mobile drivers trip on it. SPIRV-Cross needs it to give Metal a `depth2d`.
  const bool marks_depth = row.kind == TextureClass::depth && !pipeline_.options.mobile;
  constexpr uint32_t kForSampling = 1;
  constexpr uint32_t kForStorage = 2;
  const std::array operands{type(numeric_type(t.scalar)),
                            literal(dim_of(row.dimension)),
                            literal(marks_depth),
                            literal(row.arrayed),
                            literal(row.multisampled),
                            literal(storage ? kForStorage : kForSampling),
                            literal(storage ? kFormats[index_of(t.format)] : spv::ImageFormat::Unknown)};
  return unique(Op::OpTypeImage, Id::none, operands);
}

Id SpirvModule::scalar(TypeId type, uint32_t word) {
  const Id type_id = this->type(type);
  Id& id = scalars_[pair_key(type, word)];
  if (id != Id::none) return id;
  id = new_id();
  if (type == kBool) {
    globals.op(word != 0 ? Op::OpConstantTrue : Op::OpConstantFalse, type_id, id);
  } else {
    globals.op(Op::OpConstant, type_id, id, word);
  }
  if (type == kU32 && word < small_.size()) small_[word] = id;
  return id;
}

Id SpirvModule::wide_number(TypeId type, Lane lane) {
  return unique(Op::OpConstant, this->type(type), std::array{literal(lane.natural()), literal(lane.natural() >> 32)});
}

Id SpirvModule::splat(TypeId type, Id scalar) {
  const std::array parts{scalar, scalar, scalar, scalar};
  return is_scalar(type) ? scalar
                         : unique(Op::OpConstantComposite, this->type(type), std::span(parts).first(rows_of(type)));
}

Id SpirvModule::filled(TypeId type, double value) {
  const Scalar kind = scalar_of(type);
  const Lane lane = is_float(kind) ? Lane::of_real(value) : Lane::of_whole(value);
  return splat(type, number(numeric_type(kind), lane));
}

Id SpirvModule::zero(TypeId type) {
  return is_scalar(type) ? number(type, Lane::of_integer(0)) : unique(Op::OpConstantNull, this->type(type), {});
}

Id SpirvModule::numeric_constant(TypeId type, std::span<const Lane> lanes) {
  if (is_scalar(type)) return number(type, lanes[0]);
  const Type& t = types_[type];
  std::array<Id, 4> parts{};
  for (size_t i = 0; i < t.count; ++i) parts[i] = numeric_constant(t.element, lanes.subspan(i * lanes_of(t.element)));
  return unique(Op::OpConstantComposite, this->type(type), std::span(parts).first(t.count));
}

Id SpirvModule::make_constant(ConstantId id) {
  const TypeId type = constants_.type(id);
  if (is_scalar(type)) return number(type, constants_.scalar(id));
  if (constants_.is_zero_form(id)) return zero(type);
  if (is_numeric(type)) return numeric_constant(type, constants_.lanes(id));
  Ids parts;
  for (uint32_t i = 0; i < types_[type].count; ++i) parts.add(constant(constants_.stored_part(id, i)));
  return unique(Op::OpConstantComposite, this->type(type), parts);
}

void SpirvModule::check_limit(size_t count, uint32_t limit, std::string_view what, Span place) const {
  if (count > limit) {
    diagnostics_.stop(Problem::limit, place, format("the SPIR-V would have more {} than the limit of {}", what, limit));
  }
}

void SpirvModule::check_size(size_t pending_words) const {
  check_limit(bound_, limits::kIds, "ids");
  check_limit(
      pending_words + entry_points.size() + names.size() + decorations.size() + globals.size() + functions.size(),
      limits::kOutputWords, "words");
}

std::vector<uint32_t> SpirvModule::finish() {
  Words<64> head;
  constexpr uint32_t kUnregisteredGenerator = 0;
  constexpr uint32_t kReserved = 0;
  head.append(
      std::array{spv::MagicNumber, version_for(pipeline_.options.target), kUnregisteredGenerator, bound_, kReserved});
  needs.for_each_capability([&](Capability capability) { head.op(Op::OpCapability, capability); });
  needs.for_each_spirv_extension(pipeline_.options.target,
                                 [&](std::string_view name) { head.op_with_text(Op::OpExtension, name, {}); });
  if (debug_printf_ != Id::none) head.op_with_text(Op::OpExtInstImport, "NonSemantic.DebugPrintf", {}, debug_printf_);
  if (debug_source_ != Id::none) {
    head.op_with_text(Op::OpExtInstImport, "NonSemantic.Shader.DebugInfo.100", {}, debug_source_);
  }
  if (glsl_ != Id::none) head.op_with_text(Op::OpExtInstImport, "GLSL.std.450", {}, glsl_);
  head.op(Op::OpMemoryModel, spv::AddressingModel::Logical,
          has_vulkan_memory_model() ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450);

  const std::span<const uint32_t> sections[] = {head,  entry_points, execution_modes, source,
                                                names, decorations,  globals,         functions};
  size_t size = 0;
  for (const auto section : sections) size += section.size();
  check_size(0);
  std::vector<uint32_t> words;
  words.reserve(size);
  for (const auto section : sections) words.insert(words.end(), section.begin(), section.end());
  return words;
}

}  // namespace wgslc
