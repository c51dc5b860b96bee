//! Data bindings: models of JSON data, and the `data-` attributes and `{{ }}` texts that tie elements to them.
//!
//! Markup is compiled once into a plan, which is attached to an element, or to each row of a `data-for`. A view
//! notes the paths that it read, so a change makes stale only the views that read a value which now differs.

mod attach;
mod controller;
mod expression;
mod operand;
mod path;
mod plan;
mod query;
mod scope;
mod store;
mod survey;
mod view;

use footlight_dom::NodeId;
use rustc_hash::FxHashMap;
pub use serde_json::Value;

use crate::attach::Bound;
pub use crate::controller::{Action, Call, Change};
pub use crate::expression::{MAX_EXPRESSION_DEPTH, Transforms};
pub use crate::query::check_expression;
pub use crate::store::{MAX_MODEL_DEPTH, ModelError, Models};
pub use crate::survey::{Role, Survey, Surveyor, Test, Use, Way};
pub use crate::view::{MAX_RML_DEPTH, MAX_ROWS};
use crate::view::{View, ViewId};

/// The models of one runtime, and all that its documents have bound to them.
#[derive(Default)]
pub struct Bindings {
    /// The data.
    pub models: Models,
    transforms: Transforms,
    bound: FxHashMap<NodeId, Bound>,
    views: FxHashMap<ViewId, View>,
    next_view: ViewId,
    /// What controllers have assigned, until the host is told.
    changes: Vec<Change>,
    /// The controls whose attributes or options the latest update set.
    touched_controls: Vec<NodeId>,
    surveyor: Option<Surveyor>,
}

impl Bindings {
    /// The host's transform functions, to add to. Every view is evaluated again, since any may call one.
    pub fn transforms_mut(&mut self) -> &mut Transforms {
        self.repeat_views();
        &mut self.transforms
    }

    /// Has the next update evaluate every view, and so report again those that fail.
    pub fn repeat_views(&mut self) {
        self.models.stale.extend(self.views.keys());
    }

    /// Whether [`update`](Self::update) has work to do.
    pub fn is_stale(&self) -> bool {
        !self.models.stale.is_empty()
    }
}
