// The vertex and fragment stages: their interfaces, interpolation, discard, depth and blending.
#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

/// Draws to the texture `color` at each target, and checks it and any other texture or buffer by name.
struct Scene {
  std::string source;
  Draw draw;
  Resources resources;
  PipelineOptions options;
  std::vector<Pass> after;
  float tolerance = 1e-4F;

  void expect(const std::map<std::string, std::vector<Word>>& expected) {
    if (draw.colors.empty()) draw.colors = {"color"};
    for (const TargetEnv target : kTargets) {
      options.target = target;
      draw.shader = compile(source, options);
      std::vector<Pass> passes = after;
      passes.insert(passes.begin(), draw);
      const Resources result = run(passes, resources);
      for (const auto& [name, values] : expected) {
        SCOPED_TRACE(target_name(target) + ", " + name);
        const bool is_buffer = result.buffers.contains(name);
        expect_words(is_buffer ? result.buffers.at(name) : result.textures.at(name).data, values, tolerance);
      }
      if (testing::Test::HasFailure()) return;
    }
  }
};

Resources color_target(const char* format, uint32_t width, uint32_t height, uint32_t samples = 1) {
  return {.textures = {{"color", {.format = format, .width = width, .height = height, .samples = samples}}}};
}

/// A scene on one pixel with four samples, whose texels end up in the buffer `samples`.
Scene multisampled_scene(const std::string& source) {
  Scene scene{.source = source, .resources = color_target("rgba16float", 1, 1, 4), .tolerance = 2e-3F};
  scene.resources.buffers["samples"].resize(16);
  scene.after.emplace_back(Dispatch{.shader = compile(R"(
    @group(0) @binding(0) var color: texture_multisampled_2d<f32>;
    @group(0) @binding(1) var<storage, read_write> samples: array<vec4f, 4>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      samples[i] = textureLoad(color, vec2(0), i);
    })")});
  return scene;
}

TEST(Vertices, IndicesIncludeTheFirstAndPointsHaveSizeOne) {
  Scene scene{.source = R"(
    struct Point { @builtin(position) position: vec4f, @location(0) @interpolate(flat) tag: u32 }
    @vertex fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Point {
      return Point(vec4(f32(vertex) / 2 - 0.75, 5.5 - f32(instance), 0, 1), 10 * instance + vertex);
    }
    @fragment fn shade(point: Point) -> @location(0) u32 { return point.tag; })",
              .draw = {.vertices = 2, .instances = 2, .first_vertex = 1, .first_instance = 5, .points = true},
              .resources = color_target("r32uint", 4, 2)};
  scene.expect({{"color", {0, 51, 52, 0, 0, 61, 62, 0}}});
  EXPECT_EQ(occurrences(disassemble(scene.draw.shader.spirv), "BuiltIn PointSize"), 1U);
}

TEST(Vertices, InterfacesCarryEveryTypeInStructuresOrAlone) {
  Scene scene{.source = R"(
    enable f16;
    struct In { @location(3) a: vec2i, @builtin(vertex_index) index: u32, @location(0) b: vec3h }
    struct Between {
      @location(2) b: vec3h,
      @builtin(position) @invariant position: vec4f,
      @location(7) @interpolate(flat) a: vec2i,
      @location(0) @interpolate(flat) c: u32,
    }
    struct Out { @location(1) integers: vec4i, @location(0) halves: vec4h }
    @vertex fn place(in: In, @location(5) c: u32, @location(1) corner: vec2f) -> Between {
      return Between(in.b, vec4(corner, 0, 1), in.a, c + in.index);
    }
    @fragment fn shade(@location(0) @interpolate(flat) c: u32, @location(7) @interpolate(flat) a: vec2i,
                       @location(2) b: vec3h) -> Out {
      return Out(vec4(a, i32(c), 9), vec4(b, 0.5));
    })",
              .draw = {.colors = {"color", "integers"}, .vertex_buffer = "vertices"},
              .resources = color_target("rgba32float", 1, 1),
              .tolerance = 4e-3F};
  scene.resources.textures["integers"] = {.format = "rgba32sint"};
  Words& vertices = scene.resources.buffers["vertices"];
  for (const auto& [x, y] : {std::array{-1.0, -1.0}, {3.0, -1.0}, {-1.0, 3.0}}) {
    const Words vertex = words({-4, 5, 0, 0, 1.5, -2.0, 0.25, 0, 70, 0, 0, 0, x, y, 0, 0});
    vertices.insert(vertices.end(), vertex.begin(), vertex.end());
  }
  scene.expect({{"color", {1.5, -2.0, 0.25, 0.5}}, {"integers", {-4, 5, 70, 9}}});
  EXPECT_EQ(occurrences(disassemble(scene.draw.shader.spirv), " Invariant\n"), 1U);
}

