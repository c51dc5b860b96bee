//! Boxes for generated parts, and the rail that scrollbars and range inputs share: an arrow, a track, an arrow.
//!
//! Parts take no part in layout. Each is sized as a block in its owner's content box, and then placed by its widget.

use footlight_dom::{Dom, NodeId};
use footlight_layout::{Axis, BoxModel, Layout};
use footlight_paint::{Rect, Vec2};
use footlight_project::Atom;
use footlight_style::Display;
use footlight_text::Fonts;

/// A part's box while its widget sizes it.
#[derive(Clone, Copy)]
pub(crate) struct PartBox {
    pub(crate) node: NodeId,
    pub(crate) model: BoxModel,
    /// The content size. An `auto` height starts as 0.
    pub(crate) content: Vec2,
    /// How far `position: relative` shifts it.
    shift: Vec2,
}

impl PartBox {
    /// Whether its style leaves the height open.
    pub(crate) fn has_auto_height(&self) -> bool {
        self.model.height.is_none()
    }

    /// From its margin's corner to its border's.
    pub(crate) fn margin_start(&self) -> Vec2 {
        self.model.margin.top_left()
    }

    /// From its border's corner to its content's.
    pub(crate) fn content_start(&self) -> Vec2 {
        self.model.border.top_left() + self.model.padding.top_left()
    }

    /// The size of its border box.
    pub(crate) fn size(&self) -> Vec2 {
        self.content + self.model.border.size() + self.model.padding.size()
    }

    /// The size of its margin box.
    pub(crate) fn outer_size(&self) -> Vec2 {
        self.size() + self.model.margin.size()
    }

    /// Sizes its content so that its margin box is `length` long.
    pub(crate) fn fill(&mut self, axis: Axis, length: f32) {
        let along = axis as usize;
        self.content[along] = (length - (self.outer_size() - self.content)[along]).max(0.0);
    }
}

/// The bar of a rail, and the room that it moves in.
pub(crate) struct Rail {
    pub(crate) bar: PartBox,
    pub(crate) track: PartBox,
    /// Where the track's content box starts along the rail, from the border corner of the rail's owner.
    pub(crate) start: f32,
}

/// Gives `owner` the parts of a rail in the order they are painted, and returns the track.
pub(crate) fn add_rail(dom: &mut Dom, owner: NodeId) -> Option<NodeId> {
    let tags = [Atom::SLIDERTRACK, Atom::SLIDERBAR, Atom::SLIDERARROWDEC, Atom::SLIDERARROWINC];
    let [track, ..] = tags.map(|tag| dom.add_part(owner, tag).ok());
    track
}

/// Hands the boxes of parts to layout.
pub(crate) struct Placer<'a> {
    pub(crate) dom: &'a Dom,
    pub(crate) layout: &'a mut Layout,
    pub(crate) fonts: &'a Fonts,
}

impl Placer<'_> {
    /// The box that a part's style asks for in a containing block of this size.
    pub(crate) fn measure(&self, node: NodeId, containing: Vec2) -> PartBox {
        let style = self.dom.style(node);
        let model = BoxModel::block(style, containing);
        let shift = style.layout.relative_shift(containing);
        PartBox { node, model, content: Vec2::new(model.width, model.height.unwrap_or(0.0)), shift }
    }

    /// Puts a part's border corner at `offset` from its parent's. Under `display: none` it takes room but has no box.
    pub(crate) fn place(&mut self, part: &PartBox, offset: Vec2) {
        let model = BoxModel { width: part.content.x, height: Some(part.content.y), ..part.model };
        self.place_around_content(&PartBox { model, ..*part }, offset);
    }

    /// Gives a part a box that its style has no say in.
    pub(crate) fn place_bare(&mut self, node: NodeId, rect: Rect) {
        let model = BoxModel { width: rect.width(), height: Some(rect.height()), ..BoxModel::default() };
        self.layout.place_part(self.dom, self.fonts, node, &model, rect.min);
    }

    /// As [`place`](Self::place), but an `auto` height is that of what the part holds. Returns the size that it has.
    pub(crate) fn place_around_content(&mut self, part: &PartBox, offset: Vec2) -> Option<Vec2> {
        let parent_has_box = self.dom.parent(part.node).is_some_and(|parent| self.layout.geometry(parent).is_some());
        if !parent_has_box || self.dom.style(part.node).layout.display == Display::None {
            self.hide(part.node);
            return None;
        }
        self.layout.place_part(self.dom, self.fonts, part.node, &part.model, offset + part.shift);
        self.layout.geometry(part.node).map(|geometry| geometry.size)
    }

    /// Takes away the box of a part and of its own parts.
    pub(crate) fn hide(&mut self, part: NodeId) {
        if self.layout.geometry(part).is_some() {
            self.dom.parts(part).iter().for_each(|&inner| self.hide(inner));
            self.layout.hide(self.dom, part);
        }
    }

    /// Places the arrows and the track of `owner`, whose content has this size, and leaves the bar to the caller.
    ///
    /// As in RmlUi, the row starts at the owner's border corner, so its padding shortens the rail without moving it.
    pub(crate) fn rail(&mut self, owner: NodeId, axis: Axis, size: Vec2) -> Option<Rail> {
        let &[track, bar, decrease, increase] = self.dom.parts(owner) else { return None };
        let [track, bar] = [track, bar].map(|part| self.measure(part, size));
        let [mut track, bar] = [track, bar].map(|part| across_a_horizontal_rail(part, axis, size.y));
        let [decrease, increase] = [decrease, increase].map(|part| arrow_needs_a_height(self.measure(part, size)));

        let along = axis as usize;
        track.fill(axis, size[along] - decrease.outer_size()[along] - increase.outer_size()[along]);
        let mut corner = Vec2::ZERO;
        for part in [&decrease, &track, &increase] {
            if part.size() == Vec2::ZERO {
                self.hide(part.node);
            } else {
                self.place(part, corner + part.margin_start());
            }
            corner[along] += part.outer_size()[along];
        }
        let start = decrease.outer_size()[along] + (track.margin_start() + track.content_start())[along];
        Some(Rail { bar, track, start })
    }
}

/// An `auto` width fills by itself. On a horizontal rail an `auto` height does too, with margins and padding extra.
pub(crate) fn across_a_horizontal_rail(mut part: PartBox, axis: Axis, height: f32) -> PartBox {
    if axis == Axis::X && part.has_auto_height() {
        part.content.y = height;
    }
    part
}

/// An arrow with no height has no width either, so an unstyled rail is all track.
fn arrow_needs_a_height(mut arrow: PartBox) -> PartBox {
    if arrow.has_auto_height() {
        arrow.content = Vec2::ZERO;
    }
    arrow
}
