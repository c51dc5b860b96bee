//! What RCSS refers to and where, for tools that must see every rule, in force or not.

use footlight_project::{Atom, Diagnostics, Location};

use super::{FontFace, StyleSheet};
use crate::syntax::{Scanner, names_image};
use crate::{ImageSource, Value};

/// A `name: value` as it is written, in any kind of block.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// What is before the colon.
    pub name: String,
    /// What is after it, without comments.
    pub value: String,
    /// Where the name begins.
    pub location: Location,
}

impl Written {
    /// Each one in a sheet or an inline style that begins at `start`.
    pub fn all_in(text: &str, start: Location) -> Vec<Self> {
        let mut faults = Diagnostics::default();
        let mut scanner = Scanner::new(text, start, &mut faults);
        let mut all = Vec::new();
        loop {
            let (statement, end) = scanner.statement();
            if let Some((name, value)) = statement.split_once(':').filter(|_| end != Some(b'{')) {
                let (name, value) = (name.trim_ascii().into(), value.trim_ascii().into());
                all.push(Self { name, value, location: scanner.location() });
            }
            if end.is_none() {
                return all;
            }
        }
    }
}

/// What a name in a decorator may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    /// A sprite, or else an image file.
    Image,
    /// Only a sprite.
    Sprite,
    /// An SVG file.
    Svg,
}

impl Value {
    /// The `@decorator`s that this value of `decorator` or `mask-image` names.
    pub fn decorator_names(&self) -> impl Iterator<Item = Atom> {
        self.items()
            .iter()
            .filter_map(|layer| if let Self::Text(text) = layer.item(0) { Some(text.name) } else { None })
    }

    /// Visits the pictures that the decorators in this value name.
    pub fn visit_pictures(&self, visit: &mut dyn FnMut(Referent, ImageSource)) {
        let Self::Call(signature, arguments) = self else {
            return self.items().iter().for_each(|item| item.visit_pictures(visit));
        };
        for argument in arguments.iter() {
            match (signature.name, argument, argument.item(0)) {
                ("ninepatch", &Self::Text(name), _) => visit(Referent::Sprite, name),
                ("svg", _, &Self::Text(name)) => visit(Referent::Svg, name),
                (kind, _, &Self::Text(name))
                    if (kind == "image" || kind.starts_with("tiled-")) && names_image(argument) =>
                {
                    visit(Referent::Image, name);
                }
                _ => {}
            }
        }
    }
}

impl StyleSheet {
    /// The name and value of every `@decorator`, whatever media it is for.
    pub fn decorators(&self) -> impl Iterator<Item = &(Atom, Value)> {
        self.blocks.iter().flat_map(|block| &block.decorators)
    }

    /// The name of every `@keyframes`, whatever media it is for.
    pub fn keyframes_names(&self) -> impl Iterator<Item = Atom> {
        self.blocks.iter().flat_map(|block| &block.keyframes).map(|&(name, _)| name)
    }

    /// Every `@font-face`, whatever media it is for.
    pub fn font_faces(&self) -> impl Iterator<Item = &FontFace> {
        self.blocks.iter().flat_map(|block| &block.font_faces)
    }
}
