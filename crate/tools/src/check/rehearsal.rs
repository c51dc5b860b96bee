//! Showing one document to a runtime, and keeping those of its diagnostics that are true with any game behind it.

use footlight::{Diagnostic, DocumentId, FrameTime, ProjectPath, Result, Runtime, Severity};
use footlight_prototype::Prototype;

use crate::survey::is_about_a_file;

/// These tell of the data that stands in for the game's.
const ABOUT_DATA: [&str; 7] = [
    "binding-refused",
    "missing-callback",
    "missing-model",
    "missing-transform",
    "missing-value",
    "missing-variable",
    "transform-failed",
];

/// What styling, binding and laying out the document at `path` reports.
pub(super) fn rehearse(ui: &mut Runtime, prototype: &Prototype, path: ProjectPath) -> Vec<Diagnostic> {
    // A document that fails to load has said why in a diagnostic.
    prototype.show(ui, path.as_str()).ok();
    ui.update();
    let documents: Vec<_> = prototype.shown(ui).into_iter().map(|(_, document)| document).collect();
    if documents.iter().any(|&document| has_several_lotties(ui, document).unwrap_or(false)) {
        // Only a painted frame knows how many play in view.
        ui.begin_frame(FrameTime::Fixed(0.0));
        ui.complete_frame();
    }
    let mut diagnostics = take_diagnostics(ui);

    documents.iter().for_each(|&document| _ = reveal(ui, document));
    ui.update();
    let current = ui.language().to_owned();
    let others: Vec<_> = ui.languages().filter(|&language| language != current).map(String::from).collect();
    for language in others.iter().chain(others.first().map(|_| &current)) {
        ui.set_language(language).ok();
        ui.update();
    }
    diagnostics.extend(take_diagnostics(ui).into_iter().filter(|own| own.code != "no-box"));
    diagnostics
}

fn has_several_lotties(ui: &Runtime, document: DocumentId) -> Result<bool> {
    Ok(ui.query_selector_all(ui.body(document)?, "lottie")?.len() > 1)
}

/// Shows what is hidden for now, such as the other screens, so that their text is set too.
fn reveal(ui: &mut Runtime, document: DocumentId) -> Result<()> {
    let mut hidden = ui.query_selector_all(ui.body(document)?, "*")?;
    hidden.retain(|&element| ui.style(element, "display").is_ok_and(|display| display.as_deref() == Some("none")));
    hidden.into_iter().try_for_each(|element| ui.set_style(element, "display", "block"))
}

/// The runtime's diagnostics, less those about data, and those about files, which the survey reports more exactly.
pub(super) fn take_diagnostics(ui: &mut Runtime) -> Vec<Diagnostic> {
    let mut diagnostics = ui.take_diagnostics();
    diagnostics.retain(|own| !is_about_a_file(own) && own.code != "unknown-sprite" && !ABOUT_DATA.contains(&own.code));
    // A game can bring shaders of its own.
    diagnostics
        .iter_mut()
        .filter(|own| own.code == Diagnostic::UNSUPPORTED)
        .for_each(|own| own.severity = Severity::Warning);
    diagnostics
}
