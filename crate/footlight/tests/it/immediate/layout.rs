//! Rows, scrolling and clipping.

use footlight::immediate::Ui;
use footlight::{Button, Input, Modifiers, Pointer, PointerKind, Rect, Vec2};

use super::{PLACE, RED, Tool, at, overlay};

#[test]
fn rows_are_static_dynamic_or_by_ratios_and_repeat_when_full() {
    let tool = Tool::new(Vec::new(), |ui, cells| {
        cells.clear();
        let mut take =
            |ui: &mut Ui, count| cells.extend((0..count).map(|_| ui.space().translate(-at(0.0, 0) + Vec2::Y * 12.0)));
        ui.row_static(10.0, 30.0, 2);
        take(ui, 3);
        ui.row_dynamic(20.0, 2);
        take(ui, 2);
        ui.row_ratios(0.0, &[1.0, 3.0]);
        take(ui, 2);
        ui.row_ratios(10.0, &[0.5]);
        take(ui, 1);
    });
    let expected = [
        [0.0, 0.0, 30.0, 10.0],
        [36.0, 0.0, 30.0, 10.0],
        [0.0, 16.0, 30.0, 10.0],
        [0.0, 32.0, 97.0, 20.0],
        [103.0, 32.0, 97.0, 20.0],
        [0.0, 58.0, 48.5, 24.0],
        [54.5, 58.0, 145.5, 24.0],
        [0.0, 88.0, 100.0, 10.0],
    ];
    assert_eq!(tool.state, expected.map(|[x, y, width, height]| Rect::from_xywh(x, y, width, height)));
}

/// Content of 400 by 594 in a view of 200 by 146. The state is how far it has scrolled, and the last row clicked.
fn long_list() -> Tool<(Vec2, Option<u8>)> {
    Tool::new((Vec2::ZERO, None), |ui, (scroll, clicked)| {
        ui.row_static(24.0, 400.0, 1);
        *scroll = Vec2::new(112.0, 142.0) - ui.space().min;
        for row in 1..20 {
            if ui.button("Row") {
                *clicked = Some(row);
            }
        }
    })
}

#[test]
fn content_scrolls_by_the_wheel_the_bar_and_a_finger() {
    let mut tool = long_list();
    assert!(tool.wheel(at(50.0, 1), Vec2::new(30.0, 60.0)));
    tool.click(at(50.0, 1));
    assert_eq!(tool.state, (Vec2::new(30.0, 60.0), Some(3)));
    tool.wheel(at(50.0, 1), Vec2::splat(9000.0));
    assert_eq!(tool.state.0, Vec2::new(200.0, 448.0));
    tool.drag(Vec2::new(318.0, 270.0), Vec2::new(318.0, 0.0));
    tool.drag(Vec2::new(290.0, 294.0), Vec2::new(0.0, 294.0));
    assert_eq!(tool.state.0, Vec2::ZERO);

    let (pointer, modifiers) = (Pointer { id: 1, kind: PointerKind::Touch }, Modifiers::empty());
    tool.send(Input::PointerDown { pointer, position: at(50.0, 0), button: Button::Left, modifiers });
    tool.send(Input::PointerMove { pointer, position: at(50.0, 0) - Vec2::Y * 40.0, modifiers });
    tool.frames(1);
    assert_eq!(tool.state.0, Vec2::Y * 40.0);
}

#[test]
fn content_is_clipped_and_what_is_out_of_view_is_neither_drawn_nor_clicked() {
    let mut tool = long_list();
    tool.wheel(at(50.0, 1), Vec2::Y * 90.0);
    tool.click(Vec2::new(150.0, 120.0));
    tool.click(at(300.0, 1));
    assert_eq!(tool.state.1, None);
    let buttons: Vec<_> = overlay(&tool.game).into_iter().filter(|quad| quad.rect.width() == 400.0).collect();
    assert_eq!(buttons.len(), 6);
    assert!(buttons.iter().all(|button| PLACE.encloses(button.clip) && button.clip.min.y > 130.0));
}

#[test]
fn lengths_are_in_dp() {
    let mut tool = Tool::new(false, |ui, clicked| {
        ui.canvas().rect(Rect::from_xywh(0.0, 0.0, 10.0, 10.0), RED, 0.0);
        *clicked |= ui.button("");
    });
    tool.game.set_dp_ratio(2.0).unwrap();
    tool.frames(1);
    tool.click(at(190.0, 1) * 2.0);
    assert_eq!((tool.boxes(RED), tool.state), (vec![Rect::from_xywh(224.0, 284.0, 20.0, 20.0)], true));
}
