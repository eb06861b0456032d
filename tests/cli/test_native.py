"""`--native`, in each form of the command."""

import json

import pytest
from samples import write

SHADER = """enable wgpu_binding_array, wgpu_debug_printf;
struct Count { value: atomic<u64> }
@group(0) @binding(0) var<storage, read_write> counts: binding_array<Count, 3>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  debugPrintf("SIZE is /* not */ %lu // here", atomicAdd(&counts[i].value, 1lu));
}
"""
FORMAT = '"SIZE is /* not */ %lu // here"'


@pytest.mark.parametrize("verb", [[], ["check"], ["reflect"], ["link"]], ids=str)
def test_the_error_names_the_option_once(wgslc, verb):
    write("a.wgsl", SHADER)
    refused = wgslc(*verb, "a.wgsl", status=1)
    assert (refused.out + refused.err).count("'--native' accepts") == 1
    wgslc(*verb, "a.wgsl", "--native")


def test_reflection_has_counts_and_extensions(wgslc):
    write("a.wgsl", SHADER)
    (entry,) = json.loads(wgslc("reflect", "a.wgsl", "--native").out)["entry_points"]
    assert [binding["descriptor_count"] for binding in entry["bindings"]] == [3]
    assert "shaderBufferInt64Atomics" in entry["vulkan_features"]
    assert entry["vulkan_extensions"] == [
        "VK_KHR_shader_atomic_int64",
        "VK_EXT_descriptor_indexing",
        "VK_KHR_shader_non_semantic_info",
    ]


@pytest.mark.parametrize("options", [[], ["--wesl"], ["--preprocess", "-D", "SIZE=4"]], ids=str)
def test_a_format_is_passed_on_as_it_is(wgslc, options):
    write("a.wgsl", SHADER)
    assert FORMAT in wgslc("link", "a.wgsl", "--native", *options).out
    assert FORMAT in wgslc("a.wgsl", "--native", "--validate", "-g", "-S", "-o", "-", *options).out


def test_plain_wgsl_gives_the_same_words(wgslc, root):
    shader = root / "examples/matmul.wgsl"
    assert wgslc(shader, "-S", "-o", "-", "--native").out == wgslc(shader, "-S", "-o", "-").out
