//! Each widget's answers, and its style.

use footlight::immediate::{Align, Fill, Look, Misuse, Part, States, StyleChange, Ui};
use footlight::paint::Shape;
use footlight::{Button, Color, Image, Input, Key, Modifiers, Rect, Vec2};

use super::{RED, Tool, at, overlay};

const FIRST_ROW: Rect = Rect::from_xywh(112.0, 142.0, 200.0, 24.0);

fn picture(width: u32, height: u32) -> Image {
    Image::from_premultiplied(width, height, vec![255; (width * height * 4) as usize]).unwrap()
}

fn push_red_accent(ui: &mut Ui, part: Part) {
    ui.push_style(StyleChange::Look(part, Look { accent: States::all(RED), ..ui.style()[part].clone() }));
}

#[test]
fn a_button_answers_once_for_each_press_released_on_it() {
    let mut tool = Tool::new(0, |ui, clicks| *clicks += i32::from(ui.button("Save")));
    tool.press(at(50.0, 0));
    tool.frames(60);
    assert_eq!(tool.state, 0);
    tool.release(at(60.0, 0));
    tool.frames(3);
    assert_eq!(tool.state, 1);

    tool.drag(at(50.0, 0), at(50.0, 2));
    tool.drag(at(50.0, 2), at(50.0, 0));
    tool.game.click_at(at(50.0, 0), Button::Right);
    tool.press(at(50.0, 0));
    tool.send(Input::WindowBlur);
    tool.release(at(50.0, 0));
    assert_eq!(tool.state, 1);

    (0..3).for_each(|_| tool.game.click_at(at(50.0, 0), Button::Left));
    tool.frames(5);
    assert_eq!(tool.state, 4, "clicks between two frames all count");
}

#[test]
fn a_repeating_button_answers_at_once_and_then_while_held_on_it() {
    let mut tool = Tool::new(0, |ui, count| *count += i32::from(ui.repeating_button(&count.to_string())));
    tool.press(at(50.0, 0));
    tool.frames(30);
    assert_eq!(tool.state, 1);
    tool.frames(52);
    assert_eq!(tool.state, 11);
    tool.send(Input::mouse_move(at(50.0, 2)));
    tool.frames(50);
    tool.release(at(50.0, 2));
    assert_eq!(tool.state, 11);
}

#[test]
fn a_checkbox_flips_and_an_option_is_chosen_and_each_shows_a_mark() {
    let mut tool = Tool::new((false, 0), |ui, (checked, chosen)| {
        push_red_accent(ui, Part::Option);
        ui.checkbox("Shadows", checked);
        for index in 0..2 {
            if ui.option("Level", *chosen == index) {
                *chosen = index;
            }
        }
    });
    let unchecked = overlay(&tool.game).len();
    tool.click(at(60.0, 0));
    tool.click(at(8.0, 2));
    tool.frames(1);
    assert_eq!((tool.state, overlay(&tool.game).len()), ((true, 1), unchecked + 2));
    assert_eq!(tool.boxes(RED).iter().map(|dot| dot.center()).collect::<Vec<_>>(), [at(8.0, 2)]);
    tool.click(at(8.0, 0));
    assert_eq!(tool.state, (false, 1));
}

#[test]
fn a_slider_follows_a_drag_in_steps_and_stops_at_its_ends() {
    let mut tool = Tool::new(12.5, |ui, value| _ = ui.slider(value, 10.0..=20.0, 2.0));
    assert_eq!(tool.state, 12.5, "a value that nobody touches is left alone");
    tool.click(at(125.0, 0));
    assert_eq!(tool.state, 16.0);
    tool.drag(at(125.0, 0), Vec2::new(2000.0, 700.0));
    assert_eq!(tool.state, 20.0);
    tool.drag(at(125.0, 0), Vec2::ZERO);
    tool.send(Input::mouse_move(at(125.0, 0)));
    assert_eq!(tool.state, 10.0);
}

