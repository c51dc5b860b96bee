use crate::*;
use footlight_paint::{Clip, Corners, Edges, Filter, Filtered, Quality, Shadow};

pub const SQUARE: Rect = Rect::from_xywh(30.0, 30.0, 40.0, 40.0);

pub fn fill(list: &mut DisplayList, rect: Rect, color: Color) -> Span {
    add(list, &[Primitive::fill(rect, color)], Placement::default())
}

fn begin(list: &mut DisplayList, filters: &[Filter]) {
    list.begin_layer(Filtered { area: SQUARE, filters, placement: Placement::default() }, None);
}

pub fn add_backdrop(list: &mut DisplayList, filters: &[Filter]) {
    let mut window = Span::default();
    list.store(&mut window, &[Primitive::window(SQUARE, Corners::all(10.0))]);
    let backdrop = list.backdrop(&window, Filtered { area: SQUARE, filters, placement: Placement::default() });
    list.draw_backdrop(backdrop);
}

fn filtered(color: Color, filters: &[Filter]) -> (DisplayList, Span) {
    let mut list = list();
    begin(&mut list, filters);
    let span = fill(&mut list, SQUARE, color);
    list.end_layer();
    (list, span)
}

fn stats(renderer: &mut Renderer, list: &mut DisplayList) -> footlight_gpu::RenderStats {
    renderer.capture(list, [100, 100], NOTHING).unwrap().stats
}

#[test]
fn each_colour_filter_follows_its_formula() {
    let [r, g, b] = [200.0, 100.0, 40.0];
    let luma = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    let each = |formula: &dyn Fn(f32) -> f32| [r, g, b].map(formula);
    let cases = [
        (Filter::brightness(1.5), each(&|c| c * 1.5)),
        (Filter::contrast(0.5), each(&|c| (c - 127.5) * 0.5 + 127.5)),
        (Filter::invert(0.8), each(&|c| 0.8 * (255.0 - c) + 0.2 * c)),
        (Filter::grayscale(0.75), each(&|c| 0.75 * luma + 0.25 * c)),
        (Filter::saturate(1.3), each(&|c| luma + 1.3 * (c - luma))),
        (
            Filter::sepia(1.0),
            [0.393 * r + 0.769 * g + 0.189 * b, 0.349 * r + 0.686 * g + 0.168 * b, 0.272 * r + 0.534 * g + 0.131 * b],
        ),
        (Filter::hue_rotate(180f32.to_radians()), each(&|c| 2.0 * luma - c)),
        (
            Filter::hue_rotate(90f32.to_radians()),
            [b, 0.356 * r + 0.855 * g - 0.211 * b, -0.574 * r + 1.43 * g + 0.144 * b],
        ),
    ];
    let mut renderer = renderer();
    for (filter, [r, g, b]) in cases {
        let picture = draw_with(&mut renderer, &mut filtered(Color::rgb(200, 100, 40), &[filter]).0);
        assert_pixels(&picture, &[(30, 30, Color::rgb(r as u8, g as u8, b as u8)), (29, 30, NOTHING)]);
    }
}

#[test]
fn filters_apply_in_turn_and_keep_alpha_premultiplied() {
    let filters = [Filter::brightness(2.0), Filter::opacity(0.5), Filter::invert(1.0)];
    assert_pixels(&draw(&mut filtered(Color::rgb(200, 50, 0), &filters).0), &[(50, 50, Color::rgba(0, 155, 255, 128))]);
}

#[test]
fn a_narrow_blur_is_nine_normalised_taps() {
    let picture = draw(&mut filtered(Color::WHITE, &[Filter::Blur { sigma: 3.0 }]).0);
    let weight = |tap: i32| (-(tap * tap) as f32 / 18.0).exp();
    for x in 24..36 {
        let share = (-4..=4).filter(|tap| x + tap >= 30).map(weight).sum::<f32>() / (-4..=4).map(weight).sum::<f32>();
        assert_pixels(&picture, &[(x as u32, 50, Color { a: (share * 255.0).round() as u8, ..Color::WHITE })]);
    }
}

#[test]
fn a_wide_blur_keeps_its_centre_and_costs_one_step_for_each_halving() {
    let mut renderer = renderer();
    let picture = draw_with(&mut renderer, &mut filtered(RED, &[Filter::Blur { sigma: 7.0 }]).0);
    let alpha = |x| f32::from(picture.pixel(x, 50).unwrap()[3]);
    assert!((alpha(29) + alpha(30) - 255.0).abs() < 8.0 && (alpha(22) - alpha(77)).abs() < 6.0);
    assert!((28.0..42.0).contains(&alpha(22)), "about one sigma out: {}", alpha(22));
    for (sigma, passes) in [(3.0, 2), (6.0, 3), (24.0, 5), (f32::INFINITY, 9)] {
        assert_eq!(stats(&mut renderer, &mut filtered(RED, &[Filter::Blur { sigma }]).0).filter_passes, passes);
    }
}

