//! What frames allocate and what documents keep.

use footlight::{Image, Input, Modifiers, Vec2, WheelDelta, json};

use crate::counting::{allocations, live_bytes};
use crate::directing::menu;
use crate::game::{Game, Project, page};

const STYLE: &str = "#list { height: 300px; width: 300px; overflow: auto } scrollbarvertical { width: 8px }
    .row { display: flex; width: auto; background-color: gray } .row div { flex: 1 }
    @keyframes drift { from { transform: translateX(0px); opacity: 0.2 } to { transform: translateX(9px); opacity: 1 } }
    .moving .row { animation: 0.25s drift infinite alternate }";

/// Four elements and two texts a row.
fn list(rows: usize) -> String {
    let rows = (0..rows).map(|row| format!("<div class='row'><div>Item {row}</div><div><span>gold</span></div></div>"));
    format!("<div id='list'>{}</div>", rows.collect::<String>())
}

#[test]
fn a_steady_frame_allocates_nothing_whether_still_or_animated() {
    let mut game = Game::new(STYLE, &list(30));
    game.on_ui_event(|_, _| Ok(()));
    game.send(Input::mouse_move(Vec2::new(100.0, 5.0)));
    for moving in [false, true] {
        game.ui.set_class(game.get("list"), "moving", moving).unwrap();
        game.wait(1.0);
        let before = allocations();
        game.wait(1.0);
        assert_eq!(allocations() - before, 0, "moving: {moving}");
        assert_eq!(game.frame(0.01), moving);
    }
}

/// The allocations in some frames, each of which changes the picture.
fn allocations_in(game: &mut Game, frames: usize) -> usize {
    let before = allocations();
    let changed = (0..frames).filter(|_| game.frame(1.0 / 64.0)).count();
    let count = allocations() - before;
    assert_eq!(changed, frames);
    count
}

#[test]
fn animating_any_kind_of_value_allocates_nothing() {
    let cases = [
        ("color", "red", "blue"),
        ("background-color", "red", "blue"),
        ("border", "1px red", "9px blue"),
        ("border-radius", "0px", "9px"),
        ("width", "60px", "50%"),
        ("margin-left", "0px", "calc(10% + 2em)"),
        ("line-height", "1", "3"),
        ("letter-spacing", "1px", "4px"),
        ("transform", "none", "rotate(90deg) translateX(50%)"),
        ("transform-origin", "0px 0px", "100% 100%"),
        ("filter", "blur(1px) drop-shadow(red 1px 1px 1px)", "blur(5px) drop-shadow(blue 4px 4px 2px) sepia(1)"),
        ("filter", "none", "brightness(2)"),
        ("filter", "sepia(1)", "invert(1)"),
        ("backdrop-filter", "blur(1px)", "blur(5px)"),
        ("decorator", "horizontal-gradient(red blue)", "horizontal-gradient(blue red)"),
        ("decorator", "linear-gradient(0deg, red, blue 40%, red)", "linear-gradient(90deg, blue, red 80%, blue)"),
        (
            "decorator",
            "radial-gradient(9px, red, blue)",
            "radial-gradient(40px, blue, red), vertical-gradient(red blue)",
        ),
        ("mask-image", "conic-gradient(red 0deg, transparent 9deg)", "conic-gradient(red 90deg, transparent 99deg)"),
        ("visibility", "visible", "hidden"),
    ];
    let allocating = cases.into_iter().filter_map(|(property, from, to)| {
        // What never changes is computed again with the rest.
        let style = format!(
            "@keyframes it {{ from {{ {property}: {from}; opacity: 0.1 }} to {{ {property}: {to}; opacity: 1 }} }}
            .it {{ animation: 0.25s it infinite; transform: rotate(1deg); box-shadow: red 1px 1px }}
            b {{ decorator: linear-gradient(red, blue) }}"
        );
        let mut game = Game::new(&style, &"<div class='it'>Some <b>deep <i>text</i></b> <b>too</b></div>".repeat(70));
        game.wait(0.5);
        Some((property, to, allocations_in(&mut game, 16))).filter(|&(.., count)| count > 0)
    });
    assert_eq!(allocating.collect::<Vec<_>>(), []);
}

