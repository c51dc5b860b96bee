//! Styling past RmlUi. The boxes of still documents are compared with Chromium's, in tests/twins.

mod font_faces;
mod generated;
mod mirrored;
mod target;
mod variables;

use footlight::Vec2;

use crate::game::{Game, assert_near};

impl Game {
    fn style_of(&mut self, id: &str, name: &str) -> String {
        self.ui.style(self.get(id), name).unwrap().unwrap()
    }

    fn declare(&mut self, id: &str, name: &str, value: &str) {
        self.ui.set_style(self.get(id), name, value).unwrap();
    }

    fn add_class(&mut self, id: &str, class: &str) {
        self.ui.set_class(self.get(id), class, true).unwrap();
        self.frame(0.0);
    }

    fn codes(&mut self) -> Vec<&'static str> {
        self.ui.take_diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
    }
}

#[test]
fn expressions_stand_wherever_a_number_does() {
    let mut game = Game::new("", "<div id='a'/>");
    for (name, written, read) in [
        ("opacity", "calc(1 / 4)", "0.25"),
        ("color", "rgb(calc(510 / 2), min(0, 9), calc(50% - 50%))", "#ff0000"),
        ("transform", "rotate(calc(0.25turn - 10deg)) scale(clamp(1, 5, 2))", "rotate(80deg) scale(2)"),
        ("transition", "color calc(1s - 250ms) ease", "color 0.75s 0s ease"),
        ("width", "clamp(none, 2 * (1em + 5%), 9dp)", "min((1em + 5%) * 2, 9dp)"),
        ("width", "calc(1px / 0)", "1000000000px"),
        ("aspect-ratio", "calc(8 / 2) / min(2, 3)", "4 / 2"),
        ("grid-column", "calc(4 / 2) / span max(1, 3)", "2 / span 3"),
        ("filter", "blur(calc(1em - 2px))", "blur(calc(1em + -2px))"),
    ] {
        game.declare("a", name, written);
        assert_eq!(game.style_of("a", name), read);
    }
    let deep = format!("{}1px{}", "calc(".repeat(50_000), ")".repeat(50_000));
    for wrong in ["calc(1px +1px)", "calc(1s + 1px)", "calc(1 / 1px)", "min()", "calc(1px 2px)", "calc(1fr)", &deep] {
        assert!(game.ui.set_style(game.get("a"), "width", wrong).is_err(), "{wrong:.20}");
    }
    assert!(game.ui.set_style(game.get("a"), "border-top-width", "calc(1px + 1%)").is_err());
}

#[test]
fn expressions_follow_the_viewport_and_the_dp_ratio() {
    let style = "#a { width: calc(10vw + 10dp) } #b { --w: 10vw; width: var(--w) }
        @media (min-width: calc(10em + 600px)) { #a { height: 7px } }";
    let mut game = Game::new(style, "<div id='a'/><div id='b'/>");
    assert_eq!(game.size_of("a"), Vec2::new(138.0, 7.0));
    game.ui.set_size(Vec2::splat(700.0)).unwrap();
    assert_eq!((game.size_of("a"), game.size_of("b").x), (Vec2::new(80.0, 20.0), 70.0));
    game.ui.set_dp_ratio(2.0).unwrap();
    assert_eq!(game.size_of("a").x, 90.0);
}

#[test]
fn expressions_blend_as_the_lengths_that_they_come_to() {
    let style = "#a { width: min(50%, 100px); transition: width 1s } #a.on { width: calc(100% - 100px) }";
    let mut game = Game::new(style, "<div id='a'/>");
    game.add_class("a", "on");
    game.wait(0.25);
    assert_near(game.size_of("a").x, 150.0);
}

#[test]
fn eases_have_the_values_that_css_gives_them() {
    for (ease, quarter, half) in [
        ("linear", 25.0, 50.0),
        ("ease", 40.85, 80.24),
        ("ease-in-out", 12.92, 50.0),
        ("cubic-bezier(0, 0, 0.58, 1)", 37.81, 68.46),
        ("steps(3)", 0.0, 33.33),
        ("steps(3, start)", 33.33, 66.67),
        ("steps(3, jump-none)", 0.0, 50.0),
        ("steps(3, jump-both)", 25.0, 50.0),
        ("step-start", 100.0, 100.0),
    ] {
        let style = format!("@keyframes k {{ from {{ width: 0 }} }} #a.on {{ animation: k 1s {ease} }}");
        let mut game = Game::new(&style, "<div id='a'/>");
        game.add_class("a", "on");
        for expected in [quarter, half] {
            game.wait(0.25);
            let width: f32 = game.style_of("a", "width").trim_end_matches("px").parse().unwrap();
            assert!((width - expected).abs() < 0.02, "{ease}: {width}");
        }
    }
    let mut game = Game::new("", "<div id='a'/>");
    for wrong in ["cubic-bezier(2, 0, 0, 1)", "steps(0)", "steps(1, jump-none)", "steps(1.5)", "steps(2, up)"] {
        assert!(game.ui.set_style(game.get("a"), "animation", &format!("1s {wrong} k")).is_err(), "{wrong}");
    }
    game.declare("a", "animation", "1s cubic-in ease");
    assert_eq!(game.style_of("a", "animation"), "1s 0s cubic-in 1 ease");
}

#[test]
fn queries_take_is_and_where_and_never_find_a_generated_box() {
    let game = Game::new("div::before { content: 'x' }", "<div id='a'/><div id='b' class='x'/><div id='c'/>");
    let find = |selector| {
        let found = game.ui.query_selector_all(game.get("body"), selector).unwrap();
        found.into_iter().map(|element| game.id_of(Some(element))).collect::<String>()
    };
    assert_eq!([":is(#a, .x)", ":where(.x + *, !)", "div::before", "*"].map(find), ["ab", "c", "", "abc"]);
}
