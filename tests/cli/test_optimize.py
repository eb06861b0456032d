"""`-O` gives a valid module for every shader. `WGSLC_OPTIMIZE=1` checks its values, in the tests that run shaders."""

import re

import pytest

BUFFER = "@group(0) @binding(0) var<storage, read_write> o: array<u32, 4>;\n"
MAIN = "@compute @workgroup_size(1) fn main()"


@pytest.fixture
def optimize(wgslc):
    return lambda source, *options: wgslc("-", "-S", "-O", "--validate", *options, input=source.encode())


def test_no_arithmetic_is_folded_or_reordered(optimize, wgslc):
    source = f"""enable f16;
      @group(0) @binding(0) var<storage, read_write> h: vec2h;
      @group(0) @binding(1) var<storage, read_write> f: vec2f;
      {MAIN} {{
        var zero: mat2x2f;
        let one = vec2h(1);
        h = -h / 3 + mix(one, one, one);
        f = (f + 1e8) - 1e8 + zero * vec2f(5, 6);
      }}"""
    arithmetic = re.compile(r"OpF[A-Z]\w+|OpMatrix\w+|FMix|OpConstant %(?:half|float) .*")
    plain = arithmetic.findall(wgslc("-", "-S", input=source.encode()).out)
    assert {"OpFNegate", "OpFDiv", "OpFSub", "FMix", "OpMatrixTimesVector"} <= set(plain)
    assert arithmetic.findall(optimize(source).out) == plain


def test_calls_that_double_are_not_inlined(optimize):
    source = BUFFER + f"fn f0(x: u32) -> u32 {{ var y = x; return y + o[1]; }} {MAIN} {{ o[0] = f60(1); }}"
    source += "".join(f"fn f{i + 1}(x: u32) -> u32 {{ return f{i}(f{i}(x)); }}" for i in range(60))
    done = optimize(source)
    assert done.out.count("OpFunctionCall") == 121
    assert not re.search("OpVariable .* Function", done.out)
    assert done.err == ""


def test_a_huge_module_is_left_as_it_is(optimize, wgslc):
    source = BUFFER + MAIN + "{" + "o[0] = o[1] * o[2] + o[3];" * 12000 + "}"
    done = optimize(source)
    assert "warning: the module is not optimized, because it has more than 100000 instructions" in done.err
    assert done.out == wgslc("-", "-S", input=source.encode()).out


@pytest.mark.parametrize(
    "body",
    [
        "if n > 3 { return n * 2; } else { return n + 1; }",
        "switch n { case 1 { return 4; } default { loop { return n + 1; } } }",
    ],
)
def test_a_callee_of_an_update_may_end_in_any_construct(optimize, body):
    source = BUFFER + f"fn next(n: u32) -> u32 {{ {body} }}"
    source += MAIN + "{ for (var n = o[1]; n < 20; n = next(n)) { o[0] += n; } }"
    assert optimize(source).err == ""


def test_an_unread_input_still_makes_the_shader_run_for_each_sample(optimize):
    source = "@fragment fn main(@builtin(sample_index) i: u32) -> @location(0) f32 { return 1; }"
    assert "BuiltIn SampleId" in optimize(source).out
