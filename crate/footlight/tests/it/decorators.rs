//! Decorators and font effects: where their quads go, what they wait for, and what they cost. Expected places are
//! those that RmlUi 6.2 gives.

use std::task::Poll;

use footlight::paint::{Color, Fill, GradientLine, Rect, ResolvedQuad, Shape};
use footlight::{Accessibility, Runtime, Vec2, Wake};

use crate::game::{Game, Project, page, png};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// `#box` has a border box of 120x80 at the origin, a padding box of 116x76 and a content box of 100x60.
const STYLE: &str = "#box { width: 100px; height: 60px; padding: 8px; border: 2px transparent }
    @spritesheet sheet { src: art.png; end: 2px 2px 5px 10px; mid: 9px 2px 1px 10px; out: 2px 2px 30px 16px; in: 6px 5px 20px 8px }
    @spritesheet fine { src: art.png; resolution: 2x; small: 2px 2px 20px 10px }
    @decorator named : image { image-src: art.png; image-fit: scale-none; image-align-x: left; image-align-y: top }";

fn game(style: &str, content: &str) -> Game {
    let project = Project::default();
    project.write("art.png", png(40, 20));
    project.write("main.rml", page(&format!("{STYLE} {style}"), &format!("<div id='box'>{content}</div>")));
    Game::of(project)
}

fn decorated(decorator: &str) -> Game {
    game(&format!("#box {{ decorator: {decorator} }}"), "")
}

fn quads(game: &Game) -> Vec<ResolvedQuad> {
    game.display_list().resolve()
}

fn edges(game: &Game) -> Vec<[i32; 4]> {
    quads(game).iter().map(|quad| quad.rect.to_array().map(|edge| edge as i32)).collect()
}

fn tint(quad: &ResolvedQuad) -> Option<Color> {
    match quad.shape {
        Shape::Image { tint, .. } | Shape::Fill(Fill::Pattern { tint, .. }) => Some(tint),
        _ => None,
    }
}

#[test]
fn an_image_is_fitted_aligned_and_cut_to_its_area() {
    for (decorator, expected) in [
        ("image(art.png)", [2, 2, 118, 78]),
        ("image(art.png) border-box", [0, 0, 120, 80]),
        ("image(art.png contain) content-box", [10, 15, 110, 65]),
        ("image(art.png cover) content-box", [10, 10, 110, 70]),
        ("image(art.png scale-none right 25%) content-box", [70, 20, 110, 40]),
        ("image(art.png scale-down -10px 50px) content-box", [10, 60, 40, 70]),
        ("image(art.png repeat-x bottom) content-box", [10, 50, 110, 70]),
        ("image(art.png scale-none -0.5px 0.5px) content-box", [10, 11, 50, 31]),
        ("image(small scale-none left top)", [2, 2, 12, 7]),
        ("named content-box", [10, 10, 50, 30]),
    ] {
        assert_eq!(edges(&decorated(decorator)), [expected], "{decorator}");
    }
}

#[test]
fn a_repeated_image_is_one_quad_whose_copies_follow_the_dp_ratio() {
    let mut game = game("#box { decorator: image(art.png flip-horizontal repeat) content-box; image-color: red }", "");
    game.set_dp_ratio(2.0).unwrap();
    game.frame(0.0);
    let [ResolvedQuad { shape: Shape::Fill(Fill::Pattern { source, tint, .. }), .. }] = quads(&game)[..] else {
        panic!("expected one pattern")
    };
    assert_eq!((source, tint), (Rect::from_array([50.0, 0.0, 0.0, 30.0]), RED));
}

#[test]
fn tiles_keep_their_ends_and_stretch_their_middles() {
    let row = edges(&decorated("tiled-horizontal(end, mid, auto) content-box"));
    assert_eq!(row, [[10, 10, 40, 70], [40, 10, 80, 70], [80, 10, 110, 70]]);
    let frame = edges(&decorated("tiled-box(end, mid, end, end, mid, end, end, mid, end) border-box"));
    assert_eq!((frame.len(), frame[0], frame[8]), (9, [0, 0, 5, 10], [5, 10, 115, 70]));
    assert_eq!(edges(&decorated("ninepatch(out, in) border-box"))[4], [4, 3, 114, 75]);
    assert_eq!(edges(&decorated("ninepatch(out, in, 2 10px) border-box"))[4], [10, 6, 110, 70]);
}

