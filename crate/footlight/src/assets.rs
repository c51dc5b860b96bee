//! Files on their way in: what the host is asked for, and the fonts and motion assets that wait for it.

use std::ops::Range;
use std::rc::Rc;
use std::task::{Poll, ready};

use footlight_motion::Motion;
use footlight_project::{Diagnostic, FileError, FileState, Location, ProjectPath, Source, check_text};

use crate::font_faces::FaceLoads;
use crate::view::View;
use crate::{Error, FontLoadId, MotionId, Result, Runtime};

/// Ids count from 1, and index these lists.
#[derive(Default)]
pub(crate) struct Assets {
    fonts: Vec<FontLoad>,
    pub faces: FaceLoads,
    motions: Vec<(ProjectPath, Poll<Result<Motion>>)>,
    /// Files of either kind that have changed since they were read.
    changed: Vec<ProjectPath>,
}

struct FontLoad {
    path: ProjectPath,
    fallback: bool,
    status: Poll<Result<()>>,
    /// Its place among all faces.
    faces: Range<usize>,
}

impl Assets {
    /// Asks for a font, unless it has been asked for before.
    pub fn want_font(&mut self, path: ProjectPath, fallback: bool) -> FontLoadId {
        let known = self.fonts.iter().position(|font| (font.path, font.fallback) == (path, fallback));
        let index = known.unwrap_or_else(|| {
            self.fonts.push(FontLoad { path, fallback, status: Poll::Pending, faces: 0..0 });
            self.fonts.len() - 1
        });
        FontLoadId(index as u32 + 1)
    }

    /// Registers the fonts that have arrived, and says whether that is all of them. Order decides which face wins and
    /// which fallback is asked first, so none overtakes another.
    pub fn advance_fonts(&mut self, view: &mut View) -> bool {
        let mut earlier_are_in = true;
        for font in self.fonts.iter_mut().filter(|font| font.status.is_pending()) {
            let file = read(view, font.path);
            earlier_are_in &= file.is_ready();
            if let (true, Poll::Ready(file)) = (earlier_are_in, file) {
                let first = view.fonts.families().count();
                let loaded = file.and_then(|bytes| view.add_font(&bytes, font.fallback, font.path));
                font.faces = first..view.fonts.families().count();
                font.status = conclude(view, font.path, loaded);
            }
        }
        earlier_are_in
    }

    fn advance_motions(&mut self, view: &mut View) {
        // All are read before any is concluded, since two may share a file.
        let pending = self.motions.iter_mut().filter(|(_, status)| status.is_pending());
        let files: Vec<_> = pending.map(|(path, status)| (read(view, *path), *path, status)).collect();
        for (file, path, status) in files {
            if let Poll::Ready(file) = file {
                let motion = file.and_then(|bytes| parse_motion(view, path, &bytes));
                *status = conclude(view, path, motion);
            }
        }
    }

    /// Asks again for the fonts and motion assets that were read from a file, or failed to be.
    pub fn reread(&mut self, path: ProjectPath) {
        self.faces.reread(path);
        let fonts = self.fonts.iter_mut().filter(|font| font.path == path).map(|font| retry(&mut font.status));
        let motions = self.motions.iter_mut().filter(|(own, _)| *own == path).map(|(_, status)| retry(status));
        if fonts.chain(motions).filter(|&was_read| was_read).count() > 0 && !self.changed.contains(&path) {
            self.changed.push(path);
        }
    }

    /// Replaces those whose files have arrived and are sound, and says whether nothing is awaited any more.
    pub fn advance_rereads(&mut self, view: &mut View, refused: &mut Vec<Diagnostic>) -> bool {
        self.changed.retain(|&path| {
            let Poll::Ready(file) = read(view, path) else { return true };
            let replaced = file.and_then(|bytes| {
                for (_, status) in self.motions.iter_mut().filter(|(own, _)| *own == path) {
                    *status = Poll::Ready(Ok(parse_motion(view, path, &bytes)?));
                }
                let mut fonts = self.fonts.iter().filter(|font| font.path == path);
                fonts.try_for_each(|font| view.replace_font(&bytes, &font.faces, path))
            });
            refused.extend(replaced.clone().err());
            conclude(view, path, replaced).is_pending()
        });
        self.changed.is_empty()
            && self.fonts.iter().all(|font| font.status.is_ready())
            && self.motions.iter().all(|(_, status)| status.is_ready())
    }

    pub fn motion(&self, id: MotionId) -> Poll<Result<&Motion>> {
        let (_, status) = nth(&self.motions, id.0).ok_or(Error::NoSuchMotion(id))?;
        match status {
            Poll::Ready(result) => Poll::Ready(result.as_ref().map_err(Error::clone)),
            Poll::Pending => Poll::Pending,
        }
    }
}

fn parse_motion(view: &mut View, path: ProjectPath, bytes: &[u8]) -> Result<Motion, Diagnostic> {
    check_text(path, bytes, &mut view.diagnostics)?;
    Motion::parse(path, bytes)
}

