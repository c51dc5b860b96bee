//! Handing a document's state from its old elements to its new ones.
//!
//! State is whatever differs between a live element and what the old markup wrote for it, so the old markup is built
//! once more to compare with. All else is the new markup's to say, and what is bound is its model's.

use footlight_dom::{DocumentLoad, Dom, Node, NodeId};
use footlight_paint::Vec2;
use footlight_project::{Atom, Diagnostics, Location, ProjectPath};
use footlight_widgets::{Control, scroll_to, set_value, tabset, value};
use rustc_hash::FxHashMap;

use super::outline::Outline;
use crate::{DocumentId, Runtime};

fn elements(dom: &Dom, root: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
    let nodes = [root].into_iter().chain(dom.descendants(root));
    nodes.filter_map(|id| Some((id, dom.get(id).filter(|node| !node.is_text())?)))
}

/// Pairs live elements by where they were written. The rows of a loop share that place, and are paired in order.
fn pairs(dom: &Dom, [old, new]: [NodeId; 2], moves: &FxHashMap<Location, Location>) -> Vec<(NodeId, NodeId)> {
    let key = |location, node: &Node| (location, node.tag(), node.attribute(Atom::DATA_FOR).is_some());
    let mut written_at = FxHashMap::<_, Vec<NodeId>>::default();
    elements(dom, new).for_each(|(id, node)| written_at.entry(key(node.location(), node)).or_default().push(id));
    written_at.values_mut().for_each(|ids| ids.reverse());
    let partner = |(id, node): (NodeId, &Node)| {
        // What a binding or a widget made has no place in a file, and so has not moved.
        let unfiled = Some(node.location()).filter(|location| location.file == ProjectPath::NONE);
        let location = moves.get(&node.location()).copied().or(unfiled)?;
        Some((id, written_at.get_mut(&key(location, node))?.pop()?))
    };
    elements(dom, old).filter_map(partner).collect()
}

/// One element in three documents.
struct Versions {
    written: NodeId,
    live: NodeId,
    new: NodeId,
}

impl Versions {
    /// Whether the element has, or had, an attribute of one of these names after `data-`.
    fn is_bound(&self, dom: &Dom, bindings: &[&str]) -> bool {
        let mut attributes =
            [self.live, self.new].into_iter().filter_map(|id| dom.get(id)).flat_map(Node::plain_attributes);
        attributes.any(|(name, _)| name.as_str().strip_prefix("data-").is_some_and(|name| bindings.contains(&name)))
    }

    /// What `read` gives for the live element, if that is not as it was written.
    fn change<T: PartialEq>(&self, read: impl Fn(NodeId) -> T) -> Option<T> {
        Some(read(self.live)).filter(|live| *live != read(self.written))
    }

    fn carry_classes(&self, dom: &mut Dom) -> Option<()> {
        let (written, live) = (dom.get(self.written)?.classes(), dom.get(self.live)?.classes());
        let toggled = written.iter().chain(live).filter(|class| written.contains(class) != live.contains(class));
        let own = toggled.filter(|class| !self.is_bound(dom, &["attr-class", &format!("class-{class}")]));
        for (class, is_set) in Vec::from_iter(own.map(|class| (*class, live.contains(class)))) {
            dom.set_class(self.new, class, is_set).ok();
        }
        Some(())
    }

    /// The one inline property that timelines set.
    fn carry_display(&self, dom: &mut Dom) {
        let display = self.change(|id| dom.inline_property(id, "display"));
        match display.filter(|_| !self.is_bound(dom, &["if", "for", "style-display", "attr-style"])) {
            Some(Some(display)) => _ = dom.set_property(self.new, "display", &display),
            Some(None) => _ = dom.remove_property(self.new, "display"),
            None => {}
        }
    }

