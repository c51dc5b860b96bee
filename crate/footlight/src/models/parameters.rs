//! What `ev.name` gives: an event's parameters under RmlUi's names, and in its types.

use footlight_dom::{Dom, Node};
use footlight_input::Key;
use footlight_project::Atom;

use crate::{Event, Value};

/// Beyond RmlUi's own, each member of the event's payload is a parameter: `shiftKey` is `shift_key`.
pub(super) fn of_event(dom: &Dom, event: &Event, name: &str) -> Option<Value> {
    match name {
        "mouse_x" => Some((event.position?.x as i32).into()),
        "mouse_y" => Some((event.position?.y as i32).into()),
        "key_identifier" => event.key.map(|key| key_identifier(key).into()),
        // The payload leaves these out when they are false.
        "autoscroll" => Some(event.autoscroll.into()),
        "repeat" => Some(event.repeat.into()),
        "gamepad" => Some(event.gamepad.into()),
        "focus_visible" => Some(event.focus_visible.into()),
        "value" if let Some(value) = &event.value => Some(control_value(dom.get(event.target.0)?, value)),
        _ => {
            let payload = event.payload();
            let submitted = payload.get("values").and_then(|values| values.get(name));
            submitted.or_else(|| payload.get(camel_case(name))).cloned()
        }
    }
}

pub(super) fn is_slider(node: &Node) -> bool {
    node.tag() == Atom::INPUT && node.attribute(Atom::TYPE).is_some_and(|kind| kind.eq_ignore_ascii_case("range"))
}

/// A slider's value is a number, so that `ev.value + 1` adds. Any other control's is a text.
pub(super) fn control_value(node: &Node, value: &str) -> Value {
    value.parse().ok().filter(|_| is_slider(node)).map_or_else(|| value.into(), Value::Number)
}

fn camel_case(name: &str) -> String {
    let capitals = std::iter::once(false).chain(name.chars().map(|previous| previous == '_'));
    let letters = name.chars().zip(capitals).filter(|(letter, _)| *letter != '_');
    letters.map(|(letter, is_capital)| if is_capital { letter.to_ascii_uppercase() } else { letter }).collect()
}

/// RmlUi's number for a key; 0 for one that has none here.
fn key_identifier(key: Key) -> u32 {
    match key {
        Key::Character(' ') => 1,
        Key::Character(character) => character.to_digit(36).map_or(0, |digit_or_letter| 2 + digit_or_letter),
        Key::Backspace => 69,
        Key::Tab => 70,
        Key::Enter => 72,
        Key::Escape => 81,
        Key::PageUp => 86,
        Key::PageDown => 87,
        Key::End => 88,
        Key::Home => 89,
        Key::ArrowLeft => 90,
        Key::ArrowUp => 91,
        Key::ArrowRight => 92,
        Key::ArrowDown => 93,
        Key::Insert => 98,
        Key::Delete => 99,
        _ => 0,
    }
}
