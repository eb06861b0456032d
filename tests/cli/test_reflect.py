"""What reflection says beyond the layout of descriptors, and the options that engines use with it."""

import json

import pytest
from samples import write


@pytest.fixture
def reflect(wgslc):
    return lambda source, *options: json.loads(wgslc("reflect", write("a.wgsl", source), *options).out)


def test_types_are_data_all_the_way_down(reflect):
    found = reflect("""struct Bone { pose: mat4x3f, hits: atomic<i32> }
        @group(0) @binding(0) var<storage, read_write> bones: array<array<Bone, 2>>;
        @compute @workgroup_size(1) fn main() { _ = &bones; }""")

    def chain(index):
        while index is not None:
            yield tuple(found["types"][index][key] for key in ("kind", "scalar", "rows", "columns", "count", "stride"))
            index = found["types"][index]["element"]

    assert list(chain(found["entry_points"][0]["bindings"][0]["type_id"])) == [
        ("array", None, 0, 0, 0, 160),
        ("array", None, 0, 0, 2, 80),
        ("structure", None, 0, 0, 0, 0),
    ]
    (place,) = (each["structure"] for each in found["types"] if each["name"] == "Bone")
    pose, hits = found["structs"][place]["members"]
    assert list(chain(pose["type_id"])) == [
        ("matrix", "f32", 3, 4, 4, 16),
        ("vector", "f32", 3, 1, 3, 4),
        ("scalar", "f32", 1, 1, 0, 0),
    ]
    assert next(chain(hits["type_id"]))[:2] == ("atomic", "i32")


def test_vertex_formats_and_push_constants(reflect):
    (entry,) = reflect("""enable f16; struct Draw { scale: f32 } var<immediate> draw: Draw;
        @vertex fn main(@location(0) a: vec3f, @location(1) b: vec2i, @location(2) c: u32, @location(3) d: vec4h,
                        @builtin(vertex_index) e: u32) -> @builtin(position) vec4f { return vec4(draw.scale); }""")[
        "entry_points"
    ]
    assert [(each["vk_format"], each["vk_format_name"]) for each in entry["inputs"]] == [
        (106, "VK_FORMAT_R32G32B32_SFLOAT"),
        (102, "VK_FORMAT_R32G32_SINT"),
        (98, "VK_FORMAT_R32_UINT"),
        (97, "VK_FORMAT_R16G16B16A16_SFLOAT"),
        (None, None),
    ]
    assert (entry["push_constant"]["name"], entry["push_constant"]["type"]) == ("draw", "Draw")


def test_samplings_follow_calls_and_unused_bindings_are_listed(reflect):
    found = reflect(
        """var a: texture_2d<f32>; var b: texture_2d<f32>; var c: texture_2d<f32>; var idle: sampler;
        var s: sampler; var t: sampler;
        fn inner(image: texture_2d<f32>, how: sampler) -> vec4f { return textureSample(image, how, vec2f()); }
        fn outer(image: texture_2d<f32>) -> vec4f { return inner(image, t); }
        @fragment fn main() -> @location(0) vec4f {
          return inner(a, s) + outer(b) + outer(b) + textureLoad(c, vec2i(), 0);
        }""",
        "--auto-bind",
    )
    assert sorted((pair["texture"], pair["sampler"]) for pair in found["entry_points"][0]["samplings"]) == [
        ("a", "s"),
        ("b", "t"),
    ]
    assert [(each["name"], each["binding"]) for each in found["unused_bindings"]] == [("idle", 3)]


def test_constants(reflect):
    found = reflect(
        "const a = b * 2; const b = 3; const c = array(vec2f(1, 0.5), vec2f()); const d = true; const e = 1 << 60;"
    )
    assert [(each["name"], each["scalar"], each["values"]) for each in found["constants"]] == [
        ("a", "AbstractInt", [6]),
        ("b", "AbstractInt", [3]),
        ("c", "f32", [1, 0.5, 0, 0]),
        ("d", "bool", [True]),
        ("e", "AbstractInt", []),
    ]


