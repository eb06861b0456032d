// The order of evaluation, variables' lifetimes, and control flow that is awkward to structure.
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

namespace wgslc::test {
namespace {

TEST(Evaluation, GoesFromLeftToRight) {
  expect_puts(R"(
    fn say(value: i32) -> i32 { put_i(value); return value; }
    fn ignore(a: i32, b: i32) {}
    fn test() {
      var a: array<array<i32, 4>, 4>;
      _ = say(1) - say(2) * say(3);
      ignore(say(4), say(5));
      a[say(1)][say(2)] = say(6);
      a[say(1)][say(2)] += say(7);
      a[say(1)][say(2)]++;
      _ = select(say(8), say(9), say(10) > 0);
      put_i(a[1][2]);
    })",
              {1, 2, 3, 4, 5, 1, 2, 6, 1, 2, 7, 1, 2, 8, 9, 10, 14});
}

TEST(Evaluation, ReadsAnOperandBeforeALaterCallChangesIt) {
  expect_puts(R"(
    var<private> x: i32;
    var<private> a: array<i32, 2>;
    fn change() -> i32 { x += 100; return 1; }
    fn point_at_second() -> i32 { x = 1; return 7; }
    fn test() {
      x = 5;
      x += change();
      put_i(x);
      put_i(x + change() + x);
      put_i(vec2(x, change()).x);
      x = 0;
      a[x] = point_at_second();
      put_i(a[0]);
    })",
              {6, 113, 106, 7});
}

TEST(Evaluation, ShortCircuitsOnlyTheLogicalOperators) {
  expect_puts(R"(
    fn say(tag: u32, value: bool) -> bool { put_u(tag); return value; }
    fn test() {
      let yes = hide_u(1) == 1;
      put_u(u32(say(1, !yes) && say(2, yes)));
      put_u(u32(say(3, yes) || say(4, yes)));
      put_u(u32((say(5, yes) && say(6, !yes)) || (say(7, yes) && (say(8, !yes) || say(9, yes)))));
      put_u(u32(say(10, !yes) & say(11, yes)));
    })",
              {1, 0, 3, 1, 5, 6, 7, 8, 9, 1, 10, 11, 0});
}

TEST(Evaluation, SelectTakesTheFalseValueFirst) {
  expect_values("", {
                        {"select(1, 2, hide_u(1) == 1)", {2}},
                        {"select(vec3(1, 2, 3), vec3(4, 5, 6), hide_u(1) == 1)", {4, 5, 6}},
                        {"select(vec2(1f, 2), vec2(3f, 4), hide_u(1) == 0)", {1.0, 2.0}},
                        {"select(vec2(1u, 2), vec2(3u, 4), vec2(hide_u(1), 0) == vec2(1))", {3, 2}},
                    });
}

TEST(Evaluation, ValuesTakeDynamicIndices) {
  expect_puts(R"(
    const table = array(array(1, 2), array(3, 4), array(5, 6));
    fn pick(a: array<i32, 3>, i: u32) -> i32 { return a[i]; }
    fn test() {
      let a = array(hide_i(10), 20, 30);
      // The first use is not reached, so a copy that was made there would not serve the others.
      if hide_u(0) == 1 { put_i(a[hide_u(0)]); }
      put_i(a[hide_u(1)]);
      put_i(pick(a, hide_u(2)));
      for (var i = 0; i < 2; i++) {
        let fresh = array(i, i + 40);
        put_i(fresh[hide_u(1)]);
      }
      let m = mat2x3(hide_f(1), 2, 3, 4, 5, 6);
      put_f(m[hide_u(1)][hide_i(2)]);
      put_i(table[hide_u(2)][hide_u(0)]);
      var changing = a;
      let before = changing;
      changing[1] = 0;
      put_i(before[hide_u(1)]);
    })",
              {20, 30, 40, 41, 6.0, 5, 20});
}

TEST(Evaluation, AConstantTableIsNotCopiedForEachAccess) {
  const auto stores = [](const std::string& uses) {
    const std::string source = "const table = array(1, 2, 3, 4); fn test() { put_i(" + uses + "); }";
    return occurrences(disassemble(compile_snippet(source).spirv), "OpStore");
  };
  EXPECT_EQ(stores("table[hide_u(0)] + table[hide_u(1)] + table[hide_u(2)]"), stores("table[hide_u(0)]"));
}

TEST(Evaluation, ALetIsARunTimeValue) {
  expect_puts(R"(
    fn test() {
      let zero = 0;
      let big = 40u;
      let huge = 1e30f;
      put_i(7 / zero);
      put_u(1u << big);
      put_i(array(3, 3)[big] % 3);
      put_u(clamp(5u, big, 1u));
      put_u(extractBits(0xffu, big, 8));
      if hide_u(0) == 1 { put_f(huge * huge); }
    })",
              {7, 256, 0, 1, 0});
}

