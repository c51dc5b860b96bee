//! What an element is called. The order is that of the web's accessible names, with one last resort for the many
//! games that put a caption beside a control and no `<label>` around it.

use footlight_dom::{Node, NodeId};
use footlight_project::Atom;
use footlight_style::Display;
use footlight_widgets::{Control, form};

use super::Role;
use super::describe::{Describer, attribute, is_perceivable, is_picture};
use super::tree::Source;

/// The most nodes that are read for a name, so that naming never walks a long list.
const MAX_NODES_IN_NAME: usize = 64;
/// More labels for one id come from a template that repeats it, and each is the caption of its own row.
const MAX_LABELS: usize = 8;
/// How many siblings away a caption may be, blank text included.
const CAPTION_REACH: usize = 3;

/// What is in an element, as words.
#[derive(Default)]
pub(super) struct Content {
    pub text: String,
    pub holds_controls: bool,
    /// There is more than [`MAX_NODES_IN_NAME`] in it.
    pub is_cut: bool,
    nodes_read: usize,
}

/// With each run of white space made one space, and none at the ends.
pub(super) fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn said(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

/// The name that an element gives itself in place of its content.
fn own_label(node: &Node) -> Option<&str> {
    attribute(node, "aria-label").or_else(|| attribute(node, "alt").filter(|_| is_picture(node)))
}

impl Describer<'_> {
    /// `content` is there for the roles that are named by it.
    pub fn name(&mut self, id: NodeId, node: &Node, content: Option<String>) -> String {
        let is_control = Control::of(node).is_some();
        let title = self.dom.document(id).filter(|_| node.root() == id).map(|document| tidy(document.title()));
        self.referred_to(id, node, "aria-labelledby")
            .or_else(|| own_label(node).map(tidy))
            .or_else(|| (is_control || node.tag() == Atom::BUTTON).then(|| self.labels_of(id, node)).and_then(said))
            .or_else(|| content.and_then(said))
            .or_else(|| attribute(node, "title").or_else(|| attribute(node, "placeholder")).map(tidy))
            .or_else(|| is_control.then(|| self.caption_beside(node)).flatten())
            .or(title)
            .unwrap_or_default()
    }

    pub fn description(&mut self, id: NodeId, node: &Node, name: &str) -> String {
        let written = || attribute(node, "aria-description").or_else(|| attribute(node, "title")).map(tidy);
        self.referred_to(id, node, "aria-describedby").or_else(written).filter(|text| text != name).unwrap_or_default()
    }

    /// What an element says when it stands for another.
    pub fn label_of(&mut self, id: NodeId) -> String {
        self.sources.push(Source::Content(id));
        self.dom.get(id).and_then(own_label).map_or_else(|| self.content(id).text, tidy)
    }

    pub fn content(&mut self, id: NodeId) -> Content {
        let mut content = Content::default();
        // What an `<svg>` holds is its source, and what a field holds may be secret.
        if self.dom.get(id).is_some_and(|node| !is_picture(node) && node.tag() != Atom::TEXTAREA) {
            self.read_nodes(self.dom.rendered_children(id), &mut content);
        }
        Content { text: tidy(&content.text), ..content }
    }

    fn read_nodes(&mut self, nodes: &[NodeId], content: &mut Content) {
        for (id, node) in nodes.iter().filter_map(|&id| Some((id, self.dom.get(id)?))) {
            content.is_cut |= content.nodes_read == MAX_NODES_IN_NAME;
            if content.is_cut {
                return;
            }
            content.nodes_read += 1;
            self.sources.push(Source::Content(id));
            if node.is_text() {
                content.text.push_str(node.text());
            } else if is_perceivable(self.dom, id, node) {
                self.read_element(id, node, content);
            }
        }
    }

    fn read_element(&mut self, id: NodeId, node: &Node, content: &mut Content) {
        content.holds_controls |= Role::stated_by(node).is_some_and(Role::is_control) || self.invites_clicks(id, node);
        let is_in_line = self.dom.style(id).layout.display == Display::Inline && node.tag() != Atom::BR;
        let gap = if is_in_line && !is_picture(node) && Control::of(node).is_none() { "" } else { " " };
        content.text.push_str(gap);
        match own_label(node) {
            _ if Control::of(node).is_some() => {}
            Some(label) => content.text.push_str(label),
            None if is_picture(node) => content.text.push_str(attribute(node, "title").unwrap_or_default()),
            None => self.read_nodes(node.rendered_children(), content),
        }
        content.text.push_str(gap);
    }

    /// What the elements say whose ids an attribute lists. They may be hidden.
    fn referred_to(&mut self, id: NodeId, node: &Node, name: &str) -> Option<String> {
        let mut text = String::new();
        for other in attribute(node, name)?.split_ascii_whitespace().take(MAX_NODES_IN_NAME) {
            self.sources.push(Source::Id(Atom::new(other)));
            if let Some(other) = self.dom.element_by_id(id, other) {
                text.extend([self.label_of(other).as_str(), " "]);
            }
        }
        said(tidy(&text))
    }

    /// What the `<label>` around a control says, and those that name it with `for`.
    fn labels_of(&mut self, id: NodeId, node: &Node) -> String {
        let dom = self.dom;
        let around = dom.self_and_ancestors(id).find(|&each| dom.get(each).map(Node::tag) == Some(Atom::LABEL));
        let mut labels = Vec::from_iter(around);
        if !node.id().is_empty() {
            self.sources.extend([Source::Labels(node.id()), Source::Id(node.id())]);
            let naming = self.labels.get(&node.id()).filter(|naming| naming.len() <= MAX_LABELS);
            labels.extend(naming.into_iter().flatten().filter(|&&label| Some(label) != around));
        }
        let path = |&label: &NodeId| {
            let mut path = Vec::from_iter(dom.self_and_ancestors(label).map(|each| dom.get(each).map(Node::index)));
            path.reverse();
            path
        };
        let mut text = String::new();
        while let Some(first) = (0..labels.len()).min_by_key(|&index| path(&labels[index])) {
            let label = labels.swap_remove(first);
            let words = self.label_of(label);
            let target = form::label_target(dom, label);
            self.sources.extend(target.map(Source::Content));
            if target == Some(id) {
                text.extend([words.as_str(), " "]);
            }
        }
        tidy(&text)
    }

    /// The words that follow a checkbox or radio button on its line, else the nearest before the control.
    fn caption_beside(&mut self, node: &Node) -> Option<String> {
        let parent = node.parent()?;
        self.sources.push(Source::Content(parent));
        let siblings = self.dom.children(parent);
        let (before, after) = (siblings.get(..node.index())?, siblings.get(node.index() + 1..)?);
        let is_choice = matches!(Control::of(node), Some(Control::Input(Atom::CHECKBOX | Atom::RADIO)));
        let following = is_choice.then(|| self.first_caption(node, &mut after.iter(), true)).flatten();
        following.or_else(|| self.first_caption(node, &mut before.iter().rev(), false))
    }

    /// Another control or its label ends the search. With `is_in_line`, so does a line break or a block.
    fn first_caption(
        &mut self,
        control: &Node,
        siblings: &mut dyn Iterator<Item = &NodeId>,
        is_in_line: bool,
    ) -> Option<String> {
        for &sibling in siblings.take(CAPTION_REACH) {
            let (node, mut content) = (self.dom.get(sibling)?, Content::default());
            self.read_nodes(&[sibling], &mut content);
            let is_block = !node.is_text() && self.dom.style(sibling).layout.display == Display::Block;
            let is_anothers = node.attribute(Atom::FOR).is_some_and(|target| target != control.id().text());
            let is_taken = is_anothers || content.holds_controls || content.is_cut;
            if is_taken || is_in_line && (is_block || node.tag() == Atom::BR) {
                return None;
            }
            if let Some(caption) = said(tidy(&content.text)) {
                return Some(caption);
            }
        }
        None
    }
}
