// Each built-in function on each kind of sampled and depth texture. A texel's value spells its own address.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

using enum TextureDimension;
using Int3 = std::array<int, 3>;

struct Shape {
  const char* name;
  TextureDimension dimension;
  Int3 size;
  int levels = 3;
  int elements = 0;  ///< Of an array.

  [[nodiscard]] int axes() const { return std::array{1, 2, 3, 2}.at(static_cast<size_t>(dimension)); }
  [[nodiscard]] int faces() const { return dimension == cube ? 6 : 1; }
  [[nodiscard]] int layers() const { return faces() * std::max(elements, 1); }
  [[nodiscard]] Int3 size_at(int level) const {
    return {std::max(size[0] >> level, 1), std::max(size[1] >> level, 1), std::max(size[2] >> level, 1)};
  }
};

constexpr std::array<Shape, 6> kShapes{{
    {.name = "1d", .dimension = d1, .size = {16, 1, 1}, .levels = 1},
    {.name = "2d", .dimension = d2, .size = {16, 8, 1}},
    {.name = "2d_array", .dimension = d2, .size = {16, 8, 1}, .elements = 3},
    {.name = "3d", .dimension = d3, .size = {16, 8, 8}},
    {.name = "cube", .dimension = cube, .size = {8, 8, 1}},
    {.name = "cube_array", .dimension = cube, .size = {8, 8, 1}, .elements = 3},
}};

/// Where all sampling happens. At no level is it near a texel's edge, nor at level 0 near its centre.
constexpr std::array kPoint{5.75 / 16, 2.75 / 8, 5.75 / 8};
constexpr int kPositiveZFace = 4;
constexpr int kAddresses = 1 << 15;

int address(int level, int layer, Int3 at) { return (level << 13) + ((layer + at[2]) << 8) + (at[1] << 4) + at[0]; }

/// Builds calls on one texture, and works out their results.
class TextureCalls {
 public:
  /// `type` is `f32`, `i32`, `u32` or `depth`.
  TextureCalls(const Shape& shape, std::string type) : shape_(shape), type_(std::move(type)) {}

  void add_queries() {
    add("textureDimensions(t)", dimensions(0));
    add("textureDimensions(t, hide_i(" + std::to_string(level(1)) + "))", dimensions(level(1)));
    add("textureDimensions(t, " + std::to_string(level(2)) + "u)", dimensions(level(2)));
    add("textureNumLevels(t)", {shape_.levels});
    if (shape_.elements > 0) add("textureNumLayers(t)", {shape_.elements});
  }

  void add_loads() {
    if (shape_.dimension == cube) return;
    const Int3 at{5, shape_.axes() > 1 ? 2 : 0, shape_.axes() > 2 ? 3 : 0};
    const auto expected = texel(address(level(1), shape_.elements > 0 ? 2 : 0, at));
    const std::string mip = "(" + std::to_string(level(1)) + "))";
    add("textureLoad(t, " + vector("hide_i(5)", "2", "3") + element("hide_u(2)") + ", hide_u" + mip, expected);
    add("textureLoad(t, " + vector("hide_u(5)", "2", "3") + element("hide_i(2)") + ", hide_i" + mip, expected);
  }

  /// Each call gives 1 if it finds some texel, or zero.
  void add_invalid_loads() {
    if (shape_.dimension == cube) return;
    const auto add_load = [&](const std::string& coordinates, const std::string& layer, const std::string& mip) {
      add("is_texel(f32(textureLoad(t, " + coordinates + element(layer) + ", " + mip + ")" + (depth() ? "))" : ".r))"),
          {1});
    };
    for (const std::string far : {"hide_i(-1)", "hide_i(16)", "hide_u(0x40000000)", "hide_u(0xffffffff)"}) {
      add_load(vector(far, "0", "0"), "0", "0");
      add_load(vector(far, far, far), far, far);
      add_load(vector("15", "7", "7"), far, std::to_string(level(2)));
    }
  }

  void add_gathers() {
    if (shape_.axes() != 2) return;
    for (const Variant& variant : variants()) {
      const std::string arguments = coordinates() + variant.element;
      const int component = depth() ? 0 : 2;
      // The point is in the far half of its texel, so that texel has the least coordinates of the four.
      const int corner = sampled(0, variant);
      std::vector<Word> expected;
      for (const int step : {16, 17, 1, 0}) expected.push_back(texel(corner + step).at(component));
      add((depth() ? "textureGather(t, s, " : "textureGather(2, t, s, ") + arguments + variant.offset + ")", expected);
      if (!depth()) continue;
      const std::string compare = "textureGatherCompare(t, less, " + arguments;
      add(compare + just_above(corner) + variant.offset + ")", {1.0, 1.0, 1.0, 0.0});
      add(compare + just_above(corner + 16) + variant.offset + ")", {0.0, 1.0, 0.0, 0.0});
    }
  }

