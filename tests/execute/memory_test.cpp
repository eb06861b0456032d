// Pointers, the layout of buffers, and immediates.
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

/// Functions that take pointers into `grid`, which the given text declares in the address space.
std::string pointer_source(const std::string& space, const std::string& global, const std::string& local) {
  const std::string access = space == "storage" ? ", read_write" : "";
  const auto pointer_to = [&](const std::string& type) { return "ptr<" + space + ", " + type + access + ">;\n"; };
  return "alias ToNumber = " + pointer_to("i32") + "alias ToRow = " + pointer_to("Row") +
         "alias ToGrid = " + pointer_to("Grid") + global + R"(
    struct Row { tag: i32, cells: array<i32, 3> }
    alias Grid = array<Row, 2>;
    fn add(p: ToNumber, amount: i32) { *p += amount; }
    fn add_to_row(row: ToRow, i: u32) { add(&row.cells[i], 10); add(&(*row).tag, 1); }
    fn add_to_grid(grid: ToGrid) { for (var i = 0u; i < 2; i++) { add_to_row(&grid[i], i + 1); } }
    fn copy(row: ToRow) -> Row { return *row; }
    fn test() {)" +
         local + R"(
      var i = hide_u(1);
      let formed_early = &grid[i].cells[i];
      i = 0;
      add(formed_early, 500);
      add_to_row(&grid[i], i);
      add_to_grid(&grid);
      for (var r = 0; r < 2; r++) {
        let row = copy(&grid[r]);
        put_i(row.tag);
        for (var c = 0; c < 3; c++) { put_i(row.cells[c]); }
      }
    })";
}

TEST(Pointers, ParametersReachPartsOfWritableVariables) {
  const std::vector<Word> expected{2, 10, 10, 0, 1, 0, 500, 10};
  expect_puts(pointer_source("function", "", "var grid: Grid;"), expected);
  expect_puts(pointer_source("private", "var<private> grid: Grid;", ""), expected);
  expect_puts(pointer_source("workgroup", "var<workgroup> grid: Grid;", ""), expected);
  expect_puts(pointer_source("storage", "@group(0) @binding(0) var<storage, read_write> grid: Grid;", ""), expected,
              {.resources = {.buffers = {{"grid", Words(8)}}}, .buffers_after = {{"grid", words(expected)}}});
}

TEST(Pointers, ParametersReachPartsOfReadOnlyVariables) {
  expect_values(R"(
    struct Data { first: vec4f, m: mat2x2f }
    @group(0) @binding(0) var<uniform> a: array<Data, 2>;
    @group(0) @binding(1) var<uniform> b: Data;
    @group(0) @binding(2) var<storage> c: array<Data>;
    var<immediate> d: Data;
    fn column(p: ptr<uniform, vec2f>) -> vec2f { return *p; }
    fn from_uniform(p: ptr<uniform, Data>, i: u32) -> vec2f { return column(&p.m[i]); }
    fn from_storage(p: ptr<storage, mat2x2f>) -> vec2f { return p[1]; }
    fn from_immediate(p: ptr<immediate, mat2x2f>) -> vec2f { return p[hide_u(1)]; })",
                {
                    {"from_uniform(&a[hide_u(1)], hide_u(1))", {14.0, 15.0}},
                    {"from_uniform(&b, hide_u(0))", {104.0, 105.0}},
                    {"from_storage(&c[hide_u(1)].m)", {214.0, 215.0}},
                    {"from_immediate(&d.m)", {306.0, 307.0}},
                },
                {.resources = {.buffers = {{"a", float_sequence(16)},
                                           {"b", float_sequence(8, 100)},
                                           {"c", float_sequence(16, 200)}}},
                 .immediates = float_sequence(8, 300)});
}

TEST(Pointers, OneFunctionTakesSeveralRootsAndAtomics) {
  expect_puts(R"(
    var<workgroup> whole: atomic<u32>;
    var<workgroup> many: array<atomic<u32>, 4>;
    var<private> x = 1;
    var<private> y = array(2, 3);
    fn bump(p: ptr<workgroup, atomic<u32>>) -> u32 { return atomicAdd(p, 5); }
    fn swap(a: ptr<private, i32>, b: ptr<private, i32>) { let old = *a; *a = *b; *b = old; }
    fn test() {
      put_u(bump(&whole) + bump(&whole));
      put_u(bump(&many[hide_u(2)]) + bump(&many[2]) + bump(&many[2]));
      swap(&x, &y[hide_u(1)]);
      swap(&y[0], &x);
      put_i(100 * x + 10 * y[0] + y[1]);
    })",
              {5, 15, 231});
}

