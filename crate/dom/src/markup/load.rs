//! Gathering the files of one document, without ever waiting for one.
//!
//! Each poll asks for every file that can be known of so far, so the host fetches them side by side. Only the
//! document itself is essential: a missing sheet or template is reported, and the load goes on.

use std::rc::Rc;
use std::task::{Poll, ready};

use footlight_project::{
    Diagnostic, Diagnostics, FileState, Files, Hui, Location, ProjectPath, check_text, decode_text,
};
use rustc_hash::FxHashMap;

use super::head::{Link, MarkupFile, Sheet, SheetSource};

/// The size of the largest document, template or style sheet.
const MAX_TEXT_BYTES: usize = 16 << 20;
/// The most templates that one document links, with those that they link.
const MAX_TEMPLATES: usize = 256;

/// A document on its way from a path to [`Dom::create_document`](crate::Dom::create_document).
#[derive(Debug)]
pub struct DocumentLoad {
    path: ProjectPath,
    hui: Option<Hui>,
    /// Markup that has arrived, so that each head is read once however often this is polled.
    markup: FxHashMap<ProjectPath, Rc<MarkupFile>>,
    requested: Vec<ProjectPath>,
    pub(super) gathered: Option<Gathered>,
}

/// All that building a document takes.
#[derive(Debug)]
pub(super) struct Gathered {
    pub(super) document: Rc<MarkupFile>,
    pub(super) templates: Vec<Rc<MarkupFile>>,
    /// The templates' sheets and then the document's, so that the document's win.
    pub(super) sheets: Vec<SheetSource>,
}

impl DocumentLoad {
    /// Starts on a `.rml` or a `.hui`.
    pub fn new(path: ProjectPath) -> Self {
        Self { path, hui: None, markup: FxHashMap::default(), requested: Vec::new(), gathered: None }
    }

    /// Goes as far as the files that have arrived allow, and asks `files` for the rest.
    pub fn poll(&mut self, files: &mut Files, diagnostics: &mut Diagnostics) -> Poll<Result<(), Diagnostic>> {
        if self.gathered.is_none() {
            self.gathered = Some(ready!(self.gather(files, diagnostics))?);
        }
        Poll::Ready(Ok(()))
    }

    /// Whether the path was that of a `.hui`.
    pub fn is_hui(&self) -> bool {
        self.path.has_extension("hui")
    }

    /// The fonts that a `.hui` names, as soon as it has arrived. The caller loads them.
    pub fn fonts(&self) -> &[ProjectPath] {
        self.hui.as_ref().map_or(&[], |hui| &hui.fonts)
    }

    /// Every file asked for so far: those that a reload should [`forget`](Files::forget) first.
    pub fn files(&self) -> &[ProjectPath] {
        &self.requested
    }

    /// The style sheets, weakest first, once all has been gathered.
    pub fn sheets(&self) -> &[SheetSource] {
        self.gathered.as_ref().map_or(&[], |gathered| &gathered.sheets)
    }

    /// Whether `path` is the document or one of its templates.
    pub fn is_markup(&self, path: ProjectPath) -> bool {
        self.markup.contains_key(&path)
    }

    /// Whether both have gathered the same document and templates, to the letter.
    pub fn has_markup_of(&self, other: &Self) -> bool {
        let is_same =
            |(path, file): (_, &Rc<MarkupFile>)| other.markup.get(path).is_some_and(|it| it.text == file.text);
        self.markup.len() == other.markup.len() && self.markup.iter().all(is_same)
    }

    /// What builds the same elements, with no rules.
    pub fn without_sheets(&self) -> Self {
        let markup = |Gathered { document, templates, .. }: &Gathered| Gathered {
            document: document.clone(),
            templates: templates.clone(),
            sheets: Vec::new(),
        };
        Self { gathered: self.gathered.as_ref().map(markup), ..Self::new(self.path) }
    }