  void add_explicit_samples() {
    for (const Variant& variant : variants()) {
      const std::string mip = depth() ? ", hide_u(2)" : ", hide_f(2)";
      add_sample("textureSampleLevel", coordinates(), mip, level(2), variant);
      if (depth()) {
        add_sample("textureSampleLevel", coordinates(), ", hide_i(1)", 1, variant);
        add_comparisons("textureSampleCompareLevel", coordinates(), 0, variant);
      } else if (shape_.dimension != d1) {
        add_sample("textureSampleGrad", coordinates(), ", " + step("4", "0") + ", " + step("0", "1"), 2, variant);
        add_sample("textureSampleGrad", coordinates(), ", " + step("1", "0") + ", " + step("0", "2"), 1, variant);
      }
    }
  }

  /// The coordinates move by two texels from one fragment to the next, which selects level 1.
  void add_implicit_samples() {
    const std::string moving = coordinates() + " + " + step("2 * pixel.x", "2 * pixel.y");
    for (const Variant& variant : variants()) {
      add_sample("textureSample", moving, "", level(1), variant);
      if (depth()) {
        add_comparisons("textureSampleCompare", moving, 1, variant);
      } else if (shape_.dimension != d1) {
        add_sample("textureSampleBias", moving, ", hide_f(1)", 2, variant);
        add_sample("textureSampleBias", moving, ", -1", 0, variant);
      }
    }
  }

  void expect_results(bool in_fragment) const {
    const std::string type = depth() ? std::string("texture_depth_") + shape_.name
                                     : std::string("texture_") + shape_.name + "<" + type_ + ">";
    SCOPED_TRACE(type);
    if (values_.empty()) return;
    expect_values("@group(0) @binding(0) var t: " + type + R"(;
      @group(0) @binding(1) var s: sampler;
      @group(0) @binding(2) var less: sampler_comparison;
      fn is_texel(value: f32) -> u32 { return u32(abs(value) < 32768); })",
                  values_,
                  {.resources = {.textures = {{"t", texture()}}, .samplers = {{"s", {}}, {"less", {}}}},
                   .in_fragment = in_fragment});
  }

 private:
  /// The optional arguments of a call that takes a sampler.
  struct Variant {
    std::string element;
    int clamped_element = 0;
    std::string offset;
    Int3 moved{};
  };

  [[nodiscard]] std::vector<Variant> variants() const {
    const int first = std::min(shape_.elements, 1);
    std::vector<Variant> all{{.element = element("hide_i(1)"), .clamped_element = first}};
    if (shape_.dimension == d2 || shape_.dimension == d3) {
      all.push_back({.element = element("1u"),
                     .clamped_element = first,
                     .offset = ", " + vector("2", "1", "-1"),
                     .moved = {2, 1, shape_.dimension == d3 ? -1 : 0}});
    }
    if (shape_.elements > 0) {
      all.push_back({.element = element("hide_i(-1)")});
      all.push_back({.element = element("hide_u(3)"), .clamped_element = shape_.elements - 1});
    }
    return all;
  }

  void add(const std::string& call, const std::vector<Word>& expected) { values_.push_back({call, expected}); }

  void add_sample(const std::string& function, const std::string& at, const std::string& extra, int mip,
                  const Variant& variant) {
    add(function + "(t, s, " + at + variant.element + extra + variant.offset + ")", texel(sampled(mip, variant)));
  }

  void add_comparisons(const std::string& function, const std::string& at, int mip, const Variant& variant) {
    const std::string call = function + "(t, less, " + at + variant.element;
    add(call + just_above(sampled(mip, variant) - 1) + variant.offset + ")", {1.0});
    add(call + just_above(sampled(mip, variant)) + variant.offset + ")", {0.0});
  }

  [[nodiscard]] bool depth() const { return type_ == "depth"; }
  [[nodiscard]] int level(int wanted) const { return std::min(wanted, shape_.levels - 1); }
  [[nodiscard]] std::string element(const std::string& index) const { return shape_.elements > 0 ? ", " + index : ""; }
  static std::string just_above(int at) { return ", " + std::to_string(at) + ".5 / " + std::to_string(kAddresses); }

  [[nodiscard]] std::string vector(const std::string& x, const std::string& y, const std::string& z) const {
    if (shape_.dimension == d1) return x;
    return shape_.dimension == d2 ? "vec2(" + x + ", " + y + ")" : "vec3(" + x + ", " + y + ", " + z + ")";
  }

  [[nodiscard]] std::string coordinates() const {
    const auto point = shape_.dimension == cube ? std::array{(2 * kPoint[0]) - 1, 1 - (2 * kPoint[1]), 1.0} : kPoint;
    return vector("hide_f(" + std::to_string(point[0]) + ")", std::to_string(point[1]), std::to_string(point[2]));
  }

  /// A change of coordinates by so many texels of level 0. A cube's face is two units wide.
  [[nodiscard]] std::string step(const std::string& x, const std::string& y) const {
    const double span = shape_.dimension == cube ? 2 : 1;
    return vector(x + " * " + std::to_string(span / shape_.size[0]), y + " * " + std::to_string(span / shape_.size[1]),
                  "0");
  }

  [[nodiscard]] std::vector<Word> dimensions(int mip) const {
    const Int3 size = shape_.size_at(mip);
    return {size.begin(), size.begin() + shape_.axes()};
  }

  /// The address of the texel nearest to the point.
  [[nodiscard]] int sampled(int mip, const Variant& variant) const {
    Int3 at = variant.moved;
    for (size_t i = 0; i < 3; ++i) at.at(i) += static_cast<int>(kPoint.at(i) * shape_.size_at(mip).at(i));
    const int face = shape_.dimension == cube ? kPositiveZFace : 0;
    return address(mip, (variant.clamped_element * shape_.faces()) + face, at);
  }

  [[nodiscard]] std::vector<Word> texel(int at) const {
    if (depth()) return {static_cast<float>(at) / kAddresses};
    std::vector<Word> components;
    for (int i = 0; i < 4; ++i) {
      const int value = at + (i * kAddresses);
      components.push_back(type_ == "f32" ? Word(static_cast<float>(value)) : Word(type_ == "i32" ? -value : value));
    }
    return components;
  }

  [[nodiscard]] Texture texture() const {
    const std::map<std::string, std::string> formats{
        {"f32", "rgba32float"}, {"i32", "rgba32sint"}, {"u32", "rgba32uint"}, {"depth", "depth32float"}};
    Texture result{.format = formats.at(type_),
                   .dimension = shape_.dimension,
                   .width = static_cast<uint32_t>(shape_.size[0]),
                   .height = static_cast<uint32_t>(shape_.size[1]),
                   .depth = static_cast<uint32_t>(shape_.size[2]),
                   .layers = static_cast<uint32_t>(shape_.layers()),
                   .levels = static_cast<uint32_t>(shape_.levels)};
    for (int mip = 0; mip < shape_.levels; ++mip) {
      const auto [width, height, slices] = shape_.size_at(mip);
      for (int i = 0; i < width * height * slices * shape_.layers(); ++i) {
        for (const Word word : texel(address(mip, i / width / height, {i % width, i / width % height, 0}))) {
          result.data.push_back(word.bits);
        }
      }
    }
    return result;
  }

  Shape shape_;
  std::string type_;
  std::vector<Value> values_;
};

