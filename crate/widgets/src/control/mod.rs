//! Form controls: which one an element is, and the classes, parts and size that this gives it.
//!
//! A control that does more than take up room has a module of its own here.

mod range;

use footlight_dom::{Dom, DomError, Node, NodeId};
use footlight_layout::{Axis, Geometry, Intrinsic};
use footlight_paint::Vec2;
use footlight_project::{Atom, Diagnostics};
use footlight_style::TextStyle;
use footlight_text::Fonts;

use crate::part::Placer;

/// The side of a checkbox, and the thickness of a slider or select box. RmlUi scales none of these by the dp ratio.
const THICKNESS: f32 = 16.0;
/// The most characters or rows that a text field is sized for.
const MAX_CHARACTERS: f32 = 10_000.0;

/// A kind of form control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    /// An `<input>` of this type, which is also a class on it.
    Input(Atom),
    TextArea,
    Select,
    Progress,
}

impl Control {
    /// The tags that make controls.
    pub(crate) const TAGS: [Atom; 4] = [Atom::INPUT, Atom::TEXTAREA, Atom::SELECT, Atom::PROGRESS];
    const INPUT_TYPES: [Atom; 6] =
        [Atom::RANGE, Atom::CHECKBOX, Atom::RADIO, Atom::PASSWORD, Atom::SUBMIT, Atom::BUTTON];

    /// The control that a node is. An input of no known type is a text field.
    pub(crate) fn of(node: &Node) -> Option<Self> {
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

    /// Makes the element's classes, pseudo-classes and parts agree with its attributes. `before` is what it was.
    pub(crate) fn set_up(self, dom: &mut Dom, element: NodeId, before: Option<Self>) {
        if let Some(Self::Input(old)) = before.filter(|&before| before != self) {
            _ = dom.set_class(element, old, false);
            dom.parts(element).to_vec().into_iter().for_each(|part| _ = dom.remove(part));
        }
        if let Self::Input(class) = self {
            _ = dom.set_class(element, class, true);
        }
        if self == Self::Input(Atom::RANGE) && dom.parts(element).is_empty() {
            range::add_parts(dom, element);
        }
        let checkable = matches!(self, Self::Input(Atom::CHECKBOX | Atom::RADIO));
        for (state, applies) in [(Atom::DISABLED, self != Self::Progress), (Atom::CHECKED, checkable)] {
            let has_attribute = dom.get(element).is_some_and(|node| node.attribute(state).is_some());
            _ = dom.set_pseudo_class(element, state, applies && has_attribute);
        }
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

    /// Places the control's parts in its box.
    pub(crate) fn place(self, placer: &mut Placer, element: NodeId, geometry: &Geometry) {
        if self == Self::Input(Atom::RANGE) {
            range::place(placer, element, geometry);
        }
    }
}

/// A text field counts its width in advances of "m", and its height in lines of whole pixels.
fn character_size(style: &TextStyle, fonts: &Fonts) -> Vec2 {
    let advance = style.font.map_or(0.0, |font| fonts.width(font, "m", style.letter_spacing, None));
    Vec2::new(advance, style.line_height.px.round())
}

/// An element's value: its `value` attribute, which for a range input is first brought onto a step within its range.
pub fn value(dom: &Dom, element: NodeId) -> Result<String, DomError> {
    let node = dom.node(element)?;
    Ok(match Control::of(node) {
        Some(Control::Input(Atom::RANGE)) => range::Scale::of(node).value_text(),
        Some(Control::TextArea) if node.attribute(Atom::VALUE).is_none() => dom.text(element),
        _ => node.attribute(Atom::VALUE).unwrap_or_default().into_owned(),
    })
}

/// Sets an element's value.
pub fn set_value(dom: &mut Dom, element: NodeId, value: &str) -> Result<(), DomError> {
    dom.set_attribute(element, Atom::VALUE, value, &mut Diagnostics::default())
}