TEST(Vertices, ClipSpaceIsAsWrittenUnlessFlipped) {
  // Two ways of returning the position, with two returns each. The triangle covers the half where Y is positive.
  for (const std::string result : {"@builtin(position) vec4f", "Out"}) {
    Scene scene{.source = R"(
      struct Out { @builtin(position) position: vec4f }
      @vertex fn place(@builtin(vertex_index) i: u32) -> )" +
                          result + "{ if i == 2 { return Made(vec4f(0, 4, 0, 1)); }" +
                          "return Made(vec4f(8 * f32(i) - 4, 0, 0, 1)); }" +
                          "@fragment fn shade() -> @location(0) u32 { return 1; }" +
                          (result == "Out" ? "alias Made = Out;" : "alias Made = vec4f;"),
                .resources = color_target("r32uint", 1, 2)};
    scene.expect({{"color", {1, 0}}});
    scene.draw.y_up = false;
    scene.expect({{"color", {0, 1}}});
    scene.options.flip_y = true;
    scene.expect({{"color", {1, 0}}});
  }
}

TEST(Vertices, ClipDistancesCutThePrimitive) {
  Scene scene{.source = R"(
    enable clip_distances;
    struct Out { @builtin(position) position: vec4f, @builtin(clip_distances) distances: array<f32, 2> }
    @vertex fn place(@builtin(vertex_index) i: u32) -> Out {
      let p = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Out(vec4(p, 0, 1), array(p.x + 0.5, p.y));
    }
    @fragment fn shade() -> @location(0) u32 { return 1; })",
              .resources = color_target("r32uint", 4, 2)};
  scene.expect({{"color", {0, 1, 1, 1, 0, 0, 0, 0}}});
}

TEST(Fragments, PositionHoldsThePixelsCentreDepthAndReciprocalW) {
  Scene scene{.source = R"(
    @vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return 4 * vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.75, 1);
    }
    @fragment fn shade(@builtin(position) p: vec4f) -> @location(0) vec4f { return p; })",
              .resources = color_target("rgba32float", 1, 2)};
  scene.expect({{"color", {0.5, 0.5, 0.75, 0.25, 0.5, 1.5, 0.75, 0.25}}});
}

TEST(Fragments, KnowTheirPrimitiveAndItsFacing) {
  Scene scene{.source = R"(
    enable primitive_index;
    @vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      let corners = array(vec2f(0, -4), vec2f(0, 4), vec2f(-4, 0), vec2f(0, -4), vec2f(0, 4), vec2f(4, 0));
      return vec4(corners[i], 0, 1);
    }
    @fragment fn shade(@builtin(front_facing) front: bool, @builtin(primitive_index) i: u32) -> @location(0) u32 {
      return select(20u, 10u, front) + i;
    })",
              .draw = {.vertices = 6},
              .resources = color_target("r32uint", 2, 1)};
  scene.expect({{"color", {10, 21}}});
}

TEST(Interpolation, Types) {
  // At the pixel's centre the vertices weigh 1/2, 1/4 and 1/4 on the screen, and 1/2, 1/8 and 1/16 over their W.
  Scene scene{.source = R"(
    struct Between {
      @builtin(position) position: vec4f,
      @location(0) unmarked: f32,
      @location(1) @interpolate(perspective) correct: f32,
      @location(2) @interpolate(linear) on_screen: f32,
      @location(3) @interpolate(flat, first) first: f32,
      @location(4) @interpolate(flat, either) either: f32,
    }
    @vertex fn place(@builtin(vertex_index) i: u32) -> Between {
      let v = array(11f, 22, 44)[i];
      return Between(f32(1u << i) * vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1), v, v, v, v, v);
    }
    @fragment fn shade(in: Between) -> @location(0) vec4f {
      return vec4(in.unmarked, in.correct, in.on_screen, in.first + f32(in.either != 11 && in.either != 44));
    })",
              .resources = color_target("rgba32float", 1, 1),
              .tolerance = 1e-2F};
  scene.expect({{"color", {16.0, 16.0, 22.0, 11.0}}});
}

