
// Draws one picture over a whole target: the steps of filters, masks and the transition. The picture is bound as
// `tile`, and is placed by `frame.source`. Places are in pixels of the final target, whatever a texture's resolution.

const WINDOW = 3u;

// Transparent outside the picture, whose texture may be larger than it is.
fn picture_at(place: vec2f) -> vec4f {
    let texel = (place - frame.source.origin) / frame.source.scale;
    let inside = all(texel >= vec2f()) && all(texel <= frame.source.size);
    let clamped = clamp(texel, vec2f(0.5), frame.source.size - 0.5);
    return textureSampleLevel(tile, bilinear, clamped / vec2f(textureDimensions(tile)), 0.0) * f32(inside);
}

fn place_of(position: vec4f) -> vec2f {
    return frame.canvas.origin + position.xy * frame.canvas.scale;
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0, 1);
}

@fragment
fn recolor(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return saturate(frame.color * picture_at(place_of(position)));
}

// Nine taps one texel apart. The arguments are the direction, and the standard deviation in texels.
@fragment
fn blur(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var sum = vec4f();
    var total = 0.0;
    for (var tap = -4.0; tap <= 4.0; tap += 1.0) {
        let weight = exp(-0.5 * tap * tap / (frame.arguments.z * frame.arguments.z));
        sum += weight * picture_at(place_of(position) + tap * frame.arguments.xy * frame.source.scale);
        total += weight;
    }
    return sum / total;
}

// Each of these gives a distance into what is revealed, in layout pixels: none at progress 0, and at least `SOFT`
// everywhere at 1.
const SOFT = 2.0;

fn wipe_depth(point: vec2f, progress: f32) -> f32 {
    let across = normalize(vec2f(1.0, 0.6));
    return progress * (dot(frame.layout_size, across) + SOFT) - dot(point, across);
}

fn petal_depth(point: vec2f, progress: f32) -> f32 {
    const HEART = 0.62;
    let spoke = point - 0.5 * frame.layout_size;
    let radius = progress * (0.5 * length(frame.layout_size) + 2.0 * SOFT) / HEART;
    let phase = 2.5 * atan2(spoke.x, 1e-4 - spoke.y);
    let reach = HEART + (1.0 - HEART) * abs(cos(phase));
    let slope = 2.5 * (1.0 - HEART) * sin(phase) / reach;
    return (radius * reach - length(spoke)) * inverseSqrt(1.0 + slope * slope);
}

fn dot_depth(point: vec2f, progress: f32) -> f32 {
    const GRID = 24.0;
    const LAG = 0.25;
    let spoke = point - 0.5 * frame.layout_size;
    let centre = round(spoke / GRID) * GRID;
    let delay = LAG * saturate(2.0 * length(centre) / length(frame.layout_size));
    return saturate((progress - delay) / (1.0 - LAG)) * (GRID * sqrt(0.5) + SOFT) - distance(spoke, centre);
}

// The arguments are the number of a `Reveal`, and the progress.
@fragment
fn reveal(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = place_of(position) * frame.pixel;
    let progress = frame.arguments.y;
    var coverage = progress;
    switch u32(frame.arguments.x) {
        case 1u: { coverage = wipe_depth(point, progress) / SOFT; }
        case 2u: { coverage = petal_depth(point, progress) / SOFT; }
        case 3u: { coverage = dot_depth(point, progress) / SOFT; }
        default: {}
    }
    return picture_at(place_of(position)) * saturate(coverage);
}
