//! Keys by meaning rather than position, with the names of `KeyboardEvent.key`.

use std::fmt;

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key, as the user's keyboard layout gives it meaning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            /// A key that prints a character; the space bar is `' '`.
            Character(char),
            /// `F1` and up.
            Function(u8),
            $($name,)*
        }

        const NAMED: &[(&str, Key)] = &[$((stringify!($name), Key::$name)),*];
    };
}

keys! {
    Enter Tab Escape Backspace Delete Insert
    ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageUp PageDown
    Shift Control Alt AltGraph Meta CapsLock NumLock ScrollLock
    ContextMenu Pause PrintScreen Unidentified
}

impl Key {
    /// The key that `KeyboardEvent.key` calls `name`, or [`Key::Unidentified`].
    pub fn from_name(name: &str) -> Self {
        let mut characters = name.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return Self::Character(only);
        }
        let function = || name.strip_prefix('F')?.parse().ok().map(Self::Function);
        let named = NAMED.iter().find(|(known, _)| *known == name).map(|&(_, key)| key);
        named.or_else(function).unwrap_or(Self::Unidentified)
    }

    /// The same key, with a Latin letter as it is without Shift or Caps Lock.
    pub fn lowercase(self) -> Self {
        if let Self::Character(letter) = self { Self::Character(letter.to_ascii_lowercase()) } else { self }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(character) => write!(out, "{character}"),
            Self::Function(number) => write!(out, "F{number}"),
            _ => out.write_str(NAMED.iter().find(|(_, key)| key == self).map_or("", |(name, _)| name)),
        }
    }
}

/// The keys that went down and have not come up.
#[derive(Debug, Default)]
pub struct HeldKeys(pub(crate) Vec<Key>);

impl HeldKeys {
    /// Past this the oldest is forgotten: a host may lose a release, as macOS does under Command.
    const MAX: usize = 32;

    /// Notes a key that goes down, or repeats.
    pub fn press(&mut self, key: Key) {
        self.release(key);
        if self.0.len() == Self::MAX {
            self.0.remove(0);
        }
        self.0.push(key);
    }

    /// Says whether the key was held. A letter is the same key in either case, since Shift may have changed meanwhile.
    pub fn release(&mut self, key: Key) -> bool {
        let index = self.0.iter().position(|held| held.lowercase() == key.lowercase());
        index.map(|index| self.0.remove(index)).is_some()
    }
}
