// Arithmetic for which the obvious SPIR-V instruction gives another value than WGSL's, or an undefined one.
#include <cstdint>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

constexpr int32_t kMin = INT32_MIN;
constexpr int32_t kMax = INT32_MAX;
constexpr const char* kLimits = "const MIN = i32(-2147483648); const MAX = 2147483647i;";

TEST(Integers, DivisionByZeroAndOverflowHaveValues) {
  expect_values(kLimits, {
                             {"hide_i(7) / hide_i(0)", {7}},
                             {"hide_i(-7) % hide_i(0)", {0}},
                             {"hide_u(7) / hide_u(0)", {7}},
                             {"hide_u(7) % hide_u(0)", {0}},
                             {"hide_i(MIN) / hide_i(-1)", {kMin}},
                             {"hide_i(MIN) % hide_i(-1)", {0}},
                             {"hide_i(MIN) / -1", {kMin}},
                             {"hide_i(MIN) % -1", {0}},
                             {"MIN / hide_i(-1)", {kMin}},
                             {"vec4(hide_i(9), MIN, MIN, -9) / vec4(hide_i(0), -1, 2, -1)", {9, kMin, kMin / 2, 9}},
                             {"vec4(hide_i(9), MIN, 9, -9) % vec4(hide_i(0), -1, 4, 4)", {0, 0, 1, -1}},
                             {"vec2(hide_u(9), 8) / hide_u(0)", {9, 8}},
                             {"9u % vec2(hide_u(0), 5)", {0, 4}},
                         });
}

TEST(Integers, RemainderTakesTheSignOfTheDividend) {
  expect_values("", {
                        {"hide_i(-7) % hide_i(3)", {-1}},
                        {"hide_i(7) % hide_i(-3)", {1}},
                        {"hide_i(-7) % hide_i(-3)", {-1}},
                        {"hide_i(-7) % 4", {-3}},
                        {"hide_i(-7) / 4", {-1}},
                        {"vec3(hide_i(-8), 8, -8) % vec3(3, -3, -3)", {-2, 2, -2}},
                    });
}

TEST(Integers, ShiftCountsAndSignedArithmeticWrap) {
  expect_values(kLimits, {
                             {"hide_u(1) << hide_u(33)", {2}},
                             {"hide_u(256) >> hide_u(36)", {16}},
                             {"hide_i(-256) >> hide_u(68)", {-16}},
                             {"hide_i(3) << hide_u(31)", {kMin}},
                             {"vec2(1u, 3u) << vec2(hide_u(32), 0xffffffe1)", {1, 6}},
                             {"hide_i(MAX) + 1", {kMin}},
                             {"u32(hide_i(MAX) + 1 > hide_i(MAX))", {0}},
                             {"hide_i(MIN) - 1", {kMax}},
                             {"hide_i(65536) * 32768", {kMin}},
                             {"-hide_i(MIN)", {kMin}},
                             {"abs(hide_i(MIN))", {kMin}},
                             {"abs(hide_u(0xfffffff0))", {0xFFFFFFF0U}},
                         });
}

TEST(Integers, BitRangesAreClampedAndZeroHasThirtyTwoZeros) {
  expect_values("", {
                        {"extractBits(0xabcd1234u, hide_u(8), hide_u(8))", {0x12}},
                        {"extractBits(0xabcd1234u, hide_u(24), hide_u(20))", {0xAB}},
                        {"extractBits(0xabcd1234u, hide_u(40), hide_u(4))", {0}},
                        {"extractBits(0xabcd1234u, hide_u(4), hide_u(0xffffffff))", {0x0ABCD123}},
                        {"extractBits(vec2(-256i, 0x70000000), hide_u(28), 8)", {-1, 7}},
                        {"extractBits(hide_i(-1), 3, hide_u(0))", {0}},
                        {"insertBits(0u, 0xffu, hide_u(28), hide_u(8))", {0xF0000000U}},
                        {"insertBits(5u, 0xffu, hide_u(32), hide_u(8))", {5}},
                        {"insertBits(5i, -2i, hide_u(0), hide_u(99))", {-2}},
                        {"countLeadingZeros(vec3(hide_u(0), 1, 0x80000000))", {32, 31, 0}},
                        {"countLeadingZeros(vec3(hide_i(0), -1, 256))", {32, 0, 23}},
                        {"countTrailingZeros(vec3(hide_u(0), 1, 0x80000000))", {32, 0, 31}},
                        {"countTrailingZeros(hide_i(0))", {32}},
                        {"firstLeadingBit(vec4(hide_i(0), -1, -5, 5))", {-1, -1, 2, 2}},
                        {"firstLeadingBit(vec2(hide_u(0), 0xffffffff))", {-1, 31}},
                        {"firstTrailingBit(vec2(hide_u(0), 8))", {-1, 3}},
                    });
}

