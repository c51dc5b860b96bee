//! What a change of style makes stale.

bitflags::bitflags! {
    /// The work that a change to an element calls for. No flag implies another.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Damage: u16 {
        /// Its box or its text must be laid out again.
        const LAYOUT = 1;
        /// Its own primitives must be rewritten.
        const PAINT = 1 << 1;
        /// Its transform or perspective changed.
        const TRANSFORM = 1 << 2;
        /// Its own opacity changed.
        const OPACITY = 1 << 3;
        /// What it clips, or what clips it, changed.
        const CLIP = 1 << 4;
        /// Its place in the paint order changed, or whether it is displayed or hit at all.
        const STACKING = 1 << 5;
        /// The primitives of its text must be rewritten, as they also are after `LAYOUT`.
        const TEXT = 1 << 6;
        /// Its `visibility` changed.
        const VISIBILITY = 1 << 7;
        /// Its text has another colour.
        const TEXT_COLOR = 1 << 8;
    }
}
