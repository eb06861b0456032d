"""`wgslc FILE` and `wgslc reflect FILE`: each option reaches the output."""

import json
import os
import re
import struct
from pathlib import Path
from unittest.mock import ANY

import pytest
from samples import BAD, GOOD, RENDER, WARNS, write


@pytest.fixture
def assembly(wgslc):
    return lambda *options, source=GOOD: wgslc("-", "-S", "--validate", *options, input=source.encode()).out


@pytest.fixture
def reflect(wgslc):
    return lambda *options, source=GOOD: json.loads(wgslc("reflect", write("a.wgsl", source), *options).out)


def test_the_output_is_named_after_the_input(wgslc):
    write("shaders/a.b.wgsl", GOOD)
    for options in ([], ["-S"], ["--c-header", "a"]):
        done = wgslc("shaders/a.b.wgsl", *options)
        assert done.out == done.err == ""
    assert sorted(os.listdir("shaders")) == ["a.b.spv", "a.b.spv.h", "a.b.spvasm", "a.b.wgsl"]


def test_standard_streams_give_the_same_bytes_as_files(wgslc):
    wgslc(write("a.wgsl", GOOD))
    assert wgslc("-", input=GOOD.encode()).stdout == wgslc("a.wgsl", "-o", "-").stdout == Path("a.spv").read_bytes()


@pytest.mark.parametrize(
    ("options", "version"),
    [([], 0x10300), (["--target-env", "vulkan1.2"], 0x10500), (["--target-env=vulkan1.3"], 0x10600)],
)
def test_target(wgslc, options, version):
    spirv = wgslc("-", "--validate", *options, input=GOOD.encode()).stdout
    assert struct.unpack_from("2I", spirv) == (0x07230203, version)


@pytest.mark.parametrize(("options", "names"), [([], ["fs", "vs"]), (["--entry", "fs"], ["fs"])])
def test_entry_points(assembly, options, names):
    assert sorted(re.findall(r'OpEntryPoint .*"(\w+)"', assembly(*options, source=RENDER))) == names


@pytest.mark.parametrize("given", [["size=32"], ["7=32"], ["size=3.2e+1"], ["size=+32.0"], ["size=8", "size=32"]])
def test_override(assembly, given):
    assert "LocalSize 32 1 1" in assembly(*(word for value in given for word in ("--override", value)))


def test_override_values(reflect):
    source = "override a: bool; override b: bool; override c: i32; override d: f32;"
    source += "@fragment fn f() { _ = a; _ = b; _ = c; _ = d; }"
    (entry,) = reflect(*(f"--override={x}" for x in ("a=true", "b=false", "c=-3", "d=.5")), source=source)[
        "entry_points"
    ]
    assert json.dumps([found["value"] for found in entry["overrides"]]) == "[true, false, -3, 0.5]"


