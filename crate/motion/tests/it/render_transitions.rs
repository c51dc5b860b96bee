use footlight_motion::{Director, Effect, RenderTransition};
use serde_json::json;

use crate::fixture::*;

#[test]
fn progress_is_linear_in_a_segment_and_holds_outside() {
    let mut game = Game::new(json!({"go": {"duration": 1, "renderTransitions": [
        {"start": 0.2, "end": 0.4, "from": 0.9, "to": 0.1, "effect": "diagonal_sticker_wipe"},
        {"start": 0.55, "end": 0.75, "from": 0, "to": 1, "effect": "halftone_dot_reveal"},
    ]}}));
    game.push("map", "go");
    let writes = game.document.writes;
    for (tenth, progress) in [0.9, 0.9, 0.9, 0.5, 0.1, 0.1, 0.25, 0.75, 1.0, 1.0].into_iter().enumerate() {
        let transition = game.director.render_transition().unwrap();
        assert!((transition.progress - progress).abs() < 1e-5, "{tenth}: {transition:?}");
        assert_eq!(transition.effect, if tenth < 6 { Effect::DiagonalStickerWipe } else { Effect::HalftoneDotReveal });
        assert_eq!(game.document.writes, writes);
        game.wait(0.1);
    }
}

#[test]
fn every_way_of_ending_clears_it() {
    let endings: [Ending; 8] = [
        |game| game.wait(0.2),
        Game::cancel,
        Game::reload,
        |game| game.call(Director::skip),
        |game| game.director.shutdown(&mut game.document),
        |game| game.director.reset_to_screen(&mut game.document, "menu").unwrap(),
        |game| assert_eq!(game.push("options", "bare"), 2),
        |game| {
            game.on_cue(|_, _| Err("boom".into()));
            game.wait(0.1);
        },
    ];
    for end in endings {
        let mut game = Game::new(standard());
        game.push("map", "replace");
        game.wait(0.3);
        assert!(game.director.render_transition().is_some());
        end(&mut game);
        assert_eq!(game.director.render_transition(), None);
    }
}

#[test]
fn progress_set_by_hand_is_kept_in_range() {
    let progress = |value| RenderTransition::new(Effect::StarPetalReveal, value).progress;
    assert_eq!([-1.0, 0.5, 2.0, f32::NAN].map(progress), [0.0, 0.5, 1.0, 1.0]);
}
