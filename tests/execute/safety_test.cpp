// Safety code: that it works, that it is left out where it is needless, and that each switch turns off only its own.
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

// An invalid load may give zero or any part of its variable, and an invalid store may change any part of it. Each
// variable here holds only zeros and ones, and has neighbours that hold sevens.
TEST(Bounds, IndicesStayInsideTheirVariables) {
  const std::string test = R"(
    struct Data { list: array<u32, 4>, v: vec4u, m: mat2x4f }
    fn test() {
      LOCALS
      before = array(7, 7, 7, 7);
      after = before;
      var most = 0u;
      for (var n = 0; n < 7; n++) {
        let i = hide_i(array(4, 5, 16, 19, -1, -4, 0x7fffffff)[n]);
        data.list[i] = 1;
        data.v[i] = 1;
        data.m[u32(i)][i] = 1;
        most |= data.list[u32(i)] | data.v[i] | u32(data.m[i][i]);
        let value = data;
        most |= value.list[i] | value.v[i] | u32(value.m[i][i]) | array(1u, 1)[i];
      }
      put_u(u32(most <= 1));
      for (var i = 0u; i < hide_u(4); i++) { put_u(before[i] & after[i]); }
    })";
  const auto with_locals = [&](const std::string& locals) {
    return std::string(test).replace(test.find("LOCALS"), 6, locals);
  };
  const auto declare = [](const std::string& var) {
    return var + " before: array<u32, 4>;" + var + " data: Data;" + var + " after: array<u32, 4>;";
  };
  expect_puts(with_locals(declare("var")), {1, 7, 7, 7, 7});
  expect_puts(with_locals("") + declare("var<private>"), {1, 7, 7, 7, 7});
  expect_puts(with_locals("") + declare("var<workgroup>"), {1, 7, 7, 7, 7});
}

TEST(Bounds, IndicesStayInsideTheirBuffers) {
  expect_puts(
      R"(
    struct List { head: vec4u, tail: array<vec2u> }
    @group(0) @binding(0) var<storage, read_write> sized: array<u32, 4>;
    @group(0) @binding(1) var<storage, read_write> list: List;
    @group(0) @binding(2) var<storage, read_write> counters: array<atomic<u32>>;
    @group(0) @binding(3) var<uniform> table: array<mat2x2f, 2>;
    fn through(p: ptr<storage, array<vec2u>, read_write>, i: i32) -> u32 { p[i][i] = 1; return p[i].x; }
    fn test() {
      var most = list.tail[9].x;
      for (var n = 0; n < 6; n++) {
        let i = hide_i(array(4, 5, 100, -1, -3, 0x40000001)[n]);
        sized[i] = 1;
        most |= sized[u32(i)] | through(&list.tail, i) | list.head[i] | atomicOr(&counters[i], 1);
        most |= bitcast<u32>(table[i][i][i]);
      }
      put_u(u32(most <= 1));
    })",
      {1},
      {.resources = {
           .buffers = {{"sized", Words(4)}, {"list", Words(12)}, {"counters", Words(4)}, {"table", Words(8)}}}});
}

/// Whether turning a piece of safety code off changes what is written for a function's body.
bool needs(bool PipelineOptions::* safety, const std::string& body) {
  const Module module = Module::check(R"(
    @group(0) @binding(0) var<uniform> n: u32;
    @group(0) @binding(1) var<storage, read_write> a: array<u32, 64>;
    @group(0) @binding(2) var image: texture_storage_1d<r32uint, read_write>;
    @group(0) @binding(3) var layers: texture_2d_array<u32>;
    @group(0) @binding(4) var samples: texture_multisampled_2d<u32>;
    @group(0) @binding(5) var<storage, read_write> unsized_bytes: buffer;
    var<workgroup> bytes: buffer<64>;
    var<workgroup> w: array<u32, 64>;
    override size = 64u;
    fn change(p: ptr<function, u32>) { *p = n; }
    @compute @workgroup_size(16, 4)
    fn main(@builtin(local_invocation_index) lane: u32, @builtin(local_invocation_id) id: vec3u) {)" +
                                      body + "}");
  PipelineOptions off;
  off.*safety = false;
  return compile(module).spirv != compile(module, off).spirv;
}

