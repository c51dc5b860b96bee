//! Paint order. Boxes arrive in tree order, and are sorted by layer within the nearest box that paints as a unit.
//!
//! This is CSS's order but for two things, as in RmlUi: `z-index` applies to any box, and opacity and transforms make
//! no stacking context.

use footlight_style::{ComputedStyle, Display, Float, Position};

/// Back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Below,
    Block,
    ColumnGroup,
    Column,
    RowGroup,
    Row,
    Cell,
    Float,
    Inline,
    Positioned,
    Above,
}

/// Which of its descendants a box keeps directly over itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Holds {
    Nothing,
    /// All but the positioned ones and the stacking contexts.
    Flow,
    Everything,
}

/// A box's place among others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stacking {
    layer: Layer,
    z_index: f32,
    holds: Holds,
}

impl Stacking {
    pub const TEXT: Self = Self::new(Layer::Inline, Holds::Nothing);
    /// Documents keep the order that they are given in.
    pub const DOCUMENT: Self = Self::new(Layer::Positioned, Holds::Everything);

    const fn new(layer: Layer, holds: Holds) -> Self {
        Self { layer, z_index: 0.0, holds }
    }

    /// A flex item or a generated part `is_unit` whatever its `display`.
    #[inline]
    pub fn of(style: &ComputedStyle, is_unit: bool) -> Self {
        if style.is_stacking_context() {
            return match style.paint.z_index.unwrap_or(0.0) {
                z_index if z_index < 0.0 => Self { z_index, ..Self::new(Layer::Below, Holds::Everything) },
                z_index if z_index > 0.0 => Self { z_index, ..Self::new(Layer::Above, Holds::Everything) },
                _ => Self::new(Layer::Positioned, Holds::Everything),
            };
        }
        let (layer, holds_flow) = match style.layout.display {
            Display::TableColumnGroup => (Layer::ColumnGroup, false),
            Display::TableColumn => (Layer::Column, false),
            Display::TableRowGroup => (Layer::RowGroup, false),
            Display::TableRow => (Layer::Row, false),
            _ if style.layout.position != Position::Static => (Layer::Positioned, true),
            _ if style.layout.float != Float::None => (Layer::Float, true),
            Display::TableCell => (Layer::Cell, true),
            Display::Table => (Layer::Block, true),
            Display::Block | Display::FlowRoot | Display::Flex | Display::Grid | Display::None => (Layer::Block, false),
            Display::Inline => (Layer::Inline, false),
            Display::InlineBlock | Display::InlineFlex | Display::InlineGrid | Display::InlineTable => {
                (Layer::Inline, true)
            }
        };
        Self::new(layer, if holds_flow || is_unit { Holds::Flow } else { Holds::Nothing })
    }
}

struct Entry {
    layer: Layer,
    z_index: f32,
    /// Breaks ties, so that sorting is stable without allocating.
    rank: u32,
    shown: u32,
}

/// Indices of shown nodes, on their way into paint order.
#[derive(Default)]
pub(crate) struct PaintOrder(Vec<Entry>);

impl PaintOrder {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the next node in tree order, which is the next that is shown.
    #[inline]
    pub fn open(&mut self, Stacking { layer, z_index, .. }: Stacking) {
        let shown = self.0.len() as u32;
        self.0.push(Entry { layer, z_index, rank: shown, shown });
    }

    /// Says that all the descendants of the node at `shown` have been added.
    #[inline]
    pub fn close(&mut self, shown: u32, stacking: Stacking) {
        if stacking.holds == Holds::Nothing {
            return;
        }
        let inside = &mut self.0[shown as usize + 1..];
        inside.sort_unstable_by(|a, b| {
            a.layer.cmp(&b.layer).then(a.z_index.total_cmp(&b.z_index)).then(a.rank.cmp(&b.rank))
        });
        for (entry, rank) in inside.iter_mut().zip(shown + 1..) {
            entry.rank = rank;
            if stacking.holds == Holds::Everything || (Layer::Block..=Layer::Inline).contains(&entry.layer) {
                (entry.layer, entry.z_index) = (stacking.layer, stacking.z_index);
            }
        }
    }

    pub fn back_to_front(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().map(|entry| entry.shown as usize)
    }
}
