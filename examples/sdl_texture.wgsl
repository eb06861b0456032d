// What sdl_texture.c draws: one triangle that covers the target with a tinted texture.
struct Look {
  tint: vec4f,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;
@group(0) @binding(2) var<uniform> look: Look;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) place: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Varyings {
  let place = vec2f(vec2(index & 1, index >> 1) * 2);
  return Varyings(vec4(place * vec2(2, -2) + vec2(-1, 1), 0, 1), place);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
  return textureSample(image, nearest, in.place) * look.tint;
}
