//! Widgets that only show something: a line of text, and an image.

use std::fmt;

use footlight_paint::Image;

use crate::drawing::centered;
use crate::{Align, Part, Ui};

impl Ui<'_> {
    /// A line of text, which ends in an ellipsis if its cell is too narrow.
    pub fn label(&mut self, text: &str) {
        let cell = self.cell();
        if let Some(mut pen) = self.pen(Part::Window, cell) {
            pen.text(cell, Align::Left, text);
        }
    }

    /// A label that is aligned, and formatted without allocating: `ui.label_with(Align::Right, format_args!("{n}"))`.
    pub fn label_with(&mut self, align: Align, text: fmt::Arguments) {
        let cell = self.cell();
        if let Some(mut pen) = self.pen(Part::Window, cell) {
            pen.format(cell, align, pen.look.text, text);
        }
    }

    /// An image, as large as fits in the middle of its cell.
    pub fn image(&mut self, image: &Image) {
        let cell = self.cell();
        if let Some(mut pen) = self.pen(Part::Window, cell) {
            pen.image(centered(cell.center(), image.size() * (cell.size() / image.size()).min_element()), image);
        }
    }
}
