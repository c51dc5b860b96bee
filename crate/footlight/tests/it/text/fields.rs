//! The caret and the selection in fields. Offsets count code points.

use footlight::{Button, Vec2};

use super::worldly;
use crate::game::Game;

fn input(dir: &str, value: &str) -> Game {
    worldly("", &format!("<input id='a' dir='{dir}' value='{value}' autofocus/>"))
}

fn caret(game: &mut Game) -> (usize, Vec2) {
    (game.ui.selection(game.get("a")).unwrap().end, game.text_input().unwrap().caret.min)
}

/// The offsets that an arrow key passes until the field has no more use for it. Each lies farther that way.
fn walk(game: &mut Game, key: &str) -> Vec<usize> {
    let (mut stops, mut x) = (Vec::new(), caret(game).1.x);
    while game.keys(key) {
        let (offset, place) = caret(game);
        assert!(if key == "ArrowRight" { place.x > x } else { place.x < x }, "{key} to {offset}");
        x = place.x;
        stops.push(offset);
    }
    stops
}

#[test]
fn the_caret_crosses_one_grapheme_cluster_at_a_time_in_each_script() {
    let cases: [(&str, &[usize]); 5] = [
        ("好。a", &[1, 2, 3]),
        ("ちょか\u{3099}", &[1, 2, 4]),
        ("น้ำที่มี", &[3, 6, 8]),
        ("हिन्दी कि", &[2, 6, 7, 9]),
        ("👩\u{200d}🚀🇯🇵👍🏽", &[3, 5, 7]),
    ];
    for (value, stops) in cases {
        assert_eq!(walk(&mut input("ltr", value), "ArrowRight"), stops, "{value}");
    }
    for (value, stops) in [("سلام", [1, 2, 3, 4]), ("שָׁלוֹם", [3, 4, 6, 7])] {
        let mut game = input("rtl", value);
        assert_eq!(caret(&mut game).1.x, 199.0);
        assert_eq!(walk(&mut game, "ArrowLeft"), stops, "{value}");
    }
}

#[test]
fn arrows_go_the_way_that_they_point_through_mixed_text_and_home_and_end_by_reading_order() {
    let mut game = input("ltr", "abאבגc");
    assert_eq!(walk(&mut game, "ArrowRight"), [1, 2, 4, 3, 2, 6]);
    assert_eq!(walk(&mut game, "ArrowLeft"), [5, 3, 4, 5, 1, 0]);

    let mut game = input("auto", "אב גד");
    game.keys("End");
    let (end, at_end) = caret(&mut game);
    game.keys("Home");
    assert!(end == 5 && caret(&mut game).1.x > at_end.x);
    game.keys("Control+ArrowLeft Shift+ArrowLeft");
    assert_eq!(game.ui.selection(game.get("a")).unwrap(), 3..4);
}

#[test]
fn a_click_puts_the_caret_where_it_shows() {
    let mut game = input("rtl", "سلام ab مرحبا");
    while game.keys("ArrowLeft") {
        let (_, place) = caret(&mut game);
        game.keys("Home");
        game.time += 1.0;
        game.click_at(place + Vec2::new(1.0, 5.0), Button::Left);
        assert_eq!(caret(&mut game).1, place);
    }
    assert_eq!(caret(&mut game).0, 13);
}

#[test]
fn a_selection_across_a_change_of_direction_shows_in_two_pieces_and_moves_no_glyph() {
    let mut game = input("ltr", "abאבג");
    let glyphs = |game: &mut Game| game.ink().into_iter().filter(|(_, texels)| texels.is_some()).collect::<Vec<_>>();
    let before = glyphs(&mut game);
    let edges = [0, 1, 2, 3, 4, 5].map(|_| (caret(&mut game).1.x, game.keys("ArrowRight")).0);
    game.ui.set_selection(game.get("a"), 1..3).unwrap();
    let fills = game.quads().into_iter().filter(|quad| quad.texels.is_none());
    let fills: Vec<_> = fills.map(|quad| [quad.rect.min.x, quad.rect.max.x]).collect();
    assert_eq!(fills, [[edges[1], edges[2]], [edges[4], edges[5]]]);
    assert_eq!(glyphs(&mut game), before);
}

