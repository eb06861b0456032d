// Flat chains, which take no stack however long they are, and long tokens.
#include "limits/shape.hpp"

namespace wgslc::test {
namespace {

// A recursion of this depth would overrun the stack even with frames of 64 bytes.
constexpr size_t kLong = 10'000;
constexpr size_t kHuge = 300'000;

}  // namespace

Shapes chain_shapes() {
  const std::string matrix = "let m = mat4x4f(vec4f(f32(i)), vec4f(), vec4f(), vec4f());";
  const std::string identity = "const m = mat4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);";
  const std::string overrides = "`override c# = c$ + 1;` override c# = 1u;";
  const PipelineOptions open{.spec_constants = true};
  const PipelineOptions debug{.debug_info = DebugInfo::full};
  return {
      {"sum", shader("o[0] = i`+i`;"), kLong},
      {"constant sum", shader("o[0] = 1`+1`;"), kLong},
      {"override sum", shader("o[0] = n`+n`;", "override n = 1u;"), kLong},
      {"open override sum", shader("o[0] = n`/n`;", "override n = 1u;"), kLong, 0, "", open},
      {"quotient", shader("let v = vec4(i32(i)); _ = v`%v`;"), kLong},
      {"matrix sum", shader(matrix + "_ = m`+m`;"), kLong},
      {"constant matrix product", shader("var v = m`*m`;", identity), kLong},
      {"override matrix product", shader("var v = mat4x4f(m) * n`*m`;", identity + "override n = 1f;"), kLong},
      {"conjunction", shader("var b = i > 0; _ = b`&&b`;"), kLong},
      {"conjunction before a barrier", shader("var b = g.x > 0; if b`&&b` { workgroupBarrier(); }"), kLong},
      {"override disjunction", shader("if b`||!b` {}", "override b = false;"), kLong},
      {"swizzles", shader("o[0] = g`.yx`.x;"), kLong},
      {"swizzles of a variable", shader("var v = g; v`.yx` = g.xy;"), kLong},
      {"else ifs", shader("if i == 0 {}` else if i == $ { o[0] = #; }`"), kLong},
      {"else ifs with barriers",
       shader("`var v# = 0;` if g.x == 0 {}` else if g.x == $ { v# = 1; }` workgroupBarrier();"), kLong},
      {"cases", shader("switch i {`case # { o[0] = #; }` default {} }"), kLong},
      {"statements", shader("var v = i;`v++;`"), kLong},
      {"statements with debug information", shader("var v = i;`v++;\n`"), kLong, 0, "", debug},
      {"empty statements", shader("`;{}`"), kLong},
      {"unreachable statements", shader("return; `o[0] = 1;`"), kLong},
      {"loops", shader("let b = g.x > 0; `while b{}` workgroupBarrier();"), kLong},
      {"breaks", shader("`var v# = g.x;` loop { `v#++; if v# > 9 { break; }` workgroupBarrier(); }"), kLong},
      {"lets", shader("let a0 = i; `let a$ = a# + 1;` o[a#] = 1;"), kLong},
      {"pointer lets", shader("var v = i; let p0 = &v; `let p$ = &*p#;` *p# = 1;"), kLong},
      {"assignments before a barrier", shader("var v0 = g.x; `var v$ = v#;` if v# > 0 { workgroupBarrier(); }"), kLong},
      {"aliases", shader("o[0] = T0(i);", "`alias T# = T$;` alias T# = u32;"), kLong},
      {"constants", shader("o[0] = c0;", "`const c# = c$ + 1;` const c# = 1u;"), kLong},
      {"overrides", shader("o[0] = c0;", overrides), kLong},
      {"open overrides", shader("w[0] = 1;", overrides + "var<workgroup> w: array<u32, c0 % 8 + 1>;"), kLong, 0, "",
       open},
      {"calls", shader("f0();", "`fn f#() { f$(); }` fn f#() { workgroupBarrier(); }"), kLong},
      {"doubling calls", shader("f0();", "`fn f#() { f$(); f$(); }` fn f#() { workgroupBarrier(); }"), kLong},
      {"calls with pointers",
       shader("var v = i; f0(&v);", "alias P = ptr<function, u32>; `fn f#(p: P) { f$(p); }` fn f#(p: P) { *p = 1; }"),
       kLong},
      {"variables down a call chain", shader("f0();", "`var<private> p#: u32; fn f#() { p#++; f$(); }` fn f#() {}"),
       kLong},
      {"structures", shader("`_ = S#(i);`", "`struct S# { a: u32 }`"), kLong},
      {"array types", shader("`{ var v: array<u32, $>; }`"), kLong},
      {"bindings", shader("`o[0] = b#;`", "`@group(1) @binding(#) var<uniform> b#: u32;`"), kLong},
      {"attributes", shader("`@diagnostic(off, a.b#)` {}"), kLong},
      {"directives", shader("", "`enable f16; diagnostic(off, a.b#);`"), kLong},
      {"assertions", shader("", "`const_assert # < $;`"), kLong},
      {"comparisons that look like templates", shader("let b = i > 0; _ = b`||i<i`;"), kLong},
      {"entry points", "`@fragment fn e#() {}`", kLong},
      {"long names", shader("let `é`a = S(`m`); o[0] = `é`a.`n`;", "const `m` = 1u; struct S { `n`: u32 }"), kHuge, 0,
       "", debug},
      {"long fraction", shader("o[0] = u32(1.`3`);"), kHuge},
      {"long run of zeros", shader("o[0] = u32(0x`0`1) + u32(0.`0`1e#) + u32(0x.`0`p0) + u32(1e`0`1);"), kHuge},
      {"nested comments", shader("`/*``*/`"), kHuge},
      {"long line", shader("// `é`\n"), kHuge, 0, "", debug},
  };
}

}  // namespace wgslc::test
