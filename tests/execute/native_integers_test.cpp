// 64-bit integers, and the atomics of the native extensions.
#include <cstdint>

#include "execute/native.hpp"

namespace wgslc::test {
namespace {

struct Wide {
  std::string expression;  // `U(...)`, `I(...)`, `W(...)` and `F(...)` mark its u64, i64, u32 and f32 operands.
  uint64_t expected;
};

constexpr const char* kHiders = R"(
  fn hide_lu(value: u64) -> u64 { return value ^ u64(hide_u(0)); }
  fn hide_li(value: i64) -> i64 { return value ^ i64(hide_i(0)); }
  fn put_lu(value: u64) { put_u(u32(value)); put_u(u32(value >> 32)); }
)";

std::vector<Word> halves(const std::vector<uint64_t>& values) {
  std::vector<Word> result;
  for (const uint64_t value : values)
    result.insert(result.end(), {static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32U)});
  return result;
}

constexpr uint64_t negative(uint64_t magnitude) { return 0 - magnitude; }

void expect_wide(const std::string& operands, const std::vector<Wide>& cases) {
  std::vector<Value> values;
  values.reserve(cases.size());
  for (const Wide& each : cases)
    values.push_back({"bitcast<vec2u>(u64(" + each.expression + "))", halves({each.expected})});
  expect_values(operands + kHiders, values, {.native = true});
}

constexpr const char* kAsConstants = "alias U = u64; alias I = i64; alias W = u32; alias F = f32;";
constexpr const char* kAtRunTime = R"(
  fn U(value: u64) -> u64 { return hide_lu(value); }
  fn I(value: i64) -> i64 { return hide_li(value); }
  fn W(value: u32) -> u32 { return hide_u(value); }
  fn F(value: f32) -> f32 { return hide_f(value); }
)";

TEST(NativeIntegers, ConstantsAndRunTimeAgree) {
  SKIP_UNLESS(device_has("shaderInt64"));
  const std::vector<Wide> cases{
      {"U(0xfffffffffffffffflu) + 2", 1},
      {"U(0x100000001) * U(0x100000003)", 0x400000003},
      {"U(1) - 2", UINT64_MAX},
      {"U(0xfffffffffffffffelu) / 2", INT64_MAX},
      {"U(0xfffffffffffffffflu) % 10", 5},
      {"U(0x8000000000000000lu) / U(0xfffffffffffffffflu)", 0},
      {"I(-7000000000) / 2", negative(3500000000)},
      {"I(-7000000001) % 10", negative(1)},
      {"-I(5000000000)", negative(5000000000)},
      {"U(1) << W(63)", 0x8000000000000000},
      {"U(0x8000000000000000lu) >> W(60)", 8},
      {"I(-0x1000000000) >> W(36)", negative(1)},
      {"((~U(0xff00000000) & 0xffff00000000) | 3) ^ 1", 0xff0000000002},
      {"U(0x8000000000000000lu) > 1", 1},
      {"I(-1) < 1", 1},
      {"max(U(0x8000000000000000lu), 1)", 0x8000000000000000},
      {"min(I(-5000000000), 1)", negative(5000000000)},
      {"clamp(U(9000000000), 1, 8000000000)", 8000000000},
      {"abs(I(-5000000000))", 5000000000},
      {"abs(U(0xfffffffffffffffflu))", UINT64_MAX},
      {"sign(I(-5000000000))", negative(1)},
      {"dot(vec2(U(0x100000000), 2), vec2(3, 4))", 0x300000008},
      {"select(U(1), 0x200000000, W(1) == 1)", 0x200000000},
      {"countOneBits(I(-2))", 63},
      {"reverseBits(U(0x300000001))", 0x80000000c0000000},
      {"dot(countLeadingZeros(vec3(U(0), 1, 0x100000000)), vec3(10000, 100, 1))", 646331},
      {"dot(countTrailingZeros(vec3(I(0), 0x100000002, 0x200000000)), vec3(10000, 100, 1))", 640133},
      {"firstLeadingBit(U(0x8000000000000001lu))", 63},
      {"firstLeadingBit(I(-0x200000001))", 33},
      {"firstLeadingBit(I(-1))", UINT64_MAX},
      {"firstTrailingBit(U(0xc00000000))", 34},
      {"firstTrailingBit(U(0))", UINT64_MAX},
      {"W(0xffffffff)", 0xffffffff},
      {"i64(W(0xffffffff))", 0xffffffff},
      {"i32(W(0xffffffff))", UINT64_MAX},
      {"i32(U(0x1fffffffe))", negative(2)},
      {"u32(I(-1))", 0xffffffff},
      {"bool(U(0x100000000))", 1},
      {"F(0x1p40)", 0x10000000000},
      {"F(-1.0)", 0},
      {"F(1e30)", 0xffffff0000000000},
      {"i64(F(1e30))", 0x7fffff8000000000},
      {"i64(F(-1e30))", 0x8000000000000000},
      {"f32(U(0x8000000000000000lu))", 0x8000000000000000},
      {"i64(f32(I(-0x10000000000)))", negative(0x10000000000)},
      {"bitcast<u64>(vec2(W(1), 2))", 0x200000001},
  };
  expect_wide(kAsConstants, cases);
  expect_wide(kAtRunTime, cases);
}

