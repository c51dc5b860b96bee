//! winit's keys, as the runtime's.

use footlight::{Key, Modifiers};
use winit::event::KeyEvent;
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

/// A key going down or up.
pub(super) struct Stroke<'a> {
    pub key: Key,
    pub modifiers: Modifiers,
    pub is_down: bool,
    pub repeat: bool,
    /// What it types.
    pub text: Option<&'a str>,
}

impl<'a> Stroke<'a> {
    pub fn new(event: &'a KeyEvent, modifiers: Modifiers) -> Self {
        let types = |text: &&str| !is_shortcut(modifiers) && !text.contains(char::is_control);
        Self {
            key: key(&event.logical_key, event.physical_key, modifiers),
            modifiers,
            is_down: event.state.is_pressed(),
            repeat: event.repeat,
            text: event.text.as_deref().filter(types),
        }
    }
}

pub(super) fn modifiers(state: ModifiersState) -> Modifiers {
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, state.shift_key());
    modifiers.set(Modifiers::CONTROL, state.control_key());
    modifiers.set(Modifiers::ALT, state.alt_key());
    modifiers.set(Modifiers::META, state.super_key());
    modifiers
}

/// Control with Alt is AltGr on Windows, and Alt alone types only on macOS.
fn is_shortcut(modifiers: Modifiers) -> bool {
    let (control, alt) = (modifiers.contains(Modifiers::CONTROL), modifiers.contains(Modifiers::ALT));
    modifiers.is_command() || if cfg!(target_os = "macos") { control } else { alt && !control }
}

fn key(logical: &keyboard::Key, physical: PhysicalKey, modifiers: Modifiers) -> Key {
    match logical {
        keyboard::Key::Named(NamedKey::Space) => Key::Character(' '),
        keyboard::Key::Named(NamedKey::Super) => Key::Meta,
        // The other variants have the names of `KeyboardEvent.key`.
        keyboard::Key::Named(named) => Key::from_name(&format!("{named:?}")),
        keyboard::Key::Character(text) => {
            let stands_in = is_shortcut(modifiers) && !text.is_ascii();
            latin_letter(physical).filter(|_| stands_in).unwrap_or_else(|| Key::from_name(text))
        }
        _ => Key::Unidentified,
    }
}

/// The letter in this place on a US keyboard, so that Ctrl+C copies in a layout that has no C.
fn latin_letter(physical: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = physical else { return None };
    Some(Key::from_name(&format!("{code:?}").strip_prefix("Key")?.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn keys_keep_their_meaning_and_shortcuts_work_in_any_layout() {
        let at_c = |logical, modifiers| key(&logical, KeyCode::KeyC.into(), modifiers);
        for (named, expected) in [
            (NamedKey::ArrowLeft, Key::ArrowLeft),
            (NamedKey::F11, Key::Function(11)),
            (NamedKey::Space, Key::Character(' ')),
            (NamedKey::Super, Key::Meta),
            (NamedKey::MediaPlay, Key::Unidentified),
        ] {
            assert_eq!(at_c(named.into(), Modifiers::empty()), expected);
        }
        let letter = |text: &str| keyboard::Key::Character(text.into());
        assert_eq!(at_c(letter("с"), Modifiers::empty()), Key::Character('с'));
        assert_eq!(at_c(letter("с"), Modifiers::CONTROL), Key::Character('c'));
        assert_eq!(at_c(letter("j"), Modifiers::CONTROL), Key::Character('j'));
    }
}
