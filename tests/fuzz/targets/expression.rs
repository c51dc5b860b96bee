//! A binding expression, as a view and as the assignment of an event.
#![no_main]

use footlight_fuzz::runtime;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = text.replace('"', "&quot;");
    let page = format!(
        r#"<rml><body data-model="game" data-attr-title="{text}" data-event-click="{text}"><p data-for="{text}">{{{{{text}}}}}</p></body></rml>"#
    );
    let mut ui = runtime(&[("a.rml", page.as_bytes())]);
    if let Ok(body) = ui.load("a.rml").and_then(|document| ui.body(document)) {
        ui.update();
        ui.click(body).ok();
        ui.update();
    }
});
