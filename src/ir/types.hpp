// The table of a module's types, with their memory layout (§6, §14.4). Equal types have equal ids. References are
// not types here: the checker tracks them beside the store type.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/hash_map.hpp"
#include "base/sources.hpp"
#include "base/vector.hpp"
#include "ir/value.hpp"
#include "lang/builtin_values.hpp"
#include "lang/opaque_types.hpp"
#include "lang/textures.hpp"
#include "lang/vocabulary.hpp"

namespace wgslc {

constexpr uint64_t round_up(uint64_t alignment, uint64_t value) { return (value + alignment - 1) & ~(alignment - 1); }

enum class TypeKind : uint8_t {
  none,
  scalar,
  vector,
  matrix,
  array,
  structure,
  atomic,
  buffer,
  pointer,
  opaque,
  texture,
  binding_array,
  subgroup_matrix,
};

// Properties that a composite inherits from any one of its parts.
using TypeFlags = uint16_t;
constexpr TypeFlags kAbstract = 1 << 0;
constexpr TypeFlags kHasBool = 1 << 1;
constexpr TypeFlags kHasF16 = 1 << 2;
constexpr TypeFlags kHasAtomic = 1 << 3;
constexpr TypeFlags kHasArray = 1 << 4;
constexpr TypeFlags kRuntimeSized = 1 << 5;
constexpr TypeFlags kOverrideSized = 1 << 6;
constexpr TypeFlags kOpaque = 1 << 7;          // Not a plain type.
constexpr TypeFlags kTightAggregate = 1 << 8;  // An array or structure is not on the 16-byte grid of §14.4.5.
constexpr TypeFlags kTightMatrix = 1 << 9;     // A matrix's columns are less than 16 bytes apart.
constexpr TypeFlags kTight = kTightAggregate | kTightMatrix;
constexpr TypeFlags kHasMatrix = 1 << 10;
constexpr TypeFlags kHasThreeRowMatrix = 1 << 11;
constexpr TypeFlags kHasFloatAtomic = 1 << 12;
constexpr TypeFlags kHasSubgroupMatrix = 1 << 13;
constexpr TypeFlags kHasManyMembers = 1 << 14;  // A structure has over a quarter of the limit.

struct Type {
  TypeKind kind = TypeKind::none;
  Scalar scalar = Scalar::none;  // Of a numeric type or an array of them, an atomic, or a texture's texels.
  TypeFlags flags = 0;
  AddressSpace space{};  // Of a pointer.
  Access access{};       // Of a pointer or storage texture.
  TextureType texture{};
  TexelFormat format{};
  TypeId element{};  // A component, column, element or pointee.
  uint32_t count =
      0;  // Of components, columns, elements, members or a buffer's bytes. Or see `is` and `is_atomic_texture`.
  Value open_count;   // In place of `count`, if an override-expression gives it.
  uint32_t size = 0;  // With one element in an array whose count is not known.
  uint32_t align = 1;
  uint16_t depth = 0;   // NestDepth.
  uint32_t detail = 0;  // Finds a structure's members, a subgroup matrix, or the text of an open count.

  [[nodiscard]] bool has(TypeFlags any) const { return (flags & any) != 0; }
  [[nodiscard]] OpaqueType opaque() const { return static_cast<OpaqueType>(count); }
  [[nodiscard]] bool is(OpaqueType which) const { return kind == TypeKind::opaque && opaque() == which; }
  [[nodiscard]] bool is_sampler() const { return is(OpaqueType::sampler) || is(OpaqueType::sampler_comparison); }
  [[nodiscard]] bool is_storage_texture() const {
    return kind == TypeKind::texture && row_of(texture).kind == TextureClass::storage;
  }
  // It is declared with `atomic` access, which is `read_write` and more.
  [[nodiscard]] bool is_atomic_texture() const { return kind == TypeKind::texture && count != 0; }
  [[nodiscard]] bool is_handle() const {
    return kind == TypeKind::texture || (kind == TypeKind::opaque && row_of(opaque()).is_resource);
  }
  [[nodiscard]] bool is_constructible() const { return !has(kOpaque | kHasAtomic | kRuntimeSized | kOverrideSized); }
  [[nodiscard]] bool is_host_shareable() const {
    return !has(kHasBool | kOverrideSized | kHasSubgroupMatrix) && (!has(kOpaque) || kind == TypeKind::buffer);
  }
};

// The IO attributes of a member, parameter or return type.
struct Io {
  BuiltinValue builtin = BuiltinValue::none;
  DepthMode depth_mode = DepthMode::any;
  Interpolation interpolation = Interpolation::perspective;
  Sampling sampling = Sampling::center;
  bool invariant = false;
  bool has_location = false;
  bool is_numbered = false;  // Its location was chosen for the shader.
  bool has_blend_src = false;
  uint8_t blend_src = 0;
  uint32_t location = 0;
};

struct Member {
  std::string_view name;
  Span span;
  TypeId type{};
  uint32_t offset = 0;
  uint32_t size = 0;
  uint32_t align = 1;
  Io io;
};

struct Structure {
  std::string_view name;  // Empty for a builtin's result.
  Range members;
  BuiltinStruct result = BuiltinStruct::none;
};

// The length of an array or buffer. With neither number, it is runtime-sized.
struct Count {
  uint32_t known = 0;
  Value open;             // An override-expression.
  std::string_view text;  // Of `open`.
};

// Every module shares the rows of the scalars, vectors and matrices.
extern const std::array<Type, kNumericTypeIds> kNumericTypes;

class Types {
 public:
  const Type& operator[](TypeId id) const { return types_[id]; }
  [[nodiscard]] uint32_t size() const { return types_.size(); }

