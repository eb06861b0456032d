// The texture types and texel formats (§6.6).
#pragma once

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
    return dimension == TextureDimension::cube ? 2 : index_of(dimension) + 1;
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

// Name, channel type, SPIR-V's ImageFormat. From `rg32uint` on, they are Vulkan's extended storage formats, and from
// `rgba16unorm` on they belong to `texture_formats_tier1`.
// clang-format off
#define WGSLC_TEXEL_FORMATS(X) \
  X(rgba8unorm, f32, Rgba8)         X(rgba8snorm, f32, Rgba8Snorm)    X(rgba8uint, u32, Rgba8ui) \
  X(rgba8sint, i32, Rgba8i)         X(rgba16uint, u32, Rgba16ui)      X(rgba16sint, i32, Rgba16i) \
  X(rgba16float, f32, Rgba16f)      X(r32uint, u32, R32ui)            X(r32sint, i32, R32i) \
  X(r32float, f32, R32f)            X(rgba32uint, u32, Rgba32ui)      X(rgba32sint, i32, Rgba32i) \
  X(rgba32float, f32, Rgba32f)      X(bgra8unorm, f32, Unknown)       X(rg32uint, u32, Rg32ui) \
  X(rg32sint, i32, Rg32i)           X(rg32float, f32, Rg32f)          X(rgba16unorm, f32, Rgba16) \
  X(rgba16snorm, f32, Rgba16Snorm)  X(rg8unorm, f32, Rg8)             X(rg8snorm, f32, Rg8Snorm) \
  X(rg8uint, u32, Rg8ui)            X(rg8sint, i32, Rg8i)             X(rg16unorm, f32, Rg16) \
  X(rg16snorm, f32, Rg16Snorm)      X(rg16uint, u32, Rg16ui)          X(rg16sint, i32, Rg16i) \
  X(rg16float, f32, Rg16f)          X(r8unorm, f32, R8)               X(r8snorm, f32, R8Snorm) \
  X(r8uint, u32, R8ui)              X(r8sint, i32, R8i)               X(r16unorm, f32, R16) \
  X(r16snorm, f32, R16Snorm)        X(r16uint, u32, R16ui)            X(r16sint, i32, R16i) \
  X(r16float, f32, R16f)            X(rgb10a2unorm, f32, Rgb10A2)     X(rgb10a2uint, u32, Rgb10a2ui) \
  X(rg11b10ufloat, f32, R11fG11fB10f)
// clang-format on

#define WGSLC_ROW(name, channel, spirv) name,
enum class TexelFormat : uint8_t { WGSLC_TEXEL_FORMATS(WGSLC_ROW) };
#undef WGSLC_ROW

struct TexelFormatRow {
  std::string_view name;
  Scalar channel;
};

#define WGSLC_ROW(name, channel, spirv) {#name, Scalar::channel},
inline constexpr TexelFormatRow kTexelFormats[] = {WGSLC_TEXEL_FORMATS(WGSLC_ROW)};
#undef WGSLC_ROW

constexpr const TexelFormatRow& row_of(TexelFormat format) { return kTexelFormats[index_of(format)]; }
constexpr bool is_extended(TexelFormat format) { return format >= TexelFormat::rg32uint; }
constexpr bool is_tier1(TexelFormat format) { return format >= TexelFormat::rgba16unorm; }

}  // namespace wgslc
