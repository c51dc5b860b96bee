//! What every widget is made from: a cell, an identity, a sense of the pointer and a pen.

use footlight_paint::Rect;
use footlight_text::Fonts;

use crate::drawing::Pen;
use crate::id::Id;
use crate::pointer::{Pointer, Reach, Sense};
use crate::style::Styles;
use crate::typing::Typing;
use crate::window::WindowState;
use crate::{Environment, Misuse, Part, Style, StyleChange};

/// The inside of a window: rows, and the widgets that fill them.
pub struct Ui<'a> {
    pub(crate) window: &'a mut WindowState,
    pub(crate) pointer: &'a mut Pointer,
    pub(crate) typing: &'a mut Typing,
    pub(crate) styles: &'a mut Styles,
    pub(crate) environment: &'a Environment,
    pub(crate) fonts: &'a Fonts,
}

/// Style.
impl Ui<'_> {
    /// The style, with all that has been pushed.
    pub fn style(&self) -> &Style {
        &self.styles.current
    }

    /// Changes the style until [`pop_style`](Self::pop_style), or the end of the window.
    pub fn push_style(&mut self, change: StyleChange) {
        self.styles.push(change);
    }

    /// Takes back the last push that was made in this window.
    pub fn pop_style(&mut self) -> Result<(), Misuse> {
        self.styles.pop(self.window.style_depth)
    }

    /// Changes the style for `content` alone.
    pub fn styled<R>(&mut self, change: StyleChange, content: impl FnOnce(&mut Self) -> R) -> R {
        let depth = self.styles.depth();
        self.push_style(change);
        let result = content(self);
        self.styles.unwind(depth);
        result
    }

    pub(crate) fn cell(&mut self) -> Rect {
        self.window.rows.next_cell(&self.styles.current.spacing)
    }

    pub(crate) fn id(&mut self, part: Part, name: &str) -> Id {
        self.window.ids.next(part, name)
    }

    /// The part of `area` that shows.
    pub(crate) fn reach(&self, area: Rect) -> Reach {
        Reach { window: self.window.id, area: area.intersect(self.window.clip), cover: self.window.popup_area }
    }

    /// For a widget with no state of its own, whose text may change under a press: it is known by its order alone.
    pub(crate) fn sense(&mut self, part: Part, area: Rect) -> Sense {
        let id = self.id(part, "");
        self.pointer.sense(id, self.reach(area))
    }

    /// A pen for the widget in `area`, unless that is out of view.
    pub(crate) fn pen(&mut self, part: Part, area: Rect) -> Option<Pen<'_>> {
        let clip = self.window.clip;
        area.overlaps(clip).then(|| self.pen_within(part, clip))
    }

    pub(crate) fn pen_within(&mut self, part: Part, scissor: Rect) -> Pen<'_> {
        let (style, [drawing, _]) = (&self.styles.current, &mut self.window.drawings);
        drawing.clip(scissor);
        Pen { drawing, look: &style[part], font: style.font }
    }

    /// A pen that draws over the whole window, and beyond it.
    pub(crate) fn popup_pen(&mut self, part: Part, scissor: Rect) -> Pen<'_> {
        let (style, [_, drawing]) = (&self.styles.current, &mut self.window.drawings);
        drawing.clip(scissor);
        Pen { drawing, look: &style[part], font: style.font }
    }
}