void expect_on_every_shape(void (TextureCalls::*add)(), const std::vector<std::string>& types,
                           bool in_fragment = false) {
  for (const Shape& shape : kShapes) {
    for (const std::string& type : types) {
      if (type == "depth" && shape.axes() != 2) continue;
      TextureCalls calls(shape, type);
      (calls.*add)();
      calls.expect_results(in_fragment);
    }
  }
}

TEST(Textures, Queries) { expect_on_every_shape(&TextureCalls::add_queries, {"f32", "i32", "depth"}); }
TEST(Textures, Loads) { expect_on_every_shape(&TextureCalls::add_loads, {"f32", "i32", "u32", "depth"}); }
TEST(Textures, InvalidLoads) { expect_on_every_shape(&TextureCalls::add_invalid_loads, {"u32", "depth"}); }
TEST(Textures, Gathers) { expect_on_every_shape(&TextureCalls::add_gathers, {"f32", "i32", "u32", "depth"}); }
TEST(Textures, ExplicitLevels) { expect_on_every_shape(&TextureCalls::add_explicit_samples, {"f32", "depth"}); }
TEST(Textures, ImplicitLevels) { expect_on_every_shape(&TextureCalls::add_implicit_samples, {"f32", "depth"}, true); }

TEST(Textures, Multisampled) {
  const Draw fill{.shader = compile(R"(
    struct Out { @location(0) f: vec4f, @location(1) i: vec4i, @location(2) u: vec4u, @builtin(frag_depth) depth: f32 }
    @fragment fn main(@builtin(position) p: vec4f, @builtin(sample_index) sample: u32) -> Out {
      let at = vec4(floor(p.xy), f32(sample), 1);
      return Out(at, -vec4i(at), vec4u(at), dot(at.xyz, vec3(16, 4, 1)) / 64);
    })"),
                  .colors = {"floats", "signed_", "unsigned_"},
                  .depth = "depths"};
  const auto texture = [](const char* format) {
    return Texture{.format = format, .width = 4, .height = 2, .samples = 4};
  };
  expect_values(R"(
    @group(0) @binding(0) var floats: texture_multisampled_2d<f32>;
    @group(0) @binding(1) var signed_: texture_multisampled_2d<i32>;
    @group(0) @binding(2) var unsigned_: texture_multisampled_2d<u32>;
    @group(0) @binding(3) var depths: texture_depth_multisampled_2d;)",
                {
                    {"vec4(textureDimensions(floats), textureDimensions(depths))", {4, 2, 4, 2}},
                    {"vec2(textureNumSamples(signed_), textureNumSamples(depths))", {4, 4}},
                    {"textureLoad(floats, vec2(hide_i(3), 1), hide_u(2))", {3.0, 1.0, 2.0, 1.0}},
                    {"textureLoad(signed_, vec2(hide_u(2), 1), hide_i(3))", {-2, -1, -3, -1}},
                    {"textureLoad(unsigned_, vec2(1, 0), 1)", {1, 0, 1, 1}},
                    {"textureLoad(depths, vec2(hide_i(3), 1), 2)", {54.0 / 64}},
                    {"u32(all(textureLoad(unsigned_, vec2(hide_i(-1), 9999), hide_i(-1)) < vec4(4)))", {1}},
                    {"u32(all(textureLoad(unsigned_, vec2(3, 1), hide_u(0x10000000)) < vec4(4)))", {1}},
                },
                {.resources = {.textures = {{"floats", texture("rgba16float")},
                                            {"signed_", texture("rgba8sint")},
                                            {"unsigned_", texture("rgba8uint")},
                                            {"depths", texture("depth32float")}}},
                 .before = {fill}});
}

