//! Markup, the element tree, restyling and animation.
//!
//! One [`Dom`] holds every document. Changes go through its methods, which queue what must be restyled, laid out
//! or painted, so that a frame's cost follows the change.

mod animation;
mod changes;
mod direction;
mod document;
mod fragment;
mod generated;
mod markup;
mod node;
mod restyle;
mod state;
mod structure;
mod translation;
mod tree;

pub use animation::{AnimationEvent, AnimationState};
pub use changes::Changes;
pub use document::Document;
pub use footlight_layout::NodeId;
pub use fragment::Fragment;
pub use markup::{DocumentLoad, Script, SheetSource, decode_entities, encode_xml};
pub use node::{Node, NodeKind};
pub use translation::{Table, Translations, VALUE_MARKS};
pub use tree::{Dom, DomError};
