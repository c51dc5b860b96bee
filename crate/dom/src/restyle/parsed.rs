//! The sheets that documents are using, so that another document which links the same ones shares them.
//!
//! A sheet goes with the last document that uses it, and a reload parses its own anew.

use std::rc::{Rc, Weak};

use footlight_project::{Diagnostic, Diagnostics, ProjectPath};
use footlight_style::{Dialect, StyleSheet};

use crate::{Dom, SheetSource};

#[derive(Default)]
pub(super) struct ParsedSheets {
    dialect: Dialect,
    in_use: Vec<Parsed>,
}

struct Parsed {
    source: SheetSource,
    sheet: Weak<StyleSheet>,
    faults: Vec<Diagnostic>,
}

impl Dom {
    /// Has the sheets in a file parsed again when they are next needed, even if they read the same.
    pub fn forget_sheets(&mut self, file: ProjectPath) {
        self.restyler.parsed.in_use.retain(|known| known.source.location.file != file);
    }
}

impl ParsedSheets {
    /// The sheet that `source` is. Its faults are reported whether or not it is parsed now.
    pub fn get(&mut self, source: &SheetSource, dialect: &Dialect, diagnostics: &mut Diagnostics) -> Rc<StyleSheet> {
        if self.dialect != *dialect {
            *self = Self { dialect: dialect.clone(), in_use: Vec::new() };
        }
        self.in_use.retain(|known| known.sheet.strong_count() > 0);
        let earlier = self.in_use.extract_if(.., |known| known.source.location == source.location).next();
        let is_same =
            |known: &Parsed| known.source == *source && known.source.location.file.resolves_like(source.location.file);
        let known = earlier.filter(is_same).and_then(|known| Some((known.sheet.upgrade()?, known.faults)));
        let (sheet, faults) = known.unwrap_or_else(|| {
            let mut faults = Diagnostics::default();
            (Rc::new(StyleSheet::parse_in(&source.text, source.location, &mut faults, dialect)), faults.take())
        });
        faults.iter().for_each(|fault| diagnostics.report(fault.clone()));
        self.in_use.push(Parsed { source: source.clone(), sheet: Rc::downgrade(&sheet), faults });
        sheet
    }
}

#[cfg(test)]
mod tests {
    use footlight_project::{Location, Target};

    use super::*;

    #[test]
    fn a_sheet_is_parsed_again_when_its_text_or_the_dialect_changes_and_is_not_kept_unused() {
        let mut sheets = ParsedSheets::default();
        let mut get = |text: &str, target: Target| {
            let (source, mut faults) =
                (SheetSource { text: text.into(), location: Location::default() }, Diagnostics::default());
            let sheet = sheets.get(&source, &target.into(), &mut faults);
            assert_eq!(faults.take().len(), 1);
            sheet
        };
        let (a, b) = ("a { x: 1 }", "b { x: 1 }");
        let got =
            [get(a, Target::Footlight), get(a, Target::Footlight), get(b, Target::Footlight), get(b, Target::RmlUi62)];
        assert_eq!([0, 1, 2].map(|index| Rc::ptr_eq(&got[index], &got[index + 1])), [true, false, false]);
        let last = Rc::downgrade(&got[3]);
        drop(got);
        assert!(last.upgrade().is_none());
    }
}
