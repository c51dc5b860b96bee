// Every primitive of a display list. Six vertices a quad are pulled from its tables, since instancing is slow on
// software adapters. Edges are covered analytically, so there is no multisampling. Rectangles are left, top, right,
// bottom; sides and corners run clockwise from the top and the top left.

// Where a texture's texels lie on the final target, and how many of its pixels each spans.
struct Grid { origin: vec2f, size: vec2f, @size(16) scale: vec2f }

struct Frame {
    layout_size: vec2f,
    // One pixel of the target, in layout pixels.
    pixel: vec2f,
    // What is drawn to, and the layer that is sampled.
    @align(16) canvas: Grid,
    @align(16) source: Grid,
    color: mat4x4f,
    // For quads, the first is an opacity.
    arguments: vec4f,
}

// False leaves out all that `DisplayList::is_plain` rules out.
override RICH = true;

// These four mirror the structs of the same names in footlight-paint.
struct Quad { primitive: u32, placement: u32 }
struct Primitive { rect: vec4f, first: vec4f, second: vec4f, border_colors: vec4u, color: u32, kind: u32, texture: u32, seams: u32 }
struct Placement { x: f32, y: f32, transform: u32, clip: u32, opacity: u32 }
struct Clip { low: vec2f, high: vec2f, radii: array<vec2f, 4>, transform: u32, parent: u32, inverse: u32 }

const BOX = 0u;
const PAGE = 1u;
// In `seams`, after the four sides.
const IS_GLYPH = 16u;
// RmlUi's view volume reaches this far in front of the screen and behind it.
const DEPTH = 10000.0;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> order: array<Quad>;
@group(0) @binding(2) var<storage> primitives: array<Primitive>;
@group(0) @binding(3) var<storage> placements: array<Placement>;
@group(0) @binding(4) var<storage> transforms: array<mat4x4f>;
@group(0) @binding(5) var<storage> clips: array<Clip>;
@group(0) @binding(6) var<storage> opacities: array<f32>;
@group(0) @binding(7) var pages: texture_2d_array<f32>;
@group(0) @binding(8) var bilinear: sampler;
@group(1) @binding(0) var tile: texture_2d<f32>;

struct Varyings {
    @builtin(position) position: vec4f,
    // From the quad's top left corner.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) size_opacity: vec3f,
    @location(2) @interpolate(flat) first: vec4f,
    @location(3) @interpolate(flat) second: vec4f,
    @location(4) @interpolate(flat) border_colors: vec4u,
    @location(5) @interpolate(flat) color: vec4f,
    // The kind, the texture, the seams, and the first clip that is not in `scissor`.
    @location(6) @interpolate(flat) indices: vec4u,
    @location(7) @interpolate(flat) scissor: vec4f,
}

fn premultiplied(color: u32) -> vec4f {
    let straight = unpack4x8unorm(color);
    return vec4f(straight.rgb * straight.a, straight.a);
}

fn seam_sides(seams: u32) -> vec4f {
    return vec4f((vec4u(seams) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u));
}

// How far a plane's coordinates move from one target pixel to the next, at the point that `transform` puts `at`.
fn pixel_in_plane(transform: mat4x4f, at: vec4f) -> vec2f {
    let screen = at.xy / at.w;
    let along_x = (transform[0].xy - screen * transform[0].w) / (at.w * frame.pixel);
    let along_y = (transform[1].xy - screen * transform[1].w) / (at.w * frame.pixel);
    let area = abs(along_x.x * along_y.y - along_x.y * along_y.x);
    return vec2f(length(along_y), length(along_x)) / max(area, 1e-9);
}

