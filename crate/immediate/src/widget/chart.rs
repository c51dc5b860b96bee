//! A line through evenly spaced values.

use std::ops::RangeInclusive;

use footlight_paint::{Color, Rect, Vec2};

use super::fraction;
use crate::drawing::{Pen, centered, narrowed};
use crate::pointer::Sense;
use crate::{Align, Part, Ui};

/// Where values lie in a cell.
struct Plot<'a> {
    area: Rect,
    values: &'a [f32],
    min: f32,
    max: f32,
}

impl Plot<'_> {
    fn steps(&self) -> f32 {
        self.values.len().saturating_sub(1).max(1) as f32
    }

    fn point(&self, index: usize) -> Option<Vec2> {
        let value = self.values.get(index).filter(|value| value.is_finite())?;
        let place = Vec2::new(index as f32 / self.steps(), 1.0 - fraction(*value, self.min, self.max));
        Some(self.area.min + self.area.size() * place)
    }

    fn index_at(&self, x: f32) -> Option<usize> {
        let index = (fraction(x, self.area.min.x, self.area.max.x) * self.steps()).round() as usize;
        self.values.len().checked_sub(1).map(|last| index.min(last))
    }
}

impl Ui<'_> {
    /// A line chart over `range`, or with none over that of the values. One that is not finite leaves a gap. Gives
    /// the index of the value under the pointer, which it also shows.
    pub fn chart(&mut self, values: &[f32], range: Option<RangeInclusive<f32>>) -> Option<usize> {
        let cell = self.cell();
        let sense = self.sense(Part::Chart, cell);
        let (min, max) = range.map_or_else(|| bounds(values), RangeInclusive::into_inner);
        let plot = Plot { area: cell.expand(-6.0), values, min, max };
        let pointed = plot.index_at(sense.position.x).filter(|_| sense.hovered);
        if let Some(pen) = self.pen(Part::Chart, cell) {
            draw(pen, cell, &plot, pointed, sense);
        }
        pointed
    }
}

fn bounds(values: &[f32]) -> (f32, f32) {
    let finite = values.iter().filter(|value| value.is_finite());
    finite.fold((f32::INFINITY, f32::NEG_INFINITY), |(min, max), &value| (min.min(value), max.max(value)))
}

fn draw(mut pen: Pen, cell: Rect, plot: &Plot, pointed: Option<usize>, sense: Sense) {
    let (area, color, text) = (plot.area, pen.accent_color(sense), pen.look.text);
    pen.background(cell, sense);
    for quarter in 1..4 {
        let y = area.min.y + area.height() * quarter as f32 / 4.0;
        pen.rect(Rect::from_xywh(area.min.x, y, area.width(), 1.0), Color { a: 14, ..text }, 0.0);
    }
    for index in 0..plot.values.len() {
        if let Some(point) = plot.point(index) {
            pen.line(point, plot.point(index + 1).unwrap_or(point), 1.5, color);
        }
    }
    if let Some((index, point)) = pointed.and_then(|index| Some((index, plot.point(index)?))) {
        pen.rect(Rect::from_xywh(point.x - 0.5, area.min.y, 1.0, area.height()), Color { a: 60, ..text }, 0.0);
        pen.rect(centered(point, Vec2::splat(7.0)), text, 3.5);
        let align = if point.x < area.center().x { Align::Right } else { Align::Left };
        let line = Rect::from_min_size(area.min, area.size().with_y(pen.font.size * 1.3));
        pen.format(narrowed(line, 2.0), align, text, format_args!("{:.2}", plot.values[index]));
    }
}