#[test]
fn a_drop_shadow_is_the_moved_alpha_under_the_picture() {
    let shadow = Filter::DropShadow { color: BLUE, offset: Vec2::new(20.0, -10.0), sigma: 0.0 };
    let picture = draw(&mut filtered(Color::rgba(255, 0, 0, 128), &[shadow]).0);
    let both = Color::rgba(170, 0, 85, 192);
    assert_pixels(
        &picture,
        &[(89, 20, Color::rgba(0, 0, 255, 128)), (90, 20, NOTHING), (60, 40, both), (80, 60, NOTHING)],
    );
}

#[test]
fn a_mask_multiplies_the_layer_and_low_quality_leaves_both_out() {
    let mut list = list();
    begin(&mut list, &[Filter::invert(1.0)]);
    fill(&mut list, SQUARE, RED);
    list.begin_mask();
    fill(&mut list, Rect::from_xywh(0.0, 0.0, 50.0, 100.0), Color::rgba(0, 9, 0, 128));
    list.end_layer();
    assert_pixels(&draw(&mut list), &[(49, 50, Color::rgba(0, 255, 255, 128)), (50, 50, NOTHING), (10, 50, NOTHING)]);

    list.quality = Quality::Low;
    let mut renderer = renderer();
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(49, 50, RED), (50, 50, RED), (10, 50, NOTHING)]);
    assert_eq!(renderer.stats().layer_targets, 0);
    assert!(!renderer.capabilities(Quality::Low).filters && renderer.capabilities(Quality::High).filters);
}

#[test]
fn a_backdrop_filters_what_is_below_within_its_rounded_box() {
    let mut list = list();
    fill(&mut list, Rect::from_xywh(0.0, 0.0, 50.0, 100.0), RED);
    add_backdrop(&mut list, &[Filter::invert(1.0)]);
    let picture = pollster::block_on(renderer().capture(&mut list, [100, 100], BLUE).unwrap().read()).unwrap();
    assert_pixels(
        &picture,
        &[(40, 50, Color::rgb(0, 255, 255)), (60, 50, Color::rgb(255, 255, 0)), (30, 30, RED), (80, 50, BLUE)],
    );
}

#[test]
fn a_layer_is_cropped_and_drawn_again_only_when_it_changes() {
    let (mut renderer, (mut list, mut inside)) = (renderer(), filtered(RED, &[Filter::invert(1.0)]));
    let mut outside = fill(&mut list, Rect::from_xywh(0.0, 0.0, 9.0, 9.0), RED);
    assert_eq!(stats(&mut renderer, &mut list).layers_drawn, 1);
    list.store(&mut outside, &[Primitive::fill(Rect::from_xywh(0.0, 0.0, 9.0, 9.0), BLUE)]);
    let kept = stats(&mut renderer, &mut list);
    assert_eq!((kept.layers_drawn, kept.layer_targets), (0, 1));
    assert_eq!(kept.texture_bytes - stats(&mut crate::renderer(), &mut crate::list()).texture_bytes, 64 * 64 * 4);

    let generations = [GREEN, BLUE, GREEN].map(|color| {
        list.store(&mut inside, &[Primitive::fill(SQUARE, color)]);
        stats(&mut renderer, &mut list).target_cache_generation
    });
    assert_eq!(generations, [generations[0]; 3], "a changing layer reuses its targets");
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, Color::rgb(255, 0, 255))]);
}

#[test]
fn a_saved_backdrop_follows_what_is_below_it() {
    let (mut renderer, mut list) = (renderer(), list());
    let mut below = fill(&mut list, VIEWPORT, RED);
    add_backdrop(&mut list, &[Filter::invert(1.0)]);
    assert_eq!([(); 2].map(|()| stats(&mut renderer, &mut list).layers_drawn), [1, 0]);
    list.store(&mut below, &[Primitive::fill(VIEWPORT, GREEN)]);
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, Color::rgb(255, 0, 255))]);
}

