//! What a frame costs, how the overlay lives beside documents, and the statistics.

use footlight::immediate::{Align, Font, Spacing, StyleChange, Ui};
use footlight::{Button, Callback, DisplayList, Input, Key, Modifiers, Rect, Runtime, Vec2, Wake};

use super::{RED, Tool, at, overlay};
use crate::counting::allocations;
use crate::game::Game;

/// One of each widget, all in view, of which `value` changes several.
fn everything(ui: &mut Ui, (value, text): &mut (f32, String)) {
    ui.row_dynamic(20.0, 3);
    ui.edit("Name", text);
    ui.combo(&["a", "b"], &mut 0);
    ui.label_with(Align::Right, format_args!("{value:.1}"));
    ui.button("Save");
    ui.option("One", true);
    ui.checkbox("On", &mut true);
    ui.slider(value, 0.0..=1.0, 0.0);
    ui.progress(*value);
    ui.property_int("N", &mut 1, 0..=9, 1, 1.0);
    ui.tree("More", true, |ui| {
        ui.property_float("X", value, 0.0..=1.0, 0.1, 0.01);
        ui.chart(&[0.0, *value, 1.0], None);
        ui.canvas().line(Vec2::ZERO, Vec2::splat(*value * 10.0), *value, RED);
    });
}

fn has_pending(list: &DisplayList) -> bool {
    let tables = [
        list.primitives().pending(),
        list.order().pending(),
        list.placements.pending(),
        list.transforms.pending(),
        list.clips.pending(),
        list.opacities.pending(),
    ];
    tables.iter().any(|ranges| !ranges.is_empty()) || list.atlas.pages().iter().any(|page| page.pending().is_some())
}

#[test]
fn a_frame_whose_commands_equal_the_last_uploads_nothing() {
    let mut tool = Tool::new((0.5, String::new()), everything);
    assert!(has_pending(tool.game.display_list()));
    tool.game.display_list_mut().mark_uploaded();
    assert!((0..10).all(|_| !tool.frames(1)) && !has_pending(tool.game.display_list()));
    tool.state.0 = 0.7;
    assert!(tool.frames(1) && has_pending(tool.game.display_list()));
}

#[test]
fn a_steady_frame_allocates_nothing_whether_its_values_change_or_not() {
    let mut tool = Tool::new((0.5, "text".into()), everything);
    tool.click(at(10.0, 0));
    let mut run = |changes: bool| {
        let before = allocations();
        for frame in 0..200 {
            tool.state.0 = if changes { (frame % 10) as f32 / 10.0 } else { 0.5 };
            tool.frames(1);
        }
        allocations() - before
    };
    assert!(run(true) > 0, "buffers and glyphs come first");
    assert_eq!([run(false), run(true)], [0, 0]);
}

#[test]
fn the_overlay_survives_the_documents_being_repainted_and_the_atlas_rebuilt() {
    let mut tool =
        Tool::over(Game::new("div { background-color: red }", "<div id='box'/>"), (0.5, String::new()), everything);
    let before = tool.game.display_list().resolve();
    tool.game.ui.hide(tool.game.main).unwrap();
    tool.frames(1);
    assert_eq!(tool.game.display_list().resolve(), before[1..]);
    tool.game.ui.show(tool.game.main).unwrap();
    tool.game.display_list_mut().atlas.clear();
    tool.frames(1);
    assert_eq!(tool.game.display_list().resolve(), before);
    assert!(tool.game.display_list().is_plain());

    assert!(tool.game.frame(0.01), "the window goes");
    assert_eq!((tool.game.display_list().resolve(), tool.game.next_wake()), (before[..1].to_vec(), Wake::Never));
}

#[test]
fn no_numbers_and_no_input_make_a_widget_panic_or_draw_what_is_not_finite() {
    const ODD: [f32; 8] = [0.0, 1.0, -3.0, 20.0, 1e30, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    let mut tool = Tool::new((fastrand::Rng::with_seed(1), String::new()), |ui, (random, text)| {
        let [a, b, c, d] = [(); 4].map(|()| ODD[random.usize(..ODD.len())]);
        match random.u8(..12) {
            0 => ui.push_style(StyleChange::Spacing(Spacing { padding: a, gap: b, row_height: c, indent: d })),
            1 => ui.push_style(StyleChange::Font(Font { size: a, ..ui.style().font })),
            2 => ui.row_static(a, b, c as usize),
            3 => ui.row_ratios(a, &[b, c][..random.usize(..3)]),
            _ => {}
        }
        ui.combo(&["a"; 20][..random.usize(..=20)], &mut (a as usize));
        ui.edit("Name", text);
        ui.slider(&mut { a }, b..=c, d);
        ui.property_float("X", &mut { a }, b..=c, d, a);
        ui.property_int("N", &mut (a as i32), b as i32..=c as i32, d as i32, a);
        ui.chart(&[a, b, c][..random.usize(..4)], random.bool().then_some(c..=d));
        let mut canvas = ui.canvas();
        canvas.scissor(random.bool().then_some(Rect::from_xywh(a, b, c, d)));
        canvas.rect(Rect::from_xywh(d, c, b, a), RED, a);
        canvas.line(Vec2::new(a, b), Vec2::new(c, d), b, RED);
    });
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let position = at(random.f32() * 200.0, random.u8(..5));
        let key = [Key::Tab, Key::Enter, Key::Backspace, Key::ArrowLeft][random.usize(..4)];
        match random.u8(..6) {
            0 => tool.send(Input::mouse_down(position, Button::Left)),
            1 => tool.send(Input::mouse_up(position, Button::Left)),
            2 => tool.send(Input::mouse_move(position)),
            3 => tool.wheel(position, Vec2::splat(random.f32() * 100.0 - 50.0)),
            4 => tool.key(key, Modifiers::from_bits_truncate(random.u8(..))),
            _ => tool.write("é1"),
        };
        assert!(overlay(&tool.game).iter().all(|quad| !quad.rect.size().is_nan() && !quad.clip.size().is_nan()));
    }
}

#[test]
fn the_statistics_come_and_go_on_their_key_and_follow_the_director() {
    let mut game = crate::directing::menu();
    let key = Key::Function(3);
    assert!(!game.send(Input::key_down(key)));
    game.set_statistics_key(Some(key));
    assert!(game.send(Input::key_down(key)) && game.frame(0.01) && game.next_wake() == Wake::NextFrame);

    // The glyphs of the last section.
    let motion = |game: &Runtime| overlay(game).iter().filter(|quad| quad.rect.min.y > 520.0).count();
    let at_rest = motion(&game);
    let main = game.main;
    game.push_screen(main, "map", "open", Callback::default()).unwrap();
    game.frame(0.01);
    assert!(motion(&game) > at_rest, "the timeline shows");
    game.wait(1.1);
    assert_eq!(motion(&game), at_rest + "map".len());

    game.send(Input::key_down(key));
    assert!(game.frame(0.01) && overlay(&game).is_empty());
    game.show_statistics(true);
    game.frame(0.01);
    game.click_at(Vec2::new(1251.0, 27.0), Button::Left);
    game.frame(0.01);
    assert!(!game.shows_statistics(), "its close button");
}

#[test]
fn windows_with_no_font_say_so() {
    let mut runtime = Runtime::new();
    runtime.show_statistics(true);
    runtime.complete_frame();
    assert_eq!(runtime.take_diagnostics().iter().map(|each| each.code).collect::<Vec<_>>(), ["no-font"]);
}
