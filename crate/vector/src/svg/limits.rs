//! Refuses SVG that would exhaust the stack or memory. The parsers recurse, and expand every entity and reference.

use std::collections::BTreeMap;

use usvg::roxmltree::{Document, Node};

/// How deep elements nest, counting those that a reference leads to.
const MAX_DEPTH: usize = 48;
/// The most text that entities, or references, expand to.
const MAX_EXPANDED_BYTES: usize = 16 << 20;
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

/// Checks the size that a document has with each reference replaced by its target.
pub(super) fn check_references(document: &Document) -> Result<(), String> {
    let by_id = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Expansion { by_id, bytes: 0 }.visit(document.root_element(), 0)
}

struct Expansion<'a> {
    by_id: BTreeMap<&'a str, Node<'a, 'a>>,
    bytes: usize,
}

impl<'a> Expansion<'a> {
    fn visit(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<(), String> {
        self.bytes += ELEMENT_BYTES + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if self.bytes > MAX_EXPANDED_BYTES {
            return Err(too_long());
        }
        let link =
            super::reference_of(node).filter(|_| node.tag_name().name() != "a").and_then(|link| link.strip_prefix('#'));
        let urls = node.attributes().flat_map(|attribute| attribute.value().split("url(").skip(1));
        let ids = urls.filter_map(|url| Some(url.split_once(')')?.0.trim_matches(['#', '"', '\'', ' '])));
        for id in ids.chain(link) {
            if let Some(&target) = self.by_id.get(id) {
                self.visit(target, depth + 1)?;
            }
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.visit(child, depth + 1))
    }
}
