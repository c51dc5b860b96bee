//! Turns boxes into a display list, and finds what is under a point.
//!
//! A [`Scene`] does no more than a change calls for:
//!
//! | Change | Work |
//! |---|---|
//! | colour, image | the node's primitives are rewritten in place |
//! | scroll, transform, opacity | one row of a table is rewritten |
//! | a box in view moves or resizes, or a label changes | their placements and primitives are rewritten |
//! | anything else | one walk over the nodes in view, which stored bounds lead to without visiting the rest |

mod bounds;
mod clip;
mod damage;
mod effects;
mod hit;
mod paint;
mod probe;
mod scene;
mod space;
mod stacking;
#[cfg(test)]
mod tests;
mod walk;

pub use paint::{Figure, TagPainter};
pub use scene::{Scene, Sources};
pub use space::own_transform;
