"""Makes one small random change to a shader. Most changes keep it parsable, so that they reach the semantic rules."""

import re
from collections.abc import Callable
from random import Random

COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
# Each token keeps the blank space before it.
TOKEN = re.compile(r"\s*(?:0[xX][\w.]+|\.?\d(?:[eE][-+]|[\w.])*|\w+|->|&&|\|\||\+\+|--|<<=?|[-+*/%&|^<>=!]=|\S)")

TYPES = """bool i32 u32 f32 f16 vec2 vec3 vec4 vec2f vec3f vec4f vec2i vec3i vec4i vec2u vec3u vec4u vec3h vec3<bool>
mat2x2 mat2x2f mat3x3f mat4x4f mat3x2f mat2x4h array array<f32> array<u32,4> array<vec3f,2> array<bool,2> atomic<u32>
atomic<i32> ptr<function,f32> ptr<storage,u32> ptr<workgroup,u32> buffer buffer<64> sampler sampler_comparison
texture_2d<f32> texture_external texture_depth_2d texture_depth_cube texture_storage_2d<r32uint,read_write>"""
SPACES = "function private workgroup uniform storage immediate storage,read_write read write read_write"
LITERALS = """0 1 2 3 4 8 16 31 32 64 -1 255 65536 2147483647 2147483648 4294967296 0u 1u 4u 32u 4294967295u 0i 1i -1i
0.0 0.5 1.0 -1.0 1e38 1e39 1e-46 0f 1f 3e38f 1h 65504h 0x1p-149f true false"""
# A word of one of these is replaced by another of the same.
FAMILIES = [
    family.split()
    for family in (
        TYPES,
        SPACES,
        LITERALS,
        "+ - * / % & | ^ << >> < <= > >= == != && ||",
        "= += -= *= /= %= &= |= ^= <<= >>=",
        "var let const override",
        "if while switch",
        "break continue return discard",
        "vertex fragment compute",
        "location id size align group binding blend_src workgroup_size subgroup_size",
        "flat linear perspective center centroid sample first either less greater",
        "error warning info off derivative_uniformity subgroup_uniformity",
        "x y z w r a xy xx zyx rgb xyzw wzyx xg",
        "rgba8unorm rgba8sint r32uint r32float rg32float rgba16float bgra8unorm r8unorm",
        """texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d
        texture_storage_1d texture_storage_2d texture_storage_2d_array texture_storage_3d""",
        """position vertex_index instance_index front_facing frag_depth sample_index sample_mask local_invocation_id
        local_invocation_index global_invocation_id global_invocation_index workgroup_id workgroup_index num_workgroups
        subgroup_size subgroup_invocation_id subgroup_id num_subgroups primitive_index clip_distances""",
        """abs acos all any ceil countOneBits determinant dpdx exp firstLeadingBit fract frexp length log modf normalize
        pack4x8unorm quantizeToF16 sign sqrt subgroupAdd transpose arrayLength atomicLoad workgroupUniformLoad""",
        "atan2 atomicAdd atomicStore cross distance dot ldexp max min pow reflect step subgroupShuffleUp quadBroadcast",
        "clamp extractBits faceForward fma mix refract select smoothstep atomicCompareExchangeWeak",
        """textureSample textureSampleBias textureSampleLevel textureSampleCompare textureSampleCompareLevel
        textureGather textureGatherCompare textureLoad textureStore textureDimensions textureNumLevels""",
    )
]
FAMILY_OF = {word: family for family in FAMILIES for word in family}
ATTRIBUTES = """@align(4) @align(16) @size(4) @size(64) @location(0) @location(1) @builtin(position) @invariant @id(0)
@builtin(frag_depth,less) @interpolate(flat) @interpolate(linear,sample) @blend_src(0) @group(0) @binding(0) @must_use
@vertex @fragment @compute @workgroup_size(1) @subgroup_size(4) @diagnostic(off,derivative_uniformity)"""
WRAPPERS = "(#) &# *# *&# -# !# ~# #.x #.xy #.yx[0] #[0] #[4] f32(#) u32(#) vec2(#) array(#) bitcast<u32>(#)"
STATEMENTS = "break; continue; return; discard; workgroupBarrier(); _=dpdx(1.0); loop{} {} ;"

Tokens = list[str]


def tokenize(source: str) -> Tokens:
    return TOKEN.findall(COMMENT.sub(" ", source))


