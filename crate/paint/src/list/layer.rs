//! Commands for what one pass of quads cannot draw: filtered and masked layers, backdrops, and the full-screen
//! transition. A back end that ignores them, and the quads of masks, still draws the whole UI, without its effects.

use super::{Command, DisplayList, Placement, Primitive, Span};
use crate::{Corners, Filter, Projection, Rect, Vec2};
use std::hash::Hasher;
use std::ops::Range;

/// Pixels that are filtered and then drawn: a layer's own, or for a backdrop those already below it.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// What is filtered, before the transform and the filters' reach. See [`DisplayList::effect_area`].
    pub area: Rect,
    /// A row of the transforms, for `area`.
    pub transform: u32,
    /// A range of [`DisplayList::filters`], applied in turn.
    pub filters: Range<u32>,
    /// The row of the order whose [`Shape::Window`](super::Shape::Window) shows the result. No batch includes it.
    pub quad: u32,
}

/// The shape in which a full-screen transition reveals the UI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reveal {
    /// Everywhere at once.
    Fade,
    /// Behind an edge slanted like `/`, from the top left.
    DiagonalWipe,
    /// Inside a five-petal flower that grows from the centre.
    Petals,
    /// Inside dots that swell until they merge.
    Dots,
}

/// Multiplies the UI's colour and alpha by a coverage. It touches neither the host's scene nor the overlay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    /// The coverage's shape.
    pub reveal: Reveal,
    /// 0 is exactly hidden and 1 exactly shown.
    pub progress: f32,
}

/// How much a back end should spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Everything is drawn.
    #[default]
    High,
    /// Straight to the target: no layers, filters, masks or backdrops, and transitions are fades.
    Low,
}

/// What [`DisplayList::backdrop`] and [`DisplayList::begin_layer`] filter.
pub struct Filtered<'a> {
    /// From the placement's offset.
    pub area: Rect,
    /// Applied in turn.
    pub filters: &'a [Filter],
    /// Where it is, and what clips it.
    pub placement: Placement,
}

impl DisplayList {
    /// How deep layers nest.
    pub const MAX_LAYER_DEPTH: usize = 8;

    /// What [`Effect::filters`] indexes.
    pub fn filters(&self, effect: &Effect) -> &[Filter] {
        self.filters.get(effect.filters.start as usize..effect.filters.end as usize).unwrap_or_default()
    }

    /// The part of the viewport that an effect reads and writes. Whatever lies outside it is cut off.
    pub fn effect_area(&self, effect: &Effect) -> Rect {
        let project = |transform: u32, rect| {
            self.transforms.get(transform as usize).map_or(rect, |transform| Projection::new(transform).bounds(rect))
        };
        let area = project(effect.transform, effect.area);
        let area = self.filters(effect).iter().fold(area, |area, filter| area.outset(filter.reach()));
        area.intersect(Rect::new(Vec2::ZERO, self.size))
    }

    /// Prepares a backdrop that shows through `window`, a span of one [`Primitive::window`]. Pass it to
    /// [`begin_layer`](Self::begin_layer) or [`draw_backdrop`](Self::draw_backdrop).
    pub fn backdrop(&mut self, window: &Span, filtered: Filtered) -> Effect {
        self.effect(window.start, filtered.placement, &filtered)
    }

    /// Draws a filtered copy of what is below.
    pub fn draw_backdrop(&mut self, backdrop: Effect) {
        self.commands.push(Command::Backdrop(backdrop));
    }

    /// Sends what follows, up to the matching [`end_layer`](Self::end_layer), to a layer, which starts with `backdrop`.
    pub fn begin_layer(&mut self, filtered: Filtered, backdrop: Option<Effect>) {
        let mut window = std::mem::take(&mut self.viewport_window);
        self.store(&mut window, &[Primitive::window(Rect::new(Vec2::ZERO, self.size), Corners::ZERO)]);
        let layer =
            self.effect(window.start, Placement { clip: filtered.placement.clip, ..Placement::default() }, &filtered);
        self.viewport_window = window;
        self.commands.push(Command::BeginLayer { layer, backdrop });
    }

    /// Makes what follows, up to the end of the layer, its mask.
    pub fn begin_mask(&mut self) {
        self.commands.push(Command::BeginMask);
    }

    /// Ends the innermost layer.
    pub fn end_layer(&mut self) {
        self.commands.push(Command::EndLayer);
    }

    /// Feeds `hasher` all that decides the look of a batch, given the same generation of the atlas: for keeping a
    /// layer while it is unchanged. `None` if it shows a host's texture, which can change at any time.
    pub fn hash_batch(&self, quads: Range<u32>, tile: Option<u32>, hasher: &mut impl Hasher) -> Option<()> {
        if let Some(tile) = tile {
            hasher.write_u64(self.atlas.tiles().get(tile as usize).filter(|tile| tile.external().is_none())?.stamp());
        }
        let quads = self.order.get(quads.start as usize..quads.end as usize)?;
        for run in quads.chunk_by(|a, b| a.placement == b.placement) {
            let placement = self.placements.get(run[0].placement as usize)?;
            hasher.write(bytemuck::bytes_of(&placement.offset));
            hasher.write(bytemuck::bytes_of(self.transforms.get(placement.transform as usize)?));
            hasher.write(bytemuck::bytes_of(self.opacities.get(placement.opacity as usize)?));
            for clip in self.clip_chain(placement.clip) {
                hasher.write(bytemuck::bytes_of(&super::Clip { transform: 0, parent: 0, ..*clip }));
                hasher.write(bytemuck::bytes_of(self.transforms.get(clip.transform as usize)?));
            }
            for quad in run {
                hasher.write(bytemuck::bytes_of(self.primitives.get(quad.primitive as usize)?));
            }
        }
        Some(())
    }

    fn effect(&mut self, window: u32, placement: Placement, filtered: &Filtered) -> Effect {
        let first_filter = self.filters.len() as u32;
        self.filters.extend(filtered.filters);
        let placement = self.placements.push(Placement { opacity: 0, ..placement });
        Effect {
            area: filtered.area.translate(filtered.placement.offset),
            transform: filtered.placement.transform,
            filters: first_filter..self.filters.len() as u32,
            quad: self.order.push(super::Quad { primitive: window, placement }),
        }
    }
}
