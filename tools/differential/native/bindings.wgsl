enable wgpu_binding_array;
enable draw_index;
struct Item { color: vec4f }
@group(0) @binding(0) var textures: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(1) var samplers: binding_array<sampler>;
@group(0) @binding(2) var<storage> items: binding_array<Item, 2>;

@vertex
fn corner(@builtin(draw_index) draw: u32, @builtin(view_index) view: u32) -> @builtin(position) vec4f {
  return items[draw + view].color;
}

@fragment @early_depth_test(force)
fn shade(@builtin(view_index) view: u32) -> @location(0) vec4f {
  return textureSample(textures[view], samplers[1], vec2(0.5)) * items[1].color + vec4f(f32(u64(view)));
}
