//! The picture of a whole animation at one frame: layers, their parents, masks and mattes.
//!
//! Compositions, mattes and parents may refer to each other in circles, and repeaters multiply. [`Fuel`] ends both.

use std::cell::RefCell;

use footlight_paint::{Rect, Vec2};
use footlight_raster::{BlendMode, Brush, Canvas, FillRule, Group, Mark, Picture, Raster, Style, Transform};

use super::contents::{Contents, Drafts};
use super::layer::{Clock, Layer, Mask, Recolor, Source};
use super::paint::solid;
use super::{Animation, Asset};

/// The most work in one frame, counted roughly in vertices.
const MAX_WORK: usize = 1_000_000;
/// How deep compositions, mattes, groups and repeaters nest, all together.
const MAX_DEPTH: usize = 48;

/// The work that is left for this frame.
pub(super) struct Fuel {
    left: usize,
    depth: usize,
}

impl Fuel {
    /// Says whether any is left afterwards.
    pub fn burn(&mut self, work: usize) -> bool {
        self.left = self.left.saturating_sub(work);
        self.left > 0
    }

    /// If this is allowed, [`ascend`](Self::ascend) must follow.
    pub fn descend(&mut self) -> bool {
        let is_allowed = self.burn(if self.depth < MAX_DEPTH { 8 } else { usize::MAX });
        self.depth += usize::from(is_allowed);
        is_allowed
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }
}

thread_local! {
    /// All animations are composed in the same memory, which grows to what the heaviest frame takes.
    static MEMORY: RefCell<(Picture, Drafts)> = RefCell::default();
}

impl Animation {
    /// Says whether the frame was drawn whole.
    pub fn draw(&self, frame: f32, view: Rect, canvas: Canvas, raster: &mut Raster) -> bool {
        MEMORY.with_borrow_mut(|(picture, drafts)| {
            let mut composer = Composer { animation: self, fuel: Fuel { left: MAX_WORK, depth: 0 }, picture, drafts };
            let root = composer.composition(Scope { layers: &self.layers, frame, transform: Transform::identity() });
            let is_whole = raster.draw(composer.picture, &root, view, canvas) && composer.fuel.left > 0;
            picture.clear();
            is_whole
        })
    }
}

struct Composer<'a> {
    animation: &'a Animation,
    fuel: Fuel,
    picture: &'a mut Picture,
    drafts: &'a mut Drafts,
}

/// One use of a composition.
#[derive(Clone, Copy)]
struct Scope<'a> {
    layers: &'a [Layer],
    frame: f32,
    transform: Transform,
}

