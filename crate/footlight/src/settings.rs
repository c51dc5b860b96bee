//! What a host says about the screen and the player: sizes, dp ratio, themes and accessibility.

use footlight_motion::Accessibility;
use footlight_paint::Vec2;
use footlight_project::{Atom, Hui, Target};
use footlight_style::Dialect;

use crate::{Details, Error, Result, Runtime};

/// The largest width or height, in pixels, of the layout or the render target.
pub const MAX_SIZE: f32 = 65536.0;

/// A size that a UI was designed for, which is then scaled to fit the viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Design {
    /// In dp.
    pub size: Vec2,
    /// The least and the greatest dp ratio.
    pub ratios: [f32; 2],
}

pub(crate) struct Settings {
    design: Option<Design>,
    size: Vec2,
    render_size: Option<Vec2>,
    dp_ratio: f32,
    themes: Vec<Atom>,
    pub accessibility: Accessibility,
}

impl Default for Settings {
    fn default() -> Self {
        let (render_size, themes, accessibility) = Default::default();
        Self { design: None, size: Vec2::new(1280.0, 720.0), render_size, dp_ratio: 1.0, themes, accessibility }
    }
}

impl Settings {
    fn set_theme(&mut self, theme: Atom, active: bool) {
        if !active {
            self.themes.retain(|&other| other != theme);
        } else if !self.themes.contains(&theme) {
            self.themes.push(theme);
        }
    }
}

fn check_size(size: Vec2) -> Result<Vec2> {
    let is_valid = size.to_array().iter().all(|side| (0.0..=MAX_SIZE).contains(side));
    is_valid.then_some(size).ok_or(Error::InvalidArgument("a width or height must be from 0 to 65536"))
}

/// Sizes, themes and accessibility.
impl Runtime {
    /// Sets the size of the viewport that documents are laid out in. Input and boxes are in these pixels.
    pub fn set_size(&mut self, size: Vec2) -> Result<()> {
        if std::mem::replace(&mut self.settings.size, check_size(size)?) != size {
            self.apply_media();
            for root in self.documents.iter().filter_map(|document| document.root).collect::<Vec<_>>() {
                self.raise(root, Atom::RESIZE, Details::default());
            }
            self.run();
        }
        Ok(())
    }

    /// The size of the viewport.
    pub fn size(&self) -> Vec2 {
        self.settings.size
    }

    /// Sets the size of the target that the viewport is stretched over; `None` follows the viewport.
    pub fn set_render_size(&mut self, size: Option<Vec2>) -> Result<()> {
        if std::mem::replace(&mut self.settings.render_size, size.map(check_size).transpose()?) != size {
            self.frames.redraw();
        }
        Ok(())
    }

    /// The size of the target to draw into.
    pub fn render_size(&self) -> Vec2 {
        self.settings.render_size.unwrap_or(self.settings.size)
    }

    /// Sets the pixels in a `dp`. While a `.hui` is loaded, its own rule holds instead.
    pub fn set_dp_ratio(&mut self, ratio: f32) -> Result<()> {
        if !(0.01..=100.0).contains(&ratio) {
            return Err(Error::InvalidArgument("a dp ratio must be from 0.01 to 100"));
        }
        self.settings.dp_ratio = ratio;
        self.apply_media();
        Ok(())
    }

    /// Makes the dp ratio the greatest at which `design` fits the viewport. With `None` the ratio that was set holds.
    #[doc(hidden)]
    pub fn set_design(&mut self, design: Option<Design>) -> Result<()> {
        let is_valid = |Design { size, ratios: [least, most] }| {
            size.x >= 1.0 && size.y >= 1.0 && 0.01 <= least && least <= most && most <= 100.0
        };
        if !design.is_none_or(is_valid) {
            return Err(Error::InvalidArgument("a design has a size of 1 or more, and dp ratios from 0.01 to 100"));
        }
        self.settings.design = design;
        self.apply_media();
        Ok(())
    }

    /// The pixels in a `dp`, as in effect.
    pub fn dp_ratio(&self) -> f32 {
        let Settings { size, dp_ratio, .. } = self.settings;
        match self.settings.design {
            Some(Design { size: designed, ratios: [least, most] }) => {
                (size / designed).min_element().clamp(least, most)
            }
            None if self.documents.has_hui() => Hui::dp_ratio(size.x, size.y),
            None => dp_ratio,
        }
    }

    /// Turns on or off a theme of `@media (theme: ...)`.
    pub fn set_theme(&mut self, name: &str, active: bool) {
        self.settings.set_theme(Atom::new(name), active);
        self.apply_media();
    }

    /// Whether a theme is on.
    pub fn has_theme(&self, name: &str) -> bool {
        Atom::find(name).is_some_and(|theme| self.settings.themes.contains(&theme))
    }

    /// Sets the themes `reduce_motion` and `reduce_flash`, and makes timelines and full-screen transitions follow them.
    pub fn set_accessibility(&mut self, settings: Accessibility) {
        self.settings.accessibility = settings;
        for (theme, active) in settings.themes() {
            self.settings.set_theme(Atom::new(theme), active);
        }
        for direction in self.documents.iter_mut().filter_map(|document| document.direction.as_mut()) {
            direction.director.set_accessibility(settings);
        }
        self.apply_media();
    }

    /// What [`set_accessibility`](Self::set_accessibility) last set.
    pub fn accessibility(&self) -> Accessibility {
        self.settings.accessibility
    }

    /// Sets the runtime that documents must work on. What it lacks is dropped as RmlUi drops it, with a diagnostic.
    /// Loaded documents follow at once, and keep their elements.
    pub fn set_target(&mut self, target: Target) {
        self.set_dialect(Dialect { target, ..self.dialect().clone() });
    }

    /// The target, which starts as [`Target::Footlight`].
    pub fn target(&self) -> Target {
        self.view.dom.target()
    }

    /// Sets the target, and all else that decides how RCSS is read.
    pub fn set_dialect(&mut self, dialect: Dialect) {
        if *self.dialect() != dialect {
            self.view.set_dialect(dialect);
            self.advance_loads();
            self.run();
        }
    }

    /// How RCSS is read.
    pub fn dialect(&self) -> &Dialect {
        self.view.dom.dialect()
    }

    pub(crate) fn apply_media(&mut self) {
        let dp_ratio = self.dp_ratio();
        self.interaction.router.dp_ratio = dp_ratio;
        self.view.set_media(self.settings.size, dp_ratio, &self.settings.themes);
    }
}
