//! `<select>`: a copy of the chosen option, an arrow, and a box that holds the options and shows while it is open.
//!
//! The chosen option is the one that is `:checked`. Its `selected` attribute and the select's `value` say the same,
//! and whichever of them is changed from outside wins.

use std::borrow::Cow;

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::Geometry;
use footlight_paint::Vec2;
use footlight_project::{Atom, Diagnostics};
use footlight_style::Display;

use super::{attribute, is_item, set_flag};
use crate::part::Placer;
use crate::scrollbar;

const PARTS: [Atom; 3] = [Atom::SELECTARROW, Atom::SELECTVALUE, Atom::SELECTBOX];

/// A select that is open, and how much of the viewport is left on either side of it.
#[derive(Clone, Copy, Debug)]
pub struct OpenSelect {
    /// The element.
    pub select: NodeId,
    /// The room over its border box.
    pub above: f32,
    /// The room under it.
    pub below: f32,
}

/// The options of a select, with any that are yet to be moved into its box.
pub fn options(dom: &Dom, select: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
    let boxed = dom.part(select, Atom::SELECTBOX).map_or(&[][..], |selectbox| dom.children(selectbox));
    boxed.iter().chain(dom.children(select)).copied().filter(|&child| is_item(dom, child, Atom::OPTION))
}

/// Whether a player can choose an option.
pub fn is_available(dom: &Dom, option: NodeId) -> bool {
    is_item(dom, option, Atom::OPTION)
        && attribute(dom, option, Atom::DISABLED).is_none()
        && dom.style(option).layout.display != Display::None
}

/// The option that the attributes choose. If they name none the choice stays, or else is the first.
pub fn chosen(dom: &Dom, select: NodeId) -> Option<NodeId> {
    let current = options(dom, select).find(|&option| is_checked(dom, option));
    let value = attribute(dom, select, Atom::VALUE);
    let has_value = |&option: &NodeId| value.as_deref() == Some(&*value_of(dom, option));
    let matching = current.filter(has_value).or_else(|| options(dom, select).find(has_value));
    let newly_selected = options(dom, select)
        .rfind(|&option| Some(option) != current && attribute(dom, option, Atom::SELECTED).is_some());
    // A value that is there from the start, as a binding's is, comes before the markup's `selected`.
    let initial = matching.filter(|_| current.is_none() && value.as_deref() != Some(""));
    initial.or(newly_selected).or(matching).or(current).or_else(|| options(dom, select).next())
}

/// The value that a select takes from `choice`, which it does when that option or its value is new. So one that no
/// option has can be set, and waits for its option.
pub(super) fn new_value<'a>(dom: &'a Dom, select: NodeId, choice: NodeId) -> Option<Cow<'a, str>> {
    let taken = dom.part(select, Atom::SELECTVALUE).and_then(|shown| attribute(dom, shown, Atom::VALUE));
    Some(value_of(dom, choice)).filter(|value| !is_checked(dom, choice) || taken.as_ref() != Some(value))
}

fn value_of(dom: &Dom, option: NodeId) -> Cow<'_, str> {
    attribute(dom, option, Atom::VALUE).unwrap_or_default()
}

fn is_checked(dom: &Dom, node: NodeId) -> bool {
    dom.get(node).is_some_and(|node| node.has_pseudo_class(Atom::CHECKED))
}

/// Makes `option` the choice, and takes its value.
pub fn choose(dom: &mut Dom, select: NodeId, option: NodeId) {
    let value = value_of(dom, option).into_owned();
    for holder in dom.part(select, Atom::SELECTVALUE).into_iter().chain([select]) {
        _ = crate::set_value(dom, holder, &value);
    }
    mark_chosen(dom, select, Some(option));
}

fn mark_chosen(dom: &mut Dom, select: NodeId, option: Option<NodeId>) {
    for each in Vec::from_iter(options(dom, select)) {
        set_flag(dom, each, Atom::SELECTED, Some(each) == option);
        _ = dom.set_pseudo_class(each, Atom::CHECKED, Some(each) == option);
    }
    show(dom, select, option);
}