TEST(NativeIntegers, DivisionAndShiftsAreDefined) {
  SKIP_UNLESS(device_has("shaderInt64"));
  expect_wide(kAtRunTime, {{"U(0x500000000) / U(0)", 0x500000000},
                           {"U(0x500000000) % U(0)", 0},
                           {"I(-0x7fffffffffffffff - 1) / I(-1)", 0x8000000000000000},
                           {"I(-0x80000000) / I(-1)", 0x80000000},
                           {"U(1) << W(64 + 33)", 0x200000000}});
}

TEST(NativeIntegers, FromAnOverrideThatIsLeftOpen) {
  SKIP_UNLESS(device_has("shaderInt64"));
  expect_values("override count = 1;", {{"bitcast<vec2u>(i64(count) << 33)", {0, -6}}},
                {.options = {.spec_constants = true}, .specialization = {{"count", -3}}, .native = true});
}

TEST(NativeIntegers, HaveTheirLayoutInEveryKindOfMemory) {
  SKIP_UNLESS(device_has("shaderInt64"));
  // The array makes a uniform buffer one that is read by words.
  const std::string source = std::string(kHiders) + R"(
    struct Mixed { small: u32, wide: u64, list: array<i64, 2>, three: vec3<u64> }
    @group(0) @binding(0) var<uniform> given: Mixed;
    @group(0) @binding(1) var<storage, read_write> copy: Mixed;
    @group(0) @binding(2) var<storage, read_write> raw: buffer;
    var<workgroup> zeroed: array<u64, 3>;
    fn test() {
      copy = given;
      put_lu(u64(given.list[hide_u(1)]));
      put_lu(zeroed[hide_u(2)]);
      let view = bufferView<array<u64>>(&raw, 0);
      view[1] = view[0] + 0x100000001;
    })";
  Words copied = sequence(16, 1);
  copied[1] = copied[14] = copied[15] = 0;  // Padding.
  expect_puts(source, {7, 8, 0, 0},
              {.resources = {.buffers = {{"given", sequence(16, 1)}, {"copy", Words(16)}, {"raw", {5, 6, 0, 0}}}},
               .buffers_after = {{"copy", copied}, {"raw", {5, 6, 6, 7}}},
               .native = true});
}

