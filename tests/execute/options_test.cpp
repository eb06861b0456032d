// What a module as a whole holds, and the options that change it: targets, entry points, bindings and debug
// information.
#include <set>
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"
#include "execute/workloads.hpp"

namespace wgslc::test {
namespace {

constexpr const char* kTwoEntryPoints = R"(
  struct Record { member: u32 }
  @group(0) @binding(0) var<storage, read_write> first_output: Record;
  @group(0) @binding(0) var<storage, read_write> second_output: array<f32>;
  var<private> hidden = 4u;
  fn helper(parameter: u32) -> u32 {
    var local = parameter;
    local += hidden;
    return local;
  }
  @compute @workgroup_size(1) fn first() { first_output.member = helper(1); }
  @compute @workgroup_size(2) fn second(@builtin(local_invocation_index) i: u32) { second_output[i] = f32(helper(i)); })";

TEST(Targets, GiveTheirOwnSpirvVersions) {
  EXPECT_EQ(compile(kTwoEntryPoints).spirv.at(1), 0x10300U);
  EXPECT_EQ(compile(kTwoEntryPoints, {.target = TargetEnv::vulkan1_2}).spirv.at(1), 0x10500U);
  EXPECT_EQ(compile(kTwoEntryPoints, {.target = TargetEnv::vulkan1_3}).spirv.at(1), 0x10600U);
  EXPECT_EQ(compile(kTwoEntryPoints, {.target = TargetEnv::vulkan1_0}).spirv.at(1), 0x10000U);
  EXPECT_EQ(compile(kTwoEntryPoints, {.target = TargetEnv::vulkan1_4}).spirv.at(1), 0x10600U);
}

TEST(Targets, Vulkan10RunsBuffersAndRefusesSubgroups) {
  const Shader shader = compile(kTwoEntryPoints, {.entry_point = "second", .target = TargetEnv::vulkan1_0});
  EXPECT_EQ(run({Dispatch{.shader = shader}}, {.buffers = {{"second_output", {0, 0}}}}).buffers.at("second_output"),
            words({4.0, 5.0}));
  const std::string errors =
      pipeline_errors("enable subgroups; @compute @workgroup_size(1) fn main() { _ = subgroupAdd(1); }",
                      {.target = TargetEnv::vulkan1_0});
  EXPECT_EQ(occurrences(errors, "Vulkan 1.0 does not have"), 1U) << errors;
}

TEST(Vertices, CanLeavePointSizeUnwritten) {
  const char* const source = "@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }";
  EXPECT_EQ(occurrences(disassemble(compile(source).spirv), "BuiltIn PointSize"), 1U);
  EXPECT_EQ(occurrences(disassemble(compile(source, {.point_size = false}).spirv), "PointSize"), 0U);
}

TEST(EntryPoints, ShareAModuleAndABinding) {
  for (const TargetEnv target : kTargets) {
    const Shader shader = compile(kTwoEntryPoints, {.target = target});
    const Resources after =
        run({Dispatch{.shader = shader, .entry_point = "first"}, Dispatch{.shader = shader, .entry_point = "second"}},
            {.buffers = {{"first_output", {0}}, {"second_output", {0, 0}}}});
    EXPECT_EQ(after.buffers.at("first_output"), Words{5});
    EXPECT_EQ(after.buffers.at("second_output"), words({4.0, 5.0}));
  }
}

TEST(EntryPoints, OneCanBeChosen) {
  const std::string text = disassemble(compile(kTwoEntryPoints, {.entry_point = "second"}).spirv);
  EXPECT_EQ(occurrences(text, "OpEntryPoint"), 1U);
  EXPECT_EQ(occurrences(text, "first"), 0U);
}

TEST(Capabilities, FollowUse) {
  const std::string text = disassemble(compile(R"(
    enable f16, subgroups, clip_distances;
    @group(0) @binding(0) var unused: texture_cube_array<f32>;
    fn unreached() -> f16 { return subgroupAdd(1h); }
    @compute @workgroup_size(1) fn main() {})")
                                           .spirv);
  EXPECT_EQ(occurrences(text, "OpCapability"), 1U) << text;
  EXPECT_EQ(occurrences(text, "OpExtension"), 0U) << text;
}

TEST(Capabilities, ReflectionListsTheirFeatures) {
  using Names = std::set<std::string>;
  const auto features = [](const std::string& declaration, const std::string& parameter, const std::string& body,
                           TargetEnv target = TargetEnv::vulkan1_1) {
    const Shader shader = compile("enable f16, subgroups, primitive_index;" +
                                      (declaration.empty() ? "" : "@group(0) @binding(0) " + declaration) +
                                      "@fragment fn main(" + parameter + ") {" + body + "}",
                                  {.target = target});
    const auto& names = shader.reflection.entry_points.at(0).vulkan_features;
    return Names(names.begin(), names.end());
  };
  EXPECT_EQ(features("var t: texture_2d<f32>;", "", "if textureDimensions(t).x == 1 { discard; }"), Names{});
  EXPECT_EQ(features("", "", "discard;", TargetEnv::vulkan1_3), Names{"shaderDemoteToHelperInvocation"});
  EXPECT_EQ(features("", "@location(0) h: f16", "var x = h * h;"), Names{"shaderFloat16"});
  EXPECT_EQ(features("", "@builtin(sample_index) i: u32", "var x = i;"), Names{"sampleRateShading"});
  EXPECT_EQ(features("", "@builtin(primitive_index) i: u32", "var x = i;"), Names{"geometryShader"});
  EXPECT_EQ(features("var t: texture_cube_array<f32>;", "", "var x = textureNumLayers(t);"), Names{"imageCubeArray"});
  EXPECT_EQ(features("var<storage, read_write> x: u32;", "", "x = 1;"), Names{"fragmentStoresAndAtomics"});
  EXPECT_EQ(features("var<storage> h: f16;", "", "var x = h;"), (Names{"shaderFloat16", "storageBuffer16BitAccess"}));
  EXPECT_EQ(features("var t: texture_storage_2d<rg32uint, read>;", "", "var x = textureLoad(t, vec2(0));"),
            Names{"shaderStorageImageExtendedFormats"});
  const std::string sampled = "var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;";
  EXPECT_EQ(features(sampled, "", "var x = textureGather(0, t, s, vec2f());"), Names{});
  EXPECT_EQ(features(sampled, "", "var x = textureGather(0, t, s, vec2f(), vec2(1));"),
            Names{"shaderImageGatherExtended"});
  EXPECT_EQ(features("", "", "var x = subgroupAdd(1);"),
            (Names{"VK_SUBGROUP_FEATURE_ARITHMETIC_BIT", "VK_SUBGROUP_FEATURE_BASIC_BIT"}));
}

// The device has only the features that the first entry point lists, and the validation layer is watching.
TEST(Capabilities, AreThoseOfTheWholeModule) {
  const std::string source = R"(
    enable f16;
    @group(0) @binding(0) var<storage, read_write> whole: u32;
    @group(0) @binding(0) var<storage, read_write> half: f16;
    @compute @workgroup_size(1) fn plain() { whole = 3; }
    @compute @workgroup_size(1) fn narrow() { half *= 2; })";
  const Shader both = compile(source);
  EXPECT_EQ(run({Dispatch{.shader = both}}, {.buffers = {{"whole", {0}}}}).buffers.at("whole"), Words{3});
  EXPECT_EQ(both.reflection.entry_points.at(0).vulkan_features,
            (std::vector<std::string>{"shaderFloat16", "storageBuffer16BitAccess"}));
  EXPECT_TRUE(compile(source, {.entry_point = "plain"}).reflection.entry_points.at(0).vulkan_features.empty());
}