TEST(Variables, StartAgainOnEachPassOfALoop) {
  expect_puts(R"(
    struct Pair { a: i32, b: array<vec2f, 2> }
    fn count() -> i32 { var n: i32; n++; return n; }
    fn test() {
      for (var i = 0; i < hide_i(2); i++) {
        var scalar: i32;
        var given = 5;
        var pair: Pair;
        scalar++;
        given++;
        pair.b[hide_u(1)].y += 1;
        put_i(scalar);
        put_i(given);
        put_f(pair.b[1].y);
        put_i(count());
      }
    })",
              {1, 6, 1.0, 1, 1, 6, 1.0, 1});
}

TEST(Variables, SwizzlesCanBeAssigned) {
  expect_puts(R"(
    @group(0) @binding(0) var<storage, read_write> stored: vec4i;
    var<private> v = vec4(1, 2, 3, 4);
    fn put(value: vec4i) { for (var i = 0; i < 4; i++) { put_i(value[i]); } }
    fn change_w() -> vec2i { v.w = 9; return vec2(7, 8); }
    fn test() {
      v.zx = vec2(hide_i(30), 10);
      put(v);
      v.xy = v.yx;
      put(v);
      v.wzy.xz *= 2;
      put(v);
      v.xy = change_w();
      put(v);
      let p = &stored;
      p.ar += vec2(100, 200);
      stored.zy.y = 50;
    })",
              {10, 2, 30, 4, 2, 10, 30, 4, 2, 20, 30, 8, 7, 8, 30, 9},
              {.resources = {.buffers = {{"stored", {1, 2, 3, 4}}}}, .buffers_after = {{"stored", {201, 50, 3, 104}}}});
}

TEST(ControlFlow, BreakIfComesAfterTheRestOfContinuing) {
  expect_puts(R"(
    fn test() {
      var i = 0;
      loop {
        let twice = 2 * i;
        if i == 1 { continue; }
        put_i(i);
        continuing {
          i++;
          let done = i == hide_i(3);
          put_i(100 + twice);
          break if done || twice > 99;
        }
      }
    })",
              {0, 100, 102, 2, 104});
}

TEST(ControlFlow, UnreachableCodeIsStillWellFormed) {
  expect_puts(R"(
    fn both_return(x: i32) -> i32 {
      if x > 0 { return 1; } else { return 2; }
    }
    fn every_case_returns(x: i32) -> i32 {
      switch x { case 0 { return 3; } default { return 4; } }
    }
    fn never_continues() -> i32 {
      loop {
        let x = hide_i(5);
        return x;
        continuing { put_i(x); }
      }
    }
    fn code_after_jumps() -> i32 {
      for (var i = 0; i < 3; i++) {
        if i == 0 { continue; put_i(-1); }
        { break; }
        loop { put_i(-2); break; }
      }
      return 6;
      if hide_i(1) == 1 && hide_i(2) == 2 { put_i(-3); }
    }
    fn test() {
      put_i(both_return(hide_i(0)));
      put_i(every_case_returns(hide_i(0)));
      put_i(never_continues());
      put_i(code_after_jumps());
    })",
              {2, 3, 5, 6});
}

TEST(ControlFlow, SwitchesNestInLoops) {
  expect_puts(R"(
    fn test() {
      for (var i = hide_i(-2); i < 9; i++) {
        switch i {
          case -2, 0 { continue; }
          case 1, default { put_i(10); if i == 1 { break; } put_i(11); }
          case 2 { loop { switch i { default { break; } } put_i(12); break; } }
          case 3 { return; }
        }
        put_i(i);
      }
    })",
              {10, 11, -1, 10, 1, 12, 2});
}

TEST(ControlFlow, AnElseIfChainRunsOneArmAndNoLaterCondition) {
  expect_puts(R"(
    fn is(x: i32, wanted: i32) -> bool { put_i(wanted); return x == wanted; }
    fn test() {
      for (var i = 0; i < hide_i(9); i++) {
        if is(i, 0) { put_i(10); } else if is(i, 1) { continue; } else if i > 2 && is(i, 3) { break; } else { put_i(11); }
        put_i(12);
      }
    })",
              {0, 10, 12, 0, 1, 0, 1, 11, 12, 0, 1, 3});
}

