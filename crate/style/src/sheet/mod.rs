//! Style sheets, and the rules of a document's sheets that are in force.

mod font_face;
mod invalidation;
mod media;
mod parse;
mod references;
mod rule_set;
mod tested;
mod written;

use footlight_paint::Rect;
use footlight_project::{Atom, Location};

pub use self::font_face::FontFace;
pub use self::invalidation::{Invalidation, Reach};
pub use self::media::Media;
use self::media::MediaQuery;
pub use self::references::{Referent, Written};
pub use self::rule_set::{AncestorFilter, Matches, RuleSet};
pub use self::tested::ClassTest;
pub use self::written::{RulePlace, WrittenRule};
use crate::selector::SelectorList;
use crate::{Declarations, ImageSource, Value};

/// One RCSS file or `<style>` element.
#[derive(Debug, Default)]
pub struct StyleSheet {
    /// In source order: each `@media` rule, and each stretch between them.
    blocks: Vec<Block>,
    overriding: bool,
}

#[derive(Debug, Default)]
struct Block {
    query: MediaQuery,
    /// The byte offset of its `@media` rule, if it is one.
    start: Option<usize>,
    rules: Vec<Rule>,
    keyframes: Vec<(Atom, Keyframes)>,
    sprites: Vec<(Atom, Sprite)>,
    decorators: Vec<(Atom, Value)>,
    font_faces: Vec<FontFace>,
}

#[derive(Debug)]
struct Rule {
    /// Its byte offset.
    start: usize,
    selectors: SelectorList,
    declarations: Declarations,
}

/// An `@keyframes` rule.
#[derive(Debug, Default)]
pub struct Keyframes {
    /// Times from 0 to 1, each once and in order, with what is declared at them.
    pub frames: Vec<(f32, Declarations)>,
    /// Where the rule begins.
    pub location: Location,
}

/// A named part of an `@spritesheet`'s image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// The image's path.
    pub image: ImageSource,
    /// In the image's pixels.
    pub rect: Rect,
    /// Image pixels for each `dp`.
    pub resolution: f32,
}

impl StyleSheet {
    /// The same sheet, whose rules beat those of ordinary sheets whatever their specificity.
    pub fn overriding(self) -> Self {
        Self { overriding: true, ..self }
    }

    /// Every sprite, whatever media it is for.
    pub fn sprites(&self) -> impl Iterator<Item = &(Atom, Sprite)> {
        self.blocks.iter().flat_map(|block| &block.sprites)
    }
}
