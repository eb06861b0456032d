// What invocations do together: built-in inputs, zeroing, barriers and atomics.
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

constexpr const char* kOutput = "\n@group(0) @binding(0) var<storage, read_write> output: array<u32>;";

void expect_output(const std::string& source, const Words& expected, std::array<uint32_t, 3> workgroups = {1, 1, 1}) {
  for (const TargetEnv target : kTargets) {
    const Dispatch dispatch{.shader = compile(source + kOutput, {.target = target}), .workgroups = workgroups};
    const Resources after = run({dispatch}, {.buffers = {{"output", Words(expected.size())}}});
    EXPECT_EQ(after.buffers.at("output"), expected) << target_name(target);
  }
}

TEST(Compute, BuiltInInputs) {
  const auto pack = [](uint32_t x, uint32_t y, uint32_t z) { return (100 * x) + (10 * y) + z; };
  Words expected;
  for (uint32_t i = 0; i < 8 * 9 * 8; ++i) {  // Workgroups of 4 x 3 x 2, in a grid of 2 x 3 x 4.
    const uint32_t x = i % 8;
    const uint32_t y = i / 8 % 9;
    const uint32_t z = i / 72;
    expected.insert(expected.end(), {pack(x, y, z), pack(x % 4, y % 3, z % 2), (x % 4) + (y % 3 * 4) + (z % 2 * 12),
                                     pack(x / 4, y / 3, z / 2), (x / 4) + (y / 3 * 2) + (z / 2 * 6), pack(2, 3, 4)});
  }
  expect_output(R"(
    struct Group { @builtin(workgroup_id) id: vec3u, @builtin(workgroup_index) index: u32 }
    fn pack(v: vec3u) -> u32 { return dot(v, vec3(100u, 10, 1)); }
    @compute @workgroup_size(4, 3, 2)
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(global_invocation_index) index: u32,
            @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) lane: u32, group: Group,
            @builtin(num_workgroups) count: vec3u) {
      let values = array(pack(id), pack(local), lane, pack(group.id), group.index, pack(count));
      for (var i = 0u; i < 6; i++) { output[6 * index + i] = values[i]; }
    })",
                expected, {2, 3, 4});
}

TEST(Compute, LinearIndicesNeedNoOtherInput) {
  expect_output("@compute @workgroup_size(2, 3) fn main(@builtin(global_invocation_index) i: u32) { output[i] = i; }",
                sequence(6 * 12), {3, 2, 2});
  expect_output("@compute @workgroup_size(1) fn main(@builtin(workgroup_index) i: u32) { output[i] = i; }",
                sequence(12), {3, 2, 2});
}

// A driver gives a workgroup the memory that an earlier one left, so each fills it with ones once it has looked.
TEST(Zeroing, CoversEveryKindOfVariableAtEveryWorkgroupSize) {
  const std::string source = R"(
    enable f16;
    override x: u32;
    override y: u32;
    override length: u32;
    struct Mixed { flag: bool, count: atomic<i32>, m: mat3x3f, list: array<vec3u, 5>, half: f16 }
    var<workgroup> scalar: u32;
    var<workgroup> sized: array<u32, length>;
    var<workgroup> nested: array<array<array<u32, 3>, 7>, 11>;
    var<workgroup> counters: array<atomic<u32>, 130>;
    var<workgroup> mixed: array<Mixed, 9>;
    var<workgroup> single: Mixed;
    var<workgroup> bytes: buffer<400>;
    @group(0) @binding(0) var<storage, read_write> found: array<atomic<u32>, 8>;

    fn take(p: ptr<workgroup, u32>, kind: u32) { atomicOr(&found[kind], *p); *p = 0xffffffff; }
    fn take_mixed(p: ptr<workgroup, Mixed>, kind: u32) {
      var sum = u32(p.flag) + u32(atomicExchange(&p.count, 1)) + u32(p.half);
      for (var i = 0; i < 3; i++) { sum += u32(any(p.m[i] != vec3f())); p.m[i] = vec3(1); }
      for (var i = 0; i < 5; i++) { sum += u32(any(p.list[i] != vec3u())); p.list[i] = vec3(1); }
      p.flag = true;
      p.half = 1;
      atomicOr(&found[kind], sum);
    }
    @compute @workgroup_size(x, y) fn main(@builtin(local_invocation_id) id: vec3u) {
      if id.x + 1 != x || id.y + 1 != y { return; }
      take(&scalar, 0);
      for (var i = 0u; i < length; i++) { take(&sized[i], 1); }
      for (var i = 0; i < 231; i++) { take(&nested[i / 21][i / 3 % 7][i % 3], 2); }
      for (var i = 0; i < 130; i++) { atomicOr(&found[3], atomicExchange(&counters[i], 1)); }
      for (var i = 0; i < 9; i++) { take_mixed(&mixed[i], 4); }
      take_mixed(&single, 5);
      for (var i = 0; i < 100; i++) { take(bufferView<u32>(&bytes, 4 * i), 6); }
      atomicAdd(&found[7], 1);
    })";
  const Module module = Module::check(source);
  constexpr uint32_t kWorkgroups = 64;
  for (const auto& [x, y, length] :
       {std::array{1.0, 1.0, 5.0}, {7.0, 3.0, 1000.0}, {64.0, 1.0, 64.0}, {16.0, 16.0, 3.0}}) {
    for (const TargetEnv target : {TargetEnv::vulkan1_1, TargetEnv::vulkan1_3}) {
      const Dispatch dispatch{
          .shader = compile(module, {.overrides = {{"x", x}, {"y", y}, {"length", length}}, .target = target}),
          .workgroups = {kWorkgroups, 1, 1}};
      EXPECT_EQ(run({dispatch, dispatch}, {.buffers = {{"found", Words(8)}}}).buffers.at("found"),
                (Words{0, 0, 0, 0, 0, 0, 0, 2 * kWorkgroups}))
          << target_name(target) << ", " << x << " x " << y;
    }
  }
}

