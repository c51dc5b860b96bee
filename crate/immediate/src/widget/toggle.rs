//! Checkboxes and options: a box that holds a mark, beside a label that can be clicked too.

use footlight_paint::{Rect, Vec2};

use super::TEXT_MARGIN;
use crate::drawing::{Pen, centered, split_left};
use crate::pointer::Sense;
use crate::{Align, Fill, Part, Ui};

const BOX: f32 = 16.0;

impl Ui<'_> {
    /// A click flips `checked`. Says whether it did.
    pub fn checkbox(&mut self, text: &str, checked: &mut bool) -> bool {
        let cell = self.cell();
        let sense = self.sense(Part::Checkbox, cell);
        *checked ^= sense.clicked;
        if let Some(mut pen) = self.pen(Part::Checkbox, cell) {
            let place = draw_box(&mut pen, cell, text, sense);
            match pen.look.accent.under(sense) {
                _ if !*checked => {}
                Fill::Color(color) => pen.stroke(place.center(), &[[-4.0, 0.0], [-1.2, 3.0], [4.0, -3.2]], *color),
                Fill::Image(image) => pen.image(place, image),
            }
        }
        sense.clicked
    }

    /// One of a set of choices. Says whether it was clicked, and so is to be the `chosen` one.
    pub fn option(&mut self, text: &str, chosen: bool) -> bool {
        let cell = self.cell();
        let sense = self.sense(Part::Option, cell);
        if let Some(mut pen) = self.pen(Part::Option, cell) {
            let place = draw_box(&mut pen, cell, text, sense);
            if chosen {
                pen.accent(place.expand(-4.0), sense);
            }
        }
        sense.clicked
    }
}

/// Gives the place for the mark.
fn draw_box(pen: &mut Pen, cell: Rect, text: &str, sense: Sense) -> Rect {
    let place = centered(split_left(cell, BOX).0.center(), Vec2::splat(BOX));
    pen.background(place, sense);
    pen.text(split_left(cell, BOX + TEXT_MARGIN).1, Align::Left, text);
    place
}
