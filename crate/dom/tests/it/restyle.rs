//! Selectors, the cascade, and how little a change restyles.

use std::rc::Rc;

use footlight_dom::DomError;
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::{Damage, Media, SelectorList};
use footlight_text::Fonts;

use crate::Page;

fn rows(count: usize) -> String {
    (0..count).map(|row| format!("<div class='row' id='r{row}'><b class='name' id='n{row}'/><i/><i/></div>")).collect()
}

#[test]
fn each_kind_of_selector_picks_its_elements() {
    let body = "text<b id='a' class='x 2y'/><u id='b'>t</u>text<b id='c' lang='en-GB' tags='old new'/>
        <i id='d'><b id='e' class='x'/></i>";
    let page = Page::styled("", body);
    for (selector, expected) in [
        ("*", "abcde"),
        ("B, #d", "acde"),
        (".x.2y", "a"),
        ("body b", "ace"),
        (":scope>b", "ac"),
        ("u + b", "c"),
        ("u ~ *", "cd"),
        (".x ~ i .x", "e"),
        ("[lang]", "c"),
        ("[lang=en]", ""),
        ("[lang|=en][tags~='new'][tags^=\"old n\"][tags$=ew][tags*=d]", "c"),
        (":first-child", "ae"),
        (":last-child", "de"),
        (":only-child", "e"),
        (":nth-child(even)", "bd"),
        (":nth-child(-n + 2)", "abe"),
        (":nth-last-child(2)", "c"),
        ("b:nth-of-type(2)", "c"),
        ("b:nth-last-of-type(2)", "a"),
        ("b:last-of-type", "ce"),
        (":only-of-type", "bde"),
        (":empty", "ace"),
        ("b:not([lang], i > *)", "a"),
        (":of-the-host", ""),
    ] {
        let list = SelectorList::parse(selector).unwrap();
        let found = page.dom.select(page.root, &list).map(|id| page.dom.get(id).unwrap().id().as_str());
        assert_eq!(String::from_iter(found), expected, "{selector}");
    }
    for bad in ["", "a >", "a,", "[a", ":nth-child(x)", ":has(a)", &":not(".repeat(999), &"a ".repeat(999)] {
        assert!(SelectorList::parse(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_hopeless_selector_does_not_backtrack_without_end() {
    let page = Page::styled("", &("<b>".repeat(150) + &"</b>".repeat(150)));
    let list = SelectorList::parse(&format!("i {}", "b ".repeat(40))).unwrap();
    assert_eq!(page.dom.select(page.root, &list).count(), 0);
}

#[test]
fn specificity_is_a_sum_and_order_breaks_ties() {
    let sheet = format!("#a {{ top: 1px; left: 1px }} {} {{ left: 2px }} b {{ top: 3px }}", ".x".repeat(11))
        + ".x { right: 1px } :not(.y) { right: 2px } a::before, b { bottom: 4px } #a { width: 1px }";
    let page = Page::styled(&sheet, "<b id='a' class='x' style='width: 9px'/>");
    assert_eq!([page.get("a", "inset"), page.get("a", "width")], ["1px 2px 4px 2px", "9px"]);
}

#[test]
fn like_elements_share_one_style() {
    let page = Page::styled(".row { color: red } .row:nth-child(even) { top: 0 } .name { font-size: 2em }", &rows(3));
    assert!(Rc::ptr_eq(page.dom.style(page.id("n0")), page.dom.style(page.id("n2"))));
    assert_eq!(page.dom.style(page.id("n1")).text.font_size, 24.0);
}

#[test]
fn elements_of_one_lineage_still_differ_by_what_else_selectors_ask() {
    let sheet = "#r1 .name { width: 1px } .row:nth-child(3) b { width: 2px } [lang] > b { width: 3px }
        .row:hover b { width: 4px } [lang] + .row b { width: 5px } :is(#r6) b { width: 6px } b { width: 9px }";
    let mut page = Page::styled(sheet, "<p id='list'/>");
    let rows = rows(8).replace("id='r3'", "id='r3' lang='en'");
    page.dom.set_inner_rml(page.id("list"), &rows, &mut Default::default()).unwrap();
    page.dom.set_pseudo_class(page.id("r5"), Atom::HOVER, true).unwrap();
    page.restyle();
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 7].map(|row| page.width(&format!("n{row}"))),
        [9.0, 1.0, 2.0, 3.0, 5.0, 4.0, 6.0, 9.0]
    );
}

#[test]
fn a_change_restyles_only_what_it_affects() {
    let sheet = ".row:hover { background-color: red } .row:hover .name { color: red } .tint { color: blue }
        .faded { opacity: 0.5 } .row:nth-child(even) { top: 0 }";
    let mut page = Page::styled(sheet, &rows(50));
    for (id, restyled) in [("body", 0), ("r7", 2)] {
        page.dom.set_pseudo_class(page.id(id), Atom::HOVER, true).unwrap();
        assert_eq!(page.restyle(), restyled);
    }
    let recolored = Damage::PAINT | Damage::TEXT_COLOR;
    assert_eq!(page.changes().damaged, [(page.id("r7"), Damage::PAINT), (page.id("n7"), recolored)]);
    assert_eq!(page.switch("body", "unused", true), 0);
    assert_eq!(page.switch("body", "faded", true), 1);
    assert_eq!((page.dom.opacity(page.id("n1")), page.get("n1", "opacity")), (None, "0.5".into()));
    assert_eq!(page.switch("r1", "tint", true), 4);
    page.dom.set_text(page.id("n3"), "text").unwrap();
    assert!(!page.dom.needs_restyle());
}

#[test]
fn a_resize_restyles_only_if_a_query_flips_or_viewport_units_are_used() {
    let resize = |page: &mut Page, width| {
        page.dom.set_media(Media { viewport: Vec2::new(width, 100.0), ..Media::default() });
        page.restyle()
    };
    let mut page = Page::styled("b { width: 1px } @media (min-width: 500px) { b { width: 2px } }", "<b id='a'/>");
    assert_eq!((resize(&mut page, 499.0), page.width("a")), (0, 1.0));
    resize(&mut page, 500.0);
    assert_eq!(page.width("a"), 2.0);
    page.dom.set_property(page.id("a"), "width", "10vw").unwrap();
    page.restyle();
    resize(&mut page, 600.0);
    assert_eq!(page.width("a"), 60.0);
}

#[test]
fn a_missing_font_is_reported_once_and_found_when_it_arrives() {
    let mut page = Page::styled("body { font-family: Open Sans } b { font-size: 20px }", "<b id='a'/>");
    assert_eq!(page.problems(), ["page.rml:1 missing-font"]);
    let mut fonts = Fonts::default();
    fonts.load(include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf"), false).unwrap();
    page.dom.update_style(&fonts, &mut page.diagnostics);
    assert!(page.dom.style(page.id("a")).text.font.is_some());
    assert!(page.changes().damaged.iter().any(|(id, damage)| *id == page.id("a") && damage.contains(Damage::LAYOUT)));
}

#[test]
fn inline_properties_are_set_read_and_removed_by_name() {
    let mut page = Page::styled("body { color: red } b { margin: 1px }", "<b id='a'/>");
    let element = page.id("a");
    page.dom.set_property(element, "margin", "2dp auto").unwrap();
    assert_eq!((page.restyle(), page.dom.inline_property(element, "margin-left").as_deref()), (1, Some("auto")));
    page.dom.set_property(element, "margin-top", "2dp").unwrap();
    assert!(!page.dom.needs_restyle());
    assert!(matches!(page.dom.set_property(element, "margin", "3px; color: blue"), Err(DomError::Style(_))));
    assert_eq!([page.get("a", "margin"), page.get("a", "color")], ["2dp auto", "#ff0000"]);
    page.dom.remove_property(element, "margin").unwrap();
    assert_eq!((page.dom.inline_property(element, "margin"), page.get("a", "margin")), (None, "1px".into()));
}

const SHEET: &str = "
    body { font-size: 10px } body.a { font-size: 2em } .a { color: red; width: 2rem } .b { font-size: 150% }
    .a.b > i { top: 1px } .a b { left: 1em } .b + * { right: 1dp } .c ~ b { bottom: 1vw } .c + i > * { height: 1px }
    b:hover i { margin-top: 1px } :hover { color: blue } .a:hover ~ i b { margin-left: 1px } #x .c { min-width: 1px }
    [k=v] { padding-top: 1px } i[k] > b { padding-left: 1px } [class~=c] i { padding-right: 1px }
    i:nth-child(odd) { z-index: 1 } b:last-child i { z-index: 2 } .b:nth-last-of-type(2) { opacity: 0.5 }
    i:empty { float: left } b:empty + i { float: right } b:only-child { clear: both }
    i:not(.a, .c > *) { flex-grow: 1 } :not(.b + b) > .c { flex-shrink: 2 } .a > .b ~ .c b { line-height: 2 }
    @media (theme: dark) { i { color: black } .c { letter-spacing: 1dp } }
    @media (min-width: 150px) { b > b { max-width: 3px } }";

#[test]
fn after_random_edits_styles_equal_those_made_from_scratch() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut page = Page::styled(SHEET, "<b><i/><b/><i><b/></i></b><i><i/></i><b/>");
        for _ in 0..25 {
            (0..random.u8(1..4)).for_each(|_| edit(&mut page, &mut random));
            let before = elements(&page).into_iter().map(|id| (id, page.dom.style(id).clone())).collect::<Vec<_>>();
            page.restyle();
            let damaged = page.changes().damaged;
            for (id, old) in before {
                let reported = damaged.iter().find(|entry| entry.0 == id).map_or(Damage::empty(), |entry| entry.1);
                assert!(reported.contains(old.damage(page.dom.style(id))), "seed {seed}: damage was lost");
            }
            assert_matches_scratch(&page, seed);
        }
    }
}

fn elements(page: &Page) -> Vec<footlight_dom::NodeId> {
    let inside = page.dom.descendants(page.root).filter(|&id| !page.dom.get(id).unwrap().is_text());
    std::iter::once(page.root).chain(inside).collect()
}

fn edit(page: &mut Page, random: &mut fastrand::Rng) {
    let all = elements(page);
    let [target, other] = [(); 2].map(|()| all[random.usize(..all.len())]);
    let (on, class) = (random.bool(), Atom::new(random.choice(["a", "b", "c"]).unwrap()));
    let Page { dom, diagnostics, root, .. } = page;
    let mut pick = |values: &[&'static str]| values[random.usize(..values.len())];
    let attributes = [
        ("class", pick(&["", "a b", "b c", "c"])),
        ("id", pick(&["x", "y"])),
        ("k", pick(&["v", "w"])),
        ("style", pick(&["", "font-size: 2em", "color: red; width: 1vh"])),
    ];
    let markup = pick(&["", "text", "<i class='c'/><b><b class='a'/></b>", "<b/>t<i class='b'/><b class='c'/>"]);
    // Some of these are refused, such as putting an element inside itself.
    let _ = match random.usize(..14) {
        index @ 0..4 => dom.set_attribute(target, Atom::new(attributes[index].0), attributes[index].1, diagnostics),
        4..7 => dom.set_class(target, class, on),
        7 => dom.set_pseudo_class(target, Atom::HOVER, on),
        8 | 9 if target != *root || all.len() < 4 => dom.set_inner_rml(target, markup, diagnostics),
        10 => dom.insert(other, target, dom.children(other).first().copied().filter(|_| on)),
        11 if target != *root => dom.remove(target),
        12 => {
            let (viewport, dp_ratio) = (Vec2::splat(random.u8(1..3).into()) * 100.0, random.u8(1..3).into());
            dom.set_media(Media { viewport, dp_ratio, themes: on.then(|| Atom::new("dark")).into_iter().collect() });
            Ok(())
        }
        _ => dom.create_element(target, if on { "b" } else { "i" }).and_then(|new| dom.insert(target, new, None)),
    };
}

/// Builds the same tree in a new runtime, styles it once, and compares.
fn assert_matches_scratch(page: &Page, seed: u64) {
    let text = format!("<rml><head><style>{SHEET}</style></head><body>{}</body></rml>", page.rml());
    let mut fresh = Page::load(&[("page.rml", &text)]).unwrap();
    fresh.dom.set_media(page.dom.media().clone());
    for name in ["id", "class", "k", "style"].map(Atom::new) {
        let value = page.dom.get(page.root).unwrap().attribute(name);
        value.inspect(|value| fresh.dom.set_attribute(fresh.root, name, value, &mut fresh.diagnostics).unwrap());
    }
    let pairs: Vec<_> = elements(page).into_iter().zip(elements(&fresh)).collect();
    for &(old, new) in &pairs {
        let hovered = page.dom.get(old).unwrap().has_pseudo_class(Atom::HOVER);
        fresh.dom.set_pseudo_class(new, Atom::HOVER, hovered).unwrap();
    }
    fresh.restyle();
    for (old, new) in pairs {
        assert_eq!(page.dom.style(old), fresh.dom.style(new), "seed {seed}: {}", page.rml());
    }
}