TEST(Integers, ClampWithCrossedBoundsAndDot) {
  expect_values("", {
                        {"clamp(vec3(-9, 3, 9), vec3(hide_i(5)), vec3(1))", {1, 1, 1}},
                        {"clamp(hide_u(0), hide_u(5), hide_u(1))", {1}},
                        {"clamp(hide_i(-9), -2, 4)", {-2}},
                        {"dot(vec3(hide_i(1), -2, 3), vec3(4, 5, -6))", {-24}},
                        {"dot(vec2(hide_u(0x80000000), 3), vec2(2u, 5))", {15}},
                        {"dot4U8Packed(hide_u(0x01020304), 0xff000102)", {266}},
                        {"dot4I8Packed(hide_u(0x01020304), 0xff000102)", {10}},
                    });
}

TEST(Floats, ConversionToIntegersSaturates) {
  expect_values("", {
                        {"i32(hide_f(1e20))", {2147483520}},
                        {"i32(1e20f)", {2147483520}},
                        {"i32(hide_f(2147483648))", {2147483520}},
                        {"i32(hide_f(-1e20))", {kMin}},
                        {"i32(-1e20f)", {kMin}},
                        {"u32(hide_f(1e20))", {4294967040U}},
                        {"u32(1e20f)", {4294967040U}},
                        {"vec3u(vec3(hide_f(-5), 3e9, 2.9))", {0, 3000000000U, 2}},
                        {"vec2i(vec2(hide_f(-2.9), 3e9))", {-2, 2147483520}},
                    });
}

TEST(Floats, RemainderRoundAndSmoothstep) {
  expect_values("",
                {
                    {"vec4(hide_f(5.5), -5.5, 5.5, -5.5) % vec4(2.0, 2, -2, -2)", {1.5, -1.5, 1.5, -1.5}},
                    {"vec2(hide_f(7), -7) % 4", {3.0, -3.0}},
                    {"round(vec4(hide_f(0.5), 1.5, 2.5, -3.5))", {0.0, 2.0, 2.0, -4.0}},
                    {"smoothstep(hide_f(0), 4, 1)", {0.15625}},
                    {"smoothstep(vec3(hide_f(4)), vec3(0), vec3(-1, 1, 5))", {1.0, 0.84375, 0.0}},
                },
                {.tolerance = 1e-5F});
}

TEST(Floats, HalfPrecision) {
  expect_values("enable f16; fn hide_h(x: f32) -> f16 { return f16(hide_f(x)); }",
                {
                    {"f32(hide_h(1.5) * 2.25h + 1)", {4.375}},
                    {"vec2f(mat2x2(hide_h(1), 2, 3, 4) * vec2(5h, 6))", {23.0, 34.0}},
                    {"bitcast<u32>(vec2(hide_h(1), -2))", {0xC0003C00U}},
                    {"vec4f(bitcast<vec4h>(vec2(hide_u(0xc0003c00), 0x44003800)))", {1.0, -2.0, 0.5, 4.0}},
                    {"vec2i(vec2(hide_h(65504), -65504))", {65504, -65504}},
                    {"u32(hide_h(-3))", {0}},
                    {"f32(modf(hide_h(2.75)).fract)", {0.75}},
                    {"frexp(hide_h(12)).exp", {4}},
                });
}

}  // namespace
}  // namespace wgslc::test
