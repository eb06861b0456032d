"""`--debug-source` describes every file, function, scope, type and local."""

import re

import pytest
from samples import write

MAIN = """#include "lib.wgsl"
var<private> light: Light;
@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) index: u32) {
  var total = 0.0;
  for (var step = 0u; step < index; step++) {
    let part = doubled(light.power);
    total += part;
  }
#line 70 "template.in"
  light.power = total;
}
"""
LIBRARY = """struct Light { colour: vec3f, power: f32, turn: mat2x2f, near: array<u32, 3> }
fn doubled(amount: f32) -> f32 {
  return amount * 2;
}
"""


@pytest.fixture
def describe(wgslc):
    """Gives the operands of the debug instructions of one kind, with strings and numbers in place of their ids."""
    write("lib.wgsl", LIBRARY)
    write("main.wgsl", MAIN)

    def describe(*options):
        text = wgslc("main.wgsl", "--preprocess", "--debug-source", "--validate", "-S", "-o", "-", *options).out
        values = dict(re.findall(r'(%\w+) = OpString "([^"]*)"', text.replace('\\"', "'")))
        values |= {name: int(number) for name, number in re.findall(r"(%\w+) = OpConstant %uint (\d+)", text)}
        found = {}
        for name, kind, words in re.findall(r"(%\w+) = OpExtInst %void %\w+ Debug(\w+)(.*)", text):
            operands = [values.get(word, word) for word in words.split()]
            found.setdefault(kind, []).append(operands)
            values[name] = operands[0] if operands and kind != "LexicalBlock" else kind
        return found

    return describe


def test_files_functions_types_and_locals(describe):
    found = describe()
    assert {source[0]: source[1:] for source in found["Source"]} == {
        "main.wgsl": [MAIN.replace('"', "'")],
        "lib.wgsl": [LIBRARY],
        "template.in": [],
    }
    assert {(name, file, line) for name, _, file, line, *_ in found["Function"]} == {
        ("main", "main.wgsl", 4),
        ("doubled", "lib.wgsl", 2),
    }
    assert {(name, kind, line, scope) for name, kind, _, line, _, scope, *_ in found["LocalVariable"]} == {
        ("index", "u32", 4, "main"),
        ("total", "f32", 5, "LexicalBlock"),
        ("step", "u32", 6, "LexicalBlock"),
        ("part", "f32", 7, "LexicalBlock"),
        ("amount", "f32", 2, "doubled"),
    }
    assert [(member[0], member[5]) for member in found["TypeMember"]] == [
        ("colour", 0),
        ("power", 96),
        ("turn", 128),
        ("near", 256),
    ]
    assert [variable[:2] for variable in found["GlobalVariable"]] == [["light", "Light"]]
    assert {("lib.wgsl", 3), ("main.wgsl", 8), ("template.in", 70)} <= {
        (file, line) for file, line, *_ in found["Line"]
    }


@pytest.mark.parametrize("option", ["-O", "--target-env=vulkan1.0", "--target-env=vulkan1.3"])
def test_it_is_valid_with_other_options(describe, option):
    assert ["lib.wgsl", 3] in [line[:2] for line in describe(option)["Line"]]
