//! Themes, reduced motion and reduced flash.

use footlight::{Accessibility, Effect, Vec2};

use crate::directing::menu;
use crate::game::Game;

const MOTION: Accessibility = Accessibility { reduce_motion: true, reduce_flash: false };
const FLASH: Accessibility = Accessibility { reduce_motion: false, reduce_flash: true };

#[test]
fn each_setting_is_a_theme_beside_those_of_the_game() {
    let mut game = Game::new(
        "@media (theme: reduce_motion) { div { width: 1px } } @media (theme: reduce_flash) { div { height: 2px } }
         @media (theme: night) { div { padding: 10px } }",
        "<div id='a'/>",
    );
    game.set_accessibility(MOTION);
    assert_eq!(game.size_of("a"), Vec2::new(1.0, 20.0));
    game.set_theme("night", true);
    game.set_accessibility(FLASH);
    assert_eq!(game.size_of("a"), Vec2::new(120.0, 22.0));
    assert_eq!(["night", "reduce_flash", "reduce_motion"].map(|theme| game.has_theme(theme)), [true, true, false]);
}

#[test]
fn each_setting_skips_the_tracks_marked_for_it() {
    for settings in [MOTION, FLASH] {
        let mut game = menu();
        game.set_accessibility(settings);
        game.open_map();
        assert_eq!(game.has_class(game.get("home"), "leaving"), Ok(!settings.reduce_motion));
        assert_eq!(game.has_class(game.get("go"), "flash"), Ok(!settings.reduce_flash));
    }
}

#[test]
fn under_reduced_motion_a_timeline_takes_a_fraction_of_its_duration() {
    let mut game = menu();
    game.set_accessibility(MOTION);
    game.open_map();
    game.frame(0.09);
    game.frame(0.089);
    assert_eq!(game.is_transitioning(game.main), Ok(true));
    game.frame(0.002);
    assert_eq!(game.is_transitioning(game.main), Ok(false));
}

#[test]
fn under_either_setting_a_full_screen_effect_is_a_fade() {
    for settings in [MOTION, FLASH] {
        let mut game = menu();
        game.set_accessibility(settings);
        game.set_render_transition(Effect::DiagonalStickerWipe, 0.5);
        assert_eq!(game.render_transition().map(|each| (each.effect, each.progress)), Some((Effect::Fade, 0.5)));
        game.clear_render_transition();
        game.open_map();
        assert_eq!(game.render_transition().map(|each| each.effect), Some(Effect::Fade));
    }
}
