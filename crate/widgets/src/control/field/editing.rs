//! What keys and the pointer do to a field. Its lines must be up to date.

use footlight_input::{Key, Modifiers};
use footlight_paint::Vec2;
use footlight_text::{EditBuffer, Fonts, Step};

use super::Field;

impl Field {
    /// Changes the text or the selection, and then keeps the caret in view.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut EditBuffer) -> R) -> R {
        (self.caret_trails, self.goal_x, self.must_reveal_caret) = (false, None, true);
        change(&mut self.buffer)
    }

    /// Whether [`change`](Self::change) has been called since the last layout.
    pub fn was_worked(&self) -> bool {
        self.must_reveal_caret
    }

    /// Drops the selection and any composition, as the focus leaves.
    pub fn leave(&mut self) {
        self.buffer.move_to(self.buffer.caret(), false);
    }

    /// Puts the caret at a point, from the corner of the text.
    pub fn point_at(&mut self, fonts: &Fonts, point: Vec2, extend: bool) {
        self.move_in_row(fonts, self.lines.row_at(point.y), point.x, extend);
    }

    /// Selects the word at the caret. A password is one word, so that its spaces stay secret.
    pub fn select_word(&mut self) {
        let masked = self.masked;
        self.change(|buffer| if masked { buffer.select(0, usize::MAX) } else { buffer.select_word() });
    }

    /// Does what a key does, and says whether the field has a use for it. An arrow that has nowhere to go is left for
    /// navigation, and a key that types or uses the clipboard for the host.
    pub fn press(&mut self, fonts: &Fonts, key: Key, modifiers: Modifiers) -> bool {
        let extend = modifiers.contains(Modifiers::SHIFT);
        let [control, alt, meta] =
            [Modifiers::CONTROL, Modifiers::ALT, Modifiers::META].map(|key| modifiers.contains(key));
        // Some layouts type with Control and Alt together.
        let command = (control || meta) && !alt;
        let [back, forward] = match control || alt {
            true if self.masked => [Step::Start, Step::End],
            true => [Step::WordBack, Step::WordForward],
            false => [Step::Back, Step::Forward],
        };
        let selects = extend || !self.buffer.selection().is_empty();
        let page = ((self.room.y / self.lines.line_height()) as isize).max(1);
        let key = if let Key::Character(letter) = key { Key::Character(letter.to_ascii_lowercase()) } else { key };
        match key {
            Key::Home if command => _ = self.step(Step::Start, extend),
            Key::End if command => _ = self.step(Step::End, extend),
            Key::ArrowUp if meta => _ = self.step(Step::Start, extend),
            Key::ArrowDown if meta => _ = self.step(Step::End, extend),
            Key::Home | Key::End => self.move_to_edge(fonts, key == Key::End, extend),
            Key::ArrowLeft | Key::ArrowRight if meta => self.move_to_edge(fonts, key == Key::ArrowRight, extend),
            Key::ArrowLeft => return self.step(back, extend) || extend,
            Key::ArrowRight => return self.step(forward, extend) || extend,
            Key::ArrowUp => return self.move_by_rows(fonts, -1, extend) || selects,
            Key::ArrowDown => return self.move_by_rows(fonts, 1, extend) || selects,
            Key::PageUp => _ = self.move_by_rows(fonts, -page, extend),
            Key::PageDown => _ = self.move_by_rows(fonts, page, extend),
            Key::Backspace => self.change(|buffer| buffer.delete(back)),
            // The host cuts.
            Key::Delete if modifiers == Modifiers::SHIFT && !self.buffer.selection().is_empty() => return false,
            Key::Delete => self.change(|buffer| buffer.delete(forward)),
            Key::Character('a') if command && !extend => self.change(|buffer| buffer.select(0, usize::MAX)),
            Key::Character('z') if command && !extend => self.change(EditBuffer::undo),
            Key::Character('z' | 'y') if command => self.change(EditBuffer::redo),
            _ => return false,
        }
        true
    }

    /// Says whether the caret or the selection changed.
    fn step(&mut self, step: Step, extend: bool) -> bool {
        let before = self.buffer.selection();
        self.change(|buffer| buffer.step(step, extend));
        self.buffer.selection() != before
    }

    fn move_to_edge(&mut self, fonts: &Fonts, right: bool, extend: bool) {
        self.move_in_row(fonts, self.caret_place().0, if right { f32::INFINITY } else { f32::NEG_INFINITY }, extend);
    }

    /// Past the first or last row the caret goes to that end of the text. Says whether there was such a row.
    fn move_by_rows(&mut self, fonts: &Fonts, rows: isize, extend: bool) -> bool {
        let x = self.goal_x.unwrap_or_else(|| self.caret(fonts).min.x);
        let row = self.caret_place().0.checked_add_signed(rows).filter(|&row| row < self.lines.all().len());
        match row {
            Some(row) => self.move_in_row(fonts, row, x, extend),
            None => _ = self.step(if rows < 0 { Step::Start } else { Step::End }, extend),
        }
        self.goal_x = Some(x);
        row.is_some()
    }

    fn move_in_row(&mut self, fonts: &Fonts, row: usize, x: f32, extend: bool) {
        let Some(line) = self.lines.all().get(row) else { return };
        let shown = if x == f32::NEG_INFINITY { line.range.start } else { self.lines.offset_at(fonts, line, x) };
        let (offset, trails) = (self.buffer_offset(shown), shown > line.range.start);
        self.change(|buffer| buffer.move_to(offset, extend));
        self.caret_trails = trails;
    }
}
