// Shapes that meet a stated limit: deep nesting, long lists, and things that double at each level.
#include <utility>

#include "lang/names.hpp"
#include "limits/shape.hpp"

namespace wgslc::test {
namespace {

const std::string kDeepBlocks = "blocks are nested deeper than the limit of 255";
const std::string kDeepExpressions = "expressions are nested deeper than the limit of 255";
const std::string kDeepType = "is nested deeper than the limit of 64";
const std::string kLargeType = "is larger than the limit of 4294967295 bytes";
const std::string kManyWords = "more words than the limit of 16777216";
const std::string kStorage = "@group(0) @binding(1) var<storage, read_write> s: ";

// `most` compiles, and one more does not.
Shape up_to(size_t most, std::string name, std::string pattern, std::string message, PipelineOptions options = {}) {
  return {std::move(name), std::move(pattern), most, most + 1, std::move(message), std::move(options)};
}

Shapes statements() {
  const auto nest = [](std::string name, const std::string& open, const std::string& close) {
    return up_to(254, std::move(name), shader("var v = g.x;`" + open + "` v++; workgroupBarrier(); `" + close + "`"),
                 kDeepBlocks);
  };
  return {
      nest("nested blocks", "{", "}"),
      nest("nested ifs", "if v > # {", "}"),
      nest("nested elses", "if v > # {} else {", "}"),
      nest("nested loops", "loop {", "break; }"),
      nest("nested whiles", "while v < # {", "}"),
      nest("nested fors", "for (var k = 0u; k < v; k++) {", "}"),
      nest("nested switches", "switch v { case 1 {} default {", "}}"),
      nest("nested filters", "@diagnostic(off, derivative_uniformity) {", "}"),
      up_to(127, "nested continuings", shader("`loop { continuing {` `break if i > 0; }}`"), kDeepBlocks),
      {"nested else if chains", shader("`if i == 0 {}" + times(20, " else if i == ' {}") + " else {` `}`"), 3, 49,
       "more levels of control flow than the limit of 1023"},
  };
}

Shapes expressions() {
  const std::string types = "struct S { a: u32 } fn f(a: u32) -> u32 { return a; }";
  const auto nest = [&](size_t most, std::string name, const std::string& open, const std::string& close) {
    return up_to(most, std::move(name), shader("o[0] = `" + open + "`i`" + close + "`;", types), kDeepExpressions);
  };
  // A type's levels are worked through at the bottom of the deepest expression in the deepest block.
  const std::string deep_type = "alias T0 = u32;" + times(64, "struct T' { a: T? }") + kStorage + "T64;" +
                                "const c0 = 1;" + times(63, "const c' = array(c?);") +
                                "fn f(a: u32) -> u32 { return a; } fn h(t: T64) -> u32 { s = t; return 1; }";
  const auto together = [&](std::string name, const std::string& block, const std::string& open) {
    const std::string body = "_ = `" + open + "`h(s) + h(T64()) + u32(array(c63, c63)[i]" + times(63, "[0]") + ")`)`;";
    return up_to(252, std::move(name), shader("{`" + block + "{`" + body + "`}`}", deep_type), kDeepExpressions);
  };
  return {
      nest(254, "nested parentheses", "(", ")"),
      nest(254, "nested complements", "~", ""),
      nest(254, "nested sums", "i + (", ")"),
      nest(254, "nested indices", "o[", "]"),
      nest(254, "nested calls", "f(", ")"),
      nest(254, "nested builtins", "max(i, ", ")"),
      nest(254, "nested structure constructors", "S(", ").a"),
      nest(254, "nested array constructors", "array(1, ", ")[i]"),
      nest(254, "nested bitcasts", "bitcast<u32>(", ")"),
      up_to(127, "nested indirections", shader("var v = i; o[0] = `*&`v;"), kDeepExpressions),
      up_to(254, "nested short circuits", shader("let b = i > 0; _ = `b && (`b`)`;"), kDeepExpressions),
      up_to(254, "nested overrides", shader("o[0] = v;", "override n = 1u; override v = `n + (`n`)`;"),
            kDeepExpressions, {.spec_constants = true}),
      {"nested templates", shader("var v: `array<`u32`, 1>`;"), 64, 256, kDeepExpressions},
      up_to(254, "nested element counts", shader("_ = `array<u32, 1 + `1`>()[0]`;"), kDeepExpressions),
      together("everything nested in ifs", "if i > #", "f("),
      together("every precedence nested in loops", "while i > #", "u32(i == 0 || i < i + i * "),
      together("everything nested in loops", "for (var k = 0u; k < i; k++)", "i + i * max(i, "),
  };
}

Shapes types() {
  const std::string arrays = "alias T0 = u32; `alias T$ = array<T#, 1>;`";
  const std::string structures = "alias T0 = u32; `struct T$ { a: T# }`";
  const std::string doubling = "alias T0 = u32; `struct T$ { a: T#, b: T# }`";
  const PipelineOptions any_size{.max_workgroup_storage = UINT32_MAX};
  return {
      up_to(64, "deep arrays", shader("var v: T#; v`[i]` = 1;", arrays), kDeepType),
      up_to(64, "deep structures", shader("var v: T#; v`.a` = 1;", structures), kDeepType),
      up_to(64, "deep constants", shader("var v = c#;", "const c0 = 1; `const c$ = array(c#);`"), kDeepType),
      up_to(64, "deep workgroup arrays", shader("_ = w;", arrays + "var<workgroup> w: T#;"), kDeepType),
      up_to(64, "deep storage arrays", shader("s = s;", arrays + kStorage + "T#;"), kDeepType),
      up_to(64, "deep storage structures", shader("s = s;", structures + kStorage + "T#;"), kDeepType),
      up_to(29, "doubling arrays", shader("s = s;", "alias T0 = u32; `alias T$ = array<T#, 2>;`" + kStorage + "u32;"),
            kLargeType),
      up_to(29, "doubling structures", shader("", doubling), kLargeType),
      {"doubling constants", shader("var v = c#;", "const c0 = 1; `const c$ = array(c#, c#);`"), 29, 30, kLargeType},
      {"doubling copies", shader("s = s;", doubling + kStorage + "T#;"), 8, 29, kManyWords},
      {"doubling zeroing",
       shader("_ = &w;", "alias T0 = atomic<u32>; `struct T$ { a: T#, b: T# }` var<workgroup> w: T#;"), 8, 29,
       kManyWords, any_size},
      up_to(1'073'741'823, "long array", shader("s[i] = 1;", kStorage + "array<u32, #>;"), kLargeType),
      {"array of 2 to the 64 bytes", shader("", "alias A = array<array<u32, 1073741823>, #u>;"), 1, UINT32_MAX,
       kLargeType},
      {"array of 2 to the 32 elements", shader("", "alias A = array<u32, #>;"), 1, (size_t{1} << 32) + 1,
       "does not fit in 'i32'"},
      up_to(2'147'483'644, "sized members", shader("", "struct S { @size(2147483648u) a: u32, @size(#) b: u32 }"),
            kLargeType),
      up_to(3, "aligned members", shader("", "struct S { `@align(1073741824) a#: u32,` }"), kLargeType),
      up_to(1'073'741'820, "workgroup array sized by an override",
            shader("w[i] = 1;", "override n = #u; var<workgroup> w: array<u32, n>;"), "over the limit of 4294967295",
            any_size),
      {"workgroup sizes that pass 64 bits",
       shader("`_ = &w#;`", "override n = 4294967295u; `var<workgroup> w#: array<array<u32, 1073741823>, n>;`"), 0, 5,
       "over the limit of 16384"},
      {"huge workgroup", "var<workgroup> w: array<u32, 9>; @compute @workgroup_size(#u, #u, #u) fn f() { w[0] = 1; }",
       1290, size_t{1} << 22, "invocations in a workgroup, over the limit of 2147483647"},
  };
}

Shapes lists() {
  const std::string paths = "alias T0 = u32; `struct T$ { a: T#, b: T# }` var<private> v: T#;";
  const std::string tables = "`var<private> p#: u32;`";
  return {
      up_to(16'383, "members", shader("s.m0 = 1;", "struct S { `m#: u32,` }" + kStorage + "S;"),
            "more members than the limit of 16383"),
      up_to(255, "parameters", shader("f(`i,`);", "fn f(`a#: u32,`) {}"), "more parameters than the limit of 255"),
      up_to(127, "parameters with indices",
            shader("var v: array<u32, 2>; f(`&v[i],`);", "fn f(`a#: ptr<function, u32>,`) {}"),
            "counting the indices of pointers, than the limit of 255"),
      up_to(65'532, "constructor arguments", shader("o[0] = array(`1u,`)[i]; _ = array(`i,`);"),
            "more arguments than the limit of 65532"),
      up_to(16'382, "case selectors", shader("switch i { case `#,` {} default {} }"),
            "more case selectors than the limit of 16383"),
      up_to(65'532, "module scope variables", shader("`p# = 1;` o[0] = i;", tables),
            "more module-scope variables than the limit of 65535"),
      {"variables of an entry point",
       shader("`p# = 1;`", tables),
       100,
       65'530,
       "than the limit of 65535",
       {.target = TargetEnv::vulkan1_3}},
      {"local variables", shader("`{var v=i;}`"), 100, 524'288,
       "more variables in one function than the limit of 524287"},
      up_to(262'127, "long entry point name", "@compute @workgroup_size(1) fn `e`() {}", "than the limit of 65535"),
      up_to(
          12, "doubling specializations",
          shader("f#(&v);",
                 paths + "fn f0(p: ptr<private, T0>) { *p = 1; } `fn f$(p: ptr<private, T$>) { f#(&p.a); f#(&p.b); }`"),
          "than the limit of 4096 copies"),
      up_to((1 << 24) - 1 - shader("").size(), "long source", shader("` `"), "longer than the limit of 16777215 bytes"),
  };
}

// Declarations whose names all want the same few slots of the lexer's table.
std::string colliding_names(size_t count) {
  std::string text;
  for (size_t number = 0; count > 0; ++number) {
    const std::string name = "a" + std::to_string(number);
    if (NameKey::of(name).hash() >> 60 != 0) continue;
    text += "const " + name + " = 1;";
    --count;
  }
  return text;
}

Shapes work() {
  const std::string steps = " exceeds the limit of 30000000 steps";
  const std::string writing = "writing its functions, with their copies," + steps;
  const auto copies = [](const std::string& body, const std::string& declarations = "") {
    return shader(times(4000, "f(&p?);"),
                  declarations + times(4000, "var<private> p?: u32;") + "fn f(p: ptr<private, u32>) {" + body + "}");
  };
  const std::string deep = "struct S0 { a: u32 }" + times(61, "struct S' { a: S? }") + "var<private> s: S61;";
  const std::string members = times(62, ".a");
  const std::string callee = "fn take(" + times(255, "p?: ptr<private, u32>,") + ") {}";
  return {
      {"steps of colliding names", colliding_names(16'000), 0, 1, "telling names apart" + steps},
      {"steps of reaching", "`@fragment fn e#() { f(); } var<private> p#: u32;` fn f() { `p# = 1;` }", 10, 6000,
       "finding what each entry point uses" + steps},
      {"steps of finding sizes",
       "`@compute @workgroup_size(1) fn e#() { _ = &w; }` override n: u32; var<workgroup> w: array<u32, n`+n`>;",
       0,
       8000,
       "finding the overrides that sizes depend on" + steps,
       {.spec_constants = true}},
      {"steps of reflection",
       "`@fragment fn e#() { f(); }` fn f() { _ = b" + times(20'000, "b") + "; } @group(0) @binding(0) var<uniform> b" +
           times(20'000, "b") + ": u32;",
       10, 20'000, "reflection" + steps},
      {"steps of uniformity",
       shader("", "fn f(" + times(255, "p?: ptr<function, u32>,") + ") { workgroupBarrier(); `if true{return;}` }"), 10,
       500'000, "the uniformity analysis" + steps},
      {"steps of aliasing", shader("`f(&p#);`", "`var<private> p#: u32;` fn f(p: ptr<private, u32>) { *p = 1; }"), 10,
       80'000, "the alias analysis" + steps},
      {"steps of interfaces", "struct S {" + times(1000, "@location(?) m?: f32,") + "} `@fragment fn e#(s: S) {}`", 1,
       30'000, "checking the inputs and outputs of entry points" + steps},
      {"constant components", shader("`_=mat4x4(v,v,v,v);`", "const v = vec4f();"), 10, 133'000,
       "more components than the limit of 2097152"},
      {"constant operations", "enable f16;" + shader("`_=determinant(m);`", "const m = mat4x4h();"), 10, 70'000,
       "more operations than the limit of 4194304"},
      {"copied instructions", copies("var a: array<u32, 2>; `_=&a[0];`"), 0, 5000, writing},
      {"copied pointer arguments",
       copies("let q = &s" + members + "; `take(" + times(255, "q,") + ");`", deep + callee), 0, 100, writing},
      {"copied proofs",
       copies("var a: array<u32, 64>; let x0 = *p & 1;" + times(4, "let x' = x? + x?;") + "`_=&a[x4];`"), 0, 1500,
       writing},
      {"copied paths",
       shader("`{let q = &w.m#" + members + "; take(" + times(255, "q,") + ");}`",
              deep + callee + "struct W {`m#: S61,`} var<private> w: W;"),
       2, 2500, writing},
      {"calls with many deep pointers",
       shader("let q = &s" + members + "; `take(" + times(255, "q,") + ");`", deep + callee), 10},
  };
}

}  // namespace

Shapes limit_shapes() {
  Shapes all;
  for (const Shapes& some : {statements(), expressions(), types(), lists(), work()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace wgslc::test