// Whether the clip is an upright rectangle with square corners on the screen.
fn is_scissor(clip: Clip, transform: mat4x4f) -> bool {
    let radii = clip.radii[0] + clip.radii[1] + clip.radii[2] + clip.radii[3];
    return all(radii == vec2f()) && all(transform[0].xyw == vec3f(1, 0, 0)) && all(transform[1].xyw == vec3f(0, 1, 0))
        && transform[3].w == 1.0 && clip.inverse == 0u;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let quad = order[index / 6u];
    let primitive = primitives[quad.primitive];
    let placement = placements[quad.placement];
    let transform = transforms[placement.transform];
    let origin = primitive.rect.xy + vec2f(placement.x, placement.y);
    let size = primitive.rect.zw - primitive.rect.xy;

    // The quad grows by half a pixel, to reach each pixel that an edge covers in part.
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u));
    let seams = seam_sides(primitive.seams);
    let exact = transform * vec4f(origin + corner * size, 0, 1);
    let margin = select(vec2f(), min(pixel_in_plane(transform, exact), size + 16.0 * frame.pixel), exact.w > 0.0);
    let point = corner * size + (corner - 0.5) * margin * (1.0 - mix(seams.wx, seams.yz, corner));
    let at = transform * vec4f(origin + point, 0, 1);

    // Plain clips, which are nearly all, are merged here once rather than tested for each pixel.
    var scissor = vec4f(vec2f(), frame.layout_size);
    var first_shaped = 0u;
    for (var row = placement.clip; clips[row].parent < row; row = clips[row].parent) {
        let clip = clips[row];
        let clip_transform = transforms[clip.transform];
        if is_scissor(clip, clip_transform) {
            let shift = clip_transform[3].xy;
            scissor = vec4f(max(scissor.xy, clip.low + shift), min(scissor.zw, clip.high + shift));
        } else {
            first_shaped = max(first_shaped, row);
        }
    }

    let device = ((at.xy / frame.pixel - frame.canvas.origin * at.w) / frame.canvas.size * 2.0 - at.w) * vec2f(1, -1);
    return Varyings(
        vec4f(device, 0.5 * (at.w - at.z / DEPTH), at.w),
        point,
        vec3f(size, opacities[placement.opacity] * frame.arguments.x),
        primitive.first,
        primitive.second,
        primitive.border_colors,
        premultiplied(primitive.color),
        vec4u(primitive.kind, texture_or_row(primitive, quad.primitive), primitive.seams, first_shaped),
        scissor,
    );
}

// How much of the `pixel`-sized square around `point` lies in `rect`.
fn rect_coverage(point: vec2f, pixel: vec2f, rect: vec4f) -> f32 {
    let inside = saturate((rect.zw - point) / pixel + 0.5) - saturate((rect.xy - point) / pixel + 0.5);
    return max(inside.x, 0.0) * max(inside.y, 0.0);
}

// The same with elliptical corners, all four at once: a corner's distance is its ellipse's equation over its gradient.
fn rounded_coverage(point: vec2f, pixel: vec2f, rect: vec4f, radii_x: vec4f, radii_y: vec4f) -> f32 {
    let square = rect_coverage(point, pixel, rect);
    let depth = vec4f(point - rect.xy, rect.zw - point);
    let in_corner = min(min(radii_x - depth.xzzx, radii_y - depth.yyww), min(radii_x, radii_y)) > vec4f();
    if !any(in_corner) {
        return square;
    }
    let per_x = 1.0 / max(radii_x, vec4f(1e-3));
    let per_y = 1.0 / max(radii_y, vec4f(1e-3));
    let x = 1.0 - depth.xzzx * per_x;
    let y = 1.0 - depth.yyww * per_y;
    let radius = sqrt(x * x + y * y);
    let slope_x = x * per_x * pixel.x;
    let slope_y = y * per_y * pixel.y;
    let outside = (radius - 1.0) * radius * inverseSqrt(slope_x * slope_x + slope_y * slope_y + 1e-20);
    let covered = select(vec4f(1), saturate(0.5 - outside), in_corner);
    return min(square, min(min(covered.x, covered.y), min(covered.z, covered.w)));
}

// How far around a round corner `point` is, from 0 to 1. Colour is constant along each line that joins the outer arc
// to the inner one at the same angle, or to the inner corner if that is square; bisection finds the line.
// Towards a square inner corner the blend sharpens into a seam, as RmlUi's fan of triangles does.
fn corner_share(point: vec2f, radius: f32, widths: vec2f) -> f32 {
    let is_round_inside = all(vec2f(radius) > widths);
    let inner_radii = select(vec2f(), radius - widths, is_round_inside);
    var share = 0.5;
    for (var stride = 0.25; stride > 0.002; stride *= 0.5) {
        let sag = 1.0 - vec2f(sin(share * radians(90.0)), cos(share * radians(90.0)));
        let inner = widths + inner_radii * sag;
        let along = radius * sag - inner;
        let to_point = point - inner;
        share += stride * sign(along.y * to_point.x - along.x * to_point.y);
    }
    let outer = radius * (1.0 - vec2f(sin(share * radians(90.0)), cos(share * radians(90.0))));
    let outwards = saturate(distance(point, widths) / max(distance(outer, widths), 1e-3));
    return select(mix(step(0.5, share), share, outwards), share, is_round_inside);
}

// `depth` is the distance from each side. Colours meet on a square corner's diagonal, and blend around a round one.
fn border_color(depth: vec4f, widths: vec4f, radii: vec4f, colors: vec4u) -> vec4f {
    if RICH && any(colors != colors.xxxx) {
        for (var side = 0u; side < 4u; side++) {
            // The corner where this side starts, and the one before it ends.
            let before = (side + 3u) % 4u;
            let point = vec2f(depth[side], depth[before]);
            let pair = vec2f(widths[side], widths[before]);
            if radii[side] > 0.0 && all(point < max(vec2f(radii[side]), pair)) {
                return mix(premultiplied(colors[before]), premultiplied(colors[side]), corner_share(point, radii[side], pair));
            }
        }
    }
    let share = select(vec4f(1e9), depth / max(widths, vec4f(1e-6)), widths > vec4f());
    let nearer = min(share.xy, share.zw);
    let color = select(colors.xy, colors.zw, share.zw < share.xy);
    return premultiplied(select(color.x, color.y, nearer.y < nearer.x));
}

