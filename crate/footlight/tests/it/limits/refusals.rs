//! Content far past each limit.

use std::fmt::Write;

use footlight::project::Files;
use footlight::{FileError, Image, Runtime, Vec2, json};

use super::capped;
use crate::counting::cap_memory;
use crate::game::{Game, Project, page, png};

/// Checks that a page with these other files loads, and reports this.
#[track_caller]
fn assert_refused(style: &str, body: &str, files: &[(&str, Vec<u8>)], expected: &str) {
    let mut files: Vec<_> = files.iter().map(|(path, content)| (path.to_string(), content.clone())).collect();
    let link = |path: &String| match path.rsplit('.').next() {
        Some("rml") => format!("<link type='text/template' href='{path}'/>"),
        Some("rcss") => format!("<link type='text/rcss' href='{path}'/>"),
        _ => String::new(),
    };
    let head = String::from_iter(files.iter().map(|(path, _)| link(path))) + "</head>";
    files.push(("main.rml".into(), page(style, body).replace("</head>", &head).into()));
    let report = capped(expected, || {
        let project = Project::default();
        files.into_iter().for_each(|(path, content)| project.write(&path, content));
        Game::of(project).diagnostics()
    });
    assert!(report.contains(expected), "{expected} for {style:.60}{body:.60}: {report:.600}");
}

fn nest(open: &str, middle: &str, close: &str) -> String {
    [&open.repeat(20_000), middle, &close.repeat(20_000)].concat()
}

#[test]
fn markup_past_a_limit_is_cut_off() {
    assert_refused("", &nest("<div>", "", "</div>"), &[], "200");
    let attributes = String::from_iter((0..20_000).map(|index| format!("a{index}='' ")));
    assert_refused("", &format!("<div {attributes}/>"), &[], "256");
    assert_refused("", "", &[("a.rcss", vec![b' '; (16 << 20) + 1])], "16 MiB");
    let result = capped("a large file", || {
        let (mut files, path) = (Files::default(), footlight::ProjectPath::new("a.png").unwrap());
        files.supply(path, Ok(vec![0; Files::MAX_BYTES + 1]));
        matches!(files.get(path), footlight::project::FileState::Failed(FileError::TooLarge))
    });
    assert!(result);
}

#[test]
fn templates_that_multiply_are_cut_off() {
    let names = Vec::from_iter((0..300).map(|index| format!("t{index}.rml")));
    let template = |index: usize| {
        let uses = format!("<template src='t{}'/>", index + 1).repeat(if index < 14 { 9 } else { 0 });
        let padding = " ".repeat(if index < 15 { 20_000 } else { 0 });
        format!("<template name='t{index}'><head/><!--{padding}--><body>{uses}</body></template>").into_bytes()
    };
    let files = Vec::from_iter(names.iter().enumerate().map(|(index, name)| (name.as_str(), template(index))));
    assert_refused("", "<template src='t0'/>", &files[..15], "64 MiB");
    assert_refused("", "", &files, "256");
}

#[test]
fn styles_past_a_limit_are_dropped() {
    let rule = |declaration: String| format!("div {{ {declaration} }}");
    let mut doubling = String::from("--v0: aaaaaaaa; font-family: var(--v50);");
    let mut chain = String::from("width: var(--v0);");
    (0..50).for_each(|n| write!(doubling, "--v{}: var(--v{n}) var(--v{n});", n + 1).unwrap());
    (0..5000).for_each(|n| write!(chain, "--v{n}: var(--v{});", n + 1).unwrap());
    let sheets = [
        nest("div ", "{ width: 0 }", ""),
        nest(":not(", "a", ")") + "{ width: 0 }",
        nest(":is(", "a", ")") + "{ width: 0 }",
        nest("@media (min-width: 1px) {", "", "}"),
        nest("a {", "", "}"),
        rule(format!("width: {}", nest("calc(", "1px", ")"))),
        rule(format!("width: calc({})", nest("(", "1px", ")"))),
        rule(format!("width: calc({})", nest("1px + ", "1px", ""))),
        rule(format!("width: {}", nest("var(--a, ", "1px", ")"))),
        rule(format!("color: {}", nest("rgb(", "1", ")"))),
        rule(format!("grid-template-columns: {}", nest("repeat(2, ", "1px", ")"))),
        rule(format!("decorator: linear-gradient({})", nest("red, ", "red", ""))),
        rule(doubling),
        rule(chain),
    ];
    for sheet in sheets {
        assert_refused(&sheet, "<div/>", &[], "main.rml:");
    }
}

