//! What is done about text that can't be shown as it is meant: a spare font is fetched, or else it is reported.
//!
//! Spare fonts are fetched one at a time. Each one that arrives has all text measured again, which shows whether
//! another is needed, so a missing glyph is reported only once none is left.

use std::collections::VecDeque;
use std::task::Poll;

use footlight_project::{Atom, Diagnostics, Location, ProjectPath};
use footlight_text::{Fonts, Shortfall};

use crate::assets::{conclude, read};
use crate::view::View;
use crate::{Result, Runtime};

#[derive(Default)]
pub(crate) struct SpareFonts {
    offered: Vec<ProjectPath>,
    /// Those of them that have not been read.
    unread: VecDeque<ProjectPath>,
    /// Whether the first of those is wanted.
    is_needed: bool,
    /// The characters to report if none has them.
    awaited: Vec<(Location, char)>,
}

impl View {
    /// Takes in what was wrong with the text that was just laid out or painted. Says whether a font was added for it.
    pub fn notice_shortfalls(&mut self) -> bool {
        for (node, Shortfall { missing, lacking }) in self.layout.take_shortfalls() {
            let location = self.location(node);
            if let Some(feature) = lacking {
                self.diagnostics.report(self.dom.target().refuse(feature, location));
            }
            self.spare_fonts.is_needed |= missing.is_some();
            let awaited = &mut self.spare_fonts.awaited;
            let is_new = |new: &_| awaited.last() != Some(new) && awaited.len() < Diagnostics::LIMIT;
            awaited.extend(missing.map(|character| (location, character)).filter(is_new));
        }
        // That of decorators and immediate mode, which no node answers for.
        self.spare_fonts.is_needed |= self.fonts.take_shortfall().is_some_and(|other| other.missing.is_some());
        self.advance_spare_fonts()
    }

    /// Says whether a font was added, so that text must be laid out again.
    pub fn advance_spare_fonts(&mut self) -> bool {
        while let Some(&path) = self.spare_fonts.unread.front().filter(|_| self.spare_fonts.is_needed) {
            let Poll::Ready(file) = read(self, path) else {
                if self.read_wanted() {
                    continue;
                }
                return false;
            };
            self.spare_fonts.unread.pop_front();
            let added = file.and_then(|bytes| self.add_font(&bytes, true, path));
            if matches!(conclude(self, path, added), Poll::Ready(Ok(()))) {
                self.spare_fonts.is_needed = false;
                self.spare_fonts.awaited.clear();
                return true;
            }
        }
        self.spare_fonts.is_needed = false;
        for (location, character) in self.spare_fonts.awaited.drain(..) {
            let code = u32::from(character);
            let message = format!("no font has `{character}` (U+{code:04X}); load a fallback font that does");
            self.diagnostics.warning("missing-glyph", location, message);
        }
        false
    }
}

/// Fonts that stand in for others.
impl Runtime {
    /// Names a fallback font that is fetched only once some text has a character that no loaded font has. Several
    /// are tried in order. A failure is a diagnostic.
    pub fn load_font_when_needed(&mut self, path: &str) -> Result<()> {
        let (path, spare) = (ProjectPath::new(path)?, &mut self.view.spare_fonts);
        if !spare.offered.contains(&path) {
            spare.offered.push(path);
            spare.unread.push_back(path);
            self.view.change_fonts(Fonts::renew);
        }
        Ok(())
    }

    /// Shows in `family` the text whose own family or italic has no face, which RmlUi would leave out. `""` ends that.
    pub fn set_substitute_font(&mut self, family: &str) {
        self.view.change_fonts(|fonts| fonts.set_substitute(Atom::new(family)));
    }

    /// The families that the substitute has stood in for since fonts last changed, in lower case and sorted.
    pub fn substituted_fonts(&mut self) -> Vec<&'static str> {
        self.restyle();
        let mut families: Vec<_> = self.view.fonts.substituted().into_iter().map(Atom::as_str).collect();
        families.sort_unstable();
        families.dedup();
        families
    }
}
