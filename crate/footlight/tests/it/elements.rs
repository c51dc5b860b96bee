//! The element API.

use footlight::{ElementId, Error, Input, Rect, Vec2};
use serde_json::json;

use crate::game::Game;

#[test]
fn text_is_always_literal_and_markup_is_parsed() {
    let mut game = Game::new("", "<div id='a'/>");
    let a = game.get("a");
    game.set_text(a, "<b id='b'>&amp;</b>").unwrap();
    assert_eq!((game.text(a).unwrap().as_str(), game.children(a)), ("<b id='b'>&amp;</b>", Ok(vec![])));

    let escaped = game.inner_rml(a).unwrap();
    game.set_inner_rml(a, &escaped).unwrap();
    assert_eq!(game.element(game.main, "b"), Err(Error::NoSuchElement("b".into())));

    game.set_inner_rml(a, "<b id='b'>&amp;</b>").unwrap();
    assert_eq!((game.text(a).unwrap().as_str(), game.children(a)), ("&", Ok(vec![game.get("b")])));
}

#[test]
fn attributes_classes_and_styles_read_back_and_take_effect() {
    let mut game = Game::new("[wide] { width: 200px } .tall { height: 50px } :mine { height: 60px }", "<div id='a'/>");
    let a = game.get("a");
    game.set_attribute(a, "wide", "yes").unwrap();
    game.set_class(a, "tall", true).unwrap();
    assert_eq!((game.attribute(a, "wide"), game.has_class(a, "tall")), (Ok(Some("yes".into())), Ok(true)));
    assert_eq!(game.size_of("a"), Vec2::new(200.0, 50.0));

    game.set_style(a, "width", "30px").unwrap();
    game.set_pseudo_class(a, "mine", true).unwrap();
    assert_eq!(game.style(a, "width"), Ok(Some("30px".into())));
    assert_eq!(game.size_of("a"), Vec2::new(30.0, 60.0));

    game.remove_style(a, "width").unwrap();
    game.remove_attribute(a, "wide").unwrap();
    assert_eq!((game.style(a, "width"), game.attribute(a, "wide")), (Ok(Some("100px".into())), Ok(None)));
}

#[test]
fn a_bad_style_or_selector_is_refused_and_changes_nothing() {
    let mut game = Game::new("", "<div id='a'/>");
    let a = game.get("a");
    for (name, value) in [("width", "wide"), ("widht", "1px"), ("width", "1px; height: 1px")] {
        assert_eq!(game.set_style(a, name, value).unwrap_err().code(), "invalid-style", "{name}: {value}");
    }
    assert_eq!(game.query_selector(a, "div >").unwrap_err().code(), "invalid-style");
    assert_eq!(game.size_of("a"), Vec2::new(100.0, 20.0));
}

#[test]
fn a_range_keeps_its_value_within_bounds() {
    let mut game = Game::new("", "<input id='a' type='range' max='10' value='3'/>");
    let a = game.get("a");
    assert_eq!(game.value(a).unwrap().parse(), Ok(3.0));
    game.set_value(a, "50").unwrap();
    assert_eq!(game.value(a).unwrap().parse(), Ok(10.0));
}

#[test]
fn selectors_find_descendants_in_document_order() {
    let game = Game::new("", "<div id='a' class='x'><div id='b' class='x'/></div><div id='c' class='x'/>");
    let [body, a, b, c] = ["body", "a", "b", "c"].map(|id| game.get(id));
    assert_eq!(game.query_selector_all(body, ".x"), Ok(vec![a, b, c]));
    assert_eq!(game.query_selector(a, ".x"), Ok(Some(b)));
    assert_eq!(game.query_selector(b, ".x"), Ok(None));
}

#[test]
fn elements_are_created_inserted_moved_and_removed() {
    let mut game = Game::new("", "<div id='a'/>");
    let (body, a) = (game.get("body"), game.get("a"));
    let new = game.ui.create_element(game.main, "DIV").unwrap();
    assert_eq!((game.parent(new), game.element_box(new), game.focus(new)), (Ok(None), Ok(Rect::ZERO), Ok(false)));
    game.insert(body, new, Some(a)).unwrap();
    assert_eq!(game.element_box(a), Ok(Rect::from_xywh(0.0, 20.0, 100.0, 20.0)));
    game.insert(new, a, None).unwrap();
    assert_eq!(game.element_box(a), Ok(Rect::from_xywh(0.0, 0.0, 100.0, 20.0)));
    assert!(game.insert(a, new, None).is_err() && game.remove(body).is_err());

    game.remove(new).unwrap();
    for gone in [new, a, ElementId::from_bits(u64::MAX), ElementId::from_bits(0)] {
        assert_eq!(game.set_text(gone, "x").unwrap_err().code(), "stale-element");
        assert!(game.element_box(gone).is_err() && game.click(gone).is_err() && game.focus(gone).is_err());
    }
    assert_eq!(ElementId::from_bits(body.to_bits()), body);
}

