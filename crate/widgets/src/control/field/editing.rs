//! What keys and the pointer do to a field. Its lines must be up to date.

use footlight_input::{Key, Modifiers};
use footlight_paint::Vec2;
use footlight_text::{EditBuffer, Fonts, Step};

use super::Field;
use super::lines::Place;

impl Field {
    /// Changes the text or the selection, and then keeps the caret in view.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut EditBuffer) -> R) -> R {
        (self.caret_trails, self.caret_leads, self.goal_x, self.must_reveal_caret) = (false, false, None, true);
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
        let command = modifiers.is_command();
        let [back, forward] = match control || alt {
            true if self.masked => [Step::Start, Step::End],
            true => [Step::WordBack, Step::WordForward],
            false => [Step::Back, Step::Forward],
        };
        let erase = if back == Step::Back && fonts.shapes() && !self.masked { Step::BackByMark } else { back };
        let line = self.lines.all().get(self.caret_place().0);
        let (rtl, is_simple) = line.map_or((false, true), |line| (line.rtl, line.is_simple()));
        let is_onward = (key == Key::ArrowRight) != rtl;
        let selects = extend || !self.buffer.selection().is_empty();
        let page = ((self.room.y / self.lines.line_height()) as isize).max(1);
        match key.lowercase() {
            Key::Home if command => _ = self.step(Step::Start, extend),
            Key::End if command => _ = self.step(Step::End, extend),
            Key::ArrowUp if meta => _ = self.step(Step::Start, extend),
            Key::ArrowDown if meta => _ = self.step(Step::End, extend),
            Key::Home | Key::End => self.move_to_edge(key == Key::End, extend),
            Key::ArrowLeft | Key::ArrowRight if meta => self.move_to_edge(is_onward, extend),
            Key::ArrowLeft | Key::ArrowRight if !is_simple && !selects && back == Step::Back => {
                return self.move_sideways(fonts, key == Key::ArrowRight).is_some();
            }
            Key::ArrowLeft | Key::ArrowRight => {
                return self.step(if is_onward { forward } else { back }, extend) || extend;
            }
            Key::ArrowUp => return self.move_by_rows(fonts, -1, extend) || selects,
            Key::ArrowDown => return self.move_by_rows(fonts, 1, extend) || selects,
            Key::PageUp => _ = self.move_by_rows(fonts, -page, extend),
            Key::PageDown => _ = self.move_by_rows(fonts, page, extend),
            Key::Backspace => self.change(|buffer| buffer.delete(erase)),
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

    fn move_to_edge(&mut self, end: bool, extend: bool) {
        let row = self.caret_place().0;
        let Some(range) = self.lines.all().get(row).map(|line| &line.range) else { return };
        self.move_to(row, Place { offset: if end { range.end } else { range.start }, leads: !end }, extend);
    }

    /// Crosses the character that shows beside the caret, whichever way that runs. From the end of a row it goes to the
    /// start of the next, and from the start to the end of the one before. `None` if there is nowhere to go.
    fn move_sideways(&mut self, fonts: &Fonts, right: bool) -> Option<()> {
        let (row, place) = self.caret_place();
        let line = self.lines.all().get(row)?;
        let cells = self.lines.cells(fonts, line);
        let crossed = place.among(&cells).checked_sub(usize::from(!right)).and_then(|index| cells.get(index));
        if let Some(cell) = crossed {
            self.move_to(row, Place::beside(cell, right), false);
        } else {
            let is_onward = right != line.rtl;
            let row = row.checked_add_signed(if is_onward { 1 } else { -1 })?;
            let is_at_right = self.lines.all().get(row)?.rtl == is_onward;
            self.move_in_row(fonts, row, if is_at_right { f32::MAX } else { f32::MIN }, false);
        }
        Some(())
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
        self.move_to(row, self.lines.place_at(fonts, line, x), extend);
    }

    fn move_to(&mut self, row: usize, place: Place, extend: bool) {
        let offset = self.buffer_offset(place.offset);
        self.change(|buffer| buffer.move_to(offset, extend));
        self.caret_trails = self.lines.all().get(row).is_some_and(|line| place.offset > line.range.start);
        self.caret_leads = place.leads;
    }
}
