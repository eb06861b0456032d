// The sections of a SPIR-V module outside its functions' bodies. Types and constants get their ids on first use.
#pragma once

#include <array>
#include <vector>

#include "base/hash_map.hpp"
#include "pipeline/pipeline.hpp"
#include "spirv/features.hpp"
#include "spirv/words.hpp"

namespace wgslc {

// In bytes. A name may be as long as the source, and each copy of a function repeats it.
constexpr size_t kLongestDebugName = 1024;

// A count or size: known now, or left open as a u32 specialization constant.
struct Size {
  uint32_t known = 0;
  Id open{};

  [[nodiscard]] bool is_open() const { return open != Id::none; }
};

// What a uniform buffer is read in, where its own types cannot be declared.
constexpr TypeId kRow = numeric_type(Scalar::u32, 4);
constexpr uint32_t kRowBytes = 16;

// Where a member of a tight structure is, in the type that a uniform buffer has for it.
struct MemberPlace {
  uint32_t index = 0;  // Of the member, its first column, or its rows.
  Range rows;          // The bytes of the structure that those rows hold. Empty if it is in none.
};

constexpr bool has_vulkan_1_3(TargetEnv target) { return minor_version(target) >= 3; }

class SpirvModule {
 public:
  SpirvModule(const Pipeline& pipeline, Diagnostics& diagnostics);

  Needs needs;
  Words<64> entry_points;
  Words<16> execution_modes;
  Words<4> source;
  Words<512> names;
  Words<512> decorations;
  Words<1024> globals;  // Types, constants and variables.
  Words<4096> functions;
  Ids common_variables;  // Those that any entry point may use, whatever its source mentions.

  Id new_id() { return Id{bound_++}; }
  Id glsl();
  // The other sets of extended instructions.
  Id debug_printf() { return non_semantic_set(debug_printf_); }
  Id debug_source() { return non_semantic_set(debug_source_); }
  Id string(uint32_t index);  // Of `Program::strings`.

  // Cooperative matrices need it. Under it, each access and barrier says what it shares, and no variable is Coherent.
  [[nodiscard]] bool has_vulkan_memory_model() const { return types_.has_subgroup_matrices(); }
  Id device_scope() { return u32(index_of(has_vulkan_memory_model() ? spv::Scope::QueueFamily : spv::Scope::Device)); }

  void name(Id id, std::string_view name);
  template <class... Operands>
  void decorate(Id id, Decoration decoration, Operands... operands) {
    decorations.op(Op::OpDecorate, id, decoration, operands...);
  }

  Id variable(StorageClass storage, Id pointee, Id initializer = Id::none);
  Id own_private(TypeId type, Id initializer = Id::none);  // A variable that is ours, not the shader's.

  // Without layout decorations, as values and most memory have it.
  WGSLC_ALWAYS_INLINE Id type(TypeId id) {
    return plain_types_[id] != Id::none ? plain_types_[id] : new_plain_type(id);
  }

  // With WGSL's offsets and strides, for buffers. A runtime-sized structure is a Block.
  Id laid_out_type(TypeId id);

  // uniform_layout.cpp. Likewise, in the forms that Vulkan allows in a uniform buffer.
  Id uniform_type(TypeId id);
  Id uniform_block(TypeId structure);
  Id rows_type(uint32_t bytes);
  [[nodiscard]] MemberPlace place_of(TypeId tight_structure, uint32_t member) const {
    return member_places_[first_places_.find(index_of(tight_structure)) - 1 + member];
  }

  // A Block whose one member is `inner`, which has the layout of `described`.
  Id block_type(Id inner, TypeId described, StorageClass storage);
  Id array_type(Id element, Size count, uint32_t stride);
  Id component_type(const SubgroupMatrix& matrix);
  Id pointer_type(StorageClass storage, Id pointee);

  // Finds or adds an instruction in `globals`. `type` is none for one that declares a type.
  Id unique(Op op, Id type, std::span<const Id> operands);

  Id constant(ConstantId id) {
    if (constant_ids_[id] == Id::none) constant_ids_[id] = make_constant(id);
    return constant_ids_[id];
  }
  Id scalar(TypeId type, uint32_t word);  // Of up to 32 bits.
  Id number(TypeId type, Lane lane) {
    return is_wide(scalar_of(type)) ? wide_number(type, lane) : scalar(type, lane.word(scalar_of(type)));
  }
  Id boolean(bool value) { return scalar(kBool, value ? 1 : 0); }
  Id u32(uint32_t value) {
    return value < small_.size() && small_[value] != Id::none ? small_[value] : scalar(kU32, value);
  }
  Id relaxed() { return u32(index_of(spv::MemorySemanticsMask::MaskNone)); }  // The ordering of every atomic.
  Id id_of(Size size) { return size.open != Id::none ? size.open : u32(size.known); }
  Id splat(TypeId type, Id scalar);
  Id filled(TypeId type, double value);  // A scalar, or a vector with it in each component.
  Id zero(TypeId type);

  // Stops at a limit of SPIR-V's, or at our own on the module's size.
  void check_size(size_t pending_words) const;
  void check_limit(size_t count, uint32_t limit, std::string_view what, Span place = kNowhere) const;

  std::vector<uint32_t> finish();

 private:
  [[gnu::noinline]] Id new_plain_type(TypeId id) { return plain_types_[id] = make_type(id, false); }
  Id non_semantic_set(Id& set);
  Id make_type(TypeId id, bool laid_out);
  Id struct_type(TypeId id, bool laid_out);
  Id uniform_struct(TypeId id, std::span<const Member> members);
  void add_uniform_member(Id structure, const Member& member, Ids& parts);
  void name_member(Id structure, uint32_t index, std::string_view name);
  void decorate_block(Id structure, StorageClass storage);
  [[nodiscard]] StorageClass on_target(StorageClass storage) const;
  Id image_type(const Type& type);
  Id opaque_type(OpaqueType which);
  Id matrix_type(const SubgroupMatrix& matrix);
  void lay_out_member(Id structure, uint32_t index, TypeId type, uint32_t offset);
  Id wide_number(TypeId type, Lane lane);
  Id make_constant(ConstantId id);
  Id numeric_constant(TypeId type, std::span<const Lane> lanes);

  const Pipeline& pipeline_;
  Diagnostics& diagnostics_;
  const Types& types_ = pipeline_.program.types;
  const Constants& constants_ = pipeline_.constants();
  uint32_t bound_ = 1;
  uint32_t variables_ = 0;
  Id glsl_{};
  Id debug_printf_{};
  Id debug_source_{};
  Vector<Id, 1> strings_;
  Vector<Id, kNumericTypeIds + 64, TypeId> plain_types_;
  HashMap<Id, 16> laid_out_types_;
  HashMap<Id, 8> uniform_types_;
  HashMap<Id, 8> uniform_blocks_;
  HashMap<Id, 8> rows_types_;
  HashMap<uint32_t, 8> first_places_;  // For each tight structure, one more than where its `member_places_` begin.
  Vector<MemberPlace, 8> member_places_;
  HashMap<Id, 64> pointer_types_;
  HashMap<Id, 64> scalars_;
  Vector<Id, 128, ConstantId> constant_ids_;
  HashMap<uint32_t> unique_;    // One more than each instruction's place in `globals`.
  std::array<Id, 32> small_{};  // The commonest u32 constants, which skip the hash table.
};

}  // namespace wgslc
