//! SVG and Lottie, rasterised at the size of their box.
//!
//! An SVG's pixels are kept in the atlas by file and size, so elements share them. An animation has a surface of its
//! own while it is in view. A picture too large for one texture is drawn in pieces.

use footlight_dom::{Dom, NodeId};
use footlight_paint::{Bitmap, Primitive, Rect, Tile, Vec2};
use footlight_widgets::Artwork;
use slotmap::{Key, KeyData};

use super::Painter;
use crate::scene::{Scene, Sources};

/// A larger box gets a picture of this size, stretched.
const MAX_SIZE: f32 = 2.0 * Tile::MAX_SIZE as f32;

impl Painter<'_> {
    /// An SVG is stretched over `rect`; an animation keeps its shape, centred, as in RmlUi.
    pub(super) fn artwork(&mut self, rect: Rect, artwork: Artwork) {
        let Artwork { graphic, view, frame } = artwork;
        let rect = if frame.is_some() { fitted(view.size(), rect) } else { rect };
        if rect.is_empty() {
            return;
        }
        let size = rect.size().min(Vec2::splat(MAX_SIZE));
        let tint = self.sources.dom.style(self.node).paint.image_color;
        let name = u64::from(graphic.id()) << 29 | (size.x as u64) << 16 | (size.y as u64) << 3;
        for piece in 0..4_u32 {
            let corner = Vec2::new((piece % 2) as f32, (piece / 2) as f32) * Tile::MAX_SIZE as f32;
            let pixels = Rect::new(corner, size.min(corner + Tile::MAX_SIZE as f32));
            if pixels.is_empty() {
                continue;
            }
            let within = |whole: Rect| {
                let [min, max] = [pixels.min, pixels.max].map(|pixel| whole.min + pixel * whole.size() / size);
                Rect::new(min, max)
            };
            let [width, height] = pixels.size().as_uvec2().to_array();
            let check = |is_finished: bool| {
                if !is_finished {
                    self.sources.widgets.vectors.notice_overload(self.node);
                }
            };
            let region = match frame {
                Some(frame) => {
                    let key = (self.node.data().as_ffi(), piece);
                    self.atlas.surface(key, [width, height], [name, frame.to_bits()], |pixels, redrawn| {
                        check(graphic.redraw(frame, within(view), [width, height], pixels, redrawn));
                    })
                }
                None => {
                    // The top bit sets it apart from glyphs.
                    let key = 1 << 63 | name | u64::from(piece) << 1 | u64::from(view != graphic.view(false));
                    self.atlas.bitmap(key, || {
                        let mut pixels = vec![0; (width * height * 4) as usize];
                        check(graphic.draw(0.0, within(view), [width, height], &mut pixels));
                        Some(Bitmap { width, height, offset: Vec2::ZERO, pixels })
                    })
                }
            };
            let source = Rect::new(Vec2::ZERO, pixels.size());
            self.primitives.extend(Primitive::image(within(rect), region.as_slice(), source, tint));
        }
    }
}

/// The largest whole-pixel rectangle of this shape in the middle of `rect`.
fn fitted(shape: Vec2, rect: Rect) -> Rect {
    let size = (shape * (rect.size() / shape).min_element()).round();
    Rect::from_min_size(rect.min + ((rect.size() - size) / 2.0).floor(), size)
}

impl Scene {
    /// Whether an element is in view and not wholly transparent, as of the last update.
    pub fn is_seen(&self, dom: &Dom, node: NodeId) -> bool {
        let mut family = std::iter::successors(Some(node), |&node| dom.get(node)?.parent());
        !self.area_in_sight(node).is_empty() && family.find_map(|node| dom.opacity(node)) != Some(0.0)
    }

    pub(crate) fn free_unused_surfaces(&mut self, sources: &Sources) {
        self.list.atlas.retain_surfaces(|owner| {
            let node = NodeId::from(KeyData::from_ffi(owner));
            self.records.get(node).is_some_and(|record| record.shown.is_some())
                && sources.widgets.vectors.is_animated(node)
        });
    }
}
