// What the compiler leaves out: decorations, guards and branches that a shader does not need.
#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

constexpr const char* kResources = R"(
  struct Params { n: u32, step: u32, k: i32 }
  @group(0) @binding(0) var<uniform> p: Params;
  @group(0) @binding(1) var<storage, read_write> a: array<u32>;
  @group(0) @binding(2) var<storage, read_write> b: array<u32>;
  @group(0) @binding(3) var<storage, read_write> total: atomic<u32>;
  @group(0) @binding(4) var image: texture_storage_2d<r32uint, read_write>;
  var<private> tile: array<u32, 64>;
  override ON = true;
  override OFF = false;
  override MODE = 2;
  fn read(from_: ptr<storage, array<u32>, read_write>) -> u32 { return from_[p.n]; }
  fn write(to: ptr<storage, array<u32>, read_write>) { to[p.n] = 1; }
  fn sync() { storageBarrier(); }
)";

std::string assembly_of(const std::string& body, const PipelineOptions& options = {}) {
  const std::string entry = "@compute @workgroup_size(64) fn main(@builtin(local_invocation_id) id: vec3u) {";
  return disassemble(compile(kResources + entry + body + "}", options).spirv);
}

/// Those of `a`, `b`, `total` and `image` that have a decoration.
std::string decorated(const std::string& body, const std::string& decoration) {
  const std::string assembly = assembly_of(body);
  std::string names;
  for (const std::string name : {"a", "b", "total", "image"}) {
    if (occurrences(assembly, "OpDecorate %" + name + " " + decoration) != 0) names += name + " ";
  }
  return names;
}

TEST(LeanCode, OnlyWhatABarrierCanOrderIsCoherent) {
  EXPECT_EQ(decorated("a[id.x] = b[0]; workgroupBarrier(); a[0] = a[1];", "Coherent"), "");
  EXPECT_EQ(decorated("a[id.x] = b[0]; storageBarrier(); atomicAdd(&total, a[1]);", "Coherent"), "a ");
  EXPECT_EQ(decorated("write(&b); sync(); _ = read(&a) + read(&b);", "Coherent"), "b ");
  EXPECT_EQ(decorated("a[id.x] = 1; if OFF { sync(); }", "Coherent"), "");
  const std::string both = "textureStore(image, id.xy, vec4u()); a[id.x] = textureLoad(image, id.yx).x;";
  EXPECT_EQ(decorated(both + "textureBarrier();", "Coherent"), "image ");
  EXPECT_EQ(decorated(both + "storageBarrier();", "Coherent"), "a ");
}

TEST(LeanCode, WhatIsNeverWrittenSaysSo) {
  EXPECT_EQ(decorated("a[0] = b[0] + textureLoad(image, id.xy).x + atomicLoad(&total);", "NonWritable"), "b image ");
  EXPECT_EQ(decorated("write(&b); _ = read(&a);", "NonWritable"), "a ");
  EXPECT_EQ(decorated("b[0] = a[0]; if OFF { a[0] = 1; }", "NonWritable"), "a ");
  const std::string writer = "@compute @workgroup_size(1) fn other() { a[0] = 1; }";
  EXPECT_EQ(decorated("b[0] = a[0]; } " + writer + " fn unused() {", "NonWritable"), "");
}

TEST(LeanCode, UsualLoopsHaveNoCounter) {
  const auto guard_of = [](const std::string& loop) -> std::string {
    const std::string assembly = assembly_of(loop);
    const std::string bare = assembly_of(loop, {.bound_loops = false});
    const bool is_tested = occurrences(assembly, "OpSelectionMerge") > occurrences(bare, "OpSelectionMerge");
    if (occurrences(assembly, "OpIAddCarry") != 0) return is_tested ? "test, then counter" : "counter";
    return is_tested ? "test" : "none";
  };
  for (const auto& [loop, guard] : std::vector<std::pair<std::string, std::string>>{
           {"for (var i = 0u; i < p.n; i++) {}", "none"},
           {"for (var i = id.x; i < 1000; i += id.y + 1) {}", "none"},
           {"var i: u32; i = 1; while i < 256 { i <<= 1; }", "none"},
           {"for (var i = p.n; i != 0; i /= 2) {}", "none"},
           {"var i = 0; loop { var done = i >= p.k; if done { break; } i = 1 + i; }", "none"},
           {"for (var i = id.x; i < p.n; i += 256) { a[i] = 0; }", "test"},
           {"for (var i = -p.k; i <= p.k; i++) { if i == 0 { continue; } }", "test"},
           {"for (var i = id.x; i + 3 < p.n; i += 4 * p.step) {}", "test, then counter"},
           {"for (var i = 0u; i < p.n; i += 3) {}", "test, then counter"},
           {"for (var i = p.n - 1; i < p.n; i--) {}", "counter"},
           {"for (var i = 1; i >= 0; i -= 1 << 30) {}", "counter"},
           {"for (var i = 0; i != 16; i++) {}", "none"},
           {"for (var i = b[id.x]; i < b[id.x + 1]; i += 32) { a[i] = 0; }", "test"},
           {"for (var i = id.x; i < b[0]; i += 32) { b[i] = 0; }", "counter"},
           {"var n = p.n; for (var i = 0u; i <= n; i++) { n++; }", "counter"},
           {"for (var i = 0u; i <= p.n; i++) { if a[i] == 0 { return; } }", "test, then counter"},
           {"for (var i = 0u; i < p.n;) { if a[i] == 0 { continue; } i++; }", "counter"},
       }) {
    EXPECT_EQ(guard_of(loop), guard) << loop;
  }
}