TEST(Buffers, StoresLeavePaddingAlone) {
  constexpr int kPad = 77;
  expect_puts(R"(
    struct Inner { a: u32, @align(8) b: u32 }
    struct Outer { @size(8) x: u32, inner: Inner, m: mat2x3f, vectors: array<vec3u, 2>, last: u32 }
    @group(0) @binding(0) var<storage, read_write> outer: Outer;
    @group(0) @binding(1) var<storage, read_write> matrices: array<mat2x3f>;
    fn test() {
      let m = mat2x3f(hide_f(4), 5, 6, 7, 8, 9);
      outer = Outer(1, Inner(2, 3), m, array(vec3u(10), vec3u(11)), 12);
      matrices[hide_u(0)] = m;
    })",
              {},
              {.resources = {.buffers = {{"outer", Words(28, kPad)}, {"matrices", Words(8, kPad)}}},
               .buffers_after = {
                   {"outer", words({1,   kPad, 2,  kPad, 3,  kPad, kPad, kPad, 4.0, 5.0,  6.0, kPad, 7.0,  8.0,
                                    9.0, kPad, 10, 10,   10, kPad, 11,   11,   11,  kPad, 12,  kPad, kPad, kPad})},
                   {"matrices", words({4.0, 5.0, 6.0, kPad, 7.0, 8.0, 9.0, kPad})}}});
}

TEST(Buffers, HalfStoresLeaveTheirNeighboursAlone) {
  expect_puts(R"(
    enable f16;
    struct Halves { a: f16, b: f16, v: array<vec3h, 1> }
    @group(0) @binding(0) var<storage, read_write> halves: Halves;
    fn test() { halves.b = 1; halves.v = array(vec3h(2, 4, -2)); })",
              {},
              {.resources = {.buffers = {{"halves", Words(4, 0x77777777)}}},
               .buffers_after = {{"halves", {0x3C007777, 0x77777777, 0x44004000, 0x7777C000}}}});
}

// NVIDIA's driver 580 miscompiles loops like this one if each vector is stored whole.
TEST(Buffers, HalfVectorsAreCopiedInALoop) {
  expect_puts(R"(
    enable f16;
    @group(0) @binding(0) var<uniform> source: array<mat4x3h, 2>;
    @group(0) @binding(1) var<storage, read_write> copy: array<mat4x3h, 2>;
    fn test() { for (var i = 0; i < 2; i++) { copy[i] = source[i]; } })",
              {},
              {.resources = {.buffers = {{"source", sequence(16, 0x3C004000)}, {"copy", Words(16, 0)}}},
               .buffers_after = {{"copy",
                                  {0x3C004000, 0x4001, 0x3C004002, 0x4003, 0x3C004004, 0x4005, 0x3C004006, 0x4007,
                                   0x3C004008, 0x4009, 0x3C00400A, 0x400B, 0x3C00400C, 0x400D, 0x3C00400E, 0x400F}}}});
}

TEST(Uniforms, TwoRowMatricesKeepTheirColumnStride) {
  expect_values(R"(
    struct Data { first: f32, m: mat3x2f, many: array<mat4x2f, 2>, last: f32 }
    @group(0) @binding(0) var<uniform> data: Data;
    @group(0) @binding(1) var<uniform> bare: mat2x2f;
    fn whole() -> Data { return data; })",
                {
                    {"data.m[1]", {4.0, 5.0}},
                    {"data.m[hide_u(2)]", {6.0, 7.0}},
                    {"data.m[hide_u(1)][hide_u(1)]", {5.0}},
                    {"data.m * vec3(1, 10, 100)", {642.0, 753.0}},
                    {"data.many[hide_u(1)][hide_u(3)]", {22.0, 23.0}},
                    {"whole().many[1][0]", {16.0, 17.0}},
                    {"whole().last", {24.0}},
                    {"transpose(bare)[0]", {0.0, 2.0}},
                    {"bare[hide_u(1)]", {2.0, 3.0}},
                },
                {.resources = {.buffers = {{"data", float_sequence(26)}, {"bare", float_sequence(4)}}}});
}

