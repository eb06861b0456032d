// Opaque buffers, read and written through views of other types.
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

constexpr const char* kTypes = R"(
  struct Record { a: u32, v: vec3u, b: array<i32, 2> }
  struct List { count: u32, items: array<vec2u> }
)";

/// What views show of `bytes`, whose 32 words count up from 0.
std::vector<Value> views_of_a_sequence() {
  return {
      {"*bufferView<u32>(&bytes, 20)", {5}},
      {"*bufferView<i32>(&bytes, hide_i(24))", {6}},
      {"*bufferView<vec4u>(&bytes, hide_u(32))", {8, 9, 10, 11}},
      {"bufferView<vec3u>(&bytes, 16).zx", {6, 4}},
      {"bufferView<vec3u>(&bytes, 16)[hide_u(1)]", {5}},
      {"bufferView<Record>(&bytes, 16).v", {8, 9, 10}},
      {"bufferView<Record>(&bytes, hide_u(16)).b[hide_u(1)]", {12}},
      {"array(*bufferView<Record>(&bytes, 48))[0].b[0]", {19}},
      {"bufferView<array<vec3u, 4>>(&bytes, 16)[hide_u(2)]", {12, 13, 14}},
      {"bufferView<List>(&bytes, 8).items[hide_u(1)]", {6, 7}},
      {"bufferArrayView<array<u32>>(&bytes, 8, 16)[hide_u(3)]", {5}},
      // An offset is rounded down to the type's alignment.
      {"*bufferView<u32>(&bytes, hide_u(23))", {5}},
      {"*bufferView<vec4u>(&bytes, hide_u(44))", {8, 9, 10, 11}},
      {"bufferLength(&bytes)", {128}},
      {"arrayLength(bufferView<array<u32>>(&bytes, 8))", {30}},
      {"arrayLength(bufferView<array<vec3u>>(&bytes, hide_u(32)))", {6}},
      {"arrayLength(&bufferView<List>(&bytes, hide_u(16)).items)", {13}},
      {"arrayLength(bufferArrayView<array<vec2u>>(&bytes, 8, 40))", {5}},
      {"arrayLength(bufferArrayView<array<vec2u>>(&bytes, hide_i(8), hide_i(47)))", {5}},
      {"arrayLength(&bufferArrayView<List>(&bytes, 8, hide_u(44)).items)", {4}},
  };
}

TEST(BufferViews, ReadStorageAndUniformBuffers) {
  for (const char* declaration : {"var<storage> bytes: buffer;", "var<storage, read_write> bytes: buffer<128>;",
                                  "var<uniform> bytes: buffer<128>;"}) {
    SCOPED_TRACE(declaration);
    expect_values(kTypes + std::string("@group(0) @binding(0) ") + declaration, views_of_a_sequence(),
                  {.resources = {.buffers = {{"bytes", sequence(32)}}}});
  }
}

TEST(BufferViews, ReadWorkgroupBuffers) {
  std::vector<Value> values = views_of_a_sequence();
  values.insert(values.begin(), {"fill()", {0}});
  for (const char* size : {"const size = 128;", "override size = 128;"}) {
    SCOPED_TRACE(size);
    expect_values(kTypes + std::string(size) + R"(
      var<workgroup> bytes: buffer<size>;
      fn fill() -> u32 {
        var before = 0u;
        for (var i = 0u; i < 32; i++) {
          before |= *bufferView<u32>(&bytes, 4 * i);
          bufferView<array<u32>>(&bytes, 0)[i] = i;
        }
        return before;
      })",
                  values);
  }
}

TEST(BufferViews, WritesReachOnlyTheirOwnBytes) {
  constexpr int kOld = 77;
  expect_puts(
      kTypes + std::string(R"(
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn test() {
      *bufferView<Record>(&bytes, hide_u(0)) = Record(1, vec3(2, 3, 4), array(-5, 6));
      let m = bufferView<mat2x3f>(&bytes, 48);
      *m = mat2x3f(1, 2, 3, 4, 5, 6);
      m[hide_u(1)].y += 10;
      m[0].zx = vec2(7, 8);
      bufferView<vec2u>(&bytes, 80)[hide_u(1)]++;
      put_f(determinant(*bufferView<mat2x2f>(&bytes, 64) * mat2x2f(1, 0, 0, 0) + mat2x2f(0, 0, 0, 1)));
    })"),
      {4.0},
      {.resources = {.buffers = {{"bytes", words({kOld, kOld, kOld, kOld, kOld, kOld, kOld, kOld, kOld, kOld, kOld,
                                                  kOld, kOld, kOld, kOld, kOld, kOld, kOld, kOld, 1.0,  kOld, kOld})}}},
       .buffers_after = {{"bytes", words({1,    kOld, kOld, kOld, 2,    3,   4,    -5,  6,   kOld, kOld,
                                          kOld, 8.0,  2.0,  7.0,  kOld, 4.0, 15.0, 6.0, 1.0, kOld, kOld + 1})}}});
}