#[test]
fn bindings_past_a_limit_are_cut_off() {
    let report = |body: String| {
        capped("bindings", move || {
            let mut game = Game::new("", "");
            game.create_model("m", json!({ "again": "<p data-rml='again'/><p data-rml='again'/>" })).unwrap();
            game.ui.set_inner_rml(game.get("body"), &format!("<div data-model='m'>{body}</div>")).unwrap();
            game.frame(0.0);
            game.diagnostics()
        })
    };
    assert!(report(format!("{{{{ {} }}}}", nest("(", "1", ")"))).contains("64"));
    assert!(report("<p data-rml='again'/>".into()).contains("more than 8 deep"));
    assert!(
        Runtime::new().create_model("m", json!({ "a": (0..99).fold(json!(0), |inner, _| json!([inner])) })).is_err()
    );
}

#[test]
fn pictures_past_a_limit_are_not_drawn() {
    let header = [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &[255; 4], &[32, 8]].concat();
    assert_refused("", "<img src='a.tga'/>", &[("a.tga", header)], "65535x65535");
    assert_refused("", "<svg src='a.svg'/>", &[("a.svg", vec![b' '; 2 << 20])], "1 MiB");
    assert_refused("", "<svg src='a.svg'/>", &[("a.svg", nest("<g>", "", "</g>").into())], "48 deep");
    let lottie =
        |layers| json!({ "w": 9, "h": 9, "fr": 30, "ip": 0, "op": 9, "layers": layers }).to_string().into_bytes();
    let body = "<lottie src='a.json'/>";
    assert_refused("", body, &[("a.json", lottie(vec![json!({ "ty": 3 }); 20_000]))], "2000 layers");
    assert_refused("", body, &[("a.json", nest("[", "", "]").into())], "recursion limit");
}

#[test]
fn an_svg_with_too_many_points_is_cut_off() {
    let path = format!("<path id='a' d='M0 0{}'/>", "s1 0 1 1".repeat(300));
    let svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg'><defs>{path}</defs>{}</svg>", "<use href='#a'/>".repeat(3000));
    assert_refused("", "<svg src='a.svg'/>", &[("a.svg", svg.into())], "2097152 points");
}

#[test]
fn a_lotties_counts_are_clamped() {
    let star = json!({ "ty": "sr", "pt": { "k": 1e9 }, "or": { "k": 4 }, "ir": { "k": 2 } });
    let stops = json!({ "ty": "gf", "e": { "k": [9, 0] }, "g": { "p": 1e9, "k": { "k": vec![0.5; 40_000] } } });
    let repeaters = vec![json!({ "ty": "rp", "c": { "k": 1 } }); 5000];
    let layer = json!({ "ty": 4, "shapes": ([vec![star, stops], repeaters].concat()) });
    let file = json!({ "w": 9, "h": 9, "fr": 30, "ip": 0, "op": 9, "layers": [layer] }).to_string();
    let (report, wake) = capped("a Lottie's counts", || {
        let project = Project::default();
        project.write("a.json", file);
        project.write("main.rml", page("", "<lottie src='a.json'/>"));
        let mut game = Game::of(project);
        game.frame(0.1);
        (game.diagnostics(), game.next_wake())
    });
    // Unclamped, any of them would pass the limits on a frame, which pauses the animation.
    assert!(!report.contains("error") && wake != footlight::Wake::Never, "{report}");
}