#[test]
fn what_an_animation_leaves_alone_is_not_allocated_again() {
    let unlike: String = (0..300).map(|index| format!(".n{index} {{ left: {index}px }}")).collect();
    let many: String = (0..600).map(|index| format!("<b class='n{}'>.</b>", index % 300)).collect();
    let stops = |color| format!("linear-gradient({})", vec![color; 40].join(", "));
    let rules = [
        "display: grid; grid-template: [top] 'a b' 9px / 1fr minmax(9px, 2fr); grid-auto-rows: 9px",
        "width: min(50%, 200px); margin-left: clamp(1px, 2%, 9px)",
        "decorator: tiled-box(s, s, s, s, s, s, s, s, s)",
        "--wide: 9px; width: var(--wide)",
        "content: 'Some words that are too many to be kept inline'",
    ];
    let still = rules.map(|rule| (rule, "color: red", "color: blue".to_owned(), "<b>text</b>"));
    let (from, to) = (format!("decorator: {}", stops("red")), format!("decorator: {}", stops("blue")));
    let cases = still.into_iter().chain([("", "color: red", "color: blue".into(), &*many), ("", &from, to, "")]);
    let allocating = cases.filter_map(|(rule, from, to, inside)| {
        let style = format!(
            "@spritesheet all {{ src: all; s: 0px 0px 1px 1px }} @keyframes it {{ from {{ {from} }} to {{ {to} }} }}
            .it {{ animation: 0.25s it infinite; border: 1px red }} .it, b, b::after {{ {rule} }} {unlike}"
        );
        let mut game = Game::new(&style, "");
        game.ui.set_image("all", Image::from_premultiplied(1, 1, vec![255; 4]).unwrap()).unwrap();
        game.ui.set_inner_rml(game.get("body"), &format!("<div class='it'>Text {inside}</div>")).unwrap();
        game.wait(0.5);
        assert_eq!(game.take_diagnostics(), []);
        Some((rule, inside.len(), allocations_in(&mut game, 16))).filter(|&(.., count)| count > 0)
    });
    assert_eq!(allocating.collect::<Vec<_>>(), []);
}

#[test]
fn the_sheen_smooth_scrolling_and_a_timeline_with_its_transition_allocate_nothing() {
    let mut sheen = Game::new("div { decorator: shader(he-sheen) }", "<div/>");
    sheen.wait(0.25);

    // The pointer is beside the rows, so it enters and leaves none.
    let mut scrolling = Game::new(&format!("{STYLE} #list {{ padding-left: 20px }}"), &list(30));
    for notches in [3.0, -3.0, 3.0] {
        scrolling.wait(1.0);
        let (position, delta) = (Vec2::splat(5.0), WheelDelta::Lines(Vec2::Y * notches));
        scrolling.send(Input::Wheel { position, delta, modifiers: Modifiers::empty() });
        scrolling.frame(1.0 / 64.0);
    }

    // Between two of the timeline's cues: as an element shrinks, and in the render transition.
    let timelines = [0.05, 0.55].map(|seconds| {
        let mut game = menu();
        game.ui.set_style(game.get("home"), "background-color", "red").unwrap();
        game.open_map();
        game.wait(seconds);
        game
    });
    let [early, late] = timelines;
    assert_eq!([sheen, scrolling, early, late].map(|mut game| allocations_in(&mut game, 8)), [0; 4]);
}