TEST(BufferViews, HalvesShareWordsWithWiderTypes) {
  const std::string test = R"(
    fn test() {
      *bufferView<vec4u>(&bytes, 0) = vec4(0x40003c00, 0x44004200, 0x77777777, 0x77777777);
      put_f(f32(*bufferView<f16>(&bytes, hide_u(2))));
      put_f(f32(bufferView<vec3h>(&bytes, 0).z));
      put_f(f32(bufferView<mat2x2h>(&bytes, 0)[hide_u(1)].y));
      put_u(arrayLength(bufferView<array<f16>>(&bytes, 6)));
      *bufferView<f16>(&bytes, hide_u(2)) = -2;
      *bufferView<vec3h>(&bytes, 8) = vec3(1, 2, 4);
      for (var i = 0; i < 4; i++) { put_u(*bufferView<u32>(&bytes, 4 * i)); }
    })";
  const std::vector<Word> expected{2.0, 3.0, 4.0, 5, 0xC0003C00U, 0x44004200, 0x40003C00, 0x77774400};
  expect_puts("enable f16; var<workgroup> bytes: buffer<16>;" + test, expected);
  expect_puts("enable f16; @group(0) @binding(0) var<storage, read_write> bytes: buffer;" + test, expected,
              {.resources = {.buffers = {{"bytes", Words(4)}}}});
  expect_values("enable f16; @group(0) @binding(0) var<uniform> bytes: buffer<10>;",
                {{"vec2f(*bufferView<vec2h>(&bytes, hide_u(4)))", {3.0, 4.0}},
                 {"f32(*bufferView<f16>(&bytes, hide_u(8)))", {-2.0}},
                 {"*bufferView<u32>(&bytes, 0)", {0x40003C00}}},
                {.resources = {.buffers = {{"bytes", {0x40003C00, 0x44004200, 0xC000}}}}});
}

TEST(BufferViews, NeighbouringHalvesCanBeWrittenAtOnce) {
  const Shader shader = compile(R"(
    enable f16;
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    var<workgroup> near: buffer<256>;
    @compute @workgroup_size(128) fn main(@builtin(local_invocation_index) i: u32) {
      *bufferView<f16>(&near, 2 * i) = f16(1 + i % 2);
      workgroupBarrier();
      *bufferView<f16>(&bytes, 2 * i) = *bufferView<f16>(&near, 254 - 2 * i);
    })");
  EXPECT_EQ(run({Dispatch{.shader = shader}}, {.buffers = {{"bytes", Words(64)}}}).buffers.at("bytes"),
            Words(64, 0x3C004000));
}

TEST(BufferViews, TheSmallestParameterOnTheWayGivesTheSize) {
  expect_values(R"(
    @group(0) @binding(0) var<storage> sized: buffer<96>;
    @group(0) @binding(1) var<storage> unsized_: buffer;
    fn lengths(p: ptr<storage, buffer>) -> vec2u {
      return vec2(bufferLength(p), arrayLength(bufferView<array<u32>>(p, 4)));
    }
    fn as_32(p: ptr<storage, buffer<32>>) -> vec2u { return lengths(p); }
    fn as_64(p: ptr<storage, buffer<64>>) -> vec4u { return vec4(lengths(p), as_32(p)); }
    fn last(p: ptr<storage, array<u32>>) -> vec2u { return vec2(arrayLength(p), p[arrayLength(p) - 1]); }
    fn second(p: ptr<storage, vec2u>) -> u32 { return p.y; })",
                {
                    {"lengths(&unsized_)", {40, 9}},
                    {"lengths(&sized)", {96, 23}},
                    {"as_64(&sized)", {64, 15, 32, 7}},
                    {"last(bufferArrayView<array<u32>>(&sized, hide_u(8), hide_u(12)))", {3, 4}},
                    {"last(bufferView<array<u32>>(&unsized_, hide_u(8)))", {8, 9}},
                    {"second(bufferView<vec2u>(&sized, hide_u(16)))", {5}},
                },
                {.resources = {.buffers = {{"sized", sequence(32)}, {"unsized_", sequence(10)}}}});
}