@pytest.mark.parametrize(
    ("source", "options", "word"),
    [
        (BAD, [], "nowhere"),
        ("", [], "entry point"),
        (GOOD, ["--entry", "other"], "other"),
        (GOOD, ["--override", "other=1"], "other"),
        (GOOD, ["--override", "size=0.5"], "size"),
        (GOOD, ["--override", "size=-1"], "size"),
        (GOOD, ["--override", "size=1e999"], "overflows"),
        (GOOD.replace(" = 64u", ": u32"), [], "size"),
        (GOOD, ["--max-workgroup-storage", "0255"], "255"),
        (GOOD, ["--override", "size=512", "--webgpu-limits"], "256"),
        ("enable f16;" + GOOD, ["--disable-feature", "f16"], "f16"),
        (WARNS, ["-Werror"], "dpdx"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else " ".join(value),
)
@pytest.mark.parametrize("old", [None, "old"])
def test_errors_give_status_1_and_leave_the_output_alone(wgslc, source, options, word, old):
    if old:
        write("a.spv", old)
    assert re.search(f"error: .*{word}", wgslc(write("a.wgsl", source), *options, status=1).err)
    assert (Path("a.spv").read_text() if os.path.exists("a.spv") else None) == old


def test_a_warning_is_printed_once_and_is_not_fatal(wgslc):
    assert wgslc(write("a.wgsl", WARNS)).err.count("a.wgsl:3:18: warning: ") == 1
    assert os.path.exists("a.spv")


@pytest.mark.parametrize(
    "options",
    [
        "--unknown",
        "--entry",
        *(f"{option} {other}" for option in ("-o", "--entry") for other in ("--validate", "-S", "-Werror", "--typo")),
        "--entry= main",
        "--target-env 1",
        "--override size",
        "--override =1",
        *(f"--override size={value}" for value in ("", "x", "nan", "inf", "0x10", "1u", "1,5", "1e", "--1")),
        *(f"--max-workgroup-storage={value}" for value in ("-1", "4294967296", "16k")),
        "--target-env vulkan1.5",
        "--remap 1:2",
        "--remap 1=2:3",
        "--disable-feature nothing",
        "--c-header 1a",
        "--c-header a;b",
        "--c-header a -S",
        "-g --strip",
        "-Wall",
        "--module-only",
    ],
)
def test_bad_usage_gives_status_2(wgslc, options):
    assert wgslc(write("a.wgsl", GOOD), *options.split(), status=2).err.startswith("wgslc: error: ")
    assert os.listdir() == ["a.wgsl"]


@pytest.mark.parametrize("verb", [[], ["check"], ["reflect"], ["link"]])
def test_help_and_version(wgslc, verb):
    assert wgslc(*verb, "-h").out == wgslc(*verb, "--help").out
    assert "--override" in wgslc(*verb, "--help").out
    assert re.fullmatch(r"wgslc \d+\.\d+\.\d+\n", wgslc(*verb, "--version").out)
    assert "\nundeclared_name\n  A name has no declaration in scope. Correct" in wgslc(*verb, "--codes").out
    assert "--help" in wgslc(*verb, status=2).err


def test_each_safety_flag_removes_its_own_code(assembly):
    flags = ["--no-bounds-checks", "--no-loop-bounding", "--no-zero-workgroup"]
    safe, *each, none = (assembly(*options) for options in ([], *([flag] for flag in flags), flags))
    assert all(safe.count("\n") > text.count("\n") > none.count("\n") for text in each)
    assert ["OpArrayLength" in text for text in each] == [False, True, True]
    assert [text.count("OpControlBarrier") for text in each] == [2, 2, 1]


def test_spec_constants(assembly):
    assert "SpecId 7" in assembly("--spec-constants")
    assert "SpecId" not in assembly("--spec-constants", "--override", "size=8") + assembly()


def test_debug_information(assembly, wgslc):
    plain, full = assembly(), wgslc(write("a.wgsl", GOOD), "-g", "-S", "--validate", "-o", "-").out
    assert '"cache"' in plain
    for mark in ('"a.wgsl"', "OpLine", '"running_total"', "workgroupBarrier();"):
        assert mark in full
        assert mark not in plain
    assert "OpName" not in assembly("--strip")


def test_the_optimizer_inlines_and_keeps_the_interface(assembly):
    source = GOOD.replace("= running_total;", "= twice(running_total); _ = &idle;")
    source += "fn twice(a: u32) -> u32 { return a * 2; } @group(0) @binding(9) var<uniform> idle: u32;"
    assert "OpFunctionCall" in assembly(source=source)
    optimized = assembly("-O", "--spec-constants", source=source)
    assert "OpFunctionCall" not in optimized
    assert "SpecId 7" in optimized


def test_short_options_can_be_joined(wgslc):
    assert wgslc(write("a.wgsl", GOOD), "-gSo-").out == wgslc("a.wgsl", "-g", "-S", "-o", "-").out != ""


def test_flip_y(assembly):
    assert assembly("--flip-y", source=RENDER).count("OpFNegate") == assembly(source=RENDER).count("OpFNegate") + 1


@pytest.mark.parametrize(("options", "place"), [([], (1, 2)), (["--remap", "01:2=3:010"], (3, 10))])
def test_remap(assembly, reflect, options, place):
    text = assembly(*options)
    assert f"DescriptorSet {place[0]}" in text
    assert f"Binding {place[1]}" in text
    (binding,) = reflect(*options)["entry_points"][0]["bindings"]
    assert (binding["set"], binding["binding"]) == place


@pytest.mark.posix
def test_a_c_header_holds_the_same_words(wgslc, run):
    path = write('*/ "a\n.wgsl', GOOD + '// */ "\\\n')
    wgslc(path, "-g", "--c-header", "words", "-o", "words.h")
    write("a.c", '#include <stdio.h>\n#include "words.h"\nint main(void) { fwrite(words, sizeof words, 1, stdout); }')
    run(os.environ.get("CC", "cc"), "-std=c99", "-Wall", "-Werror", "a.c", "-o", "a")
    assert run("./a").stdout == wgslc(path, "-g", "-o", "-").stdout


def test_spirv_cross_makes_metal(wgslc, run):
    wgslc(write("a.wgsl", GOOD))
    metal = run("spirv-cross", "--msl", "a.spv").out
    assert re.search(r"threadgroup .*\bcache\b", metal)
    assert "threadgroup_barrier(mem_flags::mem_threadgroup)" in metal


def test_reflection_of_a_compute_shader(reflect):
    nothing = dict.fromkeys(["location", "blend_src", "interpolation", "sampling", "vk_format", "vk_format_name"])
    (entry,) = reflect("--override", "size=5")["entry_points"]
    (variable,) = entry.pop("workgroup_variables")
    assert (variable["name"], variable["bytes"]) == ("cache", 32)
    (binding,) = entry.pop("bindings")
    assert list(binding.values()) == ["data", "array<u32>", 1, 2, "storage_buffer", "read_write", 4, None, 1, ANY]
    assert entry == {
        "name": "main",
        "stage": "compute",
        "workgroup_size": [5, 1, 1],
        "subgroup_size": 0,
        "workgroup_bytes": 32,
        "inputs": [{"name": "index", "type": "u32", "builtin": "local_invocation_index", "type_id": ANY, **nothing}],
        "outputs": [],
        "push_constant_size": 0,
        "overrides": [{"name": "size", "type": "u32", "id": 7, "spec_id": 7, "has_default": True, "value": 5}],
        "vulkan_features": [],
        "vulkan_extensions": [],
        "push_constant": None,
        "samplings": [],
        "allow_varying_subgroup_size": False,
        "require_full_subgroups": False,
        "depth_clamp": False,
    }


def test_reflection_of_a_render_shader(reflect):
    reflection = reflect(source=RENDER)
    vertex, fragment = reflection["entry_points"]
    assert (vertex["stage"], fragment["stage"]) == ("vertex", "fragment")
    assert [(b["name"], b["kind"], b["min_size"]) for b in vertex["bindings"]] == [("camera", "uniform_buffer", 80)]
    assert [b["kind"] for b in fragment["bindings"]] == ["sampled_texture", "sampler"]
    texture = {"dimension": "2d", "arrayed": True, "multisampled": False, "sampled_type": "f32", "format": None}
    assert fragment["bindings"][0]["texture"] == texture
    layer = fragment["inputs"][1]
    assert (layer["location"], layer["interpolation"], layer["sampling"]) == (3, "flat", "either")
    (camera,) = (found for found in reflection["structs"] if found["name"] == "Camera")
    assert (camera["size"], camera["alignment"]) == (80, 16)
    assert [(m["name"], m["offset"], m["size"]) for m in camera["members"]] == [("scale", 0, 4), ("view", 16, 64)]


def test_reflection_of_a_bad_shader_prints_no_json(wgslc):
    done = wgslc("reflect", write("a.wgsl", BAD), status=1)
    assert done.out == ""
    assert done.err.startswith("a.wgsl:2:11: error: ")


def test_dump_ir_needs_no_entry_point(wgslc):
    text = wgslc(write("a.wgsl", "fn twice(a: u32) -> u32 { return a * 2; }"), "--dump-ir").out
    assert "twice" in text
    wgslc("a.wgsl", "--dump-ir", "-o", "a.ir")
    assert Path("a.ir").read_text() == text
    assert wgslc(write("b.wgsl", BAD), "--dump-ir", status=1).out == ""


@pytest.mark.parametrize(
    ("source", "options", "remedy"),
    [
        (GOOD.replace(" = 64u", ": u32"), [], "--override size=4"),
        (GOOD, ["--override", "size=5000"], "--max-workgroup-storage 20000"),
        (GOOD + "@compute @workgroup_size(1) fn other() {}", ["--spec-constants"], "--entry main"),
        (GOOD + "@compute @workgroup_size(1) fn other() {}", ["--spec-constants"], "--target-env vulkan1.3"),
    ],
    ids=range(4),
)
def test_a_message_names_the_option_that_helps(wgslc, source, options, remedy):
    assert f"'{remedy.split()[0]} " in wgslc(write("a.wgsl", source), *options, status=1).err
    wgslc("a.wgsl", *options, *remedy.split())
