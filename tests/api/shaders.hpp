// Shaders that the API tests share.
#pragma once

#include <string_view>

namespace wgslc::test {

/// Has all three stages and a warning, and reaches every layer of the compiler.
constexpr std::string_view kRichShader = R"(
enable f16, dual_source_blending;
diagnostic(warning, derivative_uniformity);

@id(7) override tile = 8u;
override gain: f32 = 0.5;
const weights = array(vec2(1, 2.5), vec2(sqrt(2.0), frexp(3.0).fract));

struct Settings { bias: f16, turn: mat2x2f }
struct Totals { count: atomic<u32>, values: array<vec3f> }
struct Blend { @location(0) @blend_src(0) colour: vec4f, @location(0) @blend_src(1) mask: vec4f }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> totals: Totals;
@group(1) @binding(0) var image: texture_storage_2d_array<rgba8uint, write>;
var<workgroup> cache: array<f32, tile>;
var<immediate> shift: vec3u;

fn accumulate(sum: ptr<function, f32>, index: u32) {
  *sum += cache[index % tile] * (settings.turn * weights[index]).x + f32(settings.bias);
}

@compute @workgroup_size(tile, 2)
fn reduce(@builtin(local_invocation_index) index: u32) {
  cache[index] = totals.values[index + shift.x].y * gain;
  var sum = 0.0;
  for (var step = tile; sum < 9 && step != 0; step ^= index) {
    switch step {
      case 1, 2: { continue; }
      default: { accumulate(&sum, step); }
    }
  }
  if gain > 0 { workgroupBarrier(); }
  textureStore(image, vec2(index), 0, vec4(atomicAdd(&totals.count, u32(sum))));
}

@vertex fn place(@location(4) corner: vec2f) -> @builtin(position) vec4f { return vec4(corner, 0, 1); }

@fragment fn shade(@location(2) @interpolate(linear, centroid) x: f32) -> Blend {
  if x > 0 { return Blend(vec4(dpdx(x)), unpack4x8unorm(u32(x))); }
  discard;
  return Blend();
}
)";

/// Has a misspelt name at 2:11, a call that fits no overload, and a barrier in non-uniform control flow.
constexpr std::string_view kFaultyShader = R"(const limit = 4;
const a = limt;
const b = clamp(1, true, 2);
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) index: u32) {
  if index < limit { workgroupBarrier(); }
}
)";

}  // namespace wgslc::test
