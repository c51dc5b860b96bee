//! What the attributes and content of an `<svg>` or `<lottie>` say that it shows, and how large that is.

use std::rc::Rc;
use std::task::Poll;

use footlight_dom::{Dom, Node, NodeId, encode_xml};
use footlight_layout::Intrinsic;
use footlight_paint::{Rect, Vec2};
use footlight_project::{Atom, Diagnostics, ProjectPath};
use footlight_vector::{Format, Graphic};

use super::library::{Library, Origin};
use crate::{Images, Picture};

/// What an element shows.
#[derive(Clone, Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    /// With the part of it to show.
    Graphic(Rc<Graphic>, Rect),
    /// A fallback's bitmap, with the size of a texel in dp.
    Picture(Picture, f32),
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nothing, Self::Nothing) => true,
            (Self::Graphic(one, view), Self::Graphic(other, other_view)) => {
                Rc::ptr_eq(one, other) && view == other_view
            }
            (Self::Picture(one, _), Self::Picture(other, _)) => one == other,
            _ => false,
        }
    }
}

/// On behalf of one element.
pub(super) struct Lookup<'a> {
    pub dom: &'a Dom,
    pub id: NodeId,
    pub node: &'a Node,
    pub library: &'a mut Library,
    pub images: &'a mut Images,
    pub diagnostics: &'a mut Diagnostics,
}

impl Lookup<'_> {
    /// The element's content, and the size that it has when its style sets none.
    pub fn resolve(&mut self) -> (Content, Intrinsic) {
        let (own, is_pending) = match self.own() {
            Poll::Ready(graphic) => (graphic.map(|graphic| self.viewed(graphic)), false),
            Poll::Pending => (None, true),
        };
        let is_sound = matches!(&own, Some(Content::Graphic(graphic, _)) if graphic.is_complete());
        let fallback = self.attribute("fallback").filter(|_| !is_sound && !is_pending).map(|name| self.fallback(&name));
        let natural = own.as_ref().or(fallback.as_ref()).map_or(Vec2::ZERO, Content::size);
        // RmlUi's `<lottie>` has no such attributes, but a fallback that stands in for a lost file needs a size.
        let is_sized = self.node.tag() == Atom::SVG || own.is_none();
        let size = if is_sized { each_side_forced_alone(self.node, natural) } else { natural };
        let ratio = (size.min_element() > 0.0).then(|| size.x / size.y);
        (fallback.or(own).unwrap_or_default(), Intrinsic { size: size * self.dom.media().dp_ratio, ratio })
    }

    fn attribute(&self, name: &str) -> Option<String> {
        Some(self.node.attribute(Atom::find(name)?)?.into_owned()).filter(|value| !value.is_empty())
    }

    fn document(&self) -> ProjectPath {
        self.dom.document(self.id).map(|document| document.path()).unwrap_or_default()
    }

    fn path(&mut self, base: ProjectPath, reference: &str) -> Option<ProjectPath> {
        let report = |refusal: footlight_project::PathError| {
            self.diagnostics.error("refused-path", self.node.location(), refusal.to_string())
        };
        base.resolve(reference).map_err(report).ok()
    }

    fn own(&mut self) -> Poll<Option<Rc<Graphic>>> {
        let format = if self.node.tag() == Atom::SVG { Format::Svg } else { Format::Lottie };
        let origin = match self.attribute("src") {
            Some(reference) => self.path(self.document(), &reference).map(|path| Origin::File(path, format)),
            None if format == Format::Svg => self.inline_text().map(|text| Origin::Inline(self.document(), text)),
            None => None,
        };
        origin.map_or(Poll::Ready(None), |origin| self.library.get(origin, self.id, self.node.location()))
    }

    fn viewed(&self, graphic: Rc<Graphic>) -> Content {
        let is_cropped = Atom::find("crop-to-content").is_some_and(|name| self.node.attribute(name).is_some());
        let view = graphic.view(is_cropped);
        Content::Graphic(graphic, view)
    }

    /// The element as an SVG document, less the attributes that are RML's. Its lines stay as they are in the RML.
    fn inline_text(&self) -> Option<String> {
        let content = Some(self.dom.inner_rml(self.id)).filter(|content| !content.trim().is_empty())?;
        let mut text =
            String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#);
        for (name, value) in self.node.plain_attributes().map(|(name, value)| (name.as_str(), value)) {
            let is_rml = ["style", "xmlns", "xmlns:xlink"].contains(&name)
                || name.starts_with("data-")
                || name.starts_with("on");
            if !is_rml {
                text.extend([" ", name, "=\"", &encode_xml(value), "\""]);
            }
        }
        text.extend([">", &content, "</svg>"]);
        Some(text)
    }

    /// A sprite if one has this name, else a file.
    fn fallback(&mut self, name: &str) -> Content {
        let (id, location) = (self.id, self.node.location());
        let sprite = Atom::find(name).and_then(|name| self.dom.sprite(id, name));
        let (base, reference) =
            sprite.map_or((self.document(), name), |sprite| (sprite.image.base, sprite.image.name.as_str()));
        let Some(path) = self.path(base, reference) else { return Content::Nothing };
        if let Some(format) = Format::of(path) {
            let Poll::Ready(Some(graphic)) = self.library.get(Origin::File(path, format), id, location) else {
                return Content::Nothing;
            };
            return self.viewed(graphic);
        }
        self.images.get(path, id, location).map_or(Content::Nothing, |image| {
            let source = sprite.map_or(Rect::new(Vec2::ZERO, image.size()), |sprite| sprite.rect);
            Content::Picture(
                Picture { image: image.clone(), source },
                sprite.map_or(1.0, |sprite| 1.0 / sprite.resolution),
            )
        })
    }
}

impl Content {
    /// In dp.
    fn size(&self) -> Vec2 {
        match self {
            Self::Nothing => Vec2::ZERO,
            Self::Graphic(_, view) => view.size(),
            Self::Picture(picture, scale) => picture.source.size().abs() * *scale,
        }
    }
}

/// Unlike on an `<img>`, `width` alone leaves the height as it was.
fn each_side_forced_alone(node: &Node, natural: Vec2) -> Vec2 {
    let side = |name, natural| node.number_attribute(name).filter(|&side| side >= 0.0).unwrap_or(natural);
    Vec2::new(side(Atom::WIDTH, natural.x), side(Atom::HEIGHT, natural.y))
}
