//! Vertical alignment within a line.
//!
//! Most values shift an item from its parent's baseline. `top`, `center` and `bottom` instead make the item and its
//! descendants a group that is set against the line itself.

use footlight_style::VerticalAlign;
use footlight_text::FontMetrics;
use smallvec::SmallVec;

use super::line::{Extent, Item, Kind, Line, Strut};

impl Line {
    /// Gives each item its baseline, and returns the line's extent around its own.
    pub(super) fn align(&mut self, strut: &Strut) -> Extent {
        if let [only @ Item { kind: Kind::Text { .. }, .. }] = &mut self.items[..] {
            only.baseline = strut.extent.above;
            return strut.extent;
        }
        // The first group is the line's own.
        let mut groups: SmallVec<[(VerticalAlign, Extent); 2]> =
            smallvec::smallvec![(VerticalAlign::Baseline, strut.extent)];
        let mut group_of: SmallVec<[usize; 16]> = SmallVec::new();
        for index in 0..self.items.len() {
            let item = &self.items[index];
            let (group, baseline, font) = match item.parent.and_then(|parent| Some((parent, self.span(parent)?))) {
                Some((parent, span)) => (group_of[parent], self.items[parent].baseline, &span.strut.font),
                None => (0, 0.0, &strut.font),
            };
            let (group, baseline) = match shift(item, font) {
                Some(shift) => (group, baseline + shift),
                None => {
                    groups.push((item.align, item.extent));
                    (groups.len() - 1, 0.0)
                }
            };
            if !matches!(item.kind, Kind::Text { .. }) {
                let extent = &mut groups[group].1;
                extent.above = extent.above.max(item.extent.above - baseline);
                extent.below = extent.below.max(item.extent.below + baseline);
            }
            group_of.push(group);
            self.items[index].baseline = baseline;
        }

        let mut line = groups[0].1;
        for &(align, group) in &groups[1..] {
            let excess = (group.above + group.below - line.above - line.below).max(0.0);
            line.above += excess * share_above(align);
            line.below += excess * (1.0 - share_above(align));
        }
        for (item, group) in self.items.iter_mut().zip(group_of) {
            let (align, extent) = groups[group];
            let free = line.above + line.below - extent.above - extent.below;
            item.baseline += if group == 0 { line.above } else { extent.above + free * share_above(align) };
        }
        line
    }
}

/// How far below its parent's baseline the item's lies; `None` if it is set against the line.
fn shift(item: &Item, parent: &FontMetrics) -> Option<f32> {
    let Extent { above, below } = item.extent;
    Some(match item.align {
        VerticalAlign::Baseline => 0.0,
        VerticalAlign::Length(raise) => -raise,
        VerticalAlign::Middle => (above - below - parent.x_height) / 2.0,
        VerticalAlign::Sub => parent.size / 5.0,
        VerticalAlign::Super => -parent.size / 3.0,
        VerticalAlign::TextTop => above - parent.ascent,
        VerticalAlign::TextBottom => parent.descent - below,
        VerticalAlign::Top | VerticalAlign::Center | VerticalAlign::Bottom => return None,
    })
}

/// How much of the difference in height between a group and its line lies above the shorter of the two.
fn share_above(align: VerticalAlign) -> f32 {
    match align {
        VerticalAlign::Center => 0.5,
        VerticalAlign::Bottom => 1.0,
        _ => 0.0,
    }
}
