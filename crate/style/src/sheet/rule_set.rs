//! The rules of a document's sheets that the media selects, indexed for matching.

use std::cell::OnceCell;
use std::rc::Rc;

use footlight_project::Atom;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::invalidation::{Invalidation, Invalidations};
use super::{Block, FontFace, Keyframes, Media, Rule, Sprite, StyleSheet};
use crate::selector::{Element, Feature, PseudoElement, Selector, names};
use crate::{Declarations, Value};

/// A summary of the tags, ids and classes of an element's ancestors, which rules out most selectors at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct AncestorFilter(u128);

impl AncestorFilter {
    /// Adds the tag, id or a class of an ancestor.
    #[inline]
    pub fn insert(&mut self, name: Feature) {
        // Atoms are numbered in a row, so a document's names seldom share a bit.
        if let Feature::Tag(atom) | Feature::Class(atom) | Feature::Id(atom) = name {
            self.0 |= 1 << (atom.index() % u128::BITS);
        }
    }

    fn required_by(selector: &Selector) -> Self {
        let mut filter = Self::default();
        let ancestors = selector.compounds().filter(|(combinator, _)| combinator.is_some_and(|c| !c.is_sibling()));
        ancestors.flat_map(|(_, tests)| names(tests)).for_each(|name| filter.insert(name));
        filter
    }
}

/// One selector of one rule.
#[derive(Debug)]
struct Entry {
    ancestors: AncestorFilter,
    /// Whether its sheet is overriding, and its specificity.
    strength: (bool, u32),
    /// Indices of the active block, the rule in it, and the selector in that.
    place: [usize; 3],
    pseudo_element: Option<PseudoElement>,
    follows_lineage: bool,
}

/// Numbers for selectors, from the weakest to the strongest.
pub type Matches = SmallVec<[u32; 8]>;

/// What styles a document under one state of the media.
#[derive(Debug, Default)]
pub struct RuleSet {
    sheets: Vec<Rc<StyleSheet>>,
    /// The sheet and the block in it, for each block whose query matches.
    active: Vec<(usize, usize)>,
    /// From the weakest to the strongest.
    entries: Vec<Entry>,
    /// Indices of entries, by the name that their subject must have.
    by_key: FxHashMap<Option<Feature>, SmallVec<[u32; 2]>>,
    /// The ids that selectors name, other than in `:not()` and its like.
    ids: FxHashSet<Atom>,
    sprites: FxHashMap<Atom, Sprite>,
    uses_viewport: bool,
    /// For attributes and pseudo-classes, and for names. Many documents change only the first.
    invalidations: [OnceCell<Invalidations>; 2],
}

fn active_blocks(sheets: &[Rc<StyleSheet>], media: &Media) -> impl Iterator<Item = (usize, usize)> {
    sheets.iter().enumerate().flat_map(move |(sheet_index, sheet)| {
        let matching = sheet.blocks.iter().enumerate().filter(|(_, block)| block.query.matches(media));
        matching.map(move |(block_index, _)| (sheet_index, block_index))
    })
}

impl RuleSet {
    /// Combines `sheets`, of which later ones win ties.
    pub fn new(sheets: Vec<Rc<StyleSheet>>, media: &Media) -> Self {
        let set = Self { active: active_blocks(&sheets, media).collect(), sheets, ..Self::default() };
        let mut entries =
            Vec::with_capacity(set.blocks().flat_map(|block| &block.rules).map(|rule| rule.selectors.0.len()).sum());
        for (block_index, block) in set.blocks().enumerate() {
            for (rule_index, rule) in block.rules.iter().enumerate() {
                entries.extend(rule.selectors.0.iter().enumerate().map(|(index, selector)| Entry {
                    ancestors: AncestorFilter::required_by(selector),
                    strength: (set.sheets[set.active[block_index].0].overriding, selector.specificity()),
                    place: [block_index, rule_index, index],
                    pseudo_element: selector.pseudo_element(),
                    follows_lineage: selector.follows_lineage(),
                }));
            }
        }
        entries.sort_by_key(|entry| entry.strength);
        let (mut by_key, mut ids) = (FxHashMap::<_, SmallVec<_>>::default(), FxHashSet::default());
        for (selector, index) in entries.iter().map(|entry| set.selector(entry)).zip(0..) {
            by_key.entry(selector.key()).or_default().push(index);
            ids.extend(names(&selector.0).filter_map(|name| if let Feature::Id(id) = name { Some(id) } else { None }));
        }
        let sprites = set.blocks().flat_map(|block| block.sprites.iter().copied()).collect();
        let uses_viewport = set.blocks().any(Block::uses_viewport);
        Self { entries, by_key, ids, sprites, uses_viewport, ..set }
    }

    /// The same sheets under `media`, if that selects other rules.
    pub fn for_media(&self, media: &Media) -> Option<Self> {
        let unchanged = active_blocks(&self.sheets, media).eq(self.active.iter().copied());
        (!unchanged).then(|| Self::new(self.sheets.clone(), media))
    }

    fn block(&self, index: usize) -> &Block {
        let (sheet, block) = self.active[index];
        &self.sheets[sheet].blocks[block]
    }

    fn blocks(&self) -> impl DoubleEndedIterator<Item = &Block> {
        (0..self.active.len()).map(|index| self.block(index))
    }

    fn rule(&self, entry: &Entry) -> &Rule {
        &self.block(entry.place[0]).rules[entry.place[1]]
    }

    fn selector(&self, entry: &Entry) -> &Selector {
        &self.rule(entry).selectors.0[entry.place[2]]
    }

    /// The selectors that match `element`.
    pub fn matching(&self, element: impl Element, ancestors: AncestorFilter) -> Matches {
        self.narrow(&self.candidates(element, ancestors), element, None)
    }

