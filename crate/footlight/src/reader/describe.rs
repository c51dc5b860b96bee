//! From an element to what is said of it. Whatever is read besides the element itself is noted, as a [`Source`].

use footlight_dom::{Dom, Node as DomNode, NodeId};
use footlight_layout::Layout;
use footlight_project::Atom;
use footlight_style::TabIndex;
use footlight_widgets::{Control, progress, range, select};

use super::names::tidy;
use super::tree::{Labels, Source};
use super::{Live, Node, Range, Role, Toggle};
use crate::Runtime;
use crate::interaction::{is_control, shows};

/// Describes one node.
pub(super) struct Describer<'a> {
    pub runtime: &'a Runtime,
    pub dom: &'a Dom,
    pub labels: &'a Labels,
    pub sources: Vec<Source>,
}

/// Where a node's children are to be found.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Inside {
    /// What it holds is its name or its value.
    #[default]
    Nothing,
    Children,
    /// It is an open select.
    SelectBox,
}

/// An attribute that is there and not blank.
pub(super) fn attribute<'a>(node: &'a DomNode, name: &str) -> Option<&'a str> {
    let value = node.plain_attributes().find(|(own, _)| own.as_str() == name)?.1.trim();
    (!value.is_empty()).then_some(value)
}

/// A data binding writes a boolean as `1` or `0`.
fn flag(node: &DomNode, name: &str) -> Option<bool> {
    attribute(node, name).map(|value| value.eq_ignore_ascii_case("true") || value == "1")
}

fn number(node: &DomNode, name: &str) -> Option<f32> {
    node.number_attribute(Atom::find(name)?)
}

/// Whether an element neither is hidden nor hides from readers.
pub(super) fn is_perceivable(dom: &Dom, id: NodeId, node: &DomNode) -> bool {
    shows(dom, id) && flag(node, "aria-hidden") != Some(true)
}

/// Whether a node is in the tree, given that its parent's children are.
pub(super) fn is_exposed(dom: &Dom, layout: &Layout, id: NodeId) -> bool {
    dom.get(id).is_some_and(|node| match node.is_text() {
        true => layout.geometry(id).is_some() && !node.text().trim().is_empty(),
        false => node.tag() != Atom::BR && is_perceivable(dom, id, node),
    })
}

pub(super) fn is_picture(node: &DomNode) -> bool {
    matches!(node.tag(), Atom::IMG | Atom::SVG | Atom::LOTTIE)
}