def find(tokens: Tokens, random: Random, wanted: Callable[[str], bool]) -> int:
    """The place of a random wanted token, or of any token if they are too rare."""
    for _ in range(200):
        at = random.randrange(len(tokens))
        if wanted(tokens[at].strip()):
            break
    return at


def is_name(word: str) -> bool:
    return word.isidentifier() and word not in FAMILY_OF and word not in ("fn", "struct", "else", "for", "loop")


def find_statement(tokens: Tokens, random: Random) -> slice:
    """From after one `;` or brace through the next `;`, or an empty range if a brace comes first."""
    start = end = find(tokens, random, lambda word: word in ";{}") + 1
    while end < len(tokens) and tokens[end].strip() not in ";{}":
        end += 1
    return slice(start, end + 1 if end < len(tokens) and tokens[end].strip() == ";" else start)


def drop_token(tokens: Tokens, random: Random) -> None:
    tokens[random.randrange(len(tokens))] = " "


def swap_tokens(tokens: Tokens, random: Random) -> None:
    at = random.randrange(len(tokens))
    tokens[at : at + 2] = [" " + token for token in reversed(tokens[at : at + 2])]


def replace_token(tokens: Tokens, random: Random) -> None:
    tokens[random.randrange(len(tokens))] = f" {random.choice(tokens)} "


def replace_name(tokens: Tokens, random: Random) -> None:
    tokens[find(tokens, random, is_name)] = " " + tokens[find(tokens, random, is_name)]


def replace_in_family(tokens: Tokens, random: Random) -> None:
    at = find(tokens, random, FAMILY_OF.__contains__)
    tokens[at] = " " + random.choice(FAMILY_OF.get(tokens[at].strip(), tokens))


def replace_literal(tokens: Tokens, random: Random) -> None:
    name = tokens[find(tokens, random, is_name)]
    tokens[find(tokens, random, lambda word: word[:1].isdigit())] = " " + random.choice([name, *LITERALS.split()])


def change_type(tokens: Tokens, random: Random) -> None:
    start = end = find(tokens, random, lambda word: word in (":", "->")) + 1
    depth = 0
    while end < len(tokens) and (end == start or depth > 0 or tokens[end].strip() == "<"):
        depth += tokens[end].count("<") - tokens[end].count(">")
        end += 1
    tokens[start:end] = [f" {random.choice(TYPES.split())} "]


def change_address_space(tokens: Tokens, random: Random) -> None:
    spaces = SPACES.split()
    at = find(tokens, random, lambda word: word == "var" or word in spaces)
    tokens[at] = (" var<{}>" if tokens[at].strip() == "var" else " {}").format(random.choice(spaces))


def change_attribute(tokens: Tokens, random: Random) -> None:
    """Drops one, replaces one, or adds one where attributes often stand."""
    start = end = find(tokens, random, lambda word: word in ("@", "fn", "var", "override", "{", "if"))
    if tokens[start].strip() == "@" and random.random() < 0.7:
        end += 2
        if end < len(tokens) and tokens[end].strip() == "(":
            end = next((at + 1 for at in range(end, len(tokens)) if tokens[at].strip() == ")"), end)
    tokens[start:end] = [" " if end > start and random.random() < 0.4 else f" {random.choice(ATTRIBUTES.split())} "]


def wrap_operand(tokens: Tokens, random: Random) -> None:
    at = find(tokens, random, lambda word: is_name(word) or word[:1].isdigit())
    tokens[at] = " " + random.choice(WRAPPERS.split()).replace("#", tokens[at].strip())


def drop_statement(tokens: Tokens, random: Random) -> None:
    tokens[find_statement(tokens, random)] = []


def insert_statement(tokens: Tokens, random: Random) -> None:
    at = find_statement(tokens, random).start
    copied = random.random() < 0.6
    tokens[at:at] = tokens[find_statement(tokens, random)] if copied else [random.choice(STATEMENTS.split())]


CHANGES = {
    drop_token: 2,
    swap_tokens: 1,
    replace_token: 1,
    replace_name: 3,
    replace_in_family: 6,
    replace_literal: 3,
    change_type: 2,
    change_address_space: 1,
    change_attribute: 2,
    wrap_operand: 2,
    drop_statement: 1,
    insert_statement: 2,
}


def mutate(original: Tokens, random: Random) -> str:
    tokens = original
    while tokens == original:
        tokens = original.copy()
        random.choices(list(CHANGES), list(CHANGES.values()))[0](tokens, random)
    return "".join(tokens)
