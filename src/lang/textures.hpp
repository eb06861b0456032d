// The texture types and texel formats (§6.6).
#pragma once

#include "base/compiler.hpp"
#include "lang/vocabulary.hpp"

namespace wgslc {

enum class TextureClass : uint8_t { sampled, depth, storage, external };

struct TextureRow {
  std::string_view name;
  TextureClass kind;
  TextureDimension dimension;
  bool arrayed = false;
  bool multisampled = false;

  // The components of its size, and of a texel's address.
  [[nodiscard]] constexpr uint32_t extents() const {
    switch (dimension) {
      case TextureDimension::d1: return 1;
      case TextureDimension::d2:
      case TextureDimension::cube: return 2;
      case TextureDimension::d3: return 3;
    }
    unreachable();
  }
  [[nodiscard]] constexpr bool has_levels() const { return kind != TextureClass::storage && !multisampled; }
};

enum class TextureType : uint8_t {};

inline constexpr TextureRow kTextures[] = {
    {"texture_1d", TextureClass::sampled, TextureDimension::d1},
    {"texture_2d", TextureClass::sampled, TextureDimension::d2},
    {"texture_2d_array", TextureClass::sampled, TextureDimension::d2, true},
    {"texture_3d", TextureClass::sampled, TextureDimension::d3},
    {"texture_cube", TextureClass::sampled, TextureDimension::cube},
    {"texture_cube_array", TextureClass::sampled, TextureDimension::cube, true},
    {"texture_multisampled_2d", TextureClass::sampled, TextureDimension::d2, false, true},
    {"texture_depth_2d", TextureClass::depth, TextureDimension::d2},
    {"texture_depth_2d_array", TextureClass::depth, TextureDimension::d2, true},
    {"texture_depth_cube", TextureClass::depth, TextureDimension::cube},
    {"texture_depth_cube_array", TextureClass::depth, TextureDimension::cube, true},
    {"texture_depth_multisampled_2d", TextureClass::depth, TextureDimension::d2, false, true},
    {"texture_storage_1d", TextureClass::storage, TextureDimension::d1},
    {"texture_storage_2d", TextureClass::storage, TextureDimension::d2},
    {"texture_storage_2d_array", TextureClass::storage, TextureDimension::d2, true},
    {"texture_storage_3d", TextureClass::storage, TextureDimension::d3},
    {"texture_external", TextureClass::external, TextureDimension::d2},
};
constexpr const TextureRow& row_of(TextureType type) { return kTextures[index_of(type)]; }

enum class FormatTier : uint8_t {
  core,
  extended,  // One of Vulkan's extended storage formats.
  tier1,     // Likewise, and it belongs to `texture_formats_tier1`.
  native,
};

// Name, channel type, SPIR-V's ImageFormat, tier.
// clang-format off
#define WGSLC_TEXEL_FORMATS(X) \
  X(rgba8unorm, f32, Rgba8, core)             X(rgba8snorm, f32, Rgba8Snorm, core) \
  X(rgba8uint, u32, Rgba8ui, core)            X(rgba8sint, i32, Rgba8i, core) \
  X(rgba16uint, u32, Rgba16ui, core)          X(rgba16sint, i32, Rgba16i, core) \
  X(rgba16float, f32, Rgba16f, core)          X(r32uint, u32, R32ui, core) \
  X(r32sint, i32, R32i, core)                 X(r32float, f32, R32f, core) \
  X(rgba32uint, u32, Rgba32ui, core)          X(rgba32sint, i32, Rgba32i, core) \
  X(rgba32float, f32, Rgba32f, core)          X(bgra8unorm, f32, Unknown, core) \
  X(rg32uint, u32, Rg32ui, extended)          X(rg32sint, i32, Rg32i, extended) \
  X(rg32float, f32, Rg32f, extended)          X(rgba16unorm, f32, Rgba16, tier1) \
  X(rgba16snorm, f32, Rgba16Snorm, tier1)     X(rg8unorm, f32, Rg8, tier1) \
  X(rg8snorm, f32, Rg8Snorm, tier1)           X(rg8uint, u32, Rg8ui, tier1) \
  X(rg8sint, i32, Rg8i, tier1)                X(rg16unorm, f32, Rg16, tier1) \
  X(rg16snorm, f32, Rg16Snorm, tier1)         X(rg16uint, u32, Rg16ui, tier1) \
  X(rg16sint, i32, Rg16i, tier1)              X(rg16float, f32, Rg16f, tier1) \
  X(r8unorm, f32, R8, tier1)                  X(r8snorm, f32, R8Snorm, tier1) \
  X(r8uint, u32, R8ui, tier1)                 X(r8sint, i32, R8i, tier1) \
  X(r16unorm, f32, R16, tier1)                X(r16snorm, f32, R16Snorm, tier1) \
  X(r16uint, u32, R16ui, tier1)               X(r16sint, i32, R16i, tier1) \
  X(r16float, f32, R16f, tier1)               X(rgb10a2unorm, f32, Rgb10A2, tier1) \
  X(rgb10a2uint, u32, Rgb10a2ui, tier1)       X(rg11b10ufloat, f32, R11fG11fB10f, tier1) \
  X(r64uint, u64, R64ui, native)
// clang-format on

#define WGSLC_ROW(name, ...) name,
enum class TexelFormat : uint8_t { WGSLC_TEXEL_FORMATS(WGSLC_ROW) };
#undef WGSLC_ROW

struct TexelFormatRow {
  std::string_view name;
  Scalar channel;
  FormatTier tier;
};

#define WGSLC_ROW(name, channel, spirv, tier) {#name, Scalar::channel, FormatTier::tier},
inline constexpr TexelFormatRow kTexelFormats[] = {WGSLC_TEXEL_FORMATS(WGSLC_ROW)};
#undef WGSLC_ROW

constexpr const TexelFormatRow& row_of(TexelFormat format) { return kTexelFormats[index_of(format)]; }
constexpr bool is_extended(TexelFormat format) {
  return row_of(format).tier == FormatTier::extended || row_of(format).tier == FormatTier::tier1;
}
constexpr Extension extension_of(TexelFormat format) {
  if (row_of(format).tier == FormatTier::native) return Extension::native;
  return row_of(format).tier == FormatTier::tier1 ? Extension::texture_formats_tier1 : Extension::none;
}
constexpr bool has_atomics(TexelFormat format) {
  return format == TexelFormat::r32uint || format == TexelFormat::r32sint || format == TexelFormat::r64uint;
}

}  // namespace wgslc
