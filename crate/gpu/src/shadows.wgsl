
// Box shadows. A Gaussian blur of a rounded box has a closed form across each row; a few rows are summed.

const OUTER_SHADOW = 4u;
const INSET_SHADOW = 5u;
const SHADOW_ROWS = 8.0;

// The share of a unit Gaussian that lies below each of `x`, to within 0.0005.
fn gaussian_below(x: vec2f) -> vec2f {
    return 0.5 + 0.5 * tanh(clamp(x * (0.7978846 + 0.0356774 * x * x), vec2f(-9), vec2f(9)));
}

fn blurred_coverage(point: vec2f, pixel: vec2f, rect: vec4f, radii: vec4f, sigma: f32) -> f32 {
    let size = rect.zw - rect.xy;
    let sums = max(radii.xx + radii.yw, radii.zz + radii.wy);
    let fit = size / max(sums, vec2f(1e-3));
    let fitted = radii * saturate(min(fit.x, fit.y));
    if sigma < 0.25 || any(size <= vec2f()) {
        return rounded_coverage(point, pixel, rect, fitted, fitted);
    }
    let rows = clamp(point.y + vec2f(-3, 3) * sigma, rect.yy, rect.ww);
    let height = (rows.y - rows.x) / SHADOW_ROWS;
    var coverage = 0.0;
    for (var row = 0.0; row < SHADOW_ROWS; row += 1.0) {
        let top = rows.x + row * height;
        let y = top + 0.5 * height;
        let rise = max(fitted - vec2f(y - rect.y, rect.w - y).xxyy, vec4f());
        let cut = fitted - sqrt(max(fitted * fitted - rise * rise, vec4f()));
        let across = gaussian_below((vec2f(rect.x + max(cut.x, cut.w), rect.z - max(cut.y, cut.z)) - point.x) / sigma);
        let down = gaussian_below((vec2f(top, top + height) - point.y) / sigma);
        coverage += (across.y - across.x) * (down.y - down.x);
    }
    // The rows stop at three standard deviations.
    return saturate(coverage / 0.9973);
}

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
    let radii = select(vec4f(), max(0.5 * (radii_x + radii_y) + spread, vec4f()), in.first > vec4f());
    let lit = blurred_coverage(in.point - offset, pixel, box + spread * vec4f(-1, -1, 1, 1), radii, sigma);
    return in.color * select(lit * (1.0 - in_box), (1.0 - lit) * in_box, inset);
}