TEST(Uniforms, MembersBesideATightMatrixKeepTheirNames) {
  const std::string source = R"(
    struct Inner { m: mat2x2f, tail: vec4f }
    struct Data { first: f32, m: mat3x2f, inner: array<Inner, 2>, last: f32 }
    @group(0) @binding(0) var<uniform> data: Data;
    fn element(p: ptr<uniform, mat2x2f>, column: u32) -> f32 { return p[column].y; }
    fn test() {
      put_f(data.m[hide_u(9)].x);
      put_f(element(&data.inner[hide_u(1)].m, hide_u(1)));
      let inner = data.inner;
      put_f(inner[hide_u(1)].m[0].y + inner[0].tail.w);
      put_f(data.last);
    })";
  expect_puts(source, {6.0, 19.0, 32.0, 24.0}, {.resources = {.buffers = {{"data", float_sequence(28)}}}});
  const std::string text = disassemble(compile_snippet(source).spirv);
  for (const char* name : {"0 \"first\"", "3 \"m_column2\"", "4 \"inner\"", "5 \"last\"", "2 \"tail\""}) {
    EXPECT_EQ(occurrences(text, name), 1U) << name << text;
  }
}

TEST(Uniforms, MembersBesideATightArrayKeepTheirNames) {
  const std::string source = R"(
    struct Inner { head: vec4u, list: array<u32, 3>, sharing: u32, tail: u32 }
    struct Data { first: vec4u, before: u32, pairs: array<vec2u, 2>, inner: array<Inner, 2>, last: u32 }
    @group(0) @binding(0) var<uniform> data: Data;
    @group(0) @binding(1) var<uniform> alone: Inner;
    fn item(p: ptr<uniform, u32>) -> u32 { return *p; }
    fn element(p: ptr<uniform, array<u32, 3>>, i: u32) -> u32 { return item(&p[i]); }
    fn listed(p: ptr<uniform, Inner>) -> u32 { return element(&p.list, hide_u(1)); }
    fn test() {
      put_u(data.first.w + data.before);
      put_u(data.pairs[hide_u(9)].y);
      put_u(element(&data.inner[hide_u(1)].list, hide_u(2)));
      put_u(listed(&data.inner[hide_u(0)]));
      put_u(listed(&alone));
      put_u(item(&data.inner[hide_u(1)].sharing));
      let copy = data;
      put_u(copy.inner[hide_u(1)].tail + copy.inner[0].list[0]);
      put_u(data.last);
    })";
  expect_puts(source, {7, 9, 30, 17, 105, 31, 48, 36},
              {.resources = {.buffers = {{"data", sequence(40)}, {"alone", sequence(12, 100)}}}});
  const std::string text = disassemble(compile_snippet(source).spirv);
  for (const char* name : {"%Data 0 \"first\"", "1 \"pairs_rows\"", "2 \"inner\"", "3 \"last\""}) {
    EXPECT_EQ(occurrences(text, name), 1U) << name << text;
  }
  for (const char* name : {"1 \"list_rows\"", "2 \"tail\""}) {
    EXPECT_EQ(occurrences(text, name), 2U) << name << text;  // As a part, and as a block.
  }
}

TEST(Uniforms, HalfMatricesKeepTheirColumnStride) {
  // The halves from 1 to 16.
  const Words halves{0x40003C00, 0x44004200, 0x46004500, 0x48004700, 0x49004880, 0x4A004980, 0x4B004A80, 0x4C004B80};
  expect_values(R"(
    enable f16;
    struct Data { first: f16, small: mat3x2h, tall: mat2x3h }
    @group(0) @binding(0) var<uniform> data: Data;
    @group(0) @binding(1) var<uniform> list: array<f16, 16>;
    fn whole() -> Data { return data; })",
                {
                    {"vec2f(data.small[hide_u(2)])", {7.0, 8.0}},
                    {"vec3f(data.tall[hide_u(1)])", {13.0, 14.0, 15.0}},
                    {"f32(data.tall[0][hide_u(2)])", {11.0}},
                    {"vec2f(whole().small[1])", {5.0, 6.0}},
                    {"f32(list[hide_u(5)])", {6.0}},
                },
                {.resources = {.buffers = {{"data", halves}, {"list", halves}}}});
}

