//! The `snapshot` step: a picture and the boxes.

use footlight::paint::ImageError;
use footlight::{Image, Snapshot};

use super::Host;
use super::player::{Player, Result};
use super::step::Shot;
use super::targets::shown;

/// A small picture's pixel is the mean of up to this many each way. With one, thin lines and glyphs would hit or miss it
/// as each rasteriser rounds.
const MAX_SAMPLES: u32 = 2;

impl<H: Host> Player<'_, H> {
    pub async fn snapshot(&mut self, shot: &Shot) -> Result<()> {
        // The first frame may move something under the pointer; the second finds it.
        self.frame(0.0).await?;
        self.frame(0.0).await?;
        if shot.picture {
            let size = self.size.map(|side| (side as f32 * shot.scale).round().max(1.0) as u32);
            let samples = ((1.0 / shot.scale) as u32).clamp(1, MAX_SAMPLES);
            let drawn = self.host.capture(self.runtime.display_list_mut(), size.map(|side| side * samples)).await?;
            let png = shrink(drawn, samples).and_then(|picture| picture.to_png()).map_err(|error| error.to_string())?;
            self.host.write(&self.scenario.file_name(&shot.name, "png"), png).await?;
        }
        if shot.boxes {
            let mut all = Snapshot { focus: String::new(), elements: Vec::new() };
            for document in shown(&self.runtime).into_iter().rev() {
                let Snapshot { focus, elements } = self.runtime.snapshot(document)?;
                all.focus = focus;
                all.elements.extend(elements);
            }
            self.write_json(&shot.name, &all).await?;
        }
        Ok(())
    }
}

/// Takes the mean of each square of `samples`, which divides both sides.
fn shrink(image: Image, samples: u32) -> std::result::Result<Image, ImageError> {
    if samples == 1 {
        return Ok(image);
    }
    let (side, row_length, area) = (samples as usize, image.width() as usize * 4, samples * samples);
    let mut pixels = Vec::new();
    for band in image.pixels().chunks_exact(row_length * side) {
        let mut sums = vec![area / 2; row_length / side];
        for row in band.chunks_exact(row_length) {
            for (index, &[r, g, b, a]) in row.as_chunks().0.iter().enumerate() {
                let at = index / side * 4;
                (sums[at], sums[at + 1]) = (sums[at] + r as u32, sums[at + 1] + g as u32);
                (sums[at + 2], sums[at + 3]) = (sums[at + 2] + b as u32, sums[at + 3] + a as u32);
            }
        }
        pixels.extend(sums.into_iter().map(|sum| (sum / area) as u8));
    }
    Image::from_premultiplied(image.width() / samples, image.height() / samples, pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_of_a_small_picture_is_the_mean_of_its_square() {
        let pixels = [0, 10, 200, 200, 20, 30, 200, 200].into_iter().flat_map(|red| [red, 1, 2, 255]);
        let small = shrink(Image::from_premultiplied(4, 2, pixels.collect()).unwrap(), 2).unwrap();
        assert_eq!(small.pixels(), [15, 1, 2, 255, 200, 1, 2, 255]);
    }
}
