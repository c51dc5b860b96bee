//! Windows: their flags, their order, and their place over documents.

use footlight::immediate::{MAX_WINDOWS, Misuse, Window, WindowFlags, WindowStatus};
use footlight::paint::Shape;
use footlight::{Button, Input, Rect, Vec2, Wake};

use super::{PLACE, Tool, at, overlay};
use crate::game::Game;

const BAR: Vec2 = Vec2::new(150.0, 115.0);
const CORNER: Vec2 = Vec2::new(320.0, 296.0);
/// The button at the bar's right end.
const LAST_BUTTON: Vec2 = Vec2::new(307.0, 115.0);

fn with_flags(flags: WindowFlags) -> Tool<usize> {
    let mut tool = Tool::new(0, |_, runs| *runs += 1);
    tool.flags = flags;
    tool.frames(1);
    tool
}

#[test]
fn the_border_and_the_title_are_drawn_only_with_their_flags() {
    for flags in [WindowFlags::empty(), WindowFlags::BORDER, WindowFlags::TITLE, WindowFlags::CLOSABLE] {
        let tool = with_flags(flags);
        let has_border = matches!(overlay(&tool.game)[0].shape, Shape::Box(panel) if panel.border.top > 0.0);
        assert_eq!(has_border, flags == WindowFlags::BORDER);
        assert_eq!(tool.images(PLACE).len(), if flags == WindowFlags::TITLE { "tool".len() } else { 0 });
    }
}

#[test]
fn a_window_is_moved_and_scaled_only_with_those_flags() {
    let by = Vec2::new(40.0, 30.0);
    let (moved, scaled) = (PLACE.translate(by), Rect::new(PLACE.min, PLACE.max + by));
    for (flags, grip, rect) in [
        (WindowFlags::TITLE, BAR, PLACE),
        (WindowFlags::TITLE, CORNER, PLACE),
        (WindowFlags::TITLE | WindowFlags::MOVABLE, BAR, moved),
        (WindowFlags::TITLE | WindowFlags::MOVABLE, at(0.0, 2), PLACE),
        (WindowFlags::MOVABLE, at(0.0, 2), moved),
        (WindowFlags::SCALABLE, CORNER, scaled),
    ] {
        let mut tool = with_flags(flags);
        tool.drag(grip, grip + by);
        tool.frames(2);
        assert_eq!((tool.rect(), overlay(&tool.game)[0].rect), (rect, rect), "{flags:?}");
    }
}

#[test]
fn a_window_cannot_be_lost_off_the_screen_or_scaled_to_nothing() {
    let mut tool = with_flags(WindowFlags::default());
    tool.drag(CORNER, Vec2::ZERO);
    tool.drag(BAR - Vec2::X * 40.0, Vec2::splat(5000.0));
    assert_eq!(tool.rect(), Rect::from_xywh(1196.0, 690.0, 96.0, 64.0));
}

#[test]
fn a_closable_window_stays_closed_until_it_is_opened() {
    let mut tool = with_flags(WindowFlags::TITLE);
    tool.click(LAST_BUTTON);
    assert_eq!(tool.status, WindowStatus::Open);
    tool.flags = WindowFlags::CLOSABLE;
    tool.click(LAST_BUTTON);
    tool.state = 0;
    tool.frames(3);
    assert_eq!((tool.status, tool.state, overlay(&tool.game).len()), (WindowStatus::Closed, 0, 0));
    assert_eq!(tool.game.next_wake(), Wake::Never);
    tool.game.immediate().set_window_status("tool", WindowStatus::Open).unwrap();
    assert!(tool.frames(1) && tool.state == 1);
}

#[test]
fn a_minimized_window_is_its_bar_alone() {
    let mut tool = with_flags(WindowFlags::MINIMIZABLE);
    tool.game.ui.hide(tool.game.main).unwrap();
    tool.click(LAST_BUTTON);
    tool.state = 0;
    assert!(!tool.send(Input::mouse_move(Vec2::new(200.0, 200.0))));
    assert_eq!((tool.status, tool.state, overlay(&tool.game)[0].rect.height()), (WindowStatus::Minimized, 0, 30.0));
    tool.click(LAST_BUTTON);
    assert_eq!((tool.status, tool.state), (WindowStatus::Open, 1));
}

