//! A target with its ancestors: what is hovered, or what has the focus.
//!
//! The ancestors are remembered, since a removed target can no longer name them.

use crate::scene::lineage;
use crate::{Devices, Route, Scene, Signal};

#[derive(Debug)]
pub(crate) struct Chain<T> {
    /// Deepest first.
    members: Vec<T>,
    joined: Signal,
    left: Signal,
}

impl<T: Copy + Eq> Chain<T> {
    pub fn new(joined: Signal, left: Signal) -> Self {
        Self { members: Vec::new(), joined, left }
    }

    pub fn members(&self) -> &[T] {
        &self.members
    }

    pub fn tip(&self) -> Option<T> {
        self.members.first().copied()
    }

    /// Tells those who leave, deepest first, and then those who join, outermost first.
    pub fn move_to(&mut self, scene: &impl Scene<Target = T>, tip: Option<T>, devices: Devices, route: &mut Route<T>) {
        if lineage(scene, tip).eq(self.members.iter().copied()) {
            return;
        }
        let old = std::mem::replace(&mut self.members, lineage(scene, tip).collect());
        for &target in old.iter().filter(|target| !self.members.contains(target)) {
            route.send(self.left.clone(), devices, Some(target));
        }
        for &target in self.members.iter().rev().filter(|target| !old.contains(target)) {
            route.send(self.joined.clone(), devices, Some(target));
        }
    }

    /// Falls back to the deepest member that still exists.
    pub fn prune(&mut self, scene: &impl Scene<Target = T>, devices: Devices, route: &mut Route<T>) {
        let survivor = self.members.iter().copied().find(|&member| scene.layer(member).is_some());
        self.move_to(scene, survivor, devices, route);
    }
}
