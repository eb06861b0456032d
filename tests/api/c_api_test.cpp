// The C API passes on every option, and gives back every field.
#include <gtest/gtest.h>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "shaders.hpp"
#include "wgslc/wgslc.h"
#include "wgslc/wgslc.hpp"

namespace wgslc::test {
namespace {

using CModule = std::unique_ptr<wgslc_module, decltype(&wgslc_module_destroy)>;
using CResult = std::unique_ptr<const wgslc_result, decltype(&wgslc_result_destroy)>;

CModule create(std::string_view source, const wgslc_module_options* options = nullptr) {
  return {wgslc_module_create(source.data(), source.size(), options), wgslc_module_destroy};
}

/// The result outlives its module.
CResult run(decltype(wgslc_compile) step, const wgslc_pipeline_options& options,
            std::string_view source = kRichShader) {
  return {step(create(source).get(), &options), wgslc_result_destroy};
}

TEST(CApi, VersionAndFeatures) {
  EXPECT_EQ(wgslc_version(), version());
  EXPECT_TRUE(wgslc_is_feature("f16"));
  EXPECT_FALSE(wgslc_is_feature("f64"));
}

TEST(CApi, EachOptionGivesWhatItGivesInCpp) {
  const wgslc_override_value value{"7", 4};
  const wgslc_binding_remap remap{0, 1, 2, 3};
  const std::vector<std::pair<wgslc_pipeline_options, PipelineOptions>> cases = {
      {{}, {}},
      {{.entry_point = "place"}, {.entry_point = "place"}},
      {{.overrides = &value, .override_count = 1}, {.overrides = {{"tile", 4}}}},
      {{.target = WGSLC_TARGET_VULKAN_1_2}, {.target = TargetEnv::vulkan1_2}},
      {{.target = WGSLC_TARGET_VULKAN_1_3}, {.target = TargetEnv::vulkan1_3}},
      {{.target = WGSLC_TARGET_VULKAN_1_0}, {.target = TargetEnv::vulkan1_0}},
      {{.debug_info = WGSLC_DEBUG_INFO_SOURCE}, {.debug_info = DebugInfo::source}},
      {{.no_point_size = true}, {.point_size = false}},
      {{.spec_constants = true}, {.spec_constants = true}},
      {{.flip_y = true}, {.flip_y = true}},
      {{.binding_remaps = &remap, .binding_remap_count = 1}, {.binding_remaps = {{0, 1, 2, 3}}}},
      {{.debug_info = WGSLC_DEBUG_INFO_NONE}, {.debug_info = DebugInfo::none}},
      {{.debug_info = WGSLC_DEBUG_INFO_FULL, .source_name = "a"}, {.debug_info = DebugInfo::full, .source_name = "a"}},
      {{.no_bounds_checks = true}, {.bounds_checks = false}},
      {{.no_loop_bounding = true}, {.bound_loops = false}},
      {{.no_zero_workgroup = true}, {.zero_workgroup_memory = false}},
      {{.mobile = true}, {.mobile = true}},
      {{.robust_buffers = true}, {.robust_buffers = true}},
      {{.robust_images = true}, {.robust_images = true}},
  };
  const Module module = Module::check(kRichShader);
  std::set<std::vector<uint32_t>> outputs;
  for (const auto& [in_c, in_cpp] : cases) {
    const CResult result = run(wgslc_compile, in_c);
    const std::vector words(result->spirv, result->spirv + result->spirv_word_count);
    EXPECT_EQ(result->status, WGSLC_STATUS_OK);
    EXPECT_EQ(words, module.compile(in_cpp).spirv);
    EXPECT_TRUE(outputs.insert(words).second) << "case " << outputs.size() << " changed nothing";
  }
}

TEST(CApi, Races) {
  const char* const racy = "var<workgroup> flag: u32; @compute @workgroup_size(2) fn main() { flag = 1; }";
  const CResult searched = run(wgslc_check_pipeline, {}, racy);
  ASSERT_EQ(searched->diagnostic_count, 1U);
  EXPECT_STREQ(searched->diagnostics[0].code, "workgroup_race");
  ASSERT_EQ(searched->race_check_count, 1U);
  EXPECT_STREQ(searched->race_checks[0].entry_point, "main");
  EXPECT_TRUE(searched->race_checks[0].followed_every_access);

  const CResult skipped = run(wgslc_check_pipeline, {.no_race_check = true}, racy);
  EXPECT_EQ(skipped->diagnostic_count + skipped->race_check_count, 0U);
  EXPECT_EQ(run(wgslc_compile, {}, racy)->diagnostic_count, 0U);
}

TEST(CApi, Limits) {
  const wgslc_override_value value{"tile", 129};
  EXPECT_EQ(run(wgslc_check_pipeline, {.max_workgroup_storage = 32})->status, WGSLC_STATUS_OK);
  EXPECT_EQ(run(wgslc_check_pipeline, {.max_workgroup_storage = 31})->status, WGSLC_STATUS_ERROR);
  wgslc_pipeline_options options{.overrides = &value, .override_count = 1};
  EXPECT_EQ(run(wgslc_check_pipeline, options)->status, WGSLC_STATUS_OK);
  options.webgpu_limits = true;
  EXPECT_EQ(run(wgslc_check_pipeline, options)->status, WGSLC_STATUS_ERROR);
}

TEST(CApi, Module) {
  const CModule module = create(kRichShader);
  const wgslc_result* const report = wgslc_module_report(module.get());
  EXPECT_EQ(report->status, WGSLC_STATUS_OK);
  ASSERT_EQ(report->diagnostic_count, 1U);
  EXPECT_EQ(report->diagnostics[0].severity, WGSLC_SEVERITY_WARNING);
  EXPECT_TRUE(wgslc_module_has_override(module.get(), "gain"));
  EXPECT_FALSE(wgslc_module_has_override(module.get(), "weights"));

  const char* const feature = "f16";
  const wgslc_module_options options{&feature, 1};
  EXPECT_EQ(wgslc_module_report(create(kRichShader, &options).get())->status, WGSLC_STATUS_ERROR);
  EXPECT_EQ(wgslc_module_report(create("\xEF\xBB\xBF").get())->status, WGSLC_STATUS_ERROR);
}

TEST(CApi, Diagnostics) {
  const Module module = Module::check(kFaultyShader);
  const std::vector<Diagnostic>& expected = module.report().diagnostics;
  const CResult result = run(wgslc_compile, {}, kFaultyShader);
  EXPECT_EQ(result->status, WGSLC_STATUS_ERROR);
  EXPECT_EQ(result->spirv_word_count, 0U);
  ASSERT_EQ(result->diagnostic_count, expected.size());
  ASSERT_GE(result->diagnostic_count, 2U);
  const wgslc_position begin = result->diagnostics[0].range.begin;
  const wgslc_position end = result->diagnostics[0].range.end;
  EXPECT_EQ((std::vector{begin.offset, begin.line, begin.column, end.offset, end.line, end.column}),
            (std::vector<uint32_t>{27, 2, 11, 31, 2, 15}));
  for (size_t index = 0; index < expected.size(); ++index) {
    const wgslc_diagnostic& diagnostic = result->diagnostics[index];
    EXPECT_EQ(diagnostic.message, expected[index].message);
    ASSERT_EQ(diagnostic.note_count, expected[index].notes.size());
    for (size_t note = 0; note < diagnostic.note_count; ++note) {
      EXPECT_EQ(diagnostic.notes[note].message, expected[index].notes[note].message);
      EXPECT_EQ(diagnostic.notes[note].range.begin.offset, expected[index].notes[note].range.begin.offset);
    }
  }
}

TEST(CApi, NullsAreEmpty) {
  const wgslc_module_options no_list{nullptr, 3};
  const CModule module(wgslc_module_create(nullptr, 9, &no_list), wgslc_module_destroy);
  EXPECT_EQ(wgslc_module_report(module.get())->status, WGSLC_STATUS_OK);
  EXPECT_FALSE(wgslc_module_has_override(module.get(), nullptr));
  EXPECT_FALSE(wgslc_is_feature(nullptr));
  EXPECT_EQ(run(wgslc_compile, {.override_count = 3, .binding_remap_count = 3})->status, WGSLC_STATUS_OK);
  const wgslc_override_value nameless{};
  EXPECT_EQ(run(wgslc_compile, {.overrides = &nameless, .override_count = 1})->status, WGSLC_STATUS_ERROR);
}

TEST(CApi, ANullModuleRanOutOfMemory) {
  EXPECT_EQ(wgslc_module_report(nullptr)->status, WGSLC_STATUS_OUT_OF_MEMORY);
  EXPECT_EQ(CResult(wgslc_compile(nullptr, nullptr), wgslc_result_destroy)->status, WGSLC_STATUS_OUT_OF_MEMORY);
  EXPECT_FALSE(wgslc_module_has_override(nullptr, "tile"));
  wgslc_module_destroy(nullptr);
  wgslc_result_destroy(nullptr);
}

TEST(CApi, UnknownEnumeratorsAreErrors) {
  for (const wgslc_pipeline_options& options : {wgslc_pipeline_options{.target = 5}, {.debug_info = UINT32_MAX}}) {
    const CResult result = run(wgslc_compile, options);
    EXPECT_EQ(result->status, WGSLC_STATUS_ERROR);
    EXPECT_EQ(result->diagnostic_count, 1U);
  }
}

TEST(CApi, TypesAsDataAndAutomaticBindings) {
  const wgslc_module_options options{.auto_bind = true};
  const CModule module = create(R"(
    const kScale = vec2f(2, 0.5);
    var<storage> idle: u32;
    var<uniform> bones: array<mat4x3f, 5>;
    @vertex fn main(@location(0) i: u32) -> @builtin(position) vec4f { return bones[i][0].xyzz; })",
                                &options);
  const CResult result{wgslc_reflect(module.get(), nullptr), wgslc_result_destroy};
  ASSERT_EQ(result->status, WGSLC_STATUS_OK);
  const wgslc_reflection& reflection = result->reflection;
  const wgslc_binding_info& bones = reflection.entry_points[0].bindings[0];
  const wgslc_type_info& array = reflection.types[bones.type_id];
  const wgslc_type_info& matrix = reflection.types[array.element];
  EXPECT_EQ(std::tuple(bones.binding, array.kind, array.count, array.stride),
            std::tuple(1U, WGSLC_TYPE_ARRAY, 5U, 64U));
  EXPECT_EQ(std::tuple(matrix.scalar, matrix.columns, matrix.rows), std::tuple(WGSLC_SCALAR_F32, 4U, 3U));
  EXPECT_STREQ(reflection.entry_points[0].inputs[0].vk_format_name, "VK_FORMAT_R32_UINT");
  EXPECT_STREQ(reflection.unused_bindings[0].name, "idle");
  EXPECT_EQ(reflection.constants[0].values[1], 0.5);
}

TEST(CApi, NativeExtensions) {
  const char* const source = R"(
    enable wgpu_binding_array, wgpu_ray_query;
    @group(0) @binding(0) var scenes: binding_array<acceleration_structure, 3>;
    @compute @workgroup_size(1) fn main() { var query: ray_query; rayQueryInitialize(&query, scenes[1], RayDesc()); })";
  EXPECT_STREQ(run(wgslc_reflect, {}, source)->diagnostics[0].code, "needs_native");

