//! A cell for the user's own drawing.

use footlight_paint::{Color, Corners, Image, Rect, Vec2};

use crate::drawing::Pen;
use crate::{Align, Fill, Part, Ui};

/// The canvas that a window was last asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sheet {
    cell: Rect,
    /// What shows of the cell, and what of that the user's scissor leaves.
    visible: Rect,
    scissor: Rect,
    pointer: Option<Vec2>,
}

/// Draws in dp from the top left corner of its cell, and never outside it.
pub struct Canvas<'a, 'ui> {
    ui: &'a mut Ui<'ui>,
}

impl<'ui> Ui<'ui> {
    /// Takes the next cell to draw on.
    pub fn canvas(&mut self) -> Canvas<'_, 'ui> {
        let cell = self.cell();
        let reach = self.reach(cell);
        let pointer = self.pointer.hover(reach).map(|position| position - cell.min);
        self.window.sheet = Sheet { cell, visible: reach.area, scissor: reach.area, pointer };
        self.last_canvas()
    }

    /// Goes on with the window's latest canvas.
    pub fn last_canvas(&mut self) -> Canvas<'_, 'ui> {
        Canvas { ui: self }
    }
}

impl Canvas<'_, '_> {
    /// The size of the cell.
    pub fn size(&self) -> Vec2 {
        self.ui.window.sheet.cell.size()
    }

    /// Where the pointer is, if it is over the canvas.
    pub fn pointer(&self) -> Option<Vec2> {
        self.ui.window.sheet.pointer
    }

    /// Clips what follows to `area`, in place of the scissor before; `None` ends that.
    pub fn scissor(&mut self, area: Option<Rect>) {
        let Sheet { cell, visible, scissor, .. } = &mut self.ui.window.sheet;
        *scissor = area.map_or(*visible, |area| area.translate(cell.min).intersect(*visible));
    }

    /// Fills a rectangle, whose corners have this radius.
    pub fn rect(&mut self, rect: Rect, color: Color, radius: f32) {
        self.draw(|pen, corner| pen.rect(rect.translate(corner), color, radius));
    }

    /// Draws a line of one dp just inside a rectangle.
    pub fn outline(&mut self, rect: Rect, color: Color, radius: f32) {
        let clear = Fill::Color(Color::TRANSPARENT);
        self.draw(|pen, corner| pen.fill(rect.translate(corner), &clear, color, Corners::all(radius)));
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.draw(|pen, corner| pen.line(corner + from, corner + to, width, color));
    }

    /// Writes a line of text in `rect`, in the style's font.
    pub fn text(&mut self, rect: Rect, align: Align, color: Color, text: &str) {
        self.draw(|pen, corner| pen.format(rect.translate(corner), align, color, format_args!("{text}")));
    }

    /// Stretches an image over `rect`.
    pub fn image(&mut self, rect: Rect, image: &Image) {
        self.draw(|pen, corner| pen.image(rect.translate(corner), image));
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Pen, Vec2)) {
        let Sheet { cell, scissor, .. } = self.ui.window.sheet;
        if !scissor.is_empty() {
            draw(&mut self.ui.pen_within(Part::Window, scissor), cell.min);
        }
    }
}