#[test]
fn a_click_raises_a_window_unless_it_is_in_the_background() {
    for (flags, on_top) in [(WindowFlags::empty(), 0), (WindowFlags::BACKGROUND, 1)] {
        let mut game = Game::new("", "");
        let mut click = |position| {
            game.click_at(position, Button::Left);
            let mut clicked = None;
            for (index, (name, flags)) in [("first", flags), ("second", WindowFlags::empty())].into_iter().enumerate() {
                let window = Window::new(name, PLACE.translate(Vec2::X * 100.0 * index as f32)).flags(flags);
                game.immediate().window(window, |ui| clicked = clicked.or(ui.button("").then_some(index))).unwrap();
            }
            game.frame(0.01);
            clicked
        };
        let [own, shared] = [150.0, 250.0].map(|x| Vec2::new(x, 120.0));
        assert_eq!([Vec2::ZERO, shared, own, shared].map(&mut click), [None, Some(1), Some(0), Some(on_top)]);
        assert_eq!(overlay(&game).last().unwrap().rect.min.x, 112.0 + 100.0 * on_top as f32);
    }
}

#[test]
fn a_window_is_found_by_its_name_whatever_its_title() {
    let mut tool = with_flags(WindowFlags::default());
    tool.drag(BAR, BAR + 50.0);
    for (name, title) in [("tool", "Renamed"), ("other", "tool")] {
        tool.game.immediate().window(Window::new(name, PLACE).title(title), |_| {}).unwrap();
    }
    assert_eq!(tool.rect(), PLACE.translate(Vec2::splat(50.0)));
    assert_eq!(tool.game.immediate().window_rect("other"), Ok(PLACE));
}

#[test]
fn a_window_above_a_document_takes_its_clicks_and_its_hover() {
    let mut game = Game::new("#under { width: 400px; height: 300px }", "<button id='under'/>");
    game.record(&["mousedown", "mouseup", "click", "mousescroll"]);
    let mut tool = Tool::over(game, 0, |ui, clicks| *clicks += i32::from(ui.button("Over")));
    tool.click(at(50.0, 0));
    tool.click(at(50.0, 3));
    assert!(tool.wheel(at(50.0, 3), Vec2::Y));
    assert_eq!((tool.state, tool.game.hovered()), (1, None));
    tool.drag(at(50.0, 3), Vec2::splat(10.0));
    assert_eq!(tool.game.log.take(), "");

    tool.game.frame(0.01);
    tool.game.click_at(at(50.0, 0), Button::Left);
    assert_eq!(tool.game.log.take(), "mousedown under, mouseup under, click under", "a window not asked for is gone");
}

#[test]
fn calls_out_of_place_are_refused() {
    let mut game = Game::new("", "");
    let mut windows = game.immediate();
    assert_eq!((windows.ui().err(), windows.pop_style()), (Some(Misuse::NoWindow), Err(Misuse::Unbalanced)));
    assert_eq!(windows.begin_window(Window::new("nan", PLACE.translate(Vec2::NAN))), Err(Misuse::InvalidRect));
    assert_eq!(windows.window_rect("nan"), Err(Misuse::NoSuchWindow));
    windows.begin_window(Window::new("a", PLACE)).unwrap();
    assert_eq!(windows.begin_window(Window::new("b", PLACE)), Err(Misuse::NestedWindow));
    windows.end_window().unwrap();
    assert_eq!(windows.begin_window(Window::new("a", PLACE)), Err(Misuse::RepeatedWindow));

    let refused =
        (1..).find_map(|name| windows.window(Window::new(&name.to_string(), PLACE), |_| {}).err().zip(Some(name)));
    assert_eq!(refused, Some((Misuse::TooManyWindows, MAX_WINDOWS)));
    game.frame(0.01);
    game.frame(0.01);
    assert_eq!(game.immediate().window(Window::new("later", PLACE), |_| {}), Ok(WindowStatus::Open));
}
