//! Comparing a snapshot with its golden. The tolerance is for what two software rasterisers differ by, and no more.

use footlight::Image;
use footlight::project::{check_content, decode_text};
use footlight::ProjectPath;
use serde_json::Value;

/// A pixel differs if one of its channels is off by more than this, of 255.
pub const PIXEL_TOLERANCE: u8 = 12;
/// Smaller changes count where they fill an area: if a channel is off by more than this, the same way, in each pixel of
/// a square of [`AREA_SIDE`].
pub const AREA_TOLERANCE: u8 = 1;
/// In pixels.
pub const AREA_SIDE: usize = 4;
/// A box differs if one of its four numbers is off by more than this many pixels.
pub const BOX_TOLERANCE: f64 = 0.1;
/// The most boxes that a summary lists.
const MAX_LISTED: usize = 8;
const MARK: [u8; 4] = [255, 40, 130, 255];

/// How a snapshot differs from its golden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// In words, on one line or more.
    pub summary: String,
    /// For two pictures of one size, a PNG file: the golden, dimmed, with the pixels that differ marked.
    pub picture: Option<Vec<u8>>,
}

impl From<String> for Difference {
    fn from(summary: String) -> Self {
        Self { summary, picture: None }
    }
}

/// Compares two `.png` or two `.json` files that a snapshot wrote. `None` means that they agree.
pub fn compare(file_name: &str, golden: &[u8], actual: &[u8]) -> Option<Difference> {
    if golden == actual {
        return None;
    }
    let compared = match ProjectPath::new(file_name).map(|path| check_content(path, golden)) {
        Ok(Err(cause)) => Err(cause.to_string()),
        _ if file_name.ends_with(".png") => compare_pictures(golden, actual),
        _ => compare_boxes(golden, actual),
    };
    compared.unwrap_or_else(|cause| Some(format!("the golden can't be read: {cause}").into()))
}

fn compare_pictures(golden: &[u8], actual: &[u8]) -> Result<Option<Difference>, String> {
    let [golden, actual] = [golden, actual].map(|file| Image::decode(file).map_err(|cause| cause.to_string()));
    let (golden, actual) = (golden?, actual?);
    let size = |image: &Image| format!("{}x{}", image.width(), image.height());
    if golden.size() != actual.size() {
        return Ok(Some(format!("it is {}, and the golden is {}", size(&actual), size(&golden)).into()));
    }
    let (width, old, new) = (golden.width() as usize, golden.pixels().as_chunks().0, actual.pixels().as_chunks().0);
    let differs = differing_pixels(old, new, width);
    let (mut count, mut most, mut min, mut max) = (0, 0, [usize::MAX; 2], [0; 2]);
    for index in (0..differs.len()).filter(|&index| differs[index]) {
        let (x, y) = (index % width, index / width);
        (count, most) = (count + 1, most.max(distance(old[index], new[index])));
        (min, max) = ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]);
    }
    if count == 0 {
        return Ok(None);
    }
    let dimmed = |[r, g, b, _]: [u8; 4]| [r / 12 + g / 6 + b / 24 + 16; 3];
    let mark = |(&pixel, &differs)| if differs { MARK } else { let [r, g, b] = dimmed(pixel); [r, g, b, 255] };
    let marked = Image::from_premultiplied(golden.width(), golden.height(), old.iter().zip(&differs).flat_map(mark).collect());
    let ([left, top], [right, bottom]) = (min, max);
    let subject = if count == 1 { "1 pixel differs".into() } else { format!("{count} pixels differ") };
    Ok(Some(Difference {
        summary: format!("{subject} by up to {most} of 255, from ({left}, {top}) to ({right}, {bottom})"),
        picture: marked.and_then(|image| image.to_png()).ok(),
    }))
}

fn distance(old: [u8; 4], new: [u8; 4]) -> u8 {
    (0..4).map(|channel| old[channel].abs_diff(new[channel])).fold(0, u8::max)
}

fn differing_pixels(old: &[[u8; 4]], new: &[[u8; 4]], width: usize) -> Vec<bool> {
    // One bit for each channel that has risen, and one for each that has fallen.
    let shift = |(old, new): (&[u8; 4], &[u8; 4])| {
        let bit = |from: u8, to: u8| u8::from(to.saturating_sub(from) > AREA_TOLERANCE);
        (0..3).fold(0, |bits, channel| bits << 2 | bit(old[channel], new[channel]) << 1 | bit(new[channel], old[channel]))
    };
    let shifts = Vec::from_iter(old.iter().zip(new).map(shift));
    let mut differs = Vec::from_iter(old.iter().zip(new).map(|(&old, &new)| distance(old, new) > PIXEL_TOLERANCE));
    for corner in (0..shifts.len()).filter(|&corner| shifts[corner] != 0 && corner % width + AREA_SIDE <= width) {
        let square = (0..AREA_SIDE * AREA_SIDE).map(|cell| corner + cell / AREA_SIDE * width + cell % AREA_SIDE);
        if square.clone().fold(u8::MAX, |shared, index| shared & shifts.get(index).unwrap_or(&0)) != 0 {
            square.for_each(|index| differs[index] = true);
        }
    }
    differs
}

fn compare_boxes(golden: &[u8], actual: &[u8]) -> Result<Option<Difference>, String> {
    let [golden, actual] =
        [golden, actual].map(|file| serde_json::from_str::<Value>(&decode_text(file)).map_err(|cause| cause.to_string()));
    let (golden, actual) = (golden?, actual?);
    let (Some(old), Some(new)) = (golden["elements"].as_array(), actual["elements"].as_array()) else {
        return Err("it has no `elements`".into());
    };
    let mut lines = Vec::new();
    if golden["focus"] != actual["focus"] {
        lines.push(format!("the focus is on {}, not {}", actual["focus"], golden["focus"]));
    }
    // Elements pair up from each end. What is left between has gone or come.
    let is_same = |(old, new): &(&Value, &Value)| name(old) == name(new);
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let ((gone, old_tail), (come, new_tail)) = (old.split_at(old.len() - tail), new.split_at(new.len() - tail));
    lines.extend(gone[head..].iter().map(|old| format!("{} is no longer at {}", name(old), place(old))));
    lines.extend(come[head..].iter().map(|new| format!("{} is new, at {}", name(new), place(new))));
    for (old, new) in old.iter().zip(new).take(head).chain(old_tail.iter().zip(new_tail)) {
        if !numbers(old).into_iter().zip(numbers(new)).all(|(old, new)| (old - new).abs() <= BOX_TOLERANCE) {
            lines.push(format!("{} is at {}, not {}", name(new), place(new), place(old)));
        }
    }
    if lines.len() > MAX_LISTED {
        let more = lines.split_off(MAX_LISTED - 1).len();
        lines.push(format!("and {more} more"));
    }
    Ok((!lines.is_empty()).then(|| lines.join("\n").into()))
}

fn name(element: &Value) -> String {
    let [tag, id] = ["tag", "id"].map(|field| element[field].as_str().unwrap_or_default());
    format!("{tag}{}{id}", if id.is_empty() { "" } else { "#" })
}

fn numbers(element: &Value) -> [f64; 4] {
    [0, 1, 2, 3].map(|index| element["box"][index].as_f64().unwrap_or(f64::NAN))
}

fn place(element: &Value) -> String {
    let [x, y, width, height] = numbers(element).map(|number| (number * 100.0).round() / 100.0);
    format!("({x}, {y}) {width}x{height}")
}
