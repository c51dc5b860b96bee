//! Immediate mode, worked through the runtime's router and read from its display list.

mod commands;
mod layout;
mod text;
mod widgets;
mod windows;

use footlight::immediate::{Ui, Window, WindowFlags, WindowStatus};
use footlight::paint::{Command, Shape};
use footlight::{Button, Color, FrameTime, Input, Key, Modifiers, Rect, Runtime, Vec2, WheelDelta};

use crate::game::Game;

/// Its rows start at (112, 142), are 200 wide and 24 high, and come every 30.
pub const PLACE: Rect = Rect::from_xywh(100.0, 100.0, 224.0, 200.0);
pub const RED: Color = Color::rgb(255, 0, 0);

/// A point `x` along a row of the window.
pub fn at(x: f32, row: u8) -> Vec2 {
    Vec2::new(112.0 + x, 154.0 + 30.0 * f32::from(row))
}

/// A game with one window, whose content works on a state.
pub struct Tool<S> {
    pub game: Game,
    pub state: S,
    pub flags: WindowFlags,
    pub status: WindowStatus,
    content: fn(&mut Ui, &mut S),
}

impl<S> Tool<S> {
    pub fn new(state: S, content: fn(&mut Ui, &mut S)) -> Self {
        Self::over(Game::new("", ""), state, content)
    }

    pub fn over(game: Game, state: S, content: fn(&mut Ui, &mut S)) -> Self {
        let mut tool = Self { game, state, content, flags: WindowFlags::default(), status: WindowStatus::Open };
        tool.frames(3);
        tool
    }

    /// Runs frames of 10 ms, and says whether the last changed the picture.
    pub fn frames(&mut self, count: usize) -> bool {
        (0..count).fold(false, |_, _| {
            self.game.begin_frame(FrameTime::Fixed(0.01));
            let window = Window::new("tool", PLACE).flags(self.flags);
            self.status = self.game.immediate().window(window, |ui| (self.content)(ui, &mut self.state)).unwrap();
            self.game.complete_frame()
        })
    }

    /// Sends an event, runs a frame, and says whether the event was consumed.
    pub fn send(&mut self, input: Input) -> bool {
        let consumed = self.game.send(input);
        self.frames(1);
        consumed
    }

    pub fn press(&mut self, position: Vec2) {
        self.game.time += 1.0;
        self.send(Input::mouse_down(position, Button::Left));
    }

    pub fn release(&mut self, position: Vec2) {
        self.send(Input::mouse_up(position, Button::Left));
    }

    pub fn click(&mut self, position: Vec2) {
        self.drag(position, position);
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.press(from);
        self.send(Input::mouse_move(from.midpoint(to)));
        self.send(Input::mouse_move(to));
        self.release(to);
    }

    pub fn wheel(&mut self, position: Vec2, pixels: Vec2) -> bool {
        self.send(Input::Wheel { position, delta: WheelDelta::Pixels(pixels), modifiers: Modifiers::empty() })
    }

    pub fn key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        self.send(Input::KeyDown { key, modifiers, repeat: false })
    }

    pub fn write(&mut self, text: &str) -> bool {
        self.send(Input::Text(text.into()))
    }

    pub fn rect(&mut self) -> Rect {
        self.game.immediate().window_rect("tool").unwrap()
    }

    /// The upright boxes of the overlay that have this background.
    pub fn boxes(&self, color: Color) -> Vec<Rect> {
        let is_it = |shape: &Shape| matches!(shape, Shape::Box(shape) if shape.background == color);
        overlay(&self.game)
            .into_iter()
            .filter(|quad| is_it(&quad.shape) && !quad.is_line)
            .map(|quad| quad.rect)
            .collect()
    }

    /// The glyphs and images of the overlay whose middle is in `area`.
    pub fn images(&self, area: Rect) -> Vec<Rect> {
        let images = overlay(&self.game).into_iter().filter(|quad| matches!(quad.shape, Shape::Image { .. }));
        images.map(|quad| quad.rect).filter(|rect| area.contains(rect.center())).collect()
    }
}

pub struct Drawn {
    /// Of a line, the box from its start to its end.
    pub rect: Rect,
    pub shape: Shape,
    pub clip: Rect,
    pub is_line: bool,
}

/// The quads that follow the documents.
pub fn overlay(runtime: &Runtime) -> Vec<Drawn> {
    let list = runtime.display_list();
    let commands = list.commands().iter().skip_while(|command| **command != Command::BeginOverlay);
    let rows =
        commands.flat_map(|command| if let Command::Draw { quads, .. } = command { quads.clone() } else { 0..0 });
    let drawn = rows.map(|row| list.order()[row as usize]).map(|quad| {
        let (primitive, placement) =
            (list.primitives()[quad.primitive as usize], list.placements[quad.placement as usize]);
        let (mut rect, is_line) = (primitive.rect(), placement.transform != 0);
        if is_line {
            let place =
                |x| list.transforms[placement.transform as usize].transform_point3([x, 0.0, 0.0].into()).truncate();
            rect = Rect::new(place(0.0).round(), place(rect.max.x + rect.min.x).round());
        }
        Drawn { rect, shape: primitive.shape(), clip: list.clips[placement.clip as usize].rect, is_line }
    });
    drawn.collect()
}
