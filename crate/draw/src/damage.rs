//! The least work for each kind of damage: a patch to the display list in place, or else a walk.
//!
//! A patch leaves the list drawing all that is in view, and perhaps a little that no longer is. Bounds only go stale
//! here; the next walk, which is what reads them, brings them up to date.

use footlight_dom::NodeId;
use footlight_layout::{Change, Geometry};
use footlight_paint::Vec2;
use footlight_style::{Damage, TextOverflow};

use crate::bounds::{is_leaf, keeps_place_when_hidden};
use crate::clip::clips_content;
use crate::paint::{ink, snap};
use crate::scene::{Scene, Shown, Sources};
use crate::space::{own_transform, placed_at, scrolled_by};
use crate::walk::overscan;

impl Scene {
    pub(crate) fn apply_damage(&mut self, sources: &Sources) {
        // An element hands damage on to its text, so the queue grows as it is read.
        let mut next = 0;
        while let Some(&node) = self.damaged.get(next) {
            next += 1;
            if let Some(record) = self.records.get_mut(node) {
                let (damage, change) = (std::mem::take(&mut record.damage), std::mem::take(&mut record.change));
                let (stays_veiled, changed) = (record.is_veiled && !damage.contains(Damage::VISIBILITY), self.changed);
                self.apply(sources, node, damage, change);
                // A hidden spinner turns unseen.
                self.changed &= changed || !stays_veiled;
            }
        }
        self.damaged.clear();
    }

    fn apply(&mut self, sources: &Sources, node: NodeId, mut damage: Damage, change: Change) {
        let geometry = sources.layout.geometry(node);
        if damage.contains(Damage::VISIBILITY) {
            let keeps_place = |content| keeps_place_when_hidden(content, sources.dom.style(node));
            damage |= if sources.dom.get(node).is_some_and(keeps_place) { Damage::PAINT } else { Damage::STACKING };
        }
        let restyled = damage.intersects(Damage::CLIP | Damage::STACKING);
        if restyled || damage.contains(Damage::LAYOUT) || !change.is_empty() {
            self.stale_bounds(sources.dom, node, damage.contains(Damage::STACKING));
            self.needs_walk =
                self.needs_walk || restyled || geometry.is_none_or(|geometry| !self.move_box(sources, node, geometry));
        }
        let Some(geometry) = geometry else { return };
        if damage.contains(Damage::TRANSFORM) {
            self.retransform(sources, node, geometry);
        }
        if damage.contains(Damage::OPACITY) {
            self.fade(sources, node);
        }
        if damage.intersects(Damage::PAINT | Damage::LAYOUT) || !change.is_empty() {
            self.repaint(sources, node, geometry);
            if damage.intersects(Damage::TEXT | Damage::LAYOUT) || shortens_text(sources, node) {
                self.damage_text(sources, node, damage & Damage::LAYOUT | Damage::PAINT);
            } else if damage.contains(Damage::TEXT_COLOR) {
                self.damage_text(sources, node, Damage::TEXT_COLOR);
            }
        } else if damage.contains(Damage::TEXT_COLOR) && !self.recolor(sources, node) {
            self.repaint(sources, node, geometry);
        }
    }

    fn shown_index(&self, node: NodeId) -> Option<usize> {
        Some(self.records.get(node)?.shown? as usize)
    }

    /// Moves or resizes a box that is in view without a walk, as for a label, a bar's fill or a scrollbar's thumb.
    /// Returns false if that would change a clip or a transform, or could bring something into view.
    fn move_box(&mut self, sources: &Sources, node: NodeId, geometry: &Geometry) -> bool {
        let Some((record, index)) = self.records.get(node).zip(self.shown_index(node)) else { return false };
        let shown = &self.shown[index];
        let has_moved = self.origin_position(shown) + geometry.offset != shown.position;
        let clips = record.bounds.clips || clips_content(sources.dom.style(node), geometry);
        let is_leaf = sources.dom.get(node).is_some_and(is_leaf);
        if shown.owns_transform
            || record.bounds.origin != geometry.origin
            || !is_leaf && (clips || has_moved && !shown.is_rigid)
        {
            return false;
        }
        let last = if has_moved { index + shown.descendants as usize } else { index };
        (index..=last).all(|index| {
            let (node, origin_position) = (self.shown[index].node, self.origin_position(&self.shown[index]));
            let Some((geometry, record)) = sources.layout.geometry(node).zip(self.records.get(node)) else {
                return false;
            };
            let shown = &mut self.shown[index];
            shown.move_to(sources, origin_position, geometry);
            if let Some(row) = shown.placement_row {
                self.list.placements.set(row, shown.placement);
            }
            let (position, has_effects) = (shown.position, record.effects.is_some());
            !has_effects
                && (record.painted_at == Some(position - snap(position))
                    || self.paint(sources, node, geometry, position))
        })
    }

