//! Updates cost what changed, and add up to what a fresh description gives.

use fastrand::Rng;
use footlight::reader::Action;
use footlight::{ElementId, Vec2};

use super::Copy;
use crate::game::Game;

#[test]
fn a_change_in_5000_rows_costs_what_it_does_in_50() {
    let costs = |rows: usize| {
        let style = "#list { height: 200px; overflow: auto; tab-index: auto } #list.sliding { animation: 9s slide }
            @keyframes slide { from { transform: translateX(0px); opacity: 0 } to { transform: translateX(90px); opacity: 1 } }";
        let row = |row| format!("<div onclick='x'><span id='row{row}'>Row {row}</span></div>\n");
        let mut game = Game::new(style, &format!("<div id='list'>{}</div>", (0..rows).map(row).collect::<String>()));
        let (list, label) = (game.get("list"), game.get("row7"));
        game.ui.set_class(list, "sliding", true).unwrap();
        game.wait(0.1);
        let mut copy = Copy::of(&mut game.ui);
        assert_eq!(game.ui.reader_update(usize::MAX), None);
        let edits: [&dyn Fn(&mut Game); 4] = [
            &|game| _ = game.frame(0.1),
            &|game| game.ui.scroll(list, Vec2::splat(300.0)).unwrap(),
            &|game| game.ui.set_text(label, "Seven").unwrap(),
            &|game| game.ui.set_attribute(label, "aria-label", "VII").unwrap(),
        ];
        edits.map(|edit| {
            edit(&mut game);
            game.frame(0.0);
            let update = copy.follow(&mut game.ui, usize::MAX).unwrap();
            assert!(matches!(update.changed[..], [only] if !only.has_new_children), "{update:?}");
            update.visited
        })
    };
    let few = costs(50);
    assert_eq!(costs(5000), few);
    assert!(few.iter().all(|&visited| visited < 150), "{few:?}");
}

const PIECES: &[&str] = &[
    "words <b id='a'>bold <i>deep</i></b> ",
    "<div onclick='x'>Buy <img alt='coin'/></div>",
    "<label for='a'>Label</label> <input id='a' value='text'/>",
    "<label>Mute <input id='b' type='checkbox'/></label>",
    "Volume <input type='range'/>",
    "<div class='list'><div>1</div><div><p class='free'>2</p></div><div id='c'>3</div><button>4</button></div>",
    "<select><option value='1'>One</option><option value='2'><b>Two</b></option></select>",
    "<tabset><tab>A</tab><panel>a</panel><tab>B</tab><panel><button>b</button></panel></tabset>",
    "<table><tr><td>x</td><td><h1>y</h1></td></tr></table>",
    "<button aria-labelledby='a c'/><textarea>t</textarea><progress value='0.5'/>",
    "<div style='display: none'><p id='c'>Unseen</p></div>",
];
const ATTRIBUTES: &[(&str, &[&str])] = &[
    ("id", &["a", "b", "c"]),
    ("for", &["a", "b"]),
    ("role", &["button", "heading", "none", "img"]),
    ("aria-label", &["Name"]),
    ("aria-labelledby", &["a", "b c"]),
    ("aria-hidden", &["true"]),
    ("title", &["Title"]),
    ("onclick", &["x"]),
    ("disabled", &[""]),
    ("value", &["2", "new"]),
    ("type", &["password", "radio"]),
    ("class", &["list", "free", "fixed", "turned", "gone", "unseen", "stop", "flex"]),
];
const STYLE: &str = ".list { height: 30px; overflow: auto } .free { position: absolute; top: 9px } .fixed { position: fixed }
    .turned { transform: rotate(20deg) } .gone { display: none } .unseen { visibility: hidden } .stop { tab-index: auto }
    .flex { display: flex } table { display: table } tr { display: table-row } td { display: table-cell }";

/// Some are refused, as moving an element into itself is.
fn edit(game: &mut Game, rng: &mut Rng) {
    let body = game.ui.body(game.main).unwrap();
    let elements = game.ui.query_selector_all(body, "*").unwrap();
    let pick = |rng: &mut Rng| -> ElementId { rng.choice(&elements).copied().unwrap_or(body) };
    let (element, other, piece) = (pick(rng), pick(rng), rng.choice(PIECES).unwrap());
    let &(name, values) = rng.choice(ATTRIBUTES).unwrap();
    let ui = &mut game.ui;
    _ = match rng.usize(..12) {
        _ if elements.len() < 8 => ui.set_inner_rml(body, &PIECES.concat()),
        0 => ui.set_inner_rml(element, piece),
        1 => ui.set_text(element, rng.choice(["", " ", "other words that are long enough to wrap"]).unwrap()),
        2 => ui.remove(element),
        3 => ui.insert(other, element, None),
        4 => ui.scroll(element, Vec2::splat(rng.f32() * 40.0)),
        5 => ui.remove_attribute(element, name),
        6 => ui.click(element),
        7 => ui.set_attribute(element, "class", rng.choice(ATTRIBUTES[ATTRIBUTES.len() - 1].1).unwrap()),
        _ => ui.set_attribute(element, name, rng.choice(values).unwrap()),
    };
}

#[test]
fn updates_add_up_to_a_fresh_description() {
    for seed in 0..std::env::var("FOOTLIGHT_SEEDS").map_or(30, |seeds| seeds.parse().unwrap()) {
        let (mut game, rng) = (Game::new(STYLE, &PIECES.concat()), &mut Rng::with_seed(seed));
        let mut copy = Copy::of(&mut game.ui);
        for round in 0..25 {
            for _ in 0..rng.usize(1..6) {
                edit(&mut game, rng);
                match rng.usize(..5) {
                    0 => _ = game.frame(0.1),
                    1 => _ = copy.follow(&mut game.ui, rng.usize(1..9)),
                    2 => _ = rng.choice(copy.nodes.keys()).map(|&id| game.ui.reader_action(id, Action::Activate)),
                    _ => {}
                }
            }
            while copy.follow(&mut game.ui, 20).is_some_and(|update| !update.is_complete) {}
            let fresh = Copy::of(&mut game.ui);
            for (id, node) in &fresh.nodes {
                assert_eq!(copy.nodes.get(id), Some(node), "seed {seed}, round {round}");
            }
            assert_eq!(copy, fresh, "seed {seed}, round {round}");
        }
    }
}
