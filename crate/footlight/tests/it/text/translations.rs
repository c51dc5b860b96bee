//! Translation tables, the switch of language, and the pseudo-locale.

use std::task::Poll;

use footlight::{Runtime, Target, Vec2, json};

use crate::game::{Game, page};

const ENGLISH: &str = r#"{ "menu": { "play": "Play", "quit": "Quit" }, "kill": "{who} beat {whom} {no}",
    "coins": { "0": "No coins", "1": "One coin", "other": "{count} coins" }, "odd": "<b>[menu.play] {{ n }}</b>" }"#;
const GERMAN: &str = r#"{ "menu.play": "Spielen", "kill": "{whom} verlor gegen {who}", "coins": "Münzen: {count}" }"#;

fn bilingual(style: &str, body: &str) -> Game {
    let mut game = Game::new(style, "");
    game.create_model("m", json!({ "n": 1, "name": "Ann", "keys": ["play", "quit"] })).unwrap();
    game.add_translations("en", ENGLISH).unwrap();
    game.add_translations("de", GERMAN).unwrap();
    game.project.write("main.rml", page(style, body).replace("<head>", "<head><title>[menu.play]</title>"));
    game.ui.reload(game.main).unwrap();
    game.frame(0.0);
    game
}

fn text(game: &mut Game, id: &str) -> String {
    game.frame(0.0);
    game.ui.text(game.get(id)).unwrap()
}

#[test]
fn tokens_in_text_attributes_and_the_title_follow_the_language_under_either_target() {
    let body = "<p id='a' aria-label='[menu.play]' name='[menu.play]'>&gt; [menu.play]! [E] [1]</p>
        <input id='b' type='submit' value='[menu.play]'/><input id='c' value='[menu.play]'/>
        <select id='d'><option value='x'>[menu.play]</option></select>";
    for target in [Target::Footlight, Target::RmlUi62] {
        let mut game = bilingual("", body);
        game.ui.set_target(target);
        assert_eq!(text(&mut game, "a"), "> Play! [E] [1]");
        game.set_language("de-AT").unwrap();
        assert_eq!([text(&mut game, "a"), text(&mut game, "b")], ["> Spielen! [E] [1]", "Spielen"]);
        assert_eq!(game.ui.attribute(game.get("a"), "aria-label").unwrap().unwrap(), "Spielen");
        assert_eq!(game.title(game.main).unwrap(), "Spielen");
        let plain =
            body.replace("'c' value='[menu.play]", "'c' value='[menu&#46;keep]").replace("[menu.play]", "Spielen");
        assert_eq!(game.ink(), Game::new("", &plain.replace("&#46;keep", ".play")).ink());
        assert_eq!(game.diagnostics(), "");
    }
}

#[test]
fn bindings_fill_placeholders_and_keys_also_in_rows_made_after_a_switch() {
    let body =
        "<div data-model='m'><p id='a'>[coins count={{ n }}]</p><p id='b'>[kill who={{ name }} whom='the king']</p>
        <p id='c'><b data-for='keys'>[menu.{{ it }}]<i>[menu.play]</i></b></p></div>";
    let mut game = bilingual("", body);
    assert_eq!(
        ["a", "b", "c"].map(|id| text(&mut game, id)),
        ["One coin", "Ann beat the king {no}", "PlayPlayQuitPlay"]
    );
    game.set_model_value("m", "n", json!(7)).unwrap();
    assert_eq!(text(&mut game, "a"), "7 coins");
    game.set_language("de").unwrap();
    game.set_model_value("m", "keys", json!(["play", "play", "play"])).unwrap();
    assert_eq!(
        ["a", "b", "c"].map(|id| text(&mut game, id)),
        ["Münzen: 7", "the king verlor gegen Ann", &"Spielen".repeat(6)]
    );
}

#[test]
fn an_index_in_a_binding_is_no_token() {
    let body = "<p id='a' data-model='m'><b data-for='key, at : keys'>{{ keys[at] }} [menu.{{ keys[at] }}] </b></p>";
    let mut game = bilingual("", body);
    assert_eq!((text(&mut game, "a"), game.diagnostics()), ("play Play quit Quit ".into(), String::new()));
}

#[test]
fn translations_values_and_set_text_stay_text() {
    let body = "<div data-model='m'><p id='a'>[odd]</p><p id='b'>[kill who={{ name }} whom=x] {{ name }}</p>
        <p id='c' title='[menu.play]'>[menu.play]</p><p id='d'>&#91;menu.play]</p></div>";
    let mut game = bilingual("", body);
    let name = "] [menu.play] {whom}";
    game.set_model_value("m", "name", json!(name.replace(']', "\u{fdd1}]"))).unwrap();
    game.ui.set_text(game.get("c"), "[menu.play]").unwrap();
    game.ui.set_attribute(game.get("c"), "title", "Play").unwrap();
    game.set_language("de").unwrap();
    let expected =
        ["<b>[menu.play] {{ n }}</b>", &format!("x verlor gegen {name} {name}"), "[menu.play]", "[menu.play]"];
    assert_eq!(["a", "b", "c", "d"].map(|id| text(&mut game, id)), expected);
    assert_eq!(game.ui.attribute(game.get("c"), "title").unwrap().unwrap(), "Play");

    let markup = ["a", "c"].map(|id| game.inner_rml(game.get(id)).unwrap());
    assert_eq!(markup, ["[odd]", "&#91;menu.play]"]);
    game.ui.set_inner_rml(game.get("c"), "[menu.play]").unwrap();
    assert_eq!(text(&mut game, "c"), "Spielen");
}

