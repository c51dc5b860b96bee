//! The questions that a box was asked, and its answers.
//!
//! Nothing is evicted while the pass that used it runs: nested boxes ask again and again, and a cache with a fixed
//! number of slots makes that exponential. Answers that a later pass has no use for are dropped on its first miss.
//!
//! Where each level of a nest asks at sizes of its own, as percentages can make it, the questions themselves multiply.
//! So one pass measures a box only so often, and estimates from then on. A box is always placed exactly.

use std::rc::Rc;

use footlight_paint::{Edges, Vec2};

use crate::flow::FloatBox;
use crate::pass::Mode;
use crate::{BoxModel, NodeId};

/// How often one pass measures a box, and how often it finds its intrinsic width.
const MAX_MEASURES: usize = 64;

/// All that a box's content depends on, apart from its own subtree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Query {
    /// With no margins, which only move the box.
    pub model: BoxModel,
    /// The height of the box's containing block, for the items of an auto-height flex container.
    pub outer_height: Option<f32>,
    /// How much wider than the box a flex container's items find it. It may have been given a width outside its own
    /// limits, which they still go by.
    pub extra_width: f32,
    /// Whether it is a plain block in flow, which floats enter and leave.
    pub shares_floats: bool,
    /// An ancestor only wants to know whether the box reaches this far down, so the rest need not be measured.
    pub give_up_below: f32,
}

impl Query {
    pub fn new(model: &BoxModel) -> Self {
        Self {
            model: BoxModel { margin: Edges::ZERO, ..*model },
            outer_height: None,
            extra_width: 0.0,
            shares_floats: false,
            give_up_below: f32::INFINITY,
        }
    }
}

/// All that a parent may know of a box. Positions are from the corner of its border box.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Answer {
    /// The size of the border box.
    pub size: Vec2,
    /// How far the box and its visible overflow reach.
    pub reach: Vec2,
    pub baseline: Option<Baseline>,
    /// The content width that it needs with no line broken. Only [`Mode::Intrinsic`] gives it.
    pub max_content: f32,
    /// Whether the content would come out the same if an auto height were fixed at what it came to.
    pub ignores_height: bool,
    pub escaping: Option<Rc<Escaping>>,
}

/// The baseline of a box's last line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Baseline {
    pub y: f32,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Line,
    /// A line in a block that keeps its floats to itself. RmlUi forgets where such a block is, and hands its baseline
    /// up as if the block stood at the top of the box that holds the floats around it.
    IsolatedLine,
    /// The first flex item or cell that has a line. It aligns the container, and goes no further up.
    Item,
}

impl Answer {
    /// The baseline that the box hands up to its parent.
    pub fn last_line(&self) -> Option<Baseline> {
        self.baseline.filter(|baseline| baseline.source != Source::Item)
    }
}

/// The descendants that a box leaves for an ancestor to deal with.
#[derive(Debug, PartialEq)]
pub(crate) struct Escaping {
    pub floats: Vec<FloatBox>,
    pub absolutes: Vec<NodeId>,
}

/// What a box's content came to, where that would be the same in a box of any other height.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    pub height: f32,
    pub reach: Vec2,
    /// The content width from which on any width gives this too; infinite if there is none.
    pub from_width: f32,
}

pub(crate) struct Entry {
    pub query: Query,
    /// `Place` only for the one entry that the box's descendants now reflect.
    pub mode: Mode,
    pub answer: Answer,
    settled: Option<Settled>,
    computed: u64,
    used: u64,
}

impl Entry {
    fn serves(&self, mode: Mode) -> bool {
        match mode {
            Mode::Intrinsic | Mode::Place => self.mode == mode,
            Mode::Measure | Mode::Likely => self.mode != Mode::Intrinsic,
        }
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    entries: Vec<Entry>,
    /// The last pass that used an answer which has since been dropped. An ancestor's answer that is no newer than
    /// this may rest on it.
    pub forgotten: u64,
    /// Whether an answer was given without being stored, because floats reached into the box or it was an estimate.
    pub bypassed: bool,
    /// Whether the box is waiting to have its answers checked.
    pub suspect: bool,
}

impl Cache {
    pub fn get(&mut self, query: &Query, mode: Mode, now: u64) -> Option<Answer> {
        let entry = self.entries.iter_mut().find(|entry| entry.serves(mode) && entry.query == *query)?;
        entry.used = now;
        Some(entry.answer.clone())
    }

