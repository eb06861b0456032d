// What renderer.cpp draws: textured tiles, each with a place and a colour of its own.
struct View {
  axes: mat2x2f,
  light: vec3f,
}

struct Tile {
  centre: vec2f,
  radius: f32,
  colour: vec3f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> tiles: array<Tile>;
@group(1) @binding(0) var pattern: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) place: vec2f,
  @location(1) colour: vec3f,
}

@vertex
fn place_tile(@location(0) corner: vec2f, @builtin(instance_index) index: u32) -> Varyings {
  let tile = tiles[index];
  let position = view.axes * (tile.centre + corner * tile.radius);
  return Varyings(vec4(position, 0, 1), corner * 0.5 + 0.5, tile.colour);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
  let texel = textureSample(pattern, nearest, in.place).rgb;
  return vec4(texel * in.colour * view.light, 1);
}
