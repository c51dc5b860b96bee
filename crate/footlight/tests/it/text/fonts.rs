//! Fonts that are fetched on need, and the substitute.

use footlight::{FileError, Runtime};

use super::{CHINESE, font, worldly};
use crate::game::{FONT, Game, page};

fn wanted(ui: &mut Runtime) -> Vec<&'static str> {
    ui.is_settled();
    ui.take_wanted().iter().map(|path| path.as_str()).collect()
}

#[test]
fn spare_fonts_are_wanted_one_at_a_time_and_only_for_a_missing_glyph() {
    let mut ui = Runtime::new();
    ui.add_font(FONT, false).unwrap();
    ["gone.ttf", "thai.ttf", "zh.otf", "last.ttf"].into_iter().for_each(|path| ui.load_font_when_needed(path).unwrap());
    let document = ui.load("main.rml").unwrap();
    ui.supply("main.rml", Ok(page("", "<b id='a'>é</b>").into())).unwrap();
    ui.show(document).unwrap();
    assert!(wanted(&mut ui).is_empty() && ui.is_settled());

    let label = ui.element(document, "a").unwrap();
    ui.set_text(label, "你好").unwrap();
    for (path, file) in [
        ("gone.ttf", Err(FileError::NotFound)),
        ("thai.ttf", Ok(font("fonts/Thai.ttf"))),
        ("zh.otf", Ok(font(CHINESE))),
    ] {
        assert!(wanted(&mut ui) == [path] && !ui.is_settled());
        ui.supply(path, file).unwrap();
    }
    assert!(wanted(&mut ui).is_empty() && ui.is_settled());
    assert_eq!(ui.element_box(label).unwrap().width(), 32.0);
    assert_eq!(ui.take_diagnostics().iter().map(|each| each.code).collect::<Vec<_>>(), ["unreadable-file"]);
}

#[test]
fn with_a_source_the_first_frame_has_the_spare_font_in_a_field_too() {
    let mut game = Game::new("body { line-height: 20px } input { display: block; width: 200px }", "<input id='a'/>");
    game.project.write("zh.otf", font(CHINESE));
    game.ui.load_font_when_needed("zh.otf").unwrap();
    game.ui.set_value(game.get("a"), "你好").unwrap();
    assert_eq!(game.ink(), worldly("", "<input value='你好'/>").ink());
    assert_eq!(game.diagnostics(), "");
}

#[test]
fn a_glyph_that_no_font_has_is_reported_once_where_it_is_written() {
    let mut game = Game::new("", "<div>fine</div>\n<div id='a'>a 好</div>");
    let report = game.diagnostics();
    assert!(
        report.starts_with("main.rml:3:") && report.contains("`好` (U+597D)") && report.lines().count() == 1,
        "{report}"
    );
    game.ui.set_style(game.get("a"), "width", "90px").unwrap();
    game.frame(0.0);
    assert_eq!(game.diagnostics(), "");
}

#[test]
fn a_substitute_stands_in_for_a_missing_family_or_italic_and_is_named() {
    let body = "<div style='font-family: Lato'>a</div><div style='font-style: italic'>b</div>";
    let mut game = Game::new("", body);
    assert!(game.ink().is_empty());
    game.diagnostics();
    game.set_substitute_font("Open Sans");
    assert_eq!(game.ink(), Game::new("", "<div>a</div><div>b</div>").ink());
    assert_eq!(game.substituted_fonts(), ["lato", "open sans"]);
    assert!(game.diagnostics().contains("`lato` is loaded, so its text is shown in `Open Sans`"));
}