/// Copies an option's content into `selectvalue`, and says whether that changed it.
fn show(dom: &mut Dom, select: NodeId, option: Option<NodeId>) -> bool {
    // Selects within options would double at each level if their copies made copies.
    let is_copy = dom.self_and_ancestors(select).any(|each| dom.get(each).map(Node::tag) == Some(Atom::SELECTVALUE));
    let content = option.filter(|_| !is_copy).map(|option| dom.inner_rml(option)).unwrap_or_default();
    // Blank text does not read back as it was written, so the markup is kept to compare with.
    let is_stale = |&shown: &NodeId| attribute(dom, shown, Atom::CONTENT).unwrap_or_default() != content;
    let Some(shown) = dom.part(select, Atom::SELECTVALUE).filter(is_stale) else { return false };
    let unheard = &mut Diagnostics::default();
    dom.set_attribute(shown, Atom::CONTENT, &content, unheard).and(dom.set_inner_rml(shown, &content, unheard)).is_ok()
}

/// The chosen option that a node is, or is in.
pub(crate) fn choice_around(dom: &Dom, id: NodeId) -> Option<NodeId> {
    dom.self_and_ancestors(id).find(|&each| dom.get(each).map(Node::tag) == Some(Atom::OPTION) && is_checked(dom, each))
}

/// Copies a chosen option anew, and says whether its content had changed.
pub(crate) fn refresh_choice(dom: &mut Dom, option: NodeId) -> bool {
    dom.parent(option).and_then(|selectbox| dom.parent(selectbox)).is_some_and(|select| show(dom, select, Some(option)))
}

pub(crate) fn set_up(dom: &mut Dom, select: NodeId) {
    let choice = chosen(dom, select);
    if dom.parts(select).is_empty() {
        _ = PARTS.map(|tag| dom.add_part(select, tag));
    }
    if let Some(selectbox) = dom.part(select, Atom::SELECTBOX) {
        dom.children(select).to_vec().into_iter().for_each(|child| _ = dom.insert(selectbox, child, None));
    }
    match choice.filter(|&choice| new_value(dom, select, choice).is_some()) {
        Some(choice) => choose(dom, select, choice),
        None => mark_chosen(dom, select, choice),
    }
}

/// Each part of an open select is `:checked`. Whatever its manual says, in RmlUi the select itself is not.
pub(crate) fn mark_open(dom: &mut Dom, select: NodeId, open: bool) {
    for node in PARTS.map(|tag| dom.part(select, tag)).into_iter().flatten() {
        _ = dom.set_pseudo_class(node, Atom::CHECKED, open);
    }
    dom.tell_watcher(select);
}

/// The value and the box are sized in the select's border box, though the value starts at its content's corner.
pub(crate) fn place(placer: &mut Placer, select: NodeId, geometry: &Geometry, open: Option<OpenSelect>) {
    let &[arrow, value, selectbox] = placer.dom.parts(select) else { return };
    let content = geometry.content_box();
    let arrow = placer.measure(arrow, content.size());
    placer.place(&arrow, Vec2::new(content.max.x - arrow.outer_size().x, content.min.y) + arrow.margin_start());
    let value = placer.measure(value, geometry.size);
    placer.place_around_content(&value, content.min);

    let Some(OpenSelect { above, below, .. }) = open.filter(|open| open.select == select) else {
        return placer.hide(selectbox);
    };
    let mut selectbox = placer.measure(selectbox, geometry.size);
    let margin = selectbox.model.margin;
    let under = Vec2::new(margin.left, geometry.size.y + margin.top);
    let Some(height) = placer.place_around_content(&selectbox, under).map(|size| size.y) else { return };

    // It drops down if it fits, else opens upwards if it fits, else scrolls on the roomier side.
    let (below, above) = (below - margin.top, above - margin.bottom);
    let drops = height <= below || height > above && below >= above;
    let height = height.min(if drops { below } else { above });
    if placer.layout.geometry(selectbox.node).is_some_and(|natural| height < natural.size.y) {
        selectbox.model.height = Some((height - (selectbox.size() - selectbox.content).y).max(0.0));
    }
    placer
        .place_around_content(&selectbox, if drops { under } else { Vec2::new(margin.left, -margin.bottom - height) });
    if let Some(geometry) = placer.layout.geometry(selectbox.node).copied() {
        scrollbar::place(placer, selectbox.node, &geometry);
    }
}