/// A triangle that covers the pixel from `left` onwards, where `at` interpolates to framebuffer coordinates.
std::string sampling_source(const std::string& interpolation, const std::string& left, const std::string& fragment) {
  return "struct Between { @builtin(position) position: vec4f, @location(0) @interpolate(" + interpolation +
         ") at: vec2f } const left = " + left + R"(;
    @vertex fn place(@builtin(vertex_index) i: u32) -> Between {
      let at = array(vec2f(left, -2), vec2f(left, 3), vec2f(4, 0.5))[i];
      return Between(vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1), at);
    })" + fragment;
}

// Vulkan's four standard samples are at (0.375, 0.125), (0.875, 0.375), (0.125, 0.625) and (0.625, 0.875).
TEST(Interpolation, AtEachSampleWhilePositionStaysAtTheCentre) {
  for (const char* interpolation : {"perspective, sample", "linear, sample"}) {
    multisampled_scene(sampling_source(interpolation, "-1", R"(
      @fragment fn shade(in: Between) -> @location(0) vec4f { return vec4(in.at, in.position.xy); })"))
        .expect({{"samples",
                  {0.375, 0.125, 0.5, 0.5, 0.875, 0.375, 0.5, 0.5, 0.125, 0.625, 0.5, 0.5, 0.625, 0.875, 0.5, 0.5}}});
  }
}

TEST(Interpolation, TheCentroidIsInsideThePrimitiveWhereTheCentreIsNot) {
  const std::string fragment = R"(
    @fragment fn shade(in: Between, @builtin(sample_mask) mask: u32) -> @location(0) vec4f {
      return vec4(f32(in.at.x > left), f32(mask), 0, 1);
    })";
  for (const std::string type : {"perspective", "linear"}) {
    for (const bool centroid : {false, true}) {
      multisampled_scene(sampling_source(type + (centroid ? ", centroid" : ", center"), "0.75", fragment))
          .expect({{"samples", {0, 0, 0, 0, centroid ? 1.0 : 0.0, 2.0, 0.0, 1.0, 0, 0, 0, 0, 0, 0, 0, 0}}});
    }
  }
}

TEST(Fragments, SampleIndexAndOutputMask) {
  multisampled_scene(R"(
    struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
    @fragment fn shade(@builtin(sample_index) i: u32, @builtin(position) p: vec4f, @builtin(sample_mask) mask: u32) -> Out {
      return Out(vec4(f32(i), p.xy, f32((mask >> i) & 1)), 0xa);
    })")
      .expect({{"samples", {0, 0, 0, 0, 1.0, 0.5, 0.5, 1.0, 0, 0, 0, 0, 3.0, 0.5, 0.5, 1.0}}});
}

TEST(Fragments, Derivatives) {
  expect_values("fn plane() -> f32 { return 3 * pixel.x - 5 * pixel.y; }",
                {
                    {"vec3(dpdx(plane()), dpdxFine(plane()), dpdxCoarse(plane()))", {3.0, 3.0, 3.0}},
                    {"vec3(dpdy(plane()), dpdyFine(plane()), dpdyCoarse(plane()))", {-5.0, -5.0, -5.0}},
                    {"vec3(fwidth(plane()), fwidthFine(plane()), fwidthCoarse(plane()))", {8.0, 8.0, 8.0}},
                    {"dpdxFine(vec2(pixel.x * (pixel.y + 2), pixel.y))", {2.0, 0.0}},
                },
                {.in_fragment = true});
}

