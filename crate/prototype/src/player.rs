//! The built-in model `footlight`: the player's own settings, which a settings screen can show and change.
//!
//! It is kept in step both ways. Where both sides have changed since the last look, the model wins.

use footlight::{Accessibility, Runtime, Value, json};

use crate::session::{Happening, Session};

pub(crate) const MODEL: &str = "footlight";

/// The settings as of the last look.
pub(crate) struct Player {
    language: String,
    accessibility: Accessibility,
    pub muted: bool,
    pub volume: f64,
}

impl Player {
    pub fn new(ui: &mut Runtime) -> Self {
        let player =
            Self { language: ui.language().into(), accessibility: ui.accessibility(), muted: false, volume: 1.0 };
        ui.create_model(MODEL, player.variables()).ok();
        player
    }

    fn variables(&self) -> Value {
        let Self { language, accessibility: Accessibility { reduce_motion, reduce_flash }, muted, volume } = self;
        json!({
            "language": language, "muted": muted, "volume": volume, "reduceMotion": reduce_motion, "reduceFlash": reduce_flash,
        })
    }
}

impl Session {
    /// Allocates nothing unless a setting has changed.
    pub(crate) fn follow_player(&mut self, ui: &mut Runtime) {
        let (old, model) = (&self.player, ui.model_value(MODEL, "").unwrap_or(&Value::Null));
        let flag = |name: &str, old, actual| model[name].as_bool().filter(|&own| own != old).unwrap_or(actual);
        let (before, actual) = (old.accessibility, ui.accessibility());
        let accessibility = Accessibility {
            reduce_motion: flag("reduceMotion", before.reduce_motion, actual.reduce_motion),
            reduce_flash: flag("reduceFlash", before.reduce_flash, actual.reduce_flash),
        };
        let muted = flag("muted", old.muted, old.muted);
        let volume = model["volume"].as_f64().unwrap_or(old.volume).clamp(0.0, 1.0);
        let chosen = model["language"].as_str().filter(|&own| own != old.language).map(String::from);
        let sound_differs = (muted, volume) != (old.muted, old.volume);
        if !sound_differs && accessibility == before && chosen.is_none() && ui.language() == old.language {
            return;
        }
        if accessibility != actual {
            ui.set_accessibility(accessibility);
        }
        // One that there is no table for is refused, and the model goes back to the one in use.
        chosen.map(|language| ui.set_language(&language));
        self.player = Player { language: ui.language().into(), accessibility, muted, volume };
        ui.set_model_value(MODEL, "", self.player.variables()).ok();
        if sound_differs {
            self.log(Happening::Loudness { muted, volume });
        }
        self.revision += 1;
    }
}
