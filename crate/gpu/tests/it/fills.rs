//! Gradients, the built-in shaders and repeated images, against their formulas.

use footlight_paint::{Fill, GradientLine, RoundedRect, Shader, Shape, Stop};

use crate::*;

const SQUARE: RoundedRect = RoundedRect { rect: VIEWPORT, radii: [Vec2::ZERO; 4] };
/// From the centre of the first column of pixels to that of the 81st.
const START: Vec2 = Vec2::new(0.5, 0.0);
const END: Vec2 = Vec2::new(80.5, 0.0);
const ACROSS: GradientLine = GradientLine::Linear { start: START, end: END };
const CENTER: Vec2 = Vec2::splat(50.5);

fn drawn(primitives: impl IntoIterator<Item = Primitive>) -> Image {
    let mut list = list();
    add(&mut list, &Vec::from_iter(primitives), Placement::default());
    draw(&mut list)
}

fn stops(stops: &[(f32, Color)]) -> Vec<Stop> {
    stops.iter().map(|&(position, color)| Stop { position, color }).collect()
}

fn red_to_blue(line: GradientLine) -> Image {
    drawn(Primitive::gradient(SQUARE, line, false, &stops(&[(0.0, RED), (1.0, BLUE)])))
}

fn purple(blue: f32) -> Color {
    Color::rgb((255.0 * (1.0 - blue)).round() as u8, 0, (255.0 * blue).round() as u8)
}

/// Smoothstep of a quarter.
const EASED_QUARTER: f32 = 0.15625;

fn alpha(picture: &Image, x: u32, y: u32) -> u8 {
    picture.pixel(x, y).unwrap()[3]
}

#[test]
fn a_straight_gradient_blends_evenly_and_a_linear_one_by_smoothstep() {
    let straight = red_to_blue(GradientLine::Straight { start: START, end: END });
    assert_pixels(&straight, &[(0, 9, RED), (20, 50, purple(0.25)), (40, 0, purple(0.5)), (99, 99, BLUE)]);
    assert_pixels(&red_to_blue(ACROSS), &[(0, 9, RED), (20, 50, purple(EASED_QUARTER)), (99, 99, BLUE)]);
}

#[test]
fn a_radial_gradient_follows_its_ellipse() {
    let picture = red_to_blue(GradientLine::Radial { center: CENTER, radii: Vec2::new(40.0, 20.0) });
    let quarter = purple(EASED_QUARTER);
    assert_pixels(&picture, &[(50, 50, RED), (60, 50, quarter), (50, 45, quarter), (50, 70, BLUE), (0, 0, BLUE)]);
}

#[test]
fn a_conic_gradient_turns_clockwise_from_its_start() {
    let picture = red_to_blue(GradientLine::Conic { center: CENTER, from: Vec2::X });
    let turns = [(90, 51, RED), (50, 90, purple(EASED_QUARTER)), (10, 50, purple(0.5)), (90, 49, BLUE)];
    assert_pixels(&picture, &turns);
    assert_pixels(&picture, &[(50, 10, purple(1.0 - EASED_QUARTER))]);
}

#[test]
fn a_repeating_gradient_repeats_before_its_first_stop_and_after_its_last() {
    let picture = drawn(Primitive::gradient(SQUARE, ACROSS, true, &stops(&[(0.25, RED), (0.5, BLUE)])));
    assert_pixels(&picture, &[5, 25, 85].map(|x| (x, 0, purple(EASED_QUARTER))));
    let no_period = drawn(Primitive::gradient(SQUARE, ACROSS, true, &stops(&[(0.5, RED), (0.5, BLUE)])));
    assert_pixels(&no_period, &[(5, 0, RED), (95, 0, RED)]);
}

#[test]
fn a_fade_to_transparent_keeps_its_hue_and_follows_round_corners() {
    let area = RoundedRect { radii: [Vec2::ZERO, Vec2::ZERO, Vec2::ZERO, Vec2::new(40.0, 20.0)], ..SQUARE };
    let picture = drawn(Primitive::gradient(area, ACROSS, false, &stops(&[(0.0, RED), (1.0, Color { a: 0, ..BLUE })])));
    assert_pixels(&picture, &[(40, 9, Color { a: 128, ..RED }), (0, 0, RED), (0, 75, RED), (4, 96, NOTHING)]);
}

