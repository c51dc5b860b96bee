//! Comparing a snapshot with its golden. The tolerance is for what software rasterisers differ by, so a picture says
//! what drew it, and two from one renderer are held to far less.

use footlight::project::{check_content, decode_text};
use footlight::{Image, ProjectPath};
use serde_json::Value;

/// How far two pictures may differ, in levels of 255 of any one channel.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// For a single pixel.
    pub pixel: u8,
    /// For a shift that every pixel of a square shares, as when a panel changes shade.
    pub area: u8,
    /// That square's side, in pixels.
    pub side: usize,
    /// How many pixels may differ by any amount, if none of them touches another.
    pub strays: usize,
}

/// Between pictures with the same [`stamp`].
pub const SAME_RENDERER: Tolerance = Tolerance { pixel: 2, area: 0, side: 4, strays: 0 };
/// Between any others. Rasterisers round blends differently, so that a whole translucent panel may be a level off,
/// and a pixel on the hard edge of a gradient may fall to its other side.
pub const ANY_RENDERER: Tolerance = Tolerance { pixel: 24, area: 3, side: 8, strays: 8 };
/// A box differs if one of its four numbers is off by more than this many pixels.
pub const BOX_TOLERANCE: f64 = 0.1;
/// The most boxes that a summary lists.
const MAX_LISTED: usize = 8;
/// A PNG file's signature and header end here.
const HEADER_END: usize = 33;
/// How a PNG chunk that names the software begins.
const STAMP: &[u8] = b"tEXtSoftware\0";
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

/// A snapshot's PNG file, with a note of what drew it.
pub fn stamp(png: &[u8], renderer: &str) -> Vec<u8> {
    let (header, rest) = png.split_at(HEADER_END.min(png.len()));
    let (chunk, mut sum) = ([STAMP, renderer.as_bytes()].concat(), flate2::Crc::new());
    sum.update(&chunk);
    // A chunk's length leaves out its type.
    [header, &(chunk.len() as u32 - 4).to_be_bytes(), &chunk, &sum.sum().to_be_bytes(), rest].concat()
}

fn stamp_of(png: &[u8]) -> Option<&[u8]> {
    let (length, chunk) = png.get(HEADER_END..)?.split_first_chunk()?;
    chunk.get(..(u32::from_be_bytes(*length) as usize).checked_add(4)?)?.strip_prefix(STAMP)
}

fn compare_pictures(golden: &[u8], actual: &[u8]) -> Result<Option<Difference>, String> {
    let is_same_renderer = stamp_of(golden).is_some() && stamp_of(golden) == stamp_of(actual);
    let tolerance = if is_same_renderer { SAME_RENDERER } else { ANY_RENDERER };
    let [golden, actual] = [golden, actual].map(|file| Image::decode(file).map_err(|cause| cause.to_string()));
    let (golden, actual) = (golden?, actual?);
    let size = |image: &Image| format!("{}x{}", image.width(), image.height());
    if golden.size() != actual.size() {
        return Ok(Some(format!("it is {}, and the golden is {}", size(&actual), size(&golden)).into()));
    }
    let (width, old, new) = (golden.width() as usize, golden.pixels().as_chunks().0, actual.pixels().as_chunks().0);
    let differs = differing_pixels(old, new, width, tolerance);
    let (mut count, mut most, mut min, mut max) = (0, 0, [usize::MAX; 2], [0; 2]);
    for index in (0..differs.len()).filter(|&index| differs[index]) {
        let (x, y) = (index % width, index / width);
        (count, most) = (count + 1, most.max(distance(old[index], new[index])));
        (min, max) = ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]);
    }
    if count == 0 {
        return Ok(None);
    }
    let grey = |level| [level, level, level, 255];
    let mark =
        |(&[r, g, b, _], &differs): (&[u8; 4], &bool)| if differs { MARK } else { grey(r / 8 + g / 4 + b / 16 + 16) };
    let marked =
        Image::from_premultiplied(golden.width(), golden.height(), old.iter().zip(&differs).flat_map(mark).collect());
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

fn differing_pixels(old: &[[u8; 4]], new: &[[u8; 4]], width: usize, tolerance: Tolerance) -> Vec<bool> {
    let Tolerance { pixel, area, side, strays } = tolerance;
    // One bit for each channel that has risen, and one for each that has fallen.
    let shift = |(old, new): (&[u8; 4], &[u8; 4])| {
        let bit = |from: u8, to: u8| u8::from(to.saturating_sub(from) > area);
        (0..3)
            .fold(0, |bits, channel| bits << 2 | bit(old[channel], new[channel]) << 1 | bit(new[channel], old[channel]))
    };
    let shifts = Vec::from_iter(old.iter().zip(new).map(shift));
    let mut differs = Vec::from_iter(old.iter().zip(new).map(|(&old, &new)| distance(old, new) > pixel));
    for corner in (0..shifts.len()).filter(|&corner| shifts[corner] != 0 && corner % width + side <= width) {
        let square = (0..side * side).map(|cell| corner + cell / side * width + cell % side);
        let narrow = |shared: u8, index: usize| Some(shared & shifts.get(index)?).filter(|&shared| shared != 0);
        if square.clone().try_fold(u8::MAX, narrow).is_some() {
            square.for_each(|index| differs[index] = true);
        }
    }
    let places = (0..differs.len()).filter(|&index| differs[index]).map(|index| (index % width, index / width));
    let places = Vec::from_iter(places.take(strays + 1));
    let touch = |a: &(usize, usize), b: &(usize, usize)| a != b && a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1;
    if places.len() <= strays && !places.iter().any(|a| places.iter().any(|b| touch(a, b))) {
        differs.fill(false);
    }
    differs
}

fn compare_boxes(golden: &[u8], actual: &[u8]) -> Result<Option<Difference>, String> {
    let [golden, actual] =
        [golden, actual].map(|file| decode_text(file).parse::<Value>().map_err(|cause| cause.to_string()));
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
