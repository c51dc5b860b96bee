//! Stands in for a game's code, so that a document's screens can be clicked through with none.
//!
//! An element with `screen="visible"`, `"hidden"` or `"modal"` is a screen, named by its id. Inline handlers such as
//! `push(map, open_map)` and `pop(close_map)` name a screen, if they take one, and a timeline.

use footlight::{Callback, DocumentId, Result, Runtime, ScreenOptions};

/// Each screen's id and kind.
pub fn list(ui: &Runtime, document: DocumentId) -> Result<Vec<[String; 2]>> {
    let describe = |screen| {
        let attribute = |name| ui.attribute(screen, name).map(Option::unwrap_or_default);
        Ok([attribute("id")?, attribute("screen")?])
    };
    ui.query_selector_all(ui.body(document)?, "[screen][id]")?.into_iter().map(describe).collect()
}

pub fn direct(ui: &mut Runtime, document: DocumentId, motion: &str) -> Result<()> {
    let motion = ui.load_motion_asset(motion)?;
    ui.create_director(document, motion)?;
    for [id, kind] in list(ui, document)? {
        ui.register_screen(document, &id, &id, ScreenOptions { visible: kind == "visible", modal: kind == "modal" })?;
    }
    ui.on_inline_handler(move |ui, handler| call(ui, document, &handler.code));
    Ok(())
}

fn call(ui: &mut Runtime, document: DocumentId, code: &str) -> Result<()> {
    let mut words =
        code.split(|each: char| each.is_whitespace() || "(),;'\"".contains(each)).filter(|word| !word.is_empty());
    let [name, first, second] = std::array::from_fn(|_| words.next().unwrap_or(""));
    match name {
        "push" => ui.push_screen(document, first, second, Callback::NONE),
        "replace" => ui.replace_screen(document, first, second, Callback::NONE),
        "showModal" => ui.show_modal(document, first, second, Callback::NONE),
        "pop" => ui.pop_screen(document, first, Callback::NONE),
        "closeModal" => ui.close_modal(document, first, Callback::NONE),
        _ => return Ok(()),
    }
    .map(drop)
}
