//! Tools that work on whole projects, the same on every host.

mod check;
mod cook;
pub mod golden;
mod project;
mod report;
mod scenario;
mod survey;

pub use check::{Checked, check};
pub use cook::{Gathered, gather, is_licence, pack};
pub use project::{Progress, Project};
pub use report::{Problem, Report};
pub use scenario::{Host, Scenario, ScenarioError};
