//! Roots and absolutely positioned boxes. Neither affects an ancestor, so they are placed after all that is in flow.

use footlight_paint::{Rect, Vec2};
use footlight_style::{Display, LayoutStyle, Position};

use crate::cache::Entry;
use crate::model::{Specified, sides};
use crate::pass::{Mode, Pass};
use crate::space::Space;
use crate::{Axis, NodeId, Role};

impl Pass<'_> {
    /// Notes an absolute child of the container being laid out, and where it rests if no inset moves it.
    pub(crate) fn defer_absolute(&mut self, space: &Space, child: NodeId, rest: Vec2) {
        self.layout.scratch.absolutes.push(child);
        if space.mode == Mode::Place {
            let display = self.tree.style(child).layout.display;
            self.state(child).role = Role::Absolute { container: space.node.id, rest, display };
        }
    }

    /// A box whose answers stand may still have moved the absolute boxes that escape it.
    pub(crate) fn requeue_escaping(&mut self, asked: &[Entry]) {
        let placed = asked.iter().filter(|entry| entry.mode == Mode::Place);
        for escaping in placed.filter_map(|entry| entry.answer.escaping.as_ref()) {
            self.layout.scratch.unplaced.extend(&escaping.absolutes);
        }
    }

    pub(crate) fn place_root(&mut self, root: NodeId) {
        if self.tree.style(root).layout.display == Display::None {
            return self.layout.hide(self.tree, root);
        }
        self.state(root).role = Role::Root;
        self.place_within(root, None, Rect::new(Vec2::ZERO, self.layout.viewport), Vec2::ZERO);
    }

    pub(crate) fn place_absolutes(&mut self) {
        while let Some(node) = self.layout.scratch.unplaced.pop_front() {
            if let Some((origin, area, rest)) = self.containing_block(node) {
                self.place_within(node, Some(origin), area, rest);
            }
        }
    }

    /// An absolute box's containing block, with its padding box and where the box rests in it.
    fn containing_block(&self, node: NodeId) -> Option<(NodeId, Rect, Vec2)> {
        let Role::Absolute { mut container, mut rest, .. } = self.layout.nodes.get(node)?.role else { return None };
        let mut geometry = self.layout.geometry(container)?;
        if self.tree.style(node).layout.position != Position::Fixed {
            rest += self.relative_shift(self.tree.parent(node), container, geometry.content_box().size());
        }
        while !geometry.holds_absolutes {
            rest += geometry.offset;
            container = geometry.origin?;
            geometry = self.layout.geometry(container)?;
        }
        Some((container, geometry.padding_box(), rest))
    }

    fn place_within(&mut self, node: NodeId, origin: Option<NodeId>, area: Rect, rest: Vec2) {
        let specified = Specified { absolute: true, ..self.specified(&self.tree.node(node), area.size().into()) };
        let model = self.resolve(node, &specified);
        let size = self.format_in(node, &model, &specified, Mode::Place).size + model.margin.size();
        let along = |axis: Axis| margin_edge(specified.style, axis, area, size, rest);
        let offset = Vec2::new(along(Axis::X), along(Axis::Y)) + model.margin.top_left();
        self.set_position(node, origin, offset, model.margin);
    }
}

/// Where the margin box of `size` starts along `axis`: by its start inset, else by its end inset, else at rest.
fn margin_edge(style: &LayoutStyle, axis: Axis, area: Rect, size: Vec2, rest: Vec2) -> f32 {
    let i = axis as usize;
    match sides(style.inset, axis).map(|inset| inset.resolve(area.size()[i])) {
        [Some(start), _] => area.min[i] + start,
        [None, Some(end)] => area.max[i] - end - size[i],
        [None, None] => rest[i],
    }
}
