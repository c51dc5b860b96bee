//! Nests that are within the limits cost no more than a power of their depth.

use super::capped;
use crate::game::Game;

const DISPLAYS: [&str; 12] = [
    "display: block",
    "display: block; overflow: auto; max-height: 90%",
    "display: block; float: left",
    "display: block; position: absolute",
    "display: inline-block",
    "display: flex",
    "display: flex; flex-wrap: wrap; align-items: baseline",
    "display: flex; flex-direction: column",
    "display: inline-flex; flex-direction: column; align-items: center",
    "display: grid",
    "display: inline-grid; grid-template-columns: auto 1fr; justify-items: center",
    "display: grid; grid-template-columns: minmax(min-content, 50%) auto; align-items: baseline",
];
const SIZES: [&str; 7] = [
    "",
    "padding: 1%",
    "margin: 1%; height: 90%",
    "width: 97%; padding: 1px",
    "aspect-ratio: 2; padding: 1%",
    "min-width: 10%; max-width: 98%; flex: 1",
    "overflow: auto; padding: 1px",
];

/// How many boxes are laid out for a nest whose levels take these styles in turn.
fn cost(styles: &[String], depth: usize) -> usize {
    let levels = styles.iter().cycle().take(depth).map(|style| format!("<p style='{style}'><b>a word</b>"));
    let body = String::from_iter(levels) + &"</p>".repeat(depth);
    let sheet = "b { display: block } scrollbarvertical { width: 3px } scrollbarhorizontal { height: 3px }";
    capped(&styles.join(" / "), move || Game::new(sheet, &body).stats().elements_laid_out)
}

#[test]
fn no_layout_is_exponential_in_nesting() {
    let styles = Vec::from_iter(DISPLAYS.iter().flat_map(|display| SIZES.map(|size| format!("{display}; {size}"))));
    let mut random = fastrand::Rng::with_seed(1);
    let mixes = (0..30).map(|_| Vec::from_iter((0..3).map(|_| random.choice(&styles).unwrap().clone())));
    for nest in styles.iter().map(|style| vec![style.clone()]).chain(mixes) {
        let boxes = cost(&nest, 24);
        assert!(boxes < 48 * 100, "{boxes} boxes for {nest:?}");
    }
}

#[test]
fn no_selector_is_exponential_in_nesting() {
    for (combinator, body) in [(" ", "<p>".repeat(150) + &"</p>".repeat(150)), (" ~ ", "<p/>".repeat(150))] {
        let selector = (0..8).fold(String::from("#none"), |inner, _| format!(":is({inner}{combinator}p)"));
        let found = capped(combinator, move || {
            let mut game = Game::new(&format!("{selector} {{ color: red }}"), &body);
            let last = game.all("p").pop().unwrap();
            [game.matches(last, &selector), game.matches(last, &selector.replace("#none", "p"))].map(Result::unwrap)
        });
        assert_eq!(found, [false, true]);
    }
}

#[test]
fn grids_past_their_depth_stay_empty() {
    let report = |depth| {
        let body = "<p style='display: grid'>".repeat(depth) + "<div/>" + &"</p>".repeat(depth);
        capped("grids", move || Game::new("", &body).diagnostics())
    };
    assert!(report(32).is_empty() && report(33).contains("grids nest too deep"));
}

#[test]
fn a_change_deep_in_grids_does_not_lift_their_limit() {
    let body = "<p style='display: grid'>".repeat(33) + "<div id='a'/>" + &"</p>".repeat(33);
    let report = capped("grids", move || {
        let mut game = Game::new("", &body);
        game.ui.set_style(game.get("a"), "height", "9px").unwrap();
        game.size_of("a")
    });
    assert_eq!(report, footlight::Vec2::ZERO);
}

#[test]
fn a_size_that_is_estimated_is_reported() {
    let report = |depth| {
        let level =
            "<p style='display: inline-flex; flex-direction: column; align-items: center; padding: 1%'><b>a word</b>";
        let body = level.repeat(depth) + &"</p>".repeat(depth);
        capped("estimates", move || {
            Game::new("", &body).take_diagnostics().iter().map(|each| each.code).collect::<Vec<_>>()
        })
    };
    assert_eq!((report(2), report(24)), (vec![], vec!["estimated-size"]));
}
