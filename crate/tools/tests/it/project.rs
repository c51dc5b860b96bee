//! Projects in memory, for the tests of `check` and `cook`.

use footlight::project::MemoryFiles;
use footlight::{Image, ProjectPath};
use footlight_prototype::WithHostFonts;
use footlight_tools::{Project, Report};

pub const FONT: &[u8] = include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf");
pub const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#;

/// In place of their text, a `.png` gets a picture and a `.ttf` Open Sans, if that text is empty.
pub fn project(files: &[(&str, &str)]) -> Project {
    let mut memory = MemoryFiles::default();
    for &(name, text) in files {
        let Ok(path) = ProjectPath::new(name) else { continue };
        match text {
            "" if name.ends_with(".png") => {
                memory.insert(path, Image::from_premultiplied(1, 1, vec![255; 4]).unwrap().to_png().unwrap())
            }
            "" if name.ends_with(".ttf") => memory.insert(path, FONT),
            _ => memory.insert(path, text),
        }
    }
    Project::new(WithHostFonts(memory), files.iter().map(|(name, _)| (*name).into()).collect())
}

/// A document whose sheet starts on line 2 and whose body starts on line 4, if the sheet has one line.
pub fn document(rcss: &str, body: &str) -> String {
    format!(
        "<rml><head><style>body {{ font-family: Open Sans; }}\n{rcss}\n</style></head><body>\n{body}\n</body></rml>"
    )
}

/// A Lottie of this width with these assets.
pub fn lottie(width: u32, assets: &str) -> String {
    format!(
        r#"{{"v": "5.7.0", "w": {width}, "h": 10, "fr": 30, "ip": 0, "op": 30, "assets": [{assets}], "layers": []}}"#
    )
}

/// Each problem's place and code.
pub fn brief(report: &Report) -> Vec<String> {
    report.problems.iter().map(|problem| format!("{} {}", problem.location, problem.code)).collect()
}
