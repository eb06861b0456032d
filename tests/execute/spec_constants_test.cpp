// Overrides that are left open, as Vulkan specialization constants.
#include <set>
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

Given specialized(const std::map<std::string, Word>& values) {
  return {.options = {.spec_constants = true}, .specialization = values};
}

TEST(SpecConstants, OneModuleIsZeroedAndBoundsCheckedAtEverySize) {
  const Module module = Module::check(R"(
    override width = 4u;
    override height = 2u;
    override length = 8u;
    var<workgroup> before: array<u32, 16>;
    var<workgroup> list: array<u32, length>;
    var<workgroup> derived: array<atomic<u32>, 2 * length + 1>;
    var<workgroup> after: array<u32, 16>;
    struct Found { invocations: atomic<u32>, junk: atomic<u32>, sum: atomic<u32>, last_index: atomic<u32> }
    @group(0) @binding(0) var<storage, read_write> found: Found;

    @compute @workgroup_size(width, height)
    fn main(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_index) index: u32) {
      atomicAdd(&found.invocations, 1);
      atomicMax(&found.last_index, index);
      if lane == 0 {
        for (var i = 0u; i < length; i++) { atomicOr(&found.junk, list[i]); list[i] = 1; }
        for (var i = 0u; i < 2 * length + 1; i++) { atomicOr(&found.junk, atomicExchange(&derived[i], 1)); }
        for (var i = 0u; i < length; i++) { atomicAdd(&found.sum, list[i]); }
        // These indices are in range at the defaults, or just out of it at every size.
        for (var i = 0u; i < 8; i++) { list[i] = 1; list[length + i] = 1; }
      }
      workgroupBarrier();
      atomicStore(&derived[lane], 1);
      workgroupBarrier();
      atomicOr(&found.junk, before[lane % 16] | after[lane % 16]);
    })");
  constexpr uint32_t kWorkgroups = 32;
  for (const TargetEnv target : kTargets) {
    const Shader shader = compile(module, {.target = target, .spec_constants = true});
    for (const auto& [width, height, length] :
         {std::array{4U, 2U, 8U}, {1U, 1U, 100U}, {33U, 3U, 1U}, {64U, 4U, 700U}}) {
      const Dispatch dispatch{.shader = shader,
                              .workgroups = {kWorkgroups, 1, 1},
                              .specialization = {{"width", width}, {"height", height}, {"length", length}}};
      const uint32_t invocations = kWorkgroups * width * height;
      EXPECT_EQ(run({dispatch, dispatch}, {.buffers = {{"found", Words(4)}}}).buffers.at("found"),
                (Words{2 * invocations, 0, 2 * kWorkgroups * length, invocations - 1}))
          << target_name(target) << ": " << width << " x " << height << ", " << length;
    }
  }
}

TEST(SpecConstants, IndicesAndLoopsAreNotProvedFromDefaults) {
  Given given = specialized({{"count", 40}, {"index", 9}});
  given.resources.buffers["list"] = Words(4);
  expect_puts(R"(
    override count = 4u;
    override index = 0u;
    @group(0) @binding(0) var<storage, read_write> list: array<u32, 4>;
    fn test() {
      var passes = 0;
      for (var i = 0u; i < count; i++) { list[i] = 1; passes++; }
      list[index] = 1;
      put_i(passes);
    })",
              {40}, given);
}

TEST(SpecConstants, HaveEveryScalarType) {
  const std::string source = R"(
    enable f16;
    override flag = true;
    override count = -3;
    override gain = 1.5;
    override small = 0.5h;
    fn test() {
      if flag && count < 0 { put_i(count); } else { put_i(100 / count); }
      put_f(gain * 2 + f32(small));
      put_f(floor(vec2(gain, 1) * f32(count)).x);
    })";
  expect_puts(source, {-3, 3.5, -5.0}, specialized({}));
  expect_puts(source, {100, 2.5, 0.0}, specialized({{"flag", 0}, {"count", 0}, {"gain", 0.25}, {"small", 0x4000}}));
}

TEST(SpecConstants, InitializersFollowTheirInputsUnlessSpecializedThemselves) {
  const std::string source = R"(
    override base = 3;
    override twice = 2 * base;
    override more = twice + 1;
    override large = base > 5;
    override root = floor(f32(more) / 2);
    fn test() { put_i(twice); put_i(more); put_u(u32(large)); put_f(root); })";
  expect_puts(source, {6, 7, 0, 3.0}, specialized({}));
  expect_puts(source, {20, 21, 1, 10.0}, specialized({{"base", 10}}));
  expect_puts(source, {50, 51, 1, 25.0}, specialized({{"base", 10}, {"twice", 50}}));
  expect_puts(source, {20, 21, 0, 0.5}, specialized({{"base", 10}, {"large", 0}, {"root", 0.5}}));
  // The value that the initializer has at the defaults is a value like any other.
  expect_puts(source, {6, 7, 1, 3.0}, specialized({{"base", 10}, {"twice", 6}}));
}