/// Starts a failed load again. Says whether it is one that succeeded.
fn retry<T>(status: &mut Poll<Result<T>>) -> bool {
    if matches!(status, Poll::Ready(Err(_))) {
        *status = Poll::Pending;
    }
    status.is_ready()
}

fn nth<T>(list: &[T], id: u32) -> Option<&T> {
    list.get((id as usize).checked_sub(1)?)
}

pub(crate) fn read(view: &mut View, path: ProjectPath) -> Poll<Result<Rc<[u8]>, Diagnostic>> {
    match view.files.get(path) {
        FileState::Pending => Poll::Pending,
        FileState::Ready(bytes) => Poll::Ready(Ok(bytes)),
        FileState::Failed(cause) => {
            let message = format!("can't read `{path}`: {cause}");
            Poll::Ready(Err(Diagnostic::error("unreadable-file", Location::of_file(path), message)))
        }
    }
}

/// Reports a failure, and lets go of the file's bytes.
pub(crate) fn conclude<T>(view: &mut View, path: ProjectPath, result: Result<T, Diagnostic>) -> Poll<Result<T>> {
    view.files.forget(path);
    Poll::Ready(result.inspect_err(|failure| view.diagnostics.report(failure.clone())).map_err(Error::Load))
}

/// Files, fonts and motion assets.
///
/// The runtime never waits for a file. A host that reads in the background takes the [wanted](Self::take_wanted) paths
/// after every call and [supplies](Self::supply) each; one that can read at once [sets a source](Self::set_source).
impl Runtime {
    /// From now on, reads each file from `source` the moment that it is wanted.
    pub fn set_source(&mut self, source: impl Source + 'static) {
        self.view.source = Some(Box::new(source));
        self.advance_loads();
        self.run();
    }

    /// The files first wanted since the last call. The host owes a [`supply`](Self::supply) for each.
    pub fn take_wanted(&mut self) -> Vec<ProjectPath> {
        self.view.files.take_wanted()
    }

    /// Hands over a file, or why there is none. Loads that waited for it go on, and what shows it is repainted.
    pub fn supply(&mut self, path: &str, content: Result<Vec<u8>, FileError>) -> Result<()> {
        self.view.supply(ProjectPath::new(path)?, content);
        self.advance_loads();
        self.run();
        self.attend();
        Ok(())
    }

    /// Brings the picture up to date, which may want more files, and says whether none is outstanding.
    pub fn is_settled(&mut self) -> bool {
        self.refresh();
        !self.view.files.has_pending()
    }

    /// Starts to load a font. Documents that are loading wait for it, and those that have loaded are laid out again.
    ///
    /// A `fallback` font also stands in for characters that others lack. With a source, a failure is returned here.
    pub fn load_font(&mut self, path: &str, fallback: bool) -> Result<FontLoadId> {
        let id = self.assets.want_font(ProjectPath::new(path)?, fallback);
        if let Some(font) = self.assets.fonts.get_mut(id.0 as usize - 1) {
            retry(&mut font.status);
        }
        self.advance_loads();
        self.run();
        unless_failed(self.font_status(id), id)
    }

    /// How a [`load_font`](Self::load_font) stands.
    pub fn font_status(&self, font: FontLoadId) -> Poll<Result<()>> {
        nth(&self.assets.fonts, font.0).ok_or(Error::NoSuchFont(font))?.status.clone()
    }

    /// Loads a font that is not in the project.
    pub fn add_font(&mut self, bytes: impl AsRef<[u8]>, fallback: bool) -> Result<()> {
        Ok(self.view.add_font(bytes.as_ref(), fallback, ProjectPath::NONE)?)
    }

    /// The family name of each face that has loaded, in order and with repeats.
    pub fn font_families(&self) -> impl Iterator<Item = &str> {
        self.view.fonts.families()
    }

    /// Starts to load a `.uimotion.json`. With a source, a failure is returned here.
    pub fn load_motion_asset(&mut self, path: &str) -> Result<MotionId> {
        self.assets.motions.push((ProjectPath::new(path)?, Poll::Pending));
        let id = MotionId(self.assets.motions.len() as u32);
        self.advance_loads();
        self.run();
        unless_failed(self.motion_status(id), id)
    }

    /// How a [`load_motion_asset`](Self::load_motion_asset) stands.
    pub fn motion_status(&self, motion: MotionId) -> Poll<Result<()>> {
        ready!(self.assets.motion(motion))?;
        Poll::Ready(Ok(()))
    }

    /// Takes every load as far as the files allow.
    pub(crate) fn advance_loads(&mut self) {
        loop {
            self.assets.advance_fonts(&mut self.view);
            self.assets.advance_motions(&mut self.view);
            self.view.advance_spare_fonts();
            self.advance_translations();
            self.advance_documents();
            self.advance_edit();
            self.assets.faces.advance(&mut self.view);
            if !self.view.read_wanted() {
                return;
            }
        }
    }
}

pub(crate) fn unless_failed<T>(status: Poll<Result<()>>, id: T) -> Result<T> {
    if let Poll::Ready(Err(failure)) = status { Err(failure) } else { Ok(id) }
}