fn box_color(in: Varyings, pixel: vec2f) -> vec4f {
    let size = in.size_opacity.xy;
    let radii = in.first;
    let widths = in.second;
    let outer = rounded_coverage(in.point, pixel, vec4f(vec2f(), size), radii, radii);
    if all(widths == vec4f()) {
        return in.color * outer;
    }
    let padding_box = vec4f(widths.wx, size - widths.yz);
    let inner = min(outer, rounded_coverage(in.point, pixel, padding_box, radii - widths.wyyw, radii - widths.xxzz));
    if inner == outer {
        return in.color * outer;
    }
    let depth = vec4f(in.point.y, size - in.point, in.point.x);
    return in.color * inner + border_color(depth, widths, radii, in.border_colors) * (outer - inner);
}

fn image_color(in: Varyings, pixel: vec2f) -> vec4f {
    let size = in.size_opacity.xy;
    let exact = mix(in.first.xy, in.first.zw, in.point / size);
    let texel = clamp(exact, in.second.xy + 0.5, in.second.zw - 0.5);
    var color: vec4f;
    if in.indices.x == PAGE {
        color = textureSampleLevel(pages, bilinear, texel / vec2f(textureDimensions(pages)), in.indices.y, 0.0);
    } else {
        color = textureSampleLevel(tile, bilinear, texel / vec2f(textureDimensions(tile)), 0.0);
    }
    // A glyph is filtered with the emptiness around it.
    color *= select(1.0, rect_coverage(exact, vec2f(1), in.second), (in.indices.z & IS_GLYPH) != 0u);
    let beyond = seam_sides(in.indices.z) * pixel.yxyx;
    return color * in.color * rect_coverage(in.point, pixel, vec4f(-beyond.wx, size + beyond.yz));
}

// Takes the pixel back into the clip's own plane, where the clip is a rounded rectangle.
fn shaped_clip_coverage(clip: Clip, transform: mat4x4f, screen: vec2f) -> f32 {
    let x = transform[0].xyw;
    let y = transform[1].xyw;
    let w = transform[3].xyw;
    let back = vec3f(screen, 1) * mat3x3f(cross(y, w), cross(w, x), cross(x, y));
    if back.z * dot(x, cross(y, w)) <= 0.0 {
        return 0.0;
    }
    let point = back.xy / back.z;
    let pixel = pixel_in_plane(transform, transform * vec4f(point, 0, 1));
    let radii_x = vec4f(clip.radii[0].x, clip.radii[1].x, clip.radii[2].x, clip.radii[3].x);
    let radii_y = vec4f(clip.radii[0].y, clip.radii[1].y, clip.radii[2].y, clip.radii[3].y);
    return rounded_coverage(point, pixel, vec4f(clip.low, clip.high), radii_x, radii_y);
}

fn shaped_clips_coverage(first: u32, screen: vec2f) -> f32 {
    var coverage = 1.0;
    for (var row = first; row != 0u && coverage > 0.0 && clips[row].parent < row; row = clips[row].parent) {
        let clip = clips[row];
        let transform = transforms[clip.transform];
        if !is_scissor(clip, transform) {
            coverage *= abs(f32(clip.inverse) - shaped_clip_coverage(clip, transform, screen));
        }
    }
    return coverage;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let across = dpdx(in.point);
    let down = dpdy(in.point);
    let pixel = max(sqrt(across * across + down * down), vec2f(1e-6));
    let screen = place_of(in.position) * frame.pixel;

    var coverage = in.size_opacity.z * rect_coverage(screen, frame.pixel, in.scissor);
    if RICH {
        coverage *= shaped_clips_coverage(in.indices.w, screen);
    }
    if coverage <= 0.0 {
        return vec4f();
    }
    if RICH && in.indices.x == WINDOW {
        let rect = vec4f(vec2f(), in.size_opacity.xy);
        return picture_at(place_of(in.position)) * rounded_coverage(in.point, pixel, rect, in.first, in.first) * coverage;
    }
    if RICH && (in.indices.x == OUTER_SHADOW || in.indices.x == INSET_SHADOW) {
        return shadow_color(in, pixel) * coverage;
    }
    if RICH && in.indices.x >= FIRST_FILL {
        return fill_color(in, pixel) * coverage;
    }
    if in.indices.x == BOX {
        return box_color(in, pixel) * coverage;
    }
    return image_color(in, pixel) * coverage;
}
