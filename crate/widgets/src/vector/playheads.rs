//! Where every animation stands, as a value that can be put back: after a rebuild, or to go back in time.

use footlight_dom::{Dom, Node, NodeId};
use footlight_style::Damage;

use super::element::Content;
use super::{Player, Vectors};

/// The playhead of each `<lottie>` at one moment.
pub struct Playheads(Vec<(NodeId, Content, Player)>);

impl Vectors {
    /// Where every animation stands.
    pub fn playheads(&self) -> Playheads {
        let entry = |(&id, player): (&NodeId, &Player)| Some((id, self.contents.get(&id)?.clone(), player.clone()));
        Playheads(self.players.iter().filter_map(entry).collect())
    }

    /// Gives each playhead to the element that `heir` names, if that shows the same animation with the same settings.
    pub fn restore(&mut self, dom: &mut Dom, playheads: &Playheads, heir: &dyn Fn(NodeId) -> Option<NodeId>) {
        for (old, content, saved) in &playheads.0 {
            if let Some(id) = heir(*old).filter(|&id| dom.get(id).is_some_and(Node::is_connected))
                && self.contents.get(&id) == Some(content)
                && let Some(player) = self.players.get_mut(&id).filter(|player| player.settings == saved.settings)
            {
                player.clone_from(saved);
                dom.damage(id, Damage::PAINT);
            }
        }
    }
}