#[test]
#[cfg(feature = "lottie")]
fn a_playing_lottie_allocates_nothing() {
    let ramp = |from, to| json!({ "k": [{ "t": 0, "s": from }, { "t": 16, "s": to }] });
    let shapes = json!([
        { "ty": "gr", "it": [
            { "ty": "rc", "s": ramp([9, 9], [40, 30]), "r": { "k": 3 } },
            { "ty": "sr", "pt": { "k": 5 }, "or": ramp([9, 9], [20, 20]), "ir": { "k": 4 } },
            { "ty": "rd", "r": { "k": 2 } },
            { "ty": "tm", "e": ramp([50, 50], [90, 90]), "m": 2 },
            { "ty": "gf", "t": 2, "e": { "k": [30, 0] }, "g": { "p": 2, "k": [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0.5] } },
            { "ty": "tr", "o": { "k": 50 } }] },
        { "ty": "st", "w": ramp([1, 1], [4, 4]), "d": [{ "n": "d", "v": { "k": 5 } }] },
        { "ty": "fl", "c": { "k": [0, 1, 0] } },
        { "ty": "rp", "c": { "k": 3 }, "tr": { "p": { "k": [9, 9] } } }]);
    let mask = json!({ "mode": "a", "pt": { "k": { "v": [[0, 0], [60, 0], [0, 60]], "c": true } } });
    let layers = json!([
        { "ty": 1, "sc": "#ffffff", "sw": 40, "sh": 40 },
        { "ty": 4, "shapes": shapes, "tt": 3, "bm": 1, "masksProperties": [mask] }]);
    let mut game = Game::new("", "");
    game.project.write("a.json", json!({ "w": 50, "h": 50, "fr": 64, "op": 16, "layers": layers }).to_string());
    game.ui.set_inner_rml(game.get("body"), "<lottie src='a.json'/><lottie src='a.json' width='80'/>").unwrap();
    game.wait(0.5);
    assert!(game.take_diagnostics().iter().all(|problem| problem.code == "lottie-budget"));
    assert_eq!(allocations_in(&mut game, 32), 0);
    let tiles = game.display_list().atlas.tiles();
    assert!(tiles.len() == 2 && tiles[0].texels().bytes.iter().any(|&byte| byte > 0));
}

#[test]
fn building_a_list_takes_few_allocations_an_element() {
    let mut game = Game::new(STYLE, "<div id='holder'/>");
    let (holder, rows) = (game.get("holder"), list(500));
    let mut build = || {
        let before = allocations();
        game.ui.set_inner_rml(holder, &rows).unwrap();
        game.frame(0.0);
        allocations() - before
    };
    build();
    let each = build() as f32 / 2000.0;
    assert!(each < 1.5, "{each}");
}

#[test]
fn a_reload_parses_the_sheets_anew() {
    let cost = |rules: usize| {
        let mut game = Game::new(&".unused { color: red }".repeat(rules), "");
        let before = allocations();
        game.ui.reload(game.main).unwrap();
        allocations() - before
    };
    assert!(cost(200) >= cost(0) + 200);
}

#[test]
fn a_background_that_appears_repaints_one_element_and_keeps_the_paint_order() {
    let mut game = Game::new(".lit { background-color: red }", "<div id='a'>Some text</div><div>More</div>");
    game.frame(0.0);
    game.ui.display_list_mut().mark_uploaded();
    game.ui.set_class(game.get("a"), "lit", true).unwrap();
    game.frame(0.0);
    assert_eq!(game.ui.stats().elements_repainted, 1);
    assert_eq!(game.ui.display_list().order().pending(), []);
}

#[test]
fn an_element_takes_at_most_one_and_a_half_kilobytes() {
    let kept = |rows| {
        let before = live_bytes();
        let _game = Game::new(STYLE, &list(rows));
        live_bytes() - before
    };
    let per_element = (kept(1300) - kept(100)) / (1200 * 4);
    assert!(per_element <= 1536, "{per_element} bytes");
}

#[test]
fn a_document_that_replaces_a_small_one_takes_no_more_room_for_that() {
    let markup = page(STYLE, &list(1100));
    let kept = |first: &str| {
        let (project, before) = (Project::default(), live_bytes());
        project.write("main.rml", first);
        let mut game = Game::of(project);
        if first != markup {
            game.project.write("main.rml", &*markup);
            game.ui.reload(game.main).unwrap();
            game.frame(0.0);
        }
        live_bytes() - before
    };
    let (at_once, reloaded) = (kept(&markup), kept(&page(STYLE, &list(3))));
    assert!(reloaded < at_once + at_once / 20, "{reloaded} bytes against {at_once}");
}

#[test]
fn loading_and_unloading_over_and_over_keeps_nothing() {
    let mut game = Game::new("", "");
    let mut cycle = |times| {
        for _ in 0..times {
            let other = game.add("other.rml", STYLE, &list(20));
            game.ui.add_listener(game.body(other).unwrap(), "click", false, |_, _| Ok(())).unwrap();
            game.show(other).unwrap();
            game.frame(0.01);
            game.reload(other).unwrap();
            game.frame(0.01);
            game.unload(other).unwrap();
            game.frame(0.01);
        }
        live_bytes()
    };
    let warm = cycle(10);
    let growth = cycle(30) - warm;
    assert!(growth < 30 * 100, "{growth} bytes");
}

