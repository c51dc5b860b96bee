//! Time and choreography: the presentation clock, UiMotion timelines, the director and its screen stack.
//!
//! Timelines make only discrete changes, through [`Stage`]; all interpolation is RCSS's.

mod accessibility;
mod asset;
mod clock;
mod director;
mod render_transition;
mod screen;
mod stack;
mod stage;

pub use accessibility::Accessibility;
pub use asset::{Chart, ChartTrack, EditTrack, Mentions, Motion};
pub use clock::{Clock, FrameTime, MAX_DELTA};
pub use director::{Bookmark, Cue, Director, DirectorError, Ticket};
pub use render_transition::{Effect, RenderTransition, Segment};
pub use screen::ScreenOptions;
pub use stack::{ScreenState, StackOperation};
pub use stage::{ElementKey, Stage};
