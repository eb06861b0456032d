// Arrays of bindings.
#include "execute/native.hpp"

namespace wgslc::test {
namespace {

using Strings = std::vector<std::string>;

// Each of 16 invocations gives the value of `expression`, where `i` is its index.
Shader for_each_invocation(const std::string& declarations, const std::string& expression,
                           const PipelineOptions& options = {}) {
  return compile_native("enable wgpu_binding_array;" + declarations + R"(
    @group(1) @binding(0) var<storage, read_write> output: array<u32, 16>;
    @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) { output[i] = )" +
                            expression + "; }",
                        options);
}

// `expected` repeats over the invocations.
Resources expect_each(const std::string& declarations, const std::string& expression, Resources resources,
                      const Words& expected) {
  SCOPED_TRACE(expression);
  resources.buffers["output"].resize(16);
  Resources after;
  for (const TargetEnv target : kTargets) {
    after = run({Dispatch{.shader = for_each_invocation(declarations, expression, {.target = target})}}, resources);
    for (size_t i = 0; i < 16; ++i) EXPECT_EQ(after.buffers.at("output")[i], expected[i % expected.size()]) << i;
  }
  return after;
}

TEST(NativeBindings, TexturesAndSamplers) {
  SKIP_UNLESS(device_has("shaderSampledImageArrayNonUniformIndexing"));
  const std::string declarations = R"(
    @group(0) @binding(0) var t: binding_array<texture_2d<f32>, 3>;
    @group(0) @binding(1) var s: binding_array<sampler>;
    fn sample(image: texture_2d<f32>, filter_by: sampler) -> u32 { return u32(textureSampleLevel(image, filter_by, vec2(1.25), 0).x); })";
  const auto texture = [](float left, float right) {
    return Texture{.format = "r32float", .width = 2, .data = words({left, right})};
  };
  const Resources resources{.textures = {{"t[0]", texture(1, 2)}, {"t[1]", texture(3, 4)}, {"t[2]", texture(5, 6)}},
                            .samplers = {{"s[0]", {}}, {"s[1]", {.repeat = true}}}};
  expect_each(declarations, "u32(textureLoad(t[i % 4], vec2(0), 0).x)", resources, {1, 3, 5, 5});
  expect_each(declarations, "u32(textureLoad(t[i32(i % 2) - 1], vec2(0), 0).x)", resources, {5, 1});
  expect_each(declarations, "sample(t[i % 2], s[i / 2 % 2])", resources, {2, 4, 1, 3});
  expect_each(declarations, "sample(t[2], s[1])", resources, {5});
}

TEST(NativeBindings, StorageTextures) {
  SKIP_UNLESS(device_has("shaderStorageImageArrayNonUniformIndexing"));
  const Resources after = expect_each(
      R"(
    @group(0) @binding(0) var t: binding_array<texture_storage_2d<r32uint, atomic>, 2>;
    fn add(i: u32) -> u32 { textureAtomicAdd(t[i % 2], vec2(0), i); return textureDimensions(t[i % 2]).x; })",
      "add(i)", {.textures = {{"t[0]", {.format = "r32uint"}}, {"t[1]", {.format = "r32uint", .width = 2}}}}, {1, 2});
  EXPECT_EQ(after.textures.at("t[0]").data, Words({56}));
  EXPECT_EQ(after.textures.at("t[1]").data, Words({64, 0}));
}

TEST(NativeBindings, EachBufferHasItsOwnLength) {
  SKIP_UNLESS(device_has("shaderStorageBufferArrayNonUniformIndexing"));
  const std::string declarations = R"(
    struct List { first: u32, rest: array<u32> }
    @group(0) @binding(0) var<storage> lists: binding_array<List>;
    fn last(list: ptr<storage, array<u32>>) -> u32 { return list[arrayLength(list) - 1]; })";
  const Resources resources{.buffers = {{"lists[0]", {1, 2}}, {"lists[1]", {3, 4, 5, 6}}}};
  expect_each(declarations, "lists[i % 2].first", resources, {1, 3});

  // lavapipe 26.2 gives a whole subgroup the length of its first invocation's buffer, so here they all choose one.
  for (const uint32_t chosen : {0U, 1U}) {
    const std::string list = "lists[i / 16 + " + std::to_string(chosen) + "].rest";
    const Words& words = resources.buffers.at("lists[" + std::to_string(chosen) + "]");
    expect_each(declarations, "arrayLength(&" + list + ")", resources, {static_cast<uint32_t>(words.size() - 1)});
    expect_each(declarations, list + "[i + 100]", resources, {words.back()});
    expect_each(declarations, "last(&" + list + ")", resources, {words.back()});
  }
}

