//! `<svg>`, `<lottie>` and the `svg` decorator in documents.
#![cfg(all(feature = "svg", feature = "lottie"))]

use footlight::paint::Tile;
use footlight::{Accessibility, FileError, FrameTime, Runtime, Segment, Vec2, Wake};

use crate::game::{Game, Project, assert_near, page, png};

const SVG: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="10" height="10"/></svg>"#;
/// One second at 10 fps.
const LOTTIE: &str = r##"{"w": 30, "h": 10, "fr": 10, "ip": 0, "op": 10, "markers": [{"cm": "end", "tm": 6, "dr": 3}],
    "layers": [{"ty": 1, "sc": "#ff0000", "sw": 30, "sh": 10, "ks": {"o": {"k": [{"t": 0, "s": [100]}, {"t": 10, "s": [0]}]}}}]}"##;
const PLAYER: &str = "<lottie id='it' src='fade.json'/>";

fn game(style: &str, body: &str) -> Game {
    let project = Project::default();
    project.write("main.rml", page(style, body));
    project.write("box.svg", SVG);
    project.write("fade.json", LOTTIE);
    project.write("deep.json", LOTTIE.replace(r#""ty": 1"#, r#""ty": 1, "ddd": 1"#));
    project.write("dot.png", png(7, 5));
    Game::of(project)
}

fn codes(game: &mut Game) -> Vec<&'static str> {
    game.take_diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
}

fn quads(ui: &Runtime) -> usize {
    ui.display_list().resolve().len()
}

/// The size and first pixel's alpha of each texture of its own.
fn tiles(game: &Game) -> Vec<([u32; 2], u8)> {
    game.display_list().atlas.tiles().iter().map(Tile::texels).map(|texels| (texels.size, texels.bytes[3])).collect()
}

fn shown_frame(game: &mut Game) -> f64 {
    let element = game.get("it");
    game.lottie_state(element).unwrap().frame
}

fn changes_in(game: &mut Game, seconds: f64) -> bool {
    game.begin_frame(FrameTime::Fixed(seconds));
    game.complete_frame()
}

#[test]
fn sizes_come_from_files_and_attributes_in_dp() {
    let body = "<svg id='own' src='box.svg'/><svg id='wide' src='box.svg' width='80'/>
        <svg id='cropped' src='box.svg' crop-to-content/><svg id='styled' src='box.svg' style='width: 10px'/>";
    let mut game = game("", &format!("{body}{PLAYER}"));
    game.set_dp_ratio(2.0).unwrap();
    let sizes = ["own", "wide", "cropped", "styled", "it"].map(|id| game.size_of(id).to_array());
    assert_eq!(sizes, [[80.0, 40.0], [160.0, 40.0], [20.0, 20.0], [10.0, 5.0], [60.0, 20.0]]);
    game.frame(0.0);
    assert_eq!((tiles(&game), quads(&game)), (vec![([60, 20], 255)], 5));
    assert!(codes(&mut game).is_empty());
}

#[test]
fn an_svg_is_rasterised_once_for_each_size() {
    let style = "svg, div { position: absolute; width: 600px; height: 300px } div { decorator: svg(box.svg) }";
    let mut game = game(style, "<svg id='it' src='box.svg'/><svg src='box.svg'/><div/>");
    assert_eq!((tiles(&game).len(), quads(&game)), (1, 3));
    for width in ["700px", "600px", "700px"] {
        game.ui.set_style(game.get("it"), "width", width).unwrap();
        game.frame(0.0);
    }
    assert_eq!(tiles(&game), [([600, 300], 255), ([700, 300], 255)]);
}

#[test]
fn inline_svg_is_text_that_can_be_replaced() {
    let content = r#"<svg><rect width="1" height="1"/></svg><!-- a &amp; b -->"#;
    let mut game =
        game("", &format!("<svg id='it' viewBox='0 0 1 1' width='600' height='600'>{content}</svg><div id='next'/>"));
    let svg = game.get("it");
    assert_eq!((game.inner_rml(svg).unwrap().as_str(), game.children(svg).unwrap().len()), (content, 0));
    assert_eq!(game.parent(game.get("next")).unwrap(), Some(game.get("body")));
    game.set_inner_rml(svg, "<rect width='1' height='1' opacity='0.2'/>").unwrap();
    game.frame(0.0);
    assert_eq!((tiles(&game), quads(&game)), (vec![([600, 600], 255), ([600, 600], 51)], 1));
    assert!(codes(&mut game).is_empty());
}

#[test]
fn a_file_that_fails_shows_its_fallback() {
    let sheet = "@spritesheet icons { src: dot.png; dot: 0px 0px 3px 2px }";
    let body = "<lottie id='svg' src='lost.json' fallback='box.svg'/><svg id='png' src='fade.json' fallback='dot.png'/>
        <lottie id='sprite' src='/../a.json' fallback='dot' width='9'/><lottie id='flawed' src='deep.json' fallback='dot.png'/>
        <svg id='sound' src='box.svg' fallback='unread.png'/>";
    let mut game = game(sheet, body);
    let sizes = ["svg", "png", "sprite", "flawed", "sound"].map(|id| game.size_of(id).to_array());
    assert_eq!(sizes, [[40.0, 20.0], [7.0, 5.0], [9.0, 2.0], [30.0, 10.0], [40.0, 20.0]]);
    assert_eq!((quads(&game), tiles(&game).len()), (5, 0));
    let mut codes = codes(&mut game);
    codes.sort_unstable();
    assert_eq!(codes, ["invalid-svg", "refused-path", "unreadable-file", "unsupported-vector"]);
}

#[test]
fn a_load_waits_for_files_and_their_fallbacks() {
    let mut ui = Runtime::new();
    let document = ui.load("main.rml").unwrap();
    ui.show(document).unwrap();
    let main = page("", "<lottie src='lost.json' fallback='box.svg'/>");
    for (path, content) in
        [("main.rml", Ok(main.into())), ("lost.json", Err(FileError::NotFound)), ("box.svg", Ok(SVG.into()))]
    {
        assert!(ui.load_status(document).is_pending());
        assert_eq!(ui.take_wanted().iter().map(|path| path.as_str()).collect::<Vec<_>>(), [path]);
        ui.supply(path, content).unwrap();
    }
    assert!(ui.load_status(document).is_ready() && ui.is_settled());
    assert_eq!(quads(&ui), 1);
}

#[test]
fn an_animation_is_drawn_only_when_its_frame_changes() {
    let mut game = game("lottie { width: 60px; height: 60px }", PLAYER);
    assert!(!changes_in(&mut game, 0.04));
    let Wake::After(wait) = game.next_wake() else { panic!("{:?}", game.next_wake()) };
    assert_near(wait, 0.06);
    assert!(changes_in(&mut game, wait));
    assert_eq!((tiles(&game), game.stats().elements_repainted), (vec![([60, 20], 230)], 1));
}

#[test]
fn an_animation_that_is_not_seen_costs_nothing_and_keeps_time() {
    let ways = [
        ("display", "none"),
        ("visibility", "hidden"),
        ("opacity", "0"),
        ("left", "5000px"),
        ("transform", "translateX(-40px)"),
    ];
    for (property, value) in ways {
        let mut game = game("div { position: relative }", &format!("<div id='outer'>{PLAYER}</div>"));
        let outer = game.get("outer");
        game.set_style(outer, property, value).unwrap();
        game.frame(0.0);
        assert_eq!(game.next_wake(), Wake::Never, "{property}");
        assert!(!(0..5).any(|_| changes_in(&mut game, 0.1)), "{property}");
        game.remove_style(outer, property).unwrap();
        game.frame(0.0);
        game.frame(0.0);
        assert_eq!(tiles(&game), [([30, 10], 128)], "{property}");
    }
}

#[test]
fn an_animation_sleeps_while_it_is_scrolled_away() {
    let mut game =
        game("#list { overflow: hidden; height: 40px }", &format!("<div id='list'>{PLAYER}<div/><div/><div/></div>"));
    let is_awake = [25.0, 0.0].map(|offset| {
        game.ui.scroll(game.get("list"), Vec2::new(0.0, offset)).unwrap();
        game.frame(0.0);
        game.next_wake() != Wake::Never
    });
    assert_eq!(is_awake, [false, true]);
}

#[test]
fn a_removed_animation_gives_back_its_texture() {
    let mut game = game("", PLAYER);
    for _ in 0..3 {
        game.ui.set_inner_rml(game.get("body"), PLAYER).unwrap();
        game.frame(0.0);
    }
    game.ui.remove(game.get("it")).unwrap();
    game.frame(0.0);
    assert_eq!(tiles(&game), [([1, 1], 0); 2]);
}

#[test]
fn calls_control_the_playhead() {
    let mut game = game("", PLAYER);
    let it = game.get("it");
    game.pause_lottie(it).unwrap();
    game.seek_lottie(it, 5.0).unwrap();
    game.frame(0.1);
    assert_eq!((tiles(&game), game.next_wake()), (vec![([30, 10], 128)], Wake::Never));

    game.set_lottie_segment(it, Segment::Marker("end")).unwrap();
    game.set_lottie_speed(it, 2.0).unwrap();
    game.set_lottie_loop(it, false).unwrap();
    game.play_lottie(it).unwrap();
    let frames = [(); 3].map(|()| (changes_in(&mut game, 0.05), shown_frame(&mut game)));
    assert_eq!(frames, [(true, 7.0), (true, 8.0), (false, 8.0)]);
    assert_eq!((game.lottie_state(it).unwrap().playing, game.next_wake()), (false, Wake::Never));

    let body = game.get("body");
    let refused = [
        game.play_lottie(body),
        game.seek_lottie(it, f64::NAN),
        game.set_lottie_speed(it, f64::INFINITY),
        game.set_lottie_segment(it, Segment::Frames(20.0..30.0)),
        game.set_lottie_segment(it, Segment::Marker("other")),
    ];
    assert!(refused.iter().all(Result::is_err));
}

#[test]
fn attributes_set_the_playhead_without_undoing_calls() {
    let mut game = game("", "<lottie id='it' src='fade.json' autoplay='false' loop='false' speed='-1' segment='2 8'/>");
    let it = game.get("it");
    let state = game.lottie_state(it).unwrap();
    assert_eq!((state.frame, state.playing, state.looping, state.segment), (7.0, false, false, 2.0..8.0));
    game.play_lottie(it).unwrap();
    game.set_attribute(it, "speed", "fast").unwrap();
    assert!(game.lottie_state(it).unwrap().playing);
    assert_eq!(codes(&mut game), ["invalid-attribute"]);
}

#[test]
fn a_sleep_before_play_is_no_time_for_the_animation() {
    let mut game = game("", "<lottie id='it' src='fade.json' autoplay='false'/>");
    game.frame_at(10.0);
    game.ui.play_lottie(game.get("it")).unwrap();
    assert_eq!(game.next_wake(), Wake::NextFrame);
    game.frame_at(20.55);
    game.frame_at(20.66);
    assert_eq!(shown_frame(&mut game), 1.0);
}

#[test]
fn only_loops_hold_still_for_reduced_motion_or_flash() {
    for (reduce_motion, reduce_flash) in [(true, false), (false, true)] {
        let mut game = game("", PLAYER);
        game.set_accessibility(Accessibility { reduce_motion, reduce_flash });
        game.frame(0.1);
        assert_eq!((shown_frame(&mut game), game.next_wake()), (0.0, Wake::Never));
        game.ui.set_lottie_loop(game.get("it"), false).unwrap();
        game.frame(0.1);
        assert_eq!(shown_frame(&mut game), 1.0);
    }
}

#[test]
fn a_fifth_animation_at_once_is_warned_of() {
    assert!(codes(&mut game("", &PLAYER.repeat(4))).is_empty());
    assert_eq!(codes(&mut game("", &PLAYER.repeat(5))), ["lottie-budget"]);
}

#[test]
fn a_picture_wider_than_a_texture_is_drawn_in_pieces() {
    let mut game = game("lottie { width: 3000px }", PLAYER);
    assert_eq!(game.size_of("it"), Vec2::new(3000.0, 1000.0));
    assert_eq!(tiles(&game), [([2048, 1000], 255), ([952, 1000], 255)]);
}
