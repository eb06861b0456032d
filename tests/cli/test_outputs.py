"""One run writes many files: for several shaders, for each entry point, and for reflection."""

import json
import os
from pathlib import Path

import pytest
from samples import BAD, GOOD, RENDER, write


@pytest.mark.parametrize(
    ("output", "names"),
    [
        ([], ["a.vs.spv", "a.fs.spv"]),
        (["-o", "out/"], ["out/a.vs.spv", "out/a.fs.spv"]),
        (["-o", "{entry}/{name}.bin"], ["vs/a.bin", "fs/a.bin"]),
    ],
)
def test_split_writes_a_module_for_each_entry_point(wgslc, output, names):
    wgslc(write("a.wgsl", RENDER), "--split", *output)
    assert [Path(name).read_bytes() for name in names] == [
        wgslc("a.wgsl", "--entry", entry, "-o", "-").stdout for entry in ("vs", "fs")
    ]


def test_reflection_is_written_with_the_module(wgslc):
    wgslc(write("a.wgsl", RENDER), "--reflect", "a.json", "--remap", "0:0=3:3")
    assert Path("a.json").read_text() == wgslc("reflect", "a.wgsl", "--remap", "0:0=3:3").out
    wgslc("a.wgsl", "--split", "--reflect", "{entry}.json")
    assert [entry["name"] for entry in json.loads(Path("fs.json").read_text())["entry_points"]] == ["fs"]


def test_several_shaders_go_into_a_folder_and_a_bad_one_stops_no_other(wgslc):
    paths = [write("a.wgsl", GOOD), write("bad.wgsl", BAD), write("more/b.wgsl", RENDER)]
    done = wgslc(*paths, "-o", "out", "--override", "size=3", "--reflect", "out", status=1)
    assert done.err.startswith("bad.wgsl:2:11: error: ")
    assert sorted(os.listdir("out")) == ["a.json", "a.spv", "b.json", "b.spv"]
    assert Path("out/a.spv").read_bytes() == wgslc("a.wgsl", "--override", "size=3", "-o", "-").stdout
    assert "'nothing'" in wgslc(paths[0], paths[2], "--override", "nothing=1", status=1).err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a.wgsl more/a.wgsl -o out", "two outputs would be written to 'out/a.spv'"),
        ("a.wgsl more/a.wgsl -o -", "standard output takes only one"),
        ("a.wgsl --split -o one.spv", "'{entry}'"),
        ("a.wgsl --reflect a.wgsl", "overwrite the input"),
    ],
)
def test_outputs_that_collide_are_refused_before_any_is_written(wgslc, words, message):
    write("a.wgsl", RENDER)
    write("more/a.wgsl", GOOD)
    assert message in wgslc(*words.split(), status=2).err
    assert sorted(os.listdir()) == ["a.wgsl", "more"]


def test_split_has_a_limit(wgslc):
    entries = "".join(f"@compute @workgroup_size(1) fn e{index}() {{}}" for index in range(70))
    write("a.wgsl", "//" + "x" * 4_000_000 + "\n" + entries)
    assert "over 256 MiB" in wgslc("a.wgsl", "--split", "-g", status=2).err
    assert os.listdir() == ["a.wgsl"]


@pytest.mark.parametrize("verb", [[], ["check"], ["reflect"], ["link"]])
def test_help_fits_one_screen(wgslc, verb):
    assert len(wgslc(*verb, "--help").out.splitlines()) <= 24