#[test]
fn layers_nest_eight_deep() {
    let (mut renderer, mut list) = (renderer(), list());
    (0..8).for_each(|_| begin(&mut list, &[Filter::brightness(0.9)]));
    fill(&mut list, SQUARE, RED);
    (0..8).for_each(|_| list.end_layer());
    assert_pixels(&draw_with(&mut renderer, &mut list), &[(50, 50, Color::rgb(110, 0, 0))]);
    assert_eq!(renderer.stats().peak_layer_depth, 8);
}

#[test]
fn a_plain_ui_has_no_offscreen_target_and_resizes_pin_none() {
    let (mut renderer, mut list) = (renderer(), list());
    fill(&mut list, SQUARE, RED);
    assert_eq!(renderer.capture(&mut list, [1920, 1080], NOTHING).unwrap().stats.layer_targets, 0);

    add_backdrop(&mut list, &[Filter::Blur { sigma: 4.0 }]);
    let mut bytes_at = |size| renderer.capture(&mut list, size, NOTHING).unwrap().stats.texture_bytes;
    let after_one = bytes_at([100, 100]);
    (0..199).for_each(|step| _ = bytes_at([30 + step, 200 - step / 2]));
    assert_eq!(bytes_at([100, 100]), after_one);
}

#[test]
fn filter_lengths_scale_with_the_target() {
    let shadow = Filter::DropShadow { color: BLUE, offset: Vec2::new(20.0, 0.0), sigma: 0.0 };
    let capture = renderer().capture(&mut filtered(RED, &[shadow]).0, [200, 100], NOTHING).unwrap();
    assert_pixels(&pollster::block_on(capture.read()).unwrap(), &[(139, 50, RED), (179, 50, BLUE), (180, 50, NOTHING)]);
}

#[test]
fn box_shadows_keep_to_their_side_of_the_box() {
    let picture = |shadow| {
        let mut list = list();
        add(
            &mut list,
            &[Primitive::shadow(SQUARE, Edges::all(2.0), Shadow { color: RED, ..shadow })],
            Placement::default(),
        );
        draw(&mut list)
    };
    let (plain, red) = (Shadow::default(), |a| Color { a, ..RED });
    let outer = picture(Shadow { offset: Vec2::X * 10.0, spread: 5.0, ..plain });
    assert_pixels(&outer, &[(69, 50, NOTHING), (70, 50, RED), (84, 25, RED), (85, 50, NOTHING), (34, 27, NOTHING)]);
    let inset = picture(Shadow { spread: 5.0, inset: true, ..plain });
    assert_pixels(&inset, &[(31, 50, NOTHING), (32, 50, RED), (36, 50, RED), (37, 50, NOTHING)]);
    // A Gaussian has 15.9% beyond one standard deviation, and 2.3% beyond two.
    let soft = picture(Shadow { offset: Vec2::X * 0.5, spread: 14.0, sigma: 4.0, radii: Corners::all(5.0), ..plain });
    assert_pixels(&soft, &[(84, 50, red(128)), (88, 50, red(40)), (92, 50, red(6)), (70, 50, red(140))]);
    assert_pixels(&picture(Shadow { sigma: 4.0, ..plain }), &[(70, 50, NOTHING)]);
}

#[test]
fn an_inverse_clip_hides_its_inside() {
    let mut list = list();
    let clip = list.clips.push(Clip { rect: SQUARE, inverse: 1, ..Clip::NONE });
    add(&mut list, &[Primitive::fill(VIEWPORT, RED)], Placement { clip, ..Placement::default() });
    assert_pixels(&draw(&mut list), &[(29, 50, RED), (30, 50, NOTHING)]);
}

#[test]
fn layers_past_the_memory_for_saved_ones_share_a_target_and_still_show() {
    let (area, filters) = (Rect::from_xywh(0.0, 0.0, 1024.0, 1024.0), &[]);
    let mut list = DisplayList::new(area.size());
    for index in 0..80_u8 {
        list.begin_layer(Filtered { area, filters, placement: Placement::default() }, None);
        fill(&mut list, Rect::from_xywh(f32::from(index), 0.0, 1.0, 1.0), Color::WHITE);
        list.end_layer();
    }
    let capture = renderer().capture(&mut list, [1024, 1024], NOTHING).unwrap();
    // 64 targets of 4 MiB are saved.
    assert!(capture.stats.layers_drawn == 80 && capture.stats.layer_targets < 68, "{:?}", capture.stats);
    let picture = pollster::block_on(capture.read()).unwrap();
    assert_pixels(&picture, &[(0, 0, Color::WHITE), (70, 0, Color::WHITE), (79, 0, Color::WHITE), (80, 0, NOTHING)]);
}
