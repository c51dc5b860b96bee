//! Windows: how one is asked for, and what it remembers between frames.

mod chrome;
mod scroll;
mod stack;

use bitflags::bitflags;
use footlight_paint::{Rect, Vec2};
use rustc_hash::FxHashSet;
pub use stack::MAX_WINDOWS;
pub(crate) use stack::Stack;

use crate::drawing::Drawing;
use crate::id::{Id, Ids};
use crate::layout::Rows;
use crate::painter::Picture;
use crate::widget::{List, Sheet};

bitflags! {
    /// What a window has and allows. The default is all but `BACKGROUND`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct WindowFlags: u8 {
        /// A line around it.
        const BORDER = 1;
        /// Its title, in a title bar.
        const TITLE = 1 << 1;
        /// It is dragged by its title bar, or with no bar by any empty place.
        const MOVABLE = 1 << 2;
        /// It is resized by its bottom right corner.
        const SCALABLE = 1 << 3;
        /// A button in the title bar closes it.
        const CLOSABLE = 1 << 4;
        /// A button in the title bar folds it up, and out again.
        const MINIMIZABLE = 1 << 5;
        /// It stays behind the other windows, even when clicked.
        const BACKGROUND = 1 << 6;
    }
}

impl Default for WindowFlags {
    fn default() -> Self {
        Self::all().difference(Self::BACKGROUND)
    }
}

/// A window, as a frame asks for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window<'a> {
    /// What it is found by.
    pub name: &'a str,
    /// What its title bar shows, which may change.
    pub title: &'a str,
    /// In dp. A movable window takes its place from this only at first, and a scalable one its size.
    pub rect: Rect,
    /// What it has and allows.
    pub flags: WindowFlags,
}

impl<'a> Window<'a> {
    /// A window with the default flags, whose title is its name.
    pub fn new(name: &'a str, rect: Rect) -> Self {
        Self { name, title: name, rect, flags: WindowFlags::default() }
    }

    /// The same with another title.
    pub fn title(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// The same with other flags.
    pub fn flags(self, flags: WindowFlags) -> Self {
        Self { flags, ..self }
    }
}

/// How much of a window shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowStatus {
    /// All of it.
    #[default]
    Open,
    /// Its title bar.
    Minimized,
    /// Nothing, until [`set_window_status`](crate::Immediate::set_window_status) opens it.
    Closed,
}

/// A window, as the input router knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WindowId(usize);

#[derive(Default)]
pub(crate) struct WindowState {
    pub id: WindowId,
    name: String,
    flags: WindowFlags,
    pub rect: Rect,
    pub status: WindowStatus,
    scroll: Vec2,
    /// The trees that are not as they were at first.
    pub toggled: FxHashSet<Id>,
    pub list: Option<List>,

    // As of the last frame.
    is_shown: bool,
    is_front: bool,
    area: Rect,
    pub popup_area: Rect,
    pub shown_drawings: [Drawing; 2],
    pub picture: Picture,

    // Of the frame that is being made.
    is_asked_for: bool,
    /// The window itself, and then its popup.
    pub drawings: [Drawing; 2],
    pub clip: Rect,
    pub rows: Rows,
    pub ids: Ids,
    pub sheet: Sheet,
    /// How many styles had been pushed when it began.
    pub style_depth: usize,
}
