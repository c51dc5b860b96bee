//! What a document or template says before its body: its title, style sheets, templates and scripts.

use std::rc::Rc;

use footlight_project::{Atom, Diagnostics, Location, ProjectPath};

use super::entity::decode_into;
use super::scan::{Scanner, Token};

/// The text of one style sheet, linked or inline.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetSource {
    /// The RCSS.
    pub text: Rc<str>,
    /// Where that text begins. References in it are relative to this file.
    pub location: Location,
}

/// A `<script>` in a head.
#[derive(Clone, Debug, PartialEq)]
pub enum Script {
    /// The file that its `src` names.
    Linked(ProjectPath),
    /// Its content, and where that begins.
    Inline(String, Location),
}

/// A file that a head names, and where it does so.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) path: ProjectPath,
    pub(super) location: Location,
}

/// A style sheet as a head gives it.
#[derive(Debug)]
pub(super) enum Sheet {
    Linked(Link),
    Inline(SheetSource),
}

/// A document or a template, with its head read. Its body is scanned each time it is built.
#[derive(Debug, Default)]
pub(crate) struct MarkupFile {
    pub(super) path: ProjectPath,
    pub(super) text: String,
    /// A template's name, and the id of the element that takes what is put into it.
    pub(super) name: String,
    pub(super) content: String,
    pub(super) title: String,
    pub(super) sheets: Vec<Sheet>,
    pub(super) templates: Vec<Link>,
    pub(super) scripts: Vec<Script>,
    /// Where its `<body>` is.
    pub(super) body: Option<Location>,
}

impl MarkupFile {
    /// Reads `text` up to its `<body>`.
    pub(super) fn read(path: ProjectPath, text: String, diagnostics: &mut Diagnostics) -> Self {
        let mut file = Self { path, ..Self::default() };
        let mut scanner = Scanner::new(&text, path);
        let mut inside = Atom::EMPTY;
        while let Some(token) = scanner.next(diagnostics) {
            let location = scanner.location;
            match (token, inside) {
                (Token::Open { tag: Atom::BODY, .. }, _) => {
                    file.body = Some(location);
                    break;
                }
                (Token::Open { tag, self_closing }, _) => {
                    file.read_tag(tag, &scanner, diagnostics);
                    inside = if self_closing { Atom::EMPTY } else { tag };
                }
                (Token::Close(_), _) => inside = Atom::EMPTY,
                (Token::Text(text), Atom::TITLE) => decode_into(&mut file.title, text),
                (Token::Raw(text), Atom::TITLE) => file.title.push_str(text),
                (Token::Raw(text), Atom::STYLE) => {
                    file.sheets.push(Sheet::Inline(SheetSource { text: text.into(), location }));
                }
                (Token::Raw(text), Atom::SCRIPT) if !text.trim_ascii().is_empty() => {
                    file.scripts.push(Script::Inline(text.into(), location));
                }
                _ => {}
            }
        }
        Self { text, ..file }
    }

    fn read_tag(&mut self, tag: Atom, scanner: &Scanner, diagnostics: &mut Diagnostics) {
        let location = scanner.location;
        let attribute = |name| scanner.attribute(name).unwrap_or_default();
        let link = |name, diagnostics: &mut Diagnostics| {
            let path = location.file.resolve(&attribute(name));
            let path =
                path.inspect_err(|error| diagnostics.error("refused-path", location, format!("`{name}`: {error}")));
            path.ok().map(|path| Link { path, location })
        };
        match tag {
            Atom::TEMPLATE => (self.name, self.content) = (attribute(Atom::NAME), attribute(Atom::CONTENT)),
            Atom::SCRIPT if scanner.attribute(Atom::SRC).is_some() => {
                self.scripts.extend(link(Atom::SRC, diagnostics).map(|link| Script::Linked(link.path)));
            }
            Atom::LINK => match attribute(Atom::TYPE).to_ascii_lowercase().as_str() {
                "text/rcss" | "text/css" => self.sheets.extend(link(Atom::HREF, diagnostics).map(Sheet::Linked)),
                "text/template" => self.templates.extend(link(Atom::HREF, diagnostics)),
                // Such as `rel="help"`: a note for people and tools, which names nothing to load.
                "" if !matches!(attribute(Atom::REL).as_str(), "" | "stylesheet") => {}
                other => {
                    let message = format!("a link's `type` must be \"text/rcss\" or \"text/template\", not {other:?}");
                    diagnostics.warning("unknown-link-type", location, message);
                }
            },
            Atom::RML | Atom::HEAD | Atom::TITLE | Atom::META | Atom::STYLE | Atom::SCRIPT => {}
            _ => diagnostics.warning("outside-body", location, format!("`<{tag}>` is ignored before `<body>`")),
        }
    }
}
