//! The sheets that were parsed last, so that documents which link the same ones share them.

use std::rc::Rc;

use footlight_project::{Diagnostic, Diagnostics};
use footlight_style::{Dialect, StyleSheet};

use crate::SheetSource;

/// How many are kept. A project's common sheets are used by each document, and so never grow old.
const KEPT: usize = 16;

#[derive(Default)]
pub(super) struct ParsedSheets {
    dialect: Dialect,
    /// The one used last is last.
    recent: Vec<Parsed>,
}

struct Parsed {
    source: SheetSource,
    sheet: Rc<StyleSheet>,
    faults: Vec<Diagnostic>,
}

impl ParsedSheets {
    /// The sheet that `source` is. Its faults are reported whether or not it is parsed now.
    pub fn get(&mut self, source: &SheetSource, dialect: &Dialect, diagnostics: &mut Diagnostics) -> Rc<StyleSheet> {
        if self.dialect != *dialect {
            *self = Self { dialect: dialect.clone(), recent: Vec::new() };
        }
        let earlier = self.recent.extract_if(.., |known| known.source.location == source.location).next();
        let is_same =
            |known: &Parsed| known.source == *source && known.source.location.file.resolves_like(source.location.file);
        let parsed = earlier.filter(is_same).unwrap_or_else(|| {
            let mut faults = Diagnostics::default();
            let sheet = Rc::new(StyleSheet::parse_in(&source.text, source.location, &mut faults, dialect));
            Parsed { source: source.clone(), sheet, faults: faults.take() }
        });
        parsed.faults.iter().for_each(|fault| diagnostics.report(fault.clone()));
        let sheet = parsed.sheet.clone();
        self.recent.drain(..(self.recent.len() + 1).saturating_sub(KEPT));
        self.recent.push(parsed);
        sheet
    }
}

#[cfg(test)]
mod tests {
    use footlight_project::{Location, Target};

    use super::*;

    #[test]
    fn a_sheet_is_parsed_again_only_when_its_text_or_the_dialect_changes() {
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
    }
}
