//! What widgets record. Commands are plain data in dp, cheap to make and to compare: no text is measured for them.

use std::fmt::{self, Write};
use std::ops::Range;

use footlight_paint::{Color, Corners, Image, Rect, Vec2};

use crate::pointer::Sense;
use crate::{Fill, Font, Look};

/// Where text lies in its box. It is always centred from top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(PartialEq)]
pub(crate) enum Command {
    /// Clips what follows, in place of the scissor before.
    Scissor(Rect),
    Box {
        rect: Rect,
        color: Color,
        border: Color,
        radii: Corners<f32>,
    },
    Line {
        from: Vec2,
        to: Vec2,
        width: f32,
        color: Color,
    },
    /// Ends in an ellipsis if it is wider than `rect`.
    Text {
        rect: Rect,
        align: Align,
        font: Font,
        color: Color,
        bytes: Range<u32>,
    },
    Image {
        rect: Rect,
        image: Image,
    },
}

#[derive(Default, PartialEq)]
pub(crate) struct Drawing {
    pub commands: Vec<Command>,
    /// The texts of all commands, end to end.
    pub text: String,
    scissor: Rect,
}

impl Drawing {
    pub fn clear(&mut self) {
        self.commands.clear();
        self.text.clear();
        self.scissor = Rect::ZERO;
    }

    #[inline]
    pub fn clip(&mut self, scissor: Rect) {
        if std::mem::replace(&mut self.scissor, scissor) != scissor {
            self.commands.push(Command::Scissor(scissor));
        }
    }

    /// Also refuses a rectangle that is not a number.
    #[inline]
    fn add(&mut self, bounds: Rect, command: Command) {
        if bounds.overlaps(self.scissor) && bounds.size().is_finite() {
            self.commands.push(command);
        }
    }
}

/// Records commands in one part's look.
pub(crate) struct Pen<'a> {
    pub drawing: &'a mut Drawing,
    pub look: &'a Look,
    pub font: Font,
}

impl Pen<'_> {
    /// Clips what follows to `area` as well.
    pub fn narrow(&mut self, area: Rect) {
        self.drawing.clip(self.drawing.scissor.intersect(area));
    }

    pub fn background(&mut self, rect: Rect, sense: Sense) {
        self.fill(rect, self.look.background.under(sense), self.look.border, Corners::all(self.look.radius));
    }

    pub fn accent(&mut self, rect: Rect, sense: Sense) {
        self.fill(rect, self.look.accent.under(sense), Color::TRANSPARENT, Corners::all(self.look.radius));
    }

    /// The accent for what is drawn in lines, which an image can't fill.
    pub fn accent_color(&self, sense: Sense) -> Color {
        if let Fill::Color(color) = self.look.accent.under(sense) { *color } else { self.look.text }
    }

    pub fn fill(&mut self, rect: Rect, fill: &Fill, border: Color, radii: Corners<f32>) {
        match *fill {
            Fill::Color(color) if color.is_transparent() && border.is_transparent() => {}
            Fill::Color(color) => self.drawing.add(rect, Command::Box { rect, color, border, radii }),
            Fill::Image(ref image) => self.image(rect, image),
        }
    }

    pub fn rect(&mut self, rect: Rect, color: Color, radius: f32) {
        self.fill(rect, &Fill::Color(color), Color::TRANSPARENT, Corners::all(radius));
    }

    pub fn image(&mut self, rect: Rect, image: &Image) {
        self.drawing.add(rect, Command::Image { rect, image: image.clone() });
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        if (from + to).is_finite() && width > 0.0 {
            let bounds = Rect::new(from.min(to), from.max(to)).expand(width);
            self.drawing.add(bounds, Command::Line { from, to, width, color });
        }
    }

    /// Joins points that are given from `center`: an icon, which needs no font.
    pub fn stroke(&mut self, center: Vec2, points: &[[f32; 2]], color: Color) {
        for &[from, to] in points.array_windows() {
            self.line(center + Vec2::from(from), center + Vec2::from(to), 1.6, color);
        }
    }

    /// An arrowhead that points along `direction`, a unit vector.
    pub fn chevron(&mut self, center: Vec2, direction: Vec2) {
        let points = [[-2.0, -4.0], [2.0, 0.0], [-2.0, 4.0]].map(|point| direction.rotate(point.into()).to_array());
        self.stroke(center, &points, self.look.text);
    }

    pub fn text(&mut self, rect: Rect, align: Align, text: &str) {
        self.write(rect, align, self.look.text, |all| all.push_str(text));
    }

    pub fn format(&mut self, rect: Rect, align: Align, color: Color, text: fmt::Arguments) {
        self.write(rect, align, color, |all| _ = all.write_fmt(text));
    }

    fn write(&mut self, rect: Rect, align: Align, color: Color, write: impl FnOnce(&mut String)) {
        let start = self.drawing.text.len() as u32;
        write(&mut self.drawing.text);
        let bytes = start..self.drawing.text.len() as u32;
        self.drawing.add(rect, Command::Text { rect, align, font: self.font, color, bytes });
    }
}

/// Splits `rect` at `width` from its left edge.
pub(crate) fn split_left(rect: Rect, width: f32) -> (Rect, Rect) {
    let x = (rect.min.x + width).min(rect.max.x).max(rect.min.x);
    (Rect::new(rect.min, rect.max.with_x(x)), Rect::new(rect.min.with_x(x), rect.max))
}

/// Splits `rect` at `width` from its right edge.
pub(crate) fn split_right(rect: Rect, width: f32) -> (Rect, Rect) {
    split_left(rect, rect.width() - width)
}

/// `rect` without a margin on its left and right.
pub(crate) fn narrowed(rect: Rect, margin: f32) -> Rect {
    Rect::new(rect.min + Vec2::X * margin, rect.max - Vec2::X * margin)
}

pub(crate) fn centered(center: Vec2, size: Vec2) -> Rect {
    Rect::from_min_size(center - size / 2.0, size)
}
