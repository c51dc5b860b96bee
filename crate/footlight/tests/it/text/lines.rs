//! Line breaks and the order of inline content.

use footlight::Target;

use super::worldly;
use crate::game::Game;

/// `text` has a bar where each line is to end, in a paragraph `width` wide.
#[track_caller]
fn assert_wraps(width: u32, attributes: &str, text: &str) {
    let wrapped =
        worldly(&format!("p {{ width: {width}px }}"), &format!("<p {attributes}>{}</p>", text.replace('|', "")));
    let text = text.replace(" |", "|").replace('|', "<br/>");
    let broken =
        worldly(&format!("p {{ width: {width}px; white-space: nowrap }}"), &format!("<p {attributes}>{text}</p>"));
    assert_eq!({ wrapped }.ink(), { broken }.ink());
}

/// The elements, whose ids are single letters, from left to right.
fn order(game: &mut Game, ids: &str) -> String {
    let mut ids: Vec<_> = ids.chars().map(|id| (game.center_of(&id.to_string()).x as i32, id)).collect();
    ids.sort();
    ids.into_iter().map(|(_, id)| id).collect()
}

#[test]
fn lines_break_in_each_script_by_its_rules() {
    assert_wraps(64, "", "今天天气|很好很|好。我们|去《公|园》");
    assert_wraps(64, "", "それは|ちょっと|大きい|コーヒー");
    assert_wraps(64, "", "今天<b>很好</b>。|我们");
    assert_wraps(62, "", "ภาษาไทย|ไม่มีช่อง|ว่าง");
    assert_wraps(60, "", "हिन्दी कर्म |हिन्दी");
    assert_wraps(80, "dir='rtl'", "مرحبا سلام |بالعالم");
    assert_wraps(80, "dir='rtl'", "שלום עולם |abc אבג");
    assert_wraps(45, "", "👩\u{200d}🚀🇯🇵|🇯🇵👍🏽|😀");
}

#[test]
fn inline_elements_are_reordered_with_the_text_around_them() {
    let content = "<b id='a'>one</b> <b id='b'>אב</b> <i id='c'/> <b id='d'>12</b> <b id='e'>גד</b> <b id='f'>two</b>";
    let mut game = worldly("i { display: inline-block; width: 9px; height: 9px }", &format!("<p id='p'>{content}</p>"));
    assert_eq!(order(&mut game, "abcdef"), "aedcbf");
    game.ui.set_attribute(game.get("body"), "dir", "rtl").unwrap();
    assert_eq!(order(&mut game, "abcdef"), "fedcba");
    assert_eq!(game.ui.element_box(game.get("a")).unwrap().max.x, 400.0);
    game.ui.set_attribute(game.get("p"), "dir", "auto").unwrap();
    assert_eq!(order(&mut game, "abcdef"), "aedcbf");
    assert_eq!(game.diagnostics(), "");
}

#[test]
fn an_inline_element_with_a_direction_is_set_apart() {
    let line = |dir| format!("<p dir='rtl'>אב <b {dir}><b id='a'>C</b><b id='b'>++</b></b> גד</p>");
    assert_eq!(order(&mut worldly("", &line("")), "ab"), "ba");
    assert_eq!(order(&mut worldly("", &line("dir='ltr'")), "ab"), "ab");
}

#[test]
fn start_and_end_follow_the_direction_but_left_and_right_do_not() {
    for (align, is_at_right) in [("start", true), ("end", false), ("left", false), ("right", true)] {
        let mut game = worldly(&format!("p {{ text-align: {align} }}"), "<p dir='auto'><b id='a'>אב</b></p>");
        assert_eq!(game.center_of("a").x > 100.0, is_at_right, "{align}");
    }
}

