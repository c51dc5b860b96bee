//! RCSS: syntax, properties, selectors, the cascade and interpolation.
//!
//! A [`StyleSheet`] is text, parsed. A [`RuleSet`] is a document's sheets under some [`Media`], and finds the
//! [`Declarations`] that apply to any [`Element`]. From those and the parent's style comes a [`ComputedStyle`], and
//! from two of those the [`Damage`] of a change. Nothing here knows the tree, or the time.

mod cascade;
mod computed;
mod content;
mod damage;
mod dialect;
mod easing;
mod error;
mod interpolate;
mod math;
mod property;
mod selector;
mod sheet;
mod spares;
mod syntax;
mod timing;
mod transform;
mod tween;
mod value;

pub use cascade::Environment;
pub use computed::*;
pub use content::ContentPiece;
pub use damage::Damage;
pub use dialect::Dialect;
pub use error::StyleError;
pub use math::Math;
pub use property::{CustomProperties, Declarations, Property, PropertySet, value_text};
pub use property::{PropertyInfo, properties};
pub use selector::{Element, Feature, Outcome, PseudoElement, SelectorList, Sibling, SiblingSearch};
pub use sheet::{
    AncestorFilter, ClassTest, FontFace, Invalidation, Keyframes, Matches, Media, Reach, RuleSet, Sprite, StyleSheet,
};
pub use sheet::{Referent, Written};
pub use sheet::{RulePlace, WrittenRule};
pub use syntax::Signature;
pub use timing::{Animation, Timing, Transition};
pub use transform::{SizedMatrix, TransformBlend, TransformOp, TransformStyle};
pub use tween::Tween;
pub use value::{Unit, Units, Value};
