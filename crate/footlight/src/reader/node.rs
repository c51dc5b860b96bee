//! One element or run of text, as a screen reader meets it.

use footlight_dom::NodeId;
use footlight_paint::Vec2;

use super::Role;
use crate::ElementId;

/// Names a [`Node`]. An element's is its [`ElementId::to_bits`], so it is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

impl Id {
    pub(super) fn of(node: NodeId) -> Self {
        ElementId(node).into()
    }

    pub(super) fn node(self) -> NodeId {
        ElementId::from_bits(self.0).0
    }
}

impl From<ElementId> for Id {
    fn from(element: ElementId) -> Self {
        Self(element.to_bits())
    }
}

/// An element or a run of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// What it is.
    pub role: Role,
    /// What it is called; for [`Role::Text`], the text.
    pub name: String,
    /// What else is said of it.
    pub description: String,
    /// A field's text, a select's choice, or the words for a number. A password has none.
    pub value: Option<String>,
    /// The numbers of a slider or a progress bar.
    pub range: Option<Range>,
    /// Whether it is checked or, for a button, pressed.
    pub toggle: Option<Toggle>,
    /// Whether what it opens is open.
    pub expanded: Option<bool>,
    /// Whether this tab or option is the chosen one.
    pub selected: Option<bool>,
    /// A heading's level, from 1.
    pub level: Option<u8>,
    /// Whether changes within it are announced.
    pub live: Option<Live>,
    /// Whether it refuses to be worked.
    pub is_disabled: bool,
    /// Whether Tab can reach it.
    pub is_focusable: bool,
    /// Whether it is known to answer a click.
    pub is_clickable: bool,
    /// Whether it is a text field or range input, whose value can be set.
    pub is_editable: bool,
    /// Whether it is a field that takes line breaks.
    pub is_multiline: bool,
    /// Whether it is a field whose text is secret.
    pub is_password: bool,
    /// Whether it shuts out all that is under it.
    pub is_modal: bool,
    /// The size of its box, in layout pixels.
    pub size: Vec2,
    /// From its box to its parent's unscrolled content, or for a root to the viewport, as in CSS's `matrix()`.
    pub transform: [f32; 6],
    /// How its children are scrolled, if they can be.
    pub scroll: Option<Scroll>,
    /// In reading order.
    pub children: Vec<Id>,
}

/// A number between two others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The number.
    pub value: f32,
    /// The least that it can be.
    pub min: f32,
    /// The most.
    pub max: f32,
    /// What [`Action::Increment`](super::Action::Increment) adds, if that is known.
    pub step: Option<f32>,
}

/// The state of a checkbox, or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Toggle {
    Off,
    On,
    Mixed,
}

/// When a change is announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Live {
    /// Never, though what is around it is live.
    Off,
    /// Once the reader is silent.
    Polite,
    /// At once.
    Assertive,
}

/// The state of a box that scrolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scroll {
    /// How far its children are moved, up and to the left.
    pub offset: Vec2,
    /// The most that they can be.
    pub max: Vec2,
}
