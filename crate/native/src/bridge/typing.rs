//! Keys, the text that they type, the clipboard and the input method.

use arboard::Clipboard;
use footlight::{Input, Key, Modifiers, Runtime, TextInput};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::Ime;
use winit::window::Window;

use super::keys::Stroke;

const COMMAND: Modifiers = if cfg!(target_os = "macos") { Modifiers::META } else { Modifiers::CONTROL };

#[derive(Default)]
pub(super) struct Typing {
    /// Opened on first use, and kept: on X11 what was copied lives only as long as this.
    clipboard: Option<Clipboard>,
    /// The field that the input method works for.
    field: Option<TextInput>,
}

impl Typing {
    /// Sends a key, and then does what a browser would do with it.
    pub fn key(&mut self, ui: &mut Runtime, stroke: &Stroke, seconds: f64) -> bool {
        let &Stroke { key, modifiers, repeat, .. } = stroke;
        if !stroke.is_down {
            return ui.input(Input::KeyUp { key, modifiers }, seconds);
        }
        // Asked first: a key that opens a field must not also type in it.
        let had_field = ui.text_input().is_some();
        let consumed = ui.input(Input::KeyDown { key, modifiers, repeat }, seconds);
        let types = if had_field { !consumed } else { ui.text_input().is_none() };
        match stroke.text.or((key == Key::Enter && had_field).then_some("\n")).filter(|_| types) {
            Some(text) => ui.input(Input::Text(text.into()), seconds) | consumed,
            None => consumed || had_field && self.use_clipboard(ui, key, modifiers).is_some(),
        }
    }

    fn use_clipboard(&mut self, ui: &mut Runtime, key: Key, modifiers: Modifiers) -> Option<()> {
        match (key.lowercase(), modifiers) {
            (Key::Character('c') | Key::Insert, COMMAND) => self.clipboard()?.set_text(ui.copy()?).ok(),
            // Nothing is deleted until it is safe on the clipboard.
            (Key::Character('x'), COMMAND) | (Key::Delete, Modifiers::SHIFT) => {
                self.clipboard()?.set_text(ui.copy()?).ok()?;
                ui.cut().map(drop)
            }
            (Key::Character('v'), COMMAND) | (Key::Insert, Modifiers::SHIFT) => {
                ui.paste(&self.clipboard()?.get_text().ok()?).then_some(())
            }
            _ => None,
        }
    }

    fn clipboard(&mut self) -> Option<&mut Clipboard> {
        self.clipboard = self.clipboard.take().or_else(|| Clipboard::new().ok());
        self.clipboard.as_mut()
    }

    /// An input method is on only while a field takes text, so that it never eats a game's keys or learns a password.
    pub fn follow_caret(&mut self, ui: &mut Runtime, window: &Window) {
        let field = ui.text_input().filter(|field| !field.password);
        let before = std::mem::replace(&mut self.field, field);
        if before.map(|before| before.element) != field.map(|field| field.element) {
            // Turning it off drops what it was composing for the field before.
            window.set_ime_allowed(false);
            window.set_ime_allowed(field.is_some());
        }
        if let Some(TextInput { caret, .. }) = field.filter(|_| field != before) {
            let size = PhysicalSize::new(caret.width(), caret.height());
            window.set_ime_cursor_area(PhysicalPosition::new(caret.min.x, caret.min.y), size);
        }
    }
}

pub(super) fn compose(ui: &mut Runtime, event: &Ime, seconds: f64) -> bool {
    match event {
        Ime::Enabled => false,
        Ime::Preedit(text, _) => ui.compose(text),
        Ime::Commit(text) => ui.input(Input::Text(text.clone()), seconds),
        Ime::Disabled => ui.compose(""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::open;

    #[test]
    fn only_what_an_input_method_commits_stays() {
        let (mut ui, document) = open("<textarea id='field'/>");
        let field = ui.element(document, "field").unwrap();
        ui.focus(field).unwrap();
        let preedit = |text: &str| Ime::Preedit(text.into(), None);
        for event in [preedit("ni"), preedit(""), Ime::Commit("你".into()), preedit("hao"), Ime::Disabled] {
            assert!(compose(&mut ui, &event, 0.0), "{event:?}");
        }
        let enter = Stroke { key: Key::Enter, modifiers: Modifiers::empty(), is_down: true, repeat: false, text: None };
        assert!(Typing::default().key(&mut ui, &enter, 0.0));
        assert_eq!(ui.value(field).unwrap(), "你\n");
    }

    #[test]
    fn a_key_types_nothing_if_it_opened_the_field_or_was_prevented_there() {
        let (mut ui, document) = open("<input id='chat'/>");
        let chat = ui.element(document, "chat").unwrap();
        ui.on_fallback_event(move |ui, _| Ok(_ = ui.focus(chat)?));
        let refuse = |ui: &mut Runtime, event: &footlight::Event| {
            (event.key == Some(Key::Character('x'))).then(|| ui.prevent_default());
            Ok(())
        };
        ui.add_listener(chat, "keydown", false, refuse).unwrap();
        for text in ["t", "x", "y"] {
            let (key, modifiers) = (Key::from_name(text), Modifiers::empty());
            Typing::default().key(
                &mut ui,
                &Stroke { key, modifiers, is_down: true, repeat: false, text: Some(text) },
                0.0,
            );
        }
        assert_eq!(ui.value(chat).unwrap(), "y");
    }
}