TEST(Bounds, ProvableIndicesAreNotClamped) {
  for (const char* body : {
           "a[63] = 1;",
           "a[0] = *bufferView<u32>(&bytes, 60);",
           "a[size - 1] = 1;",
           "w[lane] = 1;",
           "a[id.x] = 1;",
           "a[id.y * 16 + id.x] = 1;",
           "a[n & 63u] = 1;",
           "a[n % 64] = 1;",
           "a[n >> 26] = 1;",
           "a[min(n, 63)] = 1;",
           "let i = lane / 2; a[i + 32] = 1;",
           "for (var i = 0u; i < 64; i++) { a[i] = 1; }",
           "for (var i = 0; i < 64; i++) { a[i] = 1; }",
           "for (var i = 0u; i < size; i++) { a[i] = 1; }",
       }) {
    EXPECT_FALSE(needs(&PipelineOptions::bounds_checks, body)) << body;
  }
}

TEST(Bounds, OtherIndicesAreClamped) {
  for (const char* body : {
           "a[n] = 1;",
           "w[lane + 1] = 1;",
           "a[lane - 1] = 1;",
           "a[id.y * 17 + id.x] = 1;",
           "a[n & 64u] = 1;",
           "a[n % 65] = 1;",
           "a[i32(n) % 64] = 1;",
           "a[n >> 25] = 1;",
           "a[i32(n) >> 26] = 1;",
           "a[min(i32(n), 63)] = 1;",
           "a[lane / n + 1] = 1;",
           "a[(lane + 0xffffffff) / 2] = 1;",
           "let i = 64; a[i] = 1;",
           "var i = lane; change(&i); a[i] = 1;",
           "for (var i = 0u; i <= 64; i++) { a[i] = 1; }",
           "for (var i = -1; i < 64; i++) { a[i] = 1; }",
           "for (var i = 0; i < 64; i--) { a[i] = 1; }",
           "for (var i = 0u; i < 64; i++) { i += n; a[i] = 1; }",
           "for (var i = 0u; i < 64; i++) { change(&i); a[i] = 1; }",
           "var i = 0u; for (; i < 64; i++) {} a[i] = 1;",
           "var i = 0u; loop { if i >= 64 { break; } continuing { i++; a[i] = 1; } }",
           "textureStore(image, n, vec4(1));",
           "a[0] = textureLoad(image, n).x;",
           "a[0] = textureLoad(layers, vec2(0), n, 0).x;",
           "a[0] = textureDimensions(layers, n).x;",
           "a[0] = textureLoad(samples, vec2(0), n).x;",
           "*bufferView<u32>(&bytes, n) = 1;",
           "bufferView<array<u32>>(&bytes, 0)[n] = 1;",
           "a[0] = *bufferView<u32>(&unsized_bytes, 64);",
       }) {
    EXPECT_TRUE(needs(&PipelineOptions::bounds_checks, body)) << body;
  }
}

TEST(Loops, CountedOnesHaveNoCounter) {
  for (const char* head : {
           "for (var i = 0u; i < 10; i++)",
           "for (var i = 0; i < 10; i += 1)",
           "for (var i = 0u; i < n; i++)",
           "let end = a[1]; for (var i = 0u; i < end; i++)",
           "for (var i = 0u; i < size; i = i + 1)",
           "for (var i = lane; i < 1024; i += 64)",
           "for (var i = 0u; i <= 10; i++)",
           "for (var i = n; i > 0; i--)",
           "for (var i = 10; i >= 0; i--)",
           "for (var s = n; s > 0u; s >>= 1u)",
           "for (var s = size / 2; s > 0; s /= 2)",
       }) {
    EXPECT_FALSE(needs(&PipelineOptions::bound_loops, head + std::string("{ if a[2] == 1 { continue; } a[0]++; }")))
        << head;
  }
}