// An invalid load may give zero or any part of the buffer. Here that is 0 or 1, and what lies around it is neither.
TEST(BufferViews, OffsetsAndSizesOutOfRangeStayInTheBuffer) {
  const std::string test = R"(
    fn test() {
      var most = vec4u();
      for (var i = 0; i < 7; i++) {
        let far = hide_u(array(52u, 64, 80, 1024, 0x7ffffff0, 0xfffffff0, 0xffffffff)[i]);
        most = max(most, *bufferView<vec4u>(&bytes, far));
        most = max(most, *bufferView<vec4u>(&bytes, i32(far)));
        most = max(most, bufferView<array<vec4u, 3>>(&bytes, far)[2]);
        most = max(most, bufferView<array<vec4u>>(&bytes, far)[hide_u(0)]);
        most = max(most, bufferView<array<vec4u>>(&bytes, 16)[far]);
        most = max(most, bufferArrayView<array<vec4u>>(&bytes, 32, far)[hide_u(3)]);
        most = max(most, bufferArrayView<array<vec4u>>(&bytes, far, far)[far / 16]);
        most = max(most, bufferArrayView<array<vec4u>>(&bytes, far, hide_u(0))[far]);
        write(far);
      }
      put_u(u32(all(most <= vec4(1))));
    })";
  const Given given{.resources = {.buffers = {{"bytes", Words(16, 1)}}}};
  expect_puts(R"(
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn write(far: u32) {
      *bufferView<array<vec4u, 2>>(&bytes, far) = array(vec4u(1), vec4u(1));
      bufferArrayView<array<u32>>(&bytes, 16, far)[far / 4] = 1;
    })" + test,
              {1}, given);
  expect_puts("@group(0) @binding(0) var<uniform> bytes: buffer<64>; fn write(far: u32) {}" + test, {1}, given);
}

TEST(BufferViews, AViewLargerThanItsBufferStaysInside) {
  expect_puts(R"(
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn test() {
      let view = bufferView<array<vec4u, 8>>(&bytes, hide_u(0));
      view[hide_u(5)] = vec4(1);
      view[7] = vec4(1);
      put_u(u32(all((view[0] | view[hide_u(6)]) <= vec4(1))));
    })",
              {1}, {.resources = {.buffers = {{"bytes", Words(2, 1)}}}});
}

// Each variable is bound to more bytes than it declares, and those hold markers.
TEST(BufferViews, AWideLoadStaysInItsVariable) {
  for (const std::string space : {"uniform", "storage"}) {
    for (const uint32_t size : {4U, 8U, 16U, 20U, 24U, 28U, 32U, 44U}) {
      SCOPED_TRACE(space + " " + std::to_string(size));
      Words bytes(size / 4, 1);
      bytes.resize(16, kGuardWord);
      expect_puts("@group(0) @binding(0) var<" + space + "> bytes: buffer<" + std::to_string(size) + ">;" +
                      "fn most(p: ptr<" + space + R"(, buffer>, at: u32) -> vec4u {
          return *bufferView<vec4u>(p, at) | bufferView<vec2u>(p, at).xyxy | bufferView<array<vec4u, 2>>(p, 0)[1];
        }
        fn test() {
          var seen = vec4u();
          for (var at = 0u; at < 64; at += 4) { seen |= most(&bytes, hide_u(at)); }
          put_u(u32(all(seen <= vec4(1))));
        })",
                  {1}, {.resources = {.buffers = {{"bytes", bytes}}}});
    }
  }
}

TEST(BufferViews, NoAccessReachesTheHalfWordAfterItsVariable) {
  const std::string source = R"(
    fn use_all(p: ptr<storage, buffer, read_write>, at: u32) -> u32 {
      *bufferView<u32>(p, at) = 0x11111111;
      *bufferView<vec2u>(p, at) = vec2(0x11111111);
      *bufferView<f16>(p, at) = bitcast<vec2h>(0x11111111).x;
      *bufferView<vec3h>(p, at) = bitcast<vec2h>(0x11111111).xxx;
      return *bufferView<u32>(p, at) | bitcast<u32>(vec2(*bufferView<f16>(p, at)));
    }
    fn test() {
      var seen = 0u;
      for (var at = 0u; at < 16; at += 2) { seen |= use_all(&bytes, hide_u(at)); }
      put_u(seen & 0xEEEEEEEE);
    })";
  const std::string declaration = "enable f16; @group(0) @binding(0) var<storage, read_write> bytes: ";
  expect_puts(declaration + "buffer<6>;" + source, {0},
              {.resources = {.buffers = {{"bytes", {0, 0xEEEE0000, 0xEEEEEEEE}}}},
               .buffers_after = {{"bytes", {0x11111111, 0xEEEE1111, 0xEEEEEEEE}}}});
  expect_puts(declaration + "buffer<2>;" + source, {0},
              {.resources = {.buffers = {{"bytes", {0xEEEE0000, 0xEEEEEEEE}}}},
               .buffers_after = {{"bytes", {0xEEEE1111, 0xEEEEEEEE}}}});
}

}  // namespace
}  // namespace wgslc::test
