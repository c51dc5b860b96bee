//! The boxes of `::before` and `::after`.
//!
//! Each is a node of [`NodeKind::Generated`] with at most one run of text. It has a parent but is none of its children,
//! so only layout and painting meet it, through [`Node::rendered_children`]. Restyling makes and removes them.

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::{ContentPiece, PseudoElement};

use crate::restyle::Stale;
use crate::structure::CHILDREN_CHANGED;
use crate::{Dom, Node, NodeKind};

/// What an element has while it has either box.
#[derive(Default)]
pub(crate) struct Generated {
    boxes: [Option<NodeId>; 2],
    /// Its children between those boxes, as of the last restyle.
    rendered: Vec<NodeId>,
    is_outdated: bool,
}

impl Node {
    /// Whether it is the box of `::before` or `::after`.
    pub fn is_generated(&self) -> bool {
        self.kind == NodeKind::Generated
    }

    /// What is laid out in it, as of the last restyle: `::before`, its children and `::after`.
    #[inline]
    pub fn rendered_children(&self) -> &[NodeId] {
        self.generated().map_or(&self.children, |generated| &generated.rendered)
    }

    #[inline]
    fn generated(&self) -> Option<&Generated> {
        self.extras.as_ref()?.generated.as_deref()
    }

    /// Its `::before` and its `::after`.
    #[inline]
    pub(crate) fn generated_boxes(&self) -> [Option<NodeId>; 2] {
        self.generated().map(|generated| generated.boxes).unwrap_or_default()
    }

    /// As in CSS, what is replaced or a control has neither box.
    pub(crate) fn can_generate(&self) -> bool {
        let closed = [Atom::IMG, Atom::SVG, Atom::BR, Atom::INPUT, Atom::SELECT, Atom::TEXTAREA, Atom::PROGRESS];
        self.kind == NodeKind::Element && !closed.contains(&self.tag)
    }
}

impl Dom {
    /// [`Node::rendered_children`]
    #[inline]
    pub fn rendered_children(&self, id: NodeId) -> &[NodeId] {
        self.get(id).map_or(&[], Node::rendered_children)
    }

    /// A node's place among its parent's [rendered children](Node::rendered_children).
    #[inline]
    pub fn rendered_index(&self, node: &Node) -> usize {
        let Some(generated) = node.parent.and_then(|parent| self.get(parent)?.generated()) else { return node.index() };
        match (node.is_generated(), node.index()) {
            (true, 0) => 0,
            (true, _) => generated.rendered.len().saturating_sub(1),
            (false, index) => index + usize::from(generated.boxes[0].is_some()),
        }
    }

    /// The element that a `::before` or `::after` belongs to; any other node itself.
    #[inline]
    pub fn originating_element(&self, id: NodeId) -> NodeId {
        self.get(id).filter(|node| node.is_generated()).and_then(Node::parent).unwrap_or(id)
    }

    /// Gives an element one of the two boxes, unstyled, or takes it away.
    pub(crate) fn generate(&mut self, element: NodeId, which: PseudoElement, wanted: bool) -> Option<()> {
        let owner = self.get(element)?;
        match (owner.generated_boxes()[which as usize], wanted) {
            (None, true) if self.check_room().is_ok() => {
                let node = self.new_node(NodeKind::Generated, Atom::new(which.name()), owner.root, owner.location);
                let node =
                    self.nodes.insert(Node { parent: Some(element), connected: true, index: which as u32, ..node });
                self.place_generated(element, which as usize, Some(node))
            }
            (Some(node), false) => self.remove(node).ok(),
            _ => None,
        }
    }

    pub(crate) fn place_generated(&mut self, element: NodeId, index: usize, node: Option<NodeId>) -> Option<()> {
        let slot = &mut self.nodes.get_mut(element)?.extras_mut().generated;
        let generated = slot.get_or_insert_default();
        (generated.boxes[index], generated.is_outdated) = (node, true);
        slot.take_if(|generated| generated.boxes == [None; 2]);
        self.damage(element, CHILDREN_CHANGED);
        self.list_rendered_children(element)
    }

    /// The list is made anew at the next restyle, once for any number of changes.
    pub(crate) fn outdate_rendered_children(&mut self, element: NodeId) -> Option<()> {
        self.nodes.get_mut(element)?.extras.as_mut()?.generated.as_mut()?.is_outdated = true;
        self.mark_stale(element, Stale::RENDERED_CHILDREN);
        Some(())
    }

    pub(crate) fn list_rendered_children(&mut self, element: NodeId) -> Option<()> {
        let Node { children, extras, .. } = self.nodes.get_mut(element)?;
        let Generated { boxes: [before, after], rendered, is_outdated } = extras.as_mut()?.generated.as_deref_mut()?;
        if std::mem::take(is_outdated) {
            rendered.clear();
            rendered.extend(before.iter().chain(&*children).chain(&*after));
        }
        Some(())
    }

    /// Makes a generated box's text what its `content` says.
    pub(crate) fn write_content(&mut self, id: NodeId) -> Option<()> {
        let node = self.get(id)?;
        let owner = self.get(node.parent?)?;
        let mut text = compact_str::CompactString::default();
        for piece in node.style.content.iter() {
            match piece {
                ContentPiece::Text(string) => text.push_str(string),
                ContentPiece::Attribute(name, fallback) => {
                    text.push_str(owner.attribute(*name).as_deref().unwrap_or(fallback));
                }
            }
        }
        match (node.children.first().copied(), node.location) {
            (Some(run), _) if !text.is_empty() => return self.set_run(run, &text).ok(),
            (None, _) if text.is_empty() => {}
            (_, location) => self.replace_children(id, |dom| {
                if !text.is_empty() {
                    dom.append(id, Atom::TEXT_NODE, &text, location);
                }
            }),
        }
        Some(())
    }
}
