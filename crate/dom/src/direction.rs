//! The `dir` attribute, which an element's descendants inherit. It is no part of a style, so that only a tree that has
//! one pays for it.

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::Damage;
use footlight_text::Direction;

use crate::Dom;

impl Dom {
    /// What an element's own `dir` says.
    pub(crate) fn own_direction(&self, id: NodeId) -> Option<Direction> {
        let (_, value) =
            self.get(id).filter(|_| self.has_directions)?.plain_attributes().find(|(name, _)| *name == Atom::DIR)?;
        let known = [("ltr", Direction::Ltr), ("rtl", Direction::Rtl), ("auto", Direction::Auto)];
        known.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|(_, direction)| direction)
    }

    /// The way that a node's text runs.
    #[inline]
    pub fn direction(&self, id: NodeId) -> Direction {
        let inherited = || self.self_and_ancestors(id).find_map(|id| self.own_direction(id));
        self.has_directions.then(inherited).flatten().unwrap_or_default()
    }

    pub(crate) fn on_direction_changed(&mut self, id: NodeId) {
        self.has_directions = true;
        self.damage(id, Damage::LAYOUT | Damage::PAINT);
        self.for_each_below(id, Self::on_direction_changed);
    }
}
