//! What the fuzz targets share: a runtime that shows a project in memory.

use footlight::project::MemoryFiles;
use footlight::{Button, DocumentId, FrameTime, Input, Key, ProjectPath, Runtime, Vec2, json};

const FONT: &[u8] = include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf");

/// A path that is known to be allowed.
pub fn path(name: &str) -> ProjectPath {
    ProjectPath::new(name).unwrap()
}

/// A runtime with these files, and a model named `game`.
pub fn runtime(files: &[(&str, &[u8])]) -> Runtime {
    let mut project = MemoryFiles::default();
    files.iter().for_each(|(name, content)| project.insert(path(name), *content));
    let mut ui = Runtime::new();
    ui.set_size(Vec2::new(96.0, 64.0)).unwrap();
    ui.set_source(project);
    ui.create_model("game", json!({ "n": 3, "name": "é字", "on": true, "list": [{ "n": 1 }, { "n": 2 }] })).unwrap();
    ui
}

/// Shows a document, and uses it a little.
pub fn play(ui: &mut Runtime, document: DocumentId) {
    ui.add_font(FONT, true).unwrap();
    ui.set_substitute_font("Open Sans");
    ui.show(document).unwrap();
    let inputs = [
        Input::mouse_down(Vec2::splat(8.0), Button::Left),
        Input::mouse_up(Vec2::splat(8.0), Button::Left),
        Input::key_down(Key::Tab),
        Input::Text("a".into()),
    ];
    for input in inputs {
        ui.begin_frame(FrameTime::Fixed(0.1));
        ui.complete_frame();
        ui.input(input, 0.0);
    }
    ui.reader_update(usize::MAX);
    let boxes = ui.snapshot(document).unwrap().elements;
    assert!(boxes.iter().flat_map(|element| element.bounds).all(f32::is_finite));
}

/// Reads an SVG or a Lottie, and draws two frames of it.
pub fn draw(format: footlight_vector::Format, bytes: &[u8]) {
    let (mut files, path) = (Default::default(), path("art"));
    let mut reading = footlight_vector::Reading::new(&mut files, path, footlight::Location::of_file(path));
    if let Some(graphic) = reading.read(format, bytes) {
        for frame in [0.0, 12.0] {
            graphic.draw(frame, graphic.view(true), [16, 16], &mut [0; 16 * 16 * 4]);
        }
    }
}
