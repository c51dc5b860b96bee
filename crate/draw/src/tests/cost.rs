//! That the work follows the change, counted rather than timed.

use super::*;

fn list(rows: usize) -> Page {
    let rcss = "#list { height: 200px; overflow-y: auto; } sliderbar { min-height: 20px; background-color: #888; }
        .row { height: 40px; background-color: #123; position: relative; } b { position: absolute; right: 0; }";
    let rows: String =
        (0..rows).map(|row| format!("<div class='row' id='r{row}'>row<span><b>!</b></span></div>")).collect();
    Page::new(rcss, &format!("<div id='list'>{rows}</div>"))
}

/// Runs a frame, and gives whether it walked and how many nodes it painted.
fn work(page: &mut Page) -> (bool, usize) {
    page.lay_out();
    page.scene.repainted = 0;
    page.scene.apply_damage(sources!(page));
    let (walks, patched) = (page.scene.needs_walk, page.scene.nodes_repainted());
    page.frame();
    (walks, patched + page.scene.nodes_repainted())
}

#[test]
fn a_still_frame_changes_nothing() {
    assert!(!list(50).frame());
}

#[test]
fn only_rows_in_view_are_shown_however_many_there_are() {
    let (few, mut many) = (list(20), list(1000));
    assert_eq!(few.scene.shown.len(), many.scene.shown.len());
    for step in 1..=50 {
        many.scroll(many.element("list"), 0.0, step as f32 * 700.0);
        many.frame();
    }
    assert_eq!(many.hit(100.0, 10.0), Some("r875"));
    assert!(many.scene.shown.len() < 5 * few.scene.shown.len());
    assert!(many.scene.list.primitives().len() < 10 * few.scene.list.primitives().len());
    assert_eq!(many.scene.list.commands().len(), 1);
}

#[test]
fn a_short_scroll_repaints_only_the_thumb() {
    let mut page = list(50);
    page.scroll(page.element("list"), 0.0, 30.0);
    assert_eq!(work(&mut page), (false, 1));
}

#[test]
fn an_icon_comes_and_goes_in_place() {
    let mut page = Page::new("#icon { height: 9px; background-color: red; visibility: hidden; }", "<div id='icon'/>");
    for (style, is_seen) in [("visibility: visible", true), ("", false)] {
        page.set_style(page.element("icon"), style);
        assert_eq!(work(&mut page), (false, 1));
        assert_eq!((page.quads().len(), page.hit(4.0, 4.0) == Some("icon")), (usize::from(is_seen), is_seen));
    }
    page.set_style(page.element("icon"), "background-color: blue");
    assert!(!page.frame());
}

#[test]
fn a_new_colour_repaints_in_place_and_out_of_view_not_at_all() {
    let mut page = list(50);
    page.set_style(page.element("r1"), "background-color: red");
    assert_eq!(work(&mut page), (false, 1));
    page.set_style(page.element("r40"), "background-color: red");
    assert!(!page.frame());
}

#[test]
fn text_takes_a_new_colour_without_being_painted_again() {
    let style = |color| format!("text-decoration: underline; color: {color}");
    let fresh = |color| Page::new("", &format!("<div id='a' style='{}'>some words</div>", style(color)));
    let mut page = fresh("white");
    for (color, is_in_place) in [("#f008", true), ("transparent", false), ("blue", false), ("red", true)] {
        page.set_style(page.element("a"), &style(color));
        assert_eq!(work(&mut page) == (false, 1), is_in_place, "{color}");
        assert_eq!(page.quads(), fresh(color).quads());
    }
}

#[test]
fn moving_and_fading_rewrite_a_row_each() {
    let mut page = list(50);
    page.set_style(page.element("r1"), "transform: rotate(1deg); opacity: 0.5");
    page.frame();
    page.scene.list.mark_uploaded();
    page.set_style(page.element("r1"), "transform: rotate(2deg); opacity: 0.6");
    assert_eq!(work(&mut page), (false, 0));
    let list = &page.scene.list;
    assert_eq!([list.transforms.pending()[0].len(), list.opacities.pending()[0].len()], [1, 1]);
}

#[test]
fn a_huge_transformed_box_is_culled_too() {
    let rows = "<div style='height: 40px'>row</div>".repeat(500);
    let page = Page::new("", &format!("<div style='transform: translateY(-9000px)'>{rows}</div>"));
    assert!((20..40).contains(&page.quads().len()) && page.scene.shown.len() < 30);
}

#[test]
fn a_label_that_pushes_its_neighbour_needs_no_walk() {
    let mut page =
        Page::new("", "<div style='display: flex'><div id='score'>ii</div><div id='next'><b>x</b></div></div>");
    let before = page.quads()[2].rect;
    page.dom.set_text(page.element("score"), "mm").unwrap();
    assert!(!work(&mut page).0);
    assert!(page.quads()[2].rect.min.x > before.min.x + 20.0);
}
