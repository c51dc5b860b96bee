//! Tools that work on whole projects, the same on every host.

mod scenario;

pub use scenario::{Host, Scenario, ScenarioError};
