// Shapes of WESL: at its limits, and with sizes whose product could be the cost.
#include <algorithm>

#include "base/limits.hpp"
#include "limits/shape.hpp"

namespace wgslc::test {
namespace {

constexpr size_t kSome = 20;

std::string file(std::string_view name, std::string_view text) {
  return "\n// file: " + std::string(name) + ".wesl\n" + std::string(text);
}

std::string root(std::string_view body, std::string_view declarations = "") {
  return file("main", shader(body, declarations));
}

Shapes wesl_limits() {
  return {
      {"chain of modules",
       root("o[0] = package::m0::c;") + "`" + file("m#", "const c = super::m$::c;") + "`" + file("m#", "const c = 1;"),
       limits::kModules - 2, limits::kModules - 1, "more modules than the limit"},
      {"chain of exports",
       root("o[0] = package::m0::c;") + "`" + file("m#", "public import super::m$::c;") + "`" +
           file("m#", "const c = 1;"),
       limits::kReExports, limits::kReExports + 1, "more often than the limit"},
      {"segments of a path", root("o[0] = package::`a::`m::c;") + file("`a/`m", "const c = 1;"),
       limits::kPathSegments - 3, limits::kPathSegments - 2, "more segments than the limit"},
      {"nested import groups", root("", "import `a::{`b`}`;"), limits::kPathSegments - 1, limits::kPathSegments,
       "imports are nested deeper"},
      {"leaves of a long import", root("", "import " + times(limits::kPathSegments - 1, "a::") + "{`b#,`};"), kSome,
       limits::kSegmentsInFile / limits::kPathSegments, "more segments in all"},
      {"nested conditions", root("@if(`!`true) o[0] = 1;"), limits::kExpressionDepth - 1, limits::kExpressionDepth,
       "expressions are nested deeper"},
      {"nested groups of statements", root("`@if(true) {` o[0] = 1; `}`"), limits::kStatementDepth - 1,
       limits::kStatementDepth, "blocks are nested deeper"},
      {"nested groups of declarations", root("", "`@if(true) {` const c = 1; `}`"), limits::kStatementDepth,
       limits::kStatementDepth + 1, "blocks are nested deeper"},
      {"uses of a long name by a short one",
       root("`_=c;`", "import package::m::" + times(50'000, "nn") + " as c;") +
           file("m", "const " + times(50'000, "nn") + " = 1;"),
       kSome, 200, "the linked text is longer than the limit"},
  };
}

Shapes wesl_products(Scale scale) {
  const size_t modules = std::min<size_t>(scale.width, 4000);
  const std::string long_name = times(scale.width, "nnnnnnnnnn");
  const std::string all_modules = times(modules, "import package::m?::*;");
  const std::string small_modules = times(modules, file("m?", "const c? = 1;"));
  return {
      {"imports of one module", root("`_=c#;`", "`import package::m::c#;`") + file("m", "`const c#=1;`"), kSome},
      {"one import again and again", root("_=c;", "`import package::m::c;`") + file("m", "const c=1;"), kSome},
      {"one long import again and again", root("", "import package::" + long_name + "::{`c,`};"), kSome},
      {"inline paths", root("`_=package::m::c;`") + file("m", "const c=1;"), kSome},
      {"paths through a long import",
       root("`_=m::c;`", "import package::" + long_name + " as m;") + file(long_name, "const c=1;"), kSome},
      {"names beside many wildcards", root("", all_modules + "`const d#:u32=c0;`") + small_modules, kSome},
      {"one wildcard again and again", root("_=c;", "`import package::m::*;`") + file("m", "const c=1;"), kSome},
      {"a wildcard in every module",
       root(times(modules, "_=package::m?::c?;")) + times(modules, file("m?", "import super::all::*; const c? = d0;")) +
           file("all", "`const d#=1;`"),
       kSome},
      {"names that hide imported ones", root("", "import package::m::*; `const c#=1;`") + file("m", "`const c#=1;`"),
       kSome, 0, "hides the one in"},
      {"filters for many imports",
       root("", "import package::m::*; `@diagnostic(off,wildcard_shadow) const c#=1;`") + file("m", "`const c#=1;`"),
       kSome},
      {"names that collide in a long module",
       root("`_=m::c#;`", "import package::" + long_name + " as m; `const c#=1;`") + file(long_name, "`const c#=1;`"),
       kSome},
      {"names that collide with made ones",
       root("`_=package::m::c#;`", "`const c#=1; const package_m_c#=1; const package_m_c#_2=1;`") +
           file("m", "`const c#=1;`"),
       kSome},
      {"locals that capture", root("", "import package::m::c as d; `fn f#(c:u32){_=d;}`") + file("m", "const c=1;"),
       kSome},
      {"filters for many functions",
       root("package::m::f();", times(scale.width, "diagnostic(off,a.r?);") + "`fn f#(){}`") + file("m", "fn f(){}"),
       kSome},
      {"chain of conditions", root("@if(F) o[0]=0; `@elif(F#) o[0]=1;` @else o[0]=2;"), kSome},
      {"long condition", root("@if(F`||F#`) o[0]=1;"), kSome},
      {"hidden locals of one name", root("let v=1u; `@if(F) let v=2u; _=v;`"), kSome},
      {"hidden members", root("", "struct S { `@if(F) m:u32,` m:u32 }"), kSome},
      {"statements in deep groups", root(times(scale.depth, "@if(true){") + "`_=i;`" + times(scale.depth, "}")), kSome},
      {"declarations in deep groups",
       root("", times(scale.depth, "@if(true){") + "`const c#=1;`" + times(scale.depth, "}")), kSome},
      {"comments around hidden statements", root("`/**/@if(F)/**/_=i;/**/`"), kSome},
      {"missing items of a large module", root("`_=package::m::e#;`") + file("m", "`const c#=1;`"), 0, kSome,
       "has no 'e0'"},
      {"unknown names beside many imports", root(times(900, "_=e?;"), "import a::{`c#,`};"), 0, kSome,
       "'e0' is not declared"},
      {"missing modules", root("`_=package::m#::c;`"), 0, kSome, "cannot find the module"},
  };
}

}  // namespace

Shapes wesl_shapes(Scale scale) {
  Shapes all = wesl_limits();
  for (Shape& shape : wesl_products(scale)) all.push_back(std::move(shape));
  for (Shape& shape : all) shape.name = "wesl " + shape.name;
  return all;
}

}  // namespace wgslc::test
