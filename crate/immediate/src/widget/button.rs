//! Buttons, which answer once for a click or again and again while held.

use footlight_paint::Rect;

use crate::drawing::{Pen, narrowed};
use crate::pointer::Sense;
use crate::{Align, Part, Ui};

/// The seconds before a held button repeats, and then between its repeats.
const REPEAT_DELAY: f64 = 0.35;
const REPEAT_INTERVAL: f64 = 0.05;

impl Ui<'_> {
    /// Says whether it was clicked: pressed, and then released on it.
    pub fn button(&mut self, text: &str) -> bool {
        self.any_button(text).clicked
    }

    /// Says `true` when it is pressed, and after 0.35 s twenty times a second while the pointer is held on it.
    pub fn repeating_button(&mut self, text: &str) -> bool {
        let sense = self.any_button(text);
        self.repeats(sense)
    }

    pub(super) fn repeats(&mut self, sense: Sense) -> bool {
        let now = self.environment.time;
        let anchor = if sense.held { self.pointer.anchor([now + REPEAT_DELAY, 0.0]) } else { None };
        let Some([due, _]) = anchor else { return false };
        let is_due = sense.hovered && now >= *due;
        if is_due {
            *due = (*due + REPEAT_INTERVAL).max(now);
        }
        sense.pressed || is_due
    }

    fn any_button(&mut self, text: &str) -> Sense {
        let cell = self.cell();
        let sense = self.sense(Part::Button, cell);
        if let Some(pen) = self.pen(Part::Button, cell) {
            draw(pen, cell, text, sense);
        }
        sense
    }
}

fn draw(mut pen: Pen, cell: Rect, text: &str, sense: Sense) {
    // Off the button, a release would do nothing.
    pen.background(cell, Sense { held: sense.held && sense.hovered, ..sense });
    pen.text(narrowed(cell, 4.0), Align::Center, text);
}
