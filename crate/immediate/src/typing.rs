//! The one field that takes text.
//!
//! Keys change its buffer as they arrive, since a host must be told at once whether they were consumed, and a
//! clipboard can't wait for a frame. The field's widget reads the result in the next one.

use footlight_input::{Key, Modifiers};
use footlight_paint::{Rect, Vec2};
use footlight_text::{EditBuffer, Step};

use crate::WindowId;
use crate::id::Id;

/// How editing came to an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Enter,
    Escape,
    /// The pointer or Tab went elsewhere.
    Left,
}

pub(crate) struct Editor {
    pub id: Id,
    pub window: WindowId,
    pub buffer: EditBuffer,
    /// Whether the buffer was worked on since the widget last looked.
    pub is_touched: bool,
    /// As last drawn.
    pub area: Rect,
    pub caret: Rect,
    pub scroll: f32,
    /// When the caret last moved.
    pub still_since: f64,
}

#[derive(Default)]
pub(crate) struct Typing {
    pub current: Option<Editor>,
    /// For its widget to collect in the next frame.
    ended: Option<(Editor, Ending)>,
    /// The field that Tab has gone to.
    invited: Option<Id>,
    /// The fields of the last frame, and of this one so far, in order.
    fields: Vec<(WindowId, Id)>,
    new_fields: Vec<(WindowId, Id)>,
}

impl Typing {
    /// Lists a field as part of this frame, and says whether Tab has come to it.
    pub fn enlist(&mut self, window: WindowId, id: Id) -> bool {
        self.new_fields.push((window, id));
        self.invited == Some(id)
    }

    /// Starts editing, with all of `text` selected.
    pub fn begin(&mut self, window: WindowId, id: Id, text: &str) {
        let mut buffer = EditBuffer::default();
        buffer.set_text(text);
        buffer.select(0, text.len());
        let (area, caret) = (Rect::ZERO, Rect::ZERO);
        self.current =
            Some(Editor { id, window, buffer, is_touched: true, area, caret, scroll: 0.0, still_since: 0.0 });
    }

    pub fn editor(&mut self, id: Id) -> Option<&mut Editor> {
        self.current.as_mut().filter(|editor| editor.id == id)
    }

    pub fn take_ended(&mut self, id: Id) -> Option<(Editor, Ending)> {
        self.ended.take_if(|(editor, _)| editor.id == id)
    }

    pub fn change(&mut self, change: impl FnOnce(&mut EditBuffer)) -> bool {
        let Some(editor) = &mut self.current else { return false };
        change(&mut editor.buffer);
        editor.is_touched = true;
        true
    }

    /// Says whether the key did anything. Those that type, and the clipboard's, are left to the host.
    pub fn press(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let (extend, command) = (modifiers.contains(Modifiers::SHIFT), modifiers.is_command());
        let [back, forward] = match modifiers.difference(Modifiers::SHIFT) {
            Modifiers::META => [Step::Start, Step::End],
            Modifiers::CONTROL | Modifiers::ALT => [Step::WordBack, Step::WordForward],
            _ => [Step::Back, Step::Forward],
        };
        match key.lowercase() {
            Key::Enter => self.end(Ending::Enter),
            Key::Escape => self.end(Ending::Escape),
            Key::Tab => self.pass_on(extend),
            Key::ArrowLeft => self.change(|buffer| buffer.step(back, extend)),
            Key::ArrowRight => self.change(|buffer| buffer.step(forward, extend)),
            Key::Home | Key::ArrowUp => self.change(|buffer| buffer.step(Step::Start, extend)),
            Key::End | Key::ArrowDown => self.change(|buffer| buffer.step(Step::End, extend)),
            Key::Backspace => self.change(|buffer| buffer.delete(back)),
            Key::Delete if !extend => self.change(|buffer| buffer.delete(forward)),
            Key::Character('a') if command => self.change(|buffer| buffer.select(0, usize::MAX)),
            Key::Character('z') if command && !extend => self.change(EditBuffer::undo),
            Key::Character('z' | 'y') if command => self.change(EditBuffer::redo),
            _ => false,
        }
    }

    pub fn leave_window(&mut self, window: Option<WindowId>) {
        if self.current.as_ref().is_some_and(|editor| Some(editor.window) == window) {
            self.end(Ending::Left);
        }
    }

    pub fn leave_unless_at(&mut self, window: Option<WindowId>, position: Vec2) {
        if !self.current.as_ref().is_some_and(|editor| Some(editor.window) == window && editor.area.contains(position))
        {
            self.end(Ending::Left);
        }
    }

    /// A field that was not in the frame is edited no longer.
    pub fn end_frame(&mut self) {
        self.current.take_if(|editor| !self.new_fields.contains(&(editor.window, editor.id)));
        (self.ended, self.invited) = (None, None);
        std::mem::swap(&mut self.fields, &mut self.new_fields);
        self.new_fields.clear();
    }

    fn end(&mut self, ending: Ending) -> bool {
        self.current.take().map(|editor| self.ended = Some((editor, ending))).is_some()
    }

    /// Goes round the fields of the same window.
    fn pass_on(&mut self, backwards: bool) -> bool {
        let Some(&Editor { window, id, .. }) = self.current.as_ref() else { return false };
        let at = self.fields.iter().position(|&field| field == (window, id)).unwrap_or(0);
        let (before, after) = self.fields.split_at(at);
        let mut others = after.iter().skip(1).chain(before).filter(|field| field.0 == window);
        self.invited = if backwards { others.next_back() } else { others.next() }.map(|field| field.1);
        self.end(Ending::Left)
    }
}
