// Forms that some drivers get wrong. None of those drivers is at hand, so each test checks that the form is gone, and
// that what replaces it gives the right values.
#include <regex>
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

bool has(const std::string& source, const std::string& form, const PipelineOptions& options = {}) {
  return std::regex_search(disassemble(compile_snippet(source, options).spirv), std::regex(form));
}

void expect_never(const std::string& form, const std::string& source, const std::vector<Word>& expected) {
  EXPECT_FALSE(has(source, form)) << form;
  expect_puts(source, expected);
}

void expect_not_on_mobile(const std::string& form, const std::string& source, const std::vector<Word>& expected,
                          Given given = {}) {
  given.options.mobile = true;
  EXPECT_TRUE(has(source, form)) << form;
  EXPECT_FALSE(has(source, form, given.options)) << form;
  expect_puts(source, expected, given);
}

TEST(DriverForms, WorkgroupAtomicsAreZeroedWithPlainStores) {
  expect_never("OpAtomicStore", "var<workgroup> a: array<atomic<i32>, 3>; fn test() { put_i(atomicAdd(&a[2], 1)); }",
               {0});
}

TEST(DriverForms, VectorsAreClampedAndQuantizedByComponent) {
  expect_never("%v2float %\\w+ NClamp", "fn test() { let v = vec2u(vec2(hide_f(-3), 5.5)); put_u(v.x); put_u(v.y); }",
               {0, 5});
  expect_never("OpQuantizeToF16 %v", "fn test() { put_f(quantizeToF16(vec2(0, hide_f(1.5))).y); }", {1.5});
}

TEST(DriverForms, HalvesSaturateThroughMinAndMax) {
  expect_never("FClamp", R"(
    enable f16;
    fn test() { let v = vec3f(saturate(vec3h(f16(hide_f(-2)), 0.5, 7))); put_f(v.x); put_f(v.y); put_f(v.z); })",
               {0.0, 0.5, 1.0});
}

TEST(DriverForms, VaryingsHaveUniqueNames) {
  const std::string text = disassemble(compile(R"(
    struct Out { @builtin(position) p: vec4f, @location(0) color: vec4f }
    @vertex fn main(@location(0) color: vec4f) -> Out { return Out(color, color); })")
                                           .spirv);
  EXPECT_EQ(occurrences(text, "\"color\""), 2U);  // The member, and one variable.
  EXPECT_EQ(occurrences(text, "\"color."), 1U);
}

TEST(MobileForms, WorkgroupAtomicsAreStoredByExchange) {
  expect_not_on_mobile("OpAtomicStore", R"(
    var<workgroup> a: atomic<i32>;
    fn test() { atomicStore(&a, 4); atomicStore(&a, -5); put_i(atomicLoad(&a)); })",
                       {-5});
}

TEST(MobileForms, NoImageTypeIsMarkedAsDepth) {
  expect_not_on_mobile(
      "OpTypeImage %float 2D 1", R"(
    @group(0) @binding(0) var t: texture_depth_2d;
    @group(0) @binding(1) var s: sampler_comparison;
    fn test() { put_f(textureLoad(t, vec2(0), 0)); put_f(textureSampleCompareLevel(t, s, vec2(0.5), 0.25)); })",
      {0.5, 1.0},
      {.resources = {.textures = {{"t", {.format = "depth32float", .data = words({0.5})}}}, .samplers = {{"s", {}}}}});
}

TEST(MobileForms, NoPointerLeadsToARunTimeComponentOfAUniformVector) {
  const Given given{.resources = {.buffers = {{"u", sequence(8)}}}};
  const std::string form = "OpAccessChain %_ptr_Uniform_uint %u .*%[0-9]+\n";
  expect_not_on_mobile(
      form, "@group(0) @binding(0) var<uniform> u: array<vec4u, 2>; fn test() { put_u(u[1][hide_u(2)]); }", {6}, given);
  expect_not_on_mobile(form, "@group(0) @binding(0) var<uniform> u: array<u32, 8>; fn test() { put_u(u[hide_u(6)]); }",
                       {6}, given);
}

TEST(MobileForms, NoUniformBufferHoldsAMatrixOfThreeRows) {
  expect_not_on_mobile("MatrixStride", R"(
    struct S { a: f32, m: array<mat2x3f, 2> }
    @group(0) @binding(0) var<uniform> u: S;
    fn test() { put_f((u.m[hide_u(1)] * vec2(0, 1)).z); put_f(u.m[0][1].x); })",
                       {18.0, 8.0}, {.resources = {.buffers = {{"u", float_sequence(20)}}}});
}

TEST(MobileForms, NoMatrixIsPassedByValue) {
  expect_not_on_mobile("OpFunctionParameter %(mat|S)", R"(
    struct S { m: array<mat2x2f, 1> }
    fn f(a: mat2x2f, i: u32, s: S) -> f32 { return a[i].y + s.m[0][i].x; }
    fn test() {
      for (var i = 0u; i < 2; i++) { let m = mat2x2(1, 2, 3, 4) * hide_f(f32(i + 1)); put_f(f(m, i, S(array(m * 10)))); }
    })",
                       {12.0, 68.0});
}

TEST(MobileForms, NoSwitchHasSelectorsFarApart) {
  expect_not_on_mobile("OpSwitch .* -1 ", R"(
    fn test() {
      for (var i = -2; i < 4; i++) {
        switch hide_i(i) { case -1, 2 { put_u(1); } case 0 { put_u(2); } case 3, default { put_u(3); } }
      }
    })",
                       {3, 1, 2, 3, 1, 3});
}

TEST(MobileForms, BytesAreUnpackedByArithmetic) {
  expect_not_on_mobile("(Pack|Unpack)[SU]norm4x8", R"(
    fn test() {
      put_u(pack4x8snorm(unpack4x8snorm(hide_u(0x807f01fe))));
      put_u(pack4x8unorm(unpack4x8unorm(hide_u(0x807f01ff))));
    })",
                       {0x817f01feU, 0x807f01ffU});
}

}  // namespace
}  // namespace wgslc::test
