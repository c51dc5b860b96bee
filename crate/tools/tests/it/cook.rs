//! What goes into a package, what stops one, and that packages open.

use footlight::project::{Folders, Manifest, Source, Zip};
use footlight::{ProjectPath, Runtime, Severity};
use footlight_prototype::{Prototype, WithHostFonts};
use footlight_tools::{Gathered, gather, is_licence, pack};

use crate::project::{SVG, document, lottie, project};

const LICENCE: (&str, &str) = ("LICENSE", "Ours.");

fn gathered(files: &[(&str, &str)], entry: Option<&str>) -> Gathered {
    gather(&project(files), entry, true, &mut |_, _, _| {})
}

/// Cooks `needed` among `others`, and finds exactly the former.
#[track_caller]
fn assert_packs(entry: Option<&str>, needed: &[(&str, &str)], others: &[(&str, &str)]) {
    let Gathered { manifest, report, .. } = gathered(&[needed, others].concat(), entry);
    assert_eq!(report.to_text(""), "");
    let mut expected: Vec<_> = needed.iter().map(|(name, _)| *name).collect();
    expected.sort_unstable();
    assert_eq!(manifest.files.iter().map(|path| path.as_str()).collect::<Vec<_>>(), expected);
}

fn pictures<'a>(names: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    names.iter().map(|&name| (name, if name.ends_with(".svg") { SVG } else { "" })).collect()
}