#[test]
fn a_missing_key_is_reported_and_shown_in_the_first_language_or_as_written() {
    let mut game = bilingual("", "<p id='a'>[menu.quit]</p>\n<p id='b'>[menu.nope]</p>");
    assert_eq!(
        game.diagnostics(),
        "main.rml:3:11: warning: the table for `en` has no string for `menu.nope` [missing-translation]"
    );
    game.set_language("de").unwrap();
    assert_eq!([text(&mut game, "a"), text(&mut game, "b")], ["Quit", "[menu.nope]"]);
    assert!(game.diagnostics().contains("`de` has no string for `menu.quit`"));
    assert!(game.set_language("fr").is_err() && game.language() == "de");

    let mut bare = Game::new("", "<p id='a'>[menu.play]</p>");
    assert_eq!((text(&mut bare, "a"), bare.diagnostics()), ("[menu.play]".into(), String::new()));
}

#[test]
fn a_switch_keeps_focus_scroll_and_typed_text_and_touches_only_what_is_translated() {
    let rows = "<div>row</div>".repeat(200);
    let body = format!("<div>[menu.play]</div><input id='a' autofocus/><div id='list'>{rows}</div>");
    let mut game = bilingual("#list { overflow: hidden; height: 100px }", &body);
    game.enter_text("[menu.play]");
    game.ui.scroll(game.get("list"), Vec2::new(0.0, 50.0)).unwrap();
    game.frame(0.0);
    game.set_language("de").unwrap();
    game.frame(0.0);
    let stats = game.stats();
    assert!(stats.elements_restyled == 0 && stats.elements_laid_out <= 3 && stats.elements_repainted <= 3, "{stats:?}");
    assert_eq!((game.focus_id(), game.value_of("a")), ("a".into(), "[menu.play]".into()));
    assert_eq!(game.ui.scroll_offset(game.get("list")).unwrap().y, 50.0);
}

#[test]
fn style_sheets_select_on_the_language_and_its_direction() {
    let mut game = bilingual("body[lang|=de] div { width: 150px } body[dir=rtl] div { width: 50px }", "<div id='a'/>");
    game.add_translations("ar", "{}").unwrap();
    for (language, width) in [("de-CH", 150.0), ("ar", 50.0), ("en", 100.0)] {
        game.set_language(language).unwrap();
        assert_eq!(game.size_of("a").x, width);
    }
}

#[test]
fn the_pseudo_locale_lengthens_every_text_but_only_as_it_is_shown() {
    let mut game = bilingual("", "<div>[menu.play]</div><div id='a'>Back</div><input value='mine'/>");
    let before = game.ink();
    game.set_pseudo_locale(true);
    assert_eq!(game.ink(), Game::new("", "<div>[Pllayy]</div><div>[Baackk]</div><input value='mine'/>").ink());
    assert_eq!(text(&mut game, "a"), "Back");
    game.set_pseudo_locale(false);
    assert_eq!(game.ink(), before);
}

#[test]
fn tables_apply_once_all_have_arrived_in_whatever_order() {
    let mut ui = Runtime::new();
    ui.load_translations("en", "en.json").unwrap();
    ui.load_translations("de", "de.json").unwrap();
    ui.set_language("de").unwrap();
    ui.supply("de.json", Ok(format!("\u{feff}{}\r\n", GERMAN).into())).unwrap();
    assert_eq!(ui.translations_status("de.json"), Poll::Pending);
    ui.supply("en.json", Ok(ENGLISH.into())).unwrap();
    assert_eq!(ui.translations_status("de.json"), Poll::Ready(Ok(())));
    assert_eq!(ui.translate("[menu.play], [menu.quit]"), "Spielen, Quit");
    assert_eq!(ui.languages().collect::<Vec<_>>(), ["en", "de"]);
}

#[test]
fn a_faulty_table_is_refused_with_its_line_and_the_old_one_stays() {
    let mut game = bilingual("", "<p id='a'>[menu.play]</p>");
    let faults = [
        ("{\n\"a\": \"b\",\n}", "en.json:2:9: not JSON: a trailing comma"),
        ("{\"a\": {\n\"b\": 1}}", "en.json:2:2: `a.b` must be"),
        ("[]", "en.json:1: a table"),
    ];
    for (json, expected) in faults {
        game.project.write("en.json", json);
        let refusal = game.load_translations("en", "en.json").unwrap_err().to_string();
        assert!(refusal.starts_with(expected), "{refusal}");
        assert_eq!(text(&mut game, "a"), "Play");
    }
    game.project.write("en.json", r#"{ "menu.play": "Go" }"#);
    game.load_translations("en", "en.json").unwrap();
    assert_eq!(text(&mut game, "a"), "Go");
}
