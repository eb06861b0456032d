"""Changes a shader near its uses of the native extensions. Elsewhere, naga departs from WGSL too often to compare."""

from random import Random

from mutants import Tokens, mutate

TYPES = """i64 u64 u32 i32 f32 vec2<u64> atomic<u64> atomic<i64> atomic<f32> atomic<u32> ray_query RayDesc
RayIntersection acceleration_structure sampler binding_array<sampler> texture_2d<f32>"""
# A word of one of these is replaced by another of the same.
FAMILIES = [
    family.split()
    for family in (
        TYPES,
        "1lu 1li 64lu 4294967296lu 18446744073709551615lu 9223372036854775808li 1u 1i 1 1.0",
        "atomic read write read_write",
        "r64uint r32uint r32sint r32float",
        "binding_array array",
        "textureAtomicMin textureAtomicMax textureAtomicAdd textureAtomicAnd textureAtomicOr textureStore",
        "atomicAdd atomicSub atomicMin atomicMax atomicAnd atomicExchange atomicStore",
        """rayQueryProceed rayQueryConfirmIntersection rayQueryTerminate rayQueryGetCommittedIntersection
        rayQueryGetCandidateIntersection rayQueryGenerateIntersection rayQueryInitialize""",
        "RAY_FLAG_NONE RAY_FLAG_SKIP_AABBS RAY_QUERY_INTERSECTION_NONE RAY_QUERY_INTERSECTION_AABB",
        "view_index draw_index vertex_index",
        "force greater_equal less_equal unchanged",
        "wgpu_binding_array wgpu_ray_query wgpu_debug_printf draw_index",
        "subgroup_matrix_left subgroup_matrix_right subgroup_matrix_result",
        "f16 f32 u32 i32 u8 i8",
        "row_major col_major",
        "subgroupMatrixLoad subgroupMatrixStore subgroupMatrixMultiply subgroupMatrixMultiplyAccumulate",
        "subgroupMatrixScalarAdd subgroupMatrixScalarSubtract subgroupMatrixScalarMultiply",
    )
]
# Parts of the words that show a native extension.
MARKS = """i64 u64 r64 1lu 1li binding_array Atomic atomic ray_q rayQ Ray RAY_ acceleration view_index draw_index
early_depth debugPrintf subgroup_matrix subgroupMatrix"""


def mutate_native(tokens: Tokens, random: Random) -> str:
    """Changes one statement or declaration that has a native word."""
    marks = MARKS.split()
    places = [at for at, token in enumerate(tokens) if any(mark in token for mark in marks)]
    if not places:
        return "".join(tokens)
    start = end = random.choice(places)
    while start > 0 and tokens[start - 1].strip() not in ";{}":
        start -= 1
    while end < len(tokens) - 1 and tokens[end].strip() not in ";{}":
        end += 1
    part = tokens[start : end + 1]
    choices = [(at, family) for at, token in enumerate(part) for family in FAMILIES if token.strip() in family]
    if choices and random.random() < 0.5:
        at, family = random.choice(choices)
        part[at] = f" {random.choice(family)} "
        changed = "".join(part)
    else:
        changed = mutate(part, random)
    return "".join(tokens[:start]) + changed + "".join(tokens[end + 1 :])
