//! One pass over the nodes in view. It decides what is shown, where and in what order, refills the display list's
//! tables, and paints only the nodes that have no valid primitives. Those that left the view give theirs back.

use footlight_dom::{Node, NodeId};
use footlight_layout::Geometry;
use footlight_paint::{Clip, Placement, Projection, Rect, Vec2};
use footlight_style::{ComputedStyle, Display, Position};

use crate::bounds::{Groups, Parent, Summary, is_leaf};
use crate::clip::{Clipping, clipping_edges, is_scrollbar, padding_clip};
use crate::hit::hit_area;
use crate::paint::snap;
use crate::scene::{Scene, Shown, Sources};
use crate::space::{is_flat, own_transform, placed_at, scrolled_by};
use crate::stacking::Stacking;

/// How far past its edges a scrolling box is painted, and so how far it scrolls between walks. Most are never
/// scrolled, and should cost little more to paint than what they show.
pub(crate) fn overscan(scroll: Vec2) -> f32 {
    if scroll == Vec2::ZERO { 32.0 } else { 384.0 }
}

/// A box as the origin of others.
#[derive(Clone, Copy)]
struct Frame {
    node: Option<NodeId>,
    /// Its index among the shown.
    shown: Option<u32>,
    position: Vec2,
    /// Transform rows: of what scrolls with it, and of what is fixed.
    space: u32,
    fixed_space: u32,
    clipping: Clipping,
    /// What can be seen of it, from its corner.
    view: Rect,
}

/// What an element hands to its children. Each of them lies in one of the three frames.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    parent: Parent,
    /// The element itself, its origin, and the containing block of absolute boxes.
    content: &'a Frame,
    flow: &'a Frame,
    absolute: &'a Frame,
    opacity: u32,
    children_are_units: bool,
}

impl Surroundings<'_> {
    #[inline]
    fn may_show(&self, summary: &Summary) -> bool {
        summary.content.overlaps(self.content.view)
            || summary.flow.overlaps(self.flow.view)
            || summary.escaped.overlaps(self.absolute.view)
            || summary.unbounded
    }

    #[inline]
    fn frame_of(&self, geometry: &Geometry) -> &Frame {
        [self.content, self.flow].into_iter().find(|frame| frame.node == geometry.origin).unwrap_or(self.absolute)
    }
}

impl Shown {
    #[inline]
    pub(crate) fn move_to(&mut self, sources: &Sources, origin_position: Vec2, geometry: &Geometry) {
        self.position = origin_position + geometry.offset;
        self.placement.offset = snap(self.position);
        self.hit_area = hit_area(sources.layout, self.node, geometry).translate(self.position);
    }
}

impl Scene {
    pub(crate) fn walk(&mut self, sources: &Sources) {
        let mut before = std::mem::replace(&mut self.shown, std::mem::take(&mut self.spare_shown));
        for shown in &before {
            if let Some(record) = self.records.get_mut(shown.node) {
                record.shown = None;
            }
        }
        self.list.restart();
        self.spaces.restart();
        self.gates.clear();
        self.culled = 0;
        self.order.clear();

        let view = Rect::new(Vec2::ZERO, self.list.size);
        let frame = &Frame {
            node: None,
            shown: None,
            position: Vec2::ZERO,
            space: 0,
            fixed_space: 0,
            clipping: Clipping::default(),
            view,
        };
        let parent = Parent::VIEWPORT;
        let around = Surroundings {
            parent,
            content: frame,
            flow: frame,
            absolute: frame,
            opacity: 0,
            children_are_units: false,
        };
        for index in 0..self.documents.len() {
            self.refresh_bounds(sources, self.documents[index], &parent);
            self.visit(sources, self.documents[index], &around);
        }

        for shown in before.drain(..) {
            if let Some(record) = self.records.get_mut(shown.node).filter(|record| record.shown.is_none()) {
                record.release(&mut self.list);
            }
        }
        self.spare_shown = before;
        self.emit();
    }

    fn visit(&mut self, sources: &Sources, id: NodeId, around: &Surroundings) {
        let Some(record) = self.records.get_mut(id) else { return };
        let summary = record.bounds.summary(&around.parent);
        if !around.may_show(&summary) {
            self.culled += usize::from(!summary.is_empty());
            return;
        }
        let Some((node, geometry)) = sources.dom.get(id).zip(sources.layout.geometry(id)) else { return };
        let index = self.shown.len() as u32;
        record.shown = Some(index);

        let frame = around.frame_of(geometry);
        let mut shown = Shown {
            node: id,
            descendants: 0,
            position: Vec2::ZERO,
            is_rigid: true,
            origin: frame.shown,
            hit_area: Rect::NOTHING,
            placement: Placement {
                offset: Vec2::ZERO,
                transform: frame.space,
                clip: frame.clipping.row,
                opacity: around.opacity,
            },
            placement_row: None,
            owns_transform: false,
            owns_opacity: false,
            scroll: None,
        };
        shown.move_to(sources, frame.position, geometry);
        if record.painted_at != Some(shown.position - shown.placement.offset) {
            self.paint(sources, id, geometry, shown.position);
        }
        if node.is_text() {
            self.order.open(Stacking::TEXT);
            return self.shown.push(shown);
        }

        let style = sources.dom.style(id);
        let stacking = match node.parent() {
            Some(_) => Stacking::of(style, around.children_are_units || node.is_part()),
            None => Stacking::DOCUMENT,
        };
        self.order.open(stacking);
        let own = self.apply_effects(sources, &mut shown, style, geometry, *frame);
        self.shown.push(shown);
        if !is_leaf(node) {
            let tally = |scene: &Self| (scene.culled, scene.list.clips.len(), scene.list.transforms.len());
            let before = tally(self);
            self.visit_inside(sources, node, style, geometry, &own, around);
            self.shown[index as usize].is_rigid = tally(self) == before;
            self.order.close(index, stacking);
            self.shown[index as usize].descendants = self.shown.len() as u32 - index - 1;
        }
    }

