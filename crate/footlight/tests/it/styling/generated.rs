//! `::before` and `::after`, as things change.

use footlight::{Button, Input, Vec2};

use crate::game::{Game, assert_near};

#[test]
fn generated_text_is_drawn_as_written_text_is_and_is_no_content() {
    let style = "#a::before { content: '\\41 ' attr(title); color: red } #a::after { content: attr(alt, '!') }";
    let mut game = Game::new(style, "<div id='a' title='1'>x</div>");
    game.ui.set_attribute(game.get("a"), "title", "22").unwrap();
    game.frame(0.0);
    let mut written = Game::new("", "<div><span style='color: red'>A22</span>x<span>!</span></div>");
    assert_eq!(game.ui.display_list().resolve(), written.ui.display_list_mut().resolve());
    assert_eq!(game.ui.inner_rml(game.get("a")).unwrap(), "x");
    assert_eq!(game.ui.children(game.get("a")).unwrap(), []);
}

#[test]
fn a_box_comes_with_hover_and_its_hits_go_to_its_element() {
    let style = "#a { position: relative }
        #a:hover::after { content: ''; position: absolute; left: 100px; top: 0; width: 50px; height: 20px }";
    let mut game = Game::new(style, "<div id='a'/>");
    let beside = Vec2::new(120.0, 10.0);
    for (pointer, under) in [(Vec2::splat(10.0), "a"), (beside, "a"), (Vec2::splat(200.0), "body"), (Vec2::ONE, "a")] {
        game.send(Input::mouse_move(pointer));
        game.frame(0.0);
        let hit = game.ui.element_at(beside);
        assert_eq!(game.id_of(hit), under);
    }
    game.record(&["click"]);
    game.click_at(beside, Button::Left);
    assert_eq!(game.log.take(), "click a");
}

#[test]
fn a_box_animates_and_its_element_hears_of_the_end() {
    let style = "#a { height: auto } #a::before { content: ''; display: block; height: 10px; transition: height 1s }
        .on #a::before { height: 30px }";
    let mut game = Game::new(style, "<div id='a'/>");
    let log = game.log.clone();
    game.ui
        .add_listener(game.get("a"), "transitionend", false, move |_, _| {
            log.add("ended");
            Ok(())
        })
        .unwrap();
    game.add_class("body", "on");
    game.wait(0.5);
    assert_near(game.size_of("a").y, 20.0);
    game.wait(1.0);
    assert_eq!((game.size_of("a").y, game.log.take().as_str()), (30.0, "ended"));
}
