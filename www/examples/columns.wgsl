// A field of columns that a wave runs through, seen from a camera that circles it.

struct Frame { time: f32, aspect: f32 }
@group(0) @binding(0) var<uniform> frame: Frame;

override SIDE: u32;

struct Corner { @builtin(position) position: vec4f, @location(0) color: vec3f }

fn turn(point: vec2f, angle: f32) -> vec2f {
    return mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    // 36 vertices a column: two faces on each axis, two triangles on each face.
    let face = index / 6 % 6;
    let square = array(vec2f(0, 0), vec2f(1, 0), vec2f(0, 1), vec2f(0, 1), vec2f(1, 0), vec2f(1, 1))[index % 6];
    let flat = vec3f(f32(face % 2), square);
    let corner = array(flat, flat.yxz, flat.yzx)[face / 2];

    let cell = vec2f(vec2u(index / 36 % SIDE, index / 36 / SIDE)) - f32(SIDE) / 2;
    let swell = 0.5 + 0.5 * sin(length(cell) * 0.7 - frame.time * 1.4);
    let ground = turn(cell + corner.xz * 0.82, 0.6 + frame.time * 0.08);
    let seen = turn(vec2f(corner.y * (0.4 + swell * 2.4), ground.y), -0.62);
    let distance = seen.y + 17;

    let top = mix(vec3f(0.2, 0.2, 0.45), mix(vec3f(0.78, 0.36, 0.42), vec3f(1, 0.8, 0.55), swell * swell), swell);
    let lit = top * array(0.72, 1.0, 0.5)[face / 2] * (0.35 + 0.65 * corner.y);
    let color = mix(lit, vec3f(0.07, 0.1, 0.2), smoothstep(15, 27, distance));
    return Corner(vec4f(ground.x * 2.2 / frame.aspect, seen.x * 2.2, distance - 1, distance), color);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color, 1);
}