/// Red, green, blue and black texels in `t`, with a white level 1, and a sampler that filters and wraps.
Given four_colors() {
  const Texture texture{.format = "rgba8unorm",
                        .width = 2,
                        .height = 2,
                        .levels = 2,
                        .data = {0xFF0000FF, 0xFF00FF00, 0xFFFF0000, 0xFF000000, 0xFFFFFFFF}};
  return {.resources = {.textures = {{"t", texture}}, .samplers = {{"s", {.linear = true, .repeat = true}}}},
          .tolerance = 0.01F};
}

TEST(Textures, BaseClampToEdgeStopsHalfATexelShort) {
  for (const std::string type : {"texture_2d<f32>", "texture_external"}) {
    expect_values("@group(0) @binding(0) var t: " + type + "; @group(0) @binding(1) var s: sampler;",
                  {
                      {"textureSampleBaseClampToEdge(t, s, vec2(hide_f(0)))", {1.0, 0.0, 0.0, 1.0}},
                      {"textureSampleBaseClampToEdge(t, s, vec2(hide_f(7), -3))", {0.0, 1.0, 0.0, 1.0}},
                      {"textureSampleBaseClampToEdge(t, s, vec2(hide_f(0.1), 0.5))", {0.5, 0.0, 0.5, 1.0}},
                  },
                  four_colors());
  }
}

TEST(Textures, AnExternalTextureIsOneSampledImage) {
  expect_values("@group(0) @binding(0) var t: texture_external;",
                {
                    {"textureDimensions(t)", {2, 2}},
                    {"textureLoad(t, vec2(hide_u(0), 1))", {0.0, 0.0, 1.0, 1.0}},
                    {"u32(all(textureLoad(t, vec2(hide_i(-5), 9999)) <= vec4(1)))", {1}},
                },
                four_colors());
}

TEST(Textures, TravelThroughParametersAndLets) {
  Given given = four_colors();
  given.resources.textures["white"] = {.format = "rgba8unorm", .data = {0xFFFFFFFF}};
  expect_values(R"(
    @group(0) @binding(0) var t: texture_2d<f32>;
    @group(0) @binding(1) var s: sampler;
    @group(0) @binding(2) var white: texture_2d<f32>;
    fn inner(with_: sampler, image: texture_2d<f32>) -> vec4f { return textureSampleLevel(image, with_, vec2(0), 0); }
    fn outer(image: texture_2d<f32>) -> vec4f {
      let same = image;
      let sampler_ = s;
      if hide_u(1) == 1 { return inner(sampler_, same); }
      return textureLoad(same, vec2(0), 0);
    })",
                {{"outer(t)", {0.25, 0.25, 0.25, 1.0}}, {"outer(white)", {1.0, 1.0, 1.0, 1.0}}}, given);
}

}  // namespace
}  // namespace wgslc::test