    /// The selectors that may match `element` or its generated boxes. They are the same for any element with the same
    /// lineage: the same tags, classes, pseudo-classes and [tested ids](Self::tests_id), on itself and each ancestor.
    pub fn candidates(&self, element: impl Element, ancestors: AncestorFilter) -> Matches {
        let mut found = Matches::new();
        let mut try_rules = |key| {
            for &index in self.by_key.get(&key).into_iter().flatten() {
                let entry = &self.entries[index as usize];
                if entry.ancestors.0 & !ancestors.0 == 0
                    && (!entry.follows_lineage || self.selector(entry).matches(element))
                {
                    found.insert(found.partition_point(|&weaker| weaker < index), index);
                }
            }
        };
        try_rules(None);
        element.names(|name| try_rules(Some(name)));
        found
    }

    /// Those of an element's candidates that match it, or one of its generated boxes.
    pub fn narrow(&self, candidates: &[u32], element: impl Element, which: Option<PseudoElement>) -> Matches {
        let matches = |&index: &u32| {
            let entry = &self.entries[index as usize];
            entry.pseudo_element == which && (entry.follows_lineage || self.selector(entry).matches(element))
        };
        candidates.iter().copied().filter(matches).collect()
    }

    /// Whether these candidates all match every element that has them, and none is for a generated box.
    pub fn are_certain(&self, candidates: &[u32]) -> bool {
        let mut entries = candidates.iter().map(|&index| &self.entries[index as usize]);
        entries.all(|entry| entry.follows_lineage && entry.pseudo_element.is_none())
    }

    /// Whether having this id can give an element, or one inside it, other candidates.
    pub fn tests_id(&self, id: Atom) -> bool {
        self.ids.contains(&id)
    }

    /// Where the rule is that one of the numbers from [`RuleSet::matching`] stands for.
    pub fn place(&self, matched: u32) -> Option<super::RulePlace> {
        let entry = self.entries.get(matched as usize)?;
        let (sheet, media) = (self.active[entry.place[0]].0, self.block(entry.place[0]).start);
        Some(super::RulePlace { sheet, media, rule: self.rule(entry).start })
    }

    /// The declarations that win among the rules that [`RuleSet::matching`] gave.
    pub fn cascade(&self, matched: &[u32]) -> Declarations {
        let mut declarations = Declarations::default();
        let entries = matched.iter().filter_map(|&index| self.entries.get(index as usize));
        entries.for_each(|entry| declarations.merge(&self.rule(entry).declarations));
        declarations
    }

    /// The ways in which gaining or losing `feature` can change what matches, ordered by reach and then by target.
    pub fn invalidations(&self, feature: Feature) -> &[Invalidation] {
        let build = || {
            let mut invalidations = Invalidations::new(feature.is_name());
            self.entries.iter().for_each(|entry| invalidations.add(self.selector(entry)));
            invalidations
        };
        self.invalidations[usize::from(feature.is_name())].get_or_init(build).get(feature)
    }

    /// Whether any rule has a length in `vw` or `vh`.
    pub fn uses_viewport(&self) -> bool {
        self.uses_viewport
    }

    /// Every class that a rule tests, from the weakest rule to the strongest.
    pub fn class_tests(&self) -> Vec<super::ClassTest> {
        let mut tests = Vec::new();
        for entry in &self.entries {
            self.selector(entry).class_tests(&self.rule(entry).declarations, &mut tests);
        }
        tests
    }

    /// The names of its sprites, in no order.
    pub fn sprite_names(&self) -> Vec<Atom> {
        self.sprites.keys().copied().collect()
    }

    /// Every `@font-face` rule, whatever media it is for.
    pub fn font_faces(&self) -> impl Iterator<Item = &FontFace> {
        self.sheets.iter().flat_map(|sheet| &sheet.blocks).flat_map(|block| &block.font_faces)
    }

    /// The sprite of this name that was declared last.
    pub fn sprite(&self, name: Atom) -> Option<Sprite> {
        self.sprites.get(&name).copied()
    }

    /// The `@keyframes` rule of this name that was declared last.
    pub fn keyframes(&self, name: Atom) -> Option<&Keyframes> {
        self.blocks().flat_map(|block| &block.keyframes).rfind(|rule| rule.0 == name).map(|rule| &rule.1)
    }

    pub(crate) fn decorator(&self, name: Atom) -> Option<&Value> {
        self.blocks().flat_map(|block| &block.decorators).rfind(|rule| rule.0 == name).map(|rule| &rule.1)
    }

    /// The first name in a value of `decorator` or `mask-image` that has no `@decorator`.
    pub fn missing_decorator(&self, value: &Value) -> Option<Atom> {
        value.items().iter().find_map(|layer| match layer.item(0) {
            Value::Text(text) if self.decorator(text.name).is_none() => Some(text.name),
            _ => None,
        })
    }

    /// A value of `decorator` or `mask-image` with each `@decorator` written out, or the name that has no rule.
    pub fn expand_decorators(&self, value: &Value) -> Result<Value, Atom> {
        let expand = |layer: &Value| match layer.item(0) {
            Value::Text(text) => {
                let call = self.decorator(text.name).ok_or(text.name)?;
                Ok(Value::Spaced([call.clone(), layer.item(1).clone()].into()))
            }
            _ => Ok(layer.clone()),
        };
        value.items().iter().map(expand).collect::<Result<_, _>>().map(Value::Commas)
    }
}

impl Block {
    fn uses_viewport(&self) -> bool {
        self.rules.iter().any(|rule| rule.declarations.uses_viewport())
            || self.decorators.iter().any(|(_, call)| call.uses_viewport())
    }
}
