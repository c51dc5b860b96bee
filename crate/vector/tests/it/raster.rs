//! Coverage, the rarer gradients, and drawing over the last frame.

use footlight_paint::Rect;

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
fn redrawing_wipes_the_last_frame_and_says_where_this_one_is() {
    let shapes = json!([rectangle(0, 10, 20, 20), fill(RED)]);
    let moving = json!([{ "ty": 4, "shapes": shapes, "ks": { "p": ramp(json!([0, 0]), json!([50, 0])) } }]);
    let graphic = read(Format::Lottie, animation(moving).to_string().as_bytes()).0.unwrap();
    let (mut pixels, mut painted) = (vec![0; 100 * 100 * 4], Rect::NOTHING);
    for frame in [0.0, 1.5, 10.0] {
        assert!(graphic.redraw(frame, graphic.view(false), [100, 100], &mut pixels, &mut painted));
        assert!(pixels == draw(&graphic, frame).pixels());
    }
    assert_eq!(painted, Rect::from_xywh(50.0, 10.0, 20.0, 20.0));
}
