// Storage textures: every texel format, every dimension, and addresses that are out of range.
#include <array>
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

std::string declare(const std::string& dimension, const std::string& format, const std::string& access) {
  return "@group(0) @binding(0) var t: texture_storage_" + dimension + "<" + format + ", " + access + ">;";
}

/// Checks what storing `value` leaves in a texture's memory, and what loading that gives.
void expect_round_trip(const std::string& format, const std::string& value, const Words& stored,
                       const std::vector<Word>& loaded) {
  SCOPED_TRACE(format);
  const Shader writer = compile(declare("2d", format, "write") +
                                "@compute @workgroup_size(1) fn main() { textureStore(t, vec2(0), " + value + "); }");
  const Resources after = run({Dispatch{.shader = writer}}, {.textures = {{"t", {.format = format}}}});
  EXPECT_EQ(after.textures.at("t").data, stored);
  if (loaded.empty()) return;
  expect_values(declare("2d", format, "read"), {{"textureLoad(t, vec2(0))", loaded}},
                {.resources = after, .tolerance = 1e-3F});
}

TEST(StorageTextures, FormatsWithEqualChannels) {
  struct Channel {
    uint32_t bits;
    const char* kind;
    const char* value;
    std::array<uint32_t, 4> stored;
    std::array<Word, 4> loaded;
  };
  const std::vector<Channel> channels{
      {8, "unorm", "vec4(0.2, 2, -1, 0.6)", {51, 255, 0, 153}, {0.2, 1.0, 0.0, 0.6}},
      {8, "snorm", "vec4(-1.0, 1, 0, 3)", {0x81, 0x7F, 0, 0x7F}, {-1.0, 1.0, 0.0, 1.0}},
      {8, "uint", "vec4(200u, 2, 3, 4)", {200, 2, 3, 4}, {200, 2, 3, 4}},
      {8, "sint", "vec4(-1, 2, -3, 4)", {0xFF, 2, 0xFD, 4}, {-1, 2, -3, 4}},
      {16, "unorm", "vec4(0.2, 2, -1, 0.6)", {13107, 65535, 0, 39321}, {0.2, 1.0, 0.0, 0.6}},
      {16, "snorm", "vec4(-1.0, 1, 0, 3)", {0x8001, 0x7FFF, 0, 0x7FFF}, {-1.0, 1.0, 0.0, 1.0}},
      {16, "uint", "vec4(60000u, 2, 3, 4)", {60000, 2, 3, 4}, {60000, 2, 3, 4}},
      {16, "sint", "vec4(-1, 2, -3, 4)", {0xFFFF, 2, 0xFFFD, 4}, {-1, 2, -3, 4}},
      {16, "float", "vec4(0.5, -2, 3, 4)", {0x3800, 0xC000, 0x4200, 0x4400}, {0.5, -2.0, 3.0, 4.0}},
      {32, "uint", "vec4(0xf0000001u, 2, 3, 4)", {0xF0000001, 2, 3, 4}, {0xF0000001U, 2, 3, 4}},
      {32, "sint", "vec4(-1, 2, -3, 4)", {0xFFFFFFFF, 2, 0xFFFFFFFD, 4}, {-1, 2, -3, 4}},
      {32, "float", "vec4(0.5, -2, 3, 4)", {0x3F000000, 0xC0000000, 0x40400000, 0x40800000}, {0.5, -2.0, 3.0, 4.0}},
  };
  for (const Channel& channel : channels) {
    for (const std::string names : {"r", "rg", "rgba"}) {
      Words stored(((names.size() * channel.bits) + 31) / 32);
      std::vector<Word> loaded{0, 0, 0, 1};
      if (channel.loaded[0].is_float) loaded = {0.0, 0.0, 0.0, 1.0};
      for (size_t i = 0; i < names.size(); ++i) {
        stored[i * channel.bits / 32] |= channel.stored.at(i) << (i * channel.bits % 32);
        loaded[i] = channel.loaded.at(i);
      }
      expect_round_trip(names + std::to_string(channel.bits) + channel.kind, channel.value, stored, loaded);
    }
  }
}

TEST(StorageTextures, PackedFormats) {
  expect_round_trip("rgb10a2unorm", "vec4(1, 0, 1.0 / 3, 1)", {1023U | 341U << 20U | 3U << 30U},
                    {1.0, 0.0, 1.0 / 3, 1.0});
  expect_round_trip("rgb10a2uint", "vec4(1000u, 2, 3, 2)", {1000U | 2U << 10U | 3U << 20U | 2U << 30U},
                    {1000, 2, 3, 2});
  expect_round_trip("rg11b10ufloat", "vec4(1, 2, 0.5, 9)", {0x3C0U | 0x400U << 11U | 0x1C0U << 22U},
                    {1.0, 2.0, 0.5, 1.0});
}