TEST(Loops, OnesThatMayNotEndHaveACounter) {
  for (const char* body : {
           "loop { if a[0] == 0 { break; } }",
           "while a[0] != 0 {}",
           "for (var i = 0u; i <= n; i++) {}",
           "for (var i = 0u; i <= 0xffffffff; i++) {}",
           "for (var i = 0u; i < n; i += 2) {}",
           "for (var i = 0u; i < 0xffffffff; i += 2) {}",
           "for (var i = 0u; i < 10; i += n) {}",
           "for (var i = 0u; i < 10; i += 0) {}",
           "for (var i = 0u; i != 11; i += 2) {}",
           "for (var i = 10u; i >= 0; i--) {}",
           "for (var i = n; i > 0; i -= 2) {}",
           "for (var s = n; s < 256; s <<= 1) {}",
           "for (var s = n; s > 0; s >>= n) {}",
           "for (var s = i32(n); s != 0; s >>= 1) {}",
           "for (var i = 0u; i < 10; i++) { i = n; }",
           "for (var i = 0u; i < 10; i++) { change(&i); }",
           "for (var i = 0u; i < 10; i++) { let p = &i; *p = n; }",
           "var j = 0u; for (var i = 0u; i < 10; j++) {}",
           "var i = 0u; while i < 10 { if a[0] == 1 { continue; } i++; }",
           "var i = 0u; loop { if i >= 10 { a[0]++; } else if n == 1 { break; } continuing { i++; } }",
           "var i = 0u; loop { if n == 1 { continue; } if i >= 10 { break; } continuing { i++; } }",
           "var i = 0u; loop { if i >= 10 { break; } continuing { if n == 1 { i++; } } }",
           "loop { var i = 0u; if i >= 10 { break; } continuing { i++; } }",
       }) {
    EXPECT_TRUE(needs(&PipelineOptions::bound_loops, body)) << body;
  }
}

TEST(Loops, ACounterDoesNotChangeWhatTheyCompute) {
  expect_puts(R"(
    fn test() {
      var steps = 0;
      for (var start = hide_u(26); start != 28; start++) {
        var n = start;
        while n != 1 {
          steps++;
          if n % 2 == 0 { n /= 2; continue; }
          n = 3 * n + 1;
        }
        put_i(steps);
      }
    })",
              {10, 121});
}

TEST(Switches, EachTurnsOffOnlyItsOwnSafetyCode) {
  const std::array switches{&PipelineOptions::bounds_checks, &PipelineOptions::bound_loops,
                            &PipelineOptions::zero_workgroup_memory};
  const std::array bodies{"a[n] = 1;", "while a[0] != 0 {}", "a[0] = w[0];"};
  for (size_t i = 0; i < switches.size(); ++i) {
    for (size_t j = 0; j < bodies.size(); ++j) {
      EXPECT_EQ(needs(switches.at(i), bodies.at(j)), i == j) << "switch " << i << " on " << bodies.at(j);
    }
  }
}

TEST(Switches, LeaveDefinedBehaviourAsItIs) {
  expect_puts(R"(
    var<workgroup> list: array<i32, 4>;
    fn test() {
      var i: u32;
      while i != hide_u(4) { list[i] = 7 / hide_i(i32(i)); i++; }
      put_i(list[hide_u(0)]);
      put_i(list[hide_u(3)] << hide_u(33));
    })",
              {7, 4}, {.options = {.bounds_checks = false, .bound_loops = false, .zero_workgroup_memory = false}});
}

TEST(Guards, AreLeftOutForConstantDivisorsAndShiftCounts) {
  const std::string text = disassemble(compile(R"(
    @group(0) @binding(0) var<storage, read_write> x: vec2i;
    @compute @workgroup_size(1) fn main() { x = (x / 3 + x % vec2(5, -2)) << vec2(4u); })")
                                           .spirv);
  EXPECT_EQ(occurrences(text, "OpSelect") + occurrences(text, "OpBitwiseAnd"), 0U) << text;
}

TEST(RuntimeSizedArrays, KeepTheirClampInABufferTooShortForOneElement) {
  expect_puts(R"(
    @group(0) @binding(0) var<storage, read_write> items: array<vec4u>;
    fn test() {
      put_u(arrayLength(&items));
      put_u(items[hide_u(1000)].x);
      items[hide_u(3)].y = 9;
    })",
              {0, 5},
              {.resources = {.buffers = {{"items", {5, 6}}}, .allow_short_buffers = true},
               .buffers_after = {{"items", {5, 9}}}});
}

}  // namespace
}  // namespace wgslc::test