TEST(Bindings, TheLastOfTwoRemapsHolds) {
  const Shader shader = compile("@group(0) @binding(0) var<uniform> a: u32; @fragment fn main() { _ = a; }",
                                {.binding_remaps = {{0, 0, 1, 2}, {0, 0, 3, 4}}});
  const BindingInfo& binding = shader.reflection.entry_points.at(0).bindings.at(0);
  EXPECT_EQ(std::pair(binding.set, binding.binding), std::pair(3U, 4U));
}

TEST(Bindings, ATextureAndASamplerMakeACombinedImageSampler) {
  expect_values("@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;",
                {{"textureSampleLevel(t, s, vec2(1.25, 0.5), 0).x", {3.0}}},
                {.resources = {.textures = {{"t", {.format = "r32float", .width = 2, .data = words({3.0, 4.0})}}},
                               .samplers = {{"s", {.repeat = true}}}},
                 .options = {.binding_remaps = {{0, 0, 2, 0}, {0, 1, 2, 0}}}});
}

TEST(Bindings, KeepTheirNumbersUnlessRemapped) {
  const std::string source = R"(
    @group(0) @binding(1) var<uniform> a: u32;
    @group(0) @binding(2) var<uniform> b: u32;
    @group(2) @binding(7) var<uniform> c: u32;
    fn test() { put_u(100 * a + 10 * b + c); })";
  // The first two swap places, which one remap applied after the other would undo.
  const PipelineOptions options{.binding_remaps = {{0, 1, 0, 2}, {0, 2, 0, 1}, {2, 7, 3, 0}}};
  expect_puts(source, {123}, {.resources = {.buffers = {{"a", {1}}, {"b", {2}}, {"c", {3}}}}, .options = options});

  const auto decorated = [&](const PipelineOptions& with, const std::string& name, int set, int binding) {
    const std::string text = disassemble(compile_snippet(source, with).spirv);
    return occurrences(text, "%" + name + " DescriptorSet " + std::to_string(set) + "\n") == 1 &&
           occurrences(text, "%" + name + " Binding " + std::to_string(binding) + "\n") == 1;
  };
  EXPECT_TRUE(decorated({}, "c", 2, 7));
  EXPECT_TRUE(decorated(options, "a", 0, 2));
  EXPECT_TRUE(decorated(options, "b", 0, 1));
  EXPECT_TRUE(decorated(options, "c", 3, 0));
}

