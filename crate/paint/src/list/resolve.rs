//! A display list with every index looked up and all that is out of sight left out. It depends on the picture alone,
//! not on where things were stored or how much was culled, so two lists can be compared.

use super::{Clip, Command, DisplayList, Effect, Fill, Quad, Shape, Stop};
use crate::atlas::{Texels, Texture};
use crate::{Filter, Projection, Rect};
use glam::{Mat3, Mat4, Vec2, Vec3};
use std::hash::Hasher;

/// A quad that may show, with all that decides its look.
#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedQuad {
    /// Its rectangle, before the transform.
    pub rect: Rect,
    /// What fills it. An image's texels are counted from the corner of its limit, and its texture is page 0.
    pub shape: Shape,
    /// A hash of the texels within an image's limit.
    pub texels: Option<u64>,
    /// A gradient's colours.
    pub stops: Vec<Stop>,
    /// To the viewport.
    pub transform: Mat4,
    /// Each clip, with no rows named, and its transform; innermost first.
    pub clips: Vec<(Clip, Mat4)>,
    /// The area and filters of each layer that it is in, outermost first, and then of its own backdrop.
    pub effects: Vec<(Rect, Vec<Filter>)>,
    /// Whether it belongs to the innermost layer's mask.
    pub is_mask: bool,
    /// Multiplies colour and alpha.
    pub opacity: f32,
}

impl DisplayList {
    /// The quads that reach into the viewport and into each of their clips' rectangles, back to front.
    pub fn resolve(&self) -> Vec<ResolvedQuad> {
        let describe = |effect: &Effect| (self.effect_area(effect), self.filters(effect).to_vec());
        let (mut resolved, mut layers, mut is_mask) = (Vec::new(), Vec::new(), false);
        for command in &self.commands {
            match command {
                Command::BeginLayer { layer, .. } => layers.push(layer),
                Command::BeginMask => is_mask = true,
                Command::EndLayer => (_, is_mask) = (layers.pop(), false),
                _ => {}
            }
            let (quads, backdrop) = match command {
                Command::Draw { quads, .. } => (quads.clone(), None),
                Command::Backdrop(backdrop) | Command::BeginLayer { backdrop: Some(backdrop), .. } => {
                    (backdrop.quad..backdrop.quad + 1, Some(backdrop))
                }
                _ => continue,
            };
            for quad in quads.filter_map(|row| self.resolve_quad(&self.order[row as usize])) {
                let effects = layers.iter().copied().chain(backdrop).map(describe).collect();
                resolved.push(ResolvedQuad { effects, is_mask, ..quad });
            }
        }
        resolved
    }

    /// The clip at row `index` and those around it, innermost first.
    pub fn clip_chain(&self, mut index: u32) -> impl Iterator<Item = &Clip> {
        std::iter::from_fn(move || {
            let clip = self.clips.get(index as usize).filter(|clip| clip.parent < index)?;
            index = clip.parent;
            Some(clip)
        })
    }

    fn resolve_quad(&self, quad: &Quad) -> Option<ResolvedQuad> {
        let primitive = self.primitives.get(quad.primitive as usize)?;
        let placement = self.placements.get(quad.placement as usize)?;
        let transform = |index: u32| self.transforms.get(index as usize).copied();
        let clips = self
            .clip_chain(placement.clip)
            .map(|clip| Some((Clip { transform: 0, parent: 0, ..*clip }, transform(clip.transform)?)));
        let mut quad = ResolvedQuad {
            rect: primitive.rect().translate(placement.offset),
            shape: primitive.shape(),
            texels: None,
            effects: Vec::new(),
            is_mask: false,
            stops: self.stops(quad.primitive).collect(),
            transform: transform(placement.transform)?,
            clips: clips.collect::<Option<_>>()?,
            opacity: *self.opacities.get(placement.opacity as usize)?,
        };
        if !quad.is_in_sight(self.size) {
            return None;
        }
        if let Shape::Image { source, limit, .. } = &mut quad.shape {
            *source = source.translate(-limit.min);
        }
        if let Shape::Image { texture, limit, .. } | Shape::Fill(Fill::Pattern { texture, limit, .. }) = &mut quad.shape
        {
            quad.texels = Some(hash(match *texture {
                Texture::Page(index) => self.atlas.pages().get(index as usize)?.within(*limit)?,
                Texture::Tile(index) => self.atlas.tiles().get(index as usize)?.texels(),
            }));
            (*texture, *limit) = (Texture::Page(0), limit.translate(-limit.min));
        }
        Some(quad)
    }
}

impl ResolvedQuad {
    /// Cuts the quad, in its own plane, by each edge of the viewport and of its clips.
    fn is_in_sight(&self, viewport: Vec2) -> bool {
        let mut polygon = self.rect.corners().to_array().to_vec();
        let clips =
            self.clips.iter().filter(|(clip, _)| clip.inverse == 0).map(|&(clip, transform)| (clip.rect, transform));
        for (Rect { min, max }, transform) in clips.chain([(Rect::new(Vec2::ZERO, viewport), Mat4::IDENTITY)]) {
            let Some(from_screen) = Projection::new(&transform).inverse() else { return false };
            let Mat3 { x_axis: x, y_axis: y, z_axis: w } =
                (from_screen.0 * Projection::new(&self.transform).0).transpose();
            // Rounding must not decide about a quad that only touches an edge.
            let (min, max) = (min + 0.01, max - 0.01);
            for edge in [x - min.x * w, y - min.y * w, max.x * w - x, max.y * w - y] {
                polygon = keep_positive_side(&polygon, edge);
            }
        }
        !polygon.is_empty() && !self.rect.is_empty()
    }
}

fn keep_positive_side(polygon: &[Vec2], line: Vec3) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (before, after) = (line.dot(from.extend(1.0)), line.dot(to.extend(1.0)));
        if before > 0.0 {
            kept.push(from);
        }
        if (before > 0.0) != (after > 0.0) {
            kept.push(from.lerp(to, before / (before - after)));
        }
    }
    kept
}

fn hash(texels: Texels) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    for row in texels.bytes.chunks(texels.bytes_per_row as usize).take(texels.size[1] as usize) {
        hasher.write(&row[..texels.size[0] as usize * 4]);
    }
    hasher.finish()
}
