// Keywords, reserved words and predeclared names, in a hash table that is built at compile time.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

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

struct Predeclared {
  Meaning meaning = Meaning::none;
  uint8_t index = 0;
  Extension extension = Extension::none;  // That a use of the name needs.
};

struct PredeclaredName {
  std::string_view name;
  uint64_t hash = 0;
  Predeclared meaning;
};

// Names are hashed as little-endian integers of eight bytes, the last filled with zeros. The lexer does the same with
// whole loads.
static_assert(std::endian::native == std::endian::little);

constexpr size_t kShortName = 16;

// For a given second half it is one-to-one. Only its top bits depend on every byte, so tables use those.
constexpr uint64_t hash_halves(uint64_t first, uint64_t second) { return mix_hash(second * 0xff51afd7ed558ccd, first); }

constexpr uint64_t hash_name(std::string_view name) {
  const auto eight_at = [&](size_t start) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < 8 && start + i < name.size(); ++i)
      bytes |= uint64_t{static_cast<uint8_t>(name[start + i])} << 8 * i;
    return bytes;
  };
  uint64_t hash = hash_halves(eight_at(0), eight_at(8));
  for (size_t start = kShortName; start < name.size(); start += 8) hash = mix_hash(hash, eight_at(start));
  return hash;
}

Predeclared find_predeclared(std::string_view name, uint64_t hash);
std::span<const PredeclaredName> predeclared_names();

}  // namespace wgslc
