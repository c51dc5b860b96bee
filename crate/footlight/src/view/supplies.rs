//! The fonts and files that a host hands to the view, and the step of the next frame that each makes stale.

use std::ops::Range;

use footlight_project::{Diagnostic, FileError, Location, ProjectPath};
use footlight_style::FontFace;
use footlight_text::{FaceAlias, Fonts};

use super::{Stale, View};

impl View {
    pub fn add_font(&mut self, bytes: &[u8], fallback: bool, path: ProjectPath) -> Result<(), Diagnostic> {
        self.fonts.load(bytes, fallback).map_err(|cause| invalid_font(path, cause.to_string()))?;
        self.mark(Stale::Styles);
        Ok(())
    }

    pub fn add_font_face(&mut self, bytes: &[u8], face: &FontFace, path: ProjectPath) -> Result<(), Diagnostic> {
        let FontFace { family, weight, italic, ranges, .. } = face.clone();
        self.fonts
            .load_as(bytes, &FaceAlias { family, weight, italic, ranges })
            .map_err(|cause| invalid_font(path, format!("`{path}`: {cause}")))?;
        self.mark(Stale::Styles);
        Ok(())
    }

    pub fn replace_font(&mut self, bytes: &[u8], faces: &Range<usize>, path: ProjectPath) -> Result<(), Diagnostic> {
        self.fonts.replace(faces.start, faces.len(), bytes).map_err(|cause| invalid_font(path, cause.to_string()))?;
        self.scene.display_list_mut().atlas.expire();
        self.mark(Stale::Styles);
        Ok(())
    }

    pub fn change_fonts(&mut self, change: impl FnOnce(&mut Fonts)) {
        change(&mut self.fonts);
        self.mark(Stale::Styles);
    }

    pub fn supply(&mut self, path: ProjectPath, content: Result<Vec<u8>, FileError>) {
        self.files.supply(path, content);
        self.expect_files();
    }

    /// Has the next frame look for the images and graphics that are awaited.
    pub fn expect_files(&mut self) {
        if self.is_waiting() {
            self.mark(Stale::Boxes);
        }
    }

    /// Reads what is wanted from the source, if there is one. Says whether anything was read.
    pub fn read_wanted(&mut self) -> bool {
        self.source.as_deref().is_some_and(|source| self.files.supply_from(source))
    }

    /// Takes in the images that have arrived, and says whether that is all that any element wants.
    pub fn has_all_images(&mut self) -> bool {
        self.prepare_widgets();
        !self.is_waiting()
    }

    /// Takes in the images that have arrived, and says whether others are sure to be missing. Unlike
    /// [`has_all_images`](Self::has_all_images) it looks only at who asked, so it can follow each file.
    pub fn still_awaits_images(&mut self) -> bool {
        if self.widgets.images.wants_room() {
            return false;
        }
        self.widgets.receive(&mut self.dom, &mut self.files, &mut self.diagnostics);
        self.is_waiting()
    }

    fn is_waiting(&self) -> bool {
        self.widgets.images.is_waiting() || self.widgets.vectors.is_waiting()
    }

    /// Boxes must be up to date.
    pub fn free_unused_images(&mut self) {
        if self.widgets.free_unused(&self.dom, &mut self.files) {
            self.scene.display_list_mut().atlas.expire();
            self.mark(Stale::Picture);
        }
    }
}

fn invalid_font(path: ProjectPath, message: String) -> Diagnostic {
    Diagnostic::error("invalid-font", Location::of_file(path), message)
}
