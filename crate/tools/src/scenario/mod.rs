//! Scenarios: JSON files that use a UI step by step on a fixed clock, for screenshots, regression tests and benchmarks.
//! One player serves every host; a [`Host`] only reads, draws and writes.

mod expect;
mod fields;
mod format;
mod measure;
mod opening;
mod player;
mod pointing;
mod snapshot;
mod step;
mod targets;
mod witness;

use footlight::paint::Image;
use footlight::{Diagnostic, DisplayList, FileError, ProjectPath};

pub use self::format::Scenario;

/// Why a scenario could not be read or played, in words for its author.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScenarioError(String);

impl From<String> for ScenarioError {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<footlight::Error> for ScenarioError {
    fn from(error: footlight::Error) -> Self {
        Self(error.to_string())
    }
}

/// What the player needs from the platform. An `Err` is the cause, in words.
#[expect(async_fn_in_trait, reason = "the runtime is single-threaded, so no future needs to be Send")]
pub trait Host {
    /// A file under the scenario's [`root`](Scenario::root), or one of the host's own fonts under
    /// [`HOST_FOLDER`](footlight_prototype::HOST_FOLDER). Each is asked for once.
    async fn read(&mut self, path: ProjectPath) -> Result<Vec<u8>, FileError>;

    /// Every file under the root.
    fn list(&self) -> Vec<ProjectPath>;

    /// Draws the list over opaque black, and reads the picture back.
    async fn capture(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<Image, String>;

    /// Draws the list as a frame on screen would, without waiting, and gives the number of draw calls. The time this
    /// takes is a measure's `submitMs`.
    fn submit(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<u32, String>;

    /// Waits for what was submitted to be drawn, so that a software GPU does not compete with the next timed frame.
    async fn finish_drawing(&mut self) -> Result<(), String>;

    /// Whether the clock is fine enough to time a frame. In a browser that takes `crossOriginIsolated`.
    fn has_precise_clock(&self) -> bool;

    /// Writes an output. The name is a plain file name, such as `menu.open.png`.
    async fn write(&mut self, file_name: &str, content: Vec<u8>) -> Result<(), String>;

    /// Shows a problem with the project's content. It does not fail the scenario.
    fn report(&mut self, diagnostic: Diagnostic);
}
