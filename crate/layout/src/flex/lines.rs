//! What RmlUi does line by line that Taffy doesn't.

use footlight_style::AlignItems;

use super::item::Item;
use crate::pass::Pass;

/// The items of each line, with lines broken at `limit`.
fn lines<'i, 'a>(mut items: &'i mut [Item<'a>], gap: f32, limit: f32) -> impl Iterator<Item = &'i mut [Item<'a>]> {
    std::iter::from_fn(move || {
        let mut length = items.first()?.hypothetical();
        let overflows = |item: &Item| {
            length += gap + item.hypothetical();
            length > limit
        };
        let count = items[1..].iter().position(overflows).map_or(items.len(), |index| index + 1);
        items.split_off_mut(..count)
    })
}

/// The main size of the longest line before flexing.
pub(super) fn longest_line(items: &mut [Item], gap: f32, limit: f32) -> f32 {
    let length = |line: &mut [Item]| line.iter().map(Item::hypothetical).reduce(|sum, size| sum + (gap + size));
    lines(items, gap, limit).filter_map(length).fold(0.0, f32::max)
}

/// Taffy has given each line an equal share of `extra`. RmlUi gives whole pixels, the odd ones to the last lines.
pub(super) fn stretch_by_whole_pixels(items: &mut [Item], gap: f32, limit: f32, extra: f32) {
    let count = lines(items, gap, limit).count();
    let (mut left, mut shift) = (extra.floor(), 0.0);
    for (index, line) in lines(items, gap, limit).enumerate() {
        let share = (left / (count - index) as f32).floor();
        let growth = share - extra / count as f32;
        for item in line {
            let share_before = match (item.cross.margin, item.align) {
                ([None, None], _) | ([Some(_), Some(_)], AlignItems::Center) => 0.5,
                ([None, _], _) | ([_, Some(_)], AlignItems::FlexEnd) => 1.0,
                _ => 0.0,
            };
            item.corner.y += shift + growth * share_before;
            if item.stretches() {
                item.size.y += growth;
            }
        }
        (left, shift) = (left - share, shift + growth);
    }
}

impl Pass<'_> {
    /// RmlUi takes an item's baseline to be half its line height below the top of its content.
    pub(super) fn align_baselines(&self, items: &mut [Item], gap: f32, limit: f32) {
        let baseline = |item: &Item| {
            let (node, _) = item.content.as_ref().filter(|_| item.align == AlignItems::Baseline)?;
            let [Some(margin), Some(_)] = item.cross.margin else { return None };
            Some(margin + item.cross.leading + self.tree.style(*node).text.line_height.px / 2.0)
        };
        for line in lines(items, gap, limit) {
            let Some(lowest) = line.iter().filter_map(baseline).reduce(f32::max) else { continue };
            line.iter_mut().for_each(|item| item.corner.y += baseline(item).map_or(0.0, |own| lowest - own));
        }
    }
}