    /// An answer made from that for the nearest width, if this pass has measured the box too often.
    pub fn estimate(&mut self, query: &Query, mode: Mode, now: u64) -> Option<Answer> {
        let measures = self.entries.iter().filter(|entry| entry.used == now && entry.serves(mode));
        if mode == Mode::Place || self.entries.len() < MAX_MEASURES || measures.clone().count() < MAX_MEASURES {
            return None;
        }
        let (model, distance) = (&query.model, |entry: &Entry| (entry.query.model.width - query.model.width).abs());
        let Entry { query: near, answer, .. } = measures.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let height = model.used_height(answer.size.y - near.model.edges().vertical());
        let size = Vec2::new(model.width, height) + model.edges().size();
        let estimate =
            Answer { size, reach: size + answer.reach - answer.size, ignores_height: false, ..answer.clone() };
        self.bypassed = true;
        Some(estimate)
    }

    /// Content that was worked out for another size, and holds for `query` too; and the mode to go on in.
    pub fn get_settled(&mut self, query: &Query, mode: Mode, now: u64) -> Option<(Settled, Option<Baseline>, Mode)> {
        let (entry, settled) = self.entries.iter_mut().find_map(|entry| {
            let settled = entry.settled.filter(|_| mode != Mode::Intrinsic && entry.serves(mode))?;
            let (old, new) = (&entry.query, query);
            let holds = (old.model.width == new.model.width || new.model.width >= settled.from_width)
                && old.model.edges().top_left() == new.model.edges().top_left()
                && (old.shares_floats, old.give_up_below) == (new.shares_floats, new.give_up_below);
            holds.then_some((entry, settled))
        })?;
        if mode == Mode::Measure {
            // The box stays as it was placed, and that entry may yet serve to place it.
            entry.used = now;
        }
        Some((settled, entry.answer.baseline, if mode == Mode::Likely { entry.mode } else { mode }))
    }

    pub fn insert(&mut self, query: Query, mode: Mode, answer: Answer, settled: Option<Settled>, now: u64) {
        if mode == Mode::Place {
            self.unplace();
        }
        let intrinsic = mode == Mode::Intrinsic;
        self.entries.retain(|entry| {
            // A max-content width outlives any number of changes of size.
            if (entry.mode == Mode::Intrinsic) != intrinsic {
                return true;
            }
            if entry.query == query {
                return false;
            }
            if entry.used != now {
                self.forgotten = self.forgotten.max(entry.used);
            }
            entry.used == now
        });
        // Most boxes are asked one question or two.
        self.entries.reserve_exact(usize::from(self.entries.len() < 2));
        self.entries.push(Entry { query, mode, answer, settled, computed: now, used: now });
    }

    /// Notes that the descendants were placed for some other query.
    pub fn unplace(&mut self) {
        self.entries.iter_mut().filter(|entry| entry.mode == Mode::Place).for_each(|entry| entry.mode = Mode::Measure);
    }

    pub fn clear(&mut self) {
        self.bypassed = false;
        self.entries.clear();
    }

    /// Empties the cache into `asked`.
    pub fn take(&mut self, asked: &mut Vec<Entry>) {
        asked.append(&mut self.entries);
        self.clear();
    }

    /// The pass that computed the oldest answer.
    pub fn oldest(&self) -> Option<u64> {
        self.entries.iter().map(|entry| entry.computed).min()
    }

    /// Whether the stored answers are all that the parent has seen of the box, so that checking them is enough.
    pub fn is_complete(&self) -> bool {
        !self.bypassed && self.entries.iter().any(|entry| entry.mode == Mode::Place)
    }
}