TEST(LeanCode, ALoopThatWrapsBeforeItEndsStillRuns) {
  expect_puts(R"(fn test() {
    var passes = 0u;
    let bound = hide_u(0xE0000000u);
    for (var i = 0u; i < bound; i += 0x60000000u) { passes++; }
    put_u(passes);
    for (var i = 0u; i <= bound + 0x1FFFFF00u; i += 256) { passes = 0; }  // It never ends.
    put_u(passes);
  })",
              {5U, 5U});
}

TEST(LeanCode, AnIndexThatIsKnownToBeInRangeIsNotClamped) {
  const auto clamps = [](const std::string& body) { return occurrences(assembly_of(body), "UMin"); };
  for (const std::string body : {
           "if p.k > 0 { return; } let i = p.n; if i >= 64 { return; } tile[i] = 1;",
           "for (var h = 32u; h > 0; h >>= 1) { if id.x < h { tile[id.x] += tile[id.x + h]; } }",
           "for (var i = 0u; i < 6; i++) { if id.x >= 1u << i { tile[id.x - (1u << i)] = 1; } }",
           "for (var i = -2; i <= 2; i++) { tile[i + 2] = 1; }",
           "var i = id.x ^ 5; tile[i] = 1;",
           "if id.x < arrayLength(&a) { a[id.x] = 1; }",
           "let n = arrayLength(&a); for (var i = 0u; i < n; i++) { a[i] = 1; }",
       }) {
    EXPECT_EQ(clamps(body), 0U) << body;
  }
  for (const std::string body : {
           "if p.n < 64 { tile[p.n] = 1; }",  // Two loads of a buffer may differ.
           "let i = p.k; if i < 64 { tile[i] = 1; }",
           "var i = p.n; if i < 64 { loop { tile[i] = 1; i++; continuing { break if p.n == 0; } } }",
           "if id.x < arrayLength(&a) { b[id.x] = 1; }",
           "if id.x <= arrayLength(&a) { a[id.x] = 1; }",
           "if id.x < arrayLength(&a) || p.n == 0 { a[id.x] = 1; }",
           "for (var i = 0u; i < arrayLength(&a);) { i++; a[i] = 1; }",
       }) {
    EXPECT_EQ(clamps(body), 1U) << body;
  }
}

TEST(LeanCode, ALengthIsTakenOnceForAllFunctions) {
  EXPECT_EQ(occurrences(assembly_of("if p.n > 0 { a[p.n] = read(&a); } else { write(&a); }"), "OpArrayLength"), 1U);
}

TEST(LeanCode, RobustBuffersLeavesOnlyRuntimeSizedArraysToTheDevice) {
  EXPECT_EQ(occurrences(assembly_of("a[p.n] = read(&b);", {.robust_buffers = true}), "UMin"), 0U);
  EXPECT_EQ(occurrences(assembly_of("a[p.n] = tile[p.n];", {.robust_buffers = true}), "UMin"), 1U);

  const Shader shader = compile(R"(
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @compute @workgroup_size(1) fn main() { data[data[0]] = 7; data[1] = data[data[0] + 1]; data[i32(data[0]) - 5] = 7; })",
                                {.robust_buffers = true});
  EXPECT_EQ(shader.reflection.entry_points[0].vulkan_features, std::vector<std::string>{"robustBufferAccess2"});
  if (!device_supports(shader)) GTEST_SKIP();
  EXPECT_EQ(run({Dispatch{.shader = shader}}, {.buffers = {{"data", {4, 5, 6, 6}}}}).buffers.at("data"),
            (Words{4, 0, 6, 6}));
}

