//! What an inspector is told, and the states that it forces.
#![cfg(feature = "inspect")]

use footlight::inspect::{MatchedRule, Standing};
use footlight::{Input, Vec2};

use crate::game::{Game, Project, page};

/// `SELECTOR@LINE: name, ~overridden, !invalid`, with a `^` for each level up.
fn cascade(game: &mut Game, id: &str) -> Vec<String> {
    let line = |rule: MatchedRule| {
        let names = rule.declarations.iter().map(|declaration| match declaration.standing {
            Standing::Applied => declaration.name.clone(),
            Standing::Overridden => format!("~{}", declaration.name),
            Standing::Invalid => format!("!{}", declaration.name),
        });
        let head = if rule.selector.is_empty() { format!("{:?}", rule.origin) } else { rule.media + &rule.selector };
        format!("{}{head}@{}: {}", "^".repeat(rule.levels_up), rule.location.line, Vec::from_iter(names).join(", "))
    };
    game.ui.matched_rules(game.get(id)).unwrap().into_iter().map(line).collect()
}

#[test]
fn rules_come_strongest_first_as_written_with_the_losers_marked() {
    let project = Project::default();
    let sheet = "\u{feff}/* 皮肤 */ p { margin: 1px; color: red; width: 1px; --gap: 1px }\r
        .a,\r\n#it { margin-top: 2px; height: 1; height: 2px;\r\n height: 3px }\r
        @media (min-width: 1px) { p.a { padding: var(--gap); --gap: 2px } }\r
        @media (max-width: 1px) { p { color: blue } }\r
        body { color: green; font-size: 9px; width: 5px }";
    project.write("ui/a.rcss", sheet);
    let body = "<body>\n<p id='it' class='a' style='width: 2px; top: 1px'/></body>";
    project.write("main.rml", format!("<rml><head><link type='text/rcss' href='ui/a.rcss'/></head>{body}</rml>"));
    let mut game = Game::of(project);
    let it = game.get("it");
    game.remove_style(it, "top").unwrap();
    game.set_style(it, "left", "3px").unwrap();
    let expected = [
        "Inline@2: width, left",
        ".a, #it@2: margin-top, !height, ~height, height",
        "@media (min-width: 1px)p.a@5: padding, --gap",
        "p@1: margin, color, ~width, ~--gap",
        "^body@7: ~color, font-size",
    ];
    assert_eq!(cascade(&mut game, "it"), expected);
    let last = game.matched_rules(it).unwrap()[1].declarations[3].clone();
    assert_eq!((last.location.to_string(), last.value), ("ui/a.rcss:4:2".into(), "3px".into()));
    assert!(game.computed_values(it).unwrap().contains(&("font-size", "9px".into())));
}

#[test]
fn animations_and_built_in_rules_are_listed_over_what_they_beat() {
    let style = "@keyframes a { from { opacity: 0 } to { opacity: 1 } } #body { position: relative; opacity: 1; animation: 1s a }";
    let mut game = Game::new(style, "");
    game.wait(0.5);
    let expected = ["Animation@0: opacity", "body@3: position", "#body@2: ~position, ~opacity, animation"];
    assert_eq!(cascade(&mut game, "body")[..3], expected);
}

#[test]
fn picking_finds_what_takes_no_events_but_not_an_empty_layer() {
    let style = "#layer { position: absolute; top: 0; width: 400px; height: 300px; pointer-events: none }
        #badge { margin-top: 20px; background-color: red }";
    let mut game =
        Game::new(style, "<button id='under'/><div id='layer'><div id='badge'/><div id='label'>Hi</div></div>");
    let picked = [10.0, 30.0, 50.0, 200.0].map(|y| game.pick(Vec2::new(5.0, y)));
    assert_eq!(picked.map(|element| game.id_of(element)), ["under", "badge", "label", "body"]);
    assert_eq!(game.pick(Vec2::new(900.0, 5.0)), None);
}

#[test]
fn a_box_is_outlined_through_scrolling_and_transforms() {
    let style = "#list { height: 100px; overflow: auto; transform: translateX(200px) } scrollbarvertical { width: 0 }
        #it { margin: 30px 4px 900px; border-width: 1px; padding: 2px; width: 14px; height: 4px; transform: rotate(90deg) }";
    let mut game = Game::new(
        style,
        "<div id='list'><div id='it'>  a\n b <b/></div><div id='far'/></div><p id='none' style='display: none'/>",
    );
    let [list, it, far, none] = ["list", "it", "far", "none"].map(|id| game.get(id));
    game.scroll(list, Vec2::new(0.0, 10.0)).unwrap();
    let model = game.box_model(it).unwrap().unwrap();
    assert_eq!((model.margin, model.border, model.content), ([30.0, 4.0, 900.0, 4.0], [1.0; 4], [14.0, 4.0]));
    let border = model.outlines[0][1].map(|corner| corner.map(f32::round));
    assert_eq!(border, [[219.0, 15.0], [219.0, 35.0], [209.0, 35.0], [209.0, 15.0]]);
    assert_eq!((game.box_model(far).unwrap().unwrap().outlines.len(), game.box_model(none).unwrap()), (0, None));

    assert_eq!((game.describe(it).unwrap().text, game.describe(none).unwrap().is_displayed), ("a b".into(), false));
    let children = game.inspected_children(list).unwrap();
    assert_eq!(
        Vec::from_iter(children.iter().map(|&child| game.describe(child).unwrap().is_generated))[..3],
        [false, false, true]
    );
}

#[test]
fn a_forced_state_outlasts_the_pointer_and_an_edit_and_then_gives_way_to_the_real_one() {
    let style = "#it:hover { height: 30px }";
    let mut game = Game::new(style, "<div id='it'/>");
    game.record(&["mouseover"]);
    game.ui.force_pseudo_class(game.get("it"), "hover", true).unwrap();
    assert_eq!((game.size_of("it").y, game.log.take()), (30.0, String::new()));
    [5.0, 200.0].into_iter().for_each(|y| _ = game.send(Input::mouse_move(Vec2::new(5.0, y))));
    game.edit("main.rml", page(style, "<p/><div id='it'/>"));
    assert_eq!((game.size_of("it").y, game.ui.describe(game.get("it")).unwrap().forced), (30.0, vec!["hover"]));

    for (y, height) in [(200.0, 20.0), (5.0, 30.0)] {
        game.ui.force_pseudo_class(game.get("it"), "hover", true).unwrap();
        game.send(Input::mouse_move(Vec2::new(5.0, y)));
        game.ui.force_pseudo_class(game.get("it"), "hover", false).unwrap();
        assert_eq!(game.size_of("it").y, height);
    }
}
