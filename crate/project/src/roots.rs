//! The folders in which a game would look for its files, when they are not the top of the project.
//!
//! Documents keep the paths that they were written with. Only reading a file asks where it really is.

use std::rc::Rc;

use crate::ProjectPath;

/// Where references are looked for.
#[derive(Clone, Debug, Default)]
pub struct Roots {
    /// The folder that holds the project's settings, with its slash. References from the root start here.
    pub base: &'static str,
    /// Folders laid over the base, the uppermost first, each with its slash.
    pub overlays: Vec<&'static str>,
    /// Every file of the project, sorted by name, if that is known. It spares asking for files that are not there,
    /// and lets a root be found for a reference that leads nowhere.
    pub files: Option<Rc<[ProjectPath]>>,
    /// Of several roots that would do, the one nearest to this file is taken.
    pub near: ProjectPath,
    /// The roots that were found so, each with the reference that needed it.
    pub found: Vec<(&'static str, ProjectPath)>,
}

impl Roots {
    /// Where `path` may be, the likeliest first. There is at least one place.
    pub fn places(&self, path: ProjectPath) -> Vec<ProjectPath> {
        // Hidden files belong to tools and hosts, and not to the game.
        if self.base.is_empty() && self.overlays.is_empty() && self.found.is_empty() || path.as_str().starts_with('.') {
            return vec![path];
        }
        let name = path.as_str();
        // A file that is named by way of a root is itself if it is there, and else what the other roots have.
        let own_root = self.overlays.iter().filter(|folder| !self.base.starts_with(**folder) && !path.is_from_root());
        let own_root = own_root.filter(|folder| name.starts_with(**folder)).max_by_key(|folder| folder.len());
        let inner = if path.is_from_root() { Some(name) } else { name.strip_prefix(*own_root.unwrap_or(&self.base)) };
        let Some(inner) = inner else { return vec![path] };
        let found = self.found.iter().map(|(folder, _)| folder).filter(|_| path.is_from_root());
        let folders = own_root.into_iter().chain(self.overlays.iter().filter(|&folder| Some(folder) != own_root));
        let folders = folders.chain([&self.base, &""]).chain(found);
        let mut places: Vec<_> =
            folders.filter_map(|folder| ProjectPath::new(&[folder, inner].concat()).ok()).collect();
        places.retain(|&place| path.is_from_root() || place == path || place.as_str().starts_with(self.base));
        places.dedup();
        if self.files.is_some() {
            places.retain(|&place| self.lists(place));
        }
        if places.is_empty() { vec![path] } else { places }
    }

    /// The paths by which documents may know the file that is really at `place`, other than that.
    pub fn aliases(&self, place: ProjectPath) -> Vec<ProjectPath> {
        let folders = self.overlays.iter().chain([&self.base]).chain(self.found.iter().map(|(folder, _)| folder));
        let inner = folders.filter_map(|folder| place.as_str().strip_prefix(folder));
        let names = inner.flat_map(|inner| {
            ["", self.base].into_iter().chain(self.overlays.iter().copied()).map(move |folder| [folder, inner].concat())
        });
        names.filter_map(|name| ProjectPath::new(&name).ok()).filter(|&alias| alias != place).collect()
    }

    /// Whether the list of files has this one.
    pub fn lists(&self, path: ProjectPath) -> bool {
        self.files
            .as_ref()
            .is_some_and(|files| files.binary_search_by_key(&path.as_str(), |file| file.as_str()).is_ok())
    }

    /// Finds the root that a reference from the root needs, if it leads nowhere as it is.
    pub(crate) fn discover(&mut self, path: ProjectPath) {
        let Some(files) = self.files.as_ref().filter(|_| path.is_from_root()) else { return };
        if self.places(path).iter().any(|&place| self.lists(place)) {
            return;
        }
        let folders = files.iter().filter_map(|file| file.as_str().strip_suffix(path.as_str()));
        let shared =
            |folder: &str| folder.split('/').zip(self.near.as_str().split('/')).take_while(|(a, b)| a == b).count();
        let nearest = folders.filter(|folder| folder.ends_with('/')).rev().max_by_key(|folder| shared(folder));
        self.found.extend(nearest.map(|folder| (folder, path)));
    }
}
