//! `<img>`, and images that arrive late or never.

use footlight_paint::{Image, Rect};
use footlight_project::{FileError, FileState, ProjectPath};
use footlight_style::Media;

use crate::Page;

const SPRITES: &str = "@spritesheet theme { src: a.png; resolution: 2x; icon: 4px 2px 20px 12px; }";

/// Answers each wanted file: `ui/a.png` is 40 by 20, `ui/bad.png` is no image, and there is no other.
fn serve(page: &mut Page) {
    let image = Image::from_premultiplied(40, 20, vec![255; 40 * 20 * 4]).unwrap();
    for path in page.files.take_wanted() {
        let content = match path.as_str() {
            "ui/a.png" => Ok(image.to_png().unwrap()),
            "ui/bad.png" => Ok(b"text".into()),
            _ => Err(FileError::NotFound),
        };
        page.files.supply(path, content);
    }
    page.update();
}

#[test]
fn an_image_is_sized_by_its_source_and_attributes_in_dp() {
    for (attributes, size) in [
        ("src='a.png'", [40.0, 20.0]),
        ("src='a.png' width='100'", [100.0, 50.0]),
        ("src='a.png' height='100px'", [200.0, 100.0]),
        ("src='a.png' width='0'", [40.0, 20.0]),
        ("src='a.png' width='10' height='30' style='height: 60dp'", [20.0, 60.0]),
        ("src='/ui/a.png' rect='1 2 10 5' width='30'", [30.0, 15.0]),
        ("sprite='icon' src='b.png' rect='0 0 3 3'", [10.0, 6.0]),
        ("sprite='icon' width='50'", [25.0, 15.0]),
        ("width='30' height='10'", [0.0, 0.0]),
    ] {
        let mut page = Page::new(SPRITES, &format!("<img {attributes}/>"));
        serve(&mut page);
        assert_eq!((page.size(), page.diagnostics.as_slice()), (size, &[][..]), "{attributes}");

        page.dom.set_media(Media { dp_ratio: 2.0, ..page.dom.media().clone() });
        page.update();
        assert_eq!(page.size(), size.map(|side| side * 2.0), "{attributes}");
    }
}

#[test]
fn an_arriving_image_damages_only_those_that_asked() {
    let mut page = Page::new(SPRITES, "<img sprite='icon'/><img src='other.png'/><div>text</div>");
    assert_eq!(page.widgets.picture(page.subject()), None);
    serve(&mut page);
    assert_eq!(page.changes.damaged.iter().map(|&(node, _)| node).collect::<Vec<_>>(), [page.subject()]);
    assert_eq!(page.widgets.picture(page.subject()).unwrap().source, Rect::from_xywh(4.0, 2.0, 20.0, 12.0));

    page.update();
    assert!(page.changes.is_empty());
    let image = page.subject();
    page.dom.remove(image).unwrap();
    page.update();
    assert_eq!(page.widgets.picture(image), None);
}

#[test]
fn a_bad_image_is_reported_at_its_element() {
    for (attributes, code) in [
        ("src='missing.png'", "unreadable-image"),
        ("src='bad.png'", "unreadable-image"),
        ("src='https://example.com/a.png'", "refused-path"),
        ("src='a.png' rect='1 2'", "invalid-rect"),
        ("sprite='missing'", "unknown-sprite"),
    ] {
        let mut page = Page::new("", &format!("\n<img {attributes}/>"));
        serve(&mut page);
        let reported: Vec<_> = page.diagnostics.take().iter().map(|each| (each.code, each.location.line)).collect();
        assert_eq!(reported, [(code, 2)], "{attributes}");
    }
}

#[test]
fn a_failed_image_is_asked_for_again_once_forgotten() {
    let mut page = Page::new("", "<img src='missing.png'/>");
    serve(&mut page);
    page.widgets.images.forget_failures(&mut page.files);
    page.set_attribute("width", "5");
    assert_eq!(page.files.take_wanted(), [ProjectPath::new("ui/missing.png").unwrap()]);
}

#[test]
fn a_decoded_image_keeps_no_file_and_is_not_asked_for_again() {
    let mut page = Page::new("", "<img src='a.png'/>");
    serve(&mut page);
    page.set_attribute("width", "20");
    assert_eq!((page.size(), page.files.take_wanted()), ([20.0, 10.0], vec![]));
    assert_eq!(page.files.get(ProjectPath::new("ui/a.png").unwrap()), FileState::Pending);
}
