"""Shaders that the command's tests share."""

import os
from pathlib import Path

GOOD = """\
@id(7) override size = 64u;
@group(1) @binding(2) var<storage, read_write> data: array<u32>;
var<workgroup> cache: array<u32, size>;

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) index: u32) {
  var running_total = 0u;
  cache[index] = data[index];
  workgroupBarrier();
  while running_total < data[0] { running_total += cache[data[running_total]]; }
  data[index] = running_total;
}
"""

RENDER = """\
struct Camera { scale: f32, view: mat4x4f }
struct Varyings { @builtin(position) position: vec4f, @location(3) @interpolate(flat, either) layer: u32 }
@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var image: texture_2d_array<f32>;
@group(0) @binding(2) var filtering: sampler;
@vertex fn vs(@location(0) corner: vec4f) -> Varyings { return Varyings(camera.view * corner, 1); }
@fragment fn fs(v: Varyings) -> @location(0) vec4f { return textureSample(image, filtering, v.position.xy, v.layer); }
"""

# The error is the name `nowhere`, at 2:11.
BAD = "fn f() {\n  let x = nowhere;\n}\n"

WARNS = """\
diagnostic(warning, derivative_uniformity);
@fragment fn main(@location(0) x: f32) {
  if x > 0 { _ = dpdx(x); }
}
"""


def write(path, text):
    file = Path(os.fsdecode(path))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
