// The inputs of the two steps: checking a module, and making a pipeline from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wgslc {

/// A WESL package's folder. If `name` is a module's path, such as `package::lights`, `path` is that module's file.
struct Package {
  std::string name;
  std::string path;
};

/// A macro, or a WESL feature. With a value it is also WESL's `constants::NAME`, and `false` turns a feature off.
struct Define {
  std::string name;
  std::optional<std::string> value;
};

struct ModuleOptions {
  /// Enable-extensions and language extensions to reject, by their WGSL names. An unknown name is an error.
  std::vector<std::string> disabled_features;

  std::vector<std::string> with;  ///< Files whose declarations and directives join the shader's.
  bool wesl = false;              ///< Read the shader as WESL. A name that ends in `.wesl` implies it.
  std::vector<Package> packages;
  bool preprocess = false;
  std::vector<std::string> include_folders;
  std::vector<Define> defines;

  bool native = false;  ///< Also accept the extensions of native engines, which no browser does.

  /// Number the resources that have no `@group` or `@binding`, and the structures of vertex inputs that have no
  /// `@location`. Reflection gives the numbers.
  bool auto_bind = false;
};

/// Converted as WebGPU does: nonzero is true, floats round, and integers must be whole and in range.
struct OverrideValue {
  std::string name;  ///< The override's name, or its `@id` in decimal.
  double value = 0;
};

/// Moves the resource at `@group(group) @binding(binding)` to another descriptor set and binding.
struct BindingRemap {
  uint32_t group = 0;
  uint32_t binding = 0;
  uint32_t new_set = 0;
  uint32_t new_binding = 0;
};

/// The default is first. They give SPIR-V 1.3, 1.5, 1.6, 1.0 and 1.6 respectively.
enum class TargetEnv : uint8_t { vulkan1_1, vulkan1_2, vulkan1_3, vulkan1_0, vulkan1_4 };

/// The `x` of Vulkan 1.x.
constexpr uint32_t minor_version(TargetEnv target) noexcept {
  if (target == TargetEnv::vulkan1_0) return 0;
  return target == TargetEnv::vulkan1_4 ? 4 : static_cast<uint32_t>(target) + 1;
}

enum class DebugInfo : uint8_t {
  none,
  names,   ///< Functions, module-scope variables, structures and their members.
  full,    ///< Also the source text, lines and local names.
  source,  ///< Also NonSemantic.Shader.DebugInfo.100, with which a debugger can step through the source.
};

struct PipelineOptions {
  std::string entry_point;  ///< Empty selects every entry point.
  std::vector<OverrideValue> overrides;
  uint32_t max_workgroup_storage = 16384;  ///< In bytes, for each entry point.
  bool webgpu_limits = false;              ///< Also check WebGPU's other default limits.

  TargetEnv target = TargetEnv::vulkan1_1;
  bool spec_constants = false;  ///< Leave the overrides that have no value here open, as specialization constants.
  bool flip_y = false;          ///< Negate the Y of each vertex shader's position.
  std::vector<BindingRemap> binding_remaps;
  DebugInfo debug_info = DebugInfo::names;
  std::string source_name;  ///< The file name that debug information records.

  // Safety code. Turn it off only for shaders that you trust.
  bool bounds_checks = true;
  bool bound_loops = true;
  bool zero_workgroup_memory = true;

  bool find_races = true;  ///< In `check_pipeline`: warn of races and bad indices in workgroup memory.

  /// Also avoid the forms that Android's drivers get wrong, where that may cost GPU time or a later translation.
  bool mobile = false;

  /// Leave the bounds of runtime-sized arrays to the device, which must have `robustBufferAccess2` enabled.
  bool robust_buffers = false;

  /// Leave the coordinates of texel loads and stores to the device, which must have `robustImageAccess` enabled.
  bool robust_images = false;

  /// Each vertex shader writes a `PointSize` of 1, which Vulkan needs for drawing points and HLSL cannot express.
  bool point_size = true;

  /// Each fragment entry point must get all its inputs from one of the module's vertex entry points, if it has any.
  bool pair_stages = false;
};

}  // namespace wgslc