#[test]
fn tiled_vertical_is_displaced_by_the_border_as_in_rmlui() {
    let column = edges(&decorated("tiled-vertical(small, mid, small) border-box"));
    assert_eq!(column, [[2, 2, 122, 42], [2, 42, 122, 82]]);
}

#[test]
fn the_first_layer_is_on_top_and_only_gradients_take_what_is_left_of_round_corners() {
    let style = "#box { decorator: vertical-gradient(red blue) content-box, image(out); border-radius: 25px;
        background-color: gray }";
    let game = game(style, "");
    let [background, image, gradient] = &quads(&game)[..] else { panic!("expected three quads") };
    assert!(matches!((background.shape, image.shape), (Shape::Box(_), Shape::Image { .. })));
    assert!(matches!(gradient.shape, Shape::Fill(Fill::Gradient { radii, .. }) if radii == [Vec2::splat(15.0); 4]));
}

#[test]
fn only_the_first_line_of_an_inline_element_is_decorated() {
    let game =
        game("span { decorator: linear-gradient(red, blue); color: transparent }", "<span>Some words that wrap</span>");
    assert!(matches!(edges(&game)[..], [[10, top, _, bottom]] if top < 15 && bottom < 35));
}

#[test]
fn a_gradient_is_animated_in_place() {
    let style = "#box { animation: 1s turn } @keyframes turn {
        from { decorator: radial-gradient(10px at 0px 0px, red 0%, blue) } to { decorator: radial-gradient(30px at 8px 4px, red 50%, blue) } }";
    let mut game = game(style, "");
    game.wait(0.25);
    let rows = game.display_list().primitives().len();
    game.wait(0.25);
    let quad = quads(&game).remove(0);
    let half_way = GradientLine::Radial { center: Vec2::new(4.0, 2.0), radii: Vec2::splat(20.0) };
    assert!(matches!(quad.shape, Shape::Fill(Fill::Gradient { line, .. }) if line == half_way), "{quad:?}");
    assert_eq!((quad.stops[0].position, game.display_list().primitives().len()), (0.25, rows));
}

#[test]
fn a_gradient_that_is_animated_from_none_appears_half_way() {
    let keyframes = "@keyframes appear { from { decorator: none } to { decorator: linear-gradient(red, blue) } }";
    let mut game = game(&format!("#box {{ animation: 1s appear }} {keyframes}"), "");
    game.wait(0.375);
    assert_eq!(quads(&game), []);
    game.wait(0.25);
    assert_eq!(quads(&game).len(), 1);
}

#[test]
fn text_is_decoded_aligned_and_seen_even_if_its_element_is_out_of_view() {
    let mut game = game("#box { color: red; decorator: text(\"&lt;a\" left top), text(b blue right bottom) }", "");
    assert_eq!(Vec::from_iter(quads(&game).iter().filter_map(tint)), [BLUE, RED, RED]);
    assert!(matches!(edges(&game)[..], [[_, _, 116..=118, 72..=78], [2..=4, 2..=12, ..], _]), "{:?}", edges(&game));

    let element = game.get("box");
    game.set_attribute(element, "style", "margin-left: -500px; decorator: none").unwrap();
    game.frame(0.0);
    assert_eq!(quads(&game), []);
    game.set_style(element, "decorator", "text(far 600px 0px)").unwrap();
    game.frame(0.0);
    assert_eq!(quads(&game).len(), 3);
}

#[test]
fn font_effects_lie_under_the_text_in_the_order_given_and_share_its_draw_call() {
    let mut game = game("#box { color: white; font-effect: glow(1px 2px 4px 0px red), shadow(1px -5px blue) }", "x");
    let [glow, shadow, text] = &quads(&game)[..] else { panic!("expected three quads") };
    assert_eq!([glow, shadow, text].map(tint), [RED, BLUE, Color::WHITE].map(Some));
    assert_eq!(glow.rect, text.rect.expand(3.0).translate(Vec2::new(4.0, 0.0)));
    assert_eq!((shadow.rect, shadow.texels), (text.rect.translate(Vec2::new(1.0, -5.0)), text.texels));
    assert_eq!(game.stats().draw_calls, 1);

    let element = game.get("box");
    game.set_attribute(element, "style", "margin-left: -500px").unwrap();
    game.frame(0.0);
    game.set_style(element, "font-effect", "shadow(600px 0px red)").unwrap();
    game.frame(0.0);
    assert_eq!(Vec::from_iter(quads(&game).iter().filter_map(tint)), [RED]);
}

