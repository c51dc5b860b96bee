//! The style that windows start with: dark slate, with amber for values.

use footlight_paint::Color;

use crate::{Font, Look, Part, Spacing, States, Style};

const CLEAR: Color = Color::TRANSPARENT;
const TEXT: Color = Color::rgb(226, 229, 237);
const PANEL: Color = Color::rgb(27, 30, 39);
const OUTLINE: Color = Color::rgb(62, 68, 86);
const AMBER: Color = Color::rgb(255, 178, 84);

const RAISED: States = States::colors(Color::rgb(50, 56, 72), Color::rgb(64, 72, 93), Color::rgb(80, 90, 116));
const SUNKEN: States = States::colors(Color::rgb(16, 18, 24), Color::rgb(21, 24, 32), Color::rgb(12, 13, 18));
const VALUE: States = States::colors(AMBER, Color::rgb(255, 198, 126), Color::rgb(255, 218, 168));
const GRIP: States = States::colors(Color::rgb(78, 85, 106), Color::rgb(112, 121, 148), AMBER);
const GLOW: States = States::colors(CLEAR, Color::rgba(255, 255, 255, 20), Color::rgba(255, 255, 255, 36));

fn look(background: States, accent: States, border: Color, radius: f32) -> Look {
    Look { background, accent, text: TEXT, border, radius }
}

impl Default for Style {
    fn default() -> Self {
        let mut style = Self {
            font: Font { family: None, weight: 400, size: 13.0 },
            spacing: Spacing { padding: 12.0, gap: 6.0, row_height: 24.0, indent: 16.0 },
            looks: std::array::from_fn(|_| look(RAISED, VALUE, CLEAR, 5.0)),
        };
        let title = States::colors(Color::rgb(35, 39, 51), Color::rgb(41, 46, 60), Color::rgb(46, 52, 68));
        style[Part::Window] = look(States::all(PANEL), GRIP, OUTLINE, 8.0);
        style[Part::Title] = look(title, GLOW, CLEAR, 8.0);
        style[Part::Scrollbar] = look(States::all(CLEAR), GRIP, CLEAR, 3.0);
        style[Part::Option] = look(SUNKEN, VALUE, OUTLINE, 8.0);
        style[Part::Checkbox] = look(SUNKEN, VALUE, OUTLINE, 4.0);
        style[Part::Slider].radius = 8.0;
        style[Part::Property].accent = GLOW;
        style[Part::Edit] = look(SUNKEN, States::all(Color { a: 90, ..AMBER }), OUTLINE, 5.0);
        style[Part::Combo].accent = States::colors(CLEAR, Color::rgb(44, 49, 63), Color::rgb(64, 72, 93));
        style[Part::Tree].background = GLOW;
        style[Part::Chart] = look(States::all(Color::rgb(16, 18, 24)), States::all(AMBER), CLEAR, 5.0);
        style
    }
}
