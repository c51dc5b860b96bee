use std::task::Poll;

use footlight::project::Target;
use footlight::{Image, Runtime, Source, Vec2, Wake};
use footlight_prototype::{Prototype, WithHostFonts};

use crate::{Disk, NONE, Open, page, path};

const FONT: &[u8] = include_bytes!("../../../../assets/fonts/OpenSans-Italic.ttf");

#[test]
fn a_bare_folder_opens_on_its_likeliest_document_for_rmlui_and_then_rests() {
    let text = page("p { font-family: Fancy; }", "<p>Hello</p><mini-map/>");
    let mut open = Open::new(&[("about.rml", &text), ("ui/MainMenu.rml", &text), ("ui/a.rcss", "")]);
    assert_eq!((open.shown(), open.ui.target()), (vec!["ui/MainMenu.rml"], Target::RmlUi62));
    assert_eq!(open.prototype.documents(), [path("about.rml"), path("ui/MainMenu.rml")]);
    let notes = open.notes();
    assert!(notes[0] == "Open Sans stands in for `fancy`" && notes[1].contains("<mini-map>"), "{notes:?}");
    assert!(matches!(&open.diagnostics()[..], [only] if only.contains("`fancy`") && only.contains("missing-font")));
    assert_eq!(open.ui.next_wake(), Wake::Never);

    open.prototype.close(&mut open.ui).unwrap();
    assert!(open.ui.documents().is_empty() && open.prototype.show(&mut open.ui, "").is_err());
}

