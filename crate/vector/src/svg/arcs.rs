//! Bounds the curves that usvg makes of arcs. The larger an arc, the more: a few bytes can ask for millions.

use svgtypes::{PathParser, PathSegment};

/// The most curves in an ellipse with no larger radius, by kurbo's rule at usvg's tolerance of 0.1.
pub(super) fn in_ellipse(radius: f64) -> f64 {
    (11.2 * radius).powf(1.0 / 6.0).max(4.0)
}

/// The most curves in the arcs of a path's data.
pub(super) fn in_path(data: &str) -> f64 {
    use PathSegment::*;
    if !data.contains(['a', 'A']) {
        return 0.0;
    }
    // No two points so far lie further apart than `reach`.
    let (mut reach, mut curves) = (0.0, 0.0);
    for segment in PathParser::from(data).map_while(Result::ok) {
        reach += match segment {
            MoveTo { x, y, .. }
            | LineTo { x, y, .. }
            | CurveTo { x, y, .. }
            | SmoothCurveTo { x, y, .. }
            | Quadratic { x, y, .. }
            | SmoothQuadratic { x, y, .. }
            | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
            ClosePath { .. } => 0.0,
        };
        if let EllipticalArc { rx, ry, .. } = segment {
            let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
            // An ellipse grows until it spans its ends, but one with next to no width is a line.
            curves += if short > 1e-5 { in_ellipse(long * (reach / short).max(1.0)) } else { 0.0 };
        }
    }
    curves
}
