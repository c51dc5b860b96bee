//! Refuses SVG that would exhaust the stack, memory or time. The parsers recurse, and expand every entity and reference.

use std::collections::BTreeMap;

use usvg::roxmltree::{Document, Node};

use super::arcs;
use super::numbers::{self, Sizes};

/// How deep elements nest, counting those that a reference leads to.
pub(super) const MAX_DEPTH: usize = 48;
/// The most text that entities, or references and arcs, expand to.
const MAX_EXPANDED_BYTES: usize = 16 << 20;
/// What an element counts for, beside its attributes.
const ELEMENT_BYTES: usize = 128;
/// What each curve of an arc counts for.
const CURVE_BYTES: f64 = 8.0;

fn too_deep() -> String {
    format!("its elements or references nest more than {MAX_DEPTH} deep, or in a circle")
}

fn too_long() -> String {
    format!("its entities, references or arcs expand to more than {} MiB", MAX_EXPANDED_BYTES >> 20)
}

/// Checks the nesting and entities of text that has yet to be parsed.
pub(super) fn check_text(text: &str) -> Result<(), String> {
    let references = text.bytes().filter(|&byte| byte == b'&').count();
    let (mut rest, mut depth) = (text, 0_usize);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((inside, end)) = skipped.into_iter().find_map(|(start, end)| Some((tag.strip_prefix(start)?, end)))
        {
            rest = inside.split_once(end).unwrap_or_default().1;
            continue;
        }
        let (tag, after) = tag.split_at(tag_length(tag));
        rest = after;
        if tag.starts_with("!ENTITY") {
            if tag.contains(['&', '<']) || tag.len().saturating_mul(references) > MAX_EXPANDED_BYTES {
                return Err(too_long());
            }
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with('!') && !tag.ends_with('/') {
            depth += 1;
            if depth > MAX_DEPTH {
                return Err(too_deep());
            }
        }
    }
    Ok(())
}

/// Up to the first bracket outside quotes.
fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    let is_end = |byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && matches!(byte, b'<' | b'>')
    };
    tag.bytes().position(is_end).unwrap_or(tag.len())
}

/// Checks a parsed document's size and numbers, with each reference replaced by its target.
pub(super) fn check_document(document: &Document) -> Result<(), String> {
    let by_id = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let sheets = document.descendants().filter(|node| node.tag_name().name() == "style").filter_map(|node| node.text());
    let rules = sheets.flat_map(|sheet| sheet.split('}')).filter_map(|rule| rule.rsplit_once('{'));
    let matters = |declarations: &str| ["url(", "font", "miterlimit"].iter().any(|word| declarations.contains(word));
    let rules = rules.filter(|(_, declarations)| matters(declarations)).flat_map(|(selectors, declarations)| {
        selectors.split(',').map(move |selector| (subject_of(selector), declarations))
    });
    Expansion { by_id, rules: &Vec::from_iter(rules), bytes: 0 }.visit(document.root_element(), Inherited::ROOT)
}

/// A tag, `.class` or `#id` that every element which a selector picks must bear; empty if there is none.
fn subject_of(selector: &str) -> &str {
    let compound = selector.trim_ascii_end().rsplit(|each: char| each.is_ascii_whitespace() || ">+~/".contains(each));
    let names = compound.take(1).flat_map(|compound| compound.split([':', '[', ']', '*'])).next().unwrap_or_default();
    if selector.contains('[') { "" } else { &names[names.rfind(['.', '#']).unwrap_or(0)..] }
}

fn bears(node: Node, subject: &str) -> bool {
    match subject.split_at_checked(1) {
        Some((".", class)) => node.attribute("class").is_some_and(|all| all.split(' ').any(|each| each == class)),
        Some(("#", id)) => node.attribute("id") == Some(id),
        _ => subject.is_empty() || subject == node.tag_name().name(),
    }
}

struct Expansion<'a> {
    by_id: BTreeMap<&'a str, Node<'a, 'a>>,
    /// The subjects and declarations of the CSS rules that hold a reference, or a number to check.
    rules: &'a [(&'a str, &'a str)],
    bytes: usize,
}

#[derive(Clone, Copy)]
struct Inherited<'a> {
    depth: usize,
    /// Each vertex of a path gets a copy.
    marker: Option<Node<'a, 'a>>,
    sizes: Sizes,
}

impl Inherited<'_> {
    const ROOT: Self = Self { depth: 0, marker: None, sizes: Sizes::ROOT };
}

impl<'a> Expansion<'a> {
    fn visit(&mut self, node: Node<'a, 'a>, outer: Inherited<'a>) -> Result<(), String> {
        let Inherited { depth, mut marker, mut sizes } = outer;
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        self.bytes += ELEMENT_BYTES + self.rules.len() + attributes.clone().map(|(_, text)| text.len()).sum::<usize>();
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let styles = self.rules.iter().filter(|(subject, _)| bears(node, subject)).map(|(_, style)| *style);
        let declarations = styles.chain(node.attribute("style")).flat_map(|style| style.split(';'));
        let declarations = declarations.filter_map(|declaration| declaration.split_once(':'));
        let properties = attributes.filter(|(name, _)| *name != "style").chain(declarations);
        // A comment may come before a declaration's name.
        let properties = properties.map(|(name, value)| (name.rsplit("*/").next().unwrap_or(name).trim_ascii(), value));
        for (name, value) in properties.clone() {
            numbers::check(node.tag_name().name(), name, value, &mut sizes)?;
        }
        let curves = properties.clone().map(|(name, value)| match name {
            "d" => arcs::in_path(value),
            "r" | "rx" | "ry" => arcs::in_ellipse(sizes.largest()),
            _ => 0.0,
        });
        self.bytes = self.bytes.saturating_add((CURVE_BYTES * curves.sum::<f64>()) as usize);
        if self.bytes > MAX_EXPANDED_BYTES {
            return Err(too_long());
        }
        let inner = Inherited { depth: depth + 1, marker: None, sizes };
        for (name, value) in properties {
            for url in value.split("url(").skip(1).filter_map(|url| url.split_once(')')) {
                let Some(&target) = self.by_id.get(url.0.trim_matches(['#', '"', '\'', ' '])) else { continue };
                if matches!(name, "marker" | "marker-mid") {
                    marker = Some(target);
                } else {
                    self.visit(target, inner)?;
                }
            }
        }
        if let Some(marker) = marker {
            let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
            let numbers = outline.split(|each: char| !each.is_ascii_digit() && each != '.').filter(|it| !it.is_empty());
            numbers.step_by(2).try_for_each(|_| self.visit(marker, inner))?;
        }
        let link = super::attribute(node, "href").filter(|_| node.tag_name().name() != "a");
        let linked = link.and_then(|link| self.by_id.get(link.strip_prefix('#')?).copied());
        let mut inside = linked.into_iter().chain(node.children().filter(Node::is_element));
        // A marker's own paths would inherit it without end, which usvg prevents.
        inside.try_for_each(|each| {
            self.visit(each, Inherited { marker: marker.filter(|&marker| marker != each), ..inner })
        })
    }
}
