//! Containers whose boxes run from right to left.

use footlight_text::Direction;

use crate::pass::Pass;
use crate::space::Space;

impl Pass<'_> {
    /// Whether the container starts at its right edge. `dir="auto"` turns only lines.
    pub(crate) fn is_mirrored(&self, space: &Space) -> bool {
        self.fonts.shapes() && self.tree.direction(space.node.id) == Direction::Rtl
    }
}

impl Space<'_> {
    /// Nothing to the left of a box can be scrolled to, so in one that scrolls all that is too wide sticks out at the right.
    pub(crate) fn scrolls_sideways(&self) -> bool {
        self.style.overflow_x.scrolls()
    }

    /// How far to move mirrored content, with these left edges in the content box, for all of it to be in reach.
    pub(crate) fn shift_into_reach(&self, left_edges: impl Iterator<Item = f32>) -> f32 {
        if self.scrolls_sideways() { -left_edges.fold(0.0, f32::min) } else { 0.0 }
    }
}