#[test]
fn typing_and_erasing_go_by_reading_order() {
    let mut game = input("rtl", "");
    let start = caret(&mut game).1.x;
    game.enter_text("كَتَ");
    assert!(caret(&mut game).1.x < start && start == 199.0);
    game.keys("Backspace");
    assert_eq!(game.value_of("a"), "كَت");
    game.keys("Home Delete");
    assert_eq!(game.value_of("a"), "ت");
}

#[test]
fn a_text_area_wraps_by_the_rules_and_turns_each_paragraph_its_own_way() {
    let mut game = worldly(
        "textarea { width: 65px; height: 200px }",
        "<textarea id='a' dir='auto' autofocus>今天很好。好\nשלום עולם</textarea>",
    );
    let mut rows = Vec::new();
    loop {
        game.keys("Home");
        let (offset, place) = caret(&mut game);
        rows.push((offset, place.x));
        if !game.keys("ArrowDown") {
            break;
        }
    }
    assert_eq!(rows, [(0, 0.0), (3, 0.0), (7, 64.0), (12, 64.0)]);
    game.keys("Home ArrowRight");
    assert_eq!(caret(&mut game).1.y, 40.0);
    game.keys("ArrowLeft");
    assert_eq!(caret(&mut game), (12, Vec2::new(64.0, 60.0)));
}

fn area(text: &str) -> Game {
    let mut game =
        worldly("textarea { height: 60px } scrollbarvertical { width: 10px }", "<textarea id='a' autofocus/>");
    game.paste(text);
    game.frame(0.0);
    game
}

#[test]
fn a_key_at_the_end_of_one_huge_word_measures_no_more_than_in_a_shorter_one() {
    // Each shaped line that is measured allocates.
    let [short, long] = [1000, 10_000].map(|letters| {
        let mut game = area(&"e\u{301}".repeat(letters));
        let before = crate::counting::allocations();
        game.enter_text("x");
        game.frame(0.0);
        crate::counting::allocations() - before
    });
    assert!(long < short * 3 / 2, "{long} against {short}");
}

#[test]
fn a_long_paragraph_that_is_edited_breaks_as_a_new_one_does() {
    let text = ["words of déjà vu ".repeat(90), "é".repeat(900), "今天很好。".repeat(60)].concat();
    let mut game = area(&text);
    for (at, typed) in [(2730, "x"), (2000, " "), (1500, "mmmmmmmm"), (2600, "שלום"), (1400, "\n"), (1300, "")] {
        game.ui.set_selection(game.get("a"), at..at + 3).unwrap();
        game.keys("Delete");
        game.enter_text(typed);
        let mut fresh = area(&game.value_of("a"));
        for offset in (0..2800).step_by(97) {
            let [edited, new] = [&mut game, &mut fresh].map(|game| {
                game.ui.set_selection(game.get("a"), offset..offset).unwrap();
                caret(game).1 + game.ui.scroll_offset(game.get("a")).unwrap()
            });
            assert_eq!(edited, new, "at {offset} after {typed:?}");
        }
    }
}

#[test]
fn a_long_paragraph_that_stops_being_ascii_breaks_as_a_new_one_does() {
    let text = "tabs\tpart\tthese\twords\t".repeat(120);
    let mut edited = area(&text);
    edited.enter_text("é");
    let [edited, new] = [edited, area(&(text + "é"))].map(|mut game| {
        game.ui.set_selection(game.get("a"), 500..500).unwrap();
        caret(&mut game).1 + game.ui.scroll_offset(game.get("a")).unwrap()
    });
    assert_eq!(edited, new);
}
