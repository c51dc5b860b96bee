//! RML in and out: scanning it, gathering the files that a document needs, building nodes, and writing them back.
//!
//! Markup is never refused for what it says. A fault is reported with its file and line, and the rest is built.

mod build;
mod entity;
mod head;
mod load;
mod scan;
mod write;

pub use entity::{decode_entities, encode_xml};
pub use head::{Script, SheetSource};
pub use load::DocumentLoad;

pub(crate) use head::MarkupFile;
pub(crate) use scan::check_name;
