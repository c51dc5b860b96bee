//! The project's images, each decoded once.
//!
//! Asking never waits. An image that has not arrived remembers who asked, so that only they are painted again.

use footlight_dom::NodeId;
use footlight_paint::Image;
use footlight_project::{Diagnostic, Diagnostics, FileState, Files, Location, ProjectPath};
use rustc_hash::{FxHashMap, FxHashSet};

/// The bytes of decoded pixels past which no more images are read.
const MAX_BYTES: usize = 1 << 30;

/// Every image that has been asked for.
#[derive(Default)]
pub struct Images {
    /// `None` for one that could not be read.
    arrived: FxHashMap<ProjectPath, Option<Image>>,
    awaited: FxHashMap<ProjectPath, Request>,
    /// The host's own, which stand for no file.
    given: FxHashSet<ProjectPath>,
    pub(crate) refusals: Vec<Diagnostic>,
    has_replaced: bool,
}

struct Request {
    /// Where it was first named, for the diagnostic if it fails.
    location: Location,
    askers: FxHashSet<NodeId>,
}

impl Images {
    /// The image, unless it failed or has yet to arrive. When it does, `asker` is damaged with `PAINT`.
    pub fn get(&mut self, path: ProjectPath, asker: NodeId, location: Location) -> Option<&Image> {
        let arrived = self.arrived.get(&path);
        if arrived.is_none() {
            let request = self.awaited.entry(path).or_insert(Request { location, askers: FxHashSet::default() });
            request.askers.insert(asker);
        }
        arrived?.as_ref()
    }

    /// Puts `image` in the place of a file. Returns whether the path had been asked for.
    pub(crate) fn set(&mut self, path: ProjectPath, image: Image) -> bool {
        self.given.insert(path);
        self.arrived.insert(path, Some(image)).is_some() | self.awaited.remove(&path).is_some()
    }

    /// The image, if it was asked for and has arrived.
    pub(crate) fn arrived(&self, path: ProjectPath) -> Option<&Image> {
        self.arrived.get(&path)?.as_ref()
    }

    /// Lists the images that have yet to arrive as wanted. Call it after painting, which may ask for more.
    pub fn request(&self, files: &mut Files) {
        self.awaited.keys().for_each(|&path| _ = files.get(path));
    }

    /// Whether any image has been asked for and not yet taken in.
    pub fn is_waiting(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Whether more are on their way while so many are kept that those not in use should be freed.
    pub fn wants_room(&self) -> bool {
        self.is_waiting() && bytes_of(&self.arrived) > MAX_BYTES / 2
    }

    /// Lets the images that failed be read again when they are next asked for, as a reload should.
    pub fn forget_failures(&mut self, files: &mut Files) {
        self.arrived.extract_if(|_, image| image.is_none()).for_each(|(path, _)| files.forget(path));
    }

    /// Asks again for an image that is in use. Says whether it is one that failed.
    pub(crate) fn reread(&mut self, path: ProjectPath, askers: &dyn Fn() -> FxHashSet<NodeId>) -> bool {
        match self.arrived.get(&path) {
            Some(None) => return self.arrived.remove(&path).is_some(),
            Some(_) if !self.given.contains(&path) => {
                self.awaited.insert(path, Request { location: Location::of_file(path), askers: askers() });
            }
            _ => {}
        }
        false
    }

    pub(crate) fn awaits(&self, path: ProjectPath) -> bool {
        self.awaited.contains_key(&path)
    }

    /// Drops those that are not in use. Says whether any has been dropped or replaced since the last call.
    pub(crate) fn free(&mut self, is_used: &dyn Fn(ProjectPath, &Image) -> bool) -> bool {
        let count = self.arrived.len();
        self.arrived
            .retain(|path, image| self.given.contains(path) || image.as_ref().is_none_or(|it| is_used(*path, it)));
        std::mem::take(&mut self.has_replaced) || self.arrived.len() < count
    }

    /// Decodes the files that have arrived, asks for the others, and returns who waited for the former.
    pub(crate) fn receive(&mut self, files: &mut Files, diagnostics: &mut Diagnostics) -> Vec<NodeId> {
        let mut askers = Vec::new();
        self.awaited.retain(|&path, request| {
            let image = match files.get(path) {
                FileState::Pending => return true,
                FileState::Ready(_) if bytes_of(&self.arrived) >= MAX_BYTES => {
                    Err(format!("the images in use take {} MiB already", MAX_BYTES >> 20))
                }
                FileState::Ready(bytes) => Image::decode(&bytes).map_err(|error| error.to_string()),
                FileState::Failed(error) => Err(error.to_string()),
            };
            let shown = self.arrived.entry(path).or_default();
            match image {
                Ok(image) => {
                    // The pixels are kept, so the bytes need not be. Whatever else wants them asks the host again.
                    files.forget(path);
                    askers.extend(&request.askers);
                    self.has_replaced |= shown.replace(image).is_some();
                }
                Err(cause) => {
                    let fault = Diagnostic::error(
                        "unreadable-image",
                        request.location,
                        format!("can't read `{path}`: {cause}"),
                    );
                    self.refusals.extend(shown.as_ref().map(|_| fault.clone()));
                    diagnostics.report(fault);
                }
            }
            false
        });
        askers
    }
}

fn bytes_of(images: &FxHashMap<ProjectPath, Option<Image>>) -> usize {
    images.values().flatten().fold(0, |bytes, image| bytes.saturating_add(image.pixels().len()))
}