TEST(Uniforms, MayHaveTheStandardLayout) {
  expect_values(R"(
    requires uniform_buffer_standard_layout;
    struct Small { x: u32 }
    struct Data { a: u32, small: Small, b: u32, list: array<u32, 3>, pairs: array<vec2u, 2>, smalls: array<Small, 3> }
    @group(0) @binding(0) var<uniform> data: Data;
    @group(0) @binding(1) var<uniform> bare: array<i32, 5>;
    fn whole() -> Data { return data; }
    fn sum(a: array<i32, 5>) -> i32 { return a[0] + a[1] + a[2] + a[3] + a[4]; })",
                {
                    {"vec3(data.a, data.small.x, data.b)", {0, 1, 2}},
                    {"data.list[hide_u(2)]", {5}},
                    {"data.pairs[hide_u(1)]", {8, 9}},
                    {"data.smalls[hide_u(2)].x", {12}},
                    {"whole().smalls[1].x", {11}},
                    {"bare[hide_u(4)]", {14}},
                    {"sum(bare)", {60}},
                },
                {.resources = {.buffers = {{"data", sequence(14)}, {"bare", sequence(5, 10)}}}});
}

TEST(Layouts, OneTypeTravelsThroughEveryAddressSpace) {
  expect_puts(R"(
    struct Inner { m: mat2x2f, list: array<vec2f, 2> }
    struct Outer { v: vec4f, inner: array<Inner, 2> }
    @group(0) @binding(0) var<uniform> source: Outer;
    @group(0) @binding(1) var<storage, read_write> middle: Outer;
    @group(0) @binding(2) var<storage, read_write> sink: array<Outer>;
    var<workgroup> in_workgroup: Outer;
    var<private> in_private: Outer;
    fn through(value: Outer) -> Outer { var local = value; return Outer(local.v, local.inner); }
    fn test() {
      middle = source;
      in_workgroup = middle;
      in_private = in_workgroup;
      sink[0] = through(in_private);
    })",
              {},
              {.resources = {.buffers = {{"source", float_sequence(20)}, {"middle", Words(20)}, {"sink", Words(20)}}},
               .buffers_after = {{"sink", float_sequence(20)}}});
}

TEST(Buffers, AnyTypeCanBeABufferAndArraysKnowTheirLength) {
  expect_values(R"(
    struct List { head: vec4u, tail: array<vec3u> }
    @group(0) @binding(0) var<storage> scalar: u32;
    @group(0) @binding(1) var<storage> bare: array<vec3u>;
    @group(0) @binding(2) var<storage> list: List;
    fn length_of(p: ptr<storage, array<vec3u>>) -> u32 { let again = p; return arrayLength(&*again); }
    fn tail_length(p: ptr<storage, List>) -> u32 { return length_of(&p.tail); })",
                {
                    {"scalar", {9}},
                    {"arrayLength(&bare)", {3}},
                    {"arrayLength(&list.tail)", {5}},
                    {"length_of(&bare)", {3}},
                    {"tail_length(&list)", {5}},
                    {"list.tail[4]", {20, 21, 22}},
                },
                {.resources = {.buffers = {{"scalar", {9}}, {"bare", Words(14)}, {"list", sequence(24)}}}});
}

TEST(Immediates, AreThePushConstantBlock) {
  const std::string source = R"(
    struct Inner { a: i32, b: u32 }
    struct Data { scale: f32, inner: Inner, v: vec3f, m: mat2x2f }
    var<immediate> data: Data;
    fn whole() -> Data { return data; })";
  expect_values(source,
                {
                    {"data.scale", {1.5}},
                    {"vec2(data.inner.a, i32(data.inner.b))", {-2, 3}},
                    {"data.v[hide_u(2)]", {6.0}},
                    {"data.m[hide_u(1)]", {9.0, 10.0}},
                    {"whole().m[0]", {7.0, 8.0}},
                },
                {.immediates = words({1.5, -2, 3, 0, 4.0, 5.0, 6.0, 0, 7.0, 8.0, 9.0, 10.0})});
  expect_values("var<immediate> n: u32;", {{"n", {42}}}, {.immediates = {42}, .in_fragment = true});
  expect_values("enable f16; var<immediate> v: vec2h;", {{"vec2f(v)", {1.0, -2.0}}}, {.immediates = {0xC0003C00}});
}

TEST(Immediates, TheCompilerAddsNoneOfItsOwnAndNoBinding) {
  const Shader shader = compile(R"(
    @group(0) @binding(0) var<storage> list: array<f32>;
    @fragment fn main(@builtin(position) p: vec4f) -> @builtin(frag_depth) f32 {
      return list[u32(p.x)] / f32(arrayLength(&list));
    })");
  const std::string text = disassemble(shader.spirv);
  EXPECT_EQ(occurrences(text, "PushConstant"), 0U);
  EXPECT_EQ(occurrences(text, " DescriptorSet "), 1U);
  EXPECT_EQ(shader.reflection.entry_points.at(0).push_constant_size, 0U);
}

}  // namespace
}  // namespace wgslc::test