TEST(SpecConstants, ADerivedOverrideSizesAWorkgroup) {
  for (const TargetEnv target : kTargets) {
    const Shader shader = compile(R"(
      override side = 2u;
      override area = side * side;
      var<workgroup> list: array<u32, area>;
      @group(0) @binding(0) var<storage, read_write> sum: atomic<u32>;
      @compute @workgroup_size(area) fn main(@builtin(local_invocation_index) i: u32) {
        list[i] = i + 1;
        workgroupBarrier();
        atomicAdd(&sum, list[area - 1 - i]);
      })",
                                  {.target = target, .spec_constants = true});
    const auto sum_with = [&](const std::map<std::string, Word>& values) {
      return run({Dispatch{.shader = shader, .specialization = values}}, {.buffers = {{"sum", {0}}}}).buffers.at("sum");
    };
    EXPECT_EQ(sum_with({}), Words{10});
    EXPECT_EQ(sum_with({{"side", 3}}), Words{45});
    EXPECT_EQ(sum_with({{"side", 3}, {"area", 5}}), Words{15});
  }
}

TEST(SpecConstants, InitializePrivateVariables) {
  const std::string source = R"(
    override gain = 2.0;
    override count = 3u;
    struct Pair { v: vec2f, n: u32 }
    var<private> plain = count;
    var<private> computed = Pair(vec2(max(gain, 1) * 2, f32(count)), count * 5);
    fn test() { plain++; put_u(plain); put_f(computed.v.x); put_f(computed.v.y); put_u(computed.n); })";
  expect_puts(source, {4, 4.0, 3.0, 15}, specialized({}));
  expect_puts(source, {8, 5.0, 7.0, 35}, specialized({{"gain", 2.5}, {"count", 7}}));
}

TEST(SpecConstants, TakeTheirIdsOrFreeOnesAndGivenValuesAreFixed) {
  const std::string source = R"(
    @id(0) override zero = 1;
    override unnumbered: i32;
    @id(1) override one = 2;
    @id(900) override fixed = 3;
    override other = 4;
    fn test() { put_i(zero + 10 * unnumbered + 100 * one + 1000 * fixed + 10000 * other); })";
  Given given = specialized({{"unnumbered", 5}, {"one", 6}});
  given.options.overrides = {{"900", 7}};
  expect_puts(source, {47651}, given);

  const Shader shader = compile_snippet(source, given.options);
  EXPECT_EQ(occurrences(disassemble(shader.spirv), " SpecId "), 4U);
  std::set<uint32_t> ids;
  for (const OverrideInfo& info : shader.reflection.entry_points.at(0).overrides) {
    EXPECT_TRUE(ids.insert(info.spec_id).second) << info.name;
    EXPECT_EQ(info.spec_id, info.id.value_or(info.spec_id)) << info.name;
    EXPECT_EQ(info.has_default, info.name != "unnumbered") << info.name;
  }
  EXPECT_EQ(ids.size(), 5U);
}

TEST(SpecConstants, ASizeThatCannotStayOpenNamesTheOverrideToFix) {
  for (const std::string use :
       {"var<workgroup> a: array<u32, u32(gain * 4)>; @compute @workgroup_size(1) fn main() { a[0] = 1; }",
        "@compute @workgroup_size(u32(sqrt(gain))) fn main() {}"}) {
    const std::string source = "override gain = 4.0;" + use;
    EXPECT_GE(occurrences(pipeline_errors(source, {.spec_constants = true}), "gain"), 1U) << use;
    EXPECT_FALSE(compile(source, {.overrides = {{"gain", 9}}, .spec_constants = true}).spirv.empty());
  }
}

TEST(SpecConstants, AnOpenWorkgroupSizeNeedsItsOwnModuleBeforeVulkan13) {
  const std::string source = R"(
    override size = 4u;
    @group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
    @compute @workgroup_size(size) fn open() { atomicAdd(&count, 1); }
    @compute @workgroup_size(2) fn fixed() { atomicAdd(&count, 100); })";
  for (const TargetEnv target : {TargetEnv::vulkan1_1, TargetEnv::vulkan1_2}) {
    EXPECT_GE(occurrences(pipeline_errors(source, {.target = target, .spec_constants = true}), "entry"), 1U);
  }
  const auto count_with = [](const Shader& open, const Shader& fixed) {
    return run({Dispatch{.shader = open, .entry_point = "open", .specialization = {{"size", 7}}},
                Dispatch{.shader = fixed, .entry_point = "fixed"}},
               {.buffers = {{"count", {0}}}})
        .buffers.at("count");
  };
  EXPECT_EQ(count_with(compile(source, {.entry_point = "open", .spec_constants = true}),
                       compile(source, {.entry_point = "fixed", .spec_constants = true})),
            Words{207});
  const Shader both = compile(source, {.target = TargetEnv::vulkan1_3, .spec_constants = true});
  EXPECT_EQ(count_with(both, both), Words{207});
}

TEST(SpecConstants, TheStorageLimitIsCheckedAtTheDefaultsOrAtGivenValues) {
  const auto source = [](const std::string& length) {
    return "override length = " + length + R"(;
      var<workgroup> list: array<u32, length>;
      @compute @workgroup_size(1) fn main() { list[0] = 1; })";
  };
  EXPECT_GE(occurrences(pipeline_errors(source("4097"), {.spec_constants = true}), "16400"), 1U);
  const Module module = Module::check(source("4096"));
  EXPECT_EQ(compile(module, {.spec_constants = true}).reflection.entry_points.at(0).workgroup_bytes, 16384U);
  EXPECT_FALSE(module.check_pipeline({.overrides = {{"length", 4097}}}).ok());
}

}  // namespace
}  // namespace wgslc::test
