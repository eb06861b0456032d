"""`wgslc check --vary`."""

import json

import pytest
from samples import GOOD, write

CONDITIONAL = {
    "a.wesl": "@if(A && !B) const x = nowhere;\nconst y = missing;",
    "a.wgsl": "#if defined(A) && !defined(B)\nconst x = nowhere;\n#endif\nconst y = missing;",
}


@pytest.fixture
def findings(wgslc):
    """Each diagnostic's code, and the variant that shows it."""

    def findings(*words, status=1):
        diagnostics = json.loads(wgslc("check", "--format", "json", *words, status=status).out)["diagnostics"]
        notes = [(found["code"], note["message"]) for found in diagnostics for note in found["notes"]]
        return [(code, note.removeprefix("in the variant ")) for code, note in notes if "variant" in note]

    return findings


@pytest.mark.parametrize(("path", "options"), [("a.wesl", []), ("a.wgsl", ["--preprocess"])])
def test_each_error_is_given_once_with_a_variant_that_shows_it(findings, path, options):
    found = findings(write(path, CONDITIONAL[path]), *options, "-D", "B", "--vary", "A", "--vary", "B")
    assert found == [("undeclared_name", "A on, B off"), ("undeclared_name", "A off, B off")]


def test_an_override(findings):
    write("a.wgsl", GOOD)
    assert findings("a.wgsl", "--vary", "size=1,64", status=0) == []
    assert findings("a.wgsl", "--vary", "size=1,5000,6000") == [("workgroup_storage", "size=5000")]
    assert findings("a.wgsl", "--preprocess", "--vary", "7=5000") == [("workgroup_storage", "7=5000")]


def test_an_override_that_only_some_variants_declare(findings):
    write("a.wgsl", f"#ifdef TILED\n{GOOD}#endif")
    found = findings("a.wgsl", "--preprocess", "--vary", "size=8,5000", "--vary", "TILED")
    assert found == [("workgroup_storage", "TILED on, size=5000")]


def test_values_of_a_define(findings):
    write("a.wgsl", "var<private> v: T; fn f() { _ = v[2]; }")
    found = findings("a.wgsl", "--preprocess", "--vary", "T=vec3f,array<f32,2>,array<f32,3>")
    assert found == [("index_out_of_range", "T=array<f32,2>")]


def test_a_part_that_only_one_variant_reads_is_checked_through_it(wgslc):
    write("a.wgsl", 'const a = 1;\n#ifdef X\n#include "part.wgsl"\n#endif')
    write("part.wgsl", "const b = a;")
    wgslc("check", ".", "--preprocess", "--vary", "X")


@pytest.mark.parametrize(
    ("options", "message", "status"),
    [
        ("--vary sise=1,2", "no file declares the override 'sise'", 1),
        ("--vary size=1,2 --override other=1", "'other'", 1),
        ("--vary size=1,big", "'big'", 1),
        ("--vary size=1,,2", "empty", 2),
        ("--vary =1", "no name", 2),
        ("--wesl " + " ".join(f"--vary F{n}" for n in range(17)), "limit of 65536 variants", 1),
        ("--wesl " + " ".join(f"--vary F{n}=1" for n in range(65)), "64 names", 1),
    ],
    ids=range(7),
)
def test_bad_variations(wgslc, options, message, status):
    assert message in wgslc("check", write("a.wgsl", GOOD), *options.split(), status=status).err