#[test]
fn without_a_source_or_a_list_everything_named_is_asked_for_at_once() {
    let settings = r#"{"version": 1, "entry": "a.rml", "fonts": ["f.ttf"], "models": {"game": "data.json"},
        "translations": {"en": "en.json"}, "scale": {"width": 640, "height": 360}}"#;
    let a = page("", "<p>[hello] {{ gold }}</p>");
    let disk =
        Disk::with(&[("ui/a.rml", &a), ("ui/data.json", r#"{"gold": 2}"#), ("ui/en.json", r#"{"hello": "Hi"}"#)]);
    disk.write("ui/footlight.json", settings);
    disk.write("ui/f.ttf", FONT);
    let mut ui = Runtime::new();
    let prototype = Prototype::open(&mut ui, "ui/a.rml", None).unwrap();
    let mut rounds = Vec::new();
    while prototype.status().is_pending() && rounds.len() < 9 {
        let wanted = ui.take_wanted();
        wanted.iter().rev().for_each(|&file| ui.supply(file.as_str(), WithHostFonts(disk.clone()).read(file)).unwrap());
        rounds.push(wanted.len());
    }
    assert_eq!(rounds, [2, 8]);
    let mut open = Open { ui, prototype, disk };
    assert_eq!(open.texts("p"), ["Hi 2"]);
    open.ui.set_size(Vec2::new(3840.0, 1440.0)).unwrap();
    assert_eq!(open.ui.dp_ratio(), 4.0);
    open.prototype.set_scaling(&mut open.ui, false).unwrap();
    assert_eq!((open.ui.dp_ratio(), open.diagnostics()), (1.0, vec![]));
}

#[test]
fn frames_that_run_while_images_arrive_lay_out_no_hidden_screen() {
    let settings = r#"{"version": 1, "entry": "a.rml", "documents": {"a.rml": {"screens": {"home": "visible", "bag": "hidden"}}}}"#;
    let body = format!(r#"<div id="home"><img src="late.png"/></div><div id="bag">{}</div>"#, "<div/>".repeat(100));
    let disk = WithHostFonts(Disk::with(&[("footlight.json", settings), ("a.rml", &page("", &body))]));
    let mut ui = Runtime::new();
    let prototype = Prototype::open(&mut ui, "footlight.json", None).unwrap();
    let mut laid_out = 0;
    for _ in 0..3 {
        ui.take_wanted().into_iter().for_each(|file| ui.supply(file.as_str(), disk.read(file)).unwrap());
        ui.complete_frame();
        laid_out += ui.stats().elements_laid_out;
    }
    assert_eq!(prototype.status(), Poll::Ready(Ok(())));
    assert!((1..20).contains(&laid_out), "{laid_out}");
}

const LINKED: &str = r#"<rml><head><link type="text/rcss" href="/skin/a.rcss"/></head><body><div/></body></rml>"#;

fn width(open: &mut Open) -> f32 {
    let div = open.all("div")[0];
    open.ui.element_box(div).unwrap().width()
}

fn sheet(width: u32) -> String {
    format!("div {{ display: block; width: {width}px; }}")
}

#[test]
fn the_nearest_root_is_found_for_an_absolute_reference_and_for_no_other() {
    let relative = LINKED.replace("/skin", "skin");
    let faulty = sheet(2) + "p { colour: red; }";
    let mut open = Open::new(&[
        ("b/ui/main.rml", LINKED),
        ("a/skin/a.rcss", &sheet(1)),
        ("b/skin/a.rcss", &faulty),
        ("z.rml", &relative),
    ]);
    assert_eq!(width(&mut open), 2.0);
    assert!(open.notes()[0].contains("found in `b/`"));
    assert!(open.diagnostics()[0].starts_with("b/skin/a.rcss:1"));
    open.save("b/skin/a.rcss", &sheet(3));
    assert_eq!(width(&mut open), 3.0);
    assert!(open.prototype.to_json(&open.ui).contains("\"roots\": [\n    \"b\"\n  ]"));

    open.prototype.show(&mut open.ui, "z.rml").unwrap();
    assert!(open.diagnostics()[0].contains("can't read `skin/a.rcss`"));
}

#[test]
fn roots_are_laid_over_each_other_below_the_settings_folder() {
    let settings = r#"{"version": 1, "roots": ["mod", "base"], "entry": "main.rml"}"#;
    let files = [
        ("x/footlight.json", settings),
        ("x/mod/footlight.json", "not these"),
        ("x/base/main.rml", LINKED),
        ("x/base/skin/a.rcss", &sheet(1)),
        ("x/mod/skin/a.rcss", &sheet(2)),
    ];
    for opened in ["x", "x/footlight.json", "x/base/main.rml"] {
        let mut open = Open::at(opened, Disk::with(&files));
        open.save("x/footlight.json", settings);
        assert_eq!((width(&mut open), open.notes(), open.diagnostics()), (2.0, vec![], vec![]), "{opened}");
    }
}

#[test]
fn a_document_that_would_show_nothing_gets_the_class_that_reveals_it() {
    let fading = "p { opacity: 0; } .hint #b, .on p { opacity: 1; transition: opacity 1s; } .dim p { color: grey; }
        p.picked, .other .absent { color: red; }";
    let cases = [
        (fading, "", "`on` is set on `body`"),
        ("#box { display: none; } #box.open { display: block; }", "", "`open` is set on `#box`"),
        ("div { visibility: hidden; } .seen { visibility: visible; }", "", "`seen` is set on `#box`"),
        (".gone { display: none; }", "gone", "`gone` is taken off `#box`"),
    ];
    for (style, class, expected) in cases {
        let mut open = Open::new(&[(
            "a.rml",
            &page(style, &format!(r#"<div id="box" class="{class}"><p>a</p><p id="b">b</p></div>"#)),
        )]);
        assert_eq!(open.notes(), [format!("nothing would show, so the class {expected}")]);
        assert_eq!(open.ui.sight(open.prototype.shown(&open.ui)[0].1).unwrap().0, 2);
    }

    let mut open = Open::new(&[("a.rml", &page(fading, r#"<p>a</p><p id="b">b</p>"#))]);
    let toggles = |open: &Open| {
        let mut all = Vec::from_iter(
            open.prototype.toggles(&open.ui).iter().map(|t| format!("{}.{} {}", t.selector, t.class, t.enabled)),
        );
        all.sort();
        all
    };
    assert_eq!(toggles(&open), ["body.dim false", "body.hint false", "body.on true", "p.picked false"]);
    let document = open.prototype.shown(&open.ui)[0].1;
    open.prototype.set_class(&mut open.ui, document, "body", "on", false).unwrap();
    open.prototype.show(&mut open.ui, "").unwrap();
    assert!(toggles(&open).contains(&"body.on false".into()) && open.notes().is_empty());
}

#[test]
fn an_entrance_animation_is_not_taken_for_nothing() {
    let style =
        "@keyframes in { from { opacity: 0; } to { opacity: 1; } } p { animation: 1s in; } .on p { opacity: 1; }";
    assert_eq!(Open::new(&[("a.rml", &page(style, "<p>a</p>"))]).notes(), NONE);
}

#[test]
fn what_the_game_adds_is_accepted() {
    let settings = r#"{"version": 1, "fractionalAlpha": "css", "game": {"tags": ["ring-*"], "properties": ["glow"],
        "decorators": ["stars"], "transforms": {"coins": "$1 gold$2"}}, "models": {"game": {"n": 4}}}"#;
    let style = "p { glow: 2 big; decorator: stars(3); background-color: rgba(0, 0, 0, 0.5); }";
    let mut open =
        Open::new(&[("a.rml", &page(style, "<p>{{ n | coins }}</p><ring-dot/>")), ("footlight.json", settings)]);
    assert_eq!((open.texts("p"), open.notes(), open.diagnostics()), (vec!["4 gold".into()], vec![], vec![]));
}

#[test]
fn a_file_that_is_no_document_is_shown_in_one() {
    let disk = Disk::with(&[
        ("art/a & {{b}}.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"/>"#),
        ("a.json", r#"{"v": "5.7.0", "fr": 30, "ip": 0, "op": 30, "w": 10, "h": 10, "layers": []}"#),
        ("m.uimotion.json", r#"{"format": "UiMotion", "version": 1, "timelines": {"wipe": {"duration": 1}}}"#),
    ]);
    disk.write("字.ttf", FONT);
    disk.write("a.PNG", Image::from_premultiplied(2, 1, vec![255; 8]).unwrap().to_png().unwrap());
    let cases = [
        ("art/a & {{b}}.svg", "svg"),
        ("a.json", "lottie"),
        ("m.uimotion.json", "p"),
        ("a.PNG", "img"),
        ("字.ttf", "p"),
    ];
    for (file, tag) in cases {
        let mut open = Open::at(file, disk.clone());
        open.run(0.1);
        let element = open.all(tag)[0];
        let size = open.ui.element_box(element).unwrap().size();
        assert!(size.x >= 16.0 && size.y >= 8.0 && size.x <= 1280.0, "{file}: {size}");
        assert!(open.texts("#caption")[0].starts_with(path(file).file_name()));
        assert_eq!((open.diagnostics(), open.notes()), (vec![], vec![]), "{file}");
    }
    assert!(
        matches!(Open::at("ghost.svg", disk).prototype.status(), Poll::Ready(Err(error)) if error.code() == "unreadable-file")
    );
}
