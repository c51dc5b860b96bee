//! Form controls: which one an element is, and the classes, parts and size that this gives it.
//!
//! A control that does more than take up room has a module of its own here.

pub(crate) mod button;
pub mod choice;
mod field;
pub mod progress;
pub mod range;
pub mod select;

use std::borrow::Cow;

use footlight_dom::{Dom, DomError, Node, NodeId};
use footlight_layout::{Axis, Intrinsic};
use footlight_paint::Vec2;
use footlight_project::{Atom, Diagnostics};
use footlight_style::TextStyle;
use footlight_text::Fonts;

pub use self::field::{Field, Mark};

/// The side of a checkbox, and the thickness of a slider or select box. RmlUi scales none of these by the dp ratio.
const THICKNESS: f32 = 16.0;
/// The most characters or rows that a text field is sized for.
const MAX_CHARACTERS: f32 = 10_000.0;

/// A kind of form control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// An `<input>` of this type, which is also a class on it.
    Input(Atom),
    /// A `<textarea>`.
    TextArea,
    /// A `<select>`.
    Select,
    /// A `<progress>`.
    Progress,
}

impl Control {
    /// Each is also the class that an `<input>` of that type is given.
    pub const INPUT_TYPES: [Atom; 7] =
        [Atom::TEXT, Atom::RANGE, Atom::CHECKBOX, Atom::RADIO, Atom::PASSWORD, Atom::SUBMIT, Atom::BUTTON];

    /// The control that a node is. An input of no known type is a text field.
    pub fn of(node: &Node) -> Option<Self> {
        match node.tag() {
            Atom::INPUT => {
                let written = node.attribute(Atom::TYPE).and_then(|written| Atom::find(&written));
                Some(Self::Input(written.filter(|written| Self::INPUT_TYPES.contains(written)).unwrap_or(Atom::TEXT)))
            }
            Atom::TEXTAREA => Some(Self::TextArea),
            Atom::SELECT => Some(Self::Select),
            Atom::PROGRESS => Some(Self::Progress),
            _ => None,
        }
    }

    /// Makes the element's class and `:disabled` agree with its attributes. `before` is what it was.
    pub(crate) fn set_up(self, dom: &mut Dom, element: NodeId, before: Option<Self>) {
        if let Some(Self::Input(old)) = before.filter(|&before| before != self) {
            _ = dom.set_class(element, old, false);
            _ = dom.set_pseudo_class(element, Atom::CHECKED, false);
            dom.parts(element).to_vec().into_iter().for_each(|part| _ = dom.remove(part));
        }
        if let Self::Input(class) = self {
            _ = dom.set_class(element, class, true);
        }
        let is_disabled = self != Self::Progress && attribute(dom, element, Atom::DISABLED).is_some();
        _ = dom.set_pseudo_class(element, Atom::DISABLED, is_disabled);
    }

    /// Gives a styled control the size that it has when its style sets none. Buttons take that of their content.
    pub(crate) fn measure(self, dom: &mut Dom, element: NodeId, fonts: &Fonts) {
        let Some(node) = dom.get(element) else { return };
        let count = |name, default| node.number_attribute(name).unwrap_or(default).clamp(0.0, MAX_CHARACTERS).trunc();
        let character = || character_size(&dom.style(element).text, fonts);
        let size = match self {
            Self::Input(Atom::SUBMIT | Atom::BUTTON) => None,
            Self::Input(Atom::CHECKBOX | Atom::RADIO) => Some(Vec2::splat(THICKNESS)),
            Self::Input(Atom::RANGE) if range::axis(node) == Axis::Y => Some(Vec2::new(THICKNESS, 256.0)),
            Self::Input(Atom::RANGE) | Self::Progress => Some(Vec2::new(256.0, THICKNESS)),
            Self::Select => Some(Vec2::new(128.0, THICKNESS)),
            Self::Input(_) => Some(character() * Vec2::new(count(Atom::SIZE, 20.0), 1.0)),
            Self::TextArea => Some(character() * Vec2::new(count(Atom::COLS, 20.0), count(Atom::ROWS, 2.0))),
        };
        let ratio = matches!(self, Self::Input(Atom::CHECKBOX | Atom::RADIO)).then_some(1.0);
        _ = dom.set_intrinsic(element, size.map(|size| Intrinsic { size, ratio }));
    }
}

/// A text field counts its width in advances of "m", and its height in lines of whole pixels.
fn character_size(style: &TextStyle, fonts: &Fonts) -> Vec2 {
    let advance = style.font.map_or(0.0, |font| fonts.width(font, "m", style.letter_spacing, None));
    Vec2::new(advance, style.line_height.px.round())
}

/// An element's value: its `value` attribute, but for a range input the nearest step, for a select that of its chosen
/// option, and for a checkbox or radio button without one `on`.
pub fn value(dom: &Dom, element: NodeId) -> Result<String, DomError> {
    let node = dom.node(element)?;
    let written = || node.attribute(Atom::VALUE).unwrap_or_default().into_owned();
    Ok(match Control::of(node) {
        Some(Control::Input(Atom::RANGE)) => range::Scale::of(node).value_text(),
        Some(Control::TextArea) => field::content_as_value(dom, element, node).unwrap_or_else(written),
        Some(Control::Select) => select::chosen(dom, element)
            .and_then(|choice| select::new_value(dom, element, choice))
            .map_or_else(written, String::from),
        Some(Control::Input(Atom::CHECKBOX | Atom::RADIO)) if node.attribute(Atom::VALUE).is_none() => "on".into(),
        _ => written(),
    })
}

/// Sets an element's value.
pub fn set_value(dom: &mut Dom, element: NodeId, value: &str) -> Result<(), DomError> {
    dom.set_attribute(element, Atom::VALUE, value, &mut Diagnostics::default())
}

/// Where an element's content is kept: in itself, or for a select that has been set up, in its box.
pub fn content_holder(dom: &Dom, element: NodeId) -> NodeId {
    dom.part(element, Atom::SELECTBOX).unwrap_or(element)
}

pub(crate) fn attribute(dom: &Dom, element: NodeId, name: Atom) -> Option<Cow<'_, str>> {
    dom.get(element)?.attribute(name)
}

/// Adds or removes an attribute that counts by being there.
fn set_flag(dom: &mut Dom, element: NodeId, name: Atom, set: bool) {
    _ = match (set, attribute(dom, element, name).is_some()) {
        (true, false) => dom.set_attribute(element, name, "", &mut Diagnostics::default()),
        (false, true) => dom.remove_attribute(element, name),
        _ => Ok(()),
    };
}

/// Whether a node has this tag, and is not the hidden pattern that `data-for` makes such nodes from.
pub(crate) fn is_item(dom: &Dom, id: NodeId, tag: Atom) -> bool {
    dom.get(id).is_some_and(|node| node.tag() == tag && node.attribute(Atom::DATA_FOR).is_none())
}