TEST(NativeBindings, BuffersAreWritten) {
  SKIP_UNLESS(device_has("shaderStorageBufferArrayNonUniformIndexing"));
  const Resources after =
      expect_each(R"(
    struct Tally { count: atomic<u32>, seen: array<u32, 16> }
    @group(0) @binding(0) var<storage, read_write> tallies: binding_array<Tally, 2>;
    fn note(i: u32) -> u32 { atomicAdd(&tallies[i].count, 1); tallies[i].seen[i] = 7; return 1; })",
                  "note(i)", {.buffers = {{"tallies[0]", Words(17)}, {"tallies[1]", Words(17)}}}, {1});
  EXPECT_EQ(after.buffers.at("tallies[0]")[0], 1U);
  EXPECT_EQ(after.buffers.at("tallies[1]")[0], 15U);
  EXPECT_EQ(after.buffers.at("tallies[1]")[16], 7U);
}

TEST(NativeBindings, UniformBuffersOfBothLayouts) {
  SKIP_UNLESS(device_has("shaderUniformBufferArrayNonUniformIndexing"));
  for (const std::string type : {"vec4u", "array<u32, 4>"}) {
    const std::string declarations = "struct Four { v: " + type + R"( }
      @group(0) @binding(0) var<uniform> u: binding_array<Four, 2>;
      fn third(p: ptr<uniform, Four>) -> u32 { return p.v[2]; })";
    const Resources resources{.buffers = {{"u[0]", {1, 2, 3, 4}}, {"u[1]", {5, 6, 7, 8}}}};
    expect_each(declarations, "u[i % 2].v[i % 4] * 10 + third(&u[1 - i % 2])", resources, {17, 63, 37, 83});
  }
}

TEST(NativeBindings, OnlyAnIndexThatMayVaryIsMarked) {
  const std::string declarations = R"(
    @group(0) @binding(0) var t: binding_array<texture_2d<f32>, 3>;
    @group(0) @binding(1) var s: sampler;
    @group(0) @binding(2) var<uniform> chosen: vec2u;)";
  const auto shader = [&](const std::string& index) {
    return for_each_invocation(declarations, "u32(textureSampleLevel(t[" + index + "], s, vec2(0), 0).x)");
  };
  const auto features = [&](const std::string& index) {
    return shader(index).reflection.entry_points[0].vulkan_features;
  };
  EXPECT_EQ(features("1"), Strings());
  EXPECT_EQ(features("chosen.y + 1"), Strings({"shaderSampledImageArrayDynamicIndexing"}));
  EXPECT_EQ(features("chosen[i]"),
            Strings({"shaderSampledImageArrayDynamicIndexing", "shaderSampledImageArrayNonUniformIndexing"}));
  // The pointer, the image, and the image with its sampler.
  EXPECT_EQ(occurrences(disassemble(shader("i").spirv), " NonUniform\n"), 3U);
}

TEST(NativeBindings, AreReflected) {
  const std::string declarations = R"(
    struct Item { value: vec2u }
    @group(0) @binding(0) var t: binding_array<texture_cube<u32>, 3>;
    @group(0) @binding(1) var<storage> items: binding_array<Item>;)";
  const auto reflect = [&](TargetEnv target) {
    return for_each_invocation(declarations, "textureNumLevels(t[0]) + items[0].value.x", {.target = target})
        .reflection.entry_points[0];
  };
  const EntryPointInfo entry = reflect(TargetEnv::vulkan1_1);
  EXPECT_EQ(entry.bindings[0].type, "binding_array<texture_cube<u32>, 3>");
  EXPECT_EQ(entry.bindings[0].kind, BindingKind::sampled_texture);
  EXPECT_EQ(entry.bindings[0].descriptor_count, 3U);
  EXPECT_EQ(entry.bindings[1].descriptor_count, 0U);
  EXPECT_EQ(entry.bindings[1].min_size, 8U);
  EXPECT_EQ(entry.bindings[2].descriptor_count, 1U);
  EXPECT_EQ(entry.vulkan_features, Strings({"runtimeDescriptorArray"}));
  EXPECT_EQ(entry.vulkan_extensions, Strings({"VK_EXT_descriptor_indexing"}));
  EXPECT_EQ(reflect(TargetEnv::vulkan1_2).vulkan_extensions, Strings());
}

}  // namespace
}  // namespace wgslc::test
