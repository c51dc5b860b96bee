//! A reader can do what a player can, and no more.

use footlight::reader::{Action, Role};
use footlight::{Callback, Vec2};

use super::Copy;
use crate::directing::menu;
use crate::game::Game;

fn act(game: &mut Game, role: Role, name: &str, action: Action) -> bool {
    let id = Copy::of(&mut game.ui).find(role, name);
    game.ui.reader_action(id, action)
}

#[test]
fn activating_focuses_and_clicks() {
    let body = "<div id='a' onclick='x'>A</div><label id='b'>Mute<input id='c' type='checkbox'/></label>
        <button id='d' disabled>D</button><button id='e' aria-disabled='true'>E</button>";
    let mut game = Game::new("", body);
    game.record(&["mousedown", "mouseup", "click", "change"]);
    assert!(act(&mut game, Role::Button, "A", Action::Activate));
    assert_eq!((game.log.take(), game.focus_id()), ("mousedown a, mouseup a, click a".into(), "a".into()));
    assert!(act(&mut game, Role::Text, "Mute", Action::Activate));
    assert!(game.log.take().ends_with("click c, change c"));
    assert!(
        !act(&mut game, Role::Button, "D", Action::Activate) && !act(&mut game, Role::Button, "E", Action::Activate)
    );
    assert_eq!(game.log.take(), "");
}

#[test]
fn the_lock_and_a_modal_refuse_a_reader_that_has_not_caught_up() {
    let mut game = menu();
    let (main, go) = (game.main, game.get("go").into());
    game.record(&["click"]);
    Copy::of(&mut game.ui);
    game.ui.show_modal(main, "ask", "cut", Callback::NONE).unwrap();
    game.frame(0.0);
    assert!(!game.ui.reader_action(go, Action::Activate));
    game.ui.close_modal(main, "cut", Callback::NONE).unwrap();
    game.frame(0.0);
    Copy::of(&mut game.ui);
    game.ui.push_screen(main, "map", "open", Callback::NONE).unwrap();
    assert!(!game.ui.reader_action(go, Action::Activate));
    assert_eq!(game.log.take(), "");
    game.ui.cancel_transition(main).unwrap();
    assert!(game.ui.reader_action(go, Action::Activate));
}

#[test]
fn values_are_set_as_a_player_would() {
    let body = "<input id='name' title='Name' value='Ann' maxlength='4'/><input id='far' title='Far' type='range' min='10' max='0' step='2'/>
        <select id='mode' title='Mode'><option value='a'>Easy</option><option value='b'>Hard</option><option value='c' disabled>Mad</option></select>
        <div id='own' role='slider' title='Own'/>";
    let mut game = Game::new("", body);
    game.record(&["change", "keydown"]);
    let cases = [
        (Role::TextBox, "Name", Action::SetValue("Roberta"), Some("Robe")),
        (Role::TextBox, "Name", Action::SetValue(""), Some("")),
        (Role::TextBox, "Name", Action::Increment, None),
        (Role::Slider, "Far", Action::SetValue("4.4"), Some("4")),
        (Role::Slider, "Far", Action::Increment, Some("6")),
        (Role::Slider, "Far", Action::Decrement, Some("4")),
        (Role::Slider, "Far", Action::SetValue("NaN"), None),
        (Role::ComboBox, "Mode", Action::SetValue("Hard"), Some("b")),
        (Role::ComboBox, "Mode", Action::SetValue("Mad"), None),
    ];
    for (role, name, action, value) in cases {
        let id = name.to_lowercase();
        let now = act(&mut game, role, name, action).then(|| game.ui.value(game.get(&id)).unwrap());
        assert_eq!(now.as_deref(), value, "{action:?}");
        assert_eq!(game.log.take(), value.map(|_| format!("change {id}")).unwrap_or_default());
    }
    assert!(act(&mut game, Role::Slider, "Own", Action::Increment));
    assert_eq!(game.log.take(), "keydown own");
}

#[test]
fn a_reader_scrolls_and_focuses() {
    let style = "#list { height: 40px; overflow: auto } button { tab-index: auto }";
    let mut game =
        Game::new(style, "<div id='list' title='List'><div>Top</div><div/><div/><button id='end'>End</button></div>");
    let list = game.get("list");
    for (role, name, action, offset) in [
        (Role::Button, "End", Action::Focus, 40.0),
        (Role::Text, "Top", Action::ScrollIntoView, 0.0),
        (Role::Group, "List", Action::ScrollTo(Vec2::splat(7.0)), 7.0),
    ] {
        assert!(act(&mut game, role, name, action));
        assert_eq!(game.ui.scroll_offset(list).unwrap().y, offset);
    }
    assert_eq!(game.focus_id(), "end");
}
