use footlight::{Input, Vec2};

use super::form;

#[test]
fn a_checkbox_toggles_by_pointer_and_key_unless_disabled() {
    let mut game = form("", "<input id='a' type='checkbox'/><input id='b' type='checkbox' disabled/>");
    game.click_on("a");
    assert!(game.has_state("a", "checked"));
    game.keys("Space");
    game.click_on("b");
    assert_eq!(game.log.take(), "a=on, a=");
    assert!(!game.has_state("a", "checked") && !game.has_state("b", "checked"));
}

#[test]
fn one_radio_button_of_a_name_is_checked_in_each_form() {
    let radio = |id| format!("<input id='{id}' type='radio' name='n' value='{id}' checked/>");
    let mut game = form("", &format!("{}{}<form>{}</form>", radio("a"), radio("b"), radio("c")));
    let checked = |game: &mut crate::game::Game| ["a", "b", "c"].map(|id| game.has_state(id, "checked"));
    assert_eq!(checked(&mut game), [false, true, true]);
    game.click_on("a");
    game.click_on("a");
    assert_eq!((checked(&mut game), game.log.take()), ([true, false, true], "a=a".into()));
    game.ui.set_attribute(game.get("b"), "checked", "").unwrap();
    assert_eq!((checked(&mut game), game.log.take()), ([false, true, true], String::new()));
}

#[test]
fn a_label_passes_on_hover_focus_and_one_click() {
    let body =
        "<label id='l' for='a'>A</label><label>B<input id='a' type='checkbox'/></label><label id='m' for='m'>C</label>";
    let mut game = form("", body);
    game.send(Input::mouse_move(Vec2::splat(5.0)));
    assert!(game.has_state("a", "hover"));
    game.click_on("l");
    assert_eq!(game.focus_id(), "a");
    game.click_on("a");
    game.click_on("m");
    assert_eq!(game.log.take(), "a=on, a=");
    assert!(!game.has_state("a", "hover"));
}

#[test]
fn labels_that_name_each_other_do_not_click_for_ever() {
    let mut game = form("", "<label id='a' for='b'>A</label><label id='b' for='a'>B</label>");
    game.record(&["click"]);
    game.click_on("a");
    assert_eq!(game.log.take(), "click a, click b");
}

#[test]
fn a_form_submits_its_named_enabled_and_checked_controls() {
    let body = "<form id='f'><input name='who' value='Ada'/><input name='off' disabled/><input value='unnamed'/>
        <input type='checkbox' name='with' value='a' checked/><input type='checkbox' name='with' value='b'/>
        <input type='checkbox' name='with' checked/><input type='range' name='r' max='5' value='9'/>
        <select name='s'><option value='1'/></select><input id='go' type='submit' name='act' value='Go'/></form>";
    let mut game = form("", body);
    let log = game.log.clone();
    let listener = move |_: &mut footlight::Runtime, event: &footlight::Event| {
        event.values.iter().flatten().for_each(|(name, value)| log.add(format!("{name}:{value}")));
        Ok(())
    };
    game.ui.add_listener(game.get("f"), "submit", false, listener).unwrap();
    game.click_on("go");
    assert_eq!(game.log.take(), "act:Go, who:Ada, with:a, on, r:5, s:1");
    game.ui.submit(game.get("f")).unwrap();
    assert!(game.log.take().starts_with("submit:, who:Ada"));
    assert!(game.ui.submit(game.get("go")).is_err());
}

#[test]
fn a_button_shows_its_value_as_text() {
    let mut game = form("", "<input id='a' type='button' value='&lt;b/>'>!</input>");
    assert_eq!(game.text(game.get("a")).unwrap(), "<b/>!");
    game.ui.set_value(game.get("a"), "Next").unwrap();
    game.update();
    assert_eq!(game.text(game.get("a")).unwrap(), "Next");
}

#[test]
fn a_tabset_shows_the_panel_of_the_tab_that_was_clicked() {
    let body = "<tabset id='t'><panel id='p'>P</panel><tab>A</tab><tab id='b'><span>B</span></tab><panel id='q'>Q</panel></tabset>";
    let mut game = form("", body);
    game.record(&["tabchange"]);
    assert_eq!((game.bounds_of("b")[1], game.size_of("q")), (0.0, Vec2::ZERO));
    game.click_on("b");
    game.click_on("b");
    assert_eq!((game.log.take(), game.active_tab(game.get("t")).unwrap()), ("tabchange t".into(), 1));
    assert!(game.has_state("b", "selected") && game.size_of("p") == Vec2::ZERO && game.size_of("q").x == 400.0);

    let tabset = game.get("t");
    assert!(game.set_active_tab(tabset, 2).is_err());
    let rml = game.inner_rml(tabset).unwrap();
    game.set_inner_rml(tabset, &rml).unwrap();
    game.set_active_tab(tabset, 0).unwrap();
    assert_eq!((game.children(tabset).unwrap().len(), game.size_of("p").x), (2, 400.0));
}

#[test]
fn a_control_stays_hovered_as_the_pointer_leaves_it_for_its_label() {
    let mut game = form("", "<label><input id='a' type='checkbox'/></label>");
    for (point, hovered) in [((5.0, 5.0), true), ((50.0, 5.0), true), ((5.0, 5.0), true), ((5.0, 99.0), false)] {
        game.send(Input::mouse_move(point.into()));
        assert_eq!(game.has_state("a", "hover"), hovered, "{point:?}");
    }
}
