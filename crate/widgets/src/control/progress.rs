//! `<progress>`: a `fill` part that grows with the value, and the share of its `fill-image` that shows.

use std::f32::consts::TAU;

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::Geometry;
use footlight_paint::{Rect, Vec2};
use footlight_project::Atom;
use footlight_style::Damage;

use crate::part::Placer;

/// The most rows that a round gauge is cut into.
const MAX_ROWS: f32 = 2048.0;

const WHOLE: Rect = Rect::new(Vec2::ZERO, Vec2::ONE);

/// What is filled, of a unit square.
enum Filled {
    Bar(Rect),
    /// Clockwise, in turns from the top.
    Sector {
        start: f32,
        sweep: f32,
    },
}

impl Filled {
    fn of(node: &Node) -> Self {
        let (value, max) = amount(node);
        let share = value / max;
        let start = match node.attribute(Atom::START_EDGE).as_deref() {
            Some("right") => 0.25,
            Some("bottom") => 0.5,
            Some("left") => 0.75,
            _ => 0.0,
        };
        match node.attribute(Atom::DIRECTION).as_deref() {
            Some("clockwise") => Self::Sector { start, sweep: share },
            Some("counter-clockwise") => Self::Sector { start: start - share, sweep: share },
            Some("top") => Self::Bar(Rect::from_xywh(0.0, 1.0 - share, 1.0, share)),
            Some("bottom") => Self::Bar(Rect::from_xywh(0.0, 0.0, 1.0, share)),
            Some("left") => Self::Bar(Rect::from_xywh(1.0 - share, 0.0, share, 1.0)),
            _ => Self::Bar(Rect::from_xywh(0.0, 0.0, share, 1.0)),
        }
    }
}

/// A gauge's value, and the most that this can be.
pub fn amount(node: &Node) -> (f32, f32) {
    let max = node.number_attribute(Atom::MAX).filter(|&max| max > 0.0).unwrap_or(1.0);
    (node.number_attribute(Atom::VALUE).unwrap_or(0.0).clamp(0.0, max), max)
}

pub(crate) fn set_up(dom: &mut Dom, progress: NodeId) {
    if dom.parts(progress).is_empty() {
        _ = dom.add_part(progress, Atom::FILL);
    }
    dom.damage(progress, Damage::PAINT);
}

/// Only the fill's content grows, so its margins, borders and padding show at any value.
pub(crate) fn place(placer: &mut Placer, progress: NodeId, geometry: &Geometry) {
    let Some((node, fill)) = placer.dom.get(progress).zip(placer.dom.part(progress, Atom::FILL)) else { return };
    let area = geometry.content_box();
    let mut fill = placer.measure(fill, area.size());
    let full = (area.size() - (fill.outer_size() - fill.content)).max(Vec2::ZERO);
    let share = if let Filled::Bar(share) = Filled::of(node) { share } else { WHOLE };
    fill.content = full * share.size();
    placer.place(&fill, area.min + fill.margin_start() + full * share.min);
}

/// Hands `paint` each piece of the fill image that shows: where in `area`, and which texels
/// of `source`. A sector is cut into rows of pixels, so that it needs nothing but rectangles.
pub fn image_pieces(node: &Node, area: Rect, source: Rect, paint: &mut dyn FnMut(Rect, Rect)) {
    let part_of = |whole: Rect, share: Rect| {
        Rect::from_min_size(whole.min + whole.size() * share.min, whole.size() * share.size())
    };
    match Filled::of(node) {
        Filled::Bar(share) => paint(area, part_of(source, share)),
        Filled::Sector { sweep: 1.0.., .. } => paint(area, source),
        Filled::Sector { start, sweep } => {
            let pixels = area.size().round().clamp(Vec2::ONE, Vec2::splat(MAX_ROWS));
            for row in 0..pixels.y as u32 {
                for [left, right] in spans_in_sector((row as f32 + 0.5) / pixels.y - 0.5, start, sweep) {
                    let [left, right] = [left, right].map(|x| ((x + 0.5) * pixels.x).round());
                    let share =
                        Rect::new(Vec2::new(left, row as f32) / pixels, Vec2::new(right, row as f32 + 1.0) / pixels);
                    paint(part_of(area, share), part_of(source, share));
                }
            }
        }
    }
}

/// The stretches of the row at `y` that are in a sector, in a unit square around the origin.
fn spans_in_sector(y: f32, start: f32, sweep: f32) -> impl Iterator<Item = [f32; 2]> {
    // The middle row of an odd number would pass through the centre, where every angle meets.
    let y = if y == 0.0 { -1e-4 } else { y };
    let [first, second] = [start, start + sweep].map(|turns| (-y * (turns * TAU).tan()).clamp(-0.5, 0.5));
    let cuts = [-0.5, first.min(second), first.max(second), 0.5];
    let is_inside = move |&[left, right]: &[f32; 2]| {
        left < right && (((left + right) / 2.0).atan2(-y) / TAU - start).rem_euclid(1.0) < sweep
    };
    (0..3).map(move |index| [cuts[index], cuts[index + 1]]).filter(is_inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sector_covers_its_share_of_the_square_on_its_own_side() {
        for (start, sweep, right, left) in [(0.0, 0.125, 0.125, 0.0), (0.5, 0.75, 0.25, 0.5), (-0.25, 0.25, 0.0, 0.25)]
        {
            let spans = || (0..101).flat_map(|row| spans_in_sector((row as f32 + 0.5) / 101.0 - 0.5, start, sweep));
            let area = |min, max| spans().map(|[a, b]| b.clamp(min, max) - a.clamp(min, max)).sum::<f32>() / 101.0;
            assert!((area(0.0, 0.5) - right).abs() < 0.01 && (area(-0.5, 0.0) - left).abs() < 0.01, "{start} {sweep}");
        }
    }
}
