//! What the runtime puts in the display list for a host: its images and tags, transitions, and refusals.

use std::cell::Cell;
use std::rc::Rc;

use footlight::paint::{BoxShape, Reveal, Shape, Transition};
use footlight::project::Diagnostic;
use footlight::{Accessibility, DocumentId, Effect, Figure, FrameTime, Image, Quality, Rect, Runtime, Vec2};

fn shown(body: &str) -> (Runtime, DocumentId) {
    let mut ui = Runtime::new();
    let style = "div, img, radar { display: block; } div, radar { width: 50px; height: 50px; }";
    let document = ui.load("page.rml").unwrap();
    ui.supply("page.rml", Ok(format!("<rml><head><style>{style}</style></head><body>{body}</body></rml>").into()))
        .unwrap();
    ui.show(document).unwrap();
    frame(&mut ui);
    (ui, document)
}

fn frame(ui: &mut Runtime) -> bool {
    ui.begin_frame(FrameTime::Fixed(1.0 / 60.0));
    ui.complete_frame()
}

#[test]
fn a_ninth_layer_an_unknown_filter_and_an_unknown_shader_are_reported_and_counted() {
    let nest = "<div style='filter: sepia(1)'>".repeat(9) + &"</div>".repeat(9);
    for body in [&nest, "<div style='filter: swirl(3)'/>", "<div style='decorator: shader(\"plasma\")'/>"] {
        let (mut ui, document) = shown(body);
        // It counts once, however often it is drawn.
        for margin in ["1px", "2px"] {
            ui.set_style(ui.body(document).unwrap(), "margin-top", margin).unwrap();
            frame(&mut ui);
        }
        let codes: Vec<_> = ui.take_diagnostics().iter().map(|diagnostic| diagnostic.code).collect();
        assert_eq!((codes, ui.stats().unsupported_feature_requests), (vec![Diagnostic::UNSUPPORTED], 1), "{body}");
    }
}

#[test]
fn a_transition_reaches_the_display_list_and_is_a_fade_under_reduced_flash() {
    let (mut ui, _) = shown("");
    ui.set_render_transition(Effect::StarPetalReveal, 0.25);
    assert!(frame(&mut ui));
    assert_eq!(ui.display_list().transition, Some(Transition { reveal: Reveal::Petals, progress: 0.25 }));
    ui.set_accessibility(Accessibility { reduce_flash: true, ..Accessibility::default() });
    frame(&mut ui);
    assert_eq!(ui.display_list().transition, Some(Transition { reveal: Reveal::Fade, progress: 0.25 }));
    ui.clear_render_transition();
    frame(&mut ui);
    assert_eq!(ui.display_list().transition, None);
}

#[test]
fn a_change_of_quality_asks_for_one_frame() {
    let (mut ui, _) = shown("");
    ui.set_render_quality(Quality::Low);
    assert_eq!((frame(&mut ui), frame(&mut ui), ui.render_quality()), (true, false, Quality::Low));
}

#[test]
fn a_hosts_image_takes_the_place_of_a_file_and_can_be_replaced() {
    let (mut ui, _) = shown("<img src='maps/near'/>");
    for side in [30, 3000] {
        ui.set_image("maps/near", Image::external(side, 20).unwrap()).unwrap();
        frame(&mut ui);
        let quads = ui.display_list().resolve();
        assert!(matches!(quads[0].shape, Shape::Image { .. }));
        assert_eq!((quads.len(), quads[0].rect.size()), (1, Vec2::new(side as f32, 20.0)));
    }
    assert!(ui.set_image("../out", Image::external(1, 1).unwrap()).is_err());
}

#[test]
fn a_registered_tag_is_painted_again_only_when_asked() {
    let (mut ui, document) = shown("<radar id='radar'/>");
    let calls = Rc::new(Cell::new(0.0));
    let counter = calls.clone();
    ui.register_tag("Radar", move |_, size| {
        counter.set(counter.get() + 1.0);
        vec![Figure::Box(Rect::from_xywh(0.0, 0.0, counter.get(), size.y), BoxShape::default())]
    });
    assert_eq!((frame(&mut ui), frame(&mut ui), calls.get()), (true, false, 1.0));
    ui.repaint(ui.element(document, "radar").unwrap()).unwrap();
    assert!(frame(&mut ui));
    assert_eq!(ui.display_list().resolve()[0].rect, Rect::from_xywh(0.0, 0.0, 2.0, 50.0));
    ui.unregister_tag("radar");
    frame(&mut ui);
    assert!(ui.display_list().resolve().is_empty());
}
