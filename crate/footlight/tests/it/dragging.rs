//! The `drag` property and its events.

use footlight::{Button, Input, Vec2};

use crate::game::Game;

const BODY: &str = "<div id='item'><div id='grip'/></div><div id='bag'><div id='slot'/></div>";
const ON_ITEM: Vec2 = Vec2::new(5.0, 5.0);
const ON_SLOT: Vec2 = Vec2::new(45.0, 25.0);
const EVENTS: &[&str] =
    &["dragstart", "drag", "dragend", "dragover", "dragmove", "dragout", "dragdrop", "mouseup", "click"];

/// Presses `item` and moves to `slot`.
fn carrying(style: &str) -> Game {
    let mut game = Game::new(style, BODY);
    game.record(EVENTS);
    game.send(Input::mouse_down(ON_ITEM, Button::Left));
    game.send(Input::mouse_move(ON_ITEM + Vec2::X * 3.0));
    assert_eq!(game.log.take(), "");
    game.send(Input::mouse_move(ON_SLOT));
    game
}

#[test]
fn a_plain_drag_tells_only_its_element_and_is_no_click() {
    let mut game = carrying("#item { drag: drag; cursor: move }");
    assert_eq!(game.cursor().name, "move");
    game.send(Input::mouse_up(ON_ITEM, Button::Left));
    assert_eq!(game.log.take(), "dragstart item, drag item, drag item, mouseup grip, dragend item");
}

#[test]
fn drag_drop_tells_what_it_passes_over_and_what_it_is_dropped_on() {
    let mut game = carrying("#item { drag: drag-drop }");
    assert_eq!(game.log.take(), "dragstart item, drag item, dragover body, dragover bag, dragover slot, dragmove slot");
    let dropped = game.ui.add_listener(game.get("bag"), "dragdrop", false, |ui, event| {
        assert_eq!(event.drag_element_id.as_deref(), Some("item"));
        ui.insert(event.target, event.drag_element.unwrap(), None)
    });
    dropped.unwrap();
    game.send(Input::mouse_up(ON_SLOT, Button::Left));
    assert_eq!(game.log.take(), "mouseup slot, dragdrop slot, dragout slot, dragout bag, dragout body, dragend item");
    assert_eq!(game.parent(game.get("item")), Ok(Some(game.get("slot"))));
}

#[test]
fn an_element_is_never_dropped_on_itself() {
    let mut game = carrying("#item { drag: drag-drop }");
    game.send(Input::mouse_up(ON_ITEM, Button::Left));
    assert!(game.log.take().contains("dragdrop body"));
}

#[test]
fn block_and_other_buttons_drag_nothing() {
    let mut game = carrying("#item, #bag { drag: drag } #grip { drag: block }");
    game.send(Input::mouse_down(ON_SLOT, Button::Right));
    game.send(Input::mouse_move(ON_ITEM));
    assert_eq!(game.log.take(), "");
}

#[test]
fn a_cancelled_drag_ends_without_a_drop() {
    let mut game = carrying("#item { drag: drag-drop }");
    game.log.take();
    game.send(Input::WindowBlur);
    assert_eq!(game.log.take(), "dragout slot, dragout bag, dragout body, dragend item");
}

#[test]
fn a_clone_follows_the_pointer_over_everything_and_is_in_no_document() {
    let style = "body { background-color: gray; padding-right: 9px } #item { drag: clone; width: 50% }
        #item:drag { background-color: red } #slot { background-color: blue; z-index: 9 }";
    let endings: [fn(&mut Game); 3] = [
        |game| _ = game.send(Input::mouse_up(ON_SLOT, Button::Left)),
        |game| game.ui.remove(game.get("item")).unwrap(),
        |game| game.ui.reload(game.main).unwrap(),
    ];
    for end in endings {
        let mut game = carrying(style);
        game.frame(0.0);
        let quads = game.display_list().resolve();
        assert_eq!((quads.len(), quads[2].rect), (3, footlight::Rect::from_xywh(40.0, 20.0, 200.0, 20.0)));
        assert_eq!(game.query_selector_all(game.get("body"), "#item").unwrap().len(), 1);
        assert_eq!((game.hovered(), game.diagnostics()), (Some(game.get("slot")), String::new()));

        end(&mut game);
        game.frame(0.0);
        assert_eq!(game.display_list().resolve().len(), 2);
    }
}
