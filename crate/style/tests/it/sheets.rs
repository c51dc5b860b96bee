//! At-rules, and recovery from bad content. Selectors are tested on the real tree, in `footlight-dom`.

use std::rc::Rc;

use footlight_paint::{Rect, Vec2};
use footlight_project::{Atom, Diagnostics, Location, ProjectPath};
use footlight_style::*;

fn parse(text: &str) -> (Rc<StyleSheet>, Vec<String>) {
    let mut diagnostics = Diagnostics::default();
    let start = Location::new(ProjectPath::new("ui/a.rcss").unwrap(), 1, 1);
    let sheet = StyleSheet::parse(text, start, &mut diagnostics);
    (Rc::new(sheet), diagnostics.take().iter().map(|each| format!("{} {}", each.location, each.code)).collect())
}

fn rules(text: &str, media: &Media) -> RuleSet {
    let (sheet, problems) = parse(text);
    assert_eq!(problems, [""; 0]);
    RuleSet::new(vec![sheet], media)
}

#[test]
fn media_queries_select_rules() {
    let media = Media { viewport: Vec2::new(800.0, 600.0), dp_ratio: 2.0, themes: vec![Atom::new("dark")] };
    for (query, expected) in [
        ("(width: 400dp)", true),
        ("(min-width: 801px)", false),
        ("(min-height: 600px) and (max-height: 600px)", true),
        ("(aspect-ratio: 4/3)", true),
        ("(min-aspect-ratio: 16 / 9)", false),
        ("(min-resolution: 1.5x)", true),
        ("(orientation: portrait)", false),
        ("(theme: dark)", true),
        ("not (theme: dark) and (theme: blue)", true),
    ] {
        let rules = rules(&format!("@media {query} {{ @keyframes k {{}} }}"), &media);
        assert_eq!(rules.keyframes(Atom::new("k")).is_some(), expected, "{query}");
        assert!(rules.for_media(&media).is_none());
    }
}

#[test]
fn a_later_sprite_sheet_replaces_a_sprite_while_its_query_holds() {
    let text = "@spritesheet a { src: ../a.png; icon: 1px 2px 3px 4px; }
        @media (min-resolution: 2x) { @spritesheet { icon: 0 0 6px 8px; resolution: 2x; src: \"b b.png\" } }";
    let low = rules(text, &Media::default());
    let sprite = low.sprite(Atom::new("icon")).unwrap();
    assert_eq!(sprite.image.base.resolve(sprite.image.name.as_str()).unwrap().as_str(), "a.png");
    assert_eq!(sprite.rect, Rect::from_xywh(1.0, 2.0, 3.0, 4.0));
    let high = low.for_media(&Media { dp_ratio: 2.0, ..Media::default() }).unwrap().sprite(Atom::new("icon")).unwrap();
    assert_eq!((high.image.name.as_str(), high.resolution), ("b b.png", 2.0));
}

#[test]
fn keyframes_of_one_name_add_up_and_a_repeated_time_replaces_the_earlier() {
    let text = "@keyframes k { to { top: 1px } 50%, FROM { top: 2px } } @keyframes k { 100% { left: 0 } }";
    let rules = rules(text, &Media::default());
    let frames = rules.keyframes(Atom::new("k")).unwrap().frames.iter();
    let tops = frames.map(|(time, frame)| (*time, frame.get(Property::Top).is_some()));
    assert_eq!(Vec::from_iter(tops), [(0.0, true), (0.5, true), (1.0, false)]);
}

#[test]
fn a_named_decorator_takes_its_arguments_by_name() {
    let rules = rules(
        "@decorator a : image { image-fit: cover; image-src: a.png; }
         @decorator b : tiled-vertical { top-image: t flip-vertical; center-image-src: c; bottom-image: b }",
        &Media::default(),
    );
    let expanded = rules.expand_decorators(&crate::value("decorator", "a border-box, b")).unwrap();
    assert_eq!(
        expanded.to_string(),
        "image(a.png cover center center) border-box, tiled-vertical(t flip-vertical, c, b)"
    );
    assert_eq!(rules.expand_decorators(&crate::value("decorator", "c")), Err(Atom::new("c")));
}

#[test]
fn each_problem_is_reported_at_its_line_and_the_rest_is_kept() {
    let (sheet, problems) = parse(
        "\u{feff}a { width: rgb(1; /* two\r\nlines */ colour: red }\r\n\
         a::marker, b { }\n\
         @import 'x';\n\
         @supports { a { } }\n\
         @media (hover) { a { } } }\n\
         a { top: 0\n b { } \n\
         @keyframes kept { 120% { } }\n/* open",
    );
    let expected = [
        "1:5 invalid-value",
        "2:10 unknown-property",
        "3:1 invalid-selector",
        "4:1 rcss-syntax",
        "5:1 rcss-syntax",
        "6:1 invalid-media-query",
        "6:26 rcss-syntax",
        "7:5 rcss-syntax",
        "9:19 rcss-syntax",
        "10:1 rcss-syntax",
    ];
    assert_eq!(problems, expected.map(|problem| format!("ui/a.rcss:{problem}")));
    assert!(RuleSet::new(vec![sheet], &Media::default()).keyframes(Atom::new("kept")).is_some());
}

#[test]
fn a_mangled_sheet_never_spoils_the_one_after_it() {
    let sheet = r#"@media not (min-width: 1px) and (theme: é) { a.b#c[d^="e"]:not(f > g, :nth-child(2n+1)) ~ h {
        decorator: text("é\"" red), linear-gradient(to top, red 1px, lab(1 2 3 / 4)); transform: scale(2) skew(1rad, 0);
        font: bold 1em 'x'; transition: all 1s; /* c */ } } @keyframes k { 5% { flex: none } }
        @decorator d : ninepatch { outer: a; inner: b; edge: 1 2 } @spritesheet { src: a; b: 0 0 1px 1px }"#;
    let (last, problems) = parse("@keyframes last {}");
    assert_eq!((parse(sheet).1, problems), (vec![], vec![]));
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let mut characters: Vec<char> = sheet.chars().collect();
        for _ in 0..random.usize(1..8) {
            let (from, to) = (random.usize(..characters.len()), random.usize(..characters.len()));
            match random.u8(..8) {
                0 => characters.truncate(from + 1),
                _ => characters[to] = characters[from],
            }
        }
        let rules = RuleSet::new(vec![parse(&String::from_iter(characters)).0, last.clone()], &Media::default());
        assert!(rules.keyframes(Atom::new("last")).is_some());
    }
}
