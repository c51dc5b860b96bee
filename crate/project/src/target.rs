//! What a project is written for, and the one table of the features that RmlUi 6.2 lacks.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Location};

/// The runtime that a project must work on. Each target has all that the ones before it have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Target {
    /// Only what RmlUi 6.2 runs. The rest is dropped as RmlUi drops it, with a diagnostic.
    #[serde(rename = "rmlui-6.2")]
    RmlUi62,
    /// Everything.
    #[default]
    #[serde(rename = "footlight")]
    Footlight,
}

macro_rules! features {
    ($($feature:ident $name:literal $first:ident;)*) => {
        /// Something that not every [`Target`] has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Feature {
            $(#[doc = $name] $feature,)*
        }

        /// What messages call each feature, and the first target that has it.
        const FEATURES: &[(&str, Target)] = &[$(($name, Target::$first),)*];
    };
}

features! {
    Variables "custom properties, `var()` or `:root`" Footlight;
    Math "`calc()`, `min()`, `max()` or `clamp()`" Footlight;
    Units "`ms`, `turn` or `grad`" Footlight;
    Grid "grid layout" Footlight;
    AspectRatio "`aspect-ratio`" Footlight;
    PseudoElements "`::before`, `::after` or `content`" Footlight;
    IsWhere "`:is()` or `:where()`" Footlight;
    Easing "`cubic-bezier()`, `steps()` or CSS's named eases" Footlight;
    FontFace "`@font-face`" Footlight;
    FontLists "lists in `font-family`" Footlight;
    LineBreaking "line breaks between Chinese, Japanese or Thai characters" Footlight;
    Shaping "text shaping or right-to-left text" Footlight;
    ColorEmoji "emoji sequences or `COLR` version 1 glyphs" Footlight;
}

impl Target {
    /// The target of a project or scenario that names none.
    pub const OF_PROJECTS: Self = Self::RmlUi62;

    /// Its name in settings and messages.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RmlUi62 => "rmlui-6.2",
            Self::Footlight => "footlight",
        }
    }

    /// Whether `feature` works on this target.
    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        self >= FEATURES[feature as usize].1
    }

    /// The sentence that says this target lacks `feature`, and offers the one that has it.
    pub fn lack_of(self, feature: Feature) -> String {
        let (name, first) = FEATURES[feature as usize];
        format!("the target `{self}` has no {name}; set `target` to `{first}` unless the project must run on RmlUi")
    }

    /// The diagnostic for a use of `feature`, which this target lacks, at `location`.
    pub fn refuse(self, feature: Feature, location: Location) -> Diagnostic {
        Diagnostic::warning(Diagnostic::NOT_IN_TARGET, location, self.lack_of(feature))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = [Self::RmlUi62, Self::Footlight].into_iter().find(|target| target.name() == name);
        found.ok_or_else(|| {
            format!("there is no target `{name}`; expected `{}` or `{}`", Self::RmlUi62, Self::Footlight)
        })
    }
}
