//! Finds clipped and overlapping text from the glyphs that are really painted.

use footlight::paint::Shape;
use footlight::{Color, ElementId, FrameTime, Rect, Vec2};

use super::player::Player;

pub const SIZES: [Vec2; 3] = [Vec2::new(1280.0, 720.0), Vec2::new(1920.0, 1080.0), Vec2::new(3440.0, 1440.0)];

/// What is wrong with the top screen's text. Boxes are compared before their transforms, which turn whole cards.
pub fn faults(player: &mut Player) -> Vec<String> {
    let screen = player.top();
    let mut texts = player.all(&format!("#{screen} *"));
    texts.retain(|&text| player.ui.children(text).unwrap().is_empty() && !player.ui.text(text).unwrap().is_empty());
    texts.retain(|&text| is_displayed(player, text));
    assert!(!texts.is_empty(), "#{screen} has no text");
    let inks = inks(player, &texts);
    let mut obstacles = player.all(&format!("#{screen} :is(.icon, .stamp, progress, input, button, button svg)"));
    obstacles.retain(|&obstacle| is_displayed(player, obstacle));

    let mut faults = Vec::new();
    for (index, (&text, &ink)) in texts.iter().zip(&inks).enumerate() {
        let (words, around) = (player.ui.text(text).unwrap(), ancestors(player, text));
        // An italic's overhang may leave its box.
        let body = ink.expand(-player.ui.size().y / 240.0);
        let mut bounds = |element| player.ui.element_box(element).unwrap();
        if ink.is_empty() || around.iter().any(|&element| !bounds(element).encloses(body)) {
            faults.push(format!("{words:?} is clipped"));
        }
        let is_covered = obstacles.iter().any(|other| !around.contains(other) && bounds(*other).overlaps(ink));
        if is_covered || inks[..index].iter().any(|other| other.overlaps(ink)) {
            faults.push(format!("{words:?} overlaps"));
        }
    }
    faults
}

/// The bounds of each element's glyphs, which are told apart by giving each element a colour of its own.
fn inks(player: &mut Player, texts: &[ElementId]) -> Vec<Rect> {
    for (index, &text) in texts.iter().enumerate() {
        player.ui.set_style(text, "color", &format!("rgb(1, 2, {index})")).unwrap();
    }
    player.ui.begin_frame(FrameTime::Fixed(0.0));
    player.ui.complete_frame();
    let quads = player.ui.display_list().resolve();
    texts.iter().for_each(|&text| player.ui.remove_style(text, "color").unwrap());
    let ink = |index: usize| {
        let color = Color::rgb(1, 2, index as u8);
        let glyphs = quads.iter().filter(|quad| matches!(quad.shape, Shape::Image { tint, .. } if tint == color));
        glyphs.fold(Rect::NOTHING, |ink, glyph| ink.union(glyph.rect))
    };
    (0..texts.len()).map(ink).collect()
}

/// The element and those around it.
fn ancestors(player: &Player, element: ElementId) -> Vec<ElementId> {
    std::iter::successors(Some(element), |&element| player.ui.parent(element).unwrap()).collect()
}

pub fn is_displayed(player: &mut Player, element: ElementId) -> bool {
    let around = ancestors(player, element);
    around.into_iter().all(|element| player.style(element, "display") != "none")
}