impl Composer<'_> {
    fn composition(&mut self, scope: Scope) -> Group {
        let mut group = Group::default();
        self.fuel.burn(scope.layers.len());
        for layer in scope.layers.iter().rev().filter(|layer| layer.is_drawn) {
            let mut picture = self.layer(layer, scope);
            picture.blend = layer.blend;
            group.add(picture, self.picture);
        }
        group
    }

    fn layer(&mut self, layer: &Layer, scope: Scope) -> Group {
        let mut opacity = layer.placement.opacity.fraction(scope.frame);
        if !layer.frames.contains(&scope.frame) || opacity <= 0.0 || !self.fuel.descend() {
            return Group::default();
        }
        let family = std::iter::successors(Some(layer), |child| scope.layers.get(child.parent?));
        let lineage = family.take(scope.layers.len()).take_while(|_| self.fuel.burn(4));
        let own = lineage.fold(Transform::identity(), |inner, each| inner.post_concat(each.placement.at(scope.frame)));
        let transform = scope.transform.pre_concat(own);

        let mut group = self.source(&layer.source, scope.frame, transform);
        if let Some(Recolor { color, opacity: own }) = &layer.recolor {
            let mut wash = Group::blended(BlendMode::SourceAtop);
            let (cover, brush) = (self.cover_of(group.bounds()), solid(color, scope.frame, 1.0));
            wash.paint(
                brush.and_then(|brush| self.picture.rectangle(cover, Transform::identity(), brush)),
                self.picture,
            );
            group.add(wash, self.picture);
            opacity *= own.number(scope.frame, 1.0);
        }
        if !group.is_empty() && !layer.masks.is_empty() {
            group.add(self.masks(&layer.masks, scope.frame, transform, group.bounds()), self.picture);
        }
        if let Some(matte) = layer.matte.as_ref().filter(|_| !group.is_empty()) {
            let mut stencil = self.layer(&scope.layers[matte.layer], scope);
            stencil.blend = if matte.is_inverted { BlendMode::DestinationOut } else { BlendMode::DestinationIn };
            stencil.is_luminance = matte.is_luminance;
            group.add(stencil, self.picture);
        }
        group.opacity = opacity;
        self.fuel.ascend();
        group
    }

    fn source(&mut self, source: &Source, frame: f32, transform: Transform) -> Group {
        let mut group = Group::default();
        match source {
            Source::Nothing => {}
            Source::Shapes(shapes) => {
                let Self { fuel, picture, drafts, .. } = self;
                group = Contents { frame, fuel, picture, drafts }.group(shapes, transform);
            }
            Source::Solid(color, size) => {
                let mark = self.picture.rectangle(Rect::new(Vec2::ZERO, *size), transform, Brush::Solid(*color));
                group.paint(mark, self.picture);
            }
            Source::Image { asset } => {
                if let Asset::Image(image, size) = &self.animation.assets[*asset] {
                    let (whole, scale) = (Rect::new(Vec2::ZERO, image.size()), (size / image.size()).min_element());
                    let margin = (size - image.size() * scale) / 2.0;
                    let transform = transform.pre_translate(margin.x, margin.y).pre_scale(scale, scale);
                    group.paint(self.picture.rectangle(whole, transform, Brush::Image(image.clone())), self.picture);
                }
            }
            Source::Composition { asset, size, clock } => {
                let frame = match clock {
                    Clock::Shifted { start, stretch } => (frame - start) / stretch,
                    Clock::Remapped(seconds) => seconds.number(frame, 0.0) * self.animation.timeline.rate as f32,
                };
                if let Asset::Composition(layers) = &self.animation.assets[*asset] {
                    group = self.composition(Scope { layers, frame, transform });
                }
                if size.min_element() > 0.0 {
                    group.clip(
                        Rect::new(Vec2::ZERO, *size),
                        transform,
                        Rect::new(Vec2::ZERO, self.animation.size),
                        self.picture,
                    );
                }
            }
        }
        group
    }

    /// Well around what can be seen of `bounds`, so that its own soft edge touches none of that.
    fn cover_of(&self, bounds: Rect) -> Rect {
        bounds.intersect(Rect::new(Vec2::ZERO, self.animation.size)).expand(self.animation.size.max_element())
    }

    /// What a layer's masks together keep of its `bounds`.
    fn masks(&mut self, masks: &[Mask], frame: f32, transform: Transform, bounds: Rect) -> Group {
        let everything = self.cover_of(bounds);
        let everything = |picture: &mut Picture| picture.rectangle(everything, Transform::identity(), Brush::OPAQUE);
        let mut kept = Group::blended(BlendMode::DestinationIn);
        if masks
            .first()
            .is_some_and(|first| matches!(first.blend, BlendMode::DestinationIn | BlendMode::DestinationOut))
        {
            kept.paint(everything(self.picture), self.picture);
        }
        for mask in masks {
            let contours = self.drafts.fresh_contours();
            let contour = mask.outline.at(frame, contours);
            if !self.fuel.burn(32 + contours.vertex_count(contour.clone())) {
                break;
            }
            let path = self.picture.path(|segments| contours.trace(contour, Transform::identity(), segments));
            let mut area = Group::blended(BlendMode::DestinationOut);
            let mark = path.map(|path| Mark::new(path, transform, Style::Fill(FillRule::Winding), Brush::OPAQUE, 1.0));
            area.paint(mark, self.picture);
            if mask.is_inverted {
                let hole = std::mem::take(&mut area);
                area.paint(everything(self.picture), self.picture);
                area.add(hole, self.picture);
            }
            (area.blend, area.opacity) = (mask.blend, mask.opacity.fraction(frame));
            kept.add(area, self.picture);
        }
        kept
    }
}
