//! Boxes against RmlUi's, and what a change costs.
//!
//! A fixture is three lines: the rule, a body that shows it, and the boxes that RmlUi 6.2 gives that body under
//! `sheet.rcss`, each as its tag, x, y, width and height.

use footlight::Vec2;

use crate::game::{Game, Project, png};

const TOLERANCE: f32 = 0.1;

fn show(body: &str) -> Game {
    let project = Project::default();
    let sheet = include_str!("sheet.rcss");
    project.write("main.rml", format!("<rml><head><style>{sheet}</style></head><body>{body}</body></rml>"));
    project.write("60x40.png", png(60, 40));
    Game::sized(project, Vec2::new(400.0, 300.0))
}

fn check(fixtures: &str) {
    let mut faults = Vec::new();
    for fixture in fixtures.split("\n\n") {
        let [rule, body, expected] = fixture.lines().collect::<Vec<_>>()[..] else { panic!("malformed: {fixture}") };
        let mut game = show(&body.replace("\\n", "\n"));
        let boxes = game.ui.snapshot(game.main).unwrap().elements.split_off(1);
        let expected: Vec<_> = expected.split(", ").collect();
        let agrees = boxes.len() == expected.len()
            && boxes.iter().zip(&expected).all(|(ours, theirs)| {
                let mut words = theirs.split(' ');
                words.next() == Some(ours.tag)
                    && words
                        .zip(ours.bounds)
                        .all(|(word, value)| (word.parse::<f32>().unwrap() - value).abs() < TOLERANCE)
            });
        if !agrees {
            let ours: Vec<_> = boxes.iter().map(|each| format!("{} {:?}", each.tag, each.bounds)).collect();
            faults.push(format!("{rule}\n  expected {expected:?}\n  got      {ours:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! fixtures {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!(stringify!($name), ".txt")));
        }
    )*};
}

fixtures!(block inline float position overflow flex table);

#[test]
fn a_misplaced_part_of_a_table_is_reported() {
    let mut game = show("<div>\n<td>a</td></div>");
    game.frame(0.0);
    let line = include_str!("sheet.rcss").lines().count() + 2;
    let reported = game.diagnostics();
    assert!(reported.contains(&format!("main.rml:{line}")) && reported.contains("display: table"), "{reported}");
}

fn list(rows: usize) -> Game {
    let row = |id| format!("<div style='display: flex'><div style='flex: 1'>name</div><div id='{id}'>1</div></div>");
    let rows: String = (0..rows).map(|index| row(format!("price{index}"))).collect();
    show(&format!("<div style='height: 100%; overflow: auto'>{rows}</div>"))
}

fn boxes_laid_out_after(game: &mut Game, id: &str, text: &str) -> usize {
    game.frame(0.0);
    game.ui.set_text(game.get(id), text).unwrap();
    game.frame(0.0);
    game.ui.stats().elements_laid_out
}

#[test]
fn a_change_that_keeps_its_row_as_tall_costs_the_same_in_any_list() {
    let cost = |rows, id| boxes_laid_out_after(&mut list(rows), id, "1000");
    assert_eq!(cost(500, "price400"), cost(50, "price40"));
    assert!(cost(500, "price400") < 12);
}

#[test]
fn a_change_that_keeps_its_cell_as_large_costs_the_same_in_any_grid() {
    let cost = |count: usize| {
        let cells: String = (0..count).map(|index| format!("<div><div id='n{index}'>1</div></div>")).collect();
        let grid = format!("<div style='display: grid; grid-template-columns: repeat(5, 60px)'>{cells}</div>");
        boxes_laid_out_after(&mut show(&grid), "n40", "1000")
    };
    assert_eq!(cost(500), cost(50));
}

#[test]
fn text_in_a_grid_is_an_item() {
    let grid = "<div style='display: grid; place-items: center end; height: 100px'>Play</div>";
    let block = "<div style='height: 100px; line-height: 100px; text-align: right'>Play</div>";
    let [in_grid, in_block] = [grid, block].map(|body| {
        let mut game = show(body);
        game.frame(0.0);
        game.ui.display_list().resolve().iter().map(|quad| quad.rect).collect::<Vec<_>>()
    });
    assert_eq!(in_grid.len(), 4);
    assert_eq!(in_grid, in_block);
}

#[test]
fn a_ratio_overrules_that_of_an_image_unless_it_is_only_a_fallback() {
    let size = |style| show(&format!("<img id='a' src='60x40.png' style='{style}'/>")).size_of("a");
    assert_eq!(size("aspect-ratio: 2"), Vec2::new(60.0, 30.0));
    assert_eq!(size("aspect-ratio: 2; height: 10px"), Vec2::new(20.0, 10.0));
    assert_eq!(size("aspect-ratio: auto 2; width: 30px"), Vec2::new(30.0, 20.0));
}

#[test]
fn lines_that_still_fit_are_not_laid_out_again_at_another_width() {
    let icons = "<img src='60x40.png'/><span style='display: inline-block; width: 20px'>!</span>";
    let mut game = show(&format!("<div>A <span>short</span> line {icons}</div>").repeat(100));
    game.frame(0.0);
    game.ui.set_style(game.ui.body(game.main).unwrap(), "width", "333px").unwrap();
    game.frame(0.0);
    assert_eq!(game.ui.stats().elements_laid_out, 1);
}

#[test]
fn a_line_with_an_icon_is_as_a_fresh_one_at_any_width() {
    let styles = "width: 30px; width: 20%; width: auto; width: 90px, max-width: 20%; width: 9px, min-width: 20%; \
        width: 30px, margin-left: 10%; width: 30px, padding-top: 10%; width: 30px, position: relative, left: 10%; \
        height: 30px, aspect-ratio: 2; width: 30px, aspect-ratio: 2";
    for style in styles.split("; ").map(|style| style.replace(',', ";")) {
        for (tag, inside) in [("img", ""), ("span", "some words to wrap")] {
            let icon = format!("<{tag} src='60x40.png' style='display: inline-block; {style}'>{inside}</{tag}>");
            let body = |width| format!("<div id='line' style='width: {width}px'>A {icon} line</div>");
            let mut game = show(&body(300));
            for width in [390, 200, 70, 250] {
                game.frame(0.0);
                game.ui.set_style(game.get("line"), "width", &format!("{width}px")).unwrap();
                let [edited, fresh] = [&mut game, &mut show(&body(width))].map(|game| {
                    game.ui.snapshot(game.main).unwrap().elements.iter().map(|each| each.bounds).collect::<Vec<_>>()
                });
                assert_eq!(edited, fresh, "{icon} at {width}");
            }
        }
    }
}

#[test]
fn a_long_table_that_needs_a_scrollbar_lays_out_most_cells_once() {
    let rows = "<tr><td>one</td><td>two</td></tr>".repeat(500);
    let count = boxes_laid_out_for(&format!("<div><table>{rows}</table></div>"));
    assert!((1000..1050).contains(&count), "{count}");
}

/// How many boxes are laid out when a scrolling list is filled.
fn boxes_laid_out_for(content: &str) -> usize {
    let mut game = show("<div id='list' style='height: 100px; overflow-y: auto'/>");
    game.frame(0.0);
    game.ui.set_inner_rml(game.get("list"), content).unwrap();
    game.frame(0.0);
    game.ui.stats().elements_laid_out
}

#[test]
fn the_rows_of_any_scrolling_list_are_laid_out_about_once() {
    let label = "<div style='width: 30px'>a</div>";
    let flex = format!(
        "<div style='display: flex; align-items: center'>{label}<div style='display: flex; flex: 1'>{label}<b/></div></div>"
    );
    let grid = format!("<div style='display: grid; grid-template-columns: 30px 30px'>{label}{label}</div>");
    // Each with its boxes that hold anything.
    let lists = [
        ("flex", flex.repeat(200), 4 * 200),
        ("floats", "<div style='float: left; width: 90px'>a</div>".repeat(200), 200),
        (
            "grids",
            format!("<div style='display: grid; grid-template-columns: 90px 90px'>{}</div>", grid.repeat(200)),
            3 * 200,
        ),
        ("short", flex.repeat(2), 4 * 2),
    ];
    for (kind, content, boxes) in lists {
        let count = boxes_laid_out_for(&content);
        assert!((boxes..=boxes + boxes / 10 + 5).contains(&count), "{count} for {boxes} boxes of {kind}");
    }
}

#[test]
fn rows_that_flex_alike_keep_their_own_heights() {
    let row = |(index, text)| {
        let items = format!("<div style='flex: 1'>{text}</div><div id='mark{index}' style='width: 10px'/>");
        format!("<div style='display: flex; width: 60px'>{items}</div>")
    };
    let mut game =
        show(&String::from_iter(["a", "a<br/>b", "a", "a<br/>b<br/>c", "a<br/>b"].into_iter().enumerate().map(row)));
    let heights = [0, 1, 2, 3, 4].map(|index| game.size_of(&format!("mark{index}")).y);
    assert_eq!(heights.map(|height| (height / heights[0]).round()), [1.0, 2.0, 1.0, 3.0, 2.0]);
}

#[test]
fn a_change_after_a_resize_still_stays_in_its_row() {
    let mut game = list(200);
    let before = boxes_laid_out_after(&mut game, "price100", "1000");
    for width in [300.0, 350.0, 400.0] {
        game.ui.set_style(game.ui.body(game.main).unwrap(), "width", &format!("{width}px")).unwrap();
        game.frame(0.0);
    }
    assert!(boxes_laid_out_after(&mut game, "price101", "1000") <= before + 1);
}

#[test]
fn a_word_far_longer_than_a_line_fills_every_line() {
    for mode in ["break-all", "break-word"] {
        let height = |characters: usize| {
            let word = "ж".repeat(characters);
            show(&format!("<div id='a' style='width: 100px; word-break: {mode}'>{word}</div>")).size_of("a").y
        };
        let line = height(1);
        let per_line = (1..).find(|&count| height(count + 1) > line).unwrap();
        assert_eq!((height(per_line * 2000) / line).round(), 2000.0, "{mode}");
    }
}

#[test]
fn a_long_run_of_floats_fills_its_rows() {
    let floats = "<i style='float: left; width: 40px'/>".repeat(5000);
    assert_eq!(show(&format!("<div id='a' style='display: flow-root'>{floats}</div>")).size_of("a").y, 5000.0);
}

#[test]
fn nesting_is_never_exponential() {
    let styles = [
        "overflow: auto; max-height: 20px",
        "display: flex; flex-wrap: wrap",
        "display: flex; flex-direction: column; align-items: center",
        "display: grid; grid-template-columns: auto 1fr; padding: 1px",
        "display: inline-grid; justify-items: center; aspect-ratio: 2",
        "float: left",
        "display: inline-block; padding: 1px",
    ];
    for style in styles {
        let depth = 24;
        let nest = format!("<div style='{style}'><div>word</div>").repeat(depth);
        let mut game = show(&format!("{nest}<div id='leaf'>a</div>{}", "</div>".repeat(depth)));
        let cost = boxes_laid_out_after(&mut game, "leaf", &"longer words ".repeat(20));
        assert!(cost < depth.pow(3), "{cost} boxes for {style}");
    }
}
