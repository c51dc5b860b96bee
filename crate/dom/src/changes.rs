//! The queue of what changed since layout and drawing last looked. A still frame finds it empty.

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::Damage;

use crate::{Dom, Node};

/// What changed between two calls of [`Dom::take_changes`]. Apply `removed` first.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Nodes to forget: each node of every subtree that was destroyed or moved. A moved one is new where it lands.
    pub removed: Vec<NodeId>,
    /// Connected nodes that changed, each once.
    pub damaged: Vec<(NodeId, Damage)>,
}

impl Changes {
    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.damaged.is_empty()
    }

    /// Empties both lists and keeps their memory.
    pub fn clear(&mut self) {
        self.removed.clear();
        self.damaged.clear();
    }
}

impl Dom {
    /// Records that something about a connected node changed.
    pub fn damage(&mut self, id: NodeId, damage: Damage) {
        let Some(node) = self.nodes.get_mut(id).filter(|node| node.connected) else { return };
        if node.damage.is_empty() && !damage.is_empty() {
            self.damaged.push(id);
        }
        node.damage |= damage;
    }

    /// The damage that waits to be taken.
    pub fn pending_damage(&self) -> impl Iterator<Item = (NodeId, &Node, Damage)> {
        let connected = |&id| self.nodes.get(id).filter(|node| node.connected).map(|node| (id, node, node.damage));
        self.damaged.iter().filter_map(connected)
    }

    /// Whether [`take_changes`](Self::take_changes) may have anything to give.
    pub fn has_changes(&self) -> bool {
        !(self.damaged.is_empty() && self.removed.is_empty())
    }

    /// Empties the queue, and replaces the content of `changes` with it.
    pub fn take_changes(&mut self, changes: &mut Changes) {
        changes.clear();
        changes.removed.append(&mut self.removed);
        for id in self.damaged.drain(..) {
            let Some(node) = self.nodes.get_mut(id) else { continue };
            let damage = std::mem::replace(&mut node.damage, Damage::empty());
            if node.connected {
                changes.damaged.push((id, damage));
            }
        }
    }

    /// Starts or stops the log of edits that may leave no damage: those of attributes, `:checked` and `:selected`.
    pub fn log_edits(&mut self, enabled: bool) {
        self.edited = enabled.then(|| self.edited.take().unwrap_or_default());
    }

    /// Adds a connected node to the log of edits, if that is kept.
    pub fn note_edit(&mut self, id: NodeId) {
        if let Some(edited) = &mut self.edited
            && self.nodes.get(id).is_some_and(|node| node.connected)
        {
            edited.insert(id);
        }
    }

    /// Empties the log of edits, and gives its nodes in no order.
    pub fn take_edits(&mut self) -> Vec<NodeId> {
        self.edited.as_mut().map_or(Vec::new(), |edited| edited.drain().collect())
    }

    /// Asks to hear, through [`take_watched`](Self::take_watched), of every element with this tag.
    pub fn watch_tag(&mut self, tag: Atom) {
        self.watched_tags.push(tag);
    }

    /// The elements with a watched tag that, since the last call, were connected, had their attributes or children
    /// changed, or were restyled for new fonts or media. Each is listed once, and may be gone by now.
    pub fn take_watched(&mut self) -> Vec<NodeId> {
        for &id in &self.watched {
            self.nodes.get_mut(id).into_iter().for_each(|node| node.is_listed = false);
        }
        std::mem::take(&mut self.watched)
    }

    /// Whether [`take_watched`](Self::take_watched) has anything to give.
    pub fn has_watched(&self) -> bool {
        !self.watched.is_empty()
    }

    /// Lists an element for [`take_watched`](Self::take_watched), if it is connected and its tag is watched.
    pub fn tell_watcher(&mut self, id: NodeId) {
        let is_due = |node: &&mut Node| node.connected && !node.is_listed && self.watched_tags.contains(&node.tag);
        if let Some(node) = self.nodes.get_mut(id).filter(is_due) {
            node.is_listed = true;
            self.watched.push(id);
        }
    }
}
