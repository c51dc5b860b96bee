//! The tools, on projects in memory.
#![cfg(test)]

mod check;
mod codes;
mod cook;
mod project;
mod scenario;
mod showcase;
