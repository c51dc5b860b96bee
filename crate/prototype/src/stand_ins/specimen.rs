//! A document made to show a file that is no document: a picture, a Lottie, a font or a list of timelines.

use std::task::{Poll, ready};

use footlight::motion::Motion;
use footlight::project::decode_text;
use footlight::standing_in::encode_xml;
use footlight::{Diagnostic, Error, Image, Location, ProjectPath, Result, Runtime, Value, Vec2};

use crate::fonts::{SUBSTITUTE, is_font};
use crate::opening::unreadable;

const SHEET: &str = "
    body { display: flex; flex-direction: column; align-items: center; justify-content: center; box-sizing: border-box;
        width: 100vw; height: 100vh; padding: 24dp; font-size: 14dp; color: #e6e8ee; background-color: #30343c; }
    p { display: block; margin: 6dp 0; }
    svg, img { max-width: 86vw; max-height: 80vh; }
    lottie { width: 86vw; height: 80vh; }
    #caption { margin-top: 16dp; color: #a9afbd; }";
const SAMPLE_LINES: [(u32, &str); 6] = [
    (56, "Sphinx of black quartz"),
    (32, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    (32, "abcdefghijklmnopqrstuvwxyz"),
    (32, "0123456789 !?&amp;%()+-=/.,:;"),
    (18, "Pack my box with five dozen liquor jugs."),
    (12, "Pack my box with five dozen liquor jugs."),
];

pub(super) fn is_image(path: ProjectPath) -> bool {
    path.is_raster() || path.has_extension("svg")
}

pub(crate) fn is_asset(path: ProjectPath) -> bool {
    is_image(path) || is_font(path) || path.has_extension("json") || path.has_extension("lottie")
}

fn escaped(text: &str) -> String {
    // A bracket would start a translation.
    encode_xml(text).replace('[', "&#91;")
}

/// The path of a document that shows `path`.
pub(crate) fn specimen(ui: &mut Runtime, path: ProjectPath) -> Poll<Result<ProjectPath>> {
    if !is_asset(path) {
        return Poll::Ready(Err(Error::InvalidArgument(
            "only a document, picture, Lottie, UiMotion or font file can be shown",
        )));
    }
    let bytes = ready!(ui.read_file(path)).map_err(|cause| unreadable(path, &Default::default(), &cause))?;
    let (name, mut about) = (escaped(path.file_name()), String::new());
    let content = if is_font(path) {
        // Under a name of its own, no other face of its family can take its place.
        let alias = format!("specimen-{}", ui.font_families().count());
        let refusal = |cause| Diagnostic::error("invalid-font", Location::of_file(path), format!("{cause}"));
        about = format!(" \u{b7} {}", escaped(&ui.add_font_as(&bytes, &alias).map_err(refusal)?));
        let line = |(size, text)| format!(r#"<p style="font-family: {alias}; font-size: {size}dp;">{text}</p>"#);
        SAMPLE_LINES.map(line).concat()
    } else if path.has_extension("svg") {
        format!(r#"<svg src="{name}" style="height: 70vh;"/>"#)
    } else if is_image(path) {
        // A small picture is enlarged by a whole number, and a large one made to fit.
        let size = Image::decode(&bytes).map_or(Vec2::ONE, |image| image.size());
        about = format!(" \u{b7} {} \u{d7} {}", size.x, size.y);
        let scale = (256.0 / size.max_element()).floor().clamp(1.0, 8.0);
        format!(r#"<img src="{name}" style="width: {}dp;"/>"#, size.x * scale)
    } else if decode_text(&bytes).parse::<Value>().is_ok_and(|json| json["format"] == "UiMotion") {
        let motion = Motion::parse(path, &bytes)?;
        motion.timelines().map(|timeline| format!(r#"<p style="font-size: 20dp;">{}</p>"#, escaped(timeline))).collect()
    } else {
        format!(r#"<lottie src="{name}"/>"#)
    };
    let markup = format!(
        r#"<rml><head><title>{name}</title><style>{SHEET}</style></head>
        <body style="font-family: {SUBSTITUTE};">{content}<p id="caption">{name}{about}</p></body></rml>"#
    );
    let document = ProjectPath::new(&format!("{path}.rml"))?;
    ui.provide_file(document, markup.as_bytes());
    Poll::Ready(Ok(document))
}
