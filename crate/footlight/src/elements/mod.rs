//! The element API. Edits only mark what they change: the work waits for the next frame, or for whoever reads a result.

mod boxes;
mod state;
mod tree;

pub use boxes::{Snapshot, SnapshotBox};
