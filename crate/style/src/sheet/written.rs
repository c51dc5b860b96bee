//! Rules as their author wrote them, for an inspector. A parsed rule keeps only where it starts, and is read again.

use footlight_project::{Diagnostics, Location};

use crate::syntax::Scanner;

/// Where a rule is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RulePlace {
    /// Which of the sheets that its [`RuleSet`](super::RuleSet) was made of.
    pub sheet: usize,
    /// The byte offsets of the `@media` rule around it, and of itself.
    pub(super) media: Option<usize>,
    pub(super) rule: usize,
}

/// The text of a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenRule {
    /// All its selectors.
    pub selector: String,
    /// The head of the `@media` rule around it, or nothing.
    pub media: String,
    /// Where it starts.
    pub location: Location,
    /// Each name and value, with where it is.
    pub declarations: Vec<(String, String, Location)>,
}

impl WrittenRule {
    /// Reads the rule at `place` in its sheet's `text`, which begins at `start`.
    pub fn read(place: RulePlace, text: &str, start: Location) -> Self {
        let unheard = &mut Diagnostics::default();
        let mut scanner = Scanner::new(text, start, unheard);
        let mut head = |offset| {
            scanner.move_to(offset);
            scanner.statement().0.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
        };
        let (media, selector) = (place.media.map(&mut head).unwrap_or_default(), head(place.rule));
        Self { selector, media, location: scanner.location(), declarations: declarations(&mut scanner) }
    }

    /// Reads a `style` attribute, which is at `location`.
    pub fn inline(text: &str, location: Location) -> Self {
        let mut declarations = declarations(&mut Scanner::new(text, location, &mut Diagnostics::default()));
        declarations.iter_mut().for_each(|declaration| declaration.2 = location);
        Self { location, declarations, ..Self::default() }
    }
}

fn declarations(scanner: &mut Scanner) -> Vec<(String, String, Location)> {
    let mut found = Vec::new();
    loop {
        let (text, end) = scanner.statement();
        if let Some((name, value)) = text.split_once(':').filter(|_| end != Some(b'{')) {
            found.push((name.trim_ascii().into(), value.trim_ascii().into(), scanner.location()));
        }
        if end != Some(b';') {
            return found;
        }
    }
}
