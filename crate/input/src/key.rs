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
