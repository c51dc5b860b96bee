//! The handles that the API gives out. One that is stale or made up is refused, never followed.

use std::fmt;

use footlight_dom::NodeId;
use serde::Serialize;
use slotmap::{Key, KeyData};

macro_rules! counted_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    )*};
}

counted_ids! {
    /// A loaded document. Ids rise from 1 and are never reused; a reload keeps the id.
    DocumentId,
    /// A UiMotion asset.
    MotionId,
    /// A font file that was asked for.
    FontLoadId,
    /// A registered handler, for [`Runtime::remove_listener`](crate::Runtime::remove_listener).
    ListenerId,
}

/// An element. It goes stale when the element is removed or its document is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId(pub(crate) NodeId);

impl ElementId {
    /// The id as a number for another language: its generation in the high half, its index in the low.
    pub fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self(KeyData::from_ffi(bits).into())
    }
}