#[test]
fn many_stops_all_show_in_one_draw_call_and_can_be_read_back() {
    let colors = [RED, GREEN, BLUE];
    let stops = Vec::from_iter((0..21).map(|index| Stop { position: index as f32 / 20.0, color: colors[index % 3] }));
    let mut list = list();
    add(&mut list, &[Primitive::fill(VIEWPORT, Color::WHITE)], Placement::default());
    add(&mut list, &Vec::from_iter(Primitive::gradient(SQUARE, ACROSS, false, &stops)), Placement::default());
    assert_pixels(&draw(&mut list), &Vec::from_iter((0..21).map(|index| (index * 4, 0, colors[index as usize % 3]))));
    assert_eq!(list.commands().len(), 1);

    let read = list.resolve().pop().unwrap();
    assert_eq!(read.shape, Shape::Fill(Fill::Gradient { radii: SQUARE.radii, line: ACROSS, repeating: false }));
    assert_eq!(read.stops, stops);
}

#[test]
fn the_sheen_is_two_slanted_bands_of_white_that_drift_and_come_round() {
    let (mut list, mut renderer) = (list(), renderer());
    let span = add(&mut list, &[Primitive::shader(SQUARE, Shader::Sheen)], Placement::default());
    let mut at = |seconds| {
        list.move_sheens(&span, seconds);
        draw_with(&mut renderer, &mut list)
    };
    let (start, later, again) = (at(0.0), at(0.5), at(2.9));
    let crests = |picture: &Image, y| {
        let mut crests = Vec::from_iter((0..100).filter(|&x| alpha(picture, x, y) >= 101));
        crests.dedup_by(|next, first| *next - *first < 9);
        crests
    };
    assert_eq!(crests(&start, 50).len(), 2);
    assert!(crests(&start, 90)[0] < crests(&start, 50)[0] && crests(&start, 50)[0] < crests(&later, 50)[0]);
    assert_eq!(start.pixels().iter().max(), Some(&102));
    assert!(start.pixels().chunks(4).all(|pixel| pixel == [pixel[3]; 4]) && start.pixels().contains(&0));
    assert_eq!(start.pixels(), again.pixels());
}

#[test]
fn the_halftone_is_a_grid_of_soft_dots() {
    let (picture, gap) = (drawn([Primitive::shader(SQUARE, Shader::Halftone)]), Color { a: 184, ..Color::WHITE });
    assert_pixels(&picture, &[(4, 4, Color::WHITE), (83, 12, Color::WHITE), (0, 0, gap), (88, 12, gap)]);
    assert!((190..250).contains(&alpha(&picture, 6, 4)) && alpha(&picture, 6, 4) == alpha(&picture, 12, 9));
}

fn repeated(image: &Image, source: Rect) -> Image {
    let mut list = list();
    let quads = Vec::from_iter(Primitive::pattern(VIEWPORT, list.atlas.image(image), source, Color::WHITE));
    add(&mut list, &quads, Placement::default());
    draw(&mut list)
}

#[test]
fn a_pattern_repeats_mirrors_and_filters_across_its_joins() {
    let stripes = image(3, 1, |x, _| [RED, GREEN, BLUE][x as usize]);
    assert_pixels(&repeated(&stripes, VIEWPORT), &[(0, 0, RED), (97, 50, GREEN), (98, 99, BLUE)]);
    assert_pixels(&repeated(&stripes, Rect::from_xywh(0.0, 0.0, -100.0, 1.0)), &[(0, 0, BLUE), (2, 0, RED)]);
    assert_pixels(&repeated(&stripes, VIEWPORT.translate(Vec2::X / 2.0)), &[(2, 0, purple(0.5))]);
}

#[test]
fn a_pattern_of_several_tiles_draws_each_pixel_once() {
    let faint = Color { a: 128, ..GREEN };
    let picture =
        repeated(&image(2060, 1, |x, _| if x == 0 { RED } else { faint }), VIEWPORT.translate(Vec2::X * 2000.0));
    assert_pixels(&picture, &Vec::from_iter((0..100).map(|x| (x, 7, if x == 60 { RED } else { faint }))));
}
