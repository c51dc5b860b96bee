use footlight_motion::{Accessibility, Effect};
use serde_json::json;

use crate::fixture::*;

const MOTION: Accessibility = Accessibility { reduce_motion: true, reduce_flash: false };
const FLASH: Accessibility = Accessibility { reduce_motion: false, reduce_flash: true };

#[test]
fn each_setting_is_a_theme() {
    assert_eq!(MOTION.themes(), [("reduce_motion", true), ("reduce_flash", false)]);
    assert_eq!(FLASH.themes(), [("reduce_motion", false), ("reduce_flash", true)]);
}

#[test]
fn each_setting_skips_the_tracks_marked_for_it() {
    for (settings, classes) in
        [(Accessibility::default(), "flash plain slide"), (MOTION, "flash plain"), (FLASH, "plain slide")]
    {
        let mut tracks = ["plain", "slide", "flash"].map(|name| class(0.0, "badge", name));
        tracks[1]["reduceMotion"] = json!("skip");
        tracks[2]["reduceFlash"] = json!("skip");
        let mut game = Game::new(json!({"go": {"duration": 1, "tracks": tracks}}));
        game.director.set_accessibility(settings);
        game.push("map", "go");
        assert_eq!(game.classes("badge"), classes);
    }
}

#[test]
fn a_skipped_switch_leaves_the_commit_to_the_unlock_marker() {
    let switch = json!({"at": 0, "action": "marker", "name": "switch", "reduceFlash": "skip"});
    let mut game = Game::new(json!({"go": {"duration": 1, "tracks": [switch, cue(0.1, "marker", "complete")]}}));
    game.director.set_accessibility(FLASH);
    game.push("map", "go");
    assert_eq!(game.stack(), "menu");
    game.wait(0.1);
    assert_eq!(game.stack(), "menu map");
}

#[test]
fn only_reduced_motion_shortens_a_timeline() {
    for (settings, seconds) in [(MOTION, 0.5 * 0.18), (FLASH, 0.5)] {
        let mut game = Game::new(standard());
        game.director.set_accessibility(settings);
        game.push("map", "replace");
        game.wait(seconds - 0.01);
        assert!(game.director.is_transitioning());
        game.wait(0.01);
        assert_eq!((game.is_at_rest(), game.cues.len()), (true, 2));
    }
}

#[test]
fn under_either_setting_an_effect_is_a_monotonic_fade() {
    for settings in [MOTION, FLASH] {
        let mut game = Game::new(standard());
        game.director.set_accessibility(settings);
        game.push("map", "replace");
        let mut progress = Vec::new();
        while let Some(transition) = game.director.render_transition() {
            assert_eq!(transition.effect, Effect::Fade);
            progress.push(transition.progress);
            game.wait(0.01);
        }
        assert!(progress.is_sorted() && progress.last() == Some(&1.0), "{progress:?}");
    }
}
