//! From bytes to a [`Graphic`]: the limits on a file, the images that it names, and what is said about it.

use std::borrow::Cow;
use std::rc::Rc;

use footlight_paint::Image;
use footlight_project::{
    Diagnostic, Diagnostics, FileState, Files, Location, ProjectPath, Severity, check_text, decode_text,
};
use footlight_raster::Texture;

use crate::{Format, Graphic};

/// The size of the largest SVG or Lottie file.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The most pixels in all the images of one file.
const MAX_IMAGE_PIXELS: usize = Image::MAX_PIXELS as usize;

/// One attempt to read a file.
pub struct Reading<'a> {
    files: &'a mut Files,
    base: ProjectPath,
    start: Location,
    image_pixels: usize,
    /// What is wrong with the file.
    pub problems: Vec<Diagnostic>,
    /// The images that have yet to arrive. If there are any, the attempt is to be made again when they have.
    pub awaited: Vec<ProjectPath>,
    /// Every image of the project that it names.
    pub images: Vec<ProjectPath>,
}

impl<'a> Reading<'a> {
    /// For text that begins at `start`, and whose references are relative to `base`.
    pub fn new(files: &'a mut Files, base: ProjectPath, start: Location) -> Self {
        Self { files, base, start, image_pixels: 0, problems: Vec::new(), awaited: Vec::new(), images: Vec::new() }
    }

    /// What the bytes describe. If there is nothing to draw, [`problems`](Self::problems) says why.
    pub fn read(&mut self, format: Format, bytes: &[u8]) -> Option<Graphic> {
        self.check_size(bytes)?;
        let mut graphic: Graphic = match format {
            #[cfg(feature = "svg")]
            Format::Svg => crate::svg::read(self, bytes),
            #[cfg(feature = "lottie")]
            Format::Lottie => crate::lottie::read(self, bytes),
            #[cfg(not(all(feature = "svg", feature = "lottie")))]
            _ => self.fail("missing-feature", 0, format!("this build has no {format:?} feature").to_lowercase()),
        }?;
        graphic.is_complete = self.problems.iter().all(|problem| problem.severity != Severity::Error);
        Some(graphic)
    }

    pub(crate) fn check_size(&mut self, bytes: &[u8]) -> Option<()> {
        if bytes.len() <= MAX_FILE_BYTES {
            return Some(());
        }
        self.fail("too-large", 0, format!("it has {} bytes; an SVG or Lottie file is at most 1 MiB", bytes.len()))
    }

    /// The text of a file, unless it is wholly in another encoding.
    pub(crate) fn text<'b>(&mut self, bytes: &'b [u8]) -> Option<Cow<'b, str>> {
        let mut warnings = Diagnostics::default();
        check_text(self.start.file, bytes, &mut warnings).map_err(|refusal| self.problems.push(refusal)).ok()?;
        self.problems.extend(warnings.take());
        Some(decode_text(bytes))
    }

    /// A line of the text, counted from 1; 0 stands for the whole.
    fn locate(&self, line: u32) -> Location {
        if line == 0 { self.start } else { Location::new(self.start.file, self.start.line.max(1) + line - 1, 0) }
    }

    /// Reports an error, and gives up on whatever it concerns.
    pub(crate) fn fail<T>(&mut self, code: &'static str, line: u32, message: impl Into<String>) -> Option<T> {
        self.error(code, line, message);
        None
    }

    pub(crate) fn error(&mut self, code: &'static str, line: u32, message: impl Into<String>) {
        self.problems.push(Diagnostic::error(code, self.locate(line), message));
    }

    #[cfg(feature = "lottie")]
    pub(crate) fn bad_json(&mut self, code: &'static str, text: &str, error: &serde_json::Error) {
        self.problems.push(Diagnostic::of_json(code, self.start.file, text, error));
    }

    pub(crate) fn warn(&mut self, code: &'static str, line: u32, message: impl Into<String>) {
        self.problems.push(Diagnostic::warning(code, self.locate(line), message));
    }

    /// The bytes of an image that is embedded, or in the project and has arrived.
    pub(crate) fn image_file(&mut self, reference: &str, line: u32) -> Option<Rc<[u8]>> {
        if let Ok(url) = data_url::DataUrl::process(reference) {
            return match url.decode_to_vec() {
                Ok((bytes, _)) => Some(bytes.into()),
                Err(_) => self.fail("unreadable-image", line, "an embedded image is not valid base64"),
            };
        }
        let path = match self.base.resolve(reference) {
            // To a document, a leading slash means the project's root. From an exporter it is a path on someone's disk.
            _ if is_absolute(reference) => Err(format!("the image {reference:?} has an absolute path")),
            _ if reference.contains("://") || reference.starts_with("//") => {
                Err(format!("{reference:?} is a network image; only the project's own files can be used"))
            }
            resolved => resolved.map_err(|refusal| refusal.to_string()),
        };
        let path = path.map_err(|cause| self.error("refused-path", line, cause)).ok()?;
        self.images.push(path);
        match self.files.get(path) {
            FileState::Ready(bytes) => Some(bytes),
            FileState::Failed(cause) => self.fail("unreadable-image", line, format!("can't read `{path}`: {cause}")),
            FileState::Pending => {
                self.awaited.push(path);
                None
            }
        }
    }

    pub(crate) fn decode_image(&mut self, bytes: &[u8], line: u32) -> Option<Rc<Texture>> {
        let decoded = if self.image_pixels < MAX_IMAGE_PIXELS {
            Image::decode(bytes).map_err(|error| Cow::from(error.to_string()))
        } else {
            Err("the file's images have too many pixels".into())
        };
        let image = decoded.map_err(|cause| self.error("unreadable-image", line, cause)).ok()?;
        self.image_pixels += image.pixels().len() / 4;
        Some(Texture::new(image))
    }
}

fn is_absolute(reference: &str) -> bool {
    let has_drive = matches!(reference.as_bytes(), [drive, b':', ..] if drive.is_ascii_alphabetic());
    has_drive || reference.starts_with("file:") || reference.starts_with(['/', '\\']) && !reference.starts_with("//")
}
