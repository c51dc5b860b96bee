//! Images and graphics whose files have changed, and those that nothing shows any more.
//!
//! One that is read again shows as it was until its replacement has arrived, and for good if that can't be read.

use footlight_dom::{Dom, NodeId};
use footlight_project::{Atom, Diagnostic, Diagnostics, Files, ProjectPath};
use rustc_hash::FxHashSet;

use crate::{Images, Vectors, Widgets};

/// Every element and part that may show an image or a graphic.
fn illustrated(dom: &Dom) -> Vec<NodeId> {
    let (mut unvisited, mut found) = (Vec::from_iter(dom.roots()), Vec::new());
    while let Some(id) = unvisited.pop() {
        let Some(node) = dom.get(id).filter(|node| !node.is_text()) else { continue };
        unvisited.extend(node.children().iter().chain(node.parts()));
        let paint = &dom.style(id).paint;
        let is_decorated = !paint.decorator.is_empty() || !paint.mask_image.is_empty() || paint.fill_image.is_some();
        if is_decorated || matches!(node.tag(), Atom::IMG | Atom::SVG | Atom::LOTTIE) {
            found.push(id);
        }
    }
    found
}

impl Widgets {
    /// Asks again for whatever was made from this file. Says whether it is one that could not be read before.
    pub fn reread(&mut self, dom: &Dom, path: ProjectPath) -> bool {
        let askers = || FxHashSet::from_iter(illustrated(dom));
        self.images.reread(path, &askers) | self.vectors.library.reread(path, &askers)
    }

    /// Why files that were read again could not replace what they had given before.
    pub fn take_refusals(&mut self) -> Vec<Diagnostic> {
        self.images.refusals.drain(..).chain(self.vectors.library.refusals.drain(..)).collect()
    }

    /// Has the files that failed reported again when they are next asked for. The host is not asked for them again.
    pub fn repeat_failures(&mut self) {
        let untouched = &mut Files::default();
        self.images.forget_failures(untouched);
        self.vectors.forget_failures(untouched);
    }

    /// Frees the images and graphics that no element shows. Says whether any has gone or been replaced since the last
    /// call, and so has left texels behind in the atlas.
    pub fn free_unused(&mut self, dom: &Dom, files: &mut Files) -> bool {
        let elements = illustrated(dom);
        // What the decorators use is what they would ask for if nothing had been read.
        let (mut images, mut vectors) = (Images::default(), Vectors::default());
        for &id in &elements {
            self.decorations.request_for(dom, id, &mut images, &mut vectors, &mut Diagnostics::default());
        }
        let shown = FxHashSet::from_iter(elements.iter().filter_map(|&id| Some(self.picture(id)?.image.id())));
        self.images.free(&|path, image| images.awaits(path) || shown.contains(&image.id()))
            | self.vectors.library.free(&vectors.library, files)
    }
}
