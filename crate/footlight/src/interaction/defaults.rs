//! What the runtime itself does about an event that no listener stopped or prevented.

use footlight_dom::NodeId;
use footlight_input::Button;
use footlight_project::Atom;

use crate::{Details, Runtime};

impl Runtime {
    /// Says whether it did anything, which consumes a key or a wheel.
    pub(crate) fn default_action(&mut self, target: NodeId, kind: Atom, details: &Details) -> bool {
        match (kind, details.position) {
            _ if self.control_action(target, kind, details) => true,
            (Atom::KEYDOWN, _) => self.navigate(target, details),
            (Atom::MOUSESCROLL, Some(anchor)) if details.autoscroll => self.start_autoscroll(target, anchor),
            (Atom::MOUSESCROLL, _) => self.scroll_by_wheel(target, details),
            (Atom::MOUSEDOWN, _) if details.button == Some(Button::Middle) => {
                self.raise(target, Atom::MOUSESCROLL, Details { autoscroll: true, ..details.clone() });
                true
            }
            _ => false,
        }
    }
}
