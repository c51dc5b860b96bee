//! A named number, which is stepped by its arrows, dragged sideways, or clicked and typed.

use std::ops::RangeInclusive;

use footlight_paint::{Color, Rect, Vec2};

use crate::drawing::{Pen, split_left, split_right};
use crate::id::Id;
use crate::pointer::Sense;
use crate::typing::Ending;
use crate::{Align, Part, Ui};

const ARROW: f32 = 20.0;
const MAX_DECIMALS: usize = 6;

struct Rule {
    min: f64,
    max: f64,
    step: f64,
    per_pixel: f64,
    decimals: usize,
}

impl Rule {
    /// The nearest value that can be shown and is allowed.
    fn admit(&self, value: f64) -> Option<f64> {
        let scale = 10f64.powi(self.decimals as i32);
        // Adding 0 turns -0 into 0.
        value.is_finite().then(|| ((value * scale).round() / scale + 0.0).min(self.max).max(self.min))
    }
}

/// The fewest decimals that show a step exactly.
fn decimals_of(step: f32) -> usize {
    let mut scaled = std::iter::successors(Some(step.abs()), |step| Some(step * 10.0)).take(MAX_DECIMALS);
    scaled.position(|step| (step - step.round()).abs() <= step * 1e-5).unwrap_or(MAX_DECIMALS)
}

impl Ui<'_> {
    /// An integer within `range`. An arrow changes it by `step`, and a drag by `per_pixel` for each dp. Says whether
    /// it changed.
    pub fn property_int(
        &mut self,
        name: &str,
        value: &mut i32,
        range: RangeInclusive<i32>,
        step: i32,
        per_pixel: f32,
    ) -> bool {
        let [min, max, step] = [*range.start(), *range.end(), step].map(f64::from);
        let new =
            self.property(name, f64::from(*value), &Rule { min, max, step, per_pixel: per_pixel.into(), decimals: 0 });
        new.is_some_and(|new| std::mem::replace(value, new as i32) != *value)
    }

    /// As [`property_int`](Self::property_int). It has the decimals that its two steps need, and at least two.
    pub fn property_float(
        &mut self,
        name: &str,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        per_pixel: f32,
    ) -> bool {
        let decimals = decimals_of(step).max(decimals_of(per_pixel)).max(2);
        let [min, max, step, per_pixel] = [*range.start(), *range.end(), step, per_pixel].map(f64::from);
        let new = self.property(name, f64::from(*value), &Rule { min, max, step, per_pixel, decimals });
        new.is_some_and(|new| std::mem::replace(value, new as f32) != *value)
    }

    /// Gives the value that the user asks for, if any.
    fn property(&mut self, name: &str, value: f64, rule: &Rule) -> Option<f64> {
        let (cell, id) = (self.cell(), self.id(Part::Property, name));
        let (less, rest) = split_left(cell, ARROW);
        let (middle, more) = split_right(rest, ARROW);
        let is_typed = self.typing.editor(id).is_some();
        let arrows =
            [less, more].map(|arrow| (arrow, self.sense(Part::Property, if is_typed { Rect::ZERO } else { arrow })));
        let sense = self.pointer.sense(id, self.reach(cell));

        let typed = self.take_typed(id, value, rule);
        let asked = if is_typed { None } else { self.work(typed.unwrap_or(value), rule, sense, arrows) };
        let new = asked.or(typed).and_then(|new| rule.admit(new));
        let shown = format_args!("{:.*}", rule.decimals, new.unwrap_or(value));
        if self.typing.enlist(self.window.id, id) || !is_typed && sense.clicked && !sense.dragged {
            self.typing.begin(self.window.id, id, &shown.to_string());
        }
        if self.typing.editor(id).is_some() {
            self.show_editor(id, cell, if is_typed { sense } else { Sense::default() });
        } else if let Some(mut pen) = self.pen(Part::Property, cell) {
            draw_frame(&mut pen, cell, sense, arrows);
            // A digit is about 0.6 em wide.
            let digits = new.unwrap_or(value).abs().max(1.0).log10() as f32 + 3.0 + rule.decimals as f32;
            let (left, right) = split_right(middle, 0.6 * pen.font.size * digits);
            pen.format(left, Align::Left, Color { a: 170, ..pen.look.text }, format_args!("{name}"));
            pen.format(right, Align::Right, pen.look.text, shown);
        }
        new
    }

    /// What was typed, once that ends other than by Escape. Text that is not a number changes nothing.
    fn take_typed(&mut self, id: Id, value: f64, rule: &Rule) -> Option<f64> {
        let (editor, _) = self.typing.take_ended(id).filter(|(_, ending)| *ending != Ending::Escape)?;
        let text = editor.buffer.text().trim();
        text.parse().ok().filter(|_| text != format!("{value:.*}", rule.decimals))
    }

    fn work(
        &mut self,
        value: f64,
        rule: &Rule,
        sense: Sense,
        [(_, less), (_, more)]: [(Rect, Sense); 2],
    ) -> Option<f64> {
        if sense.held {
            let [start, _] = *self.pointer.anchor([value, 0.0])?;
            return sense.dragged.then(|| start + f64::from(sense.travel.x) * rule.per_pixel);
        }
        [(less, -rule.step), (more, rule.step)]
            .into_iter()
            .find(|&(arrow, _)| self.repeats(arrow))
            .map(|(_, by)| value + by)
    }
}

fn draw_frame(pen: &mut Pen, cell: Rect, sense: Sense, arrows: [(Rect, Sense); 2]) {
    pen.background(cell, sense);
    for ((place, sense), direction) in arrows.into_iter().zip([Vec2::NEG_X, Vec2::X]) {
        pen.accent(place, sense);
        pen.chevron(place.center(), direction);
    }
}
