//! Decorators, filters, shadows and font effects.

use std::f32::consts::{FRAC_PI_2, PI};

use footlight_paint::{Color, Vec2};
use footlight_project::ProjectPath;
use footlight_style::*;

use crate::computed;

const RED: Color = Color::rgb(255, 0, 0);
const CENTER: Length = Length::Percent(0.5);

fn decorator(text: &str) -> DecoratorKind {
    computed(&format!("decorator: {text}")).paint.decorator[0].kind.clone()
}

#[test]
fn an_image_takes_a_bare_path_and_its_modifiers() {
    for path in ["../art/1.png", "/a-b/c_d.tga", "art\\a.png", "2x"] {
        let DecoratorKind::Image { tile, fit, align } = decorator(&format!("image( {path} flip-vertical cover top )"))
        else {
            panic!("{path} is no image");
        };
        assert_eq!((tile.source.name.as_str(), tile.orientation), (path, ImageOrientation::FlipVertical));
        assert_eq!((fit, align), (ImageFit::Cover, [CENTER, Length::Percent(0.0)]));
    }
}

#[test]
fn layers_keep_their_order_and_areas() {
    let style = computed("mask-image: tiled-horizontal(a, b, c rotate-180) content-box, ninepatch (a, b, 2 3px)");
    let [first, second] = &style.paint.mask_image[..] else { panic!("expected two layers") };
    assert_eq!((first.area, second.area), (PaintArea::ContentBox, PaintArea::BorderBox));
    assert!(matches!(first.kind, DecoratorKind::TiledHorizontal([_, _, Tile { orientation, .. }])
        if orientation == ImageOrientation::Rotate180));
    assert!(matches!(second.kind, DecoratorKind::Ninepatch { edges: Some(edges), .. }
        if (edges.bottom, edges.left) == (Length::Percent(2.0), Length::Px(3.0))));
}

#[test]
fn gradients_have_a_shape_and_stops() {
    let radial = |circle, size, center| GradientShape::Radial { circle, size, center };
    for (text, expected) in [
        ("linear-gradient(", GradientShape::Linear { angle: PI }),
        ("linear-gradient(to right,", GradientShape::Linear { angle: FRAC_PI_2 }),
        ("linear-gradient(to top right,", GradientShape::LinearToCorner { right: true, bottom: false }),
        ("radial-gradient(", radial(false, RadialSize::Extent(RadialExtent::FarthestCorner), [CENTER; 2])),
        (
            "radial-gradient(5px at 1px,",
            radial(true, RadialSize::Radii([Length::Px(5.0); 2]), [Length::Px(1.0), CENTER]),
        ),
        ("repeating-conic-gradient(from 90deg,", GradientShape::Conic { from: FRAC_PI_2, center: [CENTER; 2] }),
    ] {
        let (written, positions) = match expected {
            GradientShape::Conic { .. } => ("50% 180deg", [Length::Auto, CENTER, CENTER]),
            _ => ("1em 50%", [Length::Auto, Length::Px(12.0), CENTER]),
        };
        let DecoratorKind::Gradient { shape, repeating, stops } = decorator(&format!("{text} red, #00f {written})"))
        else {
            panic!("{text} is no gradient");
        };
        assert_eq!((shape, repeating), (expected, text.starts_with("repeating")), "{text}");
        assert_eq!(Vec::from_iter(stops.iter().map(|stop| stop.position)), positions);
    }
    let straight = DecoratorKind::StraightGradient { vertical: true, start: RED, stop: Color::WHITE };
    assert_eq!(decorator("vertical-gradient(red)"), straight);
    assert_eq!(decorator("gradient(vertical red white)"), straight);
}

#[test]
fn filters_shadows_and_font_effects_fill_in_what_is_left_out() {
    let style = computed(
        "filter: blur(1em) sepia(50%) drop-shadow(1px 2px red) contrast();
         box-shadow: inset 1px 2px red, 0 0 3px 4px; font-effect: glow(2px red), outline(1px)",
    );
    let offset = Vec2::new(1.0, 2.0);
    let shadow = Filter::DropShadow { color: RED, offset, sigma: 0.0 };
    assert_eq!(*style.paint.filter, [Filter::Blur { sigma: 12.0 }, Filter::Sepia(0.5), shadow, Filter::Contrast(1.0)]);
    assert_eq!(style.paint.box_shadow[0], BoxShadow { color: RED, offset, blur: 0.0, spread: 0.0, inset: true });
    assert_eq!((style.paint.box_shadow[1].blur, style.paint.box_shadow[1].spread), (3.0, 4.0));
    assert_eq!(style.text.font_effect[0], FontEffect::Glow { outline: 2.0, blur: 2.0, offset: Vec2::ZERO, color: RED });
}

#[test]
fn an_unknown_function_is_refused_as_unsupported() {
    for (name, text) in [("filter", "blur(1px) swirl(2)"), ("decorator", "starfield(3)")] {
        assert_eq!(Declarations::single(name, text, ProjectPath::NONE).unwrap_err().code, StyleError::UNSUPPORTED);
    }
}

#[test]
fn a_font_effect_counts_whole_pixels_whatever_the_unit() {
    let shadow = FontEffect::Shadow { offset: Vec2::new(2.0, -2.0), color: RED };
    assert_eq!(*computed("font-effect: shadow(2.7em -2.7pt red)").text.font_effect, [shadow]);
}

#[test]
fn arguments_that_mean_nothing_together_are_refused() {
    let many_stops = format!("linear-gradient({}red)", "red, ".repeat(256));
    for (name, text, cause) in [
        ("decorator", "tiled-horizontal(a, b)", "an image is missing"),
        ("decorator", "tiled-vertical(a, auto, c)", "must have an image"),
        ("decorator", "tiled-box(auto, b, c, d, e, f, g, h, i)", "must have an image"),
        ("decorator", "linear-gradient(red 9deg, blue)", "at an angle"),
        ("decorator", "repeating-conic-gradient(red 9px, blue)", "at a length"),
        ("decorator", "radial-gradient(circle 9px 5px, red, blue)", "a circle's size"),
        ("decorator", "radial-gradient(50%, red, blue)", "a circle's size"),
        ("decorator", &many_stops, "at most 256"),
        ("font-effect", "shadow(1px 1px), outline(0.5em)", "at least 1"),
        ("font-effect", "glow(0px)", "at least 1"),
    ] {
        let message = Declarations::single(name, text, ProjectPath::NONE).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_side_that_is_auto_mirrors_the_opposite_one() {
    let DecoratorKind::TiledBox(tiles) = decorator("tiled-box(a, auto, c, d, e, auto, g, h, i)") else {
        panic!("no box")
    };
    let [top, right] = [1, 5].map(|index| (tiles[index].source.name.as_str(), tiles[index].orientation));
    assert_eq!([top, right], [("h", ImageOrientation::FlipVertical), ("d", ImageOrientation::FlipHorizontal)]);
}
