//! Loads the files of `@font-face` rules. A face serves every document, and is loaded once however many declare it.

use std::task::Poll;

use footlight_project::{Diagnostic, Location, ProjectPath};
use footlight_style::FontFace;

use crate::assets::read;
use crate::view::View;

#[derive(Default)]
pub(crate) struct FaceLoads(Vec<FaceLoad>);

struct FaceLoad {
    face: FontFace,
    /// How many of its sources have failed.
    failures: usize,
    is_loaded: bool,
}

impl FaceLoad {
    fn awaited(&self) -> Option<ProjectPath> {
        self.face.sources.get(self.failures).copied().filter(|_| !self.is_loaded)
    }

    fn receive(&mut self, path: ProjectPath, file: Result<&[u8], Diagnostic>, view: &mut View) {
        let Err(failure) = file.and_then(|bytes| view.add_font_face(bytes, &self.face, path)) else {
            return self.is_loaded = true;
        };
        self.failures += 1;
        if self.awaited().is_none() {
            let message = format!("the `@font-face` of `{}` has no font: {}", self.face.family, failure.message);
            view.diagnostics.error(failure.code, self.face.location, message);
        }
    }
}

impl FaceLoads {
    /// Takes the rules of every document as far as the files allow, and says whether none waits any more.
    pub fn advance(&mut self, view: &mut View) -> bool {
        let unplaced = |face: &FontFace| FontFace { location: Location::default(), ..face.clone() };
        for face in view.dom.font_faces() {
            if !self.0.iter().any(|load| load.face.sources == face.sources && unplaced(&load.face) == unplaced(face)) {
                self.0.push(FaceLoad { face: face.clone(), failures: 0, is_loaded: false });
            }
        }
        let (mut finished, mut waiting) = (Vec::new(), Vec::new());
        for load in &mut self.0 {
            while let Some(path) = load.awaited() {
                // Of two rules for one face the later wins, so none overtakes another of its family.
                let (Poll::Ready(file), false) = (read(view, path), waiting.contains(&load.face.family)) else {
                    waiting.push(load.face.family);
                    break;
                };
                load.receive(path, file.as_deref().map_err(Diagnostic::clone), view);
                finished.push(path);
            }
        }
        finished.retain(|&path| self.0.iter().all(|load| load.awaited() != Some(path)));
        finished.into_iter().for_each(|path| view.files.forget(path));
        waiting.is_empty()
    }

    /// Lets the rules that found no font try again.
    pub fn forget_failures(&mut self) {
        self.0.retain(|load| load.is_loaded || load.awaited().is_some());
    }

    /// Lets the rules that name a file read it again.
    pub fn reread(&mut self, path: ProjectPath) {
        self.0.retain(|load| !load.face.sources.contains(&path));
    }
}