@pytest.mark.parametrize(
    ("entry", "target", "expected"),
    [
        ("@compute @workgroup_size(64) fn f() {}", "1.1", []),
        ("@compute @workgroup_size(64) fn f() { _ = subgroupAdd(1); }", "1.1", ["allow_varying_subgroup_size"]),
        ("@compute @workgroup_size(64) fn f() { _ = subgroupAdd(1); }", "1.3", []),
        ("@compute @workgroup_size(64) @subgroup_size(32) fn f() {}", "1.1", ["require_full_subgroups"]),
        ("@fragment fn f() -> @builtin(frag_depth) f32 { return 0; }", "1.1", ["depth_clamp"]),
    ],
)
def test_pipeline_state(reflect, entry, target, expected):
    source = "enable subgroups, subgroup_size_control;" + entry
    (found,) = reflect(source, f"--target-env=vulkan{target}")["entry_points"]
    flags = ("allow_varying_subgroup_size", "require_full_subgroups", "depth_clamp")
    assert [flag for flag in flags if found[flag]] == expected


def test_automatic_bindings_avoid_written_ones_and_survive_linking(wgslc, reflect):
    source = """var<uniform> a: f32; @group(0) @binding(0) var<uniform> b: f32; @group(2) var<uniform> c: f32;
        @binding(2) var<uniform> d: f32; var<uniform> e: f32;
        @compute @workgroup_size(1) fn main() { _ = a + b + c + d + e; }"""
    assert "--auto-bind" in wgslc("check", write("a.wgsl", source), status=1).err
    found = reflect(source, "--auto-bind")
    places = {each["name"]: (each["set"], each["binding"]) for each in found["entry_points"][0]["bindings"]}
    assert places == {"a": (0, 1), "b": (0, 0), "c": (2, 0), "d": (0, 2), "e": (0, 3)}
    assert reflect(wgslc("link", "a.wgsl", "--auto-bind").out) == found


def test_auto_bind_numbers_vertex_inputs(wgslc, reflect):
    source = """struct Vertex { pos: vec2f, @align(16) id: u32 }
        struct Instance { shift: vec4f }
        @vertex fn main(v: Vertex, @location(1) own: f32, i: Instance) -> @builtin(position) vec4f { return i.shift; }
        @vertex fn other(i: Instance, @builtin(vertex_index) n: u32) -> @builtin(position) vec4f { return i.shift; }"""
    assert "needs either '@builtin' or '@location'" in wgslc("check", write("a.wgsl", source), status=1).err
    found = reflect(source, "--auto-bind")
    places = [{each["name"]: each["location"] for each in entry["inputs"]} for entry in found["entry_points"]]
    assert places == [{"pos": 2, "id": 3, "own": 1, "shift": 4}, {"shift": 4, "n": None}]
    assert reflect(wgslc("link", "a.wgsl", "--auto-bind").out) == found
    wgslc("a.wgsl", "--auto-bind", "--validate", "-o", "a.spv")


@pytest.mark.parametrize("members", ["a: f32, @location(0) b: f32", "a: f32, b: mat2x2f", "a: bool"])
def test_auto_bind_leaves_other_vertex_inputs(wgslc, members):
    write("a.wgsl", f"struct V {{ {members} }} @vertex fn main(v: V) -> @builtin(position) vec4f {{ return vec4f(); }}")
    assert "needs either '@builtin' or '@location'" in wgslc("check", "a.wgsl", "--auto-bind", status=1).err


@pytest.mark.parametrize(
    ("parameter", "message"),
    [
        ("@location(0) uv: vec2f", None),
        ("@location(1) uv: vec2f", "'vs' has no output there"),
        ("@location(0) uv: vec3f", "as 'vec3<f32>', but 'vs' gives it as 'vec2<f32>'"),
        ("@location(0) @interpolate(linear) uv: vec2f", "as '@interpolate(linear, center)', but"),
    ],
)
def test_pairing_stages(wgslc, parameter, message):
    write(
        "a.wgsl",
        f"""struct Out {{ @builtin(position) p: vec4f, @location(0) uv: vec2f, @location(5) spare: f32 }}
        @vertex fn vs() -> Out {{ return Out(); }}
        @fragment fn fs({parameter}) {{}}""",
    )
    wgslc("check", "a.wgsl")
    assert (message or "0 errors") in wgslc("check", "a.wgsl", "--pair-stages", status=1 if message else 0).err
