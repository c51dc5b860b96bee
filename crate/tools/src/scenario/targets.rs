//! Finding what a step names. A target is an id, or else a selector.

use footlight::{DocumentId, ElementId, Runtime};

use super::player::Result;

/// The documents that show, the front one first.
pub(super) fn shown(ui: &Runtime) -> Vec<DocumentId> {
    ui.documents().into_iter().rev().filter(|&document| ui.is_visible(document) == Ok(true)).collect()
}

/// The front-most document that has a screen of this name.
pub(super) fn with_screen(ui: &Runtime, screen: &str) -> Result<DocumentId> {
    let found = ui.documents().into_iter().rfind(|&document| ui.screen_state(document, screen).is_ok());
    Ok(found.ok_or_else(|| format!("there is no screen {screen:?}; footlight.json names a document's screens"))?)
}

/// Every element that `target` names in these documents.
pub(super) fn find_all(ui: &Runtime, documents: &[DocumentId], target: &str) -> Result<Vec<ElementId>> {
    let mut found = Vec::from_iter(documents.iter().filter_map(|&document| ui.element(document, target).ok()));
    if found.is_empty() {
        let cause = |error| format!("no element has the id `{target}`, and it is no selector: {error}");
        for &document in documents {
            found.extend(ui.select_all(document, target).map_err(cause)?);
        }
    }
    Ok(found)
}

/// The first displayed element that `target` names, or else the first.
pub(super) fn look_for(ui: &mut Runtime, target: &str) -> Result<Option<ElementId>> {
    let all = find_all(ui, &shown(ui), target)?;
    let displayed = all.iter().find(|&&element| all.len() == 1 || ui.is_displayed(element) == Ok(true));
    Ok(displayed.or(all.first()).copied())
}

pub(super) fn find(ui: &mut Runtime, target: &str) -> Result<ElementId> {
    Ok(look_for(ui, target)?.ok_or_else(|| missing(target))?)
}

pub(super) fn missing(target: &str) -> String {
    format!("no element has the id or matches the selector `{target}`")
}

/// An element and those around it, from the inside out.
pub(super) fn outwards(ui: &Runtime, element: ElementId) -> impl Iterator<Item = ElementId> {
    std::iter::successors(Some(element), |&inner| ui.parent(inner).ok().flatten())
}

/// An element as a person would know it: `button#play.big (menu.rml:12:5)`.
pub(super) fn describe(ui: &Runtime, element: ElementId) -> String {
    let mut text = ui.tag(element).unwrap_or("an element that is gone").to_owned();
    for (attribute, mark) in [("id", '#'), ("class", '.')] {
        for name in ui.attribute(element, attribute).ok().flatten().unwrap_or_default().split_whitespace() {
            text.extend([mark].into_iter().chain(name.chars()));
        }
    }
    let place = ui.written_at(element);
    if place.line == 0 { text } else { format!("{text} ({place})") }
}
