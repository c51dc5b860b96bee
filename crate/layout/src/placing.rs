//! Takes children into the container being laid out, and writes down where boxes end up and what changed.

use footlight_paint::{Edges, Vec2};

use crate::cache::{Answer, Baseline, Source};
use crate::pass::{Mode, Pass};
use crate::space::{Filled, Space};
use crate::{Change, Fault, Geometry, NodeId, Pieces, Role, State};

impl Pass<'_> {
    /// Takes a flex item or a cell into the container being laid out.
    pub fn adopt_item(
        &mut self,
        space: &Space,
        child: NodeId,
        answer: &Answer,
        offset: Vec2,
        margin: Edges<f32>,
        filled: &mut Filled,
    ) {
        self.adopt(space, child, answer, offset, margin);
        filled.reach = filled.reach.max(offset + answer.reach);
        let own = answer.last_line().map(|line| Baseline { y: offset.y + line.y, source: Source::Item });
        filled.baseline = filled.baseline.or(own);
    }

    /// Takes a child into the container being laid out, with its border corner at `offset`.
    pub fn adopt(&mut self, space: &Space, child: NodeId, answer: &Answer, offset: Vec2, margin: Edges<f32>) {
        self.adopt_absolutes(answer);
        self.position(space, child, offset, margin);
    }

    pub fn adopt_absolutes(&mut self, answer: &Answer) {
        if let Some(escaping) = &answer.escaping {
            self.layout.scratch.absolutes.extend(&escaping.absolutes);
        }
    }

    pub fn position(&mut self, space: &Space, child: NodeId, offset: Vec2, margin: Edges<f32>) {
        if space.mode == Mode::Place {
            self.layout.scratch.positions.push((child, offset, margin));
        }
    }

    /// Where a child of the container being placed was put.
    pub fn position_of(&self, child: NodeId) -> Option<Vec2> {
        self.layout.scratch.positions.iter().rev().find(|(node, ..)| *node == child).map(|&(_, offset, _)| offset)
    }

    /// Leaves a child, and all in it, without a box.
    pub fn omit(&mut self, space: &Space, child: NodeId) {
        if space.mode == Mode::Place {
            self.layout.hide(self.tree, child);
        }
    }

    /// Omits a child that its author meant to show.
    pub fn refuse(&mut self, space: &Space, child: NodeId, cause: &'static str) {
        self.omit(space, child);
        if space.mode == Mode::Place {
            self.layout.faults.push((child, Fault::NoBox(cause)));
        }
    }

    /// Relative offsets are percentages of the container's final size, so they are added last.
    pub fn shift_positions(&mut self, first: usize, container: NodeId, content: Vec2) {
        for index in first..self.layout.scratch.positions.len() {
            let child = self.layout.scratch.positions[index].0;
            // A text node has its parent's style, so it starts from there.
            let from = if self.tree.node(child).is_text() { self.tree.parent(child) } else { Some(child) };
            let shift = self.relative_shift(from, container, content);
            self.layout.scratch.positions[index].1 += shift;
        }
    }

    /// Writes down the positions from `first` on, which are those of `container`'s children.
    pub fn settle_positions(&mut self, first: usize, container: NodeId) {
        for index in first..self.layout.scratch.positions.len() {
            let (child, offset, margin) = self.layout.scratch.positions[index];
            let state = self.state(child);
            state.role = Role::InFlow;
            let change = state.move_to(Some(container), offset, margin);
            self.report(child, change);
        }
        self.layout.scratch.positions.truncate(first);
    }

    /// The sum of the relative offsets of `from` and its ancestors below `container`.
    pub fn relative_shift(&self, from: Option<NodeId>, container: NodeId, content: Vec2) -> Vec2 {
        let path = std::iter::successors(from, |&node| self.tree.parent(node)).take_while(|&node| node != container);
        path.map(|node| self.tree.style(node).layout.relative_shift(content)).sum()
    }

    pub fn set_position(&mut self, node: NodeId, origin: Option<NodeId>, offset: Vec2, margin: Edges<f32>) {
        let change = self.state(node).move_to(origin, offset, margin);
        self.report(node, change);
    }

    #[inline]
    pub fn report(&mut self, node: NodeId, change: Change) {
        if !change.is_empty() {
            self.layout.changes.push((node, change));
        }
    }
}

impl State {
    /// Whether it is a root or a part: nothing in it escapes.
    pub fn stands_alone(&self) -> bool {
        matches!(self.role, Role::Root | Role::Part)
    }

    /// Writes all of the box's geometry but its position. What has been on lines counts as changed.
    pub fn reshape(&mut self, shape: &Geometry) -> Change {
        let Some(old) = &mut self.geometry else {
            self.geometry = Some(*shape);
            return Change::MOVED | Change::SHAPE | Change::SCROLL;
        };
        let outline = |of: &Geometry| (of.size, of.border, of.padding, of.holds_absolutes);
        let mut change = Change::empty();
        change.set(Change::SHAPE, !matches!(self.pieces, Pieces::None) || outline(old) != outline(shape));
        change.set(Change::SCROLL, (old.scroll_size, old.scrollbars) != (shape.scroll_size, shape.scrollbars));
        *old = Geometry { origin: old.origin, offset: old.offset, margin: old.margin, ..*shape };
        change
    }

    #[inline]
    fn move_to(&mut self, origin: Option<NodeId>, offset: Vec2, margin: Edges<f32>) -> Change {
        let Some(geometry) = &mut self.geometry else { return Change::empty() };
        // Nothing is known of a new box's position, and it is reported already.
        let moved = geometry.origin.is_some() || origin.is_none();
        let moved = moved && (geometry.origin, geometry.offset) != (origin, offset);
        (geometry.origin, geometry.offset, geometry.margin) = (origin, offset, margin);
        if moved { Change::MOVED } else { Change::empty() }
    }
}
