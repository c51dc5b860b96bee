use crate::*;
use footlight_paint::{Bitmap, BoxShape, Clip, Corners, Edges, Mat4};

const HALF_RED: Color = Color::rgba(255, 0, 0, 128);

fn about_centre(transform: Mat4) -> Mat4 {
    let centre = VIEWPORT.center().extend(0.0);
    Mat4::from_translation(centre) * transform * Mat4::from_translation(-centre)
}

#[test]
fn whole_edges_are_sharp_and_fractional_ones_cover_in_part() {
    let mut list = list();
    let rects = [Rect::from_xywh(10.0, 10.0, 10.5, 10.0), Rect::from_xywh(40.25, 10.0, 0.5, 10.0)];
    add(&mut list, &rects.map(|rect| Primitive::fill(rect, RED)), Placement::default());
    let expected =
        [(9, 10, NOTHING), (10, 10, RED), (10, 19, RED), (10, 20, NOTHING), (20, 15, HALF_RED), (40, 15, HALF_RED)];
    assert_pixels(&draw(&mut list), &expected);
}

#[test]
fn colours_blend_premultiplied_as_encoded() {
    let mut list = list();
    add(&mut list, &[Primitive::fill(VIEWPORT, Color::rgb(0, 0, 128))], Placement::default());
    let opacity = list.opacities.push(0.5);
    add(&mut list, &[Primitive::fill(VIEWPORT, HALF_RED)], Placement { opacity, ..Placement::default() });
    assert_pixels(&draw(&mut list), &[(50, 50, Color::rgb(64, 0, 96))]);
}

#[test]
fn each_side_has_its_colour_and_only_round_corners_blend() {
    let mut list = list();
    let shape = BoxShape {
        background: Color::WHITE,
        radii: Corners { top_right: 40.0, ..Corners::ZERO },
        border: Edges::all(10.0),
        border_colors: [RED, GREEN, BLUE, HALF_RED].into(),
    };
    add(&mut list, &[Primitive::boxed(VIEWPORT, shape)], Placement::default());
    let picture = draw(&mut list);
    assert_pixels(
        &picture,
        &[(50, 9, RED), (90, 50, GREEN), (50, 90, BLUE), (9, 50, HALF_RED), (10, 10, Color::WHITE)],
    );
    assert_pixels(&picture, &[(6, 4, RED), (4, 6, HALF_RED), (95, 4, NOTHING), (84, 15, Color::rgb(128, 128, 0))]);
}

#[test]
fn a_glyph_is_tinted_texel_for_pixel_unless_it_has_colours() {
    let mut list = list();
    let bitmap =
        |width, pixels: &[u8]| Some(Bitmap { width, height: 1, offset: Vec2::new(1.0, -2.0), pixels: pixels.into() });
    let mask = list.atlas.bitmap(1, || bitmap(2, &[255, 128])).unwrap();
    let emoji = list.atlas.bitmap(2, || bitmap(1, &[0, 255, 0, 255])).unwrap();
    let glyphs = [Primitive::glyph(Vec2::ZERO, &mask, RED), Primitive::glyph(Vec2::X * 5.0, &emoji, RED)];
    add(&mut list, &glyphs, Placement { offset: Vec2::splat(10.0), ..Placement::default() });
    assert_pixels(
        &draw(&mut list),
        &[(10, 8, NOTHING), (11, 8, RED), (12, 8, HALF_RED), (11, 9, NOTHING), (16, 8, GREEN)],
    );
}

#[test]
fn a_stretched_image_takes_nothing_from_its_neighbours() {
    let mut list = list();
    list.atlas.image(&image(8, 8, |_, _| GREEN));
    add_image(&mut list, VIEWPORT, &image(2, 1, |x, _| if x == 0 { RED } else { BLUE }));
    assert_pixels(&draw(&mut list), &[(0, 0, RED), (99, 99, BLUE), (50, 50, Color::rgb(125, 0, 130))]);
}

#[test]
fn an_image_past_the_texture_limit_has_no_seams() {
    let mut list = list();
    add_image(&mut list, VIEWPORT, &image(4, 28_544, |_, y| if y < 14_272 { RED } else { BLUE }));
    let expected: Vec<_> = (0..100).map(|y| (50, y, if y < 50 { RED } else { BLUE })).collect();
    assert_pixels(&draw(&mut list), &expected);
}

#[test]
fn nested_clips_apply_each_under_its_own_transform() {
    let mut list = list();
    let middle = Rect::from_xywh(20.0, 20.0, 60.0, 60.0);
    let transform = list.transforms.push(about_centre(Mat4::from_rotation_z(45f32.to_radians())));
    let parent = list.clips.push(Clip { rect: middle, transform, ..Clip::NONE });
    let parent = list.clips.push(Clip { rect: Rect::from_xywh(0.0, 0.0, 100.0, 60.0), parent, ..Clip::NONE });
    let radii = [Vec2::ZERO, Vec2::ZERO, Vec2::ZERO, Vec2::new(20.0, 40.0)];
    let clip = list.clips.push(Clip { rect: Rect::from_xywh(10.0, 0.0, 90.0, 62.0), radii, parent, ..Clip::NONE });
    add(&mut list, &[Primitive::fill(VIEWPORT, RED)], Placement { clip, ..Placement::default() });
    let expected =
        [(50, 11, RED), (22, 22, NOTHING), (50, 59, RED), (50, 60, NOTHING), (86, 52, RED), (14, 52, NOTHING)];
    assert_pixels(&draw(&mut list), &expected);
}

#[test]
fn perspective_makes_the_near_side_taller() {
    let mut list = list();
    let mut perspective = Mat4::IDENTITY;
    perspective.z_axis.w = -1.0 / 60.0;
    let transform = list.transforms.push(about_centre(perspective * Mat4::from_rotation_y(60f32.to_radians())));
    let card = Primitive::fill(Rect::from_xywh(20.0, 30.0, 60.0, 40.0), RED);
    add(&mut list, &[card], Placement { transform, ..Placement::default() });
    assert_pixels(
        &draw(&mut list),
        &[(26, 20, RED), (21, 50, NOTHING), (58, 50, RED), (58, 31, NOTHING), (62, 50, NOTHING)],
    );
}

#[test]
fn the_viewport_and_its_clips_stretch_over_a_larger_target() {
    let mut list = DisplayList::new(Vec2::new(50.0, 25.0));
    let clip = list.clips.push(Clip { rect: Rect::from_xywh(0.0, 0.0, 20.0, 25.0), ..Clip::NONE });
    let fill = Primitive::fill(Rect::from_xywh(10.0, 10.0, 30.0, 5.0), RED);
    add(&mut list, &[fill], Placement { clip, ..Placement::default() });
    assert_pixels(
        &draw(&mut list),
        &[(19, 40, NOTHING), (20, 40, RED), (39, 59, RED), (40, 59, NOTHING), (39, 60, NOTHING)],
    );
}
