//! SVG. usvg resolves styles, units and references; this checks what it is given and turns its tree into a picture.

mod arcs;
mod convert;
mod limits;
mod numbers;
mod regions;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use footlight_paint::{Rect, Vec2};
use usvg::roxmltree::{Document, Node, ParsingOptions};
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::graphic::Content;
use crate::{Graphic, Reading};

/// The most elements that are examined for things to report. Finding a line reads the text up to it.
const MAX_REPORTS: usize = 256;
const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const IGNORED_TAGS: [&str; 8] =
    ["text", "flowRoot", "foreignObject", "filter", "animate", "animateTransform", "animateMotion", "meshgradient"];

pub(crate) fn read(reading: &mut Reading, bytes: &[u8]) -> Option<Graphic> {
    let text = without_wide_gamut(reading.text(bytes)?);
    limits::check_text(&text).map_err(|cause| reading.error("too-large", 0, cause)).ok()?;
    let document = parse(reading, &text)?;
    limits::check_document(&document).map_err(|cause| reading.error("too-large", 0, cause)).ok()?;

    // usvg only measures an image, whatever kind it is called. Its own resolver would read the disk.
    let images = survey(reading, &document);
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| Some(ImageKind::PNG(bytes))),
        resolve_string: Box::new(|reference, _, _| {
            images.iter().find(|(name, _)| *name == reference).map(|(_, bytes)| ImageKind::PNG(bytes.clone()))
        }),
    };
    let (regions, simpler) = regions::take(&document);
    let simpler = match &simpler {
        Some(text) => Some(parse(reading, text)?),
        None => None,
    };
    // Filters are not drawn, and their regions can make usvg panic too.
    let options = Options { style_sheet: Some("* { filter: none !important }".into()), ..Options::default() };
    let tree = Tree::from_xmltree(simpler.as_ref().unwrap_or(&document), &options, &Resolvers { image_href });
    let tree = tree.map_err(|error| reading.error("invalid-svg", 0, format!("not SVG: {error}"))).ok()?;
    let size = Vec2::new(tree.size().width(), tree.size().height());
    let shapes = tree.root().abs_bounding_box().map_or(Rect::NOTHING, convert::rect_of);
    let (picture, root) = convert::picture(reading, &tree, &regions);
    Some(Graphic::new(size, Content::Still { picture, root, shapes, strokes: OnceCell::new() }))
}

fn parse<'a>(reading: &mut Reading, text: &'a str) -> Option<Document<'a>> {
    let document = Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() });
    document.map_err(|error| reading.error("invalid-svg", error.pos().row, format!("not SVG: {error}"))).ok()
}

/// Figma follows each colour with the same in `color(display-p3 ...)`, for a reader to skip if it can't show it. usvg
/// would paint that black, so the declaration is renamed to one that means nothing.
fn without_wide_gamut(text: Cow<str>) -> Cow<str> {
    const DECLARATION: &str = ":color(display-p3";
    if text.contains(DECLARATION) { text.replace(DECLARATION, "-p3:color(display-p3").into() } else { text }
}

/// Reports what will not be drawn or run, and gathers the project's images that are named.
fn survey<'a>(reading: &mut Reading, document: &'a Document) -> Vec<(&'a str, Arc<Vec<u8>>)> {
    let mut images = Vec::new();
    let is_notable = |node: &Node| {
        let tag = node.tag_name();
        // Editors keep their own data in other namespaces, and Illustrator in a `foreignObject` that it switches off.
        tag.namespace().is_none_or(|namespace| namespace == SVG_NAMESPACE)
            && !node.has_attribute("requiredExtensions")
            && (matches!(tag.name(), "image" | "script") || IGNORED_TAGS.contains(&tag.name()) || has_handler(node))
    };
    for node in document.descendants().filter(is_notable).take(MAX_REPORTS) {
        let (tag, line) = (node.tag_name().name(), document.text_pos_at(node.range().start).row);
        if tag == "script" || has_handler(&node) {
            reading.error(
                "unsupported-vector",
                line,
                format!("`<{tag}>` has a script, and scripts in SVG are not run"),
            );
        } else if tag != "image" {
            reading.warn("unsupported-vector", line, format!("`<{tag}>` in SVG is ignored"));
        } else if let Some(reference) = attribute(node, "href")
            && let Some(bytes) = reading.image_file(reference, line)
            && reading.decode_image(&bytes, line).is_some()
        {
            images.push((reference, Arc::new(bytes.to_vec())));
        }
    }
    images
}

fn has_handler(node: &Node) -> bool {
    node.attributes().any(|attribute| attribute.namespace().is_none() && attribute.name().starts_with("on"))
}

/// In any namespace, as usvg reads it.
fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}
