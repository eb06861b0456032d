"""`--depfile`, as Make, Ninja and `wgslc_add_shaders` read it."""

import os
import time
from pathlib import Path

import pytest
from samples import write

AWKWARD = "my inc/$a#b:c é.wgsl"
ROOT = f'#include "{AWKWARD}"\n@compute @workgroup_size(SIZE) fn main() {{}}\n'


def edit(path, text):
    """Waits until the clock has moved past the last build's outputs."""
    time.sleep(0.05)
    write(path, text)


@pytest.mark.parametrize(
    ("tool", "path", "rules", "idle"),
    [
        ("make", "Makefile", "a.spvasm:\n\t{}\n-include a.d\n", "up to date"),
        ("ninja", "build.ninja", "rule r\n command = {}\n depfile = a.d\nbuild a.spvasm: r\n", "no work"),
    ],
    ids=["make", "ninja"],
)
def test_a_build_follows_the_includes(run, command, tool, path, rules, idle):
    write(path, rules.format(f"{command} a.wgsl --preprocess -S --depfile a.d"))
    write("a.wgsl", ROOT)
    for size in (2, 3):
        edit(AWKWARD, f"const SIZE = {size};")
        run(tool)
        assert f"LocalSize {size} " in Path("a.spvasm").read_text()
        assert idle in run(tool, env=os.environ | {"LC_ALL": "C"}).out
    os.remove(AWKWARD)
    edit("a.wgsl", "@compute @workgroup_size(4) fn main() {}")
    run(tool)
    assert "LocalSize 4 " in Path("a.spvasm").read_text()


@pytest.mark.parametrize(("verb", "target"), [("check", "a.d"), ("link", "a.d"), ("reflect -o a.json", "a.json")])
def test_it_lists_the_files_on_disk_and_no_others(wgslc, verb, target):
    write("wesl.toml", 'root = "."')
    write("unused.wesl", "")
    write("b.wesl", "const B = constants::N;")
    write("a.wesl", "@compute @workgroup_size(package::b::B) fn main() {}")
    wgslc(*verb.split(), "a.wesl", "-D", "N=1", "--depfile", "a.d")
    rule = Path("a.d").read_text().split("\n\n")[0]
    assert rule.replace("\\", "").split() == [f"{target}:", "a.wesl", "b.wesl", "wesl.toml"]


def test_a_line_marker_names_no_dependency(wgslc):
    wgslc("check", write("a.wgsl", '#line 5 "a.tmpl"\nconst a = N;'), "--preprocess", "-DN=1", "--depfile", "a.d")
    assert Path("a.d").read_text() == "a.d: \\\n  a.wgsl\n\na.wgsl: \n"


@pytest.mark.posix
def test_a_name_cannot_become_a_rule(wgslc):
    assert "cannot name" in wgslc("check", write("a\n\tb.wgsl", ""), "--depfile", "a.d", status=2).err
    assert not os.path.exists("a.d")


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_add_shaders_follows_the_includes(run, root, command, generator):
    write("source/a.wgsl", '#include "size.wgsl"\n@compute @workgroup_size(SIZE, Y) fn other() {}')
    write("source/b.wesl", "@compute @workgroup_size(lib::size::SIZE) fn main() {}")
    write("source/y.wgsl", "const Y = 1;")
    write(
        "source/CMakeLists.txt",
        f"""cmake_minimum_required(VERSION 3.16)
        project(game NONE)
        include("{root}/tools/cmake/wgslc-shaders.cmake")
        wgslc_add_shaders(all_shaders SOURCES a.wgsl OPTIONS --preprocess -I "my inc" --with y.wgsl)
        wgslc_add_shaders(all_shaders SOURCES b.wesl OPTIONS --package "lib=my inc")""",
    )
    assert run("cmake", "-S", "source", "-B", "out", "-G", generator, f"-DWGSLC_COMMAND={command}").err == ""
    seen = set()
    for size in (2, 3):
        edit("source/my inc/size.wgsl", f"const SIZE = {size};")
        run("cmake", "--build", "out")
        seen |= {Path(path).read_bytes() for path in ("out/a.spv", "out/b.spv")}
        assert "Compiling" not in run("cmake", "--build", "out").out
    assert len(seen) == 4
