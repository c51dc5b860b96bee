//! What a host adds to the picture, and how much it wants spent on it.

use footlight_draw::Figure;
use footlight_motion::{Effect, RenderTransition};
use footlight_paint::{Image, Quality, Reveal, Transition, Vec2};
use footlight_project::{Atom, ProjectPath};
use footlight_style::Damage;

use crate::{ElementId, Result, Runtime};

/// The host's own images and tags, and render quality.
impl Runtime {
    /// At low quality the UI goes straight to the target: no filters, masks or backdrops, and transitions are fades.
    pub fn set_render_quality(&mut self, quality: Quality) {
        self.display_list_mut().quality = quality;
        self.frames.redraw();
    }

    /// What [`set_render_quality`](Self::set_render_quality) set; high at first.
    pub fn render_quality(&self) -> Quality {
        self.display_list().quality
    }

    /// Makes `path` name `image` instead of a file, in an `<img>` or a decorator. With [`Image::external`] it is a
    /// texture of the host's. Replacing one that is in use visits every element.
    pub fn set_image(&mut self, path: &str, image: Image) -> Result<()> {
        let (path, view) = (ProjectPath::new(path)?, &mut self.view);
        view.widgets.set_image(&mut view.dom, path, image, &mut view.diagnostics);
        Ok(())
    }

    /// Has `painter` draw every element with this tag. It is given the size of the content box, and is called when
    /// the element comes into view, changes its box or looks, or is passed to [`repaint`](Self::repaint).
    pub fn register_tag(&mut self, tag: &str, mut painter: impl FnMut(ElementId, Vec2) -> Vec<Figure> + 'static) {
        self.set_tag_painter(tag, Some(Box::new(move |node, size| painter(ElementId(node), size))));
    }

    /// Ends what [`register_tag`](Self::register_tag) began.
    pub fn unregister_tag(&mut self, tag: &str) {
        self.set_tag_painter(tag, None);
    }

    /// Paints an element again in the next frame: for a registered tag whose figures have changed, or an image whose
    /// texture has.
    pub fn repaint(&mut self, element: ElementId) -> Result<()> {
        self.view.dom.node(element.0)?;
        self.view.dom.damage(element.0, Damage::PAINT);
        Ok(())
    }

    fn set_tag_painter(&mut self, tag: &str, painter: Option<footlight_draw::TagPainter>) {
        self.view.scene.set_tag_painter(Atom::new(&tag.to_ascii_lowercase()), painter);
        self.view.restack();
    }
}

/// A timeline's transition, as the display list has it.
pub(crate) fn drawn(RenderTransition { effect, progress }: RenderTransition) -> Transition {
    let reveal = match effect {
        Effect::DiagonalStickerWipe => Reveal::DiagonalWipe,
        Effect::StarPetalReveal => Reveal::Petals,
        Effect::HalftoneDotReveal => Reveal::Dots,
        Effect::Fade => Reveal::Fade,
    };
    Transition { reveal, progress }
}
