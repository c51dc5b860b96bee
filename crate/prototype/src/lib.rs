//! Shows a game's UI without the game.
//!
//! A [`Prototype`] opens a project in a runtime. It follows the project's `footlight.json`, if there is one, plays its
//! flows, and stands in for all else that the game would supply: fonts, roots, data, callbacks and classes. It never
//! blocks, and takes its own turns as files arrive and frames begin.
//!
//! ```
//! use footlight::project::MemoryFiles;
//! use footlight::{ProjectPath, Runtime};
//! use footlight_prototype::{Prototype, WithHostFonts};
//!
//! let mut files = MemoryFiles::default();
//! files.insert(ProjectPath::new("hud.rml")?, r#"<rml><body data-model="game">{{ health }}</body></rml>"#);
//!
//! let mut ui = Runtime::new();
//! ui.set_source(WithHostFonts(files));
//! let prototype = Prototype::open(&mut ui, "", None)?;
//! assert!(prototype.status().is_ready());
//! assert_eq!(ui.model_value("game", "health")?, 75);
//! # Ok::<(), footlight::Error>(())
//! ```

mod data;
mod flows;
mod fonts;
mod glob;
mod opening;
mod player;
mod prototype;
mod session;
mod settings;
mod stage;
mod stand_ins;

#[cfg(not(target_arch = "wasm32"))]
pub use fonts::WithHostFonts;
pub use fonts::{HOST_FOLDER, last_resort_file, substitute_files};
pub use glob::Glob;
pub use prototype::{Amendment, Prototype};
pub use session::Happening;
pub use settings::{Data, DocumentSettings, Font, Screen, Settings, Sound};
pub use stand_ins::{Note, NoteKind, Toggle};
