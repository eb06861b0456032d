// Runs shaders on a Vulkan driver. Layouts and device features come from reflection alone, and robust buffer access
// is off. A failure throws, which fails the test.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "support/compile.hpp"

namespace wgslc::test {

/// The bits of a 32-bit scalar, so that a list can mix them.
struct Word {
  // NOLINTBEGIN(google-explicit-constructor)
  constexpr Word(uint32_t value) : bits(value) {}
  constexpr Word(int32_t value) : bits(static_cast<uint32_t>(value)) {}
  constexpr Word(float value) : bits(std::bit_cast<uint32_t>(value)), is_float(true) {}
  constexpr Word(double value) : Word(static_cast<float>(value)) {}
  // NOLINTEND(google-explicit-constructor)

  uint32_t bits;
  bool is_float = false;
};

Words words(const std::vector<Word>& values);

struct Texture {
  std::string format = "rgba32float";  ///< A WGSL texel format, or `depth32float`.
  TextureDimension dimension = TextureDimension::d2;
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t depth = 1;
  uint32_t layers = 1;  ///< Six for each cube.
  uint32_t levels = 1;
  uint32_t samples = 1;
  /// Texels by level, layer, z, y and x, and zeros past the end. A multisampled texture starts at zero instead, or at
  /// the far plane, and only shaders can read it.
  Words data;
};

/// A comparison sampler passes where the reference is less than the texel.
struct Sampler {
  bool linear = false;
  bool repeat = false;
};

/// The triangle has the corners (0, 0), (1, 0) and (0, 1) at z = 0. The box is the unit cube.
enum class Shape : uint8_t { triangle, opaque_triangle, box };

struct Instance {
  Shape shape = Shape::triangle;
  float z = 0;  ///< How far it is moved.
  uint32_t custom_data = 0;
};

using Scene = std::vector<Instance>;

/// Keyed by the names of the shaders' variables, or for an array of bindings by `name[0]` and so on.
struct Resources {
  std::map<std::string, Words> buffers;
  std::map<std::string, Texture> textures;
  std::map<std::string, Sampler> samplers;
  std::map<std::string, Scene> scenes;
  bool allow_short_buffers = false;  ///< Bind a buffer even if it is under reflection's minimum size.
};

/// Runs a module's compute entry point.
struct Dispatch {
  Shader shader;
  std::array<uint32_t, 3> workgroups{1, 1, 1};
  std::string entry_point;  ///< Empty selects the first.
  Words immediates;
  std::map<std::string, Word> specialization;  ///< By override name.
};

/// Runs a module's vertex and fragment entry points. Without the first, one triangle covers the target at depth 0.5,
/// and gives its texture coordinates at location 0. Counter-clockwise triangles face the front, and a depth target
/// keeps the smaller value.
struct Draw {
  Shader shader;
  std::vector<std::string> colors;  ///< Textures, by location.
  std::string depth;
  uint32_t vertices = 3;
  uint32_t instances = 1;
  uint32_t first_vertex = 0;
  uint32_t first_instance = 0;
  std::string vertex_buffer;  ///< Four words for each of a vertex's inputs, in the order of their declarations.
  Words immediates;
  bool points = false;
  bool y_up = true;                ///< WebGPU's clip space, by a negative viewport height.
  bool dual_source_blend = false;  ///< Writes source 0 plus the target times source 1.
  uint32_t view_mask = 0;          ///< The layers to render to, as views.
  std::string indirect;            ///< A buffer of draws, to run in place of `vertices` and so on.
};

using Pass = std::variant<Dispatch, Draw>;

/// Runs the passes in order, and returns the resources as they end up. Throws if a shader wrote next to a buffer.
Resources run(const std::vector<Pass>& passes, Resources resources);

/// In seconds.
struct PassTimes {
  double creation = 0;       ///< Of the pipeline, in the driver.
  std::vector<double> runs;  ///< On the GPU.
};

/// Runs all the passes `rounds` times over.
std::vector<PassTimes> time_passes(const std::vector<Pass>& passes, Resources resources, uint32_t rounds);

/// What lies on both sides of each buffer, and so what a load that strays is likely to find.
inline constexpr uint32_t kGuardWord = 0xBAADF00D;

struct DeviceInfo {
  std::string name;
  uint32_t min_subgroup_size = 0;
};

DeviceInfo device_info();

/// Whether the device has all the features that the shader needs.
bool device_supports(const Shader& shader);
bool device_has(const std::string& feature);

bool has_validation_layer();

/// What shaders have printed since the last call, among other notes of that layer.
std::string take_printed_text();

}  // namespace wgslc::test