TEST(StorageTextures, BgraIsWrittenWithoutAFormat) {
  expect_round_trip("bgra8unorm", "vec4(1, 0.2, 0, 0.6)", {0x99FF3300}, {});
}

TEST(StorageTextures, BgraIsReadWithoutAFormat) {
  const std::string source = declare("2d", "bgra8unorm", "read") + "fn test() { put_f(textureLoad(t, vec2(0)).r); }";
  if (!device_supports(compile_snippet(source))) GTEST_SKIP() << "the device cannot read images without a format";
  expect_puts(source, {1.0}, {.resources = {.textures = {{"t", {.format = "bgra8unorm", .data = {0x99FF3300}}}}}});
}

struct StorageShape {
  const char* name;
  Texture texture;
  const char* address;  ///< From a `vec3` named `at`.
  const char* size;
  uint32_t inside;  ///< The index of the texel at (2, 1, 1), or as much of that as the shape has.
};

std::vector<StorageShape> shapes() {
  using enum TextureDimension;
  return {
      {"1d", {.dimension = d1, .width = 4}, "at.x", "vec3(textureDimensions(t), 1, 1)", 2},
      {"2d", {.width = 4, .height = 3}, "at.xy", "vec3(textureDimensions(t), 1)", 6},
      {"2d_array",
       {.width = 4, .height = 3, .layers = 2},
       "at.xy, at.z",
       "vec3(textureDimensions(t), textureNumLayers(t))",
       18},
      {"3d", {.dimension = d3, .width = 4, .height = 3, .depth = 2}, "at", "textureDimensions(t)", 18},
  };
}

// Clamping the address would write to a texel at the edge.
TEST(StorageTextures, EachDimensionIsWrittenOnlyAtValidAddresses) {
  for (StorageShape& shape : shapes()) {
    for (const std::string type : {"i32", "u32"}) {
      SCOPED_TRACE(std::string(shape.name) + " by " + type);
      const Words size{shape.texture.width, shape.texture.height, shape.texture.depth * shape.texture.layers};
      shape.texture.format = "r32uint";
      shape.texture.data = sequence(size[0] * size[1] * size[2], 1);
      const std::string source = declare(shape.name, "r32uint", "read_write") + "alias At = vec3<" + type + ">;" +
                                 "fn load(at: At) -> u32 { return textureLoad(t, " + shape.address + ").r; }" +
                                 "fn store(at: At, v: u32) { textureStore(t, " + shape.address + ", vec4(v)); }" +
                                 "fn size() -> vec3u { return " + shape.size + R"(; }
        fn test() {
          let inside = vec3(hide_u(2), 1, 1);
          store(At(inside), load(At(inside)) + 100);
          var most = 0u;
          for (var axis = 0; axis < 3; axis++) {
            put_u(size()[axis]);
            if size()[axis] == 1 { continue; }
            for (var i = 0; i < 4; i++) {
              var outside = inside;
              outside[axis] = array(size()[axis], 0x10000, 0x80000000, 0xffffffff)[i];
              most = max(most, load(At(outside)));
              store(At(outside), 999);
            }
          }
          put_u(u32(most < 200));
        })";
      const Resources after =
          run({Dispatch{.shader = compile_snippet(source)}},
              {.buffers = {{"puts", Words(5)}, {"hidden_zero", {0}}}, .textures = {{"t", shape.texture}}});
      EXPECT_EQ(after.buffers.at("puts"), (Words{4, size[0], size[1], size[2], 1}));
      shape.texture.data[shape.inside] += 100;
      EXPECT_EQ(after.textures.at("t").data, shape.texture.data);
    }
  }
}

TEST(StorageTextures, ATextureBarrierShowsWritesToTheWorkgroup) {
  const Shader shader = compile(declare("1d", "r32uint", "read_write") + R"(
    @compute @workgroup_size(128) fn main(@builtin(local_invocation_index) i: u32) {
      textureStore(t, i, vec4(127 - i));
      textureBarrier();
      let opposite = textureLoad(t, 127 - i);
      textureBarrier();
      textureStore(t, i, opposite);
    })");
  const Texture texture{.format = "r32uint", .dimension = TextureDimension::d1, .width = 128};
  EXPECT_EQ(run({Dispatch{.shader = shader}}, {.textures = {{"t", texture}}}).textures.at("t").data, sequence(128));
}

}  // namespace
}  // namespace wgslc::test
