//! Transitions and keyframes on a clock that the test turns.

use std::rc::Rc;

use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::Damage;

use crate::Page;

const GROW: &str = "b { width: 100px } @keyframes grow { from { width: 200px } to { width: 300px } }";

/// The width of `#a` after a frame at each time.
fn widths<const N: usize>(page: &mut Page, times: [f64; N]) -> [f32; N] {
    times.map(|time| {
        page.frame(time);
        page.width("a")
    })
}

fn events(page: &mut Page) -> Vec<String> {
    let events = page.dom.take_animation_events();
    events.iter().map(|event| format!("{} {} {}", event.kind(), event.property.name(), event.elapsed)).collect()
}

fn transitioning(transition: &str) -> Page {
    let sheet = format!("b {{ width: 100px; transition: {transition} }} .on {{ width: 200px }}");
    let mut page = Page::styled(&sheet, "<b id='a'/>");
    page.switch("a", "on", true);
    page
}

#[test]
fn an_animation_shows_only_between_its_delay_and_its_end() {
    let mut page = Page::styled(&format!("{GROW} b {{ animation: 1s 0.5s 2 alternate grow }}"), "<b id='a'/>");
    assert_eq!(page.dom.next_animation_time(|_| true), Some(0.5));
    assert_eq!(widths(&mut page, [0.25, 0.75, 1.25, 1.75]), [100.0, 225.0, 275.0, 275.0]);
    assert_eq!((events(&mut page), page.dom.next_animation_time(|_| true)), (vec![], Some(1.75)));
    assert_eq!(widths(&mut page, [2.5, 3.0]), [100.0; 2]);
    assert_eq!(events(&mut page), ["animationend width 2"]);
    assert_eq!(page.dom.next_animation_time(|_| true), None);
}

#[test]
fn a_negative_delay_skips_at_most_a_tenth_of_a_second() {
    assert_eq!(Page::styled(&format!("{GROW} b {{ animation: 1s -0.5s grow }}"), "<b id='a'/>").width("a"), 210.0);
}

#[test]
fn missing_ends_are_the_elements_own_value_and_each_stretch_is_tweened() {
    let sheet = "b { width: 100px; animation: 1s quadratic-in k } @keyframes k { 50% { width: 20% } }";
    assert_eq!(widths(&mut Page::styled(sheet, "<b id='a'/>"), [0.25, 0.5, 0.75]), [125.0, 200.0, 175.0]);
}

#[test]
fn an_animation_restarts_only_when_its_declaration_changes() {
    let sheet =
        format!("{GROW} b {{ animation: 1s grow }} .same {{ animation: 1s grow }} .slow {{ animation: 2s grow }}");
    let mut page = Page::styled(&sheet, "<b id='a'/>");
    page.frame(0.5);
    page.switch("a", "same", true);
    assert_eq!(page.width("a"), 250.0);
    page.switch("a", "slow", true);
    assert_eq!((page.width("a"), widths(&mut page, [1.0])), (100.0, [225.0]));
}

#[test]
fn what_cannot_be_animated_is_reported() {
    let sheet = "@keyframes k { to { box-shadow: 1px 1px } } b { animation: 1s k, 1s gone, 1s paused k }";
    let page = Page::styled(sheet, "<b/>");
    assert_eq!(page.problems(), ["page.rml:1 not-animated", "page.rml:1 missing-keyframes"]);
    assert_eq!(page.dom.next_animation_time(|_| true), None);
}

#[test]
fn a_transition_holds_its_start_through_the_delay_and_ends_with_an_event() {
    let mut page = transitioning("width 1s 0.5s");
    assert_eq!((page.width("a"), widths(&mut page, [0.25, 1.0, 1.5])), (100.0, [100.0, 150.0, 200.0]));
    assert_eq!(events(&mut page), ["transitionend width 1"]);
}

#[test]
fn a_reversed_transition_takes_its_full_duration_unless_adjusted() {
    for (transition, expected) in [("width 1s", 137.5), ("width 1s 1", 125.0)] {
        let mut page = transitioning(transition);
        page.frame(0.5);
        page.switch("a", "on", false);
        assert_eq!((page.width("a"), widths(&mut page, [0.75])), (150.0, [expected]));
        assert_eq!(events(&mut page), [""; 0]);
    }
}

