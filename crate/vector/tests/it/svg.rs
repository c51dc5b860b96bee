//! SVG.

use footlight_paint::Rect;

use super::*;

pub fn document(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{content}</svg>"#)
}

fn drawn(content: &str) -> Image {
    let (graphic, problems) = read(Format::Svg, document(content).as_bytes());
    assert_eq!(problems, []);
    draw(&graphic.unwrap(), 0.0)
}

#[test]
fn edges_are_sharp_at_any_scale() {
    let image =
        drawn(r#"<style>rect { fill: red }</style><rect width="5" height="10" stroke="blue" stroke-width="2"/>"#);
    assert_pixels(&image, &[(39, 50, RED), (40, 50, BLUE), (59, 50, BLUE), (60, 50, CLEAR)]);
}

#[test]
fn clips_and_masks_cut_only_their_own_element() {
    let image = drawn(
        r##"<clipPath id="left"><rect width="5" height="10"/></clipPath>
        <mask id="top"><rect width="10" height="5" fill="white"/><rect y="5" width="10" height="2" fill="black"/></mask>
        <rect width="10" height="10" fill="blue"/>
        <rect width="10" height="10" fill="red" clip-path="url(#left)" mask="url(#top)"/>"##,
    );
    assert_pixels(&image, &[(25, 25, RED), (75, 25, BLUE), (25, 60, BLUE), (25, 90, BLUE)]);
}

#[test]
fn gradients_patterns_images_and_blends_paint() {
    let image = drawn(&format!(
        r##"<linearGradient id="fade"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <pattern id="bars" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="1" height="2" fill="red"/></pattern>
        <rect width="10" height="2" fill="url(#fade)"/><rect y="2" width="10" height="3" fill="url(#bars)"/>
        <image y="5" width="10" height="5" href="{}"/>
        <rect y="9" width="10" height="1" fill="blue" style="mix-blend-mode: screen"/>"##,
        png_url()
    ));
    assert_pixels(
        &image,
        &[(49, 10, [128, 0, 127, 255]), (45, 30, RED), (55, 30, CLEAR), (90, 70, BLUE), (10, 95, [255, 0, 255, 255])],
    );
}

#[test]
fn patterns_and_masks_are_measured_against_their_shape() {
    let image = drawn(
        r##"<pattern id="cell" viewBox="0 0 2 2" preserveAspectRatio="xMaxYMid"><rect width="2" height="2" fill="red"/></pattern>
        <pattern id="halves" href="#cell" width="50%" height="1"/>
        <mask id="middle" x="0.25" width="0.5" maskContentUnits="objectBoundingBox"><rect width="1" height="0.5" fill="white"/></mask>
        <rect x="2" width="8" height="2" fill="url(#halves)"/>
        <rect x="2" y="6" width="8" height="4" fill="blue" mask="url(#middle)"/>"##,
    );
    assert_pixels(&image, &[(30, 10, CLEAR), (50, 10, RED), (70, 10, CLEAR), (90, 10, RED)]);
    assert_pixels(&image, &[(35, 70, CLEAR), (45, 70, BLUE), (75, 70, BLUE), (85, 70, CLEAR), (60, 90, CLEAR)]);
}

#[test]
fn cropping_leaves_what_is_painted() {
    let text = document(r#"<rect x="2" y="3" width="4" height="2" stroke="red" stroke-width="2"/>"#);
    let graphic = read(Format::Svg, text.as_bytes()).0.unwrap();
    assert_eq!(
        [false, true].map(|crop| graphic.view(crop)),
        [Rect::from_xywh(0.0, 0.0, 10.0, 10.0), Rect::from_xywh(1.0, 2.0, 6.0, 4.0)]
    );
}
