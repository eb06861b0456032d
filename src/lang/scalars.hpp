// The scalar types (§6.2), and the ids of the vectors and matrices that are made of them.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "lang/extensions.hpp"

namespace wgslc {

enum class Family : uint8_t { none, boolean, signed_integer, unsigned_integer, floating };

// Name, spelling, family, bytes in memory, the type that it becomes when it must be concrete, and extension. The rows
// are in the order that automatic conversion prefers (§6.1.2).
// clang-format off
#define WGSLC_SCALARS(X) \
  X(none,           "",              none,             4, none,    none) \
  X(boolean,        "bool",          boolean,          4, boolean, none) \
  X(abstract_int,   "AbstractInt",   signed_integer,   4, i32,     none) \
  X(i32,            "i32",           signed_integer,   4, i32,     none) \
  X(u32,            "u32",           unsigned_integer, 4, u32,     none) \
  X(i64,            "i64",           signed_integer,   8, i64,     native) \
  X(u64,            "u64",           unsigned_integer, 8, u64,     native) \
  X(abstract_float, "AbstractFloat", floating,         4, f32,     none) \
  X(f32,            "f32",           floating,         4, f32,     none) \
  X(f16,            "f16",           floating,         2, f16,     f16)
// clang-format on

#define WGSLC_ROW(name, ...) name,
enum class Scalar : uint8_t { WGSLC_SCALARS(WGSLC_ROW) };
#undef WGSLC_ROW

struct ScalarRow {
  std::string_view name;
  Family family;
  uint8_t bytes;
  Scalar concrete;
  Extension extension;
};
#define WGSLC_ROW(name, spelling, family, bytes, concrete, extension) \
  {spelling, Family::family, bytes, Scalar::concrete, Extension::extension},
inline constexpr ScalarRow kScalars[] = {WGSLC_SCALARS(WGSLC_ROW)};
#undef WGSLC_ROW

constexpr const ScalarRow& row_of(Scalar s) { return kScalars[index_of(s)]; }
constexpr std::string_view name_of(Scalar s) { return row_of(s).name; }
constexpr uint32_t bits_of(Scalar s) { return row_of(s).bytes * 8U; }
constexpr Scalar concretize(Scalar s) { return row_of(s).concrete; }

// A bit for each scalar. The predicates below test one, which is as fast as a comparison.
using ScalarSet = uint16_t;
constexpr ScalarSet scalar_bit(Scalar s) { return static_cast<ScalarSet>(1U << index_of(s)); }
constexpr bool contains(ScalarSet set, Scalar s) { return (set >> index_of(s) & 1) != 0; }

template <class Test>
constexpr ScalarSet scalars_where(Test test) {
  ScalarSet set = 0;
  for (size_t index = 0; index < std::size(kScalars); ++index) {
    const auto scalar = static_cast<Scalar>(index);
    if (test(scalar)) set |= scalar_bit(scalar);
  }
  return set;
}

constexpr ScalarSet kFloats = scalars_where([](Scalar s) { return row_of(s).family == Family::floating; });
constexpr ScalarSet kSigned = scalars_where([](Scalar s) { return row_of(s).family == Family::signed_integer; });
constexpr ScalarSet kUnsigned = scalars_where([](Scalar s) { return row_of(s).family == Family::unsigned_integer; });
constexpr ScalarSet kAbstractScalars = scalars_where([](Scalar s) { return concretize(s) != s; });
constexpr ScalarSet kWideScalars = scalars_where([](Scalar s) { return bits_of(s) == 64; });

constexpr bool is_float(Scalar s) { return contains(kFloats, s); }
constexpr bool is_integer(Scalar s) { return contains(kSigned | kUnsigned, s); }
constexpr bool is_signed_integer(Scalar s) { return contains(kSigned, s); }
constexpr bool is_unsigned(Scalar s) { return contains(kUnsigned, s); }
constexpr bool is_abstract(Scalar s) { return contains(kAbstractScalars, s); }
constexpr bool is_wide(Scalar s) { return contains(kWideScalars, s); }

// It can be an index, a count or a selector.
constexpr bool is_word_integer(Scalar s) { return contains((kSigned | kUnsigned) & ~kWideScalars, s); }

// For each scalar, the set that it converts to by itself.
inline constexpr auto kConversions = [] {
  std::array<ScalarSet, std::numeric_limits<ScalarSet>::digits> sets{};
  for (size_t index = 0; index < std::size(kScalars); ++index) sets[index] = scalar_bit(static_cast<Scalar>(index));
  sets[index_of(Scalar::abstract_int)] = kSigned | kUnsigned | kFloats;
  sets[index_of(Scalar::abstract_float)] = kFloats;
  return sets;
}();
constexpr bool converts(Scalar from, Scalar to) { return contains(kConversions[index_of(from)], to); }

// The type that both convert to, or `none`.
constexpr Scalar common_scalar(Scalar a, Scalar b) {
  if (converts(a, b)) return b;
  return converts(b, a) ? a : Scalar::none;
}

// The ids of scalar, vector and matrix types are computed from their shape: four bits for the scalar, then two each for
// the rows and the columns. A vector is one column. Other types get their ids from the module's table.
enum class TypeId : uint32_t { none = 0 };
constexpr uint32_t kRowsShift = 4;
constexpr uint32_t kColumnsShift = kRowsShift + 2;
constexpr uint32_t kScalarIds = 1U << kRowsShift;
constexpr uint32_t kVectorIds = 1U << kColumnsShift;  // With the scalars.
constexpr uint32_t kNumericTypeIds = kVectorIds << 2;
static_assert(std::size(kScalars) <= kScalarIds);

constexpr TypeId numeric_type(Scalar scalar, uint32_t rows = 1, uint32_t columns = 1) {
  return TypeId{index_of(scalar) | (rows - 1) << kRowsShift | (columns - 1) << kColumnsShift};
}
constexpr bool is_numeric(TypeId type) { return type != TypeId::none && index_of(type) < kNumericTypeIds; }
constexpr Scalar scalar_of(TypeId numeric) { return static_cast<Scalar>(index_of(numeric) % kScalarIds); }
constexpr uint32_t rows_of(TypeId numeric) { return (index_of(numeric) >> kRowsShift & 3) + 1; }
constexpr uint32_t columns_of(TypeId numeric) { return (index_of(numeric) >> kColumnsShift & 3) + 1; }
constexpr uint32_t lanes_of(TypeId numeric) { return rows_of(numeric) * columns_of(numeric); }
constexpr TypeId with_scalar(TypeId numeric, Scalar s) {
  return TypeId{(index_of(numeric) & ~(kScalarIds - 1)) | index_of(s)};
}
constexpr bool is_scalar(TypeId type) { return type != TypeId::none && index_of(type) < kScalarIds; }
constexpr bool is_vector(TypeId type) { return index_of(type) >= kScalarIds && index_of(type) < kVectorIds; }
constexpr bool is_matrix(TypeId type) { return index_of(type) >= kVectorIds && index_of(type) < kNumericTypeIds; }

constexpr TypeId kBool = numeric_type(Scalar::boolean);
constexpr TypeId kI32 = numeric_type(Scalar::i32);
constexpr TypeId kU32 = numeric_type(Scalar::u32);
constexpr TypeId kF32 = numeric_type(Scalar::f32);
constexpr TypeId kVec3u = numeric_type(Scalar::u32, 3);
constexpr TypeId kVec4f = numeric_type(Scalar::f32, 4);

}  // namespace wgslc
