//! What the comparison with a golden lets pass, and what it catches.

use footlight::Image;
use footlight_tools::golden::{ANY_RENDERER, Difference, SAME_RENDERER, Tolerance, compare, stamp};
use serde_json::json;

/// A grey picture of 20 x 10, to whose green `change` adds.
fn picture(change: impl Fn(u32, u32) -> i16) -> Vec<u8> {
    let pixels = (0..200).flat_map(|index| [100, (100 + change(index % 20, index / 20)) as u8, 100, 255]);
    Image::from_premultiplied(20, 10, pixels.collect()).unwrap().to_png().unwrap()
}

/// Compares with a golden that the renderer `old` drew, or that has no stamp.
fn between(old: Option<&str>, change: impl Fn(u32, u32) -> i16) -> Option<Difference> {
    let golden = old.map_or(picture(|_, _| 0), |renderer| stamp(&picture(|_, _| 0), renderer));
    compare("a.png", &golden, &stamp(&picture(change), "this"))
}

const CASES: [(Option<&str>, Tolerance); 3] =
    [(Some("this"), SAME_RENDERER), (Some("that"), ANY_RENDERER), (None, ANY_RENDERER)];

#[test]
fn rounding_and_faint_edges_pass() {
    for (old, tolerance) in CASES {
        let (pixel, area) = (i16::from(tolerance.pixel), i16::from(tolerance.area));
        assert_eq!(between(old, |_, _| area), None);
        assert_eq!(between(old, |x, y| if x == 3 || y == 3 { pixel } else { 0 }), None);
        assert_eq!(between(old, |x, y| if (x + y) % 2 == 0 { pixel } else { -pixel }), None);
        // A square must not wrap around the picture's side.
        let edge = tolerance.side as u32 - 1;
        assert_eq!(between(old, |x, _| if (edge..20 - edge).contains(&x) { 0 } else { pixel }), None);
    }
}

#[test]
fn two_touching_pixels_or_a_slight_shade_over_an_area_differs() {
    for (old, tolerance) in CASES {
        let (pixel, shade) = (i16::from(tolerance.pixel) + 1, i16::from(tolerance.area) + 1);
        let dot = between(old, |x, y| if [(18, 8), (19, 9)].contains(&(x, y)) { pixel } else { 0 }).unwrap();
        assert_eq!(dot.summary, format!("2 pixels differ by up to {pixel} of 255, from (18, 8) to (19, 9)"));
        let panel = between(old, |x, y| if x >= 10 && y >= 2 { -shade } else { 0 }).unwrap();
        assert_eq!(panel.summary, format!("80 pixels differ by up to {shade} of 255, from (10, 2) to (19, 9)"));
        let marks = Image::decode(&panel.picture.unwrap()).unwrap();
        assert_ne!(marks.pixel(10, 2), marks.pixel(9, 2));
    }
}

#[test]
fn a_few_lone_pixels_pass_only_between_renderers() {
    let dots = |count: usize| {
        move |x: u32, y: u32| if y == 0 && x.is_multiple_of(2) && x / 2 < count as u32 { 100 } else { 0 }
    };
    assert!(between(Some("this"), dots(1)).unwrap().summary.starts_with("1 pixel differs"));
    assert_eq!(between(Some("that"), dots(ANY_RENDERER.strays)), None);
    assert!(between(Some("that"), dots(ANY_RENDERER.strays + 1)).is_some());
}

#[test]
fn a_golden_of_another_size_or_kind_differs() {
    let small = Image::from_premultiplied(1, 1, vec![255; 4]).unwrap().to_png().unwrap();
    let against = |golden: &[u8]| compare("a.png", golden, &picture(|_, _| 0)).unwrap().summary;
    assert_eq!(against(&small), "it is 20x10, and the golden is 1x1");
    assert!(against(b"").contains("can't be read"));
    assert!(against(b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n").contains("git lfs pull"));
}

#[test]
fn boxes_differ_by_focus_place_and_presence() {
    let boxes = |focus: &str, elements: &[(&str, f64)]| {
        let elements =
            Vec::from_iter(elements.iter().map(|(id, x)| json!({"tag": "p", "id": id, "box": [x, 0, 5, 5]})));
        json!({"focus": focus, "elements": elements}).to_string()
    };
    let golden = format!("\u{feff}{}\r\n", boxes("a", &[("a", 0.0), ("b", 5.0), ("c", 10.0)]));
    let summary = |actual: String| compare("a.json", golden.as_bytes(), actual.as_bytes()).map(|found| found.summary);
    assert_eq!(summary(boxes("a", &[("a", 0.05), ("b", 5.0), ("c", 10.0)])), None);
    assert_eq!(
        summary(boxes("c", &[("a", 0.0), ("c", 5.0)])).unwrap(),
        "the focus is on \"c\", not \"a\"\np#b is no longer at (5, 0) 5x5\np#c is at (5, 0) 5x5, not (10, 0) 5x5"
    );
    assert_eq!(
        summary(boxes("a", &[("a", 0.0), ("b", 5.0), ("c", 10.0), ("", 15.0)])).unwrap(),
        "p is new, at (15, 0) 5x5"
    );
}
