"""The example programs build against an installed wgslc, and give the right results under the validation layer."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

VALIDATED = os.environ | {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation"}


@pytest.fixture(scope="module")
def programs(run, prefix, tmp_path_factory):
    out = tmp_path_factory.mktemp("examples")
    run("cmake", "-S", prefix / "share/doc/wgslc/examples", "-B", out, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", out)
    return out


def test_describe(programs, describes):
    describes(programs / "describe")


def test_tune_tiles(run, root, programs):
    *tried, too_big = run(programs / "tune_tiles", root / "examples/matmul.wgsl", env=VALIDATED).out.splitlines()
    sizes = [re.match(r"tile +(\d+): correct, +(\d+) workgroup bytes", line) for line in tried]
    assert [size and size.groups() for size in sizes] == [("2", "32"), ("4", "128"), ("8", "512"), ("16", "2048")], (
        tried
    )
    assert re.match(r"tile 64: .*32,?768", too_big)


def scene(light):
    """The picture's bytes. Each tile is a chequer whose bright squares are at the lower left and the upper right."""
    pixels = [[(0, 0, 0)] * 64 for _ in range(64)]
    for left, top, width, height, colour in [(0, 8, 32, 16, (1, 0, 1)), (40, 44, 16, 8, (0, 1, 1))]:
        for y in range(height):
            for x in range(width):
                texel = 255 if (x < width / 2) != (y < height / 2) else 102
                pixels[top + y][left + x] = [texel * part * lit for part, lit in zip(colour, light, strict=True)]
    return pytest.approx([value for row in pixels for pixel in row for value in pixel], abs=0.6)


def test_the_renderer_draws_reloads_and_shows_errors(root, programs):
    shader = Path(shutil.copy(root / "examples/scene.wgsl", "."))
    source = shader.read_text()
    words = ["timeout", "120", programs / "renderer", shader, "picture.ppm"]
    renderer = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=VALIDATED)

    def report():
        text = ""
        for line in renderer.stdout:
            text += line
            if line.startswith(("drew", "kept")):
                break
        return text

    def save(text):
        Path("saving").write_text(text)
        os.utime("saving", (0, shader.stat().st_mtime + 1))
        os.replace("saving", shader)
        return report()

    def picture():
        return list(Path("picture.ppm").read_bytes().removeprefix(b"P6\n64 64\n255\n"))

    try:
        assert report() == "drew picture.ppm\n"
        assert picture() == scene((1, 1, 0.5))
        assert re.match(r"scene.wgsl:\d+:\d+: error: .*'lihgt'", save(source.replace("view.light", "view.lihgt")))
        assert save(source.replace("  radius: f32,", "  z: f32, radius: f32,")).startswith("'Tile.z' has changed")
        assert picture() == scene((1, 1, 0.5))
        moved = (
            source.replace("view.light", "view.light.bgr")
            .replace("@group(1)", "@group(3)")
            .replace("location(0) corner", "location(5) corner")
        )
        assert save(moved) == "drew picture.ppm\n"
        assert picture() == scene((0.5, 1, 1))
    finally:
        renderer.terminate()
        renderer.communicate()


@pytest.mark.skipif("SDL3_ROOT" not in os.environ, reason="the `engines` step of .ci/run installs SDL 3")
def test_sdl_samples_a_texture(run, programs):
    done = run(programs / "sdl_texture", env=VALIDATED | {"SDL_VIDEO_DRIVER": "offscreen"})
    assert done.out == "200 0 0\n0 100 0\n0 0 50\n40 40 30\n"
    assert "VUID" not in done.err
