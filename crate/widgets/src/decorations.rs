//! The sprites and images that decorators and masks name.
//!
//! They are asked for, and faults in them reported, as soon as a style names them. So a load waits for them even if
//! the element is hidden or out of view, and painting only has to look them up.

use footlight_dom::{Dom, NodeId};
use footlight_paint::{Image, Rect, Shader, Vec2};
use footlight_project::{Atom, Diagnostic, Diagnostics, Location, ProjectPath};
use footlight_style::{DecoratorKind, ImageFit, ImageSource, PaintStyle, Sprite, StyleError};
use rustc_hash::FxHashMap;

use crate::{Images, Vectors, Widgets};

/// The pixels that a decorator names.
#[derive(Clone, Copy, Debug)]
pub struct Cutout<'a> {
    /// The whole image.
    pub image: &'a Image,
    /// The part of it. A sprite with a negative width or height is mirrored.
    pub rect: Rect,
    /// The natural size of one of its pixels.
    pub scale: f32,
    /// Whether it was named as a sprite rather than by its path.
    pub is_sprite: bool,
}

/// Where each reference that was accepted leads, so that an animated decorator resolves no path.
#[derive(Default)]
pub(crate) struct Decorations {
    paths: FxHashMap<ImageSource, ProjectPath>,
}

impl Widgets {
    /// What `source` means in a decorator of `node`, once its file has arrived.
    pub fn cutout(&self, dom: &Dom, node: NodeId, source: ImageSource) -> Option<Cutout<'_>> {
        let sprite = dom.sprite(node, source.name);
        let path = self.decorations.paths.get(&sprite.map_or(source, |sprite| sprite.image))?;
        let image = self.images.arrived(*path)?;
        Some(Cutout {
            image,
            rect: sprite.map_or(Rect::new(Vec2::ZERO, image.size()), |sprite| sprite.rect),
            scale: dom.media().dp_ratio / sprite.map_or(1.0, |sprite| sprite.resolution),
            is_sprite: sprite.is_some(),
        })
    }
}

impl Decorations {
    #[inline]
    pub fn may_name_images(paint: &PaintStyle) -> bool {
        paint.fill_image.is_some() || !(paint.decorator.is_empty() && paint.mask_image.is_empty())
    }

    /// Asks for what the decorators of an element name.
    pub fn request_for(
        &mut self,
        dom: &Dom,
        id: NodeId,
        images: &mut Images,
        vectors: &mut Vectors,
        diagnostics: &mut Diagnostics,
    ) {
        let Some(node) = dom.get(id).filter(|node| !node.is_text()) else { return };
        let paint = &dom.style(id).paint;
        let mut request = Request { dom, id, location: node.location(), paths: &mut self.paths, images, vectors };
        if let Some(source) = paint.fill_image.filter(|_| node.tag() == Atom::PROGRESS) {
            request.image(source).unwrap_or_else(|diagnostic| diagnostics.report(diagnostic));
        }
        for layer in paint.decorator.iter().chain(paint.mask_image.iter()) {
            if let Err(diagnostic) = request.decorator(&layer.kind) {
                diagnostics.report(diagnostic);
            }
        }
    }
}

/// On behalf of one element.
struct Request<'a> {
    dom: &'a Dom,
    id: NodeId,
    location: Location,
    paths: &'a mut FxHashMap<ImageSource, ProjectPath>,
    images: &'a mut Images,
    vectors: &'a mut Vectors,
}

impl Request<'_> {
    fn decorator(&mut self, kind: &DecoratorKind) -> Result<(), Diagnostic> {
        match kind {
            DecoratorKind::Image { tile, fit, .. } => {
                let repeats = matches!(fit, ImageFit::Repeat | ImageFit::RepeatX | ImageFit::RepeatY);
                if repeats && self.dom.sprite(self.id, tile.source.name).is_some() {
                    return Err(self.invalid(format!("`{}` is a sprite, which can't repeat", tile.source.name)));
                }
                self.image(tile.source)
            }
            DecoratorKind::TiledHorizontal(tiles) | DecoratorKind::TiledVertical(tiles) => {
                tiles.iter().try_for_each(|tile| self.image(tile.source))
            }
            DecoratorKind::TiledBox(tiles) => tiles.iter().try_for_each(|tile| self.image(tile.source)),
            &DecoratorKind::Ninepatch { outer, inner, .. } => {
                let sheet = self.sprite(outer)?.image;
                if sheet != self.sprite(inner)?.image {
                    return Err(self.invalid(format!("`{outer}` and `{inner}` must be in one sprite sheet")));
                }
                self.file(sheet)
            }
            DecoratorKind::Shader(name) if Shader::named(name.as_str()).is_none() => {
                let message = format!("there is no shader named `{name}`, only `he-sheen` and `he-halftone`");
                Err(Diagnostic::error(StyleError::UNSUPPORTED, self.location, message))
            }
            &DecoratorKind::Svg { source, .. } => self.vectors.request_decorator(source, self.id, self.location),
            _ => Ok(()),
        }
    }

    fn sprite(&self, name: Atom) -> Result<Sprite, Diagnostic> {
        let unknown = || Diagnostic::error("unknown-sprite", self.location, format!("no sprite is named `{name}`"));
        self.dom.sprite(self.id, name).ok_or_else(unknown)
    }

    fn image(&mut self, source: ImageSource) -> Result<(), Diagnostic> {
        self.file(self.dom.sprite(self.id, source.name).map_or(source, |sprite| sprite.image))
    }

    fn file(&mut self, source: ImageSource) -> Result<(), Diagnostic> {
        let path = match self.paths.get(&source) {
            Some(&path) => path,
            None => {
                let path = source.base.resolve(source.name.as_str());
                let path = path.map_err(|error| Diagnostic::error("refused-path", self.location, error.to_string()))?;
                *self.paths.entry(source).or_insert(path)
            }
        };
        self.images.get(path, self.id, self.location);
        Ok(())
    }

    fn invalid(&self, message: String) -> Diagnostic {
        Diagnostic::error("invalid-decorator", self.location, message)
    }
}
