#include "lang/names.hpp"

#include <array>

#include "lang/builtins.hpp"
#include "lang/textures.hpp"

namespace wgslc {
namespace {

// §16.2
constexpr std::string_view kReservedWords =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch "
    "class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast "
    "consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum "
    "explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto "
    "groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match "
    "mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent "
    "noncoherent noperspective null nullptr of operator package packoffset partition pass patch pixelfragment "
    "precise precision premerge priv protected pub public readonly ref regardless register reinterpret_cast require "
    "resource restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super "
    "target template this thread_local throw trait try type typedef typeid typename typeof union unless unorm "
    "unsafe unsized use using varying virtual volatile wgsl where with writeonly yield ";

constexpr std::string_view kVectorsAndMatrices =
    "vec2 vec3 vec4 vec2i vec3i vec4i vec2u vec3u vec4u vec2f vec3f vec4f vec2h vec3h vec4h "
    "mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 "
    "mat2x2f mat2x3f mat2x4f mat3x2f mat3x3f mat3x4f mat4x2f mat4x3f mat4x4f "
    "mat2x2h mat2x3h mat2x4h mat3x2h mat3x3h mat3x4h mat4x2h mat4x3h mat4x4h ";

constexpr Predeclared vector_or_matrix(std::string_view name) {
  const auto digit = [&](size_t at) { return static_cast<uint32_t>(name[at] - '0'); };
  Scalar scalar = Scalar::none;
  if (name.ends_with('i')) scalar = Scalar::i32;
  if (name.ends_with('u')) scalar = Scalar::u32;
  if (name.ends_with('f')) scalar = Scalar::f32;
  if (name.ends_with('h')) scalar = Scalar::f16;
  const TypeId type = name[0] == 'v' ? numeric_type(scalar, digit(3)) : numeric_type(scalar, digit(5), digit(3));
  return {scalar == Scalar::none ? Meaning::numeric_generator : Meaning::numeric_type, static_cast<uint8_t>(type),
          row_of(scalar).extension};
}

class NameTableBuilder : public NameTable {
 public:
  constexpr NameTableBuilder();

 private:
  // Adds the row if the name has none.
  constexpr Predeclared& meaning_of(std::string_view name) {
    const NameKey key = NameKey::of(name);
    uint16_t& slot = slots[slot_of(key)];
    for (uint32_t at = slot; at != 0; at = rows[at].next) {
      if (rows[at].key == key) return rows[at].meaning;
    }
    rows[size] = {.key = key, .next = slot, .name = name};
    slot = size++;
    return rows[slot].meaning;
  }

  constexpr void add(std::string_view name, Predeclared meaning) { meaning_of(name) = meaning; }

  template <class Table>
  constexpr void add_all(const Table& table, Meaning meaning, Extension extension = Extension::none) {
    uint8_t index = 0;
    for (const auto& row : table) {
      if constexpr (requires { row.extension; }) extension = row.extension;
      if (meaning == Meaning::texel_format) extension = extension_of(TexelFormat{index});
      add(row_name(row), {meaning, index++, extension});
    }
  }

  template <class MeaningOf>
  constexpr void add_words(std::string_view words, MeaningOf meaning) {
    for (size_t start = 0, end = 0; end < words.size(); ++end) {
      if (words[end] != ' ') continue;
      add(words.substr(start, end - start), meaning(words.substr(start, end - start)));
      start = end + 1;
    }
  }
};

constexpr NameTableBuilder::NameTableBuilder() {
  add_all(kKeywordNames, Meaning::keyword);
  add_all(kAddressSpaceNames, Meaning::address_space);
  add_all(kAccessNames, Meaning::access);
  add_all(kTexelFormats, Meaning::texel_format);
  add_all(kTextures, Meaning::texture);
  add_all(std::span(kBuiltins, std::ranges::find_if(kBuiltins, &BuiltinRow::is_operator)), Meaning::function);
  add_words(kReservedWords, [](std::string_view) { return Predeclared{Meaning::reserved}; });
  add_words(kVectorsAndMatrices, vector_or_matrix);
  for (const ScalarRow& row : kScalars) {
    const auto index = static_cast<uint8_t>(&row - kScalars);
    const bool has_name = !row.name.empty() && !is_abstract(Scalar{index});
    if (has_name) add(row.name, {Meaning::numeric_type, index, row.extension});
  }
  add("array", {Meaning::array});
  add("atomic", {Meaning::atomic});
  add("ptr", {Meaning::pointer});
  add("buffer", {Meaning::buffer, 0, Extension::buffer_view});
  add_all(kOpaqueTypes, Meaning::opaque);
  add("binding_array", {Meaning::binding_array, 0, Extension::wgpu_binding_array});

  constexpr Extension kRays = Extension::wgpu_ray_query;
  add("RayDesc", {Meaning::builtin_struct, index_of(BuiltinStruct::ray_desc), kRays});
  add("RayIntersection", {Meaning::builtin_struct, index_of(BuiltinStruct::ray_intersection), kRays});
  add_all(kRayConstants, Meaning::ray_constant, Extension::native);

  constexpr Extension kMatrices = Extension::chromium_experimental_subgroup_matrix;
  add_all(kMatrixUseNames, Meaning::subgroup_matrix, kMatrices);
  add_all(kMajornessNames, Meaning::majorness, kMatrices);
  add("i8", {Meaning::byte_component, index_of(Scalar::i32), kMatrices});
  add("u8", {Meaning::byte_component, index_of(Scalar::u32), kMatrices});

  for (const AttributeRow& row : kAttributes)
    meaning_of(row.name).attribute = static_cast<Attribute>(&row - kAttributes);
}

}  // namespace

constinit const NameTable kNameTable = NameTableBuilder();

Predeclared find_predeclared(std::string_view name) {
  const PredeclaredName& row = find_predeclared(NameKey::of(name));
  return row.name == name ? row.meaning : Predeclared{};
}

std::span<const PredeclaredName> predeclared_names() {
  return std::span(kNameTable.rows).first(kNameTable.size).subspan(1);
}

}  // namespace wgslc
