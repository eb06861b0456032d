// What the mutator writes into a shader. `$` stands for the text that is replaced, `#` for a name that the shader
// declares, `?` for a number, and `'` for a type. Backquotes part the choices.
#pragma once

#include <string_view>

namespace wgslc::fuzz {

inline constexpr std::string_view kNumbers =
    "0`1`2`3`4`0`1`2`7`16`31`32`33`64`255`256`4096`16384`65535`65536`0u`1u`2u`4u`32u`0i`1i`3i`-1`-2`2147483647`"
    "-2147483648`2147483648`4294967295`4294967295u`4294967296`1073741824`268435456`9223372036854775807`0.0`-0.0`0.5`"
    "1.0`2f`1h`65504.0`65520.0`1e-8`1e-45`3.4e38`3.5e38`1e308`0x1p-149`0x1.8p1";

inline constexpr std::string_view kTypes =
    "u32`i32`f32`u32`i32`f32`f16`bool`vec2f`vec3f`vec4f`vec3u`vec2i`vec3h`vec4h`vec2<bool>`mat2x2f`mat3x2f`mat4x3f`"
    "mat3x3h`mat4x2h`array<', 2>`array<', 3>`array<', ?>`array<'>`atomic<u32>`atomic<i32>`#";

inline constexpr std::string_view kExpressions =
    "#`#`?`true`false`($)`-$`!$`~$`*&$`&$`*$`($ + $)`($ - #)`($ * #)`($ / #)`(# / $)`($ / ?)`($ % #)`($ << ?)`"
    "($ >> u32(#))`($ & ?)`($ ^ #)`($ < #)`($ == $)`($ && #)`(false && $)`(true || $)`(bool(#) || $)`"
    "(# > 0 && $)`'($)`'()`vec2($).y`vec4($)[#]`vec3($)`array($, $)[#]`array($)[0]`array(array($))[0][#]`$[#]`$[?]`"
    "$.x`$.yx`$.xyz`$.#`#($)`#()`bitcast<'>($)`select($, $, bool(#))`min($, #)`clamp($, ?, #)`abs($)`frexp($).fract`"
    "modf($).whole`workgroupUniformLoad(&$)`arrayLength(&$)`atomicLoad(&$)`subgroupAdd($)`dpdx($)`"
    "bufferView<'>(&$, #)`bufferArrayView<array<'>>(&$, ?, #)";

inline constexpr std::string_view kStatements =
    "`$ $`{ $ }`if true { $ }`if false { $ }`if bool(#) { $ }`if bool(#) { $ } else { $ }`"
    "if bool(#) {} else if # > ? { $ } else if bool(#) { return; }`loop { $ break; }`loop { $ }`"
    "loop { if bool(#) { continue; } $ continuing { break if bool(#); } }`loop { continuing { $ break if true; } }`"
    "loop { break; continuing { $ } }`while bool(#) { $ }`for (var i = 0; i < ?; i++) { $ }`"
    "for (var i = 0u; i < u32(#); i += ?) { $ }`for ($ ; ) { break; }`switch i32(#) { case 1, 2 { $ } default { $ } }`"
    "switch ? { default { $ } }`switch u32(#) { case 0 { break; } case 1, default { $ continue; } }`"
    "$ return;`$ return #;`$ break;`$ continue;`$ discard;`$ workgroupBarrier();`$ if bool(#) { break; }`"
    "$ if bool(#) { continue; }`$ if bool(#) { return; }`$ if bool(#) { discard; }`$ _ = #;`$ _ = &#;`$ # = #;`"
    "$ # += #;`$ #++;`$ #[#] = #[#];`$ #.xy = #.yx;`$ #.zx *= ?;`$ *# = *#;`$ #();`$ #(#);`$ #(&#);`$ #(&#[#]);`"
    "$ #(&#.#, #);`$ let a = #;`$ let p = &#;`$ let p = &#[#];`$ var v = #;`$ var v: ';`$ const c = ?;`"
    "$ { var t = #; # = t; }`$ const_assert # == #;`@diagnostic(off, derivative_uniformity) { $ }";

inline constexpr std::string_view kDeclarations =
    "override o = ?;`override n: ';`@id(?) override d = # + ?;`override b = # > ?;`const k = '();`alias A = ';`"
    "struct T { a: ', b: ' }`struct P { @align(?) a: ', @size(?) b: ' }`var<private> g: ';`var<private> h = #;`"
    "var<workgroup> w: ';`var<workgroup> u: array<', #>;`var<immediate> im: ';`"
    "@group(1) @binding(0) var<uniform> ub: ';`@group(1) @binding(1) var<storage, read_write> sb: ';`"
    "@group(1) @binding(2) var<storage> rb: buffer;`fn f0() { _ = #; }`fn f1(a: ') -> ' { return a; }`"
    "fn f2(p: ptr<function, '>) { *p = *p; }`fn f3(p: ptr<storage, ', read_write>) { _ = *p; }`"
    "fn f4(p: ptr<workgroup, '>) { _ = *p; }`fn f5(p: ptr<uniform, '>) { _ = *p; }`"
    "@compute @workgroup_size(#) fn cs() { _ = #; }`@compute @workgroup_size(2) fn c2() { #(); }`"
    "@fragment fn fs() { #(); }`@fragment fn f6(@location(0) a: ') { _ = #; }`"
    "@vertex fn vs() -> @builtin(position) vec4f { _ = #; return vec4f(); }";

/// Words that can often take each other's place.
inline constexpr std::string_view kKin[] = {
    "+`-`*`/`%`&`|`^`<<`>>",
    "==`!=`<`<=`>`>=",
    "&&`||`&`|",
    "=`+=`-=`*=`/=`%=`&=`|=`^=`<<=`>>=",
    "let`var`const`override",
    "break`continue`return`discard",
    "function`private`workgroup`uniform`storage`immediate`storage, read_write",
    "read`write`read_write",
    "i32`u32`f32`f16`bool",
    "vec2`vec3`vec4",
    "x`y`z`w`xy`zyx`xxxx`rgb",
    "vertex`fragment`compute @workgroup_size(?)",
    "perspective`linear`flat`flat, either`linear, sample`perspective, centroid",
};

}  // namespace wgslc::fuzz