#[test]
fn a_span_that_runs_leftwards_over_two_lines_starts_with_its_right_edge() {
    let style = "p { width: 70px } b { padding-left: 3px; padding-right: 20px }";
    let mut game = worldly(style, "<p dir='rtl'><b><i id='a'>שלום</i> עולם<i id='b'>ה</i></b><i id='c'>ו</i></p>");
    let [a, b, c] = ["a", "b", "c"].map(|id| game.ui.element_box(game.get(id)).unwrap());
    assert_eq!((a.max.x, b.min.y - a.min.y, b.min.x - c.max.x), (50.0, 20.0, 3.0));
}

#[test]
fn arabic_stays_joined_across_inline_elements() {
    let forms =
        |text| Vec::from_iter(worldly("", &format!("<p>{text}</p>")).ink().into_iter().map(|(_, texels)| texels));
    assert_eq!(forms("مر<b>ح</b>با"), forms("مرحبا"));
}

#[test]
fn a_long_line_that_runs_leftwards_loses_its_left_end_to_the_ellipsis() {
    let style = "p { width: 60px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }";
    let (long, short) =
        (worldly(style, "<p dir='rtl'>אבגדהואבגדהו</p>").ink(), worldly(style, "<p dir='rtl'>אבגדהו…</p>").ink());
    assert_eq!(long, short);
}

#[test]
fn emoji_are_not_tinted() {
    let quads = |color, text| worldly(&format!("p {{ color: {color} }}"), &format!("<p>{text}</p>")).quads();
    assert_eq!(quads("red", "👍🏽"), quads("blue", "👍🏽"));
    assert_ne!(quads("red", "a"), quads("blue", "a"));
}

#[test]
fn rmlui_neither_breaks_nor_reorders_and_the_other_target_is_offered() {
    let body = "<p id='p'>今天天气很好</p>\n<p>好</p>\n<p dir='rtl'><b id='a'>א</b><b id='b'>b</b></p>\n<p>👍🏽</p>";
    let mut game = worldly("#p { width: 64px }", body);
    let before = game.ink();
    game.diagnostics();
    game.ui.set_target(Target::RmlUi62);
    assert_eq!((game.size_of("p").y, order(&mut game, "ab").as_str()), (20.0, "ab"));
    let found: Vec<_> = game.take_diagnostics().iter().map(|each| (each.location.line, each.code)).collect();
    let first = found[0].0;
    assert_eq!(found, [0, 2, 3].map(|line| (first + line, "not-in-target")));
    game.ui.set_target(Target::Footlight);
    assert_eq!(game.ink(), before);
}

#[test]
fn edits_to_mixed_text_leave_what_a_fresh_document_would_show() {
    let words = [
        "אב",
        "مرحبا",
        "ab",
        "12",
        "(",
        ")",
        "好。",
        "ที่",
        "कि",
        " ",
        "\n",
        "<br/>",
        "<b>",
        "<b dir='rtl'>",
        "</b>",
        "<i/>",
        "\u{202e}",
    ];
    let style =
        "p { width: 70px } b { padding: 0 2px 0 5px; background-color: red } i { display: inline-block; width: 9px }";
    let (mut random, mut game) = (fastrand::Rng::with_seed(9), worldly(style, "<p id='p'/>"));
    let mut fresh = worldly(style, "");
    for _ in 0..150 {
        let content: String = (0..random.usize(..14)).map(|_| words[random.usize(..words.len())]).collect();
        let [dir, space] = [["ltr", "rtl", "auto"], ["normal", "pre-wrap", "nowrap"]].map(|all| all[random.usize(..3)]);
        game.ui.set_inner_rml(game.get("p"), &content).unwrap();
        game.frame(0.0);
        game.ui.set_attribute(game.get("p"), "dir", dir).unwrap();
        game.ui.set_style(game.get("p"), "white-space", space).unwrap();
        let whole = format!("<p id='p' dir='{dir}' style='white-space: {space}'/>");
        fresh.ui.set_inner_rml(fresh.get("body"), &whole).unwrap();
        fresh.ui.set_inner_rml(fresh.get("p"), &content).unwrap();
        assert_eq!(game.ink(), fresh.ink(), "{whole}{content}");
    }
}