#[test]
fn a_progress_bar_is_filled_to_its_value() {
    let mut tool = Tool::new(0.25, |ui, done| {
        push_red_accent(ui, Part::Progress);
        ui.progress(*done);
    });
    for (done, width) in [(0.25, Some(50.0)), (7.0, Some(200.0)), (0.0, None), (f32::NAN, None)] {
        tool.state = done;
        tool.frames(1);
        assert_eq!(tool.boxes(RED).first().map(|bar| bar.width()), width);
    }
}

#[test]
fn an_integer_property_is_stepped_dragged_and_typed_within_its_range() {
    let mut tool = Tool::new(10, |ui, value| _ = ui.property_int("Count", value, 0..=50, 5, 0.25));
    tool.click(at(190.0, 0));
    tool.click(at(190.0, 0));
    tool.click(at(10.0, 0));
    assert_eq!(tool.state, 15);
    tool.drag(at(100.0, 0), at(140.0, 0));
    assert_eq!((tool.state, tool.game.text_input()), (25, None));
    tool.drag(at(100.0, 0), at(-100.0, 0));
    assert_eq!(tool.state, 0);
    for (text, key, value) in
        [("42", Key::Enter, 42), ("7", Key::Escape, 42), ("x", Key::Enter, 42), ("99", Key::Tab, 50)]
    {
        tool.click(at(100.0, 0));
        tool.write(text);
        tool.key(key, Modifiers::empty());
        assert_eq!(tool.state, value, "{text}");
    }
}

#[test]
fn a_float_property_keeps_the_decimals_of_its_steps() {
    let mut tool = Tool::new(0.0, |ui, value| _ = ui.property_float("Speed", value, -1.0..=1.0, 0.1, 0.001));
    (0..3).for_each(|_| tool.click(at(190.0, 0)));
    assert_eq!(tool.state, 0.3);
    tool.drag(at(100.0, 0), at(125.0, 0));
    assert_eq!(tool.state, 0.325);
    tool.click(at(100.0, 0));
    tool.write("-0.75");
    tool.click(at(100.0, 3));
    assert_eq!(tool.state, -0.75, "a click elsewhere enters it too");
}

#[test]
fn a_combo_lists_its_items_over_other_widgets_and_beyond_its_window() {
    let mut tool = Tool::new((0, 0), |ui, (selected, clicks)| {
        ui.combo(&["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"], selected);
        *clicks += i32::from(ui.button("Under the list"));
    });
    let item = |index: u8| Vec2::new(200.0, 184.0 + 24.0 * f32::from(index));
    for (index, scroll, selected) in [(7, 0.0, 7), (0, -500.0, 0), (7, 500.0, 9)] {
        tool.click(at(50.0, 0));
        tool.wheel(item(1), Vec2::Y * scroll);
        tool.click(item(index));
        assert_eq!(tool.state, (selected, 0));
    }
    for dismissal in [at(50.0, 0), Vec2::new(900.0, 500.0)] {
        tool.click(at(50.0, 0));
        tool.click(dismissal);
        tool.click(item(0));
    }
    assert_eq!(tool.state, (9, 2));
}

#[test]
fn a_tree_remembers_whether_it_is_open_and_indents_its_content() {
    let mut tool = Tool::new(Vec::new(), |ui, cells| {
        cells.clear();
        ui.tree("Same", false, |ui| cells.push(ui.space().min));
        ui.tree("Same", true, |ui| ui.tree("Inner", true, |ui| cells.push(ui.space().min)));
        assert_eq!(ui.end_tree(), Err(Misuse::Unbalanced));
    });
    assert_eq!(tool.state, [Vec2::new(144.0, 232.0)]);
    tool.click(at(50.0, 0));
    assert_eq!(tool.state, [Vec2::new(128.0, 172.0), Vec2::new(144.0, 262.0)]);
    tool.click(at(50.0, 2));
    assert_eq!(tool.state, [Vec2::new(128.0, 172.0)]);
}