TEST(DebugInfo, HasThreeLevels) {
  const auto text_at = [](DebugInfo level) {
    return disassemble(compile(kTwoEntryPoints, {.debug_info = level, .source_name = "two.wgsl"}).spirv);
  };
  const std::string none = text_at(DebugInfo::none);
  const std::string names = text_at(DebugInfo::names);
  const std::string full = text_at(DebugInfo::full);
  const auto levels_with = [&](const char* part) {
    return std::array{occurrences(none, part) > 0, occurrences(names, part) > 0, occurrences(full, part) > 0};
  };
  EXPECT_EQ(levels_with("\"second\""), (std::array{true, true, true}));
  for (const char* part : {"OpName", "\"helper\"", "\"hidden\"", "\"first_output\"", "\"Record\"", "\"member\""}) {
    EXPECT_EQ(levels_with(part), (std::array{false, true, true})) << part;
  }
  for (const char* part : {"OpLine", "\"two.wgsl\"", "\"local\"", "\"parameter\"", kTwoEntryPoints}) {
    EXPECT_EQ(levels_with(part), (std::array{false, false, true})) << part;
  }
}

// An instruction falls under the latest OpLine.
TEST(DebugInfo, GivesEachInstructionItsLine) {
  for (const std::string line_end : {"\n", "\r\n"}) {
    std::string source;
    for (const char* line : {"@group(0) @binding(0) var<storage, read_write> x: f32;",  // 1
                             "@compute @workgroup_size(1) fn main() { /* a comment",
                             "  of two lines */ let é = sin(x);",  // 3
                             "",
                             "  if é > 0 {",  // 5
                             "    x = twice(",
                             "      cos(é)); }",                                   // 7
                             "}", "fn twice(a: f32) -> f32 { return a * 2; }"}) {  // 9
      source += line + line_end;
    }
    const std::string text = disassemble(compile(source, {.debug_info = DebugInfo::full}).spirv);
    const auto line_of = [&](const char* instruction) {
      const size_t mark = text.rfind("OpLine", text.find(instruction));
      return std::stoi(text.substr(text.find(' ', text.find('%', mark))));
    };
    EXPECT_EQ(line_of(" Sin "), 3);
    EXPECT_EQ(line_of("OpBranchConditional"), 5);
    EXPECT_EQ(line_of("OpFunctionCall"), 6);
    EXPECT_EQ(line_of(" Cos "), 7);
    EXPECT_EQ(line_of("OpFMul"), 9);
    EXPECT_EQ(occurrences(text, "OpLine %1 7 7\n"), 1U) << "the column of `cos`";
  }
}

// One instruction holds at most 65,535 words.
TEST(DebugInfo, EmbedsASourceOfAnyLengthAndStillRuns) {
  std::string comment = "// ";
  for (int i = 0; i < 150'000; ++i) comment += "é";
  const std::string source = comment + "\nfn test() { for (var i = 0; i < 2; i++) { if i == 1 { put_i(i); } } }";
  const PipelineOptions options{.debug_info = DebugInfo::full};
  expect_puts(source, {1}, {.options = options});
  EXPECT_EQ(occurrences(disassemble(compile_snippet(source, options).spirv), "é"), 150'000U);
}

TEST(Output, IsTheSameEveryTime) {
  const std::string source = matmul_workload(1, 1, 1, 1).source() + kTwoEntryPoints;
  const Module module = Module::check(source);
  for (const TargetEnv target : kTargets) {
    const PipelineOptions options{.target = target, .debug_info = DebugInfo::full};
    const Words first = compile(module, options).spirv;
    EXPECT_NE(compile(module, {.overrides = {{"tile", 4}}, .target = target}).spirv, first);
    EXPECT_EQ(compile(module, options).spirv, first);
    EXPECT_EQ(compile(source, options).spirv, first);
  }
}

}  // namespace
}  // namespace wgslc::test