    /// Gives a box its own opacity, clipping and transform. Returns its origin's frame as changed by them.
    fn apply_effects(
        &mut self,
        sources: &Sources,
        shown: &mut Shown,
        style: &ComputedStyle,
        geometry: &Geometry,
        mut frame: Frame,
    ) -> Frame {
        if let Some(opacity) = sources.dom.opacity(shown.node) {
            (shown.placement.opacity, shown.owns_opacity) = (self.list.opacities.push(opacity), true);
        }
        if style.layout.position == Position::Fixed {
            (frame.space, frame.view) = (frame.fixed_space, Rect::EVERYTHING);
        }
        if let Some(clipping) = self.gates.evade(frame.clipping, style.paint.clip) {
            (frame.clipping, frame.view) = (clipping, Rect::EVERYTHING);
        }
        if let Some(transform) = own_transform(sources.dom, shown.node, geometry) {
            frame.space = self.spaces.add(&mut self.list, frame.space, placed_at(transform, shown.position));
            (frame.fixed_space, shown.owns_transform) = (frame.space, true);
            let culls = is_flat(&transform) && self.records[shown.node].bounds.culls_under_transform(self.list.size);
            let back = culls.then(|| Projection::new(&placed_at(transform, geometry.offset)).inverse()).flatten();
            frame.view = back.map_or(Rect::EVERYTHING, |back| back.bounds(frame.view));
        }
        (shown.placement.transform, shown.placement.clip) = (frame.space, frame.clipping.row);
        frame
    }

    /// Visits the children and parts of the node that was shown last.
    fn visit_inside(
        &mut self,
        sources: &Sources,
        node: &Node,
        style: &ComputedStyle,
        geometry: &Geometry,
        flow: &Frame,
        around: &Surroundings,
    ) {
        let index = self.shown.len() - 1;
        let Shown { node: id, position, placement, .. } = self.shown[index];
        let view = flow.view.translate(-geometry.offset);
        let mut content =
            Frame { node: Some(id), shown: Some(index as u32), position, fixed_space: flow.space, view, ..*flow };
        let bounds = &mut self.records[id].bounds;
        if style.layout.hides_overflow() {
            content.clipping = self.gates.enter(content.clipping);
        }
        if bounds.clips {
            let clip = Clip {
                transform: flow.space,
                parent: flow.clipping.row,
                ..padding_clip(style, &clipping_edges(node, geometry), position)
            };
            content.clipping.row = self.list.clips.push(clip);
            content.view = view.intersect(geometry.padding_box());
        }
        if node.scroll() != Vec2::ZERO || bounds.clips && geometry.max_scroll() != Vec2::ZERO {
            content.space = self.spaces.add(&mut self.list, flow.space, scrolled_by(node.scroll()));
            content.view = content.view.translate(node.scroll()).expand(overscan(node.scroll()));
            self.shown[index].scroll = Some((content.space, node.scroll()));
        }

        let parent = Parent::new(id, geometry);
        let inside = Surroundings {
            parent,
            content: &content,
            flow,
            absolute: if parent.contains_absolute { &content } else { around.absolute },
            opacity: placement.opacity,
            children_are_units: matches!(
                style.layout.display,
                Display::Flex | Display::InlineFlex | Display::Grid | Display::InlineGrid
            ),
        };
        if let Some(groups) = bounds.groups.take() {
            self.visit_group(sources, node.rendered_children(), &groups, groups.levels.len() - 1, 0, &inside);
            self.records[id].bounds.groups = Some(groups);
        } else {
            node.rendered_children().iter().for_each(|&child| self.visit(sources, child, &inside));
        }
        for &part in node.parts() {
            let unscrolled = Frame { space: flow.space, view, ..content };
            let content = if is_scrollbar(sources.dom, part) { &unscrolled } else { &content };
            self.visit(sources, part, &Surroundings { content, ..inside });
        }
    }

    fn visit_group(
        &mut self,
        sources: &Sources,
        children: &[NodeId],
        groups: &Groups,
        level: usize,
        group: usize,
        around: &Surroundings,
    ) {
        if groups.levels[level][group].as_ref().is_some_and(|sum| around.may_show(sum)) {
            for member in groups.members(level, group) {
                match (level.checked_sub(1), children.get(member)) {
                    (Some(below), _) => self.visit_group(sources, children, groups, below, member, around),
                    (None, Some(&child)) => self.visit(sources, child, around),
                    (None, None) => {}
                }
            }
        } else {
            self.culled += 1;
        }
    }
}
