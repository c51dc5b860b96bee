//! Text fields, the clipboard, and the focus that a window borrows.

use footlight::immediate::Ui;
use footlight::{Button, Input, Key, Modifiers};

use super::{Tool, at};
use crate::game::Game;

#[derive(Default)]
struct Form {
    texts: [String; 2],
    submitted: usize,
    is_hidden: bool,
}

fn fields(ui: &mut Ui, form: &mut Form) {
    for text in form.texts.iter_mut().filter(|_| !form.is_hidden) {
        form.submitted += usize::from(ui.edit("Name", text).submitted);
    }
}

#[test]
fn a_field_is_typed_in_selected_undone_and_submitted() {
    let mut tool = Tool::new(Form::default(), fields);
    assert!(!tool.write("lost"));
    tool.click(at(100.0, 0));
    assert!(tool.write("héllo world"));
    assert!(tool.key(Key::Backspace, Modifiers::empty()));
    tool.key(Key::ArrowLeft, Modifiers::CONTROL | Modifiers::SHIFT);
    tool.write("you");
    assert_eq!(tool.state.texts, ["héllo you", ""]);
    tool.key(Key::Character('z'), Modifiers::CONTROL);
    tool.key(Key::Enter, Modifiers::empty());
    assert_eq!((tool.state.texts[0].as_str(), tool.state.submitted, tool.game.text_input()), ("héllo worl", 1, None));
}

#[test]
fn the_pointer_selects_and_the_clipboard_and_an_input_method_are_those_of_documents() {
    let mut tool = Tool::new(Form { texts: ["one two".into(), String::new()], ..Form::default() }, fields);
    tool.drag(at(2.0, 0), at(190.0, 0));
    assert_eq!(tool.game.copy().as_deref(), Some("one two"));
    tool.click(at(14.0, 0));
    assert_eq!(tool.game.copy(), None);
    tool.game.click_at(at(14.0, 0), Button::Left);
    tool.frames(1);
    assert_eq!(tool.game.cut().as_deref(), Some("one"));

    tool.key(Key::Tab, Modifiers::empty());
    assert!(tool.game.paste("a\nb") && tool.game.compose("にほ"));
    tool.frames(1);
    assert_eq!(tool.state.texts, [" two", "ab"]);
    tool.write("日本");
    assert_eq!(tool.state.texts[1], "ab日本");
}

#[test]
fn the_caret_stays_in_view_and_the_game_may_replace_the_text() {
    let mut tool = Tool::new(Form::default(), fields);
    tool.click(at(100.0, 0));
    tool.write(&"wide ".repeat(50));
    assert_eq!(tool.game.text_input().unwrap().caret.min.x, 304.0);
    tool.state.texts[0] = "new".into();
    tool.frames(1);
    tool.write("!");
    assert_eq!(tool.state.texts[0], "new!");
}

#[test]
fn a_window_has_the_focus_only_while_a_field_takes_text() {
    let mut game = Game::new("button { tab-index: auto }", "<button id='play' autofocus/>");
    let log = game.log.clone();
    game.on_fallback_event(move |_, event| {
        log.add(event.kind);
        Ok(())
    });
    let mut tool = Tool::over(game, Form::default(), fields);
    tool.click(at(100.0, 3));
    assert_eq!(tool.game.focus_id(), "play");

    tool.click(at(100.0, 0));
    tool.send(Input::key_down(Key::Character('w')));
    assert_eq!((tool.game.focus_id(), tool.game.log.take()), Default::default(), "typing is not the game's");
    tool.key(Key::Escape, Modifiers::empty());
    assert_eq!(tool.game.focus_id(), "play");

    tool.click(at(100.0, 0));
    tool.state.is_hidden = true;
    tool.frames(1);
    assert_eq!((tool.game.focus_id().as_str(), tool.game.text_input()), ("play", None));
}
