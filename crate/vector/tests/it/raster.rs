//! Coverage, strokes, blend modes, the rarer gradients, and drawing over the last frame.

use footlight_paint::Redrawn;

use crate::*;

fn svg(content: &str) -> Image {
    let text = format!("<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>{content}</svg>");
    draw(&read(Format::Svg, text.as_bytes()).0.unwrap(), 0.0)
}

fn area(image: &Image) -> f32 {
    image.pixels().as_chunks::<4>().0.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

#[test]
fn a_triangle_and_its_surroundings_cover_each_pixel_once_however_they_are_cut_off() {
    let mut random = fastrand::Rng::with_seed(1);
    for reach in [0.0, 50.0, 5000.0].repeat(10) {
        let [a, b, c, d, e, f] = [(); 6].map(|()| random.f32() * (100.0 + 2.0 * reach) - reach);
        let triangle = format!("M{a} {b}L{c} {d}L{e} {f}z");
        let inside = svg(&format!("<path d='{triangle}'/>"));
        let outside = svg(&format!("<path fill-rule='evenodd' d='M-9 -9H109V109H-9z{triangle}'/>"));
        let mut alphas = inside.pixels().iter().zip(outside.pixels()).skip(3).step_by(4);
        assert!(alphas.all(|(&inside, &outside)| inside.abs_diff(255 - outside) <= 2), "{triangle}");
        let exact = ((c - a) * (f - b) - (e - a) * (d - b)).abs() / 2.0;
        assert!(reach > 0.0 || (area(&inside) - exact).abs() < 1.0, "{triangle}");
    }
    assert!((area(&svg("<circle cx='0' cy='100' r='40'/>")) - 400.0 * std::f32::consts::PI).abs() < 4.0);
    assert!((area(&svg("<path d='M-50 9.3H150' stroke='red' stroke-width='0.2'/>")) - 20.0).abs() < 0.5);
}

#[test]
fn gradients_repeat_reflect_and_leave_clear_what_is_outside_their_cone() {
    let filled = |tag: &str, attributes: &str| {
        let stops = "<stop offset='0.5' stop-color='red'/><stop offset='0.5' stop-color='blue'/>";
        let gradient = format!("<{tag} id='g' gradientUnits='userSpaceOnUse' {attributes}>{stops}</{tag}>");
        svg(&format!("{gradient}<rect width='100' height='100' fill='url(#g)'/>"))
    };
    let repeated = filled("linearGradient", "x2='20' spreadMethod='repeat'");
    assert_pixels(&repeated, &[(9, 0, RED), (10, 0, BLUE), (25, 0, RED), (35, 0, BLUE)]);
    assert_pixels(&filled("linearGradient", "x2='20' spreadMethod='reflect'"), &[(25, 0, BLUE), (35, 0, RED)]);
    assert_pixels(&filled("linearGradient", "x2='0'"), &[(0, 0, BLUE), (99, 0, BLUE)]);
    assert_pixels(&filled("radialGradient", "cx='0' cy='0' r='60' fr='40'"), &[(45, 0, RED), (55, 0, BLUE)]);
    let cone = filled("radialGradient", "fx='20' fy='50' cx='80' cy='50' r='20'");
    assert_pixels(&cone, &[(25, 50, RED), (80, 50, BLUE), (5, 50, CLEAR), (30, 5, CLEAR)]);
}

#[test]
fn a_circle_may_be_a_gradients_larger_end_first() {
    let stops = "<stop offset='0.5' stop-color='red'/><stop offset='0.5' stop-color='blue'/>";
    let gradient = "id='g' gradientUnits='userSpaceOnUse' cx='0' cy='0' r='20' fr='60'";
    let image =
        svg(&format!("<radialGradient {gradient}>{stops}</radialGradient><path d='M0 0H99V99H0' fill='url(#g)'/>"));
    assert_pixels(&image, &[(45, 0, RED), (35, 0, BLUE)]);
}

#[test]
fn shapes_that_reach_far_outside_are_still_drawn_exactly() {
    assert_eq!(area(&svg("<rect x='-1e8' y='90' width='2e8' height='1e8'/>")), 1000.0);
    // It strays from a straight line by 0.05 at the corners.
    assert!((area(&svg("<circle cx='50' cy='25050' r='25000' transform='rotate(10 50 50)'/>")) - 5000.0).abs() < 150.0);
    assert!((area(&svg("<path d='M-1e7 50H1e7' stroke='red' stroke-width='10'/>")) - 1000.0).abs() < 1.0);
}

#[test]
fn strokes_cover_what_geometry_says() {
    use std::f32::consts::PI;
    let (line, corner, square) = ("M20 50H80", "M20 20H70V70", "M20 20H80V80H20z");
    for (path, style, exact) in [
        (line, "", 600.0),
        (line, "stroke-linecap='square'", 700.0),
        (line, "stroke-linecap='round'", 600.0 + 25.0 * PI),
        (line, "transform='matrix(1 0 0.5 -2 -25 150)'", 1200.0),
        ("M50 50z", "stroke-linecap='round'", 25.0 * PI),
        ("M50 50z", "", 0.0),
        (corner, "", 1000.0),
        (corner, "stroke-miterlimit='1.4'", 987.5),
        (corner, "stroke-linejoin='bevel'", 987.5),
        (corner, "stroke-linejoin='round'", 975.0 + 6.25 * PI),
        (corner, "stroke-linejoin='miter-clip' stroke-miterlimit='1'", 1000.0 - (50_f32.sqrt() - 5.0).powi(2)),
        (square, "", 2400.0),
        ("M50 20A30 30 0 0 0 50 80A30 30 0 0 0 50 20z", "", 600.0 * PI),
        // It turns back on itself at x = 65, where the pen swings round.
        ("M20 50C80 50 80 50 20 50", "", 450.0 + 12.5 * PI),
        (line, "stroke-dasharray='15 10'", 400.0),
        (line, "stroke-dasharray='15 10' stroke-dashoffset='-5'", 350.0),
        (line, "stroke-dasharray='0 25' stroke-linecap='round'", 75.0 * PI),
        (line, "stroke-dasharray='5 10 20'", 350.0),
        // The last dash and the first meet in a mitre, as those at the other corners do.
        (square, "stroke-dasharray='20 40' stroke-dashoffset='10'", 800.0),
        (square, "stroke-dasharray='500 1'", 2400.0),
    ] {
        let covered = area(&svg(&format!("<path d='{path}' fill='none' stroke='red' stroke-width='10' {style}/>")));
        assert!((covered - exact).abs() < 3.5, "{path} {style}: {covered}, not {exact}");
    }
}

/// The colours are worked out from the formulas of Compositing and Blending Level 1.
#[test]
fn blend_modes_mix_as_css_says_and_stop_at_an_isolated_group() {
    let above = |mode: &str| format!("<path d='M0 0H99V99H0' fill='#3366cc' style='mix-blend-mode:{mode}'/>");
    let below = "<path d='M0 0H50V99H0' fill='#cc9933'/>";
    for (mode, [red, green, blue]) in [
        ("multiply", [41, 61, 41]),
        ("screen", [214, 194, 214]),
        ("overlay", [173, 133, 82]),
        ("darken", [51, 102, 51]),
        ("lighten", [204, 153, 204]),
        ("color-dodge", [255, 255, 255]),
        ("color-burn", [0, 0, 0]),
        ("hard-light", [82, 122, 173]),
        ("soft-light", [180, 141, 89]),
        ("difference", [153, 51, 153]),
        ("exclusion", [173, 133, 173]),
        ("hue", [113, 160, 255]),
        ("saturation", [204, 153, 51]),
        ("color", [113, 160, 255]),
        ("luminosity", [141, 94, 0]),
    ] {
        let image = svg(&format!("{below}{}", above(mode)));
        assert_pixels(&image, &[(10, 10, [red, green, blue, 255]), (70, 10, [51, 102, 204, 255])]);
    }
    let isolated = svg(&format!("{below}<g style='isolation:isolate'>{}</g>", above("multiply")));
    assert_pixels(&isolated, &[(10, 10, [51, 102, 204, 255])]);
}

/// A layer with one thing that may change, or none.
fn random_layer(random: &mut fastrand::Rng) -> Value {
    let moving = random.u32(0..12);
    let mut value = |index, range: std::ops::Range<i32>| {
        let [from, to] = [(); 2].map(|()| json!([random.i32(range.clone()), random.i32(range.clone())]));
        if index == moving { ramp(from, to) } else { json!({ "k": from }) }
    };
    let ink = json!({ "c": value(0, 0..2), "s": value(1, 0..30), "e": value(2, 30..60), "w": value(3, 1..20) });
    let (outline, opacity) = (json!({ "ty": "el", "s": value(4, 5..90) }), value(5, 50..150));
    let (dash, place) = (json!([{ "n": "d", "v": value(6, 0..20) }]), value(7, 0..100));
    let kind = ["fl", "st", "gf", "gs"][random.usize(0..4)];
    let stops = json!({ "p": 2, "k": { "k": [0, 1, 0, 0, 1, 0, 0, 1] } });
    let paint = with(ink, json!({ "ty": kind, "g": stops, "t": random.u32(1..4), "d": dash }));
    let (matte, blend) = (random.u32(0..16).saturating_sub(11), random.u32(0..50).saturating_sub(33));
    json!({
        "ty": 4, "shapes": [outline, paint, fill(BLUE)], "ks": { "p": place, "o": opacity },
        "ip": random.i32(-20..5), "op": random.i32(6..30), "tt": matte, "bm": blend,
    })
}

#[test]
fn a_frame_drawn_over_any_other_is_as_if_drawn_alone() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let layers = Vec::from_iter((0..6).map(|_| random_layer(&mut random)));
        let graphic = read(Format::Lottie, animation(json!(layers)).to_string().as_bytes()).0.unwrap();
        let (view, size) = (graphic.view(false), [random.u32(1..300), random.u32(1..100)]);
        let mut pixels = vec![0; (size[0] * size[1] * 4) as usize];
        let (mut fresh, mut redrawn) = (pixels.clone(), Redrawn::default());
        for frame in [(); 5].map(|()| random.f64() * 12.0) {
            assert!(graphic.redraw(frame, view, size, &mut pixels, &mut redrawn));
            assert!(graphic.draw(frame, view, size, &mut fresh));
            assert!(pixels == fresh, "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn only_the_surroundings_of_what_moves_are_drawn_again_and_only_what_differs_is_patched() {
    let shapes = json!([rectangle(0, 8, 20, 8), fill(RED)]);
    let moving = json!({ "ty": 4, "shapes": shapes, "ks": { "p": ramp(json!([0, 0]), json!([40, 0])) } });
    let still = json!({ "ty": 4, "shapes": [rectangle(0, 0, 100, 100), fill(BLUE)] });
    let graphic = read(Format::Lottie, animation(json!([moving, still])).to_string().as_bytes()).0.unwrap();
    let (mut pixels, mut redrawn) = (vec![0; 100 * 100 * 4], Redrawn::default());
    let mut patches = |frame, pixels: &mut [u8]| {
        redrawn.begin();
        assert!(graphic.redraw(frame, graphic.view(false), [100, 100], pixels, &mut redrawn));
        redrawn.patches().unwrap().len()
    };
    assert_eq!(patches(0.0, &mut pixels), 25 + 2, "one for each colour in each row of squares");
    let far_corner = pixels.len() - 4;
    pixels[far_corner] = 7;
    assert_eq!([1.0, 1.0].map(|frame| patches(frame, &mut pixels)), [4, 0]);
    assert_eq!(pixels[far_corner], 7);
}