  [[nodiscard]] const Structure& structure_of(TypeId id) const { return structures_[types_[id].detail]; }
  [[nodiscard]] std::span<const Member> members(TypeId id) const { return members_.slice(structure_of(id).members); }
  [[nodiscard]] bool has_tight_stride(TypeId id) const {  // Of an array, or of the arrays that it is made of.
    return types_[id].kind == TypeKind::array &&
           (stride(types_[id].element) % 16 != 0 || has_tight_stride(types_[id].element));
  }
  std::span<Member> members_to_change(TypeId id) { return members_.slice(structure_of(id).members); }

  [[nodiscard]] SubgroupMatrix matrix_of(TypeId id) const { return matrices_[types_[id].detail]; }
  [[nodiscard]] bool has_subgroup_matrices() const { return !matrices_.empty(); }

  // The type of a composite's part.
  [[nodiscard]] TypeId part(TypeId id, uint32_t index) const {
    return types_[id].kind == TypeKind::structure ? members(id)[index].type : types_[id].element;
  }

  // The distance between consecutive values of a type.
  [[nodiscard]] uint32_t stride(TypeId element) const {
    return static_cast<uint32_t>(round_up(types_[element].align, types_[element].size));
  }

  // The offset of a composite's part.
  [[nodiscard]] uint32_t offset(TypeId id, uint32_t index) const {
    return types_[id].kind == TypeKind::structure ? members(id)[index].offset : index * stride(types_[id].element);
  }

  // The runtime-sized array that is or ends a type.
  struct Tail {
    uint32_t offset;
    uint32_t stride;
  };
  [[nodiscard]] Tail runtime_tail(TypeId id) const;

  // §17.14's MinTypeSize.
  [[nodiscard]] uint32_t min_size(TypeId id) const;

  // The caller keeps sizes within limits::kTypeBytes.
  TypeId array(TypeId element, Count count);
  TypeId buffer(Count bytes);
  TypeId atomic(Scalar scalar);
  TypeId pointer(AddressSpace space, TypeId pointee, Access access);
  TypeId opaque(OpaqueType which);
  TypeId binding_array(TypeId element, uint32_t count);  // The host chooses a count of 0.
  TypeId subgroup_matrix(const SubgroupMatrix& matrix);
  TypeId atomic_texture(TextureType texture, TexelFormat format);
  TypeId texture(TextureType texture, Scalar scalar, TexelFormat format = {}, Access access = {});

  // The number that will be the `detail` of a structure whose members are still to be checked.
  uint32_t reserve_structure() { return static_cast<uint32_t>(structures_.add({})); }

  // Sets the members' offsets from their sizes and alignments. Returns `none` if the size is past the limit.
  TypeId structure(uint32_t number, std::string_view name, std::span<Member> members,
                   BuiltinStruct result = BuiltinStruct::none);

  // What `frexp`, `modf` or `atomicCompareExchangeWeak` returns for an argument of type `of`.
  TypeId result_struct(BuiltinStruct result, TypeId of);
  TypeId ray_struct(BuiltinStruct which);

  // Whether an automatic conversion is feasible (§6.1.2).
  [[nodiscard]] bool converts(TypeId from, TypeId to) const;
  TypeId concretize(TypeId id) { return types_[id].has(kAbstract) ? concretize_abstract(id) : id; }

  // Whether a pointer to a buffer converts by forgetting some or all of its size, as only an argument may.
  [[nodiscard]] bool shrinks(TypeId from, TypeId to) const;

  // As WGSL spells it: cut short for a message, or with only the user's names cut.
  [[nodiscard, gnu::cold]] std::string spell(TypeId id) const;
  [[nodiscard, gnu::cold]] std::string spell(TypeId id, size_t longest_name) const;

 private:
  TypeId concretize_abstract(TypeId id);
  TypeId intern(const Type& type);
  uint32_t add_count_text(const Count& count);

  class Table {
   public:
    const Type& operator[](TypeId id) const {
      const bool is_shared = index_of(id) < kNumericTypeIds;
      return (is_shared ? kNumericTypes.data() : own_.begin())[index_of(id) - (is_shared ? 0 : kNumericTypeIds)];
    }
    [[nodiscard]] uint32_t size() const { return kNumericTypeIds + own_.size(); }
    TypeId add(const Type& type) { return TypeId{kNumericTypeIds + static_cast<uint32_t>(own_.add(type))}; }

   private:
    Vector<Type, 64> own_;
  };

  Table types_;
  Vector<Structure, 16> structures_;
  Vector<Member, 48> members_;
  Vector<std::string_view, 4> count_texts_;
  Vector<SubgroupMatrix, 1> matrices_;
  HashMap<TypeId> interned_;
  HashMap<TypeId, 8> result_structs_;
  HashMap<TypeId, 8> concrete_arrays_;
};

}  // namespace wgslc
