//! Custom properties and `var()`, as things change.

use footlight::{Target, json};

use crate::game::{Game, assert_near};

#[test]
fn setting_a_variable_restyles_only_its_readers() {
    let rows = "<div><span>name</span><span class='other'/></div>".repeat(300);
    let style = "body { --w: 10px; --ink: red } .reader { width: var(--w) } .other { color: var(--ink) }";
    let readers = "<div><div id='a' class='reader'/></div><div style='--w: 5px'><div id='b' class='reader'/></div>";
    let mut game = Game::new(style, &format!("{rows}{readers}"));
    game.declare("body", "--w", "30px");
    game.frame(0.0);
    assert_eq!((game.stats().elements_restyled, game.size_of("a").x, game.size_of("b").x), (1, 30.0, 5.0));

    game.declare("body", "--unread", "1");
    assert!(!game.frame(0.0));
    assert_eq!(game.stats().elements_restyled, 0);

    assert_eq!([game.style_of("a", "--w"), game.style_of("a", "--none")], ["30px", ""]);
    game.ui.remove_style(game.get("body"), "--w").unwrap();
    assert_eq!(game.size_of("a").x, 10.0);
}

#[test]
fn a_model_sets_a_variable() {
    let mut game = Game::new("", "");
    game.ui.create_model("hud", json!({ "health": 0.5 })).unwrap();
    let body = "<div data-model='hud' data-style---fullHealth='health'><div id='bar'/></div>";
    game.main = game.add("hud.rml", "#bar { width: calc(var(--fullHealth) * 100%) }", body);
    assert_eq!(game.size_of("bar").x, 50.0);
    game.ui.set_model_value("hud", "health", json!(0.25)).unwrap();
    for (target, width) in [(Target::Footlight, 25.0), (Target::RmlUi62, 100.0), (Target::Footlight, 25.0)] {
        game.ui.set_target(target);
        assert_eq!(game.size_of("bar").x, width);
    }
}

#[test]
fn variables_fill_in_functions() {
    let style = "#a { --rgb: 255, 0, 0; --turn: 90deg; transform: rotate(var(--turn));
        decorator: horizontal-gradient(rgba(var(--rgb), 50%) var(--end, blue)); font-family: 'var(--turn)' }";
    let mut game = Game::new(style, "<div id='a'/>");
    assert_eq!(game.style_of("a", "transform"), "rotate(90deg)");
    assert_eq!(game.style_of("a", "decorator"), "horizontal-gradient(#ff00007f #0000ff)");
    assert_eq!(game.style_of("a", "font-family"), "\"var(--turn)\"");
}

#[test]
fn a_change_of_variable_starts_the_transitions_of_its_readers() {
    let style = "body { --w: 100px; --time: 1s } div { transition: width var(--time) } #a { width: var(--w) }";
    let mut game = Game::new(style, "<div id='a'/><div id='b' style='width: var(--w)'/>");
    game.declare("body", "--w", "200px");
    game.frame(0.0);
    for (seconds, width) in [(0.5, 150.0), (1.0, 200.0)] {
        game.wait(seconds);
        ["a", "b"].into_iter().for_each(|id| assert_near(game.size_of(id).x, width));
    }
}

#[test]
fn keyframes_read_the_variables_of_each_element_as_they_change() {
    let style = "@keyframes grow { to { width: var(--w) } } body { --w: 200px } .on div { animation: 1s grow }";
    let mut game = Game::new(style, "<div id='a'/><div id='b' style='--w: 0px'/>");
    game.add_class("body", "on");
    game.wait(0.25);
    assert_eq!([game.size_of("a").x, game.size_of("b").x], [125.0, 75.0]);
    game.declare("body", "--w", "300px");
    game.wait(0.25);
    assert_eq!([game.size_of("a").x, game.size_of("b").x], [200.0, 50.0]);
}

#[test]
fn an_invalid_result_is_inherited_and_reported_where_it_is_written() {
    let mut game = Game::new("body { color: lime } #a { --n: 3px; color: red;\ncolor: var(--n) }", "<div id='a'/>");
    assert_eq!(game.style_of("a", "color"), "#00ff00");
    let [diagnostic] = &game.ui.take_diagnostics()[..] else { panic!() };
    assert_eq!(diagnostic.location.line, 3);
    assert!(diagnostic.message.contains("it comes to `3px`"), "{diagnostic}");
}

#[test]
fn expansion_is_bounded() {
    let doubling: String = (1..60).map(|n| format!("--v{n}: var(--v{0}) var(--v{0});", n - 1)).collect();
    let chain: String = (0..5000).map(|n| format!("--c{n}: var(--c{});", n + 1)).collect();
    let nested = format!("{}1px{}", "var(--x, ".repeat(5000), ")".repeat(5000));
    let style = format!("#a {{ --v0: x; {doubling} {chain} width: var(--v59, 7px); height: {nested} }}");
    let mut game = Game::new(&style, "<div id='a'/>");
    assert_eq!(game.size_of("a").to_array(), [7.0, 20.0]);
    assert_eq!(game.codes(), ["invalid-value"]);
}
