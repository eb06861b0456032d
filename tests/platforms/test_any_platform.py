"""What the command leaves to the operating system, in a build without SPIRV-Tools. These run on any system."""

import json
import os
from pathlib import Path

import pytest

# Its SPIR-V holds the bytes that a text stream would change, as does the source.
SHADER = b"""// \x1a\r
@group(0) @binding(0) var<storage, read_write> data: u32;\r
@compute @workgroup_size(1) fn main() { data = 0x1a0a0d0a; }\r
"""
BAD = "const \u540d = nowhere;\n".encode()
NAME = "mes donn\u00e9es/\u65e5\u672c\u8a9e \U0001f642"


def write(path, data):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(data)
    return path


@pytest.fixture
def words(wgslc):
    return wgslc("-", input=SHADER).stdout


def test_standard_streams_are_binary(wgslc, words):
    assert b"\n\r\n\x1a" in words
    assert b"\r" not in wgslc("-", input=BAD, status=1).stderr


def test_paths_and_arguments_are_unicode(wgslc, words):
    wgslc(write(NAME + ".wgsl", SHADER))
    assert Path(NAME + ".spv").read_bytes() == words
    write(NAME + ".wgsl", BAD)
    done = wgslc("check", ".", "--format", "json", status=1)
    assert json.loads(done.out)["file"] == f"./{NAME}.wgsl"
    assert BAD.decode() in wgslc(NAME + ".wgsl", status=1).err


def test_a_search_skips_what_is_excluded(wgslc):
    for path in ("d/a.wgsl", "d/B.WGSL", "d/a.gen.wgsl", "d/t/u/bad_1.wgsl", "d/.git/c.wgsl"):
        write(path, SHADER)
    done = wgslc("check", "d", "--format", "json", "--exclude", "*.gen.wgsl", "--exclude", "t/**/bad_?.wgsl")
    assert [json.loads(line)["file"] for line in done.out.splitlines()] == ["d/B.WGSL", "d/a.wgsl"]


def test_a_path_may_begin_with_a_slash(wgslc, words):
    path = Path(write("a.wgsl", SHADER)).resolve()
    assert wgslc(path.as_posix().removeprefix(path.drive), "-o", "-").stdout == words


def test_a_project_and_its_depfile(wgslc):
    write("wesl.toml", b'root = "s"')
    write("s/lib/\u00e9.wesl", b"const size = 1;")
    root = write("s/a.wesl", "import package::lib::\u00e9::size; @compute @workgroup_size(size) fn main() {}".encode())
    wgslc(root, "--depfile", "a.d")
    assert Path("a.d").read_bytes().decode().split("\n\n")[0].split(" \\\n  ") == [
        "s/a.spv:",
        "s/a.wesl",
        "s/lib/\u00e9.wesl",
        "wesl.toml",
    ]


def test_the_output_is_replaced_and_not_written_to(wgslc, words):
    os.link(write("a.spv", b"old"), "old")
    wgslc(write("a.wgsl", SHADER))
    assert Path("a.spv").read_bytes() == words
    assert Path("old").read_bytes() == b"old"
    assert sorted(os.listdir()) == ["a.spv", "a.wgsl", "old"]


@pytest.mark.parametrize(("path", "reason"), [("missing/a", "No such file"), ("folder", "Is a directory")])
def test_a_path_that_cannot_be_used(wgslc, path, reason):
    os.mkdir("folder")
    assert f"cannot read '{path}': {reason}".lower() in wgslc(path, status=2).err.lower()
    assert f"cannot write '{path}': {reason}".lower() in wgslc("-", "-o", path, input=SHADER, status=2).err.lower()
    assert os.listdir() == ["folder"]


@pytest.mark.parametrize("output", ["./a.wgsl", "link"])
def test_the_input_is_not_overwritten(wgslc, output):
    os.link(write("a.wgsl", SHADER), "link")
    assert "overwrite the input" in wgslc("a.wgsl", "-o", output, status=2).err
    assert Path("a.wgsl").read_bytes() == SHADER


@pytest.mark.parametrize("option", ["-S", "-O", "--validate"])
def test_options_that_need_spirv_tools_say_so(wgslc, option):
    assert f"'{option}' needs SPIRV-Tools" in wgslc(write("a.wgsl", SHADER), option, status=2).err
    assert os.listdir() == ["a.wgsl"]