  const wgslc_module_options options{.native = true};
  const CResult result(wgslc_reflect(create(source, &options).get(), nullptr), wgslc_result_destroy);
  ASSERT_EQ(result->entry_point_count, 1U);
  const wgslc_entry_point_info& entry = result->entry_points[0];
  EXPECT_EQ(entry.bindings[0].kind, WGSLC_BINDING_ACCELERATION_STRUCTURE);
  EXPECT_EQ(entry.bindings[0].descriptor_count, 3U);
  ASSERT_EQ(entry.vulkan_extension_count, 2U);
  EXPECT_STREQ(entry.vulkan_extensions[0], "VK_KHR_ray_query");
}

TEST(CApi, ReflectsAComputeShader) {
  const CResult result = run(wgslc_reflect, {.entry_point = "reduce"});
  ASSERT_EQ(result->entry_point_count, 1U);
  const wgslc_entry_point_info& entry = result->entry_points[0];
  EXPECT_STREQ(entry.name, "reduce");
  EXPECT_EQ(entry.stage, WGSLC_STAGE_COMPUTE);
  EXPECT_EQ(std::vector(entry.workgroup_size, entry.workgroup_size + 3), (std::vector<uint32_t>{8, 2, 1}));
  EXPECT_EQ(entry.workgroup_bytes, 32U);
  EXPECT_EQ(entry.push_constant_size, 12U);
  const std::set<std::string> features(entry.vulkan_features, entry.vulkan_features + entry.vulkan_feature_count);
  EXPECT_TRUE(features.contains("shaderFloat16"));

  ASSERT_EQ(entry.workgroup_variable_count, 1U);
  EXPECT_STREQ(entry.workgroup_variables[0].name, "cache");
  EXPECT_TRUE(entry.workgroup_variables[0].has_bytes);
  EXPECT_EQ(entry.workgroup_variables[0].bytes, 32U);

  ASSERT_EQ(entry.override_count, 2U);
  const wgslc_override_info& tile = entry.overrides[0];
  const wgslc_override_info& gain = entry.overrides[1];
  EXPECT_STREQ(tile.name, "tile");
  EXPECT_TRUE(tile.has_id && tile.id == 7 && tile.spec_id == 7 && tile.type == WGSLC_SCALAR_U32);
  EXPECT_TRUE(!gain.has_id && gain.spec_id != 7 && gain.type == WGSLC_SCALAR_F32);
  EXPECT_TRUE(gain.has_default && gain.has_value && gain.value == 0.5);

  ASSERT_EQ(entry.binding_count, 3U);
  const wgslc_binding_info& totals = entry.bindings[1];
  EXPECT_STREQ(totals.name, "totals");
  EXPECT_STREQ(totals.type, "Totals");
  EXPECT_TRUE(totals.set == 0 && totals.binding == 1 && totals.min_size == 32 && totals.texture == nullptr);
  EXPECT_TRUE(totals.kind == WGSLC_BINDING_STORAGE_BUFFER && totals.access == WGSLC_ACCESS_READ_WRITE);
  const wgslc_binding_info& image = entry.bindings[2];
  EXPECT_TRUE(image.set == 1 && image.kind == WGSLC_BINDING_STORAGE_TEXTURE && image.access == WGSLC_ACCESS_WRITE);
  ASSERT_NE(image.texture, nullptr);
  EXPECT_TRUE(image.texture->dimension == WGSLC_TEXTURE_2D && image.texture->arrayed && !image.texture->multisampled);
  EXPECT_EQ(image.texture->sampled_type, WGSLC_SCALAR_U32);
  EXPECT_STREQ(image.texture->format, "rgba8uint");
}

