use footlight_paint::{BoxShape, Command, Filter};

use super::*;
use crate::Figure;

#[test]
fn a_layer_holds_its_element_and_all_in_it_and_nothing_else() {
    let inside = numbered(3, "z-index: 9", "") + &numbered(4, "position: absolute; width: 9px", "");
    let body =
        numbered(1, "", "") + &numbered(2, "filter: blur(2px); margin: 20px", &inside) + &numbered(5, "z-index: 1", "");
    let page = Page::new("", &body);
    assert_eq!([1, 2, 3, 4, 5].map(|number| page.numbered(number).effects.len()), [0, 1, 1, 1, 0]);
    assert_eq!(
        page.numbered(2).effects[0],
        (Rect::from_xywh(20.0, 70.0, 360.0, 50.0).expand(6.0), vec![Filter::Blur { sigma: 2.0 }])
    );
}

#[test]
fn a_backdrop_goes_inside_its_own_elements_layer_and_the_mask_comes_last() {
    let style = "backdrop-filter: invert(1); mask-image: horizontal-gradient(#000 #0000)";
    let page = Page::new("", &numbered(1, style, ""));
    assert!(matches!(
        page.scene.list.commands(),
        [
            Command::BeginLayer { backdrop: Some(_), .. },
            Command::Draw { .. },
            Command::BeginMask,
            Command::Draw { .. },
            Command::EndLayer
        ]
    ));
}

#[test]
fn a_ninth_layer_is_refused_and_its_content_still_shows() {
    let nest = (1..=9).rev().fold(String::new(), |inside, number| numbered(number, "filter: sepia(1)", &inside));
    let mut page = Page::new("", &nest);
    assert_eq!(page.scene.take_refused_layers(), [page.element("n9")]);
    assert_eq!(page.numbered(9).effects.len(), 8);
}

#[test]
fn a_shadow_shows_when_its_box_is_out_of_view() {
    let mut page = Page::new("", &numbered(1, "margin-top: 400px", ""));
    page.set_style(page.element("n1"), "height: 50px; margin-top: 400px");
    page.frame();
    page.set_style(page.element("n1"), "height: 50px; margin-top: 400px; box-shadow: #f00 0px -200px");
    page.frame();
    assert!(matches!(page.quads()[..], [ResolvedQuad { shape: Shape::Shadow(_), .. }]));
    assert_eq!(page.scene.list.commands().len(), 1);
}

#[test]
fn a_hosts_tag_draws_in_its_content_box() {
    let mut page =
        Page::new("dot { display: block; padding: 5px; width: 20px; height: 10px; opacity: 0.5; }", "<dot/>");
    let shape = BoxShape { background: Color::rgb(7, 0, 0), ..BoxShape::default() };
    let painter =
        move |_, size| vec![Figure::Box(Rect::new(Vec2::ZERO, size), shape), Figure::Box(Rect::NOTHING, shape)];
    page.scene.set_tag_painter(Atom::new("dot"), Some(Box::new(painter)));
    page.frame();
    assert_eq!(
        (page.numbers(), page.numbered(7).rect, page.numbered(7).opacity),
        (vec![7], Rect::from_xywh(5.0, 5.0, 20.0, 10.0), 0.5)
    );
    page.scene.set_tag_painter(Atom::new("dot"), None);
    page.frame();
    assert!(page.quads().is_empty());
}