#[test]
fn a_label_is_aligned_and_never_leaves_its_cell() {
    let mut tool =
        Tool::new((Align::Left, 1), |ui, (align, count)| ui.label_with(*align, format_args!("{}", "H".repeat(*count))));
    for (align, x) in [(Align::Left, 117.0), (Align::Center, 212.0), (Align::Right, 307.0)] {
        tool.state = (align, 1);
        tool.frames(1);
        assert!(tool.images(FIRST_ROW)[0].center().distance(Vec2::new(x, 154.0)) < 2.0, "{align:?}");
    }
    tool.state.1 = 100;
    tool.frames(1);
    let glyphs = tool.images(FIRST_ROW.expand(10.0));
    assert!(glyphs.len() > 15 && glyphs.iter().all(|&glyph| FIRST_ROW.encloses(glyph)));
}

#[test]
fn an_image_keeps_its_shape_in_its_cell() {
    let tool = Tool::new(picture(8, 4), |ui, image| ui.image(image));
    assert_eq!(tool.images(FIRST_ROW), [Rect::from_xywh(188.0, 142.0, 48.0, 24.0)]);
}

#[test]
fn a_chart_joins_its_values_and_names_the_one_under_the_pointer() {
    let mut tool = Tool::new(None, |ui, pointed| {
        ui.row_dynamic(112.0, 1);
        *pointed = ui.chart(&[0.0, 10.0, 5.0], None);
    });
    let lines = overlay(&tool.game).into_iter().filter(|quad| quad.is_line && quad.rect.width() > 50.0);
    let lines: Vec<_> = lines.map(|line| line.rect.to_array()).collect();
    assert_eq!(lines, [[118.0, 248.0, 212.0, 148.0], [212.0, 148.0, 306.0, 198.0]]);
    assert_eq!(tool.state, None);
    tool.send(Input::mouse_move(at(110.0, 1)));
    assert_eq!(tool.state, Some(1));
}

#[test]
fn a_canvas_draws_from_its_corner_within_its_cell_and_its_scissor() {
    let mut tool = Tool::new(None, |ui, pointer| {
        let mut canvas = ui.canvas();
        canvas.rect(Rect::new(Vec2::ONE, canvas.size() * 2.0), RED, 0.0);
        canvas.scissor(Some(Rect::from_xywh(-50.0, 0.0, 80.0, 10.0)));
        canvas.line(Vec2::ZERO, Vec2::new(30.0, 20.0), 2.0, RED);
        canvas.scissor(None);
        canvas.text(Rect::new(Vec2::ZERO, canvas.size()), Align::Left, RED, "x");
        *pointer = canvas.pointer();
    });
    tool.send(Input::mouse_move(at(5.0, 0)));
    let drawn = overlay(&tool.game);
    let [.., rect, line, glyph] = &drawn[..] else { panic!() };
    assert_eq!((rect.rect.min, rect.clip), (Vec2::new(113.0, 143.0), FIRST_ROW));
    assert_eq!([line.rect, line.clip], [20.0, 10.0].map(|height| Rect::from_xywh(112.0, 142.0, 30.0, height)));
    assert!(matches!(glyph.shape, Shape::Image { tint: RED, .. }) && glyph.clip == FIRST_ROW);
    assert_eq!(tool.state, Some(Vec2::new(5.0, 12.0)));
}

#[test]
fn a_pushed_look_has_a_colour_or_image_for_each_state_until_it_is_popped() {
    const GREEN: Color = Color::rgb(0, 255, 0);
    let mut tool = Tool::new(picture(4, 4), |ui, image| {
        let background = States { active: Fill::Image(image.clone()), ..States::colors(RED, GREEN, RED) };
        let change = StyleChange::Look(Part::Button, Look { background, ..ui.style()[Part::Button].clone() });
        ui.push_style(change.clone());
        ui.button("");
        ui.pop_style().unwrap();
        ui.button("");
        assert_eq!(ui.pop_style(), Err(Misuse::Unbalanced));
        // Left for the window's end to pop.
        ui.push_style(change);
    });
    let seen = |tool: &Tool<_>| [tool.boxes(RED).len(), tool.boxes(GREEN).len(), tool.images(FIRST_ROW).len()];
    assert_eq!(seen(&tool), [1, 0, 0]);
    tool.send(Input::mouse_move(at(5.0, 0)));
    assert_eq!(seen(&tool), [0, 1, 0]);
    tool.press(at(5.0, 0));
    assert_eq!(seen(&tool), [0, 0, 1]);
}
