//! Where scrollbars and their parts go, and what scrolling changes.

use footlight_paint::Vec2;
use footlight_widgets::scroll_to;

use crate::Page;

const BAR: &str = "scrollbarvertical sliderbar";
const ARROWS: &str = "sliderarrowdec { width: 10px; height: 12px; } sliderarrowinc { width: 8px; height: 14px; }";

/// A 120 px square over content 400 px tall, scrolled a quarter of the way.
fn scroller(rcss: &str) -> Page {
    let base = "#s { width: 120px; height: 120px; overflow: auto; } #s div { height: 400px; }
        scrollbarvertical { width: 20px; } scrollbarhorizontal { height: 16px; }";
    let mut page = Page::new(&format!("{base} {rcss}"), "<div id='s'><div/></div>");
    scroll(&mut page, 100.0, 70.0);
    page
}

fn scroll(page: &mut Page, x: f32, y: f32) -> [f32; 2] {
    let subject = page.subject();
    scroll_to(&mut page.dom, &page.layout, subject, Vec2::new(x, y));
    page.update();
    page.dom.get(subject).unwrap().scroll().into()
}

#[test]
fn the_bar_is_sized_and_placed_as_in_rmlui() {
    for (rcss, expected) in [
        ("", [100, 21, 20, 36]),
        (ARROWS, [100, 29, 20, 28]),
        ("sliderbar { max-height: 10px; }", [100, 28, 20, 10]),
        ("sliderbar { min-height: 160px; }", [100, 0, 20, 120]),
        ("sliderbar { height: 50%; } slidertrack { margin: 10px 0; }", [100, 20, 20, 60]),
        (
            "sliderbar { height: 20px; padding: 2px; border: 1px red; } slidertrack { padding: 4px 2px; }",
            [100, 26, 20, 26],
        ),
        (
            "sliderbar { min-height: 60px; width: 9px; margin: 3px 2px 5px 4px; } slidertrack { margin: 7px 0 2px; }",
            [104, 20, 9, 60],
        ),
        ("sliderbar { position: relative; left: -7px; top: 5px; }", [93, 26, 20, 36]),
        ("scrollbarvertical { scrollbar-margin: 30px; }", [100, 16, 20, 27]),
        ("scrollbarvertical { width: auto; }", [0, 21, 120, 36]),
    ] {
        assert_eq!(scroller(rcss).part_box(BAR), Some(expected), "{rcss}");
    }
}

#[test]
fn padding_shortens_the_rail_without_moving_it() {
    let page = scroller(&format!("scrollbarvertical {{ margin: -6px -4px 9px 3px; padding: 2px; }} {ARROWS}"));
    assert_eq!(page.part_box("scrollbarvertical"), Some([100, -6, 24, 117]));
    assert_eq!(page.part_box("scrollbarvertical sliderarrowdec"), Some([100, -6, 10, 12]));
    assert_eq!(page.part_box("scrollbarvertical slidertrack"), Some([100, 6, 20, 87]));
    assert_eq!(page.part_box("scrollbarvertical sliderarrowinc"), Some([100, 93, 8, 14]));
}

#[test]
fn two_scrollbars_leave_a_corner_inside_the_border() {
    let page = scroller("#s { border: 5px red; padding: 8px; } #s div { width: 400px; }");
    assert_eq!(page.part_box("scrollbarvertical"), Some([121, 5, 20, 120]));
    assert_eq!(page.part_box("scrollbarhorizontal"), Some([5, 125, 116, 16]));
    assert_eq!(page.part_box("scrollbarcorner"), Some([121, 125, 20, 16]));
}

#[test]
fn a_scroll_is_clamped_and_moves_only_the_bar() {
    let mut page = scroller("");
    assert_eq!(scroll(&mut page, 50.0, 1e9), [0.0, 280.0]);
    assert_eq!(page.layout.changes().iter().map(|&(node, _)| node).collect::<Vec<_>>(), [page.part(BAR).unwrap()]);
    assert_eq!(page.part_box(BAR), Some([100, 84, 20, 36]));
    assert_eq!(scroll(&mut page, f32::NAN, 0.0), [0.0, 280.0]);
    assert_eq!(scroll(&mut page, 0.0, -5.0), [0.0, 0.0]);
}

#[test]
fn scrollbars_and_the_offset_follow_the_content_and_the_overflow() {
    let mut page =
        scroller("#s.short div { height: 50px; } #s.plain { overflow: visible; } #s.hidden { display: none; }");
    page.set_attribute("class", "hidden");
    assert_eq!(page.part_box(BAR), None);
    page.set_attribute("class", "");
    assert_eq!(page.part_box(BAR), Some([100, 21, 20, 36]));

    page.set_attribute("class", "short");
    assert_eq!((page.part_box(BAR), page.dom.get(page.subject()).unwrap().scroll()), (None, Vec2::ZERO));
    page.set_attribute("class", "plain");
    assert_eq!(page.dom.parts(page.subject()), []);
}

#[test]
fn restyling_a_part_places_it_again() {
    let mut page = scroller("#s.big sliderbar { min-height: 80px; }");
    page.set_attribute("class", "big");
    assert_eq!(page.part_box(BAR), Some([100, 10, 20, 80]));
}