#[test]
fn every_reference_of_a_sheet_is_followed_whether_or_not_it_matches() {
    let sheet =
        "a:hover { decorator: image(hover.png), tiled-horizontal(left.png, sprite, auto); mask-image: svg(mask.svg); }
        @media (theme: dark) { progress { fill-image: fill.png; } }
        @keyframes flash { to { decorator: image(/top.png); } }
        @spritesheet icons { src: sheet.png; sprite: 0 0 1px 1px; }
        @decorator named : image { image: named.png; }
        @font-face { font-family: Own; src: url(own.ttf); }
        a { --icon: one.png; } b { --icon: two.png; decorator: image(var(--icon, three.png)), text(\"unused.png\"); }";
    let page = "<rml><head><link type='text/rcss' href='s/a.rcss'/></head><body/></rml>";
    let names =
        "s/hover.png s/left.png s/mask.svg s/fill.png top.png s/sheet.png s/named.png s/one.png s/two.png s/three.png";
    let mut needed = pictures(&names.split(' ').collect::<Vec<_>>());
    let settings = ("footlight.json", r#"{"version": 1, "target": "footlight"}"#);
    needed.extend([LICENCE, settings, ("a.rml", page), ("s/a.rcss", sheet), ("s/own.ttf", "")]);
    assert_packs(Some("a.rml"), &needed, &[("s/unused.png", ""), ("b.rml", page), ("s/b.rcss", "")]);
}

#[test]
fn every_reference_of_markup_is_followed_whether_or_not_it_shows() {
    let page = "<rml><head><link type='text/template' href='t/frame.rml'/></head><body template='frame'>
        <p data-if='no' style='decorator: image(inline.png)' data-style-mask-image=\"'image(bound.png)'\"/>
        <lottie src='a/anim.json' fallback='still.svg'/><svg src='a/photo.svg'/><svg><image href='drawn.png'/></svg>
        <img data-attr-src=\"on ? 'on.png' : 'off.png'\"/><img data-for='it : all' data-attr-src=\"'items/' + it + '.png'\"/>
        </body></rml>";
    let template = "<template name='frame' content='in'><body><div id='in'/><img src='framed.png'/></body></template>";
    let animation = lottie(10, r#"{"id": "i", "w": 1, "h": 1, "u": "images/", "p": "0.png"}"#);
    let photo = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><image href="photo.png"/></svg>"#;
    let names =
        "inline.png bound.png still.svg drawn.png on.png off.png items/a.png framed.png a/images/0.png a/photo.png";
    let mut needed = pictures(&names.split(' ').collect::<Vec<_>>());
    needed.extend([
        LICENCE,
        ("a.rml", page),
        ("t/frame.rml", template),
        ("a/anim.json", &animation),
        ("a/photo.svg", photo),
    ]);
    assert_packs(Some("a.rml"), &needed, &[("items/a.svg", SVG), ("t/framed.png", "")]);
}

#[test]
fn a_folder_brings_what_its_settings_name() {
    let settings = r#"{"version": 1, "entry": "a.rml", "include": ["extra/**/*.bin"], "sounds": {"s": "s.wav"},
        "models": {"m": "data.json"}, "documents": {"a.rml": {"motion": "m/m.uimotion.json"}},
        "flows": [{"call": "go($1)", "do": {"push": "menus/$1.rml"}}, {"key": "h", "do": {"open": "hud.rml"}}]}"#;
    let motion = r#"{"format": "UiMotion", "version": 1, "timelines": {"t": {"duration": 0}}}"#;
    let (page, plain) = (document("", "<img data-model='m' data-attr-src='face'/>"), document("", ""));
    let needed = [
        LICENCE,
        ("footlight.json", settings),
        ("a.rml", &page),
        ("hud.rml", &plain),
        ("menus/one.rml", &plain),
        ("m/m.uimotion.json", motion),
        ("s.wav", "RIFF"),
        ("data.json", r#"{"face": "face.png"}"#),
        ("face.png", ""),
        ("extra/deep/a.bin", "1"),
    ];
    assert_packs(None, &needed, &[("draft.rml", &plain), ("extra/a.txt", "1"), ("other.png", "")]);
    assert_packs(None, &[LICENCE, ("a.rml", &plain), ("b/b.rml", &plain)], &[("other.png", "")]);
}

#[test]
fn fonts_in_use_and_the_licences_beside_or_above_are_added() {
    let page = document("", "Hi");
    let licences = [("ui/COPYING", "1"), ("fonts/OFL.txt", "2"), LICENCE];
    let others = [("u/LICENSE", "3"), ("ui/deeper/LICENSE", "4"), ("ui/licence.rcss", "")];
    assert_packs(Some("ui/a.rml"), &[&licences[..], &[("ui/a.rml", &page), ("fonts/a.ttf", "")]].concat(), &others);
    assert_packs(Some("a.rml"), &[LICENCE, ("a.rml", "<rml><body/></rml>")], &[("fonts/a.ttf", ""), licences[1]]);
    assert!(["LICENSE-MIT", "Lato licence.TXT", "LICENSE-APACHE-2.0"].into_iter().all(is_licence));
}

#[test]
fn a_hui_brings_its_document_and_its_fonts() {
    let hui = r#"{"GeneratedRmlPath": "M.rml", "GeneratedRcssPath": "M.rcss", "Nodes": [{"Style": {"FontPath": "Assets/f.ttf"}}]}"#;
    let page = "<rml><body><img src='Assets/a.png'/></body></rml>";
    let needed =
        [LICENCE, ("Assets/UI/M.hui", hui), ("Assets/UI/M.rml", page), ("Assets/f.ttf", ""), ("Assets/a.png", "")];
    assert_packs(Some("Assets/UI/M.hui"), &needed, &[]);
    assert_packs(None, &needed, &[]);
}

#[test]
fn what_would_break_a_package_stops_it() {
    let codes = |body: &str, more: &[(&str, &str)]| {
        let report = gathered(&[&[("a.rml", &*document("p { colr: red; }", body))], more].concat(), None).report;
        report.problems.iter().map(|problem| (problem.severity, problem.code)).collect::<Vec<_>>()
    };
    let error = |code| [(Severity::Error, code)];
    assert_eq!(codes("", &[]), error("missing-licence"));
    assert_eq!(codes("<img src='a.png'/>", &[LICENCE]), error("unreadable-image"));
    assert_eq!(codes("<img src='../a.png'/>", &[LICENCE]), error("refused-path"));
    assert_eq!(codes("", &[LICENCE, ("aux.rml", "")]), error("refused-path"));
    assert_eq!(codes("<img src='A.png'/>", &[LICENCE, ("a.png", "")]), error("path-case"));
    let twins = [LICENCE, ("a.png", ""), ("A.png", "")];
    assert_eq!(codes("<img src='a.png'/><img src='A.png'/>", &twins), error("case-collision"));
    for bound in [
        "<img data-attr-src='icon'/>",
        r#"<p data-rml="'&lt;img src=a.png&gt;'"/>"#,
        r#"<p data-rml="'&lt;b style=decorator:image(a.png)&gt;'"/>"#,
    ] {
        assert_eq!(codes(bound, &[LICENCE]), [(Severity::Warning, "unknown-path")]);
    }
}

#[test]
fn any_field_that_shows_what_is_typed_brings_the_last_resort_font() {
    let fonts = |kind: &str| {
        let page = document("", &format!("<input type='{kind}'/>"));
        gathered(&[LICENCE, ("a.rml", &page)], None).host_fonts.len()
    };
    assert_eq!(["text", "email", "password"].map(|kind| fonts(kind) - fonts("checkbox")), [1, 1, 0]);
}

/// The document that a package opens on, and the text of its `#hello`.
fn open(package: impl Source + 'static) -> (&'static str, String) {
    let mut ui = Runtime::new();
    ui.set_source(WithHostFonts(package));
    let (path, document) = Prototype::open(&mut ui, "", None).unwrap().shown(&ui)[0];
    ui.update();
    assert_eq!(ui.take_diagnostics(), []);
    (path.as_str(), ui.text(ui.element(document, "hello").unwrap()).unwrap())
}

#[test]
fn a_package_has_the_same_bytes_each_time_and_opens_on_its_entry() {
    let (page, settings) =
        (document("", "<p id='hello'>Hi</p><img src='图.png'/>"), r#"{"version": 1, "entry": "a.rml"}"#);
    let mut files = [LICENCE, ("a.rml", &page), ("b.rml", &page), ("图.png", ""), ("footlight.json", settings)];
    let cook =
        |files: &[(&str, &str)]| pack(&project(files), &gathered(files, Some("b.rml")).manifest, &mut |_, _, _| {});
    let package = cook(&files).unwrap();
    files.reverse();
    assert_eq!(cook(&files).unwrap(), package);

    let zip = Zip::new(package).unwrap();
    let Manifest { entry, files } = zip.manifest().unwrap().unwrap();
    assert_eq!((entry, files.len() + 1), (ProjectPath::new("b.rml").ok(), zip.list().unwrap().len()));
    assert_eq!(open(zip), ("b.rml", "Hi".into()));
}

/// The fixture stands for the packages that people have shipped, so it must never be cooked again.
#[test]
fn a_package_of_version_1_still_opens() {
    let package = Folders::open([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.zip")]).unwrap();
    assert_eq!(open(package), ("ui/hello.rml", "Hello".into()));
}

#[test]
fn bound_paths_and_motion_files_are_followed_through_roots() {
    let page = document("", r#"<img data-attr-src="'icons/' + name + '.png'"/>"#);
    let settings = ("footlight.json", r#"{"version": 1, "roots": ["mod", "base"], "entry": "a.rml"}"#);
    let motion = ("base/a.uimotion.json", r#"{"format": "UiMotion", "version": 1, "timelines": {}}"#);
    let needed = [LICENCE, settings, motion, ("base/a.rml", &page), ("mod/icons/a.png", ""), ("base/icons/b.png", "")];
    assert_packs(None, &needed, &[("base/icons/a.png", ""), ("base/c.png", "")]);

    let page = document("", r#"<img data-attr-src="'/icons/' + name + '.png'"/>"#);
    assert_packs(None, &[LICENCE, ("data/ui/a.rml", &page), ("data/icons/a.png", "")], &[("data/b.png", "")]);
}

#[test]
fn a_font_face_needs_only_one_of_its_sources() {
    let page = document("@font-face { font-family: Own; src: url(gone.woff2), url(own.ttf); }", "");
    let settings = ("footlight.json", r#"{"version": 1, "target": "footlight"}"#);
    assert_packs(None, &[LICENCE, settings, ("a.rml", &page), ("own.ttf", "")], &[]);
    assert!(gathered(&[LICENCE, settings, ("a.rml", &page)], None).report.to_text("").contains("error"));
}
