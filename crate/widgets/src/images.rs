//! The project's images, each decoded once.
//!
//! Asking never waits. An image that has not arrived remembers who asked, so that only they are painted again.

use footlight_dom::NodeId;
use footlight_paint::Image;
use footlight_project::{Diagnostics, FileState, Files, Location, ProjectPath};
use rustc_hash::{FxHashMap, FxHashSet};

/// Every image that has been asked for.
#[derive(Default)]
pub struct Images {
    /// `None` for one that could not be read.
    arrived: FxHashMap<ProjectPath, Option<Image>>,
    awaited: FxHashMap<ProjectPath, Request>,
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

    /// Lets the images that failed be read again when they are next asked for, as a reload should.
    pub fn forget_failures(&mut self, files: &mut Files) {
        self.arrived.extract_if(|_, image| image.is_none()).for_each(|(path, _)| files.forget(path));
    }

    /// Decodes the files that have arrived, asks for the others, and returns who waited for the former.
    pub(crate) fn receive(&mut self, files: &mut Files, diagnostics: &mut Diagnostics) -> Vec<NodeId> {
        let mut askers = Vec::new();
        self.awaited.retain(|&path, request| {
            let image = match files.get(path) {
                FileState::Pending => return true,
                FileState::Ready(bytes) => Image::decode(&bytes).map_err(|error| error.to_string()),
                FileState::Failed(error) => Err(error.to_string()),
            };
            match &image {
                Ok(_) => {
                    // The pixels are kept, so the bytes need not be. Whatever else wants them asks the host again.
                    files.forget(path);
                    askers.extend(&request.askers);
                }
                Err(cause) => {
                    diagnostics.error("unreadable-image", request.location, format!("can't read `{path}`: {cause}"))
                }
            }
            self.arrived.insert(path, image.ok());
            false
        });
        askers
    }
}