#[test]
fn only_a_change_of_rules_starts_a_transition_and_the_new_rules_must_list_it() {
    let sheet = "b { width: 1em } .on { transition: all 1s; width: 2em } .big { font-size: 20px }";
    let mut page = Page::styled(sheet, "<b id='a'/>");
    page.switch("a", "on", true);
    assert_eq!(widths(&mut page, [0.5]), [18.0]);
    page.switch("a", "on", false);
    assert_eq!(page.width("a"), 12.0);
    page.switch("a", "on", true);
    page.frame(2.0);
    page.switch("body", "big", true);
    page.dom.set_property(page.id("a"), "width", "3em").unwrap();
    assert_eq!(widths(&mut page, [2.0]), [60.0]);
}

#[test]
fn the_end_of_a_track_takes_the_inline_value_with_it() {
    let mut page = Page::styled(GROW, "<b id='a' style='width: 50px; animation: 1s grow'/>");
    assert_eq!((page.width("a"), widths(&mut page, [0.5, 1.0])), (50.0, [250.0, 100.0]));
}

#[test]
fn what_starts_while_the_host_sleeps_starts_at_the_next_frame() {
    let mut page = transitioning("width 1s");
    page.frame(1.0);
    page.dom.suspend_animation_clock();
    page.switch("a", "on", false);
    assert_eq!(page.dom.next_animation_time(|_| true), Some(1.0));
    assert_eq!(widths(&mut page, [11.0, 11.5]), [200.0, 150.0]);
}

#[test]
fn what_cannot_be_seen_needs_a_frame_only_when_it_ends() {
    let sheet =
        format!("{GROW} b {{ animation: 1s 3 grow }} i {{ animation: 1s infinite grow }} .off {{ display: none }}");
    let mut page = Page::styled(&sheet, "<p id='p'><b id='a'/><i/></p>");
    assert_eq!(page.dom.next_animation_time(|_| false), Some(3.0));
    page.switch("p", "off", true);
    assert_eq!(page.dom.next_animation_time(|_| true), Some(3.0));
    page.dom.remove(page.id("a")).unwrap();
    assert_eq!(page.dom.next_animation_time(|_| true), None);
}

#[test]
fn opacity_and_transform_animate_without_restyling() {
    let sheet = "@keyframes k { to { opacity: 0; transform: translateX(100%) } } .on b { animation: 1s k }";
    let mut page = Page::styled(sheet, "<b id='a'><i/></b><b id='b'/>");
    page.switch("body", "on", true);
    let [a, b] = ["a", "b"].map(|id| page.id(id));
    page.frame(0.25);
    page.changes();
    assert!(page.dom.style(a).contains_absolute() && Rc::ptr_eq(page.dom.style(a), page.dom.style(b)));

    assert_eq!(page.frame(0.5), 0);
    assert_eq!(page.changes().damaged, [a, b].map(|id| (id, Damage::OPACITY | Damage::TRANSFORM)));
    assert_eq!((page.dom.opacity(a), page.dom.transform(a, Vec2::splat(80.0)).unwrap().w_axis.x), (Some(0.5), 40.0));

    page.frame(1.0);
    assert_eq!((page.dom.opacity(a), page.dom.transform(a, Vec2::ONE)), (None, None));
    assert!(!page.dom.style(a).contains_absolute());
    assert_eq!(page.dom.take_animation_events()[0].animation, Some(Atom::new("k")));
}

#[test]
fn a_new_element_has_no_box_to_take_percentages_of() {
    let mut page =
        Page::styled("@keyframes k { to { transform: translate(50%, 8px) } } b { animation: 1s k }", "<b id='a'/>");
    page.frame(0.5);
    assert_eq!(page.get("a", "transform"), "translate3d(0px, 4px, 0px)");
}

#[test]
fn an_interrupted_transform_or_fade_goes_on_from_where_it_was() {
    let sheet = "body { opacity: 0.5 } b { transition: all 1s } .on { transform: translateX(80px); opacity: 1 }";
    let mut page = Page::styled(sheet, "<b id='a'/>");
    page.switch("a", "on", true);
    page.frame(0.5);
    page.switch("a", "on", false);
    page.frame(1.0);
    assert_eq!([page.get("a", "transform"), page.get("a", "opacity")], ["translate3d(20px, 0px, 0px)", "0.625"]);
}

#[test]
fn an_animated_inherited_value_reaches_descendants() {
    let sheet = "@keyframes k { to { font-size: 32px } } p { animation: 1s k } b { width: 2em }";
    assert_eq!(widths(&mut Page::styled(sheet, "<p><i><b id='a'/></i></p>"), [0.5, 1.0]), [44.0, 24.0]);
}

#[test]
fn an_animated_font_size_takes_em_from_the_parent() {
    let sheet = "@keyframes k { to { font-size: 3em } } b { animation: 1s k; width: 1em }";
    assert_eq!(widths(&mut Page::styled(sheet, "<b id='a'/>"), [0.25, 0.5]), [18.0, 24.0]);
}
