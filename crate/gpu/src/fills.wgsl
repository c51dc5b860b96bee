// Primitives whose colour is computed: gradients, the built-in shaders and repeated images. This is appended to
// quads.wgsl, and mirrors `fill.rs` in footlight-paint. Four numbers ride in the bits of `border_colors`.

const FIRST_FILL = STOPS;
const STOPS = 16u;
const STRAIGHT = 17u;
const LINEAR = 18u;
const RADIAL = 19u;
const CONIC = 20u;
const SHEEN = 21u;
const HALFTONE = 22u;
const PAGE_PATTERN = 23u;
const REPEATS = 0x80000000u;
const TURN = radians(360.0);

// A gradient's fragments are given its row in place of a texture, to find its stops after it.
fn texture_or_row(primitive: Primitive, row: u32) -> u32 {
    return select(primitive.texture, row, primitive.kind >= STRAIGHT && primitive.kind <= CONIC);
}

fn stop_position(row: u32, index: u32) -> f32 {
    return primitives[row + 1u + index / 4u].first[index % 4u];
}

fn stop_color(row: u32, index: u32) -> vec4f {
    return premultiplied(primitives[row + 1u + index / 4u].border_colors[index % 4u]);
}

fn place_on_line(kind: u32, point: vec2f, line: vec4f) -> f32 {
    let offset = point - line.xy;
    if kind == RADIAL {
        return length(offset / line.zw);
    }
    if kind == CONIC {
        let ahead = dot(offset, line.zw);
        let aside = dot(offset, vec2f(-line.w, line.z));
        // atan2 is not defined where its second argument is zero.
        return fract(atan2(aside, select(ahead, 1e-9, ahead == 0.0)) / TURN);
    }
    let along = line.zw - line.xy;
    return dot(offset, along) / max(dot(along, along), 1e-12);
}

fn gradient_color(kind: u32, row: u32, point: vec2f, line: vec4f) -> vec4f {
    let flags = primitives[row].texture;
    let last = (flags & ~REPEATS) - 1u;
    var place = place_on_line(kind, point, line);
    var start = stop_position(row, 0u);
    if (flags & REPEATS) != 0u {
        let period = stop_position(row, last) - start;
        if period <= 0.0 {
            return stop_color(row, 0u);
        }
        place = start + fract((place - start) / period) * period;
    }
    for (var next = 1u; next <= last; next++) {
        let end = stop_position(row, next);
        if place < end {
            let share = saturate((place - start) / max(end - start, 1e-12));
            let eased = select(share * share * (3.0 - 2.0 * share), share, kind == STRAIGHT);
            return mix(stop_color(row, next - 1u), stop_color(row, next), eased);
        }
        start = end;
    }
    return stop_color(row, last);
}

// About two bands cross the box, whether counted along a row or along the diagonal.
fn sheen_color(share_of_box: vec2f, phase: f32) -> vec4f {
    let wave = 0.5 + 0.5 * cos(TURN * (dot(share_of_box, vec2f(1.7, 0.6)) - phase));
    return vec4f(0.4 * wave * wave * wave);
}

fn halftone_color(point: vec2f) -> vec4f {
    let from_center = length(fract(point / 8.0) - 0.5) * 8.0;
    return vec4f(mix(1.0, 0.72, smoothstep(1.75, 3.25, from_center)));
}

// `texel` counts from the region's corner. It wraps only on an axis where the region holds the whole image.
fn pattern_texel(in: Varyings, texel: vec2f, period: vec2f) -> vec4f {
    let size = in.second.zw - in.second.xy;
    let wrapped = texel - floor((texel + 0.5) / period) * period;
    let at = vec2u(in.second.xy + clamp(select(texel, wrapped, size == period), vec2f(), size - 1.0));
    if in.indices.x == PAGE_PATTERN {
        return textureLoad(pages, at, in.indices.y, 0);
    }
    return textureLoad(tile, at, 0);
}

// An atlas's sampler can't wrap, so the filtering is done here.
fn pattern_color(in: Varyings, offset: vec2f, period: vec2f) -> vec4f {
    let size = in.second.zw - in.second.xy;
    let point = fract(mix(in.first.xy, in.first.zw, in.point / in.size_opacity.xy) / period) * period - offset;
    // The regions of a large image overlap by two texels, and each draws up to the middle of them.
    if any(((offset > vec2f()) & (point < vec2f(1))) | ((offset + size < period) & (point >= size - 1.0))) {
        return vec4f();
    }
    let corner = floor(point - 0.5);
    let share = point - 0.5 - corner;
    let above = mix(pattern_texel(in, corner, period), pattern_texel(in, corner + vec2f(1, 0), period), share.x);
    let below = mix(pattern_texel(in, corner + vec2f(0, 1), period), pattern_texel(in, corner + 1.0, period), share.x);
    return mix(above, below, share.y) * in.color;
}

fn fill_color(in: Varyings, pixel: vec2f) -> vec4f {
    let kind = in.indices.x;
    let size = in.size_opacity.xy;
    let numbers = bitcast<vec4f>(in.border_colors);
    if kind == STOPS {
        return vec4f();
    }
    if kind >= PAGE_PATTERN {
        let beyond = seam_sides(in.indices.z) * pixel.yxyx;
        let coverage = rect_coverage(in.point, pixel, vec4f(-beyond.wx, size + beyond.yz));
        return pattern_color(in, numbers.xy, numbers.zw) * coverage;
    }
    let coverage = rounded_coverage(in.point, pixel, vec4f(vec2f(), size), in.first, in.second);
    if kind == SHEEN {
        return sheen_color(in.point / size, numbers.x) * coverage;
    }
    if kind == HALFTONE {
        return halftone_color(in.point) * coverage;
    }
    return gradient_color(kind, in.indices.y, in.point, numbers) * coverage;
}