impl Describer<'_> {
    /// All of a node but its children.
    pub fn describe(&mut self, id: NodeId, parent: Option<NodeId>, is_modal: bool) -> (Node, Inside) {
        let mut told = Node { is_modal, ..Node::default() };
        let Some(node) = self.dom.get(id) else { return (told, Inside::Nothing) };
        self.place(id, parent, &mut told);
        if node.is_text() {
            (told.role, told.name) = (Role::Text, tidy(node.text()));
            return (told, Inside::Nothing);
        }
        let inside = self.identify(id, node, &mut told);
        read_aria_states(node, &mut told);
        let inside = self.read_control(id, node, &mut told).unwrap_or(inside);
        told.is_focusable = self.is_tab_stop(id) && !told.is_disabled;
        (told, inside)
    }

    /// Whether a player could tell that it is there to be clicked.
    pub fn invites_clicks(&self, id: NodeId, node: &DomNode) -> bool {
        let is_handler = |(name, _): (Atom, &str)| {
            matches!(name.as_str(), "onclick" | "onmousedown" | "data-event-click" | "data-event-mousedown")
        };
        self.is_tab_stop(id) || node.plain_attributes().any(is_handler) || self.runtime.listeners.hears(id, Atom::CLICK)
    }

    fn is_tab_stop(&self, id: NodeId) -> bool {
        self.dom.style(id).input.tab_index == TabIndex::Auto
    }

    /// Gives an element its role, name and description.
    fn identify(&mut self, id: NodeId, node: &DomNode, told: &mut Node) -> Inside {
        let stated = Role::stated_by(node);
        let role = stated.unwrap_or_default();
        let is_whole_screen = node.root() == id || told.is_modal;
        let is_invited = self.invites_clicks(id, node) && !is_whole_screen;
        let may_be_button = is_invited && role.is_plain() && attribute(node, "role").is_none();
        let is_opaque = Control::of(node).is_some() || is_picture(node) || role == Role::Image || role.has_range();
        let is_named_by_content = (may_be_button || role.is_clicked() || role == Role::Heading) && !is_opaque
            || Control::of(node).is_some() && role == Role::Button;
        let content = is_named_by_content.then(|| self.content(id));
        let is_simple = content.as_ref().is_none_or(|content| !content.holds_controls && !content.is_cut);
        // What holds controls, or a whole page, hears their clicks and is no button itself.
        let is_button = may_be_button && is_simple;
        let content = content.filter(|_| is_button || !may_be_button || role == Role::Heading);
        told.name = self.name(id, node, content.map(|content| content.text));
        told.description = self.description(id, node, &told.name);
        told.role = match stated {
            _ if is_button && attribute(node, "aria-checked").is_some() => Role::CheckBox,
            _ if is_button => Role::Button,
            Some(role) => role,
            None if told.is_modal => Role::Dialog,
            None if is_picture(node) && !told.name.is_empty() => Role::Image,
            None if is_invited || !told.name.is_empty() => Role::Group,
            None => Role::Generic,
        };
        told.is_clickable = is_invited || told.role.is_clicked();
        if is_opaque || told.role.is_clicked() && is_simple { Inside::Nothing } else { Inside::Children }
    }

    /// What a built-in control knows of itself, which comes before what ARIA's attributes say.
    fn read_control(&mut self, id: NodeId, node: &DomNode, told: &mut Node) -> Option<Inside> {
        let dom = self.dom;
        told.is_disabled |=
            (is_control(node) || node.tag() == Atom::OPTION) && node.attribute(Atom::DISABLED).is_some();
        match node.tag() {
            Atom::OPTION => told.selected = Some(node.has_pseudo_class(Atom::CHECKED)),
            Atom::TAB => told.selected = Some(node.has_pseudo_class(Atom::SELECTED)),
            _ => {}
        }
        match Control::of(node)? {
            Control::Input(Atom::SUBMIT | Atom::BUTTON) => {}
            Control::Input(Atom::CHECKBOX | Atom::RADIO) => {
                told.toggle = Some(if node.attribute(Atom::CHECKED).is_some() { Toggle::On } else { Toggle::Off });
            }
            Control::Input(Atom::RANGE) => {
                let scale = range::Scale::of(node);
                let (min, max, step) = scale.limits();
                let value = scale.value_text().parse().unwrap_or(min);
                (told.range, told.is_editable) = (Some(Range { value, min, max, step: Some(step) }), true);
            }
            Control::Progress => {
                let (value, max) = progress::amount(node);
                told.range = Some(Range { value, min: 0.0, max, step: None });
            }
            Control::Input(Atom::PASSWORD) => (told.value, told.is_password, told.is_editable) = (None, true, true),
            field @ (Control::Input(_) | Control::TextArea) => {
                self.sources.extend(node.children().iter().map(|&text| Source::Content(text)));
                told.value = footlight_widgets::value(dom, id).ok();
                (told.is_multiline, told.is_editable) = (field == Control::TextArea, true);
            }
            Control::Select => {
                let is_open = self.runtime.view.widgets.controls.open_select() == Some(id);
                self.sources.extend(dom.part(id, Atom::SELECTBOX).map(Source::Content));
                self.sources.extend(select::options(dom, id).map(Source::Content));
                told.value = Some(select::chosen(dom, id).map(|option| self.label_of(option)).unwrap_or_default());
                told.expanded = Some(is_open);
                return is_open.then_some(Inside::SelectBox);
            }
        }
        None
    }
}

fn read_aria_states(node: &DomNode, told: &mut Node) {
    let role = told.role;
    let toggle = if role == Role::Button { "aria-pressed" } else { "aria-checked" };
    told.toggle = match flag(node, toggle) {
        _ if attribute(node, toggle) == Some("mixed") => Some(Toggle::Mixed),
        Some(true) => Some(Toggle::On),
        state => (state.is_some() || role.is_checkable()).then_some(Toggle::Off),
    };
    told.expanded = flag(node, "aria-expanded");
    told.selected = flag(node, "aria-selected").or(role.is_selectable().then_some(false));
    told.is_disabled = flag(node, "aria-disabled") == Some(true);
    told.is_modal |= flag(node, "aria-modal") == Some(true);
    told.value = attribute(node, "aria-valuetext").map(tidy);
    told.range = role.has_range().then(|| number(node, "aria-valuenow")).flatten().map(|value| {
        let [min, max] = ["aria-valuemin", "aria-valuemax"].map(|name| number(node, name));
        Range { value, min: min.unwrap_or(0.0), max: max.unwrap_or(100.0), step: None }
    });
    told.level = (role == Role::Heading).then(|| {
        let of_tag = node.tag().as_str().strip_prefix('h').and_then(|digit| digit.parse().ok());
        number(node, "aria-level").map(|level| level as u8).or(of_tag).unwrap_or(2).max(1)
    });
    told.live = match (attribute(node, "aria-live"), role) {
        (Some("assertive"), _) | (None, Role::Alert) => Some(Live::Assertive),
        (Some("polite"), _) | (None, Role::Status | Role::Log) => Some(Live::Polite),
        (written, _) => written.map(|_| Live::Off),
    };
}
