//! What each target reads. The boxes under `rmlui-6.2` are those that RmlUi 6.2 gives.

use footlight::{Dialect, Target, json};

use crate::game::Game;

/// A sheet, and the width of `#a` in RmlUi and in Footlight.
const CASES: &[(&str, f32, f32)] = &[
    ("#a { width: calc(10px + 5px) }", 100.0, 15.0),
    ("#a { width: 9px; width: min(5px, 6px) }", 9.0, 5.0),
    ("#a { --w: 5px; width: 7px; width: var(--w) }", 7.0, 5.0),
    ("#a { --c: red; border: 2px var(--c); padding: 0 calc(1px + 2px) }", 104.0, 110.0),
    (":root #a { width: 5px }", 100.0, 5.0),
    ("#a::before, #a { width: 5px }", 5.0, 5.0),
    (":is(.x, #a, .y) { width: 5px }", 100.0, 5.0),
    (":where(.x), #a { width: 5px }", 5.0, 5.0),
    ("#a:not(:is(div)) { width: 5px }", 5.0, 100.0),
    ("#a { animation: 1s cubic-bezier(0.1, 0.2, 0.3, 0.4) k }", 100.0, 50.0),
    ("#a { animation: 1s steps(4, end) k }", 100.0, 50.0),
    ("#a { animation: 1s steps(4) k }", 50.0, 50.0),
    ("#a { animation: k 1s ease }", 100.0, 50.0),
    ("#a { animation: 1000ms k }", 100.0, 50.0),
    ("#a { width: auto; display: inline-grid }", 400.0, 0.0),
    ("#a { width: auto; aspect-ratio: 2 }", 400.0, 40.0),
    ("@media (max-width: calc(1px + 1px)) { #a { width: 5px } }", 5.0, 100.0),
    ("@font-face { font-family: a; src: url(a.ttf) } #a { width: 5px }", 5.0, 5.0),
];

#[test]
fn what_a_target_lacks_is_dropped_as_rmlui_drops_it_and_comes_back() {
    for &(style, narrow, wide) in CASES {
        let mut game = Game::new(&format!("@keyframes k {{ from, to {{ width: 50px }} }} {style}"), "<div id='a'/>");
        let element = game.get("a");
        for (target, width) in [(Target::Footlight, wide), (Target::RmlUi62, narrow), (Target::Footlight, wide)] {
            game.ui.set_target(target);
            game.wait(0.1);
            assert_eq!(game.ui.element_box(element).unwrap().width(), width, "{style} on {target}");
            let offers = game.ui.take_diagnostics().iter().any(|each| each.message.contains("to `footlight`"));
            assert_eq!(offers, target == Target::RmlUi62, "{style} on {target}");
        }
    }
}

#[test]
fn inline_styles_and_rows_follow_the_target_and_keep_their_edits() {
    let mut game = Game::new("", "");
    game.ui.create_model("list", json!({ "rows": [] })).unwrap();
    let body = "<div id='a' style='width: calc(2px * 3); height: 1px'/>
        <div data-model='list'><div id='row' data-for='rows' style='width: calc(2px * 4)'/></div>";
    game.main = game.add("list.rml", "", body);
    game.declare("a", "height", "9px");
    game.declare("a", "padding-top", "calc(1em + 1px)");
    game.frame(0.0);
    game.ui.set_target(Target::RmlUi62);
    game.ui.set_model_value("list", "rows", json!([1])).unwrap();
    game.frame(0.0);
    assert_eq!((game.size_of("a").to_array(), game.size_of("row").x), ([100.0, 9.0], 100.0));
    assert!(game.ui.set_style(game.get("a"), "--w", "1px").is_err());
    assert!(game.ui.query_selector(game.get("body"), ":is(div)").is_err());
    game.ui.set_target(Target::Footlight);
    assert_eq!((game.size_of("a").to_array(), game.size_of("row").x), ([6.0, 9.0], 8.0));
}

#[test]
fn a_dialect_reads_fractional_alphas_and_the_games_own_names() {
    let style = "@decorator halo : glow { radius: 2 }
        #a { color: rgba(0, 0, 0, 0.5); sound: a b; transform: wobble(2) scale(2); mask-image: halo;
             decorator: glow(1, 2), shader(x) }";
    let mut game = Game::new(style, "<div id='a'/>");
    assert_eq!(game.style_of("a", "color"), "#00000000");
    assert!(game.codes().contains(&"fractional-alpha"));
    let [properties, decorators, transforms] = ["sound", "glow", "wobble"].map(|name| vec![name.to_owned()]);
    game.ui.set_dialect(Dialect { fractional_alpha: true, properties, decorators, transforms, ..Dialect::default() });
    let values = ["color", "transform", "decorator"].map(|name| game.style_of("a", name));
    assert_eq!(values, ["#00000080", "scale(2)", "shader(x)"]);
    assert_eq!(game.codes(), [""; 0]);
}

#[test]
fn turns_grads_and_milliseconds_belong_to_the_wider_target() {
    let mut game = Game::new("", "<div id='a'/>");
    let element = game.get("a");
    for (property, written, meant) in [
        ("transform", "rotate(0.5turn) skewX(50GRAD)", "rotate(180deg) skewX(45deg)"),
        ("transition", "opacity 200ms 50ms", "opacity 0.2s 0.05s"),
    ] {
        game.ui.set_target(Target::Footlight);
        let [written_style, meant_style] = [written, meant].map(|value| {
            game.ui.set_style(element, property, value).unwrap();
            game.ui.style(element, property).unwrap()
        });
        assert_eq!(written_style, meant_style);
        game.ui.set_target(Target::RmlUi62);
        assert!(game.ui.set_style(element, property, written).unwrap_err().to_string().contains("to `footlight`"));
    }
    game.ui.set_style(element, "decorator", "text(\"wait 200ms more\"), image(5ms.png)").unwrap();
}