TEST(CApi, ReflectsInterfacesAndStructures) {
  const CResult result = run(wgslc_reflect, {});
  ASSERT_EQ(result->entry_point_count, 3U);
  const wgslc_entry_point_info& vertex = result->entry_points[1];
  ASSERT_EQ(vertex.output_count, 1U);
  EXPECT_STREQ(vertex.outputs[0].builtin, "position");
  EXPECT_FALSE(vertex.outputs[0].has_location);

  const wgslc_entry_point_info& fragment = result->entry_points[2];
  EXPECT_EQ(fragment.stage, WGSLC_STAGE_FRAGMENT);
  ASSERT_EQ(fragment.input_count, 1U);
  const wgslc_interface_info& x = fragment.inputs[0];
  EXPECT_EQ((std::vector<std::string>{x.name, x.type, x.builtin, x.interpolation, x.sampling}),
            (std::vector<std::string>{"x", "f32", "", "linear", "centroid"}));
  EXPECT_TRUE(x.has_location && x.location == 2 && !x.has_blend_src);
  ASSERT_EQ(fragment.output_count, 2U);
  EXPECT_TRUE(fragment.outputs[1].has_blend_src && fragment.outputs[1].blend_src == 1);

  ASSERT_EQ(result->struct_count, 3U);
  const wgslc_struct_info& settings = result->structs[0];
  EXPECT_STREQ(settings.name, "Settings");
  EXPECT_TRUE(settings.size == 24 && settings.alignment == 8);
  ASSERT_EQ(settings.member_count, 2U);
  EXPECT_STREQ(settings.members[1].name, "turn");
  EXPECT_TRUE(settings.members[1].offset == 8 && settings.members[1].size == 16);
}

}  // namespace
}  // namespace wgslc::test
