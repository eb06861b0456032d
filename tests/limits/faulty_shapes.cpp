// Shapes with cycles, or with many errors or warnings, or with errors that are costly to explain.
#include "limits/shape.hpp"

namespace wgslc::test {

Shapes faulty_shapes(Scale scale) {
  constexpr size_t kLong = 10'000;
  const std::string many_errors = "stopped at the limit of 1000 errors";
  const std::string many_warnings = "warnings past the limit of 1000 are left out";
  const std::string prefix(40, 'a');
  const std::string warn = "diagnostic(warning, derivative_uniformity);";
  const std::string deep = "alias T0 = u32;" + times(64, "alias T' = array<T?, 1>;");
  return {
      {"cycle of constants", "`const c# = c$;` const c# = c0;", 0, kLong, "'c0' depends on itself"},
      {"cycle of overrides", "`override c# = c$;` override c# = c0;", 0, kLong, "'c0' depends on itself"},
      {"cycle of aliases", "`alias T# = T$;` alias T# = T0;", 0, kLong, "'T0' depends on itself"},
      {"cycle of structures", "`struct S# { a: S$ }` struct S# { a: S0 }", 0, kLong, "'S0' depends on itself"},
      {"cycle of calls", "`fn f#() { f$(); }` fn f#() { f0(); }", 0, kLong, "'f0' is recursive"},
      {"many cycles", "`fn f#() { f$(); f0(); }` fn f#() {}", 0, 1001, many_errors},
      {"errors on one line", shader("`let a#: u32 = true;`"), 0, 1001, many_errors},
      {"errors at the end of a long line", shader("/*`é`*/" + times(1001, "_ = x;")), 0, kLong, many_errors},
      {"bad characters", "`\\`", 0, 1001, many_errors},
      {"bad encoding", "`\xff`", 0, kLong, "UTF-8"},
      {"syntax errors", shader("`let = ;`"), 0, 1001, many_errors},
      {"unclosed braces", "fn f() `{`", 0, kLong, "nested deeper than the limit of 255"},
      {"unclosed parentheses", "const c = `(`", 0, kLong, "nested deeper than the limit of 255"},
      {"unclosed templates", "const c = `a<`", 0, kLong, "needs parentheses"},
      {"unclosed comments", "`/*`", 0, kLong, "no closing '*/'"},
      {"unopened braces", "`}`", 0, kLong, "closes nothing"},
      {"syntax errors around a long block", shader(times(250, "if true {") + "`;`" + times(250, "} else 1;")), 0, kLong,
       "expected '{'"},
      {"unclosed blocks around a long one", "fn f() " + times(250, "{") + "`;`", 0, kLong, "expected '}'"},
      {"statements after an error", shader("let a = x; `_=a;`"), 0, 4000,
       "stopped at the limit of 4000 statements that depend on errors"},
      {"deep statements after an error",
       shader("let a = x; `_=" + times(250, "f(") + "a" + times(250, ")") + ";`", "fn f(a: u32) -> u32 { return a; }"),
       0, 10, "'x' is not declared"},
      {"misspelt names", shader(times(1001, "_ = " + prefix + "xxxx?;"), "`const " + prefix + "# = 1;`"), 0, 20,
       many_errors},
      {"misspelt members",
       shader("var s: S;" + times(1001, "_ = s." + prefix + "xxxx?;"),
              "struct S {" + times(scale.width, prefix + "?: u32,") + "}"),
       0, 1, many_errors},
      {"errors about deep types", shader("var v: T64; `_ = max(v, v);`", deep), 0, 10, "'max'"},
      {"call with many arguments", shader("_ = max(`i,`);"), 0, 100, "'max'"},
      {"error in a long expression", shader("let a: bool = i`+i`;"), 0, kLong, "must be 'bool'"},
      {"long unknown name", shader("_ = `x`;"), 0, kLong, "is not declared"},
      {"long integer", shader("_ = 1`0`;"), 0, kLong, "fit"},
      {"long float", shader("_ = 1`0`.0;"), 0, kLong, "fit"},
      {"long exponent", shader("_ = 1e`9`;"), 0, kLong, "fit"},
      {"barrier at the end of a call chain",
       shader("if i > 0 { f0(); }", "`fn f#() { f$(); }` fn f#() { workgroupBarrier(); }"), 0, kLong,
       "uniform control flow"},
      {"barrier after many assignments", shader("var v0 = i; `var v$ = v#;` if v# > 0 { workgroupBarrier(); }"), 0,
       kLong, "uniform control flow"},
      {"barriers after a long early return", shader("if i > 0 { `_=-i;` return; }" + times(900, "workgroupBarrier();")),
       0, 100, "in place of the 'return'"},
      {"bools deep in wide structures",
       shader("", "struct S0 { b: bool }" + times(60, "struct S' {" + times(scale.width / 2, "m?:u32,") + "s: S? }") +
                      "`@group(0) @binding(#) var<uniform> u#: S60;`"),
       0, 10, "with its member 's.s."},
      {"stage error down a call chain",
       "`@vertex fn e#() -> @builtin(position) vec4f { f0(); return vec4f(); } fn f#() { f$(); }` fn f#() { discard; }",
       0, 1000, "only for fragment shaders"},
      {"warnings about rules", shader("", "`diagnostic(off, derivative_uniformit#);`"), 2000, 0, many_warnings},
      {"warnings with long explanations",
       warn + "fn f0() { _ = dpdx(1f); }" + times(12, "fn f'() { f?(); }") +
           "fn f() { f12(); } @fragment fn main(@location(0) x: f32) {" + times(12, "if x > ? {") + "`f();`" +
           times(12, "}") + "}",
       2000, 0, many_warnings},
  };
}

}  // namespace wgslc::test
