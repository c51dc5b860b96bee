//! A game-UI runtime for RML and RCSS documents, directed by UiMotion timelines.
//!
//! One [`Runtime`] holds everything. A host gives it files, input and the time, and draws its [`DisplayList`].
//! The [`guide`] has an example for each part of the API.
//!
//! ```
//! use footlight::project::MemoryFiles;
//! use footlight::{Button, FrameTime, Input, ProjectPath, Runtime};
//!
//! let mut files = MemoryFiles::default();
//! files.insert(
//!     ProjectPath::new("menu.rml")?,
//!     r#"<rml><body><button id="play" style="display: block; width: 100dp; height: 40dp"/></body></rml>"#,
//! );
//!
//! let mut ui = Runtime::new();
//! ui.set_source(files);
//! let menu = ui.load("menu.rml")?;
//! ui.show(menu)?;
//! ui.on_ui_event(move |ui, event| match (event.element_id.as_str(), event.kind) {
//!     ("play", "click") => ui.hide(menu),
//!     _ => Ok(()),
//! });
//!
//! ui.begin_frame(FrameTime::Fixed(1.0 / 60.0));
//! if ui.complete_frame() {
//!     // Draw `ui.display_list()`.
//! }
//!
//! let on_button = ui.element_box(ui.element(menu, "play")?)?.center();
//! ui.input(Input::mouse_down(on_button, Button::Left), 0.0);
//! ui.input(Input::mouse_up(on_button, Button::Left), 0.1);
//! assert!(!ui.is_visible(menu)?);
//! # Ok::<(), footlight::Error>(())
//! ```

mod assets;
mod directing;
mod documents;
mod editing;
mod elements;
mod error;
mod events;
mod font_faces;
mod forms;
mod frame;
#[doc = include_str!("guide.md")]
pub mod guide {}
mod ids;
#[cfg(feature = "immediate")]
pub mod immediate;
#[cfg(feature = "inspect")]
pub mod inspect;
mod interaction;
mod lottie;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
mod manual {}
mod models;
pub mod reader;
mod rendering;
mod runtime;
mod settings;
#[doc(hidden)]
pub mod standing_in;
mod text;
#[cfg(feature = "inspect")]
pub mod transport;
#[cfg(not(feature = "inspect"))]
mod uninspected;
mod view;

pub use directing::Callback;
pub use editing::EditOutcome;
pub use elements::{Snapshot, SnapshotBox};
pub use error::{Error, Result};
pub use events::{Argument, Details, Event, HostCall, HostHandler, InlineHandler, MAX_HANDLER_DEPTH, Phase, UiEvent};
pub use footlight_bind::{ModelError, Value};
pub use footlight_draw::Figure;
#[cfg(feature = "gpu")]
pub use footlight_gpu as gpu;
pub use footlight_input::{
    self as input, Button, GamepadButton, Input, Key, Modifiers, Pointer, PointerKind, WheelDelta,
};
pub use footlight_motion::{
    self as motion, Accessibility, Cue, Effect, FrameTime, RenderTransition, ScreenOptions, ScreenState,
    StackOperation, Ticket,
};
pub use footlight_paint::{self as paint, Color, DisplayList, Image, Quality, Rect, Vec2};
pub use footlight_project::{self as project, Diagnostic, FileError, Location, ProjectPath, Severity, Source, Target};
pub use footlight_style::{Dialect, PropertyInfo, properties};
pub use forms::TextInput;
pub use frame::{FrameStats, Wake};
pub use ids::{DocumentId, ElementId, FontLoadId, ListenerId, MotionId};
pub use interaction::{
    Cursor, CursorImage, EventTarget, Interactivity, Movement, ObjectId, Obstacle, World, WorldEvent,
};
pub use lottie::{LottieState, Segment};
pub use models::{ModelCall, ModelChange};
pub use runtime::Runtime;
pub use serde_json::json;
pub use settings::{Design, MAX_SIZE};
