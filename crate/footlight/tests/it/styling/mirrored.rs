//! Boxes under `dir="rtl"`.

use footlight::Target::{Footlight, RmlUi62};

use crate::game::Game;

#[test]
fn boxes_run_from_the_right_under_rtl_and_stay_in_reach_of_scrolling() {
    for (container, target, expected) in [
        ("display: flex", Footlight, [40.0, -20.0]),
        ("display: flex; overflow-x: auto", Footlight, [60.0, 0.0]),
        ("display: flex", RmlUi62, [0.0, 60.0]),
        ("display: grid; grid-auto-flow: column", Footlight, [40.0, -20.0]),
        ("display: grid; grid-auto-flow: column; overflow-x: auto", Footlight, [60.0, 0.0]),
        ("display: block", Footlight, [40.0, 40.0]),
        ("display: block", RmlUi62, [0.0, 0.0]),
    ] {
        let style = format!("#row {{ {container} }} #a, #b {{ flex: none; width: 60px }}");
        let mut game = Game::new(&style, "<div id='row'><div id='a'/><div id='b'/></div>");
        game.ui.set_target(target);
        game.frame(0.0);
        game.ui.set_attribute(game.get("row"), "dir", "rtl").unwrap();
        let lefts = ["a", "b"].map(|id| game.ui.element_box(game.get(id)).unwrap().min.x);
        assert_eq!(lefts, expected, "{container} on {target}");
    }
}
