//! A heading that folds and unfolds the rows under it.

use footlight_paint::{Rect, Vec2};

use crate::drawing::{Pen, split_left};
use crate::pointer::Sense;
use crate::{Align, Misuse, Part, Ui};

impl Ui<'_> {
    /// A heading on a row of its own, which is known by its `title`. `content` runs, indented, while it is open.
    pub fn tree(&mut self, title: &str, open_at_first: bool, content: impl FnOnce(&mut Self)) {
        if self.begin_tree(title, open_at_first) {
            content(self);
            self.end_tree().ok();
        }
    }

    /// As [`tree`](Self::tree), with no closure. Says whether it is open, and so needs [`end_tree`](Self::end_tree).
    pub fn begin_tree(&mut self, title: &str, open_at_first: bool) -> bool {
        let (row, id) = (self.window.rows.whole_row(&self.styles.current.spacing), self.id(Part::Tree, title));
        let sense = self.pointer.sense(id, self.reach(row));
        if sense.clicked && !self.window.toggled.remove(&id) {
            self.window.toggled.insert(id);
        }
        let is_open = open_at_first != self.window.toggled.contains(&id);
        let indent = self.style().spacing.indent;
        if let Some(pen) = self.pen(Part::Tree, row) {
            draw(pen, row, title, is_open, sense);
        }
        if is_open {
            self.window.ids.enter(id);
            self.window.rows.indent += indent;
        }
        is_open
    }

    /// Ends the innermost open tree.
    pub fn end_tree(&mut self) -> Result<(), Misuse> {
        self.window.ids.leave().then_some(()).ok_or(Misuse::Unbalanced)?;
        self.window.rows.indent -= self.style().spacing.indent;
        self.window.rows.break_row();
        Ok(())
    }
}

fn draw(mut pen: Pen, row: Rect, title: &str, is_open: bool, sense: Sense) {
    let (arrow, text) = split_left(row, 16.0);
    pen.background(row, sense);
    pen.chevron(arrow.center() - Vec2::X, if is_open { Vec2::Y } else { Vec2::X });
    pen.text(text, Align::Left, title);
}
