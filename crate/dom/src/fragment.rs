//! A copy of an element and its content, from which others are built without reading markup again.

use std::rc::Rc;

use compact_str::CompactString;
use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostics, Location};
use footlight_style::{Declarations, Dialect};

use crate::node::Classes;
use crate::translation::Sources;
use crate::{Dom, DomError};

/// A node and all that is in it, as markup and inline style made them: no parts, states or scroll offsets.
pub struct Fragment {
    tag: Atom,
    id: Atom,
    classes: Classes,
    attributes: Vec<(Atom, CompactString)>,
    sources: Sources,
    inline: Option<Box<Declarations>>,
    /// What `inline` was read in.
    dialect: Rc<Dialect>,
    text: CompactString,
    location: Location,
    children: Vec<Fragment>,
    /// Of it and all that is in it.
    node_count: usize,
    levels_of_elements: usize,
}

impl Dom {
    /// Copies a node, less its attribute `omitted`.
    pub fn fragment(&self, id: NodeId, omitted: Atom) -> Option<Fragment> {
        let node = self.get(id)?;
        let children: Vec<_> = node.children.iter().filter_map(|&child| self.fragment(child, Atom::EMPTY)).collect();
        let attributes = node.plain_attributes().filter(|(name, _)| *name != omitted);
        let levels_below = children.iter().map(|child| child.levels_of_elements).max().unwrap_or(0);
        Some(Fragment {
            tag: node.tag,
            id: node.id.kept(),
            classes: node.classes.iter().map(|class| class.kept()).collect(),
            attributes: attributes.map(|(name, value)| (name, value.into())).collect(),
            sources: node.sources().to_vec(),
            inline: node.restyle.inline.clone(),
            dialect: self.restyler.dialect.clone(),
            text: node.text.clone(),
            location: node.location,
            node_count: 1 + children.iter().map(|child| child.node_count).sum::<usize>(),
            levels_of_elements: usize::from(!node.is_text()) + levels_below,
            children,
        })
    }

    /// Builds a copy of `fragment` in front of `sibling`, and returns it.
    pub fn insert_fragment(&mut self, fragment: &Fragment, sibling: NodeId) -> Result<NodeId, DomError> {
        let node = self.node(sibling)?;
        let (index, parent) = (node.index(), node.parent.filter(|_| !node.is_part()).ok_or(DomError::NotAChild)?);
        if self.nodes.len() + fragment.node_count > Self::MAX_NODES {
            return Err(DomError::TooManyNodes);
        }
        if self.depth(parent) + fragment.levels_of_elements > Self::MAX_DEPTH {
            return Err(DomError::TooDeep);
        }
        let copy = self.append_fragment(fragment, parent).ok_or(DomError::Stale)?;
        self.nodes.get_mut(parent).ok_or(DomError::Stale)?.children[index..].rotate_right(1);
        self.renumber(parent, index);
        self.announce_children(parent, index..index + 1);
        Ok(copy)
    }

    fn append_fragment(&mut self, fragment: &Fragment, parent: NodeId) -> Option<NodeId> {
        let copy = self.append(parent, fragment.tag, &fragment.text, fragment.location)?;
        let node = self.nodes.get_mut(copy)?;
        node.classes.clone_from(&fragment.classes);
        node.restyle.inline.clone_from(&fragment.inline);
        if !fragment.attributes.is_empty() {
            node.extras_mut().attributes.clone_from(&fragment.attributes);
        }
        if !Rc::ptr_eq(&fragment.dialect, &self.restyler.dialect) {
            self.read_inline_again(copy, &fragment.dialect, &mut Diagnostics::default());
        }
        if !fragment.sources.is_empty() {
            self.nodes.get_mut(copy)?.extras_mut().sources.clone_from(&fragment.sources);
            self.translate(copy);
        }
        if !fragment.id.is_empty() {
            self.replace_id(copy, fragment.id);
        }
        fragment.children.iter().try_for_each(|child| self.append_fragment(child, copy).map(drop))?;
        Some(copy)
    }
}