TEST(Discard, LeavesAHelperForLaterDerivatives) {
  Scene scene{.source = R"(
    var<private> scale = 1.0;
    fn keep_top_left(p: vec2f) {
      if p.x > 1 || p.y > 1 { discard; scale = 10; }
    }
    @fragment fn shade(@builtin(position) p: vec4f) -> @location(0) vec2f {
      keep_top_left(p.xy);
      var value = 0.0;
      for (var i = 0; i < 2; i++) { value += scale * (p.x + 2 * p.y); }
      return vec2(dpdxFine(value), dpdyFine(value));
    })",
              .resources = color_target("rg32float", 2, 2)};
  scene.expect({{"color", {47.0, 67.0, 0, 0, 0, 0, 0, 0}}});
  EXPECT_EQ(occurrences(disassemble(scene.draw.shader.spirv), "OpDemoteToHelperInvocation"), 1U);  // Vulkan 1.3's.
}

TEST(Discard, StopsEveryLaterWrite) {
  Scene scene{.source = R"(
    struct Pair { a: u32, b: u32 }
    struct Out { @location(0) color: u32, @builtin(frag_depth) depth: f32 }
    @group(0) @binding(0) var<storage, read_write> before: array<u32, 2>;
    @group(0) @binding(1) var<storage, read_write> pairs: array<Pair, 2>;
    @group(0) @binding(2) var<storage, read_write> counters: array<atomic<u32>, 4>;
    @group(0) @binding(3) var<storage, read_write> bytes: buffer;
    @group(0) @binding(4) var image: texture_storage_2d<r32uint, write>;
    fn fill(p: ptr<storage, Pair, read_write>) { *p = Pair(1, 2); p.b++; }
    @fragment fn shade(@builtin(position) p: vec4f) -> Out {
      let x = u32(p.x);
      before[x] = 5;
      if x == 1 { discard; }
      fill(&pairs[x]);
      atomicAdd(&counters[0], 1);
      atomicStore(&counters[1 + x], 7);
      _ = atomicCompareExchangeWeak(&counters[3], x - 1, 8);
      *bufferView<u32>(&bytes, 4 * x) = 4;
      textureStore(image, vec2(x, 0), vec4(6));
      if x < 9 { return Out(9, 0.25); }
      return Out(0, 0);
    })",
              .draw = {.depth = "depth"},
              .resources = color_target("r32uint", 2, 1)};
  scene.resources.buffers = {{"before", Words(2)}, {"pairs", Words(4)}, {"counters", Words(4)}, {"bytes", Words(2)}};
  scene.resources.textures["image"] = {.format = "r32uint", .width = 2};
  scene.resources.textures["depth"] = {.format = "depth32float", .width = 2, .data = words({1.0, 1.0})};
  scene.expect({{"before", {5, 5}},
                {"pairs", {1, 3, 0, 0}},
                {"counters", {1, 7, 0, 0}},
                {"bytes", {4, 0}},
                {"image", {6, 0}},
                {"color", {9, 0}},
                {"depth", {0.25, 1.0}}});
}

TEST(Discard, GuardsNoWriteOfAnotherEntryPoint) {
  const Shader shader = compile(R"(
    @group(0) @binding(0) var<storage, read_write> count: u32;
    fn add(n: u32) { count += n; }
    @compute @workgroup_size(1) fn work() { add(1); count *= 10; }
    @fragment fn shade(@builtin(position) p: vec4f) -> @location(0) u32 {
      if p.x > 1 { discard; }
      add(u32(p.x) + 2);
      return 1;
    })");
  Resources resources = color_target("r32uint", 2, 1);
  resources.buffers["count"] = {0};
  EXPECT_EQ(run({Dispatch{.shader = shader}, Draw{.shader = shader, .colors = {"color"}}}, resources).buffers["count"],
            Words{12});

  // `work` comes first, and then the copy of `add` that it calls.
  const std::string text = disassemble(shader.spirv);
  for (const char* function : {"%work = OpFunction", "%add = OpFunction"}) {
    const size_t begin = text.find(function);
    EXPECT_EQ(occurrences(text.substr(begin, text.find("OpFunctionEnd", begin) - begin), "OpSelectionMerge"), 0U);
  }
}

