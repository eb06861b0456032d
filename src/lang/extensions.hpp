// The extensions (§4.1): WGSL's own, and those of native engines.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/vector.hpp"

namespace wgslc {

// The directive that may name an extension. A language extension is on without one.
enum class Directed : uint8_t { by_enable, by_requires };

// Name, directive, whether it is outside WGSL, and the extension that it brings with it.
// clang-format off
#define WGSLC_EXTENSIONS(X) \
  X(f16,                                     by_enable,   false, none) \
  X(clip_distances,                          by_enable,   false, none) \
  X(dual_source_blending,                    by_enable,   false, none) \
  X(subgroups,                               by_enable,   false, none) \
  X(primitive_index,                         by_enable,   false, none) \
  X(subgroup_size_control,                   by_enable,   false, subgroups) \
  X(readonly_and_readwrite_storage_textures, by_requires, false, none) \
  X(packed_4x8_integer_dot_product,          by_requires, false, none) \
  X(unrestricted_pointer_parameters,         by_requires, false, none) \
  X(pointer_composite_access,                by_requires, false, none) \
  X(uniform_buffer_standard_layout,          by_requires, false, none) \
  X(subgroup_id,                             by_requires, false, none) \
  X(subgroup_uniformity,                     by_requires, false, none) \
  X(texture_and_sampler_let,                 by_requires, false, none) \
  X(texture_formats_tier1,                   by_requires, false, none) \
  X(linear_indexing,                         by_requires, false, none) \
  X(immediate_address_space,                 by_requires, false, none) \
  X(fragment_depth,                          by_requires, false, none) \
  X(buffer_view,                             by_requires, false, none) \
  X(swizzle_assignment,                      by_requires, false, none) \
  X(draw_index,                              by_enable,   true,  none) \
  X(wgpu_binding_array,                      by_enable,   true,  none) \
  X(wgpu_debug_printf,                       by_enable,   true,  none) \
  X(wgpu_ray_query,                          by_enable,   true,  none) \
  X(chromium_experimental_subgroup_matrix,   by_enable,   true,  subgroups)
// clang-format on

#define WGSLC_ROW(name, ...) name,
enum class Extension : uint8_t {
  WGSLC_EXTENSIONS(WGSLC_ROW)
  // These two have no row.
  native,  // All that `ModuleOptions::native` allows with no directive.
  none,
};
#undef WGSLC_ROW

struct ExtensionRow {
  std::string_view name;
  Directed directed;
  bool is_native;
  Extension implies;
};
#define WGSLC_ROW(name, directed, is_native, implies) {#name, Directed::directed, is_native, Extension::implies},
inline constexpr ExtensionRow kExtensions[] = {WGSLC_EXTENSIONS(WGSLC_ROW)};
#undef WGSLC_ROW

constexpr const ExtensionRow& row_of(Extension extension) { return kExtensions[index_of(extension)]; }
constexpr std::string_view name_of(Extension extension) { return row_of(extension).name; }
constexpr bool is_native(Extension extension) {
  return extension != Extension::none && (extension == Extension::native || row_of(extension).is_native);
}

class Extensions {
 public:
  [[nodiscard]] constexpr bool has(Extension e) const { return (bits_ >> index_of(e) & 1) != 0; }
  constexpr void add(Extension e) { bits_ |= 1U << index_of(e); }
  constexpr void remove(Extensions others) { bits_ &= ~others.bits_; }

 private:
  static_assert(index_of(Extension::none) < 32);
  uint32_t bits_ = 0;
};

// Those that a module has before its directives.
inline constexpr Extensions kLanguageExtensions = [] {
  Extensions all;
  all.add(Extension::none);
  for (size_t index = 0; index < std::size(kExtensions); ++index) {
    if (kExtensions[index].directed == Directed::by_requires) all.add(static_cast<Extension>(index));
  }
  return all;
}();

}  // namespace wgslc
