//! A style sheet, a selector, and the cascade over a few elements.
#![no_main]

use footlight_fuzz::runtime;
use footlight_style::SelectorList;

libfuzzer_sys::fuzz_target!(|text: &str| {
    SelectorList::parse(text).ok();
    let page = b"<rml><head><link type=\"text/rcss\" href=\"a.rcss\"/></head><body><div id=\"a\" class=\"a\"><p/><button/></div></body></rml>";
    let mut ui = runtime(&[("a.rcss", text.as_bytes()), ("a.rml", page)]);
    let document = ui.load("a.rml").unwrap();
    ui.show(document).unwrap();
    ui.update();
});
