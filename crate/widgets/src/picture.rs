//! `<img>`: which texels it shows, and how large it is.

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::Intrinsic;
use footlight_paint::{Image, Rect, Vec2};
use footlight_project::{Atom, Diagnostic, Diagnostics, ProjectPath};
use footlight_style::Damage;
use rustc_hash::FxHashMap;

use crate::Images;

/// What an `<img>` shows, stretched over its content box.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The whole image.
    pub image: Image,
    /// The part of it to show, in texels.
    pub source: Rect,
}

/// The picture of each connected `<img>` that has one.
#[derive(Default)]
pub(crate) struct Pictures {
    by_element: FxHashMap<NodeId, Picture>,
}

/// What the attributes of an `<img>` name.
struct Source {
    path: ProjectPath,
    /// The whole image if `None`.
    rect: Option<Rect>,
    texels_per_dp: f32,
}

impl Pictures {
    pub(crate) fn get(&self, element: NodeId) -> Option<&Picture> {
        self.by_element.get(&element)
    }

    /// Works out the picture and size of `id` anew, if it is an `<img>`.
    pub(crate) fn refresh(&mut self, dom: &mut Dom, id: NodeId, images: &mut Images, diagnostics: &mut Diagnostics) {
        let Some(node) = dom.get(id).filter(|node| node.tag() == Atom::IMG && node.is_connected()) else { return };
        let mut picture = None;
        let mut intrinsic = Intrinsic::default();
        match source(dom, id, node, diagnostics) {
            Ok(None) => {}
            Err(diagnostic) => diagnostics.report(diagnostic),
            Ok(Some(Source { path, rect, texels_per_dp })) => {
                let image = images.get(path, id, node.location()).cloned();
                let source =
                    rect.or(image.as_ref().map(|image| Rect::new(Vec2::ZERO, image.size()))).unwrap_or(Rect::ZERO);
                intrinsic = size(node, source.size(), dom.media().dp_ratio / texels_per_dp);
                picture = image.map(|image| Picture { image, source });
            }
        }
        if self.get(id) != picture.as_ref() {
            dom.damage(id, Damage::PAINT);
        }
        match picture {
            Some(picture) => self.by_element.insert(id, picture),
            None => self.by_element.remove(&id),
        };
        _ = dom.set_intrinsic(id, Some(intrinsic));
    }

    /// Lets go of the pictures of removed nodes, unless they were only moved.
    pub(crate) fn forget(&mut self, dom: &Dom, removed: &[NodeId]) {
        if !self.by_element.is_empty() {
            for id in removed.iter().filter(|&&id| !dom.get(id).is_some_and(Node::is_connected)) {
                self.by_element.remove(id);
            }
        }
    }
}

/// A `sprite` wins over `src` and `rect`, even if there is no such sprite.
fn source(dom: &Dom, id: NodeId, node: &Node, diagnostics: &mut Diagnostics) -> Result<Option<Source>, Diagnostic> {
    let attribute = |name| node.attribute(name).filter(|value| !value.is_empty());
    let resolve = |base: ProjectPath, reference: &str| {
        base.resolve(reference).map_err(|error| Diagnostic::error("refused-path", node.location(), error.to_string()))
    };
    if let Some(name) = attribute(Atom::SPRITE) {
        let unknown = || Diagnostic::error("unknown-sprite", node.location(), format!("no sprite is named {name:?}"));
        let sprite = Atom::find(&name).and_then(|name| dom.sprite(id, name)).ok_or_else(unknown)?;
        let path = resolve(sprite.image.base, sprite.image.name.as_str())?;
        return Ok(Some(Source { path, rect: Some(sprite.rect), texels_per_dp: sprite.resolution }));
    }
    let (Some(reference), Some(document)) = (attribute(Atom::SRC), dom.document(id)) else { return Ok(None) };
    let rect = attribute(Atom::RECT).and_then(|text| {
        let rect = parse_rect(&text);
        if rect.is_none() {
            diagnostics.warning(
                "invalid-rect",
                node.location(),
                format!("`rect` must be \"x y width height\", not {text:?}"),
            );
        }
        rect
    });
    Ok(Some(Source { path: resolve(document.path(), &reference)?, rect, texels_per_dp: 1.0 }))
}

fn parse_rect(text: &str) -> Option<Rect> {
    let number = |word: &str| word.trim_end_matches("px").parse().ok().filter(|number: &f32| number.is_finite());
    match text.split_ascii_whitespace().map(number).collect::<Option<Vec<_>>>()?[..] {
        [x, y, width, height] => Some(Rect::from_xywh(x, y, width, height)),
        _ => None,
    }
}

/// The `width` and `height` attributes count in texels, so they scale as the image does, and one alone keeps its
/// shape. With nothing to show there is no size, whatever they say.
fn size(node: &Node, natural: Vec2, pixels_per_texel: f32) -> Intrinsic {
    if natural.min_element() <= 0.0 {
        return Intrinsic::default();
    }
    let size = match [Atom::WIDTH, Atom::HEIGHT].map(|name| node.number_attribute(name).filter(|&side| side > 0.0)) {
        [Some(width), Some(height)] => Vec2::new(width, height),
        [Some(width), None] => natural * width / natural.x,
        [None, Some(height)] => natural * height / natural.y,
        [None, None] => natural,
    };
    Intrinsic { size: size * pixels_per_texel, ratio: Some(size.x / size.y) }
}