    fn origin_position(&self, shown: &Shown) -> Vec2 {
        shown.origin.map_or(Vec2::ZERO, |origin| self.shown[origin as usize].position)
    }

    fn repaint(&mut self, sources: &Sources, node: NodeId, geometry: &Geometry) {
        let Some(record) = self.records.get_mut(node) else { return };
        record.painted_at = None;
        let shown = record.shown;
        // A shadow or a font effect can grow with no change of box.
        if sources.dom.get(node).is_some_and(|content| !record.bounds.hold(|| ink(sources, node, content, geometry))) {
            self.stale_bounds(sources.dom, node, false);
            self.needs_walk |= shown.is_none();
        }
        if let Some(index) = shown.filter(|_| !self.needs_walk) {
            self.needs_walk = !self.paint(sources, node, geometry, self.shown[index as usize].position);
            self.changed = true;
        }
    }

    /// Gives a text node's glyphs their new colour where they are. Returns false if they must be painted again.
    fn recolor(&mut self, sources: &Sources, node: NodeId) -> bool {
        let Some(record) = self.records.get(node) else { return false };
        let style = &sources.dom.style(node).text;
        // Effects have colours of their own, and transparent text has no glyphs.
        let is_plain = style.font_effect.is_empty() && !style.color.is_transparent() && !record.span.is_empty();
        if !is_plain || record.shown.is_none() || record.painted_at.is_none() {
            return false;
        }
        self.list.recolor(&record.span, style.color);
        self.changed = true;
        true
    }

    fn damage_text(&mut self, sources: &Sources, node: NodeId, damage: Damage) {
        if self.records.get(node).is_some_and(|record| record.bounds.has_text) {
            for &child in sources.dom.children(node) {
                if sources.dom.get(child).is_some_and(|child| child.is_text()) {
                    self.note(child, damage, Change::empty());
                }
            }
        }
    }

    fn fade(&mut self, sources: &Sources, node: NodeId) {
        let Some(shown) = self.shown_index(node).map(|index| &self.shown[index]) else { return };
        match sources.dom.opacity(node) {
            Some(opacity) if shown.owns_opacity => {
                self.list.opacities.set(shown.placement.opacity, opacity);
                self.changed = true;
            }
            opacity => self.needs_walk |= opacity.is_some() || shown.owns_opacity,
        }
    }

    /// The tree reports a scroll as a change of transform.
    fn retransform(&mut self, sources: &Sources, node: NodeId, geometry: &Geometry) {
        let Some((record, element)) = self.records.get_mut(node).zip(sources.dom.get(node)) else { return };
        let transform = own_transform(sources.dom, node, geometry);
        let scrolled = std::mem::replace(&mut record.bounds.scroll, element.scroll()) != element.scroll();
        let bounds_hold = record.bounds.allow(transform.as_ref(), geometry) && (!scrolled || record.bounds.clips);
        let culls_content = record.bounds.culls_under_transform(self.list.size);

        match record.shown.map(|index| &self.shown[index as usize]) {
            None => self.needs_walk |= !bounds_hold,
            Some(shown) => {
                match transform {
                    Some(transform) if shown.owns_transform && !culls_content => {
                        self.spaces.set(
                            &mut self.list,
                            shown.placement.transform,
                            placed_at(transform, shown.position),
                        );
                        self.changed = true;
                    }
                    _ => self.needs_walk |= transform.is_some() || shown.owns_transform,
                }
                match shown.scroll {
                    Some((row, culled_for))
                        if (element.scroll() - culled_for).abs().max_element() <= overscan(culled_for) =>
                    {
                        self.spaces.set(&mut self.list, row, scrolled_by(element.scroll()));
                        self.changed = true;
                    }
                    _ => self.needs_walk |= scrolled,
                }
            }
        }
        if !bounds_hold {
            self.stale_bounds(sources.dom, node, false);
        }
        if scrolled && shortens_text(sources, node) {
            self.damage_text(sources, node, Damage::PAINT);
        }
    }
}

/// Then where its text ends depends on its size and scroll offset.
fn shortens_text(sources: &Sources, node: NodeId) -> bool {
    sources.dom.style(node).layout.text_overflow != TextOverflow::Clip
}
