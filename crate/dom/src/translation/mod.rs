//! Keeps the texts and attributes that markup wrote with tokens in the language in use.
//!
//! Such a node holds its translation as its ordinary text or attribute, and the *source* beside it. Only markup gives
//! a source, and setting the text or attribute drops it, so nothing that a game or a player enters is translated.

mod tables;

use compact_str::CompactString;
use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostic, Diagnostics, Location};

pub(crate) use self::tables::may_hold_token;
pub use self::tables::{Table, Translations, VALUE_MARKS};
use crate::{Dom, DomError, Node};

/// The attributes that are read out or shown. So is a button's `value`.
const TRANSLATED_ATTRIBUTES: [&str; 5] = ["alt", "aria-description", "aria-label", "placeholder", "title"];

/// Each source, with the attribute that it is for or [`Atom::TEXT_NODE`].
pub(crate) type Sources = Vec<(Atom, CompactString)>;

#[derive(Default)]
pub(crate) struct Translator {
    tables: Translations,
    /// The keys that the language was found to lack, as warnings.
    lacking: Diagnostics,
}

impl Node {
    pub(crate) fn sources(&self) -> &[(Atom, CompactString)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.sources)
    }

    /// What markup wrote for an attribute, or with [`Atom::TEXT_NODE`] for the text, if that may hold tokens.
    pub fn source(&self, name: Atom) -> Option<&str> {
        self.sources().iter().find(|(own, _)| *own == name).map(|(_, source)| source.as_str())
    }

    #[inline]
    pub(crate) fn drop_source(&mut self, name: Atom) {
        if let Some(extras) = &mut self.extras {
            extras.sources.retain(|(own, _)| *own != name);
        }
    }
}

impl Dom {
    /// The tables, and the language in use.
    pub fn translations(&self) -> &Translations {
        &self.translator.tables
    }

    /// Changes the tables or the language. Only what then reads differently is rewritten, in place.
    pub fn set_translations(&mut self, translations: Translations) {
        let was_right_to_left = std::mem::replace(&mut self.translator.tables, translations).is_right_to_left();
        let translated = self.nodes.iter().filter(|(_, node)| !node.sources().is_empty()).map(|(id, _)| id);
        for id in translated.collect::<Vec<_>>() {
            self.translate(id);
        }
        for root in self.roots().collect::<Vec<_>>() {
            self.translate_document(root, was_right_to_left);
        }
    }

    /// The warnings of missing keys since the last call.
    pub fn take_missing_translations(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.translator.lacking).take()
    }

    /// Rewrites a run of text from a source in which [`VALUE_MARKS`] enclose what bindings gave.
    pub fn set_run_source(&mut self, run: NodeId, source: &str) -> Result<(), DomError> {
        let node = self.nodes.get_mut(run).filter(|node| node.is_text()).ok_or(DomError::Stale)?;
        node.has_expressions = false;
        node.extras_mut().sources = vec![(Atom::TEXT_NODE, source.into())];
        self.translate(run);
        Ok(())
    }

    /// Takes what markup has just written in a node for its sources, and translates them.
    #[cold]
    pub(crate) fn adopt_sources(&mut self, id: NodeId) -> Option<()> {
        let node = self.get(id)?;
        let is_button =
            node.tag == Atom::INPUT && matches!(node.attribute(Atom::TYPE).as_deref(), Some("submit" | "button"));
        let is_shown =
            |name: Atom| TRANSLATED_ATTRIBUTES.contains(&name.as_str()) || (name == Atom::VALUE && is_button);
        let text = (!self.holds_source(node.parent.unwrap_or(id))).then_some((Atom::TEXT_NODE, node.text()));
        let written = node.plain_attributes().filter(|&(name, _)| is_shown(name)).chain(text);
        let sources: Sources =
            written.filter(|(_, text)| may_hold_token(text)).map(|(name, text)| (name, text.into())).collect();
        if !sources.is_empty() {
            self.nodes.get_mut(id)?.extras_mut().sources = sources;
            self.translate(id);
        }
        Some(())
    }

    pub(crate) fn translate(&mut self, id: NodeId) -> Option<()> {
        let node = self.nodes.get_mut(id)?;
        // Out of the way meanwhile, since rewriting drops a source.
        let sources = std::mem::take(&mut node.extras_mut().sources);
        let (location, has_expressions) = (node.location, node.has_expressions);
        for (name, source) in &sources {
            let shown = self.translator.translate(source, location);
            _ = match *name {
                Atom::TEXT_NODE => self.set_run(id, &shown),
                name => self.set_attribute(id, name, &shown, &mut Diagnostics::default()),
            };
        }
        let node = self.nodes.get_mut(id)?;
        (node.extras_mut().sources, node.has_expressions) = (sources, has_expressions);
        Some(())
    }

    /// Translates the title, and tells style sheets the language through the body's `lang` and `dir`.
    pub(crate) fn translate_document(&mut self, root: NodeId, was_right_to_left: bool) -> Option<()> {
        let (document, tables) = (self.documents.get_mut(&root)?, &self.translator.tables);
        let (language, is_right_to_left) = (tables.language().to_owned(), tables.is_right_to_left());
        document.title = self.translator.translate(&document.written_title, Location::of_file(document.path));
        let unheard = &mut Diagnostics::default();
        if !language.is_empty() {
            self.set_attribute(root, Atom::LANG, &language, unheard).ok()?;
        }
        if is_right_to_left || was_right_to_left {
            self.set_attribute(root, Atom::DIR, if is_right_to_left { "rtl" } else { "ltr" }, unheard).ok()?;
        }
        Some(())
    }
}

impl Translator {
    fn translate(&mut self, source: &str, location: Location) -> String {
        // Until its bindings are filled in, what looks like a key may be an index: `{{ bag[slot] }}`.
        if source.contains("{{") && !source.contains(VALUE_MARKS) {
            return self.tables.translate(source, &mut |_| {});
        }
        self.tables.translate(source, &mut |key| {
            let message = format!("the table for `{}` has no string for `{key}`", self.tables.language());
            self.lacking.warning("missing-translation", location, message);
        })
    }
}
