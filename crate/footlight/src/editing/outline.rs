//! Which element of edited markup is which of the markup before it.
//!
//! Elements are paired in rounds, from the surest likeness to the loosest, so that an edit which inserts, wraps, moves
//! or rewrites some leaves the others their partners. Each round takes time in proportion to the markup.

use std::hash::{BuildHasher, Hash};

use footlight_dom::{Dom, NodeId};
use footlight_project::{Atom, Location};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A document's elements in order, as its markup wrote them.
pub(super) struct Outline(Vec<Item>);

/// The numbers are hashes, each of all that the one before it covers and more.
#[derive(Clone, Copy)]
struct Item {
    location: Location,
    /// The body is its own.
    parent: usize,
    /// How many elements it is, with those in it.
    size: usize,
    id: Atom,
    /// Its tag and `type`. Elements of different kinds are never paired.
    kind: u64,
    /// Its attributes.
    start_tag: u64,
    /// Its content.
    whole: u64,
    /// The sibling before it, be that text.
    setting: u64,
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Outline {
    /// Of a document that has been built, and not yet bound or set up.
    pub fn of(dom: &Dom, root: NodeId) -> Self {
        let mut outline = Self(Vec::new());
        outline.add(dom, root, 0, 0);
        outline
    }

    /// Returns the hash of the whole node.
    fn add(&mut self, dom: &Dom, id: NodeId, parent: usize, before: u64) -> u64 {
        let Some(node) = dom.get(id) else { return 0 };
        if node.is_text() {
            return hash(node.text().trim_ascii());
        }
        let kind = hash((node.tag(), node.attribute(Atom::TYPE)));
        let names = hash((kind, node.id(), node.classes()));
        let start_tag = node.plain_attributes().fold(names, |sum, attribute| hash((sum, attribute)));
        let (index, location) = (self.0.len(), node.location());
        self.0.push(Item { location, parent, size: 1, id: node.id(), kind, start_tag, whole: 0, setting: 0 });
        let (mut whole, mut last) = (start_tag, 0);
        for &child in node.children() {
            last = self.add(dom, child, index, last);
            whole = hash((whole, last));
        }
        self.0[index] = Item { size: self.0.len() - index, whole, setting: hash((before, whole)), ..self.0[index] };
        whole
    }

    /// Where each element that is still there has gone in the `new` markup.
    pub fn moves_to(&self, new: &Self) -> FxHashMap<Location, Location> {
        let sides = [&self.0[..], &new.0[..]];
        let mut pairing = Pairing { sides, partners: sides.map(|items| vec![None; items.len()]) };
        pairing.pair(0, 0);
        pairing.everywhere(Among::Repeats, |item| (!item.id.is_empty()).then(|| hash((item.kind, item.id))));
        pairing.everywhere(Among::Uniques, |item| Some(item.whole));
        pairing.parents();
        pairing.everywhere(Among::Uniques, |item| Some(item.setting));
        pairing.everywhere(Among::Uniques, |item| Some(item.start_tag));
        pairing.children(&[|item| Some(item.setting), |item| Some(item.whole), |item| Some(item.start_tag)]);
        pairing.everywhere(Among::Repeats, |item| Some(item.whole));
        pairing.children(&[|item| Some(item.start_tag), |item| Some(item.kind)]);
        let pairs = self.0.iter().zip(&pairing.partners[0]);
        pairs.filter_map(|(old, &partner)| Some((old.location, new.0[partner?].location))).collect()
    }
}

/// What two elements must have in common in some round. `None` sits the round out.
type Likeness = fn(&Item) -> Option<u64>;

#[derive(Clone, Copy, PartialEq)]
enum Among {
    /// Only an element that is like no other on its side.
    Uniques,
    /// Like elements too, in their order.
    Repeats,
}

/// Index 0 is the old side, and 1 the new.
struct Pairing<'a> {
    sides: [&'a [Item]; 2],
    partners: [Vec<Option<usize>>; 2],
}

impl Pairing<'_> {
    /// Pairs two elements, and if they are the same throughout, all that is in them.
    fn pair(&mut self, old: usize, new: usize) {
        let (one, other) = (&self.sides[0][old], &self.sides[1][new]);
        let size = if (one.whole, one.size) == (other.whole, other.size) { one.size } else { 1 };
        for (old, new) in (old..).zip(new..).take(size) {
            if self.partners[0][old].is_none() && self.partners[1][new].is_none() {
                (self.partners[0][old], self.partners[1][new]) = (Some(new), Some(old));
            }
        }
    }

    fn round(&mut self, candidates: &[Vec<usize>; 2], among: Among, likeness: Likeness) {
        let mut groups = FxHashMap::<u64, [Vec<usize>; 2]>::default();
        for (side, indices) in candidates.iter().enumerate() {
            for &index in indices.iter().rev().filter(|&&index| self.partners[side][index].is_none()) {
                likeness(&self.sides[side][index]).inspect(|&key| groups.entry(key).or_default()[side].push(index));
            }
        }
        for &old in &candidates[0] {
            if let Some([olds, news]) = likeness(&self.sides[0][old]).and_then(|key| groups.get_mut(&key))
                && self.partners[0][old].is_none()
                && (among == Among::Repeats || olds.len() == 1 && news.len() == 1)
                && let Some(new) = std::iter::from_fn(|| news.pop()).find(|&new| self.partners[1][new].is_none())
            {
                self.pair(old, new);
            }
        }
    }

    fn everywhere(&mut self, among: Among, likeness: Likeness) {
        self.round(&self.sides.map(|items| (0..items.len()).collect()), among, likeness);
    }

    /// From the leaves up, pairs the parents of partners, if their start tags agree.
    fn parents(&mut self) {
        let [olds, news] = self.sides;
        for (index, old) in olds.iter().enumerate().rev() {
            if let Some(parent) = self.partners[0][index].map(|new| news[new].parent)
                && self.partners[0][old.parent].is_none()
                && self.partners[1][parent].is_none()
                && olds[old.parent].start_tag == news[parent].start_tag
            {
                self.pair(old.parent, parent);
            }
        }
    }

    /// From the body down, pairs the children of partners.
    fn children(&mut self, likenesses: &[Likeness]) {
        for old in 0..self.sides[0].len() {
            let Some(new) = self.partners[0][old] else { continue };
            let candidates = [self.single_children(0, old), self.single_children(1, new)];
            if !candidates.iter().any(Vec::is_empty) {
                likenesses.iter().for_each(|&likeness| self.round(&candidates, Among::Repeats, likeness));
            }
        }
    }

    fn single_children(&self, side: usize, parent: usize) -> Vec<usize> {
        let items = self.sides[side];
        let children = std::iter::successors(Some(parent + 1), |&child| Some(child + items.get(child)?.size));
        let children = children.take_while(|&child| child < parent + items[parent].size);
        children.filter(|&child| self.partners[side][child].is_none()).collect()
    }
}
