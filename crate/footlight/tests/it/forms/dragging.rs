use footlight::{Input, Vec2};

use super::form;

/// Arrows of 10 px, and 100 px of travel for a bar of 10.
const RANGE: &str = "input { width: 130px } sliderbar { width: 10px }";

#[test]
fn a_range_follows_its_bar_anywhere_and_changes_only_by_steps() {
    let mut game = form(RANGE, "<input id='r' type='range' max='1' step='0.1' value='0.2'/>");
    game.hold_at(31.0, 5.0);
    for x in [33.0, 41.0, 62.0, 2000.0] {
        game.send(Input::mouse_move(Vec2::new(x, 500.0)));
    }
    game.let_go_at(-50.0, 0.0);
    game.send(Input::mouse_move(Vec2::new(60.0, 5.0)));
    assert_eq!(game.log.take(), "r=0.3, r=0.5, r=1, r=0");
}

#[test]
fn a_ranges_track_jumps_and_its_arrows_and_keys_step() {
    let mut game = form(RANGE, "<input id='r' type='range' max='10'/><input id='d' type='range' disabled/>");
    game.tap_at(85.0, 5.0);
    game.keys("ArrowRight ArrowUp");
    assert_eq!(game.log.take(), "r=7, r=8");
    game.hold_at(5.0, 5.0);
    game.wait(0.65);
    game.let_go_at(5.0, 5.0);
    game.wait(1.0);
    game.tap_at(85.0, 20.0);
    assert_eq!(game.log.take(), "r=7, r=6, r=5");
}

#[test]
fn a_scrollbar_scrolls_by_a_line_by_a_page_and_with_its_bar() {
    let mut game =
        form("#s { height: 120px; overflow-y: auto } #c { height: 600px }", "<div id='s'><div id='c'/></div>");
    for (y, scrolled) in [(115.0, 30.0), (100.0, 126.0), (12.0, 30.0), (5.0, 0.0)] {
        game.tap_at(95.0, y);
        game.wait(1.0);
        assert_eq!(-game.bounds_of("c")[1], scrolled);
    }
    game.hold_at(95.0, 15.0);
    game.let_go_at(300.0, 55.0);
    assert_eq!(game.bounds_of("c")[1], -240.0);
}

#[test]
fn a_handle_moves_and_sizes_its_target_within_its_containing_block() {
    let style =
        "#t { position: absolute; left: 20px; top: 20px; height: 50px; border: 2px red } handle { height: 20px }";
    let mut game = form(
        style,
        "<div id='t'><handle id='h' move_target='t'/><handle size_target='#parent' edge_margin='10px'/></div>",
    );
    game.record(&["handledrag"]);
    game.hold_at(30.0, 30.0);
    game.let_go_at(45.0, -100.0);
    assert_eq!((game.bounds_of("t"), game.log.take()), ([35.0, 0.0, 104.0, 54.0], "handledrag h".into()));
    game.hold_at(50.0, 30.0);
    game.let_go_at(1000.0, 40.0);
    assert_eq!(game.bounds_of("t"), [35.0, 0.0, 355.0, 64.0]);
}

#[test]
fn a_handles_target_stays_anchored_to_the_same_sides() {
    let style = "#t { position: absolute; right: 200px; top: 0; bottom: 200px; height: auto } handle { height: 20px }";
    let mut game = form(style, "<div id='t'><handle move_target='#parent' edge_margin='none'/></div>");
    game.hold_at(110.0, 10.0);
    game.let_go_at(120.0, 0.0);
    let body = game.get("body");
    _ = ["width", "height"].map(|side| game.set_style(body, side, "500px"));
    assert_eq!(game.bounds_of("t"), [210.0, -10.0, 100.0, 300.0]);
}

#[test]
fn a_handle_reports_what_it_can_not_read() {
    let mut game = form("handle { height: 20px }", "<handle move_target='nobody' edge_margin='wide'/>");
    game.tap_at(5.0, 5.0);
    let diagnostics = game.diagnostics();
    assert!(
        diagnostics.contains("`move_target` names no element") && diagnostics.contains("`edge_margin`"),
        "{diagnostics}"
    );
}

#[test]
fn moving_one_range_of_many_touches_no_other() {
    let mut game = form(RANGE, &"<input type='range'/>".repeat(500));
    game.keys("Tab");
    game.frame(0.0);
    game.keys("ArrowRight");
    assert!(game.frame(0.0));
    let stats = game.stats();
    assert!(stats.elements_restyled + stats.elements_laid_out + stats.elements_repainted < 10, "{stats:?}");
    assert_eq!(game.next_wake(), footlight::Wake::Never);
}
