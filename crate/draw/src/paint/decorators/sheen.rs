//! The built-in shaders. A sheen moves by one number in its primitive, so time repaints nothing.

use footlight_dom::NodeId;
use footlight_paint::{Primitive, RoundedRect, Shader};

use crate::paint::Painter;
use crate::scene::Scene;

/// The nodes that were painted with a sheen. One that has lost it, or left the view, is dropped when next looked at.
#[derive(Default)]
pub(crate) struct Sheens(Vec<NodeId>);

impl Painter<'_> {
    pub(super) fn shader(&mut self, area: RoundedRect, shader: Shader) {
        self.primitives.push(Primitive::shader(area, shader));
        if shader == Shader::Sheen && !self.sheens.0.contains(&self.node) {
            self.sheens.0.push(self.node);
        }
    }
}

impl Scene {
    /// After an update, puts each sheen in view where it is at a time in seconds. Says whether the picture changed.
    pub fn move_sheens(&mut self, seconds: f64) -> bool {
        let mut changed = false;
        self.sheens.0.retain(|&node| {
            let moved = self.records.get(node).and_then(|record| {
                let in_mask = record.effects.as_ref().and_then(|effects| self.list.move_sheens(&effects.mask, seconds));
                self.list.move_sheens(&record.span, seconds).max(in_mask)
            });
            changed |= moved == Some(true);
            moved.is_some()
        });
        changed && self.shows_sheen()
    }

    /// Whether time changes the picture, as of the last [`move_sheens`](Self::move_sheens).
    pub fn shows_sheen(&self) -> bool {
        let mut shown = self.sheens.0.iter().filter_map(|&node| self.shown(node));
        shown.any(|shown| {
            self.list.opacities[shown.placement.opacity as usize] > 0.0 && !self.area_in_sight(shown.node).is_empty()
        })
    }
}
