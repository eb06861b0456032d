"""A host fills the structures of `--format c` and `--format rust` by name, and a shader finds each value by name."""

import os
import random
import re
import shutil
import struct
from pathlib import Path

import pytest

WARNINGS = ["-Wall", "-Wextra", "-Werror", "-pedantic"]
C = [os.environ.get("CC", "cc"), "-xc", *WARNINGS]
CXX = [os.environ.get("CXX", "c++"), "-xc++", *WARNINGS]
# The oldest version that the declarations are for, and the newest.
COMPILERS = {
    "c": [[*C, "-std=c11"], [*C, "-std=c23"]],
    "c++": [[*CXX, "-std=c++11"], [*CXX, "-std=c++23"]],
    "rust": [["rustc", "-Dwarnings", f"--edition={year}"] for year in (2021, 2024)],
}


@pytest.fixture(params=COMPILERS)
def language(request):
    if not shutil.which(COMPILERS[request.param][0][0]) and "WGSLC_NO_SKIPS" not in os.environ:
        pytest.skip("its compiler is not installed")
    return request.param


@pytest.fixture
def run_host(run, wgslc, language):
    """Runs the statements in a program that has the shader's declarations, and gives what it writes."""

    def run_host(shader, statements, *options):
        Path("a.wgsl").write_text(shader)
        wgslc("reflect", "a.wgsl", "--native", "--format", language.removesuffix("++"), "-o", "made", *options)
        if language == "rust":
            Path("host").write_text(f'include!("made");\nfn main() {{\n{statements}\n}}')
        else:
            Path("host").write_text(f'#include <stdio.h>\n#include "made"\nint main(void) {{\n{statements}\n}}\n')
        for compiler in COMPILERS[language]:
            run(*compiler, "host", "-o", "program")
        return run("./program").stdout

    return run_host


class Layouts:
    """Random structures. A type is its spelling, and the path and scalar of each number in it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.declarations = []

    def any_type(self, depth):
        choose = self.random.choice
        kind = choose(["scalar", "vector", "vector", "matrix", *(["array", "structure"] * 2 if depth else [])])
        if kind == "structure":
            return self.structure(depth - 1, self.random.randint(1, 4))
        count = self.random.randint(2, 4)
        if kind == "array":
            name, leaves = self.any_type(depth - 1)
            return f"array<{name}, {count - 1}>", repeated(leaves, count - 1)
        scalar = choose(["f32", "f16"] if kind == "matrix" else ["f32", "f16", "i32", "u32", "u64"])
        leaves = [("", scalar)]
        if kind == "scalar":
            return scalar, leaves
        if kind == "vector":
            return f"vec{count}<{scalar}>", repeated(leaves, count)
        rows = self.random.randint(2, 4)
        return f"mat{count}x{rows}<{scalar}>", repeated(repeated(leaves, rows), count)

    def structure(self, depth, count):
        members, leaves = [], []
        for index in range(count):
            name, inner = self.any_type(depth)
            is_small = "array" not in name and not name.startswith("S")
            attribute = self.random.choice(["", "", "", "@align(64) ", "@size(96) " if is_small else ""])
            members.append(f"{attribute}m{index}: {name}")
            leaves += [(f".m{index}{path}", scalar) for path, scalar in inner]
        self.declarations.append(f"struct S{len(self.declarations)} {{ {', '.join(members)} }}")
        return f"S{len(self.declarations) - 1}", leaves


def repeated(leaves, count):
    return [(f"[{index}]{path}", scalar) for index in range(count) for path, scalar in leaves]


def literal(number, scalar):
    if scalar == "f16":
        return struct.unpack("H", struct.pack("e", number))[0]
    return float(number) if scalar == "f32" else number


@pytest.mark.parametrize("seed", range(3))
def test_a_shader_reads_what_the_host_wrote(run, build, run_host, language, seed):
    layouts = Layouts(seed)
    root, leaves = layouts.structure(depth=3, count=24)
    numbers = [1 + index % 2000 for index in range(len(leaves))]
    reads = "\n".join(f"output[{index}] = u32(input{path});" for index, (path, _) in enumerate(leaves))
    shader = f"""enable f16;
        {" ".join(layouts.declarations)}
        @group(0) @binding(0) var<storage> input: {root};
        @group(0) @binding(1) var<storage, read_write> output: array<u32>;
        @compute @workgroup_size(1) fn main() {{ {reads} }}"""
    writes = "\n".join(f"s{path} = {literal(n, scalar)};" for n, (path, scalar) in zip(numbers, leaves, strict=True))
    if language == "rust":
        bytes_of = "unsafe { std::slice::from_raw_parts(&raw const s as *const u8, size_of_val(&s)) }"
        output = f"std::io::Write::write_all(&mut std::io::stdout(), {bytes_of}).unwrap();"
        program = f"let mut s = {root}::default();\n{writes}\n{output}"
    else:
        program = f"static {root} s;\n{writes}\nfwrite(&s, sizeof s, 1, stdout);"
    Path("bytes").write_bytes(run_host(shader, program))
    # A uniform buffer has other forms in SPIR-V, and others again where an index is known only at run time.
    in_uniform = shader.replace("var<storage> input", "var<uniform> input")
    indexed = re.sub(r"(?<!output)\[(\d+)\]", r"[\1 + group.x]", in_uniform)
    for text in shader, in_uniform, indexed.replace("main()", "main(@builtin(workgroup_id) group: vec3u)"):
        Path("a.wgsl").write_text(text)
        found = run(build / "tests/host_structures/read_back", "a.wgsl", "bytes", str(len(leaves))).out
        assert [int(word) for word in found.split()] == numbers


def printing(language, *expressions):
    if language == "rust":
        return "".join(f'print!("{{}} ", {expression});' for expression in expressions)
    return "".join(f'printf("%d ", (int)({expression}));' for expression in expressions)


def test_keywords_and_names_that_collide_compile(run_host, language):
    shader = """
        struct int { int: u32, int_: u32, char: vec3f, box: u32, _pad8: u32, errno: u32, dyn: f32, uint32_t: u32 }
        struct int_ { int: int, int_: array<int, 2> }
        struct Default { größe: u32, tail: array<int_> }
        struct A_SET { x: u32 }
        @group(2) @binding(0) var<storage> a: Default;
        @group(3) @binding(1) var<storage> A: A_SET;
        @compute @workgroup_size(1) fn main() { _ = a.größe + A.x; }"""
    size = "size_of::<A_SET>()" if language == "rust" else "sizeof(A_SET)"
    assert run_host(shader, printing(language, size, "A_SET_", "A_SET_2")) == b"4 2 3 "


def test_constants(run_host, language):
    shader = """
        @id(7) override gain = 1.0;
        @group(1) @binding(2) var<uniform> viewProj: mat4x4f;
        @vertex fn vs(@location(3) corner: vec4f) -> @builtin(position) vec4f { return viewProj * corner * gain; }
        @fragment fn fs() -> @location(4) vec4f { return vec4f(); }
        @compute @workgroup_size(5, 6) fn cs() {}"""
    names = [
        "VIEW_PROJ_SET",
        "VIEW_PROJ_BINDING",
        "VS_IN_CORNER_LOCATION",
        "FS_OUT_LOCATION",
        "CS_WORKGROUP_SIZE_X",
        "CS_WORKGROUP_SIZE_Y",
        "GAIN_SPEC_ID",
    ]
    assert (
        run_host(shader, printing(language, *(f"SKY_{name}" for name in names)), "--prefix=sky_") == b"1 2 3 4 5 6 7 "
    )
