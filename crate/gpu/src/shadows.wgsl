
// Box shadows. A Gaussian blur of a rounded box has a closed form across each row; a few rows are summed.

const OUTER_SHADOW = 4u;
const INSET_SHADOW = 5u;
const SHADOW_ROWS = 8.0;

// The share of a unit Gaussian that lies below each of `x`, to within 0.0005.
fn gaussian_below(x: vec2f) -> vec2f {
    return 0.5 + 0.5 * tanh(clamp(x * (0.7978846 + 0.0356774 * x * x), vec2f(-9), vec2f(9)));
}

struct Rounded { rect: vec4f, radii: vec4f }

fn rounded(rect: vec4f, radii: vec4f) -> Rounded {
    let fit = (rect.zw - rect.xy) / max(max(radii.xx + radii.yw, radii.zz + radii.wy), vec2f(1e-3));
    return Rounded(rect, max(radii, vec4f()) * saturate(min(fit.x, fit.y)));
}

// Where a shape starts and ends at a height.
fn span_at(shape: Rounded, y: f32) -> vec2f {
    let rise = max(shape.radii - vec2f(y - shape.rect.y, shape.rect.w - y).xxyy, vec4f());
    let cut = shape.radii - sqrt(max(shape.radii * shape.radii - rise * rise, vec4f()));
    return vec2f(shape.rect.x + max(cut.x, cut.w), shape.rect.z - max(cut.y, cut.z));
}

// The blur of what lies in both shapes.
fn blurred_overlap(point: vec2f, a: Rounded, b: Rounded, sigma: f32) -> f32 {
    let first = max(point.y - 3.0 * sigma, max(a.rect.y, b.rect.y));
    let height = max(min(point.y + 3.0 * sigma, min(a.rect.w, b.rect.w)) - first, 0.0) / SHADOW_ROWS;
    var coverage = 0.0;
    for (var row = 0.0; row < SHADOW_ROWS; row += 1.0) {
        let top = first + row * height;
        let spans = vec4f(span_at(a, top + 0.5 * height), span_at(b, top + 0.5 * height));
        let across = gaussian_below((vec2f(max(spans.x, spans.z), min(spans.y, spans.w)) - point.x) / sigma);
        let down = gaussian_below((vec2f(top, top + height) - point.y) / sigma);
        coverage += max(across.y - across.x, 0.0) * (down.y - down.x);
    }
    // The rows stop at three standard deviations.
    return coverage / 0.9973;
}

// RmlUi cuts a shadow to its side of the box before blurring it, as well as after.
fn shadow_color(in: Varyings, pixel: vec2f) -> vec4f {
    let size = in.size_opacity.xy;
    let edges = in.second;
    let offset = bitcast<vec2f>(in.border_colors.xy);
    let sigma = bitcast<f32>(in.border_colors.w);
    let inset = in.indices.x == INSET_SHADOW;
    let spread = bitcast<f32>(in.border_colors.z) * select(1.0, -1.0, inset);

    let box = select(vec4f(edges.wx, size - edges.yz), vec4f(vec2f(), size), inset);
    let radii_x = in.first - select(vec4f(), edges.wyyw, inset);
    let radii_y = in.first - select(vec4f(), edges.xxzz, inset);
    let in_box = rounded_coverage(in.point, pixel, box, radii_x, radii_y);
    let radii = 0.5 * (radii_x + radii_y);
    let moved = rounded(box + offset.xyxy + spread * vec4f(-1, -1, 1, 1), select(vec4f(), radii + spread, in.first > vec4f()));

    var solid = rounded_coverage(in.point, pixel, moved.rect, moved.radii, moved.radii);
    solid = select(solid, 1.0 - solid, inset);
    if sigma >= 0.25 {
        let still = rounded(box, radii);
        let whole = Rounded(select(moved.rect, still.rect, inset), select(moved.radii, still.radii, inset));
        solid = saturate(blurred_overlap(in.point, whole, whole, sigma) - blurred_overlap(in.point, moved, still, sigma));
    }
    return in.color * solid * select(1.0 - in_box, in_box, inset);
}
