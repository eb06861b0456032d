"""Generated shaders. Each shape grows in one direction, in proportion to n."""

from collections.abc import Callable

OUT = "@group(0) @binding(0) var<storage, read_write> o: array<u32>;\n"


def each(n: int, text: str) -> str:
    """n copies of the text, where `#` counts from 0 and `$` from 1. Numbers have one width, so that sizes scale."""
    return "".join(text.replace("#", str(100000 + i)).replace("$", str(100001 + i)) for i in range(n))


def main(body: str, declarations: str = "") -> str:
    return (
        f"{OUT}{declarations}@compute @workgroup_size(64)\n"
        f"fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) g: vec3u) {{\n{body}\n}}\n"
    )


def chain(n: int, link: str, end: str, use: str) -> str:
    """Declarations that each refer to the next. `use` refers to the first."""
    return main(each(1, use), each(n, link) + end.replace("#", str(100000 + n)))


SHAPES: dict[str, Callable[[int], str]] = {
    "many functions": lambda n: main(each(n, "f#(i);\n"), each(n, "fn f#(a: u32) { o[a] = a * # + 1; }\n")),
    "one long function": lambda n: main(each(n, "o[#] = o[i] * 3 + i;\n")),
    "many lets": lambda n: main(each(1, "let a# = i;\n") + each(n, "let a$ = a# * 3 + i;\n")),
    "locals under branches with barriers": lambda n: main(
        each(n, "var v# = g.x;\n") + each(n, "if v# > 2 { v# += 1; workgroupBarrier(); }\n")
    ),
    "locals under loops with barriers": lambda n: main(
        each(n, "var v# = g.x;\n") + each(n, "while v# < 9 { v# += 1; workgroupBarrier(); }\n")
    ),
    "many breaks from one loop": lambda n: main(
        each(n, "var v# = g.x;\n") + "loop {\n" + each(n, "v# += 1; if v# > 9 { break; }\n") + "workgroupBarrier(); }"
    ),
    "else-if chain": lambda n: main("if i == 0 {}\n" + each(n, "else if i == # { o[i] = #; }\n")),
    "switch cases": lambda n: main("switch i {\n" + each(n, "case #: { o[i] = o[#] + 2 * o[$]; }\n") + "default: {} }"),
    "long sum": lambda n: main("o[0] = i" + each(n, " + i * #") + ";"),
    "long && chain": lambda n: main("if i > 0" + each(n, " && i != #") + " { o[0] = 1; }"),
    "call chain": lambda n: chain(n, "fn f#() { f$(); }\n", "fn f#() { workgroupBarrier(); }\n", "f#();"),
    "pointer call chain": lambda n: chain(
        n,
        "fn f#(p: ptr<function, u32>) { *p += 1; f$(p); }\n",
        "fn f#(p: ptr<function, u32>) { o[0] = *p; }\n",
        "var v = i; f#(&v);",
    ),
    "constant chain": lambda n: chain(n, "const c# = c$ + 1;\n", "const c# = 1u;\n", "o[0] = c#;"),
    "override chain": lambda n: chain(n, "override c# = c$ + 1;\n", "override c# = 1u;\n", "o[0] = c#;"),
    "alias chain": lambda n: chain(n, "alias T# = T$;\n", "alias T# = u32;\n", "o[0] = T#(i);"),
    "many structures": lambda n: main(
        each(n, "o[i] = S#(i, vec2f()).a;\n"), each(n, "struct S# { a: u32, b: vec2f }\n")
    ),
    "many array types": lambda n: main("", each(n, "alias A# = array<vec4f, #>;\n")),
    "many globals": lambda n: main(each(n, "o[i] += p#;\n"), each(n, "var<private> p#: u32 = #;\n")),
    "globals down a call chain": lambda n: chain(
        n, "var<private> p#: u32;\nfn f#() { p# += 1; f$(); }\n", "fn f#() {}\n", "f#();"
    ),
    "many bindings": lambda n: main(each(n, "o[i] += b#;\n"), each(n, "@group(1) @binding(#) var<uniform> b#: u32;\n")),
    "constant table": lambda n: main("o[0] = table[i];", "const table = array(" + each(n, "1000000 + #u, ") + ");\n"),
    "many entry points": lambda n: OUT + each(n, "@compute @workgroup_size(1) fn e#() { o[0] = #; }\n"),
    "entry points on one call chain": lambda n: chain(
        n, "fn f#() { f$(); }\n@compute @workgroup_size(1) fn e#() { f#(); }\n", "fn f#() { o[0] = 1; }\n", ""
    ),
    "warnings on one line": lambda n: (
        "diagnostic(warning, derivative_uniformity);"
        + each(n, "fn f#(x: f32) { if dpdx(x) > 0 { _ = dpdx(x); } } ")
        + main("")
    ),
    "errors on one line": lambda n: main(each(n, "let a#: u32 = true; ")),
    "misspelt names": lambda n: main(each(n, "o[0] = valeu#;\n"), each(n, "const value# = 1;\n")),
    "comments": lambda n: main(each(n, "/* # /* nested */ */ // é\n")),
}


def generate(shape: str, size: int) -> str:
    """The shape at about this many bytes."""
    make = SHAPES[shape]
    return make(size // (len(make(2)) - len(make(1))))