    fn carry_control(&self, dom: &mut Dom) -> Option<()> {
        let node = dom.get(self.live)?;
        if node.tag() == Atom::TABSET {
            let active = self.change(|id| tabset::active(dom, id)).filter(|&tab| tab < tabset::count(dom, self.new))?;
            tabset::activate(dom, self.new, active);
            return Some(());
        }
        let bindings = ["value", "checked", "attr-value", "attr-checked", "attrif-checked"];
        match Control::of(node).filter(|_| !self.is_bound(dom, &bindings))? {
            Control::Input(Atom::CHECKBOX | Atom::RADIO) => {
                match self.change(|id| dom.get(id).and_then(|node| node.attribute(Atom::CHECKED)).is_some())? {
                    true => dom.set_attribute(self.new, Atom::CHECKED, "", &mut Diagnostics::default()).ok(),
                    false => dom.remove_attribute(self.new, Atom::CHECKED).ok(),
                }
            }
            _ => {
                let value = self.change(|id| value(dom, id).ok())??;
                set_value(dom, self.new, &value).ok()
            }
        }
    }
}

impl Runtime {
    /// Puts a document's `new` body, which is bound and has this `outline`, in the place of the `old` that `load` built.
    pub(super) fn replace_body(
        &mut self,
        id: DocumentId,
        [old, new]: [NodeId; 2],
        load: &DocumentLoad,
        outline: &Outline,
    ) {
        let pairs = self.carry_written_state([old, new], load, outline);
        let dom = &self.view.dom;
        let scroll = |&(old, new): &(NodeId, NodeId)| Some((new, dom.get(old)?.scroll()));
        let scrolls = Vec::from_iter(pairs.iter().filter_map(scroll).filter(|(_, offset)| *offset != Vec2::ZERO));
        let focused = self.focused().filter(|focused| dom.get(focused.0).is_some_and(|node| node.root() == old));
        let shows_focus =
            focused.and_then(|id| dom.get(id.0)).is_some_and(|node| node.has_pseudo_class(Atom::FOCUS_VISIBLE));
        let selection = focused.and_then(|field| self.selection(field).ok());
        let playheads = self.view.widgets.vectors.playheads();
        self.edits.successors.extend(pairs);

        self.swap_body(id, new);
        self.force_on_successors();
        if let Some(direction) = self.documents.get_mut(id).ok().and_then(|document| document.direction.as_mut()) {
            direction.follow_rebuild(&self.edits.successors);
        }
        self.restyle();
        match focused.map(|old| self.successor(old).filter(|heir| self.may_focus(heir.0))) {
            Some(Some(heir)) => {
                self.move_focus(Some(heir.0), shows_focus);
                selection.map(|selection| self.set_selection(heir, selection));
            }
            Some(None) => self.autofocus(new),
            None => {}
        }
        self.lay_out();
        for (element, offset) in scrolls {
            scroll_to(&mut self.view.dom, &self.view.layout, element, offset);
        }
        let heir = |old| self.edits.successors.get(&old).copied();
        self.view.widgets.vectors.restore(&mut self.view.dom, &playheads, &heir);
    }

    /// Carries what must be there before the new elements are first styled, and returns them with their forerunners.
    fn carry_written_state(
        &mut self,
        roots: [NodeId; 2],
        load: &DocumentLoad,
        outline: &Outline,
    ) -> Vec<(NodeId, NodeId)> {
        let view = &mut self.view;
        view.update_bindings();
        let Ok(written) = view.dom.create_document(&load.without_sheets(), &mut Diagnostics::default()) else {
            return Vec::new();
        };
        let moves = Outline::of(&view.dom, written).moves_to(outline);
        view.widgets.before_style(&mut view.dom);
        let dom = &mut view.dom;
        let written_at: FxHashMap<_, _> = elements(dom, written).map(|(id, node)| (node.location(), id)).collect();
        let pairs = pairs(dom, roots, &moves);
        for &(live, new) in &pairs {
            let location = dom.get(live).map(Node::location).filter(|location| location.file != ProjectPath::NONE);
            if let Some(&written) = location.and_then(|location| written_at.get(&location)) {
                let versions = Versions { written, live, new };
                versions.carry_classes(dom);
                versions.carry_display(dom);
                versions.carry_control(dom);
            }
        }
        dom.remove(written).ok();
        pairs
    }
}
