//! Data models through the whole runtime: frames, input, handlers and edits to the tree.

use footlight::{Argument, HostHandler, Input, Key, Value, Wake, json};

use crate::game::Game;

/// Shows `body` inside an element that is bound to the model `m`, whose changes are logged.
fn bound(data: Value, body: &str) -> Game {
    let style = "input { width: 100px; height: 20px; tab-index: auto } #m { height: auto }";
    let mut game = Game::new(style, &format!("<div id='m' data-model='m'>{body}</div>"));
    game.create_model("m", data).unwrap();
    let log = game.log.clone();
    game.on_model_change("m", move |_, change| {
        log.add(format!("{}={}", change.path, change.value));
        Ok(())
    });
    game.take_diagnostics();
    game.frame(0.0);
    game
}

fn text(game: &mut Game) -> String {
    game.update();
    game.text(game.get("m")).unwrap()
}

#[test]
fn a_change_wakes_the_host_and_costs_the_same_whatever_the_rows() {
    let work = |rows: usize| {
        let mut game = bound(json!({ "a": vec!["a"; rows] }), "<div data-for='a'>{{ it }}</div>");
        game.frame(0.0);
        game.set_model_value("m", "a[2]", json!("a")).unwrap();
        assert_eq!(game.next_wake(), Wake::Never);
        game.set_model_value("m", "a[2]", json!("b")).unwrap();
        assert_eq!(game.next_wake(), Wake::NextFrame);
        assert!(game.frame(0.0));
        assert_eq!(game.log.take(), "", "the host's own changes are not reported");
        let stats = game.stats();
        (stats.views_evaluated, stats.elements_restyled, stats.elements_laid_out, stats.elements_repainted)
    };
    assert_eq!(work(5).0, 1);
    assert_eq!(work(5), work(200));
}

#[test]
fn a_callback_runs_between_statements_and_can_stop_the_event() {
    let button = "<button id='b' data-event-click='n = ev.mouse_x; double(n, ev.button); n = n + 1'/>";
    let mut game = bound(json!({ "n": 0 }), &format!("<div data-event-click='n = 0'>{button}</div>{{{{ n }}}}"));
    game.on_model_call("m", "double", |ui, call| {
        assert_eq!((&call.arguments[1], call.event.current_id.as_str()), (&json!(0), "b"));
        ui.stop_propagation();
        ui.set_model_value("m", "n", json!(call.arguments[0].as_i64().unwrap() * 2))
    });
    game.click_on("b");
    assert_eq!((game.log.take(), text(&mut game)), ("n=50, n=101".into(), "101".into()));
    assert_eq!(game.diagnostics(), "");
}

#[test]
fn a_missing_callback_is_reported_and_ends_the_statements() {
    let mut game = bound(json!({ "n": 0 }), "<button id='b' data-event-click='go; n = 1'/>");
    game.click_on("b");
    assert_eq!(game.log.take(), "");
    assert!(game.diagnostics().contains("the model `m` has no event callback `go`"));
}

#[test]
fn a_host_handler_may_remove_the_row_that_called_it() {
    let body = "<button data-for='a' data-attr-id='it' data-event-click='drop(it_index); it = 0'>{{ it }}</button>";
    let mut game = bound(json!({ "a": ["x", "y"] }), body);
    game.on_model_call_host("m", "drop", HostHandler(1));
    let row = game.get("y");
    game.click(row).unwrap();
    let Argument::ModelCall(call) = game.next_call().unwrap().argument else { panic!("not a model's call") };
    game.remove_model_value("m", &format!("a[{}]", call.arguments[0])).unwrap();
    game.update();
    game.resume(Ok(()));
    assert_eq!((text(&mut game), game.log.take(), game.diagnostics()), ("x".into(), "".into(), "".into()));
}

