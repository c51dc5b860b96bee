//! The cursor that the host should show. The runtime draws none itself.

use footlight_paint::Vec2;
use footlight_project::ProjectPath;

use crate::{DocumentId, Error, Result, Runtime};

/// How the cursor should look now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor<'a> {
    /// The `cursor` property of what is dragged or hovered, or `rmlui-scroll-...` during autoscroll; `""` is the host's default.
    pub name: &'a str,
    /// A picture to show in place of the default.
    pub image: Option<&'a CursorImage>,
    /// Whether to show a cursor at all.
    pub visible: bool,
}

impl<'a> Cursor<'a> {
    /// [`name`](Self::name), with those in common use with RmlUi as CSS spells them.
    pub fn css_name(&self) -> &'a str {
        match self.name {
            "arrow" => "default",
            "cross" => "crosshair",
            "resize" => "nwse-resize",
            "unavailable" => "not-allowed",
            name if name.starts_with("rmlui-scroll") => "all-scroll",
            name => name,
        }
    }
}

/// A cursor's picture, for the host to fetch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CursorImage {
    /// Its file.
    pub path: ProjectPath,
    /// The pixel that points.
    pub hot_spot: Vec2,
}

/// What one document asks of the cursor.
#[derive(Default)]
pub(crate) struct CursorSettings {
    image: Option<CursorImage>,
    hidden: bool,
}

/// The cursor.
impl Runtime {
    /// The cursor to show, which input and frames may change. The front-most visible document's settings hold.
    pub fn cursor(&self) -> Cursor<'_> {
        let settings = self.documents.front(&self.view.dom).map(|document| &document.cursor);
        let dragged = self.interaction.dragging.as_ref().map(|dragging| dragging.element);
        let owner = dragged.or(self.hovered().map(|hovered| hovered.0));
        Cursor {
            name: self
                .autoscroll_cursor()
                .or(owner.map(|owner| self.view.dom.style(owner).text.cursor.as_str()))
                .unwrap_or(""),
            image: settings.and_then(|settings| settings.image.as_ref()),
            visible: settings.is_none_or(|settings| !settings.hidden),
        }
    }

    /// Gives a document a cursor picture, as a project path and a hot spot, or takes it away.
    pub fn set_cursor_image(&mut self, document: DocumentId, image: Option<(&str, Vec2)>) -> Result<()> {
        let check = |(path, hot_spot): (&str, Vec2)| match hot_spot.is_finite() {
            true => Ok(CursorImage { path: ProjectPath::new(path)?, hot_spot }),
            false => Err(Error::InvalidArgument("a hot spot must be finite")),
        };
        self.documents.get_mut(document)?.cursor.image = image.map(check).transpose()?;
        Ok(())
    }

    /// Shows or hides the cursor while a document is in front.
    pub fn set_cursor_visible(&mut self, document: DocumentId, visible: bool) -> Result<()> {
        self.documents.get_mut(document)?.cursor.hidden = !visible;
        Ok(())
    }
}
