// The built-in values and the attribute of the native extensions, and printing.
#include "execute/native.hpp"

namespace wgslc::test {
namespace {

constexpr const char* kCorner =
    "fn corner(i: u32) -> vec4f { return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1); }";

TEST(NativeStages, ViewIndex) {
  // The extension only tells a recent driver: lavapipe 22.3 draws every view of a dynamic render pass to one layer.
  SKIP_UNLESS(device_has("multiview") && device_has("VK_KHR_maintenance5"));
  const Shader shader = compile_native(std::string(kCorner) + R"(
    struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(flat) view: u32 }
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(view_index) view: u32) -> Out { return Out(corner(i), view); }
    @fragment fn fs(in: Out, @builtin(view_index) view: u32) -> @location(0) u32 { return 100 + 10 * in.view + view; })");
  const Resources after = run({Draw{.shader = shader, .colors = {"target"}, .view_mask = 0b111}},
                              {.textures = {{"target", {.format = "r32uint", .layers = 3}}}});
  EXPECT_EQ(after.textures.at("target").data, Words({100, 111, 122}));
}

TEST(NativeStages, DrawIndex) {
  SKIP_UNLESS(device_has("shaderDrawParameters") && device_has("multiDrawIndirect"));
  const Shader shader = compile_native("enable draw_index;" + std::string(kCorner) + R"(
    struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(flat) draw: u32 }
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(draw_index) draw: u32) -> Out { return Out(corner(i), draw); }
    @fragment fn fs(in: Out) -> @location(0) u32 { return 100 + in.draw; })");
  const Resources after = run(
      {Draw{.shader = shader, .colors = {"target"}, .indirect = "draws"}},
      {.buffers = {{"draws", {3, 1, 0, 0, 3, 1, 0, 0, 3, 1, 0, 0}}}, .textures = {{"target", {.format = "r32uint"}}}});
  EXPECT_EQ(after.textures.at("target").data, Words({102}));
}

// The triangle is behind the left pixel, and in front of the right one.
Words pixels_that_run(const std::string& attribute) {
  const Shader shader = compile_native(R"(
    @group(0) @binding(0) var<storage, read_write> ran: array<u32, 2>;)" +
                                       attribute + R"(
    @fragment fn fs(@builtin(position) at: vec4f) { ran[u32(at.x)] = 1; })");
  const Texture depth{.format = "depth32float", .width = 2, .data = words({0.25, 0.75})};
  return run({Draw{.shader = shader, .colors = {"target"}, .depth = "depth"}},
             {.buffers = {{"ran", {0, 0}}}, .textures = {{"target", {.width = 2}}, {"depth", depth}}})
      .buffers.at("ran");
}

TEST(NativeStages, AForcedEarlyDepthTestSkipsTheShader) {
  EXPECT_EQ(pixels_that_run(""), Words({1, 1}));
  EXPECT_EQ(pixels_that_run("@early_depth_test(force)"), Words({0, 1}));
}

TEST(NativeStages, TheOtherEarlyDepthTestsAreDepthModes) {
  for (const auto& [word, mode] : {std::pair("greater_equal", "DepthGreater"), std::pair("less_equal", "DepthLess"),
                                   std::pair("unchanged", "DepthUnchanged")}) {
    const Shader shader = compile_native("@early_depth_test(" + std::string(word) +
                                         ") @fragment fn fs() -> @builtin(frag_depth) f32 { return 0.5; }");
    EXPECT_EQ(occurrences(disassemble(shader.spirv), mode), 1U) << word;
    const Resources after =
        run({Draw{.shader = shader, .colors = {"target"}, .depth = "depth"}},
            {.textures = {{"target", {}}, {"depth", {.format = "depth32float", .data = words({1.0})}}}});
    expect_words(after.textures.at("depth").data, {0.5});
  }
}

// The validation layer does the printing, if it is asked to: see CMakeLists.txt.
TEST(Printing, ReachesTheValidationLayer) {
  if (std::getenv("VK_LAYER_ENABLES") == nullptr) GTEST_SKIP() << "it runs as a test of its own";
  SKIP_UNLESS(has_validation_layer());
  const Shader shader = compile_native(R"(
    enable wgpu_debug_printf;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      if i == 3 { debugPrintf("lane %u: %d, %x // %.2f", i, -i32(i), 255, 0.5 * f32(i)); }
    })",
                                       {.target = TargetEnv::vulkan1_3});
  run({Dispatch{.shader = shader}}, {});
  const std::string printed = take_printed_text();
  EXPECT_EQ(occurrences(printed, "lane 3: -3, ff // 1.50"), 1U) << printed;
}

}  // namespace
}  // namespace wgslc::test