#[test]
fn keys_have_rmluis_numbers() {
    let body = "<button id='b' data-event-keydown=\"s = ev.key_identifier + ev.key + ev.shift_key\"/>";
    let mut game = bound(json!({ "s": "" }), body);
    let button = game.get("b");
    game.focus(button).unwrap();
    game.send(Input::key_down(Key::Escape));
    game.send(Input::key_down(Key::Character('a')));
    assert_eq!(game.log.take(), r#"s="81Escape0", s="12a0""#);
}

#[test]
fn controls_and_variables_follow_each_other() {
    let body = "<input id='t' type='text' data-value='name'/><input id='c' type='checkbox' data-checked='on'/>
        <input id='cat' type='radio' name='pet' value='cat' data-checked='pet'/>";
    let mut game = bound(json!({ "name": "", "on": false, "pet": "dog" }), body);
    game.click_on("t");
    game.send(Input::Text("<a>".into()));
    game.click_on("c");
    game.click_on("cat");
    assert_eq!(game.log.take(), r#"name="<a>", on=true, pet="cat""#);
    game.set_model_value("m", "", json!({ "name": "Rin", "on": false, "pet": "dog" })).unwrap();
    game.frame(0.0);
    assert_eq!(game.value(game.get("t")).unwrap(), "Rin");
    assert_eq!(["c", "cat"].map(|id| game.has_pseudo_class(game.get(id), "checked").unwrap()), [false; 2]);
}

#[test]
fn a_slider_or_drop_down_corrects_a_value_that_it_cannot_show() {
    let body = "<input type='range' max='10' step='2' data-value='n'/>{{ n }}<select id='s' data-value='pick'>
        <option data-for='options' data-attr-value='it'/></select>";
    let mut game = bound(json!({ "n": 4, "pick": "b", "options": ["a", "b"] }), body);
    assert_eq!((game.log.take(), game.value(game.get("s")).unwrap()), ("".into(), "b".into()));
    game.set_model_value("m", "n", json!(99)).unwrap();
    game.frame(0.0);
    assert_eq!((game.log.take(), text(&mut game)), ("n=10".into(), "10".into()));
    game.set_model_value("m", "options[-]", json!("c")).unwrap();
    game.set_model_value("m", "pick", json!("c")).unwrap();
    game.frame(0.0);
    assert_eq!((game.log.take(), game.value(game.get("s")).unwrap()), ("".into(), "c".into()));
    game.set_model_value("m", "options", json!(["a"])).unwrap();
    game.frame(0.0);
    assert_eq!(game.log.take(), r#"pick="a""#, "its option has gone");
}

#[test]
fn markup_added_later_is_bound_and_text_is_not() {
    let mut game = bound(json!({ "a": ["x"] }), "<div id='row' data-for='a'>{{ it }}</div>");
    let (row, main) = (game.get("row"), game.main);
    game.set_text(row, "{{ it }}").unwrap();
    game.set_model_value("m", "a[0]", json!("y")).unwrap();
    assert_eq!(text(&mut game), "{{ it }}");
    game.set_inner_rml(row, "{{ it }}").unwrap();
    assert_eq!(text(&mut game), "y");

    let [literal, markup] = [(); 2].map(|()| game.create_element(main, "p").unwrap());
    game.set_text(literal, "{{ it }}").unwrap();
    game.set_inner_rml(markup, "{{ it | to_upper }}").unwrap();
    game.insert(row, literal, None).unwrap();
    game.insert(row, markup, None).unwrap();
    assert_eq!(text(&mut game), "y{{ it }}Y");
}

#[test]
fn a_model_outlives_a_reload() {
    let mut game = bound(json!({ "n": 1 }), "{{ n }}");
    let main = game.main;
    game.reload(main).unwrap();
    game.frame(0.0);
    game.set_model_value("m", "n", json!(2)).unwrap();
    game.frame(0.0);
    assert_eq!((game.stats().views_evaluated, text(&mut game)), (1, "2".into()));
}
