"""The kernels that the GPU benchmark runs, with their sizes and inputs. Their text is read from where `source` says."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fill:
    """Each word is `base`, with random bits under `mask`."""

    words: int
    base: int = 0
    mask: int = 0


@dataclass(frozen=True)
class Image:
    format: str
    width: int
    height: int
    fill: Fill


Numbers = list[float]  # An int is a u32 or an i32, and a float is an f32.
Members = Mapping[str, float | Numbers]  # Of a structure. Those left out are zero.


@dataclass(frozen=True)
class Kernel:
    name: str
    source: str  # `examples/FILE`, `kernels/FILE` in the shared folder, or `SUITE ID` in its corpus.
    workgroups: tuple[int, int, int] = (1, 1, 1)
    buffers: Mapping[str, Fill | Numbers | Members] = field(default_factory=dict)
    textures: Mapping[str, Image] = field(default_factory=dict)  # A fragment shader covers the one called `target`.
    entry: str = "main"
    needs_zeroing: bool = False  # So the bare module computes something else.
    native: bool = False  # It needs `--native`, and naga does not have its extension.


def floats(count: int) -> Fill:
    """From 0.5 to 1."""
    return Fill(count, 0x3F000000, 0x007FFFFF)


def halves(count: int) -> Fill:
    """From 0.5 to 1."""
    return Fill(count // 2, 0x38003800, 0x03FF03FF)


def integers(count: int, bits: int = 32) -> Fill:
    return Fill(count, 0, (1 << bits) - 1)


def screen(texel_format: str, fill: Fill | None = None) -> Image:
    return Image(texel_format, WIDTH, HEIGHT, fill or Fill(0))


WIDTH, HEIGHT = 2560, 1440
PIXELS = WIDTH * HEIGHT
PICTURE = screen("rgba8unorm", integers(PIXELS))
TARGET = screen("rgba32float")
M = 1 << 20
D = 4096  # The width of a language model's layers.
IDENTITY: Numbers = [float(row == column) for column in range(4) for row in range(4)]
ABC = {name: floats(16 * M) for name in "abc"}


def ggml_product(m: int, n: int, k: int) -> Members:
    batches = {"bs02": 1, "bs03": 1, "broadcast2": 1, "broadcast3": 1}
    return {"m": m, "n": n, "k": k, "stride_01": k, "stride_11": k, **batches}


def rwkv_view(width: int, height: int) -> Members:
    return {"shape": [width, height, 1, 1], "stride": [width, height, 1, 1]}


# fmt: off
# The compiler's guards were tuned on the times of these.
TUNED = [
    Kernel("stencil", "kernels/stencil.wgsl", (256, 256, 1), {"p": [D, D, 4], **ABC}),
    Kernel("rownorm", "kernels/rownorm.wgsl", (D, 1, 1), {"p": [D, D, 0], **ABC}),
    Kernel("naive_rw", "kernels/naive_rw.wgsl", (128, 128, 1), {"p": [2048, 2048, 2048], **ABC}),
    Kernel("blocked", "kernels/blocked.wgsl", (32, 32, 1), {"p": [2048, 2048, 2048], **ABC}),
    Kernel("llama.mul_mat_vec", "projects ggml:mul_mat_vec-0", (14336 // 4, 1, 1), {
        "params": ggml_product(14336, 1, D), "src0": halves(14336 * D), "src1": floats(D), "dst": Fill(14336)}),
    Kernel("llama.rms_norm_mul", "projects ggml:rms_norm_mul-0", (2048, 1, 1), {
        "params": {"stride_rn_src1": D, "stride_dst1": D, "mul_src_ne0": D, "mul_src_ne1": 1, "mul_src_ne2": 1,
                   "mul_src_ne3": 1, "ne0": D, "ne1": 2048, "ne2": 1, "eps": 1e-5},
        "rn_src": floats(2048 * D), "mul_src": floats(D), "dst": Fill(2048 * D)}),
    Kernel("llama.conv2d", "projects ggml:conv2d-0", (M // 256, 1, 1), {
        "params": {"sw0": 1, "sw1": 3, "sw2": 9, "sw3": 9 * 64, "si0": 1, "si1": 128, "si2": 128 * 128, "so0": 1,
                   "so1": 128, "so2": 128 * 128, "KW": 3, "KH": 3, "IC": 64, "IW": 128, "IH": 128, "OW": 128,
                   "OH": 128, "OC_out": 64, "N_out": 1, "s0": 1, "s1": 1, "p0": 1, "p1": 1, "d0": 1, "d1": 1},
        "weights": halves(9 * 64 * 64), "input": floats(M), "output": Fill(M)}),
    Kernel("rwkv.matmul_mat", "projects web-rwkv:matmul_mat_fp16-0", (D // 32, 256 // 32, 1), {
        "va": rwkv_view(D, D), "vb": rwkv_view(D, 256), "destination": rwkv_view(D, 256),
        "xa": halves(D * D), "xb": floats(M), "output": Fill(M)}, entry="matmul"),
    Kernel("bitnet.ternary_gemm", "real m96-chan/0xBitNet:packages/core/src/shaders/ternary_gemm.wgsl:main",
           (D // 64, 256 // 64, 1), {
        "params": [D, 256, D, D // 16], "weights": integers(M), "input": integers(M, 7), "scales": floats(D),
        "input_scales": floats(256), "output": Fill(M)}),
    Kernel("vello.pathtag_scan", "projects vello:pathtag_scan-0", (8192, 1, 1), {
        "config": {}, "scene": integers(2 * M), "reduced": integers(5 * 8192, 16), "tag_monoids": Fill(10 * M)}),
    Kernel("samples.boids", "real webgpu/webgpu-samples:sample/computeBoids/updateSprites.wgsl:main", (256, 1, 1), {
        "params": [0.04, 0.1, 0.025, 0.025, 0.02, 0.05, 0.005], "particlesA": floats(65536),
        "particlesB": Fill(65536)}),
    Kernel("samples.blur", "real webgpu/webgpu-samples:sample/imageBlur/blur.wgsl:main",
           (WIDTH // 114 + 1, HEIGHT // 4, 1), {"params": [15, 114], "flip": [0]},
           {"inputTex": PICTURE, "outputTex": screen("rgba8unorm")}),
    Kernel("samples.deferred",
           "real webgpu/webgpu-samples:sample/deferredRendering/fragmentDeferredRendering.wgsl:main",
           buffers={"lightsBuffer": floats(8 * 128), "config": [128], "camera": IDENTITY + IDENTITY},
           textures={"gBufferNormal": PICTURE, "gBufferAlbedo": PICTURE, "target": TARGET,
                     "gBufferDepth": screen("r32float", floats(PIXELS))}),
    Kernel("bevy.dof", "projects bevy:bevy_post_process.dof.dof", entry="gaussian_horizontal",
           buffers={"dof_params": {"focal_distance": 10.0, "focal_length": 0.05, "coc_scale_factor": 0.25,
                                   "max_circle_of_confusion_diameter": 64.0, "max_depth": 100.0},
                    "_1bevy_pbr_render__2mesh_view_bindings_view": {"clip_from_view": [1.0] * 16}},
           textures={"depth_texture": screen("depth32float", floats(PIXELS)), "color_texture_a": PICTURE,
                     "target": TARGET}),
]

# These are only reported. Tuning on them would make the report worthless.
HELD_OUT = [
    Kernel("llama.mul_mat_tile", "projects ggml:mul_mat_reg_tile-0", (D // 32 * 256 // 32, 1, 1), {
        "params": ggml_product(D, 256, D), "src0": halves(D * D), "src1": floats(M), "dst": Fill(M)}),
    Kernel("llama.argsort", "projects ggml:argsort-0", (8192, 1, 1), {
        "params": {"stride_src1": 256, "stride_dst1": 256, "src_ne0": 256, "ne1": 8192, "ne2": 1, "ne0": 256,
                   "top_k": 256, "npr": 1, "nrows": 8192},
        "src": floats(2 * M), "dst": Fill(2 * M)}),
    Kernel("llama.cumsum", "projects ggml:cumsum-0", (2048, 1, 1), {
        "params": [0, 0, D], "src": floats(8 * M), "dst": Fill(8 * M)}),
    Kernel("llama.ssm_conv", "projects ggml:ssm_conv-0", (D // 32, 2048 // 8, 1), {
        "params": {"stride_src01": 2051, "stride_src11": 4, "stride_dst0": 1, "stride_dst1": D, "nc": 4, "nr": D,
                   "n_t": 2048, "n_s": 1, "token_tiles": 2048 // 8},
        "src0": floats(2051 * D), "src1": floats(4 * D), "dst": Fill(8 * M)}),
    Kernel("llama.add", "projects ggml:binary-0", (8 * M // 256, 1, 1), {
        "params": {"ne": 8 * M, "stride_src0_0": 1, "stride_src0_1": D, "stride_src1_0": 1, "a_ne0": D,
                   "a_ne1": 2048, "a_ne2": 1, "b_ne0": D, "b_ne1": 1, "b_ne2": 1, "b_ne3": 1},
        "src0": floats(8 * M), "src1": floats(D), "dst": Fill(8 * M)}),
    Kernel("rwkv.matmul_vec", "projects web-rwkv:matmul_vec_fp16-0", (14336 // 4, 1, 1), {
        "shape": [D, 14336, 1, 1], "source": rwkv_view(D, 1), "destination": rwkv_view(14336, 1),
        "matrix": halves(14336 * D), "input": floats(D), "output": Fill(14336)}, entry="matmul"),
    Kernel("rwkv.layer_norm", "projects web-rwkv:layer_norm-0", (1, 2048, 1), {
        "shape": [D, 2048, 1, 1], "w": halves(D), "b": halves(D), "x": floats(8 * M)}, entry="layer_norm"),
    Kernel("bitnet.attention", "real m96-chan/0xBitNet:packages/core/src/shaders/attention.wgsl:compute_scores",
           (512 // 16, 512 // 16, 20), {
        "params": [512, 512, 20, 5, 128, 0.088], "Q": floats(512 * 20 * 128), "K": floats(512 * 5 * 128),
        "scores": Fill(20 * 512 * 512)}, entry="compute_scores"),
    Kernel("vello.draw_reduce", "projects vello:draw_reduce-0", (256, 1, 1), {
        "config": {"n_drawobj": 8 * M}, "scene": integers(8 * M, 10), "reduced": Fill(4 * 256)}),
    Kernel("bevy.sparse_update", "projects bevy:bevy_render.render_resource.sparse_buffer_update",
           (8 * M // 256, 1, 1), {
        "metadata": [32, M // 4], "dest_buffer": Fill(16 * M), "src_buffer": Fill(8 * M, 1),
        "indices": integers(M // 4, 19)}),
    Kernel("samples.life", "real webgpu/webgpu-samples:sample/gameOfLife/compute.wgsl:main", (256, 256, 1), {
        "size": [2048, 2048], "current": integers(4 * M, 1), "next": Fill(4 * M)}),
    Kernel("lab.jacobi", "real s-macke/WebGPU-Lab:src/scripts/fluid/poisson/jacobi.wgsl:main",
           (WIDTH // 8 - 1, HEIGHT // 8 - 1, 1),
           textures={"pressuresrc": screen("r32float", floats(PIXELS)), "rhs": screen("r32float", floats(PIXELS)),
                     "flags": screen("r32sint", Fill(PIXELS, 1)), "pressuredest": screen("r32float")}),
    Kernel("bevy.fxaa", "projects bevy:bevy_anti_alias.fxaa.fxaa", entry="fragment",
           textures={"screenTexture": PICTURE, "target": TARGET}),
    Kernel("noisemaker.blur",
           "real noisefactorllc/noisemaker:shaders/effects/filter/photocopy/wgsl/pcBlurH.wgsl:main",
           buffers={"uniforms": [50.0]}, textures={"inputTex": PICTURE, "target": TARGET}),
]

EXAMPLES = [
    Kernel("reduce", "examples/reduce.wgsl", (32768, 1, 1), {"input": integers(8 * M, 20), "output": Fill(32768)}),
    Kernel("three_tap", "examples/three_tap.wgsl", (32768, 1, 1), {"input": floats(4 * M), "output": Fill(4 * M)}),
    Kernel("rank", "examples/rank.wgsl", (512, 1, 1), {"input": integers(65536, 15), "output": Fill(65536)}),
    Kernel("matmul", "examples/matmul.wgsl", (128, 128, 1), {
        "shape": [2048, 2048, 2048], "a": floats(4 * M), "b": floats(4 * M), "output": Fill(4 * M)}),
    Kernel("scan", "examples/scan.wgsl", (8192, 1, 1), {"input": integers(16 * M, 20), "output": Fill(16 * M)}),
    Kernel("histogram", "examples/histogram.wgsl", (2048, 1, 1), {
        "input": integers(16 * M, 20), "output": Fill(2048)}, needs_zeroing=True),
]

TENSOR_CORES = [
    Kernel("subgroup_matmul", "examples/subgroup_matmul.wgsl", (16, 16, 1), {
        "shape": [2048, 2048, 2048], "a": halves(4 * M), "b": halves(4 * M), "output": Fill(4 * M)}, native=True),
]
# fmt: on

SETS = {"tuned": TUNED, "held-out": HELD_OUT, "examples": EXAMPLES, "tensor-cores": TENSOR_CORES}
