//! Shows the runtime's cursor on the window.

use std::error::Error;

use footlight::{CursorImage, Image, Source};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Cursor, CursorIcon, CustomCursor, CustomCursorSource, Window};

#[derive(Default)]
pub(super) struct Cursors {
    /// The last picture asked for, and the system's copy if it could be made.
    picture: Option<(CursorImage, Option<CustomCursor>)>,
    /// The window is told only of changes, so that a game can show cursors of its own between them.
    shown: Cursor,
    is_hidden: bool,
}

impl Cursors {
    pub fn show(
        &mut self,
        wanted: footlight::Cursor,
        window: &Window,
        event_loop: &ActiveEventLoop,
        files: &dyn Source,
    ) {
        if wanted.image != self.picture.as_ref().map(|(image, _)| image) {
            self.picture = wanted.image.map(|&image| {
                let report = |cause| eprintln!("{}: the cursor's image can't be shown: {cause}", image.path);
                (image, load(image, files).map_err(report).ok().map(|source| event_loop.create_custom_cursor(source)))
            });
        }
        let picture = self.picture.as_ref().and_then(|(_, picture)| picture.clone());
        let cursor = picture.map_or_else(|| icon(wanted).into(), Cursor::Custom);
        if self.shown != cursor {
            self.shown = cursor.clone();
            window.set_cursor(cursor);
        }
        if self.is_hidden == wanted.visible {
            self.is_hidden = !wanted.visible;
            window.set_cursor_visible(wanted.visible);
        }
    }

    pub fn forget_images(&mut self) {
        self.picture = None;
    }
}

fn icon(cursor: footlight::Cursor) -> CursorIcon {
    cursor.css_name().parse().unwrap_or_default()
}

fn load(cursor: CursorImage, files: &dyn Source) -> Result<CustomCursorSource, Box<dyn Error>> {
    let image = Image::decode(&files.read(cursor.path)?)?;
    let (width, height) = (image.width().try_into()?, image.height().try_into()?);
    let hot_spot = cursor.hot_spot.min(image.size() - 1.0);
    let pixels: Vec<u8> = image.pixels().as_chunks().0.iter().flat_map(straight_alpha).collect();
    Ok(CustomCursor::from_rgba(pixels, width, height, hot_spot.x as u16, hot_spot.y as u16)?)
}

fn straight_alpha(&[r, g, b, a]: &[u8; 4]) -> [u8; 4] {
    let [r, g, b] = [r, g, b].map(|channel| (u32::from(channel) * 255 / u32::from(a.max(1))) as u8);
    [r, g, b, a]
}

#[cfg(test)]
mod tests {
    use footlight::project::MemoryFiles;
    use footlight::{ProjectPath, Vec2};

    use super::*;

    #[test]
    fn names_are_css_or_rmlui_and_others_give_the_arrow() {
        let named = |name| icon(footlight::Cursor { name, image: None, visible: true });
        let expected = [CursorIcon::Pointer, CursorIcon::NwseResize, CursorIcon::Default, CursorIcon::Default];
        assert_eq!(["pointer", "resize", "arrow", ""].map(named), expected);
    }

    #[test]
    fn a_picture_loads_wherever_its_hot_spot_is() {
        let (mut files, path) = (MemoryFiles::default(), ProjectPath::new("hand.png").unwrap());
        let cursor = CursorImage { path, hot_spot: Vec2::new(9.0, -9.0) };
        assert!(load(cursor, &files).is_err());
        files.insert(path, Image::from_premultiplied(1, 1, vec![51, 0, 0, 51]).unwrap().to_png().unwrap());
        assert!(load(cursor, &files).is_ok());
        assert_eq!(straight_alpha(&[51, 0, 0, 51]), [255, 0, 0, 51]);
    }
}