TEST(NativeAtomics, OfSixtyFourBits) {
  SKIP_UNLESS(device_has("shaderBufferInt64Atomics") && device_has("shaderSharedInt64Atomics"));
  const std::string source = std::string(kHiders) + R"(
    @group(0) @binding(0) var<storage, read_write> total: atomic<u64>;
    var<workgroup> least: atomic<i64>;
    fn test() {
      put_lu(atomicAdd(&total, 1));
      put_lu(atomicMax(&total, 0x8000000000000000lu));
      put_lu(atomicCompareExchangeWeak(&total, 1, 2).old_value);
      put_lu(u64(atomicMin(&least, -0x100000000)));
      put_lu(u64(atomicLoad(&least)));
    })";
  expect_puts(source, halves({0xffffffff, 0x100000000, 0x8000000000000000, 0, negative(0x100000000)}),
              {.resources = {.buffers = {{"total", {0xffffffff, 0}}}}, .native = true});
}

TEST(NativeAtomics, OfFloats) {
  SKIP_UNLESS(device_has("shaderBufferFloat32AtomicAdd"));
  const Shader shader = compile_native(R"(
    @group(0) @binding(0) var<storage, read_write> sums: array<atomic<f32>, 3>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
      atomicAdd(&sums[0], 0.5);
      atomicSub(&sums[1], f32(i));
      if i == 0 { atomicStore(&sums[2], atomicExchange(&sums[2], 8) + atomicLoad(&sums[2])); }
    })");
  const Resources after = run({Dispatch{.shader = shader}}, {.buffers = {{"sums", words({1.0, 0.0, 0.25})}}});
  expect_words(after.buffers.at("sums"), {33.0, -2016.0, 8.25});
}

Words after_texture_atomics(const std::string& format, const std::string& body, const Words& before) {
  const Shader shader = compile_native("@group(0) @binding(0) var t: texture_storage_2d<" + format + R"(, atomic>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {)" +
                                       body + "}");
  const auto width = static_cast<uint32_t>(before.size() / (format == "r64uint" ? 2 : 1));
  return run({Dispatch{.shader = shader}}, {.textures = {{"t", {.format = format, .width = width, .data = before}}}})
      .textures.at("t")
      .data;
}

TEST(NativeAtomics, InTextures) {
  const std::string body = R"(
    textureAtomicAdd(t, vec2(0), 2);
    textureAtomicMax(t, vec2(1, 0), i32(i) - 100);
    textureAtomicMin(t, vec2(2, 0), 9 - i32(i));
    textureAtomicOr(t, vec2(3, 0), 1 << (i % 4));
    textureAtomicAnd(t, vec2(4, 0), ~(1 << (i % 4)));
    textureAtomicXor(t, vec2(5, 0), i32(i == 3));
    textureAtomicAdd(t, vec2(6 + i, 0), 1);)";
  expect_words(after_texture_atomics("r32sint", body, words({1, -200, 0, 16, 255, 7})), {129, -37, -54, 31, 240, 6});
}

TEST(NativeAtomics, InTexturesOfSixtyFourBits) {
  SKIP_UNLESS(device_has("shaderImageInt64Atomics"));
  const std::string body = R"(
    textureAtomicMax(t, vec2(0), (u64(i) << 58) | u64(100 - i));
    textureAtomicMin(t, vec2(1, 0), u64(i + 1) << 32);
    if i == 0 { textureStore(t, vec2(2, 0), textureLoad(t, vec2(2, 0)) + 0x100000001); })";
  expect_words(after_texture_atomics("r64uint", body, {1, 0, 0, 9, 3, 4}), {37, 0xfc000000, 0, 1, 4, 5});
}

TEST(NativeLeniency, HasItsOneMeaning) {
  expect_puts(R"(
    var<workgroup> count: atomic<u32>;
    fn test() {
      count = hide_u(5);
      put_u(atomicLoad(&count));
      put_f(3.40282347e38);
      put_f(-3.4028235e38f);
      put_f(bitcast<f32>(0x7f800000u));
      put_u(subgroupAdd(hide_u(7)));
    })",
              {5, 0x7f7fffff, 0xff7fffff, 0x7f800000, 7}, {.native = true});
}

}  // namespace
}  // namespace wgslc::test
