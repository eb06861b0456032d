// Keywords, reserved words and predeclared names, in a hash table that is built at compile time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/byte_masks.hpp"
#include "base/compiler.hpp"
#include "base/hash_map.hpp"
#include "lang/vocabulary.hpp"

namespace wgslc {

// clang-format off
#define WGSLC_KEYWORDS(X) \
  X(alias) X(break) X(case) X(const) X(const_assert) X(continue) X(continuing) X(default) X(diagnostic) X(discard) \
  X(else) X(enable) X(false) X(fn) X(for) X(if) X(let) X(loop) X(override) X(requires) X(return) X(struct) X(switch) \
  X(true) X(var) X(while)
// clang-format on

#define WGSLC_ROW(name) #name,
inline constexpr std::string_view kKeywordNames[] = {WGSLC_KEYWORDS(WGSLC_ROW)};
#undef WGSLC_ROW

// What a name means unless the shader declares it. The comments say what `Predeclared::index` holds.
enum class Meaning : uint8_t {
  none,
  keyword,            // Its place in WGSLC_KEYWORDS.
  reserved,           //
  address_space,      // An AddressSpace.
  access,             // An Access.
  texel_format,       // A TexelFormat.
  majorness,          // A Majorness.
  byte_component,     // `i8` or `u8`, which only a subgroup matrix can hold: the Scalar with its sign.
  ray_constant,       // Its place in kRayConstants.
  function,           // A Builtin.
  numeric_type,       // A TypeId.
  numeric_generator,  // A TypeId with no scalar.
  array,              //
  atomic,             //
  pointer,            //
  buffer,             //
  opaque,             // An OpaqueType.
  binding_array,      //
  builtin_struct,     // A BuiltinStruct.
  subgroup_matrix,    // A MatrixUse.
  texture,            // A TextureType.
};

constexpr bool is_type(Meaning meaning) {
  switch (meaning) {
    case Meaning::none:
    case Meaning::keyword:
    case Meaning::reserved:
    case Meaning::address_space:
    case Meaning::access:
    case Meaning::texel_format:
    case Meaning::majorness:
    case Meaning::byte_component:
    case Meaning::ray_constant:
    case Meaning::function: return false;
    case Meaning::numeric_type:
    case Meaning::numeric_generator:
    case Meaning::array:
    case Meaning::atomic:
    case Meaning::pointer:
    case Meaning::buffer:
    case Meaning::opaque:
    case Meaning::binding_array:
    case Meaning::builtin_struct:
    case Meaning::subgroup_matrix:
    case Meaning::texture: return true;
  }
  unreachable();
}

struct alignas(uint32_t) Predeclared {
  Meaning meaning = Meaning::none;
  uint8_t index = 0;
  Extension extension = Extension::none;     // That a use of the name needs.
  Attribute attribute = Attribute::unknown;  // What it means after '@'.
};

// Names are hashed as little-endian integers of eight bytes, the last filled with zeros. The lexer does the same with
// whole loads.
static_assert(std::endian::native == std::endian::little);
constexpr size_t kShortName = 16;

// Two short names are equal if their keys are. Long ones must compare their text too.
struct NameKey {
  static constexpr uint64_t kLong = UINT64_MAX;  // No text has these bytes.

  uint64_t first_half = 0;   // Or the hash of a long name,
  uint64_t second_half = 0;  // and `kLong`.

  // `eight_at(start)` gives the name's bytes from there.
  template <class EightAt>
  static constexpr NameKey of(size_t length, EightAt eight_at) {
    NameKey key{eight_at(0), eight_at(8)};
    for (size_t start = kShortName; start < length; start += 8) key = {mix_hash(key.hash(), eight_at(start)), kLong};
    return key;
  }

  static constexpr NameKey of(std::string_view name) {
    return of(name.size(), [&](size_t start) {
      if (!std::is_constant_evaluated() && start + 8 <= name.size()) return load_eight(name.data() + start);
      uint64_t bytes = 0;
      for (size_t i = 0; i < 8 && start + i < name.size(); ++i)
        bytes |= uint64_t{static_cast<uint8_t>(name[start + i])} << 8 * i;
      return bytes;
    });
  }

  [[nodiscard]] constexpr bool is_long() const { return second_half == kLong; }
  // Only its top bits depend on every byte, so tables use those.
  [[nodiscard]] constexpr uint64_t hash() const { return (first_half ^ second_half * kHashFactor) * kHashFactor; }
  constexpr bool operator==(const NameKey&) const = default;
};

struct PredeclaredName {
  NameKey key;
  Predeclared meaning;
  uint32_t next = 0;  // Another row that has the same slot.
  std::string_view name;
};

// The first row means nothing, and stands for every other name.
struct NameTable {
  static constexpr uint32_t kSlots = 4096;  // Sparse, so that few names share one.

  static constexpr uint32_t slot_of(NameKey key) {
    return static_cast<uint32_t>(key.hash() >> std::countl_zero(uint64_t{kSlots - 1}));
  }

  std::array<PredeclaredName, 560> rows{};
  std::array<uint16_t, kSlots> slots{};
  uint16_t size = 1;
};
extern const NameTable kNameTable;

// Whether a name is the user's is a toss-up for the processor, so it only chooses the row.
inline const PredeclaredName& find_predeclared(NameKey key) {
  const auto& rows = kNameTable.rows;
  uint32_t at = kNameTable.slots[NameTable::slot_of(key)];
  while (rows[at].next != 0 && rows[at].key != key) at = rows[at].next;
  const uint64_t difference = (rows[at].key.first_half ^ key.first_half) | (rows[at].key.second_half ^ key.second_half);
  return rows[either(difference == 0, at, 0U)];
}

Predeclared find_predeclared(std::string_view name);

std::span<const PredeclaredName> predeclared_names();

}  // namespace wgslc
