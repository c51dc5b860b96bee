//! A page with a style sheet and a clock, for the tests of restyling and animation.

use footlight_project::Atom;
use footlight_text::Fonts;

use crate::Page;

impl Page {
    /// Loaded and styled, with no changes waiting.
    pub fn styled(sheet: &str, body: &str) -> Self {
        let text = format!("<rml><head><style>{sheet}</style></head><body id='body'>{body}</body></rml>");
        let mut page = Self::load(&[("page.rml", &text)]).unwrap();
        page.restyle();
        page.changes();
        page
    }

    /// Returns how many elements were restyled.
    pub fn restyle(&mut self) -> usize {
        self.dom.update_style(&Fonts::default(), &mut self.diagnostics)
    }

    /// Runs the animation and style phases of a frame at `time`.
    pub fn frame(&mut self, time: f64) -> usize {
        self.dom.advance_animations(time);
        self.restyle()
    }

    pub fn switch(&mut self, id: &str, class: &str, enabled: bool) -> usize {
        self.dom.set_class(self.id(id), Atom::new(class), enabled).unwrap();
        self.restyle()
    }

    pub fn get(&self, id: &str, property: &str) -> String {
        self.dom.property(self.id(id), property).unwrap()
    }

    /// The computed width in pixels, with percentages of 1000.
    pub fn width(&self, id: &str) -> f32 {
        (self.dom.style(self.id(id)).layout.width.resolve(1000.0).unwrap() * 100.0).round() / 100.0
    }
}