/// In a loop, so that its arms can break and continue.
std::string else_if_chain(int arms) {
  std::string source = R"(
    fn test() {
      for (var i = 0u; i < hide_u(9); i++) {
        let x = array(0, 1, 2, arms - 1, arms, 3)[i];
        var chosen = -1;
        if x == 0 { chosen = 0; } else if x == 2 { continue; } else if x == 3 { break; })";
  for (int i = 1; i < arms; ++i) {
    source += "\nelse if x == " + std::to_string(i) + " { chosen = " + std::to_string(3 * i) + "; }";
  }
  return source + " put_i(chosen); } } const arms = " + std::to_string(arms) + ";";
}

TEST(ControlFlow, ALongElseIfChainRuns) { expect_puts(else_if_chain(200), {0, 3, 3 * 199, -1}); }

// SPIR-V nests at most 1023 deep, which the validator checks.
TEST(ControlFlow, AnElseIfChainMayHaveThousandsOfArms) {
  constexpr int kArms = 2000;
  const Dispatch dispatch{.shader = compile_snippet(else_if_chain(kArms))};
  const Resources after = run({dispatch}, {.buffers = {{"puts", Words(5)}, {"hidden_zero", {0}}}});
  EXPECT_EQ(after.buffers.at("puts"), words({4, 0, 3, 3 * (kArms - 1), -1}));
}

TEST(Continuing, MayHoldStatementsThatNeverFallThrough) {
  for (const std::string statement : {
           "switch n { case 0 { if b { n += 5; break; } else { n += 7; break; } } default { n += 1; } }",
           "switch n { default { if b { break; } else if n == 9 { break; } else { n += 7; break; } } }",
           "loop { if b { break; } else { n += 7; break; } }",
           "loop { if n < 7 { n++; continue; } else { break; } }",
           "for (; n < 7; n++) { switch n { case 0 { continue; } default { continue; } } }",
           "for (; n < 7; n++) { switch n { default { if b { continue; } else { continue; } } } }",
           "loop { continuing { switch n { default { if b { break; } else { n++; break; } } } break if n == 7; } }",
           "n = seven(b);",
       }) {
    SCOPED_TRACE(statement);
    expect_puts(R"(
      fn seven(b: bool) -> u32 { if b { return 9; } else { return 7; } }
      fn test() {
        var n = hide_u(0);
        let b = n == 1;
        loop { continuing { )" +
                    statement + R"( break if n > 6; } }
        put_u(n);
      })",
                {7});
  }
}

constexpr const char* kEarlyReturns = R"(
  fn in_if(n: u32) -> u32 { if n == 0 { return 10; } else if n == 1 { return 11; } return 12; }
  fn in_every_arm(n: u32) -> u32 { if n == 0 { return 20; } else { switch n { case 1 { return 21; } default { return 22; } } } }
  fn in_loops(n: u32) -> u32 {
    for (var i = 0u; i < 3; i++) {
      loop {
        switch n { case 0 { return 30; } case 1 { if i == 1 { return 31; } } default {} }
        break;
      }
      steps++;
    }
    return 32;
  }
  fn in_endless_loop(n: u32) -> vec2u { var i = 0u; loop { if i == n { return vec2(i, 40); } i++; } }
  fn without_value(n: u32) { while steps < 99 { if n < 2 { return; } steps += 100; } steps++; }
  var<private> steps: u32;
  fn put_all(n: u32) {
    steps = 0;
    put_u(in_if(n));
    put_u(in_every_arm(n));
    put_u(in_loops(n));
    put_u(dot(in_endless_loop(n), vec2(1)));
    without_value(n);
    put_u(steps);
  })";

TEST(EarlyReturns, GiveTheSameValuesBeforeABarrier) {
  for (const std::string after : {"", "workgroupBarrier();"}) {
    expect_puts(kEarlyReturns + ("fn test() { for (var n = 0u; n < 3; n++) { put_all(hide_u(n)); }" + after + "}"),
                {10, 20, 30, 40, 0, 11, 21, 31, 41, 1, 12, 22, 32, 42, 104});
  }
}

// SPIR-V promises that invocations meet again only at a merge block (its §2.2.5), and no driver at hand shows the
// difference. So this looks for the form: one return.
TEST(EarlyReturns, BecomeOneOnlyWhereInvocationsMustMeetAgain) {
  const auto returns = [](const std::string& body, const std::string& stage = "@compute @workgroup_size(4)") {
    const std::string source = R"(
      enable subgroups;
      var<private> x: f32;
      fn f() -> f32 { if x > 0 { return 1; } return 2; }
      fn through() { x = f(); }
      fn wait() { workgroupBarrier(); }
      @compute @workgroup_size(4) fn other() { x = f(); wait(); })" +
                               stage + "fn main() {" + body + "}";
    return occurrences(disassemble(compile(source, {.entry_point = "main"}).spirv), "OpReturnValue");
  };
  EXPECT_EQ(returns("x = f(); workgroupBarrier();"), 1U);
  EXPECT_EQ(returns("through(); wait();"), 1U);
  EXPECT_EQ(returns("x = subgroupAdd(f());"), 1U);
  EXPECT_EQ(returns("x = dpdx(f());", "@fragment "), 1U);
  EXPECT_EQ(returns("for (var i = 0; i < 2; i++) { wait(); for (var j = 0; j < 2; j++) { through(); } }"), 1U);
  EXPECT_EQ(returns("x = f();"), 2U);
  EXPECT_EQ(returns("wait(); through();"), 2U);
  EXPECT_EQ(returns("for (var i = 0; i < 2; i++) { wait(); } for (var j = 0; j < 2; j++) { through(); }"), 2U);
}

}  // namespace
}  // namespace wgslc::test
