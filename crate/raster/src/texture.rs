//! An image with smaller copies of itself, made when first needed, so that drawing it small skips none of its pixels.

use std::cell::OnceCell;
use std::rc::Rc;

use footlight_paint::{Image, Vec2};

/// An image to paint with.
pub struct Texture {
    image: Image,
    /// `None` if it is a single pixel already.
    half: OnceCell<Option<Rc<Texture>>>,
}

impl Texture {
    /// Brushes share it.
    pub fn new(image: Image) -> Rc<Self> {
        Rc::new(Self { image, half: OnceCell::new() })
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        self.image.size()
    }

    pub(crate) fn id(&self) -> u64 {
        self.image.id()
    }

    /// The copy to filter when one of its own pixels is drawn `scale` pixels wide.
    pub(crate) fn for_scale(&self, scale: f32) -> &Self {
        if scale > 0.5 {
            return self;
        }
        self.half
            .get_or_init(|| halved(&self.image).map(Self::new))
            .as_ref()
            .map_or(self, |half| half.for_scale(2.0 * scale))
    }

    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        self.image.pixels().as_chunks().0
    }
}

fn halved(image: &Image) -> Option<Image> {
    let (right, bottom) = Some((image.width() - 1, image.height() - 1)).filter(|&corner| corner != (0, 0))?;
    let (width, height) = (right / 2 + 1, bottom / 2 + 1);
    let mean = |index: u32| {
        let (x, y) = (index % width * 2, index / width * 2);
        let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let block = block.map(|(x, y)| image.pixel(x.min(right), y.min(bottom)).unwrap_or_default());
        [0, 1, 2, 3].map(|channel| ((block.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() + 2) / 4) as u8)
    };
    Image::from_premultiplied(width, height, (0..width * height).flat_map(mean).collect()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_holds_the_mean_of_what_it_stands_for() {
        let texture =
            Texture::new(Image::from_premultiplied(4, 1, [[200; 4], [0; 4], [0; 4], [0; 4]].concat()).unwrap());
        assert_eq!(texture.for_scale(0.6).size(), Vec2::new(4.0, 1.0));
        assert_eq!(texture.for_scale(0.0).image.pixels(), [50; 4]);
    }
}
