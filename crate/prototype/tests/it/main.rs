//! Projects in memory, opened and played as a host would.

#![allow(clippy::unwrap_used)]

mod changes;
mod flows;
mod format;
mod invented_data;
mod opening;

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use footlight::project::MemoryFiles;
use footlight::{Button, ElementId, FileError, FrameTime, Input, Key, ProjectPath, Runtime, Source, Value};
use footlight_prototype::{Prototype, WithHostFonts};

const STYLE: &str = "body { width: 100%; height: 100%; font-family: Open Sans; } div, button, p { display: block; }
    button { width: 100px; height: 40px; }";

fn page(style: &str, body: &str) -> String {
    format!(r#"<rml><head><style>{STYLE}{style}</style></head><body data-model="game">{body}</body></rml>"#)
}

fn path(name: &str) -> ProjectPath {
    ProjectPath::new(name).unwrap()
}

/// Files that a test can change.
#[derive(Clone, Default)]
struct Disk(Rc<RefCell<MemoryFiles>>);

impl Disk {
    fn with(files: &[(&str, &str)]) -> Self {
        let disk = Self::default();
        files.iter().for_each(|(name, content)| disk.write(name, content));
        disk
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        self.0.borrow_mut().insert(path(name), content.as_ref());
    }
}

impl Source for Disk {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        self.0.borrow().read(path)
    }

    fn list(&self) -> Option<Vec<ProjectPath>> {
        self.0.borrow().list()
    }
}

struct Open {
    ui: Runtime,
    prototype: Prototype,
    disk: Disk,
}

impl Open {
    fn at(opened: &str, disk: Disk) -> Self {
        let mut ui = Runtime::new();
        ui.set_source(WithHostFonts(disk.clone()));
        let prototype = Prototype::open(&mut ui, opened, None).unwrap();
        Self { ui, prototype, disk }
    }

    fn new(files: &[(&str, &str)]) -> Self {
        let mut open = Self::at("", Disk::with(files));
        assert_eq!(open.prototype.status(), Poll::Ready(Ok(())));
        open.run(0.1);
        open
    }

    fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * 10.0).round() as usize {
            self.ui.begin_frame(FrameTime::Fixed(0.1));
            self.ui.complete_frame();
        }
    }

    fn save(&mut self, name: &str, content: &str) {
        self.disk.write(name, content);
        self.prototype.files_changed(&mut self.ui, &[path(name)], None).unwrap();
        self.run(0.1);
    }

    fn shown(&self) -> Vec<&'static str> {
        self.prototype.shown(&self.ui).iter().map(|(path, _)| path.as_str()).collect()
    }

    fn screens(&self) -> Vec<String> {
        self.ui.screen_stack(self.prototype.shown(&self.ui).last().unwrap().1).unwrap()
    }

    /// In every document that shows.
    fn all(&mut self, selector: &str) -> Vec<ElementId> {
        self.ui.update();
        let within = |(_, document)| self.ui.query_selector_all(self.ui.body(document).unwrap(), selector).unwrap();
        self.prototype.shown(&self.ui).into_iter().flat_map(within).collect()
    }

    /// Of the elements that are displayed.
    fn texts(&mut self, selector: &str) -> Vec<String> {
        let mut elements = self.all(selector);
        elements.retain(|&element| self.ui.element_box(element).unwrap().height() > 0.0);
        elements.into_iter().map(|element| self.ui.text(element).unwrap()).collect()
    }

    fn centre(&mut self, selector: &str) -> footlight::Vec2 {
        let element = self.all(selector)[0];
        self.ui.element_box(element).unwrap().center()
    }

    fn click(&mut self, selector: &str) {
        let point = self.centre(selector);
        self.ui.input(Input::mouse_down(point, Button::Left), 0.0);
        self.ui.input(Input::mouse_up(point, Button::Left), 0.0);
    }

    /// Says whether the key was consumed.
    fn press(&mut self, key: Key) -> bool {
        let consumed = self.ui.input(Input::key_down(key), 0.0);
        self.ui.input(Input::key_up(key), 0.0);
        consumed
    }

    fn value(&self, path: &str) -> Value {
        self.ui.model_value("game", path).unwrap().clone()
    }

    fn notes(&mut self) -> Vec<String> {
        self.prototype.notes(&mut self.ui).into_iter().map(|note| note.message).collect()
    }

    fn diagnostics(&mut self) -> Vec<String> {
        self.ui.take_diagnostics().iter().map(ToString::to_string).collect()
    }
}

const NONE: [&str; 0] = [];