constexpr std::string_view kTexelCopies = R"(
  @group(0) @binding(0) var<storage, read_write> data: array<i32, 4>;
  @group(0) @binding(1) var source: texture_2d<i32>;
  @group(0) @binding(2) var copy: texture_storage_2d<r32sint, write>;
  @compute @workgroup_size(1) fn main() {
    for (var i = 0; i < 4; i++) {
      let at = vec2(data[i], 0);
      data[i] = textureLoad(source, at, 0).x;
      if i > 0 { textureStore(copy, at, textureLoad(source, vec2(1, 0), i) + i); }
    }
  })";

TEST(LeanCode, ATexturesSizeIsTakenOnceForItsFirstLevel) {
  const std::string text = disassemble(compile(R"(
    @group(0) @binding(0) var t: texture_2d<f32>;
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      if p.x > 1 { return textureLoad(t, vec2i(p.xy), 0); }
      return textureLoad(t, textureDimensions(t, 0) / vec2u(p.xy), 0);
    })")
                                           .spirv);
  EXPECT_EQ(occurrences(text, "OpImageQuery"), 1U);
  EXPECT_LT(text.find("OpImageQuery"), text.find("OpSelectionMerge"));
}

TEST(LeanCode, RobustImagesLeavesOnlyCoordinatesToTheDevice) {
  const Shader shader = compile(kTexelCopies, {.robust_images = true});
  EXPECT_EQ(occurrences(disassemble(shader.spirv), "OpImageQuerySize"), 0U);
  EXPECT_EQ(occurrences(disassemble(shader.spirv), "OpImageQueryLevels"), 1U);
  EXPECT_EQ(shader.reflection.entry_points[0].vulkan_features, std::vector<std::string>{"robustImageAccess"});

  const Resources after =
      run({Dispatch{.shader = shader}}, {.buffers = {{"data", words({1, 0, -1, 2})}},
                                         .textures = {{"source", {.format = "r32sint", .width = 2, .data = {10, 20}}},
                                                      {"copy", {.format = "r32sint", .width = 2}}}});
  EXPECT_EQ(after.buffers.at("data"), (Words{20, 10, 0, 0}));
  EXPECT_EQ(after.textures.at("copy").data, (Words{21, 0}));
}

TEST(LeanCode, ADecidedBranchLeavesNothing) {
  const std::string plain = assembly_of("a[0] = 1;");
  for (const std::string body : {
           "if OFF { a[1] = 2; } a[0] = 1;",
           "if MODE == 1 { a[1] = 2; } else if ON { a[0] = 1; } else { a[1] = 2; }",
           "if ON { a[0] = 1; return; } a[1] = 2;",
           "const debug = false; if debug { a[1] = 2; } a[0] = 1;",
       }) {
    EXPECT_EQ(assembly_of(body), plain) << body;
  }
  for (const std::string body : {
           "if OFF && read(&a) > 0 { write(&a); }",
           "if p.n > 0 && OFF { write(&a); }",
           "if OFF { write(&a); } else if p.n > 0 { a[0] = 1; } else if !ON { write(&a); }",
           "switch MODE { case 2 { a[0] = 1; } default { write(&a); } }",
           "loop { if ON { break; } let x = read(&a); continuing { break if x > 0; } }",
           "while OFF { write(&a); }",
       }) {
    EXPECT_EQ(occurrences(assembly_of(body), "OpFunctionCall"), 0U) << body;
    EXPECT_NE(occurrences(assembly_of(body, {.spec_constants = true}), "OpFunctionCall"), 0U) << body;
  }
}

TEST(LeanCode, ADiscardThatIsOffLeavesNothing) {
  const std::string source = R"(
    override ALPHA_TEST: bool;
    fn test(alpha: f32) { if ALPHA_TEST && alpha < 0.5 { discard; } }
    @fragment fn main(@location(0) color: vec4f) -> @location(0) vec4f { test(color.a); return color; })";
  for (const TargetEnv target : kTargets) {
    for (const size_t on : {0, 1}) {
      const Shader shader = compile(source, {.overrides = {{"ALPHA_TEST", static_cast<double>(on)}}, .target = target});
      const std::string assembly = disassemble(shader.spirv);
      EXPECT_EQ(occurrences(assembly, "OpKill") + occurrences(assembly, "OpDemote"), on);
    }
  }
}

}  // namespace
}  // namespace wgslc::test
