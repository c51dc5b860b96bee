//! A scrollbar or range input as the pointer meets it: a bar, and the stretch that it slides along.

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::{Axis, Layout};
use footlight_project::Atom;

use crate::control::range;

/// A laid-out rail. Lengths are along it, from the border corner of [`rail`](Self::rail).
#[derive(Clone, Copy, Debug)]
pub struct Slider {
    /// The scrollbar or the input.
    pub rail: NodeId,
    /// The box that it scrolls, if it is a scrollbar.
    pub scrolled: Option<NodeId>,
    /// The direction that the bar moves in.
    pub axis: Axis,
    /// Where the bar starts.
    pub bar_start: f32,
    /// How long the bar is.
    pub bar_length: f32,
    /// Where the bar starts when it is as far back as it goes, and how far it goes from there.
    first: f32,
    travel: f32,
}

impl Slider {
    /// The slider of a scrollbar or range input whose track shows.
    pub fn of(dom: &Dom, layout: &Layout, rail: NodeId) -> Option<Self> {
        let node = dom.get(rail)?;
        let (axis, scrolled) = match node.tag() {
            Atom::SCROLLBARHORIZONTAL => (Axis::X, node.parent()),
            Atom::SCROLLBARVERTICAL => (Axis::Y, node.parent()),
            _ => (range::axis(node), None),
        };
        let along = axis as usize;
        let track = layout.geometry(dom.part(rail, Atom::SLIDERTRACK)?)?;
        let track = track.content_box().translate(track.offset);
        let bar = layout.geometry(dom.part(rail, Atom::SLIDERBAR)?).copied().unwrap_or_default();
        let (bar_start, bar_length) = (bar.offset[along], bar.size[along]);
        Some(Self {
            rail,
            scrolled,
            axis,
            bar_start,
            bar_length,
            first: track.min[along],
            travel: track.size()[along] - bar_length,
        })
    }

    /// The slider that `part` is the bar, track or an arrow of, and which of those it is.
    pub fn at(dom: &Dom, layout: &Layout, part: NodeId) -> Option<(Self, Atom)> {
        let node = dom.get(part).filter(|node| Node::is_part(node))?;
        match node.tag() {
            Atom::SLIDERPROGRESS => Self::at(dom, layout, node.parent()?),
            tag => Some((Self::of(dom, layout, node.parent()?)?, tag)),
        }
    }

    /// How far along a bar that starts at `start` is, from 0 to 1.
    pub fn fraction(&self, start: f32) -> f32 {
        if self.travel > 0.0 { ((start - self.first) / self.travel).clamp(0.0, 1.0) } else { 0.0 }
    }
}
