//! The tools, on projects in memory.
#![cfg(test)]

mod check;
mod codes;
mod cook;
#[path = "../../../footlight/tests/it/counting.rs"]
#[allow(dead_code, reason = "the soak needs only the live bytes")]
mod counting;
mod fuzzing;
mod project;
mod scenario;
mod showcase;