    fn gather(&mut self, files: &mut Files, diagnostics: &mut Diagnostics) -> Poll<Result<Gathered, Diagnostic>> {
        let mut link = Link { path: self.path, location: Location::of_file(self.path) };
        if self.is_hui() && self.hui.is_none() {
            self.hui = Some(Hui::parse(self.path, &ready!(self.bytes(link, files, diagnostics))?, diagnostics)?);
        }
        link.path = self.hui.as_ref().map_or(self.path, |hui| hui.document);
        let document = ready!(self.markup(link, files, diagnostics))?;

        let mut complete = true;
        let mut templates = Vec::new();
        let mut links = document.templates.clone();
        let mut next = 0;
        while let Some(&link) = links.get(next) {
            if next == MAX_TEMPLATES {
                let message = format!("a document can link at most {MAX_TEMPLATES} templates");
                diagnostics.error("too-many-templates", link.location, message);
                break;
            }
            next += 1;
            if let Some(template) = arrived(self.markup(link, files, diagnostics), &mut complete, diagnostics) {
                let known = |nested: &Link| links.iter().any(|link| link.path == nested.path);
                let nested: Vec<_> = template.templates.iter().copied().filter(|nested| !known(nested)).collect();
                links.extend(nested);
                templates.push(template);
            }
        }

        let mut sheets = Vec::new();
        for sheet in templates.iter().chain([&document]).flat_map(|file| &file.sheets) {
            sheets.extend(match *sheet {
                Sheet::Inline(ref source) => Some(source.clone()),
                Sheet::Linked(link) => {
                    arrived(self.bytes(link, files, diagnostics), &mut complete, diagnostics).map(|bytes| SheetSource {
                        text: decode_text(&bytes).into(),
                        location: Location::new(link.path, 1, 1),
                    })
                }
            });
        }
        if complete { Poll::Ready(Ok(Gathered { document, templates, sheets })) } else { Poll::Pending }
    }

    fn markup(
        &mut self,
        link: Link,
        files: &mut Files,
        diagnostics: &mut Diagnostics,
    ) -> Poll<Result<Rc<MarkupFile>, Diagnostic>> {
        if let Some(file) = self.markup.get(&link.path) {
            return Poll::Ready(Ok(file.clone()));
        }
        let bytes = ready!(self.bytes(link, files, diagnostics))?;
        let file = Rc::new(MarkupFile::read(link.path, decode_text(&bytes).into(), diagnostics));
        if file.body.is_none() {
            return Poll::Ready(Err(Diagnostic::error(
                "no-body",
                Location::of_file(link.path),
                "there is no `<body>`",
            )));
        }
        self.markup.insert(link.path, file.clone());
        Poll::Ready(Ok(file))
    }

    fn bytes(
        &mut self,
        link: Link,
        files: &mut Files,
        diagnostics: &mut Diagnostics,
    ) -> Poll<Result<Rc<[u8]>, Diagnostic>> {
        if !self.requested.contains(&link.path) {
            self.requested.push(link.path);
        }
        let cause = match files.get(link.path) {
            FileState::Pending => return Poll::Pending,
            FileState::Ready(bytes) if bytes.len() <= MAX_TEXT_BYTES => {
                return Poll::Ready(check_text(link.path, &bytes, diagnostics).map(|()| bytes));
            }
            FileState::Ready(_) => format!("the file is larger than {} MiB", MAX_TEXT_BYTES >> 20),
            FileState::Failed(error) => error.to_string(),
        };
        let message = format!("can't read `{}`: {cause}", link.path);
        Poll::Ready(Err(Diagnostic::error("unreadable-file", link.location, message)))
    }
}

/// A file that the document can do without: its failure is reported, and its absence clears `complete`.
fn arrived<T>(file: Poll<Result<T, Diagnostic>>, complete: &mut bool, diagnostics: &mut Diagnostics) -> Option<T> {
    *complete &= file.is_ready();
    let Poll::Ready(file) = file else { return None };
    file.map_err(|failure| diagnostics.report(failure)).ok()
}