#[test]
fn ids_and_classes_that_a_game_makes_up_without_end_are_let_go() {
    let mut game = Game::new("", "<div id='feed'/><div id='bound'/><div id='a'/><div id='b'/>");
    game.create_model("m", json!({ "n": 0, "list": [] })).unwrap();
    let [feed, bound, a, b] = ["feed", "bound", "a", "b"].map(|id| game.get(id));
    let views = "<p data-model='m' data-attr-id='\"bound-\" + n' data-attr-class='\"state-\" + n'/>";
    game.ui.set_inner_rml(bound, views).unwrap();
    let run = |game: &mut Game, frames: std::ops::Range<u32>| {
        let mut peak = 0;
        for n in frames {
            let rows = (0..20).map(|row| format!("<p id='kill-{n}-{row}' class='by-{n}-{row} of-{n}-{row}'/>"));
            game.set_inner_rml(feed, &String::from_iter(rows)).unwrap();
            game.set_class(a, &format!("step-{n}"), true).unwrap();
            game.set_class(a, &format!("step-{}", n - 1), false).unwrap();
            game.set_model_value("m", "n", json!(n)).unwrap();
            game.frame(0.01);
            game.reader_update(usize::MAX);
            let row = game.query_selector(feed, &format!("#kill-{n}-7.by-{n}-7:not(.never-{n})")).unwrap().unwrap();
            assert_eq!(game.attribute(row, "id").unwrap(), Some(format!("kill-{n}-7")));
            game.click(row).unwrap();
            peak = live_bytes().max(peak);
        }
        peak
    };
    run(&mut game, 1000..1100);
    // These come after the names that are kept for good: one stays on an element, and one only in a loop's pattern.
    game.set_inner_rml(b, "<p id='late' data-model='m'><i data-for='list'><b class='late-row'/></i></p>").unwrap();
    let warm = run(&mut game, 1100..1300);
    let growth = run(&mut game, 1300..1700) - warm;
    assert!(growth < 256 << 10, "{growth} bytes");
    let gone = ["kill-1300-7", "by-1300-7", "never-1300", "step-1300", "bound-1300", "state-1300"];
    assert_eq!(gone.map(footlight::project::Atom::find), [None; 6]);
    game.set_model_value("m", "list", json!([0])).unwrap();
    game.frame(0.0);
    assert!(game.query_selector(b, "#late .late-row").unwrap().is_some());
}

#[test]
fn text_that_changes_in_every_frame_is_not_kept() {
    let mut game = Game::new(
        "#a::before { content: var(--label) attr(title) } #a { width: calc(var(--n) * 1px) }",
        "<div id='a'/><div id='b'/><div id='c'/><input id='d'/><div id='e'/><div id='f'/>",
    );
    game.create_model("m", json!({ "n": 0 })).unwrap();
    let bound =
        "<p data-model='m' data-attr-title='n' data-style-width='n + \"px\"' data-rml='\"<b>\" + n + \"</b>\"'/>";
    game.ui.set_inner_rml(game.get("e"), bound).unwrap();
    let [a, b, c, d, f] = ["a", "b", "c", "d", "f"].map(|id| game.get(id));
    let mut run = |frames: std::ops::Range<u32>| {
        for n in frames {
            game.set_style(a, "--n", &n.to_string()).unwrap();
            game.set_attribute(a, "title", &format!("title {n}")).unwrap();
            game.set_attribute(b, "style", &format!("opacity: 0.{n}; decorator: text('{n}')")).unwrap();
            game.set_text(b, &format!("text {n}")).unwrap();
            game.set_inner_rml(c, &format!("<span title='{n}' style='left: {n}px'>{n}</span>")).unwrap();
            game.set_inner_rml(f, "<input/>").unwrap();
            game.set_value(d, &format!("value {n}")).unwrap();
            game.set_model_value("m", "n", json!(n)).unwrap();
            game.frame(0.01);
            game.take_diagnostics();
        }
        live_bytes()
    };
    let warm = run(10_000..10_600);
    let growth = run(10_600..11_200) - warm;
    assert!(growth < 600 * 4, "{growth} bytes");
    // A new value of a variable is remembered for a while, in a table of a fixed size.
    game.set_style(a, "--label", "'a passing label'").unwrap();
    game.frame(0.0);
    assert_eq!(["10700", "a passing label"].map(footlight::project::Atom::find), [None; 2]);
}
