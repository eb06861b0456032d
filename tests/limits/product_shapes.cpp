// Shapes whose cost could be the product of two sizes: something large, used many times.
#include <algorithm>

#include "limits/shape.hpp"

namespace wgslc::test {
namespace {

constexpr size_t kFew = 3;

Shapes uses_of_deep_things(size_t depth) {
  const size_t levels = std::min<size_t>(depth, 63);  // Of a type.
  const std::string last = std::to_string(levels);
  const std::string deep = "alias T0 = u32;" + times(levels, "alias T' = array<T?, 1>;") + "alias T = T" + last + ";";
  const std::string constant = "const c0 = 1;" + times(levels, "const c' = array(c?);") + "const c = c" + last + ";";
  const std::string pointer = "var v: T; let p = &v" + times(levels, "[i]") + ";";
  const std::string chain = "if b {}" + times(3, " else if b {}") + " else {";
  const std::string loops = times(depth, "while b {");
  const std::string ends = times(depth, "}");
  const std::string b = "let b = g.x > 0;";
  return {
      {"loads through a deep pointer", shader(pointer + "_ = i`+*p`;", deep), kFew},
      {"calls with a deep pointer", shader(pointer + "`f(p);`", deep + "fn f(p: ptr<function, u32>) { *p = 1; }"),
       kFew},
      {"deep pointer in deep loops", shader(b + pointer + loops + "`*p=1;`" + ends + "workgroupBarrier();", deep),
       kFew},
      {"conversions of a deep constant",
       shader("`_ = array(t" + times(50, ",c") + ");`", deep + constant + "const t = T();"), kFew},
      {"indexing of a deep constant", shader("`_=c[i];`", constant), kFew},
      {"members of a deep type", shader("", deep + "`struct S# {" + times(20, "m?:T,") + "}`"), kFew},
      {"breaks out of deep ifs", shader(b + "loop {" + times(depth, chain) + "`if b{break;}`" + ends + "break; }"),
       kFew},
      {"statements in deep loops", shader(b + "var v = 0;" + loops + "`v++;`" + ends), kFew},
      {"wide calls in deep loops",
       shader(b + loops + "`f(" + times(255, "b,") + ");`" + ends, "fn f(" + times(255, "a?: bool,") + ") {}"), kFew},
      {"wide calls in deep loops with a barrier",
       shader(b + loops + "`f(" + times(255, "b,") + ");`" + ends + "workgroupBarrier();",
              "fn f(" + times(255, "a?: bool,") + ") {}"),
       kFew},
      {"variables in deep loops", shader(b + "`var v#=0;`" + loops + "`v#++;`" + ends + "workgroupBarrier();"), kFew},
      {"variables in deep ifs",
       shader(b + "`var v#=0;`" + times(depth, "if b {") + "`v#++;`" + ends + "workgroupBarrier();"), kFew},
      {"loops on a long condition", shader("let a0 = i > 0; `let a$=!a#;` let a = a#; `while a{}`"), kFew},
      {"indices with long proofs",
       shader("var v: array<u32, 4>; let a0 = i;" + times(20, "let a' = a? + a?;") + "let a = a20; _ = i`+v[a]`;"),
       kFew},
  };
}

Shapes uses_of_wide_things(Scale scale) {
  const std::string wide = "struct S {" + times(scale.width, "m?: u32,") + "}";
  const std::string matrix = "const m = mat4x4(" + times(16, "?,") + ");";
  const std::string outputs = "struct S {" + times(scale.width, "@location(?) m?: f32,") + "}";
  const std::string pointers = times(scale.depth, "p?: ptr<function, u32>,");
  return {
      {"copies of a wide structure", shader("`s=s;`", wide + "@group(0) @binding(1) var<storage, read_write> s: S;"),
       1},
      {"conversions of a matrix", shader("let t = mat4x4f(); `_ = array(t" + times(scale.width, ",m") + ");`", matrix),
       kFew},
      {"uses of a matrix",
       shader("let t = mat4x4f(); const c = mat4x4f(m); `_ = array(t" + times(scale.width, ",c") + ");`", matrix),
       kFew},
      {"uses of a matrix in copies of a function",
       shader(times(scale.depth, "f(&p?);"), times(scale.depth, "var<private> p?: u32;") + "const m = mat4x4f(" +
                                                 times(16, "?,") +
                                                 "); fn f(p: ptr<private, u32>) { let z = m * f32(*p); `_ = array(z" +
                                                 times(scale.width, ",m") + ");` }"),
       kFew},
      {"uses of a wide constant", shader("`_=c[i];`", "const c = array(" + times(4 * scale.width, "?,") + ");"), kFew},
      {"returns of wide outputs", outputs + "@fragment fn f() -> S { let s = S(); `if true{return s;}` return s; }",
       kFew},
      {"calls that mix many pointers",
       shader(times(scale.depth, "var v? = 0u; let p? = &v?;") + "`f(" + times(scale.depth, "p?,") +
                  ");` workgroupBarrier();",
              "fn f(" + pointers + ") { let sum = 0" + times(scale.depth, " + *p?") + ";" +
                  times(scale.depth, "*p? = sum;") + "}"),
       kFew},
      {"copies of a long function",
       shader(times(100, "f(&p?);"),
              times(100, "var<private> p?: u32;") + "fn f(p: ptr<private, u32>) { `_ = &*p; *p = 1;` }"),
       kFew},
      {"copies of a function with a long name",
       shader(times(scale.width / 4, "f(&p?);"),
              times(scale.width / 4, "var<private> p?: u32;") + "fn f(p: ptr<private, u32>) { let `x` = *p; }"),
       kFew,
       0,
       "",
       {.debug_info = DebugInfo::full}},
  };
}

Shapes shared_by_entry_points(size_t width) {
  const std::string entries = "`@compute @workgroup_size(1) fn e#() { f(); }`";
  const std::string variables = "`var<private> p#: u32;` fn f() { `p# = 1;` }";
  const std::string fragments = "`@fragment fn e#() {}`";
  return {
      {"entry points on one call chain", entries + "fn f() { f0(); } `fn f#() { f$(); }` fn f#() {}", kFew},
      {"entry points on one long function", entries + "fn f() { var v = 0; `v++;v++;v++;` }", kFew},
      {"entry points on a function that emits nothing",
       entries + "fn f() { var v = g; `_=&v[0];` } const g = array(1);", kFew},
      {"entry points on many variables", entries + variables, kFew, 0, "", {.target = TargetEnv::vulkan1_3}},
      {"entry points on many overrides", entries + "`override n# = 1;` fn f() { `_ = n#;` }", kFew},
      {"entry points on unsized variables",
       entries + "override n: u32;" + times(100, "var<workgroup> w?: array<u32, n>;") + "fn f() {" +
           times(100, "_ = &w?;") + "}",
       kFew,
       0,
       "",
       {.spec_constants = true}},
      {"entry points on a long size",
       entries + "override n: u32; var<workgroup> w: array<u32, n`+n`>; fn f() { _ = &w; }",
       kFew,
       0,
       "",
       {.spec_constants = true}},
      {"entry points with wide inputs",
       "struct S {" + times(width, "@location(?) m?: f32,") + "} `@fragment fn e#(s: S) {}`", kFew},
      {"entry points on long member names",
       entries + "struct S {" + times(width / 16, std::string(1000, 'm') + "?: u32,") + "} fn f() { var s: S; }", kFew},
      {"entry points on a deep proof",
       entries + "fn f() { var v: array<u32, 4>; let a0 = 1u;" + times(20, "let a' = a? + a?;") +
           times(100, "_ = &v[a20];") + "}",
       kFew},
      {"entry points with a long binding name",
       entries + "@group(0) @binding(0) var<uniform> `uuuu`: u32; fn f() { _ = `uuuu`; }", kFew},
      {"entry points beside open overrides",
       fragments + "override n = 1f; @fragment fn f() { _ = n`+n+n`; }",
       kFew,
       0,
       "",
       {.spec_constants = true}},
      {"entry points beside fixed overrides", fragments + "override n = 1f; @fragment fn f() { _ = n`+n+n`; }", kFew},
      {"entry points with debug information", fragments, kFew, 0, "", {.debug_info = DebugInfo::full}},
      {"entry points on clashing bindings",
       entries + variables + "@group(0) @binding(0) var a: sampler; @group(0) @binding(0) var b: sampler;", kFew},
  };
}

}  // namespace

Shapes product_shapes(Scale scale) {
  Shapes all;
  for (const Shapes& some :
       {uses_of_deep_things(scale.depth), uses_of_wide_things(scale), shared_by_entry_points(scale.width)}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace wgslc::test
