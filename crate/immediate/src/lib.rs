//! Immediate-mode windows and widgets, for tools and debug panels: no tree to keep, only calls made each frame.
//!
//! A frame has three stages. The router's signals become the frame's *input* (`pointer`, `typing`). *Widgets* read
//! it, answer in place and record *commands* (`drawing`). The `painter` then puts the commands of the windows that
//! changed into the display list's overlay. Lengths are in dp until then.

mod context;
mod drawing;
mod id;
mod layout;
mod painter;
mod pointer;
mod style;
mod theme;
mod typing;
mod ui;
mod widget;
mod window;

pub use context::{Context, Environment, Immediate};
pub use drawing::Align;
pub use layout::MAX_COLUMNS;
pub use style::{Fill, Font, Look, Part, Spacing, States, Style, StyleChange};
pub use ui::Ui;
pub use widget::{Canvas, Edited};
pub use window::{MAX_WINDOWS, Window, WindowFlags, WindowId, WindowStatus};

/// A call that was out of place. It changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misuse {
    /// A widget was asked for outside a window.
    #[error("widgets belong inside a window")]
    NoWindow,
    /// A window was begun inside another.
    #[error("a window can't be inside another")]
    NestedWindow,
    /// Two windows of one frame have the same name.
    #[error("a window of this name is already in this frame")]
    RepeatedWindow,
    /// A frame has more than [`MAX_WINDOWS`].
    #[error("at most {MAX_WINDOWS} windows show at once")]
    TooManyWindows,
    /// A window's rectangle has a number that is not finite.
    #[error("a window's place and size must be finite")]
    InvalidRect,
    /// No window has had this name.
    #[error("there is no window of this name")]
    NoSuchWindow,
    /// A style was popped, or a tree ended, with none left.
    #[error("nothing is left to pop or end")]
    Unbalanced,
}
