//! Turns tokens into nodes, in one pass and with no tree in between.
//!
//! Nodes are appended unannounced; the caller announces the finished subtree once. Open tags are kept on a stack
//! of our own, so only templates recurse.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostic, Diagnostics, Location, ProjectPath, nearest};
use footlight_style::Damage;

use super::entity::decode_into;
use super::scan::{Scanner, Token};
use super::{DocumentLoad, MarkupFile};
use crate::node::parse_classes;
use crate::{Document, Dom, DomError, Node, NodeKind};

/// How deep templates can be used inside templates.
const MAX_TEMPLATE_DEPTH: usize = 16;
/// How many bytes of templates one build can expand.
const MAX_EXPANDED_BYTES: usize = 64 << 20;

impl Dom {
    /// Builds the document that `load` has gathered, and returns its root. [`remove`](Self::remove) drops it.
    pub fn create_document(
        &mut self,
        load: &DocumentLoad,
        diagnostics: &mut Diagnostics,
    ) -> Result<NodeId, Diagnostic> {
        let Some(gathered) = &load.gathered else {
            return Err(Diagnostic::error("not-loaded", Location::default(), "the document's files have not arrived"));
        };
        let file = &gathered.document;
        let location = file.body.unwrap_or_default();
        self.check_room().map_err(|error| Diagnostic::error("too-large", location, error.to_string()))?;

        let body = self.new_node(NodeKind::Element, Atom::BODY, NodeId::default(), location);
        let root = self.nodes.insert_with_key(|root| Node { root, connected: true, ..body });
        let heads = || gathered.templates.iter().chain([file]);
        let title = heads().map(|head| head.title.trim_ascii()).rfind(|title| !title.is_empty());
        let document = Document {
            path: file.path,
            written_title: title.unwrap_or_default().into(),
            scripts: heads().flat_map(|head| head.scripts.iter().cloned()).collect(),
            templates: gathered.templates.clone(),
            ..Document::default()
        };
        self.documents.insert(root, document);
        self.on_document_created(root, &gathered.sheets, diagnostics);

        Builder { new_root: Some(root), ..Builder::new(self, diagnostics) }
            .file(file, Place { parent: root, depth: 0 });
        self.translate_document(root, false);
        self.damage(root, Damage::all());
        self.on_inserted(root);
        Ok(root)
    }

    /// Replaces an element's content with what `rml` describes. Faults in the markup are reported, not refused.
    pub fn set_inner_rml(&mut self, element: NodeId, rml: &str, diagnostics: &mut Diagnostics) -> Result<(), DomError> {
        self.check_element(element)?;
        if !rml.contains(['<', '&', '\r', '{', '[']) || self.holds_source(element) {
            return self.set_only_run(element, if is_blank(rml) { "" } else { rml });
        }
        let place = Place { parent: element, depth: self.depth(element) };
        let mut scanner = Scanner::new(rml, ProjectPath::NONE);
        self.replace_children(element, |dom| Builder::new(dom, diagnostics).content(&mut scanner, Some(place), false));
        Ok(())
    }
}

/// Where new nodes go.
#[derive(Clone, Copy)]
struct Place {
    parent: NodeId,
    /// How many ancestors that parent has.
    depth: usize,
}

/// A tag that waits for its end tag.
struct OpenTag {
    tag: Atom,
    location: Location,
    /// Where nodes go once it has ended.
    outside: Option<Place>,
    /// Its own end tag has been spent on one that was left open inside it, which has been reported.
    is_answered: bool,
}

struct Builder<'a> {
    dom: &'a mut Dom,
    diagnostics: &'a mut Diagnostics,
    /// The root of the document being built, if a whole one is.
    new_root: Option<NodeId>,
    /// Text since the last tag; comments and CDATA sections don't divide it.
    text: String,
    /// Where that text began.
    text_location: Option<Location>,
    /// Whether that text has a bracket that was written as one, and not as an entity.
    has_bracket: bool,
    /// The attribute being decoded.
    value: String,
    template_depth: usize,
    expanded_bytes: usize,
}

impl<'a> Builder<'a> {
    fn new(dom: &'a mut Dom, diagnostics: &'a mut Diagnostics) -> Self {
        let (text, value) = Default::default();
        Self {
            dom,
            diagnostics,
            new_root: None,
            text,
            text_location: None,
            has_bracket: false,
            value,
            template_depth: 0,
            expanded_bytes: 0,
        }
    }