// The discarded pixel gives up after 1,000 passes, and the other reads its count through a derivative. Vulkan 1.3
// leaves the results to the driver.
TEST(Discard, EndsALoopThatWaitsForAnAtomic) {
  for (const std::string waiting :
       {"atomicExchange(&a, 1) != 0", "atomicExchange(&a, 0) != 1", "(atomicOr(&a, 1) & 1) != 0",
        "atomicAnd(&a, 0) == 0", "atomicAdd(&a, 1) < 50", "atomicAdd(&a, 1) + atomicSub(&a, 1) < 50",
        "!atomicCompareExchangeWeak(&a, 3, 1).exchanged"}) {
    const Draw draw{.shader = compile(R"(
      @group(0) @binding(0) var<storage, read_write> a: atomic<u32>;
      @fragment fn shade(@builtin(position) p: vec4f) -> @location(0) u32 {
        var passes = 0.0;
        if p.x > 1 {
          discard;
          while passes < 1000 && ()" + waiting +
                                      R"() { passes += 1; }
        }
        return 1 + u32(dpdxFine(passes) < 1000);
      })"),
                    .colors = {"color"}};
    Resources resources = color_target("r32uint", 2, 1);
    resources.buffers["a"] = {0};
    EXPECT_EQ(run({draw}, resources).textures.at("color").data, (Words{2, 0})) << waiting;
  }
}

TEST(Depth, ReplacesTheInterpolatedDepthAndIsClamped) {
  struct Mode {
    const char* argument;
    const char* execution_mode;
    const char* written;
    std::vector<Word> stored;
  };
  // The triangle is at depth 0.5, and the target starts at 1.
  for (const Mode& mode : {Mode{"", "DepthReplacing", "-3, 0.25, 7", {0.0, 0.25, 1.0}},
                           Mode{", less", "DepthLess", "-3, 0.25, 0.5", {0.0, 0.25, 0.5}},
                           Mode{", greater", "DepthGreater", "0.5, 0.75, 7", {0.5, 0.75, 1.0}}}) {
    Scene scene{.source = std::string("struct Out { @location(0) color: u32, @builtin(frag_depth") + mode.argument +
                          ") depth: f32 }" +
                          "@fragment fn shade(@builtin(position) p: vec4f) -> Out { return Out(1, vec3f(" +
                          mode.written + ")[u32(p.x)]); }",
                .draw = {.depth = "depth"},
                .resources = color_target("r32uint", 3, 1)};
    scene.resources.textures["depth"] = {.format = "depth32float", .width = 3, .data = words({1.0, 1.0, 1.0})};
    scene.expect({{"depth", mode.stored}, {"color", {1, 1, 1}}});
    const std::string text = disassemble(scene.draw.shader.spirv);
    EXPECT_EQ(occurrences(text, "DepthReplacing"), 1U);
    EXPECT_EQ(occurrences(text, mode.execution_mode), 1U);
  }
}

TEST(Blending, TakesASecondSource) {
  Scene scene{.source = R"(
    enable dual_source_blending;
    struct Out { @location(0) @blend_src(1) factor: vec4f, @location(0) @blend_src(0) color: vec4f }
    @fragment fn shade() -> Out { return Out(vec4(1, 0, 0.2, 0.4), vec4(0, 0.2, 0.4, 0.4)); })",
              .draw = {.dual_source_blend = true},
              .resources = color_target("rgba32float", 1, 1)};
  scene.resources.textures["color"].data = words({0.5, 0.5, 0.5, 0.5});
  scene.expect({{"color", {0.5, 0.2, 0.5, 0.6}}});
}

TEST(Immediates, ReachBothStages) {
  Scene scene{.source = R"(
    struct Data { corner: f32, tag: u32 }
    var<immediate> data: Data;
    @vertex fn place() -> @builtin(position) vec4f { return vec4(data.corner, 0, 0, 1); }
    @fragment fn shade() -> @location(0) u32 { return data.tag; })",
              .draw = {.vertices = 1, .immediates = words({0.5, 33}), .points = true},
              .resources = color_target("r32uint", 2, 1)};
  scene.expect({{"color", {0, 33}}});
}

}  // namespace
}  // namespace wgslc::test
