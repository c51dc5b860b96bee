//! `<input type="range">`: a rail whose bar shows a number. The attributes are its only state.

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::{Axis, Geometry};
use footlight_project::Atom;

use crate::part::{Placer, Rail, across_a_horizontal_rail, add_rail};

/// A range input's numbers. `max` may be less than `min`, which reverses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    min: f32,
    max: f32,
    step: f32,
    /// On a step from `min`, or at `max`.
    value: f32,
}

impl Scale {
    /// The numbers that an input's attributes give.
    pub fn of(node: &Node) -> Self {
        let min = node.number_attribute(Atom::MIN).unwrap_or(0.0);
        let max = node.number_attribute(Atom::MAX).unwrap_or(100.0);
        let step = node.number_attribute(Atom::STEP).filter(|&step| step != 0.0).unwrap_or(1.0);
        Self { min, max, step, value: min }.nearest(node.number_attribute(Atom::VALUE).unwrap_or(0.0))
    }

    /// With the value so many steps further towards `max`.
    pub fn stepped(self, steps: f32) -> Self {
        self.nearest(self.value + steps * self.step.copysign(self.max - self.min))
    }

    /// With the value this far from `min` to `max`.
    pub fn at(self, fraction: f32) -> Self {
        self.nearest(self.min + fraction * (self.max - self.min))
    }

    /// With the value so many steps greater, whichever way the range runs.
    pub fn raised(self, steps: f32) -> Self {
        self.nearest(self.value + steps * self.step.abs())
    }

    /// The least value, the greatest, and the size of a step.
    pub fn limits(&self) -> (f32, f32, f32) {
        (self.min.min(self.max), self.min.max(self.max), self.step.abs())
    }

    /// With the value on the step that is nearest to this one.
    pub fn nearest(self, value: f32) -> Self {
        let Self { min, max, step, .. } = self;
        let stepped = min + ((value - min) / step).round() * step;
        Self { value: stepped.max(min.min(max)).min(min.max(max)), ..self }
    }

    /// How far the value is from `min` to `max`.
    fn fraction(&self) -> f32 {
        Some((self.value - self.min) / (self.max - self.min)).filter(|fraction| fraction.is_finite()).unwrap_or(0.0)
    }

    /// The value, without the noise that adding up steps such as 0.1 leaves.
    pub fn value_text(&self) -> String {
        let noise = self.min.abs().max(self.value.abs()) * f32::EPSILON * 2.0;
        let mut roundings = (0..=9).map(|decimals| format!("{:.decimals$}", self.value));
        let close = |text: &String| text.parse().is_ok_and(|rounded: f32| (rounded - self.value).abs() <= noise);
        roundings.find(close).unwrap_or_else(|| self.value.to_string())
    }
}

/// The direction that the bar moves in.
pub fn axis(node: &Node) -> Axis {
    if node.attribute(Atom::ORIENTATION).as_deref() == Some("vertical") { Axis::Y } else { Axis::X }
}

pub(crate) fn set_up(dom: &mut Dom, input: NodeId) {
    if dom.parts(input).is_empty() {
        add_rail(dom, input).map(|track| dom.add_part(track, Atom::SLIDERPROGRESS));
    }
}

pub(crate) fn place(placer: &mut Placer, input: NodeId, geometry: &Geometry) {
    let Some(node) = placer.dom.get(input) else { return };
    let (axis, size) = (axis(node), geometry.content_box().size());
    let along = axis as usize;
    let Some(Rail { bar, track, start }) = placer.rail(input, axis, size) else { return };

    let mut offset = bar.margin_start();
    offset[along] += start + Scale::of(node).fraction() * (track.content[along] - bar.outer_size()[along]);
    placer.place(&bar, offset);

    let &[progress] = placer.dom.parts(track.node) else { return };
    let mut progress = across_a_horizontal_rail(placer.measure(progress, size), axis, track.content.y);
    // RmlUi starts it at the track but gives it the bar's whole offset, so it overshoots by what precedes the track.
    progress.content[along] = offset[along].max(0.0);
    placer.place(&progress, track.content_start() + progress.margin_start());
}
