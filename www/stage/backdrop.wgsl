// Covers the target with a picture, keeping the picture's shape.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<uniform> canvas: vec2f;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1);
}

@fragment
fn color(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let size = vec2f(textureDimensions(picture));
  let scale = max(canvas.x / size.x, canvas.y / size.y);
  return vec4f(textureSample(picture, smoothly, (at.xy - canvas / 2) / (size * scale) + 0.5).rgb, 1);
}
