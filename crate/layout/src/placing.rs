//! Takes children into the container being laid out, and writes down where boxes end up and what changed.

use footlight_paint::{Edges, Vec2};
use footlight_style::{LayoutStyle, Position};

use crate::cache::{Answer, Baseline, Source};
use crate::model::sides;
use crate::pass::{Filled, Mode, Pass, Space};
use crate::{Axis, Change, Content, Geometry, NodeId, Pieces, Role};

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
            self.layout.refused.push((child, cause));
        }
    }

    /// Relative offsets are percentages of the container's final size, so they are added last.
    pub fn settle_positions(&mut self, first: usize, container: NodeId, content: Vec2) {
        for index in first..self.layout.scratch.positions.len() {
            let (child, offset, margin) = self.layout.scratch.positions[index];
            // A text node has its parent's style, so it starts from there.
            let is_text = matches!(self.tree.content(child), Content::Text(_));
            let from = if is_text { self.tree.parent(child) } else { Some(child) };
            let offset = offset + self.relative_shift(from, container, content);
            self.state(child).role = Role::InFlow;
            self.set_position(child, Some(container), offset, margin);
        }
        self.layout.scratch.positions.truncate(first);
    }

    /// The sum of the relative offsets of `from` and its ancestors below `container`.
    pub fn relative_shift(&self, from: Option<NodeId>, container: NodeId, content: Vec2) -> Vec2 {
        let path = std::iter::successors(from, |&node| self.tree.parent(node)).take_while(|&node| node != container);
        let styles = path.map(|node| &self.tree.style(node).layout);
        let along = |style: &LayoutStyle, axis: Axis| {
            let [start, end] = sides(style.inset, axis).map(|inset| inset.resolve(content[axis as usize]));
            start.or(end.map(|end| -end)).unwrap_or(0.0)
        };
        let relative = styles.filter(|style| style.position == Position::Relative);
        relative.map(|style| Vec2::new(along(style, Axis::X), along(style, Axis::Y))).sum()
    }

    /// Writes all of a box's geometry but its position.
    pub fn set_shape(&mut self, node: NodeId, shape: Geometry) {
        let slot = &mut self.state(node).geometry;
        let (geometry, change) = match *slot {
            None => (shape, Change::MOVED | Change::SHAPE | Change::SCROLL),
            Some(old) => {
                let mut change = Change::empty();
                let outline = |of: &Geometry| (of.size, of.border, of.padding, of.holds_absolutes);
                change.set(Change::SHAPE, outline(&old) != outline(&shape));
                change.set(Change::SCROLL, (old.scroll_size, old.scrollbars) != (shape.scroll_size, shape.scrollbars));
                (Geometry { origin: old.origin, offset: old.offset, margin: old.margin, ..shape }, change)
            }
        };
        *slot = Some(geometry);
        let was_in_lines = !matches!(self.state(node).pieces, Pieces::None);
        self.report(node, if was_in_lines { change | Change::SHAPE } else { change });
    }

    pub fn set_position(&mut self, node: NodeId, origin: Option<NodeId>, offset: Vec2, margin: Edges<f32>) {
        let Some(geometry) = &mut self.state(node).geometry else { return };
        // Nothing is known of a new box's position, and it is reported already.
        let moved = geometry.origin.is_some() || origin.is_none();
        let moved = moved && (geometry.origin, geometry.offset) != (origin, offset);
        (geometry.origin, geometry.offset, geometry.margin) = (origin, offset, margin);
        if moved {
            self.report(node, Change::MOVED);
        }
    }

    fn report(&mut self, node: NodeId, change: Change) {
        if !change.is_empty() {
            self.layout.changes.push((node, change));
        }
    }
}