TEST(Zeroing, IsALoopAndOneBarrier) {
  const auto text_for = [](const std::string& length) {
    return disassemble(compile("const n = " + length + R"(;
      var<workgroup> a: array<u32, n>;
      var<workgroup> b: array<array<vec2f, n>, 2>;
      @compute @workgroup_size(4) fn main() { a[0] = u32(b[0][0].x); })")
                           .spirv);
  };
  EXPECT_EQ(occurrences(text_for("800"), "OpStore"), occurrences(text_for("400"), "OpStore"));
  EXPECT_EQ(occurrences(text_for("800"), "OpControlBarrier"), 1U);
}

TEST(Barriers, HaveWorkgroupScopeAndOrderTheirOwnMemory) {
  // AcquireRelease is 0x8, with WorkgroupMemory 0x100, UniformMemory 0x40 or ImageMemory 0x800. Workgroup is 2.
  for (const auto& [name, semantics] :
       {std::pair{"workgroupBarrier", 0x108}, {"storageBarrier", 0x48}, {"textureBarrier", 0x808}}) {
    const Shader shader = compile("@compute @workgroup_size(2) fn main() { " + std::string(name) + "(); }");
    const std::string barrier = "OpControlBarrier %uint_2 %uint_2 %uint_" + std::to_string(semantics) + "\n";
    EXPECT_EQ(occurrences(disassemble(shader.spirv), barrier), 1U) << name;
  }
}

TEST(Barriers, StorageIsCoherentAcrossOne) {
  const std::string source = R"(
    @compute @workgroup_size(256) fn main(@builtin(local_invocation_index) i: u32) {
      output[i] = 255 - i;
      storageBarrier();
      let opposite = output[255 - i];
      storageBarrier();
      output[i] = opposite;
    })";
  expect_output(source, sequence(256));
  EXPECT_GE(occurrences(disassemble(compile(source + kOutput).spirv), " Coherent\n"), 1U);
}

TEST(Barriers, WorkgroupUniformLoadWaitsBeforeAndAfter) {
  expect_output(R"(
    struct Pair { a: u32, b: array<u32, 2> }
    var<workgroup> pair: Pair;
    var<workgroup> arrivals: atomic<u32>;
    @compute @workgroup_size(128) fn main(@builtin(local_invocation_index) i: u32) {
      if i == 127 { pair = Pair(3, array(4, 5)); }
      let seen = workgroupUniformLoad(&pair);
      if i == 0 { pair.a = 99; }
      for (var pass_ = 0u; pass_ < seen.a; pass_++) {
        atomicAdd(&arrivals, 1);
        output[i] += workgroupUniformLoad(&arrivals) + seen.b[1];
      }
    })",
                Words(128, 128 + 256 + 384 + 15));
}

TEST(Atomics, ReturnTheOldValue) {
  const std::string test = R"(
    fn test() {
      atomicStore(&s, 5);
      put_i(atomicSub(&s, 7));
      put_i(atomicMax(&s, 1));
      put_i(atomicMin(&s, -4));
      put_i(atomicAdd(&s, 16));
      put_i(atomicAnd(&s, 10));
      put_i(atomicOr(&s, 3));
      put_i(atomicXor(&s, 6));
      put_i(atomicExchange(&s, 20));
      let missed = atomicCompareExchangeWeak(&s, 21, 30);
      put_i(missed.old_value + 100 * i32(missed.exchanged));
      while !atomicCompareExchangeWeak(&s, 20, 30).exchanged {}
      put_i(atomicLoad(&s));
      atomicMax(&u, 0x80000000);
      put_u(atomicMin(&u, 1));
      put_u(atomicLoad(&u));
    })";
  const std::vector<Word> expected{5, -2, 1, -4, 12, 8, 11, 13, 20, 30, 0x80000000U, 1};
  expect_puts("var<workgroup> s: atomic<i32>; var<workgroup> u: atomic<u32>;" + test, expected);
  expect_puts(R"(@group(0) @binding(0) var<storage, read_write> s: atomic<i32>;
                 @group(0) @binding(1) var<storage, read_write> u: atomic<u32>;)" +
                  test,
              expected, {.resources = {.buffers = {{"s", {0}}, {"u", {0}}}}});
}

TEST(Atomics, AreRelaxedAtTheScopeOfTheirAddressSpace) {
  const Shader shader = compile(R"(
    var<workgroup> near: atomic<u32>;
    @group(0) @binding(0) var<storage, read_write> far: atomic<u32>;
    @compute @workgroup_size(1) fn main() { atomicStore(&far, atomicLoad(&near)); })");
  const std::string text = disassemble(shader.spirv);
  const auto last_line_with = [&](const std::string& opcode) {
    const size_t start = text.rfind(opcode);
    return text.substr(start, text.find('\n', start) - start);
  };
  EXPECT_EQ(occurrences(last_line_with("OpAtomicLoad"), " %uint_2 %uint_0"), 1U) << text;
  EXPECT_EQ(occurrences(last_line_with("OpAtomicStore"), " %uint_1 %uint_0"), 1U) << text;
}

}  // namespace
}  // namespace wgslc::test