#[test]
fn filters_past_their_depth_and_spans_past_their_limit_are_cut_down() {
    assert_refused("div { filter: blur(1px) }", &("<div>a".repeat(50) + &"</div>".repeat(50)), &[], "8 deep");
    let width = capped("a huge span", || {
        let style = "table { display: table; width: 1001px } tr { display: table-row } td { display: table-cell }";
        let table = "<table><tr><td id='a' colspan='2000000000'/><td/></tr></table>";
        Game::new(style, table).size_of("a").x
    });
    assert_eq!(width, 1000.0);
}

#[test]
fn huge_text_and_grids_are_cut_down() {
    let sizes = capped("huge text and grids", || {
        let mut game = Game::new(
            "#text { font-size: 1000000px; font-effect: glow(99999px red); height: auto; line-height: 1 }
            #grid { display: grid; height: auto; grid-template-rows: repeat(999999, 1px) }",
            "<div id='text'>.</div><div id='grid'><div style='grid-area: 1 / 999999 / 2 / span 999999'/></div>",
        );
        game.size_of("grid").y
    });
    assert!(sizes <= 10_000.0, "{sizes}");
}

#[test]
fn unused_images_make_room_and_past_the_memory_for_them_more_are_refused() {
    let mut game = Game::new("", "<div id='a'/>");
    game.project.write("small.png", png(1, 1));
    // The names share one image's memory, and each counts in full.
    let large = Image::from_premultiplied(2048, 2048, vec![0; 16 << 20]).unwrap();
    let show = |game: &mut Game, name: &str| {
        game.ui.set_inner_rml(game.get("a"), &format!("<img src='{name}'/>")).unwrap();
        game.frame(0.0);
        game.diagnostics()
    };
    (0..40).for_each(|index| game.set_image(&format!("{index}.png"), large.clone()).unwrap());
    assert_eq!(show(&mut game, "small.png"), "");
    game.project.write("other.png", png(1, 1));
    assert_eq!(show(&mut game, "other.png"), "");
    // It was freed to make room, and so is read again.
    game.project.write("small.png", "no longer an image");
    assert!(show(&mut game, "small.png").contains("not a readable"));
    (40..64).for_each(|index| game.set_image(&format!("{index}.png"), large.clone()).unwrap());
    game.project.write("last.png", png(1, 1));
    assert!(show(&mut game, "last.png").contains("1024 MiB"));
}

#[test]
fn loops_that_multiply_stop_at_the_limit_on_elements() {
    let report = capped("nested loops", || {
        cap_memory(2 << 30);
        let mut game = Game::new("", "");
        game.create_model("m", json!({ "list": vec![0; 1000] })).unwrap();
        let rows = format!("<p data-for='list'><p data-for='list'>{}</p></p>", "<b/>".repeat(200));
        game.ui
            .set_inner_rml(game.get("body"), &format!("<p data-model='m' style='display: none'>{rows}</p>"))
            .unwrap();
        game.frame(0.0);
        game.diagnostics()
    });
    assert!(report.contains("1000000"), "{report:.600}");
}

#[test]
fn a_word_longer_than_many_lines_fills_each_as_shorter_ones_do() {
    let lines = |words: String| {
        let mut game = Game::new("", &format!("<textarea id='a' rows='1'>{words}</textarea>"));
        let area = game.get("a");
        game.scroll(area, Vec2::splat(1e6)).unwrap();
        (game.scroll_offset(area).unwrap().y / game.size_of("a").y).round() as usize + 1
    };
    // `e` takes the way of ASCII text, and is as wide as `é`.
    let [plain, accented] = ["e", "é"].map(|letter| lines(letter.repeat(2000)));
    assert!(plain > 50 && accented == plain, "{plain} and {accented} lines");
}