#[test]
fn a_load_waits_for_the_images_of_hidden_elements_and_a_later_one_repaints_only_who_asked() {
    let mut ui = Runtime::new();
    let document = ui.load("main.rml").unwrap();
    ui.show(document).unwrap();
    ui.take_wanted();
    let style = "div { background-color: gray } #hidden { display: none; decorator: image(first.png) }
        .lit { decorator: image(second.png) }";
    ui.supply("main.rml", Ok(page(style, "<div id='hidden'/><div id='box'/><div/><div/>").into())).unwrap();
    let wanted = |ui: &mut Runtime| Vec::from_iter(ui.take_wanted().iter().map(|path| path.as_str()));
    assert_eq!((wanted(&mut ui), ui.load_status(document)), (vec!["first.png"], Poll::Pending));
    ui.supply("first.png", Ok(png(4, 4))).unwrap();
    assert_eq!(ui.load_status(document), Poll::Ready(Ok(())));

    ui.set_class(ui.element(document, "box").unwrap(), "lit", true).unwrap();
    ui.complete_frame();
    assert_eq!((wanted(&mut ui), ui.display_list().resolve().len()), (vec!["second.png"], 3));
    ui.supply("second.png", Ok(png(4, 4))).unwrap();
    assert!(ui.complete_frame());
    let stats = ui.stats();
    assert_eq!((ui.display_list().resolve().len(), stats.elements_repainted, stats.elements_laid_out), (4, 1, 0));
}

#[test]
fn a_faulty_layer_is_reported_and_the_others_still_show() {
    for (decorator, code) in [
        ("shader(creation)", "unsupported-feature"),
        ("shader(\"../evil.wgsl\")", "unsupported-feature"),
        ("image(absent.png)", "unreadable-image"),
        ("image(../outside.png)", "refused-path"),
        ("image(mid repeat)", "invalid-decorator"),
        ("ninepatch(out, absent)", "unknown-sprite"),
    ] {
        let mut game = decorated(&format!("{decorator}, horizontal-gradient(red blue)"));
        assert_eq!(Vec::from_iter(game.take_diagnostics().iter().map(|fault| fault.code)), [code], "{decorator}");
        assert_eq!(game.stats().unsupported_feature_requests, usize::from(code == "unsupported-feature"));
        assert!(matches!(&quads(&game)[..], [only] if only.stops.len() == 2), "{decorator}");
    }
}

fn sheen_phase(game: &Game) -> Option<f32> {
    quads(game).iter().find_map(|quad| match quad.shape {
        Shape::Fill(Fill::Shader { phase, .. }) => Some(phase),
        _ => None,
    })
}

#[test]
fn a_sheen_follows_the_clock_with_no_repaint_and_asks_for_frames_only_while_it_shows() {
    let mut game = decorated("shader(he-sheen)");
    for frame in 1..=5 {
        assert!(game.frame(0.029));
        assert_eq!((game.stats().elements_repainted, game.next_wake()), (0, Wake::NextFrame));
        assert!((sheen_phase(&game).unwrap() - 0.01 * frame as f32).abs() < 1e-5);
    }
    let element = game.get("box");
    for hiding in ["display: none", "opacity: 0", "margin-top: 5000px", "decorator: shader(he-halftone)"] {
        for (style, wake) in [(hiding, Wake::Never), ("", Wake::NextFrame)] {
            game.set_attribute(element, "style", style).unwrap();
            game.wait(0.1);
            assert_eq!((game.frame(0.01), game.next_wake()), (wake == Wake::NextFrame, wake), "{hiding}");
        }
    }
}

#[test]
fn a_sheen_moves_in_a_mask_too() {
    let mut game = game("#box { background-color: red; mask-image: shader(he-sheen) }", "");
    assert!(game.frame(0.05) && sheen_phase(&game) > Some(0.0) && game.next_wake() == Wake::NextFrame);
}

#[test]
fn a_sheen_holds_still_under_reduced_motion_or_flash() {
    for reduce_motion in [true, false] {
        let mut game = decorated("shader(he-sheen)");
        game.set_accessibility(Accessibility { reduce_motion, reduce_flash: !reduce_motion });
        game.wait(0.1);
        assert_eq!((game.frame(0.05), game.next_wake(), sheen_phase(&game)), (false, Wake::Never, Some(0.0)));
        game.set_accessibility(Accessibility::default());
        assert_eq!(game.next_wake(), Wake::NextFrame);
    }
}
