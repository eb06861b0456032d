"""What the race checker cannot finish, it leaves in silence, and says so in the JSON."""

import json

import pytest

DECLARATIONS = """
@group(0) @binding(0) var<storage> data: array<u32>;
@group(0) @binding(1) var<uniform> count: u32;
@group(0) @binding(2) var image: texture_2d<u32>;
var<workgroup> tile: array<u32, 64>;
"""
CALLS = "fn f0(t: u32) { tile[t] = 1; }" + "".join(f"fn f{n + 1}(t: u32) {{ f{n}(t); f{n}(t); }}" for n in range(3000))
HUGE = "".join(f"var<private> big{n}: array<u32, 60000>;" for n in range(200))


def is_followed(wgslc, body, size=64, declarations=""):
    entry = f"@compute @workgroup_size({size}) fn main(@builtin(local_invocation_index) t: u32) {{ {body} }}"
    report = json.loads(wgslc("check", "--format=json", "-", input=(DECLARATIONS + declarations + entry).encode()).out)
    assert report["diagnostics"] == []
    (check,) = report["race_checks"]
    assert check["entry_point"] == "main"
    return check["followed_every_access"]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "tile[t] = data[t];",
        "if t < count { tile[t] = 1; }",
        "if t > 64 { tile[0] = 1; }",
        "for (var i = 0u; i < count; i++) { tile[t] = i; workgroupBarrier(); _ = tile[63 - t]; workgroupBarrier(); }",
    ],
)
def test_followed(wgslc, body):
    assert is_followed(wgslc, body)


@pytest.mark.parametrize(
    ("body", "size", "declarations"),
    [
        ("tile[data[t]] = 1;", 64, ""),
        ("tile[t * count] = 1;", 64, ""),
        ("if data[t] == 1 { tile[0] = t; }", 64, ""),
        ("if textureLoad(image, vec2(t), 0).x == 1 { tile[0] = t; }", 64, ""),
        ("if count * count == 1234321 { tile[0] = t; }", 64, ""),
        ("tile[t + shift] = 1;", 64, "override shift: u32;"),
        ("tile[0] = t;", "size", "override size: u32;"),
        ("tile[t % 64] = t;", 1 << 20, ""),
        ("for (var i = 1u; i != 0; i++) { tile[(t + i) % 64] = 1; workgroupBarrier(); }", 64, ""),
        ("var big: array<u32, 100000000>; tile[big[t] + t] = 1;", 64, ""),
        ("f40(t);", 64, CALLS),
        ("f3000(t);", 64, CALLS),
        ("".join(f"tile[t + big{n}[t]] = 1;" for n in range(200)), 64, HUGE),
    ],
    ids=lambda value: str(value)[:30],
)
def test_not_followed(wgslc, body, size, declarations):
    assert not is_followed(wgslc, body, size, declarations)


def test_options_choose_what_is_searched(wgslc):
    source = DECLARATIONS + "".join(
        f"@compute @workgroup_size({size}) fn {name}() {{ tile[0] = 1; }}" for name, size in [("alone", 1), ("racy", 2)]
    )

    def codes(*options, status=0):
        report = json.loads(wgslc("check", "--format=json", "-", *options, input=source.encode(), status=status).out)
        return [item["code"] for item in report["diagnostics"]]

    assert codes() == codes("--entry=racy") == codes("-Werror", status=1) == ["workgroup_race"]
    assert codes("--entry=alone") == codes("--module-only") == []
    assert wgslc("-", "-Werror", input=source.encode()).err == ""
