//! Text in the world's scripts and languages, as documents show it.

#[cfg(feature = "complex-text")]
mod fields;
mod fonts;
#[cfg(feature = "complex-text")]
mod lines;
mod translations;

use footlight::paint::ResolvedQuad;

use crate::game::Game;

const CHINESE: &str = "../../../assets/fonts/NotoSansSC-Regular.otf";

fn font(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../text/tests/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A page whose lines are 20 px high, with a font for every script.
fn worldly(style: &str, body: &str) -> Game {
    let style = format!("body {{ line-height: 20px }} p, input, textarea {{ display: block; width: 200px }} {style}");
    let mut game = Game::new(&style, body);
    for script in ["Arabic", "Hebrew", "Thai", "Devanagari", "EmojiGradients"] {
        game.ui.add_font(font(&format!("fonts/{script}.ttf")), true).unwrap();
    }
    game.ui.add_font(font(CHINESE), true).unwrap();
    game.diagnostics();
    game.frame(0.0);
    game
}

impl Game {
    fn quads(&mut self) -> Vec<ResolvedQuad> {
        self.frame(0.0);
        self.display_list().resolve()
    }

    /// Each quad's corner in the viewport and its texels, in no order of painting.
    fn ink(&mut self) -> Vec<([i32; 2], Option<u64>)> {
        let corner = |quad: &ResolvedQuad| quad.transform.transform_point3(quad.rect.min.extend(0.0)).truncate();
        let mut ink: Vec<_> =
            self.quads().iter().map(|quad| (corner(quad).round().as_ivec2().to_array(), quad.texels)).collect();
        ink.sort();
        ink
    }
}
