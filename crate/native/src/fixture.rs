//! A runtime for the tests of what a device's events do.

use footlight::project::MemoryFiles;
use footlight::{DocumentId, ProjectPath, Runtime};

/// Shows `body`, whose controls make a column.
pub fn open(body: &str) -> (Runtime, DocumentId) {
    let style = "body { font-family: Open Sans; }
        input, textarea { display: block; width: 90px; height: 30px; tab-index: auto; nav: auto; }";
    let mut files = MemoryFiles::default();
    let markup = format!("<rml><head><style>{style}</style></head><body>{body}</body></rml>");
    files.insert(ProjectPath::new("page.rml").unwrap(), markup);
    let mut ui = Runtime::new();
    ui.set_source(files);
    ui.add_font(include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf"), false).unwrap();
    let document = ui.load("page.rml").unwrap();
    ui.show(document).unwrap();
    (ui, document)
}