#[test]
fn scrolling_is_clamped_and_moves_all_but_fixed_boxes() {
    let mut game = Game::new(
        "#list { overflow: hidden; position: relative } #tall { height: 100px } #pin { position: fixed; top: 0 }",
        "<div id='list'><div id='tall'/><div id='pin'/></div>",
    );
    game.record(&["scroll"]);
    let [list, tall, pin] = ["list", "tall", "pin"].map(|id| game.get(id));
    game.scroll(list, Vec2::new(-5.0, 999.0)).unwrap();
    game.scroll(list, Vec2::new(0.0, 80.0)).unwrap();
    assert_eq!((game.element_box(tall).unwrap().min.y, game.element_box(pin).unwrap().min.y), (-80.0, 0.0));
    assert_eq!(game.log.take(), "scroll list");
    assert!(game.scroll(list, Vec2::NAN).is_err());

    game.set_style(tall, "height", "30px").unwrap();
    assert_eq!(game.scroll_offset(list), Ok(Vec2::new(0.0, 10.0)));
}

#[test]
fn the_focus_is_refused_passed_up_and_never_left_on_what_is_gone() {
    let mut game = Game::new(
        "#no { focus: none }",
        "<div id='a'><div id='b'/><div id='c'/></div><div id='no'/><button id='off' disabled/>",
    );
    let [b, c, no, off] = ["b", "c", "no", "off"].map(|id| game.get(id));
    game.record(&["focus", "blur"]);
    assert_eq!([game.focus(b), game.focus(no), game.focus(off)], [Ok(true), Ok(false), Ok(false)]);
    game.blur(b).unwrap();
    assert_eq!(game.log.take(), "focus a, focus b, blur b");

    game.focus(b).unwrap();
    game.set_style(b, "display", "none").unwrap();
    game.frame(0.0);
    assert_eq!(game.focus_id(), "a");
    game.focus(c).unwrap();
    game.remove(c).unwrap();
    assert_eq!(game.focus_id(), "a");
}

#[test]
fn the_cursor_follows_the_hovered_style_and_the_front_document() {
    let mut game = Game::new("#a { cursor: pointer }", "<div id='a'/>");
    let main = game.main;
    game.set_cursor_image(main, Some(("art\\hand.png", Vec2::ONE))).unwrap();
    game.set_cursor_visible(main, false).unwrap();
    assert!(game.set_cursor_image(main, Some(("../hand.png", Vec2::ONE))).is_err());
    game.send(Input::mouse_move(Vec2::ONE));
    let cursor = game.cursor();
    assert_eq!((cursor.name, cursor.image.unwrap().path.as_str(), cursor.visible), ("pointer", "art/hand.png", false));

    game.hide(main).unwrap();
    let cursor = game.cursor();
    assert_eq!((cursor.name, cursor.image, cursor.visible), ("", None, true));
}

#[test]
fn a_snapshot_lists_only_the_boxes_that_scenarios_compare() {
    let mut game = Game::new(
        "select { display: block; width: 400px; height: 5px }",
        "<div>text</div><div style='display: none'><div/></div><div style='height: 0'/>
         <select id='s'><div/></select><span><div id='in' style='position: absolute; left: 5px; top: 6px'/></span>",
    );
    let expected = json!({"focus": "body", "elements": [
        {"tag": "body", "id": "body", "box": [0.0, 0.0, 400.0, 300.0]},
        {"tag": "div", "id": "", "box": [0.0, 0.0, 100.0, 20.0]},
        {"tag": "select", "id": "s", "box": [0.0, 20.0, 400.0, 5.0]},
        {"tag": "div", "id": "in", "box": [5.0, 6.0, 100.0, 20.0]},
    ]});
    assert_eq!(json!(game.ui.snapshot(game.main).unwrap()), expected);
}
