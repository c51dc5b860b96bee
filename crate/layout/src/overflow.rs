//! Which scrollbars a box shows, and the room that they leave its content.

use footlight_paint::Vec2;
use footlight_style::Overflow;

use crate::cache::Query;
use crate::model::{Containing, Specified};
use crate::pass::{Mode, Pass};
use crate::space::{Filled, Space};
use crate::{Axis, NodeId, Scrollbars};

/// Content may stick out this far without raising a scrollbar.
const TOLERANCE: f32 = 0.5;

impl Pass<'_> {
    /// Lays out a container's content. With `overflow: auto` it is first measured without scrollbars, and again each
    /// time that one appears.
    pub(crate) fn fill_with_scrollbars(&mut self, whole: &Space) -> (Filled, Scrollbars) {
        let Space { node, style, query: Query { model, .. }, mode, corner, .. } = *whole;
        let thickness = |overflow: Overflow, axis| {
            overflow
                .scrolls()
                .then(|| self.scrollbar_thickness(node.id, axis, model.width + model.padding.horizontal()))
        };
        let possible = Scrollbars {
            vertical: thickness(style.overflow_y, Axis::Y),
            horizontal: thickness(style.overflow_x, Axis::X),
        };
        let mut shown = Scrollbars {
            vertical: possible.vertical.filter(|_| style.overflow_y == Overflow::Scroll),
            horizontal: possible.horizontal.filter(|_| style.overflow_x == Overflow::Scroll),
        };
        // How far content may reach without overflowing. It may use the padding.
        let limit = |content_height: f32, shown: Scrollbars| {
            let room = Vec2::new(model.width, model.used_height(content_height + shown.size().y)) - shown.size();
            corner + room.max(Vec2::ZERO) + model.padding.bottom_right() + TOLERANCE
        };
        let first_absolute = self.layout.scratch.absolutes.len();
        let (mut settled, mut first_height) = (false, None);
        loop {
            let trial = !settled && possible.size() != shown.size();
            let inner = Containing {
                width: (model.width - shown.size().x).max(0.0),
                height: model
                    .height
                    .or(first_height.map(|height| model.used_height(height)))
                    .map(|height| (height - shown.size().y).max(0.0)),
            };
            let would_narrow = trial && possible.size().x != shown.size().x;
            // A trial places the children that it measures, since a scrollbar leaves most as they are. Were each trial
            // in a nest to do so, the work would multiply.
            let space = Space {
                mode: if trial && mode == Mode::Place { mode.measuring(!self.is_in_trial) } else { mode },
                inner,
                scrollbars: shown.size(),
                give_up_below: if would_narrow { limit(f32::INFINITY, shown).y } else { whole.give_up_below },
                ..*whole
            };
            let was_in_trial = self.is_in_trial;
            self.is_in_trial |= trial;
            let mut filled = Filled { ignores_height: false, fits_own_height: false, ..self.fill(&space) };
            self.is_in_trial = was_in_trial;
            // A block's auto height becomes fixed at what it was before a vertical scrollbar appeared.
            filled.height = first_height.unwrap_or(filled.height);
            // Were a trial that rested on estimates overruled, each level of a nest would be placed twice.
            if settled {
                return (filled, shown);
            }
            let before = shown.size();
            if filled.reach.x > limit(filled.height, shown).x {
                shown.horizontal = possible.horizontal;
            }
            if filled.reach.y > limit(filled.height, shown).y {
                shown.vertical = possible.vertical;
            }
            settled = shown.size() == before;
            if settled && space.mode == mode {
                return (filled, shown);
            }
            if shown.size().x != before.x && filled.size.is_none() && filled.height <= model.height_limits.max {
                first_height = Some(filled.height);
            }
            self.layout.scratch.absolutes.truncate(first_absolute);
        }
    }

    /// The room that the scrollbar for scrolling along `axis` takes, margins included.
    fn scrollbar_thickness(&self, node: NodeId, axis: Axis, width: f32) -> f32 {
        let Some(bar) = self.tree.scrollbar(node, axis) else { return 0.0 };
        let specified = Specified::new(&self.tree.style(bar).layout, Vec2::splat(width).into(), None);
        let model = specified.fill();
        let content = Vec2::new(model.width, model.height.unwrap_or(0.0));
        (content + specified.spacing())[axis.other() as usize].max(0.0)
    }
}
