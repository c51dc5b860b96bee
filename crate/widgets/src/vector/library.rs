//! Every SVG and Lottie that has been asked for, each read once.
//!
//! Asking never waits. One whose file or images have not arrived remembers who asked, as an image does.

use std::rc::Rc;
use std::task::Poll;

use footlight_dom::NodeId;
use footlight_project::{Diagnostic, Diagnostics, FileState, Files, Location, ProjectPath};
use footlight_vector::{Format, Graphic, Reading};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where a graphic's text is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    File(ProjectPath, Format),
    /// SVG that is written in this document.
    Inline(ProjectPath, String),
}

#[derive(Default)]
pub(crate) struct Library {
    /// `None` for one that could not be read.
    arrived: FxHashMap<Origin, Option<Rc<Graphic>>>,
    awaited: FxHashMap<Origin, Request>,
    /// How many were kept when unused inline graphics were last dropped.
    kept: usize,
    /// The project's images that each was made with, if any.
    images: FxHashMap<Origin, Vec<ProjectPath>>,
    pub refusals: Vec<Diagnostic>,
    has_replaced: bool,
}

struct Request {
    /// Where it was first named.
    location: Location,
    askers: FxHashSet<NodeId>,
    /// What the last attempt to read it named.
    images: Vec<ProjectPath>,
}

impl Library {
    /// The graphic, or `None` if it failed. If it is pending, [`receive`](Self::receive) will name `asker`.
    pub fn get(&mut self, origin: Origin, asker: NodeId, location: Location) -> Poll<Option<Rc<Graphic>>> {
        if let Some(graphic) = self.arrived.get(&origin) {
            return Poll::Ready(graphic.clone());
        }
        let request = Request { location, askers: FxHashSet::default(), images: Vec::new() };
        self.awaited.entry(origin).or_insert(request).askers.insert(asker);
        Poll::Pending
    }

    /// The graphic, if it was asked for and has arrived.
    pub fn arrived(&self, origin: &Origin) -> Option<&Graphic> {
        self.arrived.get(origin)?.as_deref()
    }

    pub fn is_waiting(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Lets the files that failed be read again when they are next asked for.
    pub fn forget_failures(&mut self, files: &mut Files) {
        for (origin, _) in self.arrived.extract_if(|_, graphic| graphic.is_none()) {
            if let Origin::File(path, _) = origin {
                files.forget(path);
            }
        }
    }

    /// Asks again for the graphics that were made from this file. Says whether any of them failed.
    pub fn reread(&mut self, path: ProjectPath, askers: &dyn Fn() -> FxHashSet<NodeId>) -> bool {
        let count = self.arrived.len();
        self.arrived.retain(|origin, graphic| {
            let is_affected = matches!(origin, Origin::File(own, _) if *own == path)
                || self.images.get(origin).is_some_and(|images| images.contains(&path));
            if is_affected && graphic.is_some() {
                let (Origin::File(file, _) | Origin::Inline(file, _)) = *origin;
                let request = Request { location: Location::of_file(file), askers: askers(), images: Vec::new() };
                self.awaited.insert(origin.clone(), request);
            }
            !is_affected || graphic.is_some()
        });
        self.arrived.len() < count
    }

    /// Drops those that no element holds and `decorators` does not await, with their files. Says whether any has been
    /// dropped or replaced since the last call.
    pub fn free(&mut self, decorators: &Self, files: &mut Files) -> bool {
        let is_unused = |origin: &Origin, graphic: &mut Option<Rc<Graphic>>| {
            graphic.as_ref().is_some_and(|it| Rc::strong_count(it) == 1) && !decorators.awaited.contains_key(origin)
        };
        let mut has_freed = std::mem::take(&mut self.has_replaced);
        for (origin, _) in self.arrived.extract_if(is_unused) {
            self.images.remove(&origin).into_iter().flatten().for_each(|image| files.forget(image));
            if let Origin::File(path, _) = origin {
                files.forget(path);
            }
            has_freed = true;
        }
        has_freed
    }

    /// Reads what has arrived, asks for the rest, and returns who waited for the former.
    pub fn receive(&mut self, files: &mut Files, diagnostics: &mut Diagnostics) -> Vec<NodeId> {
        // Bound data can make new inline text on every frame.
        if self.arrived.len() > 2 * self.kept {
            let is_used =
                |graphic: &Option<Rc<Graphic>>| graphic.as_ref().is_some_and(|used| Rc::strong_count(used) > 1);
            self.arrived.retain(|origin, graphic| matches!(origin, Origin::File(..)) || is_used(graphic));
            self.images.retain(|origin, _| self.arrived.contains_key(origin));
            self.kept = self.arrived.len();
        }
        let mut askers = Vec::new();
        self.awaited.retain(|origin, request| {
            let Poll::Ready((graphic, problems)) = request.read(origin, files) else { return true };
            askers.extend(&request.askers);
            let shown = self.arrived.entry(origin.clone()).or_default();
            match graphic {
                Some(graphic) => self.has_replaced |= shown.replace(Rc::new(graphic)).is_some(),
                None if shown.is_some() => self.refusals.extend_from_slice(&problems),
                None => {}
            }
            problems.into_iter().for_each(|problem| diagnostics.report(problem));
            if !request.images.is_empty() {
                self.images.insert(origin.clone(), std::mem::take(&mut request.images));
            }
            false
        });
        askers
    }
}

impl Request {
    fn read(&mut self, origin: &Origin, files: &mut Files) -> Poll<(Option<Graphic>, Vec<Diagnostic>)> {
        if self.images.iter().any(|&image| matches!(files.get(image), FileState::Pending)) {
            return Poll::Pending;
        }
        let file;
        let (base, start, format, bytes) = match *origin {
            Origin::Inline(document, ref text) => (document, self.location, Format::Svg, text.as_bytes()),
            Origin::File(path, format) => {
                file = match files.get(path) {
                    FileState::Pending => return Poll::Pending,
                    FileState::Ready(bytes) => bytes,
                    FileState::Failed(cause) => {
                        let message = format!("can't read `{path}`: {cause}");
                        return Poll::Ready((None, vec![Diagnostic::error("unreadable-file", self.location, message)]));
                    }
                };
                (path, Location::of_file(path), format, &file[..])
            }
        };
        let mut reading = Reading::new(files, base, start);
        let graphic = reading.read(format, bytes);
        self.images = reading.images;
        if reading.awaited.is_empty() { Poll::Ready((graphic, reading.problems)) } else { Poll::Pending }
    }
}
