//! What a screen reader is told, and what it can do.

mod actions;
mod changes;
mod meaning;

use std::collections::BTreeMap;

use footlight::reader::{Id, Node, Role, Update};
use footlight::{Rect, Runtime, Vec2};

/// A host's copy of the tree, made from updates alone.
#[derive(Debug, Default, PartialEq)]
struct Copy {
    nodes: BTreeMap<Id, Node>,
    roots: Vec<Id>,
    focus: Option<Id>,
}

impl Copy {
    fn of(ui: &mut Runtime) -> Self {
        let mut copy = Self::default();
        ui.stop_reader();
        copy.follow(ui, usize::MAX);
        copy
    }

    fn follow(&mut self, ui: &mut Runtime, limit: usize) -> Option<Update> {
        let update = ui.reader_update(limit)?;
        update.removed.iter().for_each(|id| _ = self.nodes.remove(id));
        for change in &update.changed {
            let mut node = ui.reader_node(change.id).unwrap().clone();
            if !change.has_new_children {
                node.children = self.nodes[&change.id].children.clone();
            }
            self.nodes.insert(change.id, node);
        }
        (self.roots, self.focus) = (update.roots.clone(), update.focus);
        Some(update)
    }

    /// What a reader would say, from top to bottom.
    fn speech(&self) -> String {
        self.roots.iter().flat_map(|&root| self.say(root)).collect::<Vec<_>>().join("; ")
    }

    fn say(&self, id: Id) -> Vec<String> {
        let node = &self.nodes[&id];
        let words = [
            Some(node.role.name().to_owned()),
            (!node.name.is_empty()).then(|| format!("'{}'", node.name)),
            (!node.description.is_empty()).then(|| format!("({})", node.description)),
            node.value.as_ref().map(|value| format!("={value}")),
            node.range.map(|range| format!("{} of {}..{}", range.value, range.min, range.max)),
            node.toggle.map(|toggle| format!("{toggle:?}")),
            node.expanded.map(|open| if open { "open" } else { "closed" }.to_owned()),
            (node.selected == Some(true)).then(|| "selected".to_owned()),
            node.level.map(|level| level.to_string()),
            node.live.map(|live| format!("{live:?}")),
            node.is_disabled.then(|| "disabled".to_owned()),
            node.is_modal.then(|| "modal".to_owned()),
        ];
        let own = Some(words.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|own| own != "none");
        own.into_iter().chain(node.children.iter().flat_map(|&child| self.say(child))).collect()
    }

    fn find(&self, role: Role, name: &str) -> Id {
        let found = self.nodes.iter().find(|(_, node)| node.role == role && node.name == name);
        *found.unwrap_or_else(|| panic!("no {role:?} {name:?} in {}", self.speech())).0
    }

    /// Between where two opposite corners land in the viewport.
    fn bounds(&self, id: Id) -> Rect {
        let [one, other] = [Vec2::ZERO, self.nodes[&id].size].map(|corner| self.in_viewport(id, corner));
        Rect::new(one.min(other).round(), one.max(other).round())
    }

    fn in_viewport(&self, id: Id, point: Vec2) -> Vec2 {
        let [a, b, c, d, e, f] = self.nodes[&id].transform;
        let point = Vec2::new(a * point.x + c * point.y + e, b * point.x + d * point.y + f);
        match self.nodes.iter().find(|(_, node)| node.children.contains(&id)) {
            Some((&parent, node)) => self.in_viewport(parent, point - node.scroll.map_or(Vec2::ZERO, |by| by.offset)),
            None => point,
        }
    }
}