    /// Builds a file's body at `place`. The root takes the attributes of every body that is built right in it.
    fn file(&mut self, file: &MarkupFile, place: Place) {
        let mut scanner = Scanner::new(&file.text, file.path);
        let self_closing = loop {
            match scanner.next(self.diagnostics) {
                Some(Token::Open { tag: Atom::BODY, self_closing }) => break self_closing,
                Some(_) => {}
                None => return,
            }
        };
        let location = scanner.location;
        let template = scanner.attribute(Atom::TEMPLATE).filter(|name| !name.is_empty());
        let inside = template.map_or(place, |name| self.template(&name, location, place));
        if self.new_root == Some(place.parent) {
            self.attributes(place.parent, &scanner);
        }
        if !self_closing {
            self.content(&mut scanner, Some(inside), true);
        }
    }

    /// Builds the rest of the markup at `place`; `None` drops it. `in_file`, it ends with a file's end tags.
    fn content(&mut self, scanner: &mut Scanner, mut place: Option<Place>, in_file: bool) {
        // Markup has about as many nodes as tags. Growing by doubling would take up to three times their room.
        self.dom.nodes.reserve(scanner.tags_left().min(Dom::MAX_NODES));
        let mut open: Vec<OpenTag> = Vec::new();
        while let Some(token) = scanner.next(self.diagnostics) {
            let location = scanner.location;
            match token {
                Token::Text(text) | Token::Raw(text) => {
                    self.text_location.get_or_insert(location);
                    self.has_bracket |= matches!(token, Token::Text(_)) && text.as_bytes().contains(&b'[');
                    match token {
                        Token::Raw(_) => self.text.push_str(&text.replace("\r\n", "\n")),
                        _ => decode_into(&mut self.text, text),
                    }
                }
                Token::Open { tag, self_closing } => {
                    self.finish_text(place, scanner);
                    let inside = place.and_then(|place| self.start_tag(tag, scanner, place));
                    if !self_closing {
                        let outside = std::mem::replace(&mut place, inside);
                        open.push(OpenTag { tag, location, outside, is_answered: false });
                    }
                }
                Token::Close(name) => {
                    self.finish_text(place, scanner);
                    match open.pop() {
                        // In RmlUi an end tag closes the innermost element even if it names another.
                        Some(innermost) => {
                            place = innermost.outside;
                            if innermost.is_answered || !innermost.tag.as_str().eq_ignore_ascii_case(name) {
                                self.report_wrong_end(innermost, &mut open, name, location);
                            }
                        }
                        None if in_file && closes_file(name) => {}
                        None => {
                            self.diagnostics.warning("stray-end-tag", location, format!("`</{name}>` closes nothing"))
                        }
                    }
                }
            }
        }
        self.finish_text(place, scanner);
        if let Some(OpenTag { tag, location, .. }) = open.iter().rfind(|open| !open.is_answered) {
            self.diagnostics.warning("unclosed-tag", *location, format!("`<{tag}>` is never closed; add `</{tag}>`"));
        }
    }

    /// One forgotten end tag shifts all those after it. Only the cause is reported.
    #[cold]
    fn report_wrong_end(&mut self, closed: OpenTag, outer: &mut [OpenTag], name: &str, at: Location) {
        let is_meant = |open: &&mut OpenTag| !open.is_answered && open.tag.as_str().eq_ignore_ascii_case(name);
        let meant = outer.iter_mut().rev().take(Dom::MAX_DEPTH).find(is_meant);
        let is_for_outer = meant.map(|open| open.is_answered = true).is_some() || closes_file(name);
        let OpenTag { tag, location, is_answered, .. } = closed;
        if is_answered {
            return;
        }
        if is_for_outer {
            let message = format!(
                "`<{tag}>` is never closed, so the `</{name}>` of line {} closes it; add `</{tag}>`, or write `<{tag}/>`",
                at.line
            );
            self.diagnostics.warning("unclosed-tag", location, message);
        } else {
            let message = format!("`</{name}>` closes the `<{tag}>` of line {}; write `</{tag}>`", location.line);
            self.diagnostics.warning("mismatched-end-tag", at, message);
        }
    }

    /// White space alone between tags is dropped.
    fn finish_text(&mut self, place: Option<Place>, scanner: &mut Scanner) {
        let has_expressions = std::mem::take(&mut scanner.passed_expression);
        if let (Some(location), Some(place)) = (self.text_location.take(), place)
            && !is_blank(&self.text)
            && self.allowed(self.dom.check_room(), location)
            && let Some(run) = self.dom.append(place.parent, Atom::TEXT_NODE, &self.text, location)
            && (has_expressions || self.has_bracket)
        {
            self.dom.nodes[run].has_expressions = has_expressions;
            self.has_bracket.then(|| self.dom.adopt_sources(run));
        }
        self.has_bracket = false;
        self.text.clear();
    }

