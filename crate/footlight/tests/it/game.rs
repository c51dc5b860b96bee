//! A small host: a runtime, a project in memory that a test may edit, and a log for handlers to write to.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use footlight::paint::Image;
use footlight::{Button, DocumentId, ElementId, FileError, FrameTime, Input, ProjectPath, Runtime, Source, Vec2};

pub const FONT: &[u8] = include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf");

const BASE_STYLE: &str = "body { display: block; width: 400px; height: 300px; font-family: Open Sans; font-size: 16px }
    div, button { display: block; width: 100px; height: 20px }";

/// A document with this style sheet and this content in its body, whose id is `body`.
pub fn page(style: &str, body: &str) -> String {
    format!("<rml><head><style>{BASE_STYLE} {style}</style></head><body id='body'>{body}</body></rml>")
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    Image::from_premultiplied(width, height, vec![255; (width * height * 4) as usize]).unwrap().to_png().unwrap()
}

#[derive(Clone, Default)]
pub struct Project(Rc<RefCell<HashMap<String, Vec<u8>>>>);

impl Project {
    pub fn write(&self, path: &str, content: impl Into<Vec<u8>>) {
        self.0.borrow_mut().insert(path.into(), content.into());
    }
}

impl Source for Project {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        self.0.borrow().get(path.as_str()).cloned().ok_or(FileError::NotFound)
    }
}

#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub fn add(&self, line: impl Into<String>) {
        self.0.borrow_mut().push(line.into());
    }

    /// What was added since the last call.
    pub fn take(&self) -> String {
        self.0.take().join(", ")
    }
}

pub struct Game {
    pub ui: Runtime,
    pub project: Project,
    /// The document loaded from `main.rml`.
    pub main: DocumentId,
    pub log: Log,
    /// For input, in seconds.
    pub time: f64,
}

impl Game {
    /// Shows [`page`] as `main.rml`.
    pub fn new(style: &str, body: &str) -> Self {
        let project = Project::default();
        project.write("main.rml", page(style, body));
        Self::of(project)
    }

    /// Shows the project's `main.rml`.
    pub fn of(project: Project) -> Self {
        Self::sized(project, Vec2::new(1280.0, 720.0))
    }

    pub fn sized(project: Project, size: Vec2) -> Self {
        let mut ui = Runtime::new();
        ui.set_size(size).unwrap();
        ui.set_source(project.clone());
        ui.add_font(FONT, false).unwrap();
        let main = ui.load("main.rml").unwrap();
        ui.show(main).unwrap();
        let mut game = Self { ui, project, main, log: Log::default(), time: 0.0 };
        game.frame(0.0);
        game
    }

    /// Loads another [`page`], hidden.
    pub fn add(&mut self, path: &str, style: &str, body: &str) -> DocumentId {
        self.project.write(path, page(style, body));
        self.ui.load(path).unwrap()
    }

    pub fn get(&self, id: &str) -> ElementId {
        self.ui.element(self.main, id).unwrap()
    }

    pub fn size_of(&mut self, id: &str) -> Vec2 {
        self.ui.element_box(self.get(id)).unwrap().size()
    }

    pub fn center_of(&mut self, id: &str) -> Vec2 {
        self.ui.element_box(self.get(id)).unwrap().center()
    }

    pub fn id_of(&self, element: Option<ElementId>) -> String {
        element.and_then(|element| self.ui.attribute(element, "id").unwrap()).unwrap_or_default()
    }

    pub fn focus_id(&self) -> String {
        self.id_of(self.ui.focused())
    }

    /// Runs one frame of a fixed length, and says whether the picture changed.
    pub fn frame(&mut self, delta: f64) -> bool {
        self.ui.begin_frame(FrameTime::Fixed(delta));
        self.ui.complete_frame()
    }

    /// Runs one frame at a reading of the host's clock.
    pub fn frame_at(&mut self, now: f64) {
        self.ui.begin_frame(FrameTime::Real(now));
        self.ui.complete_frame();
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 64.0).round() as usize {
            self.frame(1.0 / 64.0);
        }
    }

    pub fn send(&mut self, input: Input) -> bool {
        self.ui.input(input, self.time)
    }

    /// Clicks on the middle of an element, too long after the last click to make a double one.
    pub fn click_on(&mut self, id: &str) {
        let position = self.center_of(id);
        self.time += 1.0;
        self.click_at(position, Button::Left);
    }

    pub fn click_at(&mut self, position: Vec2, button: Button) {
        self.send(Input::mouse_down(position, button));
        self.send(Input::mouse_up(position, button));
    }

    /// Logs `TYPE TARGET` for each event of these types, or with none given of any type.
    pub fn record(&mut self, kinds: &'static [&str]) {
        let log = self.log.clone();
        self.ui.on_ui_event_ex(move |_, event| {
            if kinds.is_empty() || kinds.contains(&event.kind) {
                log.add(format!("{} {}", event.kind, event.target_id));
            }
            Ok(())
        });
    }

    pub fn diagnostics(&mut self) -> String {
        self.ui.take_diagnostics().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    }
}

impl Deref for Game {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.ui
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Runtime {
        &mut self.ui
    }
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}
