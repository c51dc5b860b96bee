//! Refuses SVG that would exhaust the stack, memory or time. The parsers recurse, and expand every entity and reference.

use std::collections::BTreeMap;

use svgtypes::{Length, ViewBox};
use usvg::roxmltree::{Document, Node};

/// How deep elements nest, counting those that a reference leads to.
pub(super) const MAX_DEPTH: usize = 48;
/// The most text that entities, or references, expand to.
const MAX_EXPANDED_BYTES: usize = 16 << 20;
/// The most digits before the point in a coordinate. usvg cuts an arc into more curves the larger it is, without end.
const MAX_DIGITS: usize = 10;
/// What an element counts for, beside its attributes.
const ELEMENT_BYTES: usize = 128;

fn too_deep() -> String {
    format!("its elements or references nest more than {MAX_DEPTH} deep, or in a circle")
}

fn too_long() -> String {
    format!("its entities or references expand to more than {} MiB", MAX_EXPANDED_BYTES >> 20)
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

/// Checks a parsed document, before usvg sees it.
pub(super) fn check_document(document: &Document) -> Result<(), String> {
    // usvg asserts that it is finite.
    let mut overflows = false;
    each_property(document, &mut |name, value| {
        overflows |= name.contains("stroke-miterlimit") && overflows_a_float(value);
    });
    if overflows {
        return Err("a `stroke-miterlimit` is too large a number".into());
    }
    check_references(document)
}

/// Visits the name and value of every attribute and CSS declaration.
fn each_property(document: &Document, visit: &mut dyn FnMut(&str, &str)) {
    for node in document.descendants() {
        node.attributes().for_each(|attribute| visit(attribute.name(), attribute.value()));
        let sheet = node.text().filter(|_| node.tag_name().name() == "style");
        let declarations = sheet.into_iter().chain(node.attribute("style")).flat_map(|css| css.split([';', '{', '}']));
        declarations
            .filter_map(|declaration| declaration.rsplit_once(':'))
            .for_each(|(name, value)| visit(name, value));
    }
}

fn overflows_a_float(value: &str) -> bool {
    let mut words = value.split(|each: char| !each.is_ascii_digit() && !".eE+-".contains(each));
    words.any(|word| word.parse() == Ok(f32::INFINITY))
}

/// Checks the size that a document has with each reference replaced by its target.
fn check_references(document: &Document) -> Result<(), String> {
    let by_id = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let sheets = document.descendants().filter(|node| node.tag_name().name() == "style").filter_map(|node| node.text());
    let rules = sheets.flat_map(|sheet| sheet.split('}')).filter_map(|rule| rule.rsplit_once('{'));
    let rules =
        rules.filter(|(_, declarations)| declarations.contains("url(")).flat_map(|(selectors, declarations)| {
            selectors.split(',').map(move |selector| (subject_of(selector), declarations))
        });
    Expansion { by_id, rules: &Vec::from_iter(rules), bytes: 0 }.visit(document.root_element(), 0, None)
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

/// Whether a list of numbers has one with too many digits, written out or by its exponent.
fn has_huge_number(text: &str) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_long = |number: &str| digits(number) > MAX_DIGITS;
    let is_raised = |rest: &str| rest[..digits(rest)].parse::<f32>().is_ok_and(|power| power >= MAX_DIGITS as f32);
    text.split(|each: char| !each.is_ascii_digit() && each != '.').any(is_long)
        || text.split(['e', 'E']).skip(1).any(|rest| is_raised(rest.trim_start_matches('+')))
}

fn has_vanishing_size(name: &str, text: &str) -> bool {
    let vanishes = |size: f64| size > 0.0 && size < 0.1_f64.powi(MAX_DIGITS as i32);
    match name {
        "width" | "height" => text.parse().is_ok_and(|length: Length| vanishes(length.number)),
        "viewBox" => text.parse().is_ok_and(|view: ViewBox| vanishes(view.w.min(view.h))),
        _ => false,
    }
}

struct Expansion<'a> {
    by_id: BTreeMap<&'a str, Node<'a, 'a>>,
    /// The subjects and declarations of the CSS rules that hold a reference.
    rules: &'a [(&'a str, &'a str)],
    bytes: usize,
}

impl<'a> Expansion<'a> {
    /// `marker` is the inherited one, of which each vertex of a path gets a copy.
    fn visit(&mut self, node: Node<'a, 'a>, depth: usize, mut marker: Option<Node<'a, 'a>>) -> Result<(), String> {
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        self.bytes += ELEMENT_BYTES + self.rules.len() + attributes.clone().map(|(_, text)| text.len()).sum::<usize>();
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if self.bytes > MAX_EXPANDED_BYTES {
            return Err(too_long());
        }
        let shapes_arcs = |name| matches!(name, "d" | "r" | "rx" | "ry" | "width" | "height" | "viewBox");
        if attributes.clone().any(|(name, text)| shapes_arcs(name) && has_huge_number(text)) {
            return Err(format!("a coordinate of a `<{}>` has more than {MAX_DIGITS} digits", node.tag_name().name()));
        }
        // usvg fits an image to its box, and panics if a side then rounds to nothing. A viewport can be that box.
        let is_box = matches!(node.tag_name().name(), "image" | "svg" | "symbol" | "use");
        if is_box && attributes.clone().any(|(name, text)| has_vanishing_size(name, text)) {
            return Err(format!("the size of a `<{}>` starts with over {MAX_DIGITS} zeros", node.tag_name().name()));
        }
        let styles = self.rules.iter().filter(|(subject, _)| bears(node, subject)).map(|(_, style)| *style);
        let declarations = styles.chain(node.attribute("style")).flat_map(|style| style.split(';'));
        let declarations = declarations.filter_map(|declaration| declaration.split_once(':'));
        for (name, value) in attributes.filter(|(name, _)| *name != "style").chain(declarations) {
            for url in value.split("url(").skip(1).filter_map(|url| url.split_once(')')) {
                let Some(&target) = self.by_id.get(url.0.trim_matches(['#', '"', '\'', ' '])) else { continue };
                if matches!(name.trim_ascii(), "marker" | "marker-mid") {
                    marker = Some(target);
                } else {
                    self.visit(target, depth + 1, None)?;
                }
            }
        }
        if let Some(marker) = marker {
            let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
            let numbers = outline.split(|each: char| !each.is_ascii_digit() && each != '.').filter(|it| !it.is_empty());
            numbers.step_by(2).try_for_each(|_| self.visit(marker, depth + 1, None))?;
        }
        let link = super::attribute(node, "href").filter(|_| node.tag_name().name() != "a");
        let linked = link.and_then(|link| self.by_id.get(link.strip_prefix('#')?).copied());
        let mut inner = linked.into_iter().chain(node.children().filter(Node::is_element));
        // A marker's own paths would inherit it without end, which usvg prevents.
        inner.try_for_each(|each| self.visit(each, depth + 1, marker.filter(|&marker| marker != each)))
    }
}
