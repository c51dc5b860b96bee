//! Which characters can't be drawn one by one. The ranges are generous: shaping a simple character does no harm.

use footlight_project::Feature;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Simple,
    /// An accent or a space of no width, which is passable unshaped.
    Mark,
    /// Of a script that joins, stacks or runs leftwards, or a control for one.
    Script,
    /// A picture, for which a colour font is preferred.
    Emoji,
    /// What makes one emoji of several characters.
    EmojiPart,
}

impl Class {
    pub fn of(character: char) -> Self {
        match u32::from(character) {
            ..0x300 | 0x3100..0xA800 => Self::Simple,
            0x200D | 0x20E3 | 0xFE0E | 0xFE0F | 0x1F1E6..=0x1F1FF | 0x1F3FB..=0x1F3FF | 0xE0020..=0xE007F => {
                Self::EmojiPart
            }
            0x1F000..=0x1FAFF => Self::Emoji,
            0x300..=0x36F | 0x483..=0x489 | 0x1AB0..=0x1AFF | 0x1DC0..=0x1DFF | 0x20D0..=0x20FF | 0x3099 | 0x309A => {
                Self::Mark
            }
            0x200B | 0x2060 | 0xFE00..=0xFE0D | 0xFE20..=0xFE2F | 0xFEFF | 0xE0100..=0xE01EF => Self::Mark,
            0x590..=0x109F | 0x1100..=0x11FF | 0x1700..=0x1C7F | 0x1CD0..=0x1CFF | 0xA800..=0xABFF => Self::Script,
            0xFB1D..=0xFDFF | 0xFE70..=0xFEFC | 0x10800..=0x11FFF | 0x1E800..=0x1EEFF => Self::Script,
            0x200C..=0x200F | 0x202A..=0x202E | 0x2066..=0x2069 => Self::Script,
            _ => Self::Simple,
        }
    }

    /// What a target must have to draw such a character as it is meant.
    pub fn feature(self) -> Option<Feature> {
        match self {
            Self::Script => Some(Feature::Shaping),
            Self::EmojiPart => Some(Feature::ColorEmoji),
            Self::Simple | Self::Mark | Self::Emoji => None,
        }
    }
}

/// Whether each character of `text` is one glyph, whatever its neighbours.
#[inline]
pub(crate) fn is_simple(text: &str) -> bool {
    text.is_ascii() || text.chars().all(|character| Class::of(character) == Class::Simple)
}

/// Whether a character only steers others, so that a font need not have it.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        ..0x20 | 0x34F | 0x61C | 0x180B..=0x180F | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0xFE00..=0xFE0F
            | 0xFEFF | 0xE0000..=0xE0FFF
    )
}