    /// Builds what a start tag stands for, and returns where its content goes.
    fn start_tag(&mut self, tag: Atom, scanner: &Scanner, place: Place) -> Option<Place> {
        let location = scanner.location;
        if tag == Atom::TEMPLATE {
            return Some(self.template(&scanner.attribute(Atom::SRC).unwrap_or_default(), location, place));
        }
        let fits = if place.depth < Dom::MAX_DEPTH { self.dom.check_room() } else { Err(DomError::TooDeep) };
        if !self.allowed(fits, location) {
            return None;
        }
        let element = self.dom.append(place.parent, tag, "", location)?;
        self.attributes(element, scanner);
        Some(Place { parent: element, depth: place.depth + 1 })
    }

    fn allowed(&mut self, check: Result<(), DomError>, location: Location) -> bool {
        check.map_err(|error| self.diagnostics.error("too-large", location, error.to_string())).is_ok()
    }

    fn attributes(&mut self, element: NodeId, scanner: &Scanner) {
        let mut has_bracket = false;
        for &(name, mut value) in &scanner.attributes {
            self.dom.has_directions |= name == Atom::DIR;
            if value.bytes().any(|byte| matches!(byte, b'&' | b'\r' | b'[')) {
                has_bracket |= value.contains('[');
                self.value.clear();
                decode_into(&mut self.value, value);
                value = &self.value;
            }
            let Some(node) = self.dom.nodes.get_mut(element) else { return };
            match name {
                Atom::ID => {
                    let id = self.dom.names.get(value);
                    self.dom.replace_id(element, id);
                }
                Atom::CLASS => node.classes = parse_classes(value, &mut self.dom.names),
                _ => node.store_attribute(name, value),
            }
            if name == Atom::STYLE {
                self.dom.on_style_attribute(element, value, self.diagnostics);
            }
        }
        has_bracket.then(|| self.dom.adopt_sources(element));
    }

    /// Builds a template at `place`, and returns where the content that it wraps goes.
    fn template(&mut self, name: &str, location: Location, place: Place) -> Place {
        let Some(template) = self.find_template(name, location, place) else { return place };
        let first = self.dom.children(place.parent).len();
        self.template_depth += 1;
        self.file(&template, place);
        self.template_depth -= 1;

        let dom = &*self.dom;
        let built =
            dom.children(place.parent)[first..].iter().flat_map(|&top| [top].into_iter().chain(dom.descendants(top)));
        let id = Atom::new(&template.content);
        let is_content = |&node: &NodeId| !id.is_empty() && dom.get(node).is_some_and(|node| node.id == id);
        match built.chain([place.parent]).find(is_content) {
            Some(parent) => Place { parent, depth: dom.depth(parent) },
            None if id.is_empty() => place,
            None => {
                let message = format!("the template {name:?} has no element with the id {id:?} to hold content");
                self.diagnostics.warning("no-template-content", Location::of_file(template.path), message);
                place
            }
        }
    }

    fn find_template(&mut self, name: &str, location: Location, place: Place) -> Option<Rc<MarkupFile>> {
        let templates = &self.dom.document(place.parent)?.templates;
        let Some(template) = templates.iter().rfind(|template| template.name == name) else {
            let message = match nearest(name, templates.iter().map(|template| &*template.name)) {
                Some(meant) => format!("no template is named {name:?}; did you mean `{meant}`?"),
                None => format!("no template is named {name:?}; link its file with `<link type=\"text/template\">`"),
            };
            self.diagnostics.error("unknown-template", location, message);
            return None;
        };
        self.expanded_bytes = self.expanded_bytes.saturating_add(template.text.len());
        if self.template_depth == MAX_TEMPLATE_DEPTH || self.expanded_bytes > MAX_EXPANDED_BYTES {
            // A template that uses itself twice would otherwise double at every level up to the limit.
            self.expanded_bytes = usize::MAX;
            let message = format!(
                "templates nest more than {MAX_TEMPLATE_DEPTH} deep or expand past {} MiB; does {name:?} use itself?",
                MAX_EXPANDED_BYTES >> 20
            );
            self.diagnostics.error("too-large", location, message);
            return None;
        }
        Some(template.clone())
    }
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_whitespace())
}

/// Whether this is the end tag of the body or of what encloses it.
fn closes_file(name: &str) -> bool {
    ["body", "rml", "template", "html"].iter().any(|outer| outer.eq_ignore_ascii_case(name))
}
